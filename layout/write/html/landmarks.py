"""A page's `main`, its first heading, and names that tell its like landmarks apart."""

from __future__ import annotations

from collections import defaultdict

from layout.base.names import unique
from layout.write.html.elements import Element, around
from layout.write.meaning import Meanings

_BEFORE = ("header", "nav", "aside")
_AFTER = ("footer", "nav", "aside")
_PLACES = {"header": "Main", "footer": "Footer", "aside": "Sidebar"}


def complete(page: Element, meanings: Meanings, title: str) -> None:
    main = _main(page)
    if main is None:
        main, page.tag = page, "main"
    if not any(element.tag == "h1" for element in page.walk()):
        main.children.insert(0, Element("h1", words=[title], utility="sr-only"))
    _label(page, meanings)


def _main(holder: Element) -> Element | None:
    """Put what lies between the other landmarks in a `main`. None if there are no others."""
    children = holder.children
    start, end = _edge(children, _BEFORE), len(children) - _edge(children[::-1], _AFTER)
    middle = children[start:end]
    if not middle:
        return None
    inner = middle[0] if len(middle) == 1 and _is_plain(middle[0]) else None
    tags = {each.tag for each in (*children[:start], *children[end:])}
    if inner and not _has_any(inner, tags & {"header", "footer"}) and (main := _main(inner)):
        return main
    if len(middle) == len(children):
        return None
    if inner:
        inner.tag = "main"
        return inner
    children[start:end] = [main := around("main", middle)]
    return main


def _edge(children: list[Element], tags: tuple[str, ...]) -> int:
    """How many at the start are landmarks. Decoration may lie among them."""
    count, seen = 0, set()
    for at, child in enumerate(children):
        if child.tag in tags and (child.tag not in seen or child.tag == "nav"):
            count = at + 1
            seen.add(child.tag)
        elif not _is_mute(child):
            break
    return count


def _is_mute(element: Element) -> bool:
    return all(
        each.tag in ("div", "img") and not (each.words or each.attributes.get("alt"))
        for each in element.walk()
    ) and not any("role" in each.attributes for each in element.walk())


def _is_plain(element: Element) -> bool:
    is_bare = not (element.words or element.attributes.keys() - {"id"})
    return element.tag == "div" and bool(element.children) and is_bare


def _has_any(element: Element, tags: set[str]) -> bool:
    return bool(tags) and any(each.tag in tags for each in element.walk())


def _label(page: Element, meanings: Meanings) -> None:
    alike = defaultdict(list)
    for element in page.walk():
        if element.tag in ("nav", "aside") and element.node:
            alike[element.tag].append((element, element.node))
    survey = meanings.survey
    for group in (each for each in alike.values() if len(each) > 1):
        names = []
        for _, node in group:
            places = (_PLACES.get(meanings[each].role) for each in survey.around(node))
            words = (survey.text(each)[:40] for each in survey.wordy(node))
            names.append(next(filter(None, places), None) or next(words, "More"))
        for (element, _), name in zip(group, unique(names), strict=True):
            element.attributes["aria-label"] = name.replace("_", " ")
