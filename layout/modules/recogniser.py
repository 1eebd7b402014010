"""Training a library, and finding its modules in a design."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.design import Design, deep_nesting
from layout.design.scene import Scene
from layout.modules.calibration import Calibration, Evidence, from_votes, name_of, shipped
from layout.modules.features import WIDTH_AND_HEIGHT, Extractor, Table
from layout.modules.library import Library
from layout.modules.nodes import Subtree, nodes_of
from layout.modules.patterns import Patterns
from layout.modules.profile import Flags, Profile, nearest
from layout.modules.samples import Sampler, Tables
from layout.modules.trees import LEARNERS, Trees

THRESHOLD = 0.7
"""Over a half, since a wrong match puts wrong code in, and a missed one only leaves plain views."""

_MIN_VOTE = 0.1
"""Below this the trees know a subtree as a negative, and no likeness may overrule them."""


class Match(NamedTuple):
    view: str
    module: str
    score: float
    """The chance that it is right."""


class Candidates(NamedTuple):
    """The rows of a table that may be one module."""

    module: str
    rows: NDArray[np.int64]
    votes: Table
    evidence: Evidence
    fit: Flags
    """Whether each passes the size filter."""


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
        with deep_nesting():
            sampler = Sampler(library)
            return cls.fitted(sampler, sampler.tables(), library.contents.learner)

    @classmethod
    def fitted(cls, sampler: Sampler, tables: Tables, learner: str) -> Recogniser:
        classes = [*tables.modules.values(), tables.negatives]
        labels = np.arange(len(classes)).repeat([len(each) for each in classes])
        trees = LEARNERS[learner](np.concatenate(classes), labels)
        library = sampler.library
        designs = (library.design(example.design) for example in library.contents.examples)
        views = [view for design in designs for view in design.views]
        styled = 2 * sum(view.style is not None for view in views) > len(views)
        patterns, profiles = sampler.patterns, tables.profiles
        return cls(learner, styled, patterns, trees, profiles, tables.rejected, library.digest)

    def find(self, design: Design, threshold: float = THRESHOLD) -> list[Match]:
        """The design's views that are modules, in its order."""
        scene = Scene(design)
        likely = self.scored(nodes_of(scene), threshold)
        return unnested(scene, (Match(design.views[i].id, name, p) for i, name, p in likely))

    def scored(
        self, nodes: Sequence[Subtree], threshold: float = THRESHOLD
    ) -> Iterator[tuple[int, str, float]]:
        """Each place in `nodes` with a module that it is likely to be, and the score."""
        with deep_nesting():
            table = Extractor(self.patterns).table(nodes)
        for module, rows, _, evidence, fit in self.candidates(table):
            scores = self.calibration.chances(evidence)
            to_example = nearest(table[rows], self.profiles[module].examples)
            scores[to_example == 0] = 1
            # What the person rejected stays rejected, and so does all that is very like it.
            allowed = nearest(table[rows], self.rejected) >= 0.5 * to_example
            kept = fit & allowed & (scores >= threshold)
            for row, score in zip(rows[kept].tolist(), scores[kept].tolist(), strict=True):
                yield row, module, round(score, 3)

    def candidates(self, table: Table) -> Iterator[Candidates]:
        by_module = self.trees.probabilities(table)[:, :-1]
        seen = table[:, WIDTH_AND_HEIGHT].all(axis=1)
        for place, (module, profile) in enumerate(self.profiles.items()):
            rows = np.flatnonzero(seen & (by_module[:, place] >= _MIN_VOTE))
            votes = by_module[rows, place]
            rival = np.delete(by_module[rows], place, axis=1).max(axis=1, initial=0)
            evidence = from_votes(votes, rival) | profile.likeness(table[rows])
            yield Candidates(module, rows, votes, evidence, profile.fits(table[rows]))

    @property
    def calibration(self) -> Calibration:
        return shipped(name_of(self.learner, styled=self.styled))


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
