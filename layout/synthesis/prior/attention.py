"""The attention prior: how each view probably responds, judged from the whole screen."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from layout import trained
from layout.base.geometry import Axis
from layout.design.scene import SCREEN, Scene
from layout.synthesis.prior.features import reveal, tokens
from layout.synthesis.prior.responses import PLAIN, ResponseClass, responses
from layout.tree.anchors import Response

FILE = "attention.onnx"

_WINDOW = 64
"""Attention is quadratic, so a larger screen is read in stretches of this many views."""
_SAME, _SIMILAR = 0.002, 0.03
_NEGLIGIBLE = 0.003
_FLOOR = 2e-4


class Belief:
    """The probabilities of one view's responses on one axis."""

    def __init__(
        self, likely: list[tuple[Response, float]], rigid: float = 0, elastic: float = 0
    ) -> None:
        self.likely = sorted(likely, key=lambda each: -each[1])
        self._other = rigid, elastic

    def probability(self, response: Response) -> float:
        start, end = response
        # The unnamed classes each stand for many responses, so any one gets only a part.
        total = _FLOOR + 0.25 * self._other[end - start > _SAME]
        for (first, second), share in self.likely:
            error = max(abs(start - first), abs(end - second))
            if error <= _SAME:
                total += share
            elif error <= _SIMILAR and (first, second) not in PLAIN.values():
                total += 0.3 * share
        return total

    def cost(self, response: Response) -> float:
        return -math.log(self.probability(response))


NO_BELIEF = Belief([(response, 1 / len(PLAIN)) for response in PLAIN.values()], 0.5, 0.5)

Beliefs = list[list[Belief]]
"""By axis and view."""


class Attention:
    """The model, ready to judge one screen any number of times."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._tokens = tokens(scene)
        self._responses = [responses(scene, axis) for axis in Axis]

    @cached_property
    def beliefs(self) -> Beliefs:
        return self.given(np.full((len(self.scene), 2, 2), np.nan))

    def given(self, known: NDArray[np.float64]) -> Beliefs:
        """The beliefs once some responses are known: `[view, axis, edge]`, NaN where not."""
        classes = self._run(known)
        return [
            [_belief(*each) for each in zip(classes[:, axis].tolist(), table.tolist(), strict=True)]
            for axis, table in enumerate(self._responses)
        ]

    def _run(self, known: NDArray[np.float64]) -> NDArray[np.float64]:
        count = len(self.scene)
        features, boxes, links = self._tokens
        revealed = reveal(np.concatenate([known, np.full((1, 2, 2), np.nan)]))
        shown = np.flatnonzero(revealed.any(axis=1))[: _WINDOW // 4].tolist()
        classes = np.zeros((count, 2, len(ResponseClass)))
        for window in self._windows():
            context = {*shown, *self.scene.ancestors(window[0])} - set(window)
            rows = np.array([*window, *sorted(context), count])
            row_of = np.full(count + 2, -1)
            row_of[rows] = np.arange(len(rows))
            inputs = {
                "features": features[rows],
                "boxes": boxes[rows],
                "links": row_of[links[rows]],
                "revealed": revealed[rows],
            }
            classes[window] = trained.run(FILE, inputs)[0][: len(window)]
        return classes

    def _windows(self) -> Iterator[list[int]]:
        views = list(self.scene.descendants(SCREEN))
        windows = math.ceil(len(views) / _WINDOW)
        for number in range(windows):
            yield views[number * len(views) // windows : (number + 1) * len(views) // windows]


@lru_cache(maxsize=2)
def attention(scene: Scene) -> Attention:
    return Attention(scene)


def _belief(shares: list[float], table: list[list[float]]) -> Belief:
    pooled: dict[Response, float] = {}
    for share, (start, end) in zip(shares, table, strict=True):
        if share > _NEGLIGIBLE and not math.isnan(start):
            same = (r for r in pooled if max(abs(r[0] - start), abs(r[1] - end)) <= _SAME)
            response = next(same, (start, end))
            pooled[response] = pooled.get(response, 0) + share
    likely = list(pooled.items()) or [(PLAIN[ResponseClass.START], _NEGLIGIBLE)]
    return Belief(likely, shares[ResponseClass.OTHER_RIGID], shares[ResponseClass.OTHER_ELASTIC])
