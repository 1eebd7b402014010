"""How a view is placed, in plain words, and why."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from layout.base.geometry import END, START, Axis, Size, dp, length
from layout.changes import Distribute, Respond
from layout.check.robustness import checks
from layout.model import Layout
from layout.synthesis.prior.attention import attention
from layout.tree.anchored import Anchored
from layout.tree.anchors import Anchor, Baseline, Between, CirclePin, Constraint, Link, Pin, Stretch
from layout.tree.fitting import Fitter
from layout.tree.nodes import Arrange, Node, parents
from layout.tree.printed import Words


class Explanation(NamedTuple):
    axis: Axis
    constraint: str
    reason: str

    def __str__(self) -> str:
        return f"{('Across', 'Down')[self.axis]}: {self.constraint}. Why: {self.reason}."


def explain(layout: Layout, view_id: str, size: Size | None = None) -> list[Explanation]:
    """One explanation per axis, for a screen of `size`."""
    view = layout.design.index[layout.design.view(view_id).id]
    size = size or layout.design.size
    if not (anchored := layout.anchored(size)):
        return [_in_flow(layout, view, axis, size) for axis in Axis]
    words = (_words(layout, anchored.constraints[axis][view], axis) for axis in Axis)
    return [Explanation(a, next(words), _why(layout, anchored, view, a)) for a in Axis]


def _in_flow(layout: Layout, view: int, axis: Axis, size: Size) -> Explanation:
    words, path = Words(layout.design), _paths(layout.tree)[view]
    own, around = path[0].at(size), path[1]
    where = f"over {words.name(around)}"
    if path[0] in around.children:
        where = f"in {words.name(around)}, a {words.arrangement(around.at(size))[0]}"
    said = f"{', '.join(words.placing(own, axis))}, {where}"
    if gone := next((node for node in path if not node.at(size).visible), None):
        return Explanation(axis, "hidden", gone.at(size).why[axis])
    if menu := next((node for node in path if node.at(size).arrange is Arrange.MENU), None):
        return Explanation(axis, "hidden", f"{words.name(menu)} {menu.at(size).why_arranged}")
    causes = [own.why[axis]]
    intent = layout.design.views[view].intent
    if intent and ((intent.across or intent.width) if axis == Axis.X else intent.down):
        causes.append("the file says so")
    for node in path:
        props = node.at(size)
        causes.append(props.why_arranged and f"{words.name(node)} {props.why_arranged}")
        causes.append(props.why[axis] if node is not path[0] and axis == Axis.X else "")
    return Explanation(axis, said, "; ".join(list(filter(None, causes))[:2]) or "it was drawn so")


@lru_cache(maxsize=1)
def _paths(tree: Node) -> dict[int, tuple[Node, ...]]:
    """By view: its node, and then all those around it."""
    paths: dict[Node, tuple[Node, ...]] = {tree: (tree,)}
    for node, parent in parents(tree).items():
        paths[node] = (node, *paths[parent])
    return {node.view: path for node, path in paths.items() if node.view is not None}


def _words(layout: Layout, constraint: Constraint, axis: Axis) -> str:
    def size(px: int) -> str:
        return f"{dp(px, layout.design.density)} dp"

    def held(side: int, anchor: Anchor) -> str:
        line = f"{anchor.at:.1%}" if anchor.is_guideline else f"the {axis.edges[int(anchor.at)]}"
        distance = f"{size(anchor.margin)} from" if anchor.margin else "at"
        return f"{axis.edges[side]} {distance} {line} of {layout.name(anchor.target)}"

    match constraint:
        case Pin(side, anchor, _, ratio):
            shape = Fraction(ratio or 1).limit_denominator(32).as_integer_ratio()
            return held(side, anchor) + (f", keeping {shape[0]}:{shape[1]}" if ratio else "")
        case Between(start, end, _, bias):
            where = "centred" if bias == 0.5 else f"at {bias:.0%} of the spare room"
            if start[1:] == (START, 0) and end == (start.target, END, 0):
                return f"{where} in {layout.name(start.target)}"
            return f"{where} between limits: {held(START, start)}, {held(END, end)}"
        case Stretch(start, end, maximum):
            limit = f" up to {size(maximum)}" if maximum else ""
            return f"stretches{limit}: {held(START, start)}, {held(END, end)}"
        case Baseline(target):
            return f"on the baseline of {layout.name(target)}"
        case Link(chain):
            return f"one of {len(chain.members)} that {Distribute(chain.style).words(axis)}"
        case CirclePin(target, radius, angle):
            return f"at {angle:g}° on a circle of {size(radius)} around {layout.name(target)}"


def _why(layout: Layout, anchored: Anchored, view: int, axis: Axis) -> str:
    scene = layout.scene
    if reason := anchored.reasons.get((view, axis)):
        return reason
    upstream = list(anchored.constraints[axis][view].targets)
    for target in upstream:
        if reason := anchored.reasons.get((target, axis)):
            return f"it follows {layout.name(target)}, which is set by {reason}"
        if target >= 0:
            upstream += (t for t in anchored.constraints[axis][target].targets if t not in upstream)
    belief = attention(scene).beliefs[axis][view]
    response = anchored.responses(scene.design.size, axis)[view]
    favourite, constraint = belief.likely[0][0], anchored.constraints[axis][view]
    if isinstance(constraint, Pin) and constraint.ratio:
        return "robustness (aspect ratio)"
    chance = f"{min(belief.probability(response), 0.99):.0%}"
    if math.dist(response, favourite) < 0.01:
        return f"the prior, which gives it {chance}"
    rival = Fitter(scene, view, axis).responding(favourite)
    for device in layout.devices:
        spans = anchored.spans(device.size)
        other = list(spans[axis])
        other[view] = rival.place(other[-1], other[-1], length(spans[Axis.X][view]))
        for check in checks(scene, axis):
            pair = check.view, check.other
            if view in pair and check.holds(*(spans[axis][v] for v in pair)) > check.holds(
                *(other[v] for v in pair)
            ):
                failure = check.failure.format(layout.name(check.other))
                return (
                    f"robustness ({check.property}); were it to {Respond(*favourite).words(axis)}, "
                    f"{layout.name(check.view)} {failure} on {device.name}"
                )
    return f"the prior, which gives it {chance} and prefers it together with its anchors"
