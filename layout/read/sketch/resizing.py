"""Sketch's resizing constraints."""

from __future__ import annotations

from layout.base.geometry import Axis
from layout.design import Intent
from layout.read.layers import Rect
from layout.read.sketch.parts import Node
from layout.synthesis.prior.responses import Response

_START, _SIZE, _END = (4, 32), (2, 16), (1, 8)
"""By axis, the bit of `resizingConstraint` that is clear when that is held."""


def _held(node: Node, axis: Axis) -> tuple[bool, bool, bool]:
    start, size, end = (not node.resizing_constraint & b[axis] for b in (_START, _SIZE, _END))
    hugs = node.type == "text" and node.text_behaviour == 0
    return start, size or hugs, end


def _span(node: Node, axis: Axis) -> tuple[float, float]:
    frame = node.frame
    return (frame.y, frame.y + frame.height) if axis else (frame.x, frame.x + frame.width)


def _response(node: Node, parent: Node, axis: Axis) -> Response:
    """What is not held keeps its share of the room."""
    room, (low, high) = (parent.frame.width, parent.frame.height)[axis], _span(node, axis)
    parts = (low, high - low, room - high)
    free = [0 if held else part for held, part in zip(_held(node, axis), parts, strict=True)]
    start, _, end = _held(node, axis)
    if (start and end) or abs(sum(free)) < 1e-6:
        return (0, 1) if start == end else (1, 1) if end else (0, 0)
    return free[0] / sum(free), (free[0] + free[1]) / sum(free)


def placed(node: Node, parent: Node, rect: Rect) -> Rect:
    """The layer's box on the page, if its parent has `rect` there."""
    edges = [0.0] * 4
    for axis, drawn in zip(Axis, (parent.frame.width, parent.frame.height), strict=True):
        growth = rect[axis + 2] - rect[axis] - drawn
        for side, share in enumerate(_response(node, parent, axis)):
            edges[axis + 2 * side] = rect[axis] + _span(node, axis)[side] + share * growth
    return edges[0], edges[1], max(edges[0], edges[2]), max(edges[1], edges[3])


def intent(node: Node, parent: Node) -> Intent:
    """A layer with no pinned edge is as Sketch made it, and states nothing."""
    stated: list[Response | None] = []
    for axis in Axis:
        start, _, end = _held(node, axis)
        low, high = (round(min(1, max(0, n)), 6) for n in _response(node, parent, axis))
        stated.append((low, max(low, high)) if start or end else None)
    rigid = _held(node, Axis.X)[1] and (stated[0] is None or stated[0][0] == stated[0][1])
    hugs = node.type == "text" and node.text_behaviour == 0
    width = ("hug" if hugs else "fixed") if rigid else None
    return Intent.model_validate({"across": stated[0], "down": stated[1], "width": width})
