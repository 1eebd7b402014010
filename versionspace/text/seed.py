"""The graph of all the programs that fit one example."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import localcontext
from itertools import pairwise

from versionspace.text.anchors import Anchors
from versionspace.text.bundles import Fit, Fixed, Pipelines
from versionspace.text.fit_dates import DateFitter
from versionspace.text.fit_numbers import NumberFitter
from versionspace.text.fit_text import copies, rewrites
from versionspace.text.graph import Edge, Graph
from versionspace.text.language import Input, Row
from versionspace.text.language.numerals import EXACT
from versionspace.text.overlaps import overlaps, word_edges

MAX_LENGTH = 20_000
"""Longer inputs can only be copied whole. Longer outputs are whole inputs and fixed text."""

_WHOLE_INPUT = 0.5
_INSIDE_WORD = 0.03
"""For a piece that meets fixed text inside a word: more often chance than intent."""
_ABUTTING = 0.3
"""For a piece that meets another inside a word, as in "alovelace"."""

_Node = tuple[int, bool]
"""A place in the output, and whether a piece has just ended there inside a word."""


def seed(inputs: Sequence[Input], row: Row, output: str) -> Graph:
    """The output must not be empty."""
    with localcontext(EXACT):
        fits = list(_fits(row, output))
    return assemble(inputs, output, fits)


def assemble(inputs: Sequence[Input], output: str, fits: Sequence[tuple[int, Fit]]) -> Graph:
    """Every way to write the output with fixed text and the fits, each under its input's index."""
    between_words = set(word_edges(output))
    # The more inputs there are, the likelier it is that one fits by chance.
    share = max(len(inputs), 1) ** -0.5
    after_piece = {fit.end for _, fit in fits} - between_words
    places = sorted({0, len(output), *(place for _, fit in fits for place in (fit.start, fit.end))})
    nodes = sorted([(place, False) for place in places] + [(place, True) for place in after_piece])
    numbers = {node: number for number, node in enumerate(nodes)}
    leaving: dict[_Node, list[Edge]] = {node: [] for node in nodes[:-1]}
    for column, (start, end, stages, prior) in fits:
        joints = {(start, False): 1 if start in between_words else _INSIDE_WORD}
        if start in after_piece:
            joints[start, True] = _ABUTTING
        for node, joint in joints.items():
            bundle = Pipelines(inputs[column], stages, prior * share * joint)
            leaving[node].append((numbers[end, end in after_piece], bundle))
    for start, end in pairwise(places):
        text, target = output[start:end], numbers[end, False]
        weight = sum(_log_fixed(output[at], at in between_words) for at in range(start, end))
        leaving[start, False].append((target, Fixed(text, weight)))
        if start in after_piece:
            leaving[start, True].append((target, Fixed(text, weight + math.log(_INSIDE_WORD))))
    return Graph(tuple(map(tuple, leaving.values())))


def _log_fixed(character: str, starts_word: bool) -> float:
    """Marks are nearly always fixed text, words sometimes, and numbers seldom."""
    if character.isdigit():
        return math.log(0.004 if starts_word else 0.15)
    if character.isalpha():
        return math.log(0.003 if starts_word else 0.2)
    return math.log(0.4)


def _fits(row: Row, output: str) -> Iterator[tuple[int, Fit]]:
    cells = {}
    for column, cell in enumerate(row):
        if cell and max(len(cell), len(output)) <= MAX_LENGTH:
            cells[column] = cell
        elif cell and (start := output.find(cell)) >= 0:
            yield column, Fit(start, start + len(cell), (), _WHOLE_INPUT)
    if not cells:
        return
    anchors = {column: Anchors(cell) for column, cell in cells.items()}
    for column, source, start, end in dict.fromkeys(overlaps(cells, output)):
        yield from ((column, fit) for fit in copies(anchors[column], source, start, end, output))
    numbers, dates = NumberFitter(output), DateFitter(output)
    for column, cell in cells.items():
        for fit in (*rewrites(cell, output), *numbers.fits(anchors[column]), *dates.fits(cell)):
            yield column, fit
