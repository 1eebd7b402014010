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
_TEXT_DP = 48
"""A mark that is taller is a picture."""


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
    marks = []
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
            marks.append(found)
    low = [mark for mark in marks if mark[3] - mark[1] < _TEXT_DP * dp]
    yield from (("Image", mark) for mark in marks if mark not in low)
    for left, top, right, bottom in _in_lines(low):
        is_text = right - left > 1.6 * (bottom - top)
        yield "Text" if is_text else "Image", (left, top, right, bottom)


def _in_lines(marks: Sequence[Box]) -> list[Box]:
    """The spaces of large type are wide, so its words come as marks of their own."""
    lines: list[Box] = []
    for mark in sorted(marks):
        if before := next((line for line in lines if _is_next_word(line, mark)), None):
            lines.remove(before)
        lines.append(boxes.hull([before or mark, mark]))
    return lines


def _is_next_word(line: Box, mark: Box) -> bool:
    low, high = sorted(each[3] - each[1] for each in (line, mark))
    is_level = min(line[3], mark[3]) - max(line[1], mark[1]) > 0.7 * low and high < 2 * low
    has_word = any(each[2] - each[0] > 1.6 * high for each in (line, mark))
    return is_level and has_word and mark[0] - line[2] < 0.6 * high
