"""The vocabulary of layouts. A view has one constraint on each axis.

Each constraint names two targets and places its view from their spans. The arithmetic and its
rounding are those of Android's ConstraintLayout.
"""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from layout.geometry import END, START, Axis, Span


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
        return target[0] + int(self.at * (target[1] - target[0]) + 0.5)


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
        size = self.size if self.ratio is None else int(width / self.ratio + 0.5)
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
    """Fills the room between two anchors, up to a maximum size if it has one."""

    start: Anchor
    end: Anchor
    most: int | None = None
    bias: float = 0.5

    @property
    def targets(self) -> tuple[int, int]:
        return self.start.target, self.end.target

    def place(self, first: Span, second: Span, width: int) -> Span:
        low = self.start.line(first) + self.start.margin
        high = self.end.line(second) - self.end.margin
        if self.most is not None and high - low > self.most:
            return _biased(low, high, self.most, self.bias)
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
        before, margins = sum(self.sizes[:position]), sum(self.margins[: position + 1])
        size, count = self.sizes[position], len(self.members)
        spare = room - sum(self.margins) - sum(self.sizes)
        if self.style == "weighted":
            scale = max(0, 1 + spare / sum(self.sizes))
            return margins + before * scale, margins + (before + size) * scale
        if self.style == "packed":
            share = 0.5
        elif self.style == "spread":
            share = (position + 1) / (count + 1)
        else:
            share = position / (count - 1)
        start = margins + before + share * spare
        return start, start + size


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


class Orbit(NamedTuple):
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


Constraint = Pin | Between | Stretch | Baseline | Link | Orbit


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
    start = low + int(bias * spare + 0.5 if spare > 0 else bias * spare)
    return start, start + size
