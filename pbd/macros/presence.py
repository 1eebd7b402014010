"""Whether an optional step is done this time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import versionspace as vs
from pbd.macros.conditions import Test, columns, divisions
from pbd.macros.context import Context
from pbd.macros.targets import Target
from versionspace.bases import Undecided

Space = vs.VersionSpace[Context, bool]

_ADDED_LATER, _FORGOTTEN, _STRAY, _CONDITION, _ON_SCREEN, _WHIM = 0.15, 0.03, 0.02, 0.5, 0.6, 0.02
_SAME_BRANCH = 5


@dataclass(frozen=True)
class Settled:
    done: bool

    def __call__(self, context: Context) -> bool:
        return self.done

    def __str__(self) -> str:
        return "always" if self.done else "never"


@dataclass(frozen=True)
class Provided:
    test: Test
    passes: bool

    def __call__(self, context: Context) -> bool:
        return self.test(context) == self.passes

    def __str__(self) -> str:
        return f"{'if' if self.passes else 'unless'} {self.test}"


@dataclass(frozen=True)
class OnScreen:
    """Done if its own target is there, such as a dialog's button; or if another step's is not."""

    target: Target
    own: bool

    def __call__(self, context: Context) -> bool:
        return bool(self.target.find(context)) == self.own

    def __str__(self) -> str:
        return "if it is there" if self.own else f"if {self.target.best} is not there"


@dataclass(frozen=True)
class Follows:
    """Steps that come and go together are one branch, with one test at its fork."""

    fork: tuple[int, int]
    """The first event of the step that has the test."""
    number: str
    along: bool
    """False on the other branch."""

    def __call__(self, context: Context) -> bool:
        return (self.fork in context.taken) == self.along

    def __str__(self) -> str:
        return f"if step {self.number} was {'done' if self.along else 'left out'}"


ALWAYS: Space = vs.one_of([Settled(True)])
NEVER: Space = vs.one_of([Settled(False)])


def rules(
    examples: Sequence[tuple[Context, bool]],
    own: Target,
    rivals: Sequence[Target],
    fork: Follows | None,
) -> dict[vs.Program, float]:
    """The weights of the rules that give every example. `rivals` are other steps' targets."""
    done = sum(1 << place for place, (_, was_done) in enumerate(examples) if was_done)
    everything = (1 << len(examples)) - 1
    weights: dict[vs.Program, float] = {
        Undecided("no rule says when"): _WHIM * 0.5 ** min(len(examples), 500)
    }
    if fork:
        return weights | {fork: _SAME_BRANCH}
    for column in columns([context for context, _ in examples]):
        for test, bits, prior in divisions(column, lambda bits: bits in (done, everything ^ done)):
            weights[Provided(test, bits == done)] = _CONDITION * prior
    for program in [OnScreen(own, True), *(OnScreen(rival, False) for rival in rivals)]:
        if all(program(context) == was_done for context, was_done in examples):
            weights[program] = _ON_SCREEN
    return weights


def slips(done: Sequence[bool]) -> dict[vs.Program, float]:
    """People forget steps and take stray ones. Repair offers that; a run never assumes it."""
    first = done.index(True)
    forgotten = done[first:].count(False)
    return {
        Settled(True): (_ADDED_LATER if first else 1) * _FORGOTTEN ** min(forgotten, 99),
        Settled(False): _STRAY ** min(done.count(True), 99),
    }
