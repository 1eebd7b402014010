"""`pbd vision`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from tui.commands.common import PATH, say


@click.group("vision")
def group() -> None:
    """Train the models that read images."""


@group.command()
@click.argument("pages", metavar="[PAGE]...", nargs=-1, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the data set.")
def harvest(pages: Sequence[Path], output: Path) -> None:
    """Render local web pages, and label their components. By default, templates from npm."""
    from layout.base import extras

    extras.need("browser", "playwright")

    from layout.training.vision.harvest import harvest, template_pages

    chosen = pages or template_pages(held_out=False)
    harvest(chosen, output, vary=True, composed=0 if pages else 200, say=say)


@group.command()
@click.argument("model", type=click.Choice(["screens", "sketches", "type", "corner"]))
@click.argument("data", metavar="[COCO]...", nargs=-1, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder for the model.")
@click.option("--pages", multiple=True, type=PATH, help="A labels.json from `harvest`.")
@click.option("--minutes", default=10.0, show_default=True, type=click.FloatRange(0, min_open=True))
@click.option("--batch", default=8, show_default=True, type=click.IntRange(min=2))
@click.option("--rate", default=5e-3, show_default=True, type=click.FloatRange(0, min_open=True))
@click.option("--workers", default=0, type=click.IntRange(min=0), help="Processes that make data.")
@click.option("--tune", is_flag=True, help="Train the deep half of a detector's backbone too.")
@click.option("--refine", is_flag=True, help="Start from the shipped detector.")
@click.option("--seed", default=0, show_default=True, type=click.IntRange(min=0))
def train(
    model: str,
    data: Sequence[Path],
    output: Path,
    pages: Sequence[Path],
    minutes: float,
    batch: int,
    rate: float,
    workers: int,
    tune: bool,
    refine: bool,
    seed: int,
) -> None:
    """Train a model, going on from its checkpoint if the folder has one.

    The detectors take COCO files. To use the result, set PBD_MODELS to the output folder.
    """
    from layout import InputError
    from layout.base import extras

    extras.need("train", "torch", "onnx", "cv2", "safetensors", "huggingface_hub")
    detects = model in ("screens", "sketches")
    if detects and not data:
        raise InputError(f"the {model} detector needs labelled images. Give a COCO file.")
    if refine and not detects:
        raise InputError(f"only the detectors can be refined. Train the {model} model afresh.")
    if (data and not detects) or (pages and model != "screens"):
        raise InputError(f"the {model} model can't learn from these files. Leave them out.")

    from layout import trained
    from layout.base.files import write_files
    from layout.training.vision import attributes, detectors
    from layout.training.vision.export import averaged, to_onnx
    from layout.training.vision.loop import Recipe

    recipe, checkpoint = (
        Recipe(minutes, batch, rate, workers, seed, refine),
        output / f"{model}.safetensors",
    )
    if detects:
        sketch = model == "sketches"
        network = detectors.train(
            data, pages, sketch=sketch, recipe=recipe, checkpoint=checkpoint, tune=tune, say=say
        )
        exported = to_onnx(model, network)
        if refine:
            exported = averaged(trained.load(f"{model}.onnx", bytes), exported)
    else:
        exported = to_onnx(model, attributes.train(model, recipe, checkpoint, say))
    write_files({output / f"{model}.onnx": exported})
    say(f"Wrote {output / model}.onnx")
