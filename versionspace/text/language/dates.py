"""Steps that change and write dates and times."""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from .moments import MONTHS, WEEKDAYS, Moment
from .numerals import Direction, rounded, to_multiple
from .step import Step, require
from .tokens import with_suffix

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY


class DateField(NamedTuple):
    unit: str
    needs: frozenset[str]
    write: Callable[[datetime], str]


def _fields() -> dict[str, DateField]:
    fields: dict[str, DateField] = {}

    def add(name: str, unit: str, needs: str, write: Callable[[datetime], str]) -> None:
        fields[name] = DateField(unit, frozenset(needs.split()), write)

    def number(unit: str, needs: str, get: Callable[[datetime], int], width: int = 2) -> None:
        add(unit, unit, needs, lambda at: str(get(at)))
        add(f"0{unit}", unit, needs, lambda at: str(get(at)).zfill(width))

    def word(name: str, unit: str, needs: str, get: Callable[[datetime], str]) -> None:
        add(name, unit, needs, get)
        add(f"{name} upper", unit, needs, lambda at: get(at).upper())
        add(f"{name} lower", unit, needs, lambda at: get(at).lower())

    full = "year month day"
    add("year", "year", "year", lambda at: f"{at.year:04}")
    add("short year", "year", "year", lambda at: f"{at.year % 100:02}")
    add("quarter", "quarter", "month", lambda at: str((at.month + 2) // 3))
    number("month", "month", lambda at: at.month)
    word("month name", "month", "month", lambda at: MONTHS[at.month - 1])
    word("short month", "month", "month", lambda at: MONTHS[at.month - 1][:3])
    number("day", "day", lambda at: at.day)
    add("ordinal day", "day", "day", lambda at: with_suffix(at.day))
    word("weekday", "weekday", "weekday", lambda at: WEEKDAYS[at.weekday()])
    word("short weekday", "weekday", "weekday", lambda at: WEEKDAYS[at.weekday()][:3])
    add("weekday number", "weekday", "weekday", lambda at: str(at.isoweekday()))
    number("week", full, lambda at: at.isocalendar().week)
    add("week of month", "week", "day", lambda at: str((at.day + 6) // 7))
    number("day of year", full, lambda at: at.timetuple().tm_yday, width=3)
    number("hour", "time", lambda at: at.hour)
    add("hour12", "hour", "time", lambda at: str(at.hour % 12 or 12))
    add("0hour12", "hour", "time", lambda at: f"{at.hour % 12 or 12:02}")
    number("minute", "time", lambda at: at.minute)
    number("second", "time", lambda at: at.second)
    add("0millisecond", "millisecond", "time", lambda at: f"{at.microsecond // 1000:03}")
    for name in ("AM/PM", "am/pm", "a.m./p.m.", "A.M./P.M.", "A/P", "a/p"):
        add(name, "meridiem", "time", _half_of_day(*name.split("/")))
    return fields


def _half_of_day(morning: str, afternoon: str) -> Callable[[datetime], str]:
    return lambda at: morning if at.hour < 12 else afternoon


FIELDS = _fields()
"""What a template can name between braces. A leading 0 pads with zeros."""

_ALL_KNOWN = frozenset(["year", "month", "day", "weekday", "time"])
_LONE_FIELDS = {"quarter", "week", "weekday", "day of year", "month", "day", "hour", "minute"}


def _moved(moment: Moment, seconds: int) -> Moment | None:
    try:
        return Moment(moment.at + timedelta(seconds=seconds), moment.known)
    except OverflowError:
        return None


def _can_count(moment: Moment, minutes: int) -> bool:
    """Whether the moment is known well enough to count in such steps."""
    return "time" in moment.known if minutes % DAY else moment.known >= {"year", "month", "day"}


def _seconds(moment: Moment) -> int:
    # datetime.min is a Monday's midnight, so whole weeks start on Mondays.
    return (moment.at - datetime.min) // timedelta(seconds=1)


def _duration(minutes: int) -> str:
    units = (("week", WEEK), ("day", DAY), ("hour", HOUR), ("minute", 1))
    name, size = next(unit for unit in units if minutes % unit[1] == 0)
    return f"{minutes // size} {name}{'' if minutes == size else 's'}"


@dataclass(frozen=True)
class Shift(Step):
    minutes: int

    takes = gives = "date"

    def __call__(self, moment: Moment) -> Moment | None:
        return _moved(moment, 60 * self.minutes) if _can_count(moment, self.minutes) else None

    def describe(self, subject: str) -> str:
        return f"{subject} {'plus' if self.minutes > 0 else 'minus'} {_duration(abs(self.minutes))}"


@dataclass(frozen=True)
class MoveMonth(Step):
    """To a day of this month or another. A day that the month lacks becomes its last."""

    months: int
    day: Literal["same", "first", "last"] = "same"

    takes = gives = "date"

    def __call__(self, moment: Moment) -> Moment | None:
        year, month = divmod(moment.at.year * 12 + moment.at.month - 1 + self.months, 12)
        if not (_can_count(moment, DAY) and MINYEAR <= year <= MAXYEAR):
            return None
        last = monthrange(year, month + 1)[1]
        day = {"same": min(moment.at.day, last), "first": 1, "last": last}[self.day]
        return Moment(moment.at.replace(year, month + 1, day), moment.known)

    def describe(self, subject: str) -> str:
        if self.months:
            amount = f"{abs(self.months)} month{'' if abs(self.months) == 1 else 's'}"
            subject = f"{subject} {'plus' if self.months > 0 else 'minus'} {amount}"
        return subject if self.day == "same" else f"the {self.day} day of the month of {subject}"


@dataclass(frozen=True)
class RoundTime(Step):
    minutes: int
    direction: Direction = "nearest"

    takes = gives = "date"

    def __post_init__(self) -> None:
        require(self.minutes > 0, "round to a positive number of minutes")

    def __call__(self, moment: Moment) -> Moment | None:
        if not _can_count(moment, self.minutes):
            return None
        now = _seconds(moment)
        then = to_multiple(Decimal(now), Decimal(60 * self.minutes), self.direction)
        return _moved(Moment(moment.at.replace(microsecond=0), moment.known), int(then) - now)

    def describe(self, subject: str) -> str:
        if (self.minutes, self.direction) == (WEEK, "down"):
            return f"the Monday on or before {subject}"
        return f"{subject} {rounded(self.direction, _duration(self.minutes).removeprefix('1 '))}"


@dataclass(frozen=True)
class TimeBucket(Step):
    """The period that holds a time, among equal ones that start `origin` minutes past midnight."""

    minutes: int
    origin: int = 0
    inclusive: bool = False
    """Whether it ends at its own last second (9:59), and not where the next starts (10:00)."""

    takes = "date"
    gives = "date range"

    def __post_init__(self) -> None:
        require(self.minutes > 0, "a period needs a positive number of minutes")

    def __call__(self, moment: Moment) -> tuple[Moment, Moment] | None:
        past = (_seconds(moment) - 60 * self.origin) % (60 * self.minutes)
        low, high = _moved(moment, -past), _moved(moment, 60 * self.minutes - past - self.inclusive)
        return (low, high) if low and high and _can_count(moment, self.minutes) else None

    def describe(self, subject: str) -> str:
        origin = f" (counted from {self.origin // 60}:{self.origin % 60:02})" if self.origin else ""
        end = ", to its last moment" if self.inclusive else ""
        return f"the period of {_duration(self.minutes)}{origin} that holds {subject}{end}"


@dataclass(frozen=True)
class WriteDate(Step):
    template: str
    """Such as `{short month} {day}, {year}`."""

    takes = "date"

    def __post_init__(self) -> None:
        for name in self._parts[1::2]:
            require(name in FIELDS, f"{name!r} is not a field of a date")

    @cached_property
    def _parts(self) -> list[str]:
        """Fixed text and names of fields, in turns."""
        return re.split(r"\{(.*?)\}", self.template)

    def __call__(self, moment: Moment) -> str | None:
        parts = self._parts.copy()
        for place in range(1, len(parts), 2):
            field = FIELDS[parts[place]]
            if not field.needs <= moment.known:
                return None
            parts[place] = field.write(moment.at)
        return "".join(parts)

    def describe(self, subject: str) -> str:
        names = self._parts[1::2]
        if len(names) == 1 and FIELDS[names[0]].unit in _LONE_FIELDS:
            subject = f"the {FIELDS[names[0]].unit} of {subject}"
        # Every field has one digit in the sample, so that padding shows.
        all_day = "hour" in names or "0hour" in names
        sample = Moment(datetime(2009, 8, 7, 4 if all_day else 16, 5, 3), _ALL_KNOWN)
        return f"{subject} written like {self(sample)!r}{' (24-hour)' if all_day else ''}"
