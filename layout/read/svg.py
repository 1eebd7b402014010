"""A design tool's vector layers, as one SVG picture."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from layout.design.style import Shadow
from layout.read import paints, pictures
from layout.read.layers import Rect
from layout.read.matrices import Matrix, Point, size_of
from layout.read.paints import Bitmap, Cap, Fill, GradientPaint, Look, Solid, Stroke

Operation = Literal["union", "subtract", "intersect", "exclude"]

_FITS = {"cover": "xMidYMid slice", "contain": "xMidYMid", "fill": "none"}
_WHITE, _BLACK = "#fff", "#000"
_FAR = {"x": -20000, "y": -20000, "width": 40000, "height": 40000}
_CAPS: dict[Cap, tuple[str, bool]] = {
    "arrow": ("M-2.5-2.5L0 0-2.5 2.5", False),
    "triangle": ("M-4-2.5L1 0-4 2.5Z", True),
    "bar": ("M0-2.5V2.5", False),
    "circle": ("M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0", True),
    "ring": ("M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0", False),
    "square": ("M-2.5-2.5h5v5h-5Z", True),
    "frame": ("M-2-2h4v4h-4Z", False),
    "diamond": ("M-3 0L0-3 3 0 0 3Z", True),
}
"""Each one's path in widths of the stroke, and whether it is filled."""


class Outline(NamedTuple):
    path: str
    even_odd: bool = False
    fills: tuple[Fill, ...] | None = None
    """In place of the shape's."""


class Combined(NamedTuple):
    """Areas that are joined, each to all those before it."""

    parts: tuple[tuple[Operation, Outline | Combined], ...]


Area = Outline | Combined


@dataclass
class Shape:
    look: Look
    matrix: Matrix
    """From its own px to the page's."""
    size: Point
    areas: Sequence[Area] = ()
    stroked: Sequence[Outline] = ()
    """The outlines of its strokes, where the file gives those in place of a line to follow."""
    children: list[Shape] = field(default_factory=list)
    clips: bool = False
    masks: Literal["outline", "alpha", "luminance"] | None = None
    """How it cuts the siblings after it. A mask itself is not drawn."""
    ends_mask: bool = False

    def walk(self) -> Iterator[Shape]:
        yield self
        for child in self.children:
            yield from child.walk()


def picture(shape: Shape, rect: Rect, *, stretches: bool = True) -> str | None:
    """What shows of the shape in `rect`. None if it has nothing to draw."""
    drawing = _Drawing(rect)
    return drawing.picture(drawing.shape(shape), stretches)


def stencil(shape: Shape, rect: Rect) -> str | None:
    """A picture that is opaque where a mask lets its layers show."""
    drawing = _Drawing(rect)
    body = drawing.stencil(shape)
    if body and shape.masks == "luminance":
        body = _tag("rect", **_FAR, mask=drawing.mask(body))
    return drawing.picture(body, stretches=True)


def rectangle(size: Point, radii: Sequence[float] = (0, 0, 0, 0)) -> Outline:
    width, height = size
    a, b, c, d = (min(radius, width / 2, height / 2) for radius in radii)

    def corner(radius: float, x: float, y: float) -> str:
        return f"A{numbers(radius, radius)} 0 0 1 {numbers(x, y)}" if radius else ""

    return Outline(
        f"M{numbers(a, 0)}H{numbers(width - b)}{corner(b, width, b)}"
        f"V{numbers(height - c)}{corner(c, width - c, height)}"
        f"H{numbers(d)}{corner(d, 0, height - d)}V{numbers(a)}{corner(a, a, 0)}Z"
    )


def ellipse(size: Point, start: float = 0, end: float = math.tau, hole: float = 0) -> Outline:
    """Angles are clockwise from the right, and `hole` is a share of the radius."""
    end = start + max(-math.tau, min(math.tau, end - start))

    def arc(share: float, first: float, last: float) -> str:
        x, y = size[0] / 2, size[1] / 2
        angles = first, (first + last) / 2, last  # One arc can't close on itself.
        points = (numbers(x + x * share * math.cos(a), y + y * share * math.sin(a)) for a in angles)
        return f"A{numbers(x * share, y * share)} 0 0 {int(last > first)} ".join(points)

    is_whole = abs(end - start) > math.tau - 1e-3
    inner = ("ZM" if is_whole else "L") + arc(hole, end, start) if hole or not is_whole else ""
    return Outline(f"M{arc(1, start, end)}{inner}Z")


def numbers(*values: float, digits: int = 2) -> str:
    return " ".join(f"{round(value, digits) + 0:.10g}" for value in values)


def _tag(name: str, body: str = "", /, **attributes: object) -> str:
    listed = ""
    for key, value in attributes.items():
        if value is not None and value is not False and value != "":
            written = numbers(value, digits=3) if isinstance(value, float) else escape(str(value))
            listed += f' {key.rstrip("_").replace("_", "-")}="{written}"'
    return f"<{name}{listed}>{body}</{name}>" if body else f"<{name}{listed}/>"


def _group(body: str, **attributes: object) -> str:
    return _tag("g", body, **attributes) if body and any(attributes.values()) else body


def _transform(matrix: Matrix) -> str | None:
    written = f"matrix({numbers(*matrix[:4], digits=5)} {numbers(*matrix[4:])})"
    return None if written == "matrix(1 0 0 1 0 0)" else written


def _blending(blend: str | None) -> str | None:
    return blend and f"mix-blend-mode:{blend}"


class _Drawing:
    def __init__(self, rect: Rect) -> None:
        # From the picture's own corner, so that like icons are one file wherever they lie.
        self._origin, self._size = Matrix(x=-rect[0], y=-rect[1]), size_of(rect)
        self._definitions: dict[str, str] = {}

    def picture(self, body: str, stretches: bool) -> str | None:
        listed = (tag.replace(" ", f' id="{id}" ', 1) for tag, id in self._definitions.items())
        definitions = _tag("defs", "".join(listed)) if self._definitions else ""
        width, height = map(float, self._size)
        svg = _tag(
            "svg",
            definitions + body,
            xmlns="http://www.w3.org/2000/svg",
            width=not stretches and width,
            height=not stretches and height,
            viewBox=numbers(0, 0, width, height),
            preserveAspectRatio=stretches and "none",
        )
        return pictures.from_svg(svg) if body else None

    def _defined(self, name: str, body: str, **attributes: object) -> str:
        tag = _tag(name, body, **attributes)
        return f"url(#{self._definitions.setdefault(tag, f'd{len(self._definitions)}')})"

    def mask(self, body: str, *, by_alpha: bool = False) -> str:
        kind = by_alpha and "mask-type:alpha"
        return self._defined("mask", body, maskUnits="userSpaceOnUse", **_FAR, style=kind)

    def stencil(self, shape: Shape) -> str:
        if shape.masks != "outline":
            return self.shape(shape)
        return "".join(self._silhouette(each) for each in shape.walk())

    def _silhouette(self, shape: Shape) -> str:
        areas = "".join(self._filled(area, fill=_WHITE) for area in (*shape.areas, *shape.stroked))
        return _group(areas, transform=_transform(self._origin @ shape.matrix))

    def shape(self, shape: Shape) -> str:
        look, transform = shape.look, _transform(self._origin @ shape.matrix)
        fills = "".join(
            self._filled(area, fill=self._paint(fill, shape.size), style=_blending(fill.blend))
            for area in shape.areas
            for fill in (isinstance(area, Outline) and area.fills) or look.fills
        )
        strokes = "".join(self._stroke(stroke, shape) for stroke in look.strokes)
        if contents := self._siblings(shape.children):
            cut = shape.clips and shape.areas and self.mask(self._outlined(shape))
            layers = [_group(fills, transform=transform), _group(contents, mask=cut or None)]
            body = "".join([*layers, _group(strokes, transform=transform)])
        else:
            body = _group(fills + strokes, transform=transform)
        return _group(
            body,
            opacity=look.opacity < 1 and numbers(look.opacity, digits=3),
            filter=body and self._filter(look),
            style=_blending(look.blend),
        )

    def _outlined(self, shape: Shape) -> str:
        return self._silhouette(Shape(Look(), shape.matrix, shape.size, shape.areas))

    def _siblings(self, shapes: Sequence[Shape]) -> str:
        runs: list[tuple[str | None, list[str]]] = [(None, [])]
        for shape in shapes:
            if shape.masks:
                runs.append((self.mask(self.stencil(shape), by_alpha=shape.masks == "alpha"), []))
                continue
            if shape.ends_mask:
                runs.append((None, []))
            runs[-1][1].append(self.shape(shape))
        return "".join(_group("".join(bodies), mask=mask) for mask, bodies in runs)

    # Areas.

    def _filled(self, area: Area, **paint: object) -> str:
        if isinstance(area, Outline):
            return _tag("path", d=area.path, fill_rule=area.even_odd and "evenodd", **paint)
        return _tag("rect", **_FAR, mask=self.mask(self._white(area)), **paint)

    def _white(self, area: Area) -> str:
        """White where the area is, and black or nothing elsewhere."""
        if isinstance(area, Outline):
            return self._filled(area, fill=_WHITE)
        body = ""
        for operation, part in area.parts:
            body = self._joined(body, operation, part)
        return body

    def _joined(self, body: str, operation: Operation, part: Area) -> str:
        if not body or operation == "union":
            return body + self._filled(part, fill=_WHITE)
        if operation == "subtract":
            return body + self._filled(part, fill=_BLACK)
        if operation == "intersect":
            return _group(body, mask=self.mask(self._white(part)))
        return body + self._filled(part, fill=_WHITE, style=_blending("difference"))

    def _outside(self, white: str) -> str:
        cut = _tag("rect", **_FAR, fill=_BLACK, mask=self.mask(white))
        return self.mask(_tag("rect", **_FAR, fill=_WHITE) + cut)

    def _edge(self, area: Area, **line: object) -> str:
        if isinstance(area, Outline):
            return _tag("path", d=area.path, fill="none", **line)
        edges, white = "", ""
        for operation, part in area.parts:
            own, other = self._edge(part, **line), self._white(part)
            if white and operation != "exclude":
                keep = self.mask if operation == "intersect" else self._outside
                edges = _group(edges, mask=keep(other))
                own = _group(
                    own, mask=(self._outside if operation == "union" else self.mask)(white)
                )
            edges, white = edges + own, self._joined(white, operation, part)
        return edges

    # Paints.

    def _stroke(self, stroke: Stroke, shape: Shape) -> str:
        """One that is not centred is drawn twice as wide, and half of it is cut off."""
        paint = self._paint(stroke.fill, shape.size)
        is_halved = stroke.align != "center" and shape.areas
        if shape.stroked:
            body = "".join(self._filled(each, fill=paint) for each in shape.stroked)
        else:
            start, end = (cap and self._marker(cap, stroke.fill.colour) for cap in stroke.ends)
            line = {
                "stroke": paint,
                "stroke_width": max(stroke.widths) * (2.0 if is_halved else 1.0),
                "stroke_dasharray": numbers(*stroke.dashes),
                "stroke_linecap": stroke.cap,
                "stroke_linejoin": stroke.join,
                "marker_start": start,
                "marker_end": end,
            }
            body = "".join(self._edge(area, **line) for area in shape.areas)
        if not is_halved:
            return body
        white = "".join(map(self._white, shape.areas))
        return _group(body, mask=(self.mask if stroke.align == "inside" else self._outside)(white))

    def _marker(self, cap: Cap, colour: str) -> str:
        path, is_filled = _CAPS[cap]
        paint = {"fill": colour} if is_filled else {"fill": "none", "stroke": colour}
        body = _tag("path", d=path, **paint)
        return self._defined("marker", body, orient="auto-start-reverse", overflow="visible")

    def _paint(self, fill: Fill, size: Point) -> str:
        match fill:
            case Solid():
                return fill.colour
            case GradientPaint("angular" | "diamond"):
                return self._paint(paints.rastered(fill), size)
            case GradientPaint():
                return self._gradient(fill, size)
            case Bitmap(href, fit, tile):
                width, height = map(float, tile or size)
                box = {"width": width, "height": height}
                image = _tag("image", href=href, **box, preserveAspectRatio=_FITS[fit])
                return self._defined("pattern", image, patternUnits="userSpaceOnUse", **box)

    def _gradient(self, ramp: GradientPaint, size: Point) -> str:
        stops = "".join(
            _tag("stop", offset=float(place), stop_color=colour) for place, colour in ramp.stops
        )
        axes = ramp.axes((size[0] or 1, size[1] or 1))
        own = {"x2": 1} if ramp.shape == "linear" else {"cx": 0, "cy": 0, "r": 1}
        placed = {"gradientUnits": "userSpaceOnUse", "gradientTransform": _transform(axes)}
        return self._defined(f"{ramp.shape}Gradient", stops, **placed, **own)

    def _filter(self, look: Look) -> str | None:
        if not (look.shadows or look.blur):
            return None
        steps = [_shadow(shadow, f"s{place}") for place, shadow in enumerate(look.shadows)]
        behind, inside = (
            [f"s{place}" for place, each in enumerate(look.shadows) if each.inset == inset][::-1]
            for inset in (False, True)
        )
        layers = (_tag("feMergeNode", in_=name) for name in (*behind, "SourceGraphic", *inside))
        steps += [_tag("feMerge", "".join(layers))] if look.shadows else []
        steps += [_tag("feGaussianBlur", stdDeviation=float(look.blur))] if look.blur else []
        width, height = map(float, self._size)
        room = {"x": -width / 2, "y": -height / 2, "width": 2 * width, "height": 2 * height}
        plain = {"filterUnits": "userSpaceOnUse", "color_interpolation_filters": "sRGB"}
        return self._defined("filter", "".join(steps), **plain, **room)


def _shadow(shadow: Shadow, name: str) -> str:
    grows = "dilate" if (shadow.spread > 0) != shadow.inset else "erode"
    steps = [
        _tag("feOffset", in_="SourceAlpha", dx=shadow.x, dy=shadow.y),
        _tag("feMorphology", operator=grows, radius=abs(shadow.spread)) if shadow.spread else "",
        _tag("feGaussianBlur", stdDeviation=shadow.blur / 2, result="cast"),
        _tag("feComposite", in_="SourceAlpha", in2="cast", operator="out", result="cast")
        if shadow.inset
        else "",
        _tag("feFlood", flood_color=shadow.color),
        _tag("feComposite", in2="cast", operator="in", result=name),
    ]
    return "".join(steps)
