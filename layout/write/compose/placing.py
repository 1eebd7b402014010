"""One container in one band, as Row, Column, FlowRow or Box.

Its children are left as holes, so that the bands can be merged around one copy of each.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from layout.base.geometry import Axis, Size
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Flex, Hug, Node, Props, Ratio, Share
from layout.write.compose.kotlin import Call, number, statement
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

HOLE = "hole"
FRAME = {"propagateMinConstraints": "true"}
"""The arguments of a Box whose children are at least as large as it is."""
MADE_UP = ("line", "track", "blank")
"""The roles of nodes that are written in place."""

_LEADS = {"start": 0, "center": 0.5, "end": 1}


class Placer:
    def __init__(self, tree: Node, band: Size, lengths: Lengths) -> None:
        self._tree, self._band, self._lengths = tree, band, lengths

    def page(self) -> list[str]:
        """The modifiers of the tree's root."""
        return self._box(self._tree, self._tree.at(self._band))

    def inside(self, node: Node) -> Call:
        """What a container holds, without the modifiers that place it."""
        props, items = node.at(self._band), node.items(self._band)
        if not items:
            return Call("Box")
        if props.arrange is Arrange.STACK:
            call = self._stack(node, props)
        elif props.arrange is Arrange.GRID:
            call = self._line(*as_rows(node, self._band))
        else:
            call = self._line(items, props)
        call.own[:0] = [SCROLL[axis] for axis in Axis if self._scrolls(node, axis)]
        return call

    def _scrolls(self, node: Node, axis: Axis) -> bool:
        return node.at(self._band).scroll[axis]

    def _condition(self, node: Node) -> str:
        """When it shows, if that is decided at run time."""
        return ""

    def _least(self, length: Length) -> float:
        """What it comes to on the device where it is shortest."""
        return length.px

    def _intrinsic(self, node: Node, axis: Axis) -> list[str]:
        """For one that hugs: without this, what fills it would make it fill its parent."""
        props, inner = node.at(self._band), [item.at(self._band) for item in node.items(self._band)]
        takes = any(isinstance(own.size(axis), Fill) for own in inner)
        takes |= props.main == axis and self._spreads(node)
        is_one_line = props.main is not None or props.arrange is Arrange.STACK
        is_one_line |= len(inner) <= props.columns and props.arrange is not Arrange.TIED
        return [INTRINSIC[axis]] * (takes and is_one_line and props.arrange is not Arrange.MENU)

    def _spreads(self, node: Node) -> bool:
        """Whether it puts spare room between its items."""
        margins = (item.at(self._band).margin for item in node.items(self._band))
        return node.at(self._band).justify == "between" or any(None in each for each in margins)

    def _hole(self, node: Node, placing: list[str]) -> Call:
        if node.role == "blank":
            return Call("Spacer", placing=placing)
        call = self.inside(node) if node.role in MADE_UP else Call(HOLE, node=node)
        call.placing, condition = placing, self._condition(node)
        return statement(f"if ({condition})", call) if condition else call

    def _box(self, node: Node, props: Props, sizes: Sequence[list[str]] = ()) -> list[str]:
        """Its offset, its margins and its size."""
        across, down = sizes or (self._size(node, props, axis) for axis in Axis)
        margins = self._lengths.around([side or ZERO for side in props.margin])
        return [*self._offset(props.offset), *margins, *joined([*across, *down])]

    def _stack(self, node: Node, props: Props) -> Call:
        call = Call("Box", own=self._lengths.around(props.padding))
        for child in sorted((*node.children, *node.overlays), key=lambda each: each.layer):
            own = child.at(self._band)
            if child in node.overlays:
                placing = ["matchParentSize()", *self._box(child, own, ([], []))]
            else:
                placing = [
                    *[f"align({corner(own.align)})"] * any(own.align),
                    *self._box(child, own),
                ]
            call.arguments |= FRAME if any(_grows(own, axis) for axis in Axis) else {}
            call.children.append(self._hole(child, placing))
        return call

    # Rows and columns.

    def _line(self, children: Sequence[Node], props: Props) -> Call:
        axis = Axis.X if props.main is None else props.main
        name = "FlowRow" if props.main is None else ("Row", "Column")[axis]
        placed = [(child, child.at(self._band)) for child in children]
        name = "SharingRow" if any(_grows(own, axis) for _, own in placed) else name
        call = Call(name, own=self._lengths.around(props.padding))
        staying = [own for child, own in placed if not self._condition(child)]
        margins = [side for own in staying for side in own.margin[axis::2]]
        is_spaced = props.main is not None and any(side is None or side for side in margins)
        is_spaced &= props.justify != "between" or len(staying) == len(placed)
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
                elif self._least(side) >= 0 and not self._condition(child):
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
        if isinstance(own, Flex):
            weight = number(own.grow or own.shrink, 4)
            before = [f"layoutId({weight}f)" if own.grow else f"weight({weight}f, fill = false)"]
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
        if props.on_baseline:
            before.append("alignByBaseline()")
        elif props.size(main.other) != Fill() and props.align[main.other] != usual:
            before.append(f"align({alignment(main.other, props.align[main.other])})")
        return self._hole(node, [*before, *self._box(node, props, (sizes[Axis.X], sizes[Axis.Y]))])

    def _offset(self, shifts: Sequence[Length]) -> list[str]:
        moved = [
            f"{way} = {self._lengths.of(by)}" for way, by in zip("xy", shifts, strict=True) if by
        ]
        return [f"offset({', '.join(moved)})"] * bool(moved)

    def _size(self, node: Node, props: Props, axis: Axis) -> list[str]:
        match props.size(axis):
            case Fixed(length):
                return [f"{axis.dimension}({self._lengths.of(length)})"]
            case Ratio(value):
                return [f"aspectRatio({number(value, 4)}f)"]
            case Share(value):
                return [f"{FILL[axis][:-1]}{number(value, 5)}f)" if value != 1 else FILL[axis]]
            case Hug(minimum, maximum) | Flex(_, _, minimum, maximum):
                return [*self._limits(axis, minimum, maximum), *self._intrinsic(node, axis)]
            case Fill(_, minimum, maximum):
                return [*self._limits(axis, minimum, maximum), FILL[axis]]

    def _limits(self, axis: Axis, minimum: float, maximum: float) -> list[str]:
        stated = (("min", minimum), ("max", maximum))
        limits = [f"{name} = {self._lengths.dp(px)}" for name, px in stated if px and px < math.inf]
        return [f"{axis.dimension}In({', '.join(limits)})"] * bool(limits)


def _grows(props: Props, axis: Axis) -> bool:
    return isinstance(size := props.size(axis), Flex) and size.grow > 0
