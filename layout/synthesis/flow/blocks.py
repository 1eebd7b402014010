"""Views and groups of views, as they were drawn. Each becomes one node of the tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from layout.base.geometry import Axis, Box
from layout.design import Design, Intent, View
from layout.tree.nodes import Arrange, Node
from layout.tree.text import TextMetrics, Typography

PHONE_DP = 600
"""Narrower designs are a phone's."""
TIGHT_DP = 48
"""A gap up to this is spacing. More is spare room."""

_LEGIBLE_DP = 8
_UNSTATED = Intent()


@dataclass(eq=False)
class Block:
    box: Box
    view: int | None = None
    arrange: Arrange = Arrange.COLUMN
    items: list[Block] = field(default_factory=list)
    overlays: list[Block] = field(default_factory=list)
    role: str = ""
    columns: int = 1
    gap: float = 0
    """Between the columns of a grid."""
    scales: bool = False
    """Whether its overlays are one drawing, which keeps its arrangement."""
    folds: bool = False
    """Whether it may go behind a menu button."""
    padding: tuple[int, int] = (0, 0)
    """Left and right."""
    gutter: int | None = None
    """For the container of a section's content, the room on each side of it."""
    peers: list[Block] = field(default_factory=list, repr=False)
    """For a table's cell, all the cells of its column."""

    @property
    def width(self) -> int:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> int:
        return self.box[3] - self.box[1]

    @property
    def room(self) -> tuple[int, int]:
        """From left to right, inside its padding."""
        return self.box[0] + self.padding[0], self.box[2] - self.padding[1]

    @property
    def is_free(self) -> bool:
        """Whether it is a group with no edges of its own to keep."""
        return self.view is None and not self.overlays

    @property
    def is_line(self) -> bool:
        """Whether its items stand side by side."""
        return self.arrange is not Arrange.COLUMN and len(self.items) > 1

    @property
    def per_line(self) -> int:
        if self.arrange is Arrange.GRID:
            return self.columns
        return len(self.items) if self.is_line else 1

    def gaps(self, axis: Axis) -> list[int]:
        return [b.box[axis] - a.box[axis + 2] for a, b in pairwise(self.items)]

    def walk(self) -> Iterator[Block]:
        waiting = [self]
        while waiting:
            yield (block := waiting.pop())
            waiting += [*block.items, *block.overlays][::-1]

    def outermost(self) -> list[Block]:
        """The views in it that no other view in it holds."""
        found, waiting = [], [*self.items, *self.overlays]
        while waiting:
            if (block := waiting.pop()).view is None:
                waiting += [*block.items, *block.overlays]
            else:
                found.append(block)
        return sorted(found, key=lambda block: block.view or 0)

    def views(self) -> list[int]:
        """Its own, or else the outermost in it."""
        own = [self] if self.view is not None else self.outermost()
        return [block.view for block in own if block.view is not None]

    def flatten(self) -> None:
        """A column in a column says nothing that its items do not."""
        if self.arrange is Arrange.COLUMN:
            self.items = [
                each
                for item in self.items
                for each in (item.items if item.is_plain_column else [item])
            ]

    @property
    def is_plain_column(self) -> bool:
        return self.is_free and self.arrange is Arrange.COLUMN and not self.role

    def wrap_items(self) -> Block:
        """Move its items into a group, which becomes its only item."""
        inner = group(self.arrange, self.items, columns=self.columns)
        self.arrange, self.items, self.columns = Arrange.COLUMN, [inner], 1
        return inner


def group(arrange: Arrange, items: Sequence[Block], role: str = "", columns: int = 1) -> Block:
    return Block(hull(i.box for i in items), None, arrange, list(items), [], role, columns)


def hull(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def shared(a: Box, b: Box) -> int:
    """The area that lies in both."""
    across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return across * down if across > 0 and down > 0 else 0


def skeleton(root: Block, layers: dict[int, int]) -> dict[Block, Node]:
    """A node for each block, with no properties yet."""
    nodes: dict[Block, Node] = {}
    for block in reversed(list(root.walk())):
        children, overlays = (tuple(nodes[b] for b in bs) for bs in (block.items, block.overlays))
        layer = 0 if block.view is None else layers.get(block.view, 0)
        nodes[block] = Node(block.view, block.role, children, overlays, layer=layer)
    return nodes


class BlockFacts:
    """What a design says of its blocks."""

    def __init__(self, design: Design, typography: Typography) -> None:
        self.design, self.texts, self.dp = design, typography.texts, design.density
        self.is_phone = design.size[0] < PHONE_DP * self.dp
        self._words: dict[Block, list[int]] = {}

    def view(self, block: Block) -> View | None:
        return None if block.view is None else self.design.views[block.view]

    def kind(self, block: Block) -> str | None:
        view = self.view(block)
        return view.kind or ("text" if view.text else None) if view else None

    def intent(self, block: Block) -> Intent:
        """A group around one view, such as a picture with its badge, has that view's."""
        if block.view is None and len(block.items) == 1 and block.overlays:
            return self.intent(block.items[0])
        intent = ((view := self.view(block)) and view.intent) or _UNSTATED
        start, end = intent.across or (0, 0)
        if view and view.text and not intent.placed and 0.01 < end - start < 0.99:
            return _UNSTATED  # Words do not scale with their box.
        return intent

    def stretches(self, block: Block, axis: Axis = Axis.X) -> bool | None:
        """Whether it grows with its container. None if the designer has not said."""
        intent = self.intent(block)
        if response := (intent.across, intent.down)[axis]:
            return response[1] - response[0] > 0.01
        return False if intent.width and axis == Axis.X else None

    def text(self, block: Block) -> TextMetrics | None:
        return None if block.view is None or block.items else self.texts.get(block.view)

    def is_painted(self, block: Block) -> bool:
        if (view := self.view(block)) is None:
            return False
        return view.style.paints if view.style else view.kind not in ("container", "list", "text")

    def is_picture(self, block: Block) -> bool:
        view = self.view(block)
        is_image = view and (view.kind == "image" or (view.style and view.style.picture))
        return bool(block.scales or is_image)

    def words(self, block: Block) -> list[int]:
        """The texts and controls in it. Those of a drawing are only part of the picture."""
        if block not in self._words:
            inner = () if block.scales else (*block.items, *block.overlays)
            found = [view for each in inner for view in self.words(each)]
            text = self.text(block)
            is_read = self.kind(block) in ("text", "button", "input", "toggle") or text
            if block.view is not None and is_read and not found:
                found = [block.view] * (not text or text.font_size >= _LEGIBLE_DP * self.dp)
            self._words[block] = found
        return self._words[block]
