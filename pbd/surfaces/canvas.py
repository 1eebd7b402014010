"""Moving and resizing a view on one device, with snapping."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from layout import Axis, Box, Layout, Size
from layout.base.geometry import END, START, Span, length, snap, span_of, with_span
from layout.changes import COMMON, Situation
from layout.tree.fitting import Fitter

BOTH = (START, END)
Edges = tuple[int, ...]
"""The edges that an edit moves: both to move a view, and one to resize it."""

_MARGINS = (0, 8, 16, 24, 32)
_GRID_DP = 4


class Stop(NamedTuple):
    """A place that a dragged view snaps to."""

    span: Span
    words: str
    pull: float
    """How far it attracts, as a multiple of the pointer's precision."""


class Draft:
    """One view's box while it is being edited. Nothing is fixed until the draft is committed."""

    def __init__(self, layout: Layout, view: str, size: Size) -> None:
        self.layout, self.view, self.size = layout, view, size
        self.original = self.box = layout.boxes(*size)[view]
        self.is_exact = False
        """True if the box was typed, and not placed by hand."""
        self.snapped: dict[Axis, str] = {}
        self._index, self._spans = layout.design.index[view], layout.spans(size)

    @property
    def axes(self) -> list[Axis]:
        """The axes on which it has changed."""
        return [a for a in Axis if span_of(self.box, a) != span_of(self.original, a)]

    def drag(self, start: Box, axis: Axis, edges: Edges, by: float, precision: float) -> None:
        """Move edges `by` px from `start`, for a pointer that is exact to `precision` px."""
        origin = span_of(start, axis)
        if not by:
            self._set(axis, Stop(origin, "", 0))
            return
        goal = origin[edges[0]] + by
        stops = [s for s in self._stops(axis, edges, origin) if s.span != origin]
        # A stop with more pull wins over a nearer one, as the pointer can't tell them apart.
        near = [s for s in stops if abs(s.span[edges[0]] - goal) <= s.pull * precision]
        best = min(near, key=lambda s: (-s.pull, abs(s.span[edges[0]] - goal)), default=None)
        self._set(axis, best or self._on_grid(origin, edges, goal))

    def step(self, axis: Axis, edges: Edges, by: float, *, leap: bool = False) -> None:
        """Move edges `by` px, or to a stop that comes first. A leap goes to the next behaviour."""
        now = span_of(self.box, axis)
        ahead = [
            (abs(distance), -stop.pull, stop)
            for stop in self._stops(axis, edges, now)
            if (distance := stop.span[edges[0]] - now[edges[0]]) * by > 0
            and (stop.pull >= 1 if leap else abs(distance) <= abs(by))
        ]
        if ahead or not leap:
            self._set(
                axis, min(ahead)[2] if ahead else self._on_grid(now, edges, now[edges[0]] + by)
            )

    def _set(self, axis: Axis, stop: Stop) -> None:
        self.box = with_span(self.box, axis, stop.span)
        self.snapped[axis] = stop.words

    def _on_grid(self, span: Span, edges: Edges, goal: float) -> Stop:
        grid = _GRID_DP * self.layout.design.density
        return Stop(_moved(span, edges, edges[0], snap(snap(goal / grid) * grid)), "", 0)

    def _stops(self, axis: Axis, edges: Edges, span: Span) -> Iterator[Stop]:
        scene, spans, view = self.layout.scene_at(self.size), self._spans[axis], self._index
        usual = self.layout.constraint(self.size, view, axis)
        situation = Situation(Fitter(scene, view, axis), usual, spans, self.box[2] - self.box[0])
        for change, prior in COMMON.items():
            if prior < 0.3 or (place := situation.under(change)) is None:
                continue
            if edges != BOTH:
                place = _moved(span, edges, edges[0], place[edges[0]])
            elif length(place) != length(span):
                continue
            yield Stop(place, change.words(axis), 1 + prior / 2)

        container = scene.parent[view]
        (low, high), name = spans[container], self.layout.name(container)
        if edges == BOTH:
            centred = low + int((high - low - length(span)) / 2 + 0.5)
            yield Stop(_moved(span, edges, START, centred), f"centred in {name}", 1)
        for side in edges:
            inward, edge = -1 if side else 1, axis.edges[side]
            for margin in _MARGINS:
                line = spans[container][side] + inward * snap(margin * scene.density)
                yield Stop(
                    _moved(span, edges, side, line), f"{margin} dp from the {edge} of {name}", 0.6
                )
            for other in scene.children[container]:
                if other != view:
                    words = f"level with the {edge} of {self.layout.name(other)}"
                    yield Stop(_moved(span, edges, side, spans[other][side]), words, 0.55)
            # A view may also go under the one that it stands beside.
            neighbours = [scene.beside[axis][side][view]]
            neighbours += [scene.beside[Axis.X][START][view]] * (axis == Axis.Y and side == START)
            for beside in (each for each in neighbours if each is not None):
                for margin in _MARGINS[:3]:
                    line = spans[beside][1 - side] + inward * snap(margin * scene.density)
                    words = f"{margin} dp from {self.layout.name(beside)}"
                    yield Stop(_moved(span, edges, side, line), words, 0.5)


def _moved(span: Span, edges: Edges, side: int, to: int) -> Span:
    """The span with `side` at `to`. A resized one keeps at least a px."""
    if edges == BOTH:
        return span[0] + to - span[side], span[1] + to - span[side]
    return (span[0], max(to, span[0] + 1)) if side else (min(to, span[1] - 1), span[1])
