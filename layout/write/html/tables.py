"""Table elements around rows that flexbox lays out. HTML's parser allows nothing else in them."""

from __future__ import annotations

from layout.write.html.elements import Element, around
from layout.write.meaning import Meanings, Role


def convert(element: Element, meanings: Meanings) -> None:
    """Call it on each element once its children are converted."""

    def role(each: Element) -> Role | None:
        return meanings[each.node].role if each.node else None

    if role(element) in (Role.ROW, Role.HEADER_ROW):
        element.tag = "tr"
        is_head = role(element) is Role.HEADER_ROW
        element.children = [_cell(child, is_head=is_head) for child in element.children]
    elif role(element) is Role.TABLE and element.node:
        count = len(element.children) - len(element.node.overlays)
        rows, overlays = list(map(_row, element.children[:count])), element.children[count:]
        heads = [row for row in rows[:1] if role(row) is Role.HEADER_ROW]
        parts = [around("thead", heads)] * bool(heads) + [around("tbody", rows[len(heads) :])]
        if overlays:
            element.children = [around("table", parts), *overlays]
        else:
            element.tag, element.children = "table", parts
        return
    for head in [child for child in element.children if role(child) is Role.HEADER_ROW]:
        if element.node and meanings[element.node].role is not Role.TABLE:
            _join(element, head)


def _join(parent: Element, head: Element) -> None:
    """Make one table of a header and the table after it, which becomes the body."""
    children, start = parent.children, parent.children.index(head)
    end = next(at for at in range(start + 1, len(children)) if children[at].tag == "table")
    body = children[end]
    body.tag, body.children = "tbody", body.children[0].children
    thead = around("thead", list(map(_row, children[start:end])))
    children[start : end + 1] = [around("table", [thead, body])]


def _row(element: Element) -> Element:
    """A dividing line is a row that says nothing."""
    if element.tag == "tr":
        return element
    if element.tag != "div" or element.children:
        element = around("tr", [around("td", [element])])
    element.tag = "tr"
    element.attributes["aria-hidden"] = "true"
    return element


def _cell(element: Element, *, is_head: bool) -> Element:
    has_words = any(each.words for each in element.walk())
    tag = "th" if is_head and has_words else "td"
    if element.tag in ("div", "p") and not element.attributes.keys() - {"id"}:
        element.tag = tag
    else:
        element = around(tag, [element])
    element.attributes |= {"scope": "col"} if tag == "th" else {}
    return element
