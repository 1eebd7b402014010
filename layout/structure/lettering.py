"""How each view's text is set, and how much room it takes at any width."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from layout.design import Design, View
from layout.design.style import Style
from layout.tree import legibility

CAUTION = 1.04
"""Room is kept for text this much wider than expected, as the real font is not known."""
_HEADLINE = 24
_PLAIN = Style()

Face = tuple[str, bool]
"""A font family, and whether it is bold."""


@dataclass(frozen=True)
class Lettering:
    """One text with a stated font size. Lengths are in the design's px."""

    view: View
    density: float
    font_size: float
    scale: float
    """Its font's widths, as a multiple of Helvetica's."""
    shrunk: float = 1
    """Its font size, as a multiple of the design's."""

    @cached_property
    def padding(self) -> tuple[float, float]:
        """Across and down."""
        left, top, right, bottom = self.view.style.padding if self.view.style else (0, 0, 0, 0)
        return left + right, top + bottom

    @cached_property
    def line_height(self) -> float:
        stated = self.view.style and self.view.style.line_height
        room = self.view.box[3] - self.view.box[1] - self.padding[1]
        wanted = stated or legibility.LINE_HEIGHT * self.font_size / self.shrunk
        # Boxes are whole px, so lines must be too, or a long page would drift.
        fitting = min(wanted, max(0, room) / self._lines_in(room, wanted))
        return math.floor(fitting * self.shrunk + 0.01)

    @cached_property
    def paragraphs(self) -> list[list[tuple[float, float]]]:
        """For each word: the width of the space before it, and its own."""
        view, (family, usually_bold) = self.view, face_of(self.view)
        monospaced, spacing = (
            "mono" in family.lower(),
            view.style.letter_spacing if view.style else 0,
        )
        advances: list[float] = []
        for words, mark in view.stretches():
            own = mark.style if mark else _PLAIN
            size = own.font_size * self.shrunk if own.font_size else self.font_size
            bold = own.font_weight >= legibility.BOLD if own.font_weight else usually_bold
            ems = (legibility.advance(c, bold, self.scale, monospaced=monospaced) for c in words)
            advances += (em * size + spacing for em in ems)
        return legibility.measured_words(view.text or "", advances)

    @cached_property
    def unbroken(self) -> float:
        """The width of its box if no line wraps."""
        widths = (sum(map(sum, words)) for words in self.paragraphs)
        return self.padding[0] + max(widths, default=0)

    @cached_property
    def longest_word(self) -> float:
        widths = (width for words in self.paragraphs for _, width in words)
        return self.padding[0] + CAUTION * max(widths, default=0)

    def lines(self, width: float, caution: float = 1) -> int:
        room = (width - self.padding[0]) / caution
        if self.longest_word > CAUTION * width + 1:  # Broken words leave part of a letter unused.
            room -= self.font_size / 2
        room = max(self.font_size / 2, room)
        return sum(legibility.lines_taken(words, room) for words in self.paragraphs)

    def room(self, height: float) -> int:
        """How many lines a box of this height holds."""
        return self._lines_in(height - self.padding[1], self.line_height)

    def height(self, width: float) -> int:
        """Its designed height, changed by as many lines as this width adds or saves."""
        left, top, right, bottom = self.view.box
        drawn, room, taken = bottom - top, self.room(bottom - top), self.lines(right - left)
        hugs = self.view.intent and self.view.intent.width == "hug"
        is_cut = not hugs and self.unbroken > 1.15 * (right - left) * room
        if taken > 2 * room + 1 or (is_cut and self.line_height < self.font_size):
            return drawn  # It was never meant to show in full.
        lines = self.lines(width, CAUTION)
        needed = math.ceil(self.padding[1] + lines * self.line_height)
        if self.shrunk < 1 or (width > right - left and lines < taken == room):
            return needed
        return max(drawn, needed) if width < right - left or is_cut else drawn

    def scale_to_fit(self, width: float) -> float:
        """A headline is set smaller where its words would have to be broken, or stand alone."""
        if (
            width >= self.view.box[2] - self.view.box[0]
            or self.font_size < _HEADLINE * self.density
        ):
            return 1
        room = width - self.padding[0]
        fitting = min(room / max(1, self.longest_word - self.padding[0]), room / 6 / self.font_size)
        size = (
            max(_HEADLINE * self.density, self.font_size * fitting) // self.density * self.density
        )
        return min(1, size / self.font_size)

    def scaled(self, factor: float) -> Lettering:
        return replace(self, font_size=self.font_size * factor, shrunk=factor)

    @staticmethod
    def _lines_in(room: float, line_height: float) -> int:
        return max(1, int(room / max(line_height, 1) + 0.25))


def face_of(view: View) -> Face:
    style = view.style or _PLAIN
    return style.font_family or "", (style.font_weight or 0) >= legibility.BOLD


class Typography:
    """The texts of a design. Labels that hug their text tell how wide each font runs."""

    def __init__(self, design: Design) -> None:
        plain = {
            index: Lettering(view, design.density, view.style.font_size, 1)
            for index, view in enumerate(design.views)
            if view.text and view.style and view.style.font_size
        }
        self._ratios: dict[Face, list[float]] = defaultdict(list)
        for each in plain.values():
            view, words = each.view, each.unbroken - each.padding[0]
            hugs = view.intent and view.intent.width == "hug"
            if hugs and words > 2 * each.font_size and (view.text or "").isascii():
                ratio = (view.box[2] - view.box[0] - each.padding[0]) / words
                self._ratios[face_of(view)] += [ratio] * (0.6 < ratio < 1.5)
        self.texts = {
            index: replace(each, scale=self.scale(face_of(each.view)))
            for index, each in plain.items()
        }

    def scale(self, face: Face) -> float:
        return median(self._ratios[face] or self._ratios[face[0], not face[1]] or [1])

    def narrowest(self, face: Face) -> float:
        """The scale at which Helvetica, standing in for the font, fits all its labels."""
        usual = self.scale(face)
        return min(1, max(0.85 * usual, min(self._ratios[face], default=usual)))
