"""A design tool's outlines and gradients, in the terms of SVG and CSS."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape

from layout.design.style import Gradient
from layout.read import pictures
from layout.read.layers import Rect


def icon(rect: Rect, paths: Iterable[str], margin: float = 0) -> str | None:
    """An SVG picture of paths in page coordinates. `margin` leaves room for their strokes."""
    left, top = rect[0] - margin, rect[1] - margin
    view = f"{left:.7g} {top:.7g} {rect[2] + margin - left:g} {rect[3] + margin - top:g}"
    body = "".join(paths)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" preserveAspectRatio="none">'
        f"{body}</svg>"
    )
    return pictures.from_svg(svg) if body else None


def path(data: str, **attributes: object) -> str:
    listed = (f' {n.replace("_", "-")}="{escape(str(v))}"' for n, v in attributes.items() if v)
    return f'<path d="{escape(data)}"{"".join(listed)}/>'


def gradient(
    stops: Iterable[tuple[float, str | None]], ends: Sequence[float] | None, rect: Rect
) -> Gradient | None:
    """`ends` are where a linear one starts and stops, as fractions of the box: x, y, x, y."""
    listed = sorted((place, colour or "#00000000") for place, colour in stops)
    if len(listed) < 2:
        return None
    if ends is None:
        return Gradient(stops=tuple(listed))
    width, height = rect[2] - rect[0], rect[3] - rect[1]
    turn = math.atan2((ends[2] - ends[0]) * width, (ends[1] - ends[3]) * height)
    # CSS measures the stops along a line through the centre that just spans the box.
    line = abs(width * math.sin(turn)) + abs(height * math.cos(turn)) or 1
    start, end = (
        0.5 + ((x - 0.5) * width * math.sin(turn) - (y - 0.5) * height * math.cos(turn)) / line
        for x, y in (ends[:2], ends[2:])
    )
    placed = tuple((round(start + place * (end - start), 3), colour) for place, colour in listed)
    return Gradient(stops=placed, angle=round(math.degrees(turn) % 360, 1))
