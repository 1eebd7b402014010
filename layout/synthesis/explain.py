"""A view's constraints in plain words, and why it has them."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from layout.base.geometry import END, START, Axis, Size, dp, length
from layout.changes import Distribute, Respond
from layout.check.robustness import checks
from layout.model import Layout
from layout.synthesis.prior.attention import attention
from layout.tree.anchors import Anchor, Baseline, Between, Constraint, Link, Orbit, Pin, Stretch
from layout.tree.fitting import Fitter


class Explanation(NamedTuple):
    axis: Axis
    constraint: str
    reason: str

    def __str__(self) -> str:
        return f"{('Across', 'Down')[self.axis]}: {self.constraint}. Why: {self.reason}."


def explain(layout: Layout, view_id: str, size: Size | None = None) -> list[Explanation]:
    """One explanation per axis, for the variant that applies at `size`."""
    view = layout.design.index[layout.design.view(view_id).id]
    size = size or layout.design.size
    tables = layout.variant(*size).constraints
    return [
        Explanation(axis, _words(layout, tables[axis][view], axis), _why(layout, view, axis, size))
        for axis in Axis
    ]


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
        case Stretch(start, end, most):
            limit = f" up to {size(most)}" if most else ""
            return f"stretches{limit}: {held(START, start)}, {held(END, end)}"
        case Baseline(target):
            return f"on the baseline of {layout.name(target)}"
        case Link(chain):
            return f"one of {len(chain.members)} that {Distribute(chain.style).words(axis)}"
        case Orbit(target, radius, angle):
            return f"at {angle:g}° on a circle of {size(radius)} around {layout.name(target)}"


def _why(layout: Layout, view: int, axis: Axis, size: Size) -> str:
    variant, scene = layout.variant(*size), layout.scene
    if reason := variant.reasons.get((view, axis)):
        return reason
    upstream = list(variant.constraints[axis][view].targets)
    for target in upstream:
        if reason := variant.reasons.get((target, axis)):
            return f"it follows {layout.name(target)}, which is set by {reason}"
        if target >= 0:
            upstream += (t for t in variant.constraints[axis][target].targets if t not in upstream)
    belief = attention(scene).beliefs[axis][view]
    response = variant.responses(scene.design.size, axis)[view]
    favourite, constraint = belief.likely[0][0], variant.constraints[axis][view]
    if isinstance(constraint, Pin) and constraint.ratio:
        return "robustness (aspect ratio)"
    chance = f"{min(belief.probability(response), 0.99):.0%}"
    if math.dist(response, favourite) < 0.01:
        return f"the prior, which gives it {chance}"
    rival = Fitter(scene, view, axis).responding(favourite)
    for device in layout.devices:
        spans = variant.spans(device.size)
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
