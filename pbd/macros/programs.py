"""The programs that give a step its value. They are plain data, so that a pin can be stored."""

from __future__ import annotations

import calendar
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from pbd.macros.conditions import Test, category
from pbd.macros.context import Context, Variable
from pbd.macros.targets import Selector
from pbd.macros.values import as_text, number_in, quoted, typed
from pbd.surfaces.base import Control, Value
from versionspace import MISSING

Unit = Literal["number", "day", "month", "option", "file", "counter"]


def fitted(context: Context, raw: object) -> Any:
    """`raw` as a value of the step's control, or MISSING if it is none."""
    if raw is None or raw is MISSING:
        return MISSING
    try:
        return typed(context.control, raw) if context.control else raw
    except ValueError:
        return MISSING


@dataclass(frozen=True)
class Always:
    value: Value
    op: Literal["always"] = field(default="always", repr=False)

    def __call__(self, context: Context) -> Any:
        return self.value

    def __str__(self) -> str:
        return quoted(self.value)


@dataclass(frozen=True)
class Copy:
    variable: Variable
    op: Literal["copy"] = field(default="copy", repr=False)

    def __call__(self, context: Context) -> Any:
        return fitted(context, context.get(self.variable))

    def __str__(self) -> str:
        return str(self.variable)


@dataclass(frozen=True)
class LookUp:
    """Copy from a control that an input picks out."""

    selector: Selector
    op: Literal["look up"] = field(default="look up", repr=False)

    def __call__(self, context: Context) -> Any:
        values = {control.value for control in self.selector(context)}
        return fitted(context, values.pop()) if len(values) == 1 else MISSING

    def __str__(self) -> str:
        return str(self.selector)


@dataclass(frozen=True)
class Advance:
    """A delta, from last time's value or from the one that the control has now."""

    unit: Unit
    by: float
    since: Literal["last time", "now"] = "last time"
    which: int = 0
    """Of a text's runs of digits, the counter, from the right."""
    op: Literal["advance"] = field(default="advance", repr=False)

    def __call__(self, context: Context) -> Any:
        start = starting_value(self.since, context)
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


def starting_value(since: str, context: Context) -> Value:
    if since == "last time":
        return context.previous
    return context.control.value if context.control else None


def advances(start: Value, end: Value, context: Context) -> Iterator[tuple[Unit, float, int]]:
    """The deltas that might lead from one value to the other: unit, amount and counter."""
    control, before, after = context.control, as_text(start), as_text(end)
    if control is None or not before or not after or before == after:
        return
    numbers = number_in(start), number_in(end)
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
    elif (
        numbers[0] is not None
        and numbers[1] is not None
        and (control.type == "number" or "." in after)
    ):
        yield "number", round(numbers[1] - numbers[0], 10), 0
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


def natural(name: str) -> list[tuple[str, int]]:
    """Sorts `photo 9` before `photo 10`."""
    return [
        (text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())
    ]


def files_like(path: Path) -> list[str]:
    """The names in a file's folder that have its suffix, in the order that a person sees."""
    with os.scandir(path.expanduser().parent) as entries:
        names = [entry.name for entry in entries if not entry.name.startswith(".")]
    return sorted((n for n in names if Path(n).suffix.lower() == path.suffix.lower()), key=natural)


@dataclass(frozen=True)
class Transform:
    """A program of `versionspace.text`, run on some variables."""

    variables: tuple[Variable, ...]
    program: Any = field(hash=False)
    """As `versionspace.text.to_data` gives it."""
    op: Literal["transform"] = field(default="transform", repr=False)

    def __post_init__(self) -> None:
        self.compiled  # noqa: B018 - so that a damaged one is refused as it is read

    @cached_property
    def compiled(self) -> Any:
        from versionspace import text

        return text.from_data(self.program)

    def __call__(self, context: Context) -> Any:
        return fitted(context, self.compiled(row_of(self.variables, context)))

    def __str__(self) -> str:
        return str(self.compiled)


def row_of(variables: tuple[Variable, ...], context: Context) -> tuple[str | None, ...]:
    return tuple(None if (value := context.get(v)) is None else as_text(value) for v in variables)


@dataclass(frozen=True)
class Table:
    """A value for each category of one variable. It has none for a category never seen."""

    variable: Variable
    entries: tuple[tuple[str, Value], ...]
    op: Literal["table"] = field(default="table", repr=False)

    def __call__(self, context: Context) -> Any:
        return dict(self.entries).get(category(context.get(self.variable)), MISSING)

    def __str__(self) -> str:
        cases = ", ".join(f"{quoted(value)} for “{key}”" for key, value in self.entries)
        return f"{cases}, by {self.variable}"


@dataclass(frozen=True)
class When:
    test: Test
    then: ValueProgram
    otherwise: ValueProgram
    op: Literal["when"] = field(default="when", repr=False)

    def __call__(self, context: Context) -> Any:
        return (self.then if self.test(context) else self.otherwise)(context)

    def __str__(self) -> str:
        return f"{self.then} if {self.test}, otherwise {self.otherwise}"


@dataclass(frozen=True)
class Each:
    """A multiple choice, with a yes-or-no program for each of its options."""

    options: tuple[tuple[str, ValueProgram], ...]
    op: Literal["each"] = field(default="each", repr=False)

    def __call__(self, context: Context) -> Any:
        verdicts = {option: program(as_boolean(context)) for option, program in self.options}
        if any(verdict is MISSING for verdict in verdicts.values()):
            return MISSING
        return fitted(context, [option for option, verdict in verdicts.items() if verdict])

    def __str__(self) -> str:
        return "; ".join(f"“{option}”: {p}" for option, p in self.options if p != Always(False))


def as_boolean(context: Context) -> Context:
    return replace(context, control=Control("", "boolean"), previous=None)


ValueProgram = Annotated[
    Always | Copy | LookUp | Advance | Transform | Table | When | Each, Field(discriminator="op")
]


def parts_of(program: ValueProgram) -> Iterator[ValueProgram]:
    """The program and all those inside it."""
    yield program
    if isinstance(program, When):
        yield from (*parts_of(program.then), *parts_of(program.otherwise))
    elif isinstance(program, Each):
        yield from (part for _, inner in program.options for part in parts_of(inner))


def variables_of(program: ValueProgram) -> Iterator[Variable]:
    for part in parts_of(program):
        match part:
            case Copy(variable) | Table(variable) | When(Test(variable)):
                yield variable
            case LookUp(selector):
                yield from (clue.variable for clue in selector.clues if clue.variable)
            case Transform(variables):
                yield from (variable for variable in variables if str(variable) in str(part))
