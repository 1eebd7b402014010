"""Fitting a design into a narrower screen.

Contents first try to respond as they do near the design's width. If that cramps them, margins and
gaps give way, and then widths. A row that still does not fit wraps, or stacks.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from layout.base.geometry import Axis, Span, length
from layout.design.scene import SCREEN
from layout.reflow import rows
from layout.reflow.across import Across
from layout.reflow.needs import Needs
from layout.reflow.slots import Slot, aligned, inset
from layout.structure.groups import Group, Node, members
from layout.synthesis.prior.responses import Response

_OVERHANG_DP = 16
_PHONE_DP, _TABLET_DP = 480, 768


class Squeeze(Across):
    automatic = True

    def __init__(self, needs: Needs, responses: Sequence[Response]) -> None:
        super().__init__(needs.structure, responses)
        self.needs, self.margin = needs, needs.margin
        self.strained = False
        """Whether anything had to give way."""

    def _rearrange(self, flow: Group, container: int, outer: Slot) -> None:
        around = self.structure.across(container)
        if outer.width >= length(around) or self._holds(flow, container, outer):
            return
        self.strained = True
        # Bands that run from edge to edge must not keep the rest from sharing their margins.
        parts: dict[bool, list[Node]] = {}
        for node in flow.items if flow.kind == "column" else [flow]:
            start, end = self.structure.across(node)
            parts.setdefault(start <= around[0] or end == around[1], []).append(node)
        for nodes in parts.values():
            if not all(self._holds(node, container, outer) for node in nodes):
                self._squeeze_together(nodes, container, outer)

    def _squeeze_together(self, nodes: list[Node], container: int, outer: Slot) -> None:
        around, spans = self.structure.across(container), list(map(self.structure.across, nodes))
        lead = max(0, min(start for start, _ in spans) - around[0])
        trail = around[1] - max(end for _, end in spans)
        trail = lead if trail < -1 else max(0, trail)
        is_wide = self.slots[SCREEN].width >= _TABLET_DP * self.scene.density
        pads = [min(side, 2 * self.margin if is_wide else self.margin) for side in (lead, trail)]
        if sum(pads) + max(map(self.needs.of, nodes)) > outer.width:
            pads = [min(pad, self.margin, outer.width // 8) for pad in pads]
        # What lay beyond the smaller margin is room that the contents may use.
        start, end = (max(pad, min(lead, trail)) for pad in pads)
        room = around[0] + start, around[1] - end
        for node in nodes:
            if pads != [start, end] or not self._holds(node, container, outer):
                self._squeeze(node, room, outer.within(*pads))

    def _squeeze(self, node: Node, room: Span, slot: Slot) -> None:
        """Put what was drawn in `room` into `slot`."""
        if isinstance(node, int):
            self.slots[node] = aligned(self.structure, node, room, slot, self.margin)
            return
        if node.kind == "column":
            for item in node.items:
                self._squeeze(item, room, slot)
            return
        slots = rows.narrowed(self.needs, node, room, slot) if node.kind == "row" else None
        if slots is None:
            inner = inset(self.structure.across(node), room, slot, self.margin)
            self.broken[node], slots = rows.wrapped(self.needs, node, room, inner)
        for item, own in zip(node.items, slots, strict=True):
            if isinstance(item, int):
                self.slots[item] = own
            else:
                self._squeeze(item, self.structure.across(item), own)

    def _holds(self, node: Node, container: int, outer: Slot) -> bool:
        """Whether it keeps its margins and its room by responding as it always does."""
        around = self.structure.across(container)
        for view in members(node):
            drawn, now = self.structure.across(view), self.slots[view]
            lead, trail = drawn[0] - around[0], around[1] - drawn[1]
            if now.start - outer.start < min(lead, self.margin):
                return False
            slides = trail < 0 and self._scrolls_sideways(container)
            if not slides and outer.end - now.end < min(max(trail, -1), self.margin):
                return False
        return self._is_roomy(node)

    def _scrolls_sideways(self, container: int) -> bool:
        """Whether what was drawn past its edge is meant to be there, as in a carousel."""
        flow = self.structure.contents[container].flow
        is_list = container != SCREEN and self.scene.design.views[container].kind == "list"
        is_phone = self.scene.design.size[0] <= _PHONE_DP * self.scene.density
        return is_phone or bool(is_list and flow and flow.kind == "row")

    def _is_roomy(self, node: Node) -> bool:
        """Whether it is as well off where it has been put as it needs to be."""
        if isinstance(node, int):
            return self.slots[node].width >= self.needs.of(node)
        if node.kind != "column":
            line = self.structure.lines(node)[0]
            gaps = (b[0] - a[1] for a, b in pairwise(map(self._placed, line)))
            for gap, drawn in zip(gaps, self.structure.gaps(line, Axis.X), strict=True):
                if gap < min(drawn, self.margin // 2) - 1:
                    return False
            for item, need in zip(node.items, self.needs.in_row(node), strict=True):
                if length(self._placed(item)) < need:
                    return False
        return all(map(self._is_roomy, node.items))

    def _overlay(self, view: int, outer: Slot) -> Slot:
        slot, container = self._responding(view, outer), self.scene.parent[view]
        drawn, around = self.structure.across(view), self.structure.across(container)
        if outer.width >= length(around):
            return slot
        # A badge may hang over its container's edge, but nothing over the screen's.
        overhang = round(_OVERHANG_DP * self.scene.density)
        before, after = max(0, around[0] - drawn[0]), max(0, drawn[1] - around[1])
        low = max(0, outer.start - min(overhang, before))
        high = min(self.slots[SCREEN].end, outer.end + min(overhang, after))
        slides = (before or after) and self._scrolls_sideways(container)
        in_bounds = slides or (low <= slot.start and slot.end <= high)
        if in_bounds and slot.width >= self.needs.of(view):
            return slot
        self.strained = True
        return aligned(self.structure, view, around, outer, self.margin)
