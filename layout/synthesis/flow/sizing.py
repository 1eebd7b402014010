"""Which blocks keep their width and which give way, and how spacing and type shrink."""

from __future__ import annotations

import math
from functools import cache

from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import TIGHT_DP, Block, BlockFacts
from layout.tree.lengths import Length
from layout.tree.nodes import Arrange

SMALL_DP = 120
"""Nothing this narrow is worth resizing."""
NARROWEST_DP = 320

_CHIP_DP = 260
_PHONE_DP, _TABLET_DP, _LAPTOP_DP = 375, 768, 1024
_GUTTERS_DP = ((16, 32), (28, 56))
"""On a phone and on a tablet: a tight one, and a roomy one."""
_WORDS_DP = 96
"""Text needs this much to wrap in."""
_HEADLINE_DP = 28
_ELASTIC = ("cell", "table", "table row", "content", "main", "container")


class Sizer:
    def __init__(self, survey: BlockFacts) -> None:
        self.survey, self.dp = survey, survey.dp
        self.forget()

    def forget(self) -> None:
        """For when blocks have changed."""
        self.is_firm, self.is_snug = cache(self._is_firm), cache(self._is_snug)
        self.comfort = cache(self._comfort)

    def _is_firm(self, block: Block) -> bool:
        """Whether it keeps its drawn width for as long as that fits."""
        survey = self.survey
        if block.role in _ELASTIC:
            return False
        if (stretches := survey.stretches(block)) is not None:
            return not stretches
        if survey.is_picture(block) and not survey.words(block):
            return block.width <= 1.5 * SMALL_DP * self.dp
        if block.role == "sidebar" or block.width <= SMALL_DP * self.dp or self.is_snug(block):
            return True
        return block.view is None and bool(block.items) and block.is_line and self._is_packed(block)

    def _is_snug(self, block: Block) -> bool:
        """Whether its contents, left to themselves, give it its drawn width."""
        survey = self.survey
        if text := survey.text(block):
            if survey.kind(block) in ("input", "toggle"):
                return False
            is_button = survey.kind(block) == "button" and block.width <= _CHIP_DP * self.dp
            return (is_button or text.is_label) and text.unbroken() < block.width + 1
        if not block.items or block.arrange not in (Arrange.ROW, Arrange.COLUMN):
            return False
        if block.role in _ELASTIC or survey.stretches(block):
            return False
        small = SMALL_DP * self.dp
        if not all(self.is_firm(i) and (self.is_snug(i) or i.width <= small) for i in block.items):
            return False
        if block.is_line and not self._is_packed(block):
            return False
        before = min(item.box[0] for item in block.items) - block.box[0]
        after = block.box[2] - max(item.box[2] for item in block.items)
        if min(before, after) < 0 or survey.intent(block).width == "fixed":
            return False
        if block.view is None and not (before or after):
            return True
        is_chip = block.width <= _CHIP_DP * self.dp and block.height <= SMALL_DP * self.dp / 1.5
        is_even = abs(before - after) <= TIGHT_DP * self.dp / 2
        return survey.intent(block).width == "hug" or (is_even and (is_chip or not before))

    def _is_packed(self, row: Block) -> bool:
        gaps = row.gaps(Axis.X)
        is_even = len(gaps) > 1 and max(gaps) - min(gaps) <= 2 and row.role == "nav"
        is_tight = is_even or max(gaps) <= TIGHT_DP * self.dp
        return row.arrange is Arrange.ROW and is_tight and all(map(self.is_firm, row.items))

    def _comfort(self, block: Block, width: int) -> float:
        """The least width at which it can be arranged soundly, on a page of this width."""
        if block.peers and block is not block.peers[0]:
            return self.comfort(block.peers[0], width)
        return max(self._own_comfort(each, width) for each in block.peers or [block])

    def _own_comfort(self, block: Block, width: int) -> float:
        dp, page = self.dp, (width, 0)
        if text := self.survey.text(block):
            size = fluid.at(page) if (fluid := self.type_size(block)) else None
            if self.survey.kind(block) == "input":
                return min(block.width, SMALL_DP * dp)
            if self.survey.kind(block) == "button" and block.width <= _CHIP_DP * dp:
                return min(block.width, text.unbroken(size) + 16 * dp)
            wanted = min(text.unbroken(size), _WORDS_DP * dp)
            return min(block.width, max(text.longest_word(size), wanted))
        if block.role == "cell":
            return max((self.comfort(item, width) for item in block.items), default=0)
        if not block.items:
            return block.width if block.width <= SMALL_DP * dp else SMALL_DP * dp * 0.6
        needs = [self.comfort(item, width) for item in block.items]
        needed = max(needs)
        if block.role in ("table", "carousel"):
            needed = min(needed, 2 * SMALL_DP * dp)
        elif block.arrange is Arrange.ROW and self.is_atomic(block):
            needed = sum(needs) + sum(self.across(gap).at(page) for gap in block.gaps(Axis.X))
        padding = sum(self.across(side).at(page) for side in block.padding)
        return min(block.width, needed + padding) if block.width > _WORDS_DP * dp else block.width

    def is_atomic(self, row: Block) -> bool:
        """Whether it only makes sense as a row, like an icon with its label."""
        if row.role in ("table row", "carousel"):
            return True
        return row.width <= 1.5 * SMALL_DP * self.dp and not row.folds

    def across(self, px: float) -> Length:
        """A wide gap narrows with the page."""
        dp = self.dp
        if px < 0:
            return self._fluid(px, max(px, -16 * dp))
        small = round(min(32, 18 + px / dp / 8)) * dp if px > 32 * dp else px
        return self._fluid(px, small, _LAPTOP_DP * dp if px <= 64 * dp else math.inf)

    def inset(self, px: float) -> Length:
        """Room that is left over beside an item is all gone on a phone."""
        return self._fluid(px, 0) if px > 24 * self.dp else self.across(px)

    def gutter(self, px: float, is_roomy: tuple[bool, bool]) -> Length:
        """The room beside the content, on a page that is too narrow for its drawn width."""
        small, large = (
            min(px, _GUTTERS_DP[at][each] * self.dp) for at, each in enumerate(is_roomy)
        )
        return self._fluid(max(small, large), small, _TABLET_DP * self.dp)

    def down(self, px: float) -> Length:
        """So does a tall one."""
        dp, size = self.dp, abs(px)
        small = round(min(160, TIGHT_DP + 0.3 * (size / dp - TIGHT_DP))) * dp
        if size <= (TIGHT_DP if px < 0 else 1.5 * TIGHT_DP) * dp:
            return Length(px)
        return self._fluid(px, small if px > 0 else -small / 2)

    def type_size(self, block: Block) -> Length | None:
        """And so does a headline."""
        text, dp = self.survey.text(block), self.dp
        if not text or text.font_size <= _HEADLINE_DP * dp or self.survey.is_phone:
            return None
        size = text.font_size / dp
        fitting = size * (NARROWEST_DP - 48) * dp / max(1, text.longest_word())
        small = min(_HEADLINE_DP + 0.3 * (size - _HEADLINE_DP), max(20, fitting))
        fluid = self._fluid(text.font_size, round(small) * dp)
        return None if fluid.is_fixed else fluid

    def _fluid(self, drawn: float, small: float, full: float = math.inf) -> Length:
        """It has its drawn length a little before the design's width, so that rounding is safe."""
        if self.survey.is_phone:
            return Length(drawn)
        return Length.through(
            (_PHONE_DP * self.dp, small), (min(full, 0.98 * self.survey.design.size[0]), drawn)
        )
