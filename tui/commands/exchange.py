"""`pbd import` and `pbd export`."""

from __future__ import annotations

import re
import sys
from pathlib import Path

import click

from tui.commands.common import PATH, UNUSABLE_INPUT, confirm, force_option, result, say
from tui.commands.macro_options import macro_argument, set_option

FINDINGS = 1


@click.command("import")
@click.argument("words", metavar="[NAME] FILE...", nargs=-1, required=True, type=PATH)
@click.option(
    "--test",
    "tests",
    multiple=True,
    metavar="NAME",
    help="A test of a .side file; repeat it for more.",
)
@click.option("--browser", metavar="URL", help="Where a recording starts that does not say.")
@set_option
def import_(
    words: tuple[Path, ...], tests: tuple[str, ...], browser: str | None, given: dict[str, str]
) -> None:
    """Learn from Chrome Recorder or Selenium IDE files.

    Each recording is added to the macro as a demonstration. Without NAME, the macro is named after
    the first file.
    """
    from layout import InputError
    from layout.base.errors import blaming
    from pbd import Macro
    from pbd.exchange.importing import read_flows, teach
    from pbd.surfaces.web import start_url

    is_named = len(words) > 1 and words[0].suffix.lower() not in (".json", ".side")
    name = str(words[0]) if is_named else re.sub(r"[^\w.-]+", " ", words[0].stem).strip(" .-")[:80]
    macro, paths = Macro(name), words[is_named:]
    if given and len(paths) > 1:
        raise click.UsageError("--set gives the inputs of one recording. Import one at a time.")
    url, status = start_url(browser) if browser else "", 0
    for path in paths:
        try:
            for flow in read_flows(path, tests):
                with blaming(path):
                    teach(macro, flow, given, url)
                for omission in flow.omissions:
                    say(f"{path}: {omission}")
                    status = max(status, FINDINGS * omission.is_loss)
        except InputError as error:
            say(f"pbd: {error}")
            status = UNUSABLE_INPUT
    if macro.history.finished:
        result("\n".join(macro.summary()))
    sys.exit(status)


@click.command()
@macro_argument
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="The file to write. [default: standard output]",
)
@click.option(
    "--to",
    type=click.Choice(["playwright", "chrome"]),
    help="The format. [default: chrome for a .json file, and otherwise playwright]",
)
@set_option
@force_option
def export(
    name: str, output: Path | None, to: str | None, given: dict[str, str], force: bool
) -> None:
    """Write a macro for Playwright or Chrome Recorder.

    Only a browser's macro can be exported. The Playwright script is in Python. A Chrome Recorder
    flow has no logic: it is one run, with the inputs of --set or of the last demonstration.
    """
    from layout import InputError
    from layout.base.outputs import write_outputs
    from pbd import Macro
    from pbd.exchange import chrome_writer, playwright_writer

    macro = Macro.existing(name)
    macro.need_demonstration()
    macro.hide_secrets()
    macro.check_names(given)
    if macro.history.address.get("surface") != "browser" or not macro.program.steps:
        raise InputError(f"{name}: only steps in a browser can be exported. Use `pbd run`.")
    if output and output.resolve() == macro.path.resolve():
        raise InputError(f"{output}: it is the macro itself. Choose another -o.")
    if to == "chrome" or (not to and output and output.suffix.lower() == ".json"):
        text, notes = chrome_writer.write(macro, given)
    elif given:
        raise click.UsageError("A script takes its inputs when it runs. Leave --set out.")
    else:
        text, notes = playwright_writer.write(macro)
    if output:
        write_outputs({output: text.encode()}, force=force, confirm=confirm)
        say(f"Wrote {output}")
    else:
        click.echo(text, nl=False)
    for note in notes:
        say(note)


COMMANDS = import_, export
