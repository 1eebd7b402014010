"""What all samples of a module have in common, and how far a subtree is from it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.modules.features import FRAMED, SIZE, VIEWS, Table

OVERALL = ("few views", "no frame", "nearest example")
"""The differences that follow those of the single features."""

_SAME = 0.02
_OUTLIERS = 0.02
_SIZE_FACTOR, _SIZE_SLACK_DP = 2.0, 8
"""A subtree may be this many times larger or smaller than any sample, or more if they vary much."""


class Profile(NamedTuple):
    examples: Table
    ranges: Table
    """Each feature's least and greatest usual value, as two rows."""
    rarity: Table
    """How seldom other views are in each range, as shares that add up to 1."""
    sizes: Table
    """The least width and height, and the greatest, as two rows."""

    @classmethod
    def of(cls, examples: Table, samples: Table, others: Table) -> Profile:
        usual = np.quantile(samples, [_OUTLIERS, 1 - _OUTLIERS], axis=0).astype(np.float32)
        known = np.concatenate([usual, examples])
        ranges = np.stack([known.min(axis=0), known.max(axis=0)])
        inside = _difference(others, others.clip(*ranges)) < _SAME
        rarity = -np.log((inside.sum(axis=0) + 0.5) / (len(others) + 1) * 0.99 + 0.01)
        size = samples[:, SIZE] + _SIZE_SLACK_DP
        least, most = size.min(axis=0), size.max(axis=0)
        factors = np.maximum(_SIZE_FACTOR, np.sqrt(most / least))
        sizes = np.stack([least / factors, most * factors]) - _SIZE_SLACK_DP
        return cls(examples, ranges, rarity / rarity.sum(), sizes)

    def fits(self, table: Table) -> NDArray[np.bool_]:
        """The size filter."""
        size = table[:, SIZE]
        return np.asarray(((size >= self.sizes[0]) & (size <= self.sizes[1])).all(axis=1))

    def broken(self, table: Table) -> Table:
        """The share of the ranges that each subtree is outside of. Rare ranges count for more."""
        return np.asarray((_difference(table, table.clip(*self.ranges)) >= _SAME) @ self.rarity)

    def differences(self, table: Table) -> Table:
        """By subtree: how far each feature is out of its range, and then `OVERALL`.

        A subtree with few views or no frame shows little, so its likeness proves little.
        """
        outside = np.sqrt(_difference(table, table.clip(*self.ranges)))
        overall = 1 / table[:, VIEWS], 1 - table[:, FRAMED], nearest(table, self.examples)
        return np.column_stack([outside, *overall])


def nearest(table: Table, known: Table) -> Table:
    """Each row's distance to the nearest known one, from 0 to 1."""
    least = np.ones(len(table), dtype=np.float32)
    for row in known:
        least = np.minimum(least, np.sqrt(_difference(table, row)).mean(axis=1))
    return least


def _difference(a: Table, b: Table) -> Table:
    """Canberra's, from 0 to 1, which needs no scale for each feature. None is ever negative."""
    return np.asarray(np.abs(a - b) / (a + b + 1e-6))
