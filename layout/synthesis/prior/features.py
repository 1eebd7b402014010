"""A screen as the attention model sees it: in dp, and nothing that a design does not hold."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Axis
from layout.design.scene import SCREEN, Scene
from layout.synthesis.prior.responses import ResponseClass, responses
from layout.tree.legibility import fullness

KINDS = ("text", "button", "image", "input", "card", "container", "list", "toggle", "bar")
REVEALED = 2 * 7
"""The width of `reveal`'s rows."""

_LANDMARKS = np.array([0, 8, 16, 24, 48, 56])
_SCALES = np.array([8, 32, 128, 512])


class Tokens(NamedTuple):
    """One row per view, then one for the screen."""

    features: NDArray[np.float32]
    boxes: NDArray[np.float32]
    links: NDArray[np.int64]
    """The rows of the container and of the four nearest siblings, or -1."""


def tokens(scene: Scene) -> Tokens:
    count = len(scene)
    boxes = scene.boxes / scene.density
    parent = np.array([*scene.parent, SCREEN]) % (count + 1)
    beside = np.array(
        [
            [-1 if other is None else other for other in side] + [-1]
            for axis in Axis
            for side in scene.beside[axis]
        ]
    ).T
    columns: list[NDArray[np.floating]] = [_identity(scene, boxes)]
    for axis in Axis:
        columns += _placement(scene, axis, boxes, parent, beside[:, 2 * axis : 2 * axis + 2])
    parent[count] = -1
    return Tokens(
        np.concatenate(columns, axis=1, dtype=np.float32),
        boxes.astype(np.float32),
        np.column_stack([parent, beside]),
    )


def reveal(known: NDArray[np.float64]) -> NDArray[np.float32]:
    """Encode the responses that are already known, `[view, axis, edge]` with NaN for the rest."""
    start, end = known[..., 0], known[..., 1]
    plain = [
        (np.abs(start - a) < 0.02) & (np.abs(end - b) < 0.02)
        for a, b in ((0, 0), (1, 1), (0.5, 0.5), (0, 1))
    ]
    columns = np.stack([~np.isnan(start), start.clip(-1, 2), end.clip(-1, 2), *plain], axis=-1)
    return np.asarray(np.nan_to_num(columns).reshape(*known.shape[:-2], REVEALED), np.float32)


def _identity(scene: Scene, boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    rows = np.zeros((len(scene) + 1, len(KINDS) + 9))
    sizes = boxes[:, 2:] - boxes[:, :2]
    for depth, level in enumerate(scene.levels):
        rows[level, 0] = min(depth, 8) / 4
    for index, view in enumerate(scene.design.views):
        row = rows[index]
        row[1] = min(len(scene.children[index]), 8) / 4
        row[2] = not scene.children[index]
        row[3] = min(len(scene.children[scene.parent[index]]), 12) / 6
        if view.text:
            row[4:6] = 1, min(fullness(view.text, *sizes[index]), 1.5)
        if view.kind in KINDS:
            row[9 + KINDS.index(view.kind)] = 1
    rows[:, 6] = np.log((sizes[:, 0] + 1) / (sizes[:, 1] + 1)) / 2
    rows[:, 7] = np.abs(sizes[:, 0] - sizes[:, 1]) <= 1
    rows[SCREEN, 8] = 1
    return rows


def _placement(
    scene: Scene,
    axis: Axis,
    boxes: NDArray[np.float64],
    parent: NDArray[np.int64],
    beside: NDArray[np.int64],
) -> list[NDArray[np.floating]]:
    start, end = boxes[:, axis], boxes[:, axis + 2]
    screen, size = end[SCREEN], end - start
    before = start - np.where(beside[:, 0] < 0, start[parent], end[beside[:, 0]])
    after = np.where(beside[:, 1] < 0, end[parent], start[beside[:, 1]]) - end
    gaps = np.column_stack(
        [start, screen - end, start - start[parent], end[parent] - end, before, after]
    )
    # How lopsided it sits in the screen, in its container and between its neighbours.
    lean = gaps[:, 0::2] - gaps[:, 1::2]
    room = np.abs(gaps[:, 0::2]) + np.abs(gaps[:, 1::2])
    lengths = np.column_stack([gaps, size])
    applies = np.zeros((len(boxes), 1))
    applies[:-1, 0] = ~np.isnan(responses(scene, axis)[:, ResponseClass.SHARE, 0])
    count = len(boxes)
    return [
        np.tanh(lengths[:, :, None] / _SCALES).reshape(count, -1),
        (np.abs(lengths[:, :, None] - _LANDMARKS) < 0.5).reshape(count, -1) * 1.0,
        (np.abs((lengths + 2) % 4 - 2) < 0.3) * 1.0,
        (np.abs(lean) <= 1) * 1.0,
        np.tanh(lean / 8),
        lean / (room + 1),
        (np.column_stack([start, end, size]) / screen).clip(-1, 2),
        (size / (size[parent] + 1)).clip(max=2)[:, None],
        (beside >= 0) * 1.0,
        applies,
    ]
