"""From an outline to the tree of statements: numbers, names, branches and expectations."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pbd.base import unique
from pbd.macros import presence
from pbd.macros.evidence import Evidence
from pbd.macros.folding import Fold, Outline
from pbd.macros.presence import Condition, Follows
from pbd.macros.records import Named
from pbd.macros.statements import (
    Block,
    Do,
    Emit,
    Expect,
    ForEach,
    If,
    ListEnd,
    Repeat,
    Statement,
    Step,
)
from pbd.macros.valuation import Valuation
from pbd.surfaces.base import READ, SET

_NEAR = 40
"""How many optional steps apart two may be, and still belong to one branch."""


def steps_of(outline: Outline) -> list[Step]:
    numbered = list(_numbered(outline, ""))
    names = unique(_name(evidence) for _, evidence in numbered)
    return [
        (Emit if e.verb == READ else Do)(e.ref, number, name, e.target, Valuation(e))
        for (number, e), name in zip(numbered, names, strict=True)
    ]


def _numbered(outline: Outline, prefix: str) -> Iterator[tuple[str, Evidence]]:
    for place, part in enumerate(outline, start=1):
        if isinstance(part, Fold):
            yield from _numbered(part.body, f"{prefix}{place}.")
        else:
            yield f"{prefix}{place}", part


def _name(evidence: Evidence) -> str:
    given = evidence.repairs_of(Named)
    return given[-1].name if given else evidence.seen[-1].control.title


@dataclass
class Assembler:
    steps: Mapping[Evidence, Step]
    commits: Collection[Step]
    pressed: frozenset[tuple[str, str]]
    """The kin and label of each control that was acted on."""

    def block(self, outline: Outline, prefix: str = "") -> Block:
        conditions = _conditions([self.steps[p] for p in outline if isinstance(p, Evidence)])
        block: list[Statement] = []
        for place, part in enumerate(outline, start=1):
            if isinstance(part, Fold):
                block.append(self._loop(part, f"{prefix}{place}"))
                continue
            step = self.steps[part]
            own: Block = (step, Expect(step, part.expectation)) if step in self.commits else (step,)
            if (test := conditions[step]) is presence.ALWAYS:
                block += own
            elif block and (longer := _extended(block[-1], test, own)):
                block[-1] = longer
            else:
                block.append(If(test, own))
        return tuple(block)

    def _loop(self, fold: Fold, number: str) -> ForEach | Repeat:
        shown = fold.repetition
        loop = ForEach(number, shown.over, self.block(fold.body, f"{number}."))
        if isinstance(shown.over, str):
            return loop
        pagers = tuple(seen.control for seen in shown.turns)
        return Repeat(loop, ListEnd(pagers, shown.shrinks, self.pressed))


def _extended(branch: Statement, test: Condition, own: Block) -> If | None:
    """The `If` just before, with a step that follows its fork."""
    if not isinstance(branch, If) or not isinstance(rule := test.rule, Follows):
        return None
    if not isinstance(fork := branch.then[0], Step) or fork.ref != rule.fork:
        return None
    if rule.along:  # After `otherwise` has begun, that would change the order.
        return None if branch.otherwise else If(branch.test, branch.then + own)
    return If(branch.test, branch.then, branch.otherwise + own)


def _conditions(steps: Sequence[Step]) -> dict[Step, Condition]:
    """A step that is sometimes left out follows an earlier press that comes and goes with it."""
    optional = [step for step in steps if step.evidence.absences]
    # A pass is known by its demonstration and its turn.
    done = {s: {(e.ref.demonstration, id(e.context.turn)) for e in s.seen} for s in optional}
    found = {}
    for place, step in enumerate(optional):
        rivals, fork = [], None
        for at in range(max(0, place - _NEAR), min(len(optional), place + _NEAR)):
            other = optional[at]
            is_as_many = len(other.seen) == len(step.evidence.absences)
            is_opposite = is_as_many and not done[other] & done[step]
            if is_opposite:
                rivals.append(other.target)
            may_be_fork = at < place and other.verb not in (SET, READ) and not fork
            if may_be_fork and (is_opposite or done[other] == done[step]):
                fork = Follows(other.ref, other.number, not is_opposite)
        found[step] = presence.learned(step.value, rivals, fork)
    return {step: found.get(step) or presence.learned(step.value, (), None) for step in steps}
