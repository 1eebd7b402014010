"""Which components lie in which."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from layout.read.image import boxes
from layout.read.layers import Layer

_INSIDE = 0.8


def nest(page: Layer, layers: Sequence[Layer], can_hold: Callable[[Layer, Layer], bool]) -> None:
    """Put each layer in the smallest that holds most of it, in reading order."""
    ordered = sorted(layers, key=lambda layer: -boxes.areas(layer.rect)[0])
    rects = boxes.as_boxes([layer.rect for layer in ordered])
    for number, layer in enumerate(ordered):
        around = (boxes.within(layer.rect, rects[:number])[0] > _INSIDE).nonzero()[0]
        holders = (ordered[each] for each in around[::-1] if can_hold(ordered[each], layer))
        next(holders, page).children.append(layer)
    for layer in page.walk():
        layer.children.sort(key=lambda child: (child.rect[1], child.rect[0]))


def keep_inside(page: Layer) -> None:
    """Detected boxes stick out of each other by a few px, which would undo their nesting."""
    for layer in page.walk():
        for child in layer.children:
            edges = list(child.rect)
            for axis in (0, 1):
                low, high = layer.rect[axis::2]
                if child.kind == "text":  # It moves, so that its words still fit.
                    shift = max(low - edges[axis], 0) or min(high - edges[axis + 2], 0)
                    edges[axis], edges[axis + 2] = edges[axis] + shift, edges[axis + 2] + shift
                edges[axis] = min(max(edges[axis], low), high - 1)
                edges[axis + 2] = max(min(edges[axis + 2], high), edges[axis] + 1)
            child.rect = edges[0], edges[1], edges[2], edges[3]
