"""The cells of an xlsx workbook, as the texts that a spreadsheet shows."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from typing import Any

from layout import InputError
from pbd.macros.values import as_text

MAX_UNPACKED = 256 << 20

_GLANCE = 50
"""The rows that show whether a sheet holds a table."""


@contextmanager
def rows(data: bytes, name: str | None) -> Iterator[Iterable[Iterable[str]]]:
    """Of the sheet of this name, or else the first. They are read only as they are taken."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise InputError(f"it unpacks to more than {MAX_UNPACKED >> 20} MB. Split it up.")
        with warnings.catch_warnings(action="ignore"):  # They are of what saving would lose.
            results, formulas = _sheets(data, computed=True), _sheets(data, computed=False)
            title = _named(results, name) if name else _first(results)
            pairs = zip(results[title].iter_rows(), formulas[title].iter_rows(), strict=True)
            yield (map(_cell, *pair) for pair in pairs)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        raise InputError(f"it is not a readable workbook ({error}). Save it again.") from None


def _sheets(data: bytes, *, computed: bool) -> dict[str, Any]:
    import openpyxl  # Slow to import.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state a wrong size.
    return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _named(sheets: dict[str, Any], name: str) -> str:
    for title in sheets:
        if title.casefold() == name.casefold():
            return title
    raise InputError(f"it has no sheet “{name}”. Give one of: {', '.join(sheets)}.")


def _first(sheets: dict[str, Any]) -> str:
    def has_columns(title: str) -> bool:
        top = islice(sheets[title].iter_rows(values_only=True), _GLANCE)
        return any(sum(value is not None for value in row) > 1 for row in top)

    first, *others = sheets
    if others and not has_columns(first) and (table := next(filter(has_columns, others), None)):
        raise InputError(
            f"its first sheet, “{first}”, may be only a cover for “{table}”. Choose with --sheet."
        )
    return first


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
