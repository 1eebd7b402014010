"""Reflow that a person shows: one card goes under its neighbour, and so its row wraps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from layout.base.geometry import Axis, Box, Size, dp, length
from layout.changes import Stack
from layout.design import deep_nesting
from layout.design.scene import Scene
from layout.model import Layout, Variant
from layout.reflow.automatic import rearranged
from layout.reflow.down import Down
from layout.reflow.slots import FLUSH_DP
from layout.reflow.stacks import Restack
from layout.structure.groups import Node, Structure, groups_in, members, structure
from layout.synthesis.demands import Preference
from layout.synthesis.prior.responses import Response
from layout.tree.anchors import Constraint, Link, Orbit
from layout.tree.fitting import Fitter

_MOST_GAP_DP = 96


class Place(NamedTuple):
    """Where a view is in a line of several items."""

    line: Sequence[Node]
    position: int


@lru_cache(maxsize=8)
def _as_drawn(scene: Scene, size: Size, boxes: tuple[Box, ...]) -> Structure:
    design = scene.design.with_boxes(dict(zip(scene.design.index, boxes, strict=True)))
    return Structure(Scene(replace(design, size=size), structure(scene).scene.parent))


def structure_at(layout: Layout, size: Size) -> Structure:
    """The rows and columns that a device shows."""
    return _as_drawn(layout.scene, layout.page(*size), tuple(layout.boxes(*size).values()))


def places(groups: Structure, view: int) -> list[Place]:
    """The lines that hold the view, alone or in a group of its siblings, the outermost first."""
    flow = groups.contents[groups.scene.parent[view]].flow
    lines = (line for g in groups_in(flow) if view in g.views for line in groups.lines(g))
    return [
        Place(line, position)
        for line in lines
        for position, item in enumerate(line)
        if len(line) > 1 and view in members(item)
    ]


def stacking_shown(groups: Structure, view: int, box: Box, place: Place, drop: int) -> Stack | None:
    """What it means that the view now has `box`, if its line has meanwhile moved down by `drop`."""
    head, item = groups.box(place.line[0]), groups.box(place.line[place.position])
    own, density = groups.box(view), groups.scene.density
    left, top = box[0] - (own[0] - item[0]), box[1] - (own[1] - item[1]) - drop
    gap = top - max(groups.box(each)[3] for each in place.line[: place.position] or place.line)
    under_head = abs(left - head[0]) < min(head[2] - head[0], item[2] - item[0]) / 2
    if not (place.position and under_head and -groups.slack <= gap <= _MOST_GAP_DP * density):
        return None
    wider = (box[2] - box[0]) - (own[2] - own[0]) > FLUSH_DP * density / 2
    return Stack(place.position, float(dp(max(0, gap), density)), wider)


@deep_nesting()
def restacked(base: Layout, wishes: Iterable[Preference], shown_on: Sequence[Size]) -> Layout:
    """The layout with rows wrapped as wished. It is exact on the sizes in `shown_on`."""
    wishes = sorted(wishes, key=lambda wish: -(wish.widths[1] or 1 << 62))
    cuts = [{variant.from_size[axis] for variant in base.variants} for axis in Axis]
    cuts[Axis.X] |= {width for wish in wishes for width in wish.widths if width}
    sizes = [*shown_on, *(device.size for device in base.devices)]
    variants = []
    for corner in product(*map(sorted, cuts)):
        low, variant = corner[0], base.variant(*corner)
        high = min((cut for cut in cuts[Axis.X] if cut > low), default=1 << 62)
        # Where two ranges overlap, the narrower has the last word.
        stacks = {base.design.index[wish.view]: wish for wish in wishes if wish.covers(low)}
        if stacks:
            inside = (s for s in sizes if low <= s[0] < high and base.variant(*s) is variant)
            size = next(inside, (low or high - 1, corner[1] or base.design.size[1]))
            variant = _stacked(base, size, stacks)
        variants.append(replace(variant, from_size=(corner[0], corner[1])))
    return replace(base, variants=tuple(variants))


def _stacked(base: Layout, size: Size, wishes: Mapping[int, Preference]) -> Variant:
    groups, before = structure_at(base, size), base.variant(*size)
    moves = [_relative(groups.scene, before.responses(size, axis), axis) for axis in Axis]
    stacks = {
        place.line[0]: wish.change
        for view, wish in wishes.items()
        if isinstance(wish.change, Stack)
        for place in places(groups, view)[:1]
    }
    across = Restack(groups, moves[Axis.X], stacks)
    across.lay_out(size[0])
    if not across.broken:
        return before
    down = Down(across, moves[Axis.Y], {})
    down.lay_out()
    after = rearranged(down)
    assert after.scene
    moved = {view for group in across.broken for view in group.views}
    tables = [_kept(after.scene, axis, before, after, moved) for axis in Axis]
    for view, pair in enumerate(zip(*tables, strict=True)):
        if sum(isinstance(each, Orbit) for each in pair) == 1:
            for axis in Axis:
                tables[axis][view] = after.constraints[axis][view]
    reason = next(iter(wishes.values())).reason
    reasons = {**before.reasons, **{(view, axis): reason for view in moved for axis in Axis}}
    return replace(
        after,
        constraints=tuple(map(tuple, tables)),
        reasons=reasons,
        type_scales=before.type_scales,
    )


def _relative(scene: Scene, to_screen: list[Response], axis: Axis) -> list[Response]:
    """Responses to each view's container. In one that is rigid, they follow from the boxes."""
    found: list[Response] = []
    with_screen = [*to_screen, (0, 1)]
    for view, (start, end) in enumerate(to_screen):
        low, high = with_screen[scene.parent[view]]
        before, after = (gap / scene.density for gap in scene.gaps(view, axis))
        if high - low > 1e-3:
            start, end = (min(1, max(0, round((e - low) / (high - low), 4))) for e in (start, end))
            found.append((start, max(start, end)))
        elif axis == Axis.Y:
            found.append((0, 0))
        elif max(before, after) <= FLUSH_DP and length(scene.spans[axis][view]) > before + after:
            found.append((0, 1))
        else:
            found.append((0.5, 0.5) if abs(before - after) <= 1 else (after < before,) * 2)
    return found


def _kept(
    scene: Scene, axis: Axis, before: Variant, after: Variant, moved: set[int]
) -> list[Constraint]:
    """What has not moved keeps its constraint. The rest hangs from its container."""
    old = before.constraints[axis]
    fits = [
        moved.isdisjoint((view, *each.targets)) and Fitter(scene, view, axis).fits(each)
        for view, each in enumerate(old)
    ]
    table: list[Constraint] = []
    relative = _relative(scene, after.responses(scene.design.size, axis), axis)
    for view, (own, new) in enumerate(zip(old, after.constraints[axis], strict=True)):
        if fits[view] and (not isinstance(own, Link) or all(fits[m] for m in own.chain.members)):
            table.append(own)
        elif moved.issuperset(t for t in _leans_on(new) if t != scene.parent[view]):
            table.append(new)
        else:  # An old constraint may lean on this view, so it must lean on none of those.
            table.append(Fitter(scene, view, axis).responding(relative[view], scene.parent[view]))
    return table


def _leans_on(constraint: Constraint) -> Sequence[int]:
    return constraint.chain.members if isinstance(constraint, Link) else constraint.targets
