"""Concepts: which items are meant, as a conjunction of their features (after Mitchell)."""

from __future__ import annotations

import heapq
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from versionspace.bases import Undecided
from versionspace.ranking import log
from versionspace.space import EMPTY, Hypothesis, VersionSpace, Vote

Item = Mapping[Any, Hashable]
Term = tuple[Any, Hashable]


def concept(relevance: Mapping[Any, float] | None = None) -> Concept:
    """Conjunctions of `feature is value`, learned from items that are in (True) or out (False).

    `relevance` is the prior probability, strictly between 0 and 1, that a feature is part of
    the concept. It is a half for features that it leaves out.
    """
    if not all(0 < chance < 1 for chance in (relevance or {}).values()):
        raise ValueError("a feature's relevance must lie strictly between 0 and 1")
    return Concept(dict(relevance or {}))


@dataclass(frozen=True)
class Conjunction:
    terms: tuple[Term, ...]

    def __call__(self, item: Item) -> bool:
        return all(_has(item, term) for term in self.terms)

    def __str__(self) -> str:
        described = " and ".join(f"{feature} is {value!r}" for feature, value in self.terms)
        return f"items whose {described}" if self.terms else "every item"


class Selection(NamedTuple):
    """The conjunctions that pick the same items, with their votes pooled."""

    chosen: tuple[int, ...]
    probability: float
    best: Conjunction


class _Partial(NamedTuple):
    """A conjunction whose last terms are still to be taken or left."""

    min_cost: float
    undecided: int
    taken: tuple[int, ...]
    weight: float
    admitted: int
    """A bit for each negative example that it still lets in."""


class _Pool(NamedTuple):
    """Conjunctions that admit the same items."""

    size: int
    weight: float
    best_weight: float
    best: tuple[Term, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Concept(VersionSpace[Item, bool]):
    """All subsets of the most specific conjunction that leave out every negative example."""

    relevance: Mapping[Any, float]
    terms: tuple[Term, ...] | None = None
    """What all positive examples share; None before the first."""
    negatives: tuple[Item, ...] = ()
    log_unused: float = 0
    """The log prior that none of the terms which later examples ruled out is in the concept."""

    @property
    def most_specific(self) -> Conjunction | None:
        return None if self.terms is None else Conjunction(self.terms)

    @property
    def most_general(self) -> list[Conjunction]:
        """The conjunctions from which no term can go without letting a negative example in."""
        if self.terms is None:
            return []
        boundary: list[frozenset[Term]] = [frozenset()]
        for item in self.negatives:
            excluding = {term for term in self.terms if not _has(item, term)}
            grown = {g if g & excluding else g | {term} for g in boundary for term in excluding}
            boundary = [g for g in grown if not any(other < g for other in grown)]
        ordered = sorted(sorted(map(self.terms.index, general)) for general in boundary)
        return [Conjunction(tuple(self.terms[place] for place in places)) for places in ordered]

    @property
    def count(self) -> int | float:
        return math.inf if self.terms is None else self._whole.size

    @property
    def log_weight(self) -> float:
        return 0 if self.terms is None else log(self._whole.weight) + self.log_unused

    def including(self, item: Item) -> Concept:
        """Learn from a positive example."""
        if self.terms is None:
            return replace(self, terms=tuple(item.items()))
        lost = sum(math.log(1 - self._chance(t)) for t in self.terms if not _has(item, t))
        shared = tuple(term for term in self.terms if _has(item, term))
        return replace(self, terms=shared, log_unused=self.log_unused + lost)

    def excluding(self, item: Item) -> Concept:
        """Learn from a negative example."""
        return replace(self, negatives=(*self.negatives, dict(item)))

    def _learn(self, input: Item, output: bool) -> VersionSpace[Item, bool]:
        if output not in (True, False):
            return EMPTY
        return self.including(input) if output else self.excluding(input)

    def selections(self, items: Sequence[Item]) -> list[Selection]:
        """Vote on a whole collection at once: the distinct sets of items, most probable first."""
        selections = [
            Selection(
                tuple(place for place in range(len(items)) if chosen >> place & 1),
                pool.weight / self._whole.weight,
                Conjunction(pool.best),
            )
            for chosen, pool in self._pools(items).items()
        ]
        return sorted(selections, key=lambda selection: -selection.probability)

    def votes(self, input: Item) -> Iterator[Vote[bool]]:
        return (Vote(bool(each.chosen), each.probability) for each in self.selections([input]))

    def probability(self, input: Item, output: bool) -> float:
        return sum(vote.probability for vote in self.votes(input) if vote.output == output)

    def hypotheses(self) -> Iterator[Hypothesis]:
        if self.terms is None:
            yield Hypothesis(Undecided("some items"), 1)
        elif not self.collapsed:
            for conjunction, weight in self._best_first(self.terms):
                yield Hypothesis(conjunction, weight / self._whole.weight)

    def _best_first(self, terms: Sequence[Term]) -> Iterator[tuple[Conjunction, float]]:
        """Decide on each term in turn, abandoning what can no longer exclude every negative."""
        masks = [_mask(self.negatives, term) for term in terms]
        chances = [self._chance(term) for term in terms]
        # From each term on: the greatest prior of any choice, and the negatives that none excludes.
        best_case, unstoppable = [1.0], [-1]
        for chance, mask in zip(reversed(chances), reversed(masks), strict=True):
            best_case.insert(0, best_case[0] * max(chance, 1 - chance))
            unstoppable.insert(0, unstoppable[0] & mask)
        frontier = [_Partial(0, len(terms), (), 1, (1 << len(self.negatives)) - 1)]
        while frontier:
            _, undecided, taken, weight, admitted = heapq.heappop(frontier)
            if not undecided:
                yield Conjunction(tuple(terms[place] for place in taken)), weight
                continue
            place = len(terms) - undecided
            with_term = (*taken, place), weight * chances[place], admitted & masks[place]
            without_term = taken, weight * (1 - chances[place]), admitted
            for taken, weight, admitted in (with_term, without_term):
                if not admitted & unstoppable[place + 1]:
                    # Rounded, so that ties go to the deeper node instead of to float noise.
                    cost = round(-math.log(weight * best_case[place + 1]), 9)
                    heapq.heappush(frontier, _Partial(cost, undecided - 1, taken, weight, admitted))

    @cached_property
    def _whole(self) -> _Pool:
        return self._pools([]).get(0, _Pool(0, 0, 0, ()))

    def _pools(self, items: Sequence[Item]) -> dict[int, _Pool]:
        """Group the conjunctions by the items they admit, term by term, without listing them."""
        if self.terms is None:
            return {}
        everything = [*items, *self.negatives]
        pools = {(1 << len(everything)) - 1: _Pool(1, 1, 1, ())}
        for term in self.terms:
            mask, chance = _mask(everything, term), self._chance(term)
            split: dict[int, _Pool] = {}
            for admitted, (size, weight, best_weight, best) in pools.items():
                without = _Pool(size, weight * (1 - chance), best_weight * (1 - chance), best)
                including = _Pool(size, weight * chance, best_weight * chance, (*best, term))
                for key, pool in ((admitted, without), (admitted & mask, including)):
                    split[key] = _merged(split[key], pool) if key in split else pool
            pools = split
        # The negatives have the high bits.
        return {admitted: pool for admitted, pool in pools.items() if not admitted >> len(items)}

    def _chance(self, term: Term) -> float:
        return self.relevance.get(term[0], 0.5)


def _has(item: Item, term: Term) -> bool:
    return term[0] in item and item[term[0]] == term[1]


def _mask(items: Sequence[Item], term: Term) -> int:
    """A bit for each item that has the term."""
    return sum(1 << place for place, item in enumerate(items) if _has(item, term))


def _merged(first: _Pool, second: _Pool) -> _Pool:
    better = max(first, second, key=lambda pool: pool.best_weight)
    return better._replace(size=first.size + second.size, weight=first.weight + second.weight)
