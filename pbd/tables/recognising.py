"""Which of a journal's entries are the rows of the file at hand."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from pbd.tables import identity
from pbd.tables.columns import Feed, spelled
from pbd.tables.entries import JournalEntry
from pbd.tables.identity import Marks

_EDITED = "it differs from a row that was done only in columns that the macro does not use"
_ROUNDED = "it differs from a row that was done only in how a number is rounded"


class Matches(NamedTuple):
    equal: dict[int, JournalEntry]
    near: dict[int, str]
    """The rows that may be ones that were done, though they differ, each with the reason."""


class RowMatcher:
    def __init__(
        self, feed: Feed, given: Mapping[str, object], secrets: Collection[str], salt: str
    ) -> None:
        self._feed, self._salt, self._used = feed, salt, {*feed.used, *given}
        self.entries = {
            number: self._entry(
                number, {n: v for n, v in {**row, **given}.items() if n not in secrets}
            )
            for number, row in feed.rows.items()
        }
        """A new one for each row."""

    def recognise(self, numbers: Iterable[int], earlier: list[JournalEntry]) -> Matches:
        # A demonstrated row comes last, so that it does not take the entry of its twin.
        rows = sorted(numbers, key=self._feed.demonstrated.__contains__)

        def take(
            ours: Callable[[int], Marks], theirs: Callable[[JournalEntry], Marks]
        ) -> dict[int, JournalEntry]:
            pairs = dict(identity.paired(rows, earlier, ours, theirs))
            taken = {entry.row for entry in pairs.values()}
            rows[:] = [number for number in rows if number not in pairs]
            earlier[:] = [entry for entry in earlier if entry.row not in taken]
            return pairs

        earlier = list(earlier)
        equal = take(lambda number: _exact(self.entries[number]), _exact) | take(
            self._loose, _loose
        )
        rows[:] = [number for number in rows if number not in self._feed.demonstrated]
        earlier[:] = [entry for entry in earlier if entry.step in ("start", "done")]
        if not rows or self._used.isdisjoint(self.entries[rows[0]].inputs):
            return Matches(equal, {})
        edited = take(lambda number: self._in_use(self._loose(number)), _loose)
        rounded = take(lambda number: self._in_use(self._loose(number)), _rounded)
        rounded |= take(lambda number: self._in_use(_rounded(self.entries[number])), _loose)
        return Matches(equal, dict.fromkeys(edited, _EDITED) | dict.fromkeys(rounded, _ROUNDED))

    def _in_use(self, marks: Marks) -> Marks:
        return {name: each for name, each in marks.items() if name in self._used}

    def _loose(self, number: int) -> Marks:
        marks = _loose(self.entries[number])
        for name, cell in self._feed.cells[number].items():
            stored = cell.text if cell.stored is None else cell.stored
            marks.get(name, set()).update(
                self._digests({stored, *identity.other_spellings(stored)})
            )
        return marks

    def _digests(self, texts: Iterable[str]) -> list[str]:
        return sorted(identity.digest(text, self._salt) for text in texts)

    def _entry(self, number: int, inputs: Mapping[str, object]) -> JournalEntry:
        entry = JournalEntry(step="new", row=uuid.uuid4().hex)
        for name, value in inputs.items():
            text, cell = spelled(value), self._feed.cells[number].get(name)
            entry.inputs[name] = identity.digest(text, self._salt)
            if cell and cell.text != text:
                entry.cells[name] = identity.digest(cell.text, self._salt)
            if plain := identity.meanings(text, (cell and cell.stored) or "") - {text}:
                entry.meanings[name] = self._digests(plain)
            if rounded := identity.roundings(text) - {text}:
                entry.roundings[name] = self._digests(rounded)
        return entry


def _exact(entry: JournalEntry) -> Marks:
    return {name: {digest} for name, digest in entry.inputs.items()}


def _loose(entry: JournalEntry) -> Marks:
    """A repair may change how inputs are respelled, and a spreadsheet how it saves its cells."""
    return {
        name: {digest, entry.cells.get(name, digest), *entry.meanings.get(name, ())}
        for name, digest in entry.inputs.items()
    }


def _rounded(entry: JournalEntry) -> Marks:
    return {name: {*marks, *entry.roundings.get(name, ())} for name, marks in _loose(entry).items()}
