"""From a layer's paints to a style. What a style can't say is drawn into its picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from layout.base.notes import Notes
from layout.design.style import NONE, Shadow, Style
from layout.read import paints, svg
from layout.read.layers import Layer, Rect
from layout.read.matrices import Matrix, Point, size_of
from layout.read.paints import Bitmap, Fill, GradientPaint, Look, Solid, Stroke
from layout.read.svg import Shape

ICON_PX = 64
_THICK_PX = 2
"""A picture's box grows to hold strokes that reach further out. Thinner ones shrink it a little."""

Fields = dict[str, Any]


def box(look: Look, size: Point, radii: Sequence[float], name: str, notes: Notes) -> Style:
    fields: Fields = _effects(look) | _fills(paints.showing(look.fills), size) | {"radius": radii}
    rings: list[Shadow] = []
    if look.strokes:
        *lower, top = look.strokes
        fields |= _border(top, name, notes)
        for stroke in reversed(lower):
            rings += _rings(stroke, name, notes)
    if look.fills or not look.shadows:
        return Style(**fields, shadows=(*rings, *look.shadows))
    # With no fill, it is the border and the contents that cast the shadow.
    return Style(**fields, shadows=tuple(rings), drop_shadows=_cast(look))


def text_paint(look: Look, size: Point, name: str, notes: Notes) -> Fields:
    """The fields of a text's style that its layer's paints give, apart from its colour."""
    fields = _effects(look) | {"drop_shadows": _cast(look), "backdrop_blur": 0}
    match paints.showing(look.fills):
        case [*_, GradientPaint() as ramp] if graded := paints.gradient(ramp, size):
            fields["text_gradient"] = graded
        case [*_, GradientPaint() | Bitmap()]:
            paints.lost(notes, "pictures and slanted gradients in letters", name)
    if look.strokes:
        fields["text_outline"] = max(look.strokes[-1].widths), look.strokes[-1].fill.colour
    if any(shadow.inset for shadow in look.shadows):
        paints.lost(notes, "inner shadows of text", name)
    return fields


def ink(fills: Sequence[Fill]) -> str | None:
    """The one colour that stands for these."""
    shown = paints.showing(fills)
    return shown[-1].colour if shown else None


def drawing(shape: Shape, rect: Rect, name: str, *, may_grow: bool = True) -> Layer:
    """Vectors as one picture. Its `picture` is None if they have no outlines."""
    look, (width, height) = shape.look, size_of(rect)
    strokes = (stroke for each in shape.walk() for stroke in each.look.strokes)
    margin = 0 if shape.clips else max((stroke.overhang for stroke in strokes), default=0)
    grown = rect[0] - margin, rect[1] - margin, rect[2] + margin, rect[3] + margin
    is_thin = min(width, height) <= 2 * margin
    if is_thin or (may_grow and margin > _THICK_PX):
        rect = grown
    inner = tuple(shadow for shadow in look.shadows if shadow.inset)
    bare = replace(shape, look=Look(look.fills, look.strokes, inner), masks=None)
    fields: Fields = _effects(look) | {
        "drop_shadows": _cast(look),
        "picture": svg.picture(bare, grown),
    }
    if look.backdrop_blur:
        fields["mask"] = svg.stencil(replace(shape, masks="outline"), grown)
    return Layer(name, rect, "image", Style(**fields, picture_fit="fill" if is_thin else "contain"))


def _effects(look: Look) -> Fields:
    fields = {"blend": look.blend, "opacity": round(look.opacity, 3)}
    return fields | {"blur": round(look.blur, 2), "backdrop_blur": round(look.backdrop_blur, 2)}


def _cast(look: Look) -> tuple[Shadow, ...]:
    return tuple(shadow.but(spread=0) for shadow in look.shadows if not shadow.inset)


def _fills(fills: Sequence[Fill], size: Point) -> Fields:
    """A style paints a colour, then a picture, then a gradient."""
    fields: Fields = {}
    waiting = list(fills)
    match waiting[:1]:
        case [Solid(colour, _)]:
            fields["background"] = colour
            del waiting[0]
    match waiting[:1]:
        case [Bitmap(picture, fit, tile, blend)] if not (blend and fields):
            fields |= {"picture": picture, "picture_fit": fit, "tile": tile}
            del waiting[0]
    match waiting:
        case []:
            pass
        case [Solid(colour, None)]:
            fields["gradient"] = {"stops": ((0, colour), (1, colour))}
        case [GradientPaint() as ramp] if not (ramp.blend and fields) and paints.gradient(
            ramp, size
        ):
            fields["gradient"] = paints.gradient(ramp, size)
        case _:
            return _stacked(fills, size)
    # The only fill can blend with nothing but what is behind the layer.
    return fields | ({"blend": fills[0].blend} if len(fills) == 1 and fills[0].blend else {})


def _stacked(fills: Sequence[Fill], size: Point) -> Fields:
    is_photograph = any(isinstance(fill, Bitmap) for fill in fills)
    shape = Shape(Look(tuple(fills)), Matrix(), size, [svg.rectangle(size)])
    picture = svg.picture(shape, (0, 0, *size), stretches=not is_photograph)
    return {"picture": picture, "picture_fit": "cover" if is_photograph else "fill"}


def _border(stroke: Stroke, name: str, notes: Notes) -> Fields:
    if not isinstance(stroke.fill, Solid):
        notes.add("These borders have one colour in place of a gradient or picture: {}.", name)
    fields: Fields = {"border_color": stroke.fill.colour, "border_width": stroke.widths}
    # Half of a hairline on each side would blur it.
    if stroke.align == "outside" or max(stroke.widths) > 1:
        fields["border_align"] = stroke.align
    if any(stroke.dashes) and len(set(stroke.widths)) > 1:
        paints.lost(notes, "the dashes of a border whose sides differ", name)
    elif any(stroke.dashes):
        fields["border_dash"] = "dotted" if stroke.dashes[0] <= stroke.widths[0] else "dashed"
    return fields


def _rings(stroke: Stroke, name: str, notes: Notes) -> list[Shadow]:
    """A border under the topmost, as shadows."""
    if len(set(stroke.widths)) > 1 or any(stroke.dashes):
        paints.lost(notes, "a dashed or uneven border under another", name)
        return []
    parts = (stroke.widths[0] - stroke.overhang, True), (stroke.overhang, False)
    colour = stroke.fill.colour
    return [Shadow(color=colour, spread=px, inset=inset) for px, inset in parts if px > 0]


def mask(shape: Shape, rect: Rect, radii: Sequence[float] | None) -> Style:
    """The style of a container that cuts its contents. `radii` are given if the mask is a box."""
    fills = paints.showing(shape.look.fills)
    is_even = shape.masks == "outline" or (
        shape.masks == "alpha"
        and not any(isinstance(fill, GradientPaint | Bitmap) for fill in fills)
    )
    if radii is not None and is_even:
        solid = paints.alpha(ink(fills) or "#000000") * shape.look.opacity
        opacity = 1 if shape.masks == "outline" else round(solid, 3)
        return Style.model_validate({"radius": radii, "opacity": opacity, "clips": True})
    stencil = svg.stencil(shape, rect)
    return Style.model_validate({"mask": stencil, "radius": NONE, "clips": True})
