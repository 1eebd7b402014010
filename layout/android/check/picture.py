"""What a person would see of a solved layout."""

from __future__ import annotations

import math

from layout.android.config import Config
from layout.android.nodes import MATCH, WRAP, Shown, ViewNode
from layout.android.read.library import Kind, is_unsolved
from layout.android.screen import Screen
from layout.android.solve import anchors
from layout.android.solve.frame import collapses
from layout.android.solve.leaves import insets, line_count
from layout.base.geometry import Box

_DRAWN = (Kind.TEXT, Kind.IMAGE, Kind.CONTROL, Kind.CUSTOM, Kind.PLAIN, Kind.LIST)
_MOVING = ("DrawerLayout", "CollapsingToolbarLayout", "Flipper", "Switcher", "Animator")

Views = dict[str, Shown]


def views_on(screen: Screen, config: Config) -> Views:
    return {view.node.name: view for view in screen.show(config)}


def judged(root: ViewNode, axes: tuple[int, ...] = (0, 1)) -> dict[ViewNode, tuple[int, ...]]:
    """The views that draw something, each with the axes on which we can be sure of its place."""
    if root.visibility != "visible" or root.number("alpha", 1) == 0 or not axes:
        return {}
    if root.number("rotation") % 180:
        return {}
    if root.kind in _DRAWN:
        return {root: axes}
    painted = root.tag.endswith("CardView") or (not root.children and _is_painted(root))
    found, children = {root: axes} if painted else {}, root.children
    if root.kind == Kind.FOREIGN:  # Its rules may give the others any size.
        children = [c for c in children if c.size[0] not in (0, WRAP) and c.size[1] != 0]
    elif root.kind == Kind.SCROLL:
        children = [child for child in children if not child.gone][:1]
    elif root.kind == Kind.CONSTRAINT:
        unsolved = any(is_unsolved(each.tag, each.attributes) for each in (root, *children))
        axes = tuple(a for a in axes if not unsolved and _is_plain(root, a))
    for child in children:
        found |= judged(child, axes)
    return found


def is_drawn(node: ViewNode) -> bool:
    return not node.children and (node.kind in _DRAWN or _is_painted(node))


def _is_plain(root: ViewNode, axis: int) -> bool:
    """Not with a cycle, or with match_parent and anchors in a parent that wraps its content."""
    if root.size[axis] == WRAP:
        for child in (each for each in root.children if each.size[axis] == MATCH):
            edges = ("Top", "Bottom") if axis else ("Start", "End", "Left", "Right")
            prefixes = tuple(f"layout_constraint{edge}_to" for edge in edges)
            if any(k.startswith(prefixes) and v != "parent" for k, v in child.attributes.items()):
                return False
    return not anchors.plan_of(root)[axis].cycles


def moves_children(node: ViewNode) -> bool:
    """Whether they slide, swap or collapse as the person uses them, or may for all we know."""
    return node.kind == Kind.FOREIGN or node.tag.endswith(_MOVING)


def _is_painted(node: ViewNode) -> bool:
    return "background" in node.attributes


def is_button(node: ViewNode) -> bool:
    return node.tag.endswith(("Button", "Chip")) and "Radio" not in node.tag


def ink(view: Shown) -> Box:
    """The part of its box that a view draws in."""
    node, (left, top, right, bottom) = view.node, view.box
    background = node.attributes.get("background", "?")
    has_shape = node.text and is_button(node) and "background" not in node.attributes
    filled = not background.startswith(("?", "@null")) or has_shape
    if filled or node.kind not in (Kind.TEXT, Kind.IMAGE):
        return view.box
    if (
        not (text := node.text)
        or any(map(any, text.icons))
        or not (node.tag.endswith("View") or is_button(node))
    ):
        (before, after), (above, below) = node.padding if not text else ((0, 0), (0, 0))
        return left + before, top + above, right - after, bottom - below
    lines = min(line_count(node, text, right - left), text.max_lines)
    (before, after), (_, below) = insets(node, text, 0), insets(node, text, 1)
    left, right = left + before, right - after
    if (spare := right - left - text.paragraphs.width) > 0:
        left += math.trunc(spare * text_alignment(node))
        right = left + text.paragraphs.width
    baseline, size = top + (view.baseline or 0), text.font.size
    last = baseline + (lines - 1) * text.pitch
    return left, baseline - round(0.75 * size), right, min(last + round(0.2 * size), bottom - below)


def text_alignment(node: ViewNode) -> float:
    named = {"center": 0.5, "viewEnd": int(not node.rtl), "textEnd": int(not node.rtl)}
    gravity = named.get(node.attributes.get("textAlignment", ""), node.gravity[0])
    return int(node.rtl) if gravity is None else gravity


def scrolls(parent: ViewNode, child: ViewNode, axis: int) -> bool:
    if parent.kind == Kind.SCROLL:
        return parent.vertical == bool(axis)
    if parent.kind == Kind.FOREIGN:
        return True
    slides = "layout_behavior" in child.attributes or collapses(child)
    return bool(axis) and (slides or moves_children(parent))
