"""FrameLayout, and the containers that are built on it."""

from __future__ import annotations

import math

from layout.android.nodes import (
    MATCH,
    UNBOUNDED,
    WRAP,
    Measure,
    Measured,
    Mode,
    Spec,
    ViewNode,
    exactly,
)


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    if node.tag.endswith("SwipeRefreshLayout"):  # As a bare View does, it takes all the room.
        across, down = (exactly(spec.size) if spec.mode else spec for spec in specs)
        specs = across, down

    def used(child: ViewNode, axis: int) -> int:
        return sum(node.padding[axis]) + sum(child.margin[axis])

    def offer(child: ViewNode, axis: int) -> Spec:
        if axis and child.size[1] == WRAP and collapses(child):
            return UNBOUNDED
        taken = pinned if axis and _scrolls_below(node, child) else 0
        return specs[axis].child(used(child, axis) + taken, child.size[axis])

    pinned = 0
    if bar := next((c for c in node.children if c.tag == "AppBarLayout" and not c.gone), None):
        pinned = _pinned_height(measure(bar, offer(bar, 0), offer(bar, 1)))
    views = [measure(c, offer(c, 0), offer(c, 1)) for c in node.children if not c.gone]

    def length(axis: int) -> int:
        if specs[axis].mode == Mode.EXACTLY:
            return specs[axis].size
        needs = (view.size[axis] + used(view.node, axis) for view in views)
        return specs[axis].resolve(max(node.min[axis], sum(node.padding[axis]), *needs))

    size = width, height = length(0), length(1)
    matching = [at for at, view in enumerate(views) if MATCH in view.node.size]
    # Android measures them again only if there are several.
    if len(matching) > 1 and any(spec.mode != Mode.EXACTLY for spec in specs):
        for at in matching:
            child = views[at].node
            across, down = (
                exactly(size[a] - used(child, a)) if child.size[a] == MATCH else offer(child, a)
                for a in (0, 1)
            )
            views[at] = measure(child, across, down)
    placed = [
        (offset(view, 0, width, node.padding[0]), offset(view, 1, height, node.padding[1]), view)
        for view in views
    ]
    return Measured(node, size, None, tuple(_below_app_bar(node, placed)))


def collapses(node: ViewNode) -> bool:
    """Whether it is an app bar that scrolls away, and so may be taller than the screen."""
    flags = (child.attributes.get("layout_scrollFlags", "") for child in node.children)
    return node.tag == "AppBarLayout" and any("scroll" in each for each in flags)


def _pinned_height(bar: Measured) -> int:
    """What is left of an app bar once it has scrolled away as far as it can."""
    left = bar.size[1]
    for _, _, child in bar.children:
        flags = child.node.attributes.get("layout_scrollFlags", "")
        if "scroll" not in flags:
            break
        left -= child.size[1] + sum(child.node.margin[1])
        if "exitUntilCollapsed" in flags:
            toolbars = (v.size[1] for *_, v in child.children if v.node.tag.endswith("Toolbar"))
            return left + next(toolbars, child.node.min[1])
    return left


def _scrolls_below(node: ViewNode, child: ViewNode) -> bool:
    behaviour = child.attributes.get("layout_behavior", "").lower()
    return "Coordinator" in node.tag and "scrolling" in behaviour


def offset(view: Measured, axis: int, room: int, padding: tuple[int, int]) -> int:
    """Where its `layout_gravity` puts a view in a container of length `room`."""
    gravity = view.node.layout_gravity[axis]
    if gravity is None:
        gravity = int(view.node.rtl and not axis)
    return aligned(view.size[axis], view.node.margin[axis], gravity, room, padding)


def aligned(
    size: int, margin: tuple[int, int], gravity: float, room: int, padding: tuple[int, int]
) -> int:
    if gravity == 1:
        return room - padding[1] - size - margin[1]
    if gravity:
        return padding[0] + math.trunc((room - sum(padding) - size) / 2) + margin[0] - margin[1]
    return padding[0] + margin[0]


def _below_app_bar(
    node: ViewNode, placed: list[tuple[int, int, Measured]]
) -> list[tuple[int, int, Measured]]:
    """In a CoordinatorLayout, the view that scrolls starts where the app bar ends."""
    bar = next((view.size[1] for _, _, view in placed if view.node.tag == "AppBarLayout"), 0)
    return [(x, y + bar * _scrolls_below(node, view.node), view) for x, y, view in placed]


def measure_scrolling(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    """A scroll view offers its one child any length."""
    child = next((child for child in node.children if not child.gone), None)
    if child is None:
        return Measured(node, (specs[0].resolve(node.min[0]), specs[1].resolve(node.min[1])))
    along = int(node.vertical)
    used = [sum(node.padding[axis]) + sum(child.margin[axis]) for axis in (0, 1)]
    offers = [specs[axis].child(used[axis], child.size[axis]) for axis in (0, 1)]
    offers[along] = UNBOUNDED
    view = measure(child, *offers)
    width, height = (specs[a].resolve(max(view.size[a] + used[a], node.min[a])) for a in (0, 1))
    room = (width, height)[along] - used[along]
    if node.flag("fillViewport") and specs[along].mode and view.size[along] < room:
        offers[along] = exactly(room)
        view = measure(child, *offers)
    left, top = offset(view, 0, width, node.padding[0]), offset(view, 1, height, node.padding[1])
    return Measured(node, (width, height), None, ((left, top, view),))
