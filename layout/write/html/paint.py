"""A view's style as CSS declarations."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from layout.design.style import Gradient, Shadow, Style

Declarations = dict[str, str]

GENERIC_FAMILIES = ("sans-serif", "serif", "monospace", "system-ui", "cursive", "fantasy")

_PLAIN_NAME = re.compile(r"-?[A-Za-z][A-Za-z-]*")
_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer", "default")
_INSIDE = {"inside": 1, "center": 0.5, "outside": 0}
"""The share of a border that lies inside its box."""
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
    if picture and style.tile:
        layers.append(f"{picture} 0 0 / {' '.join(px(side, density) for side in style.tile)}")
    elif picture:
        size = "100% 100%" if style.picture_fit == "fill" else style.picture_fit
        layers.append(f"{picture} center / {size} no-repeat")
    if layers or style.background:
        declared["background"] = f"{', '.join(layers)} {style.background or ''}".strip()
    if style.oval:
        declared["border-radius"] = "50%"
    elif any(style.radius):
        declared["border-radius"] = shorthand([px(corner, density) for corner in style.radius])
    # An inset shadow can't be dashed, and lies under the picture of an `img`.
    outline = (
        _outline(style, density) if style.border_dash or (style.picture and not picture) else {}
    )
    if shadows := [*([] if outline else _borders(style)), *style.shadows]:
        declared["box-shadow"] = ", ".join(_shadow(shadow, density) for shadow in shadows)
    return declared | outline | _effects(style, density)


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
        "text-indent": style.indent and px(style.indent, density),
        "text-shadow": style.font_size
        and ", ".join(_shadow(shadow, density) for shadow in style.drop_shadows),
        "font-variant-caps": style.small_caps and "small-caps",
        "font-variant-position": style.script,
        "font-feature-settings": ", ".join(
            string(tag) + " off" * (not is_on) for tag, is_on in style.font_features
        ),
    }
    if style.text_outline:
        width, color = style.text_outline
        declared["-webkit-text-stroke"] = f"{px(width, density)} {color}"
    if style.text_gradient:
        declared["background"] = f"{_gradient(style.text_gradient)} text"
        declared["-webkit-text-fill-color"] = "transparent"
    if style.space_after:
        declared |= {"display": "block", "height": px(style.space_after, density)}
    if style.marker:
        declared |= {"display": "list-item", "list-style-type": string(f"{style.marker} ")}
    if style.max_lines:
        declared |= {
            "display": "-webkit-box",
            "-webkit-box-orient": "vertical",
            "-webkit-line-clamp": str(style.max_lines),
            "overflow": "hidden",
        }
    return _given(declared)


def _given(declared: Mapping[str, object]) -> Declarations:
    return {name: value for name, value in declared.items() if value and isinstance(value, str)}


def _effects(style: Style, density: float) -> Declarations:
    # Unlike a box's or a text's shadow, a filter's is given by its standard deviation.
    filters = [
        f"drop-shadow({_shadow(shadow.but(blur=shadow.blur / 2), density)})"
        for shadow in style.drop_shadows
        if not style.font_size
    ]
    filters += [f"blur({px(style.blur, density)})"] if style.blur else []
    declared = {
        "opacity": style.opacity < 1 and number(style.opacity),
        "filter": " ".join(filters),
        "backdrop-filter": style.backdrop_blur and f"blur({px(style.backdrop_blur, density)})",
        "mix-blend-mode": style.blend,
        "mask": style.mask and f"url({style.mask}) 0 0 / 100% 100% no-repeat",
        "rotate": style.rotation and f"{number(style.rotation)}deg",
        "scale": style.mirrored and "-1 1",
    }
    return _given(declared)


def _outline(style: Style, density: float) -> Declarations:
    width, color = style.border_width[0], style.border_color
    if not color or not width or len(set(style.border_width)) > 1:
        return {}
    return {
        "outline": f"{px(width, density)} {style.border_dash or 'solid'} {color}",
        "outline-offset": px(-width * _INSIDE[style.border_align], density),
    }


def _borders(style: Style) -> list[Shadow]:
    """As shadows, which take no room: contents may lie on a border, as in a design tool."""
    widths, color = style.border_width, style.border_color
    if not color or not any(widths):
        return []
    inside = _INSIDE[style.border_align]
    shares = [share for share in (inside, inside - 1) if share]
    if len(set(widths)) == 1:
        return [Shadow(color=color, spread=widths[0] * abs(s), inset=s > 0) for s in shares]
    return [
        Shadow(color=color, x=x * width * share, y=y * width * share, inset=share > 0)
        for (x, y), width in zip(_INWARD, widths, strict=True)
        for share in shares
        if width
    ]


def _shadow(shadow: Shadow, density: float) -> str:
    lengths = [shadow.x, shadow.y, shadow.blur, shadow.spread]
    while len(lengths) > 2 and not lengths[-1]:
        lengths.pop()
    return " ".join(["inset"] * shadow.inset + [px(n, density) for n in lengths] + [shadow.color])


def _shares(shares: Sequence[float]) -> str:
    return " ".join(f"{number(100 * share, 1)}%" for share in shares)


def _gradient(gradient: Gradient) -> str:
    stops = ", ".join(f"{color} {number(100 * place, 1)}%" for place, color in gradient.stops)
    place = "" if gradient.centre == (0.5, 0.5) else f" at {_shares(gradient.centre)}"
    if gradient.sweeps:
        return f"conic-gradient(from {number(gradient.angle or 0, 1)}deg{place}, {stops})"
    if gradient.angle is None:
        shape = f"{_shares(gradient.reach or ())}{place}".strip()
        return f"radial-gradient({shape}{', ' * bool(shape)}{stops})"
    return f"linear-gradient({number(gradient.angle, 1)}deg, {stops})"
