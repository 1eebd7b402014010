"""What a person's demonstrations ask of a layout."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from layout.base.geometry import Axis, Box, Size
from layout.changes import Change

UNBOUNDED = 1 << 62

Cell = Sequence[range]
"""The widths and the heights between two breakpoints."""


@dataclass(frozen=True)
class Fix:
    """A hard demand: this view has this box on a device of this size."""

    view: str
    size: Size
    box: Box
    axes: tuple[Axis, ...] = (Axis.X, Axis.Y)
    label: str = "your fix"
    origin: tuple[str, int, int] | None = None
    """Another view, one of its edges, and where that was. In a flow, the box moves with it."""
    is_hint: bool = False
    """If so, it gives way to the others, and gets no breakpoint."""


@dataclass(frozen=True)
class Preference:
    """A soft demand: this view behaves as `change` says, on devices within a range of widths."""

    view: str
    """For a setting, any part of the tree, by its name."""
    axis: Axis
    change: Change
    vote: float
    """From 0 to 1. Where preferences disagree, the larger sum of votes wins."""
    reason: str
    widths: tuple[int, int | None] = (0, None)
    """From, and up to but not including."""
    shown_at: int | None = None
    """The width at which a person showed this very setting. Nothing outweighs it there."""

    def covers(self, width: int) -> bool:
        return self.widths[0] <= width and (self.widths[1] is None or width < self.widths[1])


class Clash(Exception):
    """Fixes that can't all be met between the same two breakpoints."""

    def __init__(self, fixes: list[Fix]) -> None:
        self.fixes = fixes


def holds(cell: Cell, size: Size) -> bool:
    return size[0] in cell[0] and size[1] in cell[1]
