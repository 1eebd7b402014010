"""Lining up demonstrations that differ in order, length and noise."""

from __future__ import annotations

import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, Protocol, Self, TypeVar

_BAND = 16


class Alignable(Protocol):
    @property
    def key(self) -> Hashable:
        """Equal keys are surely the same step, if each side has only one."""

    def likeness(self, others: Sequence[Self]) -> float:
        """How well it would fit among the others, with 0 for not at all."""


Item = TypeVar("Item", bound=Alignable)


@dataclass(eq=False)
class Slot(Generic[Item]):
    """One step of the program, and what each sequence did for it."""

    members: dict[int, Item] = field(default_factory=dict)

    @property
    def key(self) -> Hashable:
        return next(reversed(self.members.values())).key


def align(sequences: Sequence[Sequence[Item]]) -> list[Slot[Item]]:
    """Merge the sequences one by one. Slots keep the order in which they were first seen."""
    slots: list[Slot[Item]] = []
    for number, items in enumerate(sequences):
        matches = _match(slots, items)
        inserted: dict[int, list[Slot[Item]]] = defaultdict(list)
        reached = -1
        for place, item in enumerate(items):
            if place in matches:
                slots[matches[place]].members[number] = item
                reached = max(reached, matches[place])
            else:  # After all that came before it, in case it depends on any of that.
                inserted[reached].append(Slot({number: item}))
        slots = [*inserted[-1], *(s for i, slot in enumerate(slots) for s in (slot, *inserted[i]))]
    return slots


def _match(slots: Sequence[Slot[Item]], items: Sequence[Item]) -> dict[int, int]:
    """For the items that have one, their slot.

    As in a patience diff, unique keys match outright, in any order. Those that are in order cut
    the rest into small gaps, which keeps the cost near linear.
    """
    ours, theirs = _places(item.key for item in items), _places(slot.key for slot in slots)
    matches = {
        places[0]: theirs[key][0]
        for key, places in ours.items()
        if len(places) == 1 == len(theirs.get(key, ()))
    }
    taken = set(matches.values())
    anchors = [(-1, -1), *_in_order(sorted(matches.items())), (len(items), len(slots))]
    for (item_from, slot_from), (item_to, slot_to) in pairwise(anchors):
        gap = [place for place in range(item_from + 1, item_to) if place not in matches]
        free = [place for place in range(slot_from + 1, slot_to) if place not in taken]
        matches |= _best_in_order(slots, items, gap, free)
        taken.update(matches[place] for place in gap if place in matches)
    # What is left was done out of order, on a control that varies or is used twice.
    free = [place for place in range(len(slots)) if place not in taken]
    for place in (place for place in range(len(items)) if place not in matches):
        near = bisect.bisect(free, matches.get(place - 1, place))
        scores = {s: _likeness(items[place], slots[s]) for s in free[max(0, near - 4) : near + 4]}
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= 2:
            matches[place] = best
            free.remove(best)
    return matches


def _places(keys: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    found = defaultdict(list)
    for place, key in enumerate(keys):
        found[key].append(place)
    return found


def _likeness(item: Item, slot: Slot[Item]) -> float:
    return item.likeness(list(slot.members.values()))


def _in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of the pairs whose slots also rise."""
    tails: list[int] = []
    ends: list[int] = []
    before: list[int] = []
    for place, (_, slot) in enumerate(pairs):
        length = bisect.bisect_left(tails, slot)
        tails[length : length + 1], ends[length : length + 1] = [slot], [place]
        before.append(ends[length - 1] if length else -1)
    run, place = [], ends[-1] if ends else -1
    while place >= 0:
        run.append(pairs[place])
        place = before[place]
    return run[::-1]


def _best_in_order(
    slots: Sequence[Slot[Item]], items: Sequence[Item], gap: list[int], free: list[int]
) -> dict[int, int]:
    """Needleman-Wunsch. In a long gap, only pairs near the diagonal are compared."""
    if not gap or not free:
        return {}
    reach = _BAND + len(free) // len(gap)
    # By number of slots used: the best score, and its matches as a linked list.
    best: list[tuple[float, Any]] = [(0, None)] * (len(free) + 1)
    known = 0
    for count, item in enumerate(gap):
        middle = count * len(free) // len(gap)
        first, last = max(0, middle - reach), min(len(free), middle + reach + 1)
        best[known : last + 1] = [best[known]] * (last + 1 - known)
        known, diagonal = last, best[first]
        for column in range(first, last):
            options = [best[column + 1], best[column]]
            if likeness := _likeness(items[item], slots[free[column]]):
                options.append((diagonal[0] + likeness, (item, free[column], diagonal[1])))
            diagonal, best[column + 1] = best[column + 1], max(options, key=lambda each: each[0])
    matches, path = {}, best[known][1]
    while path:
        item, slot, path = path
        matches[item] = slot
    return matches
