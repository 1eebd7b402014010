"""Putting rival suggestions to the algebra's vote."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import versionspace as vs
from pbd.layouts.steps import Suggestion


@dataclass(frozen=True, eq=False)
class Candidate:
    """A hypothesis, as the program that gives its effect on the screen in hand."""

    effect: Hashable = None
    """None if it changes no other view."""
    suggestion: Suggestion | None = None

    def __call__(self, _: object) -> Hashable:
        return self.effect


class Result(NamedTuple):
    suggestions: list[Suggestion]
    """The most probable first."""
    leave_alone: float
    """The vote for changing no other view."""

    @property
    def winner(self) -> Suggestion | None:
        return next((s for s in self.suggestions[:1] if s.confidence > self.leave_alone), None)


def elect(weights: Mapping[Candidate, float], at_least: float = 0) -> Result:
    """Each effect is suggested once, by its likeliest rule, which can be saved and reused."""
    space = vs.one_of({each: weight for each, weight in weights.items() if weight})
    ranked = sorted(weights, key=lambda each: (not _has_rule(each), -weights[each]))
    speakers = {each.effect: each.suggestion for each in reversed(ranked)}
    suggestions = [
        replace(speaker, confidence=vote.probability)
        for vote in space.votes(None)
        if vote.output is not None and vote.probability >= at_least
        if (speaker := speakers[vote.output])
    ]
    return Result(suggestions, space.probability(None, None))


def _has_rule(candidate: Candidate) -> bool:
    return bool(candidate.suggestion and candidate.suggestion.rule)
