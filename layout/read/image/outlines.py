"""The screens on a sheet. What lies outside their outlines is notes and arrows."""

from __future__ import annotations

from itertools import combinations

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.paper import Page
from layout.read.image.strokes import strokes_of

_LOWEST = 0.17
"""An outline's height, as a share of the drawing's."""
_MAX_SIDES = 150
_FEWEST_STROKES = 4
_INSIDE = 0.55
"""The share of all ink that screens hold."""


def find(ink: Array) -> list[Box]:
    """In reading order. None, if the frames seem to be the cards or the pictures of one page."""
    marks = (ink > 60).view(np.uint8)
    strokes = strokes_of(marks)[1][1:]
    kept: list[Box] = []
    for box in sorted(_frames(marks), key=lambda box: -boxes.areas(box)[0]):
        inner = np.array(box) + np.array([1, 1, -1, -1]) * 0.02 * (box[2] - box[0])
        holds = (boxes.within(strokes, inner) == 1).sum() >= _FEWEST_STROKES
        if holds and boxes.within(box, kept).sum() < 0.15:
            kept.append(box)
    outside = marks.copy()
    for left, top, right, bottom in kept:
        outside[top:bottom, left:right] = 0
    if not kept or outside.sum() > (1 - _INSIDE) * marks.sum() or _has_control(outside):
        return []
    rows: list[list[Box]] = []
    for box in sorted(kept, key=lambda box: box[1]):
        if not rows or box[1] > (rows[-1][0][1] + rows[-1][0][3]) / 2:
            rows.append([])
        rows[-1].append(box)
    return [box for row in rows for box in sorted(row)]


def cut_out(page: Page, outline: Box) -> Page:
    left, top, right, bottom = outline
    margin = round(0.04 * ((right - left) * (bottom - top)) ** 0.5)
    ink = np.pad(page.ink[top:bottom, left:right], margin)
    grey = np.pad(page.grey[top:bottom, left:right], margin, constant_values=255)
    return Page(ink, grey, boxes.placement(1, 1, margin - left, margin - top) @ page.from_photo)


def without_sides(page: Page) -> Page:
    """Of a screen that is cut out. Letters that touch a side would be one stroke with it."""
    sides = _upright((page.ink > 60).view(np.uint8), 0.6 * len(page.ink), slack=5)
    return page._replace(ink=page.ink * (sides == 0))


def _upright(marks: Array, length: float, slack: int) -> Array:
    thick = cv2.dilate(marks, np.ones((5, slack), np.uint8))
    run = np.ones((int(length) | 1, 1), np.uint8)
    return np.asarray(cv2.morphologyEx(thick, cv2.MORPH_OPEN, run, borderValue=0))


def _frames(marks: Array) -> list[Box]:
    """Pairs of long upright lines that are joined at the top, and at the bottom if they end."""
    height, side = len(marks), max(marks.shape)
    lines = strokes_of(_upright(marks, max(side / 14, 20), slack=5))[1][1:]
    lines = lines[lines[:, 3] - lines[:, 1] > _LOWEST * 0.8 * height]
    lines = lines[np.argsort(lines[:, 1] - lines[:, 3])[:_MAX_SIDES]]
    across = _upright(marks.T.copy(), max(side / 40, 12), slack=3).T
    last = np.flatnonzero(marks.any(1))[-1]
    frames = []
    for first, second in combinations(lines[np.argsort(lines[:, 0])].tolist(), 2):
        left, top, right, bottom = boxes.hull([first, second])
        width, tall = right - left, bottom - top
        shared = min(first[3], second[3]) - max(first[1], second[1])
        if shared < 0.7 * tall or not 0.45 * width < tall < 6 * width:
            continue
        # A round corner is not upright, so the ends lie beyond the lines.
        middle, reach = across[:, left + width // 7 : right - width // 7], width // 5
        above = _crossing(middle[max(top - reach, 0) : top + tall // 12][::-1], tall // 12)
        below = _crossing(middle[bottom - tall // 12 : bottom + reach], tall // 12)
        if above is not None and (below is not None or min(first[3], second[3]) > last - 8):
            top, bottom = top - above, bottom + (below or 0)
            if bottom - top > _LOWEST * height:
                frames.append((left, max(top, 0), right, min(bottom, height)))
    return frames


def _crossing(band: Array, start: int) -> int | None:
    """How far beyond row `start` the nearest line ends that crosses the whole band."""
    _, extents = strokes_of(cv2.dilate(np.ascontiguousarray(band), np.ones((3, 5), np.uint8)))
    crossing = extents[1:][extents[1:, 2] - extents[1:, 0] >= band.shape[1] - 2]
    return max(int(min(crossing[:, 3] - start, key=abs)), 0) if len(crossing) else None


def _has_control(marks: Array) -> bool:
    """A button or a field is a wide, closed frame."""
    outlines, nesting = cv2.findContours(marks, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for outline, (_, _, _, parent) in zip(outlines, nesting[0] if outlines else (), strict=True):
        _, _, width, height = cv2.boundingRect(outline)
        is_hole = parent >= 0 and cv2.contourArea(outline) > 0.65 * width * height
        if is_hole and width > max(1.8 * height, 0.06 * max(marks.shape)) and height > 12:
            return True
    return False
