"""From Sketch's layers to ours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from layout.base.notes import Notes
from layout.design import Intent
from layout.design.style import Style
from layout.design.system import BACK, Instance, Token, TokenUse
from layout.read import drawings, paints, states, styling
from layout.read.layers import Layer, Rect, holds
from layout.read.matrices import Matrix, Point, around, centre, turned
from layout.read.sketch import resizing, texts, vectors
from layout.read.sketch.archive import Archive
from layout.read.sketch.looks import Looks
from layout.read.sketch.parts import BOXES, HOTSPOT, VECTORS, Color, SketchLayer
from layout.read.sketch.symbols import Symbols, but


class _Place(NamedTuple):
    matrix: Matrix
    """From the layer's own px to the page's."""
    size: Point
    tint: Color | None = None
    in_symbol: bool = False

    @property
    def rect(self) -> Rect:
        return self.matrix.bounds(self.size)

    @property
    def upright(self) -> _Place:
        """About the same centre."""
        left, top, _, _ = around(centre(self.rect), self.size)
        return self._replace(matrix=Matrix(x=left, y=top))

    def inner(self, matrix: Matrix, size: Point) -> _Place:
        return self._replace(matrix=self.matrix @ matrix, size=size)


class Reader:
    def __init__(self, archive: Archive) -> None:
        self.archive, self.notes = archive, Notes()
        self._looks, self._symbols = Looks(archive, self.notes), Symbols(archive, self.notes)
        self._is_hovering = False

    def artboard(self, node: SketchLayer) -> Layer:
        if self.archive.is_wide_gamut:
            self.notes.add(
                "{}, so they look a little duller.", "Its Display P3 colours are read as sRGB"
            )
        place = _Place(Matrix(), (node.frame.width, node.frame.height))
        root = self._group(self._symbols.drawn_out(node), place)
        root.style, root.source_id = root.style.but(clips=True), node.id or None
        return root

    def _layer(self, node: SketchLayer, place: _Place, intent: Intent) -> Layer:
        if node.type == "symbolInstance":
            layer = self._instance(node, place, intent)
        else:
            layer = self._drawn(node, place, intent)
            for part in layer.walk() if node.type == "text" else [layer]:
                part.tokens = tuple(self._tokens(node, part.style))
        layer.intent = intent.but(stays="fixed") if node.is_fixed_to_viewport else intent
        layer.source_id, layer.target = node.id or None, self._target(node) or layer.target
        if node.type == "text" and place.in_symbol:
            layer.parameter = node.name
        return layer

    def _drawn(self, node: SketchLayer, place: _Place, intent: Intent) -> Layer:
        turn, is_shape = place.matrix, node.type in (*BOXES, *VECTORS)
        is_square = turn.is_upright or (turn.keeps_axes and self._is_symmetric(node, place))
        if vectors.is_drawing(node) or (
            is_shape and not is_square and not vectors.has_picture(node)
        ):
            return self._drawing(node, place, intent)
        if not is_square:
            return turned(self._drawn(node, place.upright, intent), turn)
        if node.type == "text":
            look = self._looks.of(node, place.size, place.tint)
            return texts.layer(node, place.rect, intent, look, place.tint, self.notes)
        if not (is_shape or node.is_container or node.type == "bitmap"):
            self.notes.add(drawings.UNKNOWN_LAYER, f"{node.name} ({node.type})")
            unknown = self._group(node, place)
            unknown.kind = None if unknown.children else "image"
            return unknown
        if node.is_container:
            return self._group(node, place)
        style = self._box_style(node, place)
        is_image = (node.type == "bitmap" or vectors.has_picture(node)) and not style.tile
        return Layer(node.name, place.rect, "image" if is_image else None, style)

    def _is_symmetric(self, node: SketchLayer, place: _Place) -> bool:
        is_even = node.type != "text" and len(set(vectors.radii(node, place.size))) == 1
        return is_even and self._looks.of(node, place.size, place.tint).is_symmetric

    def _drawing(self, node: SketchLayer, place: _Place, intent: Intent) -> Layer:
        shape = vectors.shape(node, place.matrix, place.size, self._looks, place.tint)
        may_grow = intent.placed in (None, "overlaid")
        layer = styling.drawing(shape, place.rect, node.name, may_grow=may_grow)
        layer.kind = "image" if layer.style.picture else None
        return layer

    def _box_style(self, node: SketchLayer, place: _Place) -> Style:
        look, radii = self._looks.of(node, place.size, place.tint), vectors.radii(node, place.size)
        if not node.is_container and not look.fills and look.shadows and not look.strokes:
            look = look._replace(shadows=())  # Nothing is there to cast them.
        style = styling.box(look, place.size, radii, node.name, self.notes)
        return style.but(clips=node.clips, oval=_is_oval(node, place))

    def _group(self, node: SketchLayer, place: _Place) -> Layer:
        place = place._replace(tint=place.tint or self._looks.tint(node))
        group = Layer(node.name, place.rect, style=self._box_style(node, place))
        group.is_group = node.type == "group" and node.is_bundle and not node.is_stack
        group.kind = "list" if node.prototype_scrolling else None
        stated = resizing.intents(node) if place.matrix.is_upright else [Intent()] * len(node.shown)
        mask = None
        children = resizing.placed(node, place.size)
        for (child, matrix, size), intent in zip(children, stated, strict=True):
            own = place.inner(matrix, size)
            if child.has_clipping_mask:
                group.children += (layers := self._mask(child, own, intent))
                mask = layers[-1]
                continue
            mask = None if child.should_break_mask_chain else mask
            (mask or group).children.append(self._layer(child, own, intent))
        if node.is_stack and node.group_layout and node.group_layout.stacking_order:
            group.children.reverse()
        for hotspot in (each for each in node.layers if each.type == HOTSPOT):
            area = place.inner(*resizing.place(hotspot, node, place.size)).rect
            _lead(group, area, self._target(hotspot))
        return group

    def _mask(self, node: SketchLayer, place: _Place, intent: Intent) -> list[Layer]:
        """The last of these is to hold what it cuts. Unless it is an alpha mask, it shows too."""
        is_box = vectors.is_box(node) and place.matrix.keeps_axes
        shown = self._layer(node, place, intent)
        if is_box and not node.clipping_mask_mode and shown.kind != "container":
            shown.kind, shown.style = None, shown.style.but(clips=True)
            return [shown]
        shape = vectors.shape(node.content or node, place.matrix, place.size, self._looks, None)
        shape = replace(shape, masks="alpha" if node.clipping_mask_mode else "outline")
        radii = vectors.radii(node, place.size) if is_box else None
        if any(
            leaf.type in ("text", "symbolInstance") for leaf in vectors.leaves(node.content or node)
        ):
            paints.lost(self.notes, "the outline of these masks, which cut to their box", node.name)
            shape, radii = replace(shape, masks="outline"), [0] * 4
        style = styling.mask(shape, place.rect, radii).but(oval=is_box and _is_oval(node, place))
        holder = Layer(node.name, place.rect, style=style, intent=intent)
        return [holder] if node.clipping_mask_mode else [shown, holder]

    def _instance(self, node: SketchLayer, place: _Place, intent: Intent) -> Layer:
        if (master := node.content) is None:
            return Layer(node.name, place.rect, "image")
        place = place._replace(tint=place.tint or self._looks.tint(node), in_symbol=True)
        layer = self._content(node, master, place, intent)
        words = {each.parameter: each.text for each in layer.walk() if each.parameter and each.text}
        name, variant = self.archive.component(node.symbol_id)
        layer.component = node.symbol_id
        layer.instance = Instance(name=name, variant=variant, properties=tuple(words.items()))
        hovered, resting = map(
            self.archive.symbol, (self.archive.hover_of(node.symbol_id), node.symbol_id)
        )
        if hovered and resting and not self._is_hovering:
            self._is_hovering = True
            drawn = (self._symbols.drawn_out(each) for each in (hovered, resting))
            states.add_hover(layer, *(self._content(node, each, place, intent) for each in drawn))
            self._is_hovering = False
        return layer

    def _content(
        self, node: SketchLayer, master: SketchLayer, place: _Place, intent: Intent
    ) -> Layer:
        """The master, with the instance's name and effects."""
        own, style = node.style, master.style
        opacity = own.context_settings.opacity * style.context_settings.opacity
        style = but(
            style,
            context_settings=but(own.context_settings, opacity=opacity),
            shadows=own.shadows or style.shadows,
            blurs=own.blurs or style.blurs,
            blur=own.blur,
        )
        backed = master.has_background_color and master.include_background_color_in_instance
        if not master.include_background_color_in_instance:
            style = but(style, fills=[])
        drawn = but(master, name=node.name, style=style, has_background_color=backed)
        return self._layer(but(drawn, is_fixed_to_viewport=False), place, intent)

    def _tokens(self, node: SketchLayer, style: Style) -> Iterator[Token]:
        own, shared = node.style, self.archive.name(node.shared_style_id)
        colours = [
            *(paint.color for paint in (*own.fills, *own.borders) if paint.is_enabled),
            *(run.attributes.color for run in node.attributed_string.attributes),
            own.text_style.encoded_attributes.color,
        ]
        swatches = {c.hex(): name for c in colours if (name := self.archive.name(c.swatch_id))}
        uses: tuple[TokenUse, ...] = ("color", "background", "border_color")
        for use in uses:
            if (value := getattr(style, use)) and (name := swatches.get(value)):
                yield Token(use=use, name=name, value=value)
        if shared and style.font_size:
            yield Token(use="type", name=shared)
        elif shared and style.gradient:
            yield Token(use="gradient", name=shared)
        elif shared and (main := next((use for use in uses if getattr(style, use)), None)):
            yield Token(use=main, name=shared, value=getattr(style, main))

    def _target(self, node: SketchLayer) -> str | None:
        destination = node.flow.destination if node.flow else ""
        return BACK if destination == "back" else self.archive.screens.get(destination or "?")


def _is_oval(node: SketchLayer, place: _Place) -> bool:
    outline = node.shown[0] if node.type == "shapeGroup" and node.shown else node
    return outline.type == "oval" and drawings.is_oblong(place.rect)


def _lead(layer: Layer, hotspot: Rect, target: str | None) -> None:
    """Make a link of each outermost layer that lies in the hotspot."""
    for child in layer.children:
        if holds(hotspot, child.rect, slack=4):
            child.target = child.target or target
        else:
            _lead(child, hotspot, target)
