"""Labelled pictures, and the cutting and batching that both detectors share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from layout.base.errors import InputError, blaming
from layout.base.geometry import Size
from layout.read.image import boxes, coco
from layout.read.image.boxes import Array


class Sample(NamedTuple):
    pixels: Array
    boxes: Array
    labels: Array
    """Positions in the detector's list of classes."""


def read(files: Iterable[Path], names: Sequence[str]) -> list[tuple[Sample, str]]:
    """The pictures of COCO files, each with its group."""
    samples = []
    for file in files:
        for entry in coco.read(file):
            if unknown := {each["label"] for each in entry.objects} - set(names):
                raise InputError(
                    f"{file}: the detector has no class {min(unknown)!r}. Use: {', '.join(names)}."
                )
            with blaming(entry.file), Image.open(entry.file) as picture:
                pixels = np.asarray(picture.convert("RGB"))
            edges = boxes.as_boxes([each["box"] for each in entry.objects])
            labels = np.array([names.index(each["label"]) for each in entry.objects], dtype=int)
            samples.append((Sample(pixels, edges, labels), entry.group or entry.file))
    return samples


def warped(sample: Sample, matrix: Array, size: Size, fill: int) -> Sample:
    """The sample under an affine map, without the objects that are mostly cut off."""
    pixels, to_centres = sample.pixels, boxes.placement(1, 1, -0.5, -0.5)
    mapping = matrix
    if (scale := abs(np.linalg.det(matrix)) ** 0.5) < 0.7:  # Warping alone would drop thin lines.
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        mapping = matrix @ boxes.placement(1 / scale, 1 / scale)
    mapping = to_centres @ mapping @ np.linalg.inv(to_centres)
    pixels = cv2.warpAffine(pixels, mapping[:2], size, borderValue=(fill,) * 3)
    moved = Sample(pixels, boxes.transformed(sample.boxes, matrix), sample.labels)
    return clipped(moved, (0, 0, *size))


def clipped(sample: Sample, window: tuple[float, float, float, float]) -> Sample:
    cut = sample.boxes.clip(window[:2] * 2, window[2:] * 2)
    sides, whole = cut[:, 2:] - cut[:, :2], sample.boxes[:, 2:] - sample.boxes[:, :2]
    kept = ((sides >= 3) & ((sides > 0.45 * whole) | (sides > 24))).all(1)
    return Sample(sample.pixels, cut[kept], sample.labels[kept])


def batched(samples: Sequence[Sample]) -> tuple[Array, Array]:
    """The truth as the loss takes it, and the pixels."""
    maximum = min(max(1, *(len(sample.labels) for sample in samples)), 250)
    truth = np.full((len(samples), maximum, 5), -1, dtype=np.float32)
    for rows, sample in zip(truth, samples, strict=True):
        rows[: len(sample.labels)] = np.column_stack([sample.boxes, sample.labels])[:maximum]
    return truth, np.stack([sample.pixels for sample in samples])


def rarity(samples: Sequence[Sample], often: float) -> Array:
    """Weights that repeat pictures of classes rarer than `often` (Gupta et al., LVIS, 2019)."""
    if not samples:
        return np.zeros(0)
    present = [np.unique(sample.labels) for sample in samples]
    shares = np.bincount(np.concatenate(present)) / len(samples)
    return np.array([np.sqrt(often / shares[labels].min(initial=often)) for labels in present])
