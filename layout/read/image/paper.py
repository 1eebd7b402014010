"""From a photograph of a drawing to its ink, straight and clean."""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np

from layout.read.image import clutter
from layout.read.image.boxes import Array, placement

WORKING_SIDE = 1280
_MAX_SKEW = 20
_MARGIN = 0.04


class Page(NamedTuple):
    ink: Array
    """0 for paper, up to 255 for a firm stroke."""
    grey: Array
    """The same area with the lighting evened out, but not thresholded."""
    from_photo: Array
    """The projection from the photograph's px to the page's."""


def flatten(photo: Array, *, straighten: bool = True, side: int = WORKING_SIDE) -> Page:
    """Cut out the sheet, lift the ink off it, level it, and crop it to the drawing."""
    scale = min(side / max(photo.shape[:2]), 1)
    matrix = placement(scale, scale)
    size = (max(round(photo.shape[1] * scale), 1), max(round(photo.shape[0] * scale), 1))
    photo = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
    if straighten and (corners := _sheet(photo)) is not None:
        flat, size = _unproject(corners)
        photo = cv2.warpPerspective(photo, flat, size, borderMode=cv2.BORDER_REPLICATE)
        matrix = flat @ matrix
    darkness = _darkness(photo) * ~(clutter.pens(photo) | clutter.desk(photo))
    ink = _threshold(darkness)
    angle = _skew(ink) if straighten else 0
    if (unruled := _unruled(darkness, angle)) is not None:
        darkness, ink = unruled, _threshold(unruled)
    layers: Array = np.dstack([ink, (darkness.clip(0, 1) * 255).astype(np.uint8)])
    if abs(angle) >= 1:
        turn, size = _rotation(angle, ink.shape)
        layers = cv2.warpAffine(layers, turn[:2], size)
        matrix = turn @ matrix
    left, top, width, height = cv2.boundingRect((layers[..., 0] > 60).astype(np.uint8))
    margin = round(_MARGIN * math.sqrt(width * height)) + 2
    layers = np.pad(layers[top : top + height, left : left + width], [(margin,)] * 2 + [(0,)])
    matrix = placement(1, 1, margin - left, margin - top) @ matrix
    return Page(layers[..., 0].copy(), 255 - layers[..., 1], matrix)


def _sheet(photo: Array) -> Array | None:
    """The corners of a sheet that lies on something darker, clockwise from the top left."""
    grey = cv2.morphologyEx(photo.min(2), cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    _, bright = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    hull = cv2.convexHull(outline)
    corners = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True)[:, 0]
    area = cv2.contourArea(outline)
    if len(corners) != 4 or not 0.15 < area / grey.size < 0.95:
        return None
    if not 0.93 < cv2.contourArea(corners) / area < 1.07:
        return None

    # A shadow's edge is soft, and has more of the drawing behind it.
    points = np.concatenate(np.linspace(corners, np.roll(corners, 1, 0), 40)).astype(int)
    inner = ((points > 5) & (points < np.array(grey.shape[::-1]) - 6)).all(1)
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((11, 11), np.uint8))
    if inner.mean() < 0.45 or np.median(steps[points[inner, 1], points[inner, 0]]) < 28:
        return None
    offsets = corners - corners.mean(0)
    corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    corners = np.roll(corners, -int(corners.sum(1).argmin()), 0)
    return np.asarray(corners + (corners.mean(0) - corners) * 0.015, dtype=np.float32)


def _unproject(corners: Array) -> tuple[Array, tuple[int, int]]:
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
    width, height = round((top + bottom) / 2), round((left + right) / 2)
    upright = np.array([[0, 0], [width, 0], [width, height], [0, height]], dtype=np.float32)
    return cv2.getPerspectiveTransform(corners, upright), (width, height)


def _darkness(photo: Array) -> Array:
    """How far each px is from the paper around it, with a firm stroke at about 1."""
    side = max(round(max(photo.shape) / 45), 9) | 1
    grey = cv2.GaussianBlur(photo.mean(2, dtype=np.float32), (0, 0), 0.6)
    detail = grey - cv2.medianBlur(grey.astype(np.uint8), side)
    if np.median(grey) < 128 and (detail**3).mean() > 0:  # Chalk, or a drawing in dark mode.
        grey = 255 - grey
    # Carried on outwards, a sliver of the desk at the rim is too wide to pass for a stroke.
    wider = np.pad(grey, side, "edge")
    paper = cv2.morphologyEx(wider, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    paper = paper[side:-side, side:-side]
    darkness = (paper - grey) / np.maximum(paper, 40)
    grain = np.median(darkness)
    darkness -= grain
    strokes = darkness[darkness > max(2.5 * grain, 0.04)]
    firm = np.percentile(strokes, 85) if strokes.size else 1
    return np.asarray(darkness / max(firm, 5 * grain, 0.1))


def _unruled(darkness: Array, angle: float) -> Array | None:
    height, width = darkness.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
    level = clutter.without_ruling(cv2.warpAffine(darkness, turn, (width, height)))
    if level is None:
        return None
    back = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return np.asarray(cv2.warpAffine(level, turn, (width, height), flags=back))


def _threshold(darkness: Array) -> Array:
    """Keep faint px only where they belong to a stroke, and drop specks and the sheet's edges."""
    faint = (darkness > 0.2).astype(np.uint8)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(faint)
    left, top, width, height, area = stats.T
    parts = np.asarray(parts, dtype=np.int32)
    kept = np.bincount(parts[darkness > 0.42], minlength=count) > 1
    kept &= area >= max(faint.size / 90_000, 4)
    rows, columns = faint.shape
    kept &= (left + width > 0.025 * columns) & (left < 0.975 * columns)
    kept &= (top + height > 0.015 * rows) & (top < 0.985 * rows)
    kept[0] = False
    return np.asarray(((darkness - 0.15) / 0.45).clip(0, 1) * 255 * kept[parts], dtype=np.uint8)


def _skew(ink: Array) -> float:
    """The angle, in degrees, at which the ink gathers best into rows."""
    ys, xs = np.nonzero(ink[::2, ::2] > 100)
    if len(xs) < 50:
        return 0
    xs, ys = xs[:: len(xs) // 8000 + 1], ys[:: len(xs) // 8000 + 1]

    def gathering(angle: float) -> float:
        rows = ys * math.cos(math.radians(angle)) - xs * math.sin(math.radians(angle))
        return float((np.bincount(((rows - rows.min()) / 2).astype(int)) ** 2).sum())

    return float(max(np.arange(-_MAX_SKEW, _MAX_SKEW + 0.1, 0.5), key=gathering))


def _rotation(angle: float, shape: tuple[int, ...]) -> tuple[Array, tuple[int, int]]:
    side = math.ceil(math.hypot(*shape))
    turn = np.vstack([cv2.getRotationMatrix2D((shape[1] / 2, shape[0] / 2), angle, 1), [0, 0, 1]])
    return placement(1, 1, (side - shape[1]) / 2, (side - shape[0]) / 2) @ turn, (side, side)
