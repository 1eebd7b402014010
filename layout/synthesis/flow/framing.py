"""The unseen edges of a page: padding, the container of its content, and the cells of its rows.

A group's box starts as the hull of its items. Here it is widened to the room that it really has.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from layout.base.geometry import Axis, Span, snap, with_span
from layout.synthesis.flow.blocks import TIGHT_DP, Block, group, hull
from layout.synthesis.flow.sizing import SMALL_DP, Sizer
from layout.tree.nodes import Arrange

_FLUSH = 2
_GAP_DP = 32
_MIN_GUTTER_DP = 8


def track(grid: Block, column: int) -> tuple[float, float]:
    """The left and right edge of one of a grid's columns, as drawn."""
    left, right = grid.room
    pitch = (right - left + grid.gap) / grid.columns
    return left + column * pitch, left + (column + 1) * pitch - grid.gap


class Framer:
    def __init__(self, sizer: Sizer) -> None:
        self.sizer, self.survey, self.dp = sizer, sizer.survey, sizer.dp
        self.tight = TIGHT_DP * self.dp
        self.bands: set[Block] = set()
        """The columns that are as wide as the page, or as all that a sidebar leaves of it."""

    def frame(self, page: Block) -> None:
        regions = list(self._regions(page))
        self.bands = set(regions)
        usual = self._usual_gutters(regions)
        for region in regions:
            region.items = list(self._contained(region, usual.get(region.box[::2])))
        self._frame(page)
        self.sizer.forget()

    # The page's width.

    def _regions(self, block: Block) -> Iterator[Block]:
        if block.arrange is Arrange.ROW and (main := self._beside_sidebar(block)):
            yield from self._regions(main)
            return
        if not block.items or block.role == "table" or self._states_its_padding(block):
            return
        if block.arrange is not Arrange.COLUMN:
            if min(self._sides(hull(item.box for item in block.items)[::2], block)) <= _FLUSH:
                return
            block.wrap_items()
        yield block
        for item in block.items:
            sides = self._sides(item.box[::2], block)
            if item.is_free and min(sides) <= _FLUSH and self._sidebars(item, block.box[::2]):
                item.box = with_span(item.box, Axis.X, block.box[::2])
            if self._bleeds(item, block) and not item.folds:
                yield from self._regions(item)

    def _states_its_padding(self, block: Block) -> bool:
        """A row of auto layout that fills the page needs no container."""
        stated = [self.survey.intent(item) for item in block.items]
        if block.arrange is Arrange.WRAP:
            return True
        return (
            block.is_line and all(i.placed for i in stated) and any(map(self._widens, block.items))
        )

    def _widens(self, block: Block) -> bool:
        """Whether the designer said that it follows the far edge of its container."""
        across = self.survey.intent(block).across
        return bool(across and across[1] > 0.55) or (
            block.is_free and any(map(self._widens, block.items))
        )

    def _sidebars(self, row: Block, page: Span) -> list[Block]:
        """Its first and last item, if they are panels at the edge of the page."""
        ends = ((row.items[0], 0), (row.items[-1], 1)) if row.arrange is Arrange.ROW else ()
        return [
            item
            for item, side in ends
            if abs(item.box[2 * side] - page[side]) <= _FLUSH and not self.survey.stretches(item)
            if item.width <= 0.3 * (page[1] - page[0]) and item.items
            if item.height >= max(2 * item.width, 0.5 * min(row.height, 800 * self.dp))
        ]

    def _beside_sidebar(self, row: Block) -> Block | None:
        sidebars = self._sidebars(row, row.box[::2])
        if not sidebars or not (rest := [item for item in row.items if item not in sidebars]):
            return None
        before, after = ([end] * (end in sidebars) for end in (row.items[0], row.items[-1]))
        span = (
            min(before[0].box[2], rest[0].box[0]) if before else row.box[0],
            max(after[0].box[0], rest[-1].box[2]) if after else row.box[2],
        )
        main = rest[0] if len(rest) == 1 else group(Arrange.ROW, rest)
        if not (main.is_free and main.arrange is Arrange.COLUMN) and main.box[::2] != span:
            main = group(Arrange.COLUMN, [main])
        main.box, main.role = with_span(main.box, Axis.X, span), "main"
        for sidebar in sidebars:
            sidebar.role = "sidebar"
        row.items = [*before, main, *after]
        return main

    @staticmethod
    def _sides(span: Span, block: Block) -> tuple[int, int]:
        return span[0] - block.box[0], block.box[2] - span[1]

    def _bleeds(self, item: Block, region: Block) -> bool:
        return max(self._sides(item.box[::2], region)) <= _FLUSH

    def _usual_gutters(self, regions: Sequence[Block]) -> dict[Span, int]:
        """For each width of region: the room that most of the content leaves on either side."""
        votes: dict[Span, Counter[int]] = defaultdict(Counter)
        for region in regions:
            for item in region.items:
                sides = self._sides(item.box[::2], region)
                is_wide = item.width >= region.width / 2
                if min(sides) >= _MIN_GUTTER_DP * self.dp and is_wide:
                    is_even = abs(sides[0] - sides[1]) <= _FLUSH
                    votes[region.box[::2]][min(sides)] += item.height * (3 if is_even else 1)
        return {
            span: min(side for side, vote in counts.items() if 3 * vote >= max(counts.values()))
            for span, counts in votes.items()
        }

    def _contained(self, region: Block, usual: int | None) -> Iterator[Block]:
        def gutter(item: Block) -> int | None:
            own = min(self._sides(item.box[::2], region))
            is_even = max(self._sides(item.box[::2], region)) - own <= self.tight
            if self._is_pinned(item) and not is_even:
                return None
            if own < _MIN_GUTTER_DP * self.dp or item.role == "content":
                return None
            return min(own, usual or round(region.width / 16))

        for side, members in groupby(region.items, gutter):
            items = list(members)
            if side is None:
                yield from items
                continue
            span = region.box[0] + side, region.box[2] - side
            is_own = len(items) == 1 and items[0].box[::2] == span and not items[0].folds
            container = items[0] if is_own else group(Arrange.COLUMN, items, "container")
            container.box, container.gutter = with_span(container.box, Axis.X, span), side
            yield container

    def _is_pinned(self, block: Block) -> bool:
        """Whether the designer said how it lies in its container, so no group may hold it."""
        intent = self.survey.intent(block)
        return bool(intent.across) and not intent.placed

    def is_fluid(self, container: Block) -> bool | None:
        """Whether the designer said that it grows with the page. None if they did not say."""
        parts = container.items if container.is_free else [container]
        if any(map(self._widens, parts)):
            return True
        return False if all(self.survey.stretches(part) is False for part in parts) else None

    # Everything else.

    def _frame(self, block: Block) -> None:
        if block.items and not block.is_free and block not in self.bands:
            block.padding = self._padding(block)
        if block.arrange is Arrange.COLUMN and block not in self.bands:
            self._keep_indents(block)
        if block.is_line and block.role != "table row":
            self._frame_line(block, block.room)
        for place, item in enumerate(block.items):
            if item.is_free and item.items and item.gutter is None:
                if block.arrange is Arrange.COLUMN:
                    self._widen(item, block.room)
                elif block.arrange is Arrange.GRID:
                    left, right = track(block, place % block.columns)
                    self._widen(item, (snap(left), snap(right)))
        for part in (*block.items, *block.overlays):
            self._frame(part)

    def _keep_indents(self, column: Block) -> None:
        """Items that start together, far from the left, move together."""
        left, right = column.room

        def indent(item: Block) -> int | None:
            before, after = item.box[0] - left, right - item.box[2]
            is_loose = before > self.tight and abs(before - after) > 0.1 * before
            return (
                before if is_loose and not (item.folds or self.survey.intent(item).across) else None
            )

        if len(column.items) > 1 and column.role != "table":
            inset = min(item.box[0] for item in column.items) - left
            if inset > self.tight and sum(indent(i) is not None for i in column.items) > 1:
                column.wrap_items().role = "body"
                return
            items: list[Block] = []
            for start, members in groupby(column.items, indent):
                run = list(members)
                items += [group(Arrange.COLUMN, run, "body")] if start and len(run) > 1 else run
            column.items = items

    def _widen(self, item: Block, room: Span) -> None:
        """Give a group the room around it, if its items are arranged by that room."""
        if item.role or (item.box[0] - room[0] > self.tight and not self._is_centred(item, room)):
            return
        if item.box[0] < room[0] or item.box[2] > room[1]:
            return
        if item.arrange is Arrange.COLUMN:
            item.box, item.role = with_span(item.box, Axis.X, room), "cell"
        elif self._tracks(item, room):
            item.box = with_span(item.box, Axis.X, room)

    def _is_centred(self, item: Block, room: Span) -> bool:
        return abs(sum(item.box[::2]) - sum(room)) <= 2 * self.tight

    def _padding(self, block: Block) -> tuple[int, int]:
        sides = self._sides(hull(item.box for item in block.items)[::2], block)
        before, after = (max(0, side) for side in sides)
        if before + after > block.width:  # Its items lie outside it.
            return 0, 0
        is_stated = any(self.survey.stretches(item) for item in block.items)
        is_whole = block.role == "table row" or self.sizer.is_snug(block)
        is_centred = all(
            self.sizer.is_firm(i) and abs(sum(i.box[::2]) - sum(block.box[::2])) <= 4
            for i in block.items
        )
        if is_centred and not is_whole:  # The room beside them says nothing of its padding.
            return (min(before, after, round(16 * self.dp)),) * 2
        if is_whole or (max(before, after) <= self.tight) or (is_stated and block.is_line):
            return before, after
        maximum = max(1.5 * self.tight, 0.15 * block.width)
        if before <= maximum:
            return before, min(before, after)
        side = after if after <= self.tight else round(24 * self.dp)
        return side, side

    def _frame_line(self, block: Block, room: Span) -> None:
        span = hull(item.box for item in block.items)[::2]
        page = self.survey.design.size[0]
        if block.arrange is Arrange.WRAP:
            return
        if block.arrange is Arrange.ROW and span[1] > min(room[1], page) + 16 * self.dp:
            block.role = "carousel"
        elif found := self._tracks(block, room):
            block.arrange, (block.columns, block.gap) = Arrange.GRID, found
        elif block.arrange is Arrange.GRID:
            self._as_rows(block)
        elif max(span[0] - room[0], room[1] - span[1]) > self.tight and not self._has_springs(
            block
        ):
            self._frame_line(inner := block.wrap_items(), inner.room)
            inner.role = inner.role or "row"
        else:
            self._add_cells(block)

    @staticmethod
    def _as_rows(grid: Block) -> None:
        """A grid whose columns turn out to be uneven."""
        lines = (
            grid.items[at : at + grid.columns] for at in range(0, len(grid.items), grid.columns)
        )
        grid.items = [group(Arrange.ROW, line) if len(line) > 1 else line[0] for line in lines]
        grid.arrange = Arrange.COLUMN

    def _has_springs(self, row: Block) -> bool:
        """Whether all its items keep their widths, so that only the spare room changes."""
        slack = [gap for gap in row.gaps(Axis.X) if gap > self.tight]
        is_stated = all(self.survey.intent(item).across for item in row.items)
        is_simple = is_stated or len(slack) <= 2 or max(slack) - min(slack) <= _FLUSH
        return is_simple and all(map(self.sizer.is_firm, row.items))

    def _tracks(self, block: Block, room: Span) -> tuple[int, float] | None:
        """The count and the gap of equal columns across the room that hold the items, if any do."""
        line, width = block.items[: block.per_line], room[1] - room[0]
        if block.arrange is Arrange.WRAP or not self._may_be_grid(block, line):
            return None
        gaps = [b.box[0] - a.box[2] for a, b in pairwise(line)]
        candidates: list[tuple[int, float]] = []
        if max(item.width for item in line) - min(item.width for item in line) <= 1:
            candidates.append((len(line), round(sum(gaps) / len(gaps))))
        for edges in ((0, 0), (0, 2)):
            marks = [(item.box[edges[0]] + item.box[edges[1]]) / 2 for item in line]
            pitch = median(b - a for a, b in pairwise(marks))
            counts = range(len(line), len(line) + (3 if block.arrange is Arrange.ROW else 1))
            spaced = ((count, round(count * pitch - width)) for count in counts)
            candidates += [each for each in spaced if each[1] <= 2 * self.tight]
        candidates.append((len(line), min(*gaps, _GAP_DP * self.dp)))
        for count, gap in candidates:
            pitch = (width + gap) / count
            starts = (room[0] + place % len(line) * pitch for place in range(len(block.items)))
            insets = [
                (item.box[0] - start, start + pitch - gap - item.box[2])
                for item, start in zip(block.items, starts, strict=True)
            ]
            is_inside = (
                gap >= max(0, min(*gaps, 16 * self.dp) - 1) and min(map(min, insets)) >= -1.5
            )
            if is_inside and all(
                self._sits_well(item, own, item is line[-1])
                for item, own in zip(block.items, insets, strict=True)
            ):
                return count, gap
        return None

    def _sits_well(self, item: Block, insets: tuple[float, float], is_last: bool) -> bool:
        """A card fills its column, or is centred in it. Words need only start with it."""
        before, after = insets
        if self.survey.stretches(item):
            return max(insets) <= 1.5
        is_card = self.survey.is_painted(item) and item.width > SMALL_DP * self.dp and item.items
        if is_card:
            return max(insets) <= 1.5
        is_end = after <= 1.5 and (is_last or self.survey.is_picture(item))
        return before <= 0.15 * item.width or is_end or abs(before - after) <= self.tight

    def _may_be_grid(self, block: Block, line: Sequence[Block]) -> bool:
        if block.arrange is Arrange.GRID:
            return True
        if block.role or any(self.survey.stretches(item) is False for item in line):
            return False
        firm = [self.sizer.is_firm(item) for item in line]
        if not any(firm):
            return True
        is_spread = all(gap > self.tight for gap in block.gaps(Axis.X))
        widths = [item.width for item in line]
        are_tiles = max(widths) - min(widths) <= 1 and min(widths) >= 64 * self.dp
        if len(line) == 2:
            return not all(firm) and min(item.height for item in line) > 2 * self.tight
        return is_spread or are_tiles or not all(firm)

    def _add_cells(self, row: Block) -> None:
        """An item with spare room after it takes that room, which then shrinks first."""
        if self._has_springs(row) or all(self.survey.intent(item).across for item in row.items):
            return
        for place, (item, following) in enumerate(pairwise(list(row.items))):
            is_column = item.is_free and item.arrange is Arrange.COLUMN and not item.role
            if following.box[0] - item.box[2] > self.tight and (
                is_column or self.sizer.is_firm(item)
            ):
                row.items[place] = cell = item if is_column else group(Arrange.COLUMN, [item])
                end = following.box[0] - round(_GAP_DP * self.dp)
                cell.box, cell.role = with_span(cell.box, Axis.X, (cell.box[0], end)), "cell"
