"""The room that a view gets across the page, and where in a larger room it goes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from layout.base.geometry import Span, length, snap
from layout.reflow.responses import is_rigid, length_of
from layout.structure.groups import Node, Structure
from layout.synthesis.prior.responses import Response

FLUSH_DP = 24
"""A margin up to this is kept when its view stretches."""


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

    def within(self, before: int, after: int) -> Slot:
        """All of it but for these margins."""
        return self.part(before, self.width - after, (0, 1))

    def columns(self, count: int, gap: int) -> list[Slot]:
        edges = [snap(place * (self.width + gap) / count) for place in range(count + 1)]
        return [
            self.part(edges[place], edges[place + 1] - gap, (place / count, (place + 1) / count))
            for place in range(count)
        ]


class Lines(NamedTuple):
    """A group that is broken into other lines than it was drawn in."""

    lines: list[Sequence[Node]]
    gaps: list[int]


def in_lines_of(count: int, items: Sequence[Node]) -> list[Sequence[Node]]:
    return [items[first : first + count] for first in range(0, len(items), count)]


def inset(drawn: Span, room: Span, slot: Slot, margin: int) -> Slot:
    """All of the slot but for small margins, where `drawn` has some at both sides of `room`."""
    before, after = drawn[0] - room[0], room[1] - drawn[1]
    kept = max(0, min(before, after if after >= 0 else before, margin, slot.width // 8))
    return slot.within(kept, kept)


def aligned(structure: Structure, node: Node, room: Span, slot: Slot, margin: int) -> Slot:
    """The part of the slot that it takes, keeping to the side of `room` that it was drawn at."""
    drawn, flush = structure.across(node), FLUSH_DP * structure.scene.density
    before, after = max(0, drawn[0] - room[0]), max(0, room[1] - drawn[1])
    size, rigid = length(drawn), is_rigid(structure, node)
    if not rigid and max(before, after) <= flush:
        return slot.within(before, after) if before + after < slot.width / 4 else slot
    spare = slot.width - size
    if spare < 0 or (not rigid and spare < 2 * min(before, after, margin)):
        return inset(drawn, room, slot, margin)
    if before and abs(before - after) <= 2 * structure.slack + 0.02 * length(room):
        return slot.part(snap(spare / 2), snap(spare / 2) + size, (0.5, 0.5))
    if after < before:
        trail = min(after, spare) if after <= flush else spare * after // (before + after)
        return slot.part(spare - trail, slot.width - trail, (1, 1))
    lead = min(before, spare) if before <= 3 * flush else spare * before // (before + after)
    return slot.part(lead, lead + size, (0, 0))
