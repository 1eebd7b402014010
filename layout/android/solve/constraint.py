"""ConstraintLayout: measures its children, and leaves their places to `layout.tree`."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from layout.android.nodes import MATCH, WRAP, Measure, Measured, Mode, Spec, ViewNode, exactly
from layout.android.solve.anchors import DIMENSIONS, DIRECTIONS, PARENT, Row, plan_of
from layout.base.geometry import END, START, Axis, Span, length
from layout.tree.anchored import AxisSteps
from layout.tree.anchors import (
    Anchor,
    Between,
    ChainMember,
    ChainShare,
    CirclePin,
    Pin,
    Placement,
    Stretch,
)

_FAR = 1 << 16
_RATIO = re.compile(r"\s*(?:([WH])\s*,)?\s*(\d*\.?\d+)\s*(?::\s*(\d*\.?\d+))?\s*", re.IGNORECASE)


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    return _Pass(node, specs, measure).measured()


def ratio_of(child: ViewNode) -> tuple[float, int | None] | None:
    """Width over height, and the axis that follows the other if the view names one."""
    found = _RATIO.fullmatch(child.attributes.get("layout_constraintDimensionRatio", ""))
    if not found or 0 not in child.size or not float(found[2]) or not float(found[3] or 1):
        return None
    if not 1 / _FAR < (ratio := float(found[2]) / float(found[3] or 1)) < _FAR:
        return None
    named = "WH".index(found[1].upper()) if found[1] else None
    if named == 1 and not found[3]:  # "H,1.5" is the height over the width, unlike "H,3:2".
        ratio = 1 / ratio
    if child.size == (0, 0):
        return ratio, named
    follows = child.size.index(0)
    return 1 / ratio if named == 1 - follows else ratio, follows


class _Pass:
    def __init__(self, node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> None:
        self.node, self.specs, self.measure = node, specs, measure
        self.plans, self.children = plan_of(node), node.children
        self.room = [
            Spec(spec.mode, max(0, spec.size - sum(node.padding[axis])))
            for axis, spec in enumerate(specs)
        ]
        self.spans: list[list[Span]] = [[], []]
        self.imposed: list[dict[int, int]] = [{}, {}]
        """The sizes that ratios give."""
        self._tables: list[list[Placement]] = [[], []]
        self._wrapped: dict[tuple[int, int], Measured] = {}

    def measured(self) -> Measured:
        ratios = {
            at: ratio
            for at, child in enumerate(self.children)
            if not child.gone and (ratio := ratio_of(child))
        }
        self._solve(0)
        if ratios:
            self._impose(ratios)
        self._solve(1)
        placed = []
        left, top = (self.node.padding[axis][0] for axis in (0, 1))
        for at, child in enumerate(self.children):
            if not child.gone:
                across, down = self.spans[0][at], self.spans[1][at]
                if self._has_no_room(at, 0) or self._has_no_room(at, 1):
                    across, down = ((0, max(0, size)) for size in child.size)
                size = length(across), length(down)
                view = self._wrapped.get((at, 1))
                # A container that is given the size it asked for keeps its first arrangement.
                if view is None or view.size != size:
                    view = self.measure(child, exactly(size[0]), exactly(size[1]))
                placed.append((left + across[0], top + down[0], view))
        width, height = (self.spans[a][PARENT][END] + sum(self.node.padding[a]) for a in (0, 1))
        collapsed = tuple(
            (left + self.spans[0][at][START], top + self.spans[1][at][START], child)
            for at, child in enumerate(self.children)
            if child.gone
        )
        return Measured(self.node, (width, height), None, tuple(placed), collapsed)

    def _has_no_room(self, at: int, axis: int) -> bool:
        """Android gives up on a 0dp view whose anchors cross, and leaves it at the origin."""
        constraint, spans = self._tables[axis][at], self.spans[axis]
        if self.children[at].size[axis] or not isinstance(constraint, Stretch) or constraint.min:
            return False
        return _room(constraint, spans) < 0

    def _impose(self, ratios: dict[int, tuple[float, int | None]]) -> None:
        """Give each view with a ratio the side that follows from its other side."""
        following = {}
        for at, (_, named) in ratios.items():
            tied = [all(plan.ends[at]) or self._percent(at, plan.axis) for plan in self.plans]
            free = None if tied[0] == tied[1] else int(bool(tied[0]))
            following[at] = named if named is not None else free

        def from_other(at: int, axis: int) -> int:
            other, ratio = length(self.spans[1 - axis][at]), ratios[at][0]
            rounding = 0.5 if self.children[at].size == (0, 0) else 1e-4
            return math.trunc((other / ratio if axis else other * ratio) + rounding)

        self.imposed[1] = {at: from_other(at, 1) for at in ratios if following[at] == 1}
        if all(axis == 1 for axis in following.values()):
            return
        self._solve(1)
        for at in ratios:
            if following[at] != 1:
                width = from_other(at, 0)
                unbounded = self.room[1].mode != Mode.EXACTLY
                if following[at] == 0 or (width <= length(self.spans[0][at]) and not unbounded):
                    self.imposed[0][at] = width
        self._solve(0)
        self.imposed[1] = {at: from_other(at, 1) for at in ratios if at not in self.imposed[0]}
        self._wrapped.clear()

    def _solve(self, axis: int) -> None:
        room = self.room[axis]
        if room.mode == Mode.EXACTLY:
            self.spans[axis] = self._steps(axis, room.size).solve(room.size)
            return
        steps = self._steps(axis, None)
        lengths, padding = self.node.lengths, sum(self.node.padding[axis])
        extent = max(self._hugging(axis, steps), self.node.min[axis] - padding)
        if (maximum := lengths.get(f"max{DIMENSIONS[axis]}")) is not None:
            extent = min(extent, maximum - padding)
        extent = room.resolve(extent)
        if any(self._percent(at, axis) for at in range(len(self.children))):
            steps = self._steps(axis, extent)
        self.spans[axis] = steps.solve(extent)

    def _hugging(self, axis: int, steps: AxisSteps) -> int:
        """The least extent at which all the views fit that more room would help."""
        near = steps.solve(_FAR)
        shown = [at for at, c in enumerate(self.children) if not (c.gone or c.is_helper)]
        if not self.plans[axis].reads_extent:
            return max([0, *(near[at][END] for at in shown)])
        table, far, extent = self._tables[axis], steps.solve(2 * _FAR), 0
        for at in shown:
            for here, there in zip(*(_slack(table[at], at, s) for s in (near, far)), strict=True):
                if (gain := float(there - here) / _FAR) > 1e-3:
                    extent = max(extent, math.ceil(_FAR - (here + 0.5) / round(gain, 4)))
        return extent

    def _steps(self, axis: int, extent: int | None) -> AxisSteps:
        plan = self.plans[axis]
        known = dict(plan.lines)
        for at in range(len(self.children)):
            if at in known:
                continue
            if at in plan.rows:
                known.update(self._chain(plan.rows[at], axis, extent))
            else:
                known[at] = self._constraint(at, axis, extent)
        table = [known[at] for at in range(plan.count)]
        self._tables[axis] = table
        return AxisSteps(table, plan.order)

    def _constraint(self, at: int, axis: int, extent: int | None) -> Placement:
        plan, child = self.plans[axis], self.children[at]
        (start, end), (weight, minimum, maximum) = plan.ends[at], self._share(at, axis, extent)
        if start and end and weight and at not in plan.hubs and at not in plan.levels:
            return Stretch(start, end, maximum, plan.biases[at], minimum)
        size = minimum
        if weight:  # With nothing to stretch between, it wraps its content.
            size = self._wrap(at, axis).size[axis]
            size = max(minimum, size if maximum is None else min(size, maximum))
        if at in plan.hubs:
            radius = child.lengths.get("layout_constraintCircleRadius", 0)
            radius *= not (child.gone or self.children[plan.hubs[at]].gone)
            angle = child.number("layout_constraintCircleAngle")
            return CirclePin(plan.hubs[at], radius, angle, size, Axis(axis))
        if at in plan.levels:
            target, line = plan.levels[at]
            drop = child.lengths.get("layout_marginBaseline", 0)
            if target != PARENT and self.children[target].gone:
                drop = child.lengths.get("layout_goneMarginBaseline", drop)
            drop += self._line(target) if line == "Baseline" else 0
            return Pin(START, Anchor(target, int(line == "Bottom"), drop - self._line(at)), size)
        if start and end:
            return Between(start, end, size, plan.biases[at])
        return Pin(END, end, size) if end else Pin(START, start or Anchor(PARENT, START), size)

    def _chain(self, row: Row, axis: int, extent: int | None) -> Iterator[tuple[int, Placement]]:
        shown = [at for at in row.members if not self.children[at].gone]
        shares = tuple(self._share(at, axis, extent) for at in shown)
        ends = Anchor(*row.start[:2]), Anchor(*row.end[:2])
        margins = row.margins if shown else (0, 0)
        link = ChainMember(*ends, row.style, shares or (ChainShare(0, 0, 0),), margins, row.bias, 0)
        position, margin = 0, 0
        for at in row.members:
            if at in shown:
                yield at, link._replace(position=position)
                end = self.plans[axis].ends[at][END]
                position, margin = position + 1, end.margin if end else 0
            else:
                yield at, _collapsed(link, position, margin)

    def _share(self, at: int, axis: int, extent: int | None) -> ChainShare:
        """A view's size: fixed if it has no weight, and otherwise between two limits."""
        child, name = self.children[at], DIMENSIONS[axis]
        size = child.size[axis]
        if child.gone or child.is_helper:
            return ChainShare(0, 0, 0)
        if size > 0 or at in self.imposed[axis]:
            size = self.imposed[axis].get(at, size)
            return ChainShare(0, size, size)
        if size == MATCH:
            return ChainShare(1, 0 if extent is not None else self._wrap(at, axis).size[axis], None)
        if size == WRAP and not child.flag(f"layout_constrained{name}"):
            size = self._wrap(at, axis).size[axis]
            return ChainShare(0, size, size)
        minimum, maximum = (
            child.lengths.get(f"layout_constraint{name}_{m}", 0) for m in ("min", "max")
        )
        minimum, maximum = (
            self._wrap(at, axis).size[axis] if m == WRAP else m for m in (minimum, maximum)
        )
        if (percent := self._percent(at, axis)) and extent is not None:
            size = math.trunc(percent * extent + 0.5)
            size = max(minimum, min(size, maximum) if maximum else size)
            return ChainShare(0, size, size)
        if size == WRAP or child.attributes.get(f"layout_constraint{name}_default") == "wrap":
            size = self._wrap(at, axis).size[axis]
            size = max(minimum, min(size, maximum) if maximum else size)
            # It is content with less, unless the container is there to fit it.
            return ChainShare(_FAR, size if self.room[axis].mode == Mode.ANY else minimum, size)
        weight = child.number(f"layout_constraint{DIRECTIONS[axis]}_weight", 1)
        return ChainShare(max(0, weight), minimum, maximum or None)

    def _percent(self, at: int, axis: int) -> float:
        child = self.children[at]
        name = f"layout_constraint{DIMENSIONS[axis]}_percent"
        return child.number(name) if child.size[axis] == 0 and name in child.attributes else 0

    def _wrap(self, at: int, axis: int) -> Measured:
        """The view as it measures itself. Its height is for the width that it has been given."""
        if (at, axis) not in self._wrapped:
            child = self.children[at]
            across, down = (
                self.room[a].child(sum(child.margin[a]) * (size == MATCH), size or WRAP)
                for a, size in enumerate(child.size)
            )
            if axis:
                across = exactly(length(self.spans[0][at]))
            self._wrapped[at, axis] = self.measure(child, across, down)
        return self._wrapped[at, axis]

    def _line(self, at: int) -> int:
        return 0 if self.children[at].gone else self._wrap(at, 1).baseline or 0


def _collapsed(link: ChainMember, position: int, margin: int) -> ChainMember:
    """A gone member: a point past the `margin` of the member before it."""
    shares = (*link.shares[:position], ChainShare(0, 0, 0), *link.shares[position:])
    gaps = margin, link.margins[position] - margin
    margins = (*link.margins[:position], *gaps, *link.margins[position + 1 :])
    return link._replace(shares=shares, margins=margins, position=position)


def _slack(constraint: Placement, at: int, spans: list[Span]) -> Iterator[int]:
    """Amounts that are not negative if the view fits."""
    yield spans[at][START]
    yield spans[PARENT][END] - spans[at][END]
    if isinstance(constraint, Between | Stretch | ChainMember):
        room = _room(constraint, spans)
        if isinstance(constraint, ChainMember):
            sizes = (_wanted(*share[1:], share.weight == _FAR) for share in constraint.shares)
            yield room - sum(constraint.margins) - sum(sizes)
        elif isinstance(constraint, Stretch):
            yield room - _wanted(constraint.min, constraint.max, wraps=True)
        else:
            yield room - constraint.size


def _room(constraint: Between | Stretch | ChainMember, spans: list[Span]) -> int:
    start, end = constraint.start, constraint.end
    low, high = start.line(spans[start.target]), end.line(spans[end.target])
    return high - low - start.margin - end.margin


def _wanted(minimum: int, maximum: int | None, wraps: bool) -> int:
    return maximum if wraps and maximum is not None else minimum
