"""The smallest spaces: listed programs, and families that one example narrows to a list."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from versionspace.space import EMPTY, MISSING, Hypothesis, In, Out, Program, VersionSpace, Vote


def one_of(programs: Iterable[Program] | Mapping[Program, float]) -> VersionSpace[Any, Any]:
    """The given programs, with equal priors or in proportion to the mapping's values."""
    listed = list(programs.items()) if isinstance(programs, Mapping) else [(p, 1) for p in programs]
    if not all(0 < weight < math.inf for _, weight in listed):
        raise ValueError("one_of needs a positive weight for each program")
    total = sum(weight for _, weight in listed)
    return _listed([(program, weight / total) for program, weight in listed])


def family(
    fit: Callable[[In, Out], Iterable[Program]], words: str, *, chance: float = 1
) -> VersionSpace[In, Out]:
    """Infinitely many programs, of which `fit(input, output)` proposes those for one example.

    `chance` is the prior of each. Below 1, it favours rivals that need no fitted parameter.
    """
    if not 0 < chance < math.inf:
        raise ValueError("a family needs a positive chance for each program")
    return Family(fit, words, chance)


def constant(values: Iterable[Out] | None = None, *, chance: float = 1) -> VersionSpace[Any, Out]:
    """Always the same output: one of `values`, or anything at all."""
    if values is not None:
        return one_of(map(Constant, dict.fromkeys(values)))
    return family(lambda _, output: [Constant(output)], "some constant", chance=chance)


def delta(steps: Iterable[Any] | None = None, *, chance: float = 1) -> VersionSpace[Any, Any]:
    """The input plus a fixed step, for anything that subtracts, such as numbers and dates."""
    if steps is not None:
        return one_of(map(Delta, dict.fromkeys(steps)))

    def fit(input: Any, output: Any) -> list[Program]:
        try:
            return [Delta(output - input)]
        except TypeError:
            return []

    return family(fit, "add some fixed step", chance=chance)


@dataclass(frozen=True)
class Constant:
    value: Any

    def __call__(self, input: Any) -> Any:
        return self.value

    def __str__(self) -> str:
        return f"always {self.value!r}"


@dataclass(frozen=True)
class Delta:
    step: Any

    def __call__(self, input: Any) -> Any:
        try:
            result = input + self.step
        except (TypeError, OverflowError):
            return MISSING
        # Otherwise the step from 0.1 to 0.3 would not lead from 0.3 to 0.5.
        return round(result, 10) if isinstance(result, float) else result

    def __str__(self) -> str:
        # Not just the text after the sign: minus twelve hours prints as "-1 day, 12:00:00".
        verb, size = ("subtract", -self.step) if str(self.step)[0] == "-" else ("add", self.step)
        return f"{verb} {size:.10g}" if isinstance(size, float) else f"{verb} {size}"


def _listed(programs: list[tuple[Program, float]]) -> VersionSpace[Any, Any]:
    return Listed(tuple(sorted(programs, key=lambda each: -each[1]))) if programs else EMPTY


@dataclass(frozen=True, repr=False, eq=False)
class Listed(VersionSpace[In, Out]):
    programs: tuple[tuple[Program, float], ...]
    """Each with its prior, highest first."""

    @property
    def count(self) -> int:
        return len(self.programs)

    @property
    def log_weight(self) -> float:
        return math.log(self._total)

    @cached_property
    def _total(self) -> float:
        return sum(prior for _, prior in self.programs)

    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        return _listed([(program, p) for program, p in self.programs if program(input) == output])

    def hypotheses(self) -> Iterator[Hypothesis]:
        return (Hypothesis(program, prior / self._total) for program, prior in self.programs)

    def votes(self, input: In) -> Iterator[Vote[Out]]:
        tally: dict[Out, float] = {}
        for program, share in self.hypotheses():
            if (output := program(input)) is not MISSING:
                tally[output] = tally.get(output, 0) + share
        return (Vote(*each) for each in sorted(tally.items(), key=lambda each: -each[1]))

    def probability(self, input: In, output: Out) -> float:
        return sum(share for program, share in self.hypotheses() if program(input) == output)


@dataclass(frozen=True)
class Undecided:
    """Stands for all of a family's programs until it has seen an example."""

    words: str

    def __call__(self, input: Any) -> Any:
        return MISSING

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, repr=False, eq=False)
class Family(VersionSpace[In, Out]):
    fit: Callable[[In, Out], Iterable[Program]]
    words: str
    chance: float

    count = math.inf
    log_weight = 0.0

    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        fitted = _listed([(program, self.chance) for program in self.fit(input, output)])
        return fitted.learn(input, output)

    def hypotheses(self) -> Iterator[Hypothesis]:
        yield Hypothesis(Undecided(self.words), 1)

    def votes(self, input: In) -> Iterator[Vote[Out]]:
        return iter(())

    def probability(self, input: In, output: Out) -> float:
        return 0
