"""Where a program's spaces have collapsed, and which demonstrated value is likeliest a slip."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pbd.macros import presence
from pbd.macros.kinds import Advance, ValueProgram
from pbd.macros.kinds.advance import advances
from pbd.macros.kinds.base import Example
from pbd.macros.masking import hidden
from pbd.macros.program import Program
from pbd.macros.records import Corrected, Ruled
from pbd.macros.spaces import Values, log_slip
from pbd.macros.steps import SETTLED, Step
from pbd.macros.values import quoted
from pbd.surfaces.base import Control, Value
from versionspace import MISSING
from versionspace.ranking import log_sum


class Suspect(NamedTuple):
    step: Step
    demonstration: int
    remedy: Corrected | Ruled
    probability: float
    words: str


def suspects(program: Program) -> list[Suspect]:
    """The likeliest slip first."""
    found = [each for step in program.steps for each in (*_wrong_values(step), *_wrong_steps(step))]
    return sorted(found, key=lambda each: -each.probability)


def likely_slips(program: Program) -> list[Suspect]:
    """Those that are probable, and that leave a step's value unknown."""
    found = (each for step in program.steps if step.is_open for each in _wrong_values(step))
    return [each for each in found if each.probability >= SETTLED]


def is_collapsed(step: Step) -> bool:
    """Whether no program gives all its values, and the person has not yet said what to do."""
    return step.takes_value and not step.value_ruling and step.values.explained.collapsed


def _wrong_values(step: Step) -> Iterator[Suspect]:
    """Weigh each example's being a slip against their all being right, or all arbitrary."""
    examples = [example for _, example in step.shown]
    if not step.takes_value or step.value_ruling or len(examples) < 2:
        return
    if step.values.plain():
        return
    rivals = []
    for place, (ref, (_, value)) in enumerate(step.shown):
        if ref is not None and (mends := dict(_mends(step.control, examples, place))):
            meant = max(mends, key=mends.__getitem__)
            rivals.append((ref, value, meant, mends[meant]))
    whole = [step.values.explained.log_weight, step.values.log_patternless]
    total = log_sum([*whole, *(weight for *_, weight in rivals)])
    for ref, value, meant, weight in rivals:
        if (probability := math.exp(weight - total)) > 0.02:
            words = f"Demonstration {ref.demonstration} has {quoted(value)} in step {step.number}"
            remedy = Corrected(ref, remove=True)
            if meant is not MISSING:
                words += f", where the others lead to {quoted(meant)}"
                remedy = Corrected(ref, meant)
            yield Suspect(step, ref.demonstration, remedy, probability, hidden(words))


def _mends(
    control: Control, examples: Sequence[Example], place: int
) -> Iterator[tuple[Value, float]]:
    """What one example may have been meant to be, each with the log-weight of that story."""
    context, value = examples[place]
    rest = Values(control, _without(examples, place))
    meant = next((vote.output for vote in rest.vote(context, 1)), MISSING)
    if meant == value:
        return
    stories = {meant: rest} | {
        each: Values(control, _corrected(examples, place, each))
        for each in _in_series(examples, place)
        if each not in (value, MISSING)
    }
    for each, values in stories.items():
        if not values.explained.collapsed:
            yield each, values.explained.log_weight + log_slip(control, value, each)


def _in_series(examples: Sequence[Example], place: int) -> Iterator[Value]:
    """The values that would continue the even steps of an example's neighbours."""
    if len(examples) < 3 or place == len(examples) - 1:
        return
    # The first lies one step before the second; any other, halfway between its neighbours.
    start, end, share = (1, 2, -1) if place == 0 else (place - 1, place + 1, 0.5)
    context = replace(examples[place][0], previous=examples[start][1])
    for unit, by, which in advances(examples[start][1], examples[end][1], context):
        yield Advance(unit, by * share, which=which)(context)


def _wrong_steps(step: Step) -> Iterator[Suspect]:
    if not step.skipped or step.presence_ruling:
        return
    chances = dict(step.presence.best(50))
    first = step.ref.demonstration
    forgotten = [number for number, _ in step.skipped if number > first or len(step.skipped) == 1]
    for number in forgotten:
        words = f"Demonstration {number} leaves out step {step.number}"
        yield Suspect(
            step,
            number,
            Ruled(step.ref, "always"),
            0.9 * chances[presence.Settled(True)] / len(forgotten),
            words,
        )
    if (stray := chances[presence.Settled(False)]) > 1 - SETTLED:
        words = f"Step {step.number} may be a stray one in demonstration {first}"
        yield Suspect(step, first, Ruled(step.ref, "never"), 0.9 * stray, words)


def pinnable(step: Step) -> list[ValueProgram]:
    """Hypotheses to choose from: the survivors, then those that fewer examples would allow."""
    examples = [example for _, example in step.shown]
    groups = [
        examples,
        *(_without(examples, i) for i in range(len(examples))),
        *([e] for e in examples),
    ]
    found: dict[str, ValueProgram] = {}
    for group in groups[:24]:
        for program, _ in islice(Values(step.control, group).hypotheses(), 3):
            found.setdefault(str(program), program)
    return list(found.values())[:10]


def _corrected(examples: Sequence[Example], place: int, value: Value) -> list[Example]:
    """The examples if one had had another value, from which the next then counts on."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=value), own) for context, own in later[:1]]
    return [*examples[:place], (examples[place][0], value), *later]


def _without(examples: Sequence[Example], place: int) -> list[Example]:
    """The examples if one had not been seen. The next can then no longer count on from it."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=None), value) for context, value in later[:1]]
    return [*examples[:place], *later]
