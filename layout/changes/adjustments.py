"""Changes that put a view somewhere else than the design does, and so need a breakpoint."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from layout.base.geometry import END, START, Axis, Span, length
from layout.changes.kind import DIRECTION, Dp, Family, Kind, Situation, Use, px
from layout.check.robustness import USUAL_MARGINS
from layout.tree.anchors import Anchor, Between, Constraint, Pin, Stretch, shifted
from layout.tree.fitting import Fitter


@dataclass(frozen=True)
class Place(Kind):
    """Set margins in the container, and a size. With no margins, the view is centred."""

    start: Dp | None = None
    end: Dp | None = None
    size: Dp | None = None
    change: Literal["place"] = field(default="place", repr=False)

    lengths = ("start", "end", "size")

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        start = Anchor(fitter.container, START, px(self.start or 0, fitter))
        end = Anchor(fitter.container, END, px(self.end or 0, fitter))
        size = fitter.size if self.size is None else max(0, px(self.size, fitter))
        if self.start is None:
            return Between(start, end, size) if self.end is None else Pin(END, end, size)
        return Pin(START, start, size) if self.end is None else Stretch(start, end)

    def words(self, axis: Axis) -> str:
        margins = zip(axis.edges, (self.start, self.end), strict=True)
        parts = [f"a {m:.4g} dp {edge} margin" for edge, m in margins if m is not None]
        where = f"have {' and '.join(parts)}" if parts else f"sit centred {DIRECTION[axis]}"
        return (
            where
            if self.size is None
            else f"{where}, with a {axis.dimension} of {self.size:.4g} dp"
        )

    @classmethod
    def families(cls) -> list[Family]:
        return [
            Family(partial(_places, round_margins=True), 0.25, Use.ADJUSTMENT),
            Family(partial(_places, round_margins=False), 0.01, Use.ADJUSTMENT),
        ]


@dataclass(frozen=True)
class Align(Kind):
    """Line one edge up with the same edge of a sibling."""

    side: Annotated[int, Field(ge=START, le=END)]
    target: str
    change: Literal["align"] = field(default="align", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        other = fitter.scene.design.index.get(self.target)
        if other is None or other == fitter.view or fitter.scene.parent[other] != fitter.container:
            return None
        return Pin(self.side, Anchor(other, self.side), fitter.size)

    def words(self, axis: Axis) -> str:
        return f"line up with the {axis.edges[self.side]} of {self.target}"

    @classmethod
    def families(cls) -> list[Family]:
        return [Family(_alignments, 0.1, Use.ADJUSTMENT)]


@dataclass(frozen=True)
class Shift(Kind):
    """Move the two edges by fixed amounts."""

    start: Dp
    end: Dp
    change: Literal["shift"] = field(default="shift", repr=False)

    lengths = ("start", "end")

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return shifted(usual, px(self.start, fitter), px(self.end, fitter))

    def words(self, axis: Axis) -> str:
        def by(amount: float) -> str:
            return f"{abs(amount):.4g} dp {(('left', 'right'), ('up', 'down'))[axis][amount > 0]}"

        if self.start == self.end:
            return f"move {by(self.start)}"
        moves = zip(axis.edges, (self.start, self.end), strict=True)
        return " and ".join(
            f"move the {edge} edge {by(amount)}" for edge, amount in moves if amount
        )

    @classmethod
    def families(cls) -> list[Family]:
        return [Family(_shifts, 0.1, Use.ADJUSTMENT)]


@dataclass(frozen=True)
class Stack(Kind):
    """Wrap the view's row. This moves all that is below, so it is no one view's constraint."""

    columns: Annotated[int, Field(ge=1)]
    gap: Annotated[Dp, Field(ge=0)]
    fills: bool
    """Whether the items widen to fill each line."""
    change: Literal["stack"] = field(default="stack", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return None

    def words(self, axis: Axis) -> str:
        how = "stack" if self.columns == 1 else f"wrap to {self.columns} a line"
        return f"{how}{' at full width' * self.fills}, {self.gap:.4g} dp apart,"


def _places(situation: Situation, span: Span, *, round_margins: bool) -> Iterator[Kind]:
    low, high = situation.spans[situation.fitter.container]
    start, end = situation.in_dp(span[START] - low), situation.in_dp(high - span[END])
    size = None if length(span) == situation.fitter.size else situation.in_dp(length(span))
    places: dict[tuple[float, ...], Place]
    places = {(start,): Place(start, None, size), (end,): Place(None, end, size)}
    if size is not None:
        places |= {(start, end): Place(start, end)}
    for margins, place in places.items():
        if all(margin in (*USUAL_MARGINS, 40, 48, 64) for margin in margins) == round_margins:
            yield place
    if round_margins:
        yield Place(size=size)


def _alignments(situation: Situation, span: Span) -> Iterator[Kind]:
    scene, view = situation.fitter.scene, situation.fitter.view
    siblings = scene.children[situation.fitter.container]
    for side in (START, END):
        level = (o for o in siblings if o != view and situation.spans[o][side] == span[side])
        if (other := next(level, None)) is not None:
            yield Align(side, scene.design.views[other].id)


def _shifts(situation: Situation, span: Span) -> Iterator[Kind]:
    usual = situation.place(situation.usual)
    if span != usual:
        yield Shift(
            situation.in_dp(span[START] - usual[START]), situation.in_dp(span[END] - usual[END])
        )
