"""Arithmetic on arrays of boxes: `[box, (left, top, right, bottom)]`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from layout.base.geometry import Box, snap

Array = NDArray[Any]


def as_boxes(boxes: ArrayLike) -> Array:
    return np.asarray(boxes, dtype=np.float64).reshape(-1, 4)


def areas(boxes: ArrayLike) -> Array:
    left, top, right, bottom = as_boxes(boxes).T
    return np.asarray(np.maximum(right - left, 0) * np.maximum(bottom - top, 0))


def shared(first: ArrayLike, second: ArrayLike) -> Array:
    """The area that each of the first has in common with each of the second."""
    a, b = as_boxes(first)[:, None], as_boxes(second)[None]
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    return np.asarray(np.maximum(sides, 0).prod(-1))


def iou(first: ArrayLike, second: ArrayLike) -> Array:
    common = shared(first, second)
    return np.asarray(common / np.maximum(areas(first)[:, None] + areas(second) - common, 1e-9))


def within(inner: ArrayLike, outer: ArrayLike) -> Array:
    """The share of each inner box that lies in each outer one."""
    return np.asarray(shared(inner, outer) / np.maximum(areas(inner), 1e-9)[:, None])


def transformed(boxes: ArrayLike, matrix: Array) -> Array:
    """The upright hulls of boxes under a 3x3 projection."""
    corners = as_boxes(boxes)[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
    moved = corners @ matrix[:, :2].T + matrix[:, 2]
    points = moved[..., :2] / moved[..., 2:]
    return np.concatenate([points.min(1), points.max(1)], 1)


def untransformed(hulls: ArrayLike, matrix: Array) -> Array:
    """The boxes of which these are the hulls. Taking hulls both ways would swell a slanted box."""
    hulls = as_boxes(hulls)
    swollen = found = transformed(hulls, np.linalg.inv(matrix))
    for _ in range(3):  # Newton's method.
        now = transformed(found, matrix)
        slopes = np.stack([transformed(found + nudge, matrix) - now for nudge in np.eye(4)], 2)
        found = found + (np.linalg.pinv(slopes) @ (hulls - now)[..., None])[..., 0]
        found = np.where((found[:, 2:] > found[:, :2] + 4).all(1, keepdims=True), found, swollen)
    return found


def placement(scale_x: float, scale_y: float, left: float = 0, top: float = 0) -> Array:
    """The projection that scales, and then puts the origin at a point."""
    return np.array([[scale_x, 0, left], [0, scale_y, top], [0, 0, 1]], dtype=np.float64)


def hull(boxes: ArrayLike) -> Box:
    edges = as_boxes(boxes)
    left, top, right, bottom = map(snap, (*edges[:, :2].min(0), *edges[:, 2:].max(0)))
    return left, top, right, bottom
