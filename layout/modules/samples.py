"""All that a library has to learn from: samples of its modules, and of what is none of them."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from layout.errors import blaming
from layout.modules.augment import Augmenter, is_shell
from layout.modules.features import Extractor, Table
from layout.modules.library import INDEX, Example, Library, Shown
from layout.modules.nodes import Node, nodes_of
from layout.modules.patterns import Patterns
from layout.modules.profile import Profile
from layout.scene import Scene

SAMPLES = 150
"""Of each module."""

_VIEWS_A_MODULE = 9000
"""A module with very many views gets fewer samples."""
_LEAST_SAMPLES = 10
_MOST_SURROUNDINGS = 6000
_TOO_ALIKE = 0.2
"""A view that breaks less than this share of a module's rules may be an unpicked instance."""


class Samples(NamedTuple):
    examples: list[Node]
    varied: list[Node]
    """The examples included."""
    counterfeits: list[Node]
    kin: set[Node]
    """What holds an example or lies in one, and so is not that module."""


@dataclass(frozen=True)
class Tables:
    """The features of the samples."""

    modules: dict[str, Table]
    profiles: dict[str, Profile]
    surroundings: Table
    """The other views of the examples' designs, without those that may be modules."""
    generated: Table
    rejected: Table
    near_rejected: Table

    @property
    def negatives(self) -> Table:
        return np.concatenate([self.surroundings, self.generated, self.near_rejected])


class Sampler:
    """The same library always gives the same samples."""

    def __init__(self, library: Library, count: int = SAMPLES) -> None:
        library.check_filled()
        self.library, self.count = library, count
        with blaming(library.folder / INDEX):
            self.patterns = Patterns(library.contents.patterns)
        self.extractor = Extractor(self.patterns)
        shown = (*library.contents.examples, *library.contents.rejected)
        names = dict.fromkeys(each.design for each in shown)
        self._scenes = {name: Scene(library.design(name)) for name in names}
        self._nodes = {name: nodes_of(scene) for name, scene in self._scenes.items()}

    @cached_property
    def surroundings(self) -> list[Node]:
        """Views of the examples' designs."""
        names = dict.fromkeys(example.design for example in self.library.contents.examples)
        seen = [node for name in names for node in self._nodes[name] if node.width and node.height]
        return random.Random(0).sample(seen, min(len(seen), _MOST_SURROUNDINGS))

    @cached_property
    def modules(self) -> dict[str, Samples]:
        return {name: self._samples(name, each) for name, each in self.library.modules.items()}

    def tables(self) -> Tables:
        table = self.extractor.table
        modules = {name: table(each.varied) for name, each in self.modules.items()}
        around = table(self.surroundings)
        generated = table(n for each in self.modules.values() for n in each.counterfeits)
        usual = np.unique(around, axis=0)
        profiles, doubtful = {}, np.zeros(len(around), dtype=bool)
        for name, samples in self.modules.items():
            profiles[name] = Profile.of(table(samples.examples), modules[name], usual)
            alike = profiles[name].broken(around) < _TOO_ALIKE
            alike &= [node not in samples.kin for node in self.surroundings]
            doubtful |= alike
        rejected = list(map(self._node, self.library.contents.rejected))
        augmenter = self._augmenter("")
        near = [n for node in rejected for n in augmenter.samples(node, {}, 12, boldest=0.3)]
        others = np.unique(around[~doubtful], axis=0)
        return Tables(modules, profiles, others, generated, table(rejected), table(near))

    @cached_property
    def _fillings(self) -> list[Node]:
        fit = [n for n in self.surroundings if n.width >= 100 and 40 <= n.height <= 900]
        return [node for node in fit if 2 <= node.count <= 60] or self.surroundings

    def _augmenter(self, seed: str) -> Augmenter:
        return Augmenter(seed, self._fillings, self.patterns)

    def _index(self, shown: Shown) -> int:
        design = self._scenes[shown.design].design
        with blaming(self.library.folder / INDEX):
            return design.index[design.view(shown.view).id]

    def _node(self, shown: Shown) -> Node:
        return self._nodes[shown.design][self._index(shown)]

    def _samples(self, module: str, shown: Sequence[Example]) -> Samples:
        augmenter, examples = self._augmenter(module), list(map(self._node, shown))
        stated = {each.vary[each.view].slot for each in shown if each.view in each.vary}
        shell = True in stated or (False not in stated and is_shell(examples))
        varied: list[Node] = []
        kin: set[Node] = set()
        for example, node in zip(shown, examples, strict=True):
            allowed = min(self.count, _VIEWS_A_MODULE * self.count // SAMPLES // node.count)
            count = max(min(self.count, _LEAST_SAMPLES), allowed // len(examples))
            own = augmenter.samples(node, example.vary, count)
            shells = self.count // len(examples) * 2 // 5 if shell else 0
            varied += own + [augmenter.shell(augmenter.random.choice(own)) for _ in range(shells)]
            scene, index = self._scenes[example.design], self._index(example)
            family = (*scene.ancestors(index), *scene.children[index])
            kin |= {self._nodes[example.design][each] for each in family}
        tried = augmenter.random.choices(varied, k=self.count // 2)
        counterfeits = [made for each in tried if (made := augmenter.counterfeit(each, shell))]
        return Samples(examples, varied, counterfeits, kin - set(examples))
