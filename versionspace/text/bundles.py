"""Bundles: factored sets of the pieces that can write one stretch of the output.

All learning after the first example, and all voting, is one operation: `split` a set by what its
members give for a row. Members that do not apply are gathered under None.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from versionspace.ranking import best_tuples
from versionspace.text.language import Between, Input, Part, Position, Row, Step

Option = TypeVar("Option", bound=Callable[[Any], Any] | None)

Memo = dict[tuple[Any, Any], Any]
"""Splits already made. Bundles share their stages, so each is worked out once for a row."""


class Options(Generic[Option]):
    """Alternative functions, each with its prior. None leaves the value as it is."""

    __slots__ = ("priors", "weight")

    def __init__(self, priors: Iterable[tuple[Option, float]]) -> None:
        self.priors = tuple(priors)
        self.weight = sum([prior for _, prior in self.priors])

    @property
    def count(self) -> int:
        return len(self.priors)

    def ranked(self) -> Iterator[tuple[Option, float]]:
        return iter(sorted(self.priors, key=lambda each: -each[1]))

    def split(self, value: Any, memo: Memo) -> dict[Any, Options[Option]]:
        split: dict[Any, Options[Option]] | None = memo.get((self, value))
        if split is None:
            groups: dict[Any, list[tuple[Option, float]]] = {}
            for option, prior in self.priors:
                result = value if option is None else option(value)
                groups.setdefault(result, []).append((option, prior))
            split = memo[self, value] = {
                result: self if len(groups) == 1 else Options(group)
                for result, group in groups.items()
            }
        return split


Steps = Options[Step | None]


@lru_cache(maxsize=512)
def only(step: Step) -> Steps:
    """Cached, because bundles that share a stage also share the work of splitting it."""
    return Options([(step, 1.0)])


class Cuts(NamedTuple):
    """The text between any of the starts and any of the ends."""

    starts: Options[Position]
    ends: Options[Position]

    @property
    def weight(self) -> float:
        return self.starts.weight * self.ends.weight

    def ranked(self) -> Iterator[tuple[Step, float]]:
        pairs = best_tuples([self.starts.ranked(), self.ends.ranked()])
        return ((Between(*pair), prior) for pair, prior in pairs)


Stage = Steps | Cuts


def _size(stage: Stage) -> int:
    return stage.starts.count * stage.ends.count if isinstance(stage, Cuts) else stage.count


def _split(stage: Stage, value: Any, memo: Memo) -> Iterable[tuple[Any, Stage]]:
    if value is None:
        return [(None, stage)]
    if not isinstance(stage, Cuts):
        return stage.split(value, memo).items()
    return [
        (None if start is None or end is None or start > end else value[start:end], Cuts(a, b))
        for start, a in stage.starts.split(value, memo).items()
        for end, b in stage.ends.split(value, memo).items()
    ]


@dataclass(frozen=True, eq=False)
class Pipelines:
    """One input, passed through any one step of each stage."""

    input: Input
    stages: tuple[Stage, ...]
    prior: float

    @property
    def count(self) -> int:
        return math.prod(map(_size, self.stages))

    @cached_property
    def log_weight(self) -> float:
        return math.log(self.prior * math.prod([stage.weight for stage in self.stages]))

    def ranked(self) -> Iterator[tuple[Part | str, float]]:
        """The pieces with their log priors, highest first."""
        for steps, prior in best_tuples([stage.ranked() for stage in self.stages]):
            yield Part(self.input, tuple(filter(None, steps))), math.log(self.prior * prior)

    def split(self, row: Row, memo: Memo) -> Iterator[tuple[str | None, Bundle]]:
        reached: list[tuple[Any, tuple[Stage, ...]]] = [(self.input(row), ())]
        for stage in self.stages:
            reached = [
                (result, (*taken, part))
                for value, taken in reached
                for result, part in _split(stage, value, memo)
            ]
        for text, stages in reached:
            yield text, self if len(reached) == 1 else Pipelines(self.input, stages, self.prior)

    def shares(self, row: Row, memo: Memo) -> dict[str, float]:
        """The share of the weight behind each text: `split`, without building the parts."""
        first = self.input(row)
        shares: dict[Any, float] = {} if first is None else {first: 1.0}
        for stage in self.stages:
            before, shares, whole = shares, {}, stage.weight
            for value, share in before.items():
                for result, part in _split(stage, value, memo):
                    if result is not None:
                        shares[result] = shares.get(result, 0) + share * part.weight / whole
        return shares


@dataclass(frozen=True, eq=False)
class Fixed:
    """The same text for every row."""

    text: str
    log_weight: float

    count = 1

    def ranked(self) -> Iterator[tuple[Part | str, float]]:
        yield self.text, self.log_weight

    def split(self, row: Row, memo: Memo) -> Iterator[tuple[str | None, Bundle]]:
        yield self.text, self

    def shares(self, row: Row, memo: Memo) -> dict[str, float]:
        return {self.text: 1.0}


Bundle = Pipelines | Fixed


class Fit(NamedTuple):
    """A way from an input to `output[start:end]`."""

    start: int
    end: int
    stages: tuple[Stage, ...]
    prior: float = 1


def grouped(priors: Iterable[tuple[Step | None, float]], value: Any) -> dict[Any, Steps]:
    """The steps that apply to the value, under their results."""
    split = Options(priors).split(value, {})
    return {result: steps for result, steps in split.items() if result is not None}
