"""From a design's views to a tree of rows, columns and overlays.

What the file states is kept. Loose layers are cut apart along their gaps, where a judge says.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from layout.base.geometry import Axis
from layout.design import View
from layout.design.scene import SCREEN, Scene
from layout.synthesis.flow import overlaps
from layout.synthesis.flow.blocks import Block, BlockFacts, area, group, hull, shared
from layout.synthesis.flow.cuts import Strips, gaps_between, joined, strips
from layout.synthesis.flow.lattices import is_one_table
from layout.tree.nodes import Arrange

CutJudge = Callable[[Sequence[Block], Sequence[Strips]], list[list[float]]]
"""Given blocks and their strips on each axis: how likely each boundary is to part two groups."""

_LINES = (Arrange.ROW, Arrange.COLUMN)
_STATED = {"row": Arrange.ROW, "column": Arrange.COLUMN, "wrap": Arrange.WRAP}
_FAR_DP = 800
_MAX_JUDGED = 160
_SLIGHT, _DEEP = 0.35, 0.7
"""Overlaps that are only a negative margin, as fractions of the smaller block."""
_BAR_DP, _SCREEN_DP = 120, 1000


class CloseCut(NamedTuple):
    """Views that could nearly as well have been cut the other way."""

    cost: float
    views: frozenset[int]


class Grouper:
    def __init__(
        self,
        scene: Scene,
        survey: BlockFacts,
        judge: CutJudge,
        turned: Collection[frozenset[int]] = (),
        *,
        finds_bars: bool = True,
    ) -> None:
        """The sets of views in `turned` are cut the less likely way."""
        self.survey, self.judge, self.turned = survey, judge, turned
        self.finds_bars = finds_bars
        self.doubts: list[CloseCut] = []
        self._size, self._views = scene.design.size, scene.design.views
        self._children: dict[int, list[int]] = {view: [] for view in range(SCREEN, len(scene))}
        for view in range(len(scene)):
            holders = (each for each in scene.ancestors(view) if _can_hold(self._views[each]))
            self._children[next(holders, SCREEN)].append(view)
        self._lifted: list[Block] = []

    def page(self) -> Block:
        return self._filled(Block((0, 0, *self._size), role="page"), SCREEN)

    def _filled(self, block: Block, view: int) -> Block:
        parts = [self._filled(Block(self._views[v].box, v), v) for v in self._children[view]]
        placed = [self.survey.intent(part).placed for part in parts]
        stated = next((each for each in placed if each in _STATED), None)
        is_page = block.box == (0, 0, *self._size)
        if not (stated or is_page) and overlaps.is_drawing(block, parts, self.survey):
            return overlaps.as_drawing(block, parts)
        floats = (
            set() if stated else self._floating(block, parts) | overlaps.badges(parts, self.survey)
        )
        pinned = [
            p for p, how in zip(parts, placed, strict=True) if how == "overlaid" or not area(p.box)
        ]
        floats.difference_update(pinned)
        apart = floats.union(pinned)
        flow = [part for part in parts if part not in apart]
        self._lifted = [part for part in parts if part in floats]
        if stated and flow:
            block.arrange = _STATED[stated]
            lines = strips(flow, Axis.Y) if stated == "wrap" else [flow]
            axis = Axis.Y if stated == "column" else Axis.X
            block.items = [p for line in lines for p in sorted(line, key=lambda p: p.box[axis])]
        elif flow:
            inner = self._screen(flow) if is_page and self.finds_bars else None
            inner = inner or self._arranged(overlaps.with_drawings(flow, self.survey))
            block.items = [inner]
            if inner.is_free:
                block.arrange, block.items = inner.arrange, inner.items
        for overlay in self._lifted:
            if self.survey.intent(overlay).down == (1, 1):
                pinned.append(overlay)
            else:
                overlaps.attach(overlay, block)
        block.overlays += pinned
        for host in (block, *_groups(block)):
            host.overlays.sort(key=lambda overlay: overlay.views()[:1])
        return block

    def _floating(self, block: Block, parts: Sequence[Block]) -> set[Block]:
        """Shapes that lie largely outside their container, unless they are slides of a carousel."""
        sizes = Counter((part.width, part.height) for part in parts)
        outside = (p for p in parts if shared(p.box, block.box) < 0.75 * area(p.box))
        lone = (
            p
            for p in outside
            if (p.box[0] < min(0, block.box[0]) or not self.survey.words(p))
            and sizes[p.width, p.height] < 2
        )
        return {
            part for part in lone if part.box[1] < block.box[3] or not shared(part.box, block.box)
        }

    def _screen(self, parts: list[Block]) -> Block | None:
        """A phone's screen that ends in a bar: its bars, around the content that scrolls."""
        (width, height), dp = self._size, self.survey.dp
        bars = [p for p in parts if p.width >= width - 2 and 2 * dp < p.height <= _BAR_DP * dp]
        lowest = [
            bar
            for bar in bars
            if bar.box[3] >= height - 40 * dp and bar.box[1] > height / 2 and bar.items
            if height <= _SCREEN_DP * dp or any(b.per_line > 2 for b in bar.walk())
        ]
        if not (self.survey.is_phone and lowest):
            return None
        top, bottom = 0, min(bar.box[1] for bar in lowest)
        for bar in sorted(bars, key=lambda bar: bar.box[1]):
            if bar.box[1] <= top + 2 and bar.box[3] <= 1.25 * _BAR_DP * dp:
                top = max(top, bar.box[3])
        above = [part for part in parts if part.box[3] <= top]
        below = [part for part in parts if bottom <= part.box[1] and part.box[3] <= height]
        ends = {*above, *below}
        if not (content := [part for part in parts if part not in ends]):
            return None
        middle = group(Arrange.COLUMN, self._column(content), "content")
        middle.box = 0, min(top, middle.box[1]), width, bottom
        return group(Arrange.COLUMN, [*self._column(above), middle, *self._column(below)])

    def _column(self, parts: Sequence[Block]) -> list[Block]:
        inner = self._arranged(overlaps.with_drawings(parts, self.survey)) if parts else None
        return [] if inner is None else inner.items if inner.is_plain_column else [inner]

    def _arranged(self, blocks: Sequence[Block]) -> Block:
        if len(blocks) == 1:
            return blocks[0]
        return self._cut(blocks) or self._untangled(blocks)

    def _cut(self, blocks: Sequence[Block], overlap: float = 0) -> Block | None:
        ways = [strips(blocks, axis, overlap) for axis in Axis]
        if max(map(len, ways)) == 1:
            return None
        chances = self._chances(blocks, ways)
        best = [max(each, default=0) for each in chances]
        axis = Axis.X if best[Axis.X] > best[Axis.Y] else Axis.Y
        if min(best) > 0:
            views = frozenset(view for block in blocks for view in block.views())
            self.doubts.append(CloseCut(abs(math.log(best[0] / best[1])), views))
            axis = axis.other if views in self.turned else axis
        minimum = min(0.5, 0.8 * best[axis])
        parts = joined(ways[axis], [chance >= minimum for chance in chances[axis]])
        items = [self._arranged(part) for part in parts]
        (line := group(_LINES[axis], items)).flatten()
        return line

    def _chances(self, blocks: Sequence[Block], ways: Sequence[Strips]) -> list[list[float]]:
        across, down = ways
        if panels := self._panels(across):
            return [panels, []]
        is_grid = all(self.survey.intent(block).placed == "grid" for block in blocks)
        if len(across) + len(down) == 3 or is_grid or (len(across) == 1 and not _has_columns(down)):
            return [[0.5] * (len(across) - 1), [1.0] * (len(down) - 1)]
        if len(blocks) <= _MAX_JUDGED:
            sideways, downwards = self.judge(blocks, ways)
            if _are_even(across):
                sideways = [max(sideways)] * len(sideways)
            tables = (is_one_table(*pair, self.survey) for pair in pairwise(across))
            sideways = [min(chance, 0.001) if next(tables) else chance for chance in sideways]
            gaps = gaps_between(down, Axis.Y)
            for at, strip in enumerate(down[1:-1]):  # A heading goes with what it is nearer to.
                if len(strip) == 1 and self.survey.text(strip[0]) and gaps[at] > 1.3 * gaps[at + 1]:
                    downwards[at] = max(downwards[at], downwards[at + 1])
            are_cards = list(map(self._are_cards, down))
            if any(are_cards) and len(down) > 1:  # They are read across, whatever lies under them.
                sideways = [0.0] * len(sideways)
                downwards = [
                    max(c, *cards) for c, cards in zip(downwards, pairwise(are_cards), strict=True)
                ]
            return [sideways, downwards]
        # Too many to judge at once: part them at the widest gaps first.
        axis = Axis.Y if len(down) > 1 else Axis.X
        gaps = gaps_between(ways[axis], axis)
        wide = sorted(gaps)[-1 - len(gaps) // 8]
        return [[float(gap >= wide) for gap in gaps] if a == axis else [] for a in Axis]

    def _are_cards(self, strip: Sequence[Block]) -> bool:
        """Whether it is a row of painted containers of one size."""
        first = strip[0]
        return (
            len(strip) > 1
            and first.height > _BAR_DP * self.survey.dp / 2
            and all(
                each.items
                and self.survey.is_painted(each)
                and each.box[1::2] == first.box[1::2]
                and abs(each.width - first.width) <= 1
                for each in strip
            )
        )

    def _panels(self, across: Strips) -> list[float] | None:
        """A tall panel at the page's edge has a column to itself, however far the rest goes on."""

        def is_panel(strip: Sequence[Block]) -> bool:
            (left, top, right, _), panel, dp = strip[0].box, strip[0], self.survey.dp
            at_edge = (left <= 2 or right >= self._size[0] - 2) and top <= _BAR_DP * dp
            is_tall = panel.height >= max(2 * panel.width, 500 * dp)
            return len(strip) == 1 and at_edge and is_tall and bool(self.survey.words(panel))

        found = [0.0] * (len(across) - 1)
        for end in (0, -1) if found else ():
            found[end] = max(found[end], is_panel(across[end]))
        return found if any(found) else None

    def _untangled(self, blocks: Sequence[Block]) -> Block:
        survey = self.survey
        if len(blocks) > overlaps.MAX_UNTANGLED:
            return self._cut(blocks, _DEEP) or self._without_shapes(blocks)
        if overlaps.is_mostly_picture(blocks, survey):
            return overlaps.drawing(blocks)
        if found := overlaps.backdrop(blocks, survey):
            under, on_it = found
            host = Block(under.box, items=[self._arranged(on_it)], overlays=[under], role="layers")
            return self._arranged([host, *(b for b in blocks if b is not under and b not in on_it)])
        if cut := self._cut(blocks, _SLIGHT):
            return cut
        lifted = overlaps.decoration(blocks, survey)
        if lifted is None and (cut := self._cut(blocks, _DEEP)):
            return cut
        lifted = lifted or overlaps.topmost(blocks, survey)
        if survey.words(lifted) and not overlaps.are_badges(blocks, survey):
            return self._layered(blocks)
        self._lifted.append(lifted)
        return self._arranged([block for block in blocks if block is not lifted])

    def _layered(self, blocks: Sequence[Block]) -> Block:
        """Words on words need room of their own when the page narrows, so they stay in the flow."""
        host = max(blocks, key=lambda block: area(block.box))
        guests = [block for block in blocks if block is not host]
        left, top, right, bottom = hull(guest.box for guest in guests)
        at_side = min(abs(left - host.box[0]), abs(right - host.box[2])) <= 2
        axis = Axis.X if at_side and bottom - top > 1.5 * (right - left) else Axis.Y
        words = [self._views[view].box[axis] for view in self.survey.words(host)]
        first = min(words, default=sum(host.box[axis::2]) / 2)
        before = [guest for guest in guests if sum(guest.box[axis::2]) / 2 < first]
        after = [guest for guest in guests if guest not in before]
        # Far from the host's end, a place after it would put the words out of order.
        far = [g for g in after if host.box[axis + 2] - g.box[axis + 2] > _FAR_DP * self.survey.dp]
        if far and axis == Axis.Y:
            self._lifted += far
            return self._arranged([block for block in blocks if block not in far])
        return group(
            _LINES[axis], [self._arranged(part) for part in (before, [host], after) if part]
        )

    def _without_shapes(self, blocks: Sequence[Block]) -> Block:
        """Of a vast tangle, only the words stay in the flow. Or else it is a drawing."""
        worded = [block for block in blocks if self.survey.words(block)]
        if not 0 < len(worded) < len(blocks):
            return overlaps.drawing(blocks)
        self._lifted += [block for block in blocks if not self.survey.words(block)]
        return self._arranged(worded)


def _can_hold(view: View) -> bool:
    return not view.text and view.kind not in ("text", "input", "toggle") and area(view.box) > 0


def _are_even(across: Strips) -> bool:
    """Whether three or more columns lie at one pitch, by their left edges or their middles."""
    boxes = [hull(block.box for block in strip) for strip in across]
    for marks in ([box[0] for box in boxes], [sum(box[::2]) / 2 for box in boxes]):
        pitches = [b - a for a, b in pairwise(marks)]
        if len(pitches) > 1 and max(pitches) - min(pitches) <= 0.08 * max(pitches):
            return True
    return False


def _has_columns(down: Strips) -> bool:
    """Whether two strips, one above the other, could be cut from top to bottom together."""
    return any(len(strips([*a, *b], Axis.X)) > 1 for a, b in pairwise(down))


def _groups(block: Block) -> list[Block]:
    found = [item for item in block.items if item.view is None]
    for each in found:
        found += [item for item in each.items if item.view is None]
    return found
