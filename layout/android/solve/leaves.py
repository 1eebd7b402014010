"""The sizes of views that hold no others."""

from __future__ import annotations

import math

from layout.android.nodes import Measured, Mode, Spec, Text, ViewNode
from layout.android.read.library import Kind


def measure(node: ViewNode, across: Spec, down: Spec) -> Measured:
    if node.text:
        return _text(node, node.text, across, down)
    if node.kind == Kind.PLAIN:
        size = (spec.size if spec.mode else node.min[a] for a, spec in enumerate((across, down)))
        return Measured(node, (next(size), next(size)))
    (content_width, content_height), padding = node.content, node.padding
    width = across.resolve(max(content_width + sum(padding[0]), node.min[0]))
    if node.tag.endswith("Slider") and across.mode:
        width = across.size
    if content_width and node.flag("adjustViewBounds"):
        if across.mode != Mode.EXACTLY and down.mode == Mode.EXACTLY:
            scaled = (down.size - sum(padding[1])) * content_width / content_height
            width = across.resolve(math.trunc(scaled) + sum(padding[0]))
        content_height = math.trunc((width - sum(padding[0])) * content_height / content_width)
    height = down.resolve(max(content_height + sum(padding[1]), node.min[1]))
    return Measured(node, (width, height), node.lengths.get("baseline"))


def insets(node: ViewNode, text: Text, axis: int) -> tuple[int, int]:
    """From a text view's edges to its text."""
    padding, icons = node.padding[axis], text.icons[axis]
    return padding[0] + icons[0], padding[1] + icons[1]


def line_count(node: ViewNode, text: Text, width: int) -> int:
    """How many lines the whole text needs in a view this wide."""
    return text.paragraphs.lines(width - sum(insets(node, text, 0))) if text.wraps else 1


def _text(node: ViewNode, text: Text, across: Spec, down: Spec) -> Measured:
    lengths = node.lengths
    wanted = lengths.get("width", text.paragraphs.width + sum(insets(node, text, 0)))
    width = across.resolve(max(min(wanted, lengths.get("maxWidth", wanted)), node.min[0]))
    lines = 1 if text.max_lines == 1 else min(line_count(node, text, width), text.max_lines)
    above, below = insets(node, text, 1)
    beside = text.icon_size if any(text.icons[0]) else 0
    wanted = max(text.height(max(lines, text.min_lines)), beside) + above + below
    wanted = lengths.get("height", wanted)
    height = down.resolve(max(min(wanted, lengths.get("maxHeight", wanted)), node.min[1]))
    baseline = above + text.extent[0]
    if node.gravity[1]:
        baseline += math.trunc(
            max(0, height - above - below - text.height(lines)) * node.gravity[1]
        )
    return Measured(node, (width, height), baseline)
