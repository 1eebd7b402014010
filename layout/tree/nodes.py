"""The layout tree. It is the same at every size, and only its nodes' properties change."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, TypeVar

from layout.base.geometry import Axis, Size
from layout.tree.anchored import Anchored
from layout.tree.lengths import ZERO, Length
from layout.tree.ties import NO_TIES, Ties

Value = TypeVar("Value")

Responsive = tuple[tuple[Size, Value], ...]
"""Each value after the width and height from which it holds, in rising order."""

ANY_SIZE = (0, 0)
MENU_BUTTON_DP = 44


@dataclass(frozen=True, slots=True)
class Hug:
    """As large as its contents."""

    min: float = 0
    max: float = math.inf


@dataclass(frozen=True, slots=True)
class Flex:
    """As large as its contents, plus a share of the room that is spare, or less one that lacks."""

    shrink: float = 1
    grow: float = 0
    min: float = 0
    max: float = math.inf


@dataclass(frozen=True, slots=True)
class Fill:
    """Along a row, its share of the room that the rest leave. Across, all the room.

    Down a column it has the height of its contents, unless it scrolls, and a share of what is left.
    """

    weight: float = 1
    min: float = 0
    max: float = math.inf


@dataclass(frozen=True, slots=True)
class Fixed:
    length: Length


@dataclass(frozen=True, slots=True)
class Ratio:
    """A height that follows the width. Between ties, the width may follow instead."""

    value: float
    """Width over height."""


@dataclass(frozen=True, slots=True)
class Share:
    """A fraction of the room that it is offered. An overlay is offered the node that it lies on."""

    value: float


Sizing = Hug | Flex | Fill | Fixed | Ratio | Share


class Arrange(StrEnum):
    COLUMN = "column"
    ROW = "row"
    GRID = "grid"
    WRAP = "wrap"
    MENU = "menu"
    """A button stands in the node's place, and opens it as a column."""
    STACK = "stack"
    """Each child is aligned by itself, in front of those before it. The largest gives the size."""
    TIED = "tied"
    """Each child hangs from its ties. Only Android solves these, as only its files have them."""


Justify = Literal["start", "center", "end", "between"]
Lines = Literal["wrap", "single", "cut"]
"""Whether a text breaks where it runs out of room, runs on, or ends in an ellipsis."""

Sides = tuple[Length, Length, Length, Length]
"""Left, top, right and bottom."""
Margins = tuple[Length | None, Length | None, Length | None, Length | None]
"""Along a row or column, None takes an equal part of the spare room."""

NO_SIDES = (ZERO, ZERO, ZERO, ZERO)


@dataclass(frozen=True, slots=True)
class Props:
    """A node's properties in one band of sizes."""

    width: Sizing = Fill()
    height: Sizing = Hug()
    margin: Margins = NO_SIDES
    align: tuple[float, float] = (0, 0)
    """By axis, the share of its spare room that comes before it. Not used along a line."""
    offset: tuple[Length, Length] = (ZERO, ZERO)
    """Moves it and nothing else."""
    visible: bool = True
    order: int = 0
    """Among its siblings. Those of one order keep their reading order."""
    on_baseline: bool = False
    """In a row of an app's own file, whether its first line of text is level with the others'."""
    ties: Ties = NO_TIES

    arrange: Arrange | Anchored = Arrange.COLUMN
    columns: int = 1
    """Of a grid, all of one width."""
    gap: tuple[Length, Length] = (ZERO, ZERO)
    padding: Sides = NO_SIDES
    justify: Justify = "start"
    scroll: tuple[bool, bool] = (False, False)

    type_size: Length | None = None
    """Where that is not the design's."""
    lines: Lines = "wrap"
    centres_text: bool = False

    why: tuple[str, str] = field(default=("", ""), compare=False)
    """By axis, what decided how it is placed."""
    why_arranged: str = field(default="", compare=False)

    def size(self, axis: Axis) -> Sizing:
        return self.height if axis else self.width

    @property
    def main(self) -> Axis | None:
        """The axis along which its children follow each other, if they form one line."""
        if self.arrange is Arrange.ROW:
            return Axis.X
        return Axis.Y if self.arrange in (Arrange.COLUMN, Arrange.MENU) else None

    def on(
        self,
        axis: Axis,
        *,
        size: Sizing | None = None,
        margin: tuple[Length | None, Length | None] | None = None,
        align: float | None = None,
        offset: Length | None = None,
        why: str | None = None,
    ) -> Props:
        """With these changed on one axis."""

        def pair(both: tuple[Value, Value], value: Value | None) -> tuple[Value, Value]:
            return both if value is None else (both[0], value) if axis else (value, both[1])

        width, height = pair((self.width, self.height), size)
        (left, right), (top, bottom) = pair(
            ((self.margin[0], self.margin[2]), (self.margin[1], self.margin[3])), margin
        )
        return replace(
            self,
            width=width,
            height=height,
            margin=(left, top, right, bottom),
            align=pair(self.align, align),
            offset=pair(self.offset, offset),
            why=pair(self.why, why),
        )


@dataclass(frozen=True, eq=False)
class Node:
    view: int | None = None
    """Its index in the design. None for the page, and for a group that only holds others."""
    role: str = ""
    """What a group is, such as `container` or `table`."""
    children: tuple[Node, ...] = ()
    """In reading order."""
    overlays: tuple[Node, ...] = ()
    """These take no room. Their margins are from this node's edges, or from a stack's padding."""
    props: Responsive[Props] = ((ANY_SIZE, Props()),)
    layer: int = 0
    """Where views of one container overlap, a higher layer is in front. Below 0, it is behind."""

    def at(self, size: Size) -> Props:
        return self.props[0][1] if len(self.props) == 1 else value_at(self.props, size)

    def items(self, size: Size) -> tuple[Node, ...]:
        """The children that show at this size, in the order in which they do."""
        shown = (child for child in self.children if child.at(size).visible)
        return tuple(sorted(shown, key=lambda child: child.at(size).order))

    def walk(self) -> Iterator[Node]:
        """Itself, and then all that it holds, depth first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += (*node.children, *node.overlays)[::-1]

    @property
    def is_leaf(self) -> bool:
        return not (self.children or self.overlays)


Table = dict[Node, Props]
"""The properties of a whole tree in one band."""


def value_at(values: Responsive[Value], size: Size) -> Value:
    reached = (v for start, v in reversed(values) if start[0] <= size[0] and start[1] <= size[1])
    return next(reached, values[0][1])


def responsive(by_band: Mapping[Size, Value]) -> Responsive[Value]:
    """Without the values that would hold anyway."""
    kept: Responsive[Value] = ()
    for band in sorted(by_band):
        if not kept or value_at(kept, band) != by_band[band]:
            kept += ((band, by_band[band]),)
    return kept


def bands(tree: Node) -> list[Size]:
    """A full grid of the widths and heights at which anything changes, in rising order."""
    starts = {start for node in tree.walk() for start, _ in node.props}
    return [(w, h) for w in sorted({s[0] for s in starts}) for h in sorted({s[1] for s in starts})]


def table_at(tree: Node, size: Size) -> Table:
    return {node: node.at(size) for node in tree.walk()}


def with_tables(tree: Node, tables: Mapping[Size, Table]) -> Node:
    """The same tree with other properties. In a band that leaves a node out, any will do."""
    stated = {band: table[tree] for band, table in sorted(tables.items()) if tree in table}
    first = {ANY_SIZE: next(iter(stated.values()), Props())}
    return replace(
        tree,
        children=tuple(with_tables(child, tables) for child in tree.children),
        overlays=tuple(with_tables(overlay, tables) for overlay in tree.overlays),
        props=responsive(first | stated),
    )


def parents(tree: Node) -> dict[Node, Node]:
    return {each: node for node in tree.walk() for each in (*node.children, *node.overlays)}
