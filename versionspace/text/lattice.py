"""What a graph's programs give for one row, as a probabilistic automaton over text."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

_States = dict[tuple[int, str], float]
"""The probability of heading for a node, with some text still to write on the way."""

_PATIENCE = 20_000
"""Finding an automaton's likeliest string is NP-hard. After so many states, be greedy."""
_GREEDY_STATES = 4

_ROUNDING = 1e-12


class _Prefix(NamedTuple):
    """The start of some outputs. The likeliest sorts first."""

    negated_share: float
    text: str
    complete: bool
    states: _States


class Lattice:
    def __init__(self, arcs: list[_States]) -> None:
        """`arcs` are those that leave each node. The goal is the node after the last."""
        self._arcs = arcs
        self._goal = len(arcs)
        self._finishing = [1.0] * (len(arcs) + 1)
        for node in reversed(range(len(arcs))):
            self._finishing[node] = self._mass(arcs[node])

    @property
    def lost(self) -> float:
        """The share of the programs that give nothing."""
        lost = 1 - self._finishing[0]
        return lost if lost > _ROUNDING else 0

    def probability(self, output: str) -> float:
        reached: list[dict[int, float]] = [{0: 1.0}, *({} for _ in self._arcs)]
        for node, arcs in enumerate(self._arcs):
            for written, share in reached[node].items():
                for (target, text), chance in arcs.items():
                    if output.startswith(text, written):
                        end = written + len(text)
                        reached[target][end] = reached[target].get(end, 0) + share * chance
        return reached[-1].get(len(output), 0)

    def ranked(self) -> Iterator[tuple[str, float]]:
        """The distinct outputs, best first: none is likelier than any of its prefixes."""
        frontier = [_Prefix(-1.0, "", False, {(0, ""): 1.0})]
        tried = 0
        while frontier:
            prefix = heapq.heappop(frontier)
            while not prefix.complete:
                states = self._likeliest(prefix.states) if tried > _PATIENCE else prefix.states
                longer = sorted(self._continuations(prefix.text, states))
                tried += sum(len(each.states) for each in longer)
                for each in longer[1:]:
                    heapq.heappush(frontier, each)
                if not longer:
                    break
                prefix = longer[0]
                overtaken = frontier and frontier[0].negated_share < prefix.negated_share
                if overtaken and tried <= _PATIENCE:
                    prefix = heapq.heapreplace(frontier, prefix)
            else:
                yield prefix.text, self.probability(prefix.text)
                tried = 0

    def _likeliest(self, states: _States) -> _States:
        ranked = sorted(states, key=lambda state: -states[state] * self._finishing[state[0]])
        return {state: states[state] for state in ranked[:_GREEDY_STATES]}

    def _continuations(self, prefix: str, states: _States) -> Iterator[_Prefix]:
        by_letter: dict[str, _States] = {}
        for (node, text), share in self._leaving_nodes(states).items():
            by_letter.setdefault(text[:1], {})[node, text] = share
        for letter, group in by_letter.items():
            shared = commonprefix([text for _, text in group])  # noqa: RUF071 (not paths)
            rest = {(node, text[len(shared) :]): share for (node, text), share in group.items()}
            if mass := self._mass(rest):
                yield _Prefix(-mass, prefix + shared, not letter, rest)

    def _leaving_nodes(self, states: _States) -> _States:
        """Follow arcs until every state has text to write or is at the goal."""
        states = dict(states)
        waiting = sorted(node for node, text in states if not text)
        while waiting and (node := heapq.heappop(waiting)) != self._goal:
            share = states.pop((node, ""))
            for (target, text), chance in self._arcs[node].items():
                if not text and (target, text) not in states:
                    heapq.heappush(waiting, target)
                states[target, text] = states.get((target, text), 0) + share * chance
        return states

    def _mass(self, states: _States) -> float:
        return sum([share * self._finishing[node] for (node, _), share in states.items()])
