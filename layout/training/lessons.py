"""What real pages teach the structure model: where their groups part, and what their rows did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Box
from layout.design import Design
from layout.design.scene import Scene
from layout.synthesis.flow import patterns
from layout.synthesis.flow.blocks import Block, BlockFacts
from layout.synthesis.flow.cuts import Strips
from layout.synthesis.flow.framing import Framer
from layout.synthesis.flow.grouping import Grouper
from layout.synthesis.flow.options import GROWTHS, Option, observed, options
from layout.synthesis.flow.sizing import Sizer
from layout.synthesis.prior.structure import CUTS, HABIT, PHONE, TABLET
from layout.synthesis.prior.tokens import Reader, Task, Tokens
from layout.training import harvest
from layout.training.harvest import Record
from layout.tree.text import Typography

_ROOMY = {harvest.PHONE: 26, harvest.TABLET: 44}
"""The least room beside the content that counts as much."""
_SLIPS = 0.12
"""How often a varied page is cut wrongly, so that the model meets the groups that it may make."""


class LabelledPage(NamedTuple):
    tokens: Tokens
    targets: NDArray[np.float32]
    """By token and output. NaN where there is nothing to learn, or an option is not on offer."""
    weight: float
    template: str


def lessons(record: Record, random: np.random.Generator, *, varied: bool) -> Iterator[LabelledPage]:
    design = Design.from_dict(record.design)
    is_mirrored = varied and random.random() < 0.25
    teacher = _Teacher(record, _mirrored(design) if is_mirrored else design, random, varied)
    root = Grouper(teacher.scene, teacher.survey, teacher.cuts).page()
    yield from teacher.lessons
    if not is_mirrored:
        patterns.recognise(root, teacher.survey)
        Framer(sizer := Sizer(teacher.survey)).frame(root)
        teacher.reader.see(root, sizer)
        for block in root.walk():
            yield from teacher.of_options(block, options(block, sizer))
            yield from teacher.of_habit(block)


def _mirrored(design: Design) -> Design:
    width = design.size[0]
    flipped = ((v, (width - v.box[2], v.box[1], width - v.box[0], v.box[3])) for v in design.views)
    return replace(design, views=tuple(replace(view, box=box) for view, box in flipped))


class _Teacher:
    def __init__(
        self, record: Record, design: Design, random: np.random.Generator, varied: bool
    ) -> None:
        self.record, self.random, self.slips = record, random, _SLIPS * varied
        self.scene, self.survey = Scene(design), BlockFacts(design, Typography(design))
        self.reader = Reader(self.survey)
        self.reader.scale *= random.uniform(0.9, 1.1) if varied else 1
        self.groups = np.array(record.groups, np.int64).reshape(-1, 2)
        self.truth = {
            each.size: [None if box == "hidden" else box for box in each.boxes]
            for each in record.truth
        }
        self.lessons: list[LabelledPage] = []

    def _lesson(self, tokens: Tokens, weight: float) -> LabelledPage:
        targets = np.full((len(tokens.boxes), HABIT.stop), np.nan, np.float32)
        return LabelledPage(tokens, targets, weight, self.record.template)

    def cuts(self, blocks: Sequence[Block], ways: Sequence[Strips]) -> list[list[float]]:
        """A cut is right if it parts none of the page's own groups. Rows come before columns."""
        views = {block: block.views()[0] for block in blocks}
        own = np.array(list(views.values()))
        inside = (self.groups[:, :1] <= own) & (own <= self.groups[:, 1:])
        inside = inside[~inside.all(axis=1)]
        parted = []
        for parts in ways:
            strip = {block: place for place, part in enumerate(parts) for block in part}
            places = np.array([strip[block] for block in blocks])
            sides = (places < place for place in range(1, len(parts)))
            parted.append([int(((inside & s).any(1) & (inside & ~s).any(1)).sum()) for s in sides])
        right = [[count == 0 for count in counts] for counts in parted]
        right[0] = [each and not any(right[1]) for each in right[0]]
        lesson = self._lesson(self.reader.of_cut(blocks, ways), min(3, len(blocks) ** 0.5 / 2))
        for axis, parts in enumerate(ways):
            for part, is_right in zip(parts[1:], right[axis], strict=True):
                lesson.targets[blocks.index(part[0]), CUTS.start + axis] = is_right
        self.lessons.append(lesson)
        slips = self.random.random() < self.slips
        return [
            [
                self.random.uniform(0.1, 1) if slips else r or 0.3 / (1 + c)
                for r, c in zip(*each, strict=True)
            ]
            for each in zip(right, parted, strict=True)
        ]

    def of_options(self, block: Block, offered: Sequence[Option]) -> Iterator[LabelledPage]:
        if len(offered) < 2:
            return
        views = sum(each.view is not None for each in block.walk())
        lesson = self._lesson(self.reader.of_block(block, Task.OPTION), min(4, views**0.5 / 1.5))
        for size, part in ((harvest.PHONE, PHONE), (harvest.TABLET, TABLET)):
            if (shown := observed(block, self._boxes(size), offered)) in offered:
                lesson.targets[-1, [part.start + o for o in offered]] = [
                    o is shown for o in offered
                ]
        if not np.isnan(lesson.targets).all():
            yield lesson

    def _boxes(self, size: tuple[int, int]) -> list[Box | None]:
        """What has scrolled out of sight is taken to lie where it was drawn."""
        pairs = zip(self.truth[size], self.survey.design.views, strict=True)
        return [view.box if isinstance(box, str) else box for box, view in pairs]

    def of_habit(self, block: Block) -> Iterator[LabelledPage]:
        """For each growth, the share of its views that would end up near their places."""
        if block.gutter is None:
            return
        wide, design = self._boxes(harvest.WIDE), self.survey.design
        views = [each.view for each in block.walk() if each.view is not None and wide[each.view]]
        if not views:
            return
        drawn = np.array([design.views[view].box for view in views])[:, ::2]
        true = np.array([wide[view] for view in views])[:, ::2]
        extra, centre = harvest.WIDE[0] - design.size[0], sum(block.box[::2]) / 2
        lesson = self._lesson(self.reader.of_block(block, Task.HABIT), min(6, len(views) ** 0.5))
        for place, growth in enumerate(GROWTHS):
            placed = centre + extra / 2 + (drawn - centre) * (1 + growth * extra / block.width)
            errors = np.abs(placed - true)
            is_text = [design.views[view].kind == "text" for view in views]
            off = np.where(is_text, errors.min(axis=1), errors.max(axis=1))
            lesson.targets[-1, HABIT.start + place] = (off <= 0.05 * harvest.WIDE[0]).mean()
        inset = drawn.min() - block.box[0]
        for place, (size, roomy) in enumerate(_ROOMY.items(), start=HABIT.stop - len(_ROOMY)):
            boxes = self._boxes(size)
            lefts = [box[0] for view in views if (box := boxes[view])]
            if lefts and inset <= 16 and block.width + 2 * block.gutter >= design.size[0] - 2:
                lesson.targets[-1, place] = min(lefts) - inset >= roomy
        yield lesson
