"""From an element's computed style to a view's style."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from layout.design.style import Gradient, Shadow
from layout.read.layers import Rect

Computed = Mapping[str, str]
"""By CSS property. Colours are `#rrggbb[aa]` or `transparent`, and lengths are in px."""

_SIDES = ("left", "top", "right", "bottom")
_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")

PROPERTIES = (
    *("display", "position", "float", "flex-direction", "flex-wrap", "visibility", "opacity"),
    *("overflow-x", "overflow-y", "clip", "clip-path", "object-fit", "box-shadow", "z-index"),
    *("background-color", "background-image", "background-size", "color", "line-height"),
    *("font-family", "font-size", "font-style", "font-weight", "letter-spacing", "white-space"),
    *("text-align", "text-decoration-line"),
    *(f"padding-{side}" for side in _SIDES),
    *(f"border-{side}-{part}" for side in _SIDES for part in ("width", "color")),
    *(f"border-{corner}-radius" for corner in _CORNERS),
)

_NUMBER = r"-?[\d.]+(?:e[-+]?\d+)?"
_COLOUR = r"#[0-9a-f]{6,8}|transparent"
_TOWARDS = {"top": 0, "right": 90, "bottom": 180, "left": 270}
_ALIGNMENTS = {"center": "center", "right": "end", "end": "end", "justify": "justify"}


def length(value: str, whole: float = 0) -> float:
    """The first length in a value. A percentage is of `whole`."""
    found = re.match(f"({_NUMBER})(%?)", value)
    return float(found[1]) * (whole / 100 if found[2] else 1) if found else 0


def solid(value: str) -> str | None:
    return value if re.fullmatch(r"#[0-9a-f]{6,8}", value) else None


def picture_url(css: Computed) -> str | None:
    found = re.search(r'url\("((?:[^"\\]|\\.)*)"\)', css["background-image"])
    return re.sub(r"\\(.)", r"\1", found[1]) if found else None


def clips(css: Computed) -> bool:
    return css["overflow-x"] != "visible" or css["overflow-y"] != "visible"


def box_fields(css: Computed, rect: Rect) -> dict[str, Any]:
    shortest = max(0, min(rect[2] - rect[0], rect[3] - rect[1]))
    colours = [solid(css[f"border-{side}-color"]) for side in _SIDES]
    widths = [
        length(css[f"border-{side}-width"]) * bool(colour)
        for side, colour in zip(_SIDES, colours, strict=True)
    ]
    radii = (length(css[f"border-{corner}-radius"], shortest) for corner in _CORNERS)
    return {
        "background": solid(css["background-color"]),
        "gradient": _gradient(css["background-image"]),
        "border_color": colours[widths.index(max(widths))] if any(widths) else None,
        "border_width": widths,
        "radius": [round(min(radius, shortest), 2) for radius in radii],
        "shadows": _shadows(css["box-shadow"]),
        "opacity": float(css["opacity"]),
    }


def type_fields(css: Computed) -> dict[str, Any]:
    lines = css["text-decoration-line"]
    return {
        "color": solid(css["color"]) or "#00000000",
        "font_family": css["font-family"].replace('"', ""),
        "font_size": length(css["font-size"]) or None,
        "font_weight": round(length(css["font-weight"])),
        "italic": css["font-style"] != "normal",
        "letter_spacing": length(css["letter-spacing"]),
        "decoration": next((d for d in ("underline", "line-through") if d in lines), None),
    }


def insets(css: Computed) -> list[float]:
    return [length(css[f"padding-{side}"]) + length(css[f"border-{side}-width"]) for side in _SIDES]


def text_placement(css: Computed, rect: Rect, padding: list[float], lines: Rect) -> dict[str, Any]:
    """Where the text lies in its box. CSS has too many ways to say so, so it is measured."""
    before = [lines[axis] - rect[axis] - padding[axis] for axis in (0, 1)]
    after = [rect[axis + 2] - lines[axis + 2] - padding[axis + 2] for axis in (0, 1)]
    across = _ALIGNMENTS.get(css["text-align"].removeprefix("-webkit-"))
    down = None
    if before[0] > 1.5 and not across:
        if abs(before[0] - after[0]) <= 2:
            across = "center"
        elif after[0] <= 1:
            across = "end"
        else:  # Something generated comes first, such as an icon.
            padding[0] += round(before[0])
    if before[1] > 1.5:
        down = "center" if after[1] > 1.5 else "end"
    return {"padding": padding, "text_align": across, "vertical_align": down}


def _shadows(value: str) -> list[Shadow]:
    pattern = rf"(#[0-9a-f]{{6,8}}){f' ({_NUMBER})px' * 4}( inset)?"
    return [
        Shadow(color=color, x=x, y=y, blur=blur, spread=spread, inset=bool(inset))
        for color, x, y, blur, spread, inset in re.findall(pattern, value)
    ]


def _gradient(value: str) -> Gradient | None:
    found = re.search(r"(linear|radial)-gradient\(((?:[^()]|\([^()]*\))*)\)", value)
    if not found:
        return None
    listed = re.findall(rf"({_COLOUR}|rgba?\([^)]*\))(?: ({_NUMBER})%)?", found[2])
    if len(listed) < 2:
        return None
    stops = [
        (float(place) / 100 if place else number / (len(listed) - 1), _hex(color))
        for number, (color, place) in enumerate(listed)
    ]
    angle = None
    if found[1] == "linear":
        lead = found[2].partition(",")[0]
        sides = [turn for side, turn in _TOWARDS.items() if side in lead] or [180]
        angle = 315 if sides == [0, 270] else sum(sides) / len(sides)
        angle = length(lead) if lead.endswith("deg") else angle
    return Gradient(stops=tuple(stops), angle=angle)


def _hex(color: str) -> str:
    if color.startswith("#"):
        return color
    red, green, blue, alpha = [*map(float, re.findall(_NUMBER, color) or "0000"), 1][:4]
    return "#" + bytes(map(round, (red, green, blue, 255 * alpha))).hex()
