"""Tests of one input, which choose between programs."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from .numerals import ReadNumber
from .step import require
from .strings import Match
from .tokens import KINDS, find, noun

Relation = Literal[
    "is missing", "is blank", "is", "starts with", "ends with", "contains", "has length", "is below"
]


def first_number(text: str) -> Decimal | None:
    numeral = Match("<number>", 0)(text)
    return None if numeral is None else ReadNumber()(numeral)


@dataclass(frozen=True)
class Check:
    relation: Relation
    operand: str = ""
    """A token; but plain text for `is`, and a number for `is below`."""
    amount: int = 1
    """How often the token must at least occur for `contains`; the length for `has length`."""

    def __post_init__(self) -> None:
        if self.relation == "is below":
            require(ReadNumber()(self.operand) is not None, f"{self.operand!r} is not a number")

    def __call__(self, text: str | None) -> bool:
        if text is None:
            return self.relation in ("is missing", "is blank")
        match self.relation:
            case "is missing":
                return False
            case "is blank":
                return not text.strip()
            case "is":
                return text == self.operand
            case "starts with":
                return find(self.operand, text).starts[:1] == (0,)
            case "ends with":
                return find(self.operand, text).ends[-1:] == (len(text),)
            case "contains":
                return len(find(self.operand, text).starts) >= self.amount
            case "has length":
                return len(text) == self.amount
            case "is below":
                number, limit = first_number(text), ReadNumber()(self.operand)
                return number is not None and limit is not None and number < limit

    def __str__(self) -> str:
        match self.relation:
            case "is missing" | "is blank":
                return self.relation
            case "is":
                return f"is {self.operand!r}"
            case "has length":
                return f"has length {self.amount}"
            case "is below":
                return f"is below {self.operand}"
            case _:
                article = "some " if self.operand in KINDS else ""
                times = f" at least {self.amount} times" if self.amount > 1 else ""
                return f"{self.relation} {article}{noun(self.operand)}{times}"
