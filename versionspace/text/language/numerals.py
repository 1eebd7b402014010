"""Steps that read, change and write numbers. Parameters are decimal strings, so they are exact."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from typing import Literal

from .step import Step, require
from .tokens import with_suffix

MAX_DIGITS = 24
"""A longer run of digits is an identifier, and is only ever treated as text."""

Direction = Literal["nearest", "down", "up", "towards zero", "next"]

EXACT = Context(prec=200)
"""For all arithmetic. The thread's own context rounds to 28 digits, or as the caller has set it."""

_MODES = {
    "nearest": ROUND_HALF_UP,
    "down": ROUND_FLOOR,
    "up": ROUND_CEILING,
    "towards zero": ROUND_DOWN,
}
_PLAIN = re.compile(rf"-?(?=\.?\d)\d{{0,{MAX_DIGITS}}}(?:\.\d{{1,{MAX_DIGITS}}})?")


def to_multiple(value: Decimal, size: Decimal, direction: Direction) -> Decimal:
    if direction == "next":
        return EXACT.add(to_multiple(value, size, "down"), size)
    return EXACT.multiply(EXACT.divide(value, size).to_integral_value(_MODES[direction]), size)


def rounded(direction: Direction, target: str) -> str:
    if direction == "nearest":
        return f"rounded to the nearest {target}"
    if direction == "next":
        return f"raised to the next multiple of {target}"
    return f"rounded {direction} to a {'multiple of' if target[0].isdigit() else 'whole'} {target}"


def _require_numbers(*parameters: str) -> None:
    for parameter in parameters:
        require(_PLAIN.fullmatch(parameter), f"{parameter!r} is not a plain decimal number")


@dataclass(frozen=True)
class ReadNumber(Step):
    point: Literal[".", ","] = "."

    gives = "number"

    def __call__(self, text: str) -> Decimal | None:
        plain = re.sub(r"[\s',]" if self.point == "." else r"[\s'.]", "", text).replace(",", ".")
        return Decimal(plain) if _PLAIN.fullmatch(plain) else None

    def describe(self, subject: str) -> str:
        return subject


class _Arithmetic(Step):
    takes = gives = "number"


@dataclass(frozen=True)
class Scale(_Arithmetic):
    power: int

    def __post_init__(self) -> None:
        require(abs(self.power) <= MAX_DIGITS, f"scale by at most {MAX_DIGITS} powers of ten")

    def __call__(self, value: Decimal) -> Decimal:
        return value.scaleb(self.power, EXACT)

    def describe(self, subject: str) -> str:
        return f"{subject} {'times' if self.power > 0 else 'divided by'} {10 ** abs(self.power):,}"


@dataclass(frozen=True)
class Add(_Arithmetic):
    amount: str

    def __post_init__(self) -> None:
        _require_numbers(self.amount)

    def __call__(self, value: Decimal) -> Decimal:
        return EXACT.add(value, Decimal(self.amount))

    def describe(self, subject: str) -> str:
        return f"{subject} {'minus' if self.amount[0] == '-' else 'plus'} {self.amount.lstrip('-')}"


@dataclass(frozen=True)
class Round(_Arithmetic):
    multiple: str
    direction: Direction = "nearest"

    def __post_init__(self) -> None:
        _require_numbers(self.multiple)
        require(Decimal(self.multiple) > 0, "round to a positive multiple")

    def __call__(self, value: Decimal) -> Decimal:
        return to_multiple(value, Decimal(self.multiple), self.direction)

    def describe(self, subject: str) -> str:
        return f"{subject} {rounded(self.direction, self.multiple)}"


@dataclass(frozen=True)
class Bucket(Step):
    """The range that holds a number, among equal ranges of which one starts at `origin`."""

    size: str
    origin: str = "0"
    gap: str = "0"
    """From one range's end to the next one's start: 1 for 10-19, and 0 for 10-20."""
    holds_end: bool = False
    """Whether 20 belongs to 10-20, and not to 20-30."""

    takes = "number"
    gives = "number range"

    def __post_init__(self) -> None:
        _require_numbers(self.size, self.origin, self.gap)
        require(Decimal(self.size) > 0, "a range needs a positive size")

    def __call__(self, value: Decimal) -> tuple[Decimal, Decimal]:
        size, origin = Decimal(self.size), Decimal(self.origin)
        low = EXACT.add(to_multiple(EXACT.subtract(value, origin), size, "down"), origin)
        if self.holds_end and low == value:
            low = EXACT.subtract(low, size)
        return low, EXACT.subtract(EXACT.add(low, size), Decimal(self.gap))

    def describe(self, subject: str) -> str:
        low, high = self(Decimal(self.origin) + Decimal(self.size) / 2)
        end = ", end included" if self.holds_end else ""
        return f"the range (such as {low:f} to {high:f}{end}) that holds {subject}"


@dataclass(frozen=True)
class WriteNumber(Step):
    min_decimals: int = 0
    max_decimals: int | None = None
    width: int = 1
    """The least number of digits before the point."""
    thousands: str = ""
    point: str = "."
    fill: Literal["0", " "] = "0"
    """What makes up `width` and `min_decimals`."""

    takes = "number"

    def __post_init__(self) -> None:
        sizes = self.min_decimals, self.max_decimals or 0, self.width
        require(all(0 <= size <= 100 for size in sizes), "write between 0 and 100 digits")

    def __call__(self, value: Decimal) -> str:
        if self.max_decimals is not None:
            value = value.quantize(Decimal(1).scaleb(-self.max_decimals), ROUND_HALF_UP, EXACT)
        whole, _, decimals = f"{value.copy_abs():,f}".partition(".")
        whole, sign = whole.replace(",", self.thousands), "-" if value < 0 else ""
        decimals = decimals.rstrip("0").ljust(self.min_decimals, self.fill)
        if self.fill == "0":
            whole = sign + whole.zfill(self.width)
        else:
            whole = (sign + whole).rjust(self.width)
        return whole + self.point + decimals if decimals else whole

    def describe(self, subject: str) -> str:
        minimum, maximum = self.min_decimals, self.max_decimals
        details = []
        if maximum == minimum:
            details.append(f"{maximum or 'no'} decimal{'' if maximum == 1 else 's'}")
        elif maximum is not None:
            details.append(f"{minimum} to {maximum} decimals")
        elif minimum:
            details.append(f"{minimum} or more decimals")
        if self.width > 1:
            details.append(f"padding to {self.width} digits")
        if self.thousands:
            details.append(f"{self.thousands!r} between thousands")
        if self.point != ".":
            details.append(f"{self.point!r} before the decimals")
        return f"{subject} with {' and '.join(details)}" if details else f"{subject} as a number"


@dataclass(frozen=True)
class WriteOrdinal(Step):
    takes = "number"

    def __call__(self, value: Decimal) -> str | None:
        return with_suffix(int(value)) if value >= 0 and value == int(value) else None

    def describe(self, subject: str) -> str:
        return f"{subject} written like '2nd'"
