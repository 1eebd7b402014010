"""A step's version space of values: the union of all that each kind of program makes of it.

Weights are joint probabilities of a program and the examples. A rival that explains nothing,
and abstains, keeps a coincidence from passing for certainty.
"""

from __future__ import annotations

import difflib
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import versionspace as vs
from pbd.controls.values import as_text
from pbd.macros.conditions import Column, columns, recurring
from pbd.macros.context import Context
from pbd.macros.kinds import KINDS, Advance, Always, ValueProgram
from pbd.macros.kinds.base import Example, Space, as_program, chance, either, weighted
from pbd.macros.kinds.plain import Weights, by_examples, copies_an_input
from pbd.macros.variables import Variable
from pbd.surfaces.base import Control, Value
from versionspace.ranking import log_sum

SETTLED = 0.7
"""The share of a vote from which it is acted on without asking."""

_ARBITRARY = 0.05
_AMPLE = 5
_SLIP = 0.02
"""How often a person enters a wrong value."""


@dataclass(eq=False)
class Values:
    """A step's examples, and what is learned from them. A set of examples is a bit for each."""

    control: Control
    examples: Sequence[Example]
    categories: frozenset[Variable] = frozenset()
    """The variables that are known to have few values, though the examples repeat none."""
    partial: dict[int, Space] = field(default_factory=dict, init=False)
    """Spaces that kinds have learned for only some of the examples."""
    _variants: dict[frozenset[Variable], Values] = field(default_factory=dict, init=False)

    def given(self, context: Context) -> Values:
        """With what a new row reveals: a column whose value comes again is a category."""
        return self.with_categories(recurring(self.columns, context)) if self.has_cases else self

    def with_categories(self, variables: frozenset[Variable]) -> Values:
        if variables and variables not in self._variants:
            self._variants[variables] = Values(self.control, self.examples, variables)
        return self._variants.get(variables, self)

    @cached_property
    def has_cases(self) -> bool:
        """True if it goes back and forth between a few values, and is no copy."""
        distinct = {value for _, value in self.examples}
        return 1 < len(distinct) < len(self.examples) and not self.plain()

    @cached_property
    def everything(self) -> int:
        return (1 << len(self.examples)) - 1

    @cached_property
    def chances(self) -> list[float]:
        """How likely each example's value is, if it is arbitrary."""
        return [chance(self.control, value) for _, value in self.examples]

    @cached_property
    def columns(self) -> list[Column]:
        return list(columns([context for context, _ in self.examples], self.categories))

    @cached_property
    def _plain(self) -> dict[int, Weights]:
        return by_examples(self)

    def plain(self, wanted: int | None = None) -> Weights:
        """The constants and copies that give these examples, or all of them."""
        wanted = self.everything if wanted is None else wanted
        covering = (each for bits, each in self._plain.items() if bits & wanted == wanted)
        return {program: weight for each in covering for program, weight in each.items()}

    @cached_property
    def is_evident(self) -> bool:
        """True if a cheap rule is beyond doubt, so that nothing costly need be tried."""
        repeats = len(self.examples) > 1 and len({value for _, value in self.examples}) == 1
        return repeats or any(map(copies_an_input, self.plain())) or self.is_corroborated

    @cached_property
    def is_corroborated(self) -> bool:
        """True for a long series, and for a test between constants that each came repeatedly."""
        if len(self.examples) < _AMPLE:
            return False
        groups: dict[Value, int] = defaultdict(int)
        for place, (_, value) in enumerate(self.examples):
            groups[value] |= 1 << place
        if len(groups) == 2 and all(bits.bit_count() > 1 for bits in groups.values()):
            sides = set(groups.values())
            return any(not sides.isdisjoint(column.groups.values()) for column in self.columns)
        return not Advance.learn(self).collapsed

    @cached_property
    def is_a_copy_but_once(self) -> bool:
        """Whether an input is copied in all the examples but one."""
        copied = (bits for bits, each in self._plain.items() if any(map(copies_an_input, each)))
        return any((self.everything ^ bits).bit_count() == 1 for bits in copied)

    @cached_property
    def explained(self) -> Space:
        """The programs that give every example."""
        return either(*(kind.learn(self) for kind in KINDS)) if self.examples else vs.EMPTY

    @property
    def log_patternless(self) -> float:
        return math.log(_ARBITRARY) + sum(map(math.log, self.chances))

    def _logs_of_slips(self) -> Iterator[float]:
        """The weight of each simple rule that would give all the examples, but for one slip."""
        if len(self.examples) <= 2 or self.explained.collapsed:
            return
        plain = ((bits, weighted(weights)) for bits, weights in self._plain.items())
        for bits, space in (*plain, *self.partial.items()):
            if (missed := self.everything ^ bits).bit_count() == 1 and not space.collapsed:
                context, value = self.examples[missed.bit_length() - 1]
                meant = next((vote.output for vote in space.votes(context)), vs.MISSING)
                yield space.log_weight + log_slip(self.control, value, meant)

    @cached_property
    def space(self) -> Space:
        log_abstaining = log_sum([self.log_patternless, *self._logs_of_slips()])
        return either(self.explained, vs.scaled(vs.constant(), log_abstaining))

    @cached_property
    def certainty(self) -> float:
        """The probability that some rule is at work."""
        return math.exp(self.explained.log_weight - self.space.log_weight)

    def untried(self, value: Value) -> float:
        """The share of the vote that is for this value only as a constant that was seen once."""
        if len(self.examples) != 1 or not (weight := self.plain().get(Always(value))):
            return 0
        return math.exp(math.log(weight) - self.space.log_weight)

    def vote(self, context: Context, maximum: int = 3) -> list[vs.Vote[Value]]:
        votes = islice(self.space.votes(context), maximum)
        return [vote for vote in votes if vote.output is not vs.MISSING]

    def wary_vote(self, context: Context) -> list[vs.Vote[Value]]:
        """A column that has only just turned out to be a category can cast doubt, and no more."""
        votes = self.vote(context)
        if (wider := self.given(context)) is self or not votes or votes[0].probability < SETTLED:
            return votes
        others = wider.vote(context)
        is_upheld = others and others[0].output == votes[0].output
        if is_upheld and others[0].probability >= SETTLED:
            return votes
        return [vs.Vote(v.output, min(v.probability, 0.5)) for v in others]

    def hypotheses(self) -> Iterator[tuple[ValueProgram, float]]:
        for hypothesis, probability in self.explained.hypotheses():
            if program := as_program(hypothesis):
                yield program, probability * self.certainty


def log_slip(control: Control, value: Value, meant: Value) -> float:
    """How likely a slip is that gives this value. Most are near the mark, as a digit too many."""
    likelihood = chance(control, value)
    if meant is not vs.MISSING and not control.options:
        near = difflib.SequenceMatcher(None, as_text(value)[:200], as_text(meant)[:200]).ratio()
        likelihood = max(likelihood, 0.05 * near**4)
    return math.log(_SLIP * likelihood)
