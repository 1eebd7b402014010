"""What can be seen to go wrong before a run begins, so that it need not stop halfway."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

from pbd.controls.masking import hidden
from pbd.controls.values import Inputs, as_list, as_text
from pbd.macros.kinds import Transform
from pbd.macros.phrases import why_no_value
from pbd.macros.program import Program
from pbd.macros.statements import NEXT_PAGE, Step, steps_in
from pbd.macros.unused import Extra
from pbd.surfaces.base import MISSED, PRESS, SET

BY_HAND = "no run can do that. Demonstrate another way, or leave it out in `pbd repair`"


def unfit_inputs(program: Program, inputs: Inputs, extra: Mapping[str, Extra] = {}) -> str | None:
    """Why some of these inputs would be dropped. `extra` are a sheet's other cells."""
    doubts = (
        f"{doubt.words}. Demonstrate such a row, or say that it does not matter: "
        f'--ignore "{doubt.name}".'
        for doubt in program.unused.doubts(inputs, extra)
    )
    reasons = (*_overlong(program, inputs), *_uneven(program, inputs))
    reasons += (*_unsplit(program, inputs), *doubts)
    return hidden(reasons[0]) if reasons else None


def needs_a_person(program: Program, step: Step, inputs: Inputs) -> str | None:
    """Why a run could not get past the step by itself, whatever the screen showed."""
    if step.switch in inputs or program.guard(step).is_never:
        return None
    if step.verb == MISSED:
        return BY_HAND
    if program.guard(step).is_undecided:
        return whether(step)
    if step.value.slip and step.name not in inputs:
        return why_no_value(step, step.seen[-1].context, [])
    return program.misfits.get(step)


def whether(step: Step) -> str:
    if step.name == NEXT_PAGE:
        unknown = "the list goes on, and no demonstration went to its next page"
        return f"{unknown}. Show one that does, or give “{step.switch}”"
    return f"the demonstrations do not say whether to do it; give “{step.switch}”"


def _overlong(program: Program, inputs: Inputs) -> Iterator[str]:
    """A list that is entered without a loop has a step for each item that was shown."""
    looped = {loop.source for loop in program.loops} | _beside(program)
    for name in (name for name in program.needs if name in inputs and name not in looped):
        shown = max(len(as_list(d.inputs.get(name, ()))) for d in program.demonstrations)
        count = len(as_list(inputs[name]))
        if count > shown and _is_entered_by_parts(program, name, shown):
            yield (
                f"“{name}” has {count} items, but the macro has learned no loop over it "
                f"and would enter only {shown}. Demonstrate it with another number of items."
            )


def _is_entered_by_parts(program: Program, name: str, shown: int) -> bool:
    variables = {v for step in program.steps for v in program.variables(step) if v.input == name}
    if name in program.lists:
        return sum(variable.name != name for variable in variables) >= max(shown, 1)
    if shown < 2:
        return False
    cutting = [
        s
        for s in program.steps
        if s.value.hypotheses and isinstance(s.value.hypotheses[0][0], Transform)
    ]
    entered = {as_text(seen.value) for step in cutting for seen in step.seen}
    lists = (as_list(each.inputs[name]) for each in program.demonstrations if name in each.inputs)
    return all(len(items) < 2 or entered.issuperset(items) for items in lists)


def _unsplit(program: Program, inputs: Inputs) -> Iterator[str]:
    """In a record's lines, `a; b` is two items. No demonstration has shown what to do with two."""
    entering = (step for step in _in_lines(program) if step.verb == SET)
    used = {v.name for step in entering for v in step.value.variables if v.source == "input"}
    for name in sorted(used - program.lists - set(program.history.secrets)):
        shown = (as_text(each.inputs.get(name)) for each in program.demonstrations)
        if ";" in as_text(inputs.get(name)) and ";" not in "".join(shown):
            yield f"“{name}” has several items, and no demonstration had. Demonstrate such a row."


def _in_lines(program: Program) -> Iterator[Step]:
    """The steps in a loop over a list, or in a row that an earlier step added to a table."""
    if program.lists:
        yield from (step for loop in program.loops for step in steps_in(loop.body))
    added = {step.control.row_key for press, step in pairwise(program.steps) if _adds(press, step)}
    yield from (step for step in program.steps if step.control.row_key in added)


def _adds(press: Step, step: Step) -> bool:
    """Whether the step's row came with the press, whose button stayed to add more."""
    before, after = (each.seen[-1].context.state.by_key for each in (press, step))
    is_new = bool(step.control.row_key) and step.control.key not in before
    return press.verb == PRESS and is_new and press.control.key in after


def _beside(program: Program) -> set[str]:
    """The lists whose items are taken along in a loop over another."""
    return {
        v.name
        for step in program.steps
        for v in program.variables(step)
        if v.source == "item" and v.name
    }


def _uneven(program: Program, inputs: Inputs) -> Iterator[str]:
    for loop in program.loops:
        if not isinstance(over := loop.source, str):
            continue
        inside = (v for step in steps_in(loop.body) for v in program.variables(step))
        own = {v.name for v in inside if v.source == "item"}
        for name in sorted(own & _beside(program) - {each.source for each in program.loops}):
            ours, theirs = (len(as_list(inputs.get(each, ()))) for each in (over, name))
            shown = (
                (len(d.inputs.get(n, ())) for n in (over, name)) for d in program.demonstrations
            )
            may_be_shorter = any(first > second for first, second in shown)
            if theirs > ours or (theirs < ours and not may_be_shorter):
                yield f"“{over}” has {ours} items and “{name}” has {theirs}. They must match."
