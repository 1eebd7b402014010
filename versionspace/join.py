"""Join: one program of each part, run side by side."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from versionspace.ranking import best_tuples
from versionspace.space import (
    EMPTY,
    MISSING,
    Hypothesis,
    In,
    Program,
    VersionSpace,
    Vote,
    combinations,
)
from versionspace.union import union

Left = TypeVar("Left")
Right = TypeVar("Right")
Outputs = tuple[Any, ...]


def join(*parts: VersionSpace[In, Any]) -> VersionSpace[In, Outputs]:
    """Every combination of the parts' programs. Its output is the tuple of theirs."""
    return EMPTY if any(part.collapsed for part in parts) else Join(parts)


def join_where(
    left: Mapping[Left, VersionSpace[In, Any]],
    right: Mapping[Right, VersionSpace[In, Any]],
    consistent: Callable[[Left, Right], bool],
) -> VersionSpace[In, Outputs]:
    """The join of two unions, without the combinations that `consistent` refuses.

    Each side gives its alternatives under keys, and the predicate sees only the keys. So the
    cost follows the number of keys, however many programs stand behind them.
    """
    return union(*(join(left[a], right[b]) for a in left for b in right if consistent(a, b)))


@dataclass(frozen=True)
class Joined:
    parts: tuple[Program, ...]

    def __call__(self, input: Any) -> Any:
        outputs = tuple(part(input) for part in self.parts)
        return MISSING if any(output is MISSING for output in outputs) else outputs

    def __str__(self) -> str:
        return "; ".join(map(str, self.parts))


@dataclass(frozen=True, repr=False, eq=False)
class Join(VersionSpace[In, Outputs]):
    parts: tuple[VersionSpace[In, Any], ...]

    @cached_property
    def count(self) -> int | float:
        return combinations(*(part.count for part in self.parts))

    @cached_property
    def log_weight(self) -> float:
        return sum(part.log_weight for part in self.parts)

    def _learn(self, input: In, output: Outputs) -> VersionSpace[In, Outputs]:
        if not self._fits(output):
            return EMPTY
        return join(*(part.learn(input, own) for part, own in zip(self.parts, output, strict=True)))

    def hypotheses(self) -> Iterator[Hypothesis]:
        for programs, share in best_tuples([part.hypotheses() for part in self.parts]):
            yield Hypothesis(Joined(programs), share)

    def votes(self, input: In) -> Iterator[Vote[Outputs]]:
        streams = [
            ((vote.output, vote.probability) for vote in part.votes(input)) for part in self.parts
        ]
        return (Vote(outputs, share) for outputs, share in best_tuples(streams))

    def probability(self, input: In, output: Outputs) -> float:
        if not self._fits(output):
            return 0
        pairs = zip(self.parts, output, strict=True)
        return math.prod(part.probability(input, own) for part, own in pairs)

    def _fits(self, output: object) -> bool:
        """In a union, a join also meets outputs that are meant for the other parts."""
        return isinstance(output, tuple) and len(output) == len(self.parts)
