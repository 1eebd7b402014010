"""Where a program's spaces have collapsed, and which demonstrated value is likeliest a slip."""

from __future__ import annotations

import difflib
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbd.macros import presence
from pbd.macros.masking import hidden
from pbd.macros.program import Program
from pbd.macros.programs import ValueProgram
from pbd.macros.records import Corrected, Ruled
from pbd.macros.spaces import SLIP, Values, chance, without
from pbd.macros.steps import SETTLED, Step
from pbd.macros.values import as_text, quoted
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


def is_collapsed(step: Step) -> bool:
    """Whether no program gives all its values, and the person has not yet said what to do."""
    return step.takes_value and not step.ruling("pin", "ask") and step.values.explained.collapsed


def _wrong_values(step: Step) -> Iterator[Suspect]:
    """Weigh each example's being a slip against their all being right, or all arbitrary."""
    examples = [example for _, example in step.shown]
    if not step.takes_value or step.ruling("pin", "ask") or len(examples) < 2:
        return
    whole = step.values.explained.log_weight
    if whole > math.log(SLIP * max(chance(step.control, value) for _, value in examples)):
        return  # No slip could be likelier than what already explains them all.
    rivals = []
    for place, (ref, (context, value)) in enumerate(step.shown):
        rest = Values(step.control, without(examples, place))
        if ref is None or rest.explained.collapsed:
            continue
        expected = next((vote.output for vote in rest.vote(context, 1)), MISSING)
        if expected == value:
            continue
        # A slip is usually near the mark: a digit too many, or two letters swapped.
        near = (
            0.0
            if expected is MISSING
            else difflib.SequenceMatcher(
                None, as_text(value)[:200], as_text(expected)[:200]
            ).ratio()
        )
        likelihood = max(chance(step.control, value), 0.05 * near**4)
        rivals.append(
            (ref, value, expected, rest.explained.log_weight + math.log(SLIP * likelihood))
        )
    total = log_sum([whole, step.values.log_patternless, *(weight for *_, weight in rivals)])
    for ref, value, expected, weight in rivals:
        if (probability := math.exp(weight - total)) > 0.02:
            instead = (
                "" if expected is MISSING else f", where the others lead to {quoted(expected)}"
            )
            words = f"Demonstration {ref.demonstration} has {quoted(value)} in step {step.number}"
            remedy = (
                Corrected(ref, remove=True) if expected is MISSING else Corrected(ref, expected)
            )
            yield Suspect(step, ref.demonstration, remedy, probability, hidden(words + instead))


def _wrong_steps(step: Step) -> Iterator[Suspect]:
    if not step.skipped or step.ruling("always", "default", "never"):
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
        *(without(examples, i) for i in range(len(examples))),
        *([e] for e in examples),
    ]
    found: dict[str, ValueProgram] = {}
    for group in groups[:24]:
        for program, _ in islice(Values(step.control, group).hypotheses(), 3):
            found.setdefault(str(program), program)
    return list(found.values())[:10]
