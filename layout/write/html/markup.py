"""Which element stands for each view and group."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property

from layout.base.names import unique
from layout.design import View
from layout.model import Layout
from layout.tree.legibility import BOLD
from layout.tree.nodes import Arrange, Node
from layout.write.html.elements import Element
from layout.write.html.looks import Looks
from layout.write.views import shown_kind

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
_GROUP_ROLES = {"table": "table", "table row": "row"}
_LANDMARKS = {"nav": "nav", "sidebar": "aside"}
_PRESSABLE = {"a", "button"}
_SAFE_LINK = re.compile(r"(?:https?:|mailto:|tel:|[^:]*(?:[/?#]|$))", re.IGNORECASE)
_HEADING_SIZE = 1.2
_HEADING_LENGTH = 90


class Markup:
    def __init__(self, layout: Layout, looks: Looks) -> None:
        self.tree, self.looks = layout.tree, looks
        self.views, self.density = layout.design.views, layout.design.density
        menus = [n for n in self.tree.walk() if any(p.arrange is Arrange.MENU for _, p in n.props)]
        ids = unique([*(view.id for view in self.views), *["menu"] * len(menus)])
        self._menus = dict(zip(menus, ids[len(self.views) :], strict=True))

    def main(self) -> Element:
        main = Element("main", node=self.tree, declarations=self.looks.of_group(self.tree))
        self._add_contents(main, self.tree, frozenset())
        return main

    def _add_contents(self, element: Element, node: Node, around: frozenset[str]) -> None:
        """`around` are the tags that it lies in, since HTML lets only some of them nest."""
        if node.role in _GROUP_ROLES and element.tag == "div":
            element.attributes["role"] = _GROUP_ROLES[node.role]
        for part in (*node.children, *node.overlays):
            child = self._element(part, around)
            if node.role == "table row" and part in node.children:
                child.attributes["role"] = "cell"
            if part in self._menus:
                child.attributes |= {
                    "id": child.attributes.get("id", self._menus[part]),
                    "popover": "",
                }
                element.children.append(self._menu_button(part, child.attributes["id"]))
            element.children.append(child)
        if self._is_list(element, node):
            element.tag, element.role = "ul", "list"
            for child in element.children:
                child.tag, child.role = "li", "item"

    def _menu_button(self, menu: Node, target: str) -> Element:
        """The browser opens and shuts a popover itself, by pointer and by keyboard."""
        attributes = {"type": "button", "popovertarget": target, "aria-label": "Menu"}
        looks = self.looks.of_menu_button(menu)
        return Element("button", attributes, opens=menu, role="menu button", declarations=looks)

    def _is_list(self, element: Element, node: Node) -> bool:
        is_plain = all(
            child.tag in ("div", "p", "span") and not child.attributes.keys() & {"role", "popover"}
            for child in element.children
        )
        if not is_plain or node.overlays or element.tag != "div" or "role" in element.attributes:
            return False
        tags = [None if each.view is None else self.views[each.view].tag for each in node.children]
        if any(tags):
            return all(tag == "li" for tag in tags)
        shows_words = all(child.children or child.words for child in element.children)
        return len(tags) > 2 and shows_words and len(set(map(self._shape, node.children))) == 1

    def _shape(self, node: Node) -> Hashable:
        view = None if node.view is None else self.views[node.view]
        size = view and view.style and view.style.font_size
        return view and shown_kind(view), size, tuple(map(self._shape, node.children))

    def _element(self, node: Node, around: frozenset[str]) -> Element:
        if node.view is None:
            tag = "span" if "button" in around else _LANDMARKS.get(node.role, "div")
            role = node.role or str(node.props[-1][1].arrange)
            element = Element("div" if tag in around else tag, node=node, role=role)
            self._add_contents(element, node, around | {tag} - {"span", "div"})
            return element
        view, holds_views = self.views[node.view], not node.is_leaf
        tag = self._tag(node.view, holds_views, around)
        if tag == "div" and _LANDMARKS.get(node.role, "div") not in around:
            tag = _LANDMARKS.get(node.role, tag)
        element = Element(tag, {"id": view.id}, node=node, role=shown_kind(view) or "box")
        element.name, element.declarations = view.name, self.looks.of(node, tag)
        if element.role == "text" and view.style and view.style.font_size:
            size = round(view.style.font_size / self.density)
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
        body = min(letters.most_common(1)[0][0], 18 * self.density)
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
