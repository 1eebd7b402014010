"""From Sketch's layers to ours, with symbols drawn out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from layout.base.notes import Notes
from layout.design.style import MISSING_PICTURE, Gradient, Mark, Shadow, Style
from layout.design.system import BACK, Instance, Token, TokenUse
from layout.read import drawings, paints, pictures, states, texts
from layout.read.layers import Layer, Rect, check_depth, check_layer_count, holds
from layout.read.sketch import parts, resizing
from layout.read.sketch.archive import Archive
from layout.read.sketch.parts import FillType, Node, Paint, Reference, TextAttributes

_BOXES = ("rectangle", "oval")
_VECTORS = ("shapePath", "shapeGroup", "polygon", "star", "triangle")
_GROUPS = ("group", "artboard", "symbolMaster")
_ICON_PX = 64
_ACROSS = {1: "end", 2: "center", 3: "justify"}
_DOWN = {1: "center", 2: "end"}
_FITS = {2: "fill", 3: "contain"}
_CASES = {1: str.upper, 2: str.lower}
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

_NO_PICTURE = "These pictures are missing or can't be drawn, and are grey boxes: {}."
_NO_SYMBOL = "These symbols are not in the document, and are grey boxes: {}."
_IN_ITSELF = "These symbols hold themselves, and are grey boxes: {}."


class _Context(NamedTuple):
    overrides: Mapping[str, Any]
    """By the path of ids from here through any nested symbols, an underscore, and a property."""
    symbols: tuple[str, ...]
    """Those that are being drawn out."""
    depth: int


class Reader:
    def __init__(self, archive: Archive) -> None:
        self.archive, self.notes = archive, Notes()
        self._count = 0
        self._symbol_sizes: dict[str, int] = {}

    def artboard(self, node: Node) -> Layer:
        self._count = self._size(node, depth=0)
        check_layer_count(self._count)
        rect = 0, 0, node.frame.width, node.frame.height
        root = self._group(node, rect, _Context({}, (), 0))
        root.style = root.style.but(clips=True)
        return root

    def _size(self, node: Node, depth: int) -> int:
        """How many layers it stands for. Symbols within symbols can multiply without end."""
        check_depth(depth)
        master = self.archive.symbol(node.symbol_id) if node.type == "symbolInstance" else None
        if master is None:
            return 1 + sum(self._size(child, depth + 1) for child in node.shown)
        if node.symbol_id not in self._symbol_sizes:
            self._symbol_sizes[node.symbol_id] = 1  # For one that holds itself.
            self._symbol_sizes[node.symbol_id] = self._size(master, depth + 1)
        return self._symbol_sizes[node.symbol_id]

    def _layer(self, node: Node, rect: Rect, context: _Context) -> Layer:
        check_depth(context.depth)
        for name in ("layerStyle", "textStyle"):
            style_id = context.overrides.get(f"{node.id}_{name}")
            if shared := self.archive.shared_style(style_id):
                runs = node.attributed_string.model_copy(update={"attributes": []})
                update = {"style": shared, "shared_style_id": style_id, "attributed_string": runs}
                node = node.model_copy(update=update)
        layer = self._drawn(node, rect, context)
        layer.tokens = layer.tokens or tuple(self._tokens(node, layer.style))
        layer.target = self._target(node, context) or layer.target
        return layer

    def _tokens(self, node: Node, style: Style) -> Iterator[Token]:
        own, shared = node.style, self.archive.name(node.shared_style_id)
        inks = [run.attributes for run in node.attributed_string.attributes]
        colours = [
            *(paint.color for paint in (*own.fills, *own.borders) if paint.is_enabled),
            *(ink.color for ink in (*inks, own.text_style.encoded_attributes)),
        ]
        swatches = {each.hex(): self.archive.name(each.swatch_id) for each in colours}
        uses: tuple[TokenUse, ...] = ("color", "background", "border_color")
        for use in uses:
            if (value := getattr(style, use)) and (name := swatches.get(value)):
                yield Token(use=use, name=name, value=value)
        if shared and node.type == "text":
            yield Token(use="type", name=shared)
        elif shared and style.gradient:
            yield Token(use="gradient", name=shared)
        elif shared and (main := next((use for use in uses if getattr(style, use)), None)):
            yield Token(use=main, name=shared, value=getattr(style, main))

    def _target(self, node: Node, context: _Context) -> str | None:
        own = node.flow and node.flow.destination
        destination = context.overrides.get(f"{node.id}_flowDestination", own)
        return BACK if destination == "back" else self.archive.screens.get(str(destination))

    def _drawn(self, node: Node, rect: Rect, context: _Context) -> Layer:
        if node.type == "text":
            text = self._text(node, rect, context.overrides.get(f"{node.id}_stringValue"))
            text.parameter = node.name if context.symbols else None
            return text
        if node.type == "symbolInstance":
            return self._instance(node, rect, context)
        if _is_icon(node) and not node.has_clipping_mask:
            return _icon(node, rect)
        if node.type in _GROUPS:
            return self._group(node, rect, context)
        if node.type not in (*_BOXES, *_VECTORS, "bitmap"):
            self.notes.add(drawings.UNKNOWN_LAYER, f"{node.name} ({node.type})")
            unknown = self._group(node, rect, context)
            unknown.kind = None if unknown.children else "image"
            return unknown
        style = self._box_style(node, rect, context.overrides.get(f"{node.id}_image"))
        shows_picture = node.type == "bitmap" or style.picture
        return Layer(node.name, rect, "image" if shows_picture else None, style)

    def _group(self, node: Node, rect: Rect, context: _Context) -> Layer:
        style = Style(opacity=round(node.style.context_settings.opacity, 3))
        if node.has_background_color:
            style = style.but(background=node.background_color.hex())
        group = Layer(node.name, rect, style=style, is_group=node.type == "group")
        context, mask = context._replace(depth=context.depth + 1), None
        for child, intent in zip(node.shown, resizing.intents(node), strict=True):
            layer = self._layer(child, resizing.placed(child, node, rect), context)
            layer.intent = intent.but(stays="fixed") if child.is_fixed_to_viewport else intent
            layer.source_id = child.id or None
            mask = None if child.should_break_mask_chain or child.has_clipping_mask else mask
            (mask or group).children.append(layer)
            if child.has_clipping_mask:
                mask, layer.kind, layer.style = layer, None, layer.style.but(clips=True)
        for hotspot in (each for each in node.layers if each.type == parts.HOTSPOT):
            area = resizing.placed(hotspot, node, rect)
            _lead(group, area, self._target(hotspot, context))
        return group

    def _instance(self, node: Node, rect: Rect, context: _Context) -> Layer:
        symbol_id = str(context.overrides.get(f"{node.id}_symbolID", node.symbol_id))
        if not symbol_id:  # Overridden with "No Symbol".
            return Layer(node.name, rect)
        master = self.archive.symbol(symbol_id)
        if master is None or symbol_id in context.symbols:
            self.notes.add(_IN_ITSELF if master else _NO_SYMBOL, node.name)
            return Layer(node.name, rect, "image")
        if symbol_id != node.symbol_id:  # Swapped in, and so not counted yet.
            self._count += self._size(master, context.depth)
            check_layer_count(self._count)
        # What an outer instance overrides outranks this one's own overrides.
        overrides = {each.override_name: each.value for each in node.override_values}
        prefix = f"{node.id}/"
        outer = (each for each in context.overrides.items() if each[0].startswith(prefix))
        overrides |= {name.removeprefix(prefix): value for name, value in outer}
        inner = _Context(overrides, (*context.symbols, symbol_id), context.depth + 1)
        backed = master.has_background_color and master.include_background_color_in_instance
        drawn = {"name": node.name, "style": node.style, "has_background_color": backed}
        layer = self._layer(master.model_copy(update=drawn), rect, inner)
        words = {each.parameter: each.text for each in layer.walk() if each.parameter and each.text}
        layer.component = symbol_id
        layer.instance = Instance(name=master.name, properties=tuple(words.items()))
        hovered = self.archive.hover_symbol(master.name)
        if hovered and hovered.symbol_id not in inner.symbols:
            bare = _Context({}, (*inner.symbols, hovered.symbol_id), inner.depth)
            self._count += self._size(hovered, inner.depth) + self._size(master, inner.depth)
            check_layer_count(self._count)
            states.add_hover(layer, *(self._layer(each, rect, bare) for each in (hovered, master)))
        return layer

    def _box_style(self, node: Node, rect: Rect, override: object) -> Style:
        own = node.style
        outline = node.layers[0] if len(node.layers) == 1 else node
        radii = [point.corner_radius for point in outline.points]
        fields: dict[str, Any] = {
            "opacity": round(own.context_settings.opacity, 3),
            "radius": radii if len(radii) == 4 else 0,
            "shadows": [
                *_shadows(own.shadows, inset=False),
                *_shadows(own.inner_shadows, inset=True),
            ],
        }
        if outline.type == "oval":
            fields["radius"] = min(rect[2] - rect[0], rect[3] - rect[1])
        if own.border:
            fields |= {"border_color": own.border.hex(), "border_width": own.border.thickness}
        image = node.image
        for paint in (paint for paint in own.fills if paint.is_enabled):
            if paint.fill_type == FillType.GRADIENT:
                fields["gradient"] = _gradient(paint, rect)
            elif paint.fill_type == FillType.PATTERN:
                image = paint.image
                fields["picture_fit"] = _FITS.get(paint.pattern_fill_type, "cover")
            elif paint.fill_type == FillType.COLOR:
                fields["background"] = paint.hex()
        if image := override if isinstance(override, Reference) else image:
            fields["picture"] = self.archive.picture(image.path)
            if not fields["picture"]:
                self.notes.add(_NO_PICTURE, node.name)
                fields["background"] = MISSING_PICTURE
            elif node.type == "bitmap" and (tint := fields.pop("background", None)):
                fields["picture"] = pictures.tinted(fields["picture"], tint)
        return Style(**fields)

    def _text(self, node: Node, rect: Rect, override: object) -> Layer:
        written, text_style = node.attributed_string, node.style.text_style
        runs = written.attributes
        usual = (
            max(runs, key=lambda r: r.length).attributes if runs else text_style.encoded_attributes
        )
        plain = _type_style(usual)
        style = plain.but(
            color=node.style.fill or plain.color,
            line_height=usual.paragraph_style.maximum_line_height or None,
            text_align=_ACROSS.get(usual.paragraph_style.alignment),
            vertical_align=_DOWN.get(text_style.vertical_alignment),
            opacity=round(node.style.context_settings.opacity, 3),
        )
        words, marks = written.string, []
        if isinstance(override, str) and override:
            words = override
            if node.text_behaviour == 0:
                rect = texts.refitted(rect, written.string, words, style)
        else:
            places = texts.code_points(words)
            for run in runs:
                own = texts.differences(_type_style(run.attributes), plain)
                start, end = (
                    min(n, len(places) - 1) for n in (run.location, run.location + run.length)
                )
                marks += [Mark(start=places[start], end=places[end], style=own)] * (own != Style())
        words = _CASES.get(usual.transform, str)(texts.plain_text(words))
        return Layer(node.name, rect, None, style, words or None, tuple(marks))


def _lead(layer: Layer, hotspot: Rect, target: str | None) -> None:
    """Make a link of each outermost layer that lies in the hotspot."""
    for child in layer.children:
        if holds(hotspot, child.rect, slack=4):
            child.target = child.target or target
        else:
            _lead(child, hotspot, target)


def _type_style(attributes: TextAttributes) -> Style:
    family, _, face = attributes.font.attributes.name.lstrip(".").partition("-")
    struck = "line-through" if attributes.strikethrough_style else None
    # A PostScript name is the family's without its spaces.
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", family.removesuffix("MT"))
    return Style.model_validate(
        {
            "color": attributes.color.hex(),
            "font_family": spaced.replace("Ping Fang", "PingFang") or None,
            "font_size": round(attributes.font.attributes.size, 2) or None,
            "font_weight": next((n for word, n in _WEIGHTS.items() if word in face.lower()), 400),
            "italic": "Italic" in face or "Oblique" in face,
            "letter_spacing": round(attributes.kerning or 0, 2),
            "decoration": "underline" if attributes.underline_style else struck,
        }
    )


def _gradient(paint: Paint, rect: Rect) -> Gradient | None:
    own, opacity = paint.gradient, paint.context_settings.opacity
    stops = [(stop.position, stop.color.hex(opacity)) for stop in own.stops]
    return paints.gradient(stops, None if own.gradient_type else (*own.start, *own.to), rect)


def _shadows(shadows: list[Paint], *, inset: bool) -> Iterator[Shadow]:
    for paint in shadows:
        if paint.is_enabled and (colour := paint.color.hex()):
            x, y, blur = paint.offset_x, paint.offset_y, paint.blur_radius
            yield Shadow(color=colour, x=x, y=y, blur=blur, spread=paint.spread, inset=inset)


def _leaves(node: Node) -> Iterator[Node]:
    if node.type in _GROUPS:
        for child in node.shown:
            yield from _leaves(child)
    else:
        yield node


def _is_box(node: Node) -> bool:
    """Whether CSS can draw it without a picture."""
    if node.type == "shapeGroup":
        return len(node.layers) == 1 and _is_box(node.layers[0])
    square = all({*each.point} <= {0, 1} and not each.has_curve_from for each in node.points)
    upright = node.rotation % 180 == 0
    return upright and (
        node.type == "oval" or (square and len(node.points) == 4 and node.is_closed)
    )


def _is_icon(node: Node) -> bool:
    leaves = list(_leaves(node))
    fills = (paint for leaf in leaves for paint in leaf.style.fills if paint.is_enabled)
    if any(paint.fill_type == FillType.PATTERN for paint in fills):
        return False
    if not leaves or not all(leaf.type in (*_BOXES, *_VECTORS) for leaf in leaves):
        return False
    small = len(leaves) > 1 and max(node.frame.width, node.frame.height) <= _ICON_PX
    return small or not all(
        _is_box(leaf) or (leaf.type in _BOXES and not leaf.points) for leaf in leaves
    )


def _icon(node: Node, rect: Rect) -> Layer:
    borders = (leaf.style.border for leaf in _leaves(node))
    margin = max((border.thickness / 2 for border in borders if border), default=0)
    thin = min(rect[2] - rect[0], rect[3] - rect[1]) <= 2 * margin
    picture = paints.icon(rect, _paths(node, rect), margin * (not thin))
    style = Style(picture=picture, picture_fit="fill" if thin else "contain")
    return Layer(node.name, rect, "image" if picture else None, style)


def _paths(node: Node, rect: Rect) -> Iterator[str]:
    if node.type in _GROUPS:
        inner = (
            p for child in node.shown for p in _paths(child, resizing.placed(child, node, rect))
        )
        body = "".join(inner)
    else:
        border = node.style.border
        body = paints.path(
            " ".join(_outlines(node, rect)),
            fill=node.style.fill or "none",
            fill_rule="evenodd",
            stroke=border and border.hex(),
            stroke_width=border and border.thickness,
        )
    x, y = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    flips = 1 - 2 * node.is_flipped_horizontal, 1 - 2 * node.is_flipped_vertical
    opacity = node.style.context_settings.opacity
    if body and (node.rotation or flips != (1, 1) or opacity < 1):
        turned = f"translate({x:g} {y:g}) scale{flips} rotate({-node.rotation:g})"
        body = f'<g opacity="{opacity:g}" transform="{turned} translate({-x:g} {-y:g})">{body}</g>'
    yield body


def _outlines(node: Node, rect: Rect) -> Iterator[str]:
    """A combined shape is drawn as its parts, whose overlaps are holes."""
    for child in node.shown:
        yield from _outlines(child, resizing.placed(child, node, rect))

    def at(point: parts.Point) -> str:
        x, y = (rect[a] + point[a] * (rect[a + 2] - rect[a]) for a in (0, 1))
        return f"{x:.2f} {y:.2f}"

    if points := node.points:
        yield f"M{at(points[0].point)}"
        for a, b in pairwise([*points, *points[: node.is_closed]]):
            leaving = a.curve_from if a.has_curve_from else a.point
            yield f"C{at(leaving)} {at(b.curve_to if b.has_curve_to else b.point)} {at(b.point)}"
        yield "Z" * node.is_closed
