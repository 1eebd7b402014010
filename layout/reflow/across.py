"""Where each view goes across a screen of another width.

Contents first try to respond as they do near the design's width. If that cramps them, margins and
gaps give way, and then widths. A row that still does not fit wraps, or stacks.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from layout.changes import Stack
from layout.geometry import Axis, Span, length, snap, span_of
from layout.prior.responses import Response
from layout.reflow.needs import Needs
from layout.reflow.overlays import host_of
from layout.reflow.responses import is_rigid, length_of
from layout.scene import SCREEN
from layout.structure.groups import Group, Node, Structure, members

_FLUSH_DP = 24
"""A margin up to this is kept when its view stretches."""
_OVERHANG_DP = 16
_PHONE_DP, _TABLET_DP = 480, 768
_TABLE_ROW_DP = 80
"""A row of many cells that is no higher than this wraps like a sentence."""


class Slot(NamedTuple):
    """A span on the page, and how its ends move as the container widens."""

    start: int
    end: int
    response: Response = (0, 1)

    @property
    def width(self) -> int:
        return self.end - self.start

    def part(self, start: int, end: int, response: Response) -> Slot:
        """With a span and a response that are measured within this one."""
        low, growth = self.response[0], length_of(self.response)
        moves = low + response[0] * growth, low + response[1] * growth
        return Slot(self.start + start, self.start + max(start, end), moves)


class Lines(NamedTuple):
    """A group that is broken into other lines than it was drawn in."""

    lines: list[Sequence[Node]]
    gaps: list[int]


@dataclass
class Across:
    structure: Structure
    responses: Sequence[Response]
    needs: Needs | None
    """None where nothing is to reflow by itself."""
    stacks: Mapping[Node, Stack] = field(default_factory=dict)
    """How a person has shown lines to wrap, by their first item."""
    slots: dict[int, Slot] = field(default_factory=dict)
    broken: dict[Group, Lines] = field(default_factory=dict)
    strained: bool = False
    """Whether anything had to give way."""

    def __post_init__(self) -> None:
        self.scene = self.structure.scene
        self.margin = self.needs.margin if self.needs else 0

    def lay_out(self, width: int) -> None:
        self.slots[SCREEN] = Slot(0, width)
        for container in (SCREEN, *self.scene.order):
            if contents := self.structure.contents.get(container):
                outer = Slot(*self.slots[container][:2])
                if contents.flow:
                    self._flow(container, contents.flow, outer)
                for view in contents.overlays:
                    self._overlay(view, container, outer)

    def _drawn(self, node: Node) -> Span:
        return span_of(self.structure.box(node), Axis.X)

    def _respond(self, view: int, container: int, outer: Slot) -> Slot:
        drawn, around, (first, second) = (
            self._drawn(view),
            self._drawn(container),
            self.responses[view],
        )
        growth, size = outer.width - length(around), length(drawn)
        start = drawn[0] - around[0] + snap(first * growth)
        end = drawn[1] - around[0] + snap(second * growth) if second > first else start + size
        intent = self.scene.design.views[view].intent
        if intent and intent.most and end - start > max(size, intent.most):
            start += snap(intent.bias * (end - start - intent.most))
            return outer.part(start, start + round(intent.most), (intent.bias, intent.bias))
        return outer.part(start, end, (first, second))

    def _placed(self, node: Node) -> Span:
        slots = [self.slots[view] for view in members(node)]
        return min(slot.start for slot in slots), max(slot.end for slot in slots)

    def _flow(self, container: int, flow: Group, outer: Slot) -> None:
        self.slots |= {view: self._respond(view, container, outer) for view in flow.views}
        around = self._drawn(container)
        if not self.needs or outer.width >= length(around) or self._holds(flow, container, outer):
            self._stack_as_shown(flow, outer)
            return
        self.strained = True
        # Bands that run from edge to edge must not keep the rest from sharing their margins.
        parts: dict[bool, list[Node]] = {}
        for node in flow.items if flow.kind == "column" else [flow]:
            start, end = self._drawn(node)
            parts.setdefault(start <= around[0] or end == around[1], []).append(node)
        for nodes in parts.values():
            if not all(self._holds(node, container, outer) for node in nodes):
                self._squeeze_together(nodes, container, outer)

    def _squeeze_together(self, nodes: list[Node], container: int, outer: Slot) -> None:
        assert self.needs
        around, spans = self._drawn(container), list(map(self._drawn, nodes))
        lead = max(0, min(start for start, _ in spans) - around[0])
        trail = around[1] - max(end for _, end in spans)
        trail = lead if trail < -1 else max(0, trail)
        is_wide = self.slots[SCREEN].width >= _TABLET_DP * self.scene.density
        pads = [min(side, self.margin * (1 + is_wide)) for side in (lead, trail)]
        if sum(pads) + max(map(self.needs.of, nodes)) > outer.width:
            pads = [min(pad, self.margin, outer.width // 8) for pad in pads]
        # What lay beyond the smaller margin is room that the contents may use.
        start, end = (max(pad, min(lead, trail)) for pad in pads)
        room = around[0] + start, around[1] - end
        for node in nodes:
            if pads != [start, end] or not self._holds(node, container, outer):
                self._squeeze(node, room, outer.part(pads[0], outer.width - pads[1], (0, 1)))

    def _holds(self, node: Node, container: int, outer: Slot) -> bool:
        """Whether it keeps its margins and its room by responding as it always does."""
        around = self._drawn(container)
        for view in members(node):
            drawn, now = self._drawn(view), self.slots[view]
            lead, trail = drawn[0] - around[0], around[1] - drawn[1]
            if now.start - outer.start < min(lead, self.margin):
                return False
            slides = trail < 0 and self._scrolls_sideways(container)
            if not slides and outer.end - now.end < min(max(trail, -1), self.margin):
                return False
        return self._roomy(node)

    def _scrolls_sideways(self, container: int) -> bool:
        """Whether what was drawn past its edge is meant to be there, as in a carousel."""
        flow = self.structure.contents[container].flow
        is_list = container != SCREEN and self.scene.design.views[container].kind == "list"
        is_phone = self.scene.design.size[0] <= _PHONE_DP * self.scene.density
        return is_phone or bool(is_list and flow and flow.kind == "row")

    def _roomy(self, node: Node) -> bool:
        """Whether it is as well off where it has been put as it needs to be."""
        assert self.needs
        if isinstance(node, int):
            return self.slots[node].width >= self.needs.of(node)
        if node.kind != "column":
            line = self.structure.lines(node)[0]
            spans, drawn = list(map(self._placed, line)), self.structure.gaps(line, Axis.X)
            gaps = (b[0] - a[1] for a, b in pairwise(spans))
            if any(
                gap < min(was, self.margin // 2) - 1 for gap, was in zip(gaps, drawn, strict=True)
            ):
                return False
            needed = zip(node.items, self.needs.in_row(node), strict=True)
            if any(length(self._placed(item)) < need for item, need in needed):
                return False
        return all(map(self._roomy, node.items))

    def _squeeze(self, node: Node, room: Span, slot: Slot) -> None:
        """Put what was drawn in `room` into `slot`."""
        if isinstance(node, int):
            self.slots[node] = self._aligned(node, room, slot)
        elif node.kind == "column":
            for item in node.items:
                self._squeeze(item, room, slot)
        elif not (node.kind == "row" and self._squeeze_row(node, room, slot)):
            self._wrap(node, room, self._inset(node, room, slot))

    def _inset(self, node: Node, room: Span, slot: Slot) -> Slot:
        """All of the slot but for small margins, where it was drawn with margins at both sides."""
        before, after = self._drawn(node)[0] - room[0], room[1] - self._drawn(node)[1]
        margin = max(0, min(before, after if after >= 0 else before, self.margin, slot.width // 8))
        return slot.part(margin, slot.width - margin, (0, 1))

    def _aligned(self, node: Node, room: Span, slot: Slot) -> Slot:
        """The part of the slot that it takes, keeping to the side that it was drawn at."""
        drawn, flush = self._drawn(node), _FLUSH_DP * self.scene.density
        before, after, size = max(0, drawn[0] - room[0]), max(0, room[1] - drawn[1]), length(drawn)
        if not is_rigid(self.structure, node) and max(before, after) <= flush:
            margins = (before, after) if before + after < slot.width / 4 else (0, 0)
            return slot.part(margins[0], slot.width - margins[1], (0, 1))
        spare = slot.width - size
        if spare < 2 * min(before, after, self.margin):
            inset = self._inset(node, room, slot)
            if spare < 0 or not is_rigid(self.structure, node):
                return inset
        if before and abs(before - after) <= 2 * self.structure.slack + 0.02 * length(room):
            return slot.part(snap(spare / 2), snap(spare / 2) + size, (0.5, 0.5))
        if after < before:
            end = slot.width - (
                min(after, spare) if after <= flush else spare * after // (before + after)
            )
            return slot.part(end - size, end, (1, 1))
        start = min(before, spare) if before <= 3 * flush else spare * before // (before + after)
        return slot.part(start, start + size, (0, 0))

    def _squeeze_row(self, row: Group, room: Span, slot: Slot) -> bool:
        assert self.needs
        widths = [self.structure.size(item, Axis.X) for item in row.items]
        drawn, needs = self.structure.gaps(row.items, Axis.X), self.needs.in_row(row)
        whole, slot = slot, self._inset(row, room, slot)
        gaps = [min(gap, 2 * self.margin) for gap in drawn]
        if sum(needs) + sum(gaps) > slot.width:
            gaps = [min(gap, self.margin) for gap in drawn]
        if sum(needs) + sum(gaps) > slot.width:
            return False
        flush = _FLUSH_DP * self.scene.density
        spans_room = max(row.box[0] - room[0], room[1] - row.box[2]) <= flush
        if length(self._drawn(row)) <= slot.width and not spans_room:
            own = self._aligned(row, room, whole)
            self._place_line(row.items, widths, drawn, own, [0.0] * len(widths), None)
            return True
        spare = slot.width - sum(gaps) - sum(widths)
        flexible = [
            0 if is_rigid(self.structure, i) else w for i, w in zip(row.items, widths, strict=True)
        ]
        parted = max(range(len(gaps)), key=drawn.__getitem__) if gaps else None
        if spare >= 0 and parted is not None and drawn[parted] > gaps[parted]:
            if max(drawn) - min(drawn) > self.structure.slack:
                gaps[parted] += spare
                self._place_line(row.items, widths, gaps, slot, [0.0] * len(widths), [parted])
            else:
                even = [gap + spare // len(gaps) for gap in gaps]
                self._place_line(
                    row.items, widths, even, slot, [0.0] * len(widths), range(len(gaps))
                )
            return True
        give = flexible if spare >= 0 else [w - n for w, n in zip(widths, needs, strict=True)]
        shares = [each / sum(give) if sum(give) else 0 for each in give]
        if max(widths) - min(widths) <= self.structure.slack and any(shares):
            shares = [1 / len(widths)] * len(widths)
        steps = [snap(total * spare) for total in accumulate(shares, initial=0)]
        widths = [width + steps[p + 1] - steps[p] for p, width in enumerate(widths)]
        if len(set(shares)) > 1:  # From here on it grows by its size, as `flex` does.
            growing = [width * bool(free) for width, free in zip(widths, flexible, strict=True)]
            shares = [each / max(1, sum(growing)) for each in growing]
        self._place_line(row.items, widths, gaps, slot, shares, None)
        return True

    def _place_line(
        self,
        items: Sequence[Node],
        widths: Sequence[int],
        gaps: Sequence[int],
        slot: Slot,
        shares: Sequence[float],
        elastic: Sequence[int] | None,
    ) -> None:
        """The slot's growth goes to the items by `shares`, or else to the `elastic` gaps."""
        start, moved = 0, 0.0
        for place, item in enumerate(items):
            own = slot.part(start, start + widths[place], (moved, min(1, moved + shares[place])))
            self._fill(item, own)
            start += widths[place] + (gaps[place] if place < len(gaps) else 0)
            moved += shares[place] + (1 / len(elastic) if elastic and place in elastic else 0)

    def _fill(self, node: Node, slot: Slot) -> None:
        if isinstance(node, int):
            self.slots[node] = slot
        elif self.needs:
            self._squeeze(node, self._drawn(node), slot)
        else:
            drawn = self._drawn(node)
            for view in node.views:
                start, end = (edge - drawn[0] for edge in self._drawn(view))
                spans = end - start == length(drawn)
                self.slots[view] = slot if spans else slot.part(start, end, (0, 0))

    def _wrap(self, group: Group, room: Span, slot: Slot) -> None:
        assert self.needs
        line = self.structure.lines(group)[0]
        drawn = self.structure.gaps(line, Axis.X)
        gap = max(0, min(*drawn, 2 * self.margin if slot.width > 40 * self.margin else self.margin))
        below = self.structure.gaps(group.items[len(line) - 1 : len(line) + 1], Axis.Y)
        is_bare = not any(view in self.structure.contents for view in group.views)
        is_tall = self.structure.size(group, Axis.Y) > _TABLE_ROW_DP * self.scene.density
        between = min(*drawn, 2 * self.margin if is_tall else self.margin // (1 + is_bare))
        leading = below[0] if below else between
        widths = [self.structure.size(item, Axis.X) for item in group.items]
        is_even = group.repeated and max(widths) - min(widths) <= self.structure.slack
        needs = self.needs.in_row(group)
        keeps_size = all(is_rigid(self.structure, i) for i in group.items) or needs == widths
        if keeps_size and sum(sorted(widths)[:2]) + gap <= slot.width:
            lines = self._wrap_as_words(group, widths, gap, slot)
        elif len(line) > 3 and not is_tall:
            lines = self._wrap_as_words(group, needs, gap, slot)
        else:
            columns = (slot.width + gap) // max(1, max(needs) + gap) if is_even else 1
            columns = _balanced(len(widths), max(1, min(columns, len(line))))
            lines = [group.items[p : p + columns] for p in range(0, len(widths), columns)]
            if columns > 1:
                self._wrap_in_columns(lines, gap, slot)
            else:
                self._stack(group, room, slot)
        self.broken[group] = Lines(lines, [max(0, leading)] * (len(lines) - 1))

    def _wrap_as_words(
        self, group: Group, widths: list[int], gap: int, slot: Slot
    ) -> list[Sequence[Node]]:
        lines: list[list[Node]] = [[]]
        start = 0
        for item, width in zip(group.items, widths, strict=True):
            if start and start + width > slot.width:
                lines.append([])
                start = 0
            lines[-1].append(item)
            self._fill(
                item, slot.part(start, start + width, (0, 0)) if width <= slot.width else slot
            )
            start += width + gap
        return list(lines)

    def _wrap_in_columns(self, lines: Sequence[Sequence[Node]], gap: int, slot: Slot) -> None:
        count = len(lines[0])
        edges = [snap(place * (slot.width + gap) / count) for place in range(count + 1)]
        for line in lines:
            for place, item in enumerate(line):
                moves = place / count, (place + 1) / count
                self._fill(item, slot.part(edges[place], edges[place + 1] - gap, moves))

    def _stack(self, group: Group, room: Span, slot: Slot) -> None:
        lead, trail = group.box[0] - room[0], room[1] - group.box[2]
        centred = lead > 0 and abs(lead - trail) <= 2 * self.structure.slack
        for item in group.items:
            width = self.structure.size(item, Axis.X)
            if not is_rigid(self.structure, item) or width > slot.width:
                self._fill(item, slot)
            else:
                start, share = snap((slot.width - width) / 2) * centred, centred / 2
                self._fill(item, slot.part(start, start + width, (share, share)))

    def _stack_as_shown(self, node: Node, outer: Slot) -> None:
        if isinstance(node, int) or not self.stacks:
            return
        lines: list[Sequence[Node]] = []
        gaps: list[int] = []
        drawn = self.structure.lines(node)
        below = [*self.structure.line_gaps(drawn), 0]
        runs = groupby(
            zip(drawn, below, strict=True),
            key=lambda each: self.stacks.get(each[0][0]) if len(each[0]) > 1 else None,
        )
        for stack, run in runs:
            own, under = zip(*run, strict=True)
            if stack is None or len(own[0]) <= stack.columns:
                lines, gaps = [*lines, *own], [*gaps, *under]
                continue
            items = [item for line in own for item in line]
            wrapped = [items[p : p + stack.columns] for p in range(0, len(items), stack.columns)]
            self._wrap_as_shown(wrapped, stack.fills, outer)
            lines += wrapped
            gaps += [snap(stack.gap * self.scene.density)] * (len(wrapped) - 1) + [under[-1]]
        if lines != drawn:
            self.broken[node] = Lines(lines, gaps[:-1])
            return
        for item in node.items:
            self._stack_as_shown(item, outer)

    def _wrap_as_shown(self, lines: Sequence[Sequence[Node]], fills: bool, outer: Slot) -> None:
        slots = {item: self._around(item) for line in lines for item in line}
        first = slots[lines[0][0]]
        if fills:
            end = max(outer.end - (first.start - outer.start), *(s.end for s in slots.values()))
            whole = Slot(first.start, end, (first.response[0], max(0.5, 1 - first.response[0])))
            gap = max(self.structure.gaps(lines[0], Axis.X), default=0)
            self._wrap_in_columns(lines, gap, whole)
            return
        for line in lines[1:]:
            for item, above in zip(line, map(slots.__getitem__, lines[0]), strict=False):
                start, own = above.response[0], slots[item]
                moves = start, min(1, start + length_of(own.response))
                self._fill(item, Slot(above.start, above.start + own.width, moves))

    def _around(self, node: Node) -> Slot:
        starts, ends = zip(*(self.slots[view].response for view in members(node)), strict=True)
        return Slot(*self._placed(node), (min(starts), max(ends)))

    def _overlay(self, view: int, container: int, outer: Slot) -> None:
        slot, drawn, around = (
            self._respond(view, container, outer),
            *map(self._drawn, (view, container)),
        )
        if self.needs and outer.width < length(around):
            # A badge may hang over its container's edge, but nothing over the screen's.
            overhang = round(_OVERHANG_DP * self.scene.density)
            low = max(0, outer.start - min(overhang, max(0, around[0] - drawn[0])))
            high = outer.end + min(overhang, max(0, drawn[1] - around[1]))
            high = min(high, self.slots[SCREEN].end)
            bleeds = drawn[0] < around[0] or drawn[1] > around[1]
            outside = slot.start < low or slot.end > high
            outside &= not (bleeds and self._scrolls_sideways(container))
            if outside or slot.width < self.needs.of(view):
                self.strained = True
                slot = self._aligned(view, around, outer)
        if (host := host_of(self.structure, view)) is not None and self._has_left(view, host, slot):
            own, theirs = self.slots[host], self._drawn(host)
            slot = self._aligned(view, theirs, own)
        self.slots[view] = slot

    def _has_left(self, view: int, host: int, slot: Slot) -> bool:
        """Whether an overlay no longer lies on as much of the view that it was drawn on."""
        drawn, theirs, own = self._drawn(view), self._drawn(host), self.slots[host]
        was = min(drawn[1], theirs[1]) - max(drawn[0], theirs[0])
        now = min(slot.end, own.end) - max(slot.start, own.start)
        return now < 0.8 * min(was, own.width) and 2 * was > length(drawn)


def _balanced(count: int, most: int) -> int:
    """A number of columns that leaves no item alone on the last line, where one does."""
    return next((n for n in range(most, 1, -1) if count % n == 0 or count > 2 * n), min(most, 2))
