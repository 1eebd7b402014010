"""Inverse layout: the small changes of properties that give views the boxes that they must have."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from layout.base.geometry import Axis, Size, Span, length
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Node, Props, Share, Table, parents
from layout.tree.solver import Frame, Solution, solve
from layout.tree.text import TextMetrics

_MAX_WORK = 100_000
"""Nodes times solves. Past this, views are moved by offsets, which take one solve for them all."""


class Goal(NamedTuple):
    spans: Mapping[Size, Span]
    """The view's span at each of some sizes. Between two of them, it changes evenly."""
    why: str
    extends: bool = False
    """Whether it goes on changing beyond them."""


Goals = Mapping[tuple[int, Axis], Goal]
Amounts = Mapping[Size, float]


class Editor:
    """It changes `table` in place."""

    def __init__(
        self, tree: Node, table: Table, texts: Mapping[int, TextMetrics], views: int
    ) -> None:
        self.tree, self.table, self.texts, self.views = tree, table, texts, views
        self.parents = parents(tree)
        self.nodes = {node.view: node for node in tree.walk() if node.view is not None}
        """In reading order."""
        self.depths = {tree: 0}
        for node, parent in self.parents.items():
            self.depths[node] = self.depths[parent] + 1
        self._solved: dict[Size, Solution] = {}

    def solved(self, size: Size) -> Solution:
        if size not in self._solved:
            self._solved[size] = solve(self.tree, size, self.texts, self.views, self.table)
        return self._solved[size]

    def set(self, changes: Mapping[Node, Props]) -> None:
        if changes:
            self.table.update(changes)
            self._solved.clear()

    def unmet(self, goals: Goals, axis: Axis) -> list[tuple[Node, Goal]]:
        own = ((node, goals.get((view, axis))) for view, node in self.nodes.items())
        return [(node, goal) for node, goal in own if goal and self._misses(node, axis, goal)]

    def _misses(self, node: Node, axis: Axis, goal: Goal) -> bool:
        frames = self._frames(node, goal)
        return any(frame.span(axis) != goal.spans[size] for size, frame in frames.items())

    def _frames(self, node: Node, goal: Goal) -> dict[Size, Frame]:
        """Where it shows."""
        shown = (size for size in goal.spans if node.view not in self.solved(size).hidden)
        return {size: self.solved(size).frames[node] for size in shown}

    def meet(self, goals: Goals, *, pushes: bool = True) -> None:
        """With `pushes`, a view that is moved down takes what follows it along."""
        for axis in Axis:
            if not self.unmet(goals, axis):
                continue
            own = [(self.nodes[view], goal) for (view, on), goal in goals.items() if on == axis]
            # A width depends on those around it, and a height on those within it.
            own.sort(key=lambda each: self.depths[each[0]] * (-1 if axis else 1))
            for _, level in groupby(own, key=lambda each: self.depths[each[0]]):
                resized = ((node, self._resized(node, axis, goal)) for node, goal in level)
                self.set({node: props for node, props in resized if props})
            if axis and pushes and len(own) * len(self.table) <= _MAX_WORK:
                for node, goal in self.unmet(goals, axis):
                    self._push(node, goal)
            self._move(goals, axis)

    def _resized(self, node: Node, axis: Axis, goal: Goal) -> Props | None:
        frames, props = self._frames(node, goal), self.table[node]
        is_amiss = axis == Axis.X and self._misses(node, axis, goal)
        if is_amiss and (realigned := next(self._realignments(node, goal, frames), None)):
            return realigned
        if all(length(frame.span(axis)) == length(goal.spans[s]) for s, frame in frames.items()):
            return None
        wanted = {size: length(goal.spans[size]) for size in frames}
        extra = {size: wanted[size] - frame.size[axis] for size, frame in frames.items()}
        own, is_steady = props.size(axis), len(set(wanted.values())) == 1
        props = props.on(axis, why=goal.why or None)
        if (
            isinstance(own, Fill)
            and axis == Axis.X
            and (kept := self._refilled(node, props, goal, extra))
        ):
            return kept
        first = next(iter(frames))
        if isinstance(own, Share) and len(frames) == 1 and frames[first].size[axis]:
            return props.on(axis, size=Share(own.value * wanted[first] / frames[first].size[axis]))
        if isinstance(own, Hug) and is_steady and min(extra.values()) >= 0:
            return props.on(axis, size=Hug(wanted[first]))
        padding = list(props.padding)
        has_room = all(padding[axis + 2].at(size) + px >= 0 for size, px in extra.items())
        if isinstance(own, Hug) and node.children and has_room:
            padding[axis + 2] = _plus(padding[axis + 2], extra, goal)
            return replace(props, padding=(padding[0], padding[1], padding[2], padding[3]))
        return props.on(axis, size=Fixed(_plus(ZERO, wanted, goal)))

    def _refilled(self, node: Node, props: Props, goal: Goal, extra: Amounts) -> Props | None:
        """Still filling, but that much wider."""
        own, (before, after) = props.width, props.margin[::2]
        assert isinstance(own, Fill)
        parent, frames = self.parents[node], self._frames(node, goal)
        if any(
            abs(frame.size[0] - limit) < 0.01
            for frame in frames.values()
            for limit in (own.max, own.min)
        ):
            return None
        in_row = self.table[parent].main == Axis.X and node in parent.children
        rivals = [
            c for c in parent.children if c is not node and isinstance(self.table[c].width, Fill)
        ]
        if in_row and rivals:
            (size, amount), *others = extra.items()
            mine, theirs = (
                frames[size].size[0],
                sum(self.solved(size).frames[c].size[0] for c in rivals),
            )
            if others or not mine or theirs <= amount or mine + amount <= 0:
                return None
            weight = own.weight * (mine + amount) / mine * theirs / (theirs - amount)
            return replace(props, width=replace(own, weight=weight))
        if after is None or math.isfinite(own.max):
            return None
        return props.on(
            Axis.X, margin=(before, _plus(after, {s: -px for s, px in extra.items()}, goal))
        )

    def _realignments(
        self, node: Node, goal: Goal, frames: Mapping[Size, Frame]
    ) -> Iterator[Props]:
        """Plain placements in its room that give every span, where it is alone on its line."""
        parent = self.parents[node]
        is_alone = self.table[parent].arrange in (Arrange.COLUMN, Arrange.GRID)
        if not (goal.why and (is_alone or node in parent.overlays)):
            return
        gaps = [
            (goal.spans[s][0] - f.room[0], f.room[2] - goal.spans[s][1]) for s, f in frames.items()
        ]
        widths = [length(goal.spans[size]) for size in frames]
        props = self.table[node].on(Axis.X, offset=ZERO, why=goal.why)
        lefts, rights = ([round(each[side], 2) for each in gaps] for side in (0, 1))
        is_steady = len(set(widths)) == 1
        if is_steady and any(length(f.span(0)) != widths[0] for f in frames.values()):
            size = (
                Fill(max=widths[0]) if isinstance(props.width, Fill) else Fixed(Length(widths[0]))
            )
            props = props.on(Axis.X, size=size)
        elif is_steady and isinstance(props.width, Fill):
            props = props.on(Axis.X, size=Fill(max=widths[0]))
        minimum = Length(min(lefts)), Length(min(rights))
        is_level = [max(side) - min(side) < 1 for side in (lefts, rights)]
        is_centred = all(abs(left - right) <= 1 for left, right in gaps)
        if is_steady:
            if is_centred and min(lefts) >= 0:
                yield props.on(Axis.X, margin=(ZERO, ZERO), align=0.5)
            for side in sorted((0, 1), key=lambda side: minimum[side].px):
                if is_level[side] and minimum[1 - side].px >= 0:
                    yield props.on(
                        Axis.X,
                        margin=(ZERO, minimum[1]) if side else (minimum[0], ZERO),
                        align=side,
                    )
        elif all(is_level):
            yield props.on(Axis.X, size=Fill(), margin=minimum)
        elif (
            align := 0.5 if is_centred else is_level.index(True) if any(is_level) else None
        ) is not None:
            rooms = (
                left + right + w - minimum[0].px - minimum[1].px
                for left, right, w in zip(lefts, rights, widths, strict=True)
            )
            if all(
                abs(min(room, max(widths)) - w) < 1 for room, w in zip(rooms, widths, strict=True)
            ):
                yield props.on(Axis.X, size=Fill(max=max(widths)), margin=minimum, align=align)

    def _push(self, node: Node, goal: Goal) -> None:
        props, parent = self.table[node], self.parents[node]
        above, below = props.margin[1::2]
        errors = {s: goal.spans[s][0] - f.start[1] for s, f in self._frames(node, goal).items()}
        is_led = self.table[parent].main == Axis.Y or (
            not props.align[1] and not isinstance(props.height, Fill)
        )
        if (
            above is not None
            and is_led
            and node in parent.children
            and self._misses(node, Axis.Y, goal)
        ):
            self.set(
                {node: props.on(Axis.Y, margin=(_plus(above, errors, goal), below), why=goal.why)}
            )

    def _move(self, goals: Goals, axis: Axis) -> None:
        """An offset moves all that a node holds and nothing else, so one pass is exact."""
        if not self.unmet(goals, axis):
            return
        moved: dict[Node, Amounts] = {self.tree: {}}
        changes = {}
        for node in list(self.tree.walk())[1:]:
            moved[node] = carried = moved[self.parents[node]]
            if node.view is None or not (goal := goals.get((node.view, axis))):
                continue
            frames = self._frames(node, goal)
            starts = {
                size: frame.start[axis] + carried.get(size, 0) for size, frame in frames.items()
            }
            errors = {size: goal.spans[size][0] - start for size, start in starts.items()}
            ends = (goal.spans[s][1] - starts[s] - frame.size[axis] for s, frame in frames.items())
            if any(not -0.49 < error <= 0.5 for error in (*errors.values(), *ends)):
                props = self.table[node]
                offset = _plus(props.offset[axis], errors, goal)
                changes[node] = props.on(axis, offset=offset, why=goal.why or None)
                shift = {
                    s: offset.at(s) - props.offset[axis].at(s) for s in {*self._solved, *errors}
                }
                moved[node] = {size: carried.get(size, 0) + px for size, px in shift.items()}
        self.set(changes)


def _plus(base: Length, amounts: Amounts, goal: Goal) -> Length:
    """Longer by these amounts, at the narrowest and the widest of their sizes."""
    narrow, wide = min(amounts), max(amounts)
    if abs(amounts[narrow] - amounts[wide]) < 0.25:
        return base + Length(round(amounts[wide], 2))
    total = Length.through(*((size[0], base.at(size) + amounts[size]) for size in (narrow, wide)))
    return Length(total.px, total.vw) if goal.extends else total
