"""What a graph's programs give for one row, as a probabilistic automaton over text."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from os.path import commonprefix

_States = dict[tuple[int, str], float]
"""The probability of heading for a node, with some text still to write on the way."""

_PATIENCE = 20_000
"""Finding an automaton's likeliest string is NP-hard. After so many states, be greedy."""
_GREEDY_STATES = 4

_ROUNDING = 1e-12


class Lattice:
    def __init__(self, arcs: list[_States]) -> None:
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
        frontier: list[tuple[float, str, bool, _States]] = [(-1.0, "", False, {(0, ""): 1.0})]
        tried = 0
        while frontier:
            _, prefix, complete, states = heapq.heappop(frontier)
            while not complete:
                if tried > _PATIENCE:
                    states = self._likeliest(states)
                children = sorted(self._continuations(prefix, states))
                tried += sum(len(child[3]) for child in children)
                follow = bool(children) and (
                    tried > _PATIENCE or not frontier or children[0][0] <= frontier[0][0]
                )
                for child in children[follow:]:
                    heapq.heappush(frontier, child)
                if not follow:
                    break
                _, prefix, complete, states = children[0]
            else:
                yield prefix, self.probability(prefix)
                tried = 0

    def _likeliest(self, states: _States) -> _States:
        ranked = sorted(states, key=lambda state: -states[state] * self._finishing[state[0]])
        return {state: states[state] for state in ranked[:_GREEDY_STATES]}

    def _continuations(
        self, prefix: str, states: _States
    ) -> Iterator[tuple[float, str, bool, _States]]:
        by_letter: dict[str, _States] = {}
        for (node, text), share in self._leaving_nodes(states).items():
            by_letter.setdefault(text[:1], {})[node, text] = share
        for letter, group in by_letter.items():
            shared = commonprefix([text for _, text in group])  # noqa: RUF071 (not paths)
            rest = {(node, text[len(shared) :]): share for (node, text), share in group.items()}
            if mass := self._mass(rest):
                yield -mass, prefix + shared, not letter, rest

    def _leaving_nodes(self, states: _States) -> _States:
        """Follow arcs until every state has text to write or is at the goal."""
        states = dict(states)
        waiting = sorted(node for node, text in states if not text)
        while waiting and (node := heapq.heappop(waiting)) != self._goal:
            share = states.pop((node, ""))
            for arc, chance in self._arcs[node].items():
                if not arc[1] and arc not in states:
                    heapq.heappush(waiting, arc[0])
                states[arc] = states.get(arc, 0) + share * chance
        return states

    def _mass(self, states: _States) -> float:
        return sum([share * self._finishing[node] for (node, _), share in states.items()])
