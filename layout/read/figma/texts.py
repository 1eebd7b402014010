"""A text node's runs and lists."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, zip_longest

from layout.design import Intent
from layout.design.style import Style
from layout.read import paints, paragraphs, styling, texts
from layout.read.figma.looks import Looks
from layout.read.figma.nodes import FigmaNode, TypeStyle
from layout.read.layers import Layer, Rect
from layout.read.matrices import size_of
from layout.read.paragraphs import Case, Item, TextRun
from layout.tree.legibility import LINE_HEIGHT

_ACROSS = {"CENTER": "center", "RIGHT": "end", "JUSTIFIED": "justify"}
_DOWN = {"CENTER": "center", "BOTTOM": "end"}
_DECORATIONS = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_SCRIPTS = {"SUPER": "super", "SUB": "sub"}
_CASES: dict[str, Case] = {
    "UPPER": "upper",
    "LOWER": "lower",
    "TITLE": "title",
    "SMALL_CAPS_FORCED": "lower",
}


def layer(node: FigmaNode, rect: Rect, intent: Intent, looks: Looks) -> Layer:
    size = size_of(rect)
    look = looks.of(node, size)
    if node.type == "TEXT_PATH":
        paints.lost(looks.notes, "text along a path, so these are straight", node.name)
    shared = Style(**styling.text_paint(look, size, node.name, looks.notes)).but(
        text_align=_ACROSS.get(node.style.text_align_horizontal),
        vertical_align=_DOWN.get(node.style.text_align_vertical),
        max_lines=_max_lines(node, size[1]),
    )
    items = [
        Item(kind == "ORDERED", max(1, depth or 1)) if kind in ("ORDERED", "UNORDERED") else None
        for kind, depth in zip_longest(node.line_types, node.line_indentations)
    ]
    usual, runs = node.style.model_copy(update={"fills": node.paints}), []
    for words, own in _stretches(node, usual):
        style = _type_style(own, shared).but(color=styling.ink(looks.fills(own.fills, size, node)))
        space = own.list_spacing if items and all(items) else own.paragraph_spacing
        runs.append(TextRun(words, style, _CASES.get(own.text_case), own.hyperlink.url, space))
    return paragraphs.text_layer(node.name, rect, runs, intent, items)


def _stretches(node: FigmaNode, usual: TypeStyle) -> Iterator[tuple[str, TypeStyle]]:
    places, start = texts.code_points(node.characters), 0
    for key, run in groupby(node.character_style_overrides[: len(places) - 1]):
        end = start + len(list(run))
        override = node.style_override_table.get(str(key)) or TypeStyle()
        changed = {name: getattr(override, name) for name in override.model_fields_set}
        yield node.characters[places[start] : places[end]], usual.model_copy(update=changed)
        start = end
    yield node.characters[places[start] :], usual


def _type_style(own: TypeStyle, shared: Style) -> Style:
    flags = ((tag.lower(), bool(is_on)) for tag, is_on in own.opentype_flags.items())
    return shared.but(
        font_family=own.font_family,
        font_size=own.font_size if (own.font_size or 0) > 0 else None,
        font_weight=own.font_weight and min(1000, max(1, round(own.font_weight))),
        italic=own.italic,
        letter_spacing=round(own.letter_spacing, 2),
        line_height=own.line_height_px and round(max(0, own.line_height_px), 2),
        decoration=_DECORATIONS.get(own.text_decoration),
        indent=own.paragraph_indent,
        script=_SCRIPTS.get(own.font_variant_position),
        small_caps=own.text_case.startswith("SMALL_CAPS"),
        font_features=[f for f in flags if len(f[0]) == 4 and f[0].isascii() and f[0].isalnum()],
    )


def _max_lines(node: FigmaNode, height: float) -> int | None:
    own = node.style
    if own.text_truncation != "ENDING" and own.text_auto_resize != "TRUNCATE":
        return None
    if own.max_lines:
        return max(1, int(own.max_lines))
    if own.text_auto_resize in ("HEIGHT", "WIDTH_AND_HEIGHT"):
        return None  # It grows to hold all its lines.
    line = max(1, own.line_height_px or LINE_HEIGHT * (own.font_size or 0))
    return max(1, int((height + 1) / line))
