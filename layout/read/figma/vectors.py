"""Which nodes are drawings, and their shapes."""

from __future__ import annotations

import math
from collections.abc import Iterator

from layout.read import svg
from layout.read.figma.looks import Looks
from layout.read.figma.nodes import BOXES, VECTORS, FigmaNode
from layout.read.layers import hull
from layout.read.matrices import Matrix, Point, size_of
from layout.read.styling import ICON_PX
from layout.read.svg import Outline, Shape


def leaves(node: FigmaNode) -> Iterator[FigmaNode]:
    if node.type in VECTORS or not node.shown:
        yield node
    else:
        for child in node.shown:
            yield from leaves(child)


def is_rule(node: FigmaNode) -> bool:
    """A plain line along one of the page's axes."""
    is_plain = not node.stroke_dashes and node.stroke_cap in ("NONE", "SQUARE", "ROUND")
    is_solid = all(paint.type == "SOLID" for paint in node.strokes)
    return (
        node.type in ("LINE", "VECTOR") and min(size_of(node.rect)) < 0.5 and is_plain and is_solid
    )


def is_drawing(node: FigmaNode) -> bool:
    if node.type == "LINE" or node.is_arc:
        return not is_rule(node)
    if node.type in VECTORS:
        # Without its outline, a large vector is more likely a panel than a drawing.
        is_large = size_of(node.rect)[0] > ICON_PX or node.has_picture
        return not is_rule(node) and bool(node.fill_geometry or not (node.paints and is_large))
    shapes = list(leaves(node))
    if not node.shown or any(s.type not in (*VECTORS, *BOXES) or s.has_picture for s in shapes):
        return False
    if node.layout_mode != "NONE" and (len(node.shown) > 1 or node.paints):
        return False
    is_small = max(size_of(hull([shape.rect for shape in shapes]))) <= ICON_PX
    if not is_small and any(effect.visible for shape in shapes for effect in shape.effects):
        return False  # They would be cut off at the picture's edge.
    drawn = any(shape.fill_geometry or shape.stroke_geometry for shape in shapes)
    has_vector = any(s.type in VECTORS and (drawn or is_drawing(s)) for s in shapes)
    return has_vector or (is_small and drawn and len(shapes) > 1)


def has_outlines(node: FigmaNode) -> bool:
    return all(s.type not in VECTORS or s.fill_geometry or s.stroke_geometry for s in leaves(node))


def shape(node: FigmaNode, turn: Matrix, looks: Looks) -> Shape:
    """`turn` is the node's own, with those of all that it lies in."""
    size = node.size_under(turn)
    # The bounding box is the one position that is stated for the page, so it anchors the shape.
    found = Shape(
        looks.of(node, size), turn.within(node.rect, size), size, clips=node.clips_content
    )
    found.areas = list(_areas(node, size, looks))
    if node.type != "LINE":  # Its stroke lies on one side of its box.
        found.stroked = [Outline(e.path, e.winding_rule == "EVENODD") for e in node.stroke_geometry]
    if node.is_mask:
        kind = "VECTOR" if node.is_mask_outline else node.mask_type
        found.masks = (
            "outline" if kind == "VECTOR" else "luminance" if kind == "LUMINANCE" else "alpha"
        )
    if node.type not in VECTORS:
        found.children = [shape(child, turn @ child.turn, looks) for child in node.shown]
    return found


def _areas(node: FigmaNode, size: Point, looks: Looks) -> Iterator[Outline]:
    for each in node.fill_geometry:
        own = node.fill_override_table.get(str(each.override_id))
        fills = looks.fills(own.fills, size, node) if own and own.fills else None
        yield Outline(each.path, each.winding_rule == "EVENODD", fills)
    if node.fill_geometry or node.type in (*VECTORS, "GROUP"):
        if not (node.fill_geometry or node.stroke_geometry) and min(size) < 0.5:
            yield Outline(f"M0 0L{svg.numbers(*size)}")
    elif node.type == "LINE":
        yield Outline(f"M0 0H{svg.numbers(math.hypot(*size))}")
    elif node.type == "ELLIPSE":
        arc = node.arc_data
        yield svg.ellipse(size, arc.starting_angle, arc.ending_angle, arc.inner_radius)
    else:
        yield svg.rectangle(size, node.radii)
