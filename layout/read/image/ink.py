"""Lifting letters and icons off their background."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.patches import INKED


class InkLine(NamedTuple):
    box: Box
    coverage: Array
    """Of the box's px, from 0 to 1."""


class Ink(NamedTuple):
    lines: list[InkLine]
    colour: Array
    underlined: bool

    @property
    def box(self) -> Box:
        return boxes.hull([line.box for line in self.lines])


def around(pixels: Array, box: Box, margin: int) -> tuple[Array, Box]:
    """The px of a box and a margin, as far as the picture goes, and where they are from."""
    left, top = max(box[0] - margin, 0), max(box[1] - margin, 0)
    crop = pixels[top : max(box[3] + margin, top + 1), left : max(box[2] + margin, left + 1)]
    return crop, (left, top, left + crop.shape[1], top + crop.shape[0])


def rim(crop: Array) -> Array:
    return np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])


def lift(pixels: Array, box: Box, density: float) -> Ink | None:
    """The letters in a roughly placed box, line by line."""
    crop, (left, top, _, _) = around(pixels, box, round(3 * density) + 1)
    inner = np.array(box) - (left, top, left, top)
    coverage, colour = _coverage(crop, inner.clip(0))
    inked = coverage > INKED
    along = inked[:, max(inner[0], 0) : inner[2]]
    # A rule is taken out first, since the letters that touch it would be lost with it.
    rules = (along.sum(1) > 0.9 * along.shape[1]) & (along.shape[1] > 1.5 * (box[3] - box[1]))
    inked[rules] = coverage[rules] = 0
    _, marks, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
    extents = np.column_stack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
    widths, heights = stats[:, 2], stats[:, 3]
    own = boxes.within(extents, inner + np.array([-1, -1, 1, 1]) * density)[:, 0] > 0.6
    own &= (widths < 12 * heights) | (widths < 0.5 * along.shape[1])
    own &= stats[:, 4] > 0.03 * widths * heights
    # A label that sits in a field's border has a piece of it at each end.
    at_end = (extents[:, 0] == 0) | (extents[:, 2] == inked.shape[1])
    own &= ~(at_end & (heights <= 2.5 * density) & (widths > 3 * density))
    own[0] = False
    if not own.any():
        return None
    own &= (heights < 2.5 * np.percentile(heights[own], 70)) | (heights < 4 * widths)  # A border.

    lines = []
    for members in rows_of(extents, np.flatnonzero(own)):
        x0, y0, x1, y1 = boxes.hull(extents[members])
        others = np.isin(marks[y0:y1, x0:x1], [0, *members], invert=True)
        lines.append(
            InkLine((x0 + left, y0 + top, x1 + left, y1 + top), coverage[y0:y1, x0:x1] * ~others)
        )
    drops = np.flatnonzero(rules) + top - lines[-1].box[3]
    ends = (crop[rules][:, [0, -1]] - colour).astype(float)
    ends_here = np.abs(ends).max(2).min(1, initial=255) > 30  # A field's line goes on beyond.
    return Ink(lines, colour, bool((ends_here & (np.abs(drops) <= 3 * density)).any()))


def _coverage(crop: Array, inner: Array) -> tuple[Array, Array]:
    """How much of each px is the letters' colour, and that colour."""
    inside = np.s_[inner[1] : inner[3], inner[0] : inner[2]]
    edge = rim(crop[inside]) if crop[inside].size else rim(crop)
    ground = np.median(edge, axis=0)
    offsets = crop.astype(np.float32) - ground.astype(np.float32)
    if np.percentile(np.abs(edge - ground).max(1), 60) > 10:  # A photograph, or a gradient.
        side = min(min(crop.shape[:2]) | 1, 51)
        offsets = crop.astype(np.float32) - cv2.medianBlur(np.ascontiguousarray(crop), max(side, 3))
    sample = (offsets[inside] if crop[inside].size else offsets).reshape(-1, 3)
    strengths = np.abs(sample).sum(1)
    strong = sample[strengths >= np.percentile(strengths, 99) / 2]
    direction = np.median(strong, axis=0)
    # Thin strokes reach their colour in few px, and under subpixel smoothing channel by channel.
    reach = np.percentile(strong * np.sign(direction), 99 if len(crop) < 36 else 90, axis=0)
    full = reach * np.sign(direction)
    coverage = offsets @ full / max(float(full @ full), 100)
    firm = coverage[inside][coverage[inside] > 1 / 3]
    coverage /= np.percentile(firm, 95) if firm.size else 1
    return coverage.clip(0, 1), (ground + full).clip(0, 255)


def rows_of(extents: Array, marks: Array) -> list[list[int]]:
    """Letters of about one height make a line. Dots and accents join the nearest."""
    heights = extents[:, 3] - extents[:, 1]
    middles = (extents[:, 1] + extents[:, 3]) / 2
    usual = np.percentile(heights[marks], 70)
    letters = np.sort(middles[marks][heights[marks] >= 0.55 * usual])
    groups = np.split(letters, np.flatnonzero(np.diff(letters) > 0.6 * usual) + 1)
    centres = np.array([np.median(group) for group in groups])
    nearest = np.abs(middles[marks, None] - centres)
    near = nearest.min(1) < 1.1 * np.maximum(usual, heights[marks])
    rows = [marks[near & (nearest.argmin(1) == row)].tolist() for row in range(len(centres))]
    return [row for row in rows if row]


def tightened(pixels: Array, box: Box, reach: int) -> Box:
    """A picture's box, with each side moved to where the background ends, if that is near."""
    crop, (left, top, _, _) = around(pixels, box, reach)
    edges = list(box)
    for side, edge in enumerate(box):
        rows = crop if side % 2 else crop.swapaxes(0, 1)
        origin, across = (top, left) if side % 2 else (left, top)
        start, end = (box[0], box[2]) if side % 2 else (box[1], box[3])
        rows = rows[:, max(start - across, 0) : end - across].astype(np.int16)
        rows, at = (rows[::-1], origin + len(rows) - edge) if side > 1 else (rows, edge - origin)
        if at < reach - 1 or not rows.size:  # It runs off the picture.
            edges[side] = origin + len(rows) * (side > 1)
            continue
        for first in range(max(at, 0)):  # From the nearest clear row outside.
            ground = np.median(rows[at - 1 - first], axis=0)
            marked = (np.abs(rows[: at + reach + 1] - ground).max(2) > 20).any(1)
            if not marked[at - 1 - first]:
                if marked[at - first :].any():
                    moved = int(marked[at - first :].argmax()) - first
                    edges[side] += -moved if side > 1 else moved
                break
    left, top, right, bottom = edges
    return (left, top, right, bottom) if right > left and bottom > top else box


def uncut(pixels: Array, box: Box) -> Box:
    """A picture's box, grown to hold all of each shape that lies mostly in it on a plain ground."""
    margin = max(box[2] - box[0], box[3] - box[1]) // 5
    crop, (left, top, right, bottom) = around(pixels, box, margin)
    ground = np.median(rim(crop), axis=0)
    if (np.abs(rim(crop) - ground).max(1) <= 20).mean() < 0.6:
        return box
    marked = cv2.absdiff(crop, np.array([*ground, 0])).max(2) > 20
    _, _, stats, _ = cv2.connectedComponentsWithStats(marked.view(np.uint8))
    starts = stats[1:, :2] + np.array([left, top])
    shapes = np.column_stack([starts, starts + stats[1:, 2:4]])
    free = (shapes[:, :2] > (left, top)).all(1) & (shapes[:, 2:] < (right, bottom)).all(1)
    return boxes.hull([box, *shapes[free & (boxes.within(shapes, box)[:, 0] > 0.6)]])


def mark_in(pixels: Array, room: Box) -> Box | None:
    """The largest squarish shape in a box."""
    crop = pixels[max(room[1], 0) : room[3], max(room[0], 0) : max(room[2], 0)]
    if not crop.size:
        return None
    differs = np.abs(crop - np.median(rim(crop), axis=0)).max(2) > 24
    outlines, _ = cv2.findContours(differs.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    for outline in sorted(map(cv2.convexHull, outlines), key=cv2.contourArea, reverse=True):
        left, top, width, height = cv2.boundingRect(outline)
        if max(6, max(width, height) / 1.5) <= min(width, height):
            left, top = left + max(room[0], 0), top + max(room[1], 0)
            return left, top, left + width, top + height
    return None
