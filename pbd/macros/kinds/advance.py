"""Deltas: the next number, day, month, option, file or counter."""

from __future__ import annotations

import calendar
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import versionspace as vs
from pbd.controls.values import as_text, number_in
from pbd.macros.context import Context
from pbd.macros.folders import files_like, natural
from pbd.macros.kinds.base import (
    Space,
    ValueProgram,
    either,
    fitted,
    weighted,
)
from pbd.surfaces.base import Value
from versionspace import MISSING

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

Unit = Literal["number", "day", "month", "option", "file", "counter"]
Since = Literal["last time", "now"]

_PRIOR = 0.04
_ROUND_STEPS = (-1, 2, 5, 10, 14, 100)


@dataclass(frozen=True)
class Advance(ValueProgram):
    """A delta, from last time's value or from the one that the control has now."""

    unit: Unit
    by: float
    since: Since = "last time"
    which: int = 0
    """Of a text's runs of digits, the counter, from the right."""

    op = "advance"
    counts_on = True

    def __call__(self, context: Context) -> Any:
        start = _starting_value(self.since, context)
        try:
            return fitted(context, self._advance(start, context)) if as_text(start) else MISSING
        except (ValueError, LookupError, OverflowError, OSError):
            return MISSING

    def _advance(self, start: Value, context: Context) -> object:
        text, steps = as_text(start), int(self.by)
        match self.unit:
            case "number":
                return round(float(text) + self.by, 10)
            case "day":
                return date.fromisoformat(text) + timedelta(steps)
            case "month":
                return _months_later(date.fromisoformat(text), steps)
            case "option":
                options = context.control.options if context.control else ()
                return options[place] if (place := options.index(text) + steps) >= 0 else None
            case "file":
                path = Path(text)
                names = files_like(path) if context.folder is None else context.folder
                later = (name for name in names if natural(name) > natural(path.name))
                return next((text.removesuffix(path.name) + name for name in later), None)
        digits = list(re.finditer(r"\d+", text))[-1 - self.which]
        if (number := int(digits[0]) + steps) < 0:
            return None
        width = len(digits[0]) if digits[0].startswith("0") or steps > 0 else 1
        return f"{text[: digits.start()]}{number:0{width}}{text[digits.end() :]}"

    def __str__(self) -> str:
        start = "last time's" if self.since == "last time" else "the present one"
        if self.unit == "file":
            return f"the next file after {start}"
        if self.unit == "option":
            which = "next option" if self.by == 1 else f"option {abs(self.by):g}"
            return f"the {which} {'after' if self.by > 0 else 'before'} {start}"
        unit = f" {self.unit}{'s' * (abs(self.by) != 1)}" if self.unit in ("day", "month") else ""
        return f"{start} {'plus' if self.by > 0 else 'minus'} {abs(self.by):g}{unit}"

    @classmethod
    def learn(cls, values: Values) -> Space:
        return either(_learned(values, "last time"), _learned(values, "now"))


def _learned(values: Values, since: Since) -> Space:
    examples, chances = values.examples, values.chances
    starts = [_starting_value(since, context) for context, _ in examples]
    usable = [place for place, start in enumerate(starts) if as_text(start)]
    if not usable or (since == "now" and len(usable) < len(starts)):
        return vs.EMPTY
    first = usable[0]
    context, value = examples[first]
    weights = {
        Advance(unit, by, since, which): _PRIOR * _step_prior(unit, by, since, chances[first])
        for unit, by, which in advances(starts[first], value, context)
    }
    # A value with none before it is as arbitrary as a constant.
    log_free = sum(math.log(chances[place]) for place in range(len(starts)) if place not in usable)
    return vs.scaled(weighted(weights).learn_all(examples[place] for place in usable), log_free)


def _step_prior(unit: Unit, by: float, since: Since, arbitrary: float) -> float:
    """Two numbers always differ by something, so only a usual step counts for much."""
    if since == "now":
        return arbitrary / 2
    if by == 1 or (unit == "day" and by == 7):
        return 0.6
    return max(arbitrary / 2, 0.02 * (by in _ROUND_STEPS))


def _starting_value(since: Since, context: Context) -> Value:
    if since == "last time":
        return context.previous
    return context.control.value if context.control else None


def advances(start: Value, end: Value, context: Context) -> Iterator[tuple[Unit, float, int]]:
    """The deltas that might lead from one value to the other: unit, amount and counter."""
    control, before, after = context.control, as_text(start), as_text(end)
    if control is None or not before or not after or before == after:
        return
    old, new = number_in(start), number_in(end)
    if control.type == "file":
        yield "file", 1, 0
    if control.type == "choice":
        if before in control.options and after in control.options:
            yield "option", control.options.index(after) - control.options.index(before), 0
    elif re.fullmatch(r"(\d{4}-\d\d-\d\d){2}", before + after):
        with suppress(ValueError):
            first, second = date.fromisoformat(before), date.fromisoformat(after)
            yield "day", (second - first).days, 0
            yield "month", 12 * (second.year - first.year) + second.month - first.month, 0
    elif old is not None and new is not None and (control.type == "number" or "." in after):
        yield "number", round(new - old, 10), 0
    else:
        runs = zip(*(re.findall(r"\d{1,15}", text)[::-1] for text in (before, after)), strict=False)
        yield from (
            ("counter", int(b) - int(a), which) for which, (a, b) in enumerate(runs) if a != b
        )


def _months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = calendar.monthrange(year, month + 1)[1]
    month_end = day.day == calendar.monthrange(day.year, day.month)[1]
    return date(year, month + 1, last if month_end else min(day.day, last))
