"""The ways in which `pbd run` runs, and what it says meanwhile."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from time import monotonic

from layout import InputError
from pbd import Macro, surfaces
from pbd.macros.macro import Ask, RunCallbacks
from pbd.macros.wizard import Plan, plan
from pbd.surfaces.base import Surface, SurfaceError
from pbd.tables import batch, journal
from pbd.tables.attempts import Attempts, Outcome
from pbd.tables.batch import Uncertain
from pbd.tables.columns import Feed
from pbd.tables.marking import write_copy
from pbd.tables.results import Receipts
from tui.commands import asking
from tui.commands.common import result, say

_ANSWER_WIDTH, _TELLING_S = 100, 10
_NOT_DONE = ("failed", "rejected", "uncertain")
_NEXT_STEPS = {
    "rejected": "A rejected row is tried again once you have edited it.",
    "uncertain": "Look into the uncertain rows. Then give --uncertain redo or skip.",
    "failed": "The same command tries the rows that failed or are left, and does none twice.",
}
_PAUSES = {
    "signed out": "The run is paused, as the sign-in has expired. Sign in again in pbd's browser: "
    "run the same command in a terminal, and it waits for you.",
    "throttled": "The run is paused, as the site keeps asking to slow down. Try again later.",
}


@dataclass
class Job:
    """Each way of running returns whether it all went well."""

    macro: Macro
    given: dict[str, str]
    as_json: bool
    is_attended: bool
    workers: int = 1
    rate: float | None = None

    def rehearse(self, feed: Feed | None, again: bool) -> bool:
        macro, is_clean = self.macro, True
        stand_in = surfaces.stand_in(macro.history.address)
        rows = None
        if feed:
            rows = batch.Rows(macro, feed, self.given, journal.consulted(macro, feed, self.given))
            if again:
                rows.log.begin_round()
        secrets = dict.fromkeys(macro.history.secrets, "not needed in a dry run")
        for number, row in (feed.rows if feed else {0: {}}).items():
            passed = rows and rows.without_running(number)
            lines, doubt = Plan([]) if passed else plan(macro, stand_in, secrets | row | self.given)
            reason = passed.reason if passed else doubt and f"It would stop {doubt}"
            is_clean &= not doubt and not (passed and passed.status == "failed")
            if self.as_json:
                entry = {"row": number or None, "status": passed.status if passed else "planned"}
                result(json.dumps(entry | {"steps": lines, "reason": reason}))
                continue
            if feed:
                result(f"Row {number}: {passed.status if passed else ''}".rstrip())
            for line in filter(None, [*lines, reason]):
                result(f"  {line}" if feed else line)
        return is_clean

    def run_once(self, receipts: Receipts) -> bool:
        callbacks = RunCallbacks(did=say, noted=say)
        try:
            with self._opened(None) as surface:
                attempts = Attempts(self.macro, self._ask, self._sign_in)
                outcome = attempts.run(surface, self.given, callbacks, "latest")
        except SurfaceError as error:
            outcome = Outcome(0, "failed", reason=str(error))
        if outcome.status != "done":
            where = "at " if outcome.reason.startswith("step ") else "as "
            say(f"pbd: {self.macro.name} stopped {where}{outcome.reason}")
        if outcome.screenshot:
            say(f"Its screenshot is {outcome.screenshot}.")
        if unread := [text for text in outcome.answer if text not in outcome.reads.values()]:
            say(f"It answered: {_brief(unread)}")
        named = [f"{name}: {value}" for name, value in outcome.reads.items()]
        for line in [_json(outcome)] if self.as_json else named:
            result(line)
        if outcome.status == "done" and (path := receipts.write_one(outcome.reads, outcome.items)):
            say(f"The values that were read are in {path}.")
        return outcome.status == "done"

    def run_rows(self, feed: Feed, receipts: Receipts, uncertain: Uncertain, again: bool) -> bool:
        outcomes: list[Outcome] = []
        log = journal.consulted(self.macro, feed, self.given)
        if again:
            log.begin_round()
        is_asked = self.is_attended and uncertain == "report"
        rows = partial(
            batch.run_rows,
            ask=self._ask,
            noted=say,
            sign_in=self._sign_in,
            uncertain=asking.ask_about_rows(feed, log) if is_asked else uncertain,
            again=again,
            workers=self.workers,
            rate=self.rate,
        )
        clock = _Clock(len(log.pending))
        try:
            with (
                self._opened(feed) as surface,
                closing(rows(self.macro, surface, feed, self.given)) as run,
            ):
                for outcome in run:
                    outcomes.append(outcome)
                    self._report(outcome, f"[{len(outcomes)}/{len(feed.rows)}]")
                    if outcome.was_run and (left := clock.tick()):
                        say(left)
        finally:
            if outcomes:
                self._write_results(feed, receipts, outcomes)
            if outcomes or not feed.rows:
                _sum_up(outcomes, len(feed.rows))
        return len(outcomes) == len(feed.rows) and not any(o.status in _NOT_DONE for o in outcomes)

    def _write_results(self, feed: Feed, receipts: Receipts, outcomes: list[Outcome]) -> None:
        log = journal.consulted(self.macro, feed, self.given)
        if path := receipts.write_all(log):
            say(f"The values that were read are in {path}.")
        # A run that ended early has not come to all the rows that were done before.
        rows, reached = batch.Rows(self.macro, feed, self.given, log), {o.row for o in outcomes}
        known = (rows.without_running(number) for number in feed.rows if number not in reached)
        try:
            copy = write_copy(self.macro, feed, [*outcomes, *filter(None, known)], log.job)
            say(f"Each row's status is in {copy}.")
        except InputError as error:
            say(f"No copy of the sheet was written: {error}")

    @property
    def _ask(self) -> Ask | None:
        has_window = surfaces.has_window(self.macro.history.address)
        return partial(asking.ask_about, has_window=has_window) if self.is_attended else None

    def _sign_in(self) -> bool:
        has_window = surfaces.has_window(self.macro.history.address)
        return self.is_attended and has_window and asking.await_sign_in()

    @contextmanager
    def _opened(self, feed: Feed | None) -> Iterator[Surface]:
        first = next(iter(feed.rows.values()), {}) if feed else {}
        address = self.macro.address({**first, **self.given})
        with self.macro.locked():
            say(f"Starting {self.macro.name}… {surfaces.hint(address)}".strip())
            with surfaces.opened(address) as surface:
                yield surface

    def _report(self, outcome: Outcome, count: str) -> None:
        remark = outcome.reason or _brief(outcome.answer)
        say(f"{count} row {outcome.row}: {outcome.status}" + (f" ({remark})" if remark else ""))
        if outcome.screenshot:
            say(f"  Its screenshot is {outcome.screenshot}.")
        if self.as_json:
            result(_json(outcome))


class _Clock:
    """Tells the time that is left, now and then."""

    def __init__(self, due: int) -> None:
        self._due, self._done = due, 0
        self._start = self._told = monotonic()

    def tick(self) -> str | None:
        now, self._done = monotonic(), self._done + 1
        if self._done == 1:  # Its time includes the start.
            self._start = now
        if self._done < 3 or self._done >= self._due or now - self._told < _TELLING_S:
            return None
        self._told, left = now, self._due - self._done
        seconds = left * (now - self._start) / (self._done - 1)
        time = f"{seconds / 60:.0f} min" if seconds > 90 else f"{seconds:.0f} s"
        return f"{self._done / self._due:.0%} of the rows to do are through. About {time} to go."


def _sum_up(outcomes: list[Outcome], total: int) -> None:
    tally = Counter[str](each.status for each in outcomes)
    if left := total - len(outcomes):
        tally["left"] = left
    say(", ".join(f"{count} {status}" for status, count in tally.items()) or "There are no rows.")
    if outcomes and (ending := outcomes[-1].ending) and outcomes[-1].pauses:
        say(_PAUSES[ending.kind])
    tally["failed"] += left
    for status in (status for status in _NEXT_STEPS if tally[status]):
        say(_NEXT_STEPS[status])


def _brief(texts: Sequence[str]) -> str:
    line = " · ".join(" ".join(text.split()) for text in texts)
    return line if len(line) <= _ANSWER_WIDTH else f"{line[: _ANSWER_WIDTH - 1]}…"


def _json(outcome: Outcome) -> str:
    fields = {name: getattr(outcome, name) for name in ("status", "reads", "answer", "reason")}
    items = {"items": outcome.items} if outcome.items else {}
    picture = {"screenshot": str(outcome.screenshot)} if outcome.screenshot else {}
    return json.dumps({"row": outcome.row or None, **fields, **items, **picture})
