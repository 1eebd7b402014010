"""The variables and shared styles that a node's values are bound to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from layout.design.style import Style
from layout.design.system import Token, TokenUse
from layout.read.figma.library import FileAssets
from layout.read.figma.nodes import FigmaNode

_TYPE: dict[str, TokenUse] = {
    "fontFamily": "font_family",
    "fontSize": "font_size",
    "fontWeight": "font_weight",
    "lineHeight": "line_height",
    "letterSpacing": "letter_spacing",
}
_CORNERS = ("topLeft", "topRight", "bottomRight", "bottomLeft")
_CORNER_KEYS = ("TOP_LEFT", "TOP_RIGHT", "BOTTOM_RIGHT", "BOTTOM_LEFT")
_SIDES = ("left", "top", "right", "bottom")

Binding = tuple[TokenUse, str | None, Any]


def tokens(node: FigmaNode, style: Style, library: FileAssets) -> tuple[Token, ...]:
    """`style` is the node's. A variable comes before a shared style of the same use."""
    bound = (*_variables(node, style, library), *_shared_styles(node, style, library))
    found = (Token(use=use, name=name, value=value) for use, name, value in bound if name)
    return tuple(dict.fromkeys(found))


def _variables(node: FigmaNode, style: Style, library: FileAssets) -> Iterator[Binding]:
    def name(*path: str) -> str | None:
        alias: Any = node.bound_variables
        for key in (*path, "id"):
            alias = alias[-1] if isinstance(alias, list) and alias else alias
            alias = alias.get(key) if isinstance(alias, dict) else None
        return library.variable_name(alias) if isinstance(alias, str) else None

    if fill := style.color or style.background:
        yield "color" if style.color else "background", name("fills"), fill
    if style.border_color:
        yield "border_color", name("strokes"), style.border_color
    for side, width in zip(_SIDES, style.border_width, strict=True):
        keys = side, f"BORDER_{side.upper()}_WEIGHT"
        for key in keys if width else ():
            yield "border_width", name("individualStrokeWeights", key), width
    for corner, key, radius in zip(_CORNERS, _CORNER_KEYS, style.radius, strict=True):
        yield "radius", name(f"{corner}Radius"), radius
        yield "radius", name("rectangleCornerRadii", f"RECTANGLE_{key}_CORNER_RADIUS"), radius
    for key, use in _TYPE.items():
        if (value := getattr(style, use)) is not None:
            yield use, name(key), value
    yield "gap", name("itemSpacing"), node.item_spacing
    yield "gap", name("counterAxisSpacing"), node.counter_axis_spacing
    for side in _SIDES:
        yield "padding", name(f"padding{side.title()}"), getattr(node, f"padding_{side}")


def _shared_styles(node: FigmaNode, style: Style, library: FileAssets) -> Iterator[Binding]:
    # Figma writes these keys both in the singular and in the plural.
    names = {key.removesuffix("s"): library.style_name(each) for key, each in node.styles.items()}
    if style.font_size and style.font_size == node.style.font_size:
        yield "type", names.get("text"), None
    if style.color:
        yield "color", names.get("fill"), style.color
    elif style.gradient:
        yield "gradient", names.get("fill"), None
    elif style.background and not node.has_picture:
        yield "background", names.get("fill"), style.background
    if style.border_color:
        yield "border_color", names.get("stroke"), style.border_color
    if style.shadows:
        yield "shadows", names.get("effect"), None
