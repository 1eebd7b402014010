"""Instances of symbols, drawn out with their overrides."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from layout.base.notes import Notes
from layout.read import paints
from layout.read.layers import check_depth, check_layer_count
from layout.read.sketch import resizing, texts
from layout.read.sketch.archive import Archive
from layout.read.sketch.parts import (
    Color,
    FillType,
    Flow,
    Gradient,
    Override,
    Paint,
    Reference,
    SketchLayer,
    SketchTextRun,
)

Overrides = Mapping[str, Any]
"""By the path of ids through any nested symbols, an underscore, and a property."""
_Model = TypeVar("_Model", bound=BaseModel)

_PART = re.compile(r"(color|opacity|blendMode):(fill|border|shadow|innershadow)-(\d{1,3})")
_SCALED = {
    "x",
    "y",
    "width",
    "height",
    "thickness",
    "offset_x",
    "offset_y",
    "blur_radius",
    "spread",
    "radius",
    "radii",
    "corner_radius",
    "fixed_radius",
    "dash_pattern",
    "size",
    "kerning",
    "maximum_line_height",
    "minimum_line_height",
    "paragraph_spacing",
}

_NO_SYMBOL = "These symbols are not in the document, and are grey boxes: {}."
_IN_ITSELF = "These symbols hold themselves, and are grey boxes: {}."


def but(part: _Model, **fields: Any) -> _Model:
    return part.model_copy(update=fields)


class Symbols:
    def __init__(self, archive: Archive, notes: Notes) -> None:
        self._archive, self._notes = archive, notes
        self._count = 0
        self._sizes: dict[str, int] = {}

    def drawn_out(self, node: SketchLayer) -> SketchLayer:
        """With the `content` of each instance in it."""
        self._count += self._size(node, depth=0)
        check_layer_count(self._count)
        return self._layer(node, {}, (), 0)

    def _size(self, node: SketchLayer, depth: int) -> int:
        """How many layers it stands for. Symbols within symbols can multiply without end."""
        check_depth(depth)
        master = self._archive.symbol(node.symbol_id) if node.type == "symbolInstance" else None
        if master is None:
            return 1 + sum(self._size(child, depth + 1) for child in node.layers)
        if node.symbol_id not in self._sizes:
            self._sizes[node.symbol_id] = 1  # For one that holds itself.
            self._sizes[node.symbol_id] = self._size(master, depth + 1)
        return self._sizes[node.symbol_id]

    def _layer(
        self, node: SketchLayer, overrides: Overrides, within: tuple[str, ...], depth: int
    ) -> SketchLayer:
        check_depth(depth)
        prefix, own_symbol = f"{node.id}_", node.symbol_id
        # A shared style goes first, since the others may change a part of it.
        names = sorted(
            (n for n in overrides if n.startswith(prefix)), key=lambda n: "Style" not in n
        )
        for name in names:
            node = self._overridden(node, name.removeprefix(prefix), overrides[name])
        if node.type == "symbolInstance" and node.is_visible:
            return self._instance(node, overrides, within, depth, node.symbol_id != own_symbol)
        if not node.layers or not node.is_visible:
            return node
        layers = [self._layer(child, overrides, within, depth + 1) for child in node.layers]
        return resizing.relaid(node, layers) if overrides else but(node, layers=layers)

    def _instance(
        self,
        node: SketchLayer,
        outer: Overrides,
        within: tuple[str, ...],
        depth: int,
        is_swapped: bool,
    ) -> SketchLayer:
        master = self._archive.symbol(node.symbol_id)
        if master is None or node.symbol_id in within:
            self._notes.add(_IN_ITSELF if master else _NO_SYMBOL, node.name)
            return node
        if is_swapped:
            self._count += self._size(master, depth)
            check_layer_count(self._count)
        # What an outer instance overrides outranks this one's own overrides.
        prefix = f"{node.id}/"
        inherited = {n.removeprefix(prefix): v for n, v in outer.items() if n.startswith(prefix)}
        overrides = {each.override_name: each.value for each in node.override_values} | inherited
        content = self._layer(master, overrides, (*within, node.symbol_id), depth + 1)
        if node.scale != 1:
            content = _scaled(content, node.scale)
        node = but(node, content=content)
        if inherited and content.lays_out:  # Its stored size is from before those overrides.
            node = resizing.fitted(node, content)
        return node

    def _overridden(self, node: SketchLayer, name: str, value: Any) -> SketchLayer:
        if part := _PART.fullmatch(name):
            return _with_part(node, part[1], part[2], int(part[3]), value)
        match name, value:
            case "stringValue", str():
                return texts.reworded(node, value) if value else node
            case "symbolID", str():
                return but(node, symbol_id=value, is_visible=bool(value) and node.is_visible)
            case "isVisible", bool() | float():
                return but(node, is_visible=bool(value))
            case "layerStyle" | "textStyle", str():
                if not (shared := self._archive.shared_style(value)):
                    return node
                runs = but(node.attributed_string, attributes=[])
                return but(node, style=shared, shared_style_id=value, attributed_string=runs)
            case "image", Reference():
                fills = [but(fill, image=value) for fill in node.style.fills]
                return but(node, image=node.image and value, style=but(node.style, fills=fills))
            case "flowDestination", str():
                return but(node, flow=Flow.model_construct(destination=value))
            case "fillColor", Color():
                tint = but(Paint(), color=value, layering_type=1)
                return but(node, style=but(node.style, fills=[*node.style.fills, tint]))
            case "textColor", Color():
                return _with_type(node, color=value)
            case "textSize", float() if value > 0:
                font = texts.usual(node).font
                return _with_type(node, font=but(font, attributes=but(font.attributes, size=value)))
            case "textHAlign", float():
                paragraph = but(texts.usual(node).paragraph_style, alignment=int(value))
                return _with_type(node, paragraph_style=paragraph)
        paints.lost(self._notes, f"overrides of {name.partition(':')[0]}", node.name)
        return node


def _with_type(node: SketchLayer, **fields: Any) -> SketchLayer:
    written = node.attributed_string
    whole = SketchTextRun.model_construct(
        location=0, length=2 * len(written.string), attributes=texts.usual(node)
    )
    runs = [but(r, attributes=but(r.attributes, **fields)) for r in written.attributes or [whole]]
    return but(node, attributed_string=but(written, attributes=runs))


def _with_part(node: SketchLayer, aspect: str, kind: str, place: int, value: Any) -> SketchLayer:
    style = node.style
    if node.type == "text" and kind == "fill" and not style.fills and isinstance(value, Color):
        return _with_type(node, color=value)
    parts = {
        "fill": style.fills,
        "border": style.borders,
        "shadow": [each for each in style.shadows if not each.is_inner_shadow],
        "innershadow": [*style.inner_shadows, *(e for e in style.shadows if e.is_inner_shadow)],
    }[kind]
    if place >= len(parts):
        return node
    old = new = parts[place]
    match aspect, value:
        case "color", Color():
            new = but(old, color=value, fill_type=FillType.COLOR)
        case "color", Gradient():
            new = but(old, gradient=value, fill_type=FillType.GRADIENT)
        case "opacity", float():
            settings = but(old.context_settings, opacity=min(1, max(0, value)))
            new = but(old, context_settings=settings)
        case "blendMode", float():
            new = but(old, context_settings=but(old.context_settings, blend_mode=int(value)))
    lists = {
        name: [new if each is old else each for each in getattr(style, name)]
        for name in ("fills", "borders", "shadows", "inner_shadows")
    }
    return but(node, style=but(style, **lists))


def _scaled(part: _Model, factor: float) -> _Model:
    def scaled(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [scaled(name, each) for each in value]
        if isinstance(value, BaseModel) and not isinstance(value, Color | Gradient | Override):
            return _scaled(value, factor)
        return value * factor if name in _SCALED and isinstance(value, int | float) else value

    return but(part, **{name: scaled(name, value) for name, value in part})
