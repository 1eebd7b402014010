"""Which column feeds which input, judged from the demonstrated values."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

from pbd.base import InputError, blaming
from pbd.controls.masking import hidden, sounds_secret
from pbd.controls.meanings import amounts, days
from pbd.controls.values import Inputs, as_list, as_text, loosely
from pbd.macros.demonstrations import Demonstration, meant
from pbd.macros.macro import Macro
from pbd.macros.records import Bound
from pbd.macros.sealing import is_sealed, same
from pbd.macros.unused import Extra
from pbd.tables.cells import NOT_COMPUTED, Cell
from pbd.tables.grouping import grouped
from pbd.tables.read import Table
from pbd.tables.spelling import DateOrder, respelled

Item = TypeVar("Item")


@dataclass
class Feed:
    table: Table
    rows: dict[int, Inputs]
    """Each row's inputs."""
    cells: dict[int, dict[str, Cell]]
    """The same, as the file has them."""
    columns: dict[str, str]
    """By input."""
    shown_by: dict[int, int]
    """The rows that a demonstration has already done, each with its number."""
    used: set[str]
    """The inputs that make a difference to a run."""
    spare: list[str]
    """The columns that feed no input."""
    secrets: Collection[str]

    @cached_property
    def demonstrated(self) -> set[int]:
        return set(self.shown_by)

    @property
    def doubts(self) -> dict[int, str]:
        return self.table.doubts

    @property
    def unused(self) -> list[str]:
        return [
            *(column for name, column in self.columns.items() if name not in self.used),
            *self.spare,
        ]

    def harmless_cells(self, number: int) -> list[str]:
        cells = self.cells[number].items()
        return [cell.text for name, cell in cells if cell.text and name not in self.secrets]

    def extra(self, number: int) -> dict[str, Extra]:
        rows, places = self.table.rows, {c: self.table.columns.index(c) for c in self.spare}
        return {
            column: Extra(rows[number][place], [rows[shown][place] for shown in self.shown_by])
            for column, place in places.items()
        }

    def fault(self, number: int) -> str | None:
        """Why a cell that the row needs can't be entered."""
        for name, cell in self.cells[number].items():
            is_mixed = len({*cell.items} - {""}) > 1 and isinstance(self.rows[number][name], str)
            if is_mixed and name in self.used:
                return f"“{self.columns[name]}” differs between the rows of one “{self.table.key}”."
            if cell.is_error and name in self.used:
                column = self.columns[name]
                if cell.text == NOT_COMPUTED:
                    return f"“{column}” has a formula with no result. Save it in a spreadsheet."
                return f"“{column}” holds the error {cell.text}. Correct the cell."
        return None


def spelled(value: object) -> str:
    """An input as one text."""
    return ";".join(filter(None, value)) + ";" if isinstance(value, tuple) else str(value)


def plain_rows(table: Table, order: DateOrder | None = None) -> dict[int, Inputs]:
    """Each row by column, with ISO dates and decimal points, for a first demonstration."""
    with blaming(table.path):
        columns = {
            name: _values(table, name, (), order, is_list=_varies(table, name))
            for name in table.columns
        }
    return _by_row(table, columns)


def _bare(cell: Cell) -> str:
    """Without the unit that its number format adds."""
    number = re.fullmatch(r"(-?[\d.,]+) ?[^\d%]+", cell.text) if cell.stored else None
    return number[1] if number and not amounts(cell.text) else cell.text


def _varies(table: Table, column: str) -> bool:
    return any(len({*cell.items} - {""}) > 1 for cell in _column(table, column))


def _values(
    table: Table, column: str, shown: Sequence[str], order: DateOrder | None, *, is_list: bool
) -> Sequence[str | tuple[str, ...]]:
    """A column's cells, respelled. A list in one cell is left as it is."""
    cells, shown = _column(table, column), [each for each in shown if not is_sealed(each)]
    if not is_list:
        wants_numbers = bool(shown) and all(amounts(each) for each in shown if each)
        return respelled(
            column, [_bare(c) if wants_numbers else c.text for c in cells], shown, order
        )
    if not table.key:
        return [cell.text for cell in cells]
    examples = [item for each in shown for item in each.split(", ")]
    items = iter(
        respelled(column, [item for cell in cells for item in cell.items], examples, order)
    )
    return [tuple(islice(items, len(cell.items))) for cell in cells]


def feed(
    macro: Macro, table: Table, given: Mapping[str, object] = {}, order: DateOrder | None = None
) -> Feed:
    """Match the table to the macro. Inputs in `given` need no column."""
    if macro.history.key and not table.key:
        table = grouped(table, macro.history.key)
    found = _feed(macro, table, given, order)
    # Rows that share a cell are one record, if that is how the demonstrations had them.
    for name in macro.program.needs if macro.program.lists and not table.key else ():
        if (key := found.columns.get(name)) in table.columns and name not in macro.program.lists:
            joined = grouped(table, key)
            if len(joined.cells) < len(table.cells):
                found = max(
                    found, _feed(macro, joined, given, order), key=lambda f: len(f.shown_by)
                )
    table = found.table
    # The sheet still has what the trace holds only sealed, and that may explain a step.
    if sealed := _sealed_inputs(macro, found):
        for demonstration, inputs in sealed.items():
            macro.recall(demonstration, inputs)
        return _feed(macro, table, given, order)
    return found


def _sealed_inputs(macro: Macro, found: Feed) -> dict[int, Inputs]:
    shown, sealed = {each.number: each.inputs for each in macro.history.ended}, {}
    for number, demonstration in found.shown_by.items():
        pairs = ((n, v, shown[demonstration].get(n)) for n, v in found.rows[number].items())
        if inputs := {
            name: value for name, value, had in pairs if is_sealed(had) and same(had, value)
        }:
            sealed[demonstration] = inputs
    return sealed


def _feed(macro: Macro, table: Table, given: Mapping[str, object], order: DateOrder | None) -> Feed:
    program, history = macro.program, macro.history
    answers = [step.name for step in program.steps if step.value.is_open]
    answers += [step.switch for step in program.steps if program.guard(step).is_undecided]
    used = {*program.needs, *program.echoed, *answers}
    wanted = [n for n in dict.fromkeys([*history.input_names, *answers]) if n not in given]
    columns: dict[str, str] = {}
    cells: dict[str, list[Cell]] = {}
    values: dict[str, Sequence[str | tuple[str, ...]]] = {}
    free = list(table.columns)
    with blaming(table.path):
        for name in sorted(wanted, key=lambda name: _key(name) not in map(_key, table.columns)):
            shown = _shown(macro, name)
            numbered = _numbered(name, free) if name in program.lists else []
            if numbered and _key(name) not in map(_key, free):
                columns[name] = ", ".join(numbered)
                free = [column for column in free if column not in numbered]
                parts = list(zip(*(_column(table, each) for each in numbered), strict=True))
                values[name] = [_items(row) for row in parts]
                errors = (next((cell for cell in row if cell.is_error), None) for row in parts)
                cells[name] = [
                    e or Cell(spelled(v)) for e, v in zip(errors, values[name], strict=True)
                ]
            elif (column := _column_for(name, shown, table, free, order)) is not None:
                columns[name], cells[name] = column, _column(table, column)
                values[name] = _cells(table, column)
                free.remove(column)
                if name not in history.secrets:
                    with nullcontext() if name in used else suppress(InputError):
                        is_list = name in program.lists
                        values[name] = _values(table, column, shown, order, is_list=is_list)
            elif name in program.needs and name not in history.secrets:
                raise InputError(
                    f"none of its columns ({', '.join(table.columns)}) holds the input “{name}”, "
                    f"which was {hidden(shown[0])}. Call a column “{name}”, or give --set."
                )
    rows: dict[int, Inputs] = _by_row(table, values)
    shown_by = _demonstrated(macro, rows)
    return Feed(table, rows, _by_row(table, cells), columns, shown_by, used, free, history.secrets)


def _items(cells: Sequence[Cell]) -> tuple[str, ...]:
    """A blank one keeps its place, so that lists side by side stay in step."""
    items = [cell.text for cell in cells]
    while items and not items[-1]:
        items.pop()
    return tuple(items)


def _by_row(table: Table, columns: Mapping[str, Sequence[Item]]) -> dict[int, dict[str, Item]]:
    return {
        number: {name: cells[place] for name, cells in columns.items()}
        for place, number in enumerate(table.rows)
    }


def adopt_rows(macro: Macro, table: Table, order: DateOrder | None = None) -> list[Bound]:
    """For each demonstration that had no inputs, the row that it was evidently typed from."""
    bare = [d for d in macro.history.finished if not d.inputs.keys() - macro.history.secrets.keys()]
    if not bare:
        return []
    rows = {
        n: {c: as_text(v) for c, v in row.items()} for n, row in plain_rows(table, order).items()
    }
    bound = []
    secrets = set(map(_key, macro.history.secrets))
    for each in bare:
        used = _texts_used(each)
        if row := _typed_from(used, rows, table):
            # A column that the demonstration shows no sign of may be the password that it hid.
            safe = {
                name: cell for name, cell in row.items() if not secrets or loosely(cell) in used
            }
            harmless = (n for n in safe if not sounds_secret(n) and _key(n) not in secrets)
            bound.append(Bound(each.number, {name: safe[name] for name in harmless}))
    return bound


def _typed_from(
    texts: set[str], rows: Mapping[int, dict[str, str]], table: Table
) -> dict[str, str] | None:
    """The row with the most cells among the texts, unless a different one has as many."""

    def score(number: int) -> int:
        spellings = zip(rows[number].values(), table.rows[number], strict=True)
        return sum(not texts.isdisjoint(map(loosely, both)) for both in spellings if both[0])

    scores = {number: score(number) for number in rows}
    maximum = max(scores.values(), default=0)
    best = [rows[number] for number in rows if scores[number] == maximum > 0]
    return best[0] if best and best.count(best[0]) == len(best) else None


def _texts_used(demonstration: Demonstration) -> set[str]:
    actions = meant(demonstration)
    texts = [
        t for s in actions for t in (as_text(s.value), s.control.label, *s.control.row.values())
    ]
    return set(map(loosely, texts))


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _column(table: Table, column: str) -> list[Cell]:
    place = table.columns.index(column)
    return [row[place] for row in table.cells.values()]


def _cells(table: Table, column: str) -> list[str]:
    return [cell.text for cell in _column(table, column)]


def _numbered(name: str, columns: Sequence[str]) -> list[str]:
    return [c for c in columns if re.fullmatch(rf"{re.escape(_key(name))}\d+", _key(c))]


def _shown(macro: Macro, name: str) -> list[str]:
    if name in macro.history.secrets:
        return []
    inputs = [as_text(each.inputs[name]) for each in macro.history.finished if name in each.inputs]
    answered = (step for step in macro.program.steps if step.name == name)
    return inputs or [as_text(seen.value) for step in answered for seen in step.seen]


def _column_for(
    name: str, shown: Sequence[str], table: Table, free: Sequence[str], order: DateOrder | None
) -> str | None:
    """The column of that name, or else the one that holds the most of the demonstrated values."""
    if named := [column for column in free if _key(column) == _key(name)]:
        return named[0]
    values, hits = {loosely(value) for value in shown if value}, {}
    for column in free:
        cells = _cells(table, column)
        with suppress(InputError):
            cells += respelled(column, cells, shown, order)
        hits[column] = len(values & set(map(loosely, cells)))
    best = [column for column in free if hits[column] == max(hits.values()) > 0]
    if len({tuple(_cells(table, column)) for column in best}) > 1:
        raise InputError(
            f"the input “{name}” could be the column {' or '.join(best)}. Call one “{name}”."
        )
    return best[0] if best else None


def _demonstrated(macro: Macro, rows: Mapping[int, Inputs]) -> dict[int, int]:
    """A row for each demonstration that had the same inputs, as far as they are used."""
    names = [name for name in next(iter(rows.values()), ()) if name not in macro.history.secrets]
    found: dict[int, int] = {}
    for each in macro.history.ended:
        had = {name: each.inputs[name] for name in names if name in each.inputs}
        used = [name for name in had if name in macro.program.needs] or list(had)
        likeness = {
            number: sum(
                _is_same(row[name], value) + (row[name] == value) for name, value in had.items()
            )
            for number, row in rows.items()
            if used and number not in found and all(_is_same(row[n], had[n]) for n in used)
        }
        if likeness:
            found[max(likeness, key=likeness.__getitem__)] = each.number
    return found


def _is_same(cell: str | tuple[str, ...], shown: str | tuple[str, ...]) -> bool:
    """Whatever its number format."""
    if isinstance(cell, str) and isinstance(shown, str):
        if same(cell, shown) or not set(amounts(cell)).isdisjoint(amounts(shown)):
            return True
        if len(days(shown)) == 1 and days(cell) == days(shown):
            return True
    ours, theirs = as_list(cell), as_list(shown)
    return len(ours) == len(theirs) and all(map(same, ours, theirs))
