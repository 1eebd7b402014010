"""Anchors that let text grow: the same places at the usual size of type, and room beyond it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from layout.base.geometry import END, START, Axis, Size
from layout.design.scene import SCREEN
from layout.model import Layout, anchored_tree
from layout.tree.anchored import Anchored
from layout.tree.anchors import Anchor, Between, Constraint, Pin
from layout.write.views import shown_kind


def wordy(layout: Layout) -> set[int]:
    """The views that are text, or hold some."""
    texts = [
        at
        for at, view in enumerate(layout.design.views)
        if view.text and shown_kind(view) in ("text", "button", "toggle", "input")
    ]
    return {each for text in texts for each in (text, *layout.scene.ancestors(text))}


def hung_from_text(layout: Layout, anchored: Anchored, band: Size) -> Anchored:
    """A view that keeps its distance from a text above it at every size is anchored to that."""
    scene, growing = layout.scene, wordy(layout)
    down: list[Constraint] = list(anchored.constraints[Axis.Y])
    # It is solved by itself, so that it can be tried past the ends of its band too.
    width, height = map(max, band, layout.design.size)
    sizes = [
        (width, height),
        (2 * width, height),
        (width, 2 * height),
        (7 * width // 8, 7 * height // 8),
    ]
    alone = replace(layout, tree=anchored_tree({(0, 0): anchored}))
    spans = [alone.spans(size)[Axis.Y] for size in sizes]
    for view in scene.order:
        above, own = scene.beside[Axis.Y][START][view], down[view]
        is_free = isinstance(own, Between) or (isinstance(own, Pin) and not own.ratio)
        if above is None or not is_free or leans_on(down, above, view):
            continue
        gaps = {each[view][START] - each[above][END] for each in spans}
        if above in growing and len(gaps) == 1:
            down[view] = Pin(START, Anchor(above, END, gaps.pop()), own.size)  # type: ignore[union-attr]
            growing.add(view)
    return replace(anchored, constraints=(anchored.constraints[Axis.X], tuple(down)))


def leans_on(table: Sequence[Constraint], view: int, other: int) -> bool:
    seen, waiting = set[int](), [view]
    while waiting:
        fresh = {target for target in table[waiting.pop()].targets if target != SCREEN} - seen
        seen |= fresh
        waiting += fresh
    return other in seen
