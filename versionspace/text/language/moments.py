"""Reading dates and times in their many spellings. Names of months and days are English."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from .step import Step
from .tokens import TIME

# Not from `calendar`, whose names follow the locale: a stored program must run alike everywhere.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Order = Literal["mdy", "dmy", "ymd"]

_LONGEST = 80
_CENTURY_PIVOT = 69  # As in POSIX: 68 is 2068 and 69 is 1969.
_LEAP_YEAR = 2000  # Stands in for an unknown year, so that 29 February is a date.
_UNITS = {"y": "year", "m": "month", "d": "day"}
_MONTH_NUMBERS = {
    name.lower()[:size]: number for number, name in enumerate(MONTHS, 1) for size in (3, 4, 9)
}
_WEEKDAY_NUMBERS = {
    name.lower()[:size]: number for number, name in enumerate(WEEKDAYS) for size in (3, 4, 5, 9)
}
_FILLERS = {
    *_WEEKDAY_NUMBERS,
    *("st", "nd", "rd", "th", "of", "the", "at", "on", "t"),
    *"\u5e74\u6708\u65e5",  # Year, month and day in Chinese and Japanese.
}
_ZONE = r"(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]t|[cew]et)\b)?(?: ?[+-]\d\d:?\d\d\b)?"
_STAMP = re.compile(r"\A(\d{8})[t_ -]?(\d\d)(\d\d)(\d\d)?z?\Z")
_CLOCK = re.compile(rf"(?:(?<=\d{{4}}:)|(?<![\d:]))({TIME}){_ZONE}")


class Moment(NamedTuple):
    at: datetime
    known: frozenset[str]
    """Which of year, month, day, weekday and time the text gave."""


@dataclass(frozen=True)
class ReadDate(Step):
    order: Order = "mdy"
    """How to take a date that is all numbers. One that starts with a full year needs no order."""

    gives = "date"

    def __call__(self, text: str) -> Moment | None:
        return _read(text, self.order) if len(text) <= _LONGEST else None

    def describe(self, subject: str) -> str:
        return f"{subject} (read {_UNITS[self.order[0]]} first)"


@dataclass(frozen=True)
class ReadTime(Step):
    gives = "date"

    def __call__(self, text: str) -> Moment | None:
        clock = _CLOCK.search(text.lower())
        return _read(clock[1], "mdy") if clock else None

    def describe(self, subject: str) -> str:
        return f"the time in {subject}"


@dataclass(frozen=True)
class ReadMonth(Step):
    """A number from 1 to 12."""

    gives = "date"

    def __call__(self, text: str) -> Moment | None:
        if not re.fullmatch(r"0?[1-9]|1[0-2]", text.strip()):
            return None
        return Moment(datetime(_LEAP_YEAR, int(text.strip()), 1), frozenset(["month"]))

    def describe(self, subject: str) -> str:
        return f"{subject} (a month's number)"


@dataclass(frozen=True)
class ReadClock(Step):
    """A time without a colon, such as 930, 1415 or 14.15."""

    gives = "date"

    def __call__(self, text: str) -> Moment | None:
        if not re.fullmatch(r"\d{1,4}|\d\d?\.\d\d", text.strip()):
            return None
        hour, minute = divmod(int(text.strip().replace(".", "")), 100)
        if hour > 23 or minute > 59:
            return None
        return Moment(datetime(_LEAP_YEAR, 1, 1, hour, minute), frozenset(["time"]))

    def describe(self, subject: str) -> str:
        return f"{subject} (a time such as 1415)"


@lru_cache(maxsize=4096)
def _read(text: str, order: Order) -> Moment | None:
    text = _STAMP.sub(r"\1 \2:\3:\4", text.lower().strip()).removesuffix(":")
    if text in _WEEKDAY_NUMBERS:
        return Moment(datetime.min + timedelta(_WEEKDAY_NUMBERS[text]), frozenset(["weekday"]))
    clock = _CLOCK.search(text)
    rest = f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text
    try:
        parts = _date_parts(rest, order)
        day = date(parts.get("y", _LEAP_YEAR), parts.get("m", 1), parts.get("d", 1))
        at = datetime.combine(day, _time(clock[1]) if clock else time())
    except (ValueError, OverflowError):
        return None
    known = [_UNITS[unit] for unit in parts] + (["time"] if clock else [])
    known += ["weekday"] if len(parts) == 3 else []
    return Moment(at, frozenset(known)) if known else None


def _time(text: str) -> time:
    hour, minute, second, fraction = [*re.findall(r"\d+", text), "0", "0", "0"][:4]
    hours = int(hour)
    if "m" in text and hours <= 12:
        hours = hours % 12 + (12 if "p" in text else 0)
    return time(hours, int(minute), int(second), int(fraction[:6].ljust(6, "0")))


def _date_parts(text: str, order: Order) -> dict[str, int]:
    """The year, month and day under their initials, as far as the text gives them."""
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _FILLERS]
    if len(words) > 1 or (words and words[0] not in _MONTH_NUMBERS):
        raise ValueError("not a date")
    if words:
        return {"m": _MONTH_NUMBERS[words[0]], **_assign(_beside_month(numbers, order), numbers)}
    if list(map(len, numbers)) == [4, 3]:
        return _from_day_of_year(*map(int, numbers))
    if len(numbers) == 1:
        numbers = _split_compact(numbers[0])
    if len(numbers) == 2 and not re.search(r"\d[/-]\d|\d\d\.\d{4}|\d\.\d+\.", text):
        raise ValueError("a decimal, or two separate numbers")
    return _assign(_all_numbers(numbers, order), numbers)


def _from_day_of_year(year: int, days: int) -> dict[str, int]:
    day = date.fromordinal(date(year, 1, 1).toordinal() + days - 1)
    if day.year != year:
        raise ValueError("not a day of that year")
    return {"y": year, "m": day.month, "d": day.day}


def _beside_month(numbers: list[str], order: Order) -> str:
    sizes = [len(number) for number in numbers]
    if len(sizes) == 2:
        return "yd" if sizes[0] == 4 or (order == "ymd" and sizes[1] != 4) else "dy"
    return "".join("y" if len(n) == 4 or int(n) > 31 else "d" for n in numbers)


def _all_numbers(numbers: list[str], order: Order) -> str:
    sizes = [len(number) for number in numbers]
    if sizes[:1] == [4]:
        return "ymd"[: len(sizes)]
    if len(sizes) == 2:
        return "my" if sizes[1] == 4 else order.replace("y", "")
    return order if sizes else ""


def _split_compact(digits: str) -> list[str]:
    if len(digits) == 7:
        digits = "0" + digits  # A spreadsheet took the date for a number.
    if len(digits) == 8 and int(digits[:4]) > 1300 and 1 <= int(digits[4:6]) <= 12:
        return [digits[:4], digits[4:6], digits[6:]]
    if len(digits) in (6, 8):
        return [digits[:2], digits[2:4], digits[4:]]
    raise ValueError("a plain number")


def _assign(units: str, numbers: list[str]) -> dict[str, int]:
    parts = {}
    for unit, number in zip(units, numbers, strict=True):
        if unit in parts or len(number) not in ((2, 4) if unit == "y" else (1, 2)):
            raise ValueError("not a date")
        parts[unit] = int(number)
        if unit == "y" and len(number) == 2:
            parts[unit] += 2000 if parts[unit] < _CENTURY_PIVOT else 1900
    return parts
