"""A node's fills, strokes and effects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from layout.base.files import MAX_BYTES
from layout.base.notes import Notes
from layout.design.style import MISSING_PICTURE, Blend, Shadow
from layout.read import paints, pictures
from layout.read.figma.nodes import FigmaNode, Paint
from layout.read.matrices import Point
from layout.read.paints import Bitmap, Fill, GradientPaint, Look, Solid, Stroke

_BLENDS: dict[str, Blend] = {name.upper().replace("-", "_"): name for name in get_args(Blend)}
_BLENDS |= {"LINEAR_DODGE": "plus-lighter", "LINEAR_BURN": "multiply"}
_SHAPES = {f"GRADIENT_{name.upper()}": name for name in ("linear", "radial", "angular", "diamond")}
_FITS = {"FIT": "contain", "STRETCH": "fill"}
_ALIGNMENTS = {"CENTER": "center", "OUTSIDE": "outside"}
_CAPS = {"ROUND": "round", "SQUARE": "square"}
_JOINS = {"ROUND": "round", "BEVEL": "bevel"}
_ENDS = {
    "LINE_ARROW": "arrow",
    "TRIANGLE_ARROW": "triangle",
    "TRIANGLE_FILLED": "triangle",
    "DIAMOND_FILLED": "diamond",
    "CIRCLE_FILLED": "circle",
}
_SHADOWS = ("DROP_SHADOW", "INNER_SHADOW")
_BLURS = ("LAYER_BLUR", "BACKGROUND_BLUR")

_NO_PICTURE = (
    "A response holds no pictures, so these are grey boxes: {}. "
    "Save each in `images` beside the file, named by its imageRef, or give pbd the frame's link."
)


class Looks:
    def __init__(self, images: Path, notes: Notes) -> None:
        self.notes = notes
        self._files = {file.stem: file for file in images.glob("*") if file.is_file()}
        self._pictures: dict[str, tuple[str | None, tuple[int, int] | None]] = {}
        self._edits: dict[tuple[object, ...], str] = {}

    def of(self, node: FigmaNode, size: Point) -> Look:
        effects = [effect for effect in node.effects if effect.visible]
        for effect in effects:
            if effect.type not in (*_SHADOWS, *_BLURS):
                self._lost(f"{effect.type.lower().replace('_', ' ')} effects", node)
            elif effect.blur_type == "PROGRESSIVE":
                self._lost("the fading of a progressive blur", node)
            elif effect.blend_mode not in ("NORMAL", "PASS_THROUGH"):
                self._lost("a shadow's blend mode", node)
        if node.blend_mode == "LINEAR_BURN":
            self._lost("linear burn, but multiplies instead", node)
        if node.corner_smoothing and any(node.radii):
            self._lost("the smoothing of corners", node)
        if node.complex_stroke_properties.get("strokeType", "BASIC") != "BASIC":
            self._lost("the texture of a brush or dynamic stroke", node)
        # Figma's radius of a blur is twice its standard deviation.
        blur, backdrop = (
            max((each.radius / 2 for each in effects if each.type == kind), default=0)
            for kind in _BLURS
        )
        return Look(
            self.fills(node.paints, size, node),
            tuple(self._strokes(node, size)),
            tuple(_shadows(node))[::-1],
            node.opacity,
            _BLENDS.get(node.blend_mode),
            blur,
            backdrop,
        )

    def fills(self, listed: Iterable[Paint], size: Point, node: FigmaNode) -> tuple[Fill, ...]:
        shown = [paint for paint in listed if paint.visible and paint.opacity > 0]
        covering = (at for at, paint in enumerate(shown) if paint.covers)
        found = (self._fill(paint, size, node) for paint in shown[max(covering, default=0) :])
        return tuple(filter(None, found))

    def _lost(self, what: str, node: FigmaNode) -> None:
        paints.lost(self.notes, what, node.name)

    def _fill(self, paint: Paint, size: Point, node: FigmaNode) -> Fill | None:
        blend = _BLENDS.get(paint.blend_mode)
        if paint.type == "SOLID":
            colour = paint.color and paint.color.hex(paint.opacity)
            return Solid(colour, blend) if colour else None
        if paint.type in _SHAPES:
            return _ramp(paint, size, blend)
        if paint.type == "IMAGE":
            return self._bitmap(paint, node, blend)
        self._lost(f"{paint.type.lower()} fills, so these are grey boxes", node)
        return Solid(MISSING_PICTURE)

    def _bitmap(self, paint: Paint, node: FigmaNode, blend: Blend | None) -> Fill:
        picture, pixels = self.picture(
            paint.gif_ref if paint.gif_ref in self._files else paint.image_ref
        )
        if picture is None:
            self.notes.add(_NO_PICTURE, node.name)
            return Solid(MISSING_PICTURE)
        if any(amount for name, amount in paint.filters.items() if name != "saturation"):
            self._lost("adjustments of a picture other than its saturation", node)
        edits: dict[str, Any] = {
            "crop": paint.crop,
            "rotation": 0 if paint.crop else paint.rotation,
            "opacity": min(1, paint.opacity),
            "saturation": 1 + paint.filters.get("saturation", 0),
        }
        if (key := (picture, *edits.values())) not in self._edits:
            self._edits[key] = pictures.edited(picture, **edits)
        fields: dict[str, Any] = {"fit": _FITS.get(paint.scale_mode, "cover"), "blend": blend}
        if paint.scale_mode == "TILE" and pixels:
            width, height = pixels[::-1] if paint.rotation % 180 == 90 else pixels
            fields["tile"] = width * paint.scaling_factor, height * paint.scaling_factor
        return Bitmap(self._edits[key], **fields)

    def picture(self, reference: str) -> tuple[str | None, tuple[int, int] | None]:
        """The one in the file of this name, and its size in its own px."""
        if not (file := self._files.get(reference)):
            return None, None
        if reference not in self._pictures:
            data = file.read_bytes() if file.stat().st_size <= MAX_BYTES else b""
            self._pictures[reference] = pictures.embedded(data), pictures.size_of(data)
        return self._pictures[reference]

    def _strokes(self, node: FigmaNode, size: Point) -> Iterator[Stroke]:
        sides = node.individual_stroke_weights
        widths = tuple(max(0, px) for _, px in sides) if sides else (node.stroke_weight,) * 4
        fields: dict[str, Any] = {
            "widths": widths,
            "align": "center"
            if node.type == "LINE"
            else _ALIGNMENTS.get(node.stroke_align, "inside"),
            "dashes": tuple(node.stroke_dashes),
            "cap": _CAPS.get(node.stroke_cap),
            "join": _JOINS.get(node.stroke_join),
            "ends": (_ENDS.get(node.stroke_cap),) * 2,
        }
        for fill in paints.showing(self.fills(node.strokes, size, node)) if any(widths) else ():
            yield Stroke(fill, **fields)


def _ramp(paint: Paint, size: Point, blend: Blend | None) -> GradientPaint | None:
    listed = paint.gradient_stops
    stops = paints.stops((s.position, s.color.hex(paint.opacity)) for s in listed if s.color)
    handles = [(each.x, each.y) for each in paint.gradient_handle_positions[:3]]
    if len(handles) < 2:
        handles = (
            [(0.5, 0), (0.5, 1)] if paint.type == "GRADIENT_LINEAR" else [(0.5, 0.5), (0.5, 1)]
        )
    start, end, side, *_ = *handles, paints.square_to(handles[0], handles[1], size)
    shape: Any = _SHAPES[paint.type]
    return GradientPaint(shape, stops, start, end, side, blend) if stops else None


def _shadows(node: FigmaNode) -> Iterator[Shadow]:
    for effect in node.effects:
        if effect.visible and effect.type in _SHADOWS and (colour := effect.color.hex()):
            x, y, inset = effect.offset.x, effect.offset.y, effect.type == "INNER_SHADOW"
            yield Shadow(
                color=colour, x=x, y=y, blur=effect.radius, spread=effect.spread, inset=inset
            )
