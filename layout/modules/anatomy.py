"""Guesses at what the parts of an example are for, from their looks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from layout.modules.nodes import Subtree


def is_bar(node: Subtree) -> bool:
    return node.width > 4 * node.height


def is_gauge(node: Subtree) -> bool:
    """A bar of plain shapes, which reads just as well when it stands."""
    return is_bar(node) and all(each.look.role in ("group", "shape") for each in node.walk())


def is_button(node: Subtree) -> bool:
    small = 24 <= node.height <= 56 and node.count <= 2
    return small and node.look.stroke is not None and node.look.role != "input"


def is_slot(child: Subtree, module: Subtree) -> bool:
    """Whether it is the body of a panel."""
    large = child.height >= 0.5 * module.height and child.width >= 0.8 * module.width
    panel = module.height >= 100 and (module.look.framed or child.count > 12)
    return large and panel and child.look.role != "image"


def is_panel(node: Subtree) -> bool:
    """A frame around a body that may hold anything."""
    return node.look.framed and any(is_slot(child.node, node) for child in node.children)


def is_shell(examples: Sequence[Subtree]) -> bool:
    """Whether the examples show a module that is only a frame, since they hold unlike things."""
    if not all(each.look.framed and each.children for each in examples):
        return False
    builds = [{node.shape for node in each.walk() if node.children} for each in examples]
    unlike = any(len(a & b) <= 0.35 * len(a | b) for a, b in combinations(builds, 2))
    heights = [each.height for each in examples]
    return unlike and max(heights) >= 1.25 * min(heights)


def lists_in(node: Subtree) -> Iterator[list[int]]:
    """Its children's places. Entries of one list come together, and the others each alone."""
    by_shape: dict[int, list[int]] = {}
    for place, child in enumerate(node.children):
        by_shape.setdefault(child.node.shape, []).append(place)
    for like in by_shape.values():
        nodes = [node.children[place].node for place in like]
        # Two of one build may just be a title and a price.
        even = len({(round(each.height), each.look.font_size) for each in nodes}) == 1
        if len(like) > 2 or (even and len(node.children) == 2):
            yield like
        else:
            yield from ([place] for place in like)
