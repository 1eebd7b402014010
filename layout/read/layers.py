"""What Figma, Sketch and web pages have in common: a tree of layers, which becomes a design."""

from __future__ import annotations

import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from layout.base.errors import InputError
from layout.base.geometry import Box, snap
from layout.base.names import slug, unique
from layout.base.notes import Notes
from layout.design import MAX_DEPTH, MAX_VIEWS, Design, Intent, View, check_view_count
from layout.design.style import Mark, Style
from layout.design.system import Hover, Instance, Token

Rect = tuple[float, float, float, float]
"""A box before it is snapped to whole px."""

MAX_LAYERS = 10 * MAX_VIEWS
"""In one frame of a design tool, where a single icon may take dozens."""


class Hovered(NamedTuple):
    over: Layer
    changes: dict[str, Any]
    """To the fields of a style."""
    tokens: tuple[Token, ...]


@dataclass(eq=False)
class Layer:
    name: str
    rect: Rect
    kind: str | None = None
    style: Style = field(default_factory=Style)
    text: str | None = None
    marks: tuple[Mark, ...] = ()
    tag: str | None = None
    link: str | None = None
    description: str | None = None
    intent: Intent = field(default_factory=Intent)
    children: list[Layer] = field(default_factory=list)
    """From back to front."""
    widget: str | None = None
    component: str | None = None
    source_id: str | None = None
    instance: Instance | None = None
    parameter: str | None = None
    target: str | None = None
    hover: Hovered | None = None
    tokens: tuple[Token, ...] = ()
    masks: bool = False
    """Whether it cuts the layers in front of it to its own shape."""
    is_screen: bool = False
    is_group: bool = False
    """Whether it is only a bundle of layers, with no edges of its own."""

    def lead_like(self, other: Layer) -> None:
        """Take over the link of a layer that is merged into it, unless it has one."""
        if not (self.link or self.target):
            self.link, self.target = other.link, other.target

    def walk(self) -> Iterator[Layer]:
        """Itself, and then its contents, depth first."""
        waiting = [self]
        while waiting:
            yield (layer := waiting.pop())
            waiting += layer.children[::-1]


def to_design(root: Layer, density: float, notes: Notes, title: str | None = None) -> Design:
    """Its views are `root.walk()`, in that order. The root's corner becomes the origin."""
    layers = list(root.walk())
    check_view_count(len(layers))
    ids = _ids(layers)
    parents = {child: ids[layer] for layer in layers for child in layer.children}
    anchors = {f"#{layer.source_id}": f"#{ids[layer]}" for layer in layers if layer.source_id}
    unstated = Intent()
    views = tuple(
        View(
            ids[layer],
            snapped(layer.rect, root.rect),
            layer.kind or _kind(layer),
            layer.text,
            parents.get(layer),
            slug(layer.name, max_words=4) or None,
            widget=layer.widget,
            description=layer.description,
            style=layer.style,
            marks=layer.marks,
            tag=layer.tag,
            link=anchors.get(layer.link or "", layer.link),
            intent=layer.intent if layer.intent != unstated else None,
            component=layer.component,
            source_id=layer.source_id,
            instance=layer.instance,
            parameter=layer.parameter,
            target=layer.target,
            hover=_hover(layer, ids),
            tokens=layer.tokens,
        )
        for layer in layers
    )
    return Design(views[0].box[2:], views, density, tuple(notes), flows=True, title=title)


def _hover(layer: Layer, ids: dict[Layer, str]) -> Hover | None:
    if layer.hover is None:
        return None
    over, changes, tokens = layer.hover
    kept = (token for token in layer.tokens if token.use not in changes)
    style = layer.style.but(**changes)
    return Hover(over=ids.get(over, ids[layer]), style=style, tokens=(*tokens, *kept))


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"its layers nest more than {MAX_DEPTH} deep. Flatten the design.")


def check_layer_count(count: int) -> None:
    if count > MAX_LAYERS:
        raise InputError(
            f"the frame has more than {MAX_LAYERS:,} layers. Split it, or flatten its drawings."
        )


def check_extent(raw: dict[str, Any], key: str) -> None:
    """Of a layer as it was parsed, whose children are under `key`."""
    level, depth, count = [raw], 0, 0
    while level:
        check_depth(depth := depth + 1)
        check_layer_count(count := count + len(level))
        families = (node.get(key) for node in level if isinstance(node, dict))
        level = [child for family in families if isinstance(family, list) for child in family]


def snapped(rect: Rect, page: Rect) -> Box:
    left, top, right, bottom = (snap(edge - page[i % 2]) for i, edge in enumerate(rect))
    # A hairline must not vanish between two px.
    return left, top, max(right, left + (rect[2] > rect[0])), max(bottom, top + (rect[3] > rect[1]))


def hull(rects: list[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def common(a: Rect, b: Rect) -> Rect | None:
    left, top, right, bottom = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def overlap(a: Rect, b: Rect) -> float:
    """How far one would have to move to clear the other."""
    shared = common(a, b)
    return min(shared[2] - shared[0], shared[3] - shared[1]) if shared else 0


def holds(outer: Rect, inner: Rect, slack: float = 0.5) -> bool:
    starts = outer[0] - slack <= inner[0] and outer[1] - slack <= inner[1]
    return starts and inner[2] <= outer[2] + slack and inner[3] <= outer[3] + slack


def _ids(layers: list[Layer]) -> dict[Layer, str]:
    """Of layers with one name, the oldest keeps it, and each other gets a number.

    That follows from the tool's own id, so that no layer is renamed when another comes or goes.
    """
    names, keys = {layer: _id(layer) for layer in layers}, {layers[0]: ""}
    for layer in layers:  # The layers of a Sketch symbol have the same ids in each instance.
        scope = f"{keys[layer]}/{layer.source_id}" if layer.component else keys[layer]
        keys |= dict.fromkeys(layer.children, scope)
    taken, seen = set(names.values()), set()
    for layer in sorted((each for each in layers if each.source_id), key=_age):
        name = names[layer]
        if name in seen:
            digits = zlib.crc32(f"{keys[layer]}/{layer.source_id}".encode(errors="replace")) % 900
            numbered = (f"{name}_{number}" for number in count(100 + digits))
            names[layer] = next(each for each in numbered if each not in taken)
            taken.add(names[layer])
        seen.add(name)
    return dict(zip(layers, unique(names.values()), strict=True))


def _age(layer: Layer) -> list[float]:
    """Figma counts its nodes as they are made. Sketch's ids say nothing of that."""
    counted = re.match(r"I?(\d{1,12}):(\d{1,12})", layer.source_id or "")
    return list(map(float, counted.groups())) if counted else [math.inf]


def _id(layer: Layer) -> str:
    name = slug(layer.name, max_words=4)
    if not name[:1].isalpha():  # A name in another script stays as it is.
        name = "_".join(re.findall(r"\w+", layer.name.lower()))[:24].strip("_")
    return name if name[:1].isalpha() else f"{layer.kind or _kind(layer)}_{name}".rstrip("_")


def _kind(layer: Layer) -> str:
    if layer.text is not None:
        return "text"
    if layer.children:
        raised = layer.style.shadows or (layer.style.paints and any(layer.style.radius))
        return "card" if raised else "container"
    return "image" if layer.style.picture and not layer.style.tile else "shape"
