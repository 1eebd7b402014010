"""Tests of the inputs and the screen, and which of them could divide a step's examples."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import versionspace as vs
from pbd.controls.values import as_text, loosely, number_in, quoted
from pbd.macros.context import Context
from pbd.macros.sealing import alike, bounds, is_sealed, same
from pbd.macros.variables import Variable
from pbd.surfaces.base import Value

_NEVER_REPEATED, _BY_ORDER = 0.05, 0.005
_YES_AND_NO = ({"yes", "no"}, {"y", "n"}, {"true", "false"})
_QUANTITY = re.compile(
    r"amount|total|sum|limit|price|cost|value|balance|budget|salary|quantity|qty|count\b|weight"
    r"|\bage\b|score|hours|days|size|stock|percent|betrag|preis|menge|montant|prix|importe",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Test:
    variable: Variable
    relation: Literal["is", "is empty", "is above", "is at least", "includes"]
    operand: Value = None

    def __call__(self, context: Context) -> bool:
        value = context.get(self.variable)
        if self.relation == "includes":
            return isinstance(value, tuple) and self.operand in value
        if self.relation in ("is", "is empty"):
            return same(category(value), category(self.operand))
        number, limit = number_in(value), number_in(self.operand) or 0
        return number is not None and (
            number > limit or (number == limit and self.relation != "is above")
        )

    def __str__(self) -> str:
        operand = "" if self.relation == "is empty" else f" {quoted(self.operand)}"
        return f"{self.variable} {self.relation}{operand}"


def category(value: Value) -> str:
    return loosely(as_text(value))


class Division(NamedTuple):
    test: Test
    passing: int
    """A bit for each example."""
    prior: float


def priors(context: Context) -> dict[Variable, float]:
    """Half for what the person supplied, and half for the screen: by CHINLE's recency, in part."""
    screen = dict.fromkeys(v for v in context.variables if v.source == "screen")
    supplied = [variable for variable in context.variables if variable not in screen]
    recent = vs.by_recency(screen, [Variable("screen", name) for name in context.changed])
    found = {variable: (recent[variable] + 1 / len(screen)) / 4 for variable in screen}
    return found | dict.fromkeys(supplied, 0.5 / max(1, len(supplied)))


class Column(NamedTuple):
    """One variable over all of a step's examples."""

    variable: Variable
    prior: float
    values: list[Value]
    groups: dict[str, int]
    """The examples, as bits, in each category."""
    is_closed: bool
    """Whether it is known to have few possible values."""
    is_by_order: bool = False
    """Whether it is a field that was filled in before the step only some of the time."""

    @property
    def is_categorical(self) -> bool:
        """A name or an id is different every time, so it would explain anything."""
        return self.is_closed or len(self.groups) <= (len(self.values) + 1) * 2 / 3

    @property
    def plausibility(self) -> float:
        """Until a value comes again, free text is more likely a name than a category."""
        if self.is_by_order:  # People fill in a form in any order, and mean nothing by it.
            return _BY_ORDER
        return 1 if self.is_closed or len(self.groups) < len(self.values) else _NEVER_REPEATED

    @property
    def is_quantity(self) -> bool:
        """Any number divides a few examples somehow, but nobody sets a limit on a postcode."""
        return len(self.values) > 2 and bool(_QUANTITY.search(self.variable.name))


def columns(contexts: Sequence[Context], categories: Collection[Variable] = ()) -> Iterator[Column]:
    """The variables that differ between these examples."""
    tables = [context.variables for context in contexts]
    for variable, prior in priors(contexts[-1]).items():
        values = [table.get(variable) for table in tables]
        if values.count(values[0]) < len(values):
            groups: dict[str, int] = {}
            for place, key in enumerate(alike(list(values))):
                groups[key] = groups.get(key, 0) | 1 << place
            if len(groups) > 1:
                shown = variable.source == "screen" and contexts[-1].state.named.get(variable.name)
                is_choice = bool(shown and shown.options)
                is_closed = is_choice or groups.keys() in _YES_AND_NO or variable in categories
                is_by_order = (
                    bool(shown) and len({variable.name in c.changed for c in contexts}) > 1
                )
                yield Column(
                    variable, prior, values, groups, is_closed, is_by_order and "" in groups
                )


def recurring(known: Iterable[Column], context: Context) -> frozenset[Variable]:
    """The inputs that repeated no value until this row did."""
    unproven = (c for c in known if c.plausibility < 1 and c.variable.source == "input")
    again = (
        c for c in unproven if any(same(category(context.get(c.variable)), g) for g in c.groups)
    )
    return frozenset(column.variable for column in again)


def divisions(column: Column, useful: Callable[[int], bool]) -> Iterator[Division]:
    """The tests of one variable whose passing examples are `useful`. They share its prior."""
    variable, prior, values, groups, *_ = column
    found: list[tuple[Test, int]] = []
    if "" in groups:
        found.append((Test(variable, "is empty"), groups[""]))
    if all(isinstance(value, bool) for value in values):
        found.append((Test(variable, "is", True), groups["yes"]))
    elif all(isinstance(value, tuple) for value in values):
        for member in dict.fromkeys(
            m for value in values if isinstance(value, tuple) for m in value
        ):
            having = (i for i, v in enumerate(values) if isinstance(v, tuple) and member in v)
            found.append((Test(variable, "includes", member), sum(1 << i for i in having)))
    elif column.is_categorical:
        for key, bits in groups.items():
            if key and useful(bits):
                members = (value for place, value in enumerate(values) if bits >> place & 1)
                found.append((Test(variable, "is", min(reversed([*members]), key=is_sealed)), bits))
    tests = len(groups)
    numbers = [number for value in values if (number := bounds(value)) is not None]
    if len(numbers) == len(values):
        order, above = sorted(range(len(values)), key=numbers.__getitem__), (1 << len(values)) - 1
        tests = 3 * len(groups)
        for low, high in pairwise(order):
            above ^= 1 << low
            if numbers[low] < numbers[high] and useful(above):
                # The limit lies somewhere in the gap, and its two ends split the vote there.
                found.append((Test(variable, "is above", numbers[low][0]), above))
                found.append((Test(variable, "is at least", numbers[high][1]), above))
    share = prior / (tests if len(groups) > 2 or numbers else max(1, len(found)))
    is_item = variable.source == "input" and variable.input != variable.name  # Such as “sizes #2”.
    for test, bits in found:
        if useful(bits):
            is_limit = test.relation in ("is above", "is at least")
            is_sure = {
                "is empty": not is_item,
                "includes": bits.bit_count() > 1,
            }.get(test.relation, is_limit and column.is_quantity)
            doubt = _NEVER_REPEATED if is_item else column.plausibility
            weight = share if is_sure and not column.is_by_order else share * doubt
            # Of two tests that say the same, the one that can be read out is shown.
            yield Division(test, bits, weight * (0.99 if is_sealed(test.operand) else 1))
