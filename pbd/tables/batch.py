"""Running a macro over rows, with a journal so that no row is done twice or skipped silently."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from pbd.macros import refusals
from pbd.macros.endings import Ending
from pbd.macros.history import texts_of
from pbd.macros.macro import Ask, Macro, Onlooker, RunError
from pbd.macros.masking import hidden, masker, unmasker
from pbd.macros.values import as_inputs
from pbd.surfaces.base import Surface, SurfaceError
from pbd.tables import journal
from pbd.tables.columns import Feed

Status = Literal["done", "failed"] | journal.Past
Uncertain = Literal["report", "redo", "skip"]

FAILURES_IN_A_ROW = 5
"""After so many, the fault is unlikely to be the rows'."""
WAITS_S = (2, 5, 15, 45, 120)
"""After each HTTP 429 for one row, unless the site names a time."""
LONGEST_WAIT_S = 900


class Outcome(NamedTuple):
    row: int
    status: Status
    reads: Mapping[str, str] = {}
    answer: Sequence[str] = ()
    """What the surface newly showed after the row's last press."""
    reason: str = ""
    items: Sequence[Mapping[str, str]] = ()
    """What was read for each item of a loop."""
    ending: Ending | None = None

    @property
    def pauses(self) -> bool:
        """Whether the rows after it would fare no better."""
        return self.ending is not None and self.ending.kind in ("signed out", "throttled")


def run_once(
    macro: Macro,
    surface: Surface,
    inputs: Mapping[str, object],
    *,
    ask: Ask | None = None,
    onlooker: Onlooker,
    sign_in: Callable[[], bool] = lambda: False,
) -> Outcome:
    """From the start. It waits out a 429, and goes on once `sign_in` says that the person has."""
    waits = iter(WAITS_S)
    while True:
        outcome = _attempt(macro, surface, inputs, ask, onlooker)
        if not (ending := outcome.ending) or not outcome.pauses or outcome.status != "failed":
            return outcome
        if ending.kind == "signed out":
            if not sign_in():
                return outcome
            continue
        usual = next(waits, None)
        seconds = usual if ending.retry_after is None else ending.retry_after
        if usual is None or seconds is None or seconds > LONGEST_WAIT_S:
            return outcome
        onlooker.noted(f"The site asks to slow down. Waiting {seconds:.0f} s…")
        time.sleep(seconds)


def _attempt(
    macro: Macro,
    surface: Surface,
    inputs: Mapping[str, object],
    ask: Ask | None,
    onlooker: Onlooker,
) -> Outcome:
    answer: list[str] = []
    items: list[dict[str, str]] = []
    onlooker = onlooker._replace(answered=answer.extend, itemised=items.extend)
    try:
        surface.reset()
        reads = macro.run(surface, inputs, ask=ask, onlooker=onlooker)
    except SurfaceError as error:  # No step was begun.
        return Outcome(0, "failed", reason=macro.redacted(str(error), inputs))
    except RunError as error:
        reason = error.ending.words if error.ending and error.status == "rejected" else str(error)
        return Outcome(0, error.status, reason=reason, ending=error.ending)
    return Outcome(0, "done", reads, answer, items=items)


def run_rows(
    macro: Macro,
    surface: Surface,
    feed: Feed,
    given: Mapping[str, object] = {},
    *,
    ask: Ask | None = None,
    noted: Callable[[str], object] = lambda _: None,
    sign_in: Callable[[], bool] = lambda: False,
    uncertain: Uncertain | Mapping[int, Uncertain] = "report",
    again: bool = False,
) -> Generator[Outcome, None, None]:
    """Do each row that this macro has not done yet. `again` forgets the past of these rows.

    It ends early at the stop key, at a sign-in page, and after `FAILURES_IN_A_ROW`.
    """
    with journal.opened(macro, feed, given) as log:
        if again and log.is_in_a_round:
            noted("This carries on with the --again that was left unfinished.")
        if again:
            log.begin_round()
        rows, failures, is_finished = Rows(macro, feed, given, log, uncertain), 0, True
        for number in feed.rows:
            if outcome := rows.without_running(number):
                yield outcome
            else:
                onlooker = Onlooker(noted=noted, committing=partial(log.note, number, "start"))
                inputs = rows.inputs(number)
                result = run_once(
                    macro, surface, inputs, ask=ask, onlooker=onlooker, sign_in=sign_in
                )
                yield (outcome := rows.noted(number, result))
                failures = failures + 1 if outcome.status in ("failed", "uncertain") else 0
                is_resumed = (
                    outcome.status == "uncertain" and outcome.pauses and _goes_on(outcome, sign_in)
                )
                if (
                    surface.stopped
                    or failures == FAILURES_IN_A_ROW
                    or (outcome.pauses and not is_resumed)
                ):
                    return
            is_finished &= outcome.status not in ("failed", "uncertain")
        if is_finished or not again:
            log.end_round()


def _goes_on(outcome: Outcome, sign_in: Callable[[], bool]) -> bool:
    return outcome.ending is not None and outcome.ending.kind == "signed out" and sign_in()


@dataclass
class Rows:
    """Which rows are to be run, and noting what came of them."""

    macro: Macro
    feed: Feed
    given: Mapping[str, object]
    log: journal.Journal
    uncertain: Uncertain | Mapping[int, Uncertain] = "report"

    def inputs(self, number: int) -> dict[str, object]:
        return {**self.feed.rows[number], **self.given}

    def without_running(self, number: int) -> Outcome | None:
        """None if the row is to be run."""
        log, uncertain = self.log, self.uncertain
        verdict = uncertain if isinstance(uncertain, str) else uncertain.get(number, "report")
        if log.past(number) == "uncertain" and verdict == "skip":
            log.skip(number)
        past, entry = log.past(number), log.entries[number]
        unmask = unmasker(self._texts(number))
        if past == "uncertain" and verdict == "report":
            return Outcome(number, past, reason=hidden(unmask(log.doubt(number))))
        if past and past != "uncertain":
            reason = hidden(unmask(entry.reason))
            return Outcome(number, past, entry.reads, reason=reason, items=entry.items)
        inputs, program = as_inputs(self.inputs(number)), self.macro.program
        fault = self.feed.fault(number) or refusals.unfit_inputs(
            program, inputs, self.feed.extra(number)
        )
        return (
            Outcome(number, "failed", reason=self.macro.redacted(fault, inputs)) if fault else None
        )

    def noted(self, number: int, outcome: Outcome) -> Outcome:
        log = self.log
        reason = masker(self._texts(number))(outcome.reason)  # The site's words may quote cells.
        if outcome.status == "done":
            log.note(number, "done", reads=outcome.reads, items=outcome.items)
        elif outcome.status == "rejected":
            log.note(number, "rejected", reason=reason)
        elif outcome.status == "uncertain":
            log.note(number, "start", reason=reason)
        elif log.past(number):
            log.note(number, "again" if number in self.feed.demonstrated else "failed")
        return outcome._replace(row=number)

    def _texts(self, number: int) -> dict[str, str]:
        inputs = texts_of(self.feed.rows[number])
        return {
            name: text for name, text in inputs.items() if name not in self.macro.history.secrets
        }
