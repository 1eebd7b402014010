"""How a block shares out its width in one band, under one option, and whether that fits."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import PHONE_DP, TIGHT_DP, Block
from layout.synthesis.flow.framing import track
from layout.synthesis.flow.options import COLUMNS, Option
from layout.synthesis.flow.sizing import NARROWEST_DP, SMALL_DP, Sizer
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import MENU_BUTTON_DP, Arrange, Fill, Fixed, Hug, Justify, Sizing
from layout.tree.solver import shared_out

PANEL_DP = 256
"""The room in an open menu."""

_EDGE_DP = 16
_WIDE_DP = 1920
_PHONE_CONTENT_DP = 840
_LEADS = {"center": 0.5, "end": 1}
_JUSTIFIED: dict[float, Justify] = {0: "start", 0.5: "center", 1: "end"}


class Slot(NamedTuple):
    """One item's place across its container."""

    width: Sizing
    px: float
    """Its width at the band's narrow end."""
    margin: tuple[Length | None, Length | None] = (ZERO, ZERO)
    align: float = 0


class Line(NamedTuple):
    arrange: Arrange
    slots: list[Slot]
    gap: Length = ZERO
    justify: Justify = "start"
    columns: int = 1
    scrolls: bool = False
    cramped: Block | None = None
    """An item that has too little room."""


class Case(NamedTuple):
    """All that a block's line depends on."""

    block: Block
    option: Option
    width: float
    folded: frozenset[Block] = frozenset()
    """Those of its items that are behind a menu button."""
    centred: bool = False
    """Whether a stack around it centres everything."""


class ContainerPrior(NamedTuple):
    """What the container of a section's content does on other pages."""

    growth: float
    """Its share of a wider page's extra width."""
    is_roomy: tuple[bool, bool] = (False, False)
    """Whether it keeps much room at its sides on a phone, and on a tablet."""


class Across:
    """`page` is the width at the band's narrow end. `habits` are by container."""

    def __init__(
        self, sizer: Sizer, page: int, habits: Mapping[Block, ContainerPrior], *, is_home: bool
    ) -> None:
        self.is_home = is_home
        self.sizer, self.survey, self.dp = sizer, sizer.survey, sizer.dp
        self.page, self.habits = (page, 0), habits
        self.tight, self.button = TIGHT_DP * self.dp, MENU_BUTTON_DP * self.dp
        self.line = cache(lambda case: self._off_the_edges(case, self._line(case)))

    def padding(self, block: Block) -> tuple[Length, Length]:
        is_chip = self.sizer.is_snug(block) and max(block.padding) <= self.tight
        left, right = map(Length if is_chip else self.sizer.across, block.padding)
        return left, right

    def comfort(self, block: Block) -> float:
        return self.sizer.comfort(block, self.page[0])

    def _px(self, *lengths: Length | None) -> float:
        return sum(length.at(self.page) for length in lengths if length is not None)

    def _line(self, case: Case) -> Line:
        block, option = case.block, case.option
        room = case.width - self._px(*self.padding(block))
        if option is Option.MENU:
            room = PANEL_DP * self.dp
            if not block.is_line:
                return self._column(case, room)._replace(arrange=Arrange.MENU)
            return Line(Arrange.MENU, [self._stacked(item, room, case) for item in block.items])
        if any(item.role == "sidebar" for item in case.folded) and option is Option.KEEP:
            option = Option.STACK
        if block.arrange is Arrange.GRID:
            return self._grid(case, room, COLUMNS.get(option, block.columns), block.gap)
        if option is Option.WRAP or block.arrange is Arrange.WRAP:
            return self._wrap(case, room)
        if COLUMNS.get(option) == 1:
            return Line(Arrange.COLUMN, [self._stacked(item, room, case) for item in block.items])
        if option in COLUMNS:
            return self._grid(case, room, COLUMNS[option], self._usual_gap(block))
        return self._row(case, room) if block.is_line else self._column(case, room)

    def _off_the_edges(self, case: Case, line: Line) -> Line:
        """When a row that spans the page stacks, its bare words must keep off the edges."""
        block, edge = case.block, Length(_EDGE_DP * self.dp)
        is_stacked = case.option is not Option.KEEP or bool(case.folded)
        if not is_stacked or line.arrange in (Arrange.ROW, Arrange.MENU) or any(block.padding):
            return line
        if case.width < self.page[0] - 1 or line.columns > 1:
            return line
        slots = []
        for item, slot in zip(block.items, line.slots, strict=True):
            is_bare = self.survey.words(item) and not self.survey.is_painted(item)
            if item in case.folded or (is_bare and item.role != "main" and not any(item.padding)):
                px = min(slot.px, case.width - 2 * edge.px)
                slot = slot if any(slot.margin) else slot._replace(margin=(edge, edge), px=px)
            slots.append(slot)
        return line._replace(slots=slots)

    def _usual_gap(self, block: Block) -> float:
        return max(8 * self.dp, min(32 * self.dp, *(g for g in block.gaps(Axis.X) if g >= 0), 1e9))

    # One item to a line, or to a column of a grid.

    def _column(self, case: Case, room: float) -> Line:
        block = case.block
        if block.role == "table":
            needed = math.ceil(max(self.comfort(item) for item in block.items))
            if needed > room:
                slots = (self.within(item, block.room, needed, case) for item in block.items)
                wide = [
                    s._replace(
                        width=Fill(min=s.px) if isinstance(s.width, Fill) else s.width, align=0
                    )
                    for s in slots
                ]
                return Line(Arrange.COLUMN, wide, scrolls=True)
        return Line(Arrange.COLUMN, [self.within(i, block.room, room, case) for i in block.items])

    def _grid(self, case: Case, room: float, columns: int, gap: float) -> Line:
        block, between = case.block, self.sizer.across(gap)
        width = (room - self._px(between) * (columns - 1)) / columns
        if block.arrange is Arrange.GRID:
            drawn = (track(block, place % block.columns) for place in range(len(block.items)))
            slots = [
                self.within(i, d, width, case) for i, d in zip(block.items, drawn, strict=True)
            ]
        else:
            slots = [self._stacked(item, width, case) for item in block.items]
        tight = (i for i in block.items if i not in case.folded and self.comfort(i) > width + 0.5)
        cramped = next(tight, None) if columns > 1 else None
        return Line(Arrange.GRID, slots, between, columns=columns, cramped=cramped)

    def _stacked(self, item: Block, room: float, case: Case) -> Slot:
        if item in case.folded:
            return Slot(Fixed(Length(self.button)), self.button)
        is_panel = item.role == "sidebar" or (item.is_line and not self.sizer.is_snug(item))
        if not self.sizer.is_firm(item) or is_panel:
            return Slot(Fill(), room)
        is_card = self.survey.is_painted(item) and 2 * item.width > room
        is_card |= self.survey.is_picture(item) and item.width > SMALL_DP * self.dp
        align = 0.5 if case.centred or is_card else self._lead(item)
        return self._own_width(item, room)._replace(align=align)

    def within(self, item: Block, drawn: tuple[float, float], room: float, case: Case) -> Slot:
        """`drawn` are the edges of the room that it had in the design."""
        before, after = (
            0 if abs(gap) < 0.51 else round(gap, 2)
            for gap in (item.box[0] - drawn[0], drawn[1] - item.box[2])
        )
        if item in case.folded:
            inset = Length(8 * self.dp) if room >= self.page[0] - 1 else ZERO
            return Slot(
                Fixed(Length(self.button)), self.button, (inset, inset), float(after < before)
            )
        if item.gutter is not None and item in self.habits:
            return self._container(item, room)
        if self._fills(item, before, after, case.block):
            is_padded = case.block.is_free or min(case.block.padding) >= 8 * self.dp
            is_padded &= room < self.page[0] - 1 and case.block.role != "main"
            fluid = self.sizer.inset if is_padded else self.sizer.across
            margin, intent = (fluid(before), fluid(after)), self.survey.intent(item)
            if (
                intent.across
                and intent.across != (0, 1)
                and drawn == (0, page := self.survey.design.size[0])
            ):
                shares = zip((before, after), (intent.across[0], 1 - intent.across[1]), strict=True)
                start, end = (Length(px - s * page, s) if s else fluid(px) for px, s in shares)
                margin = (
                    (start, end) if min(start.at(self.page), end.at(self.page)) >= 0 else margin
                )
            maximum = intent.most if intent.most and intent.most >= item.width else math.inf
            px = min(maximum, room - self._px(*margin))
            return Slot(Fill(max=maximum), px, margin, intent.bias if intent.most else 0)
        align, margin = self._aligned(item, before, after, case.block)
        if case.centred and min(before, after) >= 0:
            align, margin = 0.5, (ZERO, ZERO)
        slot = self._own_width(item, room - self._px(*margin), known=align not in _JUSTIFIED)
        return slot._replace(margin=margin, align=align)

    def _container(self, item: Block, room: float) -> Slot:
        assert item.gutter is not None
        (growth, is_roomy), design = self.habits[item], self.survey.design.size[0]
        maximum, side = item.width, self.sizer.gutter(item.gutter, is_roomy)
        if design < PHONE_DP * self.dp:
            maximum, side, growth = (
                round(_PHONE_CONTENT_DP * self.dp),
                Length(item.gutter),
                int(growth),
            )
        elif growth:
            maximum += int(round(growth * max(design / 2, _WIDE_DP * self.dp - design), -1))
            # Its sides widen until the design's width, and only then does it.
            if item.gutter > (minimum := side.at((design, 0))) and self.is_home:
                side = Length.through(
                    (design - 2 * (item.gutter - minimum), minimum), (design, item.gutter)
                )
        fill = Fill() if growth == 1 else Fill(max=maximum)
        px = min(fill.max, room - 2 * self._px(side))
        return Slot(fill, px, (side, side), 0 if growth == 1 else 0.5)

    def _fills(self, item: Block, before: float, after: float, container: Block) -> bool:
        survey, room = self.survey, item.width + before + after
        stretches, is_flush = survey.stretches(item), max(before, after) <= 2
        if stretches:
            return survey.intent(item).most is None or item.width < (survey.intent(item).most or 0)
        if is_flush and (room >= survey.design.size[0] - 2 or item.role in ("main", "content")):
            return True
        if stretches is False or self.sizer.is_snug(container):
            return False
        if not self.sizer.is_firm(item):
            return max(before, after) <= max(self.tight / 2, 0.1 * room)
        is_block = survey.is_painted(item) and (
            item.items or survey.text(item) or survey.is_picture(item)
        )
        is_tile = container.arrange is Arrange.GRID and item.width >= 64 * self.dp
        is_tile |= container.role == "layers"
        return bool(is_flush and is_block and (is_tile or room > 1.5 * SMALL_DP * self.dp))

    def _aligned(
        self, item: Block, before: float, after: float, container: Block
    ) -> tuple[float, tuple[Length, Length]]:
        """Where it lies in the spare room, and the margins that go with that."""
        intent, fluid = self.survey.intent(item), self.sizer.across
        if min(before, after) < 0:
            align = float(after < before)
            return align, (
                fluid(min(before, 0) if align else before),
                fluid(after if align else min(after, 0)),
            )
        if intent.most and self.survey.stretches(item):
            align = intent.bias
        elif intent.across and intent.across[0] in _JUSTIFIED:
            align = intent.across[0]
        elif max(before, after) <= 2:
            align = self._lead(item) or self._usual_lead(container)
        elif abs(before - after) <= max(2, 0.1 * min(before, after)):
            align = 0.5
        elif min(before, after) <= self.tight:
            align = float(after < before)
        else:
            return round(before / (before + after), 5), (ZERO, ZERO)
        if align == 0.5:
            return align, (fluid(max(0, before - after)), fluid(max(0, after - before)))
        return align, ((ZERO, fluid(after)) if align else (fluid(before), ZERO))

    def _lead(self, item: Block) -> float:
        text = self.survey.text(item) if self.survey.kind(item) == "text" else None
        return _LEADS.get(text.style.text_align or "", 0) if text else 0

    def _usual_lead(self, container: Block) -> float:
        """For an item that spans its room: whether the others are centred, or it is on a button."""
        left, right = container.room
        sides = [
            (i.box[0] - left, right - i.box[2])
            for i in container.items
            if i.width < right - left - 4
        ]
        if sides and container.arrange is Arrange.COLUMN:
            return 0.5 * (2 * sum(abs(a - b) <= 2 for a, b in sides) > len(sides))
        is_even = abs(container.padding[0] - container.padding[1]) <= 2
        is_roomy = self.survey.kind(container) == "button" or container.padding[0] > self.tight / 2
        return 0.5 * (is_even and is_roomy)

    def _own_width(self, item: Block, room: float, *, known: bool = False) -> Slot:
        """As drawn, or as much of that as fits. With `known`, the contents may not decide it."""
        if self.survey.text(item) and self.sizer.is_snug(item) and not known:
            return Slot(Hug(), min(room, item.width))
        if item.width <= room + 0.5 or item.width <= SMALL_DP * self.dp / 2:
            if self.sizer.is_snug(item) and not known:
                return Slot(Hug(), item.width)
            if item.width <= SMALL_DP * self.dp:
                return Slot(Fixed(Length(item.width)), item.width)
        return Slot(Fill(max=item.width), min(room, item.width))

    # Items side by side.

    def _wrap(self, case: Case, room: float) -> Line:
        block = case.block
        slots = [
            self._stacked(item, room, case) if item in case.folded else self._own_width(item, room)
            for item in block.items
        ]
        if block.arrange is not Arrange.WRAP:
            justify = self._justified(block) if not case.centred else "center"
            is_split = max(block.gaps(Axis.X)) > self.tight
            gap = self.sizer.across(self._usual_gap(block))
            return Line(Arrange.WRAP, slots, gap, "between" if is_split else justify)
        gaps = block.gaps(Axis.X)
        first = next((at for at, gap in enumerate(gaps) if gap < 0), len(gaps))
        before, after = (
            block.items[0].box[0] - block.room[0],
            block.room[1] - block.items[first].box[2],
        )
        between = min(gaps[:first], default=0)
        if first and max(before, after) <= 1 and between > self.tight:
            return Line(Arrange.WRAP, slots, Length(16 * self.dp), "between")
        lead = self._lead_of_line(block, before, after)
        return Line(Arrange.WRAP, slots, Length(between), _JUSTIFIED[lead])

    def _justified(self, row: Block) -> Justify:
        before, after = row.items[0].box[0] - row.room[0], row.room[1] - row.items[-1].box[2]
        return _JUSTIFIED[self._lead_of_line(row, before, after)]

    def _lead_of_line(self, row: Block, before: float, after: float) -> float:
        stated = self.survey.intent(row.items[0]).across
        if stated and stated[0] in _JUSTIFIED:
            return stated[0]
        if max(before, after) <= 2:
            return 0 if row.is_free else self._usual_lead(row)
        return (
            0.5
            if abs(before - after) <= max(2, 0.1 * min(before, after))
            else float(after < before)
        )

    def _row(self, case: Case, room: float) -> Line:
        block, items = case.block, case.block.items
        is_carousel = block.role == "carousel"
        elastic = [
            i for i in items if not (self.sizer.is_firm(i) or i in case.folded or is_carousel)
        ]
        gap, margins, justify = self._spacing(case, has_spare=not elastic)
        room -= self._px(gap) * (len(items) - 1) + sum(self._px(*margin) for margin in margins)
        drawn = {item: self.button if item in case.folded else item.width for item in items}
        firm = sum(width for item, width in drawn.items() if item not in elastic)
        wanted = sum(
            max(self.comfort(item), 0.5 * item.width * (firm > room / 2)) for item in elastic
        )
        fills = {item: self._fill(item) for item in elastic}
        if firm + wanted > room + 0.5 and not is_carousel:
            soft = (i for i in items if not (i in fills or i in case.folded or self._is_fixed(i)))
            fills |= {i: Fill(i.width, 0, i.width) for i in soft if self.comfort(i) < i.width}
        room -= sum(width for item, width in drawn.items() if item not in fills)
        shares = self._shared(room, fills, keeps_leasts=block.role == "table row")
        slots = []
        for item, margin in zip(items, margins, strict=True):
            own = (
                Hug()
                if self.sizer.is_snug(item) and item not in case.folded
                else Fixed(Length(drawn[item]))
            )
            slots.append(Slot(*shares.get(item, (own, drawn[item])), margin))
        cramped = None
        if sum(map(self.comfort, fills)) > room + 0.5 and not is_carousel:
            cramped = max(fills or drawn, key=self.comfort)
        return Line(Arrange.ROW, slots, gap, justify, scrolls=is_carousel, cramped=cramped)

    def _is_fixed(self, item: Block) -> bool:
        """A width that the designer fixed holds, if it is one that a phone has room for."""
        return self.survey.intent(item).width == "fixed" and item.width <= NARROWEST_DP * self.dp

    def _fill(self, item: Block) -> Fill:
        maximum = self.survey.intent(item).most
        return Fill(
            max(1, item.width), 0, maximum if maximum and maximum >= item.width else math.inf
        )

    def _shared(
        self, room: float, fills: Mapping[Block, Fill], *, keeps_leasts: bool
    ) -> dict[Block, tuple[Sizing, float]]:
        """In proportion to their drawn widths, but none below its comfort if that can be helped."""
        items, weights = list(fills), [fill.weight for fill in fills.values()]
        unit = math.gcd(*map(int, weights)) or 1
        own = [Fill(fill.weight / unit, 0, fill.max) for fill in fills.values()]
        floors = [math.ceil(self.comfort(item)) for item in items]
        sizes = shared_out(room, own, [0] * len(own))
        if sum(floors) <= room + len(floors) or keeps_leasts:
            sizes = shared_out(room, own, floors)
            own = [
                Fill(fill.weight, floor, fill.max) if size <= floor + 0.01 else fill
                for fill, floor, size in zip(own, floors, sizes, strict=True)
            ]
        return dict(zip(items, zip(own, sizes, strict=True), strict=True))

    def _spacing(
        self, case: Case, *, has_spare: bool
    ) -> tuple[Length, list[tuple[Length | None, Length | None]], Justify]:
        """The gap, each item's margins, and where the spare room goes."""
        block, items, fluid = case.block, case.block.items, self.sizer.across
        inner = block.gaps(Axis.X)
        gaps = [items[0].box[0] - block.room[0], *inner, block.room[1] - items[-1].box[2]]
        springs = self._springs(block, gaps) if has_spare else []
        if case.folded and has_spare:
            at = next(place for place, item in enumerate(items) if item in case.folded)
            springs, gaps = [at or 1], [gaps[0], *(min(g, round(16 * self.dp)) for g in inner), 0]
        if block.role == "carousel":
            springs, gaps[-1] = [], 0
        between = [gaps[at] for at in range(1, len(items)) if at not in springs]
        gap = max(0, min([*between, *gaps[1:-1]] if between else [*inner, 16 * self.dp]))
        extra = [gaps[0], *(each - gap for each in gaps[1:-1]), gaps[-1]]
        spare = min((extra[at] for at in springs), default=0)
        is_even = all(extra[at] - spare <= 1 for at in springs) and len(springs) > 2
        for at in springs:
            extra[at] = 0 if is_even else extra[at] - spare
        named: dict[tuple[int, ...], Justify] = {
            (0,): "end",
            (len(items),): "start",
            (0, len(items)): "center",
            tuple(range(1, len(items))): "between",
        }
        justify = named.get(tuple(springs))
        before: list[Length | None] = [fluid(each) for each in extra[:-1]]
        after: list[Length | None] = [*[ZERO] * (len(items) - 1), fluid(extra[-1])]
        for at in () if justify else springs:
            if at < len(items):
                before[at] = None
                after[at - 1] = fluid(extra[at]) if at else after[at - 1]
            else:
                after[-1] = None
        margins = list(zip(before, after, strict=True))
        return fluid(gap), margins, justify or "start"

    def _springs(self, row: Block, gaps: Sequence[int]) -> list[int]:
        """The gaps that take the spare room, counted from the one before the first item."""
        stated = [self.survey.intent(item).across for item in row.items]
        # Whatever the file pins them to, most of a row is no fixed gap between two items.
        if all(stated) and 2 * max(gaps[1:-1]) <= row.width:
            marks = [0, *(each[0] for each in stated if each), 1]
            return [at for at in range(len(gaps)) if marks[at + 1] - marks[at] > 0.01]
        if self.sizer.is_snug(row) or max(gaps[1:-1]) <= self.tight:
            lead = self._lead_of_line(row, gaps[0], gaps[-1])
            return [0] * (lead > 0) + [len(gaps) - 1] * (lead < 1)
        widest = max(gaps[1:-1])
        return [at for at, gap in enumerate(gaps) if gap > max(self.tight, widest / 3)]
