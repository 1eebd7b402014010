"""From the trees' vote and the likeness to the samples to the chance that a match is right.

It is a logistic model, fitted once on real pages. It has few weights, none of them for a single
feature, since those would only describe the pages that they were fitted on.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from layout.modules.features import Table

FILE = Path(__file__).with_suffix(".json")

Evidence = dict[str, Table]
"""Measures by name, each with a value for every subtree."""

FOR = ("vote", "shared marks", "shared element", "framed", "views", "examples")
AGAINST = (
    *("rival vote", "broken ranges", "other frame", "other size", "other arrangement"),
    *("lacking controls", "single view"),
)
"""The fitted measures, by the way in which they may move the chance."""

_UNFITTED = {"other patterns": -4.0}
"""A team's own feature is there because it tells modules apart."""


class Calibration(NamedTuple):
    bias: float
    weights: Mapping[str, float]

    def chances(self, evidence: Evidence) -> Table:
        weights = {**self.weights, **_UNFITTED}
        log_odds = self.bias + sum(weight * evidence[name] for name, weight in weights.items())
        return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def from_votes(votes: Table, rival: Table) -> Evidence:
    """`rival` is the vote for the likeliest other module."""
    # What counts is how few trees dissent: the log of the vote hardly tells 0.4 from 0.9.
    return {"vote": -np.log(1.02 - votes), "rival vote": rival}


def name_of(learner: str, *, styled: bool) -> str:
    return f"{learner}, {'styled' if styled else 'plain'}"


@cache
def shipped(name: str) -> Calibration:
    return Calibration(**json.loads(FILE.read_bytes())[name])
