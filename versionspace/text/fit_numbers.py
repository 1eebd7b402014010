"""The pieces that write a number computed from one in an input."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Literal, NamedTuple

from versionspace.text.anchors import Anchors, counted
from versionspace.text.bundles import Fit, Options, Stage, Steps, grouped, only
from versionspace.text.language import (
    Add,
    Bucket,
    Match,
    ReadNumber,
    Round,
    Scale,
    Step,
    WriteNumber,
    WriteOrdinal,
    WriteRange,
)
from versionspace.text.language.numerals import Direction, to_multiple
from versionspace.text.language.tokens import find

DASH = re.compile(r" ?(?:--?|[\u2013\u2014~]|\.\.|to|until|and) ?")
"""What stands between the ends of a range."""

_MAX_NUMBERS = 12
_READINGS = (("<number>", ReadNumber("."), 1.0), ("<comma number>", ReadNumber(","), 0.1))
_DIRECTIONS: dict[Direction, float] = {
    "nearest": 1,
    "down": 0.5,
    "up": 0.4,
    "towards zero": 0.1,
    "next": 0.05,
}
_MULTIPLES = {
    **dict.fromkeys(["1", "10", "100", "1000"], 0.05),
    **dict.fromkeys(["5", "0.5", "50"], 0.03),
    **dict.fromkeys(["0.01", "0.1", "0.05", "0.25", "25", "500", "10000"], 0.01),
    **dict.fromkeys(["0.001", "2", "15", "20", "200", "250", "5000", "100000", "1000000"], 0.004),
}
_POWERS = {2: 0.03, 3: 0.03, 6: 0.02, 1: 0.01, 9: 0.005, 4: 0.002}
_NUDGES = (Decimal(1), Decimal(-1), Decimal("0.01"))
_LAST_OF = (("5", 4), ("10", 9), ("100", 99))
_LONGEST_SEPARATOR = 8
_LARGEST = 10**20

_Derived = tuple[Decimal, tuple[Stage, ...], float]
"""A number, the stages that lead to it, and their prior."""


class Numeral(NamedTuple):
    """A number as it stands in a text."""

    start: int
    end: int
    text: str
    value: Decimal
    point: str
    prior: float

    @property
    def decimals(self) -> int:
        return len(self.text.partition(self.point)[2].strip())


class NumberFitter:
    """Reads an output's numbers once, then relates each input to them."""

    def __init__(self, output: str) -> None:
        self._output = output
        self._numerals = list(_numerals(output))

    def fits(self, anchors: Anchors) -> Iterator[Fit]:
        cell = anchors.text
        for value, source, doubt in _sources(anchors) if self._numerals else ():
            for numeral in self._numerals:
                # Where the digits were simply copied, arithmetic that changes nothing is unlikely.
                idle = 0.1 if numeral.text in cell and value == numeral.value else 1
                for result, stages, prior in _arithmetic(value, numeral):
                    for start, end, styles in self._written(result, numeral):
                        weight = prior * doubt * idle * numeral.prior
                        yield Fit(start, end, (*source, *stages, styles), weight)
            for low, high in self._ranges:
                for stages in self._buckets(value, low, high):
                    yield Fit(low.start, high.end, (*source, *stages), doubt * low.prior)

    def _written(self, value: Decimal, numeral: Numeral) -> Iterator[tuple[int, int, Steps]]:
        start, end, output = numeral.start, numeral.end, self._output
        if styles := _styles(value, numeral.text, numeral.point, "0"):
            yield start, end, styles
        ordinal = WriteOrdinal()(value)
        if ordinal and output.startswith(ordinal, start):
            yield start, start + len(ordinal), only(WriteOrdinal())
        first = len(output[:start].rstrip(" "))
        if first and start - first < 2:
            first = start  # One space after other text is no padding.
        trailing = re.compile(r" +\Z" if numeral.decimals else r"\. +\Z").match(output, end)
        last = trailing.end() if trailing else end
        padded = (first, last) != (start, end) and last - first < 40
        if padded and (styles := _styles(value, output[first:last], numeral.point, " ")):
            yield first, last, styles

    @cached_property
    def _ranges(self) -> list[tuple[Numeral, Numeral]]:
        return [
            (low, high)
            for low, high in product(self._numerals, repeat=2)
            if 0 < high.start - low.end <= _LONGEST_SEPARATOR
            and low.value < high.value
            and low.point == high.point
        ]

    def _buckets(self, value: Decimal, low: Numeral, high: Numeral) -> Iterator[tuple[Stage, ...]]:
        unit = Decimal(1).scaleb(-high.decimals)
        if not low.value <= value < high.value + unit:
            return
        buckets: list[tuple[Step | None, float]] = []
        for gap, holds_end in ((Decimal(0), False), (Decimal(0), True), (unit, False)):
            size = high.value - low.value + gap
            origin = (low.value % size + size) % size
            prior = 0.3 if f"{size.normalize():f}" in _MULTIPLES else 0.01
            prior *= (1 if origin in (0, gap) else 0.02) * (0.2 if holds_end else 1)
            if size < 10**12:
                buckets.append((Bucket(f"{size:f}", f"{origin:f}", f"{gap:f}", holds_end), prior))
        fitting = grouped(buckets, value).get((low.value, high.value))
        if fitting and (styles := _range_styles(low, self._output[low.end : high.start], high)):
            yield fitting, styles


@lru_cache(maxsize=256)
def _range_styles(low: Numeral, separator: str, high: Numeral) -> Steps | None:
    usual = (1 if DASH.search(separator) else 0.02) * 0.1 ** sum(map(str.isdigit, separator))
    writers = [
        (WriteRange(style, separator), prior * usual)
        for style, prior in _candidate_styles(high.text, high.point, "0")
    ]
    return grouped(writers, (low.value, high.value)).get(low.text + separator + high.text)


def _numerals(text: str) -> Iterator[Numeral]:
    seen = set()
    for token, read, prior in (*_READINGS, ("<digits>", ReadNumber(), 0.05)):
        for start, end in islice(zip(*find(token, text), strict=True), _MAX_NUMBERS):
            value = read(text[start:end])
            if value is not None and abs(value) < _LARGEST and (start, end, value) not in seen:
                seen.add((start, end, value))
                yield Numeral(start, end, text[start:end], value, read.point, prior)


def _sources(anchors: Anchors) -> Iterator[_Derived]:
    """The numbers that can be read from an input."""
    cell = anchors.text
    for token, read, prior in _READINGS:
        starts, ends = find(token, cell)
        if read.point == "," and not re.search(r"\d[., \u00a0\u202f]\d", cell):
            continue
        for index in range(min(len(starts), _MAX_NUMBERS)):
            if (value := read(cell[starts[index] : ends[index]])) is not None:
                ways = [(Match(token, i), 0.3 * share) for i, share in counted(index, len(starts))]
                # A cell with many numbers is more often a code or a date than a quantity.
                yield value, (Options(ways), only(read)), prior / len(starts)
                if any(map(str.isalpha, cell[: starts[index]][-4:])):
                    labelled = anchors.rest(starts[index]), only(Match(token, 0)), only(read)
                    yield value, labelled, 0.1 * prior / len(starts)


def _arithmetic(value: Decimal, numeral: Numeral) -> Iterator[_Derived]:
    """The calculations whose result could be written as the numeral."""
    target, unit = numeral.value, Decimal(1).scaleb(-numeral.decimals)
    difference = target - value
    if abs(difference) < unit:
        yield value, (), 1
    elif abs(difference) <= 10 and difference == int(difference):
        yield target, (only(Add(str(int(difference)))),), 0.005 if abs(difference) == 1 else 0.0005
    if roundings := _roundings(value, target):
        yield target, (roundings,), 1 if difference else 0.1
    if difference:
        yield from _beside_round(value, target)
    if value and target:
        yield from _scalings(value, target, unit)


def _beside_round(value: Decimal, target: Decimal) -> Iterator[_Derived]:
    """To a number such as 19, 21 or 4.99, which lies just beside a round one."""
    for nudge in _NUDGES:
        if (target + nudge) % (5 if abs(nudge) == 1 else 1) == 0:
            back = only(Add(str(-nudge)))
            if roundings := _roundings(value, target + nudge):
                yield target, (roundings, back), 0.003
            if roundings := _roundings(value + nudge, target + nudge):
                yield target, (only(Add(str(nudge))), roundings, back), 0.01
    for multiple, last in _LAST_OF:
        if roundings := _roundings(value, target - last, (multiple,)):
            yield target, (roundings, only(Add(str(last)))), 0.003


def _scalings(value: Decimal, target: Decimal, unit: Decimal) -> Iterator[_Derived]:
    """By a power of ten, to within one unit of the target's last digit."""
    nearest = target.adjusted() - value.adjusted()
    for power in (nearest - 1, nearest):
        if abs(power) in _POWERS and abs((scaled := Scale(power)(value)) - target) < unit:
            scale, prior = only(Scale(power)), _POWERS[abs(power)]
            yield scaled, (scale,), prior
            if scaled != target and (roundings := _roundings(scaled, target)):
                yield target, (scale, roundings), prior


@lru_cache(maxsize=256)
def _divisors(target: Decimal) -> list[tuple[str, Decimal]]:
    sizes = ((multiple, Decimal(multiple)) for multiple in _MULTIPLES)
    return [
        (multiple, size) for multiple, size in sizes if to_multiple(target, size, "down") == target
    ]


def _roundings(value: Decimal, target: Decimal, among: Container[str] = _MULTIPLES) -> Steps | None:
    distance = abs(target - value)
    if distance > max(abs(value), Decimal(10)):
        return None  # Anything rounds up to a million.
    fitting = [
        (Round(multiple, direction), _MULTIPLES[multiple] * share)
        for multiple, size in _divisors(target)
        if size >= distance and multiple in among
        for direction, share in _DIRECTIONS.items()
        if to_multiple(value, size, direction) == target
    ]
    return Options(fitting) if fitting else None


@lru_cache(maxsize=256)
def _styles(value: Decimal, text: str, point: str, fill: Literal["0", " "]) -> Steps | None:
    return grouped(_candidate_styles(text, point, fill), value).get(text)


def _candidate_styles(
    text: str, point: str, fill: Literal["0", " "]
) -> Iterator[tuple[WriteNumber, float]]:
    """The styles that might have written a number as `text`, with their priors."""
    whole, _, fraction = text.removeprefix("-" if fill == "0" else "").partition(point)
    shown, width = len(fraction), len(whole)
    if marks := re.findall(r"(?<=\d)\D", whole):
        groupings, widths = {marks[0]: 1.0}, {1: 1.0}
    else:
        groupings = {"": 1.0, "," if point == "." else ".": 0.05} if width <= 3 else {"": 1.0}
        widths = {width: 0.5} if whole.startswith(fill) else {2: 0.02, width: 0.03, 1: 1.0}
    precisions: dict[tuple[int, int | None], float] = {}
    for minimum in sorted({0, min(1, shown), min(2, shown), shown}):
        for maximum in (shown, shown + 1, shown + 2, None):
            usual = 0.2 if minimum == 0 else 0.03
            precisions[minimum, maximum] = usual if maximum in (shown, None) else usual / 8
    precisions[shown, shown] = 0.5 if shown else 0.2
    fill_prior = 1 if fill == "0" else 0.5
    for (minimum, maximum), size, mark in product(precisions, widths, groupings):
        prior = precisions[minimum, maximum] * widths[size] * groupings[mark] * fill_prior
        yield WriteNumber(minimum, maximum, size, mark, point, fill), prior
