"""The arguments that name a macro and give it its inputs."""

from __future__ import annotations

import click

from tui.commands.common import PATH, saved_names


def _pairs(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all(pair.partition("=")[0].strip() and "=" in pair for pair in pairs):
        raise click.BadParameter("write it as NAME=VALUE")
    return {pair.partition("=")[0].strip(): pair.partition("=")[2] for pair in pairs}


macro_argument = click.argument("name", shell_complete=saved_names("macros"))
set_option = click.option(
    "--set",
    "given",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="An input, or the answer to a step; repeat it for more.",
)
data_option = click.option(
    "--data", type=PATH, metavar="FILE", help="A spreadsheet, with a row for each time."
)
sheet_option = click.option(
    "--sheet", metavar="NAME", help="The sheet of a workbook to read. [default: the open one]"
)
date_order_option = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How to read a date such as 01/02/2027.",
)
key_option = click.option(
    "--key", metavar="COLUMN", help="Rows that share this column are one record, from now on."
)
