"""What a row may do on a narrower page, and what a page at another width shows that it did."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from layout.base.geometry import Box
from layout.changes import Rearrange
from layout.synthesis.flow.blocks import Block, hull
from layout.synthesis.flow.sizing import Sizer
from layout.tree.nodes import Arrange


class Option(IntEnum):
    KEEP = 0
    STACK = 1
    CENTRE = 2
    """Stack, with everything centred."""
    TWO = 3
    THREE = 4
    FOUR = 5
    WRAP = 6
    MENU = 7

    @property
    def words(self) -> str:
        return (
            "stays as drawn",
            "stacks",
            "stacks and centres",
            *(f"goes to {count} columns" for count in (2, 3, 4)),
            "wraps",
            "goes behind a menu button",
        )[self]


COLUMNS = {Option.STACK: 1, Option.CENTRE: 1, Option.TWO: 2, Option.THREE: 3, Option.FOUR: 4}

_WISHES = {
    Option.STACK: Rearrange("stack"),
    Option.CENTRE: Rearrange("centre"),
    Option.WRAP: Rearrange("wrap"),
    Option.MENU: Rearrange("menu"),
}

GROWTHS = (0, 0.25, 0.5, 1)
"""The shares of a wider page's extra width that the container of its content may take."""


def options(block: Block, sizer: Sizer) -> list[Option]:
    found = [Option.KEEP]
    if block.is_line and block.arrange is not Arrange.WRAP and not sizer.is_atomic(block):
        found += [Option.STACK, Option.CENTRE]
        widths = [item.width for item in block.items]
        if block.arrange is Arrange.GRID or 4 * min(widths) > max(widths):
            found += [
                o for o, count in COLUMNS.items() if 1 < count < min(len(widths), block.per_line)
            ]
        if block.arrange is Arrange.ROW and any(map(sizer.is_firm, block.items)):
            found.append(Option.WRAP)
    return found + [Option.MENU] * block.folds


def meeting(wish: Rearrange, block: Block, sizer: Sizer) -> list[Option]:
    """The block's options that do as wished."""
    offered = options(block, sizer)
    if wish.how == "no menu":
        return [option for option in offered if option is not Option.MENU]
    as_drawn = {
        "row": block.arrange is not Arrange.WRAP and block.per_line == len(block.items),
        "columns": block.arrange is Arrange.GRID and block.columns == wish.columns,
        "stack": not block.is_line,
        "wrap": block.arrange is Arrange.WRAP,
    }
    if as_drawn.get(wish.how):
        return [Option.KEEP]
    counted = {count: option for option, count in COLUMNS.items() if count > 1}
    named: dict[str, Option] = {each.how: option for option, each in _WISHES.items()}
    wanted = counted.get(wish.columns) if wish.how == "columns" else named.get(wish.how)
    return [option for option in offered if option is wanted]


def as_wish(option: Option, block: Block) -> Rearrange:
    if option is Option.KEEP:
        if block.arrange is Arrange.GRID:
            return Rearrange("columns", block.columns)
        if block.arrange is Arrange.WRAP:
            return Rearrange("wrap")
        return Rearrange("row" if block.is_line else "stack")
    return _WISHES.get(option) or Rearrange("columns", COLUMNS[option])


def per_line(block: Block, option: Option) -> float:
    """For telling which of two options is for the narrower page."""
    return {Option.MENU: 0, Option.WRAP: 1.5}.get(option, COLUMNS.get(option, block.per_line + 0.5))


def observed(block: Block, boxes: Sequence[Box | None], offered: Sequence[Option]) -> Option | None:
    """`boxes` are by view, with None for a hidden one. None if they say nothing of the block."""
    leaves = [each.view for each in block.walk() if each.view is not None and not each.items]
    if sum(boxes[view] is None for view in leaves) > len(leaves) / 2:
        return Option.MENU if block.folds else None
    shown = {item: box for item in block.items if (box := seen(item, boxes))}
    if not block.is_line or len(shown) < 2:
        return Option.KEEP if block.folds else None
    lines = [1]
    for before, box in pairwise(shown.values()):
        is_beside = min(before[3], box[3]) > max(before[1], box[1]) or box[0] >= before[2] - 2
        lines[-1:] = [lines[-1] + 1] if is_beside else [lines[-1], 1]
    maximum = max(lines)
    if maximum >= min(block.per_line, len(shown)):
        return Option.KEEP
    if maximum == 1:
        return Option.CENTRE if _is_centred(block, boxes) else Option.STACK
    is_even = len(set(lines[:-1])) == 1 and lines[0] == maximum
    counted = [o for o in offered if COLUMNS.get(o) == maximum]
    if Option.WRAP in offered and not (counted and is_even and len(lines) > 2):
        return Option.WRAP
    return next(iter(counted), None)


def seen(block: Block, boxes: Sequence[Box | None]) -> Box | None:
    shown = [box for view in block.views() if (box := boxes[view])]
    return hull(shown) if shown else None


def _is_centred(block: Block, boxes: Sequence[Box | None]) -> bool:
    """Whether most of its narrow parts have moved to the middle."""
    whole = seen(block, boxes)
    assert whole
    votes = []
    for item in block.items:
        for part in item.items if item.is_free and not item.is_line else [item]:
            box, was_centred = seen(part, boxes), abs(sum(part.box[::2]) - sum(item.box[::2])) < 8
            is_narrow = box and box[2] - box[0] < 0.9 * (whole[2] - whole[0])
            if box and is_narrow and not (was_centred and part.width < 0.9 * item.width):
                votes.append(abs(sum(box[::2]) - sum(whole[::2])) < 16)
    return 2 * sum(votes) > len(votes)
