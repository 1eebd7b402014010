"""Decision trees as plain arrays. Either learner's are stored and run in this one form."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.errors import InputError
from layout.base.extras import need
from layout.modules.features import Table

Labels = NDArray[np.int64]


class Trees(NamedTuple):
    """The nodes of all trees in one list. A child comes after its parent; a leaf is its own."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float64]
    children: NDArray[np.int32]
    """By node: where to go with a value of at most the threshold, and with a greater one."""
    votes: Table
    """By node and class."""
    boosted: NDArray[np.bool_]
    """Whether the votes add up to logits, and not to probabilities."""

    def probabilities(self, table: Table) -> Table:
        """By row and class."""
        nodes = np.tile(self.roots, len(table))
        rows = np.arange(len(table)).repeat(len(self.roots))
        moving = np.arange(len(nodes))
        while len(moving):
            at = nodes[moving]
            greater = table[rows[moving], self.feature[at]] > self.threshold[at]
            nodes[moving] = self.children[at, greater.astype(np.int8)]
            moving = moving[nodes[moving] > at]
        total = np.zeros((len(table), self.votes.shape[1]), dtype=np.float32)
        for leaves in nodes.reshape(len(table), len(self.roots)).T:
            total += self.votes[leaves]
        if self.boosted:
            total = np.exp(total - total.max(axis=1, keepdims=True))
        return np.asarray(total / total.sum(axis=1, keepdims=True))


class _Tree(NamedTuple):
    feature: Any
    threshold: Any
    left: Any
    """Negative for a leaf."""
    right: Any
    votes: Any


def _forest(table: Table, labels: Labels) -> Trees:
    need("modules", "sklearn")
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(100, criterion="entropy", random_state=0)
    return from_forest(forest.fit(table, labels))


def _xgboost(table: Table, labels: Labels) -> Trees:
    need("modules", "xgboost")
    import xgboost

    settings = {"objective": "multi:softprob", "num_class": labels.max() + 1, "base_score": 0.5}
    settings |= {"max_depth": 4, "eta": 0.2, "colsample_bytree": 0.25, "max_bin": 64, "nthread": 1}
    return from_booster(xgboost.train(settings, xgboost.DMatrix(table, labels, nthread=1), 50))


LEARNERS: dict[str, Callable[[Table, Labels], Trees]] = {"forest": _forest, "xgboost": _xgboost}


def check_learner(name: str) -> None:
    if name not in LEARNERS:
        raise InputError(f"{name!r} is not a learner. Choose from {', '.join(LEARNERS)}.")


def from_forest(forest: Any) -> Trees:
    trees = (each.tree_ for each in forest.estimators_)
    parts = [
        _Tree(t.feature, t.threshold, t.children_left, t.children_right, t.value[:, 0])
        for t in trees
    ]
    return _joined(parts, boosted=False)


def from_booster(booster: Any) -> Trees:
    """For a booster whose base score is the same for all classes, so that it cancels out."""
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    parts = []
    for tree, label in zip(model["trees"], model["tree_info"], strict=True):
        # A leaf keeps its value in place of a condition, and a split asks "less than".
        conditions = np.array(tree["split_conditions"], dtype=np.float32)
        votes = np.zeros((len(conditions), max(model["tree_info"]) + 1))
        votes[:, label] = conditions
        at_most = np.nextafter(conditions, np.float32(-np.inf))
        left, right = np.array(tree["left_children"]), np.array(tree["right_children"])
        parts.append(_Tree(np.array(tree["split_indices"]), at_most, left, right, votes))
    return _joined(parts, boosted=True)


def _joined(trees: Sequence[_Tree], *, boosted: bool) -> Trees:
    sizes = [len(tree.left) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    feature, threshold, left, right, votes = map(np.concatenate, zip(*trees, strict=True))
    is_leaf = (left < 0)[:, None]
    children = np.column_stack([left, right]) + roots.repeat(sizes)[:, None]
    return Trees(
        roots.astype(np.int32),
        feature.clip(min=0).astype(np.int32),
        threshold.astype(np.float64),
        np.where(is_leaf, np.arange(len(left))[:, None], children).astype(np.int32),
        np.where(is_leaf, votes, 0).astype(np.float32),
        np.array(boosted),
    )
