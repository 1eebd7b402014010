"""The values that runs have read, as a spreadsheet in which no cell can be taken for a formula."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import uuid
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from pbd.base import Confirm, InputError, check_outputs, objection, write_outputs
from pbd.macros.macro import Macro
from pbd.surfaces.base import READ
from pbd.tables import journal
from pbd.tables.columns import Feed

Rows = Sequence[Mapping[str, str]]


class Receipts:
    """Where the values of one command go. Only a run that carries on replaces its own."""

    def __init__(
        self, macro: Macro, feed: Feed | None, given: Mapping[str, object], path: Path | None
    ) -> None:
        self._macro, self._feed, self._given, self._path = macro, feed, given, path
        self._default = Path(f"{macro.name}-results.csv")
        self._is_forced = False

    def check(self, *, again: bool, force: bool, confirm: Confirm | None) -> None:
        """Before a run, so that it does not end with nowhere to put its results."""
        if not (path := self._path):
            if self._feed and any(step.verb == READ for step in self._macro.program.steps):
                check_outputs(
                    [next(each for each in names_like(self._default) if not each.exists())]
                )
            return
        if path.is_dir():
            raise InputError(f"{path}: it is a folder. Give the name of a .csv or .xlsx file.")
        if path.suffix.lower() in (".xls", ".xlsm", ".ods", ".json"):
            raise InputError(f"{path}: this format is not written. Give a .csv or .xlsx file.")
        job = uuid.uuid4().hex
        if self._feed:
            if path.resolve() == self._feed.table.path.resolve():
                raise InputError(
                    f"{path}: it is the data, and would be replaced. Choose another -o."
                )
            log = journal.consulted(self._macro, self._feed, self._given)
            if again:
                log.begin_round()
            job = log.job
        self._is_forced = check_outputs([path], force=force, confirm=confirm, job=job)

    def write_one(self, reads: Mapping[str, str], items: Rows) -> Path | None:
        is_wanted = self._path or items
        return self._write(items or [reads], uuid.uuid4().hex) if is_wanted else None

    def write_all(self, log: journal.Journal) -> Path | None:
        """All that was read for the file, in this run and in those before it."""
        entries = [*((str(n), e) for n, e in log.entries.items()), *(("", e) for e in log.orphans)]
        rows = [{"row": n, **each} for n, e in entries if e.reads for each in e.items or [e.reads]]
        return self._write(rows, log.job) if rows else None

    def _write(self, rows: Rows, job: str) -> Path:
        path = self._path
        if path and (self._is_forced or not objection(path, job)):  # It may have been edited since.
            write(path, rows, job)
            return path
        return write_beside(path.with_suffix(".csv") if path else self._default, rows, job)


def write(path: Path, rows: Rows, job: str = "") -> None:
    data = workbook(_table(rows)) if path.suffix.lower() == ".xlsx" else _csv(rows)
    write_outputs({path: data}, force=True, job=job, private=True)


def write_beside(path: Path, rows: Rows, job: str = "") -> Path:
    """To this CSV or a numbered one like it: the first in which nothing is lost."""
    data = _csv(rows)

    def is_free(each: Path) -> bool:
        is_own = bool(job) and each.is_file() and not objection(each, job)
        return not each.exists() or is_own or _is_start_of(data, each)

    path = next(filter(is_free, names_like(path)))
    write(path, rows, job)
    return path


def names_like(path: Path) -> Iterator[Path]:
    return chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))


def _is_start_of(data: bytes, path: Path) -> bool:
    return (
        path.is_file() and path.stat().st_size <= len(data) and data.startswith(path.read_bytes())
    )


def _table(rows: Rows) -> list[list[str]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return [columns, *([row.get(name, "") for name in columns] for row in rows)]


def _csv(rows: Rows) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in _table(rows))
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def inert(text: str) -> str:
    start = unicodedata.normalize("NFKC", text)  # Some spreadsheets take a full-width sign too.
    is_risky = start.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_risky and not re.fullmatch(r"-\d+([.,]\d+)?", text) else text


def workbook(rows: Sequence[Sequence[str]]) -> bytes:
    import openpyxl  # Slow to import.

    book, stream = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, start=1):
        for column, text in enumerate(row, start=1):
            put_text(book.worksheets[0], number, column, text)
    book.save(stream)
    return stream.getvalue()


def put_text(sheet: Any, row: int, column: int, text: str) -> Any:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
    cell.data_type, cell.number_format = "s", "@"
    return cell
