"""`pbd modules`."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui.commands.common import PATH, density_option, result, say
from tui.commands.layout import frame_option, online_option

if TYPE_CHECKING:
    from layout import Design
    from layout.modules import Recogniser, Variation

library_argument = click.argument("folder", metavar="LIB", type=PATH)


def reads_a_design(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `source`, and `read`, which gives the design."""

    @click.argument("source", metavar="DESIGN", type=PATH)
    @density_option
    @frame_option
    @online_option
    @wraps(command)
    def with_reader(**given: Any) -> None:
        from layout import load

        how = {name: given.pop(name) for name in ("density", "frame", "online")}
        command(read=lambda: load(given["source"], **how), **given)

    return with_reader


@click.group("modules")
def group() -> None:
    """Recognise a team's own modules, such as a product card.

    A library, LIB, is a folder. Add examples and train it; `pbd layout synth --modules LIB` then
    writes each match as a component.
    """


@group.command()
@library_argument
@click.argument("name")
@reads_a_design
@click.option("--view", "views", multiple=True, metavar="ID", help="An example; repeat for more.")
@click.option("--optional", multiple=True, metavar="ID", help="An element that may be hidden.")
@click.option("--required", multiple=True, metavar="ID", help="An element that is always there.")
@click.option("--slot", multiple=True, metavar="ID", help="An element that may hold anything.")
@click.option("--text", multiple=True, metavar="ID=5-40", help="A text's length in characters.")
@click.option("--repeat", multiple=True, metavar="ID=1-6", help="How often an element occurs.")
@click.option("--size", multiple=True, metavar="ID=0.5-2", help="Multiples of an element's size.")
def add(
    folder: Path,
    name: str,
    source: Path,
    read: Callable[[], Design],
    views: Sequence[str],
    **settings: Sequence[str],
) -> None:
    """Add an example of the module NAME.

    Without --view, pick it in the terminal. One to three examples are enough, and unlike ones
    teach most. The options for elements replace guesses at how the example may vary.
    """
    from layout.base.errors import InputError, blaming
    from layout.base.words import counted
    from layout.modules import Library
    from layout.modules.library import view_id

    vary = _variations(settings)
    name = Library.open(folder, create=True).module_name(name)
    if vary and len(views) != 1:
        raise InputError("settings for elements belong to one example. Give --view once.")
    if not views:
        from tui import app
        from tui.screens.module_picker import ModulePicker

        app.need_terminal("--view ID")
        app.run(ModulePicker(folder, name, read(), source.name))
        _after_picking(folder)
        return
    design = read()
    with blaming(source):
        views = [view_id(design, view) for view in views]
    with Library.editing(folder, create=True) as library, blaming(source):
        for view in views:
            library.add(name, design, view, vary)
    count = counted(len(library.modules[name]), "example")
    say(f"{name} has {count}. When all are in, run `pbd modules train {folder}`.")


@group.command()
@library_argument
@click.option(
    "--learner",
    type=click.Choice(["forest", "xgboost"], case_sensitive=False),
    help="The library keeps the choice. [default: forest]",
)
def train(folder: Path, learner: str | None) -> None:
    """Learn the library's modules from their examples."""
    from layout import modules

    _announce_training()
    _report(modules.train(folder, learner))


@group.command()
@library_argument
@reads_a_design
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each match.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="The least score, which is the chance of being right. [default: 0.7]",
)
def find(
    folder: Path, source: Path, read: Callable[[], Design], as_json: bool, threshold: float | None
) -> None:
    """List the views of a design that are modules."""
    from layout.base.errors import blaming
    from layout.modules import stored
    from layout.modules.recogniser import THRESHOLD

    recogniser, design = stored.load(folder), read()
    with blaming(source):
        matches = recogniser.find(design, THRESHOLD if threshold is None else threshold)
    widest = max((len(match.view) for match in matches), default=0)
    for match in matches:
        plain = f"{match.view:{widest}}  {match.score:.2f}  {match.module}"
        result(json.dumps(match._asdict()) if as_json else plain)
    if not matches:
        say(f"{source} has none of the modules.")
    for reminder in stored.reminders(recogniser, folder):
        say(reminder)


@group.command()
@library_argument
@reads_a_design
@click.option(
    "--view", "views", multiple=True, required=True, metavar="ID", help="Repeat it for more."
)
@click.option("--is", "module", metavar="NAME", help="The module that the view really is.")
def feedback(
    folder: Path, source: Path, read: Callable[[], Design], views: Sequence[str], module: str | None
) -> None:
    """Say that a match is wrong, or with --is that one was missed, and train again."""
    from layout import modules
    from layout.base.errors import blaming
    from layout.modules.library import view_id

    design = read()
    with blaming(source):
        views = [view_id(design, view) for view in views]
    _announce_training()
    _report(modules.feedback(folder, design, views, module))


@group.command()
@library_argument
@click.argument("name")
@click.argument("expression", required=False)
@click.option("--remove", is_flag=True, help="Remove the pattern NAME.")
def pattern(folder: Path, name: str, expression: str | None, remove: bool) -> None:
    """Tell modules apart by their texts, such as prices.

    The feature NAME counts the texts in which the regular expression occurs.
    """
    from layout.modules import Library

    if remove == (expression is not None):
        raise click.UsageError("Give either EXPRESSION or --remove.")
    with Library.editing(folder, create=not remove) as library:
        library.set_pattern(name, expression)
    say(f"Done. Run `pbd modules train {folder}` for it to take effect.")


@group.command()
@library_argument
@click.argument("name")
def remove(folder: Path, name: str) -> None:
    """Remove a module and its examples."""
    from layout.modules import Library

    with Library.editing(folder) as library:
        library.remove(name)
    say(f"Done. Run `pbd modules train {folder}` for it to take effect.")


@group.command()
@library_argument
def show(folder: Path) -> None:
    """List a library's modules, examples and patterns."""
    from layout.modules import Library

    library = Library.open(folder)
    for module, examples in library.modules.items():
        result(f"{module}: {', '.join(example.view for example in examples)}")
        for element, variation in (each for example in examples for each in example.vary.items()):
            result(f"  {element}: {variation}")
    if library.contents.rejected:
        result(f"No module: {', '.join(each.view for each in library.contents.rejected)}")
    for name, expression in library.contents.patterns.items():
        result(f"Pattern {name}: {expression}")
    if not library.modules:
        say(f"{folder} has no modules yet.")


@group.command()
@library_argument
@click.option("-o", "--output", required=True, type=PATH, help="A .csv file, or a new folder.")
@click.option(
    "--to",
    type=click.Choice(["table", "coco", "voc"], case_sensitive=False),
    help="Features, or pictures with labels. [default: table for .csv, or else coco]",
)
@click.option(
    "--samples",
    default=150,
    show_default=True,
    type=click.IntRange(1, 5000),
    help="About how many of each module.",
)
def export(folder: Path, output: Path, to: str | None, samples: int) -> None:
    """Write the samples that augmentation makes."""
    from layout.base.words import counted
    from layout.modules import Library
    from layout.modules.export import write_pictures, write_table

    library = Library.open(folder)
    if to == "table" or (to is None and output.suffix.lower() == ".csv"):
        written = counted(write_table(library, output, samples), "row")
    else:
        written = counted(write_pictures(library, output, to or "coco", samples), "picture")
    say(f"Wrote {written} to {output}")


def _variations(settings: dict[str, Sequence[str]]) -> dict[str, Variation]:
    from layout.base.errors import blaming
    from layout.modules import Variation

    stated: dict[str, dict[str, str]] = {}
    for option, values in settings.items():
        for value in values:
            if option in ("optional", "required", "slot"):
                element, typed = value, "no" if option == "required" else "yes"
            elif parts := re.fullmatch(r"(.+)=(.+)", value):
                element, typed = parts.groups()
            else:
                raise click.BadParameter(
                    f"{value!r} is not ID=LEAST-MOST.", param_hint=f"--{option}"
                )
            stated.setdefault(element, {})[option.replace("required", "optional")] = typed
    variations = {}
    for element, fields in stated.items():
        with blaming(element):
            variations[element] = Variation.typed(fields)
    return variations


def _after_picking(folder: Path) -> None:
    from layout.base.errors import InputError
    from layout.modules import stored

    try:
        reminders = stored.reminders(stored.load(folder), folder)
    except InputError as unusable:
        reminders = [str(unusable)]
    say(reminders[0] if reminders else f"Use it with `pbd layout synth DESIGN --modules {folder}`.")


def _announce_training() -> None:
    """It takes some seconds. Scripts are spared the line."""
    if sys.stderr.isatty():
        say("Training…")


def _report(recogniser: Recogniser) -> None:
    from layout.base.words import counted
    from layout.modules.teaching import doubts

    examples = sum(len(profile.examples) for profile in recogniser.profiles.values())
    modules = counted(len(recogniser.profiles), "module")
    say(f"Trained {modules} from {counted(examples, 'example')}.")
    for doubt in doubts(recogniser):
        say(doubt)
