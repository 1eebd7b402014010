"""Wrapping just the lines that a person has shown how to wrap."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby

from layout.base.geometry import Axis, length, snap
from layout.changes import Stack
from layout.reflow.across import Across
from layout.reflow.responses import length_of
from layout.reflow.slots import Lines, Slot, in_lines_of
from layout.structure.groups import Group, Node, Structure, members
from layout.synthesis.prior.responses import Response


class Restack(Across):
    def __init__(
        self, structure: Structure, responses: Sequence[Response], stacks: Mapping[Node, Stack]
    ) -> None:
        """`stacks` are by the first item of each line."""
        super().__init__(structure, responses)
        self._stacks = stacks

    def _rearrange(self, flow: Group, container: int, outer: Slot) -> None:
        lines: list[Sequence[Node]] = []
        gaps: list[int] = []
        drawn = self.structure.lines(flow)
        below = zip(drawn, [*self.structure.line_gaps(drawn), 0], strict=True)
        for stack, run in groupby(below, key=lambda each: self._stack_of(each[0])):
            own, under = zip(*run, strict=True)
            if stack is None or len(own[0]) <= stack.columns:
                lines += own
                gaps += under
                continue
            wrapped = in_lines_of(stack.columns, [item for line in own for item in line])
            if stack.fills:
                self._fill_columns(wrapped, outer)
            else:
                self._put_under_first(wrapped)
            lines += wrapped
            gaps += [snap(stack.gap * self.scene.density)] * (len(wrapped) - 1) + [under[-1]]
        if lines != drawn:
            self.broken[flow] = Lines(lines, gaps[:-1])
            return
        for item in flow.items:
            if isinstance(item, Group):
                self._rearrange(item, container, outer)

    def _stack_of(self, line: Sequence[Node]) -> Stack | None:
        return self._stacks.get(line[0]) if len(line) > 1 else None

    def _fill_columns(self, lines: Sequence[Sequence[Node]], outer: Slot) -> None:
        first = self._slot_of(lines[0][0])
        reach = max(self._placed(item)[1] for line in lines for item in line)
        end = max(outer.end - (first.start - outer.start), reach)
        whole = Slot(first.start, end, (first.response[0], max(0.5, 1 - first.response[0])))
        gap = max(self.structure.gaps(lines[0], Axis.X), default=0)
        columns = whole.columns(len(lines[0]), gap)
        for line in lines:
            for item, column in zip(line, columns, strict=False):
                self._move(item, column)

    def _put_under_first(self, lines: Sequence[Sequence[Node]]) -> None:
        for line in lines[1:]:
            for item, above in zip(line, map(self._slot_of, lines[0]), strict=False):
                start, own = above.response[0], self._slot_of(item)
                moves = start, min(1, start + length_of(own.response))
                self._move(item, Slot(above.start, above.start + own.width, moves))

    def _slot_of(self, node: Node) -> Slot:
        starts, ends = zip(*(self.slots[view].response for view in members(node)), strict=True)
        return Slot(*self._placed(node), (min(starts), max(ends)))

    def _move(self, node: Node, slot: Slot) -> None:
        """Its views that span it fill the slot, and the others keep their places in it."""
        drawn = self.structure.across(node)
        for view in members(node):
            start, end = (edge - drawn[0] for edge in self.structure.across(view))
            spans = end - start == length(drawn)
            self.slots[view] = slot if spans else slot.part(start, end, (0, 0))
