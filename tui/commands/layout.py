"""`pbd layout`."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui.commands.choices import FormatOf
from tui.commands.common import (
    DESIGN,
    PATH,
    UNUSABLE_INPUT,
    Group,
    confirm,
    density_option,
    devices_option,
    examples_option,
    force_option,
    reading,
    result,
    saved_names,
    say,
)
from tui.commands.detect import sketch_option

if TYPE_CHECKING:
    from pbd.layouts.batch import Outcome
    from pbd.layouts.opening import Settings

_MAX_PROBLEMS = 8
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")

inputs_argument = click.argument("inputs", metavar="IN...", nargs=-1, required=True, type=DESIGN)
output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=PATH,
    help="A .xml, .kt, .html, .tsx or .png file, or a folder.",
)
format_option = click.option(
    "--to",
    type=FormatOf("layout.write"),
    help="The format. [default: by the suffix; android for a folder]",
)
tailwind_option = click.option(
    "--tailwind", is_flag=True, help="For React: Tailwind's classes in place of CSS modules."
)
components_option = click.option(
    "--components",
    metavar="FILE",
    type=PATH,
    help="For React: a JSON file that names the components your team already has.",
)
all_frames_option = click.option(
    "--all-frames", is_flag=True, help="Write a layout for each frame or artboard."
)
frame_option = click.option(
    "--frame",
    metavar="NAME|N",
    help="Which frame or artboard. For a web page, the width to draw it at. [default: 1280]",
)
online_option = click.option(
    "--online", is_flag=True, help="Let a web page load styles, fonts and scripts from the network."
)
no_fixes_option = click.option(
    "--no-fixes", is_flag=True, help="Leave out what `pbd layout fix` has saved for the design."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON for each design."
)


def reads_designs(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say how to read a design. The command gets them as `settings`."""

    @devices_option
    @density_option
    @frame_option
    @online_option
    @click.option(
        "--modules", metavar="LIB", type=PATH, help="A library of modules, from `pbd modules`."
    )
    @click.option(
        "--fonts", metavar="DIR", type=PATH, help="A folder with the fonts that the design names."
    )
    @click.option(
        "--fixes",
        metavar="FILE",
        type=PATH,
        help="The team's file of fixes. [default: IN.fixes.json]",
    )
    @sketch_option
    @wraps(command)
    def with_settings(**given: Any) -> None:
        from pbd.layouts.opening import Settings

        names = given.keys() & {each.name for each in fields(Settings)} - {"rules"}
        settings = Settings(**{name: given.pop(name) for name in names})
        command(settings=settings, **given)

    return with_settings


@click.group("layout", cls=Group)
def group() -> None:
    """Turn designs into responsive layouts.

    A design is a Figma link or response, a Sketch file, a web page, a screenshot, a photographed
    drawing, design JSON, or a uiautomator or Appium dump. A session from `pbd list` can stand in
    for one.
    """


@group.command()
@inputs_argument
@output_option
@format_option
@tailwind_option
@components_option
@all_frames_option
@examples_option
@no_fixes_option
@json_option
@force_option
@reads_designs
def synth(
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    tailwind: bool,
    components: Path | None,
    all_frames: bool,
    as_json: bool,
    force: bool,
    settings: Settings,
) -> None:
    """Write a layout for each design. IN may be a folder of them."""
    _convert(inputs, output, to, settings, all_frames, force, as_json, tailwind, components)


@group.command()
@inputs_argument
@output_option
@all_frames_option
@examples_option
@no_fixes_option
@force_option
@reads_designs
def preview(
    inputs: Sequence[Path], output: Path, all_frames: bool, force: bool, settings: Settings
) -> None:
    """Draw a design's layout on all devices, as a PNG."""
    _convert(inputs, output, "png", settings, all_frames, force)


@group.command()
@click.argument("rules", shell_complete=saved_names("rules"))
@inputs_argument
@click.option(
    "-o", "--output", default="out/", show_default=True, type=PATH, help="A file or a folder."
)
@format_option
@tailwind_option
@components_option
@all_frames_option
@no_fixes_option
@json_option
@force_option
@reads_designs
def apply(
    rules: str,
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    tailwind: bool,
    components: Path | None,
    all_frames: bool,
    as_json: bool,
    force: bool,
    settings: Settings,
) -> None:
    """Write layouts that follow saved RULES: a name from `pbd list`, or a file."""
    from pbd.layouts.rules import load

    settings = replace(settings, rules=tuple(load(rules)))
    _convert(inputs, output, to, settings, all_frames, force, as_json, tailwind, components)


@group.command()
@click.argument("source", metavar="IN", type=DESIGN)
@click.option("--serve", is_flag=True, help="Give the live page alone, and print its address.")
@examples_option
@reads_designs
def fix(source: Path, serve: bool, settings: Settings) -> None:
    """Demonstrate fixes in the terminal and in your browser. Opening a design again resumes.

    IN may be an app's own layout file, which is then saved as the smallest edit of it.
    """
    reading([source])
    from layout.android.files import is_layout
    from tui.commands.android import fix_in_place

    if is_layout(source):
        if serve:
            raise click.UsageError("An app's own layout has no live page. Leave out --serve.")
        fix_in_place(source, settings.devices)
        return

    from layout.read import frame_names
    from pbd import trace
    from pbd.layouts.live.server import serving
    from pbd.layouts.opening import located, open_session, screen_name
    from tui import app
    from tui.screens.layout_fix import LayoutScreen, frame_menu

    source = located(source)
    can_ask = source.suffix != trace.SUFFIX and app.has_terminal() and not serve
    if can_ask and not settings.frame and (frames := frame_names(source, sketch=settings.sketch)):
        if not (frame := app.run(frame_menu(frames))):
            return
        settings = replace(settings, frame=frame)
    name = screen_name(source, settings.frame)
    with open_session(source, settings) as session, serving(session, name) as live:
        if serve:
            _serve(live.address)
        else:
            app.need_terminal("--serve, `pbd layout synth` or `pbd.LayoutSession`")
            screen = LayoutScreen(session, name)
            screen.live = live
            live.open()
            app.run(screen)
    for note in session.notes:
        say(f"  {note}")
    if session.steps and session.trace_path:
        name = session.trace_path.stem
        say(f"Saved as {name}. `pbd layout fix` resumes it, and `pbd layout synth` uses the fixes.")


@group.command()
@click.argument("source", metavar="IN", type=DESIGN)
@click.option(
    "--rules",
    "names",
    metavar="NAME",
    multiple=True,
    shell_complete=saved_names("rules"),
    help="Saved rules to put in too; repeatable.",
)
@examples_option
@reads_designs
def share(source: Path, names: Sequence[str], settings: Settings) -> None:
    """Write your fixes to a file beside the design, for your team and for CI.

    From then on, `fix` keeps the file up to date, and the other commands use it.
    """
    from pbd.layouts.opening import open_session
    from pbd.layouts.rules import load

    reading([source])
    rules = [rule for name in names for rule in load(name)]
    with open_session(source, settings) as session:
        path = session.share(rules)
    say("\n  ".join([f"Wrote {path}. Commit it with the design.", *session.notes]))


@group.command()
@click.argument("source", metavar="IN", type=DESIGN)
@click.argument("views", metavar="[VIEW]...", nargs=-1)
@click.option("--tree", is_flag=True, help="Print the layout's tree instead.")
@examples_option
@no_fixes_option
@reads_designs
def explain(source: Path, views: Sequence[str], tree: bool, settings: Settings) -> None:
    """Say how the views are placed, and why."""
    import layout
    from layout.base.geometry import dp
    from pbd.layouts.opening import layout_of, located

    made = layout_of(located(source), settings).layout
    if tree:
        result(str(made))
        return
    for view in views or made.design.index:
        said: list[layout.Explanation] = []
        for band in made.bands:
            fresh = [each for each in layout.explain(made, view, band) if each not in said]
            sizes = zip(("wide", "high"), band, strict=True)
            where = "".join(
                f", from {dp(px, made.design.density)} dp {way}" for way, px in sizes if px
            )
            if fresh:
                result("\n  ".join([view + where, *map(str, fresh)]))
            said += fresh
    for line in (
        *[str(made.report)] * (not views),
        *made.clashes,
        *(f"Problem: {problem}" for problem in made.problem_lines() if not views),
    ):
        result(line)


def _serve(address: str) -> None:
    result(address)
    sys.stdout.flush()
    say("Open that address in a browser. Each step is saved at once, and Ctrl+C stops.")
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)


def _convert(
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    settings: Settings,
    all_frames: bool,
    force: bool,
    as_json: bool = False,
    tailwind: bool = False,
    components: Path | None = None,
) -> None:
    from layout.write.together import Options
    from pbd.layouts import batch

    if all_frames and settings.frame:
        raise click.UsageError("Give either --frame or --all-frames.")
    reading(inputs)
    jobs, failed = (
        batch.plan(inputs, output, to, all_frames=all_frames, sketch=settings.sketch),
        False,
    )
    if (tailwind or components) and any(job.to != "react" for job in jobs):
        raise click.UsageError("--tailwind and --components are for React. Add --to react.")
    options = Options(tailwind, components)
    said: set[tuple[Path, str]] = set()
    for done, outcome in enumerate(
        batch.run(jobs, settings, options, force=force, confirm=confirm), start=1
    ):
        progress = f"[{done}/{len(jobs)}] " * (len(jobs) > 1)
        if outcome.error:
            failed = True
            say(f"{progress}pbd: {outcome.error}")
        elif as_json:
            result(json.dumps(outcome.to_dict()))
        else:
            # The frames of one file have many of their notes in common.
            fresh = [note for note in outcome.notes if (outcome.job.source, note) not in said]
            said |= {(outcome.job.source, note) for note in fresh}
            say("\n  ".join([progress + _written(outcome), *fresh, *_problems(outcome)]))
    if failed:
        sys.exit(UNUSABLE_INPUT)


def _written(outcome: Outcome) -> str:
    from layout.base.words import counted

    main, by_folder = outcome.job.output, dict[tuple[str, Path], list[Path]]()
    for file in outcome.written:
        if file.suffix in _PICTURES and file.suffix != main.suffix:
            by_folder.setdefault(("picture", file.parent), []).append(file)
        elif file.parent.name == "drawable":
            by_folder.setdefault(("drawable", file.parent), []).append(file)
        elif main.suffix == ".tsx" and file != main:
            by_folder.setdefault(("more file", main.parent), []).append(file)
    counted_in = {file for files in by_folder.values() for file in files}
    listed = [str(file) for file in outcome.written if file not in counted_in]
    listed += [f"{counted(len(files), noun)} in {at}" for (noun, at), files in by_folder.items()]
    return f"{outcome.job.source} -> {', '.join(listed)}"


def _problems(outcome: Outcome) -> list[str]:
    lines = [f"Problem: {problem}" for problem in outcome.problems[:_MAX_PROBLEMS]]
    if (more := len(outcome.problems) - _MAX_PROBLEMS) > 0:
        lines.append(f"And {more} more; `pbd layout explain` lists all.")
    return lines
