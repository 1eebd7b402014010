"""How an instance looks under the pointer, from the component that is drawn for that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from layout.read.layers import Hovered, Layer

_LOOKS = (
    "background",
    "gradient",
    "border_color",
    "border_width",
    "radius",
    "shadows",
    "opacity",
    "color",
    "font_weight",
    "decoration",
)
_Path = tuple[tuple[str, int], ...]


def add_hover(instance: Layer, hovered: Layer, resting: Layer | None) -> None:
    """`resting` is its own component. What is alike in the two stays as the instance has it."""
    after, before = dict(_by_path(hovered)), dict(_by_path(resting or instance))
    for path, layer in _by_path(instance):
        if path in after and not layer.hover:
            old, new = before.get(path, layer).style, after[path].style
            changes = {
                name: value
                for name in _LOOKS
                if (value := getattr(new, name)) != getattr(old, name)
                if value != getattr(layer.style, name)
            }
            if changes:
                tokens = tuple(each for each in after[path].tokens if each.use in changes)
                layer.hover = Hovered(instance, changes, tokens)


def _by_path(layer: Layer, path: _Path = ()) -> Iterator[tuple[_Path, Layer]]:
    """Design tools pair the layers of two variants by their names."""
    yield path, layer
    seen = Counter[str]()
    for child in layer.children:
        seen[child.name] += 1
        yield from _by_path(child, (*path, (child.name, seen[child.name])))
