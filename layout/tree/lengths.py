"""Lengths that may follow the size of the page. They are in the design's px."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass

from layout.base.geometry import Size

_FLAT = 2.5e-4
"""A slope that amounts to less than half a px on any screen."""


class Named(float):
    """An amount that a file gives by name, so that it may be another on another device."""

    terms: tuple[Hashable, ...]
    """What it is the sum of: plain amounts, and whatever the file's reader has for a name."""

    def __new__(cls, px: float, *terms: Hashable) -> Named:
        named = super().__new__(cls, px)
        named.terms = terms
        return named

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Named) and self.terms == other.terms

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.terms)


def _sum(first: float, second: float) -> float:
    if not (isinstance(first, Named) or isinstance(second, Named)):
        return first + second
    terms = (px.terms if isinstance(px, Named) else (px,) for px in (first, second) if px)
    return Named(first + second, *(term for each in terms for term in each))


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
        return not self.is_fixed or abs(self.px) >= 0.01 or isinstance(self.px, Named)

    def __add__(self, other: Length) -> Length:
        """Limits move with a fixed length that is added, and are lost in any other sum."""
        px, vw, vh = _sum(self.px, other.px), self.vw + other.vw, self.vh + other.vh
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
