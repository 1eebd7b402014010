"""Where a program's spaces have collapsed, and which demonstrated value is likeliest a slip."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbd.macros import presence
from pbd.macros.kinds import ValueProgram
from pbd.macros.program import Program
from pbd.macros.records import Corrected, Ruled
from pbd.macros.slips import without
from pbd.macros.spaces import Values
from pbd.macros.steps import SETTLED, Step
from versionspace import MISSING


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
    """Those that are probable, and so leave a step's value unknown."""
    found = (each for step in program.steps if step.slip for each in _wrong_values(step))
    return [each for each in found if each.probability > 0.5]


def is_collapsed(step: Step) -> bool:
    """Whether no program gives all its values, and the person has not yet said what to do."""
    return step.takes_value and not step.value_ruling and step.values.explained.collapsed


def _wrong_values(step: Step) -> Iterator[Suspect]:
    for slip in step.slips:
        ref = step.shown[slip.place][0]
        if ref is not None and slip.probability > 0.02:
            is_known = slip.meant is not MISSING
            remedy = Corrected(ref, slip.meant) if is_known else Corrected(ref, remove=True)
            yield Suspect(step, ref.demonstration, remedy, slip.probability, step.words_for(slip))


def _wrong_steps(step: Step) -> Iterator[Suspect]:
    if not step.skipped or step.presence_ruling:
        return
    chances = dict(step.presence_with_slips.best(50))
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
