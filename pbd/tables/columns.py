"""Which column feeds which input, judged from the demonstrated values."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from layout import InputError
from layout.base.errors import blaming
from pbd.macros.demonstrations import Demonstration, meant
from pbd.macros.macro import Macro
from pbd.macros.masking import sounds_secret
from pbd.macros.records import Bound
from pbd.macros.values import as_list, as_text, loosely
from pbd.tables.read import Table
from pbd.tables.spelling import DateOrder, respelled


@dataclass
class Feed:
    rows: dict[int, dict[str, str]]
    """Each row's inputs."""
    cells: dict[int, dict[str, str]]
    """The same, as the file spells them."""
    columns: dict[str, str]
    """By input."""
    demonstrated: set[int]
    """The rows that a demonstration has already done."""
    used: set[str]
    """The inputs that make a difference to a run."""


def plain_rows(table: Table, order: DateOrder | None = None) -> dict[int, dict[str, str]]:
    """Each row by column, with ISO dates and decimal points, for a first demonstration."""
    with blaming(table.path):
        columns = {name: respelled(name, _cells(table, name), (), order) for name in table.columns}
    return _by_row(table, columns)


def feed(
    macro: Macro, table: Table, given: Mapping[str, object] = {}, order: DateOrder | None = None
) -> Feed:
    """Match the table to the macro. Inputs in `given` need no column."""
    program, history = macro.program, macro.history
    answers = [step.name for step in program.steps if step.is_open]
    answers += [step.switch for step in program.steps if step.is_undecided]
    used = {*program.needs, *answers}
    wanted = [n for n in dict.fromkeys([*history.input_names, *answers]) if n not in given]
    columns: dict[str, str] = {}
    cells: dict[str, list[str]] = {}
    values: dict[str, list[str]] = {}
    with blaming(table.path):
        for name in sorted(wanted, key=lambda name: _key(name) not in map(_key, table.columns)):
            shown = _shown(macro, name)
            free = [column for column in table.columns if column not in columns.values()]
            if (column := _column_for(name, shown, table, free, order)) is not None:
                columns[name], cells[name] = column, _cells(table, column)
                if name not in history.secrets and name not in program.lists:
                    with nullcontext() if name in used else suppress(InputError):
                        values[name] = respelled(column, cells[name], shown, order)
            elif name in program.lists and (numbered := _numbered(name, table)):
                columns[name] = ", ".join(numbered)
                parts = zip(*(_cells(table, each) for each in numbered), strict=True)
                cells[name] = [";".join(filter(None, row)) + ";" for row in parts]
            elif name in program.needs and name not in history.secrets:
                raise InputError(
                    f"none of its columns ({', '.join(table.columns)}) holds the input “{name}”, "
                    f"which was {shown[0]}. Call a column “{name}”, or give --set."
                )
    rows = _by_row(table, cells | values)
    return Feed(rows, _by_row(table, cells), columns, _demonstrated(macro, rows), used)


def _by_row(table: Table, columns: Mapping[str, list[str]]) -> dict[int, dict[str, str]]:
    return {
        number: {name: cells[place] for name, cells in columns.items()}
        for place, number in enumerate(table.rows)
    }


def adopt_rows(macro: Macro, table: Table, order: DateOrder | None = None) -> list[Bound]:
    """For each demonstration that had no inputs, the row that it was evidently typed from."""
    bare = [d for d in macro.history.finished if not d.inputs.keys() - macro.history.secrets.keys()]
    if not bare:
        return []
    rows, bound = plain_rows(table, order), []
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
    most = max(scores.values(), default=0)
    best = [rows[number] for number in rows if scores[number] == most > 0]
    return best[0] if best and best.count(best[0]) == len(best) else None


def _texts_used(demonstration: Demonstration) -> set[str]:
    actions = meant(demonstration)
    texts = [
        t for s in actions for t in (as_text(s.value), s.control.label, *s.control.row.values())
    ]
    return set(map(loosely, texts))


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _cells(table: Table, column: str) -> list[str]:
    place = table.columns.index(column)
    return [row[place] for row in table.rows.values()]


def _numbered(name: str, table: Table) -> list[str]:
    return [c for c in table.columns if re.fullmatch(rf"{re.escape(_key(name))}\d+", _key(c))]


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


def _demonstrated(macro: Macro, rows: Mapping[int, Mapping[str, str]]) -> set[int]:
    """A row for each demonstration that had the same inputs, as far as they are used."""
    names = [name for name in next(iter(rows.values()), ()) if name not in macro.history.secrets]
    found: set[int] = set()
    for each in macro.history.ended:
        had = {name: as_list(each.inputs[name]) for name in names if name in each.inputs}
        used = [name for name in had if name in macro.program.needs] or list(had)
        likeness = {
            number: sum(as_list(row[name]) == value for name, value in had.items())
            for number, row in rows.items()
            if used and number not in found and all(as_list(row[n]) == had[n] for n in used)
        }
        if likeness:
            found.add(max(likeness, key=likeness.__getitem__))
    return found
