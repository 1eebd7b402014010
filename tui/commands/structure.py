"""`pbd layout harvest` and `pbd layout train-structure`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from tui.commands.common import PATH, UNUSABLE_INPUT, say
from tui.commands.progress import progress


@click.command()
@click.argument("folders", metavar="[FOLDER]...", nargs=-1, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="A .jsonl.gz file.")
def harvest(folders: tuple[Path, ...], output: Path) -> None:
    """Gather training data for the structure model from real pages, in Chromium.

    Each FOLDER holds the pages of one site. With none, twelve templates are fetched with npm.
    """
    from layout import InputError
    from layout.training import harvest

    planned = harvest.visits(list(map(harvest.site_in, folders)) or harvest.template_sites())
    records, failed = [], False
    for outcome in progress(harvest.harvest(planned), len(planned), "Drew"):
        if isinstance(outcome, InputError):
            say(f"pbd: {outcome}")
            failed = True
        else:
            records.append(outcome)
    if records:
        harvest.save(records, output)
        say(f"Wrote {output}, with {sum(len(record.boxes) for record in records):,} views.")
    if failed:
        sys.exit(UNUSABLE_INPUT)


@click.command("train-structure")
@click.argument("files", metavar="HARVEST...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the model.")
@click.option("--epochs", default=24, show_default=True, type=click.IntRange(min=1))
@click.option(
    "--members",
    default=3,
    show_default=True,
    type=click.IntRange(min=1),
    help="Networks in the ensemble.",
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(min=0))
def train_structure(
    files: tuple[Path, ...], output: Path, epochs: int, members: int, seed: int
) -> None:
    """Train the structure model, on all but the templates that are kept for measuring it.

    To use the result, set PBD_MODELS to the output folder.
    """
    from layout import extras

    extras.need("train", "torch", "onnx")

    from layout.files import write_files
    from layout.structure.judge import FILE
    from layout.training import harvest, structure

    records = [record for file in files for record in harvest.load(file) if not record.held_out]
    model = structure.train(records, say, epochs=epochs, members=members, seed=seed)
    write_files({output / FILE: model})
    say(f"Wrote {output / FILE}")


COMMANDS = (harvest, train_structure)
