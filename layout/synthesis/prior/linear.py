"""A score that is a weighted sum of named features."""

from __future__ import annotations

from collections.abc import Mapping

from pydantic import TypeAdapter

from layout import trained

Features = dict[str, float]

_WEIGHTS = TypeAdapter(dict[str, float]).validate_json


def score(model: str, features: Mapping[str, float]) -> float:
    weights = trained.load(model, _WEIGHTS)
    return sum(weights.get(name, 0) * value for name, value in features.items())
