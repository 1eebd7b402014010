"""Finding the stretches that an output shares with its inputs, and ignoring idle inputs."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_THOROUGH_INPUTS = 3
"""So many inputs, those with the longest overlaps, may give characters from inside their words."""
_THOROUGH_PAIRS = 20_000
"""Nor may one whose length times the output's is greater."""
_MAX_REPEATS = 24
_MAX_PER_START = 16
_BUDGET = 600
"""The most overlaps that are kept, longest first. One in a long input counts as several."""
_LONG_INPUT = 2000
_EDGE_CUTS = 4
"""Part of an overlap may be chance, so it is also cut at so many word edges from either end."""


class Overlap(NamedTuple):
    """`output[start:end]` also stands in the input of that column, from `source` on."""

    column: int
    source: int
    start: int
    end: int


def fold(text: str) -> str:
    """Lower case, with every character staying in its place."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(c.lower()[0] for c in text)


@lru_cache(maxsize=512)
def word_edges(text: str) -> tuple[int, ...]:
    """Where runs of letters, digits and spaces begin and end, and around each other character."""
    runs = [match.start() for match in re.finditer(r"[^\W\d_]+|\d+|\s+|.", text)]
    humps = [match.start() for match in re.finditer(r"(?<=[a-z])[A-Z]", text)]
    return (*sorted(runs + humps), len(text))


def overlaps(cells: Mapping[int, str], output: str) -> Iterator[Overlap]:
    """The stretches of the output that could have been copied, whatever their case."""
    closeness = {column: _closeness(cell, output) for column, cell in cells.items()}
    closest = sorted(cells, key=lambda column: -closeness[column])[:_THOROUGH_INPUTS]
    found: list[Overlap] = []
    for column, cell in cells.items():
        thorough = column in closest and len(cell) * len(output) <= _THOROUGH_PAIRS
        search = _from_anywhere if thorough else _from_word_starts
        found += search(column, cell, output)
    if len(cells) > _THOROUGH_INPUTS:
        found = _without_strays(found, cells, output)

    def promise(overlap: Overlap) -> tuple[int, bool, int]:
        column, source, start, end = overlap
        return start - end, _is_inside_word(cells[column], source), source

    taken: Counter[int] = Counter()
    spent = 0
    for overlap in sorted(found, key=promise):
        taken[overlap.start] += 1
        if taken[overlap.start] <= _MAX_PER_START and spent < _BUDGET:
            for shorter in _with_shorter(overlap, output):
                spent += 1 + len(cells[overlap.column]) // _LONG_INPUT
                yield shorter


def _without_strays(found: list[Overlap], cells: Mapping[int, str], output: str) -> list[Overlap]:
    """Among many inputs, any letter or two turn up somewhere by chance.

    Keep those only if they begin or end a word of their input, and if they make up a word of the
    output alone, with other initials, or with something longer.
    """
    long = [each for each in found if each.end - each.start > 2]
    edges = word_edges(output)
    joints = {*edges, *(each.start for each in long), *(each.end for each in long)}
    for start, end in pairwise(edges):
        if end - start <= 3 and not output[start:end].islower():
            joints.update(range(start, end))
    short = []
    for column, source, start, end in found:
        if end - start > 2 or start not in joints:
            continue
        if not all(_is_inside_word(cells[column], at) for at in (source, source + end - start)):
            stops = (stop for stop in range(start + 1, end + 1) if stop in joints)
            short += [Overlap(column, source, start, stop) for stop in stops]
    return long + short


def _is_inside_word(text: str, place: int) -> bool:
    edges = word_edges(text)
    return edges[bisect_left(edges, place)] != place


def _closeness(cell: str, output: str) -> int:
    cell, output = fold(cell), fold(output[:200])
    return sum(
        output[i : i + size] in cell for size in (2, 4) for i in range(len(output) - size + 1)
    )


def _from_anywhere(column: int, cell: str, output: str) -> Iterator[Overlap]:
    source, target = fold(cell), fold(output)
    places: dict[str, list[int]] = {}
    for place, character in enumerate(source):
        places.setdefault(character, []).append(place)
    for start, character in enumerate(target):
        for place in places.get(character, ()):
            if not (place and start and source[place - 1] == target[start - 1]):
                size = _shared(source, place, target, start)
                if size > 1 or character.isalnum() or len(output) == 1:
                    yield Overlap(column, place, start, start + size)


def _from_word_starts(column: int, cell: str, output: str) -> Iterator[Overlap]:
    source, target = fold(cell), fold(output)
    by_initial = len(cell) * len(output) <= _THOROUGH_PAIRS
    starts: dict[str, list[int]] = {}
    for start, end in pairwise(word_edges(output)):
        # The first few letters of a word may be initials, as in "AL" and "alovelace".
        for place in range(start, min(end, start + 3) if by_initial else start + 1):
            starts.setdefault(target[place : place + 1 if by_initial else end], []).append(place)
    covered: dict[int, int] = {}  # By shift between the texts: where the last overlap ended.
    repeats: Counter[str] = Counter()
    for place, end in pairwise(word_edges(cell)):
        key = source[place : place + 1 if by_initial else end]
        repeats[key] += 1
        if not key[0].isalnum() or repeats[key] > _MAX_REPEATS:
            continue
        for start in starts.get(key, ())[:_MAX_REPEATS]:
            if covered.get(place - start, 0) <= start:
                covered[place - start] = start + _shared(source, place, target, start)
                back = _shared_symbols(source[max(0, place - 3) : place], target[:start])
                yield Overlap(column, place - back, start - back, covered[place - start])


def _shared(source: str, place: int, target: str, start: int) -> int:
    """How far two texts agree from the given places on."""
    size, maximum = 0, min(len(source) - place, len(target) - start)
    for stride in (64, 1):
        while size + stride <= maximum and source.startswith(
            target[start + size : start + size + stride], place + size
        ):
            size += stride
    return size


def _shared_symbols(source: str, target: str) -> int:
    """How many marks, such as an opening bracket, both texts end with."""
    size = 0
    for mine, theirs in zip(reversed(source), reversed(target), strict=False):
        if mine != theirs or mine.isalnum():
            break
        size += 1
    return size


def _with_shorter(overlap: Overlap, output: str) -> Iterator[Overlap]:
    column, source, start, end = overlap
    edges = word_edges(output)
    inner = edges[bisect_left(edges, start + 1) : bisect_left(edges, end)]
    cuts = {*inner[:_EDGE_CUTS], *inner[-_EDGE_CUTS:]}
    # Inside a word another piece must follow at once, and a letter or two may belong to that.
    starts = {start, *cuts, *((start + 1, start + 2) if _is_inside_word(output, start) else ())}
    ends = {end, *cuts, *((end - 1, end - 2) if _is_inside_word(output, end) else ())}
    for first in sorted(starts):
        for last in sorted(ends):
            if first < last and _is_worth_copying(output, first, last):
                yield Overlap(column, source + first - start, first, last)


def _is_worth_copying(output: str, start: int, end: int) -> bool:
    """Marks, and the spaces between pieces, are better written as fixed text."""
    if (start > 0 and output[start].isspace()) or (end < len(output) and output[end - 1].isspace()):
        return False
    return end - start == len(output) or any(map(str.isalnum, output[start:end]))
