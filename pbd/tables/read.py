"""CSV and xlsx files as people save them."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from layout import InputError
from layout.errors import blaming
from layout.files import read_bytes
from pbd.macros.values import as_text

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED = 100_000, 500, 512 << 20

_LAST_LINE = 1 << 20
"""Of a spreadsheet, with its empty rows."""
_TITLE_LINES = 50

_TOO_LARGE = f"it has over {MAX_ROWS:,} rows or {MAX_COLUMNS} columns. Split it up."
_TOTAL = re.compile(r"((grand|sub) ?)?totals?:?|sum(me)?:?|gesamt:?|totaal:?|totale:?", re.I)

Lines = list[tuple[int, list[str]]]


class Table(NamedTuple):
    path: Path
    columns: list[str]
    rows: dict[int, list[str]]
    """By the number that a spreadsheet shows beside the row."""


def read_table(path: Path) -> Table:
    """The first sheet. Empty rows, titles above the header and a total below are passed over."""
    with blaming(path):
        data = read_bytes(path)
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise InputError("this format is not read. Save it as .xlsx or as CSV.")
        lines = _xlsx(data) if path.suffix.lower() in (".xlsx", ".xlsm") else _csv(data)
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
        names = [" ".join(name.split()) or f"column {n}" for n, name in enumerate(header, 1)]
        if (twice := Counter(name.casefold() for name in names).most_common(1)[0])[1] > 1:
            raise InputError(f"two columns are called {twice[0]!r}. Rename one.")
        _drop_total(rows)
        if len(rows) > MAX_ROWS:
            raise InputError(_TOO_LARGE)
        padded = {n: cells + [""] * (len(names) - len(cells)) for n, cells in rows.items()}
        return Table(path, names, padded)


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
    lines = []
    for number, row in enumerate(rows, start=1):
        cells = [unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append((number, cells))
        if len(lines) > MAX_ROWS + _TITLE_LINES or len(cells) > MAX_COLUMNS or number > _LAST_LINE:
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


def _xlsx(data: bytes) -> Lines:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise InputError(f"it unpacks to more than {MAX_UNPACKED >> 20} MB. Split it up.")
        with warnings.catch_warnings(action="ignore"):  # They are of what saving would lose.
            rows = zip(_first_sheet(data, True), _first_sheet(data, False), strict=True)
            return _filled(map(_cell, *pair) for pair in rows)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        raise InputError(f"it is not a readable workbook ({error}). Save it again.") from None


def _first_sheet(data: bytes, is_computed: bool) -> Iterable[Iterable[Any]]:
    """Its cells hold either their formulas or their results."""
    import openpyxl  # Slow to import.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=is_computed)
    sheet = next(sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    sheet.reset_dimensions()  # Some programs state a wrong size.
    return sheet.iter_rows()


def _cell(cell: Any, source: Any) -> str:
    value = cell.value
    was_never_computed = value is None and source.data_type == "f" and cell.data_type != "str"
    if cell.data_type == "e" or was_never_computed:
        raise InputError(
            f"the formula in {source.coordinate} has no usable result. Open the file in a "
            "spreadsheet, correct it, and save."
        )
    if isinstance(value, datetime | time):
        shows_seconds = value.second or "s" in cell.number_format.lower()
        return _moment(value, "seconds" if shows_seconds else "minutes")
    if type(value) in (int, float):
        return _number(value, cell.number_format)
    return as_text(value)


def _moment(value: datetime | time, precision: str) -> str:
    if isinstance(value, time):
        return value.isoformat(precision)
    return value.date().isoformat() if value.time() == time() else value.isoformat(" ", precision)


def _number(value: float, number_format: str) -> str:
    """As it is shown, where that loses nothing: a postcode's zeros, a price's, or a percentage."""
    if not (shown := re.fullmatch(r"(?:#,##)?(0+)(?:\.(0+))?(%?)", number_format)):
        return as_text(value)
    whole, decimals, percent = shown.groups("")
    value = float(f"{value * 100:.15g}") if percent else value
    if round(value, len(decimals)) != value:
        return as_text(value) + percent
    width = len(whole) + len(decimals) + bool(decimals)
    return f"{value:0{width}.{len(decimals)}f}{percent}"
