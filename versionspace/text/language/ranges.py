"""Steps that write both ends of a range."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from .dates import WriteDate
from .moments import Moment
from .numerals import WriteNumber
from .step import Step


@dataclass(frozen=True)
class WriteRange(Step):
    style: WriteNumber
    separator: str

    takes = "number range"

    def __call__(self, ends: tuple[Decimal, Decimal]) -> str:
        return self.separator.join(map(self.style, ends))

    def describe(self, subject: str) -> str:
        return f"{subject}, written like {self((Decimal(1), Decimal(2)))!r}"


@dataclass(frozen=True)
class WritePeriod(Step):
    start: WriteDate
    separator: str
    end: WriteDate

    takes = "date range"

    def __call__(self, ends: tuple[Moment, Moment]) -> str | None:
        start, end = self.start(ends[0]), self.end(ends[1])
        return None if start is None or end is None else start + self.separator + end

    def describe(self, subject: str) -> str:
        start, end = self.start.describe("its start"), self.end.describe("its end")
        return f"{subject}: {start}, {self.separator!r} and {end}"
