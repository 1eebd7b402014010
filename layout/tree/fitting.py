"""Constraints that put a view exactly where the design has it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from layout.base.geometry import END, START, Axis, length, snap
from layout.design.scene import SCREEN, Scene
from layout.tree.anchors import (
    Anchor,
    Baseline,
    Between,
    Chain,
    ChainStyle,
    Constraint,
    Link,
    Pin,
    Response,
    Stretch,
)

USUAL_RATIOS = ((1, 1), (4, 3), (3, 2), (16, 9), (2, 1), (21, 9), (3, 4), (2, 3), (9, 16))

_LONGEST_CHAIN = 12


class Fitter:
    """Builds constraints for one view and axis, with margins and biases read off the design."""

    def __init__(self, scene: Scene, view: int, axis: Axis) -> None:
        self.scene, self.view, self.axis = scene, view, axis
        self.spans = scene.spans[axis]
        self.span = self.spans[view]
        self.size = length(self.span)
        self.container = scene.parent[view]

    def fits(self, constraint: Constraint) -> bool:
        first, second = constraint.targets
        width = length(self.scene.spans[Axis.X][self.view])
        return constraint.place(self.spans[first], self.spans[second], width) == self.span

    def anchor(self, side: int, target: int, at: float) -> Anchor:
        offset = self.span[side] - Anchor(target, at).line(self.spans[target])
        return Anchor(target, at, -offset if side else offset)

    def pin(self, side: int, target: int, at: float) -> Pin:
        return Pin(side, self.anchor(side, target, at), self.size)

    def between(self, start: Anchor, end: Anchor, bias: float = 0.5) -> Between | None:
        """At the given bias, with no margin or just one."""
        spare = start.margin + end.margin
        lead = start.margin - bias * spare
        needed = snap(lead / (1 - bias) if lead > 0 else lead / bias)
        for margin in (0, needed, needed - 1, needed + 1):
            first, second = Anchor(*start[:2], max(0, margin)), Anchor(*end[:2], max(0, -margin))
            if self.fits(constraint := Between(first, second, self.size, bias)):
                return constraint
        return None

    def biased(self, target: int) -> Between | None:
        """The room on the view's two sides keeps its proportion."""
        start, end = self.anchor(START, target, START), self.anchor(END, target, END)
        if min(start.margin, end.margin) <= 0:
            return None
        bias = _fraction(start.margin, start.margin + end.margin)
        return self.between(start, end, bias) if 0 < bias < 1 else None

    def scaled(self, target: int) -> Stretch | None:
        """Both edges stay at the same fractions of the target."""
        low, room = self.spans[target][START], length(self.spans[target])
        if not room or self.span[START] < low or self.span[END] > low + room:
            return None
        start, end = (_fraction(edge - low, room) for edge in self.span)
        return Stretch(self.anchor(START, target, start), self.anchor(END, target, end))

    def responding(self, response: Response, target: int = SCREEN) -> Constraint:
        """A constraint on one target alone that has this response to the target's growth."""
        first, second = (round(min(1, max(0, edge)), 4) for edge in response)
        if second - first > 1e-3:
            return Stretch(self.anchor(START, target, first), self.anchor(END, target, second))
        if first in (START, END):
            return self.pin(int(first), target, first)
        start, end = self.anchor(START, target, START), self.anchor(END, target, END)
        return self.between(start, end, first) or self.pin(START, target, first)

    def with_ratio(self, constraint: Constraint) -> Pin | None:
        """The same pin, with a height that follows the width."""
        width = length(self.scene.spans[Axis.X][self.view])
        if not (isinstance(constraint, Pin) and self.axis == Axis.Y and width and self.size):
            return None
        ratios = [usual_ratio(self.scene, self.view) or (width, self.size), (width, self.size)]
        return next(filter(self.fits, (constraint._replace(ratio=a / b) for a, b in ratios)), None)

    def link(self, style: ChainStyle) -> Link | None:
        row = self.scene.row_of[self.axis].get(self.view)
        chain = row and len(row) <= _LONGEST_CHAIN and _chain(self.scene, self.axis, row, style)
        return Link(chain, chain.members.index(self.view)) if chain else None

    def all(self) -> Iterator[Constraint]:
        """What a person might write, using the container and the nearest siblings."""
        scene, axis, view = self.scene, self.axis, self.view
        outer = [self.anchor(side, self.container, side) for side in (START, END)]
        facing: list[list[Anchor]] = []
        for side in (START, END):
            near = dict.fromkeys([scene.beside[axis][side][view], scene.beyond[axis][side][view]])
            facing.append(
                [self.anchor(side, other, 1 - side) for other in near if other is not None]
            )
        pairs = [
            (a, b)
            for a in [outer[START], *facing[START][:1]]
            for b in [outer[END], *facing[END][:1]]
        ]
        for side in (START, END):
            yield from (Pin(side, anchor, self.size) for anchor in [outer[side], *facing[side]])
        for other in self._aligned():
            start, end = (self.anchor(side, other, side) for side in (START, END))
            yield from (Pin(s, a, self.size) for s, a in enumerate((start, end)) if a.margin >= 0)
            if min(start.margin, end.margin) >= 0:
                pairs.append((start, end))
            elif abs(start.margin - end.margin) <= 1 and (centred := self.between(start, end)):
                yield centred
            if axis == Axis.Y and (baseline := self._baseline(other)):
                yield baseline
        for start, end in pairs:
            if self.size:
                yield Stretch(start, end)
            if centred := self.between(start, end):
                yield centred
        extras = [self.biased(self.container), *map(self.link, get_args(ChainStyle))]
        yield from filter(None, extras)

    def _aligned(self) -> list[int]:
        """Siblings to line up with. Only earlier ones, or each pair would want a cycle."""
        scene, across = self.scene, self.axis.other
        near = [
            *(side[self.view] for side in scene.beside[across]),
            scene.beyond[across][START][self.view],
        ]
        rank = scene.rank
        return [o for o in dict.fromkeys(near) if o is not None and rank[o] < rank[self.view]]

    def _baseline(self, other: int) -> Baseline | None:
        own, theirs = self.scene.design.views[self.view], self.scene.design.views[other]
        offset = own.box[1] - theirs.box[1]
        if own.baseline is not None and theirs.baseline is not None:
            shared = offset + own.baseline == theirs.baseline
        else:  # Two single lines of one height, side by side.
            one_line = own.kind == theirs.kind == "text" and self.size <= 32 * self.scene.density
            shared = one_line and self.span == self.spans[other]
        return Baseline(other, offset, self.size) if shared else None


def usual_ratio(scene: Scene, view: int) -> tuple[int, int] | None:
    """A picture's width to height, if it is one that pictures are made in."""
    width, height = (length(scene.spans[axis][view]) for axis in Axis)
    if scene.design.views[view].kind != "image" or not height:
        return None
    return next(((a, b) for a, b in USUAL_RATIOS if abs(width * b / a - height) <= 1), None)


def _fraction(part: int, whole: int) -> float:
    """`part / whole`, with no more digits than it takes to give back the same px."""
    return round(part / whole, max(3, len(str(whole))))


@lru_cache(maxsize=64)
def _chain(scene: Scene, axis: Axis, row: tuple[int, ...], style: ChainStyle) -> Chain | None:
    spans, container = scene.spans[axis], scene.parent[row[0]]
    inner = [spans[b][START] - spans[a][END] for a, b in pairwise(row)]
    gaps = [scene.gaps(row[0], axis)[START], *inner, scene.gaps(row[-1], axis)[END]]
    sizes = tuple(length(spans[view]) for view in row)
    slack = 1.5 * scene.density
    if min(gaps) < 0:
        return None
    if style == "weighted":
        choices = [gaps]
    elif style == "packed" and abs(gaps[0] - gaps[-1]) <= slack:
        choices = [[0, *inner, 0], [gaps[0] - gaps[-1], *inner, 0], [0, *inner, gaps[-1] - gaps[0]]]
    elif style == "spread" and abs(gaps[0] - gaps[-1]) <= slack and min(gaps) > 0:
        choices = [[0] * len(gaps), [gap - min(gaps) for gap in gaps]]
    elif style == "spread_inside" and len(row) > 2 and min(inner) > 0:
        uneven = [gap - min(inner) for gap in inner]
        choices = [[gaps[0], *middle, gaps[-1]] for middle in ([0] * len(inner), uneven)]
    else:
        return None
    for margins in choices:
        chain = Chain(container, row, style, sizes, tuple(margins))
        placed = (
            Link(chain, i).place(spans[container], spans[container], 0) for i in range(len(row))
        )
        if min(margins) >= 0 and list(placed) == [spans[view] for view in row]:
            return chain
    return None
