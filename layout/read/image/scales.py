"""A screen uses few sizes, colours and distances. Measuring each view alone gives many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import cv2
import numpy as np

from layout.base.geometry import snap
from layout.read.image import boxes, repetition
from layout.read.image.boxes import Array
from layout.read.image.patches import FAMILIES
from layout.read.image.typeface import LINE
from layout.read.layers import Layer

Value = TypeVar("Value", bound=Hashable)

_SIZE_NOISE = 0.13
"""As a share. The size of a few letters may be this far off."""
_INK_NOISE, _LINE_NOISE, _FILL_NOISE = 16, 6, 1.6
"""In CIELAB. Thin strokes blend with their background, and a fill is measured exactly."""
_LETTERS = 30
"""So many letters show a size or a colour for certain."""
_GRID = 4
_NUDGE = 1.5


def scale(
    support: Counter[Value], distance: Callable[[Value, Value], float], enough: float = np.inf
) -> dict[Value, Value]:
    """For each value, the step that stands for it. Well supported values choose first.

    A value within a distance of 1 joins a step. With `enough` support it takes one of 0.5.
    """
    steps: list[Value] = []
    for value, weight in support.most_common():
        reach = 0.5 if weight >= enough else 1
        if all(distance(value, step) > reach for step in steps):
            steps.append(value)
    return {value: min(steps, key=lambda step: distance(value, step)) for value in support}


def vote_in_rows(layers: Sequence[Layer], inked: Array, density: float) -> None:
    """Views in the same place of similar rows take the commonest style, if theirs is near it."""
    worded = np.array([layer.kind == "text" for layer in layers], dtype=bool)
    for slot in repetition.slots(inked, worded, density):
        members = [layers[number] for number in slot.members]
        if all(each.kind == "toggle" for each in members):  # A pale one is hard to measure.
            usual = np.median(inked[slot.members] - slot.origins, axis=0)
            for layer, origin in zip(members, slot.origins, strict=True):
                layer.rect = boxes.hull(np.floor(usual + origin))
        for field, is_near in _ROW_VOTES.items():
            stated = [each for each in members if getattr(each.style, field) is not None]
            support = _support((getattr(each.style, field), each) for each in stated)
            for layer in stated:
                own = getattr(layer.style, field)
                near = Counter({v: n for v, n in support.items() if v == own or is_near(v, own)})
                if field != "font_weight" or near[own] < 0.35 * near.total():
                    _restyle(layer, field, near.most_common(1)[0][0])


def _difference(first: str, second: str) -> float:
    pair = np.array([[list(bytes.fromhex(each[1:7])) for each in (first, second)]], np.float32)
    one, other = cv2.cvtColor(pair / 255, cv2.COLOR_RGB2Lab)[0]
    # Among vivid colours, the eye and the measurement both tell less apart.
    vividness = min(np.hypot(*one[1:]), np.hypot(*other[1:]))
    return float(np.linalg.norm((one - other) / (1, 1 + vividness / 40, 1 + vividness / 40)))


_ROW_VOTES: dict[str, Callable[[Any, Any], bool]] = {
    "font_size": lambda a, b: abs(np.log(a / b)) < 2 * _SIZE_NOISE,
    "font_weight": lambda a, b: abs(a - b) <= 200,
    "font_family": lambda a, b: True,
    "italic": lambda a, b: True,
    "color": lambda a, b: _difference(a, b) < 1.3 * _INK_NOISE,
    "background": lambda a, b: _difference(a, b) < _FILL_NOISE,
    "radius": lambda a, b: bool(np.abs(np.subtract(a, b)).max() <= 0.4 * max(*a, *b)),
    "shadows": lambda a, b: True,
}


def _support(values: Iterable[tuple[Value, Layer]]) -> Counter[Value]:
    support: Counter[Value] = Counter()
    for value, layer in values:
        support[value] += min(len(layer.text or "."), _LETTERS // 2)
    return support


def _restyle(layer: Layer, field: str, value: Any) -> None:
    layer.style = layer.style.but(**{field: value})


def _unify(
    layers: Iterable[Layer],
    field: str,
    distance: Callable[[Any, Any], float],
    enough: float = np.inf,
) -> None:
    stated = [(value, each) for each in layers if (value := getattr(each.style, field))]
    steps = scale(_support(stated), distance, enough)
    for value, layer in stated:
        _restyle(layer, field, steps[value])


def type_scale(texts: Sequence[Layer]) -> None:
    """Sizes and weights. Paragraphs of one size share their line heights."""
    for generic in set(FAMILIES.values()):  # Texts that were found late had a vote of their own.
        alike = [e for e in texts if (e.style.font_family or "").endswith(f" {generic}")]
        _unify(alike, "font_family", lambda a, b: a != b)
    single = {each for each in texts if each.intent.width == "hug"}
    _unify(texts, "font_size", lambda a, b: abs(np.log(a / b)) / _SIZE_NOISE, _LETTERS)
    for size in {each.style.font_size for each in texts}:
        own = [each for each in texts if each.style.font_size == size]
        _unify(
            [e for e in own if e not in single],
            "line_height",
            lambda a, b: abs(np.log(a / b)) / 0.07,
        )
        for layer in single.intersection(own):
            _restyle(layer, "line_height", snap(LINE * (size or 1)))
    _unify(texts, "font_weight", lambda a, b: abs(a - b) / 100, 2 * _LETTERS)


def palette(page: Layer) -> None:
    layers = list(page.walk())
    # A card may differ from the page by two or three levels, and must stay apart from it.
    faint = {c for each in layers for c in each.children if c.children and not c.style.shadows}
    exact = {each.style.background for each in faint} | {page.style.background}

    def fill_distance(a: str, b: str) -> float:
        both_exact = {a, b} <= exact and max(
            abs(x - y) for x, y in zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
        ) > 1
        return 2 if both_exact else _difference(a, b) / _FILL_NOISE

    lines = [each for each in layers if each.kind == "shape"]
    _unify((each for each in layers if each.kind != "shape"), "background", fill_distance)
    _unify(lines, "background", lambda a, b: _difference(a, b) / _LINE_NOISE)
    _unify(layers, "border_color", lambda a, b: _difference(a, b) / _LINE_NOISE)
    _unify(layers, "color", lambda a, b: _difference(a, b) / _INK_NOISE, 3 * _LETTERS)
    # Where letters or lines are nearly in the colour of a fill, they are in that colour.
    fills = sorted({e.style.background for e in layers if e.style.background and e not in lines})
    for layer in layers:
        for field, noise in ("color", _INK_NOISE / 2), ("border_color", _FILL_NOISE):
            if (own := getattr(layer.style, field)) and fills:
                nearest = min(fills, key=lambda fill: _difference(fill, own))
                if _difference(nearest, own) < noise:
                    _restyle(layer, field, nearest)


def corners(page: Layer, density: float) -> None:
    _unify(
        page.walk(),
        "radius",
        lambda a, b: np.abs(np.subtract(a, b)).max() / max(1.1 * density, 0.15 * max(a)),
    )


def spacing(page: Layer, density: float) -> None:
    """Texts and icons, whose edges are uncertain, move by a px or so onto the commonest gaps."""
    for axis in (0, 1):
        loose = [
            (child, before)
            for layer in page.walk()
            for child, before in _neighbours(layer, axis)
            if child.kind in ("text", "image") and not child.children
        ]

        def gap(child: Layer, before: tuple[Layer, int], axis: int = axis) -> float:
            return child.rect[axis] - before[0].rect[before[1]]

        support: Counter[float] = Counter()
        for each in loose:
            dp = round(gap(*each) / density)
            support[dp] += 2
            support[round(dp / _GRID) * _GRID] += abs(dp - round(dp / _GRID) * _GRID) <= 1
        steps = set(scale(+support, lambda a, b: abs(a - b) / _NUDGE / 1.5).values())
        for child, before in sorted(loose, key=lambda each: each[0].rect[axis]):
            now = gap(child, before)
            shift = min((round(step * density - now) for step in steps), key=abs)
            if abs(shift) <= _NUDGE * density and now + shift >= 0:
                left, top, right, bottom = np.add(
                    child.rect, np.eye(2)[axis].tolist() * 2 * np.array(shift)
                ).tolist()
                child.rect = left, top, right, bottom


def _neighbours(layer: Layer, axis: int) -> Iterable[tuple[Layer, tuple[Layer, int]]]:
    """Each child, with the edge that comes before it: a sibling's end or its container's start."""
    edges = boxes.as_boxes([child.rect for child in layer.children])
    for child, own in zip(layer.children, edges, strict=True):
        beside = (edges[:, 1 - axis] < own[3 - axis]) & (edges[:, 3 - axis] > own[1 - axis])
        before = np.flatnonzero(beside & (edges[:, axis + 2] <= own[axis] + 1))
        if len(before):
            yield child, (layer.children[before[edges[before, axis + 2].argmax()]], axis + 2)
        else:
            yield child, (layer, axis)
