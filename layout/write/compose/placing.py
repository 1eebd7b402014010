"""One variant's rows and columns as Row, Column, FlowRow and Box."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from layout.base.geometry import END, Axis
from layout.design.scene import SCREEN
from layout.design.style import Style
from layout.model import Variant
from layout.structure.flex import Align, Flex, Item, Overlay, Sizing
from layout.structure.groups import members
from layout.structure.lengths import ZERO, Length
from layout.structure.plan import Plans
from layout.write.compose.kotlin import Call, number
from layout.write.compose.lengths import NOTHING, Lengths
from layout.write.compose.widgets import Widgets

_ALIGNMENTS = (
    {"start": "Start", "center": "CenterHorizontally", "end": "End"},
    {"start": "Top", "center": "CenterVertically", "end": "Bottom"},
)
_CORNERS = (("Start", "Center", "End"), ("Top", "Center", "Bottom"))
_WAYS = ("horizontal", "vertical")
_FILL = ("fillMaxWidth()", "fillMaxHeight()")
_INTRINSIC = ("width(IntrinsicSize.Max)", "height(IntrinsicSize.Min)")
_SCROLL = tuple(f"{way}Scroll(rememberScrollState())" for way in _WAYS)
_LOOSE = (Sizing.HUG, Sizing.LEAST)


class _Sized(NamedTuple):
    """An item's modifiers on one axis."""

    modifiers: list[str]
    definite: bool
    """Whether they settle its size, whatever it holds."""


class Placer:
    def __init__(self, plans: Plans, variant: Variant, lengths: Lengths, widgets: Widgets) -> None:
        self._plans, self._variant, self._lengths, self._widgets = plans, variant, lengths, widgets
        self._design = plans.layout.design

    def page(self) -> Call:
        page, least = self._plans.of(self._variant), self._variant.min_height
        spills = bool(page.inside and page.inside.spills[Axis.Y])
        scrolls = bool(least or self._design.flows or spills)
        sizes = [_SCROLL[Axis.Y]] if scrolls else []
        if least:
            sizes.append(f"heightIn(min = {self._lengths.dp(least)})")
        if scrolls and page.inside and self._asks_its_items(page.inside):
            sizes.append(_INTRINSIC[Axis.Y])
        call = self._contents(page, (True, not scrolls))
        call.placing = ["fillMaxSize()", *sizes]
        return call

    def _asks_its_items(self, page: Flex) -> bool:
        """In a scroll, weights share out only the least height, unless the page asks its items."""
        if not self._has_takers(page, Axis.Y):
            return False
        spills = [(item, item.inside.spills[Axis.Y]) for item in page.items if item.inside]
        if any(over and item.sizing[Axis.Y] == Sizing.SHARE for item, over in spills):
            return False
        return page.kind == "row" or not all(over for _, over in spills)

    def _call(self, item: Item, before: list[str], across: _Sized, down: _Sized) -> Call:
        call = self._contents(item, (across.definite, down.definite))
        sizes = []
        for axis, (modifiers, definite) in zip(Axis, (across, down), strict=True):
            sizes += modifiers
            if not definite and item.inside and self._has_takers(item.inside, axis):
                sizes.append(_INTRINSIC[axis])  # Or what fills it would make it fill its parent.
        call.placing = [*before, *_joined(sizes)]
        return call

    def _has_takers(self, flex: Flex, axis: Axis) -> bool:
        """Whether any of its items takes all the room there is on this axis."""
        if flex.kind in ("grid", "flow"):
            return flex.kind == "grid" and not axis and flex.column_width is None
        if axis == _main(flex):
            return any(
                i.sizing[axis] == Sizing.SHARE or None in i.margin[axis::2] for i in flex.items
            )
        return any(self._stretches(item, flex, axis) for item in flex.items)

    def _contents(self, item: Item, definite: tuple[bool, bool]) -> Call:
        index = item.node if isinstance(item.node, int) and item.node != SCREEN else None
        view = None if index is None else self._design.views[index]
        if not (flex := item.inside) or not (flex.items or flex.overlays):
            if index is None:
                return Call("Box")
            return replace(self._widgets.leaf(index, item), view=index)
        call = Call("Box")
        if flex.items:
            call = self._line(_as_rows(flex) if flex.kind == "grid" else flex)
        if view and view.kind == "list":
            call.own[:0] = [_SCROLL[a] for a in Axis if flex.spills[a] and definite[a]]
        if flex.overlays:
            call = self._layered(item, flex, call, all(definite))
        call.own[:0] = self._widgets.own(view) if view else []
        call.view = index
        return call

    # Rows and columns.

    def _line(self, flex: Flex) -> Call:
        flex = _with_ends_as_padding(flex)
        axis, gap = _main(flex), flex.gap[_main(flex)]
        name = {"row": "Row", "column": "Column", "flow": "FlowRow"}[flex.kind]
        call = Call(name, own=self._lengths.around(flex.padding))
        spaced = flex.kind != "flow" and _needs_spacers(flex, axis)
        arrangement = self._arrangement(flex, axis, 0 if spaced else gap)
        call.arguments[f"{_WAYS[axis]}Arrangement"] = arrangement
        if flex.kind == "flow":
            if (between_lines := self._lengths.dp(flex.gap[Axis.Y])) != NOTHING:
                call.arguments["verticalArrangement"] = f"Arrangement.spacedBy({between_lines})"
        elif flex.align in ("center", "end"):
            alignment = _ALIGNMENTS[axis.other][flex.align]
            call.arguments[f"{_WAYS[axis.other]}Alignment"] = f"Alignment.{alignment}"
        call.children += self._spaced(flex) if spaced else (self._item(i, flex) for i in flex.items)
        return call

    def _arrangement(self, flex: Flex, axis: Axis, gap: float) -> str:
        if flex.justify.startswith("space"):
            return f"Arrangement.{flex.justify.title().replace('-', '')}"
        if (between := self._lengths.dp(gap)) != NOTHING and len(flex.items) > 1:
            pulled = f", Alignment.{_ALIGNMENTS[axis][flex.justify]}" * (flex.justify != "start")
            return f"Arrangement.spacedBy({between}{pulled})"
        packed = {"start": "", "center": "Center", "end": _ALIGNMENTS[axis]["end"]}[flex.justify]
        return packed and f"Arrangement.{packed}"

    def _spaced(self, flex: Flex) -> Iterator[Call]:
        """The items with Spacers for their gaps, and for all the margins that a Spacer can be."""
        axis, room, springs = _main(flex), 0.0, 0
        shared = any(item.sizing[axis] == Sizing.SHARE for item in flex.items)

        def spacers() -> Iterator[Call]:
            if (size := self._lengths.dp(room)) != NOTHING:
                yield Call("Spacer", placing=[f"{axis.dimension}({size})"])
            if springs and not shared:
                yield Call("Spacer", placing=[f"weight({springs}f)"])

        for item in flex.items:
            margin = list(item.margin)
            for side in (axis, axis + 2):
                if (own := margin[side]) is None:
                    springs, margin[side] = springs + 1, ZERO
                elif own.fixed and own.px >= 0:
                    room, margin[side] = room + own.px, ZERO
                if side == axis:
                    yield from spacers()
                    room, springs = 0, 0
            yield self._item(replace(item, margin=margin), flex)
            room += flex.gap[axis] * (item is not flex.items[-1])
        yield from spacers()

    def _item(self, item: Item, flex: Flex) -> Call:
        main, cross = _main(flex), _main(flex).other
        margin, align = [side or ZERO for side in item.margin], _own_align(item, flex)
        inherited = "start" if flex.kind == "flow" or flex.align == "stretch" else flex.align
        before = []
        sized = {axis: self._size(item, axis) for axis in Axis}
        if item.sizing[main] == Sizing.SHARE:
            alone = sum(each.sizing[main] == Sizing.SHARE for each in flex.items) == 1
            before.append(f"weight({'1' if alone else number(item.weight, 4)}f)")
            sized[main] = _Sized([], definite=True)
        if self._stretches(item, flex, cross):
            sized[cross] = _Sized([*sized[cross].modifiers, _FILL[cross]], definite=True)
        elif align not in ("stretch", inherited):
            before.append(f"align(Alignment.{_ALIGNMENTS[cross][align]})")
        if flex.kind == "column" and item.sizing[Axis.X] == Sizing.FIXED:
            share = self._in_proportion(item.size[Axis.X], flex.room[Axis.X], margin, align)
            sized[Axis.X] = share or sized[Axis.X]
        before += self._lengths.around(margin)
        return self._call(item, before, sized[Axis.X], sized[Axis.Y])

    def _stretches(self, item: Item, flex: Flex, cross: Axis) -> bool:
        if flex.kind == "flow" or item.sizing[cross] not in (Sizing.FILL, *_LOOSE):
            return False
        if item.sizing[cross] == Sizing.FILL:
            return True
        if _own_align(item, flex) != "stretch":
            return False
        if not (cross and item.setting and isinstance(item.node, int)):
            return True
        # Plain text looks the same in a higher box.
        view = self._design.views[item.node]
        style = view.style or Style()
        return view.kind == "button" or style.paints or bool(style.vertical_align)

    def _size(self, item: Item, axis: Axis) -> _Sized:
        length = self._lengths.of(item.size[axis])
        match item.sizing[axis]:
            case Sizing.FIXED | Sizing.SHARE:
                return _Sized([f"{axis.dimension}({length})"], definite=True)
            case Sizing.LEAST:
                return _Sized([f"{axis.dimension}In(min = {length})"], definite=False)
            case Sizing.RATIO:
                return _Sized([f"aspectRatio({number(item.ratio, 4)}f)"], definite=True)
        return _Sized([], definite=False)

    def _in_proportion(
        self, width: Length, room: Length, margin: list[Length], align: Align
    ) -> _Sized | None:
        """A share of a column's width, or all of it up to a limit. It may add to `margin`."""
        inner = room - margin[0] - margin[2]
        if (share := width.share_of(inner)) and 0 < share <= 1 and width.near(inner * share, 0.5):
            fraction = f"{number(share, 4)}f" if share < 0.9999 else ""
            return _Sized([f"fillMaxWidth({fraction})"], definite=True)
        if len(width.bends) != 1 or not width.near(Length(bends=((width.bends[0][0], 1),))):
            return None
        name, fluid, limit = width.bends[0][0]
        if name != "min" or not limit.fixed or not (spare := inner - fluid).fixed or spare.px < 0:
            return None
        ahead = {"center": 0.5, "end": 1}.get(align, 0)
        margin[0], margin[2] = margin[0] + spare * ahead, margin[2] + spare * (1 - ahead)
        return _Sized([f"widthIn(max = {self._lengths.of(limit)})", _FILL[Axis.X]], definite=True)

    # Views that lie over or under the rest.

    def _layered(self, item: Item, flex: Flex, flow: Call, definite: bool) -> Call:
        in_flow = [view for each in flex.items for view in members(each.node)]
        under: list[Call] = []
        over: list[Call] = []
        for overlay in flex.overlays:
            in_front = over or self._is_in_front(members(overlay.item.node)[0], in_flow)
            (over if in_front else under).append(self._overlay(overlay, item))
        if not flex.items:
            return Call("Box", children=[*under, *over])
        if definite:
            flow.placing = ["fillMaxSize()"]
            return Call("Box", children=[*under, flow, *over])
        # Only the rows and columns may give it its size.
        under, over = (
            [Call("Box", placing=["matchParentSize()"], children=layer)] if layer else []
            for layer in (under, over)
        )
        return Call("Box", {"propagateMinConstraints": "true"}, children=[*under, flow, *over])

    def _is_in_front(self, overlay: int, in_flow: list[int]) -> bool:
        crossed = [view for view in in_flow if self._plans.structure.overlap(view, overlay)]
        return not crossed or min(crossed) < overlay

    def _overlay(self, overlay: Overlay, container: Item) -> Call:
        item, margin = overlay.item, [ZERO] * 4
        pulls, shifts, sized, protrudes = [], [], [], False
        for axis in Axis:
            near, size, whole = overlay.offsets[axis], item.size[axis], container.size[axis]
            far, side = whole - size - near, overlay.sides[axis]
            pull, shift, own = 2 * side, near * (-1 if side == END else 1), self._size(item, axis)
            if item.sizing[axis] == Sizing.FIXED and not size.fixed and near.fixed and far.fixed:
                margin[axis + 2 * side], margin[axis + 2 - 2 * side] = near, far
                pull, shift, own = 0, ZERO, _Sized([_FILL[axis]], definite=True)
            else:
                if not near.fixed and (apart := near - far).fixed:
                    pull, shift = 1, apart * (-0.5 if side == END else 0.5)
                protrudes |= any((whole - size).at(page) < 0 for page in self._pages())
            pulls.append(pull)
            shifts.append(self._lengths.of(shift))
            sized.append(own)
        name = _CORNERS[Axis.Y][pulls[1]] + _CORNERS[Axis.X][pulls[0]]
        corner = f"Alignment.{name.replace('CenterCenter', 'Center')}"
        before = [f"align({corner})"] if any(pulls) else []
        if moved := [
            f"{way} = {by}" for way, by in zip("xy", shifts, strict=True) if by != NOTHING
        ]:
            before.append(f"offset({', '.join(moved)})")
        before += self._lengths.around(margin)
        if protrudes:  # A Box would cut it down to its own size.
            fills = [m for each in sized for m in each.modifiers if m in _FILL]
            sized = [self._size(item, axis) for axis in Axis]
            before += [*fills, f"wrapContentSize({corner}, unbounded = true)"]
        return self._call(item, before, *sized)

    def _pages(self) -> list[tuple[int, int]]:
        layout = self._plans.layout
        sizes = [layout.design.size, *(device.size for device in layout.devices)]
        own = [size for size in sizes if layout.variant(*size) is self._variant]
        return list(map(self._variant.page, own or sizes[:1]))


def _main(flex: Flex) -> Axis:
    return Axis.Y if flex.kind == "column" else Axis.X


def _own_align(item: Item, flex: Flex) -> Align:
    before, after = item.margin[_main(flex).other :: 2]
    if before is None:
        return "center" if after is None else "end"
    return "start" if after is None else item.align or flex.align


def _with_ends_as_padding(flex: Flex) -> Flex:
    axis, items, padding = _main(flex), list(flex.items), list(flex.padding)
    for end, side in ((0, axis), (-1, axis + 2)) if flex.kind != "flow" else ():
        if (margin := items[end].margin[side]) and margin.fixed and margin.px > 0:
            padding[side] += margin
            margins = [ZERO if at == side else each for at, each in enumerate(items[end].margin)]
            items[end] = replace(items[end], margin=margins)
    return replace(flex, items=items, padding=padding)


def _needs_spacers(flex: Flex, axis: Axis) -> bool:
    margins = [side for item in flex.items for side in item.margin[axis::2]]
    if None in margins:
        return True
    return not flex.justify.startswith("space") and any(m and m.fixed and m.px > 0 for m in margins)


def _as_rows(grid: Flex) -> Flex:
    """A lazy grid can't sit in a column that scrolls, and a design has few cells."""
    across = Sizing.SHARE if grid.column_width is None else Sizing.FIXED
    size = Length(grid.column_width or 0), ZERO
    blank = Item(SCREEN, size, [across, Sizing.HUG], weight=1, align="start")
    rows = []
    for first in range(0, len(grid.items), grid.columns):
        cells = [
            replace(cell, sizing=[across, cell.sizing[Axis.Y]], weight=1)
            for cell in grid.items[first : first + grid.columns]
        ]
        cells += [replace(blank) for _ in range(grid.columns - len(cells))]
        line = Flex("row", grid.room, cells, gap=grid.gap, justify=grid.justify, align=grid.align)
        rows.append(Item(SCREEN, grid.room, [Sizing.FILL, Sizing.HUG], inside=line))
    return Flex("column", grid.room, rows, padding=grid.padding, gap=grid.gap)


def _joined(sizes: list[str]) -> list[str]:
    """`size` for a width and a height, and so on."""
    if sizes == list(_FILL):
        return ["fillMaxSize()"]
    if len(sizes) != 2 or "IntrinsicSize" in "".join(sizes):
        return sizes
    (first, _, width), (second, _, height) = (each[:-1].partition("(") for each in sizes)
    if (first, second) == ("width", "height"):
        return [f"size({width})" if width == height else f"size({width}, {height})"]
    if (first, second) == ("widthIn", "heightIn") and width.startswith("min"):
        return [f"sizeIn(minWidth{width[3:]}, minHeight{height[3:]})"]
    return sizes
