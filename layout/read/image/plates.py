"""The exact edges, colours, border, corners and shadow of a button, a field or a card.

A model reads the four corners. Its answer is then refined: edges and borders by measuring
across each side, and radii by drawing each candidate and comparing it with the px.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from layout import trained
from layout.base.geometry import Box, snap
from layout.design.style import Shadow, Style
from layout.read.image.boxes import Array
from layout.read.image.patches import CORNER, OUTSIDE, distance, painted

_SEEN = 7
"""The least difference in a channel that is a border, and not noise."""


class MeasuredBox(NamedTuple):
    box: Box
    style: Style


class _Side(NamedTuple):
    edge: int
    border: int
    line: Array
    """The colours of the border, and of what lies just inside and outside it."""
    fill: Array
    behind: Array
    step: float


def hex_of(colour: Array) -> str:
    return "#" + bytes(np.round(colour).clip(0, 255).astype(np.uint8)).hex()


def commonest(colours: Array) -> Array:
    """The median of the largest cluster, which a caption or an icon can't pull."""
    colours = colours.reshape(-1, 3)
    colours = colours[:: len(colours) // 20_000 + 1]
    bins = (colours // 8).astype(np.int32) @ (1024, 32, 1)
    return np.asarray(np.median(colours[bins == np.bincount(bins).argmax()], axis=0))


def measure(pixels: Array, rough: Box, density: float) -> MeasuredBox:
    guesses = _read_corners(pixels, rough, density)
    seen = guesses[:, 5] > 0
    shifts = guesses[:, :2] * density * seen[:, None]
    # The corners are clockwise from the top left, and each side has two.
    pairs = [(0, 3), (0, 1), (1, 2), (2, 3)]
    moves = [
        shifts[pair, side % 2].sum() / max(seen[list(pair)].sum(), 1)
        for side, pair in enumerate(pairs)
    ]
    box = _inside(np.array(rough) + np.array(moves) * (1, 1, -1, -1), rough, pixels)
    radius = float(np.median(guesses[:, 2]).clip(0) * density)
    sides = [_measure_side(pixels, box, side, radius, density) for side in range(4)]
    seen_sides = [side.step > 1 for side in sides]
    box = _inside(np.where(seen_sides, [side.edge for side in sides], rough), box, pixels)

    fill = commonest(pixels[box[1] : box[3], box[0] : box[2]])
    widths = [side.border for side in sides]
    if sum(map(bool, widths)) >= 3:
        widths = [int(np.median([width for width in widths if width]))] * 4
    elif np.median(guesses[:, 3]) > 0.6 and seen.all() and any(widths):
        widths = [max(widths)] * 4
    elif max(side.step for side in sides if not side.border) > 3 * _SEEN:
        widths = [0] * 4  # One darker side of a filled box is its shadow or a bevel.
    lines = [side.line for side in sides if side.border]
    radii = [
        _fit_radius(pixels, box, corner, sides, widths, guesses, density) for corner in range(4)
    ]
    shadowed = np.median(guesses[:, 6]) > 0 and sum(seen_sides) > 2
    style = {
        "background": hex_of(fill),
        "border_color": hex_of(np.median(lines, axis=0)) if any(widths) else None,
        "border_width": widths,
        "radius": _agreed(radii, box, density) if sum(seen_sides) > 2 else 0,
        "shadows": _shadow(pixels, box, np.median(guesses[:, 4]) * density) if shadowed else (),
    }
    return MeasuredBox(box, Style.model_validate(style))


def _inside(edges: Array, fallback: Box, pixels: Array) -> Box:
    left, top, right, bottom = map(snap, edges.clip(0, pixels.shape[1::-1] * 2))
    return (left, top, right, bottom) if min(right - left, bottom - top) >= 4 else fallback


def _window(pixels: Array, box: Box, corner: int, outside: int, inside: int) -> Array:
    """A corner, mirrored to be the top left one. The picture's rim goes on beyond it."""
    steps = np.arange(-outside, inside)
    xs = box[2] - 1 - steps if corner in (1, 2) else box[0] + steps
    ys = box[3] - 1 - steps if corner in (2, 3) else box[1] + steps
    return np.asarray(pixels[np.ix_(ys.clip(0, len(pixels) - 1), xs.clip(0, pixels.shape[1] - 1))])


def _read_corners(pixels: Array, box: Box, density: float) -> Array:
    outside, inside = round(OUTSIDE * density), round((CORNER - OUTSIDE) * density)
    windows = (_window(pixels, box, corner, outside, inside) for corner in range(4))
    patches = [cv2.resize(each, (CORNER, CORNER), interpolation=cv2.INTER_AREA) for each in windows]
    planes = np.stack(patches).transpose(0, 3, 1, 2).astype(np.float32)
    return trained.run("corner.onnx", {"patches": planes})[0]


def _measure_side(pixels: Array, box: Box, side: int, radius: float, density: float) -> _Side:
    """From the colours met on the way in, averaged along the straight part of the side."""
    reach, thickest = round(2 * density) + 1, round(4 * density) + 1
    inward = -1 if side > 1 else 1
    rows = pixels if side % 2 else pixels.swapaxes(0, 1)
    start, end = (box[0], box[2]) if side % 2 else (box[1], box[3])
    trim = int(min(radius + density, (end - start) / 2 - 1.5))
    steps = np.arange(-reach - 2, reach + thickest + 3)
    at = (box[side] - (side > 1) + inward * steps).clip(0, len(rows) - 1)
    band = rows[at, start + max(trim, 0) : end - max(trim, 0)].astype(np.int16)
    profile = np.median(band, axis=1)
    # An edge runs all along the side, where a caption or an icon covers only a part.
    jumps = np.percentile(np.abs(np.diff(band, axis=0)).max(2), 15, axis=1)
    jumps = np.minimum(jumps, np.abs(np.diff(profile, axis=0)).max(1))

    # A jump at `first - 1` leads to the box's first px. One far from the guess needs to be clear.
    near = np.arange(2, 2 * reach + 3)
    weighed = np.sqrt(jumps[near - 1]) / (1 + (steps[near] / (1.5 * density)) ** 2)
    first = int(near[weighed.argmax()]) if weighed.max() > 1 else reach + 2
    for outer in range(first - 1, max(first - reach, 1), -1):  # That may be a border's inside.
        even = jumps[outer : first - 1].max(initial=0) < _SEEN
        if even and jumps[outer - 1] > max(_SEEN, 0.3 * jumps[first - 1], 3 * jumps[outer - 2]):
            first = outer if _is_line(profile[outer - 1], profile[outer], profile[first]) else first
            break
    inner = jumps[first : first + thickest]
    border = int(inner.argmax()) + 1 if inner.max() >= _SEEN else 0
    behind, fill = profile[first - 1], profile[min(first + border + 1, len(profile) - 1)]
    line = profile[first : first + max(border, 1)]
    line = line[np.abs(line - fill).max(1).argmax()]
    if border and not _is_line(behind, line, fill):
        border = 0
    edge = box[side] + inward * int(steps[first])
    return _Side(edge, border, line, fill, behind, float(jumps[first - 1]))


def _is_line(behind: Array, line: Array, fill: Array) -> bool:
    """An edge that falls between px leaves a blend of its two sides, which is no border."""
    span = fill - behind
    share = np.clip((line - behind) @ span / max(span @ span, 1), 0, 1)
    off_blend = np.abs(behind + share * span - line).max()
    return bool(off_blend >= max(_SEEN, 0.09 * np.abs(span).max()))


def _fit_radius(
    pixels: Array,
    box: Box,
    corner: int,
    sides: list[_Side],
    widths: list[int],
    guesses: Array,
    density: float,
) -> float:
    width, height = box[2] - box[0], box[3] - box[1]
    number = 1 if corner < 2 else 3
    side, maximum = sides[number], min(width, height) / 2
    guess = min(max(guesses[corner, 2], 0) * density, maximum)
    if side.step < 3:
        return guess if guesses[corner, 5] > 0 else 0
    if guess < 24 * density:  # The model sees no larger corner whole.
        maximum = min(maximum, guess * 1.5 + 4 * density)
    span = max(int(maximum), 2)
    window = _window(pixels, box, corner, 0, span)
    ys, xs = np.mgrid[:span, :span] + 0.5
    radii = np.linspace(0, maximum, min(int(2 * maximum) + 1, 41))
    errors = np.zeros(len(radii))
    for place, radius in enumerate(radii):
        gap = distance(xs, ys, width, height, radius)
        drawn = painted(gap, widths[number], side.behind, side.line, side.fill)
        errors[place] = np.abs(drawn - window).sum() / side.step
    return float(radii[(errors + 0.3 * np.abs(radii - guess)).argmin()])


def _agreed(radii: list[float], box: Box, density: float) -> list[float]:
    """Corners are alike, unless one end is square, as in a group of buttons."""

    def whole(radius: float) -> float:
        maximum = min(box[2] - box[0], box[3] - box[1]) / 2
        return maximum if radius > 0.88 * maximum else snap(radius / density) * density

    left, right = (radii[0] + radii[3]) / 2, (radii[1] + radii[2]) / 2
    if min(left, right) < density and min(sorted(radii)[2:]) > 2.5 * density:
        return [whole(each) * (each >= density) for each in (left, right, right, left)]
    return [whole(float(np.median(radii)))] * 4


def _shadow(pixels: Array, box: Box, blur: float) -> list[Shadow]:
    """The blur is the model's. The darkness above and below gives the strength and the drop."""
    steps = np.arange(round(max(blur, 2) * 1.3) + 2)
    darkness = []
    for rows in (box[1] - 1 - steps, box[3] + steps):
        grey = np.median(pixels[rows.clip(0, len(pixels) - 1), box[0] : box[2]], axis=1).mean(1)
        darkness.append(1 - grey[0] / max(grey.max(), 1))
    above, below = darkness
    alpha = min(above + below, 0.6)
    if alpha < 0.02:
        return []
    drop = round(float((below - above) / (below + above) * blur * 0.4))
    return [Shadow(color=f"#000000{round(255 * alpha):02x}", y=drop, blur=round(max(blur, 1)))]
