"""An app's views as a layout tree.

Android offers a view an exact size, a greatest size or any size, and `match_parent` fills only the
first. So each container is lifted knowing the mode of its own offer on each axis.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import replace

from layout.android.lift import frames, lines, ties
from layout.android.lift.lengths import padding_of, stated
from layout.android.lift.places import Modes, Views, offered_to, placed, with_props
from layout.android.lift.spacing import with_shared_spacing
from layout.android.lift.trials import simplest
from layout.android.nodes import Mode, ViewNode
from layout.android.read.library import Kind
from layout.base.geometry import Axis
from layout.tree.nodes import ANY_SIZE, Arrange, Fill, Flex, Hug, Node, Props, Share, Sizing

_WRAPPING = re.compile("ChipGroup|Flexbox|FlowLayout|GridLayout")
_DO_MORE = re.compile("TableLayout|View(Flipper|Switcher|Animator)|Collapsing|GridLayout")


def lift(views: Views, offered: Modes, is_whole: Callable[[ViewNode], bool]) -> Node:
    """A view that `is_whole` is a leaf, whatever it holds. By then `views` has its modes."""

    def lifted(node: Node, offered: Modes) -> Node:
        """`node` has its place, but if it is a view, it does not have its contents yet."""
        props = node.at(ANY_SIZE)
        modes = offered_to(node, offered, views)
        if node.view is not None:
            view = views.of(node)
            views.modes[view] = modes
            if all(child.is_helper for child in view.children) or is_whole(view):
                return node
            inside = _inside(view, props, modes, views)
            props = _holding(view, props, inside.at(ANY_SIZE), views)
            node = with_props(replace(inside, view=node.view, layer=node.layer), props)
            modes = offered_to(node, offered, views)
        children, overlays = (
            tuple(lifted(each, _handed_on(props, modes)) for each in part)
            for part in (node.children, node.overlays)
        )
        return with_shared_spacing(replace(node, children=children, overlays=overlays), may_go)

    def may_go(node: Node) -> bool:
        return node.view is not None and views.may_go(views.of(node))

    return lifted(views.leaf(views.root, placed(views.root, offered)), offered)


def _handed_on(props: Props, modes: Modes) -> Modes:
    """What a container has to give."""
    is_endless = props.scroll[0], props.scroll[1] or props.arrange is Arrange.WRAP
    across, down = (Mode.ANY if is_endless[axis] else modes[axis] for axis in Axis)
    return across, down


def _inside(view: ViewNode, place: Props, modes: Modes, views: Views) -> Node:
    """A group that arranges the view's children as it does."""
    is_wrapping = _WRAPPING.search(view.tag)
    if "GridLayout" in view.tag and (found := lines.gridded(view, modes, views)):
        return found
    if _DO_MORE.search(view.tag) or not (view.exact or is_wrapping):
        views.lose(view, f"what {view.tag} does, beyond placing its children")
    if "CoordinatorLayout" in view.tag and (found := frames.coordinated(view, modes, views)):
        return found
    if is_wrapping:
        return frames.wrapped(view, modes, views)
    if view.kind == Kind.SCROLL:
        return frames.scrolled(view, modes, views)
    if view.kind == Kind.LINEAR:
        return lines.linear(view, modes, views)
    if view.has_anchors or view.kind == Kind.RELATIVE:
        tied = ties.tied(view, modes, views)
        return simplest(view, tied, _holding(view, place, tied.at(ANY_SIZE), views), modes, views)
    return frames.stacked(view, view.children, modes, views)


def _holding(view: ViewNode, place: Props, inside: Props, views: Views) -> Props:
    """The container's place, with its arrangement."""
    width, height = (_size(view, axis, place.size(axis), inside.size(axis)) for axis in Axis)
    views.use(view, "minWidth", "minHeight", *["maxWidth", "maxHeight"] * view.has_anchors)
    return replace(
        place,
        width=width,
        height=height,
        arrange=inside.arrange,
        gap=inside.gap,
        padding=padding_of(view),
        justify=inside.justify,
        scroll=inside.scroll,
    )


def _size(view: ViewNode, axis: Axis, given: Sizing, wanted: Sizing) -> Sizing:
    """Limits count only if it wraps its contents, and some contents take all that is offered."""
    if not isinstance(given, Hug | Flex):
        return given
    if isinstance(wanted, Share):
        return wanted if isinstance(given, Hug) else Fill(given.grow or given.shrink)
    side = axis.dimension.title()
    minimum = stated(view, f"min{side}").px if f"min{side}" in view.lengths else view.min[axis]
    has_maximum = view.has_anchors and f"max{side}" in view.lengths
    maximum = stated(view, f"max{side}").px if has_maximum else math.inf
    return replace(given, min=given.min or minimum, max=min(given.max, maximum))
