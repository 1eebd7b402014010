"""The ways to point at a place or a stretch in one text, each with its prior."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from versionspace.text.bundles import Cuts, Options
from versionspace.text.language import Field, Match, Position, Slice, Step
from versionspace.text.language.strings import END, START, boundaries
from versionspace.text.language.tokens import Found, find

# Priors: of the kinds of token, and of the other ways to point.
_KINDS = {
    "<word>": 0.10,
    "<chunk>": 0.08,
    "<number>": 0.08,
    "<digits>": 0.07,
    "<code>": 0.04,
    "<letters>": 0.04,
    "<capitalised>": 0.02,
    "<capitals>": 0.02,
    "<lowercase>": 0.005,
    "<capital>": 0.005,
    "<line>": 0.03,
    "<date>": 0.1,
    "<time>": 0.1,
    "<email>": 0.2,
    "<url>": 0.2,
    "<domain>": 0.05,
}
_SEPARATORS = {"<space>": 0.06, "<symbol>": 0.01}
_PAIRED = ("<letters>", "<digits>", "<capitals>", "<capitalised>", "<lowercase>", "<space>")
_SLICED = ("<word>", "<chunk>", "<digits>")
_MARK = 0.12
_LABEL = 0.02
_PAIR = 0.008
_OFFSET = 0.003
_TEXT_EDGE = 0.4
_FIELD = 0.12

_SIGHT = 30
"""How far from a place its label may begin."""
_TO_END = Options([(END, 1.0)])

_LABEL_BEFORE = re.compile(
    r"(?:(?<![^\W\d_])[^\W\d_]+(?=[\W_]))?[\W_]{0,4}\Z|(?<![^\W\d_])[^\W\d_]{2,}\Z"
)
_LABEL_AFTER = re.compile(r"[\W_]{0,4}(?:[^\W\d_]{2,20}(?![^\W\d_]))?")
_MARKS_BEFORE = re.compile(r"[\W_]{1,4}\Z")
_MARKS_AFTER = re.compile(r"[\W_]{1,4}")


def counted(index: int, total: int) -> tuple[tuple[int, float], ...]:
    """An item's index from either end, with priors: people seldom count far, or backwards."""
    return (index, 1 / (index + 1) ** 1.5), (index - total, 0.7 / (total - index) ** 1.5)


def _counted_at(places: Sequence[int], place: int) -> tuple[tuple[int, float], ...]:
    index = bisect_left(places, place)
    return counted(index, len(places)) if index < len(places) and places[index] == place else ()


class Anchors:
    def __init__(self, text: str) -> None:
        self.text = text
        self._positions: dict[int, list[tuple[Position, float]]] = {}
        self._options: dict[tuple[int, int], Options[Position]] = {}

    def positions(self, first: int, last: int) -> Options[Position]:
        """Those that point at either of two places."""
        if (first, last) not in self._options:
            for place in {first, last} - self._positions.keys():
                self._positions[place] = list(self._at(place))
            both = [each for place in sorted({first, last}) for each in self._positions[place]]
            self._options[first, last] = Options(both)
        return self._options[first, last]

    def rest(self, place: int) -> Cuts:
        """The text from a place to the end, in which counting can start afresh."""
        return Cuts(self.positions(place, place), _TO_END)

    def stretches(self, start: int, end: int) -> Iterator[tuple[Step | None, float]]:
        """The single steps that give exactly `text[start:end]`."""
        text = self.text
        if end - start == len(text):
            yield None, 0.5
        for kind, (starts, ends) in self._found.items():
            for index, share in _counted_at(starts, start):
                if ends[index] == end:
                    yield Match(kind, index), _KINDS[kind] * share * 0.5
        for mark in self.marks_around(start, end):
            for index, share in counted(text.count(mark, 0, start), text.count(mark) + 1):
                if Field(mark, index)(text) == text[start:end]:
                    yield Field(mark, index), _FIELD * share

    def marks_around(self, start: int, end: int) -> list[str]:
        nearest = self.text[:start].rstrip(" ")[-1:] + self.text[end:].lstrip(" ")[:1]
        return [mark for mark in dict.fromkeys(nearest) if not mark.isalnum()]

    def enclosing(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The words and the like that hold the stretch and more, and the whole text."""
        spans = {(0, len(self.text))}
        for kind in _SLICED:
            starts, ends = find(kind, self.text)
            index = bisect_right(starts, start) - 1
            if index >= 0 and ends[index] >= end:
                spans.add((starts[index], ends[index]))
        return iter(sorted(spans - {(start, end)}))

    @cached_property
    def _found(self) -> dict[str, Found]:
        return {kind: found for kind in _KINDS if (found := find(kind, self.text)).starts}

    def _at(self, place: int) -> Iterator[tuple[Position, float]]:
        text = self.text
        if place in (0, len(text)):
            yield (END if place else START), _TEXT_EDGE
        else:
            to_end = len(text) - place
            yield Position("", "", place), _OFFSET / place**0.5
            yield Position("", "", -to_end - 1), 0.5 * _OFFSET / to_end**0.5
        general = {kind: _KINDS[kind] for kind in self._found} | _SEPARATORS
        before, after = text[max(0, place - _SIGHT) : place], text[place : place + _SIGHT]
        ending = _exact(before[-1:], _MARKS_BEFORE.search(before), _LABEL_BEFORE.search(before))
        starting = _exact(after[:1], _MARKS_AFTER.match(after), _LABEL_AFTER.match(after))
        left, right = general | ending, general | starting
        left = {t: prior for t, prior in left.items() if _counted_at(find(t, text).ends, place)}
        right = {t: prior for t, prior in right.items() if _counted_at(find(t, text).starts, place)}
        pairs = [(token, "", prior) for token, prior in left.items()]
        pairs += [("", token, prior) for token, prior in right.items()]
        pairs += [(a, b, _PAIR) for a in filter(_pairs, left) for b in filter(_pairs, right)]
        for a, b, prior in pairs:
            for index, share in _counted_at(boundaries(a, b, text), place):
                yield Position(a, b, index), prior * share


def _pairs(token: str) -> bool:
    return token in _PAIRED or (len(token) == 1 and token != " ")


def _exact(
    neighbour: str, marks: re.Match[str] | None, label: re.Match[str] | None
) -> dict[str, float]:
    """The exact texts beside a place that can mark it, such as `:`, `: ` and `Total: `."""
    tokens = {label[0]: _LABEL} if label and label[0] else {}
    if marks:
        tokens[marks[0]] = _MARK / 2
        tokens[neighbour] = _LABEL if neighbour == " " else _MARK
    return tokens


def slices(start: int, end: int, size: int) -> Iterator[tuple[Step | None, float]]:
    """The slices that take `[start:end]` from a text of that size."""
    if start == 0:
        yield Slice(0, end), 0.3 if end == 1 else 0.05
        yield Slice(0, end - size), 0.01 / (size - end)
    elif end == size:
        yield Slice(start - size, None), 0.03
        yield Slice(start, None), 0.02 / start
    else:
        yield Slice(start, end), 0.015 / start**0.5
        yield Slice(start - size, end - size), 0.006 / (size - end) ** 0.5
