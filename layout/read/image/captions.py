"""Making a control and the text that was found in it into one view."""

from __future__ import annotations

from layout.design import Intent
from layout.read.layers import Layer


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
    lettering = caption.style.model_dump(exclude_defaults=True)
    control.style = control.style.but(**lettering | {"padding": padding, "text_align": across})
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
