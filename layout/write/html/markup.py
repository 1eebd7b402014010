"""Which element stands for each view and group."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from layout.base.names import slug, unique
from layout.design import View
from layout.tree.legibility import BOLD
from layout.tree.nodes import Arrange, Node
from layout.write.html import landmarks, tables
from layout.write.html.elements import Element, around
from layout.write.html.fields import Fields
from layout.write.html.looks import Looks
from layout.write.meaning import CONTROLS, ENTRIES, PRESSED, TOGGLES, Meanings, Role

_TAGS = {
    **{role: role.value for role in (Role.HEADER, Role.FOOTER, Role.NAV, Role.ASIDE)},
    **{role: role.value for role in (Role.SECTION, Role.FORM, Role.BUTTON, Role.LABEL)},
    Role.LINK: "a",
    Role.LIST: "ul",
}
_STATED = ("article", "figure", "figcaption", "blockquote", "address")
_RIGHT_TO_LEFT = re.compile(r"[\W\d]*[\u0590-\u08ff]")
_SAFE_LINK = re.compile(r"(?:https?:|mailto:|tel:|[^:]*(?:[/?#]|$))", re.IGNORECASE)


class Markup:
    def __init__(self, meanings: Meanings, looks: Looks, address_of: Callable[[str], str]) -> None:
        """`address_of` says where another screen is."""
        self.meanings, self.survey, self.looks = meanings, meanings.survey, looks
        self._address_of, self._fields = address_of, Fields(meanings, looks)
        views = self.survey.design.views
        menus = [n for n in self.survey.nodes if any(p.arrange is Arrange.MENU for _, p in n.props)]
        ids = unique([*(view.id for view in views), *["menu"] * len(menus)])
        self._menus = dict(zip(menus, ids[len(views) :], strict=True))

    def page(self, title: str) -> Element:
        page = self._element(self.survey.tree, None)
        self._fields.connect(page)
        landmarks.complete(page, self.meanings, title)
        return page

    def _element(self, node: Node, control: Node | None) -> Element:
        """`control` is the one that it lies in."""
        view, role = self.survey.view(node), self.meanings[node].role
        element = Element(self._tag(node, control), {"id": view.id} if view else {}, node=node)
        if view:
            element.attributes |= self._attributes(node, view, element.tag)
            element.declarations = self.looks.of(node, element.tag)
            if view.text and not node.children and role not in ENTRIES:
                element.words = list(
                    self._words(view, in_control=bool(control) or role in CONTROLS)
                )
                if _RIGHT_TO_LEFT.match(view.text):  # Its box stays where it was drawn.
                    element.words = [Element("bdi", words=element.words)]
            if role in PRESSED and node.is_leaf and self.looks.is_plain_picture(node):
                element.children = [self._icon(node)]
        else:
            element.declarations = self.looks.of_group(node)
        control = control or (node if role in CONTROLS else None)
        for part in self.survey.parts(node):
            element.children += self._with_button(part, self._element(part, control))
        if control and self.meanings[control].role in ENTRIES | TOGGLES:
            self._fields.convert(element, control)
        elif role is Role.LIST:
            element.children = list(map(_item, element.children))
        tables.convert(element, self.meanings)
        if any(any(props.scroll) for _, props in node.props) and not control:
            self._let_keys_scroll(element, node)
        return element

    def _with_button(self, node: Node, element: Element) -> list[Element]:
        """The browser opens and shuts a popover itself, by pointer and by keyboard."""
        if node not in self._menus:
            return [element]
        target = element.attributes.setdefault("id", self._menus[node])
        element.attributes |= {"popover": "", "data-menu": ""}
        attributes = {"type": "button", "popovertarget": target, "aria-label": "Menu"}
        button = Element("button", attributes, opens=node, noun="menu_button")
        button.declarations = self.looks.of_menu_button(node)
        return [button, element]

    def _let_keys_scroll(self, element: Element, node: Node) -> None:
        if not any(self.meanings[each].role in CONTROLS for each in node.walk()):
            element.attributes["tabindex"] = "0"

    def _tag(self, node: Node, control: Node | None) -> str:
        view, meaning = self.survey.view(node), self.meanings[node]
        if (
            meaning.role is Role.LIST
            and (self.survey.style(node.children[0]).marker or " ")[0].isalnum()
        ):
            return "ol"
        if meaning.role in _TAGS:
            return _TAGS[meaning.role]
        if node.is_leaf and self.survey.kind(node) == "image" and self.survey.style(node).picture:
            return "img"
        if meaning.role is Role.HEADING:
            return f"h{meaning.level}"
        if control and not self._is_card(control):
            return "span"
        if view and view.tag in _STATED:
            return view.tag
        return "p" if meaning.role is Role.TEXT and node.is_leaf else "div"

    def _is_card(self, control: Node) -> bool:
        """A link may hold blocks, unlike other controls."""
        return self.meanings[control].role is Role.LINK and len(self.survey.wordy(control)) > 1

    def _attributes(self, node: Node, view: View, tag: str) -> dict[str, str]:
        meaning, found = self.meanings[node], dict[str, str]()
        if tag == "img":
            found = {"src": self.looks.picture(node), "alt": meaning.name or ""}
        elif tag == "a":
            found["href"] = self._href(node)
        elif tag == "button":
            found["type"] = "button"
        elif meaning.role is Role.PICTURE:
            found["role"] = "img"
        elif meaning.role is Role.GROUP and meaning.name and tag == "div":
            found["role"] = "group"
        elif meaning.role is Role.DECORATION and view.kind == "image":
            found["aria-hidden"] = "true"
        if meaning.name and found and tag != "img":
            found["aria-label"] = meaning.name
        return found

    def _href(self, node: Node) -> str:
        """Where the design does not say, it is a fragment that is easy to search for."""
        meaning = self.meanings[node]
        if meaning.screen:
            return self._address_of(meaning.screen)
        words = self.survey.text(meaning.words) if meaning.words else meaning.name or ""
        return _safe(meaning.address or "#" + (slug(words, 4).replace("_", "-") or "top"))

    def _icon(self, node: Node) -> Element:
        icon = Element("img", {"src": self.looks.picture(node), "alt": ""}, noun="icon")
        icon.declarations = self.looks.of_icon(node)
        return icon

    def _words(self, view: View, *, in_control: bool) -> Iterator[Element | str]:
        for words, mark in view.stretches():
            if mark is None:
                yield from _broken(words)
                continue
            inline = Element("span", words=list(_broken(words)), noun="mark")
            inline.declarations = self.looks.of_mark(mark, view.style)
            if mark.link and not in_control and words.strip():
                inline.tag, inline.noun, inline.attributes = "a", "link", {"href": _safe(mark.link)}
                # Colour alone does not tell everyone a link from the words around it.
                inline.declarations["text-decoration"] = "underline"
            elif (mark.style.font_weight or 0) >= BOLD or mark.style.italic:
                inline.tag = inline.noun = "em" if mark.style.italic else "strong"
            yield inline


def _item(element: Element) -> Element:
    if element.tag in ("div", "p") and "role" not in element.attributes:
        element.tag = "li"
        return element
    return around("li", [element])


def _broken(text: str) -> Iterator[Element | str]:
    for number, line in enumerate(re.split(r"\r\n|[\r\n]", text)):
        yield from [Element("br"), line] if number else [line]


def _safe(link: str) -> str:
    """A link that would run a script leads nowhere."""
    return link if _SAFE_LINK.match(link) else "#"
