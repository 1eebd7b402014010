"""The gaps along which a set of blocks can be cut into a row or a column."""

from __future__ import annotations

from collections.abc import Sequence

from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import Block

Strips = list[list[Block]]
"""Blocks in the order of one axis, parted wherever a cut can pass between them."""

_ROUNDING = 2


def strips(blocks: Sequence[Block], axis: Axis, overlap: float = 0) -> Strips:
    """With `overlap`, neighbours may share that fraction of the smaller one's length."""
    found: Strips = []
    reach = breadth = 0
    for block in sorted(blocks, key=lambda b: (b.box[axis], b.box[1 - axis], b.box[axis + 2])):
        start, end = block.box[axis], block.box[axis + 2]
        allowed = max(min(_ROUNDING, (end - start) / 2), overlap * min(end - start, breadth))
        if not found or (reach - start <= allowed and end > reach):
            found.append([])
        if not found[-1] or end > reach:
            reach, breadth = end, end - start
        found[-1].append(block)
    return found


def gaps_between(parts: Strips, axis: Axis) -> list[int]:
    ends = [max(block.box[axis + 2] for block in part) for part in parts]
    return [part[0].box[axis] - end for part, end in zip(parts[1:], ends, strict=False)]


def joined(parts: Strips, cut: Sequence[bool]) -> Strips:
    """`cut` says of each boundary whether it stays."""
    found = [list(parts[0])]
    for part, is_cut in zip(parts[1:], cut, strict=True):
        if is_cut:
            found.append([])
        found[-1] += part
    return found
