"""From the trees' vote and the differences from the known samples to the chance of being right.

It is a logistic model, fitted once on real pages, in which no difference can raise the chance.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from layout.modules.features import Table
from layout.modules.profile import OVERALL

FILE = Path(__file__).with_suffix(".json")

_PATTERN = 4.0
"""The weight of a team's own feature, which is there because it tells modules apart."""


class Calibration(NamedTuple):
    bias: float
    vote: float
    """The weight of the logarithm of the trees' vote."""
    weights: dict[str, float]

    def distances(self, features: Sequence[str], differences: Table) -> Table:
        weights = [self.weights.get(name, _PATTERN) for name in (*features, *OVERALL)]
        return differences @ np.array(weights, dtype=np.float32)

    def chances(self, votes: Table, distances: Table) -> Table:
        odds = np.exp(self.bias + self.vote * np.log(votes) - distances)
        return np.asarray(odds / (1 + odds))


def name_of(learner: str, *, styled: bool) -> str:
    return f"{learner}, {'styled' if styled else 'plain'}"


@cache
def shipped(name: str) -> Calibration:
    return Calibration(**json.loads(FILE.read_bytes())[name])
