"""New ties for a view that a translation puts in the wrong place, learned from the original.

The old containers have quirks that no rule of translation covers. Each device and state is an
example of where the view belongs, and the simplest ties that fit all of them are taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from statistics import linear_regression
from typing import NamedTuple

from layout.android.port.sketch import NONE, PARENT, Line, Place, Tie
from layout.android.port.verify import TOLERANCE
from layout.geometry import END, START, Span, length

_WRAP = "wrap_content"
_GUIDE_COST, _CONSTANT_COST = 400, 600
"""In dp of margin. A tie to a near neighbour is likelier to be what was meant."""


class Example(NamedTuple):
    """One axis of one picture, measured from the ConstraintLayout's edge."""

    wanted: Span
    natural: int
    """The view's size with room to spare."""
    spans: Mapping[str, Span]
    """Of the parent's inside, and of all that the view may be tied to."""
    gone: frozenset[str]
    required: bool


class _Fit(NamedTuple):
    missed: frozenset[int]
    """The examples that are not required, and that it gets wrong."""
    cost: float
    place: Place


class _Edge(NamedTuple):
    missed: frozenset[int]
    cost: float
    tie: Tie


class Refit:
    def __init__(
        self,
        examples: Sequence[Example],
        own_size: str,
        own_margins: Sequence[tuple[str, Sequence[int]]],
        *,
        has_far_edge: bool,
    ) -> None:
        """`own_margins` are as written, and as they are in each example."""
        self._examples, self._size, self._margins = examples, own_size, own_margins
        self._required = [at for at, each in enumerate(examples) if each.required]
        self._has_far_edge = has_far_edge

    def best(self) -> Place | None:
        fits = self._fits() if self._required else ()
        best = min(fits, key=lambda fit: (len(fit.missed), fit.cost), default=None)
        return best and best.place

    def line(self, side: int) -> Tie | None:
        """The tie that gives just this edge."""
        edges = self._edges(side, range(len(self._examples)))
        return edges[0].tie if edges else None

    def _fits(self) -> Iterator[_Fit]:
        everywhere = range(len(self._examples))
        edges = [self._edges(side, everywhere)[:1] for side in (START, END)]
        for size, missed, cost in self._sizes():
            for side in (START, END):
                for edge in edges[side]:
                    ties = [edge.tie if each == side else None for each in (START, END)]
                    yield _Fit(missed | edge.missed, cost + edge.cost, Place(ties, size))
            for fit in self._centred(size):
                yield _Fit(missed | fit.missed, cost + fit.cost, fit.place)
        for start in edges[START]:
            for end in edges[END]:
                stretched = Place([start.tie, end.tie], NONE)
                yield _Fit(start.missed | end.missed, start.cost + end.cost + 1, stretched)
        for side in (START, END):
            for edge in edges[side]:
                yield from self._capped(side, edge)

    def _sizes(self) -> Iterator[tuple[str, frozenset[int], int]]:
        lengths = [length(each.wanted) for each in self._examples]
        wrong = {at for at, each in enumerate(self._examples) if lengths[at] != each.natural}
        if self._size and wrong.isdisjoint(self._required):
            yield self._size, frozenset(wrong), 0
        constant = lengths[self._required[0]]
        wrong = {at for at, each in enumerate(lengths) if each != constant}
        if constant > 0 and wrong.isdisjoint(self._required):
            yield f"{constant}dp", frozenset(wrong), _CONSTANT_COST

    def _capped(self, side: int, edge: _Edge) -> Iterator[_Fit]:
        """Its own size where there is room, and less where there is not."""
        short = [at for at, each in enumerate(self._examples) if length(each.wanted) < each.natural]
        if not self._size or set(short).isdisjoint(self._required):
            return
        if any(
            length(self._examples[at].wanted) > self._examples[at].natural for at in self._required
        ):
            return
        for limit in self._edges(1 - side, short):
            if all(
                self._leaves_room(limit.tie, 1 - side, self._examples[at]) for at in self._required
            ):
                ties: list[Tie | None] = [limit.tie, edge.tie] if side else [edge.tie, limit.tie]
                place = Place(ties, _WRAP, side, extras={"constrained{size}": "true"})
                if self._size != _WRAP:
                    place.size, place.extras = NONE, {"constraint{size}_max": self._size}
                yield _Fit(edge.missed | limit.missed, edge.cost + limit.cost + 2, place)
                return

    @staticmethod
    def _leaves_room(tie: Tie, side: int, example: Example) -> bool:
        if tie.line.target not in example.spans or not tie.margin.endswith("dp"):
            return tie.line.target in example.spans
        room = example.spans[tie.line.target][tie.line.side] - example.wanted[side]
        return (room if side else -room) >= float(tie.margin[:-2]) - TOLERANCE

    def _centred(self, size: str) -> Iterator[_Fit]:
        for target in self._examples[0].spans:
            if target == PARENT and not self._has_far_edge:
                continue
            # Twice the distance between the centres, which is the margin that gives it.
            apart = {
                at: sum(each.wanted) - sum(each.spans[target])
                for at, each in enumerate(self._examples)
                if target not in each.gone
            }
            found = self._steady(apart, 1) if apart.keys() >= set(self._required) else None
            if found is not None:
                shift = 0 if abs(found) <= 1 else found
                missed = {
                    at for at in range(len(self._examples)) if abs(apart.get(at, 1e9) - shift) > 2
                }
                margins = f"{max(0, shift)}dp", f"{max(0, -shift)}dp"
                place = Place([Tie(Line(target, s), margins[s]) for s in (START, END)], size)
                yield _Fit(frozenset(missed), abs(shift) + 2, place)

    def _edges(self, side: int, among: Sequence[int]) -> list[_Edge]:
        """The ties that put one edge right in these examples, the best first."""
        found = []
        for target in self._examples[0].spans:
            for at in (START, END) if target != PARENT or self._has_far_edge else (START,):
                lines = {n: self._examples[n].spans[target][at] for n in among}
                found.append(self._edge(side, Line(target, at), lines))
        if self._has_far_edge and (share := self._share(side, among)):
            rooms = {n: self._examples[n].spans[PARENT] for n in among}
            lines = {n: room[0] + int(share * length(room) + 0.5) for n, room in rooms.items()}
            edge = self._edge(side, Line(PARENT, START, share), lines)
            found.append(edge and edge._replace(cost=edge.cost + _GUIDE_COST))
        return sorted(filter(None, found), key=lambda edge: (len(edge.missed), edge.cost))

    def _share(self, side: int, among: Sequence[int]) -> float:
        """How much of the parent's growth an edge follows, if it is neither none nor all."""
        points = sorted(
            (length(self._examples[at].spans[PARENT]), self._examples[at].wanted[side])
            for at in among
            if self._examples[at].required
        )
        if len(points) < 2 or points[0][0] == points[-1][0]:
            return 0
        share = round(linear_regression(*zip(*points, strict=True)).slope, 4)
        return share if 0.002 < share < 0.998 else 0

    def _edge(self, side: int, line: Line, positions: Mapping[int, int]) -> _Edge | None:
        inward = -1 if side else 1
        gaps = {at: inward * (self._examples[at].wanted[side] - to) for at, to in positions.items()}
        shown = {at: gap for at, gap in gaps.items() if line.target not in self._examples[at].gone}
        gone = {at: gap for at, gap in gaps.items() if at not in shown}
        text, values = self._margins[side]
        if shown and all(gap == values[at] for at, gap in shown.items() if at in self._required):
            expected = {at: values[at] for at in shown}
            cost = 0.0
        elif (margin := self._steady(shown or gone, TOLERANCE)) is not None:
            text, expected = f"{margin}dp", dict.fromkeys(shown, margin)
            cost = 0.5 + abs(margin) + _GUIDE_COST * (margin < 0)
        else:
            return None
        instead = self._steady(gone, TOLERANCE) if gone else None
        if gone and instead is None:
            return None
        expected |= dict.fromkeys(gone, instead or 0)
        missed = frozenset(at for at, gap in gaps.items() if abs(gap - expected[at]) > TOLERANCE)
        gone_margin = None if instead is None or f"{instead}dp" == text else f"{instead}dp"
        cost += sum(gaps[at] != expected[at] for at in gaps if at not in missed)
        return _Edge(missed, cost + bool(gone_margin), Tie(line, text, gone_margin))

    def _steady(self, values: Mapping[int, int], slack: int) -> int | None:
        """The number that all the required ones are near, or else the commonest."""
        listed = [v for at, v in values.items() if self._examples[at].required]
        if not listed:
            return max(values.values(), key=list(values.values()).count)
        near = range(max(listed) - slack, min(listed) + slack + 1)
        return max(near, key=listed.count, default=None)
