"""Which constraints people write: a log-linear model over a constraint's features."""

from __future__ import annotations

import bisect
import json
from collections.abc import Mapping

from layout import trained
from layout.base.geometry import END, START, Axis
from layout.design.scene import Scene
from layout.tree.anchors import Anchor, Between, Constraint, Link, Stretch, anchors_of

FILE = "anchors.json"

_LENGTHS = (0, 0.5, 8.5, 16.5, 32.5, 64.5, 128.5)
# The training layouts are flat, and their chains and guidelines are too few to learn from.
_STATED = {
    "outside its container": -3.0,
    "guideline": -2.0,
    "negative margin": -4.0,
    "chain": 3.0,
}


def _weights(model: bytes) -> Mapping[str, float]:
    learned: dict[str, float] = json.loads(model)["weights"]
    return learned | _STATED


class Features:
    """Describes the constraints of one view and axis."""

    def __init__(self, scene: Scene, view: int, axis: Axis) -> None:
        self.scene, self.view, self.axis = scene, view, axis
        self._weight = trained.load(FILE, _weights).get
        self._scores: dict[tuple[int, Anchor], float] = {}

    def of(self, constraint: Constraint) -> list[str]:
        sides = [self._of_anchor(*each) for each in anchors_of(constraint)]
        return [
            feature for features in [self._of_whole(constraint), *sides] for feature in features
        ]

    def cost(self, constraint: Constraint) -> float:
        """The negative log-odds that a person would write it."""
        weight = self._weight
        score = sum(weight(feature, 0) for feature in self._of_whole(constraint))
        for each in anchors_of(constraint):
            if each not in self._scores:
                self._scores[each] = sum(weight(feature, 0) for feature in self._of_anchor(*each))
            score += self._scores[each]
        return -score

    def _of_whole(self, constraint: Constraint) -> list[str]:
        if isinstance(constraint, Link):
            return ["chain"]
        kind = type(constraint).__name__
        features = [f"{kind} {'xy'[self.axis]}"]
        if isinstance(constraint, Between | Stretch):
            start, end = constraint.start, constraint.end
            if start.target == end.target:
                features.append(f"{kind} on one target")
            if constraint.bias != 0.5:
                features.append(f"biased {'xy'[self.axis]}")
            elif start.margin == end.margin:
                features.append(f"{kind} with equal margins")
        return features

    def _of_anchor(self, side: int, anchor: Anchor) -> list[str]:
        scene, axis, view = self.scene, self.axis, self.view
        target, at, margin = anchor
        neighbour = scene.beside[axis][side][view]
        in_dp = margin / scene.density
        features = []
        if target < 0 or scene.parent[target] != scene.parent[view]:
            relation = "container"
            if target != scene.parent[view]:
                features.append("outside its container")
            if neighbour is not None:
                features.append(f"crosses a neighbour, margin {_bucket(in_dp)}")
        else:
            relation = "aligned" if at == side else "facing"
            if relation == "facing" and target != neighbour:
                features.append("faces past its neighbour")
            own, theirs = scene.spans[axis.other][view], scene.spans[axis.other][target]
            apart = max(own[START] - theirs[END], theirs[START] - own[END]) / scene.density
            features.append(f"{relation} at distance {_bucket(apart)}")
        features += [f"{relation} {axis.edges[side]}", f"{relation} margin {_bucket(in_dp)}"]
        if anchor.is_guideline:
            features.append("guideline")
        if margin < 0:
            features.append("negative margin")
        elif margin and abs(in_dp - 4 * round(in_dp / 4)) < 0.3:
            features.append("margin on the 4 dp grid")
        return features


def _bucket(in_dp: float) -> int:
    return bisect.bisect_right(_LENGTHS, in_dp)
