"""`pbd run`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands.common import PATH, printable, result, saved_names, say
from tui.commands.macro_options import data_option, date_order_option, set_option

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.macros.macro import Ask
    from pbd.macros.progress import Proposal
    from pbd.macros.running import Answer
    from pbd.tables.batch import Uncertain
    from pbd.tables.columns import Feed
    from pbd.tables.spelling import DateOrder

FAILED = 1
_FAILURES_IN_A_ROW = 5
_STOPPED = "not tried, after the stop key"


@click.command()
@click.argument("name", shell_complete=saved_names("macros"))
@set_option
@data_option
@date_order_option
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="CSV",
    help="Where the values that are read go. [default: NAME-results.csv with --data]",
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
def run(
    name: str,
    given: dict[str, str],
    data: Path | None,
    date_order: DateOrder | None,
    dry_run: bool,
    output: Path | None,
    uncertain: Uncertain,
    again: bool,
    no_ask: bool,
) -> None:
    """Run a macro, once or for each row of a spreadsheet."""
    from layout import InputError
    from pbd import Macro, surfaces

    macro = Macro.existing(name)
    macro.need_demonstration()
    macro.check_names(given)
    if data and output and output.resolve() == data.resolve():
        raise InputError(f"{output}: it is the data, and would be replaced. Choose another -o.")
    feed = _feed(macro, data, given, date_order, keep=not dry_run) if data else None
    ask = None
    if sys.stdin.isatty() and not no_ask and not dry_run:
        ask = partial(_ask, has_window=surfaces.has_window(macro.history.address))
        given |= _secrets(macro, {**(feed.columns if feed else {}), **given})
    if not dry_run and (hint := surfaces.hint(macro.history.address)):
        say(hint)
    if dry_run:
        succeeded = _dry_run(macro, feed, given, again)
    elif feed:
        succeeded = _run_rows(macro, feed, given, ask, output, uncertain, again)
    else:
        succeeded = _run_once(macro, given, ask, output)
    if not succeeded:
        sys.exit(FAILED)


def _feed(
    macro: Macro, data: Path, given: Mapping[str, str], order: DateOrder | None, *, keep: bool
) -> Feed:
    from pbd.tables import columns
    from pbd.tables.read import read_table

    table = read_table(data)
    for bound in columns.adopt_rows(macro, table, order):
        macro.repair(bound, keep=keep)
    feed = columns.feed(macro, table, given, order)
    for name, column in feed.columns.items():
        if name != column:
            say(f"The input “{name}” comes from the column “{column}”.")
    return feed


def _secrets(macro: Macro, known: Mapping[str, str]) -> dict[str, str]:
    missing = [
        n
        for n in macro.program.needs
        if n in macro.history.secrets and n not in macro.with_secrets(dict(known))
    ]
    return {name: click.prompt(printable(name), hide_input=True, err=True) for name in missing}


def _dry_run(macro: Macro, feed: Feed | None, given: Mapping[str, str], again: bool) -> bool:
    from pbd import surfaces
    from pbd.macros.wizard import plan
    from pbd.tables.batch import statuses

    stand_in, clean = surfaces.stand_in(macro.history.address), True
    passed_over = statuses(macro, feed, given) if feed and not again else {}
    secrets = dict.fromkeys(macro.history.secrets, "not needed in a dry run")
    for number, row in (feed.rows if feed else {0: {}}).items():
        if feed:
            result(f"Row {number}: {passed_over.get(number, '')}".rstrip())
        if number not in passed_over:
            lines, doubt = plan(macro, stand_in, {**secrets, **row, **given})
            for line in [*lines, *[f"It would stop at {doubt}"] * bool(doubt)]:
                result("  " * bool(feed) + line)
            clean &= not doubt
    return clean


def _run_once(macro: Macro, given: Mapping[str, str], ask: Ask | None, output: Path | None) -> bool:
    from pbd import RunError, surfaces
    from pbd.surfaces.base import SurfaceError
    from pbd.tables.batch import write_reads

    try:
        with macro.locked(), surfaces.opened(macro.history.address) as surface:
            surface.reset()
            reads = macro.run(surface, given, ask=ask, report=say)
    except RunError as error:
        say(f"pbd: {macro.name} stopped at {error}")
        return False
    except SurfaceError as error:
        say(f"pbd: {macro.name} could not start: {error}")
        return False
    for name, value in reads.items():
        result(f"{name}: {value}")
    if output:
        write_reads(output, [reads])
    return True


def _run_rows(
    macro: Macro,
    feed: Feed,
    given: Mapping[str, str],
    ask: Ask | None,
    output: Path | None,
    uncertain: Uncertain,
    again: bool,
) -> bool:
    from pbd import surfaces
    from pbd.tables import batch

    tally, reads, streak = Counter[str](), list[Mapping[str, str]](), 0
    try:
        with surfaces.opened(macro.history.address) as surface:
            outcomes = batch.run_rows(
                macro, surface, feed, given, ask=ask, uncertain=uncertain, again=again
            )
            for count, (row, status, values, reason, tried) in enumerate(outcomes, start=1):
                why = f" ({reason})" * bool(reason)
                say(f"[{count}/{len(feed.rows)}] row {row}: {status}{why}")
                tally[status] += 1
                reads += [{"row": str(row), **values}] * bool(values)
                streak = streak + 1 if tried and reason else 0
                if streak == _FAILURES_IN_A_ROW:
                    outcomes.close()
                    tally["not tried, after so many failures"] = len(feed.rows) - count
            if surface.stopped and (left := len(feed.rows) - tally.total()):
                tally[_STOPPED] = left
    finally:
        if reads:
            output = output or batch.free_name(Path(f"{macro.name}-results.csv"))
            batch.write_reads(output, reads)
            say(f"The values that were read are in {output}.")
    say(", ".join(f"{number} {status}" for status, number in tally.items()) or "There are no rows.")
    if tally["uncertain"]:
        say("See whether the uncertain rows took effect. Then give --uncertain redo or skip.")
    return not (tally["failed"] or tally["uncertain"] or tally[_STOPPED])


def _ask(proposal: Proposal, *, has_window: bool) -> Answer:
    from pbd.macros.masking import hidden
    from pbd.macros.questions import offers
    from pbd.macros.values import as_text, typed
    from pbd.surfaces.base import Action

    step, control = proposal.step, proposal.control
    say(f"Step {step.number} ({hidden(step.sentence())}): {proposal.doubt}.")
    if proposal.about == "value" and control:
        secret = control.type == "secret"
        guess = (
            as_text(proposal.choices[0].action.value) if proposal.choices and not secret else None
        )
        while True:
            text = click.prompt(printable(step.name), guess, hide_input=secret, err=True)
            try:
                return Action(step.verb, control.key, typed(step.control, text))
            except ValueError as error:
                say(f"It {error}.")
    options = offers(proposal, _await_step if has_window else None)
    for number, (words, _) in enumerate(options, start=1):
        say(f"  {number}. {words}")
    chosen: int = click.prompt(
        "Which (Ctrl+C stops)", type=click.IntRange(1, len(options)), err=True
    )
    return options[chosen - 1][1]


def _await_step() -> None:
    message = "Do that one step yourself. Then come back here, and press Enter"
    click.prompt(message, default="", show_default=False, hide_input=True, err=True)
