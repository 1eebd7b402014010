"""The order in which siblings that depend on each other are placed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter


def ordered(needs: Mapping[int, Iterable[int]]) -> tuple[list[int], list[list[int]]]:
    """Each view after those that it needs, and the cycles that had to be cut for that."""
    graph = {view: [other for other in others if other in needs] for view, others in needs.items()}
    cycles: list[list[int]] = []
    while True:
        try:
            return list(TopologicalSorter(graph).static_order()), cycles
        except CycleError as error:
            cycle = error.args[1]  # Each is needed by the next, and the last is the first again.
            cycles.append(cycle[1:])
            graph[cycle[1]] = [other for other in graph[cycle[1]] if other != cycle[0]]
