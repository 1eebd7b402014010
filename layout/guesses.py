"""The changes that might account for a view's new place, and how likely each is beforehand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from layout.changes import (
    WAYS,
    Align,
    Attach,
    Cap,
    Change,
    Distribute,
    KeepRatio,
    Place,
    Respond,
    Scale,
    Shift,
)
from layout.constraints import Constraint
from layout.fitting import Fitter
from layout.geometry import END, START, Span, length
from layout.robustness import USUAL_MARGINS
from layout.scene import SCREEN


class Situation(NamedTuple):
    """One view on one axis of one device, among views that are already placed."""

    fitter: Fitter
    usual: Constraint
    spans: Mapping[int, Span] | Sequence[Span]
    width: int
    screen_width: int = 0

    def place(self, constraint: Constraint) -> Span:
        first, second = constraint.targets
        return constraint.place(self.spans[first], self.spans[second], self.width)

    def under(self, change: Change) -> Span | None:
        constraint = change.constraint(self.fitter, self.usual)
        return None if constraint is None else self.place(constraint)

    def in_dp(self, px: int) -> float:
        """Whole dp where they give back the same px, as they then suit other densities."""
        exact = px / self.fitter.scene.density
        return (
            round(exact) if abs(round(exact) - exact) * self.fitter.scene.density < 0.5 else exact
        )


class Family(NamedTuple):
    fit: Callable[[Situation, Span], Iterator[Change]]
    prior: float


COMMON: dict[Change, float] = {
    **{Attach(way): 1.0 for way in WAYS},
    **{Respond(*response): 0.3 for response in WAYS.values()},
    Distribute("weighted"): 0.6,
    Distribute("spread"): 0.4,
    Distribute("spread_inside"): 0.4,
    Distribute("packed"): 0.2,
    KeepRatio(): 0.5,
    Scale(resize=True): 0.15,
    Scale(resize=False): 0.15,
}
"""Changes without parameters. They leave the design as it is."""


def _slopes(situation: Situation, span: Span) -> tuple[float, float, float] | None:
    """The response that leads to `span`, and the slope that one px amounts to."""
    fitter = situation.fitter
    growth = length(situation.spans[SCREEN]) - length(fitter.spans[SCREEN])
    if not growth:
        return None
    start, end = ((now - drawn) / growth for now, drawn in zip(span, fitter.span, strict=True))
    return start, end, 1 / abs(growth)


def _simple_fractions(situation: Situation, span: Span) -> Iterator[Change]:
    if slopes := _slopes(situation, span):
        start, end = (float(Fraction(slope).limit_denominator(6)) for slope in slopes[:2])
        if 0 <= start <= end <= 1 and (start, end) not in WAYS.values():
            yield Respond(start, end)


def _any_fractions(situation: Situation, span: Span) -> Iterator[Change]:
    if slopes := _slopes(situation, span):
        start, end, px = slopes
        if 0 <= start <= end <= 1:
            nudges = (0, -0.4 * px, 0.4 * px)
            tries = (Respond(start + a, end + b) for a in nudges for b in nudges)
            yield from [change for change in tries if situation.under(change) == span][:1]


def _caps(situation: Situation, span: Span) -> Iterator[Change]:
    uncapped = situation.under(Attach("stretch"))
    if uncapped and situation.fitter.size < length(span) < length(uncapped):
        yield from (Cap(situation.in_dp(length(span)), bias) for bias in (0.5, 0, 1))


def _shifts(situation: Situation, span: Span) -> Iterator[Change]:
    usual = situation.place(situation.usual)
    if span != usual:
        yield Shift(
            situation.in_dp(span[START] - usual[START]), situation.in_dp(span[END] - usual[END])
        )


def _places(situation: Situation, span: Span, *, round_margins: bool) -> Iterator[Change]:
    low, high = situation.spans[situation.fitter.container]
    start, end = situation.in_dp(span[START] - low), situation.in_dp(high - span[END])
    size = None if length(span) == situation.fitter.size else situation.in_dp(length(span))
    places: dict[tuple[float, ...], Place]
    places = {(start,): Place(start, None, size), (end,): Place(None, end, size)}
    if size is not None:
        places |= {(start, end): Place(start, end)}
    for margins, place in places.items():
        if all(margin in (*USUAL_MARGINS, 40, 48, 64) for margin in margins) == round_margins:
            yield place
    if round_margins:
        yield Place(size=size)


def _alignments(situation: Situation, span: Span) -> Iterator[Change]:
    scene, view = situation.fitter.scene, situation.fitter.view
    siblings = scene.children[situation.fitter.container]
    for side in (START, END):
        level = (o for o in siblings if o != view and situation.spans[o][side] == span[side])
        if (other := next(level, None)) is not None:
            yield Align(side, scene.design.views[other].id)


FLUID = [Family(_simple_fractions, 0.12), Family(_caps, 0.3)]
"""Fitted changes that leave the design as it is."""

UNUSUAL = [Family(_any_fractions, 0.0005)]
"""These fit almost any one fix, so it takes a second one to make them credible."""

ADJUSTMENTS = [
    Family(lambda situation, span: _places(situation, span, round_margins=True), 0.25),
    Family(lambda situation, span: _places(situation, span, round_margins=False), 0.01),
    Family(_alignments, 0.1),
    Family(_shifts, 0.1),
]
"""Fitted changes that would alter the design, and so apply only past a breakpoint."""
