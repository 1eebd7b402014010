"""A variant told as rows and columns with gaps, padding and alignment, for any output format.

The terms are CSS flexbox's. Lengths are in the design's px, and sides come in a box's order:
left, top, right, bottom.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from layout.structure.groups import Kind, Node
from layout.structure.lengths import ZERO, Length
from layout.structure.lettering import Lettering

Align = Literal["start", "center", "end", "stretch"]
Justify = Literal["start", "center", "end", "space-between", "space-evenly"]


class Sizing(StrEnum):
    FIXED = "fixed"
    """Exactly its `size`, which is a formula unless `size.fixed`."""
    LEAST = "least"
    """At least its `size`, and more if its contents need it."""
    HUG = "hug"
    """Its contents give it its size."""
    FILL = "fill"
    """Across a line, all the room between its margins. In a grid, the cell."""
    SHARE = "share"
    """Along a line, a part of the spare room, by `weight`."""
    RATIO = "ratio"
    """A height of its width divided by `ratio`."""


class Setting(StrEnum):
    """What a text does when it is longer than its box."""

    LABEL = "label"
    """It stays on one line, and widens its box."""
    WRAP = "wrap"
    """It wraps, and heightens its box."""
    CUT = "cut"
    """It stays on one line, and ends in an ellipsis."""
    BOXED = "boxed"
    """It wraps in a box that does not grow."""


@dataclass
class Item:
    node: Node
    """A view's index, SCREEN for the page, or a group that is no view."""
    size: tuple[Length, Length]
    """Always right, whatever the sizing."""
    sizing: list[Sizing] = field(default_factory=lambda: [Sizing.FIXED, Sizing.FIXED])
    weight: float = 0
    ratio: float = 0
    margin: list[Length | None] = field(default_factory=lambda: [ZERO] * 4)
    """None takes an equal part of the spare room, as `auto` does."""
    align: Align | None = None
    """Across the line, where it differs from its container's."""
    setting: Setting | None = None
    smaller: Lettering | None = None
    """Its type, where this variant sets it smaller than it was drawn."""
    inside: Flex | None = None

    def walk(self) -> Iterator[Item]:
        yield self
        if self.inside:
            for item in [*self.inside.items, *(overlay.item for overlay in self.inside.overlays)]:
                yield from item.walk()


@dataclass
class Overlay:
    """A view that lies over or under the rest, placed from its container's edges."""

    item: Item
    sides: tuple[int, int]
    """By axis: START or END."""
    offsets: tuple[Length, Length]
    """From that edge of the container, inward to the same edge of the view."""


@dataclass
class Flex:
    kind: Kind
    room: tuple[Length, Length]
    """Its size inside the padding."""
    items: list[Item] = field(default_factory=list)
    """In the order in which they show."""
    overlays: list[Overlay] = field(default_factory=list)
    padding: list[Length] = field(default_factory=lambda: [ZERO] * 4)
    gap: list[float] = field(default_factory=lambda: [0, 0])
    """Across and down."""
    justify: Justify = "start"
    align: Align = "start"
    columns: int = 0
    """Of a grid. Its columns are equal."""
    column_width: float | None = None
    """Of a grid whose columns do not share its width."""
    fills: list[bool] = field(default_factory=lambda: [False, False])
    """By axis: whether its items make up its size by themselves."""
    spills: list[bool] = field(default_factory=lambda: [False, False])
    """By axis: whether its items can reach beyond it."""
    snug: bool = False
    """Of a column: whether its items make up its height on the shortest page."""
