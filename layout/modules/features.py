"""The numbers that describe a subtree. Lengths are in dp."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Axis
from layout.modules.nodes import ROLES, Look, Placed, Subtree
from layout.modules.patterns import Patterns

Table = NDArray[np.float32]
"""A row for each subtree, and a column for each feature."""

CONTROL_ROLES = ("image", "input", "toggle")
"""Parts that say more about what a module is than texts and boxes do."""

_Values = dict[str, float]
_MAX_CHARACTERS = 300
_TAGS = ("nav", "ul", "ol", "table", "tbody", "tr")
_NOTHING = Placed(0, 0, Subtree("", Look("shape"), 0, 0))


class _Contents(NamedTuple):
    """What a subtree adds up to."""

    tally: list[int]
    """Views by role, then framed views, characters, digits, and texts by pattern."""
    depth: int
    first_text: Subtree
    largest_image: float
    largest_font: float


class Extractor:
    """It remembers subtrees, so a tree costs time in proportion to its new nodes."""

    def __init__(self, patterns: Patterns) -> None:
        self.patterns = patterns
        self._contents: dict[Subtree, _Contents] = {}
        self.names = list(self.describe(_NOTHING.node))

    def table(self, nodes: Iterable[Subtree]) -> Table:
        rows = [list(self.describe(node).values()) for node in nodes]
        return np.array(rows, dtype=np.float32).reshape(-1, len(self.names))

    def describe(self, node: Subtree) -> _Values:
        ordered = node.in_order or [_NOTHING]
        return {
            **_size(node),
            **_frame(node),
            **_element(node),
            **_arrangement(node),
            **_children(node),
            **_part("first", ordered[0], node),
            **_part("last", ordered[-1], node),
            **self._summary(node),
        }

    def _summary(self, node: Subtree) -> _Values:
        contents = self._sum(node)
        by_role = contents.tally[: len(ROLES)]
        framed, characters, digits, *matches = contents.tally[len(ROLES) :]
        leaves = max(1, node.count - by_role[0])
        first, patterns = contents.first_text, self.patterns.expressions
        return {
            "depth": contents.depth,
            **{f"{role}s": count for role, count in zip(ROLES, by_role, strict=True)},
            **{f"{r} share": n / leaves for r, n in zip(ROLES[1:], by_role[1:], strict=True)},
            "framed share": framed / node.count,
            "characters a leaf": characters / leaves,
            "digit share": digits / max(1, characters),
            "largest image": contents.largest_image,
            "largest font": contents.largest_font,
            "first text font": first.look.font_size,
            "first text bold": first.look.bold,
            "first text centred": first.look.centred,
            "first text height": first.height,
            "first text length": len(first.text),
            "first text darkness": _tone(first.look.ink)[0],
            "first text colour": _tone(first.look.ink)[1],
            **{f"pattern {name}": count for name, count in zip(patterns, matches, strict=True)},
        }

    def _sum(self, node: Subtree) -> _Contents:
        if node in self._contents:
            return self._contents[node]
        look, text = node.look, node.text[:_MAX_CHARACTERS]
        tally = [int(look.role == role) for role in ROLES]
        tally += [look.framed, len(text), sum(map(str.isdigit, text))]
        tally += self.patterns.found_in(node.text)
        first, depth, font = node if text else _NOTHING.node, 0, look.font_size
        image = min(node.width, node.height) if look.role == "image" else 0
        for child in node.in_order:
            inner = self._sum(child.node)
            tally = [a + b for a, b in zip(tally, inner.tally, strict=True)]
            first = first if first.text else inner.first_text
            depth = max(depth, inner.depth + 1)
            image, font = max(image, inner.largest_image), max(font, inner.largest_font)
        self._contents[node] = _Contents(tally, depth, first, image, font)
        return self._contents[node]


def _size(node: Subtree) -> _Values:
    aspect = node.width / max(node.height, 1)
    return {"width": node.width, "height": node.height, "views": node.count, "aspect": aspect}


def _frame(node: Subtree) -> _Values:
    look = node.look
    darkness, colourfulness = _tone(look.fill)
    return {
        "framed": look.framed,
        **{f"is {role}": look.role == role for role in ROLES},
        "filled": look.fill is not None,
        "fill darkness": darkness,
        "fill colour": colourfulness,
        "border left": look.border[0],
        "border top": look.border[1],
        "border right": look.border[2],
        "border bottom": look.border[3],
        "border darkness": _tone(look.stroke)[0],
        "radius": min(max(look.radius), node.height / 2),
        "round corners": sum(map(bool, look.radius)),
        "shadow": look.shadow,
    }


def _element(node: Subtree) -> _Values:
    return {f"tag {tag}": node.look.tag == tag for tag in _TAGS}


def _arrangement(node: Subtree) -> _Values:
    children, axis = node.children, node.direction
    columns, rows = map(len, node.bands)
    insets = node.look.padding
    if children:
        insets = (
            min(child.x for child in children),
            min(child.y for child in children),
            node.width - max(child.end(Axis.X) for child in children),
            node.height - max(child.end(Axis.Y) for child in children),
        )
    gaps = sorted(max(0, b.start(axis) - a.end(axis)) for a, b in pairwise(node.in_order)) or [0]
    covered = sum(child.node.area for child in children)
    return {
        "children": len(children),
        "columns": columns,
        "rows": rows,
        "is row": columns > 1 and rows == 1,
        "is column": rows > 1 and columns == 1,
        "inset left": max(0, insets[0]),
        "inset top": max(0, insets[1]),
        "inset right": max(0, insets[2]),
        "inset bottom": max(0, insets[3]),
        "joined": columns > 1 and gaps[-1] <= 1 and all(c.node.look.framed for c in children),
        "least gap": gaps[0],
        "widest gap": gaps[-1],
        "covered": min(1, covered / max(1, node.area)),
    }


def _children(node: Subtree) -> _Values:
    nodes = [child.node for child in node.children]
    count = max(1, len(nodes))
    roles, shapes = Counter(n.look.role for n in nodes), Counter(n.shape for n in nodes)
    return {
        **{f"{role} children": roles[role] / count for role in ROLES},
        "repeated children": sum(n for n in shapes.values() if n > 1) / count,
        "filled children": sum(n.look.fill is not None for n in nodes) / count,
        "bordered children": sum(n.look.stroke is not None for n in nodes) / count,
        "raised children": sum(n.look.shadow > 0 for n in nodes) / count,
        "full-width children": sum(n.width >= 0.95 * node.width for n in nodes) / count,
        "full-height children": sum(n.height >= 0.95 * node.height for n in nodes) / count,
        "aligned children": max(Counter(n.cells for n in nodes if n.cells).values(), default=0) > 1,
        "least child height": min((n.height for n in nodes), default=0),
    }


def _part(which: str, child: Placed, node: Subtree) -> _Values:
    part, look = child.node, child.node.look
    return {
        f"{which} width share": min(1, part.width / max(node.width, 1)),
        f"{which} height": part.height,
        f"{which} children": len(part.children),
        f"{which} is group": look.role == "group",
        f"{which} is text": look.role == "text",
        f"{which} is image": look.role == "image",
        f"{which} filled": look.fill is not None,
        f"{which} fill darkness": _tone(look.fill)[0],
        f"{which} borders": sum(map(bool, look.border)),
        f"{which} round corners": sum(map(bool, look.radius)),
        f"{which} rounded on one side": look.radius[0] != look.radius[1],
        f"{which} inset": max(0, min((c.x for c in part.children), default=look.padding[0])),
    }


@lru_cache(maxsize=4096)
def _tone(colour: str | None) -> tuple[float, float]:
    """How dark and how colourful it is on white, from 0 to 1. Hue is left to each instance."""
    if colour is None:
        return 0, 0
    red, green, blue, alpha = (channel / 255 for channel in bytes.fromhex(colour[1:] + "ff")[:4])
    darkness = 1 - (0.299 * red + 0.587 * green + 0.114 * blue)
    chroma = max(red, green, blue) - min(red, green, blue)
    return round(alpha * darkness, 2) + 0.0, round(alpha * chroma, 1)


def _columns(names: Iterable[str]) -> list[int]:
    return [_NAMES.index(name) for name in names]


_NAMES = Extractor(Patterns()).names

# The columns of a table that belong together.
SIZE, FRAME, ELEMENT, ARRANGEMENT = (
    _columns(group(_NOTHING.node)) for group in (_size, _frame, _element, _arrangement)
)
WIDTH_AND_HEIGHT = _columns(["width", "height"])
VIEWS, FRAMED = _columns(["views", "framed"])
CONTROLS = _columns(f"{role} children" for role in CONTROL_ROLES)
PATTERNS = slice(len(_NAMES), None)
