"""What has become of each row that a macro was run on. The format is in docs/formats.md."""

from __future__ import annotations

import hashlib
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from layout.base.errors import first_fault
from pbd import trace
from pbd.macros.macro import Macro
from pbd.tables.columns import Feed

Past = Literal["done before", "demonstrated", "uncertain"]
Step = Literal["new", "start", "done", "failed", "again"]

Digests = dict[str, str]

_HEADER = {"kind": "journal"}


class Entry(BaseModel):
    step: Step
    row: str
    """An id that all of a row's entries share."""
    inputs: Digests = {}
    cells: Digests = {}
    """Of those inputs that the file spelled otherwise. Both are left out if they are as before."""
    reads: dict[str, str] = {}
    demonstration: int | None = None
    """Of a row that was started by a demonstration that was cut short."""


class Journal:
    """A row is known by its inputs, so the file may be sorted, extended or renamed between runs."""

    def __init__(
        self,
        macro: Macro,
        feed: Feed,
        given: Mapping[str, object],
        contents: trace.Contents | trace.Trace,
        append: Callable[[trace.Record], None],
    ) -> None:
        self._feed, self._append = feed, append
        earlier = _parsed(macro, contents)
        self.entries = {number: _new_entry(macro, feed, number, given) for number in feed.rows}
        """Each row's latest."""
        self.edited: set[int] = set()
        """The rows that are uncertain because an unused column may have been edited."""
        self._written: set[int] = set()
        unclaimed: dict[str, Entry] = {}
        for entry in earlier:
            if not entry.inputs and (before := unclaimed.get(entry.row)):
                entry.inputs, entry.cells = before.inputs, before.cells
            unclaimed[entry.row] = entry
        # A repair may change how inputs are respelled, and a spreadsheet how it saves its cells.
        self._claim(unclaimed, lambda entry: entry.inputs)
        self._claim(unclaimed, lambda entry: entry.inputs | entry.cells)
        self._suspect(unclaimed, {*feed.used, *given})
        demonstration = len(macro.history.demonstrations)
        is_noted = any(entry.demonstration == demonstration for entry in earlier)
        if macro.history.stopped_after_a_press and not is_noted and (pending := self.pending):
            self.note(pending[0], "start", demonstration=demonstration)  # The row that it took.

    def _claim(self, unclaimed: dict[str, Entry], digests: Callable[[Entry], Digests]) -> None:
        """Give new rows the earlier entries that equal them. Equal rows take equal ones in turn.

        Only the inputs that a row and an entry both have are compared, since a repair or a new
        demonstration may change which inputs the macro takes.
        """
        present = next(map(digests, self.entries.values()), {})
        pools: dict[tuple[str, ...], dict[tuple[str, ...], list[Entry]]] = {}
        for earlier in reversed(unclaimed.values()):
            shared = tuple(name for name in present if name in digests(earlier))
            if shared or not present:
                pool = pools.setdefault(shared, defaultdict(list))
                pool[tuple(digests(earlier)[name] for name in shared)].append(earlier)
        for shared in sorted(pools, key=len, reverse=True):
            for entry in (each for each in self.entries.values() if each.step == "new"):
                if equal := pools[shared].get(tuple(digests(entry)[name] for name in shared)):
                    earlier = unclaimed.pop(equal.pop().row)
                    entry.step, entry.row, entry.reads = earlier.step, earlier.row, earlier.reads

    def _suspect(self, unclaimed: dict[str, Entry], used: set[str]) -> None:
        """A row that differs from a done one only where the macro doesn't look may be that row."""

        def key(entry: Entry) -> frozenset[tuple[str, str]]:
            return frozenset(pair for pair in entry.inputs.items() if pair[0] in used)

        left = Counter(key(each) for each in unclaimed.values() if each.step in ("start", "done"))
        for number, entry in self.entries.items():
            is_new = entry.step == "new" and number not in self._feed.demonstrated
            if is_new and key(entry) and left[key(entry)]:
                left[key(entry)] -= 1
                entry.step = "start"
                self.edited.add(number)

    def past(self, number: int) -> Past | None:
        """Why a run would pass the row over."""
        step = self.entries[number].step
        if step == "done":
            return "done before"
        if step == "start":
            return "uncertain"
        return "demonstrated" if number in self._feed.demonstrated and step != "again" else None

    @property
    def pending(self) -> list[int]:
        return [number for number in self.entries if not self.past(number)]

    def note(self, number: int, step: Step, **more: Any) -> None:
        blank: dict[str, Any] = {"step": step, "reads": {}, "demonstration": None}
        entry = self.entries[number].model_copy(update=blank | more)
        known = {"inputs", "cells"} if number in self._written else None
        self._append(entry.model_dump(exclude=known, exclude_defaults=True))
        self._written.add(number)
        self.entries[number] = entry


@contextmanager
def opened(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> Iterator[Journal]:
    with macro.locked(), closing(trace.Trace(macro.journal_path, _HEADER)) as log:
        yield Journal(macro, feed, given, log, log.append)


def consulted(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> Journal:
    """A copy in memory, whose notes are not kept."""
    path = macro.journal_path
    contents = trace.read(path) if path.exists() else trace.Contents(_HEADER, [], 0)
    return Journal(macro, feed, given, contents, lambda _: None)


def _parsed(macro: Macro, contents: trace.Contents | trace.Trace) -> list[Entry]:
    if contents.header.get("kind") != _HEADER["kind"]:
        raise trace.damaged(macro.journal_path, "it is not a journal")
    try:
        return [Entry.model_validate(step) for step in contents.steps]
    except ValidationError as error:
        raise trace.damaged(macro.journal_path, first_fault(error)) from None


def _new_entry(macro: Macro, feed: Feed, number: int, given: Mapping[str, object]) -> Entry:
    row = feed.rows[number]
    spelled = {name: cell for name, cell in feed.cells[number].items() if cell != row[name]}
    inputs, cells = _digests(macro, {**row, **given}), _digests(macro, spelled)
    return Entry(step="new", row=uuid.uuid4().hex, inputs=inputs, cells=cells)


def _digests(macro: Macro, inputs: Mapping[str, object]) -> Digests:
    return {
        name: hashlib.sha256(str(value).encode(errors="replace")).hexdigest()[:16]
        for name, value in inputs.items()
        if name not in macro.history.secrets
    }
