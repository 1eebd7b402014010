"""A layer's fills, borders and effects."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, get_args

from layout.base.notes import Notes
from layout.design.style import MISSING_PICTURE, Blend, Shadow
from layout.read import paints, pictures
from layout.read.matrices import Point
from layout.read.paints import Bitmap, Cap, Fill, GradientPaint, Look, Solid, Stroke
from layout.read.sketch.archive import Archive
from layout.read.sketch.parts import Color, FillType, Paint, Reference, SketchLayer

_PLUS_DARKER = 16
_BLENDS: dict[int, Blend] = dict(enumerate(get_args(Blend), start=1))
_BLENDS |= {_PLUS_DARKER: "multiply", 17: "plus-lighter"}
_TILE = 0
_FITS = {2: "fill", 3: "contain"}
_ALIGNMENTS = {0: "center", 2: "outside"}
_CAPS = {1: "round", 2: "square"}
_JOINS = {1: "round", 2: "bevel"}
_ENDS: dict[int, Cap] = {
    1: "arrow",
    2: "triangle",
    3: "bar",
    4: "ring",
    5: "circle",
    6: "frame",
    7: "square",
}
_GAUSSIAN, _BACKGROUND, _GLASS = 0, 3, 4

_NO_PICTURE = "These pictures are missing or can't be drawn, and are grey boxes: {}."


class Looks:
    def __init__(self, archive: Archive, notes: Notes) -> None:
        self._archive, self.notes = archive, notes

    def of(self, node: SketchLayer, size: Point, tint: Color | None) -> Look:
        style = node.style
        blurs = [each for each in (*style.blurs, style.blur) if each and each.is_enabled]
        if any(each.type not in (_GAUSSIAN, _BACKGROUND) or each.is_progressive for each in blurs):
            self._lost("motion, zoom, glass or progressive blurs", node)
        if style.context_settings.blend_mode == _PLUS_DARKER:
            self._lost("Plus Darker, but multiplies instead", node)
        if node.has_shaped_corners:
            self._lost("smooth, angled or inverted corners, but rounds them", node)
        blur, backdrop = (
            max((each.radius for each in blurs if each.type in kinds), default=0)
            for kinds in ((_GAUSSIAN,), (_BACKGROUND, _GLASS))
        )
        return Look(
            tuple(self._fills(node, size, tint)),
            () if node.is_bundle else tuple(self._strokes(node, size, tint)),
            tuple(_shadows(node))[::-1],
            style.context_settings.opacity,
            _BLENDS.get(style.context_settings.blend_mode),
            blur,
            backdrop,
        )

    def tint(self, node: SketchLayer) -> Color | None:
        """The colour that it gives to all its contents."""
        fills = (
            f for f in node.style.fills[::-1] if f.is_enabled and f.fill_type == FillType.COLOR
        )
        tints_all = node.is_bundle and self._archive.has_tints
        return next((f.color for f in fills if tints_all or f.layering_type == 1), None)

    def _lost(self, what: str, node: SketchLayer) -> None:
        paints.lost(self.notes, what, node.name)

    def _fills(self, node: SketchLayer, size: Point, tint: Color | None) -> Iterator[Fill]:
        if node.has_background_color and (colour := node.background_color.tinted(tint).hex()):
            yield Solid(colour)
        if node.is_bundle:
            return
        shown = (each for each in node.style.fills if each.is_enabled and not each.layering_type)
        fills = list(filter(None, (self._fill(paint, node, size, tint) for paint in shown)))
        if node.image is None:
            yield from fills
            return
        left, top, width, height = node.clipping_mask
        bitmap = self._bitmap(node.image, node, crop=(width, 0, 0, height, left, top))
        colours = [fill.colour for fill in fills if isinstance(fill, Solid) and not fill.blend]
        if isinstance(bitmap, Bitmap):  # Its fills lie only where it is opaque.
            for each in filter(None, (*colours, tint.hex() if tint else None)):
                bitmap = Bitmap(pictures.tinted(bitmap.picture, each))
        yield bitmap
        yield from (fill for fill in fills if not isinstance(fill, Solid) or fill.blend)

    def _fill(
        self, paint: Paint, node: SketchLayer, size: Point, tint: Color | None
    ) -> Fill | None:
        opacity, blend = (
            paint.context_settings.opacity,
            _BLENDS.get(paint.context_settings.blend_mode),
        )
        if paint.fill_type == FillType.COLOR:
            colour = paint.color.tinted(tint).hex(opacity)
            return Solid(colour, blend) if colour else None
        if paint.fill_type == FillType.GRADIENT:
            ramp = _ramp(paint, size, tint)
            return ramp and ramp._replace(blend=blend)
        if paint.fill_type != FillType.PATTERN:
            self._lost("noise fills", node)
            return None
        bitmap = self._bitmap(paint.image or Reference(), node, opacity=opacity)
        if isinstance(bitmap, Solid):
            return bitmap
        fields: dict[str, Any] = {"fit": _FITS.get(paint.pattern_fill_type, "cover")}
        pixels = self._archive.picture(paint.image or Reference())[1]
        if paint.pattern_fill_type == _TILE and pixels:
            fields["tile"] = tuple(side * paint.pattern_tile_scale for side in pixels)
        return bitmap._replace(**fields, blend=blend)

    def _bitmap(self, image: Reference, node: SketchLayer, **edits: Any) -> Solid | Bitmap:
        picture, controls = self._archive.picture(image)[0], node.style.color_controls
        if picture is None:
            self.notes.add(_NO_PICTURE, node.name)
            return Solid(MISSING_PICTURE)
        if controls.is_enabled:
            edits["saturation"] = controls.saturation
            if (controls.brightness, controls.contrast, controls.hue) != (0, 1, 0):
                self._lost("adjustments of a picture other than its saturation", node)
        return Bitmap(pictures.edited(picture, **edits))

    def _strokes(self, node: SketchLayer, size: Point, tint: Color | None) -> Iterator[Stroke]:
        style, options = node.style, node.style.border_options
        ends = (
            style.start_marker_type or style.start_decoration_type,
            style.end_marker_type or style.end_decoration_type,
        )
        for border in (each for each in style.borders if each.is_enabled and each.thickness):
            fields: dict[str, Any] = {
                "widths": tuple(max(0, border.thickness - inset) for _, inset in border.sides),
                "align": _ALIGNMENTS.get(border.position, "inside") if node.is_area else "center",
                "dashes": tuple(options.dash_pattern),
                "cap": _CAPS.get(options.line_cap_style),
                "join": _JOINS.get(options.line_join_style),
                "ends": (None, None) if node.is_area else tuple(map(_ENDS.get, ends)),
            }
            if fill := self._fill(border, node, size, tint):
                yield Stroke(fill, **fields)


def _ramp(paint: Paint, size: Point, tint: Color | None) -> GradientPaint | None:
    own, opacity = paint.gradient, paint.context_settings.opacity
    stops = paints.stops((s.position, s.color.tinted(tint).hex(opacity)) for s in own.stops)
    if not stops:
        return None
    if own.gradient_type == 2:  # It always starts to the right of the centre.
        centre, right = (0.5, 0.5), (1.0, 0.5)
        return GradientPaint("angular", stops, centre, right, paints.square_to(centre, right, size))
    is_radial = own.gradient_type == 1
    length = own.elipse_length if is_radial and not math.isclose(own.elipse_length, 0) else 1
    side = paints.square_to(own.start, own.to, size, length)
    return GradientPaint("radial" if is_radial else "linear", stops, own.start, own.to, side)


def _shadows(node: SketchLayer) -> Iterator[Shadow]:
    outer = ((paint, paint.is_inner_shadow) for paint in node.style.shadows)
    for paint, inset in (*outer, *((paint, True) for paint in node.style.inner_shadows)):
        if paint.is_enabled and (colour := paint.color.hex()):
            x, y, blur = paint.offset_x, paint.offset_y, paint.blur_radius
            yield Shadow(color=colour, x=x, y=y, blur=blur, spread=paint.spread, inset=inset)
