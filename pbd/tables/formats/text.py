"""CSV, with any usual separator and encoding."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bs4.dammit import UnicodeDammit

from pbd.base import InputError
from pbd.tables.cells import Cell, Sheet, SheetRow, tidied

_WESTERN = "windows-1252"


def read(data: bytes) -> Sheet:
    text, is_unicode = _decoded(data)
    numbered = enumerate(_split(text)[1], start=1)
    lines = tidied(SheetRow(number, list(map(Cell, row))) for number, row in numbered)
    notes = (
        []
        if is_unicode
        else ["It is read as Western text. If letters look wrong, save it as UTF-8."]
    )
    return Sheet("", lines, is_text=True, notes=notes)


def rows_of(data: bytes) -> tuple[str, list[list[str]]]:
    """Its separator, and its cells as they stand."""
    separator, rows = _split(_decoded(data)[0])
    return separator, list(rows)


def _decoded(data: bytes) -> tuple[str, bool]:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", _WESTERN])
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.contains_replacement_characters:
        raise InputError("it is not text. Save it as “CSV UTF-8”, or as .xlsx.")
    return text, str(decoded.original_encoding).startswith("utf")


def _split(text: str) -> tuple[str, Iterator[list[str]]]:
    if stated := re.match(r'"?sep=(.)"?\r?\n', text):
        text = text[stated.end() :]

    def rows(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        try:
            yield from csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        except csv.Error as error:
            raise InputError(f"it is not valid CSV ({error}). Check its quotes.") from None

    def fit(separator: str) -> tuple[int, bool]:
        """Most rows equally wide. In a tie the commas are decimal, as the header then shows."""
        widths = Counter(len(row) for row in islice(rows(separator), 200) if len(row) > 1)
        return max(widths.values(), default=0), separator != ","

    separator = stated[1] if stated else max("\t;|,", key=fit)
    first = next((row for row in rows(separator) if any(row)), [])
    # One column whose values hold commas, such as 1,5, has none in its header.
    if len(first) == 1 and all(
        re.fullmatch(r"[-\d.,]*", ",".join(row)) for row in islice(rows(separator), 1, 200)
    ):
        separator = ";"
    return separator, rows(separator, strict=True)
