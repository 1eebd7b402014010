"""What is wrong in the picture on one device."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from layout.android.check.diagnosis import Symptom
from layout.android.check.picture import ink, is_button, judged, moves_children, scrolls
from layout.android.nodes import ENDLESS, MATCH, WRAP, Shown, ViewNode
from layout.android.read.library import Kind
from layout.android.solve.leaves import insets, line_count
from layout.base.geometry import Box, Size
from layout.report.findings import Rule

SLACK = 2
"""In dp. A fault starts at the first px, but is reported only if it grows past this."""
_HOVERS = re.compile("Progress|FloatingAction|Loading")
_BROKEN_WORD = 0.8


def symptoms(views: dict[str, Shown], screen: Size, slack: int) -> Iterator[Symptom]:
    root = next(iter(views.values()))
    drawn, paths = _subjects(root.node)
    inks = {}
    for node, axes in drawn.items():
        view, box = views[node.name], ink(views[node.name])
        squeezed = next((axis for axis in axes if _is_squeezed(view, axis)), None)
        if squeezed is not None:
            yield Symptom(Rule.SQUEEZED, node.name, squeezed)
            continue
        inks[node] = box
        for axis in axes:
            # Text may come to fill the width that it has been given.
            reach = view.box if node.text and node.size[axis] > 0 and not axis else box
            # A picture mostly has empty edges, and a negative margin is meant to overhang.
            spare = node.size[axis] // 12 if slack and node.kind == Kind.IMAGE else 0
            spare = max(slack, spare, -min(node.margin[axis]))
            if (cutter := _cut_by(view, reach, axis, screen, spare)) is not None:
                yield Symptom(
                    Rule.PROTRUSION if cutter else Rule.OFF_SCREEN, node.name, axis, cutter
                )
        size_is_known = 0 in axes and (1 in axes or node.size[1] > 0)
        if size_is_known and (clipped := _clipped(view, slack)) is not None:
            yield Symptom(Rule.CLIPPED_TEXT, node.name, clipped)
        if 0 in axes and _loses_margin(view, box):
            yield Symptom(Rule.MARGIN, node.name)
    downward = sorted((node for node in inks if node in paths), key=lambda node: inks[node][1])
    for at, upper in enumerate(downward, start=1):
        while at < len(downward) and inks[lower := downward[at]][1] < inks[upper][3]:
            at += 1
            may_collide = _may_collide(paths[upper], paths[lower])
            if may_collide and _overlap(inks[upper], inks[lower], slack):
                first, second = sorted((upper, lower), key=lambda node: paths[node][-1].place)
                yield Symptom(Rule.OVERLAP, first.name, 0, second.name)


class _Step(NamedTuple):
    """One of the nodes from the root down to a view."""

    node: ViewNode
    place: int
    """In the order of the file."""


@lru_cache(maxsize=32)
def _subjects(
    root: ViewNode,
) -> tuple[dict[ViewNode, tuple[int, ...]], dict[ViewNode, tuple[_Step, ...]]]:
    """The views to judge, and the paths to those whose collisions count."""
    drawn, paths, places = judged(root), {}, count()

    def visit(node: ViewNode, above: tuple[_Step, ...]) -> None:
        path = *above, _Step(node, next(places))
        if len(drawn.get(node, ())) == 2:
            paths[node] = path
        for child in node.children:
            visit(child, path)

    visit(root, ())
    return drawn, paths


@lru_cache(maxsize=4096)
def _may_collide(first: tuple[_Step, ...], second: tuple[_Step, ...]) -> bool:
    """Whether they lie still beside each other, in a container that lets views overlap."""
    shared = sum(a.node is b.node for a, b in zip(first, second, strict=False))
    holder, below = first[shared - 1].node, [*first[shared:], *second[shared:]]
    if shared in (len(first), len(second)) or holder.kind == Kind.LINEAR or moves_children(holder):
        return False
    return not any(_floats(step.node) for step in below)


def _floats(node: ViewNode) -> bool:
    """Whether it is made to lie over or under others, or to move."""
    attributes, text = node.attributes, node.text
    stretches = max(node.size) <= 0 and (node.kind == Kind.PLAIN or WRAP not in node.size)
    return (
        node.kind in (Kind.SCROLL, Kind.LIST)
        or moves_children(node)
        or bool(_HOVERS.search(node.tag))
        or not attributes.keys().isdisjoint(["layout_behavior", "layout_anchor"])
        or attributes.get("autoSizeTextType") == "uniform"
        or (stretches and not node.children and not text)  # A backdrop.
        or bool(text and len(text.words) <= 3 and "background" in attributes)  # A badge.
    )


def _overlap(a: Box, b: Box, slack: int) -> bool:
    return (
        a[3] > b[1] + slack
        and b[3] > a[1] + slack
        and a[2] > b[0] + slack
        and b[2] > a[0] + slack
        and min(a[3] - a[1], b[3] - b[1]) > slack
    )


def _is_squeezed(view: Shown, axis: int) -> bool:
    node, size = view.node, view.box[axis + 2] - view.box[axis]
    if node.text:
        room = size - sum(insets(node, node.text, axis))
        minimum = min(node.text.font.size, node.text.paragraphs.width) / 2
        is_hyphenated = node.attributes.get("hyphenationFrequency", "none") != "none"
        breaks = node.text.max_lines > 1 and node.text.source and not is_hyphenated
        if not axis and breaks and _keeps_its_size(node):
            # A word that is broken in two. One that only just is may fit in the real font.
            minimum = max(minimum, _BROKEN_WORD * node.text.paragraphs.widest_word)
        return node.size[axis] <= 0 and (
            room < minimum if minimum else size <= 0 < node.text.icon_size
        )
    if node.size[axis] > 0:
        return size < node.size[axis] / 2
    if node.size[axis] == WRAP and node.kind in (Kind.IMAGE, Kind.CONTROL):
        if node.flag("adjustViewBounds"):  # It is meant to scale.
            return size <= 0
        return size < max(node.content[axis], node.min[axis]) / 2
    # A bare view with a weight is a spacer, and is meant to give way.
    return size <= 0 and (node.kind != Kind.PLAIN or "background" in node.attributes)


def _keeps_its_size(node: ViewNode) -> bool:
    """Not a field, which scrolls, nor text that shrinks to fit."""
    return "Edit" not in node.tag and node.attributes.get("autoSizeTextType") != "uniform"


def _cut_by(view: Shown, box: Box, axis: int, screen: Size, slack: int) -> str | None:
    """The container that cuts it off, or an empty name for the screen."""
    low, high = box[axis] + slack, box[axis + 2] - slack
    while parent := view.parent:
        if (clips := _clips(parent.node, view.node, axis)) is None:
            return None
        if clips and (low < parent.box[axis] or high > parent.box[axis + 2]):
            if not parent.parent:
                return "" if parent.node.size[axis] == MATCH else parent.node.name
            if parent.parent.node.flag("clipChildren", default=True):
                return parent.node.name
        view = parent
        if min(view.node.margin[axis]) < 0:
            return None
    return "" if low < 0 or (high > screen[axis] and screen[axis] != ENDLESS) else None


@lru_cache(maxsize=4096)
def _clips(parent: ViewNode, child: ViewNode, axis: int) -> bool | None:
    """None if it scrolls."""
    return None if scrolls(parent, child, axis) else parent.flag("clipChildren", default=True)


def _clipped(view: Shown, slack: int) -> int | None:
    """The axis on which its text is cut: 0 if lines are dropped, 1 if the view is too low."""
    node, (left, top, right, bottom) = view.node, view.box
    if not (text := node.text) or not text.words or not _keeps_its_size(node):
        return None
    if view.parent and view.parent.node.tag.endswith("TextInputLayout"):
        return None  # It is a field, whatever its class is called, and so it scrolls.
    if any(unicodedata.category(c) == "Co" for c in text.words[:2]):
        return None  # An icon font, whose glyphs we cannot know.
    if "scrollbars" in node.attributes:
        return None
    needed = line_count(node, text, right - left)
    trails_off = node.attributes.get("ellipsize", "none") != "none"
    lines = 1 if trails_off and node.size[1] != WRAP else min(needed, text.max_lines)
    # Capitals end at the baseline. A button's padding, and how a class of the app's own sets its
    # lines, are not known well enough to judge the tails of letters by.
    tails = 0 if text.capitals or is_button(node) else 0.22 * text.font.size
    height = text.height(lines) - text.extent[1] + tails
    height = height if node.exact else 0.9 * lines * text.font.size
    if height > bottom - top - sum(insets(node, text, 1)) + slack:
        return 1
    return 0 if needed > text.max_lines and not trails_off else None


def _loses_margin(view: Shown, box: Box) -> bool:
    """Whether it has grown into the margin that it is meant to keep to its container."""
    if not (parent := view.parent) or parent.node.kind in (Kind.SCROLL, Kind.FOREIGN):
        return False
    margin, padding = view.node.margin[0], parent.node.padding[0]
    gaps = box[0] - parent.box[0] - padding[0], parent.box[2] - padding[1] - box[2]
    return any(margin[side] >= 8 and -SLACK <= gaps[side] < margin[side] / 2 for side in (0, 1))
