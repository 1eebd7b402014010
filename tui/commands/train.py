"""The commands that retrain the layout models."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from tui.commands.common import PATH, UNUSABLE_INPUT, say
from tui.commands.progress import progress

Command = Callable[..., None]


def _recipe_options(*, epochs: int, members: int) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for name, default, minimum, words in (
            ("--seed", 0, 0, "For the random choices."),
            ("--members", members, 1, "Networks in the ensemble."),
            ("--epochs", epochs, 1, "Passes over the data."),
        ):
            kind = click.IntRange(min=minimum)
            option = click.option(name, default=default, show_default=True, type=kind, help=words)
            command = option(command)
        return command

    return add


def _keep(path: Path, model: bytes) -> None:
    from layout.base.files import write_files

    write_files({path: model})
    say(f"Wrote {path}")


@click.command()
@click.argument("files", metavar="SCREENS...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the models.")
@click.option(
    "--background", multiple=True, type=PATH, help="Less typical screens, for early epochs only."
)
@click.option(
    "--only", type=click.Choice(["anchors", "attention"]), help="Train just one of the two."
)
@_recipe_options(epochs=20, members=4)
def train(
    files: Sequence[Path],
    output: Path,
    background: Sequence[Path],
    only: str | None,
    epochs: int,
    members: int,
    seed: int,
) -> None:
    """Retrain the priors on screens whose boxes are known at several sizes.

    To use the result, set PBD_MODELS to the output folder.
    """
    from layout import InputError
    from layout.base import extras

    extras.need("train", "torch", "onnx", "scipy")

    from layout.synthesis.prior import anchors as anchor_prior
    from layout.synthesis.prior import attention as attention_prior
    from layout.training import anchors, attention
    from layout.training.screens import read_screens

    collections = [list(read_screens(file)) for file in files]
    extra = [screen for file in background for screen in read_screens(file)]
    for file, screens in zip(files, collections, strict=True):
        if not screens:
            raise InputError(f"{file}: no screen in it has two frames. See docs/training.md.")

    if only != "attention":
        if model := anchors.train(screen for screens in collections for screen in screens):
            _keep(output / anchor_prior.FILE, model)
        else:
            say("No screen has its author's constraints, so the anchor model is not trained.")
    if only != "anchors":
        recipe = attention.Recipe(seed=seed, members=members, epochs=epochs)
        _keep(output / attention_prior.FILE, attention.train(collections, extra, recipe, say))


@click.command()
@click.argument("folders", metavar="[FOLDER]...", nargs=-1, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="A .jsonl.gz file.")
def harvest(folders: tuple[Path, ...], output: Path) -> None:
    """Gather training data for the structure model from real pages, in Chromium.

    Each FOLDER holds the pages of one site. With none, MIT-licensed templates are fetched with npm.
    """
    from layout import InputError
    from layout.training import harvest

    planned = harvest.visits(list(map(harvest.site_in, folders)) or harvest.template_sites())
    records, failed = [], False
    for outcome in progress(harvest.harvest(planned), len(planned), "Drew"):
        if isinstance(outcome, InputError):
            say(f"pbd: {outcome}")
            failed = True
        elif outcome:
            records.append(outcome)
    if records:
        harvest.save(records, output)
        say(f"Wrote {output}, with {len(records):,} responsive pages.")
    if failed:
        sys.exit(UNUSABLE_INPUT)


@click.command("train-structure")
@click.argument("files", metavar="HARVEST...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the model.")
@_recipe_options(epochs=32, members=4)
def train_structure(
    files: tuple[Path, ...], output: Path, epochs: int, members: int, seed: int
) -> None:
    """Train the structure model, which groups layers and says what rows do on other screens.

    To use the result, set PBD_MODELS to the output folder.
    """
    from layout.base import extras

    extras.need("train", "torch", "onnx")

    from layout.synthesis.prior.structure import FILE
    from layout.training import harvest, structure

    records = [record for file in files for record in harvest.load(file)]
    model = structure.train(records, say, epochs=epochs, members=members, seed=seed)
    _keep(output / FILE, model)


COMMANDS = (train, harvest, train_structure)
