"""Conditionals, with the priors of CHINLE."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from versionspace.ranking import best_tuples
from versionspace.space import EMPTY, Hypothesis, In, Out, Program, VersionSpace, Vote, combinations
from versionspace.union import union

Variable = TypeVar("Variable", bound=Hashable)

CONDITIONAL_SHARE = 0.2
"""The prior of all conditionals together, when they compete with unconditional programs."""


@dataclass(frozen=True)
class Condition:
    words: str
    holds: Callable[[Any], bool] = field(compare=False)

    def __str__(self) -> str:
        return self.words


def equals(variable: str, value: Any) -> Condition:
    """For inputs that are mappings from variables to values."""
    return Condition(f"{variable} is {value!r}", lambda state: bool(state.get(variable) == value))


def by_recency(
    variables: Collection[Variable], changes: Sequence[Variable]
) -> dict[Variable, float]:
    """Priors for the variables that a condition might test, given their changes, oldest first.

    The last one changed gets a half, the one before a quarter, and so on. The untouched ones
    share what remains.
    """
    recent = [variable for variable in dict.fromkeys(reversed(changes)) if variable in variables]
    untouched = [variable for variable in variables if variable not in changes]
    priors = {variable: _halved(age) for age, variable in enumerate(recent, start=1)}
    priors |= {variable: _halved(len(recent)) / len(untouched) for variable in untouched}
    total = sum(priors.values())
    return {variable: prior / total for variable, prior in priors.items()}


def _halved(times: int) -> float:
    # After enough halvings a float is zero, and a prior must be positive.
    return 0.5 ** min(times, 500)


def branch(
    condition: Condition, then: VersionSpace[In, Out], otherwise: VersionSpace[In, Out]
) -> VersionSpace[In, Out]:
    """A program of `then` where the condition holds, and one of `otherwise` elsewhere."""
    return EMPTY if then.collapsed or otherwise.collapsed else Branch(condition, then, otherwise)


def conditional(
    conditions: Mapping[Condition, float],
    then: VersionSpace[In, Out],
    otherwise: VersionSpace[In, Out] | None = None,
) -> VersionSpace[In, Out]:
    """A branch on any one of the conditions, whose priors are the mapping's values."""
    otherwise = then if otherwise is None else otherwise
    branches = [branch(condition, then, otherwise) for condition in conditions]
    return union(*branches, weights=list(conditions.values()))


def maybe_conditional(
    space: VersionSpace[In, Out], conditions: Mapping[Condition, float]
) -> VersionSpace[In, Out]:
    """The programs of `space`, or less probably a choice between two of them."""
    weights = [1 - CONDITIONAL_SHARE, CONDITIONAL_SHARE]
    return union(space, conditional(conditions, space), weights=weights)


@dataclass(frozen=True)
class If:
    condition: Condition
    then: Program
    otherwise: Program

    def __call__(self, input: Any) -> Any:
        return (self.then if self.condition.holds(input) else self.otherwise)(input)

    def __str__(self) -> str:
        return f"if {self.condition}, {self.then}; otherwise {self.otherwise}"


@dataclass(frozen=True, repr=False, eq=False)
class Branch(VersionSpace[In, Out]):
    """A join in which each example reaches one side only."""

    condition: Condition
    then: VersionSpace[In, Out]
    otherwise: VersionSpace[In, Out]

    @property
    def count(self) -> int | float:
        return combinations(self.then.count, self.otherwise.count)

    @property
    def log_weight(self) -> float:
        return self.then.log_weight + self.otherwise.log_weight

    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        if self.condition.holds(input):
            return branch(self.condition, self.then.learn(input, output), self.otherwise)
        return branch(self.condition, self.then, self.otherwise.learn(input, output))

    def hypotheses(self) -> Iterator[Hypothesis]:
        for sides, share in best_tuples([self.then.hypotheses(), self.otherwise.hypotheses()]):
            yield Hypothesis(If(self.condition, *sides), share)

    def votes(self, input: In) -> Iterator[Vote[Out]]:
        return self._side(input).votes(input)

    def probability(self, input: In, output: Out) -> float:
        return self._side(input).probability(input, output)

    def _side(self, input: In) -> VersionSpace[In, Out]:
        return self.then if self.condition.holds(input) else self.otherwise
