"""The command line. Commands import what they need when they run, so that `--help` is quick."""

from __future__ import annotations

import gc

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
from tui.commands.common import Group


@click.group(
    cls=Group, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="pbd-assistant", prog_name="pbd")
@click.pass_context
def main(context: click.Context) -> None:
    """Programming by demonstration. With no command, open the home screen."""
    gc.set_threshold(50_000)  # At the default, collecting while importing slows every start.
    if context.invoked_subcommand is None:
        from tui import app
        from tui.screens.home import HomeScreen

        app.need_terminal("one of the commands in `pbd --help`")
        app.run(HomeScreen())


@main.command()
def demo() -> None:
    """Take a guided tour on an example screen."""
    from tui import app, demo

    app.need_terminal("`pbd layout synth`")
    app.run(demo.screen())


for command in (android.solve, check.check, android.port, *train.COMMANDS):
    layout.group.add_command(command)
for command in (
    *(layout.group, detect.detect, modules.group),
    *(*macros.COMMANDS, secrets.group),
    *(*saved.COMMANDS, doctor.doctor, vision.group),
):
    main.add_command(command)
