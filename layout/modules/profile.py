"""What the samples of a module have in common, and how like them a subtree is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.modules import features
from layout.modules.features import Table

Flags = NDArray[np.bool_]

_SAME = 0.14
"""Values that are closer than this, which is about 4% apart, count as equal."""
_OUTLIERS = 0.02
_SIZE_FACTOR, _SIZE_SLACK_DP = 3.0, 8
"""A subtree may be this many times larger or smaller than any sample, or more if they vary much."""


class Ranges(NamedTuple):
    """Each feature's least and greatest value."""

    min: Table
    max: Table

    @classmethod
    def of(cls, table: Table) -> Ranges:
        return cls(table.min(axis=0), table.max(axis=0))

    def distances(self, table: Table) -> Table:
        """By subtree and feature: how far it is outside, from 0 to 1."""
        return _distances(table, table.clip(self.min, self.max))

    def hold(self, table: Table) -> Flags:
        """By subtree and feature."""
        return self.distances(table) < _SAME

    def rarity(self, others: Table) -> Table:
        """By feature: how surprising it is that one of the other views is in range, in nats."""
        share = (self.hold(others).sum(axis=0) + 0.5) / (len(others) + 1)
        return np.asarray(-np.log(0.99 * share + 0.01), dtype=np.float32)


class Profile(NamedTuple):
    examples: Table
    usual: Table
    """The `Ranges` of the samples, as two rows."""
    rarity: Table
    """Of the examples' own ranges."""
    sizes: Table
    """The least width and height that may match, and the greatest, as two rows."""
    shell: Flags
    """Whether the module is only a frame, which may hold anything."""

    @classmethod
    def of(cls, examples: Table, samples: Table, others: Table, *, shell: bool) -> Profile:
        size = samples[:, features.WIDTH_AND_HEIGHT] + _SIZE_SLACK_DP
        minimum, maximum = Ranges.of(size)
        factors = np.maximum(_SIZE_FACTOR, np.sqrt(maximum / minimum))
        sizes = np.stack([minimum / factors, maximum * factors]) - _SIZE_SLACK_DP
        usual = np.stack(usual_ranges(examples, samples))
        return cls(examples, usual, Ranges.of(examples).rarity(others), sizes, np.array(shell))

    def fits(self, table: Table) -> Flags:
        """The size filter."""
        size = table[:, features.WIDTH_AND_HEIGHT]
        return np.asarray(((size >= self.sizes[0]) & (size <= self.sizes[1])).all(axis=1))

    def likeness(self, table: Table) -> dict[str, Table]:
        """Measures by subtree. Each sums up many features, and means the same in any library."""
        shown = Ranges.of(self.examples)
        from_examples = shown.distances(table)
        from_samples = Ranges(*self.usual).distances(table)
        # What all examples agree on, and few other views have, is the mark of the module.
        agreed = _distances(shown.min, shown.max) < _SAME
        marks = (from_examples < _SAME) * agreed * self.rarity
        # A change that augmentation foresaw counts half as much as one that it did not.
        changes = from_examples + from_samples
        controls = features.CONTROLS
        lacking = (table[:, controls] == 0) & (shown.min[controls] > 0)
        contents_matter = not self.shell
        return {
            "shared marks": np.log1p(marks.sum(axis=1)),
            "shared element": np.log1p(marks[:, features.ELEMENT].sum(axis=1)),
            "framed": table[:, features.FRAMED],
            "views": contents_matter * np.log(table[:, features.VIEWS]),
            "examples": np.full(len(table), np.log(min(len(self.examples), 3)), dtype=np.float32),
            "broken ranges": (from_examples >= _SAME) @ self.rarity / self.rarity.sum(),
            "single view": (table[:, features.VIEWS] == 1).astype(np.float32),
            "other frame": changes[:, features.FRAME].mean(axis=1),
            "other size": changes[:, features.SIZE].mean(axis=1),
            "other arrangement": contents_matter * from_examples[:, features.ARRANGEMENT].mean(1),
            "lacking controls": lacking.sum(axis=1, dtype=np.float32),
            "other patterns": from_samples[:, features.PATTERNS].sum(axis=1),
        }


def usual_ranges(examples: Table, samples: Table) -> Ranges:
    """Those of all the examples, and of the samples but for the oddest."""
    usual = np.quantile(samples, [_OUTLIERS, 1 - _OUTLIERS], axis=0).astype(np.float32)
    return Ranges.of(np.concatenate([usual, examples]))


def nearest(table: Table, known: Table) -> Table:
    """Each row's distance to the nearest known one, from 0 to 1."""
    minimum = np.ones(len(table), dtype=np.float32)
    for row in known:
        minimum = np.minimum(minimum, _distances(table, row).mean(axis=1))
    return minimum


def _distances(a: Table, b: Table) -> Table:
    """The root of Canberra's, from 0 to 1. It needs no scale, as no feature is ever negative."""
    return np.asarray(np.sqrt(np.abs(a - b) / (a + b + 1e-6)))
