"""From Figma's nodes to layers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from layout.base.files import MAX_BYTES
from layout.base.notes import Notes
from layout.design import Intent
from layout.design.style import MISSING_PICTURE, Mark, Shadow, Style
from layout.design.system import BACK
from layout.read import drawings, paints, pictures, states, texts
from layout.read.figma import bindings
from layout.read.figma.intents import intents
from layout.read.figma.library import Library, property_name
from layout.read.figma.nodes import Node, Paint, TypeStyle, validated
from layout.read.layers import Layer, Rect, hull

_FRAMES = ("FRAME", "GROUP", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SECTION", "SLOT")
_GROUPS = ("GROUP", "TRANSFORM_GROUP")
_BOXES = ("RECTANGLE", "ELLIPSE", "LINE")
_VECTORS = ("VECTOR", "BOOLEAN_OPERATION", "BOOLEAN", "STAR", "REGULAR_POLYGON")
_KNOWN = (*_FRAMES, *_GROUPS, *_BOXES, *_VECTORS, "TEXT", "TABLE")
_STAYS = {"FIXED": "fixed", "STICKY_SCROLLS": "sticky"}
_ICON_PX = 64
_GREY = {"background": MISSING_PICTURE}
_ACROSS = {"CENTER": "center", "RIGHT": "end", "JUSTIFIED": "justify"}
_DOWN = {"CENTER": "center", "BOTTOM": "end"}
_DECORATIONS = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_CASES = {"UPPER": str.upper, "LOWER": str.lower}

_NO_PICTURE = (
    "A response holds no pictures, so these are grey boxes: {}. "
    "Save each in `images` beside the file, named by its imageRef."
)
_NO_OUTLINE = "These icons are plain boxes: {}. Add `geometry=paths` to the request to draw them."

Matrix = tuple[float, float, float, float]
"""A turn, as the first four numbers of SVG's `matrix`."""
_UNTURNED = (1.0, 0.0, 0.0, 1.0)


class Reader:
    def __init__(self, images: Path, library: Library) -> None:
        self.notes, self._library = Notes(), library
        self._components: dict[str, Layer | None] = {}
        self._files = {file.stem: file for file in images.glob("*") if file.is_file()}
        self._pictures: dict[str, str | None] = {}

    def frame(self, node: Node) -> Layer:
        return self._named(self._container(node, Intent()), node)

    def _named(self, layer: Layer, node: Node) -> Layer:
        """With all that says what it is, and not how it looks."""
        layer.source_id, layer.component = node.id or None, node.component_id
        layer.instance = self._library.instance(node)
        references = node.component_property_references
        bound = references.get("characters") or references.get("mainComponent")
        layer.parameter = bound and property_name(bound)
        if layer.instance:  # Some responses leave the references out.
            named = {value: name for name, value in reversed(layer.instance.properties)}
            for each in (each for each in layer.walk() if each.text):
                each.parameter = each.parameter or named.get(each.text or "")
        layer.tokens = bindings.tokens(node, layer.style, self._library)
        if node.is_fixed or node.scroll_behavior in _STAYS:
            layer.intent = layer.intent.but(stays=_STAYS.get(node.scroll_behavior, "fixed"))
        self._link(layer, node)
        if hovered := self._component(self._library.hover_variant(node)):
            states.add_hover(layer, hovered, self._component(node.component_id))
        return layer

    def _link(self, layer: Layer, node: Node) -> None:
        frame = node.style.hyperlink.node_id if node.interactions else node.transition_node_id
        for action in node.actions("ON_CLICK", "ON_PRESS", "MOUSE_DOWN", "MOUSE_UP"):
            if action.type == "URL":
                layer.link = action.url
            elif action.type == "BACK":
                layer.target = BACK
            elif action.navigation == "SCROLL_TO" and action.destination_id:
                layer.link = f"#{action.destination_id}"
            elif action.type == "NODE" and action.navigation != "CHANGE_TO":
                frame = action.destination_id
        if frame := frame or node.style.hyperlink.node_id:
            layer.target = self._library.screen_name(frame)

    def _component(self, node_id: str | None) -> Layer | None:
        """What is lost in it is not noted, since it is not on the screen."""
        if node_id and node_id not in self._components:
            self._components[node_id] = None  # Variants lead to each other.
            if raw := self._library.node(node_id):
                notes, self.notes = self.notes, Notes()
                self._components[node_id] = self.frame(validated(raw))
                self.notes = notes
        return self._components.get(node_id or "")

    def _layer(self, node: Node, intent: Intent) -> Layer:
        if node.type not in _KNOWN:
            self.notes.add(drawings.UNKNOWN_LAYER, f"{node.name} ({node.type})")
        if node.type == "TEXT":
            return self._text(node, intent)
        if node.is_mask:  # Its own paint is not shown.
            outline = Style(radius=self._box_style(node).radius)
            return Layer(node.name, node.rect, style=outline, intent=intent, masks=True)
        if _is_icon(node):
            return self._icon(node, intent)
        if node.type == "LINE" or (node.type == "VECTOR" and _is_rule(node)):
            colour = Style(background=node.stroke, opacity=node.opacity)
            return Layer(node.name, _thickened(node), style=colour, intent=intent)
        return self._container(node, intent)

    def _container(self, node: Node, intent: Intent) -> Layer:
        layer = Layer(node.name, node.rect, style=self._box_style(node), intent=intent)
        layer.is_group = node.type in _GROUPS
        if node.type not in _VECTORS:
            layer.children = list(
                map(self._named, map(self._layer, node.shown, intents(node)), node.shown)
            )
        if node.overflow_direction != "NONE":
            layer.kind = "list"
        elif not layer.children and (node.type not in _KNOWN or _has_picture(node)):
            layer.kind = "image"
        return layer

    def _box_style(self, node: Node) -> Style:
        left, top, right, bottom = node.rect
        shortest = min(right - left, bottom - top)
        corners = node.rectangle_corner_radii or (node.corner_radius,) * 4
        sides = node.individual_stroke_weights
        fields: dict[str, Any] = {
            "radius": shortest if node.type == "ELLIPSE" else [max(0, c) for c in corners],
            "opacity": round(node.opacity, 3),
            "clips": node.clips_content,
        }
        if node.stroke and (sides or node.stroke_weight):
            widths = [max(0, width) for _, width in sides] if sides else node.stroke_weight
            fields |= {"border_color": node.stroke, "border_width": widths}
        for paint in node.paints:
            fields |= self._paint(paint, node, fields)
        if node.type not in _GROUPS and (node.paints or node.stroke):
            fields["shadows"] = list(_shadows(node))
        return Style(**fields)

    def _paint(self, paint: Paint, node: Node, below: dict[str, Any]) -> dict[str, Any]:
        if paint.type == "IMAGE":
            picture = self._picture(paint.image_ref, node.name)
            fit = {"FIT": "contain"}.get(paint.scale_mode, "cover")
            return {"picture": picture, "picture_fit": fit} if picture else _GREY
        if paint.type.startswith("GRADIENT"):
            stops = [
                (s.position, s.color.hex(paint.opacity)) for s in paint.gradient_stops if s.color
            ]
            ends = [n for at in paint.gradient_handle_positions[:2] for n in (at.x, at.y)]
            linear = paint.type == "GRADIENT_LINEAR" and len(ends) == 4
            return {"gradient": paints.gradient(stops, ends if linear else None, node.rect)}
        colour = paint.hex()
        if colour and len(colour) > 7 and (below.get("picture") or below.get("background")):
            # Only a gradient can lie over the others, so a tint is one of a single colour.
            return {"gradient": paints.gradient([(0, colour), (1, colour)], None, node.rect)}
        return {"background": colour} if colour else {}

    def _picture(self, reference: str, name: str) -> str | None:
        if reference not in self._pictures:
            file = self._files.get(reference)
            data = file.read_bytes() if file and file.stat().st_size <= MAX_BYTES else b""
            self._pictures[reference] = pictures.embedded(data)
        if not self._pictures[reference]:
            self.notes.add(_NO_PICTURE, name)
        return self._pictures[reference]

    def _icon(self, node: Node, intent: Intent) -> Layer:
        rect = _thickened(node)
        margin = max(each.stroke_weight * bool(each.stroke) for each in _shapes(node)) / 2
        framed = node.type not in (*_VECTORS, *_GROUPS, *_BOXES) or rect != node.rect
        picture = paints.icon(rect, _paths(node, _UNTURNED, 1), 0 if framed else margin)
        style = self._box_style(node) if node.type in _FRAMES else Style(opacity=node.opacity)
        if picture is None:
            self.notes.add(_NO_OUTLINE, node.name)
            colours = (
                c for shape in _shapes(node) for c in (*map(Paint.hex, shape.paints), shape.stroke)
            )
            colour = next(filter(None, colours), MISSING_PICTURE)
            style = style.but(background=style.background or colour[:7] + "55", radius=3)
        style = style.but(picture=picture, picture_fit="contain", clips=False)
        return Layer(node.name, rect, "image", style, intent=intent)

    def _text(self, node: Node, intent: Intent) -> Layer:
        usual = node.style.model_copy(update={"fills": node.paints})
        words = texts.plain_text(node.characters)
        if usual.text_case == "TITLE":
            words = re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), words)
        words = _CASES.get(usual.text_case, str)(words)
        style = _type_style(usual).but(
            line_height=usual.line_height_px and round(max(0, usual.line_height_px), 2),
            text_align=_ACROSS.get(usual.text_align_horizontal),
            vertical_align=_DOWN.get(usual.text_align_vertical),
            opacity=node.opacity,
            max_lines=_max_lines(node),
        )
        layer = Layer(node.name, node.rect, style=style, text=words or None, intent=intent)
        layer.marks, layer.link = tuple(_marks(node, usual)), usual.hyperlink.url
        return layer


def _max_lines(node: Node) -> int | None:
    own = node.style
    if own.text_truncation != "ENDING" and own.text_auto_resize != "TRUNCATE":
        return None
    if own.max_lines:
        return max(1, int(own.max_lines))
    if own.text_auto_resize == "HEIGHT" and node.layout_sizing_vertical != "FIXED":
        return None  # It grows to hold all its lines.
    line = max(1, own.line_height_px or 1.2 * (own.font_size or 0))
    return max(1, int((node.rect[3] - node.rect[1] + 1) / line))


def _type_style(type_: TypeStyle) -> Style:
    colours = (paint.hex() for paint in reversed(type_.fills) if paint.visible)
    return Style.model_validate(
        {
            "color": next(filter(None, colours), None),
            "font_family": type_.font_family,
            "font_size": type_.font_size if (type_.font_size or 0) > 0 else None,
            "font_weight": type_.font_weight and min(1000, max(1, round(type_.font_weight))),
            "italic": type_.italic,
            "letter_spacing": round(type_.letter_spacing, 2),
            "decoration": _DECORATIONS.get(type_.text_decoration),
        }
    )


def _marks(node: Node, usual: TypeStyle) -> Iterator[Mark]:
    places, start = texts.code_points(node.characters), 0
    for key, run in groupby(node.character_style_overrides[: len(places) - 1]):
        end = start + len(list(run))
        if override := node.style_override_table.get(str(key)):
            changed = {name: getattr(override, name) for name in override.model_fields_set}
            own = usual.model_copy(update=changed)
            style = texts.differences(_type_style(own), _type_style(usual))
            link = override.hyperlink.url
            if link or style != Style():
                yield Mark(start=places[start], end=places[end], style=style, link=link)
        start = end


def _shadows(node: Node) -> Iterator[Shadow]:
    for effect in node.effects:
        colour = effect.color.hex()
        if effect.visible and colour and effect.type in ("DROP_SHADOW", "INNER_SHADOW"):
            inset = effect.type == "INNER_SHADOW"
            x, y = effect.offset.x, effect.offset.y
            yield Shadow(
                color=colour, x=x, y=y, blur=effect.radius, spread=effect.spread, inset=inset
            )


def _shapes(node: Node) -> Iterator[Node]:
    if node.type in _VECTORS or not node.shown:
        yield node
    else:
        for child in node.shown:
            yield from _shapes(child)


def _has_picture(node: Node) -> bool:
    return any(paint.type == "IMAGE" for paint in node.paints)


def _is_rule(node: Node) -> bool:
    return min(node.rect[2] - node.rect[0], node.rect[3] - node.rect[1]) < 0.5


def _is_icon(node: Node) -> bool:
    shapes = list(_shapes(node))
    if any(map(_has_picture, shapes)):
        return False
    if not node.shown or node.type in _VECTORS:
        # Without its outline, a large vector is more likely a panel than a drawing.
        panel = not node.fill_geometry and node.paints and node.rect[2] - node.rect[0] > _ICON_PX
        return node.type in _VECTORS and not _is_rule(node) and not panel
    if not all(shape.type in (*_VECTORS, *_BOXES) for shape in shapes):
        return False
    if node.layout_mode != "NONE" and (len(node.shown) > 1 or node.paints):
        return False
    left, top, right, bottom = hull([shape.rect for shape in shapes])
    small = max(right - left, bottom - top) <= _ICON_PX and len(shapes) > 1
    drawn = any(shape.fill_geometry or shape.stroke_geometry for shape in shapes)
    return any(s.type in _VECTORS and (drawn or _is_icon(s)) for s in shapes) or (small and drawn)


def _thickened(node: Node) -> Rect:
    """A line has no breadth but its stroke's."""
    left, top, right, bottom = node.rect
    half = max(node.stroke_weight, 1) / 2
    across, down = half * (right - left < 0.5), half * (bottom - top < 0.5)
    return left - across, top - down, right + across, bottom + down


def _paths(node: Node, outer: Matrix, opacity: float) -> Iterator[str]:
    (a, c, _), (b, d, _) = node.relative_transform or ((1, 0, 0), (0, 1, 0))
    p, q, r, s = outer
    turn = p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d
    if node.shown and node.type not in _VECTORS:
        for child in node.shown:
            if not child.is_mask:
                yield from _paths(child, turn, opacity * child.opacity)
        return
    # The bounding box is the one position that is stated for the page, so it anchors the shape.
    width, height = (node.size.x, node.size.y) if node.size else (0, 0)
    x = node.rect[0] - min(0, turn[0] * width) - min(0, turn[2] * height)
    y = node.rect[1] - min(0, turn[1] * width) - min(0, turn[3] * height)
    transform = f"matrix({' '.join(f'{n:.7g}' for n in (*turn, x, y))})"
    fill = next(filter(None, map(Paint.hex, reversed(node.paints))), None)
    for colour, outlines in ((fill, node.fill_geometry), (node.stroke, node.stroke_geometry)):
        for outline in outlines if colour else ():
            yield paints.path(
                outline.path,
                fill=colour,
                fill_rule=outline.winding_rule == "EVENODD" and "evenodd",
                opacity=opacity < 1 and round(opacity, 3),
                transform=transform,
            )
