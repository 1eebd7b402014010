"""Which column feeds which input, judged from the demonstrated values."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from layout import InputError
from layout.errors import blaming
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
    columns: dict[str, str]
    """By input."""
    demonstrated: set[int]
    """The rows that a demonstration has already done."""


def plain_rows(table: Table, order: DateOrder | None = None) -> dict[int, dict[str, str]]:
    """Each row by column, with ISO dates and decimal points, for a first demonstration."""
    with blaming(table.path):
        columns = {name: respelled(name, _cells(table, name), (), order) for name in table.columns}
    return {
        n: {name: cells[i] for name, cells in columns.items()} for i, n in enumerate(table.rows)
    }


def feed(
    macro: Macro, table: Table, given: Mapping[str, object] = {}, order: DateOrder | None = None
) -> Feed:
    """Match the table to the macro. Inputs in `given` need no column."""
    program, history = macro.program, macro.history
    answers = [step.name for step in program.steps if step.is_open]
    answers += [f"do {step.name}" for step in program.steps if step.is_undecided]
    wanted = [n for n in dict.fromkeys([*history.input_names, *answers]) if n not in given]
    shown = {name: _shown(macro, name) for name in wanted}
    columns: dict[str, str] = {}
    cells: dict[str, list[str]] = {}
    with blaming(table.path):
        for name in sorted(wanted, key=lambda name: _key(name) not in map(_key, table.columns)):
            free = [column for column in table.columns if column not in columns.values()]
            if (column := _column_for(name, shown[name], table, free, order)) is not None:
                columns[name] = column
                exact = (
                    name in history.secrets
                    or name in program.lists
                    or name not in (*program.needs, *answers)
                )
                raw = _cells(table, column)
                cells[name] = raw if exact else respelled(column, raw, shown[name], order)
            elif name in program.lists and (numbered := _numbered(name, table)):
                columns[name] = ", ".join(numbered)
                parts = zip(*(_cells(table, each) for each in numbered), strict=True)
                cells[name] = [";".join(filter(None, row)) + ";" for row in parts]
            elif name in program.needs and name not in history.secrets:
                raise InputError(
                    f"none of its columns ({', '.join(table.columns)}) holds the input “{name}”, "
                    f"which was {shown[name][0]}. Call a column “{name}”, or give --set."
                )
    rows = {n: {name: each[i] for name, each in cells.items()} for i, n in enumerate(table.rows)}
    return Feed(rows, columns, _demonstrated(macro, rows))


def adopt_rows(macro: Macro, table: Table, order: DateOrder | None = None) -> list[Bound]:
    """For each demonstration that had no inputs, the row that it was evidently typed from."""
    bare = [d for d in macro.history.finished if not d.inputs.keys() - macro.history.secrets.keys()]
    if not bare:
        return []
    rows, bound = plain_rows(table, order), []
    secret = {_key(name) for name in macro.history.secrets}
    for each in bare:
        used = _texts_used(each)
        scores = {
            n: sum(
                bool(cell) and (loosely(cell) in used or loosely(raw) in used)
                for cell, raw in zip(row.values(), table.rows[n], strict=True)
            )
            for n, row in rows.items()
        }
        best, *rest = sorted(scores, key=lambda n: -scores[n]) or [0]
        if scores.get(best) and all(
            scores[n] < scores[best] or rows[n] == rows[best] for n in rest
        ):
            # A column that the demonstration shows no sign of may be the password that it hid.
            safe = {
                name: cell
                for name, cell in rows[best].items()
                if not sounds_secret(name)
                and _key(name) not in secret
                and (not secret or loosely(cell) in used)
            }
            bound.append(Bound(each.number, safe))
    return bound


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
    """A row for each demonstration that had the same inputs."""
    names = [name for name in next(iter(rows.values()), ()) if name not in macro.history.secrets]
    found: set[int] = set()
    for each in macro.history.finished:
        shared = [
            name for name in names if name in each.inputs and name in macro.program.needs
        ] or [n for n in names if n in each.inputs]

        def alike(
            row: Mapping[str, str],
            names: Sequence[str],
            inputs: Mapping[str, str | tuple[str, ...]] = each.inputs,
        ) -> int:
            return sum(as_list(row[n]) == as_list(inputs[n]) for n in names if n in inputs)

        same = [
            n
            for n, row in rows.items()
            if shared and n not in found and alike(row, shared) == len(shared)
        ]
        found.update(sorted(same, key=lambda n: -alike(rows[n], names))[:1])
    return found
