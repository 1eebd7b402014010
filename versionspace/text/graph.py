"""Concatenations as the paths through a directed acyclic graph (Gulwani, POPL 2011)."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from typing import NamedTuple

from versionspace.ranking import log_sum
from versionspace.space import EMPTY, Hypothesis, VersionSpace, Vote
from versionspace.text.bundles import Bundle, Memo
from versionspace.text.language import Concat, Part, Row
from versionspace.text.lattice import Lattice

Space = VersionSpace[Row, str | None]
Edge = tuple[int, Bundle]
_Node = tuple[int, int]
_Pieces = tuple[Part | str, ...]
_Ranked = Iterator[tuple[Part | str, float]]

_FAILED = 1
"""While learning from a missing output, the progress once some piece has not applied."""


class _Path(NamedTuple):
    """The start of a program. The most promising sorts first, and then the newest."""

    min_cost: float
    age: int
    pieces: _Pieces
    node: int
    log_earlier: float
    log_last: float
    alternatives: _Ranked
    """To its last piece."""


@dataclass(frozen=True, repr=False, eq=False)
class Graph(VersionSpace[Row, str | None]):
    edges: tuple[tuple[Edge, ...], ...]
    """Those that leave each node. Paths run from node 0 to the node after the last listed."""
    optional: bool = False
    """Whether an example had no output. If so, a program that doesn't apply votes for None."""

    @cached_property
    def count(self) -> int:
        paths = [1] * (len(self.edges) + 1)
        for node in reversed(range(len(self.edges))):
            paths[node] = sum(bundle.count * paths[target] for target, bundle in self.edges[node])
        return paths[0]

    @property
    def collapsed(self) -> bool:
        return False  # Every node lies on a path.

    @property
    def log_weight(self) -> float:
        return self._ahead[0]

    @cached_property
    def _ahead(self) -> list[float]:
        """The log weight of all the paths onward from each node."""
        ahead = [0.0] * (len(self.edges) + 1)
        for node in reversed(range(len(self.edges))):
            ahead[node] = log_sum([b.log_weight + ahead[target] for target, b in self.edges[node]])
        return ahead

    def _learn(self, input: Row, output: str | None) -> Space:
        # A new node is an old one together with the progress through this output. Only those
        # that can be reached are visited, so a wrong start costs next to nothing.
        memo: Memo = {}
        reached: list[set[int]] = [{0}, *(set() for _ in self.edges)]
        found: dict[_Node, list[tuple[_Node, Bundle]]] = {}
        for node, edges in enumerate(self.edges):
            for target, bundle in edges if reached[node] else ():
                for text, part in bundle.split(input, memo):
                    for progress in reached[node]:
                        if (after := _advance(output, progress, text)) is not None:
                            reached[target].add(after)
                            found.setdefault((node, progress), []).append(((target, after), part))
        goal = len(self.edges), _FAILED if output is None else len(output)
        trimmed = _trimmed(found, goal)
        return Graph(trimmed, self.optional or output is None) if trimmed else EMPTY

    def hypotheses(self) -> Iterator[Hypothesis]:
        # A* with an exact estimate. Taking an edge's piece puts its next best on the frontier.
        best = self._best_ahead()
        frontier: list[_Path] = []
        ages = count(0, -1)

        def offer(pieces: _Pieces, log_earlier: float, node: int, choices: _Ranked) -> None:
            if (choice := next(choices, None)) is not None:
                piece, log_last = choice
                # Rounded, so that ties go to the deeper path instead of to float noise.
                cost = round(-(log_earlier + log_last + best[node]), 7)
                longer = *pieces, piece
                path = _Path(cost, next(ages), longer, node, log_earlier, log_last, choices)
                heapq.heappush(frontier, path)

        for target, bundle in reversed(self.edges[0]):
            offer((), 0, target, bundle.ranked())
        while frontier:
            path = heapq.heappop(frontier)
            offer(path.pieces[:-1], path.log_earlier, path.node, path.alternatives)
            log_weight = path.log_earlier + path.log_last
            if path.node == len(self.edges):
                yield Hypothesis(_program(path.pieces), math.exp(log_weight - self.log_weight))
                continue
            for target, bundle in reversed(self.edges[path.node]):
                offer(path.pieces, log_weight, target, bundle.ranked())

    def _best_ahead(self) -> list[float]:
        best = [0.0] * (len(self.edges) + 1)
        for node in reversed(range(len(self.edges))):
            best[node] = max(next(b.ranked())[1] + best[target] for target, b in self.edges[node])
        return best

    def votes(self, input: Row) -> Iterator[Vote[str | None]]:
        lattice = self._lattice(input)
        texts = (Vote[str | None](text, share) for text, share in lattice.ranked())
        missing = [Vote[str | None](None, lattice.lost)] if self.optional and lattice.lost else []
        return iter(heapq.merge(texts, missing, key=lambda vote: -vote.probability))

    def probability(self, input: Row, output: str | None) -> float:
        if output is None:
            return self._lattice(input).lost if self.optional else 0
        return self._lattice(input).probability(output) if isinstance(output, str) else 0

    def _lattice(self, row: Row) -> Lattice:
        # A union asks about the same row once for every output that it considers.
        key, last = tuple(row), self._last_lattice
        if (lattice := last.get(key)) is None:
            memo: Memo = {}
            lattice = Lattice([self._arcs(node, row, memo) for node in range(len(self.edges))])
            last.clear()
            last[key] = lattice
        return lattice

    @cached_property
    def _last_lattice(self) -> dict[Row, Lattice]:
        return {}

    def _arcs(self, node: int, row: Row, memo: Memo) -> dict[tuple[int, str], float]:
        arcs: dict[tuple[int, str], float] = {}
        for target, bundle in self.edges[node]:
            taken = math.exp(bundle.log_weight + self._ahead[target] - self._ahead[node])
            for text, share in bundle.shares(row, memo).items():
                arcs[target, text] = arcs.get((target, text), 0) + taken * share
        return arcs


def _advance(output: str | None, progress: int, text: str | None) -> int | None:
    if output is None:
        return _FAILED if text is None else progress
    return progress + len(text) if text is not None and output.startswith(text, progress) else None


def _trimmed(
    found: dict[_Node, list[tuple[_Node, Bundle]]], goal: _Node
) -> tuple[tuple[Edge, ...], ...]:
    """The nodes from which the goal can be reached, numbered in order."""
    alive = {goal}
    for node in sorted(found, reverse=True):
        if any(target in alive for target, _ in found[node]):
            alive.add(node)
    numbers = {node: number for number, node in enumerate(sorted(alive))}
    return tuple(
        tuple((numbers[target], bundle) for target, bundle in found[node] if target in alive)
        for node in numbers
        if node != goal
    )


def _program(path: _Pieces) -> Concat:
    """Fixed text runs from each node only to the next, so that it has one path. Join it up."""
    pieces: list[Part | str] = []
    for fixed, run in groupby(path, key=lambda piece: isinstance(piece, str)):
        alike = list(run)
        pieces += ["".join(map(str, alike))] if fixed else alike
    return Concat(tuple(pieces))
