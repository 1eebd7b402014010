"""`pbd record`, `repair` and `wizard`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbd.surfaces import SURFACES, Address
from tui.commands import exchange
from tui.commands.common import PATH, result, saved_names, say
from tui.commands.macro_options import (
    data_option,
    date_order_option,
    key_option,
    macro_argument,
    set_option,
    sheet_option,
)
from tui.commands.run import FAILED, run, table_for

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.tables.read import Table
    from pbd.tables.spelling import DateOrder


def _surface_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, entry in reversed(SURFACES.items()):
        takes: dict[str, Any] = {"metavar": entry.place} if entry.place else {"is_flag": True}
        command = click.option(f"--{name}", help=f"Demonstrate {entry.where}.", **takes)(command)
    return command


@click.command()
@macro_argument
@_surface_options
@set_option
@data_option
@sheet_option
@date_order_option
@key_option
def record(
    name: str,
    given: dict[str, str],
    data: Path | None,
    sheet: str | None,
    date_order: DateOrder | None,
    key: str | None,
    **places: str | bool | None,
) -> None:
    """Demonstrate a macro, once or several times.

    A new macro needs a place to be shown in. With --data, each demonstration takes the next row
    that is not done as its inputs.
    """
    from layout.base.words import command
    from pbd import Macro, surfaces
    from pbd.controls.masking import placeholders_in
    from pbd.macros.records import Grouped
    from tui import app
    from tui.screens.teach import TeachScreen

    macro = Macro(name)
    address = _address(macro, places)
    surfaces.need_window(address)
    inputs: list[Mapping[str, object]] = [given] if given else []
    if table := table_for(macro, data, sheet, key) if data else None:
        inputs = _rows(macro, table, given, date_order)
    app.need_terminal("`pbd.Macro.record`")
    app.run(screen := TeachScreen(macro, address, inputs))
    if screen.failure:
        raise screen.failure
    if macro.history.finished:
        if key and key != macro.history.key:
            macro.repair(Grouped(key))
        if table and macro.history.input_names:  # The journal notes whose rows were shown.
            _rows(macro, table, given, date_order)
        result("\n".join(macro.summary()))
        _name_secrets(macro, placeholders_in(macro.history.address.get("url", "")))
        options = {"--data": data, "--sheet": sheet, "--date-order": date_order}
        words = command(name, *(word for pair in options.items() if pair[1] for word in pair))
        say(f"Use it with `pbd run {words}` or `pbd wizard {command(name)}`.")


def _address(macro: Macro, places: Mapping[str, str | bool | None]) -> Address:
    from layout import InputError
    from pbd import surfaces

    options = [f"--{name} {entry.place}".strip() for name, entry in SURFACES.items()]
    listed = f"{', '.join(options[:-1])} or {options[-1]}"
    chosen = [(name, place) for name, place in places.items() if place]
    if len(chosen) > 1:
        raise click.UsageError(f"Give only one of {listed}.")
    if chosen:
        name, place = chosen[0]
        return surfaces.address_of(name, "" if place is True else place)
    if not macro.history.address:
        raise InputError(f"{macro.name}: a new macro needs a place to be shown in. Give {listed}.")
    return macro.history.address


def _rows(
    macro: Macro, table: Table, given: Mapping[str, str], order: DateOrder | None
) -> list[Mapping[str, object]]:
    from pbd.tables import columns, journal

    if not macro.history.input_names:
        rows = columns.plain_rows(table, order)
        return [{**rows[number], **given} for number in rows if number not in table.doubts]
    feed = columns.feed(macro, table, given, order)
    with journal.opened(macro, feed, given) as log:
        return [{**feed.rows[number], **given} for number in log.pending if not feed.fault(number)]


@click.command()
@macro_argument
def repair(name: str) -> None:
    """Find and mend slips in a macro's demonstrations."""
    from pbd import Macro
    from tui import app
    from tui.screens.macro_repair import RepairScreen

    macro = Macro.existing(name)
    macro.need_demonstration()
    app.need_terminal("`pbd.Macro.repair`")
    app.run(RepairScreen(macro))


@click.command()
@macro_argument
def scrub(name: str) -> None:
    """Take secrets, unused columns and unrelated page text out of an old macro, for good."""
    from pbd import Macro
    from pbd.tables import journal

    macro = Macro.existing(name)
    known = set(macro.history.secrets)
    macro.scrub()
    journal.upgrade(macro)
    say(f"{macro.name} now holds only what it needs.")
    _name_secrets(macro, [secret for secret in macro.history.secrets if secret not in known])


def _name_secrets(macro: Macro, names: list[str]) -> None:
    from layout.base.words import command
    from pbd import secrets

    for name in (name for name in names if secrets.find(macro.name, name) is None):
        words = command("pbd", "secrets", "set", macro.name, name)
        say(f"“{name}” is now a secret. Set {secrets.variable(name)}, or use `{words}`.")


@click.command()
@click.argument("name", shell_complete=saved_names("macros", "rules"))
@click.argument("design", required=False, type=PATH)
@set_option
@click.option(
    "--save-launcher", type=PATH, metavar="FILE", help="Write a script that opens this wizard."
)
def wizard(
    name: str, design: Path | None, given: dict[str, str], save_launcher: Path | None
) -> None:
    """Ask for what is unknown, and then do the job.

    NAME is a macro, or layout rules to apply to DESIGN.
    """
    from layout import InputError
    from pbd.wizards import wizard_for
    from tui import app
    from tui.screens.wizard import WizardScreen

    made = wizard_for(name, given | ({"Design": str(design)} if design else {}))
    if save_launcher:
        if save_launcher.exists():
            raise InputError(f"{save_launcher}: it already exists. Choose another name.")
        made.save_launcher(save_launcher)
        say(f"Wrote {save_launcher}")
        return
    app.need_terminal("`pbd run`")
    app.run(screen := WizardScreen(made))
    for line in screen.result:
        result(line)
    if screen.failure:
        say(f"pbd: {screen.failure}")
        sys.exit(FAILED)


COMMANDS = record, repair, wizard, run, scrub, *exchange.COMMANDS
