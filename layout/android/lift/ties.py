"""What ConstraintLayout and RelativeLayout have in common: sides that are tied to other sides."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from layout.android.lift.lengths import margins_of, stated
from layout.android.lift.places import (
    ALL_ROOM,
    BARE,
    MIN_WEIGHT,
    Modes,
    Views,
    group,
    has_own_size,
    offset,
)
from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.inflate import referenced
from layout.android.read.library import Kind
from layout.android.solve import anchors, relative
from layout.android.solve.constraint import ratio_of
from layout.base.geometry import END, START, Axis
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Flex, Hug, Node, Props, Ratio, Share, Sizing
from layout.tree.ties import Barrier, Chain, Ends, Guideline, Level, Orbit, Tie, Ties

_TIED = replace(BARE, arrange=Arrange.TIED)
_BASELINE = re.compile(r"layout_(constraintBaseline_to(Top|Bottom)Of|(goneM|m)arginBaseline)")
"""The tree ties a baseline only to a sibling, and with no margin."""
_BARRIER_SIDES = (
    {"left": START, "start": START, "right": END, "end": END},
    {"top": START, "bottom": END},
)


def tied(view: ViewNode, modes: Modes, views: Views) -> Node:
    children = [child for child in view.children if not child.is_helper]
    for helper in (child for child in view.children if child.kind == Kind.HELPER):
        if helper.tag != "Group":
            views.lose(view, f"its {helper.tag}, and the places that this gives")
    own = _TIED
    if view.kind == Kind.RELATIVE:
        offered = list(modes)
        for axis in Axis:
            if modes[axis] == Mode.AT_MOST and _takes_all_room(view, axis):
                offered[axis], own = Mode.EXACTLY, own.on(axis, size=ALL_ROOM)
        place = _Rules(view, children, (offered[0], offered[1])).place
    else:
        place = _Constraints(view, children, modes).place
    places = {child: place(child) for child in children}
    for child, props in places.items():
        written = [name for name in child.attributes if _BASELINE.fullmatch(name)]
        for name in (name for name in written if "argin" in name or not props.ties.level):
            views.lose(child, f'{name}="{child.attributes[name]}"')
    return group((views.leaf(child, props) for child, props in places.items()), own)


def _own_size(child: ViewNode, axis: Axis, offered: Mode) -> Sizing:
    """Where its ties have no say in it."""
    if child.size[axis] > 0:
        return Fixed(stated(child, f"layout_{axis.dimension}"))
    return ALL_ROOM if child.kind == Kind.PLAIN and offered != Mode.ANY else Hug()


class _Constraints:
    def __init__(self, view: ViewNode, children: list[ViewNode], modes: Modes) -> None:
        self._view, self._modes, self._plans = view, modes, anchors.plan_of(view)
        self._written_at = {child: at for at, child in enumerate(view.children)}
        self._places = {self._written_at[child]: at for at, child in enumerate(children)}
        """From a view's place in the file to its place in the tree, which has no helpers."""

    def place(self, child: ViewNode) -> Props:
        at, places = self._written_at[child], self._places
        ends = self._ends(at, Axis.X), self._ends(at, Axis.Y)
        ties = Ties(ends, (self._chain(at, Axis.X), self._chain(at, Axis.Y)))
        if (level := self._plans[1].levels.get(at)) and level[0] in places:
            ties = ties._replace(level=Level(places[level[0]], level[1].lower()))
        if (hub := self._plans[0].hubs.get(at)) in places:
            radius = stated(child, "layout_constraintCircleRadius")
            angle = child.number("layout_constraintCircleAngle")
            ties = ties._replace(orbit=Orbit(places[hub], radius, angle))
        width, height = (self._size(child, axis, ends) for axis in Axis)
        biases = self._plans[0].biases[at], self._plans[1].biases[at]
        return Props(width, height, align=biases, ties=ties)

    def _ends(self, at: int, axis: Axis) -> Ends:
        child, found = self._view.children[at], list[Tie | None]()
        margins = margins_of(child)[axis::2]
        for side, anchor in enumerate(self._plans[axis].ends[at]):
            words = axis.edges[side].title(), anchors.EDGES[axis][side]
            names = (f"layout_goneMargin{word}" for word in words)
            gone = next((stated(child, name) for name in names if name in child.lengths), None)
            tie = anchor and self._tie(anchor.target, int(anchor.at), axis)
            found.append(tie and tie._replace(margin=margins[side], gone_margin=gone))
        return found[START], found[END]

    def _tie(self, target: int, side: int, axis: Axis) -> Tie:
        if target == anchors.PARENT or target in self._places:
            return Tie(self._places.get(target), side)
        line = self._line(self._view.children[target], axis)
        return Tie(line, side if line else START)

    def _line(self, helper: ViewNode, axis: Axis) -> Guideline | Barrier | None:
        """None if it marks no place on this axis."""
        name, prefix = helper.id or helper.tag, "layout_constraintGuide_"
        if helper.kind == Kind.GUIDELINE and helper.vertical == (axis == Axis.X):
            if f"{prefix}percent" in helper.attributes:
                return Guideline(name, helper.number(f"{prefix}percent"))
            if f"{prefix}begin" in helper.lengths:
                return Guideline(name, START, stated(helper, f"{prefix}begin"))
            return Guideline(name, END, stated(helper, f"{prefix}end"))
        side = _BARRIER_SIDES[axis].get(helper.attributes.get("barrierDirection", "left"))
        if helper.kind != Kind.BARRIER or side is None:
            return None
        ids = set(referenced(helper))
        members = (to for at, to in self._places.items() if self._view.children[at].id in ids)
        return Barrier(name, side, tuple(members), stated(helper, "barrierMargin"))

    def _chain(self, at: int, axis: Axis) -> Chain | None:
        row = self._plans[axis].rows.get(at)
        if not row or not all(member in self._places for member in row.members):
            return None
        return Chain(tuple(self._places[member] for member in row.members), row.style, row.bias)

    def _size(self, child: ViewNode, axis: Axis, ends: tuple[Ends, Ends]) -> Sizing:
        size, side = child.size[axis], axis.dimension.title()
        if size == 0 and (ratio := ratio_of(child)):
            is_held = all(ends[0]) or "layout_constraintWidth_percent" in child.attributes
            if (int(is_held) if ratio[1] is None else ratio[1]) == axis:
                return Ratio(ratio[0])
        prefix = f"layout_constraint{side}_"
        if size == 0 and f"{prefix}percent" in child.attributes:
            return Share(child.number(f"{prefix}percent"))
        least, most = (child.lengths.get(prefix + limit, 0) for limit in ("min", "max"))
        minimum = stated(child, f"{prefix}min").px if least > 0 else 0
        maximum = stated(child, f"{prefix}max").px if most > 0 else math.inf
        wraps = child.attributes.get(f"{prefix}default") == "wrap"
        stretches = size == MATCH or (size == 0 and all(ends[axis]))
        if size == MATCH and self._modes[axis] != Mode.EXACTLY and child.kind != Kind.PLAIN:
            return Flex(0, 1)  # Its contents may be what gives the container its size.
        if stretches and not wraps and most != WRAP:
            weight = child.number(f"layout_constraint{anchors.DIRECTIONS[axis]}_weight", 1)
            weight = max(MIN_WEIGHT, weight)
            return Flex(0, weight, 0, maximum) if least == WRAP else Fill(weight, minimum, maximum)
        if size <= 0 and (stretches or wraps or child.flag(f"layout_constrained{side}")):
            return Flex(1, 0, minimum, maximum)
        return _own_size(child, axis, self._modes[axis])


class _Rules:
    """A RelativeLayout keeps both of two neighbours' margins between them, so ties hold those."""

    def __init__(self, view: ViewNode, children: list[ViewNode], modes: Modes) -> None:
        self._view, self._modes, self._plan = view, modes, relative.plan_of(view)
        self._places = {child: at for at, child in enumerate(children)}
        self._rules = [{rules.node: rules for rules in self._plan.every(axis)} for axis in Axis]

    def place(self, child: ViewNode) -> Props:
        props, ends = replace(BARE, margin=margins_of(child), align=(0.5, 0.5)), []
        for axis in Axis:
            props, own = self._held(child, props, axis)
            ends.append(own)
        if (level := self._plan.named(child, "alignBaseline")) in self._places:
            held = Ties((ends[0], (None, None)), level=Level(self._places[level], "baseline"))
            return replace(props, ties=held)
        return replace(props, ties=Ties((ends[0], ends[1])))

    def _tie(self, tie: relative.Tie | None, axis: Axis, side: int) -> Tie | None:
        if not tie or tie.target not in self._places:
            return tie and Tie(None, side)
        target, its_side = self._places[tie.target], 1 - side if tie.beside else side
        margin = margins_of(tie.target)[axis + 2 * its_side]
        # What a view keeps around itself lies within the side that others are tied to.
        is_within = not (self._is_centred(tie.target, axis) and self._modes[axis] == Mode.EXACTLY)
        return Tie(target, its_side, ZERO if is_within == tie.beside else margin)

    def _is_centred(self, child: ViewNode, axis: Axis) -> bool:
        rules = self._rules[axis][child]
        return rules.centred and not any(rules.ties) and child.size[axis] != MATCH

    def _held(self, child: ViewNode, props: Props, axis: Axis) -> tuple[Props, Ends]:
        rules, size = self._rules[axis][child], child.size[axis]
        start, end = (self._tie(tie, axis, side) for side, tie in enumerate(rules.ties))
        both = start or Tie(None, START), end or Tie(None, END)
        is_free = self._modes[axis] != Mode.EXACTLY
        own = _own_size(child, axis, self._modes[axis]) if size else Fixed(Length(0))
        if self._is_centred(child, axis):
            # It is centred in the whole container, whatever the padding and its margins.
            edges = self._view.padding[axis], child.margin[axis] if is_free else (0, 0)
            shift = offset(sum(after - before for before, after in edges) / 2)
            margin = None if is_free else (ZERO, ZERO)
            return props.on(axis, size=own, margin=margin, offset=shift), both
        if (start and end) or (size == MATCH and not (axis and is_free)):
            # Its contents may be what gives the RelativeLayout its height.
            gives = axis and self._view.size[1] == WRAP and (child.children or child.text)
            return props.on(
                axis, size=Flex(0, 1) if gives and has_own_size(self._view) else Fill()
            ), both
        if size < 0 and not is_free and _may_outgrow(child, axis):
            return props.on(axis, size=Flex(), align=int(bool(end))), both
        return props.on(axis, size=own), (None if end else both[START], end)


def _takes_all_room(view: ViewNode, axis: int) -> bool:
    """Even a RelativeLayout that should wrap does, if a child reaches its far edge."""
    every = relative.plan_of(view).rules[axis]
    return any(r.at_far_edge or (r.node.size[axis] == MATCH and not r.ties[1]) for r in every)


def _may_outgrow(view: ViewNode, axis: int) -> bool:
    kinds = {each.kind for each in view.walk()}
    return bool(kinds & ({Kind.LIST, Kind.SCROLL} if axis else {Kind.TEXT, Kind.LIST}))
