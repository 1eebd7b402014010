"""Sketch's resizing constraints, pins and stacks."""

from __future__ import annotations

from layout.base.geometry import Axis
from layout.design import Intent
from layout.read import stacks
from layout.read.layers import Rect
from layout.read.sketch.parts import Node
from layout.tree.anchors import Response

_START, _SIZE, _END = (4, 32), (2, 16), (1, 8)
"""By axis, the bit of `resizingConstraint` that is clear when that is held."""
_FIXED, _FIT, _FILL = 0, 1, 2
_ALIGNMENTS: dict[int | None, float] = {0: 0, 1: 0.5, 2: 1}
_STRETCH = 3
_SPREADS: dict[int, stacks.Spread] = {3: "between", 4: "around", 5: "evenly"}


def _held(node: Node, axis: Axis) -> tuple[bool, bool, bool]:
    start, size, end = (not node.resizing_constraint & b[axis] for b in (_START, _SIZE, _END))
    if (sizing := _sizing(node, axis)) is not None:
        pins = (node.horizontal_pins, node.vertical_pins)[axis]
        start, size, end = bool(pins & 1), sizing in (_FIXED, _FIT), pins > 1
        start, end = start or sizing == _FILL, end or sizing == _FILL
    return start, size or _hugs(node), end


def _sizing(node: Node, axis: Axis) -> int | None:
    return (node.horizontal_sizing, node.vertical_sizing)[axis]


def _hugs(node: Node) -> bool:
    return (node.type == "text" and node.text_behaviour == 0) or node.horizontal_sizing == _FIT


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


def intents(parent: Node) -> list[Intent]:
    """One for each layer that is shown."""
    layout, layers = parent.group_layout, parent.shown
    if not layout or layout.type != "MSImmutableFlexGroupLayout":
        return [_pinned(layer, parent) for layer in layers]
    axis = Axis.Y if layout.flex_direction else Axis.X
    flowing = [each for each in layers if not (each.flex_item and each.flex_item.ignore_layout)]
    justify = _SPREADS.get(layout.justify_content) or _ALIGNMENTS.get(layout.justify_content)
    items = [_item(layer, layout.align_items, axis) for layer in flowing]
    stated = stacks.intents(items, axis, justify, layout.wrapping_enabled)
    known = dict(zip(map(id, flowing), stated, strict=True))
    return [known.get(id(each)) or _pinned(each, parent).but(placed="overlaid") for each in layers]


def _item(node: Node, align: int, axis: Axis) -> stacks.Item:
    if node.flex_item and node.flex_item.align_self in (*_ALIGNMENTS, _STRETCH):
        align = node.flex_item.align_self or 0
    across, down = (_sizing(node, a) == _FILL or (a != axis and align == _STRETCH) for a in Axis)
    (left, right), (top, bottom) = _span(node, Axis.X), _span(node, Axis.Y)
    return stacks.Item(
        (left, top, right, bottom), (across, down), _hugs(node), _ALIGNMENTS.get(align, 0)
    )


def _pinned(node: Node, parent: Node) -> Intent:
    """A layer with no pinned edge is as Sketch made it, and states nothing."""
    stated: list[Response | None] = []
    for axis in Axis:
        start, _, end = _held(node, axis)
        start &= _sizing(node, axis) is None  # A new layer now starts with that pin.
        low, high = (round(min(1, max(0, n)), 6) for n in _response(node, parent, axis))
        stated.append((low, max(low, high)) if start or end else None)
    rigid = _held(node, Axis.X)[1] and (stated[0] is None or stated[0][0] == stated[0][1])
    is_chosen = node.horizontal_sizing is None or stated[0]
    width = ("hug" if _hugs(node) else "fixed" if is_chosen else None) if rigid else None
    return Intent.model_validate({"across": stated[0], "down": stated[1], "width": width})
