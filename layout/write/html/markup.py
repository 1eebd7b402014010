"""Which element stands for each view and group."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from layout.design import View
from layout.design.scene import SCREEN
from layout.structure.groups import Group, Node
from layout.structure.plan import Plans
from layout.tree.legibility import BOLD
from layout.write.html.elements import Element
from layout.write.html.looks import Looks
from layout.write.tree import shown_kind

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SECTIONS = ("header", "footer", "nav", "aside", "section", "article", "form", "figure")
_BLOCKS = (*_SECTIONS, "blockquote", "figcaption", "address")
_BY_NAME = {tag: tag for tag in _SECTIONS} | {
    "navbar": "nav",
    "navigation": "nav",
    "menu": "nav",
    "tabbar": "nav",
    "sidebar": "aside",
    "hero": "section",
}
_TABLE_ROLES = {"table": "table", "tr": "row", "td": "cell", "th": "columnheader"}
_PRESSABLE = {"a", "button"}
_SAFE_LINK = re.compile(r"(?:https?:|mailto:|tel:|[^:]*(?:[/?#]|$))", re.IGNORECASE)
_HEADING_SIZE = 1.2
_HEADING_LENGTH = 90


class Markup:
    def __init__(self, plans: Plans, looks: Looks) -> None:
        self.structure, self.looks = plans.structure, looks
        self.views = plans.layout.design.views

    def main(self) -> Element:
        main = Element("main", node=SCREEN)
        self._add_contents(main, SCREEN, frozenset())
        return main

    def _add_contents(self, element: Element, container: int, around: frozenset[str]) -> None:
        """`around` are the tags that it lies in, since HTML lets only some of them nest."""
        flow, overlays = self.structure.contents.get(container, (None, ()))
        if flow:
            self._add_items(element, flow, around, may_list=not overlays)
        element.children += [self._element(view, around) for view in overlays]

    def _add_items(
        self, element: Element, group: Group, around: frozenset[str], may_list: bool = True
    ) -> None:
        element.children = [self._element(item, around) for item in group.items]
        plain = all(
            child.tag in ("div", "p", "span") and "role" not in child.attributes
            for child in element.children
        )
        sources = [self.views[item] for item in group.items if isinstance(item, int)]
        stated = len(sources) == len(group.items) and all(view.tag == "li" for view in sources)
        shows_words = all(child.children or child.words for child in element.children)
        many = group.repeated and len(group.items) > 2 and shows_words
        free = element.tag == "div" and "role" not in element.attributes
        if may_list and free and plain and (stated or (many and not any(v.tag for v in sources))):
            element.tag, element.role = "ul", "list"
            for child in element.children:
                child.tag, child.role = "li", "item"

    def _element(self, node: Node, around: frozenset[str]) -> Element:
        if isinstance(node, Group):
            element = Element("span" if "button" in around else "div", node=node, role=node.kind)
            self._add_items(element, node, around)
            return element
        view, holds_views = self.views[node], node in self.structure.contents
        tag = self._tag(node, holds_views, around)
        element = Element(tag, {"id": view.id}, node=node, role=shown_kind(view) or "box")
        element.name, element.declarations = view.name, self.looks.of(node, tag)
        if element.role == "text" and view.style and view.style.font_size:
            size = round(view.style.font_size / self.structure.scene.density)
            element.role = f"{'heading' if tag in _HEADINGS else 'text'} {size}px"
        element.attributes |= self._attributes(view, tag, holds_views)
        if holds_views:
            self._add_contents(element, node, around | {tag})
        elif view.kind == "toggle" and tag == "label":
            label = {"aria-label": view.description} if view.description else {}
            words = f" {view.text}" if view.text else ""
            element.words = [Element("input", _toggle(view) | label), words]
        elif tag == "select":
            element.words = [Element("option", words=[view.text or ""])]
        elif view.text and shown_kind(view) in ("text", "button"):
            element.words = list(self._words(view, around | {tag}))
        return element

    def _tag(self, index: int, holds_views: bool, around: frozenset[str]) -> str:
        view = self.views[index]
        kind, pressable = shown_kind(view), not around & _PRESSABLE
        if kind == "input" and (view.widget or "").endswith("Spinner"):
            return "select"
        if kind == "input":
            return view.tag if view.tag in ("textarea", "select") else "input"
        if kind == "toggle":
            return "label" if view.text or not view.style else "input"
        if view.link and pressable:
            return "a"
        if kind == "button" and pressable:
            return "button"
        if kind == "image" and not holds_views and view.style and view.style.picture:
            return "img"
        if "button" in around:
            return "span"
        if kind == "text":
            stated = view.tag if view.tag in (*_HEADINGS, *_BLOCKS, "label") else None
            return stated or self._headings.get(index, "p")
        words = (view.name or "").split("_") if holds_views and not view.tag else []
        named = next((_BY_NAME[word] for word in reversed(words) if word in _BY_NAME), None)
        tag = view.tag if view.tag in _BLOCKS else named
        return tag if tag and (tag not in around or tag in ("section", "article")) else "div"

    def _attributes(self, view: View, tag: str, holds_views: bool) -> dict[str, str]:
        found = {"aria-label": view.description if tag != "label" else None}
        if tag == "img" and view.style and view.style.picture:
            return {"src": self.looks.address(view.style.picture), "alt": view.description or ""}
        if tag == "a":
            found["href"] = _safe(view.link or "")
        elif tag == "button":
            found["type"] = "button"
        elif view.kind == "toggle" and tag == "input":
            found |= _toggle(view)
        elif tag == "select":
            found["aria-label"] = view.description or view.text
        elif view.kind == "input":
            found |= {"placeholder": view.text, "aria-label": view.description or view.text}
        elif view.kind == "image" and not holds_views:
            found["role"] = "img"
        else:
            found["role"] = _TABLE_ROLES.get(view.tag or "")
        return {name: value for name, value in found.items() if value}

    def _words(self, view: View, around: frozenset[str]) -> Iterator[Element | str]:
        for words, mark in view.stretches():
            if mark is None:
                yield from _broken(words)
                continue
            inline = Element("span", words=list(_broken(words)), role="mark")
            if mark.link and not around & _PRESSABLE:
                inline.tag, inline.role, inline.attributes = "a", "link", {"href": _safe(mark.link)}
            elif (mark.style.font_weight or 0) >= BOLD or mark.style.italic:
                inline.tag = "em" if mark.style.italic else "strong"
            inline.declarations = self.looks.of_mark(mark, view.style)
            yield inline

    @cached_property
    def _headings(self) -> dict[int, str]:
        """Short texts in type larger than the body's, where the source names no elements."""
        sizes = {
            index: view.style.font_size
            for index, view in enumerate(self.views)
            if view.kind == "text" and view.style and view.style.font_size and view.text
        }
        if not sizes or any(view.tag for view in self.views):
            return {}
        letters: Counter[float] = Counter()
        for index, size in sizes.items():
            letters[size] += len(self.views[index].text or "")
        body = min(letters.most_common(1)[0][0], 18 * self.structure.scene.density)
        large = {
            index: size
            for index, size in sizes.items()
            if size >= _HEADING_SIZE * body
            and re.search(r"[^\W\d]{2}", words := self.views[index].text or "")
            and len(words) <= _HEADING_LENGTH
        }
        ranks = sorted(set(large.values()), reverse=True)
        first = 0 if list(large.values()).count(max(ranks, default=0)) == 1 else 1
        return {i: _HEADINGS[min(first + ranks.index(size), 3)] for i, size in large.items()}


def _toggle(view: View) -> dict[str, str]:
    widget = view.widget or ""
    if widget.endswith("RadioButton") or view.tag == "radio":
        return {"type": "radio", "name": view.parent or "choice"}
    return {"type": "checkbox"} | ({"role": "switch"} if widget.endswith("Switch") else {})


def _broken(text: str) -> Iterator[Element | str]:
    for number, line in enumerate(re.split(r"\r\n|[\r\n]", text)):
        yield from [Element("br"), line] if number else [line]


def _safe(link: str) -> str:
    """A link that would run a script leads nowhere."""
    return link if _SAFE_LINK.match(link) else "#"
