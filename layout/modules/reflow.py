"""Keeping a subtree well formed when its parts change size, go or repeat."""

from __future__ import annotations

import math
from collections.abc import Sequence

from layout.base.geometry import Axis
from layout.modules.nodes import Placed, Subtree, times

_SLACK = 40
"""A gap of more dp than this is spare room, not a margin."""


def refilled(node: Subtree, parts: Sequence[Sequence[Subtree]]) -> Subtree:
    """The node with each child replaced by its `parts`: none, one, or several in a run.

    Gaps and insets stay as they were, so the container grows or shrinks.
    """
    along = node.direction
    gaps = [_gaps(node, axis) for axis in Axis]
    between = min(gaps[along][1:-1], default=0)
    runs = [in_line(part, along, between) for part in parts]
    (xs, width), (ys, height) = (_packed(node, axis, runs, gaps[axis]) for axis in Axis)
    children = [
        Placed(x + each.x, y + each.y, each.node)
        for x, y, run in zip(xs, ys, runs, strict=True)
        for each in run
    ]
    result = node.resized(width, height, children)
    # Only a row with no room to spare is as wide as its contents.
    hugs = along == Axis.X and max(gaps[Axis.X]) <= _SLACK
    return result if hugs else widened(result, node.width)


def widened(node: Subtree, width: float) -> Subtree:
    """The node at another width. Spare room takes up the change, or else its children do."""
    growth = width - node.width
    if abs(growth) < 1:
        return node
    if not node.children:
        return node.resized(width, node.height)
    bands, gaps = node.bands[Axis.X], _gaps(node, Axis.X)
    widest = gaps.index(max(gaps))
    if gaps[widest] > _SLACK and gaps[widest] + growth >= 0:
        moved = {place for band in bands[widest:] for place in band}
        children = [
            Placed(child.x + growth * (place in moved), child.y, child.node)
            for place, child in enumerate(node.children)
        ]
        return node.resized(width, node.height, children)
    inner = max(1, node.width - gaps[0] - gaps[-1])
    scale = max(0.05, (inner + growth) / inner)
    children = []
    for x, y, child in node.children:
        keeps = scale > 1 and child.width < 64
        wide = child if keeps else widened(child, child.width * scale)
        children.append(Placed(gaps[0] + (x - gaps[0]) * scale, y, wide))
    reach = max(child.end(Axis.X) for child in children) + gaps[-1]
    return node.resized(max(width, reach) if scale < 0.1 else width, node.height, children)


def scaled(node: Subtree, factor: float) -> Subtree:
    """A larger or smaller edition of the node, with its type, corners and padding."""
    look = node.look._replace(
        font_size=node.look.font_size * factor,
        radius=times(node.look.radius, factor),
        padding=times(node.look.padding, factor),
    )
    children = tuple(Placed(x * factor, y * factor, scaled(n, factor)) for x, y, n in node.children)
    return Subtree(node.id, look, node.width * factor, node.height * factor, node.text, children)


def reworded(node: Subtree, text: str) -> Subtree:
    """A label grows with its words if it hugs them, and otherwise gains or loses lines."""
    left, top, right, bottom = node.look.padding
    across, down = max(1, node.width - left - right), max(1, node.height - top - bottom)
    line = min(down, 1.5 * node.look.font_size or 24)
    lines, letter = max(1, round(down / line)), 0.36 * line
    width, height = node.width, node.height
    if lines == 1 and across < 1.5 * letter * len(node.text):
        width += across * (len(text) / len(node.text) - 1)
    elif node.look.role == "text":
        before, after = (math.ceil(len(each) * letter / across) for each in (node.text, text))
        height += line * max(after - before, 1 - lines)
    return Subtree(node.id, node.look, width, height, text)


def upright(node: Subtree, *, clockwise: bool) -> Subtree:
    """The node after a quarter turn."""
    children = []
    for x, y, child in node.children:
        left = node.height - y - child.height if clockwise else y
        top = x if clockwise else node.width - x - child.width
        children.append(Placed(left, top, upright(child, clockwise=clockwise)))
    return node.resized(node.height, node.width, children)


def _extent(children: Sequence[Placed], axis: Axis) -> tuple[float, float]:
    return min(c.start(axis) for c in children), max(c.end(axis) for c in children)


def _gaps(node: Subtree, axis: Axis) -> list[float]:
    """The room before each band, and after the last."""
    gaps, reach = [], 0.0
    for band in node.bands[axis]:
        start, end = _extent([node.children[place] for place in band], axis)
        gaps.append(start - reach)
        reach = end
    return [*gaps, (node.height if axis else node.width) - reach]


def in_line(nodes: Sequence[Subtree], axis: Axis, gap: float) -> list[Placed]:
    run, offset = [], 0.0
    for node in nodes:
        run.append(Placed(0, offset, node) if axis else Placed(offset, 0, node))
        offset = run[-1].end(axis) + gap
    return run


def _packed(
    node: Subtree, axis: Axis, runs: Sequence[Sequence[Placed]], gaps: Sequence[float]
) -> tuple[list[float], float]:
    """Where each run starts on one axis, and the container's new length."""
    starts, reach = [0.0] * len(runs), None
    for band, gap in zip(node.bands[axis], gaps, strict=False):
        if kept := [place for place in band if runs[place]]:
            first = node.children[band[0]].start(axis)
            origin = gaps[0] if reach is None else reach + gap
            for place in kept:
                starts[place] = origin + node.children[place].start(axis) - first
            reach = max(starts[place] + _extent(runs[place], axis)[1] for place in kept)
    return starts, (reach or 0) + gaps[-1]
