"""Running a macro over rows, with a journal so that no row is done twice or skipped silently."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Generator, Mapping
from contextlib import closing
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Literal, NamedTuple

from layout.files import write_files
from pbd import trace
from pbd.macros.macro import Ask, Macro, RunError
from pbd.surfaces.base import Surface, SurfaceError
from pbd.tables import journal
from pbd.tables.columns import Feed

Status = Literal["done", "done before", "demonstrated", "failed", "uncertain"]
Uncertain = Literal["report", "redo", "skip"]


class Outcome(NamedTuple):
    row: int
    status: Status
    reads: Mapping[str, str] = {}
    reason: str = ""
    tried: bool = False
    """Whether this run worked on it."""


def run_rows(
    macro: Macro,
    surface: Surface,
    feed: Feed,
    given: Mapping[str, object] = {},
    *,
    ask: Ask | None = None,
    uncertain: Uncertain = "report",
    again: bool = False,
) -> Generator[Outcome, None, None]:
    """Do each row that this macro has not done yet. `again` forgets the past of these rows.

    A row is known by its inputs, so the file may be sorted, extended or renamed between runs.
    """
    log_path = journal.path_for(macro)
    with macro.locked(), closing(trace.Trace(log_path, {"kind": "journal"})) as log:
        entries = journal.entries(macro, feed, given, log.steps)
        for number, entry in entries.items() if again else ():
            if _passed_over(entry, number, feed):
                log.append(record := entry.record("again"))
                entries[number] = entry._replace(latest=record)
        for number, entry in entries.items():
            status = _passed_over(entry, number, feed)
            if status == "uncertain" and uncertain == "report":
                yield Outcome(number, status, reason="an earlier run stopped in the middle of it")
            elif status == "uncertain" and uncertain == "skip":
                log.append(entry.record("done", reads={}))
                yield Outcome(number, "done before")
            elif status and status != "uncertain":
                yield Outcome(number, status, entry.latest.get("reads", {}))
            else:
                outcome = _run_row(macro, surface, {**feed.rows[number], **given}, ask, log, entry)
                yield outcome._replace(row=number, tried=True)
                if surface.stopped:
                    return


def _run_row(
    macro: Macro,
    surface: Surface,
    inputs: Mapping[str, object],
    ask: Ask | None,
    log: trace.Trace,
    entry: journal.Entry,
) -> Outcome:
    try:
        surface.reset()
    except SurfaceError as error:
        return Outcome(0, "failed", reason=str(error))
    try:
        # A row whose fields were only being filled in is safe to do again after a crash.
        start = partial(log.append, entry.record("start"))
        reads = macro.run(surface, inputs, ask=ask, committing=start)
    except RunError as error:
        if error.acted:
            return Outcome(0, "uncertain", reason=str(error))
        log.append(entry.record("failed"))
        return Outcome(0, "failed", reason=str(error))
    log.append(entry.record("done", reads=reads))
    return Outcome(0, "done", reads)


def statuses(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> dict[int, Status]:
    """The rows that a run would not do, and why."""
    path = journal.path_for(macro)
    entries = journal.entries(macro, feed, given, trace.read(path).steps if path.exists() else [])
    return {n: status for n, entry in entries.items() if (status := _passed_over(entry, n, feed))}


def _passed_over(entry: journal.Entry, number: int, feed: Feed) -> Status | None:
    if entry.step == "done":
        return "done before"
    if entry.step == "start":
        return "uncertain"
    return "demonstrated" if number in feed.demonstrated and entry.step != "again" else None


def free_name(path: Path) -> Path:
    """The path, or a numbered one like it, so that earlier results are not replaced."""
    names = chain([path], (path.with_stem(f"{path.stem}-{n}") for n in count(2)))
    return next(name for name in names if not name.exists())


def write_reads(path: Path, rows: list[Mapping[str, str]]) -> None:
    """A CSV in which no cell can be taken for a formula."""

    def inert(text: str) -> str:
        risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        return f"'{text}" if risky and not re.fullmatch(r"-\d+([.,]\d+)?", text) else text

    columns = list(dict.fromkeys(name for row in rows for name in row))
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    writer.writerows(
        [map(inert, columns), *([inert(row.get(c, "")) for c in columns] for row in rows)]
    )
    write_files({path: stream.getvalue().encode("utf-8-sig")}, private=True)
