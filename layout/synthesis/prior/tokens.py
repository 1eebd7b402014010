"""What the structure model reads: one token for each block of a set, and one for the whole.

Nothing here depends on the order of a design's views, or on their ids.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Axis
from layout.design.style import Style
from layout.synthesis.flow.blocks import Block, BlockFacts, area, hull
from layout.synthesis.flow.cuts import Strips, gaps_between
from layout.synthesis.flow.sizing import Sizer
from layout.tree.nodes import Arrange

_KINDS = ("text", "button", "image", "input", "toggle")
_ROLES = ("nav", "sidebar", "cell", "main")
_PAGE_DP = 1280
_USUAL_TYPE = (13, 14.5, 16, 17.5, 19)
_USUAL_GUTTERS = (16, 32, 48, 64, 80, 100, 120, 160, 240)
_MAX_ITEMS = 24
_PLAIN = Style()


class Task(IntEnum):
    CUT = 0
    OPTION = 1
    HABIT = 2


class Tokens(NamedTuple):
    features: NDArray[np.float32]
    boxes: NDArray[np.float32]


def _log(value: float) -> float:
    return math.copysign(math.log1p(abs(value)), value) / 4


def _near(value: float, usual: float, spread: float) -> float:
    return math.exp(-(((value - usual) / spread) ** 2))


class Reader:
    def __init__(self, survey: BlockFacts) -> None:
        self.survey, (self.width, self.height) = survey, survey.design.size
        # The model knows desktop pages of one width. Narrower designs are read as they are.
        self.scale = min(1 / survey.dp, _PAGE_DP / self.width)
        letters: Counter[tuple[float, int]] = Counter()
        for text in survey.texts.values():
            letters[text.font_size, text.style.font_weight or 400] += len(text.view.text or "")
        self.body, weight = max(letters, key=letters.__getitem__, default=(16 * survey.dp, 400))
        boxes = [text.view.box for text in survey.texts.values()] or [(0, 0, self.width, 0)]
        left, right = (
            np.percentile([(b[0], self.width - b[2]) for b in boxes], 4, axis=0) / self.width
        )
        body = self.body * self.scale
        self.page = [
            (body - 16) / 3,
            (weight - 400) / 100,
            8 * left,
            8 * right,
            8 * abs(left - right),
        ]
        leading = [text.line_height / text.font_size for text in survey.texts.values()]
        self.page.append(median(leading or [1.5]) - 1.5)
        self.type = [_near(body, size, 1) for size in _USUAL_TYPE]
        self.frame, self.gutter = [0.0] * 4, 0.0
        self._contents = cache(self._summary)
        self._sizer: Sizer | None = None
        self._around: dict[Block, tuple[int, float]] = {}
        """For each block: how many rows it lies in, and its share of the page's width."""

    def see(self, page: Block, sizer: Sizer) -> None:
        """Take note of what the page's groups say of its style, once they are known."""
        gutters: Counter[float] = Counter()
        for block in page.walk():
            if block.gutter:
                gutters[block.gutter * self.scale] += block.height
        gaps = [b.gap * self.scale for b in page.walk() if b.arrange is Arrange.GRID] or [0]
        has_sidebar = any(block.role == "main" for block in page.walk())
        self.gutter = gutter = max(gutters, key=gutters.__getitem__, default=0)
        self.frame = [
            float(has_sidebar),
            _log(gutter),
            _log(median(gaps)),
            abs(median(gaps) - 24) < 1,
        ]
        self._contents.cache_clear()
        self._sizer, self._around = sizer, {page: (0, 1.0)}
        for block in page.walk():
            lines, share = self._around[block]
            for part in (*block.items, *block.overlays):
                own = part.width / max(1, block.width) if block.is_line else 1
                self._around[part] = lines + block.is_line, share * own

    def of_cut(self, blocks: Sequence[Block], ways: Sequence[Strips]) -> Tokens:
        cuts = {block: [0.0] * 10 for block in blocks}
        for axis, parts in zip(Axis, ways, strict=True):
            gaps = [gap * self.scale for gap in gaps_between(parts, axis)]
            widest, narrowest = max([1, *gaps]), min(gaps, default=0)
            for part, gap in zip(parts[1:], gaps, strict=True):
                own = [1, _log(gap), gap / widest, _log(gap - narrowest), _log(len(parts))]
                cuts[part[0]][5 * axis : 5 * axis + 5] = own
        return self._tokens(Task.CUT, Block(hull(b.box for b in blocks), items=list(blocks)), cuts)

    def of_block(self, block: Block, task: Task) -> Tokens:
        items = block.items[:_MAX_ITEMS]
        gaps = [0, *(gap * self.scale for gap in block.gaps(Axis.X))]
        cuts = {i: [0, _log(max(0, gap)), *[0.0] * 8] for i, gap in zip(items, gaps, strict=False)}
        return self._tokens(task, block, cuts)

    def _tokens(self, task: Task, whole: Block, cuts: dict[Block, list[float]]) -> Tokens:
        # Exact measures tell how a container behaves. For rows, they would be learned by heart.
        exact = [*self.type, *(_near(self.gutter, usual, 12) for usual in _USUAL_GUTTERS)]
        exact = exact if task is Task.HABIT else [0] * len(exact)
        shared = [*(float(task is each) for each in Task), *self.page, *self.frame, *exact]
        rows = [[0, *own, *self._own(block, whole), *shared] for block, own in cuts.items()]
        rows.append([1, *[0] * 10, *self._own(whole, whole), *shared])
        boxes = np.array([block.box for block in (*cuts, whole)], np.float32) * np.float32(
            self.scale
        )
        return Tokens(np.array(rows, np.float32), boxes)

    def _own(self, block: Block, whole: Block) -> list[float]:
        (left, top, right, bottom), scale = block.box, self.scale
        across, down = max(1, whole.width), max(1, whole.height)
        line = block.items[: block.per_line] if block.is_line else [block]
        return [
            _log(block.width * scale) - 1,
            _log(block.height * scale) - 1,
            left / self.width,
            1 - right / self.width,
            block.width / self.width,
            _log(top * scale) - 1,
            _log((self.height - bottom) * scale) - 1,
            (left - whole.box[0]) / across,
            (whole.box[2] - right) / across,
            (top - whole.box[1]) / down,
            (whole.box[3] - bottom) / down,
            float(block.is_line),
            float(block.arrange is Arrange.GRID),
            *(float(block.per_line == count) for count in (2, 3, 4)),
            _log(block.per_line),
            _log(len(block.items)),
            min(item.width for item in line) * scale / 300,
            sum(item.width for item in line) * scale / 700,
            _log(block.gap * scale),
            float(block.folds),
            _log((block.gutter or 0) * scale),
            min(1, (block.gutter or 0) * scale / 100),
            *(float(block.role == role) for role in _ROLES),
            *self._squeeze(block),
            *self._looks(block),
            *self._contents(block)[1:],
        ]

    def _squeeze(self, block: Block) -> list[float]:
        """How it would fare as drawn on a phone and on a tablet."""
        if not (sizer := self._sizer) or block not in self._around:
            return [0] * 11
        (lines, share), dp = self._around[block], self.survey.dp
        line = block.items[: block.per_line] if block.is_line else [block]
        needed = sum(sizer.comfort(item, round(375 * dp)) for item in line) / dp
        drawn = sum(item.width for item in line) / dp
        return [
            float(sizer.is_firm(block)),
            float(sizer.is_snug(block)),
            sum(map(sizer.is_firm, line)) / len(line),
            min(2, lines) / 2,
            share,
            *(
                math.tanh(2 * math.log((1 + px) / room))
                for px in (needed, drawn)
                for room in (340, 720 * share + 1)
            ),
            math.tanh(2 * math.log((1 + drawn) / 720)),
            min(item.width for item in line) / max(1, *(item.width for item in line)),
        ]

    def _looks(self, block: Block) -> list[float]:
        survey = self.survey
        view, text, kind = survey.view(block), survey.text(block), survey.kind(block)
        style = (view and view.style) or _PLAIN
        return [
            *(float(kind == each) for each in _KINDS),
            float(survey.is_painted(block)),
            float(view is None),
            float(block.scales),
            float(any(style.radius)),
            float(any(style.border_width)),
            math.log(text.font_size / self.body) if text else 0,
            ((style.font_weight or 400) - 400) / 300,
            _log(len(text.view.text or "")) if text else 0,
            _log(text.drawn_lines - 1) if text else 0,
            float(style.text_align == "center"),
            float(style.text_align == "end"),
        ]

    def _summary(self, block: Block) -> list[float]:
        """The area of its pictures, and then features of all that it holds."""
        survey = self.survey
        pictures = sum(self._contents(item)[0] for item in block.items)
        pictures = area(block.box) if survey.is_picture(block) and not block.items else pictures
        words = survey.words(block)
        texts = [survey.texts[view] for view in words if view in survey.texts]
        kinds = [survey.design.views[view].kind for view in words]
        count = max(1, len(texts))
        return [
            pictures,
            min(1, pictures / max(1, area(block.box))),
            _log(len(words)),
            math.log(max((text.font_size for text in texts), default=self.body) / self.body),
            sum(text.drawn_lines > 1 for text in texts) / count,
            sum(text.style.text_align == "center" for text in texts) / count,
            _log(sum(len(text.view.text or "") for text in texts) / count),
            float("input" in kinds),
            float("button" in kinds),
        ]
