"""`pbd run`: its options, and all that is settled before the first row."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands import asking
from tui.commands.common import PATH, confirm, force_option, say
from tui.commands.macro_options import (
    data_option,
    date_order_option,
    key_option,
    macro_argument,
    set_option,
    sheet_option,
)

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.tables.batch import Uncertain
    from pbd.tables.columns import Feed
    from pbd.tables.read import Table
    from pbd.tables.spelling import DateOrder

FAILED = 1


@click.command()
@macro_argument
@set_option
@data_option
@sheet_option
@date_order_option
@key_option
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="A CSV or xlsx file for the values that are read. [default: NAME-results.csv with --data]",
)
@force_option
@click.option(
    "--uncertain",
    type=click.Choice(["report", "redo", "skip"]),
    default="report",
    help="What to do with a row that may have been done, or may be no record. [default: report]",
)
@click.option(
    "--again", is_flag=True, help="Do rows even if they were done or demonstrated before."
)
@click.option(
    "--ignore",
    "ignored",
    multiple=True,
    metavar="COLUMN",
    help="A column that has nothing to do with the job, from now on; repeat it for more.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 16),
    default=1,
    metavar="N",
    help="Do up to N rows side by side, in up to 16 browsers. [default: 1]",
)
@click.option(
    "--rate",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help="Begin at most N rows a minute.",
)
@click.option("--no-ask", is_flag=True, help="Fail at an unsettled step, even in a terminal.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each row.")
def run(
    name: str,
    given: dict[str, str],
    data: Path | None,
    sheet: str | None,
    date_order: DateOrder | None,
    key: str | None,
    dry_run: bool,
    output: Path | None,
    force: bool,
    uncertain: Uncertain,
    again: bool,
    ignored: tuple[str, ...],
    workers: int,
    rate: float | None,
    no_ask: bool,
    as_json: bool,
) -> None:
    """Run a macro, once or for each row of a spreadsheet.

    If it is interrupted, the same command carries on. No row is done twice.
    """
    from pbd import Macro
    from pbd.tables.results import Receipts
    from tui.commands.running import Job

    macro = Macro.existing(name)
    macro.need_demonstration()
    macro.check_names(given)
    table = table_for(macro, data, sheet, key) if data else None
    _ignore(macro, ignored, table, keep=not dry_run)
    feed = _feed(macro, table, given, date_order, keep=not dry_run) if table else None
    for warning in macro.warnings():
        say(warning)
    is_attended = asking.can_ask() and not no_ask and not dry_run
    job = Job(macro, given, as_json, is_attended, workers, rate)
    if dry_run:
        succeeded = job.rehearse(feed, again)
    else:
        receipts = Receipts(macro, feed, given, output)
        receipts.check(again=again, force=force, confirm=confirm if job.is_attended else None)
        if job.is_attended:
            job.given |= asking.ask_secrets(macro, {**(feed.columns if feed else {}), **given})
            asking.ask_about_columns(macro, feed, job.given)
        succeeded = (
            job.run_rows(feed, receipts, uncertain, again) if feed else job.run_once(receipts)
        )
    if not succeeded:
        sys.exit(FAILED)


def table_for(macro: Macro, data: Path, sheet: str | None, key: str | None) -> Table:
    from pbd.tables.grouping import grouped
    from pbd.tables.read import read_table

    table = read_table(data, sheet)
    for note in table.notes():
        say(f"{table.path}: {note}")
    return grouped(table, key) if (key := key or macro.history.key) else table


def _ignore(macro: Macro, names: tuple[str, ...], table: Table | None, *, keep: bool) -> None:
    from layout import InputError
    from pbd.macros.records import Ignored

    known = [*macro.history.input_names, *(table.columns if table else ())]
    if unknown := next((name for name in names if name not in known), None):
        raise InputError(
            f"there is no column “{unknown}” to ignore. Give one of: {', '.join(known)}."
        )
    for name in (name for name in names if name not in macro.history.ignored):
        macro.repair(Ignored(name), keep=keep)


def _feed(
    macro: Macro, table: Table, given: Mapping[str, str], order: DateOrder | None, *, keep: bool
) -> Feed:
    from pbd.macros.records import Grouped
    from pbd.tables import columns

    if (rows := columns.adopt_rows(macro, table, order)) and keep:
        macro.bind(rows)
    for bound in () if keep else rows:
        macro.repair(bound, keep=False)
    feed = columns.feed(macro, table, given, order)
    if (key := feed.table.key) != macro.history.key:
        say(f"Rows that share “{key}” are one record.")
        macro.repair(Grouped(key), keep=keep)
    for name, column in feed.columns.items():
        if name != column and name in feed.used:
            say(f"The input “{name}” comes from the column “{column}”.")
    if feed.unused:
        say(f"These columns are not used: {', '.join(feed.unused)}.")
    return feed
