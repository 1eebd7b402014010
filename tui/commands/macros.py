"""`pbd record`, `repair`, `wizard` and `run`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui.commands import exchange
from tui.commands.common import PATH, result, saved_names, say
from tui.commands.macro_options import data_option, date_order_option, set_option
from tui.commands.run import run

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.tables.spelling import DateOrder


@click.command()
@click.argument("name", shell_complete=saved_names("macros"))
@click.option("--browser", metavar="URL", help="Demonstrate in a browser, starting at this page.")
@click.option("--desktop", is_flag=True, help="Demonstrate in desktop programs.")
@click.option(
    "--form", type=PATH, metavar="SPEC", help="Demonstrate on the form of this .toml file."
)
@set_option
@data_option
@date_order_option
def record(
    name: str,
    browser: str | None,
    desktop: bool,
    form: Path | None,
    given: dict[str, str],
    data: Path | None,
    date_order: DateOrder | None,
) -> None:
    """Demonstrate a macro, once or several times.

    With --data, each demonstration takes the next row that is not done as its inputs.
    """
    from layout import InputError
    from pbd import Macro
    from tui import app
    from tui.screens.teach import TeachScreen

    macro = Macro(name)
    address = _address(browser, desktop, form) or macro.history.address
    if not address:
        raise InputError(
            f"{name}: a new macro needs a place to be shown. "
            "Give --browser URL, --desktop or --form SPEC."
        )
    if address["surface"] == "browser":
        from pbd.surfaces.browser.launch import need_window

        need_window()
    inputs = _rows(macro, data, given, date_order) if data else iter([given] if given else [])
    app.need_terminal("`pbd.Macro.record`")
    app.run(TeachScreen(macro, address, inputs))
    if macro.history.finished:
        result("\n".join(macro.summary()))
        say(f"Use it with `pbd run {name}` or `pbd wizard {name}`.")


def _address(browser: str | None, desktop: bool, form: Path | None) -> dict[str, Any]:
    from pbd.surfaces.form import FormSurface
    from pbd.surfaces.web import start_url

    if bool(browser) + desktop + bool(form) > 1:
        raise click.UsageError("Give only one of --browser, --desktop and --form.")
    if browser:
        return {"surface": "browser", "url": start_url(browser)}
    if desktop:
        return {"surface": "desktop"}
    return FormSurface(form).address if form else {}


def _rows(
    macro: Macro, data: Path, given: Mapping[str, str], order: DateOrder | None
) -> Iterator[Mapping[str, object]]:
    from pbd.tables import batch, columns
    from pbd.tables.read import read_table

    table = read_table(data)
    if not macro.history.input_names:
        rows = columns.plain_rows(table, order)
    else:
        feed = columns.feed(macro, table, given, order)
        done = batch.statuses(macro, feed, given)
        rows = {number: row for number, row in feed.rows.items() if number not in done}
    return iter([{**row, **given} for row in rows.values()])


@click.command()
@click.argument("name", shell_complete=saved_names("macros"))
def repair(name: str) -> None:
    """Find and mend slips in a macro's demonstrations."""
    from pbd import Macro
    from tui import app
    from tui.screens.macro_repair import RepairScreen

    macro = Macro.existing(name)
    app.need_terminal("`pbd.Macro.repair`")
    app.run(RepairScreen(macro))


@click.command()
@click.argument("name", shell_complete=saved_names("macros"))
@click.argument("design", required=False, type=PATH)
@set_option
@click.option(
    "--save-launcher", type=PATH, metavar="FILE", help="Write a script that opens this wizard."
)
def wizard(
    name: str, design: Path | None, given: dict[str, str], save_launcher: Path | None
) -> None:
    """Ask for what a macro, or layout rules for a DESIGN, leave unknown; then do it."""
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
    for line in screen.result or ():
        result(line)


COMMANDS = record, repair, wizard, run, *exchange.COMMANDS
