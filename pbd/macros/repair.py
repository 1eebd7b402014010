"""Where a program's spaces have collapsed, and which demonstrated value is likeliest a slip."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbd.base import InputError
from pbd.controls.values import number_in
from pbd.macros import presence
from pbd.macros.conditions import Test
from pbd.macros.history import History
from pbd.macros.kinds import Copy, ValueProgram
from pbd.macros.phrases import slip_words
from pbd.macros.program import Program
from pbd.macros.records import Corrected, Looped, Ruled
from pbd.macros.slips import without
from pbd.macros.spaces import SETTLED, Values
from pbd.macros.statements import Step
from pbd.macros.variables import Variable
from versionspace import MISSING, one_of


class Suspect(NamedTuple):
    step: Step
    demonstration: int
    remedy: Corrected | Ruled
    probability: float
    words: str


def suspects(program: Program) -> list[Suspect]:
    """The likeliest slip first."""
    found = [
        each
        for step in program.steps
        for each in (*_wrong_values(step), *_wrong_steps(step, program))
    ]
    return sorted(found, key=lambda each: -each.probability)


def likely_slips(program: Program) -> list[Suspect]:
    """Those that are probable, and so leave a step's value unknown."""
    found = (each for step in program.steps if step.value.slip for each in _wrong_values(step))
    return [each for each in found if each.probability > 0.5]


def is_collapsed(step: Step) -> bool:
    """Whether no program gives all its values, and the person has not yet said what to do."""
    return step.takes_value and not step.value.ruling and step.value.values.explained.collapsed


def _wrong_values(step: Step) -> Iterator[Suspect]:
    for slip in step.value.slips:
        ref = step.value.shown[slip.place][0]
        if ref is not None and slip.probability > 0.02:
            is_known = slip.meant is not MISSING
            remedy = Corrected(ref, slip.meant) if is_known else Corrected(ref, remove=True)
            yield Suspect(step, ref.demonstration, remedy, slip.probability, slip_words(step, slip))


def _wrong_steps(step: Step, program: Program) -> Iterator[Suspect]:
    if not step.value.skipped or step.evidence.presence_ruling:
        return
    if isinstance((own := program.guard(step)).rule, presence.Follows):
        return  # It stands or falls with its fork.
    with_slips = {**own.weights, **presence.slips([done for _, done in own.examples])}
    chances = dict(one_of(with_slips).best(50))
    first = step.ref.demonstration
    forgotten = [
        number for number, _ in step.value.skipped if number > first or len(step.value.skipped) == 1
    ]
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


def pinnable(step: Step, history: History) -> list[ValueProgram]:
    """Hypotheses to choose from: the survivors, then those that fewer examples would allow."""
    examples = [example for _, example in step.value.shown]
    groups = [
        examples,
        *(without(examples, i) for i in range(len(examples))),
        *([e] for e in examples),
    ]
    found: dict[str, ValueProgram] = {}
    for group in groups[:24]:
        for program, _ in islice(Values(step.control, group).hypotheses(), 3):
            found.setdefault(str(program), program)
    names = (name for name in history.input_names if name not in history.secrets)
    copies = {str(copy): copy for copy in (Copy(Variable("input", name)) for name in names)}
    return list((dict(islice(found.items(), 10)) | copies).values())


def stated_condition(step: Step, name: str, text: str) -> Ruled:
    """From what a person writes of an input: `> 1000`, `Business`, `not empty` and so on."""
    variable = Variable("input", name)
    match = re.fullmatch(r"(not |!=|[<>]=?|=|)\s*(.+)", text.strip(), re.IGNORECASE)
    if match is None or (match[1][:1] in ("<", ">") and number_in(match[2]) is None):
        raise InputError("Write a value, `empty`, or a limit such as `> 1000`. `not` may go first.")
    sign, operand = match[1].lower(), match[2]
    if sign in (">", "<="):
        test = Test(variable, "is above", number_in(operand))
    elif sign in (">=", "<"):
        test = Test(variable, "is at least", number_in(operand))
    else:
        test = Test(variable, "is empty") if operand == "empty" else Test(variable, "is", operand)
    return Ruled(step.ref, "unless" if sign in ("not ", "!=", "<", "<=") else "if", test=test)


def stated_loop(first: Step, last: Step, name: str) -> Looped:
    for start in first.seen:
        for end in (s for s in last.seen if s.ref.demonstration == start.ref.demonstration):
            return Looped(start.ref, end.ref, name)
    raise InputError("No demonstration has both of these steps.")
