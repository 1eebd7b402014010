"""What a design has beyond rows and columns: a page that scrolls, menus, and overlays."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Node, Ratio, Share, parents
from layout.write.compose.kotlin import Call
from layout.write.compose.lengths import SCROLL, Lengths, alignment, corner, joined
from layout.write.compose.looks import Looks
from layout.write.compose.placing import FRAME, HOLE, MADE_UP, Placer
from layout.write.listing import ITEMS


class PagePlacer(Placer):
    def __init__(self, layout: Layout, band: Size, lengths: Lengths, looks: Looks) -> None:
        super().__init__(layout.tree, band, lengths)
        self._layout, self._looks, self._parents = layout, looks, parents(layout.tree)
        sizes = (layout.design.size, *(device.size for device in layout.devices))
        self._sizes = [size for size in sizes if layout.band(size) == band] or [band]

    @cached_property
    def _page_scrolls(self) -> bool:
        """Larger type may overfill any page, so it does unless a part of it scrolls instead."""
        page = self._layout.tree
        inside = (node.at(self._band).scroll[Axis.Y] for node in page.walk())
        return isinstance(page.at(self._band).height, Hug) or not any(inside)

    def page(self) -> list[str]:
        page = self._layout.tree
        height = page.at(self._band).height
        if not self._page_scrolls:
            return ["fillMaxSize()"]
        tall = height.min if isinstance(height, Hug) else 0
        minimum = [f"heightIn(min = {self._lengths.dp(tall)})"] * bool(tall)
        return ["fillMaxSize()", SCROLL[Axis.Y], *minimum, *self._intrinsic(page, Axis.Y)]

    def inside(self, node: Node) -> Call:
        props, items = node.at(self._band), node.items(self._band)
        if props.arrange is Arrange.MENU:
            arguments = {"label": self._looks.string("Menu"), "modifier": ""}
            return Call("MenuButton", arguments, children=[self._line(items, props)])
        if self._is_only_a_frame(node):
            return Call("Box", dict(FRAME), children=[Call(HOLE, node=node.children[0])])
        flow = super().inside(node)
        overlays = [overlay for overlay in node.overlays if overlay.at(self._band).visible]
        if not overlays:
            return flow
        under, over = (
            [self._overlay(o, node) for o in overlays if (o.layer < 0) == is_under]
            for is_under in (True, False)
        )
        if not items:
            return Call("Box", children=[*under, *over])
        # Only the rows and columns may give it its size.
        under, over = (
            [Call("Box", placing=["matchParentSize()"], children=layer)] if layer else []
            for layer in (under, over)
        )
        return Call("Box", dict(FRAME), children=[*under, flow, *over])

    def _scrolls(self, node: Node, axis: Axis) -> bool:
        """Compose throws if a scroller has endless room, as it has within another."""
        if not node.at(self._band).scroll[axis]:
            return False
        while not isinstance(node.at(self._band).size(axis), Fixed | Ratio):
            if node is self._layout.tree:
                return axis == Axis.X or not self._page_scrolls
            node = self._parents[node]
            if node.at(self._band).scroll[axis]:
                return False
        return True

    def _is_only_a_frame(self, node: Node) -> bool:
        """Whether its one child takes all of it."""
        if len(node.children) != 1 or node.overlays or node.children[0].role in MADE_UP:
            return False
        props, child = node.at(self._band), node.children[0].at(self._band)
        fills = child.width == Fill() and isinstance(child.height, Fill) and not child.height.min
        is_plain = not any((*props.padding, *props.scroll, *child.margin, *child.offset))
        return fills and is_plain and child.visible and child.arrange is not Arrange.MENU

    def _intrinsic(self, node: Node, axis: Axis) -> list[str]:
        if node.role == ITEMS and any(props.arrange is Arrange.GRID for _, props in node.props):
            return []
        if self._is_only_a_frame(node):
            return self._intrinsic(node.children[0], axis)
        return super()._intrinsic(node, axis)

    def _spreads(self, node: Node) -> bool:
        return node is not self._tree and super()._spreads(node)

    def _least(self, length: Length) -> float:
        return min(length.at(self._layout.page(*size)) for size in self._sizes)

    # Views that lie over or under the rest.

    def _overlay(self, node: Node, host: Node) -> Call:
        props = node.at(self._band)
        margin, shifts, sizes = [ZERO] * 4, list(props.offset), []
        for axis in Axis:
            size, bias = props.size(axis), props.align[axis]
            before, after = (side or ZERO for side in props.margin[axis::2])
            if isinstance(size, Fill):
                margin[axis], margin[axis + 2] = before, after
            else:
                shifts[axis] += before * (1 - bias) - after * bias
                if (
                    px := self._protrusion(node, host, axis)
                ) is not None:  # A Box would cut it down.
                    unbounded = f"{alignment(axis, bias)}, unbounded = true"
                    sizes.append(f"wrapContent{axis.dimension.title()}({unbounded})")
                    props = props.on(axis, size=Fixed(px)) if isinstance(size, Share) else props
            sizes += self._size(node, props, axis)
        placing = [f"align({corner(props.align)})"] * any(props.align)
        placing += [*self._offset(shifts), *self._lengths.around(margin), *joined(sizes)]
        return Call(HOLE, placing=placing, node=node)

    def _protrusion(self, node: Node, host: Node, axis: Axis) -> Length | None:
        """Its size, if that is ever more than its host's."""
        for size in self._sizes:
            frames = self._layout.solved(size).frames
            if node in frames and frames[node].size[axis] > frames[host].size[axis] + 0.5:
                return replace(ZERO, vw=frames[node].size[axis] / max(1, size[0]))
        return None
