"""CSV and xlsx files as people save them."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from layout import InputError
from layout.errors import blaming
from layout.files import read_bytes
from pbd.macros.values import as_text

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED = 100_000, 500, 512 << 20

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
        widths = [sum(map(bool, cells)) for _, cells in lines[:50]]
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
        if len(lines) > MAX_ROWS + 1 or len(cells) > MAX_COLUMNS:
            raise InputError(
                f"it has over {MAX_ROWS:,} rows or {MAX_COLUMNS} columns. Split it up."
            )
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
    import openpyxl  # Slow to import.

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > MAX_UNPACKED
        ):
            raise InputError(f"it unpacks to more than {MAX_UNPACKED >> 20} MB. Split it up.")
        sheets = []
        for computed in (True, False):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
            sheets.append(
                next(sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            )
            sheets[-1].reset_dimensions()  # Some programs state a wrong size.
        return _filled(
            map(_cell, *pair) for pair in zip(*(s.iter_rows() for s in sheets), strict=True)
        )
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        raise InputError(f"it is not a readable workbook ({error}). Save it again.") from None


def _cell(cell: Any, source: Any) -> str:
    value = cell.value
    if cell.data_type == "e" or (
        value is None and source.data_type == "f" and cell.data_type != "str"
    ):
        raise InputError(
            f"the formula in {source.coordinate} has no usable result. Open the file in a "
            "spreadsheet, correct it, and save."
        )
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if isinstance(value, date | time):
        return value.isoformat()
    # A number is as it is shown, where that only adds zeros: a postcode's, or a price's.
    if type(value) in (int, float) and (shown := re.fullmatch(r"(0+)(\.0+)?", cell.number_format)):
        decimals = len(shown[2] or ".") - 1
        if round(value, decimals) == value:
            return f"{value:0{len(shown[0])}.{decimals}f}"
    return as_text(value)
