"""What the detector missed, or has no class for: marks on a plain background."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.plates import commonest

Sort = Literal["Divider", "Text", "Image"]

_MOST = 200


def leftovers(
    pixels: Array, box: Box, covered: Sequence[Box], density: float
) -> Iterator[tuple[Sort, Box]]:
    """The marks in a container that none of its contents covers, each with what it may be."""
    crop, dp = pixels[box[1] : box[3], box[0] : box[2]], max(round(density), 1)
    taken = (boxes.as_boxes(covered) - box[:2] * 2).astype(int)
    free = np.zeros(crop.shape[:2], dtype=bool)
    free[2 * dp : -2 * dp, 2 * dp : -2 * dp] = True
    for left, top, right, bottom in (taken + np.array([-2, -2, 2, 2]) * dp).clip(0):
        free[top:bottom, left:right] = False
    sample = crop[:: 3 * dp, :: 3 * dp][free[:: 3 * dp, :: 3 * dp]]
    if not sample.size:
        return
    ground = commonest(sample)
    if (np.abs(sample - ground).max(1) <= 6).mean() < 0.4:
        return
    red, green, blue = cv2.split(cv2.absdiff(crop, np.array([*ground, 0])))
    contrast = np.maximum(np.maximum(red, green), blue) * free

    # Letters join into lines, and the parts of a picture into one.
    joined = cv2.dilate((contrast > 8).view(np.uint8), np.ones((2 * dp + 1, 8 * dp + 1), np.uint8))
    outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for x, y, width, height in map(cv2.boundingRect, outlines[:_MOST]):
        part = contrast[y : y + height, x : x + width]
        left, top, width, height = cv2.boundingRect(
            (part > min(part.max() // 2, 16)).view(np.uint8)
        )
        own = np.array([left, top, left + width, top + height]) + np.array([x, y] * 2)
        if boxes.shared(own, taken).any():  # A shadow, or a frame.
            continue
        found = boxes.hull(own + box[:2] * 2)
        if min(width, height) <= 3 * dp and max(width, height) >= 40 * dp:
            yield "Divider", found
        elif min(width, height) >= 6 * dp and part.max() > 40:
            yield "Text" if height < 48 * dp and width > 1.6 * height else "Image", found
