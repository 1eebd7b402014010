"""Reflow that a person shows: one card goes under its neighbour, and so its row wraps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from layout.base.geometry import Axis, Box, Size, box_of, dp
from layout.changes import Stack
from layout.model import Layout
from layout.synthesis.flow.blocks import hull
from layout.synthesis.flow.editing import Editor
from layout.synthesis.flow.lowering import lowered
from layout.tree.anchored import Spans
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Node, parents
from layout.tree.parts import members
from layout.tree.solver import Frame

_MAX_GAP_DP = 96
_WIDER_DP = 16
_ROUNDING = 2


class PlaceInLine(NamedTuple):
    """Where a view is in a line of several items."""

    row: Node
    line: Sequence[Node]
    position: int


class Lines:
    """The lines of items that one device shows."""

    def __init__(self, tree: Node, spans: Spans, density: float) -> None:
        self.spans, self.density, self.parents = spans, density, parents(tree)
        self.nodes = {node.view: node for node in tree.walk() if node.view is not None}

    @classmethod
    def of(cls, layout: Layout, size: Size) -> Lines:
        return cls(lowered(layout).tree, layout.spans(size), layout.design.density)

    def box(self, part: Node | int) -> Box:
        views = [part] if isinstance(part, int) else members(part)
        return hull(box_of(self.spans[0][view], self.spans[1][view]) for view in views)

    def places(self, view: int) -> list[PlaceInLine]:
        """The lines that hold the view, alone or with its siblings, the outermost first."""
        found, node = list[PlaceInLine](), self.nodes[view]
        while (row := self.parents.get(node)) and node in row.children:
            line = next(line for line in self._lines(row) if node in line)
            found[:0] = [PlaceInLine(row, line, line.index(node))] * (len(line) > 1)
            if (node := row).view is not None:
                break
        return found

    def _lines(self, row: Node) -> list[list[Node]]:
        lines: list[list[Node]] = []
        last = None
        for item in filter(members, row.children):
            box = self.box(item)
            if not last or box[0] < (last[0] + last[2]) / 2 or box[1] >= last[3] - _ROUNDING:
                lines.append([])
            lines[-1].append(item)
            last = box
        return lines

    def stacking_shown(self, view: int, box: Box, place: PlaceInLine, drop: int) -> Stack | None:
        """What it means that the view now has `box`, if its line has since moved down by `drop`."""
        head, item = self.box(place.line[0]), self.box(place.line[place.position])
        own = self.box(view)
        left, top = box[0] - (own[0] - item[0]), box[1] - (own[1] - item[1]) - drop
        gap = top - max(self.box(each)[3] for each in place.line[: place.position] or place.line)
        under_head = abs(left - head[0]) < min(head[2] - head[0], item[2] - item[0]) / 2
        if not (place.position and under_head and -_ROUNDING <= gap <= _MAX_GAP_DP * self.density):
            return None
        wider = (box[2] - box[0]) - (own[2] - own[0]) > _WIDER_DP * self.density
        return Stack(place.position, float(dp(max(0, gap), self.density)), wider)


def restack(
    editor: Editor, place: PlaceInLine, stack: Stack, size: Size, density: float, why: str
) -> None:
    """Wrap a row as wished. Unless they fill, its items keep their widths at `size`."""
    row, table, frames = place.row, editor.table, editor.solved(size).frames
    if len(place.line) <= stack.columns:
        return
    own, first, second = frames[row], frames[place.line[0]], frames[place.line[1]]
    lead = first.start[0] - own.start[0]
    trail = min(max(0, lead), max(0, own.start[0] + own.size[0] - _right(frames[place.line[-1]])))
    if row.view is None and (around := frames[editor.parents[row]]).props.main == Axis.Y:
        trail = max(
            trail, 2 * (own.start[0] - around.start[0]) + lead + own.size[0] - around.size[0]
        )
    gap = Length(max(0, round(second.start[0] - _right(first)))), Length(stack.gap * density)
    _, top, _, bottom = own.props.padding
    changes = {
        row: replace(
            own.props,
            width=Fill() if isinstance(own.props.width, Hug) else own.props.width,
            arrange=Arrange.GRID if stack.columns > 1 else Arrange.COLUMN,
            columns=stack.columns,
            gap=gap if stack.columns > 1 else (ZERO, gap[1]),
            padding=(
                Length(max(0, round(lead))),
                top,
                Length(round(max(trail, lead * stack.fills))),
                bottom,
            ),
            justify="start",
            why_arranged=f"wraps, because of {why}",
        )
    }
    for item in row.children:
        props, width = table[item], frames[item].size[0]
        keeps = props.width if isinstance(props.width, Hug) else Fill(max=round(width))
        props = props.on(
            Axis.X, size=Fill() if stack.fills else keeps, margin=(ZERO, ZERO), align=0
        )
        height = Hug(frames[item].size[1]) if isinstance(props.height, Fill) else props.height
        changes[item] = props.on(Axis.Y, size=height, margin=(ZERO, ZERO), align=0, why=why)
    around_it: Node | None = row
    while around_it:  # They all grow to make room.
        props = changes.get(around_it, table[around_it])
        if isinstance(props.height, Fixed) and not props.scroll[1]:
            changes[around_it] = props.on(Axis.Y, size=Hug(frames[around_it].size[1]))
        elif around_it is editor.tree and isinstance(props.height, Fill):
            scrolls = any(each.scroll[1] for each in table.values())
            changes[around_it] = props if scrolls else props.on(Axis.Y, size=Hug(props.height.min))
        around_it = editor.parents.get(around_it)
    editor.set(changes)


def _right(frame: Frame) -> float:
    return frame.start[0] + frame.size[0]
