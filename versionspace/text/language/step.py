"""What every step of a program can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar


class Step(ABC):
    """Turns one value into another, or into None where it does not apply."""

    takes: ClassVar[str] = "text"
    gives: ClassVar[str] = "text"

    @abstractmethod
    def __call__(self, value: Any, /) -> Any: ...

    @abstractmethod
    def describe(self, subject: str) -> str:
        """The result in plain words, given the words for what goes in."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
