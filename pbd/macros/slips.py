"""Which of a step's demonstrated values is likeliest a slip."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pbd.macros.kinds import Advance
from pbd.macros.kinds.advance import advances
from pbd.macros.kinds.base import Example
from pbd.macros.spaces import Values, log_slip
from pbd.surfaces.base import Value
from versionspace import MISSING
from versionspace.ranking import log_sum

_MAX_SUSPECTS = 12
"""Each costs a round of learning, so of many examples only the latest are tried."""


class Slip(NamedTuple):
    place: int
    """Among the examples."""
    meant: Value
    """MISSING if that is not known."""
    probability: float
    mended: Values
    """What would be learned without it."""


def slips(values: Values) -> list[Slip]:
    """Weigh each example's being a slip against their all being right, or all arbitrary."""
    count = len(values.examples)
    if count < 2 or values.plain():
        return []
    rivals = []
    for place in range(max(0, count - _MAX_SUSPECTS), count):
        if mends := list(_mends(values, place)):
            rivals.append((place, *max(mends, key=lambda mend: mend[1])))
    whole = [values.explained.log_weight, values.log_patternless]
    total = log_sum([*whole, *(weight for _, _, weight, _ in rivals)])
    return [Slip(place, meant, math.exp(w - total), rest) for place, meant, w, rest in rivals]


def _mends(values: Values, place: int) -> Iterator[tuple[Value, float, Values]]:
    """What one example may have been meant to be, each with the log-weight of that story."""
    control, examples = values.control, values.examples
    context, value = examples[place]
    rest = Values(control, without(examples, place))
    meant = next((vote.output for vote in rest.vote(context, 1)), MISSING)
    if meant == value:
        return
    stories = {meant: rest} | {
        each: Values(control, _corrected(examples, place, each))
        for each in _in_series(examples, place)
        if each not in (value, MISSING)
    }
    for each, story in stories.items():
        if not story.explained.collapsed:
            yield each, story.explained.log_weight + log_slip(control, value, each), story


def _in_series(examples: Sequence[Example], place: int) -> Iterator[Value]:
    """The values that would continue the even steps of an example's neighbours."""
    if len(examples) < 3 or place == len(examples) - 1:
        return
    # The first lies one step before the second; any other, halfway between its neighbours.
    start, end, share = (1, 2, -1) if place == 0 else (place - 1, place + 1, 0.5)
    context = replace(examples[place][0], previous=examples[start][1])
    for unit, by, which in advances(examples[start][1], examples[end][1], context):
        yield Advance(unit, by * share, which=which)(context)


def _corrected(examples: Sequence[Example], place: int, value: Value) -> list[Example]:
    """The examples if one had had another value, from which the next then counts on."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=value), own) for context, own in later[:1]]
    return [*examples[:place], (examples[place][0], value), *later]


def without(examples: Sequence[Example], place: int) -> list[Example]:
    """The examples if one had not been seen. The next can then no longer count on from it."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=None), value) for context, value in later[:1]]
    return [*examples[:place], *later]
