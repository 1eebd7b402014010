"""The layout of a design that flows: its own arrangement, and others for narrower screens."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from layout.base.devices import Device
from layout.base.geometry import Axis, snap
from layout.design import Design, Intent, deep_nesting
from layout.design.scene import SCREEN, Scene
from layout.model import Layout, Variant
from layout.reflow.constrain import variant_of
from layout.reflow.down import Down
from layout.reflow.needs import Needs
from layout.reflow.overlays import colliding
from layout.reflow.responses import Responses, responses
from layout.reflow.squeeze import Squeeze
from layout.structure.groups import Structure, structure
from layout.structure.lettering import Typography
from layout.synthesis.anchored.scrolling import paged

_BREAKPOINTS_DP = (1024, 768, 600, 360, 320)
"""Each arrangement is made for one of these widths, and stretches up to the one before."""
_NEAR_DESIGN_DP = (1400, 1200, 840, 480, 400)
"""Further widths down to which the design's own arrangement may hold."""
_MOST_EVICTIONS = 3
_INFERRED = ("the structure model, weighed over its row", "its place in its column")


@deep_nesting()
def flowing(design: Design, devices: Sequence[Device]) -> Layout:
    scene = Scene(paged(design))
    groups, texts = structure(scene), Typography(design).texts
    moves, needs = responses(groups), Needs(groups, texts)

    def arranged(width: int) -> tuple[Down, bool]:
        """And whether that is just the design's own arrangement."""
        across = Squeeze(needs, moves[Axis.X])
        across.lay_out(width)
        evicted: set[int] = set()
        for _ in range(_MOST_EVICTIONS):
            down = Down(across, moves[Axis.Y], texts, frozenset(evicted))
            down.lay_out()
            if evicted >= (more := colliding(groups, down.boxes())):
                break
            evicted |= more
        return down, not (across.strained or down.rewrapped or down.evicted)

    own = _constrained(groups, groups.scene, moves)
    own = replace(own, reasons=_reasons(design, moves))
    variants, holds_from = [own], design.size[0]
    narrowest = min([snap(320 * design.density), *(device.size[0] for device in devices)])
    for dp in sorted({*_BREAKPOINTS_DP, *_NEAR_DESIGN_DP}, reverse=True):
        width = narrowest if dp == _BREAKPOINTS_DP[-1] else snap(dp * design.density)
        is_own = len(variants) == 1
        if width >= holds_from or not (dp in _BREAKPOINTS_DP or is_own):
            continue
        down, as_drawn = arranged(width)
        if is_own and as_drawn:
            holds_from = width
        elif dp in _BREAKPOINTS_DP:
            variants[-1] = replace(variants[-1], from_size=(holds_from, 0))
            reason = f"reflow, as the design does not fit a width of {dp} dp"
            reasons = dict.fromkeys(own.reasons, reason)
            variants.append(replace(rearranged(down), reasons=reasons))
            holds_from = width
    return Layout(design, scene, tuple(devices), tuple(reversed(variants)))


def _reasons(design: Design, moves: Responses) -> dict[tuple[int, Axis], str]:
    reasons = {}
    for index, view in enumerate(design.views):
        stated = (view.intent.across, view.intent.down) if view.intent else (None, None)
        for axis in Axis:
            as_stated = stated[axis] == moves[axis][index]
            reasons[index, axis] = "the design says so" if as_stated else _INFERRED[axis]
    return reasons


def as_it_responds(design: Design, edited: Collection[str]) -> Design:
    """The design, stating for all other views the behaviour that was inferred for them."""
    across, down = responses(structure(Scene(paged(design))))
    views = tuple(
        replace(view, intent=(view.intent or Intent()).but(across=x, down=y, placed=None))
        if view.id not in edited
        else replace(view, intent=None)
        for view, x, y in zip(design.views, across, down, strict=True)
    )
    return replace(design, views=views)


def rearranged(down: Down) -> Variant:
    across, source = down.across, down.scene
    views = source.design.views
    boxes = {views[view].id: box for view, box in down.boxes().items() if view != SCREEN}
    size = across.slots[SCREEN].end, max(1, down.spans[SCREEN][1])
    scene = Scene(replace(source.design.with_boxes(boxes), size=size), source.parent)
    moves = [[across.slots[view].response for view in range(len(scene))], down.responses]
    return replace(
        _constrained(down.structure, scene, moves), scene=scene, type_scales=down.type_scales
    )


def _constrained(groups: Structure, scene: Scene, moves: Responses) -> Variant:
    overlays = {view for contents in groups.contents.values() for view in contents.overlays}
    return variant_of(scene, moves, overlays)
