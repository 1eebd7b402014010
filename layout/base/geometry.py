"""Boxes, and their shadows on one axis. All lengths are whole px."""

from __future__ import annotations

import math
from enum import IntEnum

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""

Size = tuple[int, int]
"""Width, height."""

Span = tuple[int, int]
"""Start and end on one axis."""

START, END = 0, 1


class Axis(IntEnum):
    """Indexes a size, or a box's start edge."""

    X = 0
    Y = 1

    @property
    def other(self) -> Axis:
        return Axis(1 - self)

    @property
    def edges(self) -> tuple[str, str]:
        return ("top", "bottom") if self else ("start", "end")

    @property
    def dimension(self) -> str:
        return "height" if self else "width"


def span_of(box: Box, axis: Axis) -> Span:
    return box[axis], box[axis + 2]


def box_of(x: Span, y: Span) -> Box:
    return x[0], y[0], x[1], y[1]


def with_span(box: Box, axis: Axis, span: Span) -> Box:
    return box_of(span_of(box, Axis.X), span) if axis else box_of(span, span_of(box, Axis.Y))


def length(span: Span) -> int:
    return span[1] - span[0]


def snap(value: float) -> int:
    """The nearest whole px. Halves go up, so that a shifted box keeps its size."""
    return math.floor(value + 0.5)


def dp(px: float, density: float) -> str:
    """A length in dp, with the fewest digits that still give back the same px."""
    for digits in range(3):
        value = round(px / density, digits)
        if abs(value * density - px) < 0.5 or snap(value * density) == px:
            break
    return f"{value + 0:.10g}"
