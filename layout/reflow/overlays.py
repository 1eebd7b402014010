"""Overlays on a screen that has been rearranged under them."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Box, Span, length
from layout.structure.groups import Structure

_BADGE_DP = 64
"""An overlay up to this size stays where it is, whatever it touches."""


def host_of(structure: Structure, overlay: int) -> int | None:
    """The view in the flow that an overlay covers most."""
    if not (flow := structure.contents[structure.scene.parent[overlay]].flow):
        return None
    box, others = structure.scene.boxes[overlay], structure.scene.boxes[list(flow.views)]
    shared = np.minimum(box[2:], others[:, 2:]) - np.maximum(box[:2], others[:, :2])
    areas = np.maximum(shared, 0).prod(axis=1)
    return flow.views[areas.argmax()] if areas.any() else None


def carried(drawn: Span, height: int, around: Span, now: Span) -> int:
    """An overlay's new top. It keeps to the nearer end of what it lies on, or to the middle."""
    over, under = drawn[0] - around[0], around[1] - drawn[1]
    if abs(over - under) < 2:
        return now[0] + over + (length(now) - height - over - under) // 2
    return now[0] + over if over < under else now[1] - under - height


def colliding(structure: Structure, boxes: Mapping[int, Box]) -> set[int]:
    """The overlays that now hide something, or whose own text is now under something."""
    scene, views = structure.scene, structure.scene.design.views
    before, after = scene.boxes[:-1], np.array([boxes[view] for view in range(len(scene))])
    shows = np.array(
        [not scene.children[i] or bool(v.style and v.style.paints) for i, v in enumerate(views)]
    )
    found = set()
    for overlay in (view for each in structure.contents.values() for view in each.overlays):
        if (after[overlay, 2:] - after[overlay, :2]).max() <= _BADGE_DP * scene.density:
            continue
        own = [overlay, *scene.descendants(overlay)]
        others = shows.copy()
        others[[*own, *scene.ancestors(overlay)]] = False
        if not any(views[view].text for view in own):
            others[overlay:] = False  # It is a backdrop to whatever is drawn later.
        own = [view for view in own if shows[view]]
        if (_overlap(after[own], after[others]) & ~_overlap(before[own], before[others])).any():
            found.add(overlay)
    return found


def _overlap(a: NDArray[np.int64], b: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each pair of a box of `a` and one of `b`."""
    across, down = (
        np.minimum(a[:, None, i + 2], b[:, i + 2]) > np.maximum(a[:, None, i], b[:, i])
        for i in (0, 1)
    )
    return np.asarray(across & down)
