"""The table in a spreadsheet, as people save it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path

from pbd.base import InputError, blaming
from pbd.tables.cells import MAX_ROWS, TOO_LARGE, Cell
from pbd.tables.formats import read_sheet
from pbd.tables.header import frame_of
from pbd.tables.strays import strays

_QUOTED = 50


@dataclass
class Table:
    """Rows go by the number that a spreadsheet shows beside them."""

    path: Path
    sheet: str
    columns: list[str]
    cells: dict[int, list[Cell]]
    doubts: dict[int, str]
    """Why a row may be no record. It is among the others, and is done only after a yes."""
    left_out: dict[int, str]
    """Why a row is surely none."""
    remarks: list[str]
    header: int
    places: list[int]
    """Of the columns in the sheet."""
    key: str = ""
    """The column that the rows of one record share, if they have been joined."""
    members: dict[int, list[int]] = field(default_factory=dict)

    @cached_property
    def rows(self) -> dict[int, list[str]]:
        return {number: [cell.text for cell in row] for number, row in self.cells.items()}

    def notes(self) -> Iterator[str]:
        """What the person should know of how it was read."""
        yield from self.remarks
        for why, run in groupby(self.left_out, self.left_out.__getitem__):
            numbers = list(run)
            rows = (
                f"Row {numbers[0]} is" if len(numbers) == 1 else f"Rows {_spans(numbers)} are each"
            )
            yield f"{rows} left out: {why}."


def read_table(path: Path, sheet: str | None = None) -> Table:
    with blaming(path):
        read = read_sheet(path, sheet)
        if not read.lines:
            raise InputError("it has no cells. Give it a header row, and a row for each run.")
        names, places, header, body, beside = frame_of(read)
        if len(body) > MAX_ROWS:
            raise InputError(TOO_LARGE)
    found = strays(body, read.merges)
    left_out = {number: stray.why for number, stray in found.items() if stray.is_sure}
    doubts = {number: stray.why for number, stray in found.items() if not stray.is_sure}
    cells = {line.number: line.cells for line in body if line.number not in left_out}
    remarks = read.notes
    if beside:
        remarks.append(f"What stands beside the table is left out: “{beside[0][:_QUOTED]}”.")
    return Table(path, read.name, names, cells, doubts, left_out, remarks, header, places)


def _spans(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
