"""What the items of a line have in common, as the line's own gap and padding."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from layout.android.lift.places import with_props
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import ANY_SIZE, Flex, Node

_MIN_GAPS = 2


def with_shared_spacing(line: Node, may_go: Callable[[Node], bool]) -> Node:
    """No view moves. A view that goes takes its margins along, so one of the others has to stay."""
    props, items = line.at(ANY_SIZE), [child.at(ANY_SIZE) for child in line.children]
    staying = [not may_go(child) for child in line.children]
    if (axis := props.main) is None or len(items) < 2 or not any(staying):
        return line
    if any(props.gap) or any(child.role == "blank" for child in line.children):
        return line
    margins = [[side or ZERO for side in item.margin] for item in items]
    padding, gaps = list(props.padding), [ZERO, ZERO]

    def hoist(side: int, owners: list[list[Length]]) -> None:
        if len({own[side] for own in owners}) == 1 and owners[0][side].px >= 0:
            padding[side] += owners[0][side]
            for own in owners:
                own[side] = ZERO

    for side in (axis.other, axis.other + 2):
        hoist(side, margins)
    between = [first[axis + 2] + second[axis] for first, second in pairwise(margins)]
    grows = any(isinstance(size := item.size(axis), Flex) and size.grow for item in items)
    is_even = len(between) >= _MIN_GAPS and len(set(between)) == 1 and between[0].px > 0
    if is_even and all(staying) and props.justify != "between" and not grows:
        gaps[axis] = between[0]
        for first, second in pairwise(margins):
            first[axis + 2] = second[axis] = ZERO
    for side, at in ((axis, 0), (axis + 2, -1)):
        if staying[at]:
            hoist(side, [margins[at]])
    children = (
        with_props(child, replace(item, margin=(own[0], own[1], own[2], own[3])))
        for child, item, own in zip(line.children, items, margins, strict=True)
    )
    left, top, right, bottom = padding
    props = replace(props, padding=(left, top, right, bottom), gap=(gaps[0], gaps[1]))
    return with_props(replace(line, children=tuple(children)), props)
