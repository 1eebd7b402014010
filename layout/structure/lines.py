"""The plainest flexbox terms that put items exactly where their formulas do.

Every length can be written as a formula, and that is the last resort. Before it come shares, gaps,
alignment and automatic margins, wherever they say the same on every page that the variant covers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from layout.base.geometry import Axis, Size
from layout.structure.flex import Align, Flex, Item, Justify, Sizing
from layout.structure.lengths import ZERO, Extent, Length

Area = tuple[Extent, Extent]

_PUSHED_APART_DP = 48
"""Between two items at the ends of a row, a wider gap than this is spare room."""


@dataclass(frozen=True)
class Range:
    """The pages that a variant covers."""

    pages: Sequence[Size]
    """The smallest comes first, and the largest last."""
    density: float

    def least(self, length: Length) -> float:
        return length.px if length.fixed else min(map(length.at, self.pages))

    def most(self, length: Length) -> float:
        return length.px if length.fixed else max(map(length.at, self.pages))

    def hull(self, extents: Sequence[Extent]) -> Extent:
        def reach(edge: Length) -> tuple[float, float]:
            return round(edge.at(self.pages[-1])), edge.at(self.pages[0])

        return min((e[0] for e in extents), key=reach), max((e[1] for e in extents), key=reach)


def gaps_around(extents: Sequence[Extent], room: Extent) -> list[Length]:
    """Before each, and after the last."""
    inner = [after[0] - before[1] for before, after in pairwise(extents)]
    return [extents[0][0] - room[0], *inner, room[1] - extents[-1][1]]


def along(flex: Flex, extents: Sequence[Extent], room: Extent, axis: Axis, on: Range) -> float:
    """Settle a line's main axis. Returns how far centring leaves its items from their px."""
    gaps, items, whole = gaps_around(extents, room), flex.items, room[1] - room[0]
    flex.spills[axis] = on.least(gaps[-1]) < -0.5
    # A height that follows the width takes no part in sharing out the page's height.
    growing = [i for i in items if (i.size[axis].follows_height if axis else not i.size[0].fixed)]
    elastic = [place for place, gap in enumerate(gaps) if not gap.fixed]
    steady = [gap.px for gap in gaps[1:-1] if gap.fixed]
    flex.gap[axis] = max(0, min(steady, default=0))
    extra: list[Length | None] = [gaps[0], *(g - Length(flex.gap[axis]) for g in gaps[1:-1]), ZERO]
    drift = 0.0
    if growing:
        if not elastic and _shared(growing, axis, on):
            extra[-1] = gaps[-1]
    elif found := _justified(gaps, elastic, axis, on):
        flex.justify = found
        flex.spills[axis] |= on.least(gaps[0]) < -0.5
        if found in ("space-between", "space-evenly"):
            flex.gap[axis] = _least_gap(gaps, on) if found == "space-between" else 0
            ends = [gaps[0], gaps[-1]] if found == "space-between" else [ZERO, ZERO]
            extra = [ends[0], *[ZERO] * (len(items) - 1), ends[1]]
        elif found == "end":
            extra[0], extra[-1] = ZERO, gaps[-1]
        elif abs(offset := (gaps[0] - gaps[-1]).px) <= 1:
            extra[0], drift = ZERO, -offset / 2
        else:
            extra[0], extra[-1] = Length(max(0, offset)), Length(max(0, -offset))
    elif elastic and elastic != [len(items)]:
        spare = [gaps[p] - Length(flex.gap[axis] * (0 < p < len(items))) for p in elastic]
        if all(each.near(spare[0], 1) and on.least(each) >= 0 for each in spare):
            extra[-1] = gaps[-1]
            for place in elastic:
                extra[place] = None
    elif not elastic and 0 < gaps[-1].px <= _PUSHED_APART_DP * on.density:
        extra[-1] = gaps[-1]
    for item, margin in zip(items, extra, strict=False):
        item.margin[axis] = margin
    items[-1].margin[axis + 2] = extra[-1]
    packed = all(each is not None for each in extra) and not elastic and not growing
    spread = flex.justify in ("center", "space-between", "space-evenly")
    reaches_end = (flex.justify != "end" or gaps[0].near(ZERO)) and gaps[-1].near(extra[-1] or ZERO)
    flex.fills[axis] = packed and reaches_end and not spread and not whole.follows_height
    props = all(item.size[axis].fixed for item in items) and flex.justify == "start"
    flex.snug = props and elastic == [len(items)] and abs(on.least(gaps[-1])) < 0.5
    return drift


def _shared(growing: list[Item], axis: Axis, on: Range) -> bool:
    """Give the items weights, if they divide the spare room in fixed proportions."""
    total = sum((item.size[axis] for item in growing), ZERO)
    shares = [item.size[axis].share_of(total) for item in growing]
    error = ZERO
    for item, share in zip(growing, shares, strict=True):
        if not share or share < 0 or on.least(item.size[axis]) < 0:
            return False
        error += item.size[axis] - total * share
        if not error.near(ZERO, 1):
            return False
    for item, share in zip(growing, shares, strict=True):
        item.sizing[axis], item.weight = Sizing.SHARE, share or 0
    unit = min(item.weight for item in growing)
    for item in growing:
        whole = round(item.weight / unit)
        item.weight = whole if abs(whole * unit - item.weight) < 4e-4 else item.weight / unit
    return True


def _justified(gaps: list[Length], elastic: list[int], axis: Axis, on: Range) -> Justify | None:
    first, last, inner = gaps[0], gaps[-1], gaps[1:-1]
    even = bool(inner) and all(gap.near(inner[0], 1) and on.least(gap) >= 0 for gap in inner)
    if not elastic:
        if first.px > 1 and first.near(last, 1):
            return "center"
        apart = even and len(inner) == 1 and inner[0].px > _PUSHED_APART_DP * on.density
        if apart and axis == Axis.X and first.near(ZERO) and last.near(ZERO):
            return "space-between"
        return "end" if axis == Axis.X and first.px > 0 and last.near(ZERO) else None
    if elastic == [0]:
        return "end"
    if elastic == [0, len(gaps) - 1] and (first - last).fixed:
        return "center"
    if even and elastic == list(range(1, len(gaps) - 1)):
        return "space-between"
    return "space-evenly" if even and first.near(inner[0], 1) and last.near(first, 1) else None


def _least_gap(gaps: list[Length], on: Range) -> float:
    """What keeps items apart when longer text uses up the spare room."""
    return min(8 * on.density, int(min(map(on.least, gaps[1:-1]))))


def across(
    flex: Flex, extents: Sequence[Extent], room: Extent, axis: Axis, on: Range, may_fill: list[bool]
) -> list[float]:
    """Settle a line's cross axis. Returns how far centring leaves each item from its px."""
    wanted: list[Align | None] = []
    drifts = []
    for item, extent, fills in zip(flex.items, extents, may_fill, strict=True):
        before, after = gaps_around([extent], room)
        flex.spills[axis] |= on.least(after) < -0.5
        align, margins = _aligned(item.size[axis], before, after, fills, on)
        flex.spills[axis] |= align != "start" and on.least(before) < -0.5
        item.margin[axis], item.margin[axis + 2] = margins
        if align == "stretch":
            item.sizing[axis] = Sizing.FILL
        wanted.append(align)
        plain_centre = align == "center" and margins == (ZERO, ZERO)
        drifts.append((after - before).px / 2 if plain_centre else 0)
    counts = Counter(align for align in wanted if align)
    flex.align = counts.most_common(1)[0][0] if counts else "stretch"
    for item, align in zip(flex.items, wanted, strict=True):
        item.align = align if align != flex.align else None
    return drifts


def _aligned(
    size: Length, before: Length, after: Length, may_fill: bool, on: Range
) -> tuple[Align | None, tuple[Length, Length]]:
    """None where the item spans the line, so that any alignment will do."""
    if before.fixed and after.fixed:
        spans = before.near(ZERO) and after.near(ZERO)
        if may_fill and (spans or not size.fixed) and on.least(size) >= 0:
            return "stretch", (before, after)
        if spans:
            return None, (ZERO, ZERO)
    offset = before - after
    if offset.fixed and abs(offset.px) <= 1 and not before.near(ZERO):
        return "center", (ZERO, ZERO)
    if after.fixed and (not before.fixed or after.near(ZERO)):
        return "end", (ZERO, after)
    if offset.fixed and not before.fixed:
        return "center", (Length(max(0, offset.px)), Length(max(0, -offset.px)))
    return "start", (before, ZERO)


def grid(flex: Flex, lines: list[list[Area]], room: Area, on: Range) -> bool:
    """Settle lines of equal cells in common columns. False if they are not that."""
    head = [area[0] for area in lines[0]]
    gaps = gaps_around(head, room[0])
    if len(head) < 2 or not all(gap.fixed and gap.near(gaps[1], 1) for gap in gaps[1:-1]):
        return False
    gutter = round(sum(gap.px for gap in gaps[1:-1]) / (len(head) - 1))
    pitch = (head[-1][1] - head[0][0] + Length(gutter)) * (1 / len(head))
    width = pitch - Length(gutter)
    for line in lines:
        if len(line) > len(head) or (len(line) < len(head) and line is not lines[-1]):
            return False
        for place, ((left, right), (top, _)) in enumerate(line):
            start = head[0][0] + pitch * place
            if not (
                left.near(start, 1) and right.near(start + width, 1) and top.near(line[0][1][0])
            ):
                return False
    down = gaps_around([on.hull([area[1] for area in line]) for line in lines], room[1])
    if not all(gap.fixed and gap.near(down[1]) and gap.px >= 0 for gap in down[1:-1]):
        return False
    if min(map(on.least, (*gaps, down[0], width))) < 0:
        return False
    flex.kind, flex.columns = "grid", len(head)
    flex.gap = [gutter, down[1].px]
    if width.fixed and not (gaps[0].fixed and gaps[-1].near(ZERO)):
        flex.column_width = width.px
    if flex.column_width is not None and gaps[0].near(gaps[-1], 1):
        flex.justify = "center"
    else:
        flex.padding[0] += gaps[0]
        flex.padding[2] += gaps[-1] if flex.column_width is None else ZERO
    flex.padding[1] += down[0]
    flex.fills[1], flex.spills[1] = down[-1].near(ZERO), on.least(down[-1]) < -0.5
    level = all(area[1][1].near(line[0][1][1]) for line in lines for area in line)
    flex.align = "stretch" if level else "start"
    for item in flex.items:
        item.sizing[0] = Sizing.FILL
    return True


def flow(flex: Flex, lines: list[list[Area]], room: Area, on: Range) -> bool:
    """Settle lines that wrap, so that they break where the solver's do. False if they can't."""
    across = [gaps_around([area[0] for area in line], room[0]) for line in lines]
    bands = [on.hull([area[1] for area in line]) for line in lines]
    down = gaps_around(bands, room[1])
    if min(on.least(gap) for gaps in (*across, down[:-1]) for gap in gaps) < -0.01:
        return False
    flex.kind = "flow"
    inner = [gap.px for gaps in across for gap in gaps[1:-1] if gap.fixed]
    flex.gap = [min(inner, default=0), min(gap.px if gap.fixed else 0 for gap in down[1:-1])]
    flex.fills[1], flex.spills[1] = down[-1].near(ZERO), on.least(down[-1]) < -0.5
    flex.padding[1] += down[0]
    steady = all(gap.fixed for gaps in across for gap in gaps[:-1])
    steady &= all(item.size[0].fixed for item in flex.items)
    # How much room each line has left once the next line's first item has joined it.
    left = [
        gaps[-1] - (following[0][0][1] - room[0][0]) - Length(flex.gap[0])
        for gaps, following in zip(across, lines[1:], strict=False)
    ]
    growth = flex.room[0] - Length(on.least(flex.room[0]))
    held = growth if steady and max(map(on.most, left)) >= -1 else ZERO
    flex.padding[2] += held
    placed = [(area[1], band) for line, band in zip(lines, bands, strict=True) for area in line]
    centred = all((own[0] + own[1]).near(band[0] + band[1], 1) for own, band in placed)
    centred &= any(not own[0].near(band[0]) for own, band in placed)
    centred &= all(gap.near(Length(flex.gap[1])) for gap in down[1:-1])
    flex.align = "center" if centred else "start"
    items = iter(flex.items)
    for number, (line, gaps) in enumerate(zip(lines, across, strict=True)):
        above = down[number] - Length(flex.gap[1]) if number else ZERO
        for place, area in enumerate(line):
            item = next(items)
            item.margin[0] = gaps[place] - Length(flex.gap[0] * bool(place))
            item.margin[1] = ZERO if centred else above + area[1][0] - bands[number][0]
        if number < len(left) and on.most(left[number] - held) >= -1:
            item.margin[2] = gaps[-1] - held - Length(min(1, on.least(gaps[-1])))
    return True
