"""`pbd layout`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands.common import (
    PATH,
    UNUSABLE_INPUT,
    density_option,
    devices_option,
    examples_option,
    result,
    say,
)

if TYPE_CHECKING:
    from pbd.layouts.batch import Settings

_MOST_PROBLEMS = 8

inputs_argument = click.argument("inputs", metavar="IN...", nargs=-1, required=True, type=PATH)
output_option = click.option(
    "-o", "--output", required=True, type=PATH, help="A .xml, .html or .png file, or a folder."
)
format_option = click.option(
    "--to",
    type=click.Choice(["android", "html", "png"], case_sensitive=False),
    help="The format. [default: by the suffix; android for a folder]",
)


@click.group("layout")
def group() -> None:
    """Turn designs into responsive layouts.

    A design is a JSON file, or a uiautomator or Appium dump. A session's trace can stand in for
    one, and brings its fixes along.
    """


@group.command()
@inputs_argument
@output_option
@format_option
@devices_option
@density_option
@examples_option
def synth(
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    devices: tuple[str, ...],
    density: float | None,
    examples: tuple[Path, ...],
) -> None:
    """Write a layout for each design. IN may be a folder of them."""
    from pbd.layouts.batch import Settings

    _convert(inputs, output, to, Settings(devices, density, examples))


@group.command()
@inputs_argument
@output_option
@devices_option
@density_option
@examples_option
def preview(
    inputs: Sequence[Path],
    output: Path,
    devices: tuple[str, ...],
    density: float | None,
    examples: tuple[Path, ...],
) -> None:
    """Draw a design's layout on all devices, as a PNG."""
    from pbd.layouts.batch import Settings

    _convert(inputs, output, "png", Settings(devices, density, examples))


@group.command()
@click.argument("rules")
@inputs_argument
@click.option(
    "-o", "--output", default="out/", show_default=True, type=PATH, help="A file or a folder."
)
@format_option
@devices_option
@density_option
def apply(
    rules: str,
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    devices: tuple[str, ...],
    density: float | None,
) -> None:
    """Write layouts that follow saved RULES: a name from `pbd list`, or a file."""
    from pbd.layouts.batch import Settings
    from pbd.layouts.rules import load

    _convert(inputs, output, to, Settings(devices, density, rules=tuple(load(rules))))


@group.command()
@click.argument("source", metavar="IN", type=PATH)
@devices_option
@density_option
@examples_option
def fix(
    source: Path, devices: tuple[str, ...], density: float | None, examples: tuple[Path, ...]
) -> None:
    """Demonstrate fixes in the terminal. Opening the same design again resumes the work."""
    from pbd.layouts.batch import Settings, open_session
    from tui import app
    from tui.screens.layout_fix import LayoutScreen

    with open_session(source, Settings(devices, density, examples)) as session:
        app.need_terminal("`pbd layout synth` or `pbd.LayoutSession`")
        app.run(LayoutScreen(session, source.name))
    if session.steps and session.trace_path:
        name = session.trace_path.stem
        say(f"Saved. The same command resumes, and `pbd show {name}` lists the steps.")


@group.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("views", metavar="[VIEW]...", nargs=-1)
@devices_option
@density_option
@examples_option
def explain(
    source: Path,
    views: Sequence[str],
    devices: tuple[str, ...],
    density: float | None,
    examples: tuple[Path, ...],
) -> None:
    """Say which constraints the views have, and why."""
    import layout
    from layout.geometry import dp
    from pbd.layouts.batch import Settings, layout_of

    made = layout_of(source, Settings(devices, density, examples))
    for view in views or made.design.index:
        said: list[layout.Explanation] = []
        for variant in made.variants:
            fresh = [
                each for each in layout.explain(made, view, variant.from_size) if each not in said
            ]
            sizes = zip(("wide", "high"), variant.from_size, strict=True)
            where = "".join(
                f", from {dp(px, made.design.density)} dp {way}" for way, px in sizes if px
            )
            if fresh:
                result("\n  ".join([view + where, *map(str, fresh)]))
            said += fresh
    for line in (
        *made.clashes,
        *(f"Gave up: {problem}" for problem in made.problem_lines() if not views),
    ):
        result(line)


def _convert(inputs: Sequence[Path], output: Path, to: str | None, settings: Settings) -> None:
    from pbd.layouts import batch

    jobs, failed = batch.plan(inputs, output, to), False
    for done, outcome in enumerate(batch.run(jobs, settings), start=1):
        progress = f"[{done}/{len(jobs)}] " * (len(jobs) > 1)
        if outcome.error:
            failed = True
            say(f"{progress}pbd: {outcome.error}")
            continue
        say(f"{progress}{outcome.source} -> {', '.join(map(str, outcome.written))}")
        for note in outcome.notes:
            say(f"  {note}")
        for problem in outcome.problems[:_MOST_PROBLEMS]:
            say(f"  Gave up: {problem}")
        if (more := len(outcome.problems) - _MOST_PROBLEMS) > 0:
            say(f"  And {more} more; `pbd layout explain` lists all.")
    if failed:
        sys.exit(UNUSABLE_INPUT)
