"""What has become of each row of a file that a macro is run on."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, Literal

from pbd import trace
from pbd.macros.macro import Macro
from pbd.tables import identity
from pbd.tables.columns import Feed
from pbd.tables.entries import (
    IDENTITY,
    JournalEntry,
    Ledger,
    Opened,
    Record,
    Round,
    Step,
    dumped,
    new_header,
    parsed,
)
from pbd.tables.recognising import Matches, RowMatcher

Past = Literal["done before", "demonstrated", "rejected", "left out", "uncertain"]

_PASTS: dict[Step, Past] = {
    "done": "done before", "rejected": "rejected", "skipped": "left out", "start": "uncertain",
}  # fmt: skip
_HALFWAY = "it was left halfway earlier"


class Journal:
    """A row is known by its values, so the file may be sorted, extended or formatted anew."""

    def __init__(
        self,
        macro: Macro,
        feed: Feed,
        given: Mapping[str, object],
        contents: tuple[trace.Record, list[Record]],
        append: Callable[[trace.Record], None],
    ) -> None:
        self._macro, self._feed, self._append = macro, feed, append
        self._salt, self._ledger = str(contents[0]["salt"]), Ledger()
        for record in contents[1]:
            self._ledger.add(record)
        self._rows = RowMatcher(feed, given, macro.history.secrets, self._salt)
        self.entries = dict(self._rows.entries)
        """Each row's latest."""
        self.doubts: dict[int, str] = {}
        """Why a row that this file has no entry for may have been done all the same."""
        self._demonstrated = set(feed.demonstrated)
        self._written: set[int] = set()
        self._writing = threading.Lock()
        self._batch = self._find_batch()
        self._suspect_other_files()
        demonstration = len(macro.history.demonstrations)
        is_noted = demonstration in self._ledger.demonstrations
        if macro.history.stopped_after_a_press and not is_noted and (pending := self.pending):
            self.note(pending[0], "start", demonstration=demonstration)  # The row that it took.

    def past(self, number: int) -> Past | None:
        """Why a run would pass the row over."""
        step = self.entries[number].step
        if step in _PASTS:
            return _PASTS[step]
        if step == "again" or (self.is_in_a_round and number not in self._feed.doubts):
            return None
        if number in self._demonstrated:
            return "demonstrated"
        return "uncertain" if step == "new" and self.doubt(number) else None

    def doubt(self, number: int) -> str:
        if self.entries[number].step == "start":
            return self.entries[number].reason or _HALFWAY
        return self.doubts.get(number) or self._feed.doubts.get(number, "")

    @property
    def pending(self) -> list[int]:
        return [number for number in self.entries if not self.past(number)]

    def note(self, number: int, step: Step, **more: Any) -> None:
        blank = JournalEntry(step=step, row=self.entries[number].row, batch=self._batch, **more)
        entry = blank.model_copy(update=self.entries[number].model_dump(include=IDENTITY))
        self._write(entry, IDENTITY if number in self._written else None)
        self._written.add(number)
        self.entries[number] = entry

    def skip(self, number: int) -> None:
        """The person says that an uncertain row is not to be done."""
        is_stray = number in self._feed.doubts and self.entries[number].step == "new"
        self.note(number, "skipped" if is_stray else "done")

    @property
    def _rounds(self) -> list[Round]:
        return [each for each in self._ledger.rounds if each.batch == self._batch]

    @property
    def is_in_a_round(self) -> bool:
        """Whether `--again` was given for this file, and has not been gone through with."""
        return [each.step for each in self._rounds[-1:]] == ["round"]

    def begin_round(self) -> None:
        """Forget the past of all the rows. It is one record, so that no crash can halve it."""
        if not self.is_in_a_round:
            earlier = [e for e in self.entries.values() if e.step not in ("new", "skipped")]
            self._write(Round(step="round", batch=self._batch, rows=[e.row for e in earlier]))
            for entry in earlier:
                entry.step, entry.reads, entry.items = "again", {}, []

    def end_round(self) -> None:
        if self.is_in_a_round:
            self._write(Round(step="round over", batch=self._batch))

    @property
    def job(self) -> str:
        """The same for all the runs that carry on from each other."""
        rounds = sum(each.step == "round" for each in self._rounds)
        return identity.digest(f"{self._batch} {rounds}", self._salt)

    @property
    def orphans(self) -> list[JournalEntry]:
        """The rows that were done from this file, and are no longer in it."""
        present = {entry.row for entry in self.entries.values()}
        own = (e for e in self._ledger.entries.values() if e.batch == self._batch)
        return [entry for entry in own if entry.step == "done" and entry.row not in present]

    def _write(self, record: Record, without: set[str] | None = None) -> None:
        with self._writing:
            self._append(dumped(record, without))
            self._ledger.add(record)

    def _find_batch(self) -> int:
        """Take up the entries of this file's batch, unless it now holds other rows."""
        ledger, table = self._ledger, self._feed.table
        place = identity.digest(f"{table.path.resolve()}\n{table.sheet}", self._salt)
        last = next((each for each in reversed(ledger.files) if each.place == place), None)
        own = [entry for entry in ledger.entries.values() if last and entry.batch == last.batch]
        matches = self._rows.recognise(self.entries, own)
        is_same = last is not None and not _is_replaced(own, matches)
        if last and is_same:
            batch = last.batch
            self._take_up(matches)
        else:
            batch = max((each.batch for each in ledger.files), default=0) + 1
        old = [entry for entry in ledger.entries.values() if entry.batch is None]
        self._take_up(matches := self._rows.recognise(self._new_rows(), old))
        adopted = sorted(entry.row for entry in matches.equal.values())
        count = len(self._macro.history.demonstrations)
        if adopted or not (last and is_same and last.demonstrations == count):
            name = table.path.name
            self._write(
                Opened(batch=batch, place=place, name=name, demonstrations=count, adopted=adopted)
            )
        return batch

    def _new_rows(self) -> list[int]:
        return [number for number, entry in self.entries.items() if entry.step == "new"]

    def _take_up(self, matches: Matches) -> None:
        self.doubts |= matches.near
        for number, earlier in matches.equal.items():
            present = self.entries[number].model_dump(include=IDENTITY)
            self.entries[number] = earlier.model_copy(update=present)

    def _home_of(self, demonstration: int) -> int | None:
        """A demonstration belongs to the first file that was opened after it."""
        return next(
            (f.batch for f in self._ledger.files if f.demonstrations >= demonstration), None
        )

    def _suspect_other_files(self) -> None:
        """Next month's file may rightly hold a row again, or it may overlap with the last."""
        names = {each.batch: each.name for each in self._ledger.files}

        def where(batch: int | None) -> str:
            name = names.get(batch or 0, "")
            return f"an earlier {name}" if name == self._feed.table.path.name else name

        for number, demonstration in self._feed.shown_by.items():
            if (home := self._home_of(demonstration)) != self._batch:
                self._demonstrated.remove(number)
                self.doubts[number] = f"it equals a row that was demonstrated for {where(home)}"
        foreign = (e for e in self._ledger.entries.values() if e.batch not in (None, self._batch))
        done = [entry for entry in foreign if entry.step in ("start", "done")]
        new = [number for number in self._new_rows() if number not in self._feed.demonstrated]
        for number, earlier in self._rows.recognise(new, done).equal.items():
            self.doubts[number] = f"it equals a row that was done from {where(earlier.batch)}"


def _is_replaced(own: list[JournalEntry], matches: Matches) -> bool:
    """A few rows may have been edited or removed. If many are gone, it is another month's file."""
    done = {entry.row for entry in own if entry.step in ("start", "done")}
    gone = len(done - {entry.row for entry in matches.equal.values()}) - len(matches.near)
    return gone > max(1, len(done) / 4)


@contextmanager
def opened(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> Iterator[Journal]:
    with _log(macro) as (log, contents):
        yield Journal(macro, feed, given, contents, log.append)


def consulted(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> Journal:
    """A copy in memory, whose notes are not kept."""
    path = macro.journal_path
    contents = parsed(path, trace.read(path)) if path.exists() else (new_header(), [])
    return Journal(macro, feed, given, contents, lambda _: None)


def upgrade(macro: Macro) -> None:
    """Salt the digests of an old journal."""
    if macro.journal_path.exists():
        with _log(macro):
            pass


@contextmanager
def _log(macro: Macro) -> Iterator[tuple[trace.Trace, tuple[trace.Record, list[Record]]]]:
    with macro.locked(), closing(trace.Trace(macro.journal_path, new_header())) as log:
        header, records = contents = parsed(macro.journal_path, log)
        if header is not log.header:
            log.rewrite(header, list(map(dumped, records)))
        yield log, contents
