"""Affine transforms, and layers that are turned by them."""

from __future__ import annotations

import math
from typing import NamedTuple

from layout.design import Intent
from layout.read.layers import Layer, Rect

Point = tuple[float, float]

_SLACK = 0.005
"""About a third of a degree."""
_CENTRED = Intent(across=(0.5, 0.5), down=(0.5, 0.5), width="fixed", placed="overlaid")


class Matrix(NamedTuple):
    """The six numbers of SVG's `matrix`."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    @classmethod
    def turning(cls, radians: float) -> Matrix:
        """Clockwise."""
        cos, sin = math.cos(radians), math.sin(radians)
        return cls(cos, sin, -sin, cos)

    def __call__(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y

    def __matmul__(self, inner: Matrix) -> Matrix:
        linear = self.linear
        return Matrix(*linear(inner[0:2]), *linear(inner[2:4]), *self(inner[4:6]))

    @property
    def linear(self) -> Matrix:
        return Matrix(*self[:4])

    @property
    def undone(self) -> Matrix:
        """The inverse of its linear part."""
        scale = self.a * self.d - self.b * self.c or 1
        return Matrix(self.d / scale, -self.b / scale, -self.c / scale, self.a / scale)

    @property
    def is_upright(self) -> bool:
        return self.a > 0 and self.d > 0 and max(abs(self.b), abs(self.c)) < _SLACK

    @property
    def keeps_axes(self) -> bool:
        """Whether it only mirrors, or turns by quarters."""
        return min(abs(self.a) + abs(self.d), abs(self.b) + abs(self.c)) < 2 * _SLACK

    def bounds(self, size: Point) -> Rect:
        """Of a box of this size at the origin, once it is transformed."""
        xs, ys = zip(*(self((x, y)) for x in (0, size[0]) for y in (0, size[1])), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def within(self, rect: Rect, size: Point) -> Matrix:
        """The same turn, moved so that a box of this size has the centre of `rect`."""
        x, y = self.linear((size[0] / 2, size[1] / 2))
        return self._replace(x=centre(rect)[0] - x, y=centre(rect)[1] - y)


def centre(rect: Rect) -> Point:
    return (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2


def around(point: Point, size: Point) -> Rect:
    left, top = point[0] - size[0] / 2, point[1] - size[1] / 2
    return left, top, left + size[0], top + size[1]


def size_of(rect: Rect) -> Point:
    return rect[2] - rect[0], rect[3] - rect[1]


def turned(layer: Layer, turn: Matrix) -> Layer:
    """A layer that was drawn upright. If it then takes other room, it lies in a box that does."""
    mirrored = turn.a * turn.d < turn.b * turn.c
    degrees = round(math.degrees(math.atan2(-turn.c, turn.d)), 2)
    layer.style = layer.style.but(rotation=degrees, mirrored=mirrored)
    if degrees % 180 == 0:
        return layer
    room = around(centre(layer.rect), size_of(turn.bounds(size_of(layer.rect))))
    layer.intent = _CENTRED
    return Layer(layer.name, room, "container", children=[layer])
