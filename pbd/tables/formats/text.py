"""CSV, with any usual separator and encoding."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bs4.dammit import UnicodeDammit

from layout import InputError
from pbd.tables.cells import Cell, Line, Sheet, tidied

_WESTERN = "windows-1252"


def read(data: bytes) -> Sheet:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", _WESTERN])
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.contains_replacement_characters:
        raise InputError("it is not text. Save it as “CSV UTF-8”, or as .xlsx.")
    sheet = Sheet("", _lines(text), is_text=True)
    if not str(decoded.original_encoding).startswith("utf"):
        sheet.notes.append("It is read as Western text. If letters look wrong, save it as UTF-8.")
    return sheet


def _lines(text: str) -> list[Line]:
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
        numbered = enumerate(rows(";" if lone else separator, strict=True), start=1)
        return tidied(Line(number, list(map(Cell, row))) for number, row in numbered)
    except csv.Error as error:
        raise InputError(f"it is not valid CSV ({error}). Check its quotes.") from None
