"""A screen whose views hang from anchors, and their boxes at any size."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter

from layout.base.geometry import Axis, Size, Span, length
from layout.design.scene import SCREEN
from layout.tree.anchors import Constraint, Placement, Response

Spans = list[list[Span]]
"""By axis and view, with the screen last."""

FAR = 120_000
"""A growth in px so large that rounding no longer shows in the responses that it gives."""


@dataclass(frozen=True)
class Anchored:
    """How a page arranges all its views at once: each has one constraint on each axis."""

    constraints: tuple[tuple[Constraint, ...], ...]
    """By axis and view."""
    min_height: int = 0
    """On a shorter device the page keeps this height, and scrolls."""
    reasons: Mapping[tuple[int, Axis], str] = field(default_factory=dict, compare=False)
    """Why a view has its constraint, where that is not just the prior."""

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.constraints)

    def page(self, size: Size) -> Size:
        return size[0], max(size[1], self.min_height)

    def spans(self, size: Size) -> Spans:
        return self.solver.solve(self.page(size))

    def responses(self, size: Size, axis: Axis) -> list[Response]:
        """How each view answers a screen that grows from `size` along one axis."""
        page = self.page(size)
        here = self.solver.solve(page)
        there = self.solver.solve_axis(axis, page[axis] + FAR, list(map(length, here[Axis.X])))
        pairs = zip(here[axis][:-1], there[:-1], strict=True)
        return [((b[0] - a[0]) / FAR, (b[1] - a[1]) / FAR) for a, b in pairs]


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
