"""An anchored screen's boxes as lengths that follow the size of the page."""

from __future__ import annotations

import math
from collections.abc import Sequence

from layout.base.geometry import Axis, Size
from layout.design.scene import SCREEN
from layout.tree.anchored import Anchored, dependency_order
from layout.tree.anchors import (
    Anchor,
    Baseline,
    Between,
    CirclePin,
    Constraint,
    Link,
    Pin,
    Stretch,
    anchors_of,
)
from layout.tree.lengths import ZERO, Length

Extent = tuple[Length, Length]
"""Start and end on one axis."""


class Extents:
    """They hold around `page`, until a stretching view reaches one of its limits."""

    def __init__(self, anchored: Anchored, parents: Sequence[int], page: Size) -> None:
        self.page = page
        self.bends: list[set[int]] = [set(), set()]
        """By axis, the sizes of page at which a view does."""
        self.of: list[list[Extent]] = []
        """By axis and view, with the page last."""
        solved = anchored.solver.solve(page)
        for axis, table in zip(Axis, anchored.constraints, strict=True):
            row = [(ZERO, Length(0, 1 - axis, axis))] * (len(table) + 1)
            placed = {SCREEN}
            for view in dependency_order(table):
                width = self.of[0][view][1] - self.of[0][view][0] if axis else ZERO
                start, size = self._placed(table[view], row, width)
                # What does not vary is taken from the solver, with its rounding.
                low, high = solved[axis][view]
                for other in (parents[view], table[view].targets[0]):
                    if other in placed and (start - row[other][0]).is_fixed:
                        start = row[other][0] + Length(low - solved[axis][other][0])
                        break
                row[view] = start, start + (Length(high - low) if size.is_fixed else size)
                placed.add(view)
            self.of.append(row)

    def _placed(self, constraint: Constraint, row: list[Extent], width: Length) -> Extent:
        """Its start and its size."""
        limits = [_limit(side, a, row[a.target]) for side, a in anchors_of(constraint)]
        low, high = row[constraint.targets[0]]
        match constraint:
            case Pin(side, _, px, ratio):
                size = width * (1 / ratio) if ratio else Length(px)
                return limits[0] - size if side else limits[0], size
            case Between(first, second, px, bias):
                lines = [_limit(0, a._replace(margin=0), row[a.target]) for a in (first, second)]
                if lines[0].near(lines[1]):
                    limits, bias = lines, 0.5
                return limits[0] * (1 - bias) + (limits[1] - Length(px)) * bias, Length(px)
            case Stretch(max=maximum, bias=bias):
                size = limits[1] - limits[0]
                if maximum and self._passes(size, maximum):
                    return limits[0] * (1 - bias) + (limits[1] - Length(maximum)) * bias, Length(
                        maximum
                    )
                return limits[0], size if self._passes(size, 0) else ZERO
            case Baseline(_, offset, px):
                return low + Length(offset), Length(px)
            case CirclePin(size=px):
                return (low + high - Length(px)) * 0.5 + Length(constraint.offset), Length(px)
            case Link(chain, position):
                full = sum(chain.sizes) + sum(chain.margins)
                here, there = chain.edges(position, full), chain.edges(position, full + 1)
                start, end = (
                    low + Length(a) + (high - low - Length(full)) * (b - a)
                    for a, b in zip(here, there, strict=True)
                )
                return start, end - start

    def _passes(self, size: Length, limit: int) -> bool:
        """Whether it is over the limit on this page. Where that changes is a bend."""
        over = size.at(self.page) - limit
        for axis, slope in enumerate((size.vw, size.vh)):
            if abs(slope) > 1e-3:
                self.bends[axis].add(math.ceil(self.page[axis] - over / slope))
        return over >= 0


def _limit(side: int, anchor: Anchor, target: Extent) -> Length:
    low, high = target
    line = low + (high - low) * anchor.at if anchor.is_guideline else target[int(anchor.at)]
    return line + Length(-anchor.margin if side else anchor.margin)
