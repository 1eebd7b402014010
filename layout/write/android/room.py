"""Where a layout runs out of width when the user doubles the size of type."""

from __future__ import annotations

import math
from functools import cache

from layout.android.config import Config
from layout.base.geometry import Size
from layout.model import Layout
from layout.tree.lengths import ZERO
from layout.tree.nodes import MENU_BUTTON_DP, Arrange, Fill, Fixed, Node

_LARGEST = Config(font_scale=2)
_OTHER_FONT = 1.1
"""Android's may be wider than the design's."""


class Room:
    def __init__(self, layout: Layout, band: Size, page: Size) -> None:
        """`page` is the narrowest of the band."""
        self._layout, self._band, self._page = layout, band, page
        self._needed = cache(self._min_width)
        self.wrapping: set[Node] = set()
        """Rows whose items must be free to go to another line."""
        self.cramped: set[Node] = set()
        """Texts with a word that is longer than their line."""
        self.outgrown: set[Node] = set()
        """Those whose words are longer than their greatest width, though they have more room."""
        self._share_out(layout.tree, page[0])

    def _around(self, node: Node) -> float:
        return sum((side or ZERO).at(self._page) for side in node.at(self._band).margin[::2])

    def _inside(self, node: Node) -> float:
        props, count = node.at(self._band), self._across(node)
        sides = sum(side.at(self._page) for side in props.padding[::2])
        return sides + props.gap[0].at(self._page) * (count - 1)

    def _across(self, node: Node) -> int:
        props = node.at(self._band)
        is_row = props.arrange is Arrange.ROW
        return (
            max(1, len(node.items(self._band)))
            if is_row
            else props.columns
            if props.arrange is Arrange.GRID
            else 1
        )

    def _min_width(self, node: Node) -> float:
        props, density = node.at(self._band), self._layout.design.density
        if props.arrange is Arrange.MENU:
            return MENU_BUTTON_DP * density
        widths = [self._needed(child) + self._around(child) for child in node.items(self._band)]
        is_row = props.arrange is Arrange.ROW
        needed = self._inside(node) + (
            sum(widths) if is_row else self._across(node) * max(widths, default=0)
        )
        if node.view is not None and (text := self._layout.texts.get(node.view)):
            size = _LARGEST.scaled(text.font_size / density) * density * _OTHER_FONT
            needed = text.unbroken(size) if text.is_short else text.longest_word(size)
        own = (
            props.width.length.at(self._page)
            if isinstance(props.width, Fixed)
            else getattr(props.width, "min", 0)
        )
        return max(own, 0 if props.scroll[0] else needed)

    def _share_out(self, node: Node, room: float) -> None:
        props, items = node.at(self._band), node.items(self._band)
        if isinstance(props.width, Fixed) and props.arrange is not Arrange.MENU:
            room = min(room, props.width.length.at(self._page))
        if isinstance(props.width, Fill) and props.width.max < min(room, self._needed(node)):
            self.outgrown.add(node)
        is_short = self._needed(node) > room
        if node.is_leaf and is_short:
            self.cramped.add(node)
        for overlay in node.overlays:
            self._share_out(overlay, room - self._around(overlay))
        inside = room - self._inside(node)
        if props.scroll[0]:
            sizes = [child.at(self._band).width for child in items]
            rooms = [size.min if isinstance(size, Fill) else math.inf for size in sizes]
        elif props.arrange is not Arrange.ROW:
            rooms = [inside / self._across(node)] * len(items)
        elif is_short and len(items) > 1 and self._can_wrap(node):
            self.wrapping.add(node)
            rooms = [inside] * len(items)
        else:
            sizes = [child.at(self._band).width for child in items]
            weights = [size.weight if isinstance(size, Fill) else 0 for size in sizes]
            own = [self._needed(child) + self._around(child) for child in items]
            spare = inside - sum(px for px, weight in zip(own, weights, strict=True) if not weight)
            rooms = [
                spare * weight / sum(weights) if weight else inside - sum(own) + px
                for px, weight in zip(own, weights, strict=True)
            ]
        for child, px in zip(items, rooms, strict=True):
            self._share_out(child, px - self._around(child))

    def _can_wrap(self, row: Node) -> bool:
        """A Flow has one gap and no weights, so it can keep only such a row as it is drawn."""
        items = row.items(self._band)
        sizes = [child.at(self._band).width for child in items]
        fills = [isinstance(size, Fill) for size in sizes]
        springs = sum(side is None for child in items for side in child.at(self._band).margin[::2])
        is_pair = len(items) == 2 and not fills[1] and (items[0].is_leaf or not fills[0])
        return is_pair or not (any(fills) or springs)
