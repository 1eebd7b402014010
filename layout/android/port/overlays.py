"""Children that are each placed by themselves: by their gravity, or by a RelativeLayout's rules."""

from __future__ import annotations

from collections.abc import Sequence

from layout.android.nodes import MATCH, Node
from layout.android.port.axial import Axial, Edges, Slot, Unportable
from layout.android.port.facts import padding
from layout.android.port.sketch import NONE
from layout.android.read.library import Kind
from layout.android.solve import relative
from layout.android.solve.linear import cross_gravity
from layout.base.geometry import END, START


def arrange(
    port: Axial, node: Node, children: Sequence[Node], room: Edges, giver: Node | None = None
) -> None:
    """`giver` gives a wrapping container its size, and so must not fill it."""
    if node.kind == Kind.RELATIVE:
        for rules in relative.plan_of(node).every(port.axis):
            if rules.node in children:
                _by_rules(port, node, rules, room)
        return
    for child in children:
        fills = child is not giver and port.facts.fills(child, port.axis)
        port.place(child, port.pulled(child, room, gravity(node, child, port.axis), fills))
    if port.axis and node.kind == Kind.LINEAR and node.flag("baselineAligned", default=True):
        lined = (child for child in node.children if child.text and child.size[1] != MATCH)
        row = [child for child in lined if not gravity(node, child, port.axis)]
        if leader := port.facts.baseline_leader(row):
            for child in row:
                if child is not leader and child in children:
                    _on_baseline(port, child, leader)


def gravity(parent: Node, child: Node, axis: int) -> float:
    if parent.kind == Kind.LINEAR:
        return cross_gravity(parent, child)
    return child.layout_gravity[axis] or 0


def struts(node: Node, axis: int, bias: float) -> list[Node]:
    """The children of a wrapping container that can be placed before its size is known."""
    if node.kind != Kind.RELATIVE:
        return [
            child
            for child in node.children
            if child.size[axis] != MATCH
            and gravity(node, child, axis) == bias
            and (bias != 0.5 or len(set(child.margin[axis])) == 1)
        ]
    found: list[Node] = []
    for rules in relative.plan_of(node).every(axis) if bias == START else ():
        held_by_struts = all(
            tie.target in found if tie.target else side == START
            for side, tie in enumerate(rules.ties)
            if tie
        )
        if held_by_struts and (any(rules.ties) or not rules.centred):
            found.append(rules.node)
    return found


def _on_baseline(port: Axial, child: Node, leader: Node) -> None:
    if child in port.flat or leader in port.flat:
        raise Unportable
    port.new_place(child, None).baseline = port.ids[leader]


def _by_rules(port: Axial, parent: Node, rules: relative.Rules, room: Edges) -> None:
    child, ends = rules.node, list(room)
    if port.axis and (leader := relative.plan_of(parent).named(child, "alignBaseline")):
        _on_baseline(port, child, leader)
        return
    for side, tie in enumerate(rules.ties):
        if tie and tie.target:
            if tie.target not in port.edges:
                raise Unportable
            beside = tie.beside and port.beyond(tie.target, 1 - side)
            ends[side] = beside or port.edges[tie.target][side]
    fills = all(rules.ties) or port.facts.fills(child, port.axis)
    if any(rules.ties) or not rules.centred:
        bias = END if rules.ties[END] and not rules.ties[START] else START
        port.place(child, Slot((ends[START], ends[END]), bias, fills))
        return
    # It is centred in the whole container, whatever the padding and its own margins.
    pads, own = parent.padding[port.axis], child.margin[port.axis]
    if pads[0] != pads[1] and not fills:
        room = port.inset(child, room, padding(parent, port.axis)[::-1])
    even = None if own[0] == own[1] else (NONE, NONE)
    if fills or port.facts.is_squeezed(child, port.axis):
        before = int((sum(pads) + sum(own)) / 2) - pads[0]
        even = (f"{before}dp", f"{sum(own) - before}dp") if even or pads[0] != pads[1] else None
    port.place(child, Slot(room, 0.5, fills, even))
