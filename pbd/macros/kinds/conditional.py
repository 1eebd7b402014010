"""Values that depend on an input or on the screen: by a test, or by a table."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import versionspace as vs
from pbd.controls.values import quoted
from pbd.macros.conditions import Column, Test, category, divisions
from pbd.macros.context import Context
from pbd.macros.kinds.base import (
    CONSTANT,
    Space,
    Stored,
    ValueProgram,
    as_program,
    either,
    weighted,
)
from pbd.macros.kinds.transform import transforms
from pbd.macros.sealing import same
from pbd.macros.variables import Variable
from pbd.surfaces.base import Value
from versionspace import MISSING
from versionspace.conditional import CONDITIONAL_SHARE

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

_MAX_TEXT_SPACES = 8


@dataclass(frozen=True)
class When(ValueProgram):
    test: Test
    then: Stored
    otherwise: Stored

    op = "when"

    def __call__(self, context: Context) -> Any:
        return (self.then if self.test(context) else self.otherwise)(context)

    def __str__(self) -> str:
        return f"{self.then} if {self.test}, otherwise {self.otherwise}"

    def reads(self) -> Iterable[Variable]:
        return [self.test.variable]

    def inner(self) -> Iterable[ValueProgram]:
        return self.then, self.otherwise

    @classmethod
    def learn(cls, values: Values) -> Space:
        if values.plain():
            return vs.EMPTY
        return either(*(each for column in values.columns for each in _branches(values, column)))

    @classmethod
    def of(cls, hypothesis: object) -> ValueProgram | None:
        if isinstance(hypothesis, vs.If) and isinstance(test := hypothesis.condition.holds, Test):
            then, otherwise = as_program(hypothesis.then), as_program(hypothesis.otherwise)
            return cls(test, then, otherwise) if then and otherwise else None
        return None


def _branches(values: Values, column: Column) -> Iterator[Space]:
    # Text is costly to learn, so only a two-way input may choose between transforms.
    is_two_way = column.variable.source == "input" and len(column.groups) == 2
    with_text = is_two_way and not values.is_corroborated and len(values.partial) < _MAX_TEXT_SPACES

    def is_useful(bits: int) -> bool:
        rest = values.everything ^ bits
        return bool(bits and rest and (with_text or (values.plain(bits) and values.plain(rest))))

    def side(bits: int) -> Space:
        plain = weighted(values.plain(bits))
        if not with_text or (not plain.collapsed and bits.bit_count() > 1):
            return plain
        if bits not in values.partial:
            values.partial[bits] = transforms(values, bits)
        return either(plain, values.partial[bits])

    for test, bits, prior in divisions(column, is_useful):
        both = vs.branch(vs.Condition(str(test), test), side(bits), side(values.everything ^ bits))
        # Two constants are as natural as one, so the second pays only for its value.
        yield vs.scaled(both, math.log(CONDITIONAL_SHARE * prior / CONSTANT**2))


@dataclass(frozen=True)
class Table(ValueProgram):
    """A value for each category of one variable. It has none for a category never seen."""

    variable: Variable
    entries: tuple[tuple[str, Value], ...]

    op = "table"

    def __call__(self, context: Context) -> Any:
        key = category(context.get(self.variable))
        return next((value for known, value in self.entries if same(known, key)), MISSING)

    def __str__(self) -> str:
        cases = ", ".join(f"{quoted(value)} for “{key}”" for key, value in self.entries)
        return f"{cases}, by {self.variable}"

    def reads(self) -> Iterable[Variable]:
        return [self.variable]

    @classmethod
    def learn(cls, values: Values) -> Space:
        if values.plain():
            return vs.EMPTY
        usable = (each for each in values.columns if len(each.groups) > 2 and each.is_categorical)
        return either(*(_table(values, column) for column in usable))


def _table(values: Values, column: Column) -> Space:
    firsts = {key: (bits & -bits).bit_length() - 1 for key, bits in column.groups.items()}
    entries = tuple((key, values.examples[place][1]) for key, place in firsts.items())
    log_entries = sum(math.log(values.chances[place]) for place in firsts.values())
    space = vs.one_of([Table(column.variable, entries)]).learn_all(values.examples)
    return vs.scaled(space, math.log(CONDITIONAL_SHARE * column.prior) + log_entries)
