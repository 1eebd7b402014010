"""Running a macro over rows, with a journal so that no row is done twice or skipped silently."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pbd.macros.macro import Ask, Macro, Onlooker, RunError
from pbd.surfaces.base import Surface, SurfaceError
from pbd.tables import journal
from pbd.tables.columns import Feed

Status = Literal["done", "failed"] | journal.Past
Uncertain = Literal["report", "redo", "skip"]

FAILURES_IN_A_ROW = 5
"""After so many, the fault is unlikely to be the rows'."""
_HALFWAY = "it was left halfway earlier"
_EDITED = "it differs from a row that was done only in columns that the macro does not use"


class Outcome(NamedTuple):
    row: int
    status: Status
    reads: Mapping[str, str] = {}
    answer: Sequence[str] = ()
    """What the surface newly showed after the row's last press."""
    reason: str = ""


def run_rows(
    macro: Macro,
    surface: Surface,
    feed: Feed,
    given: Mapping[str, object] = {},
    *,
    ask: Ask | None = None,
    noted: Callable[[str], object] = lambda _: None,
    uncertain: Uncertain = "report",
    again: bool = False,
) -> Generator[Outcome, None, None]:
    """Do each row that this macro has not done yet. `again` forgets the past of these rows.

    It ends early at the stop key, and after `FAILURES_IN_A_ROW`.
    """

    def attempt(number: int) -> Outcome:
        answer: list[str] = []
        # A row whose fields were only being filled in is safe to do again after a crash.
        start = partial(log.note, number, "start")
        onlooker = Onlooker(noted=noted, answered=answer.extend, committing=start)
        try:
            surface.reset()
            reads = macro.run(surface, {**feed.rows[number], **given}, ask=ask, onlooker=onlooker)
        except SurfaceError as error:  # No step was begun.
            return Outcome(number, "failed", reason=str(error))
        except RunError as error:
            if error.acted:
                return Outcome(number, "uncertain", reason=str(error))
            if log.past(number):
                log.note(number, "again" if number in feed.demonstrated else "failed")
            return Outcome(number, "failed", reason=str(error))
        log.note(number, "done", reads=reads)
        return Outcome(number, "done", reads, answer)

    with journal.opened(macro, feed, given) as log:
        for number in filter(log.past, feed.rows if again else ()):
            log.note(number, "again")
        failures = 0
        for number in feed.rows:
            if log.past(number) == "uncertain" and uncertain == "skip":
                log.note(number, "done")
            past = log.past(number)
            if past == "uncertain" and uncertain == "report":
                yield Outcome(number, past, reason=_EDITED if number in log.edited else _HALFWAY)
            elif past and past != "uncertain":
                yield Outcome(number, past, log.entries[number].reads)
            else:
                yield (outcome := attempt(number))
                failures = 0 if outcome.status == "done" else failures + 1
                if surface.stopped or failures == FAILURES_IN_A_ROW:
                    return
