"""Cutting a control out of a screenshot, and finding it in another."""

from __future__ import annotations

import base64
import io
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pbd.base import Box
from pbd.surfaces.desktop.platform import Point, overlap, size_of

Pixels = NDArray[np.uint8]

ALIKE = 0.9
"""The least score of a match."""
_MARGIN, _UNLIKE = 0.04, 0.86
_SMALLEST_CONTROL, _LARGEST_CONTROL = (14, 14), (640, 96)
_FLAT = 2.0
_THUMBNAIL = 16, 16


class Match(NamedTuple):
    corner: Point
    score: float


def encoded(pixels: Pixels) -> str:
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", optimize=True)
    return base64.b64encode(stream.getvalue()).decode()


def decoded(text: str) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(text)), formats=["PNG"]).convert("L"))


def crop(pixels: Pixels, box: Box) -> Pixels:
    return pixels[max(0, box[1]) : max(0, box[3]), max(0, box[0]) : max(0, box[2])]


def thumbnail(pixels: Pixels) -> Pixels:
    """Enough to tell one screen from another, and too little to read."""
    return np.asarray(Image.fromarray(pixels).resize(_THUMBNAIL, Image.Resampling.BOX))


def _strokes(pixels: Pixels) -> NDArray[np.float64]:
    """Changes of shade from left to right.

    Compared by their shades, all buttons are much alike. By their strokes, the lettering counts,
    and lighting up under the pointer does not.
    """
    return np.diff(pixels.astype(float), axis=1)


def correlation(one: NDArray[Any], other: NDArray[Any]) -> float:
    if one.shape != other.shape or not one.size or min(one.std(), other.std()) < _FLAT:
        return 0
    return float(np.corrcoef(one.ravel(), other.ravel())[0, 1])


def likeness(one: Pixels, other: Pixels) -> float:
    return correlation(_strokes(one), _strokes(other))


def matches(screen: Pixels, picture: Pixels, minimum: float | None = None) -> list[Match]:
    """The best place, and any that are too nearly as good to rule out or that score `least`."""
    if any(np.less(screen.shape, picture.shape)) or not likeness(picture, picture):
        return []
    scores, found = _correlations(_strokes(screen), _strokes(picture)), list[Match]()
    minimum = minimum or max(ALIKE, float(scores.max())) - _MARGIN
    while len(found) < 8:
        y, x = map(int, np.unravel_index(scores.argmax(), scores.shape))
        if scores[y, x] < (minimum if found else ALIKE):
            break
        found.append(Match((x, y), float(scores[y, x])))
        scores[max(0, y - 6) : y + 7, max(0, x - 6) : x + 7] = 0
    return found


def _correlations(image: NDArray[Any], picture: NDArray[Any]) -> NDArray[np.float64]:
    """Normalised cross-correlation at every place, after Lewis (1995)."""
    pattern = picture - picture.mean()
    height, width = pattern.shape
    shape = [-(-side // 64) * 64 for side in image.shape]
    spectrum = np.fft.rfft2(image, shape) * np.fft.rfft2(pattern, shape).conj()
    products = np.fft.irfft2(spectrum, shape)[: len(image) - height + 1]
    products = products[:, : image.shape[1] - width + 1]

    def sums(values: NDArray[np.float64]) -> NDArray[np.float64]:
        table = np.pad(values.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        rows = table[height:] - table[:-height]
        return np.asarray(rows[:, width:] - rows[:, :-width])

    spread = np.maximum(sums(image**2) - sums(image) ** 2 / pattern.size, pattern.size)
    scores: NDArray[np.float64] = products / np.sqrt(spread * (pattern**2).sum())
    return scores


def control_at(screen: Pixels, point: Point) -> Box | None:
    """The patch of one shade around a point, if it is the size of a control."""
    for reach in (2, 5, 9):  # The point may be on a letter, or inside one.
        if not (box := _patch(screen, point, reach)):
            continue
        size = size_of(box)
        if any(np.greater_equal(size, _LARGEST_CONTROL)):
            break
        if all(np.greater_equal(size, _SMALLEST_CONTROL)):
            return box
    return None


def _patch(screen: Pixels, point: Point, reach: int) -> Box | None:
    (x, y), (width, height) = point, _LARGEST_CONTROL
    left, top = max(0, x - width), max(0, y - height)
    area = crop(screen, (left, top, x + width, y + height))
    near = x - left - reach, y - top - reach, x - left + reach + 1, y - top + reach + 1
    if not crop(area, near).size:
        return None
    same = np.abs(area.astype(int) - np.bincount(crop(area, near).ravel()).argmax()) <= 6
    seeds = np.zeros_like(area)
    crop(seeds, near)[:] = 1
    region = same & (seeds > 0)
    for _ in range(4):
        region = _spread(_spread(region, same).T, same.T).T
    rows, columns = np.flatnonzero(region.any(1)).tolist(), np.flatnonzero(region.any(0)).tolist()
    return left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1


def _spread(region: NDArray[np.bool_], allowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Extend a region along each row for as far as is allowed."""
    runs = np.pad(~allowed, ((0, 0), (1, 0)), constant_values=True).cumsum()
    runs = runs.reshape(len(allowed), -1)[:, 1:]
    return allowed & np.isin(runs, runs[region])


def telling_box(screen: Pixels, control: Box) -> Box | None:
    """A box whose picture is like no other, and tells where the control is.

    Lettering comes first, as it stays the same when a control is stretched. An empty field has
    none, so its caption stands for it.
    """
    left, top, right, bottom = control
    if own := _lettering(screen, (left + 2, top + 2, right - 2, bottom - 2)):
        boxes = [overlap(own, control), (left - 3, top - 3, right + 3, bottom + 3)]
    else:
        beside = ((left - reach, top, left - 4, bottom) for reach in (90, 200))
        boxes = [_lettering(screen, box) for box in (*beside, (left, top - 30, right, top - 4))]
    boxes.append((left - 90, top - 30, right + 60, bottom + 10))
    for box in boxes:
        box = box and overlap(box, (0, 0, screen.shape[1], screen.shape[0]))
        if box and len(matches(screen, crop(screen, box), _UNLIKE)) == 1:
            return box
    return None


def _lettering(screen: Pixels, box: Box) -> Box | None:
    """What is drawn in a box, with a margin. A caret is too thin to count."""
    area = crop(screen, box)
    ink = np.abs(area - np.median(area)) > 40 if area.size else np.zeros((0, 0))
    rows, columns = np.flatnonzero(ink.any(1)).tolist(), np.flatnonzero(ink.any(0)).tolist()
    if len(columns) < 3:
        return None
    left, top = max(0, box[0]), max(0, box[1])
    right = min(left + columns[-1] + 13, box[2])
    return left + columns[0] - 12, top + rows[0] - 6, right, top + rows[-1] + 7
