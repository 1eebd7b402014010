"""Rows that sum up others. They are known by their sums, in any language and with no label."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pbd.controls.meanings import amounts
from pbd.tables.cells import Cell, SheetRow

_SUMMING = re.compile(r"\b(SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?)\(", re.IGNORECASE)
_ACROSS_ROWS = re.compile(r"\$?[A-Z]+\$?(\d+):\.?\$?[A-Z]+\$?(\d+)|\w*\[\w[^]]*]")
_LABEL = re.compile(
    r"\b((grand|sub|sous)[- ]?)?(totals?|tota(le|al|lt|ux)|sum(me|ma|a)?|som(me|a)?|average|mean"
    r"|(ins)?gesamt\w*|\w+summe|ergebnis|razem|celkem|yhteensä|összesen|toplam|i alt|итого|всего)\b"
    r"|[合总總小][计計]|[합총소]계",
    re.IGNORECASE,
)
"""Only ever a hint: a firm may be called Total, and a person Sum."""


class Sum(NamedTuple):
    """How a row's figures agree with those above it."""

    terms: int
    is_striking: bool
    """Whether chance would hardly give it."""
    is_fine: bool
    """Whether it has so many digits that chance is out of the question."""


def has_total_label(line: SheetRow) -> bool:
    return any(len(cell.text) < 40 and _LABEL.search(cell.text) for cell in line.cells)


def has_summing_formula(line: SheetRow) -> bool:
    """One over other rows, as against a row's own total or a running one."""
    for formula in (cell.formula for cell in line.cells if _SUMMING.search(cell.formula)):
        if span := _ACROSS_ROWS.search(formula):
            is_elsewhere = "!" in formula or "$" in formula.partition(".")[0].partition("[")[2]
            others = not span[1] or not int(span[1]) <= line.number <= int(span[2])
            if others and not is_elsewhere and "#This Row" not in formula:
                return True
    return False


class Tally:
    """The sums of some rows' figures, by column."""

    def __init__(self, marks: dict[int, int]) -> None:
        """For each column of figures, which of a cell's two readings is meant."""
        self._marks = marks
        self._sums = dict.fromkeys(marks, Decimal())
        self._terms = dict.fromkeys(marks, 0)
        self._last: dict[int, Sequence[Decimal]] = dict.fromkeys(marks, ())

    def _figure(self, cell: Cell, column: int) -> Decimal | None:
        readings = amounts(cell.text) or amounts(cell.stored or "")
        return readings[self._marks[column]] if readings else None

    def add(self, line: SheetRow) -> None:
        for column in self._marks:
            if (figure := self._figure(line.cells[column], column)) is not None:
                self._sums[column] += figure
                self._terms[column] += 1
                self._last[column] = *self._last[column][-1:], figure

    def summed_by(self, line: SheetRow, *, roughly: bool = False) -> Sum | None:
        found = []
        for column, total in self._sums.items():
            figure, terms = self._figure(line.cells[column], column), self._terms[column]
            if figure is None or not total:
                continue
            # Each term may have been rounded for showing.
            unit = Decimal(1).scaleb(int(figure.as_tuple().exponent))
            slack = abs(total) / 10 if roughly else unit * (terms // 2) if unit < 1 else 0
            if abs(figure - total) <= slack:
                last = self._last[column]
                continues = len(last) == 2 and figure == 2 * last[1] - last[0]
                is_fine = len(figure.normalize().as_tuple().digits) > 2
                found.append(Sum(terms, not continues and terms + is_fine > 2, is_fine))
        return max(found, default=None)


def figure_columns(body: Sequence[SheetRow]) -> dict[int, int]:
    """The columns that hold mostly numbers, each with 0 for a decimal point or -1 for a comma."""
    found = {}
    for column in range(len(body[0].cells) if body else 0):
        cells = [line.cells[column] for line in body[:500] if line.cells[column].text]
        figures = [c.text for c in cells if amounts(c.text) or amounts(c.stored or "")]
        if figures and 2 * len(figures) >= len(cells):
            found[column] = -any(re.search(r",\d\d?(\D|$)", text) for text in figures)
    return found
