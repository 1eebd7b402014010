"""One container in one band, as Row, Column, FlowRow and Box.

Its children are left as holes, so that the bands can be merged around one copy of each.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Node, Props, Ratio, Share, parents
from layout.write.compose.kotlin import Call, number
from layout.write.compose.lengths import (
    FILL,
    INTRINSIC,
    SCROLL,
    WAYS,
    Lengths,
    alignment,
    arrangement,
    corner,
    joined,
)
from layout.write.grids import as_rows
from layout.write.listing import ITEMS
from layout.write.relaxing import SHRINKS

HOLE = "hole"

_LEADS = {"start": 0, "center": 0.5, "end": 1}
_MADE_UP = ("line", "track", "blank")


class Placer:
    def __init__(self, layout: Layout, band: Size, lengths: Lengths) -> None:
        self._layout, self._band, self._lengths = layout, band, lengths
        self._parents = parents(layout.tree)
        sizes = (layout.design.size, *(device.size for device in layout.devices))
        self._sizes = [size for size in sizes if layout.band(size) == band] or [band]

    @cached_property
    def _page_scrolls(self) -> bool:
        """Larger type may overfill any page, so it does unless a part of it scrolls instead."""
        page = self._layout.tree
        inside = (node.at(self._band).scroll[Axis.Y] for node in page.walk())
        return isinstance(page.at(self._band).height, Hug) or not any(inside)

    def page(self) -> list[str]:
        """The page's own modifiers."""
        page = self._layout.tree
        height = page.at(self._band).height
        if not self._page_scrolls:
            return ["fillMaxSize()"]
        tall = height.min if isinstance(height, Hug) else 0
        minimum = [f"heightIn(min = {self._lengths.dp(tall)})"] * bool(tall)
        return ["fillMaxSize()", SCROLL[Axis.Y], *minimum, *self._intrinsic(page, Axis.Y)]

    def inside(self, node: Node) -> Call:
        """What a container holds, without the modifiers that place it."""
        props, items = node.at(self._band), node.items(self._band)
        if props.arrange is Arrange.MENU:
            return Call("MenuButton", children=[self._line(items, props)])
        if self._is_only_a_frame(node):
            hole = Call(HOLE, node=node.children[0])
            return Call("Box", {"propagateMinConstraints": "true"}, children=[hole])
        flow = None
        if items:
            is_grid = props.arrange is Arrange.GRID
            flow = self._line(*as_rows(node, self._band)) if is_grid else self._line(items, props)
            flow.own[:0] = [SCROLL[axis] for axis in Axis if self._scrolls(node, axis)]
        overlays = [overlay for overlay in node.overlays if overlay.at(self._band).visible]
        if not overlays:
            return flow or Call("Box")
        under, over = (
            [self._overlay(o, node) for o in overlays if (o.layer < 0) == is_under]
            for is_under in (True, False)
        )
        if flow is None:
            return Call("Box", children=[*under, *over])
        # Only the rows and columns may give it its size.
        under, over = (
            [Call("Box", placing=["matchParentSize()"], children=layer)] if layer else []
            for layer in (under, over)
        )
        return Call("Box", {"propagateMinConstraints": "true"}, children=[*under, flow, *over])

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
        if len(node.children) != 1 or node.overlays or node.children[0].role in _MADE_UP:
            return False
        props, child = node.at(self._band), node.children[0].at(self._band)
        fills = child.width == Fill() and isinstance(child.height, Fill) and not child.height.min
        is_plain = not any((*props.padding, *props.scroll, *child.margin, *child.offset))
        return fills and is_plain and child.visible and child.arrange is not Arrange.MENU

    def _intrinsic(self, node: Node, axis: Axis) -> list[str]:
        """For one that hugs: without this, what fills it would make it fill its parent."""
        if node.role == ITEMS and any(props.arrange is Arrange.GRID for _, props in node.props):
            return []
        if self._is_only_a_frame(node):
            return self._intrinsic(node.children[0], axis)
        props, inner = node.at(self._band), [item.at(self._band) for item in node.items(self._band)]
        takes = any(isinstance(own.size(axis), Fill) for own in inner)
        is_page = node is self._layout.tree
        takes |= props.main == axis and not is_page and any(None in own.margin for own in inner)
        takes |= props.justify == "between" and props.main == axis and not is_page
        is_one_line = props.main is not None or len(inner) <= props.columns
        return [INTRINSIC[axis]] * (takes and is_one_line and props.arrange is not Arrange.MENU)

    # Rows and columns.

    def _line(self, children: Sequence[Node], props: Props) -> Call:
        axis = Axis.X if props.main is None else props.main
        name = "FlowRow" if props.main is None else ("Row", "Column")[axis]
        call = Call(name, own=self._lengths.around(props.padding))
        placed = [(child, child.at(self._band)) for child in children]
        margins = [side for _, own in placed for side in own.margin[axis::2]]
        is_spaced = props.main is not None and any(side is None or side for side in margins)
        aligns = [own.align[axis.other] for _, own in placed if own.size(axis.other) != Fill()]
        usual = max((0, 0.5, 1), key=aligns.count) if props.main is not None else 0
        gap = ZERO if is_spaced or len(placed) < 2 else props.gap[axis]
        call.arguments[f"{WAYS[axis]}Arrangement"] = self._arrangement(props, axis, gap, is_spaced)
        if props.main is None and props.gap[1]:
            call.arguments["verticalArrangement"] = (
                f"Arrangement.spacedBy({self._lengths.of(props.gap[1])})"
            )
        elif usual:
            call.arguments[f"{WAYS[axis.other]}Alignment"] = alignment(axis.other, usual)
        if is_spaced:
            call.children += self._spaced(placed, props, axis, usual)
        else:
            call.children += (self._item(child, own, props, usual) for child, own in placed)
        return call

    def _arrangement(self, props: Props, axis: Axis, gap: Length, is_spaced: bool) -> str:
        if props.justify == "between":
            return "" if is_spaced else "Arrangement.SpaceBetween"
        return arrangement(axis, _LEADS[props.justify], self._lengths.of(gap))

    def _spaced(
        self, placed: Sequence[tuple[Node, Props]], props: Props, axis: Axis, usual: float
    ) -> Iterator[Call]:
        """The items with Spacers for their gaps, and for all the margins that a Spacer can be."""
        room: list[Length] = []
        springs = 0

        def spacers() -> Iterator[Call]:
            fixed = sum((each for each in room if each.is_fixed), ZERO)
            terms = [each for each in (*(r for r in room if not r.is_fixed), fixed) if each]
            if terms:
                total = " + ".join(map(self._lengths.of, terms))
                yield Call("Spacer", placing=[f"{axis.dimension}({total})"])
            if springs:
                yield Call("Spacer", placing=[f"weight({springs}f)"])

        for place, (child, own) in enumerate(placed):
            sides = list(own.margin[axis::2])
            if place:
                room.append(props.gap[axis])
                springs += props.justify == "between"
            for at, side in enumerate(sides):
                if side is None:
                    springs, sides[at] = springs + 1, ZERO
                elif min(side.at(self._layout.page(*size)) for size in self._sizes) >= 0:
                    room, sides[at] = [*room, side], ZERO
                if not at:
                    yield from spacers()
                    room, springs = [], 0
            yield self._item(child, own.on(axis, margin=(sides[0], sides[1])), props, usual)
        yield from spacers()

    def _item(self, node: Node, props: Props, around: Props, usual: float) -> Call:
        main = Axis.X if around.main is None else around.main
        before: list[str] = []
        sizes = {axis: self._size(node, props, axis) for axis in Axis}
        own = props.size(main)
        if own == SHRINKS and main == Axis.X:
            before, sizes[main] = ["weight(1f, fill = false)"], []
        elif isinstance(own, Fill) and around.main is not None:
            is_scrolled = around.scroll[main] or (main == Axis.X and own.min)
            if is_scrolled:  # A weight can neither have a least size, nor share out endless room.
                sizes[main] = [f"{main.dimension}({self._lengths.dp(own.min)})"] * bool(own.min)
            else:
                stops = ", fill = false" * (own.max < math.inf)
                before.append(f"weight({number(own.weight, 4)}f{stops})")
                minimum = [f"heightIn(min = {self._lengths.dp(own.min)})"] * bool(own.min)
                sizes[main] = sizes[main] if stops else minimum
        if around.main is None and isinstance(props.height, Fill):
            sizes[Axis.Y] = []
        if props.size(main.other) != Fill() and props.align[main.other] != usual:
            before.append(f"align({alignment(main.other, props.align[main.other])})")
        before += self._offset(props.offset)
        before += self._lengths.around([side or ZERO for side in props.margin])
        call = self.inside(node) if node.role in _MADE_UP else Call(HOLE, node=node)
        call.placing = [*before, *joined([*sizes[Axis.X], *sizes[Axis.Y]])]
        return call

    def _offset(self, shifts: Sequence[Length]) -> list[str]:
        moved = [
            f"{way} = {self._lengths.of(by)}" for way, by in zip("xy", shifts, strict=True) if by
        ]
        return [f"offset({', '.join(moved)})"] * bool(moved)

    def _size(self, node: Node, props: Props, axis: Axis) -> list[str]:
        name, dp = axis.dimension, self._lengths.dp
        match props.size(axis):
            case size if size == SHRINKS:
                return []
            case Fixed(length):
                return [f"{name}({self._lengths.of(length)})"]
            case Ratio(value):
                return [f"aspectRatio({number(value, 4)}f)"]
            case Share(value):
                return [f"{FILL[axis][:-1]}{number(value, 5)}f)"]
            case Hug(minimum):
                return [
                    *[f"{name}In(min = {dp(minimum)})"] * bool(minimum),
                    *self._intrinsic(node, axis),
                ]
            case Fill(_, minimum, maximum):
                limits = [
                    f"{n} = {dp(px)}"
                    for n, px in (("min", minimum), ("max", maximum))
                    if 0 < px < math.inf
                ]
                return [*[f"{name}In({', '.join(limits)})"] * bool(limits), FILL[axis]]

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
