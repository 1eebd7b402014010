"""What every version space can do."""

from __future__ import annotations

import enum
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")
Other = TypeVar("Other")


class _Missing(enum.Enum):
    MISSING = enum.auto()

    def __repr__(self) -> str:
        return "MISSING"


MISSING: Any = _Missing.MISSING
"""In an example, an output that was not observed. From a program, one that it cannot give."""


class Program(Protocol):
    """A function from input to output, whose `str` says what it does in plain words."""

    def __call__(self, input: Any, /) -> Any: ...


class Hypothesis(NamedTuple):
    program: Program
    probability: float

    def __str__(self) -> str:
        return f"{self.program} ({self.probability:.0%})"


@dataclass(frozen=True)
class Vote(Generic[Out]):
    output: Out
    probability: float
    """The pooled probability of all the programs that give this output."""


class VersionSpace(ABC, Generic[In, Out]):
    """An immutable set of programs, each with a prior weight. Outputs must be hashable."""

    @property
    @abstractmethod
    def count(self) -> int | float:
        """How many programs are left: infinity while a part still waits for its first example."""

    @property
    @abstractmethod
    def log_weight(self) -> float:
        """The log of the prior weight that is left."""

    @abstractmethod
    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]: ...

    @abstractmethod
    def hypotheses(self) -> Iterator[Hypothesis]:
        """The programs, most probable first. Lazy, so a vast space costs only what is taken."""

    @abstractmethod
    def votes(self, input: In) -> Iterator[Vote[Out]]:
        """The distinct outputs, most probable first. Lazy. Programs that can't tell abstain."""

    @abstractmethod
    def probability(self, input: In, output: Out) -> float:
        """The share of the vote that one output gets."""

    def learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        """The programs that give `output` for `input`."""
        return self if output is MISSING else self._learn(input, output)

    def learn_all(self, examples: Iterable[tuple[In, Out]]) -> VersionSpace[In, Out]:
        space = self
        for input, output in examples:
            space = space.learn(input, output)
        return space

    @property
    def collapsed(self) -> bool:
        """Whether the examples have ruled out every program."""
        return self.count == 0

    @property
    def converged(self) -> bool:
        """Whether exactly one program is left."""
        return self.count == 1

    def best(self, most: int = 5) -> list[Hypothesis]:
        return list(islice(self.hypotheses(), most))

    def predict(self, input: In) -> Out | None:
        """The most probable output, or None if no program gives one."""
        return next((vote.output for vote in self.votes(input)), None)

    def __or__(self, other: VersionSpace[In, Out]) -> VersionSpace[In, Out]:
        from versionspace.union import union  # The operators are themselves spaces.

        return union(self, other)

    def on(self, select: Callable[[Other], In]) -> VersionSpace[Other, Out]:
        """The same programs, run on a part of a larger input."""
        from versionspace.transform import transform

        return transform(self, input=select)

    def __repr__(self) -> str:
        best = "".join(f", best: {hypothesis}" for hypothesis in self.best(1))
        return f"<version space of {self.count} programs{best}>"


def combinations(*counts: int | float) -> int | float:
    """How many ways there are to take one of each. A count may be too large for a float."""
    return math.inf if math.inf in counts else math.prod(counts)


class _Empty(VersionSpace[Any, Any]):
    count = 0
    log_weight = -math.inf

    def _learn(self, input: Any, output: Any) -> VersionSpace[Any, Any]:
        return self

    def hypotheses(self) -> Iterator[Hypothesis]:
        return iter(())

    def votes(self, input: Any) -> Iterator[Vote[Any]]:
        return iter(())

    def probability(self, input: Any, output: Any) -> float:
        return 0


EMPTY: VersionSpace[Any, Any] = _Empty()
"""The collapsed space."""
