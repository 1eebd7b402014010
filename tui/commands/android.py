"""`pbd layout solve`, `port` and `fix` on an app's own layouts."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tui.commands.common import PATH, UNUSABLE_INPUT, result, say


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option(
    "--device",
    "devices",
    multiple=True,
    metavar="NAME|WxH",
    help="In dp; repeat it for more. [default: small-phone, phone, small-tablet, tablet]",
)
@click.option("--rtl", is_flag=True, help="Lay out from right to left.")
@click.option(
    "--font-scale",
    type=click.FloatRange(0.5, 4),
    default=1,
    metavar="FACTOR",
    help="The device's text size setting, such as 1.3.",
)
@click.option("--json", "as_json", is_flag=True, help="A line of JSON for each file and device.")
def solve(
    paths: Sequence[Path], devices: Sequence[str], rtl: bool, font_scale: float, as_json: bool
) -> None:
    """Print where Android puts each view of a layout, as [left, top, right, bottom] in dp.

    FILE may be a folder of them. Sizes that had to be guessed are listed on standard error.
    """
    from layout import InputError
    from layout.android.config import Config
    from layout.android.files import layouts_of
    from layout.android.screen import LayoutLoader
    from layout.base.devices import DEFAULTS, device

    configs = [
        Config(*device(spec).size)._replace(rtl=rtl, font_scale=font_scale)
        for spec in devices or DEFAULTS
    ]
    library, errors = LayoutLoader(), []
    for file in layouts_of(paths):
        notes: dict[str, None] = {}
        try:
            for config in configs:
                screen = library.open(file).on(config)
                views = screen.show(config)
                notes |= dict.fromkeys([*screen.warnings(config), *screen.assumptions(config)])
                if as_json:
                    boxes = {view.node.name: view.box for view in views if view.node.id}
                    size = config.width, config.height
                    result(json.dumps({"file": str(file), "device": size, "boxes": boxes}))
                    continue
                result(f"{screen.path} on {config}")
                for view in views:
                    result(f"{'  ' * (view.depth + 1)}{view.node.name} {list(view.box)}")
        except InputError as error:
            errors.append(error)
            say(f"pbd: {error}")
        for note in notes:
            say(note)
    for unreadable in library.errors:
        say(f"pbd: {unreadable}")
    if errors or library.errors:
        sys.exit(UNUSABLE_INPUT)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="A folder, or one .xml file.")
@click.option("--any-hidden", is_flag=True, hidden=True, expose_value=False)
def port(paths: Sequence[Path], output: Path) -> None:
    """Flatten nested Linear, Relative and FrameLayouts into ConstraintLayouts.

    PATH is a layout or a folder. A file changes only if it gets shallower and no harder to read,
    and shows the same on all devices, with any contents and with any view hidden. A container
    stays if the app's code may rely on it.
    """
    from layout.base.words import counted
    from pbd.layouts import porting

    jobs, failed = porting.plan(paths, output), False
    outcomes = []
    for done, outcome in enumerate(porting.run(jobs), start=1):
        count = f"[{done}/{len(jobs)}] " * (len(jobs) > 1)
        if isinstance(outcome, ValueError):
            failed = True
            say(f"{count}pbd: {outcome}")
            continue
        outcomes.append(outcome)
        first, *more = outcome.lines()
        say("\n  ".join([count + first, *more]))
    changed = [each for each in outcomes if each.port.removed]
    if len(jobs) > 1:
        levels = sum(each.port.depths[0] - each.port.depths[1] for each in changed)
        saved = f", which saves {counted(levels, 'level')} of nesting" if levels else ""
        rest = len(outcomes) - len(changed)
        say(f"Ported {counted(len(changed), 'layout')}{saved}. {rest} unchanged.")
    if changed:
        say("The app needs androidx.constraintlayout:constraintlayout 2.0 or later.")
    if not all(each.saw_code for each in changed):
        say("There is no app around these layouts. Port them in theirs, so that its code is read.")
    if failed:
        sys.exit(UNUSABLE_INPUT)


def fix_in_place(source: Path, devices: Sequence[str]) -> None:
    """`pbd layout fix`, for an app's own layout."""
    from pbd.layouts.xml_session import XmlSession
    from tui import app
    from tui.screens.xml_fix import XmlScreen

    with XmlSession(source, devices or None, resumable=True) as session:
        app.need_terminal("`pbd layout check --fix`")
        app.run(XmlScreen(session))
    if session.diff():
        say(f"{source} does not have your fixes yet. The same command resumes.")
