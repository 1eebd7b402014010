"""The ways of writing where a view goes on one axis, in each kind of container.

Each gives the wanted place on one device, or nearly. They differ in what they do on the others,
and the caller tells them apart by solving the edited file.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from layout.android.edit.spelling import (
    MATCH_CONSTRAINT,
    MATCH_PARENT,
    WRAP_CONTENT,
    Edit,
    Spelling,
)
from layout.android.nodes import MATCH, WRAP, Shown, ViewNode
from layout.android.read.library import Kind
from layout.android.solve import anchors, relative
from layout.android.solve.linear import cross_gravity
from layout.base.geometry import END, START, Axis, Box, Size, length, span_of

_USUAL_MARGINS = (16, 8)
_NEARLY_EVEN = 4


class DeviceLayout(NamedTuple):
    """The layout on one device, gone views included, and where one view is wanted there."""

    views: dict[str, Shown]
    screen: Size
    wanted: Box


class _Hold(NamedTuple):
    """Something that one side of a view can be anchored to."""

    target: ViewNode | None
    """None for the parent."""
    at: int


def ways(name: str, axis: Axis, sights: Sequence[DeviceLayout]) -> Iterator[Edit]:
    """The first sight gives the margins, and the others any maximum size."""
    view = sights[0].views[name]
    kind = view.parent.node.kind if view.parent else Kind.FRAME
    if kind == Kind.CONSTRAINT:
        return _Constrained(view, axis, sights).ways()
    if kind == Kind.RELATIVE:
        return _Related(view, axis, sights).ways()
    if kind == Kind.LINEAR and view.parent and view.parent.node.vertical == bool(axis):
        return _Placed(view, axis, sights).in_line()
    return _Placed(view, axis, sights).pulled()


class _Placed:
    def __init__(self, view: Shown, axis: Axis, sights: Sequence[DeviceLayout]) -> None:
        self.view, self.node, self.axis, self.sights = view, view.node, axis, sights
        self.parent = view.parent.node if view.parent else view.node
        self.spell, self.wanted = Spelling(view.node, axis), span_of(sights[0].wanted, axis)

    def line(self, hold: _Hold, sight: DeviceLayout) -> int:
        if hold.target:
            return sight.views[hold.target.name].box[self.axis + 2 * hold.at]
        if not self.view.parent:
            return sight.screen[self.axis] * hold.at
        padding = self.parent.padding[self.axis][hold.at]
        edge = sight.views[self.parent.name].box[self.axis + 2 * hold.at]
        return edge - padding if hold.at else edge + padding

    def gap(self, side: int, hold: _Hold | None = None, sight: DeviceLayout | None = None) -> int:
        sight = sight or self.sights[0]
        apart = span_of(sight.wanted, self.axis)[side] - self.line(hold or _Hold(None, side), sight)
        return -apart if side else apart

    def sizes(self) -> Iterator[Edit]:
        """Those that do not stretch."""
        own, now = self.node.size[self.axis], length(span_of(self.view.box, self.axis))
        if own > 0 or own == WRAP:
            if now == length(self.wanted):
                yield {}
                return
        else:
            yield self.spell.size(WRAP_CONTENT)
        if self.node.text and length(self.wanted) > now:  # Longer text can still push it.
            minimum = {f"android:min{self.spell.dimension}": f"{length(self.wanted)}dp"}
            yield {**self.spell.size(WRAP_CONTENT), **minimum}
        yield self.spell.size(max(1, length(self.wanted)))

    def nudged(self) -> Iterator[Edit]:
        """Held as it is, with other margins."""
        own, now = self.node.margin[self.axis], span_of(self.view.box, self.axis)
        before = own[START] + self.wanted[START] - now[START]
        after = own[END] + now[END] - self.wanted[END]
        yield self.spell.margins(before, after)
        for size, margins in product(self.sizes(), [(None, None), (before, None), (None, after)]):
            yield size | self.spell.margins(*margins)

    def pulled(self) -> Iterator[Edit]:
        """In a FrameLayout, or across a LinearLayout."""
        yield from self.nudged()
        spell, (before, after) = self.spell, (self.gap(START), self.gap(END))
        default = cross_gravity(self.parent, self.node) if self.parent.kind == Kind.LINEAR else 0
        yield spell.size(MATCH_PARENT) | spell.margins(before, after)
        shift = int((before - after) / 2)
        for size in self.sizes():
            yield size | spell.gravity(0, default) | spell.margins(before, None)
            yield size | spell.gravity(1, default) | spell.margins(None, after)
            yield size | spell.gravity(1, default) | spell.margins(0, after)
            yield size | spell.gravity(0.5, default) | spell.margins(max(0, shift), max(0, -shift))
            yield size | spell.gravity(0.5, default)

    def in_line(self) -> Iterator[Edit]:
        """Along a LinearLayout."""
        for nudge in self.nudged():
            yield nudge
            yield {**nudge, "android:layout_weight": None}
        weighted: Edit = {"android:layout_weight": "1"}
        last = [child for child in self.parent.children if not child.gone][-1] is self.node
        for margins in ({}, self.spell.margins(None, self.gap(END) if last else None)):
            yield self.spell.size(MATCH_CONSTRAINT) | weighted | margins

    def neighbour(self, side: int) -> _Hold | None:
        """The nearest sibling with an id that lies wholly to this side, and faces the view."""
        box, axis, found = self.sights[0].wanted, self.axis, []
        for node in self.parent.children:
            other = self.sights[0].views.get(node.name)
            if other and node.id and node is not self.node and not (node.gone or node.is_helper):
                facing = other.box[1 - axis] < box[3 - axis] and box[1 - axis] < other.box[3 - axis]
                if facing and self.gap(side, hold := _Hold(node, 1 - side)) >= 0:
                    found.append(hold)
        return min(found, key=lambda hold: self.gap(side, hold), default=None)


def _reference(node: ViewNode | None) -> str:
    return node.attributes["id"].replace("@+", "@") if node else "parent"


class _Related(_Placed):
    def ways(self) -> Iterator[Edit]:
        yield from self.nudged()
        spell, edges = self.spell, self.spell.edges("layout_align")
        rules = next(
            r for r in relative.plan_of(self.parent).every(self.axis) if r.node is self.node
        )
        holds = [[_Hold(None, side), self.neighbour(side)] for side in (START, END)]
        for side in (START, END):
            if rules.ties[side]:
                continue
            # Held on both sides, it stretches.
            other = {} if rules.ties[1 - side] else self._held(1 - side, _Hold(None, 1 - side))
            for hold in filter(None, holds[side]):
                yield other | self._held(side, hold)
                for margin in (0, *_USUAL_MARGINS):
                    yield other | self._rule(side, hold) | spell.margin(side, margin)
        free = spell.unanchored(self.parent) | {f"android:layout_center{spell.direction}": None}
        free |= {f"android:layout_alignParent{edge}": None for edge in edges}
        if self.node.flag("layout_centerInParent"):
            across = Spelling(self.node, 1 - self.axis).direction
            free |= {
                "android:layout_centerInParent": None,
                f"android:layout_center{across}": "true",
            }
        yield free | spell.size(MATCH_PARENT) | spell.margins(self.gap(START), self.gap(END))
        for size in self.sizes():
            centred: Edit = {f"android:layout_center{spell.direction}": "true"}
            yield free | size | centred | spell.margins(0, 0)
            for side in (START, END):
                yield from (free | size | self._held(side, h) for h in filter(None, holds[side]))

    def _rule(self, side: int, hold: _Hold) -> Edit:
        edges = self.spell.edges("layout_to" if hold.target else "layout_align")
        if not hold.target:
            return {f"android:layout_alignParent{edges[side]}": "true"}
        rule = ("below", "above")[side] if self.axis else f"to{edges[1 - side]}Of"
        return {f"android:layout_{rule}": _reference(hold.target)}

    def _held(self, side: int, hold: _Hold) -> Edit:
        theirs = hold.target.margin[self.axis][hold.at] if hold.target else 0
        return self._rule(side, hold) | self.spell.margin(side, self.gap(side, hold) - theirs)


class _Constrained(_Placed):
    def ways(self) -> Iterator[Edit]:
        yield from self.nudged()
        starts, ends = (self._holds(side) for side in (START, END))
        plain = self._plain()
        for side, holds in enumerate((starts, ends)):
            for hold, size in product(holds, self.sizes()):
                margins = (0, self.gap(side, hold)) if side else (self.gap(side, hold), None)
                yield plain | self._anchor(side, hold) | size | self.spell.margins(*margins)
        for start, end in product(starts, ends):
            anchored = plain | self._anchor(START, start) | self._anchor(END, end)
            yield from (anchored | way for way in self._between(start, end))
        if self.axis:
            yield from self._in_proportion(plain, starts[0])

    def _holds(self, side: int) -> list[_Hold]:
        """Its present anchor, the parent, and its neighbour."""
        plan = anchors.plan_of(self.parent)[self.axis]
        present = None
        if anchor := plan.ends[self.parent.children.index(self.node)][side]:
            target = (
                None if anchor.target == anchors.PARENT else self.parent.children[anchor.target]
            )
            present = _Hold(target, int(anchor.at))
        return list(dict.fromkeys(filter(None, [present, _Hold(None, side), self.neighbour(side)])))

    def _plain(self) -> Edit:
        """Without all that places it on this axis."""
        size, way = self.spell.dimension, self.spell.direction
        names = [f"constraint{way}_bias", f"constrained{size}"]
        names += [f"constraint{size}_{limit}" for limit in ("max", "min", "percent", "default")]
        return self.spell.unanchored(self.parent) | {f"app:layout_{name}": None for name in names}

    def _anchor(self, side: int, hold: _Hold) -> Edit:
        edges = self.spell.edges("layout_constraint")
        return {f"app:layout_constraint{edges[side]}_to{edges[hold.at]}Of": _reference(hold.target)}

    def _bias(self, before: int, after: int) -> Edit:
        """The one that splits the spare room like this."""
        spare = before + after
        is_even = abs(before - after) <= _NEARLY_EVEN or spare <= 0
        bias = 0.5 if is_even else min(1, max(0, before / spare))
        name = f"app:layout_constraint{self.spell.direction}_bias"
        return {name: None if bias == 0.5 else f"{round(bias, 3):g}"}

    def _between(self, start: _Hold, end: _Hold) -> Iterator[Edit]:
        spell, own, size = self.spell, self.node.margin[self.axis], self.node.size[self.axis]
        gaps = before, after = self.gap(START, start), self.gap(END, end)
        stretch = spell.size(MATCH_CONSTRAINT)
        yield stretch | spell.margins(before, after)
        limit = f"app:layout_constraint{spell.dimension}_max"
        widest = max(self.sights, key=lambda sight: sight.screen[self.axis])
        maximum = length(span_of(widest.wanted, self.axis))
        spare = self.gap(START, start, widest) - before, self.gap(END, end, widest) - after
        if sum(spare) > 0:
            yield {**stretch, **spell.margins(*gaps), limit: f"{maximum}dp", **self._bias(*spare)}
        near = min(gaps)
        for margins in dict.fromkeys([own, (0, 0), (near, near), (own[0], min(own[0], after))]):
            held = spell.margins(*margins) | self._bias(before - margins[0], after - margins[1])
            if before >= margins[0] - 1 and after >= margins[1] - 1:
                yield from (held | each for each in self.sizes())
            if size == WRAP:
                yield {**held, f"app:layout_constrained{spell.dimension}": "true"}
            elif size not in (0, MATCH):
                written = self.node.attributes[f"layout_{spell.dimension.lower()}"]
                yield {**held, **stretch, limit: written}
        room = self.gap(START) + length(self.wanted) + self.gap(END)
        if room > 0:
            share = f"{round(length(self.wanted) / room, 4):g}"
            percent = {f"app:layout_constraint{spell.dimension}_percent": share}
            yield {**stretch, **spell.margins(0, 0), **self._bias(*gaps), **percent}

    def _in_proportion(self, plain: Edit, top: _Hold) -> Iterator[Edit]:
        box = self.sights[0].wanted
        if (width := box[2] - box[0]) > 0 and length(self.wanted) > 0:
            exact = Fraction(width, length(self.wanted))
            near = (exact.limit_denominator(maximum) for maximum in (4, 9, 1000))
            ratio = next(
                (r for r in near if r and abs(width / r - length(self.wanted)) <= 1), exact
            )
            shaped = self.spell.size(MATCH_CONSTRAINT)
            written = f"H,{ratio.numerator}:{ratio.denominator}"
            shaped["app:layout_constraintDimensionRatio"] = written
            yield shaped
            held = self._anchor(START, top) | self.spell.margin(START, self.gap(START, top))
            yield plain | held | shaped
