"""A view's style as CSS declarations."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from layout.design.style import Gradient, Shadow, Style

Declarations = dict[str, str]

GENERIC_FAMILIES = ("sans-serif", "serif", "monospace", "system-ui", "cursive", "fantasy")

_PLAIN_NAME = re.compile(r"-?[A-Za-z][A-Za-z-]*")
_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer", "default")
_INWARD = ((1, 0), (0, 1), (-1, 0), (0, -1))


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0:.10g}"


def px(length: float, density: float) -> str:
    return f"{text}px" if (text := number(length / density)) != "0" else "0"


def shorthand(clockwise: Sequence[str]) -> str:
    """Four values, without those that CSS would repeat by itself."""
    values = list(clockwise)
    for last, twin in ((3, 1), (2, 0), (1, 0)):
        if values[last] != values[twin]:
            break
        values.pop()
    return " ".join(values)


def string(text: str) -> str:
    """Quoted so that it can end neither the declaration nor the style element."""
    return '"' + re.sub(r"[^-\w .+]", lambda match: f"\\{ord(match[0]):x} ", text) + '"'


def ratio(value: float) -> str:
    wide, high = Fraction(value).limit_denominator(10_000).as_integer_ratio()
    return f"{wide} / {high}" if high > 1 else str(wide)


def family_list(names: Sequence[str]) -> str:
    bare = [_PLAIN_NAME.fullmatch(name) and name.lower() not in _KEYWORDS for name in names]
    return ", ".join(n if plain else string(n) for n, plain in zip(names, bare, strict=True))


def padding(edges: Sequence[float], density: float) -> Declarations:
    """From left, top, right and bottom."""
    clockwise = [px(edges[side], density) for side in (1, 2, 3, 0)]
    return {"padding": shorthand(clockwise)} if any(edges) else {}


def box(style: Style, density: float, picture: str | None = None) -> Declarations:
    """`picture` is the style's own as a CSS image, if it is to be a background."""
    declared: Declarations = {}
    layers = [_gradient(style.gradient)] if style.gradient else []
    if picture:
        size = "100% 100%" if style.picture_fit == "fill" else style.picture_fit
        layers.append(f"{picture} center / {size} no-repeat")
    if layers or style.background:
        declared["background"] = f"{', '.join(layers)} {style.background or ''}".strip()
    if any(style.radius):
        declared["border-radius"] = shorthand([px(corner, density) for corner in style.radius])
    if shadows := [*_borders(style), *style.shadows]:
        declared["box-shadow"] = ", ".join(_shadow(shadow, density) for shadow in shadows)
    if style.opacity < 1:
        declared["opacity"] = number(style.opacity)
    return declared


def type_(style: Style, density: float) -> Declarations:
    declared = {
        "color": style.color,
        "font-size": style.font_size and px(style.font_size, density),
        "font-style": style.italic and "italic",
        "font-weight": style.font_weight and str(style.font_weight),
        "line-height": style.line_height is not None and px(style.line_height, density),
        "letter-spacing": style.letter_spacing and px(style.letter_spacing, density),
        "text-align": style.text_align,
        "text-decoration": style.decoration,
    }
    return {name: value for name, value in declared.items() if value and isinstance(value, str)}


def _borders(style: Style) -> list[Shadow]:
    """As inset shadows, which take no room: contents may lie on a border, as in a design tool."""
    widths, color = style.border_width, style.border_color
    if not color or not any(widths):
        return []
    if len(set(widths)) == 1:
        return [Shadow(color=color, spread=widths[0], inset=True)]
    return [
        Shadow(color=color, x=x * width, y=y * width, inset=True)
        for (x, y), width in zip(_INWARD, widths, strict=True)
        if width
    ]


def _shadow(shadow: Shadow, density: float) -> str:
    lengths = [shadow.x, shadow.y, shadow.blur, shadow.spread]
    while len(lengths) > 2 and not lengths[-1]:
        lengths.pop()
    return " ".join(["inset"] * shadow.inset + [px(n, density) for n in lengths] + [shadow.color])


def _gradient(gradient: Gradient) -> str:
    stops = ", ".join(f"{color} {number(100 * place, 1)}%" for place, color in gradient.stops)
    if gradient.angle is None:
        return f"radial-gradient({stops})"
    return f"linear-gradient({number(gradient.angle, 1)}deg, {stops})"
