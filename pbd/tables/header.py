"""Finding a table in a sheet: its header of one or two rows, and its columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pbd.base import InputError
from pbd.controls.meanings import amounts, days
from pbd.tables.cells import EMPTY, MAX_CELLS, TITLE_LINES, TOO_LARGE, Cell, Merge, Sheet, SheetRow


class TableArea(NamedTuple):
    names: list[str]
    places: list[int]
    """Of their columns in the sheet."""
    header: int
    body: list[SheetRow]
    """Each with a cell for each name."""
    beside: list[str]
    """The texts that stand beside the table."""


def is_figure(text: str) -> bool:
    return bool(amounts(text) or days(text))


def frame_of(sheet: Sheet) -> TableArea:
    lines = sheet.lines
    start = _header_place(lines[:TITLE_LINES])
    if _is_second_row(lines[start], lines[start + 1 : start + TITLE_LINES], sheet.merges):
        start += 1
    header, body = lines[start], lines[start + 1 :]
    above = lines[start - 1] if start and lines[start - 1].number == header.number - 1 else None
    body = [line for line in body if _texts(line) != _texts(header)]
    if sheet.is_text:
        _refuse_overflow(header, body)
    _fill_merged(body, sheet.merges)
    counts = Counter(column for line in body for column in line.filled)
    names = _names(header, above, counts, len(body))
    if len(body) * len(names) > MAX_CELLS:
        raise InputError(TOO_LARGE)
    beside = [line.at(c).text for line in (header, *body) for c in line.filled if c not in names]
    rows = (line._replace(cells=[line.at(column) for column in names]) for line in body)
    return TableArea(
        list(names.values()),
        list(names),
        header.number,
        [row for row in rows if row.filled],
        beside,
    )


def _texts(line: SheetRow) -> list[str]:
    return [line.cells[column].text for column in line.filled]


def _header_place(lines: Sequence[SheetRow]) -> int:
    """A title fills a cell or two, and the header nearly all."""
    widths = [len(line.filled) for line in lines]
    wide = [place for place, width in enumerate(widths) if width > max(widths) / 2]
    for place in wide[:-1]:
        # Captioned facts, as in “Printed: 3 May”, may be half as wide as a narrow table.
        texts, below = _texts(lines[place]), lines[place + 1]
        is_caption = texts[0].endswith(":") or below.number > lines[place].number + 1
        if not (is_caption and widths[place] <= 2 < max(widths)):
            return place
    return wide[-1]


def _is_second_row(
    header: SheetRow, following: Sequence[SheetRow], merges: Sequence[Merge]
) -> bool:
    """Whether the next line names the columns that this one only groups."""
    if len(following) < 2 or following[0].number != header.number + 1:
        return False
    second, body = following[0], following[1:]
    used = {column for line in body for column in line.filled}
    unnamed = {c for c in used - set(header.filled) if c > header.filled[0]}
    if not unnamed or not unnamed <= set(second.filled) or any(map(is_figure, _texts(second))):
        return False
    if any(m.top == header.number and m.right > m.left for m in merges):
        return True
    always = {column for column in used if all(line.at(column).text for line in body)}
    has_figures = any(is_figure(body[0].at(column).text) for column in second.filled)
    return has_figures or bool(always - set(second.filled))


def _refuse_overflow(header: SheetRow, body: Sequence[SheetRow]) -> None:
    for line in body:
        if line.at(len(header.cells)).text:
            raise InputError(
                f"row {line.number} has more cells than the header. Name every column, and put "
                "quotes around a value that holds the separator."
            )


def _fill_merged(body: Sequence[SheetRow], merges: Sequence[Merge]) -> None:
    """A cell that is merged downward belongs to each of its rows."""
    places = {line.number: place for place, line in enumerate(body)}
    for top, left, bottom, _ in (merge for merge in merges if merge.top in places):
        merged = Cell(body[places[top]].at(left).text, stored="")
        for place in range(places[top] + 1, len(body)):
            if body[place].number > bottom or not merged.text:
                break
            cells = body[place].cells
            cells += [EMPTY] * (left + 1 - len(cells))
            cells[left] = merged


def _names(
    header: SheetRow, above: SheetRow | None, counts: Counter[int], rows: int
) -> dict[int, str]:
    """By column. `counts` are of the filled cells in each."""
    names: dict[int, str] = {}
    groups: dict[int, str] = {}
    group = ""
    for column in sorted({*header.filled, *counts}):
        own, over = header.at(column).text, above.at(column).text if above else ""
        group = groups[column] = over or group
        is_prose = len(own.split()) > (3 if counts[column] else 2) or own.endswith((".", ":", "!"))
        is_apart = bool(names) and column - 1 not in names and is_prose
        is_sparse = 2 * counts[column] < rows or (counts[column] < 2 < rows + 1)
        if not (is_sparse and (is_apart or not (own or over))):  # Otherwise it is a note.
            names[column] = " ".join((own or over).split()) or f"column {column + 1}"
    uses = Counter(map(str.casefold, names.values()))
    for column, name in names.items():
        if uses[name.casefold()] > 1 and groups[column] not in ("", name):
            names[column] = f"{' '.join(groups[column].split())} {name}"
    name, count = Counter(map(str.casefold, names.values())).most_common(1)[0]
    if count > 1:
        raise InputError(f"two columns are called {name!r}. Rename one.")
    return names
