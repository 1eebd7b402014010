"""From the runs of a text to a layer, or to one for each paragraph if those differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from layout.design import Intent, View
from layout.design.style import Mark, Style
from layout.read import texts
from layout.read.layers import Layer, Rect
from layout.tree.legibility import LINE_HEIGHT
from layout.tree.text import TextMetrics

Case = Literal["upper", "lower", "title"]

_MOST = 200
"""A text of more paragraphs stays whole."""
_SCALES = sorted((percent / 100 for percent in range(70, 131, 3)), key=lambda each: abs(each - 1))
"""How much wider the design's font may run than the one that stands in for it."""
_PITCHES, _USUAL_PITCH = (0.9, 1.3), 1.05
"""How high a font sets its lines where nothing is stated, as a share of our own default."""
_BREAK = re.compile("\r\n|[\n\r\u2029]")
_PLAIN = Style()
_OF_RUNS = (
    "color",
    "font_family",
    "font_size",
    "font_weight",
    "italic",
    "letter_spacing",
    "decoration",
    "script",
    "small_caps",
    "font_features",
)
_OF_THE_WHOLE = ("opacity", "blur", "blend")
_LIST_INDENT_EM = 1.5
_ITEM = Intent(across=(0, 1), down=(0, 0), placed="column")


class TextRun(NamedTuple):
    """As the tool stores it, where a line separator does not end a paragraph."""

    words: str
    style: Style
    case: Case | None = None
    link: str | None = None
    space_after: float = 0
    """Between its paragraph and the next."""


class Item(NamedTuple):
    """What makes a paragraph part of a list."""

    is_numbered: bool
    depth: int = 1


def text_layer(
    name: str,
    rect: Rect,
    runs: Sequence[TextRun],
    intent: Intent,
    items: Sequence[Item | None] = (),
) -> Layer:
    """`runs` has at least one. `items` are by paragraph."""
    runs = list(_cased(runs))
    whole, paragraphs = _joined(name, rect, runs, intent), _paragraphs(runs)
    usual = whole.style
    if usual.max_lines or not usual.font_size or not whole.text or len(paragraphs) > _MOST:
        return whole
    parts = [_joined("Paragraph", rect, each, _ITEM) for each in paragraphs]
    spaces = [*(each[0].space_after for each in paragraphs[:-1]), 0]
    settings = {_setting(part.style) for part in parts if part.text}
    if len(settings) == 1 and not any(items) and min(spaces) == 0:
        whole.marks = _spaced(whole, runs, spaces)
        if not usual.line_height and not usual.vertical_align:
            whole.style = usual.but(line_height=_natural_line_height(whole))
        return whole
    _list(parts, items)
    _stack(parts, spaces, rect, wraps=intent.width != "hug")
    frame = rect[0], min(rect[1], parts[0].rect[1]), rect[2], max(rect[3], parts[-1].rect[3])
    style = Style(**{field: getattr(usual, field) for field in _OF_THE_WHOLE})
    return Layer(name, frame, None, style, intent=intent, children=[p for p in parts if p.text])


def _spaced(text: Layer, runs: Sequence[TextRun], spaces: Sequence[float]) -> tuple[Mark, ...]:
    """Its marks, with one on each break that has room after it."""
    breaks = _BREAK.finditer("".join(run.words for run in runs))
    marks = list(text.marks)
    for at, space in zip((each.end() - 1 for each in breaks), spaces, strict=False):
        if space:
            for mark in [mark for mark in marks if mark.start <= at < mark.end]:
                marks.remove(mark)
                marks += (m for m in (mark.but(end=at), mark.but(start=at + 1)) if m.start < m.end)
            marks.append(Mark(start=at, end=at + 1, style=Style(space_after=space)))
    return tuple(sorted(marks, key=lambda mark: mark.start))


def _natural_line_height(text: Layer) -> float | None:
    """The font's own, if the box was drawn around its lines."""
    pitch = LINE_HEIGHT * (text.style.font_size or 1)
    room = text.rect[3] - text.rect[1] - sum(mark.style.space_after for mark in text.marks)
    wraps = text.intent.width != "hug"
    [count] = _line_counts([text], [pitch], room / _USUAL_PITCH, wraps=wraps)
    return round(room / count, 2) if _PITCHES[0] < room / count / pitch < _PITCHES[1] else None


def _cased(runs: Sequence[TextRun]) -> Iterator[TextRun]:
    before = " "
    for run in runs:
        words = run.words
        if run.case == "title":
            words = re.sub(r"(?<=\s)\w", lambda letter: letter[0].upper(), before + words)[1:]
        elif run.case:
            words = words.upper() if run.case == "upper" else words.lower()
        before = words[-1:] or before
        yield run._replace(words=words)


def _joined(name: str, rect: Rect, runs: Sequence[TextRun], intent: Intent) -> Layer:
    text = texts.plain_text("".join(run.words for run in runs))
    worded = [run for run in runs if run.words.strip()] or runs
    usual = max(worded, key=lambda run: len(run.words)).style
    # A mark can add to the text's style, but can't take away from it.
    lacking = (f for f in _OF_RUNS if any(not getattr(run.style, f) for run in worded))
    usual = usual.but(**{field: getattr(_PLAIN, field) for field in lacking})
    links = {run.link for run in worded}
    link = links.pop() if len(links) == 1 else None
    marks, start = [], 0

    def marking(run: TextRun) -> tuple[Style, str | None]:
        own = {f: v for f in _OF_RUNS if (v := getattr(run.style, f)) != getattr(usual, f)}
        return Style(**own), None if link else run.link

    for (style, own_link), alike in groupby(runs, marking):
        end = start + sum(len(run.words) for run in alike)
        if (own_link or style != _PLAIN) and start < min(end, len(text)):
            marks.append(Mark(start=start, end=min(end, len(text)), style=style, link=own_link))
        start = end
    return Layer(name, rect, None, usual, text or None, tuple(marks), link=link, intent=intent)


def _paragraphs(runs: Sequence[TextRun]) -> list[list[TextRun]]:
    found: list[list[TextRun]] = [[]]
    for run in runs:
        for place, words in enumerate(_BREAK.split(run.words)):
            found += [[]] if place else []
            # An empty paragraph is set as the break that ends it is.
            found[-1] = [*(each for each in found[-1] if each.words), run._replace(words=words)]
    while len(found) > 1 and not any(run.words.strip() for run in found[-1]):
        found.pop()
    return found


def _setting(style: Style) -> tuple[object, ...]:
    return style.text_align, style.line_height or style.font_size


def _list(parts: Sequence[Layer], items: Sequence[Item | None]) -> None:
    counts: dict[int, int] = {}
    for part, item in zip(parts, items, strict=False):
        counts = {depth: n for depth, n in counts.items() if item and depth <= item.depth}
        if item:
            counts[item.depth] = counts.get(item.depth, 0) + 1 if item.is_numbered else 0
            marker = f"{counts[item.depth]}." if item.is_numbered else "\N{BULLET}"
            left, top, right, bottom = part.rect
            left += item.depth * _LIST_INDENT_EM * (part.style.font_size or 0)
            part.name, part.rect = "Item", (min(left, right), top, right, bottom)
            part.style = part.style.but(marker=marker)


def _stack(parts: Sequence[Layer], spaces: Sequence[float], rect: Rect, *, wraps: bool) -> None:
    room = rect[3] - rect[1] - sum(spaces)
    pitches = [p.style.line_height or LINE_HEIGHT * (p.style.font_size or 1) for p in parts]
    counts = _line_counts(parts, pitches, room, wraps=wraps)
    filled = sum(count * pitch for count, pitch in zip(counts, pitches, strict=True))
    if (
        not any(part.style.line_height for part in parts)
        and _PITCHES[0] < room / filled < _PITCHES[1]
    ):
        pitches, filled = [pitch * room / filled for pitch in pitches], room  # The font's own.
    y = rect[1] + (room - filled) * texts.LEADS.get(parts[0].style.vertical_align or "", 0)
    unset = {field: getattr(_PLAIN, field) for field in (*_OF_THE_WHOLE, "vertical_align")}
    for part, count, pitch, space in zip(parts, counts, pitches, spaces, strict=True):
        part.rect = part.rect[0], y, part.rect[2], y + count * pitch
        part.style = part.style.but(**unset, line_height=round(pitch, 2))
        y += count * pitch + space


def _line_counts(
    parts: Sequence[Layer], pitches: Sequence[float], room: float, *, wraps: bool
) -> list[int]:
    """The file does not say where lines break, but its box says how many there are in all."""
    views = (
        View("", (0, 0, 0, 0), text=p.text or " ", style=p.style, marks=p.marks) for p in parts
    )
    metrics = [TextMetrics(view, (view.style or _PLAIN).font_size or 1) for view in views]
    if not wraps:
        return [len(each.paragraphs) for each in metrics]

    def at(scale: float) -> list[int]:
        widths = ((part.rect[2] - part.rect[0]) / scale for part in parts)
        return [each.lines(width) for each, width in zip(metrics, widths, strict=True)]

    def fills(counts: Sequence[int]) -> bool:
        height = sum(count * pitch for count, pitch in zip(counts, pitches, strict=True))
        return abs(height - room) < min(pitches) / 2

    return next(filter(fills, map(at, _SCALES)), None) or at(1)
