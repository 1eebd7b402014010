"""A partial program as a form that asks only for what is unknown."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from pbd.controls.masking import holds_secret
from pbd.controls.values import YES_OR_NO, Inputs, as_inputs, quoted, typed
from pbd.forms.spec import ControlSpec
from pbd.macros import refusals, statements
from pbd.macros.kinds import Copy
from pbd.macros.macro import Macro, RunCallbacks, RunError
from pbd.macros.presence import ALWAYS, NEVER, Condition
from pbd.macros.program import Program
from pbd.macros.progress import Progress
from pbd.macros.spaces import SETTLED
from pbd.macros.statements import Step, sentences
from pbd.surfaces.base import Control, Surface, Value
from versionspace import MISSING

_PROMPT = re.compile(r"\W*$|\W*(please|choose|select|pick|bitte|choisi|seleccion)", re.IGNORECASE)


def questions(macro: Macro, given: Mapping[str, object]) -> list[ControlSpec]:
    """A node for each input, open value and undecided step. Its label is the input's name."""
    return [question(name, *asked) for name, asked in _unknown(macro, given).items()]


def _unknown(macro: Macro, given: Mapping[str, object]) -> dict[str, tuple[Control, Value]]:
    """In the order of their steps, each with a control for it and the best guess."""
    program, known = macro.program, macro.with_secrets(as_inputs(given))
    asked = {name: _for_input(macro, name) for name in program.needs if name not in known}
    # A loop's open step may need another answer on each pass, so it is asked during the run.
    for step, guard, _ in statements.lines(program.tree):
        if not isinstance(step, Step):
            continue
        if guard.is_undecided and step.switch not in known:
            asked[step.switch] = YES_OR_NO, True
        if step.value.is_open and step.name not in known:
            asked[step.name] = step.control, _best_guess(step, program.last_value(step))
    used = [name for step in program.steps for name in _names_for(program, step)]
    return {n: asked[n] for n in sorted(asked, key=lambda n: used.index(n) if n in used else -1)}


def _for_input(macro: Macro, name: str) -> tuple[Control, Value]:
    if name in macro.history.secrets:
        return Control("", "secret"), None
    copies = (s for s in macro.program.steps if not s.value.is_open and _copied_input(s) == name)
    control = next((step.control for step in copies), Control("", "text"))
    latest = [each.inputs[name] for each in macro.history.finished if name in each.inputs][-1]
    return control, "; ".join(latest) if isinstance(latest, tuple) else latest


def _names_for(program: Program, step: Step) -> list[str]:
    inputs = sorted(filter(None, (each.input for each in program.variables(step))))
    return [step.switch, *inputs, step.name]


def _best_guess(step: Step, last: Value) -> Value:
    context = step.value.typed_context(step.seen[-1].context, last)
    votes = (step.value.slip.mended if step.value.slip else step.value.values).vote(context, 1)
    if step.value.slip:  # Another row's value would be no better a guess than the slip.
        return None if step.value.variables else next((vote.output for vote in votes), None)
    return votes[0].output if votes and votes[0].probability > 0.3 else last


def question(name: str, control: Control, guess: Value) -> ControlSpec:
    has_no_options = control.type in ("choice", "choices") and not control.options
    kind = "text" if control.type in ("output", "action") or has_no_options else control.type
    fields: dict[str, Any] = {"type": kind, "label": name, "id": f"q{zlib.crc32(name.encode()):x}"}
    fields |= {"min": control.least, "max": control.most, "whole": control.whole}
    fields["options"] = _without_prompt(control) if kind.startswith("choice") else ()
    try:
        return ControlSpec(
            **fields, default=None if holds_secret(guess) or kind == "secret" else guess
        )
    except ValueError:  # Last time's input was spelled in a way that the control does not take.
        return ControlSpec(**fields)


def _without_prompt(control: Control) -> tuple[str, ...]:
    """“Choose one” has no code, but nor has a filter's “All”, which is a real answer."""
    first, *others = control.options
    is_prompt = control.codes[:1] == ("",) and others and _PROMPT.match(first)
    return tuple(others) if is_prompt else control.options


class Plan(NamedTuple):
    lines: list[str]
    doubt: str = ""
    """Why a run would have to ask, or fail. It completes “It would stop …”."""


def plan(macro: Macro, stand_in: Surface | None, inputs: Mapping[str, object]) -> Plan:
    """What a run would do: as rehearsed on a stand-in, or without one, in the program's words."""
    steps = macro.program.steps
    if stand_in is None:
        known = macro.with_secrets(as_inputs(inputs))
        lines = list(map(Progress(macro.program, known).redacted, _filled_in(macro, known)))
        unknown = ", ".join(f"“{name}”" for name in _unknown(macro, inputs))
        if unknown:
            return Plan(lines, f"for want of {unknown}.")
        if reason := refusals.unfit_inputs(macro.program, known):
            return Plan(lines, f"at once: {reason}")
        stops = ((step, refusals.needs_a_person(macro.program, step, known)) for step in steps)
        return Plan(lines, next((f"at step {s.number}: {why}." for s, why in stops if why), ""))
    lines = []
    try:
        stand_in.reset()
        macro.run(stand_in, inputs, callbacks=RunCallbacks(did=lines.append), rehearsing=True)
    except RunError as error:
        if error.proposal is None:
            return Plan([], f"at once: {error}")
        # After a press, the rest may depend on what it did, which a rehearsal can't know.
        start = steps.index(error.proposal.step) if error.proposal.step in steps else 0
        rest = [f"Then: {macro.program.line(step)}" for step in steps[start:]]
        is_certain = not error.acted or error.proposal.step.value.is_open
        return Plan(lines + rest, f"at {error}" if is_certain else "")
    return Plan(lines)


def _filled_in(macro: Macro, known: Inputs) -> Iterator[str]:
    """The program's sentences, with all that the inputs decide in its place. The others follow."""
    program, used = macro.program, set()

    def say(step: Step, guard: Condition) -> str:
        sentence = step.sentence()
        if (value := _foreseen(program, step, known)) is not MISSING:
            used.update([step.name, *(variable.name for variable in step.value.variables)])
            sentence = step.sentence(quoted(value))
        with suppress(KeyError, ValueError):
            guard = ALWAYS if typed(YES_OR_NO, known[step.switch]) else NEVER
        return guard.qualifying(sentence)

    yield from sentences(program.tree, say)
    for name in program.needs:
        if name in known and name not in used:
            yield f"With “{name}” as {quoted(known[name])}"


def _foreseen(program: Program, step: Step, known: Inputs) -> Any:
    """A step's value, or MISSING if it takes more than the inputs to know."""
    value, history = step.value, program.history
    if step.takes_value and step.name in known and step.name not in history.input_names:
        return known[step.name]
    if (source := _copied_input(step)) in known:
        return known[source]
    # What is made from a secret would not be recognised as one, and so would not be hidden.
    uses_secret = any(variable.name in history.secrets for variable in value.variables)
    is_from_inputs = {variable.source for variable in value.variables} == {"input"}
    if not is_from_inputs or uses_secret or program.looks_at_screen(step) or value.counts_on:
        return MISSING
    votes = value.vote(value.typed_context(replace(step.seen[-1].context, inputs=known), None))
    return votes[0].output if votes and votes[0].probability >= SETTLED else MISSING


def _copied_input(step: Step) -> str:
    """The name of the input or answer that is the step's value as it stands, if there is one."""
    if step.value.is_open:
        return step.name
    program = step.value.hypotheses[0][0] if step.value.hypotheses else None
    if isinstance(program, Copy) and program.variable.source == "input":
        return program.variable.name
    return ""
