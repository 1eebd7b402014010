"""Lengths that may follow the size of the page. They are in the design's px."""

from __future__ import annotations

import math
from dataclasses import dataclass

from layout.base.geometry import Size

_FLAT = 2.5e-4
"""A slope that amounts to less than half a px on any screen."""


@dataclass(frozen=True, slots=True)
class Length:
    """So many px, plus shares of the page's width and height, kept between two limits."""

    px: float = 0
    vw: float = 0
    vh: float = 0
    min: float = -math.inf
    max: float = math.inf

    @classmethod
    def through(cls, first: tuple[float, float], second: tuple[float, float]) -> Length:
        """From one length to another, each after its page width. Beyond them it stays level."""
        (narrow, start), (wide, end) = first, second
        if abs(end - start) < 0.5 or narrow == wide:
            return cls(end)
        slope = (end - start) / (wide - narrow)
        return cls(start - slope * narrow, slope, 0, min(start, end), max(start, end))

    def at(self, page: Size) -> float:
        if not (self.vw or self.vh):
            return self.px
        return max(self.min, min(self.max, self.px + self.vw * page[0] + self.vh * page[1]))

    @property
    def is_fixed(self) -> bool:
        return abs(self.vw) < _FLAT and abs(self.vh) < _FLAT

    @property
    def follows_height(self) -> bool:
        return abs(self.vh) >= _FLAT

    def near(self, other: Length, slack: float = 0.01) -> bool:
        difference = self - other
        return difference.is_fixed and abs(difference.px) <= slack

    def __bool__(self) -> bool:
        return not self.is_fixed or abs(self.px) >= 0.01

    def __add__(self, other: Length) -> Length:
        """Limits move with a fixed length that is added, and are lost in any other sum."""
        px, vw, vh = self.px + other.px, self.vw + other.vw, self.vh + other.vh
        if self.is_fixed != other.is_fixed:
            fixed, fluid = (self, other) if self.is_fixed else (other, self)
            return Length(px, vw, vh, fluid.min + fixed.px, fluid.max + fixed.px)
        total = Length(px, vw, vh)
        return Length(px) if total.is_fixed else total

    def __mul__(self, factor: float) -> Length:
        if not factor:
            return ZERO
        minimum, maximum = sorted((self.min * factor, self.max * factor))
        return Length(self.px * factor, self.vw * factor, self.vh * factor, minimum, maximum)

    def __sub__(self, other: Length) -> Length:
        return self + other * -1


ZERO = Length()
