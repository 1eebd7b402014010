"""The values that runs have read, as a spreadsheet in which no cell can be taken for a formula."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from layout.base.errors import InputError
from layout.base.files import write_files

Rows = Sequence[Mapping[str, str]]


def check_name(path: Path) -> None:
    """Before a run, so that it does not end with nowhere to put its results."""
    if path.is_dir():
        raise InputError(f"{path}: it is a folder. Give the name of a .csv or .xlsx file.")
    if path.suffix.lower() in (".xls", ".xlsm", ".ods", ".json"):
        raise InputError(f"{path}: this format is not written. Give a .csv or .xlsx file.")


def write(path: Path, rows: Rows) -> None:
    data = _xlsx(rows) if path.suffix.lower() == ".xlsx" else _csv(rows)
    write_files({path: data}, private=True)


def write_beside(path: Path, rows: Rows) -> Path:
    """To this CSV or a numbered one like it: the first in which no earlier result is lost."""
    data = _csv(rows)
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    path = next(each for each in names if not each.exists() or _is_start_of(data, each))
    write_files({path: data}, private=True)
    return path


def _is_start_of(data: bytes, path: Path) -> bool:
    return (
        path.is_file() and path.stat().st_size <= len(data) and data.startswith(path.read_bytes())
    )


def _table(rows: Rows) -> list[list[str]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return [columns, *([row.get(name, "") for name in columns] for row in rows)]


def _csv(rows: Rows) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in _table(rows))
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    start = unicodedata.normalize("NFKC", text)  # Some spreadsheets take a full-width sign too.
    is_risky = start.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_risky and not re.fullmatch(r"-\d+([.,]\d+)?", text) else text


def _xlsx(rows: Rows) -> bytes:
    import openpyxl  # Slow to import.
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, stream = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(_table(rows), start=1):
        for column, text in enumerate(row, start=1):
            cell = book.worksheets[0].cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
            cell.data_type, cell.number_format = "s", "@"
    book.save(stream)
    return stream.getvalue()
