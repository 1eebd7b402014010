"""The rules that a run offers where a row's case is open. Choosing one settles every such row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pbd.controls.masking import holds_secret
from pbd.macros.conditions import Test, category
from pbd.macros.context import Context
from pbd.macros.kinds import Always, When
from pbd.macros.presence import Provided
from pbd.macros.proposals import Proposal
from pbd.macros.records import Ruled
from pbd.macros.sealing import same
from pbd.surfaces.base import SET

_MAX_RULES, _MAX_TRIED = 5, 30


def rules_for(proposal: Proposal, context: Context) -> list[tuple[str, Ruled]]:
    """In words, the likeliest first."""
    found = {"whether": _conditions, "value": _choices}.get(proposal.about)
    return list(islice(dict(found(proposal, context)).items(), _MAX_RULES)) if found else []


def _conditions(proposal: Proposal, context: Context) -> Iterator[tuple[str, Ruled]]:
    for rule, _ in proposal.entry.line.guard.given(context).space.best(_MAX_TRIED):
        if isinstance(rule, Provided) and (test := _sayable(rule.test, context)):
            ruling = Ruled(proposal.step.ref, "if" if rule.passes else "unless", test=test)
            yield f"From now on, do it {Provided(test, rule.passes)}", ruling


def _choices(proposal: Proposal, context: Context) -> Iterator[tuple[str, Ruled]]:
    step = proposal.step
    if step.verb != SET or step.value.ruling:
        return
    for program, _ in islice(step.value.values.given(context).hypotheses(), _MAX_TRIED):
        is_plain = all(isinstance(each, Always) for each in program.inner())
        if isinstance(program, When) and is_plain and (test := _sayable(program.test, context)):
            program = replace(program, test=test)
            if not holds_secret(str(program)):
                yield f"From now on, {program}", Ruled(step.ref, "pin", program)


def _sayable(test: Test, context: Context) -> Test | None:
    """A limit is left to narrow with each answer, as neither end of its gap need be the limit."""
    if test.relation in ("is above", "is at least") or test.variable.source == "screen":
        return None
    if same(test.operand, category(value := context.get(test.variable))):
        test = replace(test, operand=value)  # It may have been sealed.
    return None if holds_secret(test.operand) else test
