"""FrameLayout and the containers that are built on it, as stacks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from layout.android.lift.lengths import stated
from layout.android.lift.places import (
    ALL_ROOM,
    BARE,
    Modes,
    Views,
    group,
    has_own_size,
    placed,
    with_props,
)
from layout.android.nodes import MATCH, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve.chips import spacing_attribute
from layout.base.geometry import Axis
from layout.tree.lengths import ZERO
from layout.tree.nodes import ANY_SIZE, Arrange, Fill, Flex, Hug, Node, Props

STACK = replace(BARE, arrange=Arrange.STACK)

_EXACTLY = (Mode.EXACTLY, Mode.EXACTLY)


def stack(layers: Sequence[Node], backdrops: Collection[Node] = (), props: Props = STACK) -> Node:
    """From back to front. Backdrops are as large as the others make it."""
    numbered = [(replace(node, layer=at), node in backdrops) for at, node in enumerate(layers)]
    made = group((node for node, is_backdrop in numbered if not is_backdrop), props)
    return replace(made, overlays=tuple(node for node, is_backdrop in numbered if is_backdrop))


def stacked(view: ViewNode, children: Sequence[ViewNode], modes: Modes, views: Views) -> Node:
    backdrops = {
        child
        for child in children
        if child.size == (MATCH, MATCH) and child.kind in (Kind.PLAIN, Kind.IMAGE)
    }
    if len(backdrops) == len(children) or modes == _EXACTLY:
        backdrops = set()
    rest, offered = [child for child in children if child not in backdrops], list(modes)
    # Android stretches views to a frame that wraps them only if several ask for that.
    is_stretched = sum(MATCH in child.size for child in children) > (view.kind == Kind.FRAME)
    for axis in Axis:
        is_asked = len(rest) > 1 and any(child.size[axis] == MATCH for child in rest)
        if is_asked and is_stretched and has_own_size(view):
            offered[axis] = Mode.EXACTLY
    drawer = drawer_of(view)
    layers = {}
    for child in children:
        gravity = (0, 0) if child is drawer else child.layout_gravity
        props = placed(child, _EXACTLY if child in backdrops else offered, gravity)
        layers[child] = views.leaf(child, props)
    return stack(list(layers.values()), {layers[child] for child in backdrops})


def drawer_of(view: ViewNode) -> ViewNode | None:
    """The child that slides in over the others."""
    if "DrawerLayout" not in view.tag or len(view.children) < 2:
        return None
    return next((child for child in view.children if child.layout_gravity[0] is not None), None)


def scrolled(view: ViewNode, modes: Modes, views: Views) -> Node:
    axis, child, offered = Axis(view.vertical), view.children[0], list(modes)
    views.use(view, "fillViewport")
    offered[axis] = Mode.ANY
    fills = view.flag("fillViewport") and modes[axis] == Mode.EXACTLY
    fills &= child.size[axis.other] == MATCH or modes[axis.other] != Mode.EXACTLY
    props = placed(child, offered, child.layout_gravity)
    props = props.on(axis, size=Flex(shrink=0, grow=1) if fills else Hug())
    # With endless room it could not scroll anyway.
    across, down = (each == axis and modes[axis] != Mode.ANY for each in Axis)
    return group([views.leaf(child, props)], replace(STACK, scroll=(across, down)))


def wrapped(view: ViewNode, modes: Modes, views: Views) -> Node:
    views.use(view, "flexWrap")
    places = [placed(child, (modes[0], Mode.ANY)) for child in view.children]
    props = replace(BARE, arrange=Arrange.WRAP)
    if view.tag == "ChipGroup":
        views.use(view, "singleLine", *(f"chipSpacing{w}" for w in ("", "Horizontal", "Vertical")))
        across, down = (stated(view, spacing_attribute(view, axis)) for axis in Axis)
        places = [place.on(Axis.Y, margin=(ZERO, ZERO)) for place in places]
        arrange = Arrange.ROW if view.flag("singleLine") else Arrange.WRAP
        props = replace(props, arrange=arrange, gap=(across, down))
    return group(map(views.leaf, view.children, places), props)


def coordinated(view: ViewNode, modes: Modes, views: Views) -> Node | None:
    """The view that scrolls lies below the app bar, and the others over both."""
    bar = next((child for child in view.children if child.tag == "AppBarLayout"), None)
    below = [
        c for c in view.children if "scrolling" in c.attributes.get("layout_behavior", "").lower()
    ]
    if not bar or not below:
        return None
    for child in below:
        views.use(child, "layout_behavior")
    width, height = (Fill() if mode == Mode.EXACTLY else Hug() for mode in modes)
    content = stacked(view, below, modes, views)
    if len(below) == 1 and not any(below[0].layout_gravity):
        content = content.children[0]
    else:
        content = with_props(content, replace(STACK, width=width, height=height))
    parts = [views.leaf(bar, placed(bar, modes)), content]
    for at, part in enumerate(parts):
        if (props := part.at(ANY_SIZE)).height == Fill():
            parts[at] = with_props(part, replace(props, height=ALL_ROOM))
    if not (others := [child for child in view.children if child not in (bar, *below)]):
        return group(parts, BARE)
    over = stacked(view, others, modes, views)
    column = replace(group(parts, Props(width, height)), layer=-1)
    return replace(over, children=(column, *over.children))
