"""How the children of an app's ConstraintLayout or RelativeLayout hold on to each other.

An anchor of `anchors` is for a view of known size. A tie leaves the size to the child's own
properties, so that it may follow the child's contents.
"""

from __future__ import annotations

from typing import NamedTuple

from layout.tree.anchors import ChainStyle
from layout.tree.lengths import ZERO, Length


class Guideline(NamedTuple):
    name: str
    at: float
    """The share of the container that comes before it."""
    inset: Length = ZERO
    """From the container's edge, if it is at one."""


class Barrier(NamedTuple):
    """A line along whichever of its members reaches furthest to one side."""

    name: str
    side: int
    members: tuple[int, ...]
    margin: Length = ZERO


class Tie(NamedTuple):
    """What holds one side of a child."""

    target: int | Guideline | Barrier | None
    """A sibling's place among the children, a line, or None for the container."""
    side: int
    """The target's. A sibling's side lies outside its margin."""
    margin: Length = ZERO
    gone_margin: Length | None = None
    """In place of the margin while the target is hidden."""


Ends = tuple[Tie | None, Tie | None]


class Chain(NamedTuple):
    members: tuple[int, ...]
    style: ChainStyle
    bias: float


class Level(NamedTuple):
    """The line that a child's baseline lies on."""

    target: int
    line: str
    """`baseline`, `top` or `bottom`."""


class Orbit(NamedTuple):
    """A circle around a sibling, on which a child's centre lies."""

    target: int
    radius: Length
    angle: float
    """Degrees clockwise from straight up."""


class Ties(NamedTuple):
    """Those of one child. Between two ties, its alignment is its bias."""

    ends: tuple[Ends, Ends] = ((None, None), (None, None))
    """By axis and side."""
    chains: tuple[Chain | None, Chain | None] = (None, None)
    level: Level | None = None
    orbit: Orbit | None = None


NO_TIES = Ties()
