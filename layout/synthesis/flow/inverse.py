"""From edges that follow the page to the sizes, margins and alignments that move them so."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from layout.base.geometry import Size
from layout.synthesis.flow.extents import Extent
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Fill, Fixed, Justify, Sizing


class Range(NamedTuple):
    """The corners of a band."""

    pages: Sequence[Size]

    def min(self, length: Length) -> float:
        return min(map(length.at, self.pages))


class Placement(NamedTuple):
    size: Sizing
    margin: tuple[Length | None, Length | None] = (ZERO, ZERO)
    align: float = 0


class Line(NamedTuple):
    items: list[Placement]
    gap: Length = ZERO
    justify: Justify = "start"


def across(own: Extent, room: Extent, drift: float, *, may_fill: bool = False) -> Placement:
    """For an item that has the room to itself. With no `drift` yet, half a px is let pass."""
    before, size, after = own[0] - room[0], own[1] - own[0], room[1] - own[1]
    if before.is_fixed and after.is_fixed:
        if not size.is_fixed or (may_fill and not (before or after)):
            return Placement(Fill(), (before, after))
        is_centred = abs(before.px - after.px) <= 1 < before.px
    else:
        is_centred = (before - after).is_fixed
    if is_centred:
        off = (before - after).px
        off = 0 if abs(off) <= 1 and not drift else off
        return Placement(Fixed(size), (Length(max(0, off)), Length(max(0, -off))), 0.5)
    if after.is_fixed and (not before.is_fixed or abs(after.px) < before.px):
        return Placement(Fixed(size), (ZERO, after), 1)
    return Placement(Fixed(size), (before, ZERO))


def along(items: Sequence[Extent], room: Extent, on: Range, *, shares: bool) -> Line:
    """For items that follow each other. With `shares`, several of them may fill."""
    sizes = [end - start for start, end in items]
    edges = [room[0], *(edge for item in items for edge in item), room[1]]
    gaps = [end - start for start, end in pairwise(edges)][::2]
    gap = Length(max(0, min(on.min(each) for each in gaps[1:-1]))) if len(items) > 1 else ZERO
    if not all(each.is_fixed for each in gaps[1:-1]):
        gap = ZERO
    extra = [gaps[0], *(each - gap for each in gaps[1:-1]), gaps[-1]]
    moving = [at for at, each in enumerate(extra) if not each.is_fixed]
    growing = [size for size in sizes if not size.is_fixed]
    sizings: list[Sizing] = list(map(Fixed, sizes))
    before: list[Length | None] = list(extra[:-1])
    after: list[Length | None] = [ZERO] * len(items)
    justify: Justify = "start"
    if growing and not moving and (len(growing) == 1 or (shares and _in_proportion(growing))):
        unit = min(size.vw for size in growing)
        weights = (round(size.vw / unit, 4) if len(growing) > 1 else 1 for size in sizes)
        sizings = [Fixed(s) if s.is_fixed else Fill(w) for s, w in zip(sizes, weights, strict=True)]
        after[-1] = extra[-1]
    elif moving and not growing and moving != [len(items)] and _are_springs(extra, moving, on):
        spare = min((extra[at] for at in moving), key=on.min)
        after[-1] = extra[-1]
        for at in moving:
            rest = extra[at] - spare
            rest = rest if abs(rest.px) > 0.51 else ZERO
            if at == len(items):
                after[-1] = rest
            else:
                before[at] = rest
        named: dict[tuple[int, ...], Justify] = {
            (0,): "end",
            (0, len(items)): "center",
            tuple(range(1, len(items))): "between",
        }
        justify = named.get(tuple(moving), "start")
        if justify == "start":
            if any((before[0] if at == 0 else after[-1]) for at in {0, len(items)} & set(moving)):
                return Line(
                    [Placement(s, (m, ZERO)) for s, m in zip(sizings, extra, strict=False)], gap
                )
            for at in moving:
                if at == len(items):
                    after[-1] = None
                    continue
                if at:
                    after[at - 1] = before[at]
                before[at] = None
    placements = zip(sizings, zip(before, after, strict=True), strict=True)
    return Line([Placement(*each) for each in placements], gap, justify)


def _in_proportion(sizes: Sequence[Length]) -> bool:
    first = sizes[0]
    return all(s.vw > 0 and first.vw > 0 and s.near(first * (s.vw / first.vw), 0.5) for s in sizes)


def _are_springs(gaps: Sequence[Length], moving: Sequence[int], on: Range) -> bool:
    """Whether they grow alike, and never close."""
    first = gaps[moving[0]]
    return all((gaps[at] - first).is_fixed and on.min(gaps[at]) >= 0 for at in moving)
