"""A variant's boxes as formulas in the size of the page, in the design's px."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from layout.base.geometry import Axis, Size
from layout.design.scene import SCREEN
from layout.model import Variant
from layout.tree.anchored import dependency_order
from layout.tree.anchors import (
    Anchor,
    Baseline,
    Between,
    Constraint,
    Link,
    Orbit,
    Pin,
    Stretch,
    anchors_of,
)

_FLAT = 2.5e-4
"""A slope that amounts to less than half a px on any screen."""


class Bend(NamedTuple):
    name: Literal["min", "max"]
    first: Length
    second: Length


@dataclass(frozen=True, slots=True)
class Length:
    """So many px, plus shares of the page's width and height, plus multiples of some bends."""

    px: float = 0
    width: float = 0
    height: float = 0
    bends: tuple[tuple[Bend, float], ...] = ()

    def __add__(self, other: Length) -> Length:
        bends = self.bends or other.bends
        if self.bends and other.bends:
            sums = dict(self.bends)
            for bend, weight in other.bends:
                sums[bend] = sums.get(bend, 0) + weight
            bends = tuple(each for each in sums.items() if abs(each[1]) > _FLAT)
        return Length(
            self.px + other.px, self.width + other.width, self.height + other.height, bends
        )

    def __mul__(self, factor: float) -> Length:
        bends = tuple((bend, w * factor) for bend, w in self.bends) if self.bends and factor else ()
        return Length(self.px * factor, self.width * factor, self.height * factor, bends)

    def __sub__(self, other: Length) -> Length:
        if other.bends:
            return self + other * -1
        return Length(
            self.px - other.px, self.width - other.width, self.height - other.height, self.bends
        )

    @property
    def fixed(self) -> bool:
        return abs(self.width) < _FLAT and abs(self.height) < _FLAT and not self.bends

    @property
    def follows_height(self) -> bool:
        return abs(self.height) >= _FLAT or any(
            bend.first.follows_height or bend.second.follows_height for bend, _ in self.bends
        )

    def near(self, other: Length, slack: float = 0.01) -> bool:
        difference = self - other
        return difference.fixed and abs(difference.px) <= slack

    def share_of(self, whole: Length) -> float | None:
        """The factor by which it follows `whole`, if it follows nothing else."""
        if whole.fixed:
            return None
        if whole.bends:
            share = dict(self.bends).get(whole.bends[0][0], 0) / whole.bends[0][1]
        elif abs(whole.width) > abs(whole.height):
            share = self.width / whole.width
        else:
            share = self.height / whole.height
        return share if (self - whole * share).fixed else None

    def at(self, page: Size) -> float:
        total = self.px + self.width * page[0] + self.height * page[1]
        for (name, first, second), weight in self.bends:
            total += weight * (min if name == "min" else max)(first.at(page), second.at(page))
        return total


ZERO = Length()

Extent = tuple[Length, Length]
"""Start and end on one axis."""


def extents(variant: Variant, parents: Sequence[int], pages: Sequence[Size]) -> list[list[Extent]]:
    """By axis and view, with the page last. `pages` are the sizes that the formulas must cover."""
    solved = variant.solver.solve(pages[-1])
    found: list[list[Extent]] = []
    for axis in Axis:
        table = variant.constraints[axis]
        row = [(ZERO, Length(0, 1 - axis, axis))] * (len(table) + 1)
        placed = {SCREEN}
        for view in dependency_order(table):
            width = found[0][view][1] - found[0][view][0] if axis else ZERO
            start, size = _placed(table[view], row, width, pages)
            # What does not vary is taken from the solver, with its rounding.
            low, high = solved[axis][view]
            for other in (parents[view], table[view].targets[0]):
                if other in placed and (start - row[other][0]).fixed:
                    start = row[other][0] + Length(low - solved[axis][other][0])
                    break
            row[view] = start, start + (Length(high - low) if size.fixed else size)
            placed.add(view)
        found.append(row)
    return found


def _placed(
    constraint: Constraint, row: list[Extent], width: Length, pages: Sequence[Size]
) -> tuple[Length, Length]:
    """Its start and its size."""
    limits = [_limit(side, anchor, row[anchor.target]) for side, anchor in anchors_of(constraint)]
    low, high = row[constraint.targets[0]]
    match constraint:
        case Pin(side, _, px, ratio):
            size = width * (1 / ratio) if ratio else Length(px)
            return limits[0] - size if side else limits[0], size
        case Between(first, second, px, bias):
            lines = [_limit(0, end._replace(margin=0), row[end.target]) for end in (first, second)]
            if lines[0].near(lines[1]):
                limits, bias = lines, 0.5
            return limits[0] * (1 - bias) + (limits[1] - Length(px)) * bias, Length(px)
        case Stretch(most=most, bias=bias):
            start, size = limits[0], limits[1] - limits[0]
            if most:
                size = _bent("min", size, Length(most))
                start = start * (1 - bias) + (limits[1] - size) * bias
            if any(size.at(page) < 0 for page in pages):
                size = _bent("max", size, ZERO)
            return start, size
        case Baseline(_, offset, px):
            return low + Length(offset), Length(px)
        case Orbit(size=px):
            return (low + high - Length(px)) * 0.5 + Length(constraint.offset), Length(px)
        case Link(chain, position):
            full = sum(chain.sizes) + sum(chain.margins)
            here, there = chain.edges(position, full), chain.edges(position, full + 1)
            start, end = (
                low + Length(a) + (high - low - Length(full)) * (b - a)
                for a, b in zip(here, there, strict=True)
            )
            return start, end - start


def _limit(side: int, anchor: Anchor, target: Extent) -> Length:
    low, high = target
    line = low + (high - low) * anchor.at if anchor.is_guideline else target[int(anchor.at)]
    return line + Length(-anchor.margin if side else anchor.margin)


def _bent(name: Literal["min", "max"], first: Length, second: Length) -> Length:
    if first.fixed:
        return Length((min if name == "min" else max)(first.px, second.px))
    return Length(bends=((Bend(name, first, second), 1),))
