"""A text layer's runs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from layout.base.notes import Notes
from layout.design import Intent
from layout.design.style import Style
from layout.read import paints, paragraphs, styling, texts
from layout.read.layers import Layer, Rect
from layout.read.matrices import size_of
from layout.read.paints import Look
from layout.read.paragraphs import Case, TextRun
from layout.read.sketch.parts import Color, SketchLayer, TextAttributes

_ACROSS = {1: "end", 2: "center", 3: "justify"}
_DOWN = {1: "center", 2: "end"}
_CASES: dict[int, Case] = {1: "upper", 2: "lower"}
_SCRIPTS = {1: "super", -1: "sub"}
_WEIGHT_AXIS = "2003265652"
"""`wght`, as a number."""
_WEIGHTS = {
    "ultralight": 200,
    "extralight": 200,
    "semibold": 600,
    "demibold": 600,
    "extrabold": 800,
    "thin": 100,
    "light": 300,
    "medium": 500,
    "bold": 700,
    "heavy": 800,
    "black": 900,
}
"""By the word in a PostScript name. Those that hold another come first."""


def usual(node: SketchLayer) -> TextAttributes:
    runs = node.attributed_string.attributes
    longest = max(runs, key=lambda run: run.length, default=None)
    return longest.attributes if longest else node.style.text_style.encoded_attributes


def reworded(node: SketchLayer, words: str) -> SketchLayer:
    """An override's words take the first run's style, and a box that hugs them follows."""
    written, frame = node.attributed_string, node.frame
    runs = [run.model_copy(update={"length": 2 * len(words)}) for run in written.attributes[:1]]
    rect: Rect = frame.x, frame.y, frame.x + frame.width, frame.y + frame.height
    if node.text_behaviour == 0:
        rect = texts.refitted(rect, written.string, words, _type_style(usual(node), Style()))
    update = {
        "attributed_string": written.model_copy(update={"string": words, "attributes": runs}),
        "frame": frame.model_copy(update={"x": rect[0], "width": rect[2] - rect[0]}),
    }
    return node.model_copy(update=update)


def layer(
    node: SketchLayer, rect: Rect, intent: Intent, look: Look, tint: Color | None, notes: Notes
) -> Layer:
    if node.automatically_draw_on_underlying_path:
        paints.lost(notes, "text along a path, so these are straight", node.name)
    shared = Style(**styling.text_paint(look, size_of(rect), node.name, notes))
    shared = shared.but(vertical_align=_DOWN.get(node.style.text_style.vertical_alignment))
    runs = []
    for words, own in _stretches(node):
        if own.baseline_offset or own.font.attributes.feature_settings:
            paints.lost(notes, "shifts of the baseline, and Apple's font features", node.name)
        ink = styling.ink(look.fills) or own.color.tinted(tint).hex()
        style, case = _type_style(own, shared).but(color=ink), _CASES.get(own.transform)
        runs.append(TextRun(words, style, case, None, own.paragraph_style.paragraph_spacing))
    return paragraphs.text_layer(node.name, rect, runs, intent)


def _stretches(node: SketchLayer) -> Iterator[tuple[str, TextAttributes]]:
    words, done = node.attributed_string.string, 0
    places = texts.code_points(words)
    for run in sorted(node.attributed_string.attributes, key=lambda run: run.location):
        end = max(done, places[min(run.location + run.length, len(places) - 1)])
        yield words[done:end], run.attributes
        done = end
    if done < len(words) or not node.attributed_string.attributes:
        yield words[done:], usual(node)


def _type_style(own: TextAttributes, shared: Style) -> Style:
    font, paragraph = own.font.attributes, own.paragraph_style
    family, _, face = font.name.lstrip(".").partition("-")
    struck = "line-through" if own.strikethrough_style else None
    # A PostScript name is the family's without its spaces.
    family = family.removesuffix("MT").removesuffix("PS")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", family)
    named = next((weight for word, weight in _WEIGHTS.items() if word in face.lower()), 400)
    return shared.but(
        font_family=spaced.replace("Ping Fang", "PingFang") or None,
        font_size=round(font.size, 2) or None,
        font_weight=min(1000, max(1, round(font.variation.get(_WEIGHT_AXIS, named)))),
        italic="Italic" in face or "Oblique" in face,
        letter_spacing=round(own.kerning or 0, 2),
        decoration="underline" if own.underline_style else struck,
        script=_SCRIPTS.get(own.superscript),
        line_height=paragraph.maximum_line_height or paragraph.minimum_line_height or None,
        text_align=_ACROSS.get(paragraph.alignment),
    )
