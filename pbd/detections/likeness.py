"""What makes two boxes of one image alike."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.ink import around
from layout.read.image.pipeline import Source

Traits = dict[str, Hashable]

RELEVANCE = {
    "label": 0.97,
    "height": 0.8,
    "width": 0.25,
    "column": 0.4,
    "row": 0.2,
    "colour": 0.55,
    "look": 0.3,
    "sureness": 0.15,
}
"""How likely each trait is to be part of what the person means."""

_MAX_MATCHES = 60
_TEMPLATE_PX = 2500


def traits(source: Source, box: Detection, example: Detection) -> Traits:
    """In which respects a box is like the example."""
    slack = 3 * source.density

    def near(edge: int) -> bool:
        return abs(box.box[edge] - example.box[edge]) <= 2 * slack

    def as_long(axis: int) -> bool:
        own, other = (each.box[axis + 2] - each.box[axis] for each in (box, example))
        return abs(own - other) <= max(slack, 0.12 * other)

    colours, shapes = zip(*(_appearance(source, each) for each in (box, example)), strict=True)
    lengths = np.linalg.norm(shapes[0]) * np.linalg.norm(shapes[1])
    alike: Traits = {
        "label": box.label == example.label,
        "height": as_long(1),
        "width": as_long(0),
        "column": near(0) or near(2),
        "row": near(1) or near(3),
        "colour": bool(np.abs(colours[0] - colours[1]).max() < 40),
        "look": bool(shapes[0] @ shapes[1] >= 0.7 * lengths),
        "sureness": abs(box.score - example.score) < 0.15,
    }
    if example.kind == "text":  # It is as wide as its words happen to be.
        del alike["width"], alike["look"]
    return alike


def describe(terms: Iterable[tuple[str, Hashable]]) -> str:
    names = [name for name, _ in terms]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"with the same {listed}" if names else "of any sort"


def look_alikes(source: Source, example: Detection, taken: Sequence[Detection]) -> list[Detection]:
    """Places that look like a box that was added, and have no such box yet."""
    left, top, right, bottom = example.box
    scale = min((_TEMPLATE_PX / ((right - left) * (bottom - top))) ** 0.5, 1 / source.density, 1)
    if min(source.size) * scale < 8:
        return []
    picture = cv2.resize(source.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (0, 0), 0.8)
    x0, y0, x1, y1 = (
        max(round(edge * scale + way * 2), 0)
        for edge, way in zip(example.box, (-1, -1, 1, 1), strict=True)
    )
    template = grey[y0:y1, x0:x1]
    if template.std() < 1:
        return []
    scores = cv2.matchTemplate(grey, template, cv2.TM_CCOEFF_NORMED)
    found: list[Detection] = []
    rivals = boxes_of(each for each in taken if each.plane == example.plane)
    across, down = (side // 2 + 1 for side in template.shape[::-1])
    for _ in range(_MAX_MATCHES):
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score < 0.7:
            break
        scores[max(y - down, 0) : y + down, max(x - across, 0) : x + across] = 0
        box = (np.array(example.box) + np.array([x - x0, y - y0] * 2) / scale).round()
        if boxes.iou(box, rivals).max(initial=0) < 0.3:
            found.append(example.at(box.clip(0, source.size * 2)))
            rivals = np.vstack([rivals, box])
    return found


@lru_cache(maxsize=2000)
def _appearance(source: Source, found: Detection) -> tuple[Array, Array]:
    """The lightest and the darkest colour of a box, and its shape in a few px."""
    crop, _ = around(source.pixels, found.px, 0)
    small = cv2.resize(crop, (12, 12), interpolation=cv2.INTER_AREA).astype(float)
    colours = np.percentile(crop[:: len(crop) // 64 + 1], (3, 97), axis=(0, 1))
    return colours, (small - small.mean((0, 1))).ravel()
