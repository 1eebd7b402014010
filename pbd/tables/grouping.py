"""Records that take several rows, as an order does with a row for each of its lines."""

from __future__ import annotations

from dataclasses import replace

from pbd.base import InputError
from pbd.tables.cells import Cell
from pbd.tables.read import Table


def grouped(table: Table, key: str) -> Table:
    """One row for each key, under its first row's number. A blank key repeats the one above."""
    if key not in table.columns:
        raise InputError(
            f"{table.path}: it has no column “{key}”. Give one of: {', '.join(table.columns)}."
        )
    place, latest = table.columns.index(key), ""
    groups: dict[object, list[int]] = {}
    for number, row in table.rows.items():
        latest = row[place] or latest
        groups.setdefault(number if number in table.doubts else latest, []).append(number)
    members = {numbers[0]: numbers for numbers in groups.values()}
    cells = {
        first: [_joined(column) for column in zip(*(table.cells[n] for n in numbers), strict=True)]
        for first, numbers in members.items()
    }
    return replace(table, cells=cells, key=key, members=members)


def _joined(cells: tuple[Cell, ...]) -> Cell:
    items = tuple(cell.text for cell in cells)
    distinct = list({cell.text: cell for cell in cells if cell.text}.values())
    if error := next((cell for cell in distinct if cell.is_error), None):
        return error
    whole = Cell("; ".join(items)) if len(distinct) > 1 else distinct[0] if distinct else Cell()
    return whole._replace(items=items)
