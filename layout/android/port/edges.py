"""The ties that put one edge of a view where some examples want it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import linear_regression
from typing import NamedTuple

from layout.android.port.sketch import PARENT, Line, Tie
from layout.android.port.verify import TOLERANCE
from layout.base.geometry import END, START, Span, length

UNUSUAL = 400
"""Costs are dp of margin, since a tie to a near neighbour is likelier to be what was meant."""

_OUT_OF_REACH = 4000
"""A gone margin that takes a line out of the running on any screen."""


class Example(NamedTuple):
    """One axis of one picture, measured from the ConstraintLayout's edge."""

    wanted: Span
    natural: int
    """The view's size with room to spare."""
    margins: tuple[int, int]
    """The view's own."""
    spans: Mapping[str, Span]
    """Of the parent's inside, and of all that the view may be tied to."""
    gone: frozenset[str]
    required: bool

    def position(self, line: Line) -> int:
        span = self.spans[line.target]
        return span[START] + int(line.share * length(span) + 0.5) if line.share else span[line.side]


class Edge(NamedTuple):
    missed: frozenset[int]
    """The examples that it gets wrong, by their places."""
    cost: float
    tie: Tie


class EdgeFinder:
    def __init__(
        self,
        examples: Sequence[Example],
        side: int,
        own_margin: str,
        *,
        hugging: bool,
        has_far_edge: bool,
    ) -> None:
        """A `hugging` parent wraps its content, and until that is right it has no far edge."""
        self._examples, self._side, self._own_margin = examples, side, own_margin
        self._hugging, self._has_far_edge = hugging, has_far_edge
        self._required = {at for at, each in enumerate(examples) if each.required}

    def best(self) -> Edge | None:
        everywhere = range(len(self._examples))
        return next(iter(self.ranked(everywhere)), None) or min(
            self._pairs(), key=rank, default=None
        )

    def ranked(self, among: Sequence[int]) -> list[Edge]:
        """The single ties that are right in these examples, the best first."""
        found = (self._single(line, self.gaps(line, among)) for line in self._lines(among))
        return sorted(filter(None, found), key=rank)

    def gaps(self, line: Line, among: Sequence[int]) -> dict[int, int]:
        """The margin that each example needs to this line."""
        side, examples = self._side, self._examples
        inward = -1 if side else 1
        return {
            at: inward * (examples[at].wanted[side] - examples[at].position(line)) for at in among
        }

    def _lines(self, among: Sequence[int]) -> Iterator[Line]:
        for target in self._examples[0].spans:
            yield Line(target, START)
            if target != PARENT or self._has_far_edge:
                yield Line(target, END)
        points = {
            (length(self._examples[at].spans[PARENT]), self._examples[at].wanted[self._side])
            for at in self._required.intersection(among)
        }
        if self._has_far_edge and len({extent for extent, _ in points}) > 1:
            share = round(linear_regression(*zip(*sorted(points), strict=True)).slope, 4)
            if 0.002 < share < 0.998:
                yield from (Line(PARENT, START, round(share + n / 2000, 4)) for n in (0, -1, 1))

    def _by_visibility(self, line: Line, gaps: Mapping[int, int]) -> tuple[dict[int, int], ...]:
        gone = {at: gap for at, gap in gaps.items() if line.target in self._examples[at].gone}
        return {at: gap for at, gap in gaps.items() if at not in gone}, gone

    def _single(self, line: Line, gaps: Mapping[int, int]) -> Edge | None:
        shown, gone = self._by_visibility(line, gaps)
        own = {at: self._examples[at].margins[self._side] for at in shown}
        if (firm := self._required & shown.keys()) and all(shown[at] == own[at] for at in firm):
            margin, expected, cost = self._own_margin, own, 0.0
        elif (steady := self.steady(shown or gone)) is not None:
            margin, expected = f"{steady}dp", dict.fromkeys(shown, steady)
            cost = 0.5 + abs(steady) + UNUSUAL * (steady < 0)
        else:
            return None
        gone_margin = None
        if gone:
            if (instead := self.steady(gone)) is None:
                return None
            expected |= dict.fromkeys(gone, instead)
            gone_margin = None if f"{instead}dp" == margin else f"{instead}dp"
        missed = frozenset(at for at, gap in gaps.items() if abs(gap - expected[at]) > TOLERANCE)
        cost += sum(gaps[at] != expected[at] for at in gaps.keys() - missed)
        cost += bool(gone_margin) + UNUSUAL * bool(line.share)
        return Edge(missed, cost, Tie(line, margin, gone_margin))

    def steady(self, values: Mapping[int, int], slack: int = TOLERANCE) -> int | None:
        """The number that all the required ones are near, or with none of those, the commonest."""
        firm = [value for at, value in values.items() if at in self._required]
        if not firm:
            return max(values.values(), key=list(values.values()).count)
        return max(range(max(firm) - slack, min(firm) + slack + 1), key=firm.count, default=None)

    def _pairs(self) -> Iterator[Edge]:
        """A barrier at whichever of two lines is further: each is right where the other is not."""
        everywhere = range(len(self._examples))
        gaps = {line: self.gaps(line, everywhere) for line in self._lines(everywhere)}
        for inward in (True, False):
            bounds = [self._bound(line, each, inward) for line, each in gaps.items()]
            barrier = END if inward == (self._side == START) else START
            for a, b in combinations(bounds, 2):
                if self._required.isdisjoint(missed := a.missed & b.missed):
                    line = Line("", barrier, among=(a.tie, b.tie))
                    yield Edge(missed, a.cost + b.cost + 2 * UNUSUAL, Tie(line))

    def _bound(self, line: Line, gaps: Mapping[int, int], inward: bool) -> Edge:
        """The tie that never goes past the edge, and misses the examples where it falls short."""
        margins = []
        expected: dict[int, int] = {}
        for is_gone, group in enumerate(self._by_visibility(line, gaps)):
            firm = [gap for at, gap in group.items() if at in self._required] or [*group.values()]
            margin = (min if inward else max)(firm, default=None)
            if is_gone and firm and max(firm) - min(firm) > 2 * TOLERANCE and not self._hugging:
                margin = -_OUT_OF_REACH if inward else _OUT_OF_REACH
            margins.append(margin)
            expected |= dict.fromkeys(group, margin or 0)
        shown, gone = margins[0] or 0, margins[1]
        missed = frozenset(at for at, gap in gaps.items() if abs(gap - expected[at]) > TOLERANCE)
        tie = Tie(line, f"{shown}dp", None if gone in (None, shown) else f"{gone}dp")
        return Edge(missed, abs(shown) + UNUSUAL * (bool(line.share) + (shown < 0)), tie)


def rank(edge: Edge) -> tuple[int, float]:
    return len(edge.missed), edge.cost
