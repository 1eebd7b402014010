"""How a design's views relate: what holds what, and what sits next to what."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from layout.base.errors import InputError
from layout.base.geometry import END, START, Axis, Span, span_of
from layout.design import MAX_DEPTH, Design

SCREEN = -1
"""Stands for the screen wherever a view's index is expected."""

_FAR = 1 << 60
_PAIRS_AT_ONCE = 1 << 20


class Scene:
    """Views are known by their index in the design. In `spans`, the screen comes last."""

    def __init__(self, design: Design, parent: list[int] | None = None) -> None:
        self.design = design
        self.density = design.density
        boxes = [view.box for view in design.views] + [(0, 0, *design.size)]
        self.boxes = np.array(boxes, dtype=np.int64)
        self.spans: list[list[Span]] = [[span_of(box, axis) for box in boxes] for axis in Axis]
        self.parent = parent or self._parents()
        self.children: dict[int, list[int]] = {view: [] for view in range(SCREEN, len(self))}
        for view in sorted(range(len(self)), key=lambda view: (boxes[view][1], boxes[view][0])):
            self.children[self.parent[view]].append(view)
        self.levels = self._levels()

    def __len__(self) -> int:
        return len(self.design.views)

    def gaps(self, view: int, axis: Axis) -> tuple[int, int]:
        """The room between a view and each edge of its container."""
        (start, end), (low, high) = self.spans[axis][view], self.spans[axis][self.parent[view]]
        return start - low, high - end

    def ancestors(self, view: int) -> Iterator[int]:
        while (view := self.parent[view]) != SCREEN:
            yield view

    def descendants(self, view: int) -> Iterator[int]:
        """Depth first, in reading order."""
        waiting = self.children[view][::-1]
        while waiting:
            yield (view := waiting.pop())
            waiting += self.children[view][::-1]

    @cached_property
    def order(self) -> list[int]:
        """Containers before their contents, and siblings together in reading order."""
        return [view for level in self.levels for view in level]

    @cached_property
    def rank(self) -> dict[int, int]:
        """Each view's place in `order`."""
        return {view: place for place, view in enumerate(self.order)}

    @cached_property
    def beside(self) -> list[list[list[int | None]]]:
        """By axis, side and view: the nearest sibling that a move that way would run into."""
        return [self._nearest(axis, facing=True) for axis in Axis]

    @cached_property
    def beyond(self) -> list[list[list[int | None]]]:
        """By axis, side and view: the nearest sibling on that side, facing or not."""
        return [self._nearest(axis, facing=False) for axis in Axis]

    @cached_property
    def rows(self) -> list[list[tuple[int, ...]]]:
        """By axis: runs of siblings that follow each other at even gaps."""
        return [list(self._even_runs(axis)) for axis in Axis]

    @cached_property
    def row_of(self) -> list[dict[int, tuple[int, ...]]]:
        return [{view: row for row in rows for view in row} for rows in self.rows]

    def _parents(self) -> list[int]:
        views, count = self.design.views, len(self)
        if any(view.parent is not None for view in views):
            return [SCREEN if v.parent is None else self.design.index[v.parent] for v in views]
        left, top, right, bottom = self.boxes[:count].T
        area = (right - left) * (bottom - top)
        is_text = np.array([view.kind == "text" for view in views], dtype=bool)
        # Larger views hold smaller ones. Of equal boxes, the first holds the rest.
        rank = np.lexsort((np.arange(count), is_text, -area)).argsort()
        _, same_box = np.unique(self.boxes[:count], axis=0, return_inverse=True)
        first = np.full(count, count)
        np.minimum.at(first, same_box, rank)
        can_hold = ~is_text & (area > 0) & (rank == first[same_box])
        parents: list[int] = []
        for part in _chunks(count, count):
            holds = can_hold & (rank < rank[part, None])
            holds &= (left <= left[part, None]) & (right >= right[part, None])
            holds &= (top <= top[part, None]) & (bottom >= bottom[part, None])
            innermost = np.where(holds, rank, -1).argmax(axis=1)
            parents += np.where(holds.any(axis=1), innermost, SCREEN).tolist()
        return parents

    def _levels(self) -> list[list[int]]:
        levels: list[list[int]] = []
        level = self.children[SCREEN]
        while level:
            levels.append(level)
            level = [child for view in level for child in self.children[view]]
        if len(levels) > MAX_DEPTH:
            raise InputError(f"its views nest more than {MAX_DEPTH} deep. Flatten the screen.")
        return levels

    def _nearest(self, axis: Axis, *, facing: bool) -> list[list[int | None]]:
        nearest: list[list[int | None]] = [[None] * len(self), [None] * len(self)]
        parent = np.array(self.parent)
        for group in self._sibling_batches():
            start, end, low, high = self.boxes[group][:, [axis, axis + 2, 1 - axis, 3 - axis]].T
            for part in _chunks(len(group), len(group)):
                apart = np.maximum(low - high[part, None], low[part, None] - high)
                related = (parent[group] == parent[group][part, None]) & (end > start)
                related &= group != group[part, None]
                if facing:
                    related &= apart < 0
                offset = np.abs(low + high - (low + high)[part, None])
                for side, gap in enumerate((start[part, None] - end, start - end[part, None])):
                    distance = (gap + apart.clip(min=0)) * 4096 + offset.clip(max=4095)
                    distance = np.where(related & (gap >= 0), distance, _FAR)
                    found = distance.min(axis=1) < _FAR
                    others = group[distance.argmin(axis=1)]
                    for view, other in zip(
                        group[part][found].tolist(), others[found].tolist(), strict=True
                    ):
                        nearest[side][view] = other
        return nearest

    def _sibling_batches(self) -> Iterator[NDArray[np.int64]]:
        """Whole families, several at a time, since numpy is slow on tiny arrays."""
        batch: list[int] = []
        for siblings in self.children.values():
            if len(siblings) > 1:
                batch += siblings
            if len(batch) >= 64:
                yield np.array(batch)
                batch = []
        if batch:
            yield np.array(batch)

    def _even_runs(self, axis: Axis) -> Iterator[tuple[int, ...]]:
        before, after = self.beside[axis][START], self.beside[axis][END]
        spans = self.spans[axis]
        for first in range(len(self)):
            if before[first] is not None:
                continue
            run = [first]
            while (following := after[run[-1]]) is not None and before[following] == run[-1]:
                run.append(following)
            gaps = [spans[b][START] - spans[a][END] for a, b in pairwise(run)]
            if gaps and after[run[-1]] is None and max(gaps) - min(gaps) <= 1.5 * self.density:
                yield tuple(run)


def _chunks(rows: int, columns: int) -> Iterator[slice]:
    """Row slices that keep a table of all pairs small."""
    step = max(1, _PAIRS_AT_ONCE // max(1, columns))
    return (slice(row, row + step) for row in range(0, rows, step))
