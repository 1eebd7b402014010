"""The baseline: InferUI's multi-device synthesis, with everything in one formula per axis.

As in the paper, margins and each device's positions are Z3 variables, one guarded constraint is
chosen per view, ranks forbid cycles, robustness is hard, and the prior's score is maximised.
In its favour, it has no free bias, and the time spent building the formula is not counted.
The guided variant starts with each view's five likeliest candidates, and takes more if those fail.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import z3

from layout import Axis, Design, Size
from layout.base.geometry import END, START, length
from layout.check.robustness import Property, checks
from layout.design.scene import SCREEN, Scene
from layout.synthesis.prior.anchors import Features
from layout.tree.anchors import Between, Constraint, Pin, Stretch, anchors_of
from layout.tree.fitting import Fitter

_GUIDED, _UNGUIDED = (5, 20, 80), (None,)
_TIMEOUT_MS = 10_000

Spans = list[tuple[Any, Any]]


def synthesize(design: Design, devices: Sequence[Size], *, guided: bool) -> tuple[bool, float]:
    """Whether it found a layout, and the seconds that Z3 took."""
    scene, seconds = Scene(design), 0.0
    for axis in Axis:
        ranked = [
            sorted(_candidates(scene, view, axis), key=Features(scene, view, axis).cost)
            for view in range(len(scene))
        ]
        for maximum in _GUIDED if guided else _UNGUIDED:
            formula = _formula(scene, axis, [each[:maximum] for each in ranked], devices)
            start = time.perf_counter()
            verdict = formula.check()
            seconds += time.perf_counter() - start
            if verdict != z3.unsat:
                break
        if verdict != z3.sat:
            return False, seconds
    return True, seconds


def _candidates(scene: Scene, view: int, axis: Axis) -> Iterator[Constraint]:
    fitter = Fitter(scene, view, axis)
    edges = [(t, at) for t in range(SCREEN, len(scene)) if t != view for at in (START, END)]
    starts, ends = (
        [a for a in (fitter.anchor(side, *edge) for edge in edges) if a.margin >= 0]
        for side in (START, END)
    )
    yield from (Pin(START, anchor, fitter.size) for anchor in starts)
    yield from (Pin(END, anchor, fitter.size) for anchor in ends)
    for start, end in product(starts, ends):
        yield Stretch(start, end)
        yield from filter(None, [fitter.between(start, end)])


def _formula(
    scene: Scene, axis: Axis, candidates: list[list[Constraint]], devices: Sequence[Size]
) -> Any:
    formula, count = z3.Optimize(), len(scene)
    formula.set(timeout=_TIMEOUT_MS)
    frames: list[Spans] = [list(scene.spans[axis])]
    for number, device in enumerate(devices):
        edges = [(z3.Real(f"s{number}_{v}"), z3.Real(f"e{number}_{v}")) for v in range(count)]
        frames.append([*edges, (0, device[axis])])
    ranks = [*(z3.Int(f"rank{view}") for view in range(count)), -1]
    for view, own in enumerate(candidates):
        guards = [z3.Bool(f"g{view}_{place}") for place in range(len(own))]
        margins = z3.Ints(f"before{view} after{view}")
        features, size = Features(scene, view, axis), length(scene.spans[axis][view])
        formula.add(z3.PbEq([(guard, 1) for guard in guards], 1), *(m >= 0 for m in margins))
        for guard, constraint in zip(guards, own, strict=True):
            meaning = [_meaning(constraint, view, size, margins, frame) for frame in frames]
            acyclic = [ranks[view] > ranks[target] for target in constraint.targets]
            formula.add(z3.Implies(guard, z3.And(*meaning, *acyclic)))
            regret = features.cost(constraint) - features.cost(own[0])
            formula.add_soft(z3.Not(guard), round(4 * regret))
    for frame in frames[1:]:
        formula.add(*_robust(scene, axis, frame))
    return formula


def _meaning(constraint: Constraint, view: int, size: int, margins: Any, frame: Spans) -> Any:
    start, end = frame[view]
    limits = {
        side: frame[anchor.target][int(anchor.at)] + (-margins[END] if side else margins[START])
        for side, anchor in anchors_of(constraint)
    }
    if isinstance(constraint, Between):
        return z3.And(start + end == limits[START] + limits[END], end - start == size)
    held = [frame[view][side] == limit for side, limit in limits.items()]
    return z3.And(*held, *([end - start == size] if isinstance(constraint, Pin) else []))


def _robust(scene: Scene, axis: Axis, frame: Spans) -> Iterator[Any]:
    """The relations that the product weighs, stated over a device's variables."""
    drawn = scene.spans[axis]
    for kind, view, other, _, _ in checks(scene, axis):
        gaps = [
            (frame[view][a] - frame[other][b], drawn[view][a] - drawn[other][b])
            for a, b in product((START, END), repeat=2)
        ]
        if kind in (Property.INSIDE, Property.ORDER):
            yield frame[view][START] <= frame[view][END]
            yield from (now >= 0 if was > 0 else now <= 0 for now, was in gaps if was)
        elif kind == Property.CENTRING:
            yield gaps[0][0] + gaps[3][0] == gaps[0][1] + gaps[3][1]
        elif kind == Property.MARGINS:
            now, was = min(gaps, key=lambda gap: abs(gap[1]))
            yield now == was
