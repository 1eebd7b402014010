"""What a Figma designer stated about resizing: auto layout, and constraints."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import Literal

from layout.base.geometry import Axis
from layout.design import Intent
from layout.design.style import MAX_PX
from layout.read.figma.nodes import Node
from layout.synthesis.prior.responses import Response

_DIRECTIONS = {"HORIZONTAL": Axis.X, "VERTICAL": Axis.Y}
_ALIGNMENTS = {"MIN": 0, "BASELINE": 0, "CENTER": 0.5, "MAX": 1}
_CONSTRAINTS: dict[str, Response] = {
    **dict.fromkeys(("RIGHT", "BOTTOM"), (1, 1)),
    **dict.fromkeys(("LEFT_RIGHT", "TOP_BOTTOM"), (0, 1)),
    "CENTER": (0.5, 0.5),
}
"""Left and top are what a layer has until someone chooses, so they state nothing."""


def intents(parent: Node) -> list[Intent]:
    """One for each child that is shown."""
    children, axis = parent.shown, _DIRECTIONS.get(parent.layout_mode)
    if axis is None:
        return [_constrained(child, parent) for child in children]
    flowing = [child for child in children if child.layout_positioning != "ABSOLUTE"]
    along = dict(zip(map(id, flowing), _along(parent, flowing, axis), strict=True))
    return [
        _arranged(child, parent, axis, along[id(child)])
        if id(child) in along
        else _constrained(child, parent).but(placed="overlaid")
        for child in children
    ]


def _fills(child: Node, axis: Axis, along: bool) -> bool:
    if sizing := (child.layout_sizing_horizontal, child.layout_sizing_vertical)[axis]:
        return sizing == "FILL"
    return child.layout_grow > 0 if along else child.layout_align == "STRETCH"


def _hugs(node: Node) -> bool:
    if node.layout_sizing_horizontal:
        return node.layout_sizing_horizontal == "HUG"
    if node.type == "TEXT":
        return node.style.text_auto_resize == "WIDTH_AND_HEIGHT"
    modes = {"HORIZONTAL": node.primary_axis_sizing_mode, "VERTICAL": node.counter_axis_sizing_mode}
    return modes.get(node.layout_mode) == "AUTO"


def _along(parent: Node, children: list[Node], axis: Axis) -> list[Response | None]:
    """Positions come from the boxes, so `itemSpacing` is never needed, and never misleads."""
    if parent.layout_wrap == "WRAP" and _has_wrapped(children):
        return [None] * len(children)
    filling = [_fills(child, axis, along=True) for child in children]
    if count := sum(filling):
        return list(pairwise(before / count for before in accumulate(filling, initial=0)))
    if parent.primary_axis_align_items == "SPACE_BETWEEN" and len(children) > 1:
        return [(place / (len(children) - 1),) * 2 for place in range(len(children))]
    share = _ALIGNMENTS.get(parent.primary_axis_align_items)
    return [None if share is None else (share, share)] * len(children)


def _has_wrapped(children: list[Node]) -> bool:
    return any(b.rect[0] <= a.rect[0] for a, b in pairwise(children))


def _arranged(child: Node, parent: Node, axis: Axis, along: Response | None) -> Intent:
    # The first auto layout kept the alignment on each child.
    share = _ALIGNMENTS.get(child.layout_align, _ALIGNMENTS.get(parent.counter_axis_align_items, 0))
    across: Response | None = (0, 1) if _fills(child, axis.other, along=False) else (share, share)
    if parent.layout_wrap == "WRAP" and along is None:
        across = None
    responses = (across, along) if axis else (along, across)
    fills = _fills(child, Axis.X, along=axis == Axis.X)
    width: Literal["hug", "fixed"] | None = None if fills else "hug" if _hugs(child) else "fixed"
    return Intent(
        across=responses[0],
        down=responses[1],
        width=width,
        placed="column" if axis else "row",
        least=child.min_width,
        most=child.max_width if fills and 0 < child.max_width <= MAX_PX else None,
        bias=share if axis else _ALIGNMENTS.get(parent.primary_axis_align_items, 0),
    )


def _constrained(child: Node, parent: Node) -> Intent:
    across, down = (_response(child, parent, axis) for axis in Axis)
    hugs = _hugs(child) and (across is None or across[0] == across[1])
    return Intent(across=across, down=down, width="hug" if hugs else None)


def _response(node: Node, parent: Node, axis: Axis) -> Response | None:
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
