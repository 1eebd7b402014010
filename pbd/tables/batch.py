"""Running a macro over rows, with a journal so that no row is done twice or skipped silently."""

from __future__ import annotations

import csv
import hashlib
import io
import json
import re
from collections import Counter
from collections.abc import Generator, Mapping
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Literal, NamedTuple

from layout.files import write_files
from pbd import trace
from pbd.macros.macro import Ask, Macro, RunError
from pbd.surfaces.base import Surface, SurfaceError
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
    with macro.locked(), closing(trace.Trace(journal_path(macro), {"kind": "journal"})) as journal:
        names = row_names(macro, feed, given)
        if again:
            journal.append({"step": "again", "rows": list(names.values())})
        past = _latest(journal.steps)
        for number, inputs in feed.rows.items():
            name, before = names[number], past.get(names[number], {})
            if before.get("step") == "done":
                yield Outcome(number, "done before", before["reads"])
            elif not before and number in feed.demonstrated:
                yield Outcome(number, "demonstrated")
            elif before.get("step") == "start" and uncertain == "report":
                yield Outcome(
                    number, "uncertain", reason="an earlier run stopped in the middle of it"
                )
            elif before.get("step") == "start" and uncertain == "skip":
                journal.append({"step": "done", "row": name, "reads": {}})
                yield Outcome(number, "done before")
            else:
                yield _run_row(macro, surface, {**inputs, **given}, ask, journal, name)._replace(
                    row=number, tried=True
                )


def _run_row(
    macro: Macro,
    surface: Surface,
    inputs: Mapping[str, object],
    ask: Ask | None,
    journal: trace.Trace,
    name: str,
) -> Outcome:
    try:
        surface.reset()
    except SurfaceError as error:
        return Outcome(0, "failed", reason=str(error))
    journal.append({"step": "start", "row": name})
    try:
        reads = macro.run(surface, inputs, ask=ask)
    except RunError as error:
        if error.acted:
            return Outcome(0, "uncertain", reason=str(error))
        journal.append({"step": "failed", "row": name})
        return Outcome(0, "failed", reason=str(error))
    journal.append({"step": "done", "row": name, "reads": reads})
    return Outcome(0, "done", reads)


def journal_path(macro: Macro) -> Path:
    return macro.path.with_suffix(".journal")


def statuses(macro: Macro, feed: Feed, given: Mapping[str, object] = {}) -> dict[int, Status]:
    """The rows that a run would not do, and why."""
    path = journal_path(macro)
    past = _latest(trace.read(path).steps) if path.exists() else {}
    meanings: dict[str | None, Status] = {"done": "done before", "start": "uncertain"}
    steps = {
        number: past.get(name, {}).get("step")
        for number, name in row_names(macro, feed, given).items()
    }
    found = {number: meanings[step] for number, step in steps.items() if step in meanings}
    return found | {number: "demonstrated" for number in feed.demonstrated if not steps[number]}


def row_names(macro: Macro, feed: Feed, given: Mapping[str, object]) -> dict[int, str]:
    """A digest of each row's inputs, numbered among equal rows. Secrets are left out of it."""
    seen, names = Counter[str](), {}
    for number, inputs in feed.rows.items():
        harmless = {
            k: str(v) for k, v in {**inputs, **given}.items() if k not in macro.history.secrets
        }
        digest = hashlib.sha256(json.dumps(harmless, sort_keys=True).encode()).hexdigest()[:32]
        seen[digest] += 1
        names[number] = f"{digest}-{seen[digest]}"
    return names


def _latest(steps: list[trace.Record]) -> dict[str, trace.Record]:
    return {name: step for step in steps for name in step.get("rows") or [step.get("row", "")]}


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
