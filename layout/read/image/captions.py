"""Making a control and the text that was found in it into one view."""

from __future__ import annotations

import math
from itertools import combinations

from layout.design import Intent
from layout.read.layers import Layer, common


def absorb(control: Layer, density: float) -> None:
    """A lone caption becomes a button's or a field's own text."""
    texts = [child for child in control.children if child.kind == "text"]
    if texts:
        control.name = " ".join([*(texts[0].text or "").split()[:3], control.name])
    if texts and len(control.children) == 1:
        _take(control, texts[0], density)
    elif control.children and control.kind == "input":
        _frame(control, texts, density)


def _take(control: Layer, caption: Layer, density: float) -> None:
    """The control's padding puts the text where it was."""
    left, top = (caption.rect[side] - control.rect[side] for side in (0, 1))
    right, bottom = (control.rect[side] - caption.rect[side] for side in (2, 3))
    if abs(top - bottom) <= 4 * density:
        top = bottom = min(top, bottom)
    side = min(left, right)
    if control.kind == "input":
        across, padding = "start", (left, top, side, bottom)
        control.tag = "textarea" if bottom > top + 20 * density else None
    elif abs(left - right) > 4 * density:
        across, padding = "start" if left < right else "end", (side, top, side, bottom)
    elif side > 32 * density:  # A wide button must be able to shrink.
        across, padding = "center", (8 * density, top, 8 * density, bottom)
    else:
        across, padding = "center", (side, top, side, bottom)
        control.intent = Intent(width="hug")
    type_style = caption.style.model_dump(exclude_defaults=True)
    control.style = control.style.but(**type_style | {"padding": padding, "text_align": across})
    control.text, control.children = caption.text, []


def _frame(control: Layer, texts: list[Layer], density: float) -> None:
    """A field can hold nothing, so it becomes a frame around its icons and a bare field."""
    left, top, right, bottom = control.rect
    if texts:
        field = texts[0]
    else:
        leading = [
            child.rect[2] for child in control.children if child.rect[2] < (left + right) / 2
        ]
        start = min(max(leading, default=left) + 8 * density, right - 1)
        field = Layer("", (start, top, start + 1, bottom))
        control.children.append(field)
    trailing = [child.rect[0] for child in control.children if child.rect[0] >= field.rect[2]]
    end = max(min(trailing, default=right) - 8 * density, field.rect[2])
    field.rect = field.rect[0], field.rect[1], end, field.rect[3]
    field.kind, field.name, field.intent = "input", control.name, Intent()
    control.kind, control.name = "container", "field frame"


def paragraph(lines: list[str], widths: list[int]) -> str:
    """A line that ends although the next word would have fitted was broken on purpose."""
    text = lines[0]
    for before, line, width in zip(widths, lines[1:], widths[1:], strict=False):
        word = width * (len(line.partition(" ")[0]) + 2) / max(len(line), 1)
        text += ("\n" if before + 1.3 * word < max(widths) else " ") + line
    return text.strip()


def separate(texts: list[Layer]) -> None:
    """A title and the line under it may be set closer than their usual line heights allow."""
    for upper, lower in combinations(sorted(texts, key=lambda each: each.rect[1]), 2):
        if not (shared := common(upper.rect, lower.rect)):
            continue
        excess = math.ceil((shared[3] - shared[1]) / 2)
        heights = [each.rect[3] - each.rect[1] for each in (upper, lower)]
        if shared[2] - shared[0] < shared[3] - shared[1] or excess > 0.2 * min(heights):
            if 0 < (across := shared[2] - shared[0]) < 0.3 * min(heights):  # Side by side.
                first = min(upper, lower, key=lambda each: each.rect[0])
                first.rect = *first.rect[:2], first.rect[2] - across, first.rect[3]
            continue
        for layer, height, way in zip((upper, lower), heights, (-1, 1), strict=True):
            left, top, right, bottom = layer.rect
            if layer.style.line_height == height:  # One line: its letters stay where they are.
                layer.style = layer.style.but(line_height=height - 2 * excess)
                layer.rect = left, top + excess, right, bottom - excess
            else:
                layer.rect = left, top + way * excess, right, bottom + way * excess


def lift_labels(siblings: list[Layer]) -> None:
    """A label that sits in a field's top border goes above the field, which makes room for it."""
    for field in (each for each in siblings if each.kind == "input"):
        for label in (each for each in siblings if each.kind == "text"):
            left, top, right, bottom = label.rect
            if common(label.rect, field.rect) and top < field.rect[1] < bottom:
                rise = min((bottom - field.rect[1]) // 2, (bottom - top) // 3)
                label.rect = left, top - rise, right, bottom - rise
                field.rect = field.rect[0], min(bottom - rise, field.rect[3] - 1), *field.rect[2:]
