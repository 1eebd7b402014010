"""Fit the anchor model by maximum likelihood to the constraints that authors wrote."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from layout.base.geometry import Axis
from layout.design.scene import SCREEN, Scene
from layout.synthesis.prior.anchors import Features
from layout.training.screens import Screen
from layout.tree.anchors import Baseline, Between, Constraint, Link, Stretch, anchors_of
from layout.tree.fitting import Fitter

_EDGES = (("Left", "Right"), ("Top", "Bottom"))
_RIDGE = 2.0

Shape = tuple[Any, ...]
"""A constraint without its lengths: enough to find the author's among the candidates."""


def train(screens: Iterable[Screen]) -> bytes | None:
    """The model file, or None if no screen holds its author's constraints."""
    index: dict[str, int] = {}
    rows: list[list[int]] = []
    starts, written = [], []
    for candidates, chosen in (case for screen in screens for case in _cases(screen)):
        starts.append(len(rows))
        written.append(len(rows) + chosen)
        rows += [[index.setdefault(name, len(index)) for name in names] for names in candidates]
    if not rows:
        return None
    columns = np.concatenate(rows)
    features = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
    sizes = np.diff([*starts, len(rows)])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        surprise = np.exp(scores - np.repeat(totals, sizes))
        surprise[written] -= 1
        value = totals.sum() - scores[written].sum() + _RIDGE * weights @ weights
        return value, features.T @ surprise + 2 * _RIDGE * weights

    fitted = minimize(loss, np.zeros(len(index)), jac=True, method="L-BFGS-B").x
    weights = {name: round(float(fitted[place]), 2) for name, place in sorted(index.items())}
    return (json.dumps({"version": 1, "weights": weights}, indent=1) + "\n").encode()


def _cases(screen: Screen) -> Iterator[tuple[list[list[str]], int]]:
    """For each view and axis: the candidates' features, and which one the author wrote."""
    scene = Scene(screen.design)
    for view, attributes in enumerate(screen.record.get("constraints", [])):
        for axis in Axis:
            candidates = [c for c in Fitter(scene, view, axis).all() if not isinstance(c, Link)]
            shapes = list(map(_shape, candidates))
            if (written := _written_shape(attributes, axis)) in shapes:
                yield list(map(Features(scene, view, axis).of, candidates)), shapes.index(written)


def _shape(constraint: Constraint) -> Shape:
    if isinstance(constraint, Baseline):
        return ("baseline", constraint.target)
    anchors = tuple((side, anchor.target, anchor.at) for side, anchor in anchors_of(constraint))
    biased = isinstance(constraint, Between) and constraint.bias != 0.5
    return anchors, isinstance(constraint, Stretch), biased


def _written_shape(attributes: dict[str, Any], axis: Axis) -> Shape:
    baseline = attributes.get("layout_constraintBaseline_toBaselineOf")
    if axis == Axis.Y and baseline is not None:
        return ("baseline", baseline)
    size = attributes.get(f"layout_{axis.dimension}")
    if size == "match_parent":
        return ((0, SCREEN, 0), (1, SCREEN, 1)), True, False
    anchors: dict[int, tuple[int, Any, int]] = {}
    for side, own in enumerate(_EDGES[axis]):
        for at, theirs in enumerate(_EDGES[axis]):
            if (target := attributes.get(f"layout_constraint{own}_to{theirs}Of")) is not None:
                anchors.setdefault(side, (side, SCREEN if target == "parent" else target, at))
    bias = attributes.get(f"layout_constraint{'Vertical' if axis else 'Horizontal'}_bias", 0.5)
    stretches = len(anchors) == 2 and size == 0
    if len(anchors) == 2 and not stretches and bias in (0, 1):  # A pin by another name.
        return (anchors[int(bias)],), False, False
    return tuple(anchors.values()), stretches, len(anchors) == 2 and not stretches and bias != 0.5
