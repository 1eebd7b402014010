"""RelativeLayout."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from layout.android.nodes import (
    MATCH,
    UNBOUNDED,
    WRAP,
    Measure,
    Measured,
    Mode,
    Spec,
    ViewNode,
    exactly,
    id_in,
)
from layout.android.solve.order import ordered

_BESIDE = (("toRightOf", "toLeftOf"), ("below", "above"))
_EDGES = (("Left", "Right"), ("Top", "Bottom"))
_CENTRES = ("layout_centerHorizontal", "layout_centerVertical")


class Tie(NamedTuple):
    """What holds one side of a view."""

    target: ViewNode | None
    """None for the parent."""
    beside: bool = False
    """Whether it faces the target, or lines up with its like side."""


class Rules(NamedTuple):
    """Those of one view on one axis, with gone anchors passed over."""

    node: ViewNode
    ties: tuple[Tie | None, Tie | None]
    centred: bool
    at_far_edge: bool


class Plan:
    def __init__(self, parent: ViewNode) -> None:
        self.by_id = {child.id: child for child in parent.children if child.id}
        self.rules: list[list[Rules]] = []
        """By axis, each after the views that it is tied to."""
        self._orders: list[list[ViewNode]] = []
        self.cycles: list[tuple[int, list[ViewNode]]] = []
        children = parent.children
        index = {child: at for at, child in enumerate(children)}
        for axis in (0, 1):
            names = [
                *_BESIDE[axis],
                *(f"align{e}" for e in _EDGES[axis]),
                *["alignBaseline"] * axis,
            ]
            needs = {
                at: [index[t] for n in names if (t := self.named(child, n)) and t is not child]
                for at, child in enumerate(children)
            }
            order, cycles = ordered(needs)
            self.cycles += [(axis, [children[at] for at in cycle]) for cycle in cycles]
            self._orders.append([children[at] for at in order])
            shown = (child for child in self._orders[axis] if not child.gone)
            self.rules.append([self._rules(child, axis, self.anchor) for child in shown])

    def every(self, axis: int) -> list[Rules]:
        """The rules as they would be if no view were gone."""
        return [self._rules(child, axis, self.named) for child in self._orders[axis]]

    def named(self, child: ViewNode, rule: str) -> ViewNode | None:
        return self.by_id.get(id_in(written_rule(child, rule)))

    def anchor(self, child: ViewNode, rule: str) -> ViewNode | None:
        """A gone anchor hands over to its own anchor under the same rule."""
        target, passed = self.named(child, rule), {child}
        while target and target.gone and target not in passed:
            passed.add(target)
            target = self.named(target, rule)
        return None if target in passed else target

    def _rules(
        self, child: ViewNode, axis: int, find: Callable[[ViewNode, str], ViewNode | None]
    ) -> Rules:
        ties: list[Tie | None] = [None, None]
        for side, edge in enumerate(_EDGES[axis]):
            for rule, beside in ((_BESIDE[axis][side], True), (f"align{edge}", False)):
                if target := find(child, rule):
                    ties[side] = Tie(target, beside)
                elif written_rule(child, rule) and child.flag("layout_alignWithParentIfMissing"):
                    ties[side] = Tie(None)
            if written_rule(child, f"alignParent{edge}") == "true":
                ties[side] = Tie(None)
        centred = child.flag("layout_centerInParent") or child.flag(_CENTRES[axis])
        at_far_edge = written_rule(child, f"alignParent{_EDGES[axis][1]}") == "true"
        return Rules(child, (ties[0], ties[1]), centred, at_far_edge)


def written_rule(child: ViewNode, rule: str) -> str:
    """A rule such as `toLeftOf`. If the view has its start or end form, only those count."""
    for left in ("Left", "Right"):
        if left in rule:
            start, end = (
                child.attributes.get(f"layout_{rule.replace(left, word)}", "false")
                for word in ("Start", "End")
            )
            if (start, end) != ("false", "false"):
                value = start if (left == "Left") != child.rtl else end
                return "" if value == "false" else value
    return child.attributes.get(f"layout_{rule}", "")


def plan_of(node: ViewNode) -> Plan:
    if node.plan is None:
        node.plan = Plan(node)
    assert isinstance(node.plan, Plan)
    return node.plan


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    return _Pass(node, specs, measure).measured()


class _Pass:
    def __init__(self, node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> None:
        self.node, self.specs, self.measure, self.plan = node, specs, measure, plan_of(node)
        self.spans: list[dict[ViewNode, tuple[int, int]]] = [{}, {}]
        self.views: dict[ViewNode, Measured] = {}

    def measured(self) -> Measured:
        for rules in self.plan.rules[0]:
            child, limits = rules.node, self._limits(rules, 0)
            across = self._offer(child, 0, limits)
            self.views[child] = self.measure(child, across, self._first_height(child))
            self._position(rules, 0, limits)
        for rules in self.plan.rules[1]:
            child, limits = rules.node, self._limits(rules, 1)
            across = exactly(self.spans[0][child][1] - self.spans[0][child][0])
            self.views[child] = self.measure(child, across, self._offer(child, 1, limits))
            self._position(rules, 1, limits)
        size = self._settle(0), self._settle(1)
        placed = []
        for child in self.node.children:
            if not child.gone:
                (left, right), (top, bottom) = self.spans[0][child], self.spans[1][child]
                placed.append(
                    (left, top, self.views[child]._replace(size=(right - left, bottom - top)))
                )
        return Measured(self.node, size, None, tuple(placed))

    def _first_height(self, child: ViewNode) -> Spec:
        if not self.specs[1].mode:
            return exactly(child.size[1]) if child.size[1] >= 0 else UNBOUNDED
        room = max(0, self.specs[1].size - sum(self.node.padding[1]) - sum(child.margin[1]))
        return Spec(Mode.EXACTLY if child.size[1] == MATCH else Mode.AT_MOST, room)

    def _limits(self, rules: Rules, axis: int) -> list[int | None]:
        """Where the rules put each side of the view, if they do."""
        child, spec, padding = rules.node, self.specs[axis], self.node.padding[axis]
        level = self.plan.anchor(child, "alignBaseline") if axis else None
        if level in self.spans[1] and level and (line := self.views[level].baseline) is not None:
            top = self.spans[1][level][0] + line - (self.views[child].baseline or 0)
            return [top, top + self.views[child].size[1]]
        limits: list[int | None] = [None, None]
        for side, tie in enumerate(rules.ties):
            inward = -1 if side else 1
            if tie is None or (tie.target and tie.target not in self.spans[axis]):
                continue
            if tie.target is None:
                if side and not spec.mode:
                    continue
                line = spec.size - padding[1] if side else padding[0]
            elif tie.beside:
                line = self.spans[axis][tie.target][1 - side]
                line += inward * tie.target.margin[axis][1 - side]
            else:
                line = self.spans[axis][tie.target][side]
            limits[side] = line + inward * child.margin[axis][side]
        return limits

    def _offer(self, child: ViewNode, axis: int, limits: list[int | None]) -> Spec:
        (low, high), size, spec = limits, child.size[axis], self.specs[axis]
        if low is not None and high is not None:
            return exactly(high - low)
        if not spec.mode:
            return exactly(size) if size >= 0 else UNBOUNDED
        margin, padding = child.margin[axis], self.node.padding[axis]
        low = padding[0] + margin[0] if low is None else low
        room = (spec.size - padding[1] - margin[1] if high is None else high) - low
        if size == MATCH:
            return exactly(room)
        if room < 0:
            return UNBOUNDED if size == WRAP else exactly(size)
        return Spec(Mode.AT_MOST, room) if size == WRAP else exactly(min(room, size))

    def _position(self, rules: Rules, axis: int, limits: list[int | None]) -> None:
        child, spec, (low, high) = rules.node, self.specs[axis], limits
        size = self.views[child].size[axis]
        if low is None and high is not None:
            low = high - size
        elif low is None and rules.centred and spec.mode == Mode.EXACTLY:
            low = math.trunc((spec.size - size) / 2)
        elif low is None and self.node.rtl and not axis:
            low = spec.size - self.node.padding[0][1] - child.margin[0][1] - size
        elif low is None:
            low = self.node.padding[axis][0] + child.margin[axis][0]
        self.spans[axis][child] = low, low + size if high is None else high

    def _settle(self, axis: int) -> int:
        """The container's length. Views that had to wait for it move into place."""
        node, spec, spans = self.node, self.specs[axis], self.spans[axis]
        everyone, padding, length = self.plan.rules[axis], node.padding[axis], spec.size
        low = min((span[0] - c.margin[axis][0] for c, span in spans.items()), default=0)
        high = max((span[1] + c.margin[axis][1] for c, span in spans.items()), default=0)
        if spec.mode != Mode.EXACTLY:
            mirrored = node.rtl and not axis
            wanted = spec.size - low + padding[0] if mirrored else max(0, high) + padding[1]
            length = spec.resolve(max(wanted, node.size[axis], node.min[axis]))
            if mirrored:
                low, high = low + length - spec.size, high + length - spec.size
                self._shift(axis, length - spec.size)
            # Across, only a centred view sets this off. It then ignores margins and other rules.
            if any((axis and r.at_far_edge) or (r.centred and not any(r.ties)) for r in everyone):
                for rules in everyone:
                    size = self.views[rules.node].size[axis]
                    if rules.centred or rules.at_far_edge:
                        centre = math.trunc((length - size) / 2)
                        start = centre if rules.centred else length - padding[1] - size
                        spans[rules.node] = start, start + size
        gravity = node.gravity[axis]
        if gravity is not None and (gravity or (not axis and "left" in node.attributes["gravity"])):
            spare = length - sum(padding) - (high - low)
            self._shift(axis, padding[0] + math.trunc(spare * gravity) - low)
        return length

    def _shift(self, axis: int, by: int) -> None:
        for child, (start, end) in self.spans[axis].items():
            self.spans[axis][child] = start + by, end + by
