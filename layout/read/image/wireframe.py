"""From a sketch's wobbly components to a tidy page."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from layout.base.notes import Notes
from layout.design import Design
from layout.design.style import Style
from layout.read.image.align import clusters
from layout.read.image.boxes import Array, as_boxes
from layout.read.image.handwriting import Drawn
from layout.read.layers import Layer, to_design
from layout.tree import legibility

_MARGIN, _GRID, _CONTROL, _LINE = 24, 8, 40, 24
_ICON = 56
"""A picture up to this wide is an icon or a portrait."""
_LETTERS = 22
"""How high a line of handwriting is taken to be, in dp."""
_WIDTHS = (312, 1232)

_BODY = Style(color="#1f2430", font_family="Arial, sans-serif", font_size=16, line_height=_LINE)
_FIELD = _BODY.but(
    background="#ffffff", border_color="#a9b0bf", border_width=1, radius=6, padding=(12, 8, 12, 8)
)
_LOOKS = {
    "Button": _BODY.but(
        background="#3457d5",
        color="#ffffff",
        font_weight=700,
        radius=6,
        padding=(16, 8, 16, 8),
        text_align="center",
    ),
    "ComboBox": _FIELD,
    "Heading": _BODY.but(font_size=28, line_height=_CONTROL, font_weight=700),
    "Image": Style(background="#dfe3ec", radius=(6,) * 4),
    "Link": _BODY.but(color="#3457d5", decoration="underline"),
    "Paragraph": _BODY.but(color="#565e70"),
    "TextBox": _FIELD,
}
_KINDS = {"Button": "button", "ComboBox": "input", "TextBox": "input", "Image": "image"}
_TOGGLES = ("CheckBox", "RadioButton")
_UNREAD = "Some writing could not be read, so these say what they are: {}."
_FILLER = (
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut "
    "labore et dolore magna aliqua. "
)


def tidy(drawn: Sequence[Drawn], notes: Notes) -> Design:
    """Components get standard sizes, and keep their order and whatever nearly lined up."""
    rough = as_boxes([each.box for each in drawn])
    rough -= np.tile(rough[:, :2].min(0), 2)
    heights = [each.letters for each in drawn if each.text and each.label != "Heading"]
    scale = _LETTERS / np.median(heights) if heights else 640 / rough.max()
    rough *= float(np.clip(scale, *(np.array(_WIDTHS) / max(rough[:, 2].max(), 1))))

    # A field is for several lines if it is far higher than the controls around it.
    controls = [each.label in ("Button", "TextBox", "ComboBox") for each in drawn]
    usual = (rough[:, 3] - rough[:, 1])[controls].min(initial=np.inf) if sum(controls) > 1 else 0
    tall = max(2 * _CONTROL, 1.6 * usual)
    layers = [_layer(each, box, tall, notes) for each, box in zip(drawn, rough, strict=True)]
    sizes = np.array([layer.rect[2:] for layer in layers], dtype=float)
    _equalise(sizes, [each.label for each in drawn], [layer.kind for layer in layers])
    tops = _down(rough, sizes[:, 1])
    lefts = _across(rough, sizes, tops, [layer.kind for layer in layers])
    for layer, left, top, (width, height) in zip(layers, lefts, tops, sizes, strict=True):
        layer.rect = left + _MARGIN, top + _MARGIN, left + width + _MARGIN, top + height + _MARGIN
    width, height = (as_boxes([layer.rect for layer in layers])[:, 2:].max(0) + _MARGIN).tolist()
    page = Layer("page", (0, 0, max(width, 360), height), "container", Style(background="#ffffff"))
    page.children = sorted(layers, key=lambda each: (each.rect[1] + each.rect[3], each.rect[0]))
    return to_design(page, 1, notes)


def _gridded(length: float) -> int:
    return max(round(length / _GRID), 1) * _GRID


def _layer(drawn: Drawn, box: Array, tall: float, notes: Notes) -> Layer:
    """At the origin, with its tidy size."""
    label, words = drawn.label, drawn.text
    kind = _KINDS.get(label, "toggle" if label in _TOGGLES else "text")
    style = _LOOKS.get(label, _BODY)
    width, height = map(_gridded, box[2:] - box[:2])
    if label == "Paragraph":
        width = max(width, 120)
        if sum(map(str.isalpha, words)) < 12 and not drawn.typed:  # Rules or squiggles.
            room = int(max(round(height / _LINE), 2) * width / 9)
            words = (_FILLER * 40)[:room].rpartition(" ")[0].rstrip(",.") + "."
    elif not words and kind in ("text", "button", "toggle"):
        words = "Option" if kind == "toggle" else label
        notes.add(_UNREAD, words)

    needed = math.ceil(legibility.ems(words) * 0.9 * (style.font_size or 0))
    if label == "Paragraph":
        height = _LINE * math.ceil(needed / (width - 24))
    elif kind in ("text", "toggle"):
        width, height = needed + 28 * (kind == "toggle"), int(style.line_height or _LINE)
    elif kind == "image":
        if max(width, height) <= _ICON + 2 * _GRID:
            width = height = _LINE if min(width, height) < _CONTROL else _CONTROL
    else:
        width = max(width, _gridded(needed + 36 + 24 * (label == "ComboBox")))
        height = height if label == "TextBox" and height > tall else _CONTROL
    name = (
        words if kind == "text" and label != "Paragraph" else f"{words * (kind != 'text')} {label}"
    )
    layer = Layer(name, (0, 0, width, height), kind, style, words or None)
    layer.link = "#" if label == "Link" else None
    layer.tag = "textarea" if label == "TextBox" and height > _CONTROL else None
    layer.widget = {"ComboBox": "Spinner", "RadioButton": "RadioButton"}.get(label)
    return layer


def _equalise(sizes: Array, labels: list[str], kinds: list[str | None]) -> None:
    """Like components that were drawn at about one size get exactly one."""
    sorts = np.array(
        [label if label == "Paragraph" else kind for label, kind in zip(labels, kinds, strict=True)]
    )
    for sort, axis in ("input", 0), ("button", 0), ("image", 0), ("image", 1), ("Paragraph", 0):
        alike = np.flatnonzero(sorts == sort)
        for members in clusters(np.log(sizes[alike, axis]), 0.3):
            sizes[alike[members], axis] = sizes[alike[members], axis].max()


def _down(rough: Array, heights: Array) -> Array:
    """Components side by side share a middle or, if one is much higher, a top."""
    tops = np.zeros(len(rough))
    anchors = rough[:, 1] + np.minimum(rough[:, 3] - rough[:, 1], 1.6 * _LETTERS) / 2
    placed: list[int] = []
    for row in _lines(anchors, 0.9 * _LETTERS, rough[:, ::2]):
        level = heights[row][heights[row] <= _CONTROL].max(initial=0)
        drops = np.maximum(level - heights[row], 0) / 2
        above = [
            each
            for each in placed
            if rough[each, 3] - 0.4 * _LETTERS < rough[row, 1].min()
            or _overlap(rough[:, ::2], each, row)
        ]
        top = max((tops[each] for each in placed), default=0.0)
        if above:
            gap = rough[row, 1].min() - rough[above, 3].max()
            top = max(
                top, (tops + heights)[above].max() + (8 if gap < 12 else 16 if gap < 36 else 32)
            )
        tops[row] = top + drops
        placed += row.tolist()
    return tops


def _across(rough: Array, sizes: Array, tops: Array, kinds: list[str | None]) -> Array:
    """Components above each other share a start, and what was drawn in the middle stays there."""
    lefts, widths = np.zeros(len(rough)), sizes[:, 0]
    spans = np.column_stack([tops, tops + sizes[:, 1]])
    placed: list[int] = []
    for column in _lines(rough[:, 0], 1.5 * _LETTERS, spans):
        before = [each for each in placed if _overlap(spans, each, column)]
        drawn = _gridded(np.median(rough[column, 0])) if placed else 0
        lefts[column] = max(drawn, (lefts + widths)[before].max(initial=-16) + 16)
        placed += column.tolist()

    width, drawn_width = (lefts + widths).max(), rough[:, 2].max()
    for each, kind in enumerate(kinds):
        others = np.delete(np.arange(len(rough)), each)
        neighbours = others[
            (spans[others, 0] < spans[each, 1]) & (spans[others, 1] > spans[each, 0])
        ]
        before, after = rough[each, 0], drawn_width - rough[each, 2]
        alone = not len(neighbours) and (lefts == lefts[each]).sum() < 3
        is_icon = kind == "image" and widths[each] <= _ICON
        stretches = not is_icon and (
            kind in ("input", "button", "image") or sizes[each, 1] > _CONTROL
        )
        if after < 1.5 * _LETTERS and stretches and (lefts[neighbours] < lefts[each]).all():
            widths[each] = width - lefts[each]
        elif alone and lefts[each] and abs(before - after) < 0.14 * drawn_width:
            lefts[each] = (width - widths[each]) // 2
    return lefts


def _lines(values: Array, tolerance: float, spans: Array) -> list[Array]:
    """Clusters in rising order, split where two members would land on each other."""
    lines: list[list[int]] = []
    for members in clusters(values, tolerance):
        lines.append([])
        for each in members.tolist():
            if _overlap(spans, each, np.array(lines[-1], dtype=int), slack=_GRID):
                lines.append([])
            lines[-1].append(each)
    return list(map(np.array, lines))


def _overlap(spans: Array, one: int, others: Array, slack: float = 0) -> bool:
    shared = np.minimum(spans[others, 1], spans[one, 1]) - np.maximum(
        spans[others, 0], spans[one, 0]
    )
    return bool((shared > slack).any())
