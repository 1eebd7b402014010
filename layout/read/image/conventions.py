"""Checking a sketch's detections against what its strokes enclose."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.detection import THRESHOLD, Detection, boxes_of
from layout.read.image.strokes import strokes_of


def checked(found: Sequence[Detection], ink: Array) -> list[Detection]:
    """Words in a frame are a button, and the room between two fields is no field."""
    strokes, extents = strokes_of(ink > 60)
    sure = [each for each in found if each.score >= THRESHOLD]
    for stroke in np.flatnonzero(
        extents[:, 2] - extents[:, 0] > 1.5 * (extents[:, 3] - extents[:, 1])
    ).tolist():
        inside = [e for e in sure if boxes.within(e.box, extents[stroke])[0, 0] > 0.6]
        if (
            stroke
            and _is_caption(inside, extents[stroke])
            and _enclosed(strokes, extents, stroke) > 0.55
        ):
            button = Detection((0, 0, 0, 0), "Button", max(each.score for each in inside))
            sure = [each for each in sure if each not in inside]
            sure.append(button.at(extents[stroke] + np.array([-4, -4, 4, 4])))
    sure = [each for each in sure if not _is_gap(each, sure, extents)]
    return sure + [each for each in found if each.score < THRESHOLD]


def _is_caption(inside: list[Detection], frame: Array) -> bool:
    """True for a line or two that fill a frame, unless the frame was found as well."""
    if not 0 < len(inside) <= 2 or any(
        e.label not in ("Label", "Link", "Heading", "Button") for e in inside
    ):
        return False
    if len(inside) == 1 and inside[0].label == "Button":
        return False
    left, top, right, bottom = boxes.hull(boxes_of(inside))
    off_centre = abs(left + right - frame[0] - frame[2]) / 2 / (frame[2] - frame[0])
    return bool(bottom - top > 0.45 * (frame[3] - frame[1]) and off_centre < 0.12)


def _enclosed(strokes: Array, extents: Array, stroke: int) -> float:
    """The share of its box that a stroke's largest hole takes, if gaps of a few px are closed."""
    left, top, right, bottom = extents[stroke]
    gap = max((bottom - top) // 8, 3) | 1
    own = np.pad(strokes[top:bottom, left:right] == stroke, gap).view(np.uint8)
    thick = cv2.dilate(own, np.ones((gap, gap), np.uint8))
    parts = cv2.connectedComponents(1 - thick, connectivity=4)[1]
    holes = np.bincount(parts[(parts > 0) & (parts != parts[0, 0])])
    return float(holes.max(initial=0) / boxes.areas(extents[stroke])[0])


def _is_gap(found: Detection, others: list[Detection], extents: Array) -> bool:
    """The room between two fields has a line above it and a line below, as a field has."""
    if found.kind != "input" or (boxes.within(extents, found.box) > 0.6).any():
        return False
    rivals = boxes_of(each for each in others if each.kind == "input" and each.score > found.score)
    return bool((boxes.shared(found.box, rivals) > 0).sum() >= 2)
