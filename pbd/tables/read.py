"""CSV and xlsx files as people save them."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from layout import InputError
from layout.base.errors import blaming
from layout.base.files import read_bytes
from pbd.tables import workbook

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 100_000, 500, 5_000_000

_LAST_LINE = 1 << 20
"""Of a spreadsheet, with its empty rows."""
_TITLE_LINES = 50
_TOO_LARGE = (
    f"it has over {MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells. Split it up."
)
_RULE = re.compile(r"[-=_`*\s]*")
_TOTAL = re.compile(r"((grand|sub) ?)?totals?:?|sum(me)?:?|gesamt:?|totaal:?|totale:?", re.I)

Lines = list[tuple[int, list[str]]]


class Table(NamedTuple):
    path: Path
    columns: list[str]
    rows: dict[int, list[str]]
    """By the number that a spreadsheet shows beside the row."""


def read_table(path: Path, sheet: str | None = None) -> Table:
    """Empty rows and columns, titles above the header and a total below are passed over."""
    with blaming(path):
        lines = _lines(path, sheet)
        if not lines:
            raise InputError("it has no cells. Give it a header row, and a row for each run.")
        widths = [sum(map(bool, cells)) for _, cells in lines[:_TITLE_LINES]]
        # A title fills a cell or two, and the header nearly all.
        start = next(place for place, width in enumerate(widths) if width > max(widths) / 2)
        header = lines[start][1]
        rows = {number: cells for number, cells in lines[start + 1 :] if cells != header}
        for number, cells in rows.items():
            if len(cells) > len(header):
                raise InputError(
                    f"row {number} has more cells than the header. Name every column, and put "
                    "quotes around a value that holds the separator."
                )
        _drop_total(rows)
        if len(rows) > MAX_ROWS or len(rows) * len(header) > MAX_CELLS:
            raise InputError(_TOO_LARGE)
        return _table(path, header, rows)


def _lines(path: Path, sheet: str | None) -> Lines:
    data, suffix = read_bytes(path), path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError("this format is not read. Save it as .xlsx or as CSV.")
    if suffix in (".xlsx", ".xlsm"):
        with workbook.rows(data, sheet) as rows:
            return _filled(rows)
    if sheet:
        raise InputError("only a workbook has sheets. Leave --sheet out.")
    return _csv(data)


def _table(path: Path, header: list[str], rows: dict[int, list[str]]) -> Table:
    for cells in rows.values():
        cells += [""] * (len(header) - len(cells))
    names = {
        place: " ".join(name.split()) or f"column {place + 1}"
        for place, name in enumerate(header)
        if name or any(cells[place] for cells in rows.values())
    }
    name, uses = Counter(map(str.casefold, names.values())).most_common(1)[0]
    if uses > 1:
        raise InputError(f"two columns are called {name!r}. Rename one.")
    kept = {number: [cells[place] for place in names] for number, cells in rows.items()}
    return Table(path, list(names.values()), kept)


def _drop_total(rows: dict[int, list[str]]) -> None:
    if len(rows) < 2:
        return
    *others, last = ([cell for cell in cells if cell] for cells in rows.values())
    if _TOTAL.fullmatch(last[0]) and re.search(r"\d", "".join(last)):
        if len(last) >= max(map(len, others)):
            raise InputError(
                f"row {max(rows)} may be a total. If it is, remove it; if not, move it up."
            )
        rows.popitem()


def _filled(rows: Iterable[Iterable[str]]) -> Lines:
    """Without the lines that are empty, or only a rule of dashes."""
    lines, count = [], 0
    for number, row in enumerate(rows, start=1):
        cells = [unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if not all(map(_RULE.fullmatch, cells)):
            lines.append((number, cells))
            count += len(cells)
        is_long = len(lines) > MAX_ROWS + _TITLE_LINES or number > _LAST_LINE
        if is_long or len(cells) > MAX_COLUMNS or count > MAX_CELLS + _TITLE_LINES * MAX_COLUMNS:
            raise InputError(_TOO_LARGE)
    return lines


def _csv(data: bytes) -> Lines:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. Save it as “CSV UTF-8”, or as .xlsx.") from None
    if stated := re.match(r'"?sep=(.)"?\r?\n', text):
        text = text[stated.end() :]

    def rows(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )

    def fit(separator: str) -> tuple[int, bool]:
        """Most rows equally wide. In a tie the commas are decimal, as the header then shows."""
        widths = Counter(len(row) for row in islice(rows(separator), 200) if len(row) > 1)
        return max(widths.values(), default=0), separator != ","

    try:
        separator = stated[1] if stated else max("\t;|,", key=fit)
        first = next((row for row in rows(separator) if any(row)), [])
        # One column whose values hold commas, such as 1,5, has none in its header.
        lone = len(first) == 1 and all(
            re.fullmatch(r"[-\d.,]*", ",".join(r)) for r in islice(rows(separator), 1, 200)
        )
        return _filled(rows(";" if lone else separator, strict=True))
    except csv.Error as error:
        raise InputError(f"it is not valid CSV ({error}). Check its quotes.") from None
