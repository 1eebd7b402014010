"""Training the two detectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from layout import trained
from layout.read.image.boxes import Array
from layout.read.image.classes import classes
from layout.read.image.detection import Detection, decode
from layout.training.vision import calibration, samples
from layout.training.vision.export import weights_of
from layout.training.vision.fonts import check_fonts
from layout.training.vision.loop import Batches, Recipe, fit, resume
from layout.training.vision.loss import detection_loss
from layout.training.vision.network import BACKBONE, Detector, Frozen
from layout.training.vision.replay import quick, replayed
from layout.training.vision.screens import Screens
from layout.training.vision.sketches import Sketches


def train(
    real: Sequence[Path],
    pages: Sequence[Path],
    *,
    sketch: bool,
    recipe: Recipe,
    checkpoint: Path,
    tune: bool = False,
    backbone: Path | None = None,
    say: Callable[[str], None] = print,
) -> Detector:
    """Go on from the checkpoint, or else from the shipped model or the pretrained backbone.

    To `tune` the backbone's deep half as well costs three times as much a picture.
    """
    check_fonts()
    names = list(classes(sketch))
    torch.manual_seed(recipe.seed)
    model = Detector(len(names))
    if not resume(model, checkpoint):
        if recipe.refine:
            model.load_exported(
                trained.load(f"{'sketches' if sketch else 'screens'}.onnx", weights_of)
            )
        else:
            model.backbone.load_pretrained(backbone or _download())

    labelled = samples.read(real, names)
    batches: Batches
    if sketch:
        batches = sketches = Sketches(labelled, recipe.batch)
        say(f"{len(sketches.real)} of {len(labelled)} sketches are distinct and fully labelled.")
    else:
        rendered = [page for page, _ in samples.read(pages, names)]
        batches = Screens([screen for screen, _ in labelled], rendered, recipe.batch)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    planes = torch.tensor([each.plane for each in classes(sketch).values()], device=device)

    def shown(pixels: Tensor) -> Tensor:
        rgb = (255 - pixels).expand(-1, -1, -1, 3) if sketch else pixels
        return rgb.contiguous().permute(0, 3, 1, 2).float()

    frozen = Frozen(model.backbone, tune)
    features_of = quick(frozen)
    batches = partial(replayed, batches, lambda pixels: features_of(shown(pixels)))

    def outputs(*given: Tensor) -> tuple[Tensor, Tensor, tuple[int, int]]:
        features = frozen.finish([each.float() for each in given])
        return *model.read(*features), (4 * features[0].shape[2], 4 * features[0].shape[3])

    def loss_of(_: Detector, truth: Tensor, *given: Tensor) -> Tensor:
        logits, edges, size = outputs(*given)
        with torch.autocast(device, enabled=False):
            return detection_loss(logits, edges, truth, planes, size)

    def seen() -> Iterator[tuple[Array, list[Detection]]]:
        for truth, *given in batches(np.random.default_rng(recipe.seed)):
            logits, edges, (height, width) = outputs(*map(torch.as_tensor, given))
            for rows, own, reach in zip(
                np.asarray(truth), logits.numpy(), edges.numpy(), strict=True
            ):
                yield rows, decode(own, reach, (width, height), 0.05, sketch=sketch)

    fit(model, batches, loss_of, recipe, checkpoint, say)
    with torch.no_grad():
        model.shift_logits(calibration.shifts(seen(), names))
    return model


def _download() -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(BACKBONE, "model.safetensors"))
