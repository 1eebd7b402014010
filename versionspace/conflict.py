"""Why a space collapsed."""

from __future__ import annotations

from collections.abc import Sequence

from versionspace.space import In, Out, VersionSpace


def smallest_conflict(
    space: VersionSpace[In, Out], examples: Sequence[tuple[In, Out]]
) -> tuple[int, ...] | None:
    """The positions of a smallest set of examples that collapses `space`; None if none does.

    The search is exponential in the size of the answer, which in practice is two or three.
    """
    if not space.learn_all(examples).collapsed:
        return None

    def search(learned: VersionSpace[In, Out], first: int, more: int) -> tuple[int, ...] | None:
        if more == 0:
            return () if learned.collapsed else None
        for place in range(first, len(examples) - more + 1):
            rest = search(learned.learn(*examples[place]), place + 1, more - 1)
            if rest is not None:
                return (place, *rest)
        return None

    sizes = range(len(examples) + 1)
    return next(found for size in sizes if (found := search(space, 0, size)) is not None)
