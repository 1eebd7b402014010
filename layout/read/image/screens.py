"""Finding the components of a screenshot of any size."""

from __future__ import annotations

import math

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.density import PHONE_DP
from layout.read.image.detection import THRESHOLD, Detection, boxes_of, look, projected

_DESKTOP_ZOOM = 0.8
_WIDEST = 3072
_WINDOW, _OVERLAP = 896, 256
_CUT = 6
"""A box this near to a window's end probably goes on beyond it."""


def detect(pixels: Array, density: float, threshold: float = THRESHOLD) -> list[Detection]:
    height, width = pixels.shape[:2]
    zoom = (1 if width / density <= 2 * PHONE_DP else _DESKTOP_ZOOM) / density
    zoom = min(zoom, (384 if width / density <= PHONE_DP else _WIDEST) / width)
    size = max(round(width * zoom), 1), max(round(height * zoom), 1)
    scaled = cv2.resize(
        pixels, size, interpolation=cv2.INTER_AREA if zoom < 0.7 else cv2.INTER_LINEAR
    )

    count = max(math.ceil((size[1] - _OVERLAP) / (_WINDOW - _OVERLAP)), 1)
    length = math.ceil((size[1] - _OVERLAP) / count) + _OVERLAP
    found: list[Detection] = []
    for top in range(0, count * (length - _OVERLAP), length - _OVERLAP) if count > 1 else [0]:
        seen = look(scaled[top : top + length], threshold, sketch=False)
        seen = projected(seen, boxes.placement(1, 1, 0, top), size)
        found = _stitched(found, seen, top) if top else seen
    return projected(found, boxes.placement(width / size[0], height / size[1]), (width, height))


def _stitched(above: list[Detection], below: list[Detection], top: int) -> list[Detection]:
    """Join what two windows saw. They share the rows from `top` on."""
    end = top + _OVERLAP
    # Inside a long page, a window's ends look like a screen's, where these bars are.
    above = [e for e in above if e.label != "Bottom_Navigation"]
    below = [e for e in below if e.label not in ("UpperTaskBar", "Toolbar") or e.box[1] > top + 40]
    low, high = (-np.inf, top) * 2, (np.inf, end) * 2
    overlap = boxes.iou(boxes_of(above).clip(low, high), boxes_of(below).clip(low, high))
    for row, upper in enumerate(above):
        overlap[row] *= [upper.plane == lower.plane for lower in below]

    joined, unmatched = [], set(range(len(below)))
    for row, upper in enumerate(above):
        match = max(unmatched, key=overlap[row].__getitem__, default=None)
        if match is not None and overlap[row, match] > 0.5:
            unmatched.remove(match)
            joined.append(_joined(upper, below[match], top, end))
        elif upper.box[1] < top + _OVERLAP / 2:
            joined.append(upper)
    rest = (below[number] for number in sorted(unmatched))
    return joined + [each for each in rest if each.box[3] > top + _OVERLAP / 2]


def _joined(upper: Detection, lower: Detection, top: int, end: int) -> Detection:
    upper_cut, lower_cut = upper.box[3] > end - _CUT, lower.box[1] < top + _CUT
    surer = max(upper, lower, key=lambda each: each.score)
    if upper_cut and lower_cut:
        return surer.at((surer.box[0], upper.box[1], surer.box[2], lower.box[3]))
    return lower if upper_cut else upper if lower_cut else surer
