"""From boxes and their responses to the constraints that a person would write for them."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterator
from dataclasses import replace

from layout.base.geometry import END, START, Axis, length
from layout.design.scene import Scene
from layout.model import Variant
from layout.reflow.needs import MARGIN_DP
from layout.reflow.responses import SCREEN_DP, Responses, length_of
from layout.synthesis.prior.responses import Response
from layout.tree.anchors import Anchor, Constraint, Link, Pin, Stretch
from layout.tree.fitting import Fitter

_SAME = 1e-3


def variant_of(scene: Scene, responses: Responses, overlays: set[int]) -> Variant:
    tables = tuple(
        tuple(
            _constraint(scene, view, axis, responses[axis], overlays) for view in range(len(scene))
        )
        for axis in Axis
    )
    return with_least_height(Variant(tables), scene)


def with_least_height(variant: Variant, scene: Scene) -> Variant:
    """A screen shrinks until its spare room is used up. A page of scrolling length never does."""
    height = scene.design.size[1]
    if height > SCREEN_DP * scene.density:
        return replace(variant, min_height=height)
    widths = list(map(length, scene.spans[Axis.X]))
    margin, drawn = MARGIN_DP * scene.density, list(_gaps(scene, scene.spans[Axis.Y]))

    def fits(page: int) -> bool:
        gaps = _gaps(scene, variant.solver.solve_axis(Axis.Y, page, widths))
        return all(now >= min(was, margin) for now, was in zip(gaps, drawn, strict=True))

    return replace(variant, min_height=bisect.bisect_left(range(height), True, key=fits))


def _gaps(scene: Scene, spans: list[tuple[int, int]]) -> Iterator[int]:
    for view, container in enumerate(scene.parent):
        yield spans[view][START] - spans[container][START]
        yield spans[container][END] - spans[view][END]
        if (above := scene.beside[Axis.Y][START][view]) is not None:
            yield spans[view][START] - spans[above][END]
        if not scene.children[view]:  # With no contents to say how small it may get, it keeps half.
            yield length(spans[view]) - length(scene.spans[Axis.Y][view]) // 2


def _constraint(
    scene: Scene, view: int, axis: Axis, responses: list[Response], overlays: set[int]
) -> Constraint:
    fitter, (start, end) = Fitter(scene, view, axis), responses[view]
    container = fitter.container

    def follows(side: int) -> Anchor | None:
        """Its neighbour on that side, if that is rigid and moves as this edge does."""
        other = (scene.beyond if axis else scene.beside)[axis][side][view]
        if other is None or not overlays.isdisjoint((view, other)):
            return None
        theirs = responses[other]
        # What keeps to the end hangs from what follows it, and all else from what comes before.
        hangs_right_way = (theirs[0] == 1) == bool(side) and length_of(theirs) < _SAME
        if hangs_right_way and abs(theirs[0] - responses[view][side]) < _SAME and fitter.size:
            return fitter.anchor(side, other, 1 - side)
        return None

    if length_of(responses[view]) < _SAME:
        side = END if start == 1 else START
        if anchor := follows(side):
            return Pin(side, anchor, fitter.size)
        return fitter.responding((start, start), container)
    if (link := fitter.link("weighted")) and _is_even_share(link, responses):
        return link
    first = follows(START) or fitter.anchor(START, container, _fraction(start))
    second = follows(END) or fitter.anchor(END, container, _fraction(end))
    intent = scene.design.views[view].intent
    if axis == Axis.X and intent and intent.most and (start, end) == (0, 1):
        if fitter.size < intent.most:
            return Stretch(first, second, math.ceil(intent.most), intent.bias)
        return fitter.responding((intent.bias, intent.bias), container)
    return Stretch(first, second)


def _fraction(share: float) -> float:
    return min(1, max(0, round(share, 6)))


def _is_even_share(link: Link, responses: list[Response]) -> bool:
    members = link.chain.members
    shares = [(place / len(members), (place + 1) / len(members)) for place in range(len(members))]
    even = all(math.dist(responses[m], s) < _SAME for m, s in zip(members, shares, strict=True))
    return even and len(set(link.chain.sizes)) == 1
