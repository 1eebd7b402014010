"""Finding the screen in a picture that also shows a device's frame or a browser's own bars."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes, ink, ocr
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.snapping import rectangles

_WORKING_PX = 1400
_STEP = 4
"""The least difference that is an edge. A dark screen differs little from its bezel."""
_DARK = 130
_BARS_DP = 170
_PAGER = "PageIndicator"
_ADDRESS = re.compile(
    r"(https?://|file:///|localhost\b|\d+(\.\d+){3}|([a-z0-9-]+\.)+[a-z]{2,}($|[/:?#]))[^\s@]*"
)


class Window(NamedTuple):
    """The part of an image that is the screen."""

    box: Box
    pixels: Array
    around: str | None = None
    """What was cut away."""


def whole(pixels: Array) -> Window:
    return Window((0, 0, pixels.shape[1], pixels.shape[0]), pixels)


def inside_device(pixels: Array) -> Window | None:
    """An upright device has long, straight sides and round corners, and a dark bezel all round."""
    step = max(pixels.shape[:2]) // _WORKING_PX + 1
    small = np.ascontiguousarray(pixels[::step, ::step])
    sides, rim = _long_lines(small, len(small) * 0.4), small.shape[1] // 70 + 1
    sides[:, :rim] = sides[:, -rim:] = False
    columns = np.flatnonzero(sides.any(0))
    if len(columns) < 4 or (width := int(columns[-1] - columns[0])) < max(small.shape[1] / 4, 80):
        return None
    start, end = columns[0], columns[-1] + 1
    first, last = np.flatnonzero(sides[:, start : start + width // 12].any(1))[[0, -1]]
    across = np.median(small[first:last, start:end], axis=0)
    (left, colour), (right, other) = (_bezel(way[: width // 12]) for way in (across, across[::-1]))
    if colour.max() > _DARK or np.abs(colour - other).max() > 3 * _STEP:
        return None
    # A black screen shows no edge. Then only its shape tells a phone from a dark card.
    merges = min(left, right) == width // 12
    left, right = (width // 35,) * 2 if merges else (left, right)
    if abs(left - right) > 0.015 * width + 1 or max(left, right) > 0.07 * width:
        return None

    body, depth = small[:, start:end], left if merges else None
    top = _end(body, colour, first, depth)
    chin = _end(body[::-1], colour, len(small) - 1 - last, depth)
    is_cut_off = last > len(small) - width // 40
    if top is None or (chin is None and not is_cut_off):
        return None
    bottom = len(small) if is_cut_off or not chin else len(small) - chin
    tallness = (bottom - top) / width
    if tallness < (1.3 if is_cut_off else 0.5):
        return None
    if merges and (tallness < (1.4 if is_cut_off else 1.85) or width < small.shape[1] / 2):
        return None
    edges = np.array([start + left, top, end - right, bottom]) * step
    box = boxes.hull(np.minimum(edges, pixels.shape[1::-1] * 2))
    return Window(box, _squared(ink.around(pixels, box, 0)[0], colour), "A device's frame")


def is_illustration(device: Window, seen: Sequence[Detection]) -> bool:
    """A tour or a landing page may picture a device. Unlike a poster, it has controls around it."""
    controls = (
        each for each in seen if each.kind in ("bar", "button", "input") or each.label == _PAGER
    )
    width = device.box[2] - device.box[0]
    with_bezel = device.box + np.array([-0.1, -0.25, 0.1, 0.25]) * width
    return bool((boxes.within(boxes_of(controls), with_bezel) < 0.5).any())


def _long_lines(pixels: Array, length: float) -> Array:
    """The px of upright edges that are at least this long."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8)).max(2)
    along = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 1), np.uint8)).max(2)
    edges = ((steps >= _STEP) & (steps > along)).view(np.uint8)
    mended = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((7, 1), np.uint8))
    run = np.ones((int(length) | 1, 1), np.uint8)
    return np.asarray(cv2.morphologyEx(mended, cv2.MORPH_OPEN, run, borderValue=0) > 0)


def _bezel(colours: Array) -> tuple[int, Array]:
    """On the way into a device: where the first even, dark run ends, and its colour."""
    breaks = np.flatnonzero(np.abs(np.diff(colours, axis=0)).max(1) > _STEP + 2) + 1
    for run in np.split(np.arange(len(colours)), breaks):
        if len(run) >= max(len(colours) / 9, 3) and colours[run].max() <= _DARK:
            return min(int(run[-1]) + 3, len(colours)), np.median(colours[run], axis=0)
    return 0, np.full(3, 255)


def _end(band: Array, bezel: Array, straight: int, depth: int | None) -> int | None:
    """The screen's first row, near where the sides begin. `band` is the device's columns."""
    width = band.shape[1]
    nearest = max(straight - width // 3, 0)
    middle = band[nearest : straight + width // 6, width // 4 : -width // 4]
    rows = nearest + np.flatnonzero(np.median(middle, axis=1).max(1) <= bezel.max() + 3 * _STEP)
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    run = next((each for each in runs if len(each) >= max(width / 110, 2)), None)
    if run is None or run[0] == nearest:
        return None
    corners = band[run[0] + 1, [width // 60, -width // 60]]
    if np.abs(corners - bezel).max(1).min() <= 3 * _STEP:  # They are not round.
        return None
    return int(run[0] + depth if depth else run[-1] + 3)


def _squared(screen: Array, bezel: Array) -> Array:
    """With its round corners filled in."""
    screen = screen.copy()
    reach = min(screen.shape[:2]) // 16
    for corner in (screen, screen[::-1], screen[:, ::-1], screen[::-1, ::-1]):
        diagonal = corner[np.arange(reach), np.arange(reach)].astype(int)
        framed = np.flatnonzero(np.abs(diagonal - bezel).max(1) <= 3 * _STEP)
        if len(framed) and (depth := framed[-1] + 3) < reach:
            radius = int(depth / (1 - 0.5**0.5)) + 2
            ys, xs = np.ogrid[:radius, :radius]
            corner[:radius, :radius][np.hypot(radius - xs, radius - ys) > radius - 3] = diagonal[
                depth
            ]
    return screen


def below_browser(window: Window, density: float) -> Window | None:
    """A browser shows an address in a wide field, and its bars end at the next line across."""
    bars = window.pixels[: round(_BARS_DP * density)]
    step = max(round(density), 1)
    fields = rectangles(np.ascontiguousarray(bars[::step, ::step]), calm=2) * step
    widths, heights = (fields[:, 2:] - fields[:, :2]).T / np.array([[bars.shape[1]], [density]])
    fields = fields[(widths > 0.25) & (widths < 0.96) & (heights > 18) & (heights < 52)]
    for field in (boxes.hull(each) for each in fields):
        if not _shows_address(bars, field, density):
            continue
        steps = np.abs(np.diff(bars[field[3] + step :].astype(np.int16), axis=0)).max(2) >= 3
        lines = np.flatnonzero(steps.mean(1) > 0.8)
        if not len(lines):
            continue
        last = lines[lines <= lines[0] + 2 * step][-1]
        top, spanned = int(field[3] + step + last + 1), np.flatnonzero(steps[lines[0]])
        left, right = int(spanned[0]), int(spanned[-1]) + 1
        if len(window.pixels) - top > _BARS_DP * density:
            x, y, _, bottom = window.box
            box = x + left, y + top, x + right, bottom
            return Window(
                box, np.ascontiguousarray(window.pixels[top:, left:right]), "A browser's frame"
            )
    return None


def _shows_address(pixels: Array, field: Box, density: float) -> bool:
    inset = round(4 * density)
    block = ink.lift(
        pixels,
        (field[0] + 3 * inset, field[1] + inset, field[2] - 3 * inset, field[3] - inset),
        density,
    )
    if not block:
        return False
    # A padlock and a star share the field, at a distance from the address.
    coverage = max(block.lines, key=lambda line: line.coverage.sum()).coverage
    inked = np.flatnonzero(coverage.max(0) > 0.3)
    run = max(np.split(inked, np.flatnonzero(np.diff(inked) > 7 * density) + 1), key=len)
    if len(run) < 20:
        return False
    [(said, _)] = ocr.printed([coverage[:, run[0] : min(run[-1] + 1, run[0] + 30 * len(coverage))]])
    return len(said.split()) <= 2 and any(_ADDRESS.fullmatch(word) for word in said.split())
