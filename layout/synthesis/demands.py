"""What a person's demonstrations ask of a layout."""

from __future__ import annotations

from dataclasses import dataclass

from layout.base.geometry import Axis, Box, Size
from layout.changes import Change


@dataclass(frozen=True)
class Fix:
    """A hard demand: this view has this box on a device of this size."""

    view: str
    size: Size
    box: Box
    axes: tuple[Axis, ...] = (Axis.X, Axis.Y)
    label: str = "your fix"


@dataclass(frozen=True)
class Preference:
    """A soft demand: this view behaves as `change` says, on devices within a range of widths."""

    view: str
    axis: Axis
    change: Change
    vote: float
    """From 0 to 1. Where preferences disagree, the larger sum of votes wins."""
    reason: str
    widths: tuple[int, int | None] = (0, None)
    """From, and up to but not including."""

    def covers(self, width: int) -> bool:
        return self.widths[0] <= width and (self.widths[1] is None or width < self.widths[1])
