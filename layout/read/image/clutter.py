"""What is on a photographed sheet besides the drawing: printed lines, a pen, the desk."""

from __future__ import annotations

import cv2
import numpy as np

from layout.read.image.boxes import Array
from layout.read.image.ink import rim

_STRIPS = 6
_FEWEST_LINES = 12


def without_ruling(darkness: Array) -> Array | None:
    """For a level sheet of lined or squared paper, and otherwise None."""
    across, down = _ruling(darkness), _ruling(darkness.T.copy())
    if across is None and down is None:
        return None
    printed = [each for each in (across, None if down is None else down.T) if each is not None]
    # A stroke is darker than the printed line that it runs along, and wider than one it crosses.
    firm = (darkness > np.max(printed, axis=0)).view(np.uint8) & (darkness > 0.3)
    mended = cv2.morphologyEx(firm, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    rest = darkness * cv2.dilate(mended, np.ones((2, 2), np.uint8))
    strokes = rest[rest > 0.25]
    return np.asarray(rest / (np.percentile(strokes, 85) if strokes.size else 1), np.float32)


def _ruling(darkness: Array) -> Array | None:
    """How dark the printed lines are at each px, if lines run across it at an even pitch."""
    strengths = [_strength(strip) for strip in np.array_split(darkness, _STRIPS, axis=1)]
    if sum(each > 0 for each in strengths) < _STRIPS - 2:
        return None
    near = cv2.dilate(darkness, np.ones((3, 3), np.uint8))
    run = np.ones((1, darkness.shape[1] // 25 | 1), np.uint8)
    along = cv2.morphologyEx(near, cv2.MORPH_OPEN, run)
    usual = np.median([each for each in strengths if each])
    return np.asarray(np.where(along > 0.3 * usual, 1.5 * usual, 0), np.float32)


def _strength(strip: Array) -> float:
    """The darkness of a strip's ruling, or 0. No hand keeps so even a pitch over a whole sheet."""
    rows = np.median(cv2.dilate(strip, np.ones((3, 1), np.uint8)), axis=1)
    ridges = (
        rows - cv2.morphologyEx(rows[:, None], cv2.MORPH_OPEN, np.ones((11, 1), np.uint8))[:, 0]
    )
    inked = np.flatnonzero(ridges > 0.08)
    lines = np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1)
    if len(lines) <= _FEWEST_LINES:
        return 0
    gaps = np.diff([line.mean() for line in lines])
    even = np.abs(gaps - np.median(gaps)) <= 0.06 * np.median(gaps) + 1
    if even.sum() < _FEWEST_LINES or even.mean() < 0.6 or gaps[even].sum() < 0.45 * len(rows):
        return 0
    return float(np.median([rows[line].max() for line in lines]))


def pens(photo: Array) -> Array:
    """The px of things that are long, and far thicker than a stroke, with their shadows."""
    step = max(photo.shape[:2]) // 500 + 1
    grey = np.ascontiguousarray(photo[::step, ::step].min(2))
    side = max(grey.shape)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((side // 10 | 1,) * 2, np.uint8))
    dark = (grey < 0.62 * paper).view(np.uint8)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(side // 75, 3) | 1,) * 2)
    solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, disc)
    mask = np.zeros_like(solid)
    joined = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, disc, iterations=2)
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, sides, angle = cv2.minAreaRect(outline)
        is_straight = cv2.contourArea(outline) > 0.55 * sides[0] * sides[1]
        if max(sides) > max(0.18 * side, 5 * min(sides)) and is_straight:
            # Its tip is thinner, and goes on beyond.
            grown = [each + (4 if each == max(sides) else 1.2) * min(sides) for each in sides]
            cv2.fillConvexPoly(mask, cv2.boxPoints((centre, grown, angle)).astype(np.int32), 1)
    return np.asarray(cv2.resize(mask, photo.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0)


def desk(photo: Array) -> Array:
    """The px near the rim that are darker than the sheet and, unlike a shadow, of another hue."""
    small = cv2.medianBlur(cv2.resize(photo, (96, 96), interpolation=cv2.INTER_AREA), 3) + 1.0
    sheet = np.median(small[24:-24, 24:-24], axis=(0, 1))
    hues = small / small.sum(2, keepdims=True) - sheet / sheet.sum()
    other = (small.sum(2) < 0.78 * sheet.sum()) & (np.abs(hues).sum(2) > 0.1)
    other[16:-16, 16:-16] = False
    parts = cv2.connectedComponents(other.view(np.uint8))[1]
    at_rim = np.isin(parts, rim(parts)) & other
    grown = cv2.dilate(at_rim.view(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(cv2.resize(grown, photo.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0)
