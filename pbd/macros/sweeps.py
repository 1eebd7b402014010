"""Going through a list on screen, so that each item is handled once and none is left out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pbd.macros import paging
from pbd.macros.context import Context
from pbd.macros.spaces import SETTLED
from pbd.macros.statements import Repeat
from pbd.macros.targets import Target
from pbd.surfaces.base import Control

MAX_ITEMS = 100_000


class Items(NamedTuple):
    """Each with how probably it belongs to the loop."""

    shares: list[tuple[Control, float]]


class Scroll(NamedTuple):
    items: Sequence[Control]


class TurnPage(NamedTuple):
    control: Control
    is_shown: bool
    """Whether a demonstration turned a page."""


@dataclass(frozen=True)
class LoopProgress:
    """How far a loop has got."""

    passed: frozenset[Hashable] = frozenset()
    latest: tuple[Control, ...] = ()
    """The list as it was before the latest passes."""
    page: int = 1
    scrolled_at: frozenset[Hashable] = frozenset()
    barren: frozenset[frozenset[Hashable]] = frozenset()
    """The pages that were turned since the last pass. To meet one again is to go in circles."""

    def next(
        self, loop: Repeat, context: Context, *, may_scroll: bool
    ) -> tuple[Items | Scroll | TurnPage, LoopProgress] | None:
        """What to do now, and how things stand after it. None at the end of the list."""
        over, until = loop.items, loop.until
        family = paging.family_of(over.chosen[0][0], context.state)
        now = paging.signatures(family)
        if not family or len(self.passed) > MAX_ITEMS:
            return None
        passed = self.passed if until.shrinks else self.passed | self._edited(family)
        later = replace(self, passed=passed | now, latest=())
        shares = _shares(over, context)
        fresh = (c for c in family if paging.signature(c) not in passed)
        if wanted := [(c, shares[c.key]) for c in fresh if shares[c.key] > 1 - SETTLED]:
            return Items(wanted), replace(later, latest=tuple(family), barren=frozenset())
        if may_scroll and now != self.scrolled_at:
            return Scroll(family), replace(later, scrolled_at=now)
        shown = until.pagers
        control = paging.onward(context.state, family, self.page, shown)
        if not control or now in self.barren:
            return None
        if not shown and (control.kin, control.label) in until.others:
            return None
        turned = replace(later, page=self.page + 1, barren=self.barren | {now})
        return TurnPage(control, bool(shown)), turned

    def _edited(self, family: Sequence[Control]) -> frozenset[Hashable]:
        """The items that look new only because their passes have changed them."""
        old, new = (list(map(paging.signature, each)) for each in (self.latest, family))
        has_shifted = any(
            each in old and old[place : place + 1] != [each] for place, each in enumerate(new)
        )
        if len(old) == len(new) and not has_shifted:
            return frozenset(new)
        gone = [c for c in self.latest if paging.signature(c) not in new]
        columns = {name for c in gone for name in c.row if _tells_apart(name, self.latest)}
        marks = {(name, c.row.get(name)) for c in gone for name in columns}
        return paging.signatures(c for c in family if not marks.isdisjoint(c.row.items()))


def _tells_apart(column: str, items: Sequence[Control]) -> bool:
    return len({item.row.get(column) for item in items}) == len(items)


def _shares(over: Target, context: Context) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for controls, probability in over.vote(context):
        for control in controls:
            shares[control.key] += probability
    return shares
