"""`pbd run`."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands import asking
from tui.commands.common import PATH, result, say
from tui.commands.macro_options import (
    data_option,
    date_order_option,
    macro_argument,
    set_option,
    sheet_option,
)

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.macros.macro import Ask
    from pbd.surfaces.base import Surface
    from pbd.tables.batch import Outcome, Uncertain
    from pbd.tables.columns import Feed
    from pbd.tables.read import Table
    from pbd.tables.spelling import DateOrder

FAILED = 1
_ANSWER_WIDTH = 100


@click.command()
@macro_argument
@set_option
@data_option
@sheet_option
@date_order_option
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="A CSV or xlsx file for the values that are read. [default: NAME-results.csv with --data]",
)
@click.option(
    "--uncertain",
    type=click.Choice(["report", "redo", "skip"]),
    default="report",
    help="What to do with a row that an earlier run left halfway. [default: report]",
)
@click.option(
    "--again", is_flag=True, help="Do rows even if they were done or demonstrated before."
)
@click.option("--no-ask", is_flag=True, help="Fail at an unsettled step, even in a terminal.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each row.")
def run(
    name: str,
    given: dict[str, str],
    data: Path | None,
    sheet: str | None,
    date_order: DateOrder | None,
    dry_run: bool,
    output: Path | None,
    uncertain: Uncertain,
    again: bool,
    no_ask: bool,
    as_json: bool,
) -> None:
    """Run a macro, once or for each row of a spreadsheet.

    If it is interrupted, the same command carries on. No row is done twice.
    """
    from layout import InputError
    from pbd import Macro, surfaces
    from pbd.tables import results
    from pbd.tables.read import read_table

    macro = Macro.existing(name)
    macro.need_demonstration()
    macro.check_names(given)
    if output:
        results.check_name(output)
        if data and output.resolve() == data.resolve():
            raise InputError(f"{output}: it is the data, and would be replaced. Choose another -o.")
    table = read_table(data, sheet) if data else None
    feed = _feed(macro, table, given, date_order, keep=not dry_run) if table else None
    for warning in macro.warnings():
        say(warning)
    job = _Job(macro, given, output, as_json)
    if asking.can_ask() and not no_ask and not dry_run:
        job.ask = partial(asking.ask_about, has_window=surfaces.has_window(macro.history.address))
        job.given |= _secrets(macro, {**(feed.columns if feed else {}), **given})
    if dry_run:
        succeeded = job.rehearse(feed, again)
    else:
        succeeded = job.run_rows(feed, uncertain, again) if feed else job.run_once()
    if not succeeded:
        sys.exit(FAILED)


def _feed(
    macro: Macro, table: Table, given: Mapping[str, str], order: DateOrder | None, *, keep: bool
) -> Feed:
    from pbd.tables import columns

    for bound in columns.adopt_rows(macro, table, order):
        macro.repair(bound, keep=keep)
    feed = columns.feed(macro, table, given, order)
    for name, column in feed.columns.items():
        if name != column:
            say(f"The input “{name}” comes from the column “{column}”.")
    return feed


def _secrets(macro: Macro, given: Mapping[str, str]) -> dict[str, str]:
    known = macro.with_secrets(dict(given))
    needed = (name for name in macro.program.needs if name in macro.history.secrets)
    return {name: asking.ask_secret(name) for name in needed if name not in known}


@dataclass
class _Job:
    """Each way of running returns whether it all went well."""

    macro: Macro
    given: dict[str, str]
    output: Path | None
    as_json: bool
    ask: Ask | None = None

    def rehearse(self, feed: Feed | None, again: bool) -> bool:
        from pbd import surfaces
        from pbd.macros.wizard import Plan, plan
        from pbd.tables import journal

        macro, is_clean = self.macro, True
        stand_in = surfaces.stand_in(macro.history.address)
        log = journal.consulted(macro, feed, self.given) if feed and not again else None
        secrets = dict.fromkeys(macro.history.secrets, "not needed in a dry run")
        for number, row in (feed.rows if feed else {0: {}}).items():
            past = log.past(number) if log else None
            lines, doubt = Plan([]) if past else plan(macro, stand_in, secrets | row | self.given)
            is_clean &= not doubt
            reason = doubt and f"It would stop {doubt}"
            if self.as_json:
                entry = {"row": number or None, "status": past or "planned"}
                result(json.dumps(entry | {"steps": lines, "reason": reason}))
                continue
            if feed:
                result(f"Row {number}: {past or ''}".rstrip())
            for line in filter(None, [*lines, reason]):
                result(f"  {line}" if feed else line)
        return is_clean

    @contextmanager
    def _opened(self) -> Iterator[Surface]:
        from pbd import surfaces

        address = self.macro.history.address
        with self.macro.locked():
            say(f"Starting {self.macro.name}… {surfaces.hint(address)}".strip())
            with surfaces.opened(address) as surface:
                yield surface

    def run_once(self) -> bool:
        from pbd.macros.macro import Onlooker, RunError
        from pbd.surfaces.base import SurfaceError
        from pbd.tables import results
        from pbd.tables.batch import Outcome

        answer: list[str] = []
        onlooker = Onlooker(did=say, noted=say, answered=answer.extend)
        try:
            with self._opened() as surface:
                surface.reset()
                reads = self.macro.run(surface, self.given, ask=self.ask, onlooker=onlooker)
            outcome = Outcome(0, "done", reads, answer)
        except RunError as error:
            say(f"pbd: {self.macro.name} stopped at {error}")
            outcome = Outcome(0, "uncertain" if error.acted else "failed", reason=str(error))
        except SurfaceError as error:
            say(f"pbd: {self.macro.name} could not start: {error}")
            outcome = Outcome(0, "failed", reason=str(error))
        if unread := [text for text in answer if text not in outcome.reads.values()]:
            say(f"It answered: {_brief(unread)}")
        named = [f"{name}: {value}" for name, value in outcome.reads.items()]
        for line in [_json(outcome)] if self.as_json else named:
            result(line)
        if self.output and outcome.status == "done":
            results.write(self.output, [outcome.reads])
        return outcome.status == "done"

    def run_rows(self, feed: Feed, uncertain: Uncertain, again: bool) -> bool:
        from pbd.tables import batch

        outcomes: list[Outcome] = []
        rows = partial(batch.run_rows, ask=self.ask, noted=say, uncertain=uncertain, again=again)
        try:
            with (
                self._opened() as surface,
                closing(rows(self.macro, surface, feed, self.given)) as run,
            ):
                for outcome in run:
                    outcomes.append(outcome)
                    self._report(outcome, f"[{len(outcomes)}/{len(feed.rows)}]")
        finally:
            self._write_reads(outcomes)
            if outcomes or not feed.rows:
                _sum_up(outcomes, len(feed.rows))
        is_complete = len(outcomes) == len(feed.rows)
        return is_complete and not any(o.status in ("failed", "uncertain") for o in outcomes)

    def _report(self, outcome: Outcome, count: str) -> None:
        remark = outcome.reason or _brief(outcome.answer)
        say(f"{count} row {outcome.row}: {outcome.status}" + (f" ({remark})" if remark else ""))
        if self.as_json:
            result(_json(outcome))

    def _write_reads(self, outcomes: list[Outcome]) -> None:
        from pbd.tables import results

        rows = [{"row": str(each.row), **each.reads} for each in outcomes if each.reads]
        if not rows:
            return
        if path := self.output:
            results.write(path, rows)
        else:
            path = results.write_beside(Path(f"{self.macro.name}-results.csv"), rows)
        say(f"The values that were read are in {path}.")


def _sum_up(outcomes: list[Outcome], total: int) -> None:
    tally = Counter[str](each.status for each in outcomes)
    if left := total - len(outcomes):
        tally["left"] = left
    say(", ".join(f"{count} {status}" for status, count in tally.items()) or "There are no rows.")
    if tally["uncertain"]:
        say("See whether the uncertain rows took effect. Then give --uncertain redo or skip.")
    if tally["failed"] or tally["left"]:
        say("The same command tries the rows that failed or are left, and does none twice.")


def _brief(texts: Sequence[str]) -> str:
    line = " · ".join(" ".join(text.split()) for text in texts)
    return line if len(line) <= _ANSWER_WIDTH else f"{line[: _ANSWER_WIDTH - 1]}…"


def _json(outcome: Outcome) -> str:
    return json.dumps(outcome._asdict() | {"row": outcome.row or None})
