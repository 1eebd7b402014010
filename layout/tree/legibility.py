"""How much room text takes, without knowing the font."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

LINE_HEIGHT = 1.2
BOLD = 600
TYPICAL = 0.84
"""Roboto's widths as a share of those below, which bound the widest common sans-serif fonts."""

_SMALLEST_DP = 7
# Chinese and Japanese may break after any character.
_WORDS = re.compile(" ?(?:[\u3040-\u9fff]|[^ \u3040-\u9fff]+)")
_EMS = {
    " ',./:;I\\ijl|Jf": 0.36,
    '!"()-[]`rt': 0.47,
    "&+<=>#^~ABCDGHKNOQRUVXZ": 0.84,
    "%@MWmw": 1.0,
}

# Helvetica's advance widths in thousandths of an em, which Arial and Liberation Sans share.
_REGULAR = {
    "'": 191,
    "ijl": 222,
    " !,./:;I[\\]ft|": 278,
    "()-`r{}": 333,
    '"*': 380,
    "Jcksvxyz^": 500,
    "+<=>~": 584,
    "FTZ": 611,
    "&ABEKPSVXY": 667,
    "CDHNRUw": 722,
    "GOQ": 778,
    "Mm": 833,
    "%W": 944,
    "@": 1015,
}
_BOLD = {
    "' ,./I\\ijl|": 278,
    "!()-:;[]`ft": 333,
    "*r{}": 389,
    '"z': 500,
    "+<=>^~": 584,
    "?FLTZbdghnopqu": 611,
    "EPSVXY": 667,
    "&ABCDHKNRU": 722,
    "GOQw": 778,
    "M": 833,
    "%m": 889,
    "W@": 944,
}
_BREAKS = re.compile("( *)([\u2e80-\ud7ff\uff00-\uffef]|[^ \u2e80-\ud7ff\uff00-\uffef]+)")


@cache
def _em(character: str) -> float:
    if character.isascii():
        usual = 0.7 if character.isupper() else 0.64
        return next((em for group, em in _EMS.items() if character in group), usual)
    if unicodedata.combining(character):
        return 0
    letter = unicodedata.normalize("NFD", character)[0]
    if letter.isascii():
        return _em(letter)
    return 1.05 if unicodedata.category(character)[0] in "LPZ" else 1.4


def ems(text: str) -> float:
    """An upper bound on the width of one line, in multiples of the font size."""
    return sum(map(_em, text))


def usual_font_size(height: float) -> float:
    """The font size that a box of this height in dp suggests. Tall boxes are mostly padding."""
    return height / 1.35 if height <= 32 else 16 if height <= 56 else 20


def fullness(text: str, width: float, height: float) -> float:
    """Roughly the share of a box's width that its text would take on one line."""
    return ems(text) * TYPICAL * usual_font_size(height) / max(width, 1)


@dataclass(frozen=True)
class Fit:
    font_size: int
    lines: tuple[str, ...]

    @property
    def wraps(self) -> bool:
        return len(self.lines) > 1


def fit(text: str, width: float, height: float, *, scale: float = 1) -> Fit | None:
    """The largest plausible type that keeps `text` inside a box in dp, if any is legible.

    `scale` narrows the assumed glyphs, for a platform whose font is known.
    """
    largest = usual_font_size(height)
    hugged = width / max(ems(text) * scale, 0.1)
    if len(text) <= 10 and 0.45 * height < hugged < height < 100:
        largest = max(largest, height / 1.35)  # A tall box around a few letters is a headline.
    if hugged >= 0.7 * largest:  # Slightly smaller type is likelier than a second line.
        largest = min(largest, hugged)
    ink = ems("".join(text.split()))
    for size in range(int(largest + 0.2), _SMALLEST_DP - 1, -1):
        room = width / size / scale
        if ink * size * LINE_HEIGHT > room * height + 1:  # No way of breaking it could fit.
            continue
        lines = [line for paragraph in text.splitlines() for line in _wrap(paragraph, room)]
        if len(lines) * size * LINE_HEIGHT <= height and all(ems(line) <= room for line in lines):
            return Fit(size, tuple(lines))
    return None


def _wrap(paragraph: str, room: float) -> Iterator[str]:
    line, used = "", 0.0
    for word in _WORDS.findall(" ".join(paragraph.split())):
        if line and used + ems(word) > room:
            yield line
            line, used, word = "", 0, word.lstrip()
        line, used = line + word, used + ems(word)
    yield line


@cache
def advance(character: str, bold: bool, scale: float = 1, *, monospaced: bool = False) -> float:
    """A character's likely width in ems, in a font `scale` times as wide as Helvetica."""
    if unicodedata.combining(character) or unicodedata.category(character) == "Cf":
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if unicodedata.category(character) == "So" else 1
    if monospaced:
        return 0.6 * scale
    letter = unicodedata.normalize("NFKD", character.replace("\u2019", "'"))[0]
    usual = 556 if letter.isascii() else 720 if letter.isupper() else 600
    table = _BOLD if bold else _REGULAR
    return scale * next((each for group, each in table.items() if letter in group), usual) / 1000


def measured_words(text: str, advances: Sequence[float]) -> list[list[tuple[float, float]]]:
    """By paragraph and word: the width of the spaces before it, and its own."""
    paragraphs, start = [], 0
    for paragraph in text.split("\n"):
        found = _BREAKS.finditer(text, start, start + len(paragraph))
        paragraphs.append(
            [(sum(advances[slice(*m.span(1))]), sum(advances[slice(*m.span(2))])) for m in found]
        )
        start += len(paragraph) + 1
    return paragraphs


def lines_taken(words: Sequence[tuple[float, float]], room: float) -> int:
    """A word that is wider than a line is broken."""
    lines, used = 1, 0.0
    for space, width in words:
        if used and used + space + width > room:
            lines, used, space = lines + 1, 0, 0
        used += space + width
        overrun = max(0, math.ceil(used / room) - 1)
        lines, used = lines + overrun, used - overrun * room
    return lines
