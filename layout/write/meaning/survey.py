"""What each node of a tree looks like, holds and is called. Lengths are in dp."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property

from layout.base.names import slug
from layout.design import View
from layout.design.style import Style
from layout.model import Layout
from layout.tree.nodes import Node, parents
from layout.tree.text import DEFAULT_SIZE_DP

Rect = tuple[float, float, float, float]

_PLAIN = Style()
_SAY_NOTHING = frozenset(
    {"copy", "frame", "group", "rectangle", "rect", "vector", "bitmap", "shape", "layer", "oval"}
    | {"ellipse", "path", "mask", "union", "combined", "slot", "instance", "component", "div"}
    | {
        "left",
        "right",
        "top",
        "bottom",
        "span",
        "view",
        "layout",
        "auto",
        "block",
        "wrapper",
        "container",
        "bg",
        "default",
        "img",
    }
)
_PARTS = ("title", "subtitle", "heading", "subheading", "description", "name", "price", "label")


def name_words(view: View) -> list[str]:
    """The telling words of a layer's name. None if the tool named it after its text."""
    name = slug(view.name or view.id)
    stem = re.sub(r"(_copy|_?\d+)+$", "", name)
    said = slug((view.text or "")[:80])
    if stem and said.startswith(stem) and stem not in _PARTS:
        return []
    return telling(name)


def telling(name: str) -> list[str]:
    return [w for w in re.findall("[a-z]+", slug(name)) if len(w) > 1 and w not in _SAY_NOTHING]


class Survey:
    def __init__(self, layout: Layout) -> None:
        self.design, self.tree, self.texts = layout.design, layout.tree, layout.texts
        self.parents = parents(self.tree)
        self.nodes = list(self.tree.walk())
        """In reading order."""
        self.boxes: dict[Node, Rect] = {}
        self.leaves: dict[Node, list[Node]] = {}
        """The views in each that hold no others."""
        self.shapes: dict[Node, int] = {}
        """Nodes that are built alike have the same number."""
        numbers: dict[Hashable, int] = {}
        for node in reversed(self.nodes):
            parts, view = self.parts(node), self.view(node)
            self.leaves[node] = [leaf for part in parts for leaf in self.leaves[part]]
            if view and not parts:
                self.leaves[node] = [node]
            self.boxes[node] = self._box(node)
            size = self.type_size(node) if self.text(node) else 0
            shape = size, view and view.kind == "image", *(self.shapes[p] for p in node.children)
            self.shapes[node] = numbers.setdefault(shape, len(numbers))

    def _box(self, node: Node) -> Rect:
        if view := self.view(node):
            left, top, right, bottom = (edge / self.design.density for edge in view.box)
            return left, top, right, bottom
        boxes = [self.boxes[part] for part in self.parts(node) if self.leaves[part]]
        lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    @staticmethod
    def parts(node: Node) -> tuple[Node, ...]:
        return *node.children, *node.overlays

    def view(self, node: Node) -> View | None:
        return None if node.view is None else self.design.views[node.view]

    def style(self, node: Node) -> Style:
        view = self.view(node)
        return (view and view.style) or _PLAIN

    def kind(self, node: Node) -> str | None:
        view = self.view(node)
        return view.kind if view else None

    def text(self, node: Node) -> str:
        view = self.view(node)
        return (view.text or "").strip() if view and not node.children else ""

    def wordy(self, node: Node) -> list[Node]:
        return [leaf for leaf in self.leaves[node] if self.text(leaf)]

    def size(self, node: Node) -> tuple[float, float]:
        left, top, right, bottom = self.boxes[node]
        return right - left, bottom - top

    def type_size(self, node: Node) -> float:
        stated = self.style(node).font_size
        return stated / self.design.density if stated else DEFAULT_SIZE_DP

    def lines(self, node: Node) -> int:
        text = None if node.view is None else self.texts.get(node.view)
        return text.lines(text.drawn_width + 1) if text else 1

    def names(self, node: Node) -> list[str]:
        """The words of its own name, and of its component's."""
        return [] if node.view is None else self._names[node.view]

    @cached_property
    def _names(self) -> list[list[str]]:
        found = []
        for view in self.design.views:
            own, theirs = name_words(view), telling(view.instance.name) if view.instance else []
            found.append([word for word in theirs if word not in own] + own)
        return found

    def around(self, node: Node) -> Iterator[Node]:
        """From its parent outwards."""
        while node in self.parents:
            yield (node := self.parents[node])

    def is_rule(self, node: Node) -> bool:
        """Whether it is a dividing line."""
        leaves = self.leaves[node]
        return bool(leaves) and all(min(self.size(n)) <= 3 and not self.text(n) for n in leaves)

    @cached_property
    def worded(self) -> set[Node]:
        """The nodes that show any text."""
        found: set[Node] = set()
        for node in reversed(self.nodes):
            if self.text(node) or not found.isdisjoint(self.parts(node)):
                found.add(node)
        return found

    @cached_property
    def is_stated(self) -> bool:
        """Whether the source names its elements or widgets, which leaves nothing to guess."""
        views = self.design.views
        return 2 * sum(bool(view.tag or view.widget) for view in views) > len(views)

    @cached_property
    def body_size(self) -> float:
        letters: Counter[float] = Counter()
        for node in self.wordy(self.tree):
            letters[self.type_size(node)] += len(self.text(node))
        return min(max(letters, key=letters.__getitem__, default=DEFAULT_SIZE_DP), 18)

    @cached_property
    def frame(self) -> Node:
        """The innermost node that holds the whole screen."""
        node = self.tree
        while len(node.children) == 1 and not node.overlays and not node.children[0].is_leaf:
            if node.view is not None and node.children[0].view is not None:
                break
            node = node.children[0]
        return node
