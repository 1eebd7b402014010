"""Running a detector once, and what it finds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from layout import trained
from layout.base.geometry import Box, Size, snap
from layout.read.image import boxes, grid
from layout.read.image.boxes import Array
from layout.read.image.classes import SCREEN_CLASSES, SKETCH_CLASSES, Plane, classes

THRESHOLD = 0.4
"""Training shifts each class's scores so that this is its best threshold."""

_MAX_CANDIDATES = 2500
_SAME = 0.5
"""The IoU from which two boxes of one class are one object."""
_RIVAL = 0.7
"""The same for two classes of one plane."""

Edges = tuple[float, float, float, float]


@dataclass(frozen=True)
class Detection:
    box: Edges
    label: str
    score: float = 1
    text: str | None = None
    """Its words, if a person has typed them."""

    @property
    def is_stated(self) -> bool:
        """True if a person has drawn it, named it or typed its words."""
        return self.score == 1 or self.text is not None

    @property
    def kind(self) -> str:
        return (SCREEN_CLASSES.get(self.label) or SKETCH_CLASSES[self.label]).kind

    @property
    def plane(self) -> Plane:
        return (SCREEN_CLASSES.get(self.label) or SKETCH_CLASSES[self.label]).plane

    @property
    def px(self) -> Box:
        left, top, right, bottom = map(snap, self.box)
        return left, top, right, bottom

    def at(self, box: Iterable[float]) -> Detection:
        left, top, right, bottom = map(float, box)
        return replace(self, box=(left, top, right, bottom))

    def to_dict(self) -> dict[str, Any]:
        score = round(self.score, 4)
        stated = {"box": list(self.px), "kind": self.kind, "label": self.label, "score": score}
        return stated if self.text is None else stated | {"text": self.text}


def boxes_of(found: Iterable[Detection]) -> Array:
    return boxes.as_boxes([each.box for each in found])


def projected(found: Sequence[Detection], matrix: Array, size: Size) -> list[Detection]:
    """The detections in another picture's px, cut to that picture."""
    moved = boxes.transformed(boxes_of(found), matrix).clip(0, size * 2)
    pairs = zip(found, moved, strict=True)
    return [each.at(box) for each, box in pairs if (box[2:] - box[:2]).min() >= 1]


def in_reading_order(found: Iterable[Detection]) -> list[Detection]:
    return sorted(found, key=lambda each: (each.px[1], each.px[0], -each.px[3], each.label))


def look(pixels: Array, threshold: float, *, sketch: bool) -> list[Detection]:
    """One run of a detector over RGB pixels at the scale that it was trained on."""
    height, width = (side + -side % grid.STRIDES[-1] for side in pixels.shape[:2])
    padded = np.full((1, 3, height, width), 255 if sketch else grid.PADDING, dtype=np.float32)
    padded[0, :, : pixels.shape[0], : pixels.shape[1]] = pixels.transpose(2, 0, 1)
    name = "sketches.onnx" if sketch else "screens.onnx"
    logits, edges = trained.run(name, {"pixels": padded}, large=True)
    return decode(logits[0], edges[0], (width, height), threshold, sketch=sketch)


def decode(
    logits: Array, edges: Array, size: Size, threshold: float, *, sketch: bool
) -> list[Detection]:
    """One detection for each object that a detector's cells have seen."""
    # Cells under the threshold still have a say in where a box lies.
    chances = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    cells, labels = np.nonzero(chances >= min(threshold, 0.15))
    best = np.argsort(-chances[cells, labels], kind="stable")[:_MAX_CANDIDATES]
    cells, labels = cells[best], labels[best]
    names = list(classes(sketch))
    planes = np.array([each.plane for each in classes(sketch).values()])[labels]
    centres, reach = grid.cells(size[1], size[0])[0][cells], edges[cells, planes]
    found = np.hstack([centres - reach[:, :2], centres + reach[:, 2:]])
    scores = chances[cells, labels]

    kept = []
    waiting, outvoted = np.ones(len(cells), dtype=bool), np.zeros(len(cells), dtype=bool)
    for number in np.flatnonzero(scores >= threshold):
        if not waiting[number]:
            continue
        overlap, alike = boxes.iou(found[number], found)[0], labels == labels[number]
        votes = scores**2 * (alike & (overlap > 0.7))
        # An object's second-best class stays under the default threshold.
        score = float(scores[number]) * (0.99 * THRESHOLD if outvoted[number] else 1)
        if votes.any() and score >= threshold:
            box = votes @ found / votes.sum()
            kept.append(Detection(tuple(box.tolist()), names[labels[number]], score))
        waiting &= ~(alike & (overlap > _SAME))
        outvoted |= (planes == planes[number]) & (overlap > _RIVAL)
    return kept
