"""`pbd layout train`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from tui.commands.common import PATH, say


@click.command()
@click.argument("files", metavar="SCREENS...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the models.")
@click.option(
    "--background", multiple=True, type=PATH, help="Less typical screens, for early epochs only."
)
@click.option(
    "--only", type=click.Choice(["anchors", "attention"]), help="Train just one of the two."
)
@click.option("--epochs", default=20, show_default=True, type=click.IntRange(min=1))
@click.option(
    "--members",
    default=4,
    show_default=True,
    type=click.IntRange(min=1),
    help="Networks in the ensemble.",
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(min=0))
def train(
    files: Sequence[Path],
    output: Path,
    background: Sequence[Path],
    only: str | None,
    epochs: int,
    members: int,
    seed: int,
) -> None:
    """Train the priors on screens whose boxes are known at several sizes.

    To use the result, set PBD_MODELS to the output folder.
    """
    from layout import InputError, extras

    extras.need("train", "torch", "onnx", "scipy")

    from layout.files import write_files
    from layout.prior import anchors as anchor_prior
    from layout.prior import attention as attention_prior
    from layout.training import anchors, attention
    from layout.training.screens import read_screens

    collections = [list(read_screens(file)) for file in files]
    extra = [screen for file in background for screen in read_screens(file)]
    for file, screens in zip(files, collections, strict=True):
        if not screens:
            raise InputError(f"{file}: no screen in it has two frames. See docs/training.md.")

    def keep(name: str, model: bytes) -> None:
        write_files({output / name: model})
        say(f"Wrote {output / name}")

    if only != "attention":
        if model := anchors.train(screen for screens in collections for screen in screens):
            keep(anchor_prior.FILE, model)
        else:
            say("No screen has its author's constraints, so the anchor model is not trained.")
    if only != "anchors":
        recipe = attention.Recipe(seed=seed, members=members, epochs=epochs)
        keep(attention_prior.FILE, attention.train(collections, extra, recipe, say))
