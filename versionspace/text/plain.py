"""Programs without conditions, from before the first example on."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from versionspace.bases import Undecided
from versionspace.space import EMPTY, Hypothesis, VersionSpace, Vote
from versionspace.text.graph import Space
from versionspace.text.language import Concat, Input, Nothing, Row
from versionspace.text.seed import seed

Example = tuple[Row, str | None]

_NO_TEXT = 0.1
"""The prior that outputs are missing, or that they are empty."""


def inputs_of(row: Row, names: Sequence[str]) -> list[Input]:
    unnamed = ["the input"] if len(row) == 1 else [f"input {i + 1}" for i in range(len(row))]
    called = [*names[: len(row)], *unnamed[len(names) :]]
    return [Input(index, name) for index, name in enumerate(called)]


@dataclass(frozen=True, repr=False, eq=False)
class Unseeded(VersionSpace[Row, str | None]):
    """Waits for an output with some text in it, as only that can propose programs."""

    names: tuple[str, ...]
    waiting: tuple[Example, ...] = ()

    count = math.inf

    @property
    def log_weight(self) -> float:
        return math.log(_NO_TEXT) if self.waiting else 0

    def _learn(self, input: Row, output: str | None) -> Space:
        if output:
            return seed(inputs_of(input, self.names), input, output).learn_all(self.waiting)
        if self.waiting and self.waiting[0][1] != output:
            return EMPTY
        return replace(self, waiting=(*self.waiting, (input, output)))

    def hypotheses(self) -> Iterator[Hypothesis]:
        if not self.waiting:
            yield Hypothesis(Undecided("some text"), 1)
        else:
            yield Hypothesis(Nothing() if self.waiting[0][1] is None else Concat(()), 1)

    def votes(self, input: Row) -> Iterator[Vote[str | None]]:
        return (Vote(output, 1) for _, output in self.waiting[:1])

    def probability(self, input: Row, output: str | None) -> float:
        return sum(vote.probability for vote in self.votes(input) if vote.output == output)
