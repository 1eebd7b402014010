"""Whole programs. Each gives None for a row that it does not apply to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .conditions import Check
from .step import Step, require

Row = Sequence[str | None]


@dataclass(frozen=True)
class Input:
    index: int
    name: str

    def __post_init__(self) -> None:
        require(self.index >= 0, "inputs are numbered from 0")

    def __call__(self, row: Row) -> str | None:
        return row[self.index] if self.index < len(row) else None


@dataclass(frozen=True)
class Part:
    """One input, passed through some steps."""

    input: Input
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        given = ["text", *(step.gives for step in self.steps)]
        taken = [*(step.takes for step in self.steps), "text"]
        require(given == taken, "steps must lead from text to text, each taking what the last gave")

    def __call__(self, row: Row) -> str | None:
        value: Any = self.input(row)
        for step in self.steps:
            if value is not None:
                value = step(value)
        return None if value is None else str(value)

    def __str__(self) -> str:
        words = self.input.name
        for step in self.steps:
            words = step.describe(words)
        return words


@dataclass(frozen=True)
class Concat:
    pieces: tuple[Part | str, ...]

    def __call__(self, row: Row) -> str | None:
        texts = [piece if isinstance(piece, str) else piece(row) for piece in self.pieces]
        return None if None in texts else "".join(filter(None, texts))

    def __str__(self) -> str:
        words = [repr(piece) if isinstance(piece, str) else str(piece) for piece in self.pieces]
        return ", then ".join(words) or "empty text"


@dataclass(frozen=True)
class Nothing:
    def __call__(self, row: Row) -> None:
        return None

    def __str__(self) -> str:
        return "nothing"


@dataclass(frozen=True)
class If:
    input: Input
    check: Check
    then: TextProgram
    otherwise: TextProgram

    def __call__(self, row: Row) -> str | None:
        return (self.then if self.check(self.input(row)) else self.otherwise)(row)

    def __str__(self) -> str:
        return f"if {self.input.name} {self.check}: {self.then}; otherwise {self.otherwise}"


TextProgram = Concat | Nothing | If
