"""Whether an optional step is done this time."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import versionspace as vs
from pbd.controls.masking import hidden
from pbd.macros.conditions import Column, Test, columns, divisions, recurring
from pbd.macros.context import Context
from pbd.macros.targets import Target
from pbd.macros.valuation import Valuation
from pbd.macros.variables import Variable
from versionspace.bases import Undecided

Space = vs.VersionSpace[Context, bool]

_ADDED_LATER, _FORGOTTEN, _STRAY, _CONDITION, _ON_SCREEN, _WHIM = 0.15, 0.03, 0.02, 0.5, 0.6, 0.02
_SAME_BRANCH = 5
_UNLESS = 0.99
"""Of two rules that say the same, the one with “if” is shown."""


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


@dataclass(frozen=True, eq=False)
class Condition:
    """The rules that may say whether a step is done, each with its weight."""

    weights: Mapping[vs.Program, float]
    examples: Sequence[tuple[Context, bool]] = ()
    """Each time that it could have been done, and whether it was."""

    @cached_property
    def space(self) -> Space:
        return vs.one_of(self.weights)

    @cached_property
    def rule(self) -> vs.Program:
        """The likeliest."""
        return self.space.best(1)[0].program

    @cached_property
    def columns(self) -> list[Column]:
        return list(columns([context for context, _ in self.examples])) if self.examples else []

    def given(self, context: Context) -> Condition:
        """With what a new row reveals: a column whose value comes again is a category."""
        if isinstance(self.rule, Follows) or not (variables := recurring(self.columns, context)):
            return self
        return Condition({**self.weights, **_tests(self.examples, variables)}, self.examples)

    def probability(self, context: Context, done: bool) -> float:
        """A column that has only just turned out to be a category can cast doubt, and no more."""
        return min(each.space.probability(context, done) for each in {self, self.given(context)})

    @property
    def is_undecided(self) -> bool:
        return isinstance(self.rule, Undecided)

    @property
    def is_never(self) -> bool:
        return self.rule == Settled(False)

    def qualifying(self, sentence: str) -> str:
        if isinstance(self.rule, Settled):
            return sentence if self.rule.done else f"(Left out: {sentence})"
        return hidden(f"{sentence}, {'if you say so' if self.is_undecided else self.rule}")

    def heading(self, fork: Target) -> str:
        """For a branch of several steps, of which the first acts on `fork`."""
        words = "if you say so" if self.is_undecided else str(self.rule)
        if isinstance(self.rule, OnScreen) and self.rule.own:
            words = f"if {fork.best} is there"
        return words[0].upper() + words[1:]


def only(rule: vs.Program) -> Condition:
    return Condition({rule: 1})


ALWAYS, NEVER = only(Settled(True)), only(Settled(False))


def learned(value: Valuation, rivals: Sequence[Target], fork: Follows | None) -> Condition:
    """`rivals` are the targets of the steps that it may be an alternative to."""
    evidence = value.evidence
    if ruling := evidence.presence_ruling:
        if ruling.test:
            return only(Provided(ruling.test, ruling.ruling == "if"))
        return NEVER if ruling.ruling == "never" else ALWAYS
    if not value.skipped:
        return ALWAYS
    timeline = [(seen.ref.demonstration, seen.context, True) for seen in evidence.seen]
    timeline += [(number, context, False) for number, context in value.skipped]
    examples = [each[1:] for each in sorted(timeline, key=lambda each: each[0])]
    examples += [(context, answer.done) for context, answer in evidence.answers]
    weights: dict[vs.Program, float] = {
        Undecided("no rule says when"): _WHIM * 0.5 ** min(len(examples), 500)
    }
    if fork:
        return Condition(weights | {fork: _SAME_BRANCH}, examples)
    weights |= _tests(examples)
    for rule in [OnScreen(evidence.target, True), *(OnScreen(rival, False) for rival in rivals)]:
        if all(rule(context) == was_done for context, was_done in examples):
            weights[rule] = _ON_SCREEN
    return Condition(weights, examples)


def _tests(
    examples: Sequence[tuple[Context, bool]], categories: Collection[Variable] = ()
) -> dict[vs.Program, float]:
    done = sum(1 << place for place, (_, was_done) in enumerate(examples) if was_done)
    either = done, ((1 << len(examples)) - 1) ^ done
    return {
        Provided(test, bits == done): _CONDITION * prior * (1 if bits == done else _UNLESS)
        for column in columns([context for context, _ in examples], categories)
        for test, bits, prior in divisions(column, either.__contains__)
    }


def slips(done: Sequence[bool]) -> dict[vs.Program, float]:
    """People forget steps and take stray ones. Repair offers that; a run never assumes it."""
    first = done.index(True)
    forgotten = done[first:].count(False)
    return {
        Settled(True): (_ADDED_LATER if first else 1) * _FORGOTTEN ** min(forgotten, 99),
        Settled(False): _STRAY ** min(done.count(True), 99),
    }
