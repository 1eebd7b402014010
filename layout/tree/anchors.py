"""The vocabulary of anchored screens. A view has one constraint on each axis.

Each constraint names two targets and places its view from their spans. The arithmetic and its
rounding are those of Android's ConstraintLayout. Rounding goes through `math`, never `int`, so
that the lengths of `layout.check.sweep` can pass through.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from layout.base.geometry import END, START, Axis, Span

Response = tuple[float, float]
"""How far the start and the end edge move for each px that the screen grows."""


class Anchor(NamedTuple):
    target: int
    """A view's index, or SCREEN."""
    at: float
    """START or END for an edge of the target, and a fraction for a percent guideline."""
    margin: int = 0

    @property
    def is_guideline(self) -> bool:
        return self.at not in (START, END)

    def line(self, target: Span) -> int:
        if self.at == START:
            return target[0]
        if self.at == END:
            return target[1]
        return target[0] + math.trunc(self.at * (target[1] - target[0]) + 0.5)


class Pin(NamedTuple):
    """One edge keeps its margin to an anchor."""

    side: int
    anchor: Anchor
    size: int
    ratio: float | None = None
    """Width over height. Where it is set, the height follows the view's width."""

    @property
    def targets(self) -> tuple[int, int]:
        return self.anchor.target, self.anchor.target

    def place(self, target: Span, _: Span, width: int) -> Span:
        size = self.size if self.ratio is None else math.trunc(width / self.ratio + 0.5)
        line = self.anchor.line(target)
        start = line - self.anchor.margin - size if self.side else line + self.anchor.margin
        return start, start + size


class Between(NamedTuple):
    """A fixed size, with the spare room between two anchors split by the bias."""

    start: Anchor
    end: Anchor
    size: int
    bias: float = 0.5

    @property
    def targets(self) -> tuple[int, int]:
        return self.start.target, self.end.target

    def place(self, first: Span, second: Span, width: int) -> Span:
        low, high = self.start.line(first), self.end.line(second)
        if low == high:  # Anchors that coincide centre the view, whatever its margins and bias.
            return _biased(low, high, self.size, 0.5)
        return _biased(low + self.start.margin, high - self.end.margin, self.size, self.bias)


class Stretch(NamedTuple):
    """Fills the room between two anchors, within a minimum and maximum size if it has them."""

    start: Anchor
    end: Anchor
    max: int | None = None
    bias: float = 0.5
    min: int = 0

    @property
    def targets(self) -> tuple[int, int]:
        return self.start.target, self.end.target

    def place(self, first: Span, second: Span, width: int) -> Span:
        low = self.start.line(first) + self.start.margin
        high = self.end.line(second) - self.end.margin
        if self.min and high - low < self.min:
            return _biased(low, high, self.min, self.bias)
        if self.max is not None and high - low > self.max:
            return _biased(low, high, self.max, self.bias)
        return low, max(low, high)


class Baseline(NamedTuple):
    """Its text sits on the same line as the target's."""

    target: int
    offset: int
    """From the target's top to its own."""
    size: int

    @property
    def targets(self) -> tuple[int, int]:
        return self.target, self.target

    def place(self, target: Span, _: Span, width: int) -> Span:
        return target[0] + self.offset, target[0] + self.offset + self.size


ChainStyle = Literal["spread", "spread_inside", "packed", "weighted"]


class Chain(NamedTuple):
    """Views in a row that divide their container's room among them."""

    container: int
    members: tuple[int, ...]
    style: ChainStyle
    sizes: tuple[int, ...]
    """In a weighted chain, the weights."""
    margins: tuple[int, ...]
    """Before each member, and then after the last."""

    def edges(self, position: int, room: float) -> tuple[float, float]:
        """Where a member lies in a container of length `room`, before rounding."""
        return _chained(self.style, self.sizes, self.margins, position, room)


class Link(NamedTuple):
    """One member's part in a chain."""

    chain: Chain
    position: int

    @property
    def targets(self) -> tuple[int, int]:
        return self.chain.container, self.chain.container

    def place(self, container: Span, _: Span, width: int) -> Span:
        start, end = self.chain.edges(self.position, container[1] - container[0])
        return container[0] + math.floor(start + 0.5), container[0] + math.floor(end + 0.5)


class CirclePin(NamedTuple):
    """Its centre lies on a circle around the target's. It holds on both axes or on neither."""

    target: int
    radius: int
    angle: float
    """Degrees clockwise from straight up."""
    size: int
    axis: Axis

    @property
    def targets(self) -> tuple[int, int]:
        return self.target, self.target

    @property
    def offset(self) -> float:
        turn = math.radians(self.angle)
        return self.radius * (-math.cos(turn) if self.axis else math.sin(turn))

    def place(self, target: Span, _: Span, width: int) -> Span:
        start = math.floor((target[0] + target[1] - self.size) / 2 + self.offset + 0.5)
        return start, start + self.size


Constraint = Pin | Between | Stretch | Baseline | Link | CirclePin
"""What synthesis chooses from. People's own layouts also use the two kinds below."""


class ChainShare(NamedTuple):
    """How a member of a chain takes up room: by its weight, between two sizes."""

    weight: float
    min: int
    max: int | None


class ChainMember(NamedTuple):
    """One member's part in a chain between any two anchors, of fixed and weighted members."""

    start: Anchor
    end: Anchor
    style: ChainStyle
    shares: tuple[ChainShare, ...]
    margins: tuple[int, ...]
    """Before each member, and then after the last."""
    bias: float
    position: int

    @property
    def targets(self) -> tuple[int, int]:
        return self.start.target, self.end.target

    def place(self, first: Span, second: Span, width: int) -> Span:
        low = self.start.line(first)
        room = self.end.line(second) - low
        sizes = _divided(room - sum(self.margins), self.shares)
        style, bias = self.style, self.bias
        if style != "packed" and len(sizes) > 1 and sum(sizes) + sum(self.margins) > room + 0.01:
            style, bias = "packed", 0.5  # With no room to spread, it overflows at both ends.
        start, end = _chained(style, sizes, self.margins, self.position, room, bias)
        return low + math.floor(start + 0.5), low + math.floor(end + 0.5)


class FurthestAnchor(NamedTuple):
    """A line at whichever of two anchors lies further to one side. A barrier is a row of these."""

    side: int
    first: Anchor
    second: Anchor
    margin: int = 0

    @property
    def targets(self) -> tuple[int, int]:
        return self.first.target, self.second.target

    def place(self, first: Span, second: Span, width: int) -> Span:
        pick = max if self.side else min
        line = pick(self.first.line(first), self.second.line(second)) + self.margin
        return line, line


Placement = Constraint | ChainMember | FurthestAnchor


def anchors_of(constraint: Constraint) -> list[tuple[int, Anchor]]:
    """The constraint's anchors, each with the side of the view that it holds."""
    if isinstance(constraint, Pin):
        return [(constraint.side, constraint.anchor)]
    if isinstance(constraint, Between | Stretch):
        return [(START, constraint.start), (END, constraint.end)]
    return []


def shifted(constraint: Constraint, start: int, end: int) -> Constraint | None:
    """The same anchors, with margins and size that move the two edges by these amounts."""

    def further(anchor: Anchor, by: int) -> Anchor:
        return anchor._replace(margin=anchor.margin + by)

    match constraint:
        case Pin(side, anchor, size, None) if size + end >= start:
            return Pin(side, further(anchor, -end if side else start), size + end - start)
        case Between(first, second, size, bias) if size + end >= start:
            return Between(further(first, start), further(second, -end), size + end - start, bias)
        case Stretch(first, second, None):
            return Stretch(further(first, start), further(second, -end))
    return None


def _biased(low: int, high: int, size: int, bias: float) -> Span:
    spare = high - low - size
    start = low + math.trunc(bias * spare + 0.5 if spare > 0 else bias * spare)
    return start, start + size


def _chained(
    style: ChainStyle,
    sizes: Sequence[float],
    margins: Sequence[int],
    position: int,
    room: float,
    bias: float = 0.5,
) -> tuple[float, float]:
    before, gaps = sum(sizes[:position]), sum(margins[: position + 1])
    size, count = sizes[position], len(sizes)
    spare = room - sum(margins) - sum(sizes)
    if style == "weighted":
        scale = max(0, 1 + spare / sum(sizes))
        return gaps + before * scale, gaps + (before + size) * scale
    if style == "packed" or count == 1:
        share = bias
    elif style == "spread":
        share = (position + 1) / (count + 1)
    else:
        share = position / (count - 1)
    start = gaps + before + share * spare
    return start, start + size


def _divided(room: int, shares: Sequence[ChainShare]) -> list[float]:
    """Each member's size. One that reaches a limit stops there, and the others share the rest."""
    sizes: list[float] = [share.min for share in shares]
    growing = [member for member, share in enumerate(shares) if share.weight]
    while growing:
        left = room - sum(size for member, size in enumerate(sizes) if member not in growing)
        total = sum(shares[member].weight for member in growing)
        stopped = []
        for member in growing:
            weight, minimum, maximum = shares[member]
            wanted = left * (weight / total)
            sizes[member] = max(minimum, wanted if maximum is None else min(wanted, maximum))
            if sizes[member] != wanted:
                stopped.append(member)
        if not stopped:
            break
        growing = [member for member in growing if member not in stopped]
    return sizes
