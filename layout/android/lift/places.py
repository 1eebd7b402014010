"""A view's size and alignment in its container, and the record of what has been lifted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from layout.android.lift.lengths import margins_of, stated
from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve import measurer
from layout.android.solve.linear import weight_of
from layout.base.geometry import Axis
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import ANY_SIZE, Fill, Fixed, Flex, Hug, Node, Props, Share, Sizing
from layout.tree.ties import NO_TIES

Modes = tuple[Mode, Mode]

ALL_ROOM = Share(1)
"""Along a line, it leaves nothing for those after it, where `Fill` leaves what they need."""
MIN_WEIGHT = 0.001
"""Compose refuses a weight of 0."""
BARE = Props(Hug(), Hug())

_UNSEEN_DP = 1
_GREEDY = ("SwipeRefreshLayout", "DrawerLayout")


class Views:
    """Those of one file. A node's `view` is its place among them."""

    def __init__(self, root: ViewNode, may_go: Callable[[ViewNode], bool]) -> None:
        """`may_go` says whether the app may make a view gone."""
        self.root, self.may_go = root, may_go
        self._all = list(root.walk())
        self._places = {view: at for at, view in enumerate(self._all)}
        self.parents = {child: view for view in self._all for child in view.children}
        self.measure = measurer()
        self.modes: dict[ViewNode, Modes] = {}
        self.used: dict[ViewNode, set[str]] = defaultdict(set)
        """The attributes that the tree stands for."""
        self.losses: dict[ViewNode, list[str]] = defaultdict(list)

    def of(self, node: Node) -> ViewNode:
        assert node.view is not None
        return self._all[node.view]

    def leaf(self, view: ViewNode, props: Props) -> Node:
        return with_props(Node(self._places[view]), props)

    def use(self, view: ViewNode, *attributes: str) -> None:
        self.used[view].update(attributes)

    def lose(self, view: ViewNode, what: str) -> None:
        self.losses[view].append(what)


def with_props(node: Node, props: Props) -> Node:
    return replace(node, props=((ANY_SIZE, props),))


def group(children: Iterable[Node], props: Props) -> Node:
    return with_props(Node(children=tuple(children)), props)


def blank(axis: Axis, weight: float) -> list[Node]:
    """Empty room in a line, if it has any weight."""
    return [with_props(Node(role="blank"), BARE.on(axis, size=Fill(weight)))] * (weight > 0)


def size_of(view: ViewNode, axis: int) -> int:
    """A container of the app's own works out a side that is given as 0."""
    return view.size[axis] or (WRAP if view.children and not view.exact else 0)


def sizing(view: ViewNode, axis: Axis, offered: Mode) -> Sizing:
    name = f"layout_{axis.dimension}"
    if (size := size_of(view, axis)) >= 0:
        return Fixed(stated(view, name))
    # A bare View takes all that it is offered, but a table's cell may have no size at all.
    is_greedy = (view.kind == Kind.PLAIN or view.tag.endswith(_GREEDY)) and name in view.lengths
    if offered == Mode.EXACTLY and (size == MATCH or is_greedy):
        return Fill()
    return ALL_ROOM if is_greedy and offered == Mode.AT_MOST else Hug()


def placed(
    view: ViewNode, offered: Sequence[Mode], gravity: Sequence[float | None] = (0, 0)
) -> Props:
    props = replace(BARE, margin=margins_of(view))
    for axis in Axis:
        size, (before, after) = sizing(view, axis, offered[axis]), view.margin[axis]
        pull = 0 if size == Fill() else gravity[axis] or 0
        # Android centres the view and then adds the margins' difference. The tree adds half of it.
        shift = (before - after) / 2 if pull == 0.5 and view.size[axis] != MATCH else 0
        props = props.on(axis, size=size, align=pull, offset=offset(shift))
    return props


def offset(px: float) -> Length:
    return Length(px) if abs(px) > _UNSEEN_DP else ZERO


def offered_to(node: Node, offered: Modes, views: Views) -> Modes:
    """The modes of what a node is offered, from those that its container has to give."""

    def mode(axis: Axis) -> Mode:
        size = node.at(ANY_SIZE).size(axis)
        # Ties measure a view with all the room that there is, before they give it its size.
        is_tied = node.at(ANY_SIZE).ties != NO_TIES and not isinstance(size, Fixed)
        if is_tied and offered[axis] == Mode.ANY and scrolls(views.of(node), axis):
            return Mode.ANY
        if isinstance(size, Flex) and size.grow:
            is_scrolled = offered[axis] == Mode.ANY and node.view is not None
            return Mode.ANY if is_scrolled and not _shares_out(views.of(node)) else Mode.EXACTLY
        return min(offered[axis], Mode.AT_MOST) if isinstance(size, Hug | Flex) else Mode.EXACTLY

    return mode(Axis.X), mode(Axis.Y)


def _shares_out(view: ViewNode) -> bool:
    """Whether it hands spare room to its children."""
    takes = (weight_of(each) or each.size[view.vertical] == MATCH for each in view.children)
    return view.kind == Kind.LINEAR and any(takes) and has_own_size(view)


def is_slot(view: ViewNode) -> bool:
    """Whether the app's code puts something into it."""
    is_empty = view.kind in (Kind.FRAME, Kind.LINEAR) and not view.children and bool(view.id)
    return is_empty or view.tag in ("fragment", "FragmentContainerView", "ComposeView")


def has_own_size(view: ViewNode) -> bool:
    """Whether it can say how large its contents are. A list can't, and a slot may hold one."""
    return not any(e.kind == Kind.LIST or e.tag == "ViewStub" or is_slot(e) for e in view.walk())


def scrolls(view: ViewNode, axis: int) -> bool:
    """Whether anything in it may scroll along the axis."""
    return any(
        (each.kind == Kind.SCROLL and each.vertical == bool(axis)) or each.kind == Kind.LIST
        for each in view.walk()
    )
