"""What the structure model sees of a family: a container's box, and the boxes in it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.design.scene import SCREEN, Scene

WINDOW = 32
"""Attention is quadratic, so a larger family is read in stretches of this many."""


class Placed(IntEnum):
    """How a view lies among its siblings."""

    ROW = 0
    COLUMN = 1
    OVERLAID = 2


class Widens(IntEnum):
    """What a view does as its container widens."""

    START = 0
    END = 1
    CENTRE = 2
    STRETCH = 3
    SHARE = 4
    """It takes a part of the growth."""
    DRIFT = 5
    """It keeps its width, and moves by some other part of the growth."""


_PLAIN = {
    Widens.START: (0, 0),
    Widens.END: (1, 1),
    Widens.CENTRE: (0.5, 0.5),
    Widens.STRETCH: (0, 1),
}


def widening(response: tuple[float, float], slack: float = 1e-3) -> Widens:
    """The class of a response to the container's growth."""
    for widens, (start, end) in _PLAIN.items():
        if max(abs(response[0] - start), abs(response[1] - end)) <= slack:
            return widens
    return Widens.SHARE if response[1] - response[0] > slack else Widens.DRIFT


class Family(NamedTuple):
    """One row for each view, and a last one for their container."""

    views: list[int]
    features: NDArray[np.float32]
    boxes: NDArray[np.float32]
    """In dp, from the container's corner."""
    links: NDArray[np.int64]
    """The rows of the container and of the four nearest neighbours, or -1."""


def families(scene: Scene) -> Iterator[Family]:
    own = _own_features(scene)
    neighbours = [side for axis in scene.beside for side in axis]
    for container, children in scene.children.items():
        windows = math.ceil(len(children) / WINDOW)
        for number in range(windows):
            cuts = [(number + end) * len(children) // windows for end in (0, 1)]
            views = children[cuts[0] : cuts[1]]
            rows = {view: row for row, view in enumerate(views)}
            links = [
                [
                    len(views),
                    *(-1 if (n := s[view]) is None else rows.get(n, -1) for s in neighbours),
                ]
                for view in views
            ]
            in_px = scene.boxes[[*views, container]] - np.tile(scene.boxes[container, :2], 2)
            boxes = (in_px / scene.density).astype(np.float32)
            features = np.hstack([own[[*views, container]], _among_siblings(boxes)])
            yield Family(views, features.astype(np.float32), boxes, np.array([*links, [-1] * 5]))


def _own_features(scene: Scene) -> NDArray[np.float64]:
    boxes = scene.boxes / scene.density
    outer = boxes[[*scene.parent, SCREEN]]
    size, outer_size = (np.maximum(each[:, 2:] - each[:, :2], 1) for each in (boxes, outer))
    before, after = boxes[:, :2] - outer[:, :2], outer[:, 2:] - boxes[:, 2:]
    gaps = np.hstack([before, after, before - after])
    inside = np.zeros((len(boxes), 4))
    for view, children in scene.children.items():
        if children:
            low, high = boxes[children, :2].min(axis=0), boxes[children, 2:].max(axis=0)
            inside[view] = *(low - boxes[view, :2]), *(boxes[view, 2:] - high)
    counts = np.array([len(scene.children[view]) for view in [*range(len(scene)), SCREEN]])
    page = size[SCREEN, 0]
    return np.column_stack(
        [
            np.log(size) / 4 - 1,
            np.tanh(np.log(size[:, 0] / size[:, 1]) / 2),
            np.abs(size[:, 0] - size[:, 1]) < 1.5,
            np.minimum(size / outer_size, 1.5),
            np.clip(before / outer_size, -1, 1),
            np.abs(gaps) < 1.25,
            gaps[:, :4] < -1.25,
            np.tanh(gaps / 24),
            np.tanh(gaps / 200),
            np.tanh(inside / 16),
            np.tanh(inside / 128),
            counts == 0,
            np.log1p(counts) / 2,
            np.minimum(size[:, 0] / page, 1.5),
            np.abs(boxes[:, 0] + boxes[:, 2] - page) < 3,
            np.tanh(boxes[:, 1] / 200),
            np.full(len(boxes), page < 600),
        ]
    )


def _among_siblings(boxes: NDArray[np.float32]) -> NDArray[np.float64]:
    low, high = boxes[:-1, :2], boxes[:-1, 2:]
    size = np.maximum(high - low, 1)
    shared = np.minimum(high, high[:, None]) - np.maximum(low, low[:, None])
    others = ~np.eye(len(low), dtype=bool)
    level, crossing = (shared[..., 1] > 2) & others, shared[..., 0] > 2
    area = size.prod(axis=1)
    covered = shared.clip(min=0).prod(axis=2) * others / area[:, None]
    columns = [
        (level & ~crossing).any(axis=1),
        np.log1p((level & ~crossing).sum(axis=1)),
        np.log1p((level & crossing).sum(axis=1)),
        (level & crossing & (area > area[:, None])).any(axis=1),
        covered.max(axis=1),
        covered.max(axis=0),
        *(((np.abs(size - size[:, None]) < 1.5) & others[..., None]).any(axis=1).T),
        np.full(len(low), math.log(len(low)) / 2),
        np.ones(len(low)),
    ]
    return np.vstack([np.column_stack(columns), np.zeros(len(columns))])
