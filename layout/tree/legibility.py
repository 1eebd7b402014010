"""What size of type suits a box, where a design states neither size nor font."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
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
