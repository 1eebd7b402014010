"""Which view of one design is which of another, once layers have been changed, added or removed."""

from __future__ import annotations

import math
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from layout.design import Design, View
from layout.design.scene import Scene

_MAX_PAIRS = 4_000_000
"""Past this, only views that have not changed are matched."""
_BUCKETS = 512
_WORDS, _SIZE, _PLACE = 1.3, 0.7, 1.0
_SHAPE, _PICTURE, _SAME_NAME = 0.3, 0.8, 0.6
_DIFFERENCES = {"id": 0.4, "name": 0.2, "kind": 1.0, "component": 0.5, "source_id": 1.0}
_FRAME_DIFFERENCES = {"name": 0.15, "kind": 0.9, "component": 0.1}
_UNRELATED, _UNRELATED_IN_FRAMES = 2.4, 1.1
"""Two views that differ by more than this are not the same."""
_NEAR_DP = 200


def matched(old: Design, new: Design) -> dict[str, str]:
    """For each id of `old` whose view is still there, its id in `new`."""
    pairs: dict[str, str] = {}
    keys: list[Callable[[View], Hashable]] = [
        lambda view: view.source_id,
        lambda view: view.text and (view.id, view.kind, view.text),
    ]
    for key in keys:
        before, after = (
            _unique([view for view in design.views if view.id not in taken], key)
            for design, taken in ((old, set(pairs)), (new, set(pairs.values())))
        )
        pairs |= {view.id: after[value].id for value, view in before.items() if value in after}
    rows, columns = (
        [index for index, view in enumerate(design.views) if view.id not in taken]
        for design, taken in ((old, set(pairs)), (new, set(pairs.values())))
    )
    if len(rows) * len(columns) > _MAX_PAIRS:
        left = {new.views[column].id for column in columns}
        return pairs | {name: name for row in rows if (name := old.views[row].id) in left}
    return pairs | _assigned(old, rows, new, columns, _differences, _UNRELATED)


def matched_frames(design: Design, frame: Design) -> dict[str, str]:
    """The same for a frame of another width, where sizes and places say little."""
    rows, columns = (range(len(each.views)) for each in (design, frame))
    if len(rows) * len(columns) > _MAX_PAIRS:
        return {view: view for view in design.index if view in frame.index}
    return _assigned(design, rows, frame, columns, _frame_differences, _UNRELATED_IN_FRAMES)


def _assigned(
    old: Design,
    rows: Sequence[int],
    new: Design,
    columns: Sequence[int],
    differences: Callable[[Design, Sequence[int], Design, Sequence[int]], NDArray[np.float64]],
    limit: float,
) -> dict[str, str]:
    if not (rows and columns):
        return {}
    from scipy.optimize import linear_sum_assignment

    costs = np.minimum(differences(old, rows, new, columns), limit)
    return {
        old.views[rows[row]].id: new.views[columns[column]].id
        for row, column in zip(*linear_sum_assignment(costs), strict=True)
        if costs[row, column] < limit
    }


def _unique(views: Sequence[View], key: Callable[[View], Hashable]) -> dict[Hashable, View]:
    counts = Counter(map(key, views))
    return {value: view for view in views if (value := key(view)) and counts[value] == 1}


def _contents(
    old: Design, rows: Sequence[int], new: Design, columns: Sequence[int], fields: dict[str, float]
) -> NDArray[np.float64]:
    """How far each pair differs in its words, and in these fields."""
    words = _words(old)[rows], _words(new)[columns]
    has_words = np.logical_or.outer(words[0].any(axis=1), words[1].any(axis=1))
    costs = _WORDS * (1 - words[0] @ words[1].T) * has_words
    for name, cost in fields.items():
        first, second = (
            np.array([getattr(design.views[view], name) or "" for view in views])
            for design, views in ((old, rows), (new, columns))
        )
        costs += cost * (first[:, None] != second)
    return np.asarray(costs)


def _frame_differences(
    design: Design, rows: Sequence[int], frame: Design, columns: Sequence[int]
) -> NDArray[np.float64]:
    costs = _contents(design, rows, frame, columns, _FRAME_DIFFERENCES)
    scenes = Scene(design), Scene(frame)
    # How far through the reading order each comes, and how much it holds.
    ranks = [np.array([scene.rank[v] for v in range(len(scene))]) / len(scene) for scene in scenes]
    held = [np.log1p([len(list(s.descendants(v))) for v in range(len(s))]) for s in scenes]
    apart = np.abs(np.subtract.outer(*ranks))
    own, others = (_unique(each.views, lambda view: view.name) for each in (design, frame))
    for name in own.keys() & others.keys():
        costs[design.index[own[name].id], frame.index[others[name].id]] -= _SAME_NAME
    # A picture is seldom redrawn as a plain box, or in quite another shape.
    shapes = [np.array([_picture_shape(view) for view in each.views]) for each in (design, frame)]
    costs += np.nan_to_num(_SHAPE * np.abs(np.subtract.outer(*shapes)))
    costs += _PICTURE * np.not_equal.outer(*map(np.isnan, shapes))
    return np.asarray(costs + apart + apart**2 + 0.4 * np.abs(np.subtract.outer(*held)))


def _picture_shape(view: View) -> float:
    left, top, right, bottom = view.box
    has_picture = view.style and view.style.picture
    return math.log((1 + right - left) / (1 + bottom - top)) if has_picture else math.nan


def _differences(
    old: Design, rows: Sequence[int], new: Design, columns: Sequence[int]
) -> NDArray[np.float64]:
    costs = _contents(old, rows, new, columns, _DIFFERENCES)
    before, after = (
        np.array([design.views[view].box for view in views]) / design.density
        for design, views in ((old, rows), (new, columns))
    )
    for axis in (0, 1):
        sizes = [np.log(8 + boxes[:, axis + 2] - boxes[:, axis]) for boxes in (before, after)]
        costs += _SIZE * np.minimum(1, np.abs(sizes[0][:, None] - sizes[1]))
        # Squared, so that rows which have all moved down keep their order.
        moved = ((before[:, None, axis] - after[:, axis]) / _NEAR_DP) ** 2
        costs += _PLACE * moved / (1 + moved)
    return np.asarray(costs)


def _words(design: Design) -> NDArray[np.float64]:
    """For each view, a unit vector of the runs of three letters in it and in all that it holds."""
    scene, counts = Scene(design), np.zeros((len(design.views), _BUCKETS))
    for index, view in enumerate(design.views):
        text = f" {view.text.casefold()[:200]} " if view.text else ""
        for at in range(len(text) - 2):
            counts[index, zlib.crc32(text[at : at + 3].encode(errors="replace")) % _BUCKETS] += 1
    for level in reversed(scene.levels):
        for index in (each for each in level if scene.parent[each] >= 0):
            counts[scene.parent[index]] += counts[index]
    return np.asarray(counts / np.maximum(1e-9, np.linalg.norm(counts, axis=1, keepdims=True)))
