"""The text of a design tool's layers."""

from __future__ import annotations

import re

from layout.design.style import Style
from layout.read.layers import Rect
from layout.tree.text import advance

LEADS = {"center": 0.5, "end": 1}
"""By alignment, the share of a box's spare room that comes before its text."""


def plain_text(text: str) -> str:
    """With each kind of line break as a newline, and as many characters as before."""
    spaced = text.replace("\r\n", " \n").replace("\t", " ")
    return re.sub("[\r\u2028\u2029\x0b]", "\n", spaced).rstrip()


def refitted(rect: Rect, before: str, after: str, style: Style) -> Rect:
    """The box of a label that hugs its text, once that text has changed."""
    size = style.font_size or 0

    def width(words: str) -> float:
        lines = plain_text(words).split("\n")
        return max(advance(each, size, style) + style.letter_spacing * len(each) for each in lines)

    drawn = rect[2] - rect[0]
    growth = width(after) * min(1.2, max(0.8, drawn / max(1, width(before)))) - drawn
    left = rect[0] - growth * LEADS.get(style.text_align or "", 0)
    return left, rect[1], left + max(0, drawn + growth), rect[3]


def code_points(text: str) -> list[int]:
    """For each UTF-16 offset, which both tools count in, the offset in characters."""
    wide = (place for place, each in enumerate(text) for _ in range(1 + (ord(each) > 0xFFFF)))
    return [*wide, len(text)]
