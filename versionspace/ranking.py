"""Lazy best-first streams, which let factored spaces rank without enumerating."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import TypeVar

from versionspace.space import Vote

Item = TypeVar("Item")

_ROUNDING = 1e-12
MAX_PROPOSALS = 2000
"""A vote's budget. A space may propose outputs without end, and all of them worthless."""


def log(probability: float) -> float:
    return math.log(probability) if probability > 0 else -math.inf


def log_sum(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(each - top) for each in logs))


def best_tuples(
    streams: Sequence[Iterator[tuple[Item, float]]],
) -> Iterator[tuple[tuple[Item, ...], float]]:
    """The product of streams that are each in order of falling probability, in that order too."""
    seen: list[list[tuple[Item, float]]] = [list(islice(stream, 1)) for stream in streams]
    if not all(seen):
        return
    # Advancing only the streams from the last advanced one onward reaches each tuple once.
    frontier = [(0.0, (0,) * len(streams), 0)]
    while frontier:
        loss, ranks, first = heapq.heappop(frontier)
        chosen = [taken[rank] for taken, rank in zip(seen, ranks, strict=True)]
        yield tuple(item for item, _ in chosen), math.prod(share for _, share in chosen)
        for place in range(first, len(streams)):
            taken, rank = seen[place], ranks[place] + 1
            if rank == len(taken):
                taken.extend(islice(streams[place], 1))
            if rank < len(taken):
                drop = log(taken[rank - 1][1]) - log(taken[rank][1]) if taken[rank][1] else math.inf
                advanced = (*ranks[:place], rank, *ranks[place + 1 :])
                heapq.heappush(frontier, (loss + drop, advanced, place))


def pooled(
    proposals: Iterable[tuple[Item, float]], probability: Callable[[Item], float]
) -> Iterator[Vote[Item]]:
    """Distinct outputs in order of their pooled probability (Fagin's threshold algorithm).

    Each proposal comes with a bound on the probability of any output not yet proposed.
    """
    seen: set[Item] = set()
    waiting: list[tuple[float, int, Item]] = []
    arrival = count()
    unclaimed = 1.0
    for output, bound in islice(proposals, MAX_PROPOSALS):
        if output not in seen:
            seen.add(output)
            share = probability(output)
            unclaimed -= share
            heapq.heappush(waiting, (-share, next(arrival), output))
        while waiting and -waiting[0][0] >= min(bound, unclaimed) * (1 - _ROUNDING):
            negated, _, best = heapq.heappop(waiting)
            yield Vote(best, -negated)
    for negated, _, best in sorted(waiting):
        yield Vote(best, -negated)
