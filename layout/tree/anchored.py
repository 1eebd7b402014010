"""From constraints to boxes, at any size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter

from layout.base.geometry import Axis, Size, Span, length
from layout.design.scene import SCREEN
from layout.tree.anchors import Placement

Spans = list[list[Span]]
"""By axis and view, with the screen last."""


class AxisSteps:
    """One axis's constraints, in the order in which they are applied."""

    def __init__(self, table: Sequence[Placement], order: Iterable[int]) -> None:
        self.count = len(table)
        self._steps = [(view, table[view].place, *table[view].targets) for view in order]

    def solve(self, extent: int, widths: Sequence[int] = ()) -> list[Span]:
        """Each view's span, and then the parent's. `widths` are for heights that follow them."""
        spans = [(0, extent)] * (self.count + 1)
        widths = widths or [0] * self.count
        for view, place, first, second in self._steps:
            spans[view] = place(spans[first], spans[second], widths[view])
        return spans


class Solver:
    """Sorts the constraints once, so that each size costs a single pass."""

    def __init__(self, constraints: Sequence[Sequence[Placement]]) -> None:
        self._axes = [AxisSteps(table, dependency_order(table)) for table in constraints]

    def solve(self, page: Size) -> Spans:
        across = self._axes[Axis.X].solve(page[0])
        return [across, self._axes[Axis.Y].solve(page[1], list(map(length, across)))]

    def solve_axis(self, axis: Axis, extent: int, widths: Sequence[int]) -> list[Span]:
        return self._axes[axis].solve(extent, widths)


def dependency_order(constraints: Sequence[Placement]) -> list[int]:
    """Each view after the views that it is anchored to."""
    graph = {view: constraint.targets for view, constraint in enumerate(constraints)}
    return [view for view in TopologicalSorter(graph).static_order() if view != SCREEN]
