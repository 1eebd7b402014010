"""The command line. Commands import what they need when they run, so that `--help` is quick."""

from __future__ import annotations

import gc
import io
import sys

import click

from tui.commands import (
    android,
    check,
    detect,
    doctor,
    layout,
    macros,
    modules,
    saved,
    secrets,
    train,
    vision,
)
from tui.commands.common import Group, say
from tui.tours import TOURS


@click.group(
    cls=Group, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="pbd-assistant", prog_name="pbd")
@click.pass_context
def main(context: click.Context) -> None:
    """Programming by demonstration. With no command, open the home screen."""
    gc.set_threshold(50_000)  # At the default, collecting while importing slows every start.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)  # Not Windows' code page.
    if context.invoked_subcommand is None:
        from tui import app
        from tui.home import HomeScreen

        app.need_terminal("one of the commands in `pbd --help`")
        app.run(HomeScreen())


@main.command()
@click.argument(
    "name", metavar=f"[{'|'.join(TOURS)}]", required=False, type=click.Choice(list(TOURS))
)
def demo(name: str | None) -> None:
    """Take a guided tour."""
    from tui import app
    from tui.home import tour_menu

    app.need_terminal("`pbd layout synth`")
    if tour := TOURS[name] if name else app.run(tour_menu()):
        app.run(tour.screen())
        say(tour.afterwards())


for command in (android.solve, check.check, android.port, *train.COMMANDS):
    layout.group.add_command(command)
main.add_sections(
    {
        "Start here": [demo, doctor.doctor],
        "Layouts": [layout.group, detect.detect, modules.group, vision.group],
        "Macros": [*macros.COMMANDS, secrets.group],
        "Saved work": [*saved.COMMANDS],
    }
)
