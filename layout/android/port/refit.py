"""New ties for a view that a translation puts in the wrong place, learned from the original.

The old containers have quirks that no rule of translation covers. Each device and state is an
example of where the view belongs, and the simplest ties that fit all of them are taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from layout.android.port.edges import UNUSUAL, Edge, EdgeFinder, Example
from layout.android.port.sketch import NONE, PARENT, WRAP_CONTENT, Line, Place, Tie, in_dp
from layout.android.port.verify import TOLERANCE
from layout.base.geometry import END, START, length


class _Fit(NamedTuple):
    missed: frozenset[int]
    cost: float
    place: Place


class Refit:
    def __init__(
        self,
        examples: Sequence[Example],
        own_size: str | None,
        own_margins: tuple[str, str],
        *,
        hugging: bool,
        has_far_edge: bool,
    ) -> None:
        """The size and margins are as written. A container that goes has no size of its own."""
        self._examples, self._size, self._has_far_edge = examples, own_size, has_far_edge
        self._required = [at for at, each in enumerate(examples) if each.required]
        self._lengths = [length(each.wanted) for each in examples]
        self._finders = [
            EdgeFinder(examples, side, margin, hugging=hugging, has_far_edge=has_far_edge)
            for side, margin in enumerate(own_margins)
        ]

    def best(self) -> Place | None:
        fits = self._fits() if self._required else ()
        best = min(fits, key=lambda fit: (len(fit.missed), fit.cost), default=None)
        return best.place if best else None

    def _fits(self) -> Iterator[_Fit]:
        start, end = (finder.best() for finder in self._finders)
        edges = {side: edge for side, edge in enumerate((start, end)) if edge}
        for size, missed, cost in self._sizes():
            for side, edge in edges.items():
                ties = [edge.tie if each == side else None for each in (START, END)]
                yield _Fit(missed | edge.missed, cost + edge.cost, Place(ties, size))
            for fit in self._centred(size):
                yield _Fit(missed | fit.missed, cost + fit.cost, fit.place)
        if start and end:
            stretched = Place([start.tie, end.tie], NONE)
            yield _Fit(start.missed | end.missed, start.cost + end.cost + 1, stretched)
        for side, edge in edges.items():
            yield from self._capped(side, edge)

    def _sizes(self) -> Iterator[tuple[str, frozenset[int], int]]:
        lengths = self._lengths
        wrong = frozenset(
            at for at, each in enumerate(self._examples) if lengths[at] != each.natural
        )
        if self._size and wrong.isdisjoint(self._required):
            yield self._size, wrong, 0
        constant = lengths[self._required[0]]
        wrong = frozenset(at for at, each in enumerate(lengths) if each != constant)
        if constant > 0 and wrong.isdisjoint(self._required):
            yield f"{constant}dp", wrong, 2 * UNUSUAL

    def _capped(self, side: int, edge: Edge) -> Iterator[_Fit]:
        """Its own size where there is room, and less where there is not."""
        spare = [self._lengths[at] - each.natural for at, each in enumerate(self._examples)]
        firm = [spare[at] for at in self._required]
        if not self._size or min(firm) >= 0 or max(firm) > 0:
            return
        finder = self._finders[1 - side]
        for limit in finder.ranked([at for at, each in enumerate(spare) if each < 0]):
            room = min(finder.gaps(limit.tie.line, self._required).values())
            if room >= (in_dp(limit.tie.margin) or 0) - TOLERANCE:
                ties: list[Tie | None] = [limit.tie, edge.tie] if side else [edge.tie, limit.tie]
                place = Place(ties, WRAP_CONTENT, side, extras={"constrained{size}": "true"})
                if self._size != WRAP_CONTENT:
                    place.size, place.extras = NONE, {"constraint{size}_max": self._size}
                yield _Fit(edge.missed | limit.missed, edge.cost + limit.cost + 2, place)
                return

    def _centred(self, size: str) -> Iterator[_Fit]:
        for target in self._examples[0].spans:
            # Twice the distance between the centres, which is the margin that gives it.
            apart = {
                at: sum(each.wanted) - sum(each.spans[target])
                for at, each in enumerate(self._examples)
                if target not in each.gone
            }
            usable = apart.keys() >= set(self._required) and (
                target != PARENT or self._has_far_edge
            )
            if usable and (found := self._finders[START].steady(apart)) is not None:
                shift = found if abs(found) > 1 else 0
                right = {at for at, each in apart.items() if abs(each - shift) <= 2 * TOLERANCE}
                margins = f"{max(0, shift)}dp", f"{max(0, -shift)}dp"
                place = Place([Tie(Line(target, s), margins[s]) for s in (START, END)], size)
                yield _Fit(frozenset(range(len(self._examples))) - right, abs(shift) + 2, place)
