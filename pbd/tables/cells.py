"""A sheet as any file format gives it, before the table in it has been found."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pbd.base import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 100_000, 500, 5_000_000
TITLE_LINES = 50
"""How many lines may stand above a table."""
LAST_LINE = 1 << 20
"""Of a spreadsheet, with its empty rows."""
TOO_LARGE = (
    f"it has over {MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells. Split it up."
)
NOT_COMPUTED = "#NOT COMPUTED!"
"""Stands for the result of a formula that no spreadsheet has worked out yet."""

_RULE = re.compile(r"[-=_`*\s]*")
_ERROR = re.compile(r"#(N/A|N/D|N/B|NV|[¡¿]?[A-Z][A-Z/0_ ]+[!?]|#{3,})|Err:\d{3}")


class Cell(NamedTuple):
    text: str = ""
    """What the sheet shows."""
    stored: str | None = None
    """What the file holds, where a number format or a merge shows something else."""
    formula: str = ""
    items: tuple[str, ...] = ()
    """Where several rows are one record, the text of each."""

    @property
    def is_error(self) -> bool:
        return bool(_ERROR.fullmatch(self.text))


EMPTY = Cell()


class SheetRow(NamedTuple):
    number: int
    """As a spreadsheet shows it beside the row."""
    cells: list[Cell]
    is_hidden: bool = False

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else EMPTY

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]


class Merge(NamedTuple):
    """Lines count from 1 and columns from 0. Both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    name: str
    lines: list[SheetRow]
    merges: list[Merge] = field(default_factory=list)
    is_text: bool = False
    """Whether a separator inside a value may have made two cells of it."""
    notes: list[str] = field(default_factory=list)


def tidied(lines: Iterable[SheetRow]) -> list[SheetRow]:
    """Without the lines that are empty, or only a rule of dashes."""
    kept, count = [], 0
    for line in lines:
        cells = [_tidied(cell) for cell in line.cells]
        while len(cells) > MAX_COLUMNS and not cells[-1].text:
            cells.pop()
        if not all(_RULE.fullmatch(cell.text) for cell in cells):
            kept.append(line._replace(cells=cells))
            count += len(cells) - cells.count(EMPTY)
        is_long = len(kept) > MAX_ROWS + TITLE_LINES or line.number > LAST_LINE
        if is_long or len(cells) > MAX_COLUMNS or count > MAX_CELLS + TITLE_LINES * MAX_COLUMNS:
            raise InputError(TOO_LARGE)
    return kept


def _tidied(cell: Cell) -> Cell:
    text = unicodedata.normalize("NFC", cell.text).replace("\xa0", " ").strip()
    return cell if text == cell.text else cell._replace(text=text)
