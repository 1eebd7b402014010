"""What a person would see of a solved layout."""

from __future__ import annotations

import math

from layout.android.nodes import Node, Shown
from layout.android.read.library import Kind
from layout.android.solve import anchors
from layout.android.solve.leaves import insets, line_count
from layout.geometry import Box

_DRAWN = (Kind.TEXT, Kind.IMAGE, Kind.CONTROL, Kind.CUSTOM, Kind.PLAIN, Kind.LIST)
# Their children slide, swap or collapse as the person uses them.
_MOVING = ("DrawerLayout", "CollapsingToolbarLayout", "Flipper", "Switcher", "Animator")


def judged(root: Node) -> list[Node]:
    """The views that draw something, at places that we can be sure of."""
    if root.visibility != "visible" or root.number("alpha", 1) == 0:
        return []
    if root.kind in _DRAWN:
        return [root]
    own = [root] * (root.tag.endswith("CardView") or (not root.children and _is_painted(root)))
    if root.kind == Kind.FOREIGN or root.tag.endswith(_MOVING):
        return own
    if root.kind == Kind.CONSTRAINT and (
        any(plan.cycles for plan in anchors.plan_of(root))
        or any(child.tag == "Flow" for child in root.children)
    ):
        return own
    return own + [view for child in root.children for view in judged(child)]


def _is_painted(node: Node) -> bool:
    return "background" in node.attributes


def is_button(node: Node) -> bool:
    return node.tag.endswith(("Button", "Chip")) and "Radio" not in node.tag


def ink(view: Shown) -> Box:
    """The part of its box that a view draws in."""
    node, (left, top, right, bottom) = view.node, view.box
    background = node.attributes.get("background", "?")
    filled = not background.startswith(("?", "@null")) or (node.text and is_button(node))
    if filled or node.kind not in (Kind.TEXT, Kind.IMAGE):
        return view.box
    if not (text := node.text) or any(map(any, text.icons)) or not node.tag.endswith("View"):
        (before, after), (above, below) = node.padding if not text else ((0, 0), (0, 0))
        return left + before, top + above, right - after, bottom - below
    lines = min(line_count(node, text, right - left), text.most_lines)
    (before, after), (_, below) = insets(node, text, 0), insets(node, text, 1)
    left, right = left + before, right - after
    if (spare := right - left - text.paragraphs.width) > 0:
        left += math.trunc(spare * text_alignment(node))
        right = left + text.paragraphs.width
    baseline, size = top + (view.baseline or 0), text.font.size
    last = baseline + (lines - 1) * text.pitch
    return left, baseline - round(0.75 * size), right, min(last + round(0.2 * size), bottom - below)


def text_alignment(node: Node) -> float:
    named = {"center": 0.5, "viewEnd": int(not node.rtl), "textEnd": int(not node.rtl)}
    gravity = named.get(node.attributes.get("textAlignment", ""), node.gravity[0])
    return int(node.rtl) if gravity is None else gravity


def scrolls(parent: Node, child: Node, axis: int) -> bool:
    if parent.kind == Kind.SCROLL:
        return parent.vertical == bool(axis)
    return "layout_behavior" in child.attributes and bool(axis)
