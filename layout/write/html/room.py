"""Where a band has room to spare, so that the CSS may let text grow without moving anything now.

The tree says what holds with the design's own words. Longer words and larger type need rows that
wrap and boxes that give way, and those are safe only where everything fits with a margin.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Node, Props, Ratio, Share
from layout.tree.solver import Frame
from layout.tree.text import TextMetrics, families
from layout.write.meaning import ENTRIES, PRESSED, Meanings, Role

_SPARE = 1.0
"""In px. With less than this, rounding could break a line."""
_OTHER_FONT = 0.04
"""How much wider than it was drawn a label may come out in a font that could not be measured."""

_WIDTHS_DP = (320, 1920)
_BUTTON_PADDING_DP = 8
_HAIR = 0.02


class Room:
    def __init__(self, layout: Layout, meanings: Meanings, band: Size) -> None:
        self.meanings, self.survey, self.band = meanings, meanings.survey, band
        self._samples = [_Sample(layout, size) for size in _sizes(layout, band)]
        self.props = {
            node: self._unpadded(node, self._loosened(node, node.at(band)))
            for node in self.survey.nodes
        }
        """The tree's, but a box that was drawn around its words now follows them."""
        self._slack: dict[tuple[Node, int], float] = {}
        self._doubts: dict[Node, float] = {}
        self._bounded: dict[Node, bool] = {}
        for node in self.survey.nodes:
            self._bounded[node] = self._is_bounded(node)

    def holds_text(self, node: Node) -> bool:
        return node in self.survey.worded

    def is_bounded(self, node: Node) -> bool:
        """Whether its height may be less than that of its contents."""
        return self._bounded[node]

    def fits(self, node: Node) -> bool:
        """Whether its children keep inside it, from side to side."""
        return self._min(node, _Sample.spare) > -_HAIR

    def is_roomy(self, node: Node) -> bool:
        """Whether they would still do so if they were a little wider."""
        return self.fits(node) and self._min(node, self._give) >= _SPARE + self._doubt(node)

    def surely_fits(self, node: Node) -> bool:
        """Whether they do so in a browser too, if only just."""
        return self.fits(node) and self._min(node, self._give) > self._doubt(node) - _HAIR

    def can_wrap(self, label: Node, spare: float = 0) -> bool:
        """Whether a text of one line stays so if it is allowed to wrap, with this much to spare."""
        text = None if label.view is None else self.survey.texts.get(label.view)
        if text and not self._hugs(label) and not text.is_short:
            return self._min(label, _Sample.beside_words) > _HAIR
        return self._min(label, self._beside_words) > spare + self._doubt(label) - _HAIR

    def could_break(self, label: Node) -> bool:
        """Whether a few words so nearly fill their line that their real font might not fit it."""
        text = None if label.view is None else self.survey.texts.get(label.view)
        if not text or not text.is_short or text.drawn_lines > 1:
            return False
        return -_HAIR < self._min(label, self._beside_words) < self._doubt(label) - _HAIR

    def is_tight(self, node: Node) -> bool:
        """Whether a text in it fills a box that it is given, so that a hair less would break it."""
        texts = (each for each in self.survey.wordy(node) if not self._hugs(each))
        return any(
            0 <= sample.beside_words(sample.frames[text]) < _SPARE
            for text in texts
            for sample in self._samples
            if text in sample.frames
        )

    def overhang(self, node: Node) -> float | None:
        """By how much it passes the edges of its column. None unless it hugs in a fixed one."""
        parent = self.survey.parents[node]
        is_stacked = self.props[parent].arrange in (Arrange.COLUMN, Arrange.GRID)
        if not (is_stacked and node in parent.children and self._hugs(node)) or self._hugs(parent):
            return None
        return max(0, -self._min(node, lambda _, f: f.room[2] - f.room[0] - f.size[0]))

    def _doubt(self, node: Node) -> float:
        """How much wider than the solver has them a browser may make the labels on one line."""
        if node not in self._doubts:
            text = None if node.view is None or node.children else self.survey.texts.get(node.view)
            inner = [self._doubt(child) for child in node.children if self._hugs(child)]
            doubt = max(inner, default=0) if self.props[node].main == Axis.Y else sum(inner)
            if text:
                is_at_hand = text.library.has(families(text.style.font_family)[0])
                is_over = self.props[node].type_size or text.unbroken() > text.drawn_width + _HAIR
                doubt = _SPARE * bool(is_over) + _OTHER_FONT * text.drawn_width * (not is_at_hand)
            self._doubts[node] = doubt
        return self._doubts[node]

    def is_inside(self, node: Node) -> bool:
        return self._min(node, lambda sample, frame: _beside(frame)) > -_HAIR

    def floor(self, node: Node) -> float:
        """The width below which what it holds would stick out, however its words wrap."""
        props = self.props[node]
        inner = [
            self.floor(child)
            + sum(side.px for side in self.props[child].margin[::2] if side and side.is_fixed)
            for child in node.children
        ]
        held = sum(inner) if props.arrange is Arrange.ROW else max(inner, default=0)
        return max(held, props.width.min if isinstance(props.width, Hug) else 0)

    def narrowest(self, node: Node) -> float:
        return self._min(node, lambda sample, frame: frame.size[0])

    def widest(self, node: Node) -> float:
        return -self._min(node, lambda sample, frame: -frame.size[0])

    def _min(self, node: Node, measure: Callable[[_Sample, Frame], float]) -> float:
        """What does not show has all the room that it wants."""
        shown = (each for each in self._samples if node in each.frames)
        return min((measure(each, each.frames[node]) for each in shown), default=math.inf)

    def _hugs(self, node: Node) -> bool:
        return isinstance(self.props[node].width, Hug)

    def _give(self, sample: _Sample, frame: Frame) -> float:
        """By how much its contents could widen."""
        give = sample.spare(frame)
        if frame.props.arrange is Arrange.ROW:
            for child in frame.lines[0] if frame.lines else ():
                if isinstance(width := self.props[child.node].width, Fill):
                    give += child.size[0] - max(width.min, child.padding[0] + child.padding[2])
        return give + self._growth(sample, frame)

    def _growth(self, sample: _Sample, frame: Frame) -> float:
        hugs = self._hugs(frame.node)
        sides = self.props[frame.node].padding[::2]
        freed = frame.size[0] - frame.inner(0) - sum(side.at(sample.size) for side in sides)
        return (self._slack_of(sample, frame) if hugs else 0) + freed * bool(frame.lines)

    def _slack_of(self, sample: _Sample, frame: Frame) -> float:
        """By how much it could widen."""
        key = frame.node, id(sample)
        if key not in self._slack:
            parent = sample.frames.get(self.survey.parents.get(frame.node, frame.node))
            slack = _beside(frame)
            if parent is None or parent is frame:
                slack = 0
            elif frame.node in parent.node.overlays:
                pass
            elif parent.props.arrange is Arrange.ROW:
                spare = sample.spare(parent)
                slack = spare if spare < -_HAIR else self._give(sample, parent)
            elif slack > -_HAIR:
                slack += self._growth(sample, parent)
            self._slack[key] = slack
        return self._slack[key]

    def _beside_words(self, sample: _Sample, frame: Frame) -> float:
        spare = frame.size[0] - sample.natural(frame)
        return spare if spare < -_HAIR else spare + self._growth(sample, frame)

    def _loosened(self, node: Node, props: Props) -> Props:
        parent = self.survey.parents.get(node)
        if parent and self._is_off_centre(node, parent):
            props = props.on(Axis.X, margin=(ZERO, ZERO))
        if parent is None or not self.holds_text(node) or any(props.scroll):
            return props
        height = props.height
        if isinstance(height, Fixed) and height.length.is_fixed and self._fits_down(node):
            props = replace(props, height=Hug(height.length.px))
        is_free = node in parent.children and self.meanings[parent].role not in _ALIGNED
        is_entry = any(self.meanings[n].role in ENTRIES for n in (node, parent))
        is_free &= bool(node.children)
        if is_entry or not is_free or not isinstance(props.width, Fixed | Fill):
            return props
        if isinstance(props.width, Fill) and math.isinf(props.width.max):
            return props
        width = self.narrowest(node)
        if math.isinf(width) or self.widest(node) > width + _HAIR or not self.fits(parent):
            return props
        if isinstance(props.width, Fill) and width < props.width.max - _HAIR:
            return props
        minimum = self._min(node, lambda sample, frame: width - sample.natural(frame))
        maximum = -self._min(node, lambda sample, frame: sample.natural(frame) - width)
        is_button = self.meanings[node].role in PRESSED and bool(node.children)
        view = self.survey.view(node)
        is_said_to_hug = view and view.intent and view.intent.width == "hug"
        if minimum < -_HAIR or not (minimum < _SPARE or is_button or is_said_to_hug):
            return props
        has_button = any(self.meanings[each].role is Role.BUTTON for each in node.walk())
        return replace(props, width=Hug(width if maximum > 0.5 or has_button else 0))

    def _is_off_centre(self, node: Node, parent: Node) -> bool:
        """Whether it has a margin only because its drawn box was rounded to whole px."""
        props, around = node.at(self.band), parent.at(self.band)
        is_loose = around.arrange is Arrange.COLUMN and not isinstance(around.width, Hug)
        is_limited = not isinstance(props.width, Fill) or math.isfinite(props.width.max)
        is_rounded = {*props.margin[::2]} == {ZERO, Length(1)} and props.align[0] == 0.5
        return is_rounded and is_loose and is_limited and node in parent.children

    def _unpadded(self, node: Node, props: Props) -> Props:
        """Beside a caption in the middle of a wide button is room, and no padding."""
        if self.meanings[node].role is not Role.BUTTON or len(node.children) != 1:
            return props
        around = (each.at(self.band).width for each in self.survey.around(node))
        sizer = next((each for each in around if not isinstance(each, Fill)), None)
        if isinstance(props.width, Fill) and isinstance(sizer, Hug):
            return props
        caption, (left, top, right, bottom) = node.children[0].at(self.band), props.padding
        is_centred = caption.align[0] == 0.5 and left == right and props.arrange is Arrange.COLUMN
        is_label = isinstance(caption.width, Hug) and caption.lines == "single"
        side = Length(_BUTTON_PADDING_DP * self.survey.design.density)
        if is_centred and is_label and not isinstance(props.width, Hug) and left.px > side.px:
            return replace(props, padding=(side, top, side, bottom))
        return props

    def _fits_down(self, node: Node) -> bool:
        stretches = any(isinstance(child.at(self.band).height, Fill) for child in node.children)
        is_plain = bool(node.children) and not stretches
        return is_plain and self._min(node, _Sample.spare_down) > -_HAIR

    def _is_bounded(self, node: Node) -> bool:
        props, parent = self.props[node], self.survey.parents.get(node)
        if props.scroll[1] or isinstance(props.height, Fixed | Ratio | Share):
            return True
        if not isinstance(props.height, Fill):
            return False
        if parent is None or node in parent.overlays or math.isfinite(props.height.max):
            return True
        return self._bounded[parent]


_ALIGNED = (Role.ROW, Role.HEADER_ROW)
"""Their cells must stay in line with those of other rows."""


class _Sample:
    """The layout at one size."""

    def __init__(self, layout: Layout, size: Size) -> None:
        self.layout, self.size, self.frames = layout, size, layout.solved(size).frames
        self._natural: dict[Node, float] = {}

    def natural(self, frame: Frame) -> float:
        """The width that a browser gives it with no line broken. Infinite where that is unsure."""
        if frame.node not in self._natural:
            self._natural[frame.node] = self._measured(frame)
        return self._natural[frame.node]

    def _measured(self, frame: Frame) -> float:
        node, props = frame.node, frame.props
        if text := self._text(node):
            width = text.unbroken(props.type_size.at(self.size) if props.type_size else None)
            return text.drawn_width if abs(width - text.drawn_width) < 1 else width
        if not frame.lines or (len(frame.lines) > 1 and props.arrange is Arrange.WRAP):
            return math.inf
        widths = [self._wanted(child) for line in frame.lines for child in line]
        is_line = props.arrange in (Arrange.ROW, Arrange.WRAP)
        count = len(widths) if is_line else props.columns if props.arrange is Arrange.GRID else 1
        inner = sum(widths) if is_line else count * max(widths)
        return inner + (count - 1) * props.gap[0].at(self.size) + frame.size[0] - frame.inner(0)

    def _wanted(self, frame: Frame) -> float:
        match frame.props.width:
            case Fill(_, minimum, maximum):
                natural = self.natural(frame)
                width = natural if math.isinf(natural) else max(minimum, min(maximum, natural))
            case Hug(minimum):
                width = max(minimum, self.natural(frame))
            case _:
                width = frame.size[0]
        return width + frame.margin[0] + frame.margin[2]

    def spare(self, frame: Frame) -> float:
        """What its children leave of its width."""
        children = [child for line in frame.lines for child in line]
        if frame.props.arrange is not Arrange.ROW or not children:
            return min(map(_beside, children), default=0)
        gaps = (len(children) - 1) * frame.props.gap[0].at(self.size)
        return frame.inner(0) - gaps - sum(child.outer(0) for child in children)

    def beside_words(self, frame: Frame) -> float:
        text, size = self._text(frame.node), frame.props.type_size
        return frame.size[0] - (text.unbroken(size.at(self.size) if size else None) if text else 0)

    def spare_down(self, frame: Frame) -> float:
        is_column = frame.props.arrange is Arrange.COLUMN
        lines = [[child] for line in frame.lines for child in line] if is_column else frame.lines
        gaps = max(0, len(lines) - 1) * frame.props.gap[1].at(self.size)
        return frame.inner(1) - gaps - sum(max(child.outer(1) for child in line) for line in lines)

    def _text(self, node: Node) -> TextMetrics | None:
        return None if node.view is None or node.children else self.layout.texts.get(node.view)


def _sizes(layout: Layout, band: Size) -> list[Size]:
    """Its narrowest and its widest screen, and the design's own."""
    minimum, maximum = (round(dp * layout.design.density) for dp in _WIDTHS_DP)
    width, height = layout.design.size
    ends = [other[0] - 1 for other in layout.bands if other[0] > band[0]]
    last = min(ends, default=max(maximum, width, band[0]))
    widths = {band[0] or min(minimum, width, last), last, *[width] * (band[0] <= width <= last)}
    height = height if layout.band((band[0], height)) == band else max(1, band[1])
    return [(each, height) for each in sorted(widths)]


def _beside(frame: Frame) -> float:
    return frame.room[2] - frame.room[0] - frame.outer(0)
