"""What the attribute models are shown, in training and in use."""

from __future__ import annotations

import cv2
import numpy as np

from layout.read.image.boxes import Array

FAMILIES = {
    "Roboto": "sans-serif",
    "Inter": "sans-serif",
    "Open Sans": "sans-serif",
    "Lato": "sans-serif",
    "Arial": "sans-serif",
    "Verdana": "sans-serif",
    "Times New Roman": "serif",
    "Georgia": "serif",
    "Courier New": "monospace",
    "Comic Neue": "cursive",
}
"""The families that are told apart, each with its generic one."""

INKED = 0.3
"""The coverage from which a px belongs to a letter."""
STRIP = (32, 128)
CORNER = 48
"""The side of a corner's patch, in dp."""
OUTSIDE = 12
"""How much of that lies outside the box."""

_INK_ROWS = 24


def strip(line: Array) -> Array:
    """A line's coverage, cropped to its ink, at a fixed height, and repeated to a fixed width."""
    scale = _INK_ROWS / len(line)
    line = line[:, : int(STRIP[1] / scale) + 1].astype(np.float32)
    width = max(round(line.shape[1] * scale), 1)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    line = cv2.resize(line, (width, _INK_ROWS), interpolation=method)
    margin = (STRIP[0] - _INK_ROWS) // 2
    line = np.pad(line, [(margin, margin), (margin, margin)])
    return np.tile(line, (1, STRIP[1] // line.shape[1] + 1))[None, :, : STRIP[1]]


def distance(xs: Array, ys: Array, width: float, height: float, radius: float) -> Array:
    """How far points are outside a rounded box whose top left corner is at the origin."""
    radius = max(min(radius, width / 2, height / 2), 0)
    across = np.abs(xs - width / 2) - width / 2 + radius
    down = np.abs(ys - height / 2) - height / 2 + radius
    beyond = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return np.asarray(beyond + np.minimum(np.maximum(across, down), 0) - radius)


def painted(gap: Array, border: float, behind: Array, line: Array, fill: Array) -> Array:
    """The px of a bordered box, from each one's `distance`."""
    outer, inner = ((0.5 - gap - inset).clip(0, 1)[..., None] for inset in (0, border))
    return np.asarray(behind * (1 - outer) + line * (outer - inner) + fill * inner)
