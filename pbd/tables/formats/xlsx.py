"""Excel's workbooks."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

import openpyxl
from lxml import etree
from openpyxl.utils.cell import range_boundaries

from pbd.tables.cells import EMPTY, NOT_COMPUTED, Cell, Merge, Sheet, SheetRow, tidied
from pbd.tables.formats.showing import shown
from pbd.tables.formats.workbook import Workbook, archive


@dataclass
class _Markup:
    """What openpyxl leaves out when it streams a sheet's results."""

    hidden: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    formulas: dict[str, str] = field(default_factory=dict)
    """By the cell's name."""


def opened(data: bytes) -> Workbook:
    parts = archive(data)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def read(name: str) -> Sheet:
        sheet: Any = book[name]
        sheet.reset_dimensions()  # Some programs state a wrong size.
        markup = _markup(parts.open(sheet._worksheet_path))
        return Sheet(name, tidied(_lines(sheet, markup)), markup.merges)

    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return Workbook(names, book.active.title if book.active else "", read)


def _lines(sheet: Any, markup: _Markup) -> Iterator[SheetRow]:
    for number, row in enumerate(sheet.iter_rows(), start=1):
        yield SheetRow(number, [_cell(cell, markup) for cell in row], number in markup.hidden)


def _cell(cell: Any, markup: _Markup) -> Cell:
    formula = markup.formulas.get(getattr(cell, "coordinate", ""), "") if markup.formulas else ""
    if cell.value is None:
        return Cell(NOT_COMPUTED, None, formula) if formula and cell.data_type != "str" else EMPTY
    return shown(cell.value, cell.number_format, formula)


def _markup(stream: IO[bytes]) -> _Markup:
    found, number = _Markup(), 0
    tags = ("{*}row", "{*}mergeCell")
    for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
        if span := element.get("ref"):
            left, top, right, bottom = (each or 1 for each in range_boundaries(span))
            found.merges.append(Merge(top, left - 1, bottom, right - 1))
        else:
            number = int(element.get("r", number + 1))
            if element.get("hidden") in ("1", "true") or float(element.get("ht", 1)) == 0:
                found.hidden.add(number)
            for formula in element.iter("{*}f"):
                found.formulas[formula.getparent().get("r", "unnamed")] = f"={formula.text or ''}"
        element.clear()
    return found
