"""Sketch's resizing constraints, pins and stacks."""

from __future__ import annotations

import math
from collections.abc import Iterator

from layout.base.geometry import Axis
from layout.design import Intent
from layout.read import stacks
from layout.read.matrices import Matrix, Point
from layout.read.sketch.parts import SketchLayer
from layout.tree.anchors import Response

_START, _SIZE, _END = (4, 32), (2, 16), (1, 8)
"""By axis, the bit of `resizingConstraint` that is clear when that is held."""
_FIXED, _FIT, _FILL = 0, 1, 2
_PIN_START, _PIN_END = 1, 4
_CORNERED, _RESIZES, _FLOATS = 1, 2, 3
"""The values of `resizingType`."""
_ALIGNMENTS: dict[int | None, float] = {0: 0, 1: 0.5, 2: 1}
_STRETCH = 3
_SPREADS: dict[int, stacks.Spread] = {3: "between", 4: "around", 5: "evenly"}


def _held(node: SketchLayer, axis: Axis) -> tuple[bool, bool, bool]:
    """Its start, its size and its end."""
    if (sizing := _sizing(node, axis)) is not None:
        pins = (node.horizontal_pins, node.vertical_pins)[axis]
        start, end = (bool(pins & pin) or sizing == _FILL for pin in (_PIN_START, _PIN_END))
        size = sizing in (_FIXED, _FIT)
    elif node.resizing_constraint is not None:
        start, size, end = (not node.resizing_constraint & b[axis] for b in (_START, _SIZE, _END))
    else:
        start = end = node.resizing_type == _RESIZES
        size = node.resizing_type in (_CORNERED, _FLOATS)
    return start, size or _hugs(node), end


def _sizing(node: SketchLayer, axis: Axis) -> int | None:
    """None before 2025. Since then, Sketch leaves out what has its default."""
    sizings = node.horizontal_sizing, node.vertical_sizing
    is_new = node.horizontal_pins or node.vertical_pins or sizings != (None, None)
    return (sizings[axis] or _FIXED) if is_new else None


def _hugs(node: SketchLayer) -> bool:
    return (node.type == "text" and node.text_behaviour == 0) or node.horizontal_sizing == _FIT


def _span(node: SketchLayer, axis: Axis) -> tuple[float, float]:
    frame = node.frame
    return (frame.y, frame.y + frame.height) if axis else (frame.x, frame.x + frame.width)


def _response(node: SketchLayer, parent: SketchLayer, axis: Axis) -> Response:
    """What is not held keeps its share of the room."""
    room, (low, high) = (parent.frame.width, parent.frame.height)[axis], _span(node, axis)
    parts = (low, high - low, room - high)
    free = [0 if held else part for held, part in zip(_held(node, axis), parts, strict=True)]
    start, _, end = _held(node, axis)
    if node.resizing_constraint is None and node.resizing_type == _CORNERED:
        return (0, 0) if parts[0] <= parts[2] else (1, 1)
    if (start and end) or abs(sum(free)) < 1e-6:
        return (0, 1) if start == end else (1, 1) if end else (0, 0)
    return free[0] / sum(free), (free[0] + free[1]) / sum(free)


def placed(parent: SketchLayer, size: Point) -> Iterator[tuple[SketchLayer, Matrix, Point]]:
    """Each layer that is shown, the way from its px to its parent's, and its size."""
    stated = intents(parent) if parent.is_stack else [Intent()] * len(parent.shown)
    for node, intent in zip(parent.shown, stated, strict=True):
        yield node, *place(node, parent, size, intent)


def place(
    node: SketchLayer, parent: SketchLayer, size: Point, intent: Intent | None = None
) -> tuple[Matrix, Point]:
    """`size` is what the parent has been resized to."""
    edges = [0.0] * 4
    for axis, drawn in zip(Axis, (parent.frame.width, parent.frame.height), strict=True):
        stated = (intent.across, intent.down)[axis] if intent else None
        for side, share in enumerate(stated or _response(node, parent, axis)):
            edges[axis + 2 * side] = _span(node, axis)[side] + share * (size[axis] - drawn)
    own = max(0, edges[2] - edges[0]), max(0, edges[3] - edges[1])
    flips = Matrix(1 - 2 * node.is_flipped_horizontal, 0, 0, 1 - 2 * node.is_flipped_vertical)
    turn = flips @ Matrix.turning(-math.radians(node.rotation))
    return turn.within((edges[0], edges[1], edges[0] + own[0], edges[1] + own[1]), own), own


def relaid(parent: SketchLayer, layers: list[SketchLayer]) -> SketchLayer:
    """With its layers as overrides have left them. In a layout, those push each other."""
    layout, changed = parent.group_layout, parent.model_copy(update={"layers": layers})
    if not (layout and parent.lays_out):
        return changed
    axis = Axis(bool(layout.flex_direction if parent.is_stack else layout.axis))
    old = {id(new): _span(was, axis) for was, new in zip(parent.layers, layers, strict=True)}
    growths = [
        (old[id(new)], growth)
        for was, new in zip(parent.layers, layers, strict=True)
        if (growth := _growth(was, new, parent, axis))
    ]
    # Layers side by side, such as the lines of a label, grow as far as the longest does.
    ends = {end: max(g for (_, e), g in growths if e == end) for (_, end), _ in growths}
    for at, new in enumerate(layers):
        start, end = old[id(new)]
        before = sum(growth for edge, growth in ends.items() if edge <= start + 0.5)
        own = _span(new, axis)[1] - _span(new, axis)[0]
        if math.isclose(own, end - start) and new.type != "text":
            inside = (
                e for (s, e), _ in growths if start <= s and e <= end and (s, e) != (start, end)
            )
            own += sum(ends[edge] for edge in set(inside))
        layers[at] = _with_span(new, axis, start + before, own)
    start, end = _span(parent, axis)
    return _with_span(changed, axis, start, end - start + sum(ends.values()))


def _growth(was: SketchLayer, new: SketchLayer, parent: SketchLayer, axis: Axis) -> float:
    start, end = _span(was, axis)
    if new.is_visible or not was.is_visible:
        return (_span(new, axis)[1] - _span(new, axis)[0]) - (end - start)
    if was.preserves_space_when_hidden or (
        was.flex_item and was.flex_item.preserve_space_when_hidden
    ):
        return 0
    spans = [_span(each, axis) for each in parent.shown]
    after = [low - end for low, _ in spans if low >= end]
    before = [start - high for _, high in spans if high <= start]
    return start - end - min(after or before or [0])


def fitted(instance: SketchLayer, content: SketchLayer) -> SketchLayer:
    """As long as its content, along that one's layout."""
    layout = content.group_layout
    axis = Axis(bool(layout and (layout.flex_direction if content.is_stack else layout.axis)))
    low, high = _span(content, axis)
    return _with_span(instance, axis, _span(instance, axis)[0], high - low)


def _with_span(node: SketchLayer, axis: Axis, start: float, length: float) -> SketchLayer:
    span = {"xy"[axis]: start, axis.dimension: max(0, length)}
    return node.model_copy(update={"frame": node.frame.model_copy(update=span)})


def intents(parent: SketchLayer) -> list[Intent]:
    """One for each layer that is shown."""
    layout, layers = parent.group_layout, parent.shown
    if not (layout and parent.is_stack):
        return [_pinned(layer, parent) for layer in layers]
    axis = Axis.Y if layout.flex_direction else Axis.X
    flowing = [each for each in layers if not (each.flex_item and each.flex_item.ignore_layout)]
    justify = _SPREADS.get(layout.justify_content) or _ALIGNMENTS.get(layout.justify_content)
    items = [_item(layer, layout.align_items, axis) for layer in flowing]
    stated = stacks.intents(items, axis, justify, layout.wrapping_enabled)
    known = dict(zip(map(id, flowing), stated, strict=True))
    return [known.get(id(each)) or _pinned(each, parent).but(placed="overlaid") for each in layers]


def _item(node: SketchLayer, align: int, axis: Axis) -> stacks.Item:
    if node.flex_item and node.flex_item.align_self in (*_ALIGNMENTS, _STRETCH):
        align = node.flex_item.align_self or 0
    across, down = (_sizing(node, a) == _FILL or (a != axis and align == _STRETCH) for a in Axis)
    (left, right), (top, bottom) = _span(node, Axis.X), _span(node, Axis.Y)
    rect, limits = (left, top, right, bottom), (max(0, node.min_size[0]), node.max_size[0])
    return stacks.Item(rect, (across, down), _hugs(node), _ALIGNMENTS.get(align, 0), *limits)


def _pinned(node: SketchLayer, parent: SketchLayer) -> Intent:
    """A layer with no pinned edge is as Sketch made it, and states nothing."""
    stated: list[Response | None] = []
    for axis in Axis:
        start, _, end = _held(node, axis)
        start &= _sizing(node, axis) is None  # A new layer now starts with that pin.
        low, high = (round(min(1, max(0, n)), 6) for n in _response(node, parent, axis))
        stated.append((low, max(low, high)) if start or end else None)
    rigid = _held(node, Axis.X)[1] and (stated[0] is None or stated[0][0] == stated[0][1])
    is_chosen = _sizing(node, Axis.X) is None or stated[0]
    width = ("hug" if _hugs(node) else "fixed" if is_chosen else None) if rigid else None
    return Intent.model_validate({"across": stated[0], "down": stated[1], "width": width})
