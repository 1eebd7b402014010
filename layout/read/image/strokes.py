"""Fitting a sketch's detections to the pen strokes that they are about."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection, boxes_of


def strokes_of(marks: Array) -> tuple[Array, Array]:
    """Each px's stroke, and each stroke's box. Stroke 0 is the paper."""
    _, strokes, stats, _ = cv2.connectedComponentsWithStats(marks.view(np.uint8))
    return strokes, np.column_stack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])


def fitted(found: Sequence[Detection], ink: Array) -> list[Detection]:
    """A box that cuts a frame or a word grows to take all of it, unless a person drew it."""
    extents = strokes_of(ink > 60)[1][1:]
    if not len(extents):
        return list(found)
    result = []
    for each in found:
        own = boxes.within(extents, each.box)[:, 0] > 0.55
        if each.kind in ("button", "input", "image"):
            # The cells of a tab bar share one stroke, which is no cell's own frame.
            alike = boxes_of(other for other in found if other.kind == each.kind)
            is_shared = (boxes.within(alike, extents) > 0.6).sum(0) > 1
            own |= (boxes.iou(extents, each.box)[:, 0] > 0.35) & ~is_shared
        elif own.any() and each.label != "Paragraph":
            own = _whole_words(extents, own)
        if own.any() and each.score < 1:
            each = each.at(boxes.hull([each.box, *extents[own]]))
        result.append(each)
    return result


def unclaimed_words(marks: Array, taken: Sequence[Array]) -> list[Detection]:
    """Rows of small strokes that lie in no box. They are labels if they can be read."""
    extents = strokes_of(marks)[1][1:]
    sides = extents[:, 2:] - extents[:, :2]
    free = boxes.within(extents, taken).max(1, initial=0) < 0.5
    free &= (
        (sides[:, 1] > 8)
        & (sides[:, 1] < 0.15 * max(marks.shape))
        & (sides[:, 0] < 5 * sides[:, 1])
    )
    extents, words = extents[free], []
    while len(extents):
        own = _whole_words(extents, np.arange(len(extents)) == 0, spacing=1.3)
        if own.sum() > 2:
            words.append(Detection(boxes.hull(extents[own]), "Label", 0))
        extents = extents[~own]
    return words


def unclaimed_frames(marks: Array, taken: Sequence[Array]) -> list[Detection]:
    """Long, empty frames that touch no box are fields."""
    frames = []
    for left, top, right, bottom in strokes_of(marks)[1][1:].tolist():
        inset = (bottom - top) // 3
        if inset < 7 or right - left < 8 * inset:
            continue
        box, inner = (left, top, right, bottom), marks[top + inset : bottom - inset, left:right]
        has_ends = inner[:, :inset].any() and inner[:, -inset:].any()
        is_empty = not inner[:, inset:-inset].any()
        if has_ends and is_empty and boxes.within(box, taken).sum() < 0.2:
            frames.append(Detection(box, "TextBox", 0))
    return frames


def _whole_words(extents: Array, own: Array, spacing: float = 0.75) -> Array:
    """With the letters that follow on at either end, at no more than a word's gap."""
    left, top, right, bottom = boxes.hull(extents[own])
    heights = extents[:, 3] - extents[:, 1]
    gap = spacing * np.median(heights[own])
    in_line = boxes.within(extents, (-1e9, top, 1e9, bottom))[:, 0] > 0.6
    in_line &= extents[:, 2] - extents[:, 0] < 3 * (bottom - top)
    while (
        near := in_line & ~own & (extents[:, 0] < right + gap) & (extents[:, 2] > left - gap)
    ).any():
        own = own | near
        left, _, right, _ = boxes.hull(extents[own])
    return own
