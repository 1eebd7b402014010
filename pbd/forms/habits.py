"""How a person tends to use a form, voted from their traces."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import versionspace as vs

_RECENT = 6
"""Older visits are forgotten, so that a habit can change."""


class Habit(NamedTuple):
    kind: Literal["used", "unused", "before", "together"]
    controls: tuple[str, ...]
    vote: float


def habits(controls: Iterable[str], visits: Sequence[Sequence[str]]) -> Iterator[Habit]:
    places = [{name: i for i, name in enumerate(visit)} for visit in visits[-_RECENT:]]
    for name in controls:
        uses = [name in visit for visit in places]
        yield Habit("used", (name,), max(_vote(uses, True), sum(uses) / (len(uses) + 2)))
        yield Habit("unused", (name,), _vote(uses, False))
    for a, b in dict.fromkeys(pair for visit in visits[-_RECENT:] for pair in pairwise(visit)):
        both = [visit for visit in places if a in visit and b in visit]
        either = [visit for visit in places if a in visit or b in visit]
        yield Habit("before", (a, b), _vote([visit[a] < visit[b] for visit in both], True))
        yield Habit(
            "together", (a, b), _vote([v in both and abs(v[a] - v[b]) == 1 for v in either], True)
        )


def _vote(observed: Sequence[bool], answer: bool) -> float:
    """The chance that it is always so, against a rival for which each time is a coin toss."""
    always = vs.constant([True, False]).learn_all((None, each) for each in observed)
    toss: vs.VersionSpace[None, bool] = vs.scaled(vs.constant(), -0.7 * len(observed))
    return (always | toss).probability(None, answer) if observed else 0
