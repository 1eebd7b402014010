"""What all workbooks share: which of their sheets is meant."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pbd.base import InputError
from pbd.tables.cells import TITLE_LINES, Sheet

MAX_UNPACKED = 256 << 20


class Workbook(NamedTuple):
    names: list[str]
    """Of the visible sheets."""
    active: str
    read: Callable[[str], Sheet]


def archive(data: bytes) -> zipfile.ZipFile:
    opened = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in opened.infolist()) > MAX_UNPACKED:
        raise InputError(f"it unpacks to more than {MAX_UNPACKED >> 20} MB. Split it up.")
    return opened


def chosen_sheet(opened: Callable[[], Workbook], name: str | None) -> Sheet:
    """The one of this name, or else the one that was open when the file was saved."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They are of what saving would lose.
            book = opened()
            return book.read(_named(book, name)) if name else _active(book)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in a library.
        raise InputError(f"it is not a readable workbook ({error}). Save it again.") from None


def _named(book: Workbook, name: str) -> str:
    for title in book.names:
        if title.casefold() == name.casefold():
            return title
    raise InputError(f"it has no sheet “{name}”. Give one of: {', '.join(book.names)}.")


def _active(book: Workbook) -> Sheet:
    read = cache(book.read)

    def has_columns(title: str) -> bool:
        return any(len(line.filled) > 1 for line in read(title).lines[:TITLE_LINES])

    active = book.active if book.active in book.names else book.names[0]
    if not has_columns(active) and (table := next(filter(has_columns, book.names), None)):
        raise InputError(
            f"its open sheet, “{active}”, may be only a cover for “{table}”. Choose with --sheet."
        )
    if len(book.names) > 1:
        read(active).notes.append(f"The sheet “{active}” is read. --sheet chooses another.")
    return read(active)
