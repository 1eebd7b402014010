"""Which row of a sheet would teach most: the one with the most cases that were not yet shown."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pbd.controls.masking import sounds_secret
from pbd.controls.values import as_text, loosely, number_in
from pbd.macros.sealing import is_sealed, same

Row = Mapping[str, object]

_MAX_CATEGORIES, _MAX_ROWS = 6, 2000


class InformativeRow(NamedTuple):
    place: int
    cases: str
    """What is new in it, in words."""


def more_telling(
    rows: Sequence[Row], shown: Sequence[Row], secrets: Collection[str] = ()
) -> InformativeRow | None:
    """A later row, if it shows more than the first would. `shown` have been demonstrated."""
    rows = rows[:_MAX_ROWS]
    if not rows or not shown:
        return None
    names = [name for name in rows[0] if name not in secrets and not sounds_secret(name)]
    columns = {name: [_cell(row.get(name)) for row in rows] for name in names}
    cases: list[list[str]] = [[] for _ in rows]
    for name, cells in columns.items():
        known = [_cell(row[name]) for row in shown if name in row]
        is_category = _is_category(cells)
        for found, cell in zip(cases, cells, strict=True):
            if all(bool(cell) != bool(each) for each in known):
                found.append(f"“{name}” {'filled in' if cell else 'empty'}")
            elif ";" in cell and not any(";" in each or is_sealed(each) for each in known):
                found.append(f"several items in “{name}”")
            elif is_category and cell and not any(same(loosely(e), loosely(cell)) for e in known):
                found.append(f"“{cell}” for “{name}”")
    best = max(range(len(rows)), key=lambda place: len(cases[place]))
    return InformativeRow(best, " and ".join(cases[best][:3])) if best else None


def _cell(value: object) -> str:
    return "; ".join(value) if isinstance(value, tuple) else as_text(value)


def _is_category(cells: Sequence[str]) -> bool:
    distinct = set(map(loosely, cells))
    is_few = len(distinct) <= min(_MAX_CATEGORIES, len(cells) / 2)
    return is_few and not all(number_in(cell) is not None for cell in distinct)
