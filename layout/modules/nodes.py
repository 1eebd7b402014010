"""A subtree as the recogniser sees it: its look and its sizes in dp, and none of its names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from layout.base.geometry import Axis
from layout.design import View
from layout.design.scene import SCREEN, Scene
from layout.design.style import NONE, Four

ROLES = ("group", "text", "button", "image", "input", "toggle", "shape")

_OVERLAP = 2
"""Neighbours that share a border overlap by this many dp at most."""


class Look(NamedTuple):
    role: str
    framed: bool = False
    """Whether the box itself can be seen."""
    fill: str | None = None
    stroke: str | None = None
    border: Four = NONE
    radius: Four = NONE
    shadow: float = 0
    """How far the shadows reach."""
    picture: str | None = None
    padding: Four = NONE
    ink: str | None = None
    font_size: float = 0
    bold: bool = False
    centred: bool = False
    tag: str | None = None


class Placed(NamedTuple):
    """A child, at an offset from its container's corner. An `Axis` indexes it."""

    x: float
    y: float
    node: Subtree

    def start(self, axis: Axis) -> float:
        return self.y if axis else self.x

    def end(self, axis: Axis) -> float:
        return self.y + self.node.height if axis else self.x + self.node.width


@dataclass(frozen=True, eq=False)
class Subtree:
    """Offsets are relative, so that variations of a tree share the branches that they keep."""

    id: str
    """Only for looking up an element's settings."""
    look: Look
    width: float
    height: float
    text: str = ""
    children: tuple[Placed, ...] = ()

    def resized(
        self, width: float, height: float, children: Sequence[Placed] | None = None
    ) -> Subtree:
        kept = self.children if children is None else tuple(children)
        return Subtree(self.id, self.look, max(width, 1), max(height, 1), self.text, kept)

    def walk(self) -> Iterator[Subtree]:
        """Itself, and then its contents, depth first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += (child.node for child in reversed(node.children))

    @property
    def area(self) -> float:
        return self.width * self.height

    @cached_property
    def count(self) -> int:
        """Its views, itself included."""
        return 1 + sum(child.node.count for child in self.children)

    @cached_property
    def shape(self) -> int:
        """Equal for subtrees that are built alike, however often their parts repeat."""
        parts = frozenset(child.node.shape for child in self.children)
        return hash((ROLES.index(self.look.role), parts))

    @cached_property
    def bands(self) -> tuple[list[list[int]], ...]:
        """By axis: its children's places, in the columns or rows that nothing bridges."""
        if len(self.children) < 2:
            return ([[0]], [[0]]) if self.children else ([], [])
        across = [(x, place, x + node.width) for place, (x, _, node) in enumerate(self.children)]
        down = [(y, place, y + node.height) for place, (_, y, node) in enumerate(self.children)]
        return _bands(across), _bands(down)

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """Where its children start, if they make one row."""
        is_row = len(self.bands[Axis.X]) == len(self.children) > 1
        return tuple(round(child.x) for child in self.in_order) if is_row else ()

    @property
    def direction(self) -> Axis:
        """The axis along which its children follow each other."""
        return Axis.X if len(self.bands[Axis.X]) > len(self.bands[Axis.Y]) else Axis.Y

    @cached_property
    def in_order(self) -> list[Placed]:
        return [self.children[place] for band in self.bands[self.direction] for place in band]


def _bands(spans: list[tuple[float, int, float]]) -> list[list[int]]:
    """Each span is a child's start, its place and its end."""
    bands: list[list[int]] = []
    reach = float("-inf")
    for start, place, end in sorted(spans):
        if start >= reach - _OVERLAP:
            bands.append([])
        bands[-1].append(place)
        reach = max(reach, end)
    return bands


def nodes_of(scene: Scene) -> list[Subtree]:
    """Each view's subtree, in the design's order."""
    views, density = scene.design.views, scene.density
    made: dict[int, Subtree] = {}
    for index in reversed(scene.order):
        view = views[index]
        left, top, right, bottom = view.box
        children = tuple(
            Placed((views[i].box[0] - left) / density, (views[i].box[1] - top) / density, made[i])
            for i in sorted(scene.children[index])
            if made[i].width and made[i].height
        )
        size = (right - left) / density, (bottom - top) / density
        look, parent = _look(view, bool(children), density), scene.parent[index]
        if view.tag == "tbody" and (parent == SCREEN or views[parent].tag != "table"):
            look = look._replace(tag="table")  # The reader drops a table that holds nothing else.
        made[index] = Subtree(view.id, look, *size, view.text or "", children)
    return [made[index] for index in range(len(views))]


def times(four: Four, factor: float) -> Four:
    return four[0] * factor, four[1] * factor, four[2] * factor, four[3] * factor


def _look(view: View, holds: bool, density: float) -> Look:
    role, style = _role(view, holds), view.style
    if style is None:
        return Look(role, framed=view.kind in ("card", "button", "input"), tag=view.tag)
    stroke = style.border_color if any(style.border_width) else None
    return Look(
        role,
        style.paints,
        style.background or (style.gradient.stops[0][1] if style.gradient else None),
        stroke,
        times(style.border_width, 1 / density) if stroke else NONE,
        times(style.radius, 1 / density),
        sum(each.blur + abs(each.y) + abs(each.spread) for each in style.shadows) / density,
        style.picture,
        times(style.padding, 1 / density),
        style.color,
        (style.font_size or 0) / density,
        (style.font_weight or 400) >= 600,
        style.text_align == "center",
        view.tag,
    )


def _role(view: View, holds: bool) -> str:
    if holds:
        return "group"
    if view.kind in ("image", "input", "toggle"):
        return view.kind
    # Readers call a view a button by its name or CSS class too, so its look decides if it has one.
    if view.style is None and view.kind == "button":
        return "button"
    if view.text:
        return "button" if view.style and view.style.background else "text"
    return "image" if view.style and view.style.picture else "shape"
