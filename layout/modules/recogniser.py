"""Training a library, and finding its modules in a design."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.design import Design, deep_nesting
from layout.errors import InputError
from layout.modules import calibration
from layout.modules.features import SIZE, Extractor, Table
from layout.modules.library import Library
from layout.modules.nodes import Node, nodes_of
from layout.modules.patterns import Patterns
from layout.modules.profile import Profile, nearest
from layout.modules.samples import Sampler, Tables
from layout.modules.trees import LEARNERS, Trees
from layout.scene import Scene

THRESHOLD = 0.6

_LEAST_VOTE = 0.04
"""Below this, no likeness could make up for the trees' doubt."""


class Match(NamedTuple):
    view: str
    module: str
    score: float
    """The chance that it is right."""


class Evidence(NamedTuple):
    """About the rows of a table that may be one module."""

    module: str
    rows: NDArray[np.int64]
    votes: Table
    differences: Table
    fits: NDArray[np.bool_]


@dataclass(frozen=True)
class Recogniser:
    learner: str
    styled: bool
    """Whether the examples say how they look, beyond boxes, kinds and texts."""
    patterns: Patterns
    trees: Trees
    profiles: dict[str, Profile]
    """By module, in the order of the trees' classes. The last class is no module."""
    rejected: Table
    digest: str = ""
    """Of the library as it was at the time."""

    @classmethod
    def trained(cls, library: Library) -> Recogniser:
        if (learner := library.contents.learner) not in LEARNERS:
            raise InputError(f"{learner!r} is not a learner. Choose from {', '.join(LEARNERS)}.")
        with deep_nesting():
            sampler = Sampler(library)
            return cls.fitted(sampler, sampler.tables(), learner)

    @classmethod
    def fitted(cls, sampler: Sampler, tables: Tables, learner: str) -> Recogniser:
        classes = [*tables.modules.values(), tables.negatives]
        labels = np.arange(len(classes)).repeat([len(each) for each in classes])
        trees = LEARNERS[learner](np.concatenate(classes), labels)
        library = sampler.library
        views = [v for e in library.contents.examples for v in library.design(e.design).views]
        styled = 2 * sum(view.style is not None for view in views) > len(views)
        patterns, profiles = sampler.patterns, tables.profiles
        return cls(learner, styled, patterns, trees, profiles, tables.rejected, library.digest)

    def find(self, design: Design, threshold: float = THRESHOLD) -> list[Match]:
        """The design's views that are modules, in its order."""
        scene = Scene(design)
        likely = self.scored(nodes_of(scene), threshold)
        return unnested(scene, (Match(design.views[i].id, name, p) for i, name, p in likely))

    def scored(
        self, nodes: Sequence[Node], threshold: float = THRESHOLD
    ) -> Iterator[tuple[int, str, float]]:
        """Each place in `nodes` with a module that it is likely to be, and the score."""
        extractor = Extractor(self.patterns)
        with deep_nesting():
            table = extractor.table(nodes)
        model = calibration.shipped(calibration.name_of(self.learner, styled=self.styled))
        for module, rows, votes, differences, fits in self.evidence(table):
            scores = model.chances(votes, model.distances(extractor.names, differences))
            to_example = differences[:, -1]
            scores[to_example == 0] = 1
            # What the person rejected stays rejected, and so does all that is very like it.
            fits &= nearest(table[rows], self.rejected) >= 0.5 * to_example
            fits &= (scores >= threshold) & table[rows, SIZE].all(axis=1)
            for row, score in zip(rows[fits].tolist(), scores[fits].tolist(), strict=True):
                yield row, module, round(score, 3)

    def evidence(self, table: Table) -> Iterator[Evidence]:
        by_module = self.trees.probabilities(table).T
        for (module, profile), votes in zip(self.profiles.items(), by_module, strict=False):
            rows = np.flatnonzero(votes >= _LEAST_VOTE)
            some = table[rows]
            yield Evidence(module, rows, votes[rows], profile.differences(some), profile.fits(some))


def unnested(scene: Scene, matches: Iterable[Match]) -> list[Match]:
    """The best matches, such that a view is one module at most, and no module holds itself."""
    index = scene.design.index
    chosen: dict[int, Match] = {}
    holding: set[tuple[int, str]] = set()
    for match in sorted(matches, key=lambda each: (-each.score, scene.rank[index[each.view]])):
        view = index[match.view]
        if view in chosen or (view, match.module) in holding:
            continue
        above = list(scene.ancestors(view))
        if all(each not in chosen or chosen[each].module != match.module for each in above):
            chosen[view] = match
            holding.update((each, match.module) for each in above)
    return [chosen[view] for view in sorted(chosen)]
