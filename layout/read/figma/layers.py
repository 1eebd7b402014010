"""From Figma's nodes to layers."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from layout.base.notes import Notes
from layout.design import Intent
from layout.design.style import MISSING_PICTURE, Style
from layout.design.system import BACK
from layout.read import drawings, paints, states, styling
from layout.read.figma import bindings, renders, texts, vectors
from layout.read.figma.intents import intents
from layout.read.figma.library import FileAssets, property_name
from layout.read.figma.looks import Looks
from layout.read.figma.nodes import BOXES, FRAMES, GROUPS, TEXTS, VECTORS, FigmaNode, validated
from layout.read.layers import Layer, Rect
from layout.read.matrices import Matrix, around, centre, size_of, turned
from layout.read.paints import Look

_KNOWN = (*FRAMES, *GROUPS, *BOXES, *VECTORS, *TEXTS, "TABLE")
_STAYS = {"FIXED": "fixed", "STICKY_SCROLLS": "sticky"}

_NO_OUTLINE = (
    "These icons are plain boxes: {}. Add `geometry=paths` to the request to draw them, "
    "or give pbd the frame's link."
)


class Reader:
    def __init__(self, images: Path, library: FileAssets) -> None:
        self._looks, self._library = Looks(images, Notes()), library
        self._components: dict[str, Layer | None] = {}

    @property
    def notes(self) -> Notes:
        return self._looks.notes

    def frame(self, node: FigmaNode) -> Layer:
        return self._named(self._container(node, Matrix()), node)

    def _named(self, layer: Layer, node: FigmaNode) -> Layer:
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
        for part in layer.walk() if node.type in TEXTS else [layer]:
            part.tokens = bindings.tokens(node, part.style, self._library)
        if node.is_fixed or node.scroll_behavior in _STAYS:
            layer.intent = layer.intent.but(stays=_STAYS.get(node.scroll_behavior, "fixed"))
        self._link(layer, node)
        if hovered := self._component(self._library.hover_variant(node)):
            states.add_hover(layer, hovered, self._component(node.component_id))
        return layer

    def _link(self, layer: Layer, node: FigmaNode) -> None:
        if node.destination:
            layer.target = self._library.screen_name(node.destination)
        for action in node.presses:
            if action.type == "URL":
                layer.link = action.url
            elif action.type == "BACK":
                layer.target = BACK
            elif action.navigation == "SCROLL_TO" and action.destination_id:
                layer.link = f"#{action.destination_id}"

    def _component(self, node_id: str | None) -> Layer | None:
        """What is lost in it is not noted, since it is not on the screen."""
        if node_id and node_id not in self._components:
            self._components[node_id] = None  # Variants lead to each other.
            if raw := self._library.node(node_id):
                notes, self._looks.notes = self.notes, Notes()
                self._components[node_id] = self.frame(validated(raw))
                self._looks.notes = notes
        return self._components.get(node_id or "")

    def _layer(self, node: FigmaNode, intent: Intent, turn: Matrix) -> Layer:
        """`turn` is the node's own, with those that its containers leave to it."""
        render = self._looks.picture(renders.stem(node.id))[0]
        if node.type not in _KNOWN and not render:
            self.notes.add(drawings.UNKNOWN_LAYER, f"{node.name} ({node.type})")
        if render:
            style = Style(picture=render, picture_fit="contain")
            layer = Layer(node.name, _thickened(node), "image", style)
            layer.description = node.characters or None
        elif node.is_mask:
            layer = self._mask(node, turn)
        elif vectors.is_rule(node):
            layer = self._rule(node)
        elif vectors.is_drawing(node):
            layer = self._drawing(node, turn, intent)
        elif turn.is_upright or (turn.keeps_axes and self._is_symmetric(node)):
            layer = self._upright(node, intent, turn)
        elif node.type in BOXES and not node.has_picture:
            layer = self._drawing(node, turn, intent)
        else:
            layer = turned(self._upright(_unturned(node, turn), intent, Matrix()), turn)
        layer.intent = intent
        return self._named(layer, node)

    def _is_symmetric(self, node: FigmaNode) -> bool:
        is_even = node.type not in TEXTS and len(set(node.radii)) == 1
        return is_even and self._looks.of(node, size_of(node.rect)).is_symmetric

    def _upright(self, node: FigmaNode, intent: Intent, turn: Matrix) -> Layer:
        if node.type in TEXTS:
            return texts.layer(node, node.rect, intent, self._looks)
        return self._container(node, turn)

    def _container(self, node: FigmaNode, turn: Matrix) -> Layer:
        layer = Layer(node.name, node.rect, style=self._box_style(node))
        layer.is_group = node.type in GROUPS
        if node.type in VECTORS:
            self.notes.add(_NO_OUTLINE, node.name)
        else:
            shown = node.shown
            stated = intents(node) if turn.is_upright else [Intent()] * len(shown)
            layer.children = [
                self._layer(child, intent, turn @ child.turn)
                for child, intent in zip(shown, stated, strict=True)
            ]
        if node.item_reverse_z_index and node.layout_mode != "NONE":
            layer.children.reverse()
        if node.transform_modifiers:
            paints.lost(self.notes, "the repeats of a transform group", node.name)
        if node.overflow_direction != "NONE":
            layer.kind = "list"
        elif not layer.children and (node.type not in _KNOWN or node.has_picture):
            layer.kind = None if layer.style.tile else "image"
        return layer

    def _box_style(self, node: FigmaNode) -> Style:
        size = size_of(node.rect)
        look = self._looks.of(node, size)
        style = styling.box(look, size, _radii(node), node.name, self.notes)
        return style.but(clips=node.clips_content, oval=_is_oval(node))

    def _rule(self, node: FigmaNode) -> Layer:
        look, rect = self._looks.of(node, size_of(node.rect)), _thickened(node)
        look = look._replace(fills=tuple(stroke.fill for stroke in look.strokes), strokes=())
        radius = node.stroke_weight / 2 if node.stroke_cap == "ROUND" else 0
        style = styling.box(look, size_of(rect), [radius] * 4, node.name, self.notes)
        return Layer(node.name, rect, style=style)

    def _mask(self, node: FigmaNode, turn: Matrix) -> Layer:
        shape = vectors.shape(node, turn, self._looks)
        is_box = node.type in ("RECTANGLE", "ELLIPSE", "FRAME") and not (node.is_arc or node.shown)
        radii = _radii(node) if is_box and turn.keeps_axes else None
        if not vectors.has_outlines(node) or any(n.type in TEXTS for n in vectors.leaves(node)):
            paints.lost(self.notes, "the outline of these masks, which cut to their box", node.name)
            shape.masks, radii = "outline", _radii(node)
        style = styling.mask(shape, node.rect, radii).but(oval=bool(radii) and _is_oval(node))
        return Layer(node.name, node.rect, style=style, masks=True)

    def _drawing(self, node: FigmaNode, turn: Matrix, intent: Intent) -> Layer:
        shape = vectors.shape(node, turn, self._looks)
        is_framed = node.type in FRAMES and node.type not in GROUPS and turn.keeps_axes
        if is_framed:  # Its own paint is left to CSS.
            shape = replace(shape, look=Look(), clips=True)
        may_grow = intent.placed in (None, "overlaid")
        layer = styling.drawing(shape, node.rect, node.name, may_grow=may_grow)
        picture = layer.style.picture
        if is_framed:
            own = self._box_style(node)
            layer.style = own.but(picture=picture, picture_fit="contain", tile=None, clips=False)
        if not vectors.has_outlines(node):
            self.notes.add(_NO_OUTLINE, node.name)
            looks = (each.look for each in shape.walk())
            fills = (
                fill for look in looks for fill in (*look.fills, *(s.fill for s in look.strokes))
            )
            colour = next((fill.colour for fill in fills), MISSING_PICTURE)
            background = layer.style.background or colour[:7] + "55"
            layer.rect = _thickened(node)
            layer.style = layer.style.but(picture=None, background=background, radius=3)
        return layer


def _is_oval(node: FigmaNode) -> bool:
    return node.type == "ELLIPSE" and drawings.is_oblong(node.rect)


def _radii(node: FigmaNode) -> tuple[float, ...]:
    return (min(size_of(node.rect)),) * 4 if node.type == "ELLIPSE" else node.radii


def _thickened(node: FigmaNode) -> Rect:
    """A line has no breadth but its stroke's."""
    left, top, right, bottom = node.rect
    half = max(node.stroke_weight, 1) / 2
    across, down = half * (right - left < 0.5), half * (bottom - top < 0.5)
    return left - across, top - down, right + across, bottom + down


def _unturned(node: FigmaNode, turn: Matrix) -> FigmaNode:
    """The node and all in it, turned back about its centre."""
    (x, y), back = centre(node.rect), turn.undone

    def moved(each: FigmaNode, old: Matrix) -> FigmaNode:
        own_x, own_y = centre(each.rect)
        by = back((own_x - x, own_y - y))
        size = each.size_under(old)
        rect = around((x + by[0], y + by[1]), size_of((back @ old).bounds(size)))
        return each.at(rect, size, [moved(child, old @ child.turn) for child in each.shown])

    return moved(node, turn)
