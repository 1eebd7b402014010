"""Union: a program of any one part."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from versionspace.ranking import log, log_sum, pooled
from versionspace.space import EMPTY, Hypothesis, In, Out, VersionSpace, Vote


def union(
    *parts: VersionSpace[In, Out], weights: Sequence[float] | None = None
) -> VersionSpace[In, Out]:
    """The programs of all the parts, which share the prior equally unless `weights` differ."""
    weights = [1.0] * len(parts) if weights is None else weights
    if len(weights) != len(parts) or not all(0 < weight < math.inf for weight in weights):
        raise ValueError(f"union needs a positive weight for each of its {len(parts)} parts")
    total = sum(weights)
    return _union([(part, log(w / total)) for part, w in zip(parts, weights, strict=True)])


def scaled(space: VersionSpace[In, Out], log_factor: float) -> VersionSpace[In, Out]:
    """The same programs with their priors multiplied, to weigh them against a union's others."""
    return _union([(space, log_factor)])


def _union(parts: list[tuple[VersionSpace[In, Out], float]]) -> VersionSpace[In, Out]:
    alive = tuple((part, prior) for part, prior in parts if not part.collapsed)
    return Union(alive) if alive else EMPTY


@dataclass(frozen=True, repr=False, eq=False)
class Union(VersionSpace[In, Out]):
    parts: tuple[tuple[VersionSpace[In, Out], float], ...]
    """Each with the log of its prior."""

    @cached_property
    def count(self) -> int | float:
        counts = [part.count for part, _ in self.parts]
        return math.inf if math.inf in counts else sum(counts)

    @cached_property
    def log_weight(self) -> float:
        return log_sum([prior + part.log_weight for part, prior in self.parts])

    @cached_property
    def _shares(self) -> list[tuple[VersionSpace[In, Out], float]]:
        return [
            (part, math.exp(prior + part.log_weight - self.log_weight))
            for part, prior in self.parts
        ]

    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        # Learning distributes over union, so nothing is enumerated.
        return _union([(part.learn(input, output), prior) for part, prior in self.parts])

    def hypotheses(self) -> Iterator[Hypothesis]:
        def weighted(part: VersionSpace[In, Out], share: float) -> Iterator[Hypothesis]:
            return (Hypothesis(program, share * p) for program, p in part.hypotheses())

        streams = [weighted(part, share) for part, share in self._shares]
        return iter(heapq.merge(*streams, key=lambda hypothesis: -hypothesis.probability))

    def votes(self, input: In) -> Iterator[Vote[Out]]:
        if len(self.parts) == 1:
            return self.parts[0][0].votes(input)
        return pooled(self._proposals(input), lambda output: self.probability(input, output))

    def probability(self, input: In, output: Out) -> float:
        return sum(share * part.probability(input, output) for part, share in self._shares)

    def _proposals(self, input: In) -> Iterator[tuple[Out, float]]:
        """Each part's outputs. One not yet seen can at most have every part's next vote."""
        streams = [part.votes(input) for part, _ in self._shares]
        heads: list[tuple[float, int, Out]] = []

        def advance(place: int) -> None:
            if (vote := next(streams[place], None)) is not None:
                share = self._shares[place][1] * vote.probability
                heapq.heappush(heads, (-share, place, vote.output))

        for place in range(len(streams)):
            advance(place)
        while heads:
            _, place, output = heapq.heappop(heads)
            advance(place)
            yield output, -sum(head[0] for head in heads)
