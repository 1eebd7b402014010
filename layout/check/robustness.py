"""The six properties that a layout should keep on every device (after InferUI).

Each is stated once, as checks that the design passes. Synthesis weighs the checks, and a
finished layout reports the ones that it fails.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from layout.base.geometry import END, START, Axis, Span, length
from layout.design.scene import SCREEN, Scene

USUAL_MARGINS = (0, 4, 8, 12, 16, 20, 24, 32)
"""In dp."""


class Property(StrEnum):
    INSIDE = "inside the screen"
    ORDER = "order"
    RATIO = "aspect ratio"
    MARGINS = "margins"
    CENTRING = "centring"
    PIXELS = "pixel-perfect"


class Check(NamedTuple):
    property: Property
    view: int
    other: int
    holds: Callable[[Span, Span], bool]
    """Takes the spans of `view` and `other` on one axis of one device."""
    failure: str
    """What the view does when this fails, with `{}` for the other's name."""


@lru_cache(maxsize=4)
def checks(scene: Scene, axis: Axis) -> list[Check]:
    spans = scene.spans[axis]
    return [
        check
        for view in range(len(scene))
        if length(spans[view]) > 0
        for check in _candidate_checks(scene, axis, view)
        if check.holds(spans[view], spans[check.other])
    ]


def keeps_ratio(ratio: tuple[int, int], width: int, height: int) -> bool:
    return abs(width * ratio[1] / ratio[0] - height) <= 1 + 0.01 * height


def _candidate_checks(scene: Scene, axis: Axis, view: int) -> Iterator[Check]:
    container, slack = scene.parent[view], max(1, scene.density)
    yield Check(Property.INSIDE, view, SCREEN, _within, "runs off the screen")
    yield Check(Property.ORDER, view, SCREEN, _has_room, "is squeezed to nothing")
    if container != SCREEN:
        yield Check(Property.ORDER, view, container, _within, "sticks out of {}")
    before, after = scene.beside[axis][START][view], scene.beside[axis][END][view]
    if before is not None:
        yield Check(Property.ORDER, view, before, _follows, "runs into {}")
    if after is not None and scene.beside[axis][START][after] != view:
        yield Check(Property.ORDER, view, after, lambda a, b: _follows(b, a), "runs into {}")
    if min(scene.gaps(view, axis)) > 0:

        def centred(own: Span, other: Span) -> bool:
            return abs(sum(own) - sum(other)) <= 2 * slack

        yield Check(Property.CENTRING, view, container, centred, "is no longer centred in {}")
    yield from _margin_checks(scene, axis, view, (before, after))
    if before is not None and length(scene.spans[axis][before]) == length(scene.spans[axis][view]):
        yield Check(Property.PIXELS, view, before, _not_a_pixel_off, "is rounded 1 px off {}")


def _margin_checks(
    scene: Scene, axis: Axis, view: int, neighbours: tuple[int | None, int | None]
) -> Iterator[Check]:
    """The tightest usual margin must stay, and so must equal ones at a container's two sides."""
    spans, container, slack = scene.spans[axis], scene.parent[view], max(1, scene.density)
    margins = []
    for side, neighbour in enumerate(neighbours):
        other, edge = (container, side) if neighbour is None else (neighbour, 1 - side)
        offset = spans[view][side] - spans[other][edge]
        gap = (-offset if side else offset) / scene.density
        if abs(gap - round(gap)) <= 0.5 / scene.density and round(gap) in USUAL_MARGINS:

            def kept(own: Span, to: Span, s: int = side, e: int = edge, was: int = offset) -> bool:
                return abs(own[s] - to[e] - was) <= slack

            margins.append(
                (round(gap), Check(Property.MARGINS, view, other, kept, _LOSES[axis][side]))
            )
    if axis == Axis.X and neighbours == (None, None) and len({gap for gap, _ in margins}) == 1:
        yield from (check for _, check in margins)
    elif margins:
        yield min(margins, key=lambda margin: margin[0])[1]


_LOSES = [[f"loses its {edge} margin to {{}}" for edge in axis.edges] for axis in Axis]


def _within(own: Span, other: Span) -> bool:
    return other[0] <= own[0] and own[1] <= other[1]


def _has_room(own: Span, _: Span) -> bool:
    return own[0] < own[1]


def _follows(own: Span, other: Span) -> bool:
    return other[1] <= own[0]


def _not_a_pixel_off(own: Span, other: Span) -> bool:
    return abs(length(own) - length(other)) != 1
