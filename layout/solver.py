"""From constraints to boxes, at any size."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import TopologicalSorter

from layout.constraints import Constraint
from layout.geometry import Axis, Size, Span, length
from layout.scene import SCREEN

Spans = list[list[Span]]
"""By axis and view, with the screen last."""


class Solver:
    """Sorts the constraints once, so that each size costs a single pass."""

    def __init__(self, constraints: Sequence[Sequence[Constraint]]) -> None:
        self._steps = [
            [(view, table[view].place, *table[view].targets) for view in dependency_order(table)]
            for table in constraints
        ]

    def solve(self, page: Size) -> Spans:
        across = self.solve_axis(Axis.X, page[0], [0] * len(self._steps[Axis.X]))
        return [across, self.solve_axis(Axis.Y, page[1], list(map(length, across)))]

    def solve_axis(self, axis: Axis, extent: int, widths: Sequence[int]) -> list[Span]:
        spans = [(0, extent)] * (len(self._steps[axis]) + 1)
        for view, place, first, second in self._steps[axis]:
            spans[view] = place(spans[first], spans[second], widths[view])
        return spans


def dependency_order(constraints: Sequence[Constraint]) -> list[int]:
    """Each view after the views that it is anchored to."""
    graph = {view: constraint.targets for view, constraint in enumerate(constraints)}
    return [view for view in TopologicalSorter(graph).static_order() if view != SCREEN]
