"""The slots of a row's items in less room than they were drawn in: on one line, or on several."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import accumulate, cycle, islice

from layout.base.geometry import Axis, Span, length, snap
from layout.reflow.needs import Needs
from layout.reflow.responses import is_rigid
from layout.reflow.slots import FLUSH_DP, Lines, Slot, aligned, in_lines_of, inset
from layout.structure.groups import Group, Node, Structure

_TABLE_ROW_DP = 80
"""A row of many cells that is no higher than this wraps like a sentence."""


def narrowed(needs: Needs, row: Group, room: Span, whole: Slot) -> list[Slot] | None:
    """For a row that was drawn in `room`. None if it can't stay on one line."""
    structure, margin, span = needs.structure, needs.margin, needs.structure.across(row)
    widths, least = structure.widths(row), needs.in_row(row)
    drawn, slot = structure.gaps(row.items, Axis.X), inset(span, room, whole, margin)
    gaps = [min(gap, 2 * margin) for gap in drawn]
    if sum(least) + sum(gaps) > slot.width:
        gaps = [min(gap, margin) for gap in drawn]
    if sum(least) + sum(gaps) > slot.width:
        return None
    spans_room = max(span[0] - room[0], room[1] - span[1]) <= FLUSH_DP * structure.scene.density
    if length(span) <= slot.width and not spans_room:
        return _in_line(aligned(structure, row, room, whole, margin), widths, drawn)

    spare = slot.width - sum(gaps) - sum(widths)
    if spare >= 0 and gaps != drawn:  # The gaps that gave way get back what is left.
        if max(drawn) - min(drawn) <= structure.slack:
            even = [gap + spare // len(gaps) for gap in gaps]
            return _in_line(slot, widths, even, elastic=range(len(gaps)))
        widest = drawn.index(max(drawn))
        gaps[widest] += spare
        return _in_line(slot, widths, gaps, elastic=[widest])

    rigid = [is_rigid(structure, item) for item in row.items]
    if spare >= 0:
        shares = _by_size(widths, rigid)
    else:
        shares = _in_proportion([width - need for width, need in zip(widths, least, strict=True)])
    if max(widths) - min(widths) <= structure.slack and any(shares):
        shares = [1 / len(widths)] * len(widths)
    steps = [snap(total * spare) for total in accumulate(shares, initial=0)]
    widths = [width + steps[at + 1] - steps[at] for at, width in enumerate(widths)]
    if len(set(shares)) > 1:  # From here on it grows by its size, as `flex` does.
        shares = _by_size(widths, rigid)
    return _in_line(slot, widths, gaps, shares=shares)


def _by_size(widths: Sequence[int], rigid: Sequence[bool]) -> list[float]:
    return _in_proportion([0 if fixed else w for w, fixed in zip(widths, rigid, strict=True)])


def _in_proportion(amounts: Sequence[int]) -> list[float]:
    total = sum(amounts)
    return [amount / total if total else 0 for amount in amounts]


def _in_line(
    slot: Slot,
    widths: Sequence[int],
    gaps: Sequence[int],
    *,
    shares: Sequence[float] = (),
    elastic: Collection[int] = (),
) -> list[Slot]:
    """The slot's growth goes to the items by `shares`, or else to the `elastic` gaps."""
    slots, start, moved = [], 0, 0.0
    for place, (width, gap) in enumerate(zip(widths, [*gaps, 0], strict=True)):
        share = shares[place] if shares else 0
        slots.append(slot.part(start, start + width, (moved, min(1, moved + share))))
        start += width + gap
        moved += share + (1 / len(elastic) if place in elastic else 0)
    return slots


def wrapped(needs: Needs, group: Group, room: Span, slot: Slot) -> tuple[Lines, list[Slot]]:
    """Links and table cells wrap like words, like cards into fewer columns, and the rest stack."""
    structure, margin = needs.structure, needs.margin
    line, widths, least = structure.lines(group)[0], structure.widths(group), needs.in_row(group)
    tightest = min(structure.gaps(line, Axis.X), default=margin)
    gap = max(0, min(tightest, 2 * margin if slot.width > 40 * margin else margin))
    is_tall = structure.size(group, Axis.Y) > _TABLE_ROW_DP * structure.scene.density
    keeps_size = is_rigid(structure, group) or least == widths
    if keeps_size and sum(sorted(widths)[:2]) + gap <= slot.width:
        lines, slots = _as_words(group.items, widths, gap, slot)
    elif len(line) > 3 and not is_tall:
        lines, slots = _as_words(group.items, least, gap, slot)
    else:
        is_even = group.repeated and max(widths) - min(widths) <= structure.slack
        fitting = (slot.width + gap) // max(1, max(least) + gap) if is_even else 1
        columns = _balanced(len(widths), max(1, min(fitting, len(line))))
        lines = in_lines_of(columns, group.items)
        if columns > 1:
            slots = list(islice(cycle(slot.columns(columns, gap)), len(widths)))
        else:
            slots = _stacked(structure, group, room, slot)

    if drawn_below := structure.gaps(group.items[len(line) - 1 : len(line) + 1], Axis.Y):
        leading = drawn_below[0]
    else:
        is_bare = not any(view in structure.contents for view in group.views)
        leading = min(tightest, 2 * margin if is_tall else margin // 2 if is_bare else margin)
    return Lines(lines, [max(0, leading)] * (len(lines) - 1)), slots


def _as_words(
    items: Sequence[Node], widths: Sequence[int], gap: int, slot: Slot
) -> tuple[list[Sequence[Node]], list[Slot]]:
    lines: list[list[Node]] = [[]]
    slots, start = [], 0
    for item, width in zip(items, widths, strict=True):
        if start and start + width > slot.width:
            lines.append([])
            start = 0
        lines[-1].append(item)
        slots.append(slot.part(start, start + width, (0, 0)) if width <= slot.width else slot)
        start += width + gap
    return list(lines), slots


def _stacked(structure: Structure, group: Group, room: Span, slot: Slot) -> list[Slot]:
    lead, trail = group.box[0] - room[0], room[1] - group.box[2]
    bias = 0.5 if lead > 0 and abs(lead - trail) <= 2 * structure.slack else 0
    slots = []
    for item, width in zip(group.items, structure.widths(group), strict=True):
        start = snap((slot.width - width) * bias)
        keeps_size = is_rigid(structure, item) and width <= slot.width
        slots.append(slot.part(start, start + width, (bias, bias)) if keeps_size else slot)
    return slots


def _balanced(count: int, most: int) -> int:
    """A number of columns that leaves no item alone on the last line, where one does."""
    return next((n for n in range(most, 1, -1) if count % n == 0 or count > 2 * n), min(most, 2))
