"""Running a macro over rows, with a journal so that no row is done twice or skipped silently."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pbd.base import InputError
from pbd.controls.masking import hidden, masker, unmasker
from pbd.controls.values import as_inputs
from pbd.macros import refusals
from pbd.macros.history import texts_of
from pbd.macros.macro import Ask, Macro, RunCallbacks
from pbd.surfaces.base import Surface
from pbd.tables import journal
from pbd.tables.attempts import Attempts, Outcome, Pace
from pbd.tables.columns import Feed
from pbd.tables.workers import record_keys, side_by_side, why_one_at_a_time

Uncertain = Literal["report", "redo", "skip"]

FAILURES_IN_A_ROW = 5
"""After so many, the fault is unlikely to be the rows'."""
_OPEN = ("failed", "uncertain")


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
    workers: int = 1,
    rate: float | None = None,
) -> Generator[Outcome, None, None]:
    """Do each row that this macro has not done yet. `again` forgets the past of these rows.

    It ends early at the stop key, at a sign-in page, and after `FAILURES_IN_A_ROW`.
    """
    if workers > 1 and (why := why_one_at_a_time(macro.program)):
        raise InputError(f"{macro.name}: {why}, so its rows go one at a time. Leave --workers out.")
    with journal.opened(macro, feed, given) as log:
        if again and log.is_in_a_round:
            noted("This carries on with the --again that was left unfinished.")
        if again:
            log.begin_round()
        attempts = Attempts(macro, ask, sign_in, Pace(rate))
        batch = _Batch(Rows(macro, feed, given, log, uncertain), attempts, noted)
        is_finished = True
        with closing(batch.outcomes(surface, workers)) as outcomes:
            for outcome in outcomes:
                yield outcome
                is_finished &= outcome.status not in _OPEN
        if batch.count == len(feed.rows) and (is_finished or not again):
            log.end_round()


@dataclass
class _Batch:
    rows: Rows
    attempts: Attempts
    noted: Callable[[str], object]
    count: int = 0
    _failures: int = 0

    def outcomes(self, surface: Surface, workers: int) -> Generator[Outcome, None, None]:
        numbers, stopped = iter(self.rows.feed.rows), self.attempts.pace.stopped
        for number in numbers:
            outcome = self.rows.without_running(number) or self._run(self.attempts, surface, number)
            yield self._counted(outcome, self.attempts.sign_in)
            if surface.stopped or stopped.is_set():
                return
            # The first row that is done shows that the workers will start out signed in.
            if workers > 1 and outcome.status == "done":
                yield from self._side_by_side(surface, numbers, workers)

    def _side_by_side(
        self, surface: Surface, numbers: Iterator[int], count: int
    ) -> Iterator[Outcome]:
        due = []
        for number in numbers:
            if outcome := self.rows.without_running(number):
                yield self._counted(outcome, bool)
            else:
                due.append(number)
        macro, pace, rows = self.attempts.macro, self.attempts.pace, self.rows.feed.rows
        names = record_keys(macro.program)

        def keys_of(number: int) -> set[Hashable]:
            return {(name, rows[number][name]) for name in names & rows[number].keys()}

        run = partial(self._run, Attempts(macro, pace=pace))  # Nobody can answer them all at once.
        with closing(side_by_side(due, keys_of, run, surface.twins(), count, pace.stopped)) as done:
            yield from (self._counted(outcome, bool) for outcome in done)

    def _run(self, attempts: Attempts, surface: Surface, number: int) -> Outcome:
        log = self.rows.log
        callbacks = RunCallbacks(noted=self.noted, committing=partial(log.note, number, "start"))
        name = log.entries[number].row[:12]
        return self.rows.noted(
            number, attempts.run(surface, self.rows.inputs(number), callbacks, name)
        )

    def _counted(self, outcome: Outcome, sign_in: Callable[[], bool]) -> Outcome:
        self.count += 1
        if outcome.was_run:
            self._failures = self._failures + 1 if outcome.status in _OPEN else 0
        # A row that failed at a sign-in page has offered to wait already.
        may_wait = (
            outcome.status == "uncertain" and outcome.ending and outcome.ending.kind == "signed out"
        )
        if self._failures >= FAILURES_IN_A_ROW or (outcome.pauses and not (may_wait and sign_in())):
            self.attempts.pace.stopped.set()
        return outcome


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
