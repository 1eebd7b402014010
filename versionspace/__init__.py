"""A version-space algebra: sets of programs that learn from examples and vote on outputs.

>>> space = (constant() | delta()).learn(1, 3)
>>> [str(hypothesis) for hypothesis in space.best()]
['always 3 (50%)', 'add 2 (50%)']
>>> space.learn(5, 7).predict(10)
12
"""

from importlib import import_module
from types import ModuleType

from versionspace.bases import constant, delta, family, one_of
from versionspace.concept import Concept, Conjunction, Selection, concept
from versionspace.conditional import (
    Condition,
    If,
    branch,
    by_recency,
    conditional,
    equals,
    maybe_conditional,
)
from versionspace.conflict import smallest_conflict
from versionspace.join import Joined, join, join_where
from versionspace.space import EMPTY, MISSING, Hypothesis, Program, VersionSpace, Vote
from versionspace.transform import transform
from versionspace.union import scaled, union

__all__ = [
    "EMPTY",
    "MISSING",
    "Concept",
    "Condition",
    "Conjunction",
    "Hypothesis",
    "If",
    "Joined",
    "Program",
    "Selection",
    "VersionSpace",
    "Vote",
    "branch",
    "by_recency",
    "concept",
    "conditional",
    "constant",
    "delta",
    "equals",
    "family",
    "join",
    "join_where",
    "maybe_conditional",
    "one_of",
    "scaled",
    "smallest_conflict",
    "transform",
    "union",
]


def __getattr__(name: str) -> ModuleType:
    """`versionspace.text` is large, so it is imported on first use."""
    if name == "text":
        return import_module("versionspace.text")
    raise AttributeError(f"module 'versionspace' has no attribute {name!r}")
