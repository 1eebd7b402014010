"""Where each view goes across a screen of another width, if it responds as it always does."""

from __future__ import annotations

from collections.abc import Sequence

from layout.base.geometry import Span, length, snap
from layout.design.scene import SCREEN
from layout.reflow.overlays import host_of
from layout.reflow.slots import Lines, Slot, aligned
from layout.structure.groups import Group, Node, Structure, members
from layout.synthesis.prior.responses import Response


class Across:
    """Works from the outside in. Subclasses rearrange each container's contents on the way."""

    automatic = False
    """Whether views may change their shape and height unasked."""
    margin = 0
    """What margins and gaps may give way to."""

    def __init__(self, structure: Structure, responses: Sequence[Response]) -> None:
        self.structure, self.scene, self.responses = structure, structure.scene, responses
        self.slots: dict[int, Slot] = {}
        self.broken: dict[Group, Lines] = {}

    def lay_out(self, width: int) -> None:
        self.slots[SCREEN] = Slot(0, width)
        for container in (SCREEN, *self.scene.order):
            flow, overlays = self.structure.contents.get(container, (None, ()))
            outer = Slot(*self.slots[container][:2])
            if flow:
                self.slots |= {view: self._responding(view, outer) for view in flow.views}
                self._rearrange(flow, container, outer)
            for view in overlays:
                self.slots[view] = self._kept_on_host(view, self._overlay(view, outer))

    def _rearrange(self, flow: Group, container: int, outer: Slot) -> None:
        """Give other slots to those of the flow's views that need them."""

    def _overlay(self, view: int, outer: Slot) -> Slot:
        return self._responding(view, outer)

    def _responding(self, view: int, outer: Slot) -> Slot:
        drawn, around = self.structure.across(view), self.structure.across(self.scene.parent[view])
        first, second = self.responses[view]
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

    def _kept_on_host(self, overlay: int, slot: Slot) -> Slot:
        """An overlay that has left the view that most of it was drawn on goes after that view."""
        if (host := host_of(self.structure, overlay)) is None:
            return slot
        drawn, theirs = self.structure.across(overlay), self.structure.across(host)
        moved = self.slots[host]
        was = min(drawn[1], theirs[1]) - max(drawn[0], theirs[0])
        now = min(slot.end, moved.end) - max(slot.start, moved.start)
        if now < 0.8 * min(was, moved.width) and 2 * was > length(drawn):
            return aligned(self.structure, overlay, theirs, moved, self.margin)
        return slot
