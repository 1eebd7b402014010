"""The layers that only Figma can draw. For a link, it is asked for a picture of each."""

from __future__ import annotations

import re

from layout.read.figma import vectors
from layout.read.figma.nodes import BOXES, FRAMES, GROUPS, VECTORS, FigmaNode

_DRAWN = (*FRAMES, *GROUPS, *BOXES, *VECTORS, "TEXT")


def is_needed(node: FigmaNode) -> bool:
    if node.is_mask or not node.id:
        return False
    if node.type not in _DRAWN or node.transform_modifiers:
        return True
    if any(leaf.type == "TEXT" for leaf in vectors.leaves(node)):
        return False
    if node.type in VECTORS or vectors.is_drawing(node):
        return not (vectors.has_outlines(node) or vectors.is_rule(node))
    is_textured = any(each.visible and each.type in ("NOISE", "TEXTURE") for each in node.effects)
    return not node.shown and (is_textured or any(each.type == "PATTERN" for each in node.paints))


def stem(node_id: str) -> str:
    """Of its picture's file in `images`."""
    return "node-" + re.sub(r"[^A-Za-z0-9]", "-", node_id)
