"""A copy of the person's sheet, with what became of each row beside it."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from copy import copy
from pathlib import Path
from typing import Any

from pbd.base import objection, read_bytes, write_outputs
from pbd.controls.masking import hidden, sounds_secret
from pbd.controls.values import as_text
from pbd.macros.macro import Macro
from pbd.surfaces.base import READ
from pbd.tables import results
from pbd.tables.attempts import Outcome
from pbd.tables.columns import Feed
from pbd.tables.formats import text
from pbd.tables.read import Table

Marks = dict[int, list[str]]
"""The cells to add, by row. The header's are their names."""

_STATUS, _REASON = "pbd status", "pbd reason"
_MAX_CHARACTERS = 32_000


def write_copy(macro: Macro, feed: Feed, outcomes: Iterable[Outcome], job: str) -> Path:
    """Beside the sheet, under a name that loses nothing. Its secrets are left out."""
    table, suffix = feed.table, feed.table.path.suffix.lower()
    marks = _marks(macro, feed, outcomes)
    names = {feed.columns.get(name) for name in macro.history.secrets}
    secret = [
        n
        for n, c in zip(table.places, table.columns, strict=True)
        if c in names or sounds_secret(c)
    ]
    if suffix in (".xlsx", ".xlsm", ".xls"):
        data, suffix = _xlsx(table, marks, secret), ".xlsx" if suffix == ".xls" else suffix
    elif suffix == ".ods":
        from pbd.tables.formats.ods_marking import marked  # Slow to import.

        data = marked(read_bytes(table.path), table.sheet, marks, table.places[-1], secret)
    else:
        data = _csv(table, marks, secret)
    wanted = table.path.with_name(f"{table.path.stem}-status{suffix}")
    path = next(each for each in results.names_like(wanted) if not objection(each, job))
    write_outputs({path: data}, job=job, private=True)
    return path


def _marks(macro: Macro, feed: Feed, outcomes: Iterable[Outcome]) -> Marks:
    table = feed.table
    rows = {number: {_STATUS: "left"} for number in feed.rows}
    rows |= {number: {_STATUS: "left out", _REASON: why} for number, why in table.left_out.items()}
    for outcome in outcomes:
        items = outcome.items or [outcome.reads]
        if outcome.status == "demonstrated":
            items = _read_in(macro, feed.shown_by[outcome.row])
        rows[outcome.row] = {_STATUS: outcome.status, _REASON: outcome.reason, **_gathered(items)}
    for first, numbers in table.members.items():
        rows |= dict.fromkeys(numbers, rows[first])
    names = list(
        dict.fromkeys([_STATUS, _REASON, *(name for row in rows.values() for name in row)])
    )
    return {table.header: names} | {
        n: [row.get(name, "") for name in names] for n, row in rows.items()
    }


def _read_in(macro: Macro, demonstration: int) -> list[Mapping[str, str]]:
    reading = (step for step in macro.program.steps if step.verb == READ)
    shown = ((step, seen) for step in reading for seen in step.seen)
    own = (pair for pair in shown if pair[1].ref.demonstration == demonstration)
    return [{step.name: hidden(as_text(seen.control.value))} for step, seen in own]


def _gathered(items: Iterable[Mapping[str, str]]) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for name, value in (pair for item in items for pair in item.items()):
        texts.setdefault(name, []).append(value)
    return {name: "; ".join(each)[:_MAX_CHARACTERS] for name, each in texts.items()}


def _csv(table: Table, marks: Marks, secret: list[int]) -> bytes:
    separator, rows = text.rows_of(read_bytes(table.path))
    width, stream = max(map(len, rows)), io.StringIO()
    writer = csv.writer(stream, delimiter=separator)
    for number, row in enumerate(rows, start=1):
        cells = row + [""] * (width - len(row))
        if number > table.header:
            cells = ["" if place in secret else cell for place, cell in enumerate(cells)]
        writer.writerow([*cells, *map(results.inert, marks[number])] if number in marks else cells)
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def _xlsx(table: Table, marks: Marks, secret: list[int]) -> bytes:
    import openpyxl  # Slow to import.

    from pbd.tables.formats.xls_converting import converted

    if (suffix := table.path.suffix.lower()) == ".xls":
        book = converted(read_bytes(table.path))
    else:
        book = openpyxl.load_workbook(table.path, keep_vba=suffix == ".xlsm", rich_text=True)
    sheet, stream = book[table.sheet], io.BytesIO()
    width = sheet.max_column
    for number, texts in marks.items():
        beside: Any = sheet.cell(number, table.places[-1] + 1)
        for column, words in enumerate(texts, start=width + 1):
            cell = results.put_text(sheet, number, column, words)
            cell.font, cell.fill, cell.border = map(copy, (beside.font, beside.fill, beside.border))
    for place in secret:
        for (cell,) in sheet.iter_rows(table.header + 1, None, place + 1, place + 1):
            if cell.value is not None:
                cell.value = None
    book.save(stream)
    return stream.getvalue()
