"""All that a library has to learn from: samples of its modules, and of what is none of them."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from layout.base.errors import blaming
from layout.design.scene import Scene
from layout.modules import features
from layout.modules.anatomy import is_panel, is_shell
from layout.modules.augment import Augmenter
from layout.modules.counterfeits import NegativeSampler
from layout.modules.features import Extractor, Table
from layout.modules.library import INDEX, Example, ExampleView, Library
from layout.modules.nodes import Subtree, nodes_of
from layout.modules.patterns import Patterns
from layout.modules.profile import Flags, Profile, usual_ranges

SAMPLES = 150
"""Of each module."""

_VIEWS_A_MODULE = 9000
"""A module with very many views gets fewer samples."""
_MIN_SAMPLES = 10
_MAX_SURROUNDINGS = 6000
_TOO_ALIKE = 0.2
"""A view that breaks less than this share of a module's ranges may be an unpicked instance."""
_NEAR_REJECTED = 12
"""How many slight variations each rejected view gets."""


class Samples(NamedTuple):
    examples: list[Subtree]
    varied: list[Subtree]
    """The examples included."""
    counterfeits: list[Subtree]
    kin: set[Subtree]
    """What holds an example or lies in one, and so is not that module."""
    shell: bool
    """Whether the module is only a frame."""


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
    def surroundings(self) -> list[Subtree]:
        """Views of the examples' designs."""
        names = dict.fromkeys(example.design for example in self.library.contents.examples)
        seen = [node for name in names for node in self._nodes[name] if node.area]
        return random.Random(0).sample(seen, min(len(seen), _MAX_SURROUNDINGS))

    @cached_property
    def modules(self) -> dict[str, Samples]:
        return {name: self._samples(name, each) for name, each in self.library.modules.items()}

    def tables(self) -> Tables:
        table = self.extractor.table
        examples = {name: table(each.examples) for name, each in self.modules.items()}
        varied = {name: table(each.varied) for name, each in self.modules.items()}
        generated = table(node for each in self.modules.values() for node in each.counterfeits)
        around = table(self.surroundings)
        distinct, doubtful = np.unique(around, axis=0), np.zeros(len(around), dtype=bool)
        for name, samples in self.modules.items():
            ranges = usual_ranges(examples[name], varied[name])
            doubtful |= self._unpicked(samples, ranges.hold(around), ranges.rarity(distinct))
        others = np.unique(around[~doubtful], axis=0)
        profiles = {
            name: Profile.of(examples[name], varied[name], others, shell=samples.shell)
            for name, samples in self.modules.items()
        }
        rejected = list(map(self._node, self.library.contents.rejected))
        vary = self._augmenter("").samples
        near = [each for node in rejected for each in vary(node, {}, _NEAR_REJECTED, boldest=0.3)]
        return Tables(varied, profiles, others, generated, table(rejected), table(near))

    def _unpicked(self, samples: Samples, in_range: Flags, rarity: Table) -> Flags:
        """Which of the surroundings may be instances, and so must not be learned as negatives."""
        alike = ~in_range @ rarity < _TOO_ALIKE * rarity.sum()
        if samples.shell or any(map(is_panel, samples.examples)):
            alike |= in_range[:, features.FRAME + features.ELEMENT].all(axis=1)
        return np.asarray(alike & [node not in samples.kin for node in self.surroundings])

    @cached_property
    def _fillings(self) -> list[Subtree]:
        fit = [n for n in self.surroundings if n.width >= 100 and 40 <= n.height <= 900]
        return [node for node in fit if 2 <= node.count <= 60] or self.surroundings

    def _augmenter(self, seed: str) -> Augmenter:
        return Augmenter(seed, self._fillings, self.patterns)

    def _index(self, shown: ExampleView) -> int:
        design = self._scenes[shown.design].design
        with blaming(self.library.folder / INDEX):
            return design.index[design.view(shown.view).id]

    def _node(self, shown: ExampleView) -> Subtree:
        return self._nodes[shown.design][self._index(shown)]

    def _samples(self, module: str, shown: Sequence[Example]) -> Samples:
        augmenter, examples = self._augmenter(module), list(map(self._node, shown))
        stated = {each.vary[each.view].slot for each in shown if each.view in each.vary}
        shell = True in stated or (False not in stated and is_shell(examples))
        varied: list[Subtree] = []
        for example, node in zip(shown, examples, strict=True):
            own = augmenter.samples(node, example.vary, self._share(node, len(examples)))
            shells = self.count // len(examples) * 2 // 5 if shell else 0
            varied += own + [augmenter.shell(augmenter.random.choice(own)) for _ in range(shells)]
        counterfeiter = NegativeSampler(augmenter.random, varied, self._fillings, shell=shell)
        kin = {node for example in shown for node in self._kin(example)} - set(examples)
        return Samples(examples, varied, counterfeiter.made(self.count // 2), kin, shell)

    def _share(self, example: Subtree, examples: int) -> int:
        """How many samples one of a module's examples gets."""
        affordable = _VIEWS_A_MODULE * self.count // SAMPLES // example.count
        return max(min(self.count, _MIN_SAMPLES), min(self.count, affordable) // examples)

    def _kin(self, shown: ExampleView) -> list[Subtree]:
        scene, index = self._scenes[shown.design], self._index(shown)
        family = (*scene.ancestors(index), *scene.children[index])
        return [self._nodes[shown.design][each] for each in family]
