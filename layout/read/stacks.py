"""What a design tool's row or column states of its items: Figma's auto layout, Sketch's stacks.

Gaps and padding are read off the boxes, which a stale `itemSpacing` can't mislead.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from layout.base.geometry import Axis
from layout.design import Intent
from layout.design.style import MAX_PX
from layout.read.layers import Rect
from layout.tree.anchors import Response

Spread = Literal["between", "around", "evenly"]


class Item(NamedTuple):
    rect: Rect
    fills: tuple[bool, bool]
    """By axis."""
    hugs: bool
    """Across."""
    align: float
    """The share of the line's spare breadth that comes before it."""
    min: float = 0
    max: float = 0


def intents(
    items: Sequence[Item], axis: Axis, justify: float | Spread | None, wraps: bool
) -> list[Intent]:
    """`justify` is the share of the spare length before the items, or how it is spread."""
    in_order = sorted(items, key=lambda item: item.rect[axis])
    has_wrapped = any(b.rect[axis] < a.rect[axis + 2] - 1 for a, b in pairwise(in_order))
    # Items that fill one line are columns, which stack rather than wrap.
    wraps &= axis == Axis.X and (has_wrapped or not any(item.fills[axis] for item in items))
    lead = justify if isinstance(justify, float | int) else None
    along = dict(zip(map(id, in_order), _along(in_order, axis, justify), strict=True))
    found = []
    for item in items:
        beside = (0, 1) if item.fills[axis.other] else (item.align, item.align)
        across, down = (beside, along[id(item)]) if axis else (along[id(item)], beside)
        if wraps:
            across, down = (None if lead is None else (lead, lead)), None
        fills = item.fills[Axis.X] and not wraps
        intent = Intent(
            across=across,
            down=down,
            width=None if fills else "hug" if item.hugs else "fixed",
            placed="wrap" if wraps else "column" if axis else "row",
            least=item.min,
            most=item.max if fills and 0 < item.max <= MAX_PX else None,
            bias=item.align if axis else lead or 0,
        )
        found.append(intent)
    return found


def _along(
    items: Sequence[Item], axis: Axis, justify: float | Spread | None
) -> list[Response | None]:
    filling, count = [item.fills[axis] for item in items], len(items)
    if total := sum(filling):
        return list(pairwise(before / total for before in accumulate(filling, initial=0)))
    if justify is None:
        return [None] * count
    if isinstance(justify, str):
        end = {"between": 0, "around": 0.5, "evenly": 1}[justify]
        shares = [(place + end) / max(1, count - 1 + 2 * end) for place in range(count)]
        return [(share, share) for share in shares]
    return [(justify, justify)] * count
