"""The ways in which a view commonly answers a growing screen."""

from __future__ import annotations

from enum import IntEnum
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Axis, length
from layout.design.scene import Scene
from layout.tree.anchors import Response


class ResponseClass(IntEnum):
    """The classes that the attention model tells apart."""

    START = 0
    END = 1
    CENTRE = 2
    STRETCH = 3
    FIRST_HALF = 4
    SECOND_HALF = 5
    QUARTER = 6
    THREE_QUARTERS = 7
    SHARE = 8
    """Takes its share of a row's growth."""
    SPREAD = 9
    SPREAD_INSIDE = 10
    SCALE = 11
    """Both edges stay at the same fractions of the screen."""
    FLOAT = 12
    """Its centre stays at the same fraction of the screen."""
    BIAS = 13
    """The room on its two sides keeps its proportion."""
    INSET_BIAS = 14
    """Likewise, inside the usual small margin."""
    OTHER_RIGID = 15
    OTHER_ELASTIC = 16


PLAIN: dict[ResponseClass, Response] = {
    ResponseClass.START: (0, 0),
    ResponseClass.END: (1, 1),
    ResponseClass.CENTRE: (0.5, 0.5),
    ResponseClass.STRETCH: (0, 1),
}
_FIXED = PLAIN | {
    ResponseClass.FIRST_HALF: (0, 0.5),
    ResponseClass.SECOND_HALF: (0.5, 1),
    ResponseClass.QUARTER: (0.25, 0.25),
    ResponseClass.THREE_QUARTERS: (0.75, 0.75),
}
INSET_DP = 8


def responses(scene: Scene, axis: Axis) -> NDArray[np.float64]:
    """What each class means for each view, as `[view, class, edge]`; NaN where it can't apply."""
    table = np.full((len(scene), len(ResponseClass), 2), np.nan)
    table[:, list(_FIXED)] = list(_FIXED.values())
    edges = scene.boxes[:-1, [axis, axis + 2]]
    start, end = edges.T
    screen = scene.design.size[axis]
    table[:, ResponseClass.SCALE] = edges / screen
    table[:, ResponseClass.FLOAT] = ((start + end) / 2 / screen)[:, None]
    for kind, inset in (
        (ResponseClass.BIAS, 0),
        (ResponseClass.INSET_BIAS, INSET_DP * scene.density),
    ):
        spare = screen - (end - start) - 2 * inset
        table[:, kind] = ((start - inset) / np.where(spare > 0, spare, np.nan))[:, None]
    for row in scene.rows[axis]:
        sizes = [length(scene.spans[axis][view]) for view in row]
        shares = [total / sum(sizes) for total in accumulate(sizes, initial=0)]
        for place, view in enumerate(row):
            table[view, ResponseClass.SHARE] = shares[place : place + 2]
            table[view, ResponseClass.SPREAD] = (place + 1) / (len(row) + 1)
            table[view, ResponseClass.SPREAD_INSIDE] = place / (len(row) - 1)
    table[((table < 0) | (table > 1)).any(axis=2)] = np.nan
    return table
