"""What a Figma designer stated about resizing: auto layout, grids, and constraints."""

from __future__ import annotations

import re
from itertools import accumulate

from layout.base.geometry import Axis
from layout.design import Intent
from layout.read import stacks
from layout.read.figma.nodes import FigmaNode
from layout.tree.anchors import Response

_DIRECTIONS = {"HORIZONTAL": Axis.X, "VERTICAL": Axis.Y}
_ALIGNMENTS = {"MIN": 0, "BASELINE": 0, "CENTER": 0.5, "MAX": 1}
_TRACK = re.compile(r"minmax\([^)]*\)|fit-content\([^)]*\)|[\w.%]+")
_REPEAT = re.compile(r"repeat\(\s*(\d{1,3})\s*,((?:[^()]|\([^()]*\))*)\)")
_CONSTRAINTS: dict[str, Response] = {
    **dict.fromkeys(("RIGHT", "BOTTOM"), (1, 1)),
    **dict.fromkeys(("LEFT_RIGHT", "TOP_BOTTOM"), (0, 1)),
    "CENTER": (0.5, 0.5),
}
"""Left and top are what a layer has until someone chooses, so they state nothing."""


def intents(parent: FigmaNode) -> list[Intent]:
    """One for each child that is shown."""
    children, axis = parent.shown, _DIRECTIONS.get(parent.layout_mode)
    flowing = [child for child in children if child.layout_positioning != "ABSOLUTE"]
    if parent.layout_mode == "GRID":
        edges = _track_edges(parent.grid_columns_sizing)
        stated = [_in_grid(child, edges) for child in flowing]
    elif axis is not None:
        name = parent.primary_axis_align_items
        justify: float | stacks.Spread | None = (
            "between" if name == "SPACE_BETWEEN" else _ALIGNMENTS.get(name)
        )
        items = [_item(child, parent, axis) for child in flowing]
        stated = stacks.intents(items, axis, justify, parent.layout_wrap == "WRAP")
    else:
        return [_constrained(child, parent) for child in children]
    known = dict(zip(map(id, flowing), stated, strict=True))
    return [known.get(id(c)) or _constrained(c, parent).but(placed="overlaid") for c in children]


def _fills(child: FigmaNode, axis: Axis, along: bool) -> bool:
    """Figma may call a size fixed where the older fields say that it fills, and those hold."""
    sizing = (child.layout_sizing_horizontal, child.layout_sizing_vertical)[axis]
    if sizing in ("FILL", "HUG"):
        return sizing == "FILL"
    return child.layout_grow > 0 if along else child.layout_align == "STRETCH"


def _hugs(node: FigmaNode) -> bool:
    if node.layout_sizing_horizontal:
        return node.layout_sizing_horizontal == "HUG"
    if node.type == "TEXT":
        return node.style.text_auto_resize == "WIDTH_AND_HEIGHT"
    modes = {"HORIZONTAL": node.primary_axis_sizing_mode, "VERTICAL": node.counter_axis_sizing_mode}
    return modes.get(node.layout_mode) == "AUTO"


def _item(child: FigmaNode, parent: FigmaNode, axis: Axis) -> stacks.Item:
    # The first auto layout kept the alignment on each child.
    align = _ALIGNMENTS.get(child.layout_align, _ALIGNMENTS.get(parent.counter_axis_align_items, 0))
    fills = _fills(child, Axis.X, axis == Axis.X), _fills(child, Axis.Y, axis == Axis.Y)
    return stacks.Item(child.rect, fills, _hugs(child), align, child.min_width, child.max_width)


def _track_edges(template: str) -> list[float]:
    """For each line of a grid, its share of the grid's growth. `template` is in CSS."""
    tracks = _TRACK.findall(_REPEAT.sub(lambda each: f"{each[2]} " * int(each[1]), template))
    found = (re.search(r"(\d{1,6}(?:\.\d+)?)fr", track) for track in tracks)
    weights = [float(each[1]) if each else 0 for each in found]
    return [min(1, edge / (sum(weights) or 1)) for edge in accumulate(weights, initial=0)]


def _in_grid(child: FigmaNode, edges: list[float]) -> Intent:
    first = child.grid_column_anchor_index
    if not 0 <= first < (last := first + child.grid_column_span) < len(edges):
        return Intent(placed="grid")
    start, end = edges[first], edges[last]
    if _fills(child, Axis.X, along=False) and start < end:
        return Intent(across=(start, end), placed="grid")
    share = start + (end - start) * _ALIGNMENTS.get(child.grid_child_horizontal_align, 0)
    return Intent(across=(share, share), width="hug" if _hugs(child) else "fixed", placed="grid")


def _constrained(child: FigmaNode, parent: FigmaNode) -> Intent:
    across, down = (_response(child, parent, axis) for axis in Axis)
    hugs = _hugs(child) and (across is None or across[0] == across[1])
    return Intent(across=across, down=down, width="hug" if hugs else None)


def _response(node: FigmaNode, parent: FigmaNode, axis: Axis) -> Response | None:
    if node.type == "GROUP":  # Its layers are constrained to the frame, and it goes with them.
        inner = {_response(child, parent, axis) for child in node.shown}
        return inner.pop() if len(inner) == 1 else None
    name = (node.constraints.horizontal, node.constraints.vertical)[axis]
    low, room = parent.rect[axis], parent.rect[axis + 2] - parent.rect[axis]
    # Scaling is what a drawn or imported shape starts with.
    if name != "SCALE" or not room or node.type in ("VECTOR", "BOOLEAN_OPERATION"):
        return _CONSTRAINTS.get(name)
    start, end = (min(1, max(0, (node.rect[edge] - low) / room)) for edge in (axis, axis + 2))
    return round(start, 6), round(end, 6)
