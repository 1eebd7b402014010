"""The pieces that copy text from an input."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from versionspace.text.anchors import Anchors, slices
from versionspace.text.bundles import Cuts, Fit, Options, Stage, Steps, grouped, only
from versionspace.text.language import Case, Every, Field, Match, Pad, Replace, Step, Trim
from versionspace.text.overlaps import fold

_CASES: tuple[tuple[Step | None, float], ...] = (
    (None, 1),
    (Case("upper"), 0.12),
    (Case("lower"), 0.12),
    (Case("title"), 0.1),
    (Case("sentence"), 0.02),
)
_GATHERED = {
    "<digit>": 0.02,
    "<initial>": 0.02,
    "<capital>": 0.02,
    "<chunk>": 0.01,
    "<code>": 0.005,
    "<hump>": 0.003,
}
_NEXT = ("<word>", "<chunk>", "<number>", "<digits>")
_MAX_MARKS = 5
_LOOKAHEAD = 100
_WIDEST_PADDING = 100
_TRIM = only(Trim())


def copies(anchors: Anchors, source: int, start: int, end: int, output: str) -> Iterator[Fit]:
    """The ways to copy `output[start:end]` from the text that begins at `source`."""
    stop = source + end - start
    if (cases := _cases(anchors.text[source:stop], output[start:end])) is None:
        return
    is_whole = stop - source == len(anchors.text) and not anchors.text[0].isspace()
    pad = _padding(output, start, end) if is_whole else None
    for stages, prior in _selections(anchors, source, stop):
        yield Fit(start, end, (*stages, cases), prior)
        if pad:
            yield Fit(end - pad.width, end, (*stages, cases, only(pad)), prior * 0.05)


def _padding(output: str, start: int, end: int) -> Pad | None:
    """For the zeros before a stretch, or the spaces with which the output begins."""
    if not start or (fill := output[start - 1]) not in "0 ":
        return None
    first = max(len(output[:start].rstrip(fill)), end - _WIDEST_PADDING)
    return Pad(end - first, fill) if first < start and (fill == "0" or first == 0) else None


def _selections(
    anchors: Anchors, start: int, end: int
) -> Iterator[tuple[tuple[Stage, ...], float]]:
    text = anchors.text
    if named := list(anchors.stretches(start, end)):
        yield (Options(named),), 1
    for first, last in anchors.enclosing(start, end):
        if around := list(anchors.stretches(first, last)):
            yield (Options(around), Options(slices(start - first, end - first, last - first))), 0.5
    exact = Cuts(anchors.positions(start, start), anchors.positions(end, end))
    if text[start].isspace() or text[end - 1].isspace():
        yield (exact,), 0.1
        return
    # With trimming, a position may just as well lie on the far side of the spaces around.
    starts = anchors.positions(len(text[:start].rstrip()), start)
    ends = anchors.positions(end, len(text) - len(text[end:].lstrip()))
    yield (Cuts(starts, ends), _TRIM), 0.1
    yield (exact,), 0.02
    if start:
        rest = text[start : end + _LOOKAHEAD]
        following: list[Step] = [Match(kind, 0) for kind in _NEXT]
        following += [Field(mark, 0) for mark in anchors.marks_around(0, end)]
        fitting = grouped([(step, 0.03) for step in following], rest).get(text[start:end])
        if fitting:
            yield (anchors.rest(start), fitting), 1


def rewrites(cell: str, output: str) -> Iterator[Fit]:
    """The ways to gather or replace things all through an input, however many there are."""
    target = fold(output)
    glues = ["", *list(dict.fromkeys(re.findall(r"[\W_]|[.,;] ", output)))[:_MAX_MARKS]]
    glues += [glue for glue in (". ", ", ", "; ") if glue in output]
    marks = list(dict.fromkeys(re.findall(r"[\W_]", cell)))[:_MAX_MARKS]
    steps: list[tuple[Step | None, float]] = [
        (Every(kind, glue), prior if glue in ("", " ") else prior / 2)
        for kind, prior in _GATHERED.items()
        for glue in glues
    ]
    steps += [(Replace(mark, glue), 0.02) for mark in marks for glue in glues if glue != mark]
    steps += _word_swaps(cell, output)
    for text, fitting in grouped(steps, cell).items():
        start = target.find(fold(text))
        end = start + len(text)
        if start >= 0 and text and (cases := _cases(text, output[start:end])):
            # Where plain copying does as well, nothing speaks for a rewrite.
            yield Fit(start, end, (fitting, cases), 0.01 if text in cell else 1)
    yield from _regrouped_digits(cell, output)


def _word_swaps(cell: str, output: str) -> list[tuple[Step | None, float]]:
    """Find and replace, where that alone turns the input into the output."""
    words, written = re.split(r"(\w+)", cell), re.split(r"(\w+)", output)
    if len(words) != len(written) or len(words) <= 3:
        return []
    swaps = {pair for pair in zip(words, written, strict=True) if pair[0] != pair[1]}
    return [(Replace(*swaps.pop()), 0.0003)] if len(swaps) == 1 else []


def _regrouped_digits(cell: str, output: str) -> Iterator[Fit]:
    """Groups of a long number's digits, whatever stands between them, as in telephone numbers."""
    digits = Every("<digit>")(cell) or ""
    if not 7 <= len(digits) <= 20:
        return
    for group in re.finditer(r"\d{2,}", output):
        source = digits.find(group[0])
        if source >= 0 and group[0] != digits:
            stage = Options(slices(source, source + len(group[0]), len(digits)))
            yield Fit(*group.span(), (only(Every("<digit>")), stage), 0.02)


def _cases(source: str, target: str) -> Steps | None:
    fitting = tuple((case(source) if case else source) == target for case, _ in _CASES)
    return _case_options(fitting) if any(fitting) else None


@cache
def _case_options(fitting: tuple[bool, ...]) -> Steps:
    # A change of case that changes nothing here is still possible, but hardly likely.
    doubt = 0.1 if fitting[0] else 1
    chosen = (each for each, fits in zip(_CASES, fitting, strict=True) if fits)
    return Options((case, prior * doubt if case else prior) for case, prior in chosen)
