"""Every width in a range, at the cost of a few.

A layout is piecewise linear in the screen's width. So it is solved once with a width that knows
how fast it grows: sums and multiples carry that slope along, and each comparison notes how soon its
answer will change. Until the first such change, every width gives the same answers.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import Any, TypeVar, cast

Result = TypeVar("Result")

_plus, _minus, _times = float.__add__, float.__sub__, float.__mul__
_FLAT = 1e-9


def pieces(widths: range, answer: Callable[[int], Result]) -> Iterator[tuple[range, Result]]:
    """Split `widths` into runs on which `answer` is the same, and give it for each.

    `answer` may add, scale, compare and round its argument with `math`, but not call `int` or
    `round` on it. Rounding is exact at a run's first width and within a px after that, so each
    change is traced back to the width at which it really happens.
    """
    seen: list[tuple[int, Result]] = []
    at = widths.start
    while at < widths.stop:
        horizon = _Horizon(max(1, widths[-1] - at))
        later = [(at, answer(cast(int, _growing(at, 1, horizon))))]
        while seen and later[-1][1] != seen[-1][1] and (width := later[-1][0] - 1) > seen[-1][0]:
            later.append((width, answer(width)))
        seen += reversed(later)
        at += horizon.steps
    changes = [next(same) for _, same in groupby(seen, key=lambda each: each[1])]
    for (start, found), (stop, _) in pairwise([*changes, (widths.stop, None)]):
        yield range(start, stop), cast(Result, found)


class _Horizon:
    """For how many widths all the comparisons made so far keep their answers."""

    __slots__ = ("steps",)

    def __init__(self, steps: int) -> None:
        self.steps = steps


def _growing(value: float, slope: float, horizon: _Horizon) -> float:
    if -_FLAT < slope < _FLAT:
        return value
    length = _Growing(value)
    length.slope, length.horizon = slope, horizon
    return length


class _Growing(float):
    """A length, and how much it gains for each px of the screen's width."""

    __slots__ = ("horizon", "slope")
    slope: float
    horizon: _Horizon

    def __add__(self, other: float) -> float:
        slope = self.slope + other.slope if type(other) is _Growing else self.slope
        return _growing(_plus(self, other), slope, self.horizon)

    __radd__ = __add__

    def __sub__(self, other: float) -> float:
        slope = self.slope - other.slope if type(other) is _Growing else self.slope
        return _growing(_minus(self, other), slope, self.horizon)

    def __rsub__(self, other: float) -> float:
        return _growing(other - float(self), -self.slope, self.horizon)

    def __neg__(self) -> float:
        return _growing(-float(self), -self.slope, self.horizon)

    def __abs__(self) -> float:
        return -self if self < 0 else self

    def __mul__(self, other: float) -> float:
        if type(other) is _Growing:
            self.horizon.steps = 1  # Not linear, so the next width needs its own look.
        return _growing(_times(self, other), self.slope * float(other), self.horizon)

    __rmul__ = __mul__

    def __truediv__(self, other: float) -> float:
        if type(other) is _Growing:
            self.horizon.steps = 1
        return _growing(float(self) / float(other), self.slope / float(other), self.horizon)

    def __rtruediv__(self, other: float) -> float:
        self.horizon.steps = 1
        return other / float(self)

    def __trunc__(self) -> Any:
        return _growing(math.trunc(float(self)), self.slope, self.horizon)

    def __floor__(self) -> Any:
        return _growing(math.floor(float(self)), self.slope, self.horizon)

    def __ceil__(self) -> Any:
        return _growing(math.ceil(float(self)), self.slope, self.horizon)

    def _above(self, other: float, sign: int) -> bool:
        """Whether `sign * (self - other)` is positive, noting when that will change."""
        slope = sign * (self.slope - other.slope if type(other) is _Growing else self.slope)
        lead = sign * _minus(self, other)
        if lead > 0:
            if slope < -_FLAT and lead < -slope * self.horizon.steps:
                self.horizon.steps = math.ceil(lead / -slope)
            return True
        if slope > _FLAT and -lead < slope * (self.horizon.steps - 1):
            self.horizon.steps = math.floor(-lead / slope) + 1
        return False

    def __gt__(self, other: float) -> bool:
        return self._above(other, 1)

    def __lt__(self, other: float) -> bool:
        return self._above(other, -1)

    def __ge__(self, other: float) -> bool:
        return not self._above(other, -1)

    def __le__(self, other: float) -> bool:
        return not self._above(other, 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float) and self >= other and self <= other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __bool__(self) -> bool:
        return self != 0

    __hash__ = float.__hash__
