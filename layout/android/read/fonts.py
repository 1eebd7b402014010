"""Text as Android sets it in Roboto.

`roboto.json` holds the advances and kerning of Roboto 2.138 (Google, Apache-2.0). To make it again:
`python -m layout.android.read.fonts FOLDER`, where the folder holds `Roboto-Regular.ttf` and so on.
"""

from __future__ import annotations

import bisect
import json
import math
import re
import sys
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

WEIGHTS = ("Regular", "Medium", "Bold")
LONGEST_TEXT = 5_000
"""Characters past this many are not measured."""

_TABLE = Path(__file__).with_name("roboto.json")
_EM = 2048
_ASCENT, _DESCENT, _TOP, _BOTTOM = (units / _EM for units in (1900, 500, 2163, 555))
_BLOCKS = ((0x20, 0x7F), (0xA0, 0x180), (0x384, 0x3CF), (0x400, 0x460), (0x2010, 0x2027))
_UNMEASURED = re.compile(f"[^\\s{''.join(f'{chr(a)}-{chr(b - 1)}' for a, b in _BLOCKS)}]")
_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uff60"
# Lines break after spaces, hyphens and slashes, and between Chinese, Japanese or Korean characters.
_WORDS = re.compile(f"(?:[{_WIDE}]|[^ {_WIDE}/-]+[/-]*|[/-]+) *| +")


class Font(NamedTuple):
    size: float
    """In px."""
    weight: str = "Regular"
    """One of WEIGHTS, or `Mono`."""
    letter_spacing: float = 0
    """In ems."""

    def width(self, text: str) -> float:
        if self.weight == "Mono":
            return len(text) * (0.6 + self.letter_spacing) * self.size
        advances, kerning = metrics(self.weight)
        units = sum(advances[c] if c in advances else _fallback(c) for c in text)
        units += sum(kerning.get(a + b, 0) for a, b in pairwise(text))
        return (units / _EM + self.letter_spacing * len(text)) * self.size

    @property
    def line(self) -> int:
        return round(_ASCENT * self.size) + round(_DESCENT * self.size)

    def extent(self, padded: bool) -> tuple[int, int]:
        """Above and below the baseline. Font padding leaves room for the tallest accents."""
        if padded:
            return math.ceil(_TOP * self.size), math.ceil(_BOTTOM * self.size)
        return round(_ASCENT * self.size), round(_DESCENT * self.size)


@cache
def metrics(weight: str) -> tuple[dict[str, int], dict[str, int]]:
    table = json.loads(_TABLE.read_text("utf-8"))[weight]
    characters = (chr(code) for block in _BLOCKS for code in range(*block))
    return dict(zip(characters, table["advances"], strict=True)), table["kerning"]


def is_measured(text: str) -> bool:
    """Whether Roboto has nearly all of its characters."""
    return len(_UNMEASURED.findall(text)) <= len(text) // 10


def _fallback(character: str) -> int:
    """For a character that another font has to draw."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf", "Cc"):
        return 0
    return _EM if unicodedata.east_asian_width(character) in "WF" else round(0.56 * _EM)


class Paragraphs:
    """A text in one font, ready to be broken into lines at any width."""

    def __init__(self, text: str, font: Font, growth: float = 1) -> None:
        self._spelt: list[list[str]] = list(map(_WORDS.findall, text[:LONGEST_TEXT].split("\n")))
        self._words = [
            [(font.width(word.rstrip(" ")) * growth, font.width(word) * growth) for word in words]
            for words in self._spelt
        ]
        widths = (sum(w for _, w in words[:-1]) + words[-1][0] for words in self._words if words)
        self.width = math.ceil(max(widths, default=0))
        """With no line broken."""
        spelt = (word for words in self._spelt for word in words)
        inks = (ink for words in self._words for ink, _ in words)
        plain = (ink for word, ink in zip(spelt, inks, strict=True) if word.strip().isalpha())
        self.widest_word = max(plain, default=0)
        self._max_lines = max(len(self._words), min(len(text), LONGEST_TEXT))
        self._narrowest: dict[int, int] = {}

    def lines(self, room: int) -> int:
        """Compares `room` only with the widths at which the count changes, for a sweep's sake."""
        count = len(self._words)
        if room >= self.width:
            return count
        count = min(self._wrapped(max(1.0, float(room))), self._max_lines)
        while count > len(self._words) and room >= self._room_for(count - 1):
            count -= 1
        while count < self._max_lines and room < self._room_for(count):
            count += 1
        return count

    def broken(self, room: float) -> list[str]:
        """The lines, for drawing. A word that is longer than a line stays whole."""
        lines = []
        for spelt, words in zip(self._spelt, self._words, strict=True):
            lines.append("")
            used = 0.0
            for word, (ink, advance) in zip(spelt, words, strict=True):
                if used and used + ink > room:
                    lines.append("")
                    used = 0
                lines[-1] += word
                used += advance
        return lines

    def _room_for(self, lines: int) -> int:
        if lines not in self._narrowest:
            rooms = range(1, self.width + 1)
            fitting = bisect.bisect_left(rooms, True, key=lambda room: self._wrapped(room) <= lines)
            self._narrowest[lines] = 1 + fitting
        return self._narrowest[lines]

    def _wrapped(self, room: float) -> int:
        count = 0
        for words in self._words:
            count, used = count + 1, 0.0
            for ink, advance in words:
                if used and used + ink > room:
                    count, used = count + 1, 0
                if ink > room:  # A word that is longer than a line is broken anywhere.
                    full = math.ceil(ink / room) - 1
                    count, used = count + full, -full * room
                used += advance
        return count


paragraphs = lru_cache(maxsize=4096)(Paragraphs)


def make_table(folder: Path) -> str:
    from PIL import ImageFont

    table = {}
    for weight in WEIGHTS:
        font = ImageFont.truetype(folder / f"Roboto-{weight}.ttf", _EM)
        advance = {
            chr(code): round(font.getlength(chr(code))) for b in _BLOCKS for code in range(*b)
        }
        plain = [character for character in advance if character.isascii()]
        kerning = {
            a + b: round(font.getlength(a + b)) - advance[a] - advance[b]
            for a in plain
            for b in plain
        }
        table[weight] = {
            "advances": list(advance.values()),
            "kerning": {pair: units for pair, units in kerning.items() if abs(units) > 10},
        }
    return json.dumps(table, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    _TABLE.write_text(make_table(Path(sys.argv[1])), "utf-8")
