"""How each view's text is set, and how much room it takes at any width."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from layout.design import Design, View
from layout.design.style import Style
from layout.tree import breaks, legibility
from layout.tree.fonts import SANS, Fonts, fonts

DEFAULT_FAMILY = "Roboto"
DEFAULT_SIZE_DP = 14

_PLAIN = Style()
_TIGHTEST = 0.05
"""In ems, the most that letters are drawn together to make a text fit its drawn box."""
_NARROWEST = 0.8
_LABEL_WORDS = 3
_HAIR = 0.02
"""Browsers count in 64ths of a px."""


class Word(NamedTuple):
    """Lengths are in ems."""

    space: float
    """Before it."""
    width: float
    letters: int
    spaces: int


@dataclass(frozen=True)
class TextMetrics:
    """One view's text. Lengths are in the design's px."""

    view: View
    font_size: float
    library: Fonts = field(default_factory=fonts)
    scale: float = 1
    """How much narrower the stand-in for its font is set."""
    tracking: float = 0
    """Added to the design's letter spacing."""

    @property
    def style(self) -> Style:
        return self.view.style or _PLAIN

    @property
    def letter_spacing(self) -> float:
        return self.style.letter_spacing + self.tracking

    @cached_property
    def padding(self) -> tuple[float, float]:
        left, top, right, bottom = self.style.padding
        between = sum(mark.style.space_after for mark in self.view.marks)
        return left + right, top + bottom + between

    @cached_property
    def room(self) -> tuple[float, float]:
        """Inside the padding of its drawn box."""
        left, top, right, bottom = self.view.box
        return right - left - self.padding[0], bottom - top - self.padding[1]

    @cached_property
    def drawn_lines(self) -> int:
        """How many its drawn box holds."""
        return max(1, int(self.room[1] / max(self._stated_line_height, 1) + 0.25))

    @cached_property
    def line_height(self) -> float:
        """Drawn boxes are whole px, so lines give way a little, or a long page would drift."""
        wanted, fitting = self._stated_line_height, max(0, self.room[1]) / self.drawn_lines
        is_near = abs(fitting - wanted) * self.drawn_lines <= 1
        is_full = fitting < wanted and self.lines(self.drawn_width) >= self.drawn_lines
        return fitting if fitting and (is_near or is_full) else wanted

    @property
    def _stated_line_height(self) -> float:
        return self.style.line_height or round(legibility.LINE_HEIGHT * self.font_size)

    @cached_property
    def paragraphs(self) -> list[list[Word]]:
        text, edges = self.view.text or "", list(accumulate(self._advances(), initial=0))
        paragraphs, origin = [], 0
        for paragraph in text.removesuffix("\n").split("\n"):
            words, done = [], origin
            for start, end in breaks.words(paragraph):
                start, end = origin + start, origin + end
                space, width = edges[start] - edges[done], edges[end] - edges[start]
                words.append(Word(space, width, end - start, start - done))
                done = end
            paragraphs.append(words)
            origin += len(paragraph) + 1
        return paragraphs

    def _advances(self) -> list[float]:
        advances: list[float] = []
        style = self.style
        for words, mark in self.view.stretches():
            own = mark.style if mark else _PLAIN
            family = self.library.measured_as(families(own.font_family or style.font_family))
            weight = own.font_weight or style.font_weight or 400
            face = self.library.face(family, weight, own.italic or style.italic)
            scale = own.font_size / self.font_size if own.font_size else 1
            scale *= 1 if own.font_family else self.scale
            shaped = face.advances(words.replace("\n", " "), ligatures=not self.letter_spacing)
            advances += shaped if scale == 1 else (each * scale for each in shaped)
        return advances

    def _measured(self, size: float) -> list[list[tuple[float, float]]]:
        extra = self.letter_spacing
        return [
            [(w.space * size + w.spaces * extra, w.width * size + w.letters * extra) for w in words]
            for words in self.paragraphs
        ]

    @cached_property
    def _as_drawn(self) -> list[list[tuple[float, float]]]:
        return self._measured(self.font_size)

    def _words(self, size: float | None) -> list[list[tuple[float, float]]]:
        return self._as_drawn if size in (None, self.font_size) else self._measured(size or 0)

    def unbroken(self, size: float | None = None) -> float:
        """The width of its box if no line wraps."""
        return self.padding[0] + max(sum(map(sum, words)) for words in self._words(size))

    def longest_word(self, size: float | None = None) -> float:
        widths = (width for words in self._words(size) for _, width in words)
        return self.padding[0] + max(widths, default=0)

    def lines(self, width: float, size: float | None = None) -> int:
        room, lines = max(1, width - self.padding[0]) + _HAIR, 0
        letter = (size or self.font_size) / 2
        for words in self._words(size):
            lines, used = lines + 1, 0.0
            for space, word in words:
                if used and used + space + word > room:
                    lines, used, space = lines + 1, 0, 0
                used += space + word
                if used > room:  # A word that is wider than a line is broken between letters.
                    filled = max(letter, room - letter / 2)
                    overrun = math.ceil((used - room) / filled)
                    lines, used = lines + overrun, max(_HAIR, used - overrun * filled)
        return min(lines, self.style.max_lines or lines)

    def height(self, lines: int, size: float | None = None) -> float:
        return (
            self.padding[1] + lines * self.line_height * (size or self.font_size) / self.font_size
        )

    @cached_property
    def is_label(self) -> bool:
        """Whether its box was drawn around its words, and not as a column for them to wrap in."""
        if self.drawn_lines > len(self.paragraphs) and self.lines(self.drawn_width) > len(
            self.paragraphs
        ):
            return False
        if self.view.intent and self.view.intent.width:
            return self.view.intent.width == "hug"
        return 0.75 * self.room[0] <= self.unbroken() - self.padding[0] <= 1.3 * self.room[0]

    @property
    def is_short(self) -> bool:
        """Whether it is too few words to be worth wrapping."""
        return all(len(words) <= _LABEL_WORDS for words in self.paragraphs)

    @property
    def drawn_width(self) -> int:
        return self.view.box[2] - self.view.box[0]

    def calibrated(self) -> TextMetrics:
        """With its letters drawn together, if that is all it takes to fit its drawn box."""
        width, lines = self.drawn_width, max(self.drawn_lines, len(self.paragraphs))
        if self.lines(width - 2 * _HAIR) <= lines or (
            self.is_short and self.unbroken() < width + 1
        ):
            return self
        maximum = round(100 * _TIGHTEST * self.font_size)
        steps = (each for each in (1, 2, 3, 5, 8, *range(10, maximum + 5, 5)) if each <= maximum)
        tighter = (replace(self, tracking=-hundredths / 100) for hundredths in steps)
        if replace(self, tracking=-maximum / 100).lines(width - 2 * _HAIR) > lines:
            return self
        return next((each for each in tighter if each.lines(width - 2 * _HAIR) <= lines), self)


def families(family: str | None) -> list[str]:
    names = (name.strip(" \"'") for name in (family or DEFAULT_FAMILY).split(","))
    return [name for name in names if name] or [DEFAULT_FAMILY]


def advance(text: str, size: float, style: Style) -> float:
    """The width of one line in the font that stands in for any other."""
    face = fonts().face(SANS, style.font_weight or 400, style.italic)
    return size * sum(face.advances(text))


def sets_text(view: View) -> bool:
    return bool(view.text) and view.kind in (None, "text", "button", "toggle")


class Typography:
    """The texts of a design, each calibrated to its drawn box."""

    def __init__(self, design: Design, guessed: Mapping[int, float] | None = None) -> None:
        """`guessed` are type sizes for the texts that state none."""
        self.library = fonts(design.fonts)
        plain = self._plain(design, range(len(design.views)), guessed or {})
        self.scales = self._stand_in_scales(list(plain.values()))
        """For each font that is not at hand and runs narrower than Arial, by what factor."""
        self.texts = self._calibrated(plain)

    def extended(self, design: Design, first: int) -> Typography:
        """For the same design with more views, from the index `first` on."""
        more = copy(self)
        added = self._plain(design, range(first, len(design.views)), {})
        more.texts = self.texts | self._calibrated(added)
        return more

    def _plain(
        self, design: Design, views: range, guessed: Mapping[int, float]
    ) -> dict[int, TextMetrics]:
        found = {}
        for index in views:
            if sets_text(view := design.views[index]) or (view.text and view.kind == "input"):
                size = (view.style and view.style.font_size) or guessed.get(index)
                found[index] = TextMetrics(
                    _within_its_box(view), size or guessed_size(view, design), self.library
                )
        return found

    def _calibrated(self, texts: Mapping[int, TextMetrics]) -> dict[int, TextMetrics]:
        found = {}
        for index, each in texts.items():
            scale = self.scales.get(each.style.font_family or "")
            found[index] = (replace(each, scale=scale) if scale else each).calibrated()
        return found

    def _stand_in_scales(self, texts: list[TextMetrics]) -> dict[str, float]:
        """Labels that hug their text tell how wide their font runs."""
        ratios = defaultdict(list)
        for each in texts:
            family, words = each.style.font_family, each.unbroken() - each.padding[0]
            names = families(family)
            is_missing = not any(map(self.library.has, names[:1]))
            if family and is_missing and self.library.measured_as(names) == SANS:
                hugs = each.view.intent and each.view.intent.width == "hug"
                if hugs and words > 2 * each.font_size and 0.6 < each.room[0] / words < 1.5:
                    ratios[family].append(each.room[0] / words)
        low = {family: sorted(each)[len(each) // 4] for family, each in ratios.items()}
        return {f: max(_NARROWEST, int(100 * s) / 100) for f, s in low.items() if s < 0.99}


def _within_its_box(view: View) -> View:
    """Padding that is larger than the box would make it grow."""
    (left, top, right, bottom), style = view.box, view.style or _PLAIN
    fits = [
        sum(style.padding[axis::2]) <= side
        for axis, side in enumerate((right - left, bottom - top))
    ]
    padding = [px * fits[side % 2] for side, px in enumerate(style.padding)]
    return view if all(fits) else replace(view, style=style.but(padding=padding))


def guessed_size(view: View, design: Design, room: tuple[float, float] | None = None) -> float:
    """The largest plausible type that fits a box, which is the drawn one by default."""
    left, top, right, bottom = view.box
    edges = (view.style or _PLAIN).padding
    for width, height in filter(None, (room, (right - left, bottom - top))):
        inside = width - edges[0] - edges[2], height - edges[1] - edges[3]
        if fit := legibility.fit(view.text or "", *(side / design.density for side in inside)):
            return fit.font_size * design.density
    return DEFAULT_SIZE_DP * design.density
