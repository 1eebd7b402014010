"""Which layers are drawings, and their shapes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from layout.read import paints, svg
from layout.read.matrices import Matrix, Point
from layout.read.sketch import resizing
from layout.read.sketch.looks import Looks
from layout.read.sketch.parts import BOXES, VECTORS, Color, FillType, SketchLayer
from layout.read.styling import ICON_PX
from layout.read.svg import Area, Combined, Operation, Outline, Shape

_OPERATIONS: dict[int, Operation] = {0: "union", 1: "subtract", 2: "intersect"}
_RASTER_PX = 96
_MAX_COMBINED = 100
"""More parts than this are drawn as one path, since each mask costs the browser time."""

Curve = tuple[Point, Point, Point]
"""Two control points and an end."""


class Contour(NamedTuple):
    start: Point
    curves: list[Curve]
    is_closed: bool


def leaves(node: SketchLayer) -> Iterator[SketchLayer]:
    if node.is_container:
        for child in node.shown:
            yield from leaves(child)
    else:
        yield node


def is_box(node: SketchLayer) -> bool:
    """Whether CSS can draw it without a picture."""
    if node.type == "shapeGroup":
        only = node.shown[0] if len(node.shown) == 1 else None
        return bool(only and is_box(only) and only.rotation % 180 == 0)
    if node.type == "oval":
        return not node.edited
    if not node.points:
        return node.type in BOXES
    corners = [tuple(round(n, 3) for n in each.point) for each in node.points]
    is_straight = not any(each.is_curved for each in node.points)
    is_square = len(corners) == 4 and set(corners) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    return is_square and is_straight and node.is_closed


def has_picture(node: SketchLayer) -> bool:
    return any(p.is_enabled and p.fill_type == FillType.PATTERN for p in node.style.fills)


def is_drawing(node: SketchLayer) -> bool:
    if not node.is_container:
        return node.type in (*BOXES, *VECTORS) and not is_box(node)
    shapes = list(leaves(node))
    if not shapes or any(s.type not in (*BOXES, *VECTORS) or has_picture(s) for s in shapes):
        return False
    if node.is_stack and (len(node.shown) > 1 or node.style.fills):
        return False
    if max(node.frame.width, node.frame.height) <= ICON_PX:
        return len(shapes) > 1 or not is_box(shapes[0])
    # A shadow or a blur would be cut off at the picture's edge.
    return not all(map(is_box, shapes)) and not any(each.style.spills for each in shapes)


def radii(node: SketchLayer, size: Point) -> Sequence[float]:
    """Of a box, clockwise from the top left."""
    if node.type == "shapeGroup" and node.shown and not node.style.corners:
        return radii(node.shown[0], size)
    if node.type == "oval":
        return (min(size),) * 4
    own = _corner_radii(node, 4)
    if len(node.points) != 4:
        return own
    by_corner = {
        (round(p.point[0]), round(p.point[1])): r for p, r in zip(node.points, own, strict=True)
    }
    return [by_corner.get(corner, 0) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]


def _corner_radii(node: SketchLayer, count: int) -> list[float]:
    if node.style.corners and (stated := node.style.corners.radii):
        return [stated[at % len(stated)] for at in range(count)]
    own = [point.corner_radius for point in node.points]
    is_old = not node.has_converted_to_new_round_corners and not any(own)
    return own if len(own) == count and not is_old else [node.fixed_radius] * count


def shape(
    node: SketchLayer, matrix: Matrix, size: Point, looks: Looks, tint: Color | None
) -> Shape:
    """`matrix` leads from the layer's own px to the page's."""
    tint = tint or looks.tint(node)
    found = Shape(looks.of(node, size, tint), matrix, size, ends_mask=node.should_break_mask_chain)
    if not node.is_container:
        found.areas = [_area(node, Matrix(), size)]
        if len(node.shown) > _MAX_COMBINED and not _is_even_odd(node, Matrix(), size):
            paints.lost(
                looks.notes, f"the overlaps of over {_MAX_COMBINED} combined paths", node.name
            )
        return found
    if not node.is_bundle or node.has_background_color:
        found.areas, found.clips = [svg.rectangle(size, radii(node, size))], node.clips
    for child, inner, own_size in resizing.placed(node, size):
        part = shape(child, matrix @ inner, own_size, looks, tint)
        if not child.has_clipping_mask:
            found.children.append(part)
        elif child.clipping_mask_mode:
            found.children.append(replace(part, masks="alpha"))
        else:
            found.children += [replace(part, ends_mask=True), replace(part, masks="outline")]
    return found


def _area(node: SketchLayer, matrix: Matrix, size: Point) -> Area:
    is_even_odd = bool(node.style.winding_rule if node.winding_rule is None else node.winding_rule)
    contours = list(_contours(node, matrix, size))
    path = "".join(map(_path, contours))
    if not path and not node.shown:
        return svg.ellipse(size) if node.type == "oval" else svg.rectangle(size, radii(node, size))
    operations = [child.boolean_operation for child in node.shown[1:]]
    if all(each < 0 for each in operations) and not any(child.shown for child in node.shown):
        return Outline(path, is_even_odd)
    if len(node.shown) > _MAX_COMBINED or _is_even_odd(node, matrix, size):
        return Outline(path, even_odd=True)
    return Combined(tuple((op, _area(c, m, s)) for op, c, m, s in _operands(node, matrix, size)))


def _operands(
    node: SketchLayer, matrix: Matrix, size: Point
) -> Iterator[tuple[Operation, SketchLayer, Matrix, Point]]:
    for child, inner, own_size in resizing.placed(node, size):
        yield _OPERATIONS.get(child.boolean_operation, "exclude"), child, matrix @ inner, own_size


def _is_even_odd(node: SketchLayer, matrix: Matrix, size: Point) -> bool:
    """Whether its parts give the same area as one path whose overlaps are holes, as most do."""
    left, top, right, bottom = matrix.bounds(size)
    across, down = (_RASTER_PX / max(side, 1e-3) for side in (right - left, bottom - top))
    fitted = Matrix(across, 0, 0, down, -left * across, -top * down) @ matrix
    differs = _covered(node, fitted, size)
    for contour in _contours(node, fitted, size):
        differs = differs ^ _raster(contour)
    return not differs.any()


def _covered(node: SketchLayer, matrix: Matrix, size: Point) -> NDArray[np.bool_]:
    covered = np.zeros((_RASTER_PX, _RASTER_PX), bool)
    for contour in _contours(node, matrix, size) if not node.shown else ():
        covered ^= _raster(contour)
    for place, (operation, child, inner, own_size) in enumerate(_operands(node, matrix, size)):
        own = _covered(child, inner, own_size)
        results = {"union": covered | own, "subtract": covered & ~own, "intersect": covered & own}
        covered = results.get(operation, covered ^ own) if place else own
    return covered


def _raster(contour: Contour) -> NDArray[np.bool_]:
    t = np.linspace(0, 1, 7)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    starts = [contour.start, *(curve[2] for curve in contour.curves)]
    points = [
        weights @ np.array([a, *curve]) for a, curve in zip(starts, contour.curves, strict=False)
    ]
    image = Image.new("1", (_RASTER_PX, _RASTER_PX))
    if points:
        ImageDraw.Draw(image).polygon(np.vstack(points).clip(-1e3, 1e3).ravel().tolist(), fill=1)
    return np.array(image)


def _contours(node: SketchLayer, matrix: Matrix, size: Point) -> Iterator[Contour]:
    for _, child, inner, own_size in _operands(node, matrix, size):
        yield from _contours(child, inner, own_size)
    if node.points and not node.shown:
        stops = list(_stops(node, size))
        ring = [*stops, *stops[: node.is_closed]]
        curves = [(matrix(a[2]), matrix(b[0]), matrix(b[1])) for a, b in pairwise(ring)]
        yield Contour(matrix(stops[0][1]), curves, node.is_closed)


def _stops(node: SketchLayer, size: Point) -> Iterator[tuple[Point, Point, Point]]:
    """Each point between its two handles. A rounded corner gives two."""

    def px(point: Point) -> Point:
        return point[0] * size[0], point[1] * size[1]

    points, count = node.points, len(node.points)
    corners = _corner_radii(node, count)
    for at, (each, radius) in enumerate(zip(points, corners, strict=True)):
        own, before, after = px(each.point), at - 1, (at + 1) % count
        if radius and not each.is_curved and (node.is_closed or 0 < at < count - 1):
            ends = [(px(points[n].point), 0.5 if corners[n] else 1) for n in (before, after)]
            yield from _rounded(own, ends, radius)
        else:
            arriving = px(each.curve_to) if each.has_curve_to else own
            yield arriving, own, px(each.curve_from) if each.has_curve_from else own


def _rounded(
    corner: Point, ends: Sequence[tuple[Point, float]], radius: float
) -> Iterator[tuple[Point, Point, Point]]:
    """`ends` are its neighbours, each with the share of the way there that the curve may take."""
    lengths = [math.dist(corner, end) or 1 for end, _ in ends]
    (ax, ay), (bx, by) = (
        ((x - corner[0]) / length, (y - corner[1]) / length)
        for ((x, y), _), length in zip(ends, lengths, strict=True)
    )
    angle = min(math.pi - 1e-3, max(1e-3, math.acos(max(-1, min(1, ax * bx + ay * by)))))
    room = (share * length for (_, share), length in zip(ends, lengths, strict=True))
    reach = min(radius / math.tan(angle / 2), *room)
    handle = reach * (1 - 4 / 3 * math.tan((math.pi - angle) / 4) * math.tan(angle / 2))
    first, leaving, arriving, last = (
        (corner[0] + x * by_px, corner[1] + y * by_px)
        for x, y, by_px in ((ax, ay, reach), (ax, ay, handle), (bx, by, handle), (bx, by, reach))
    )
    yield first, first, leaving
    yield arriving, last, last


def _path(contour: Contour) -> str:
    steps, at = [f"M{svg.numbers(*contour.start)}"], contour.start
    for leaving, arriving, end in contour.curves:
        handles = () if (leaving, arriving) == (at, end) else (*leaving, *arriving)
        steps.append(f"{'C' if handles else 'L'}{svg.numbers(*handles, *end)}")
        at = end
    return "".join(steps) + "Z" * contour.is_closed
