"""LinearLayout as a row or a column, and a GridLayout of even cells as a column of rows."""

from __future__ import annotations

from dataclasses import replace

from layout.android.lift.places import (
    ALL_ROOM,
    BARE,
    MIN_WEIGHT,
    Modes,
    Views,
    blank,
    group,
    has_own_size,
    placed,
)
from layout.android.nodes import MATCH, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve.linear import cross_gravity, weight_of
from layout.base.geometry import Axis
from layout.tree.nodes import Arrange, Fill, Flex, Hug, Justify, Node, Props, Sizing

LINES = (Arrange.ROW, Arrange.COLUMN)
JUSTIFIED: dict[float, Justify] = {0: "start", 0.5: "center", 1: "end"}

_GRID_PLACES = ("column", "row", "columnSpan", "rowSpan")


def linear(view: ViewNode, modes: Modes, views: Views) -> Node:
    axis, length = Axis(view.vertical), BARE.width
    # A bare View with a weight takes all the room that there is.
    springs = (c for c in view.children if c.kind == Kind.PLAIN and c.size[axis] <= 0)
    if modes[axis] == Mode.AT_MOST and any(weight_of(c) and not c.gone for c in springs):
        modes, length = (modes[0], Mode.EXACTLY) if axis else (Mode.EXACTLY, modes[1]), ALL_ROOM
    offered = list(modes)
    views.use(view, "gravity", "weightSum")
    offered[axis.other], breadth = _breadth(view, axis.other, modes[axis.other], views)
    weights = _weights(view, views)
    adds = _adds_to_contents(view, weights, modes, views)
    level = _on_baseline(view)

    def place(child: ViewNode) -> Props:
        pull = cross_gravity(view, child)
        props = placed(child, offered, (pull, 0) if axis else (0, pull))
        props = replace(props, on_baseline=child in level)
        # With no room to share out, a weight leaves a stated size as it is.
        if weights[child] and (modes[axis] == Mode.EXACTLY or child.size[axis] <= 0):
            weight = max(MIN_WEIGHT, weights[child])
            shares: dict[Mode, Sizing] = {
                Mode.ANY: Hug(),
                Mode.AT_MOST: Flex(weight),
                Mode.EXACTLY: Fill(weight),
            }
            return props.on(axis, size=Flex(weight, weight) if adds else shares[modes[axis]])
        if props.size(axis) == Fill():
            if adds or view.tag == "TableRow":
                return props.on(axis, size=Hug())
            if child is not view.children[-1] or any(weights.values()):
                return props.on(axis, size=ALL_ROOM)
        return props

    children = [views.leaf(child, place(child)) for child in view.children]
    lead, total = view.gravity[axis] or 0, sum(weights.values())
    if total and modes[axis] == Mode.EXACTLY:
        rest = max(0, round(view.number("weightSum") - total, 3))
        if view.number("weightSum") and any(views.may_go(c) for c in weights if weights[c]):
            views.lose(view, "weightSum, while a view with a weight is gone")
        children = [*blank(axis, rest * lead), *children, *blank(axis, rest * (1 - lead))]
        lead = 0
    elif sum(map(bool, weights.values())) > 1 or (total and view.number("weightSum")):
        views.lose(view, "the weights of its views, as it only wraps them")
    own = replace(BARE, arrange=LINES[axis], justify=JUSTIFIED[lead])
    return group(children, own.on(axis, size=length).on(axis.other, size=breadth))


def gridded(view: ViewNode, modes: Modes, views: Views) -> Node | None:
    """None unless every cell takes the next place, and an equal share of the width."""
    count, cells = int(view.number("columnCount")), view.children
    across, down = ({c.number(f"layout_{way}Weight") for c in cells} for way in ("column", "row"))
    is_placed = any(f"layout_{name}" in c.attributes for c in cells for name in _GRID_PLACES)
    is_even = len(across) == len(down) == 1 and min(across) > 0 and modes[0] == Mode.EXACTLY
    if not is_even or is_placed or view.vertical or not 0 < count <= len(cells):
        return None
    if any(map(views.may_go, cells)):
        return None
    views.use(view, "columnCount", "rowCount")
    height = Fill() if min(down) > 0 and modes[1] == Mode.EXACTLY else Hug()
    rows = []
    for first in range(0, len(cells), count):
        row = []
        for cell in cells[first : first + count]:
            views.use(cell, "layout_columnWeight", "layout_rowWeight")
            props = replace(placed(cell, (modes[0], Mode.ANY)), width=Fill())
            row.append(views.leaf(cell, props if cell.size[1] else replace(props, height=height)))
        row += blank(Axis.X, count - len(row))
        rows.append(group(row, Props(Fill(), height, arrange=Arrange.ROW)))
    return group(rows, BARE)


def _breadth(view: ViewNode, axis: Axis, mode: Mode, views: Views) -> tuple[Mode, Sizing]:
    """What it offers across, and what it needs for that. Children that match it get its breadth."""
    matching = [child for child in view.children if child.size[axis] == MATCH]
    if mode == Mode.EXACTLY or not matching or len(view.children) == 1:
        return mode, Hug()
    is_greedy = len(matching) == len(view.children) and any(
        child.kind == Kind.PLAIN and not child.gone for child in matching
    )
    if is_greedy and mode == Mode.AT_MOST:
        return Mode.EXACTLY, ALL_ROOM
    if has_own_size(view):
        return Mode.EXACTLY, Hug()
    if not any(child.kind == Kind.PLAIN for child in matching):
        return mode, Hug()
    if axis == Axis.X and mode == Mode.AT_MOST:
        return Mode.EXACTLY, ALL_ROOM
    views.lose(
        view, f"the {axis.dimension} of its dividers, as a list beside them has none of its own"
    )
    return Mode.ANY, Hug()


def _weights(view: ViewNode, views: Views) -> dict[ViewNode, float]:
    stretched: set[str] = set()
    if view.tag == "TableRow" and (table := views.parents.get(view)):
        views.use(table, "stretchColumns")
        stretched = {*table.attributes.get("stretchColumns", "").replace(" ", "").split(",")}
    weights = {
        child: weight_of(child) or float(bool({"*", str(at)} & stretched))
        for at, child in enumerate(view.children)
    }
    weighted = {child: weight for child, weight in weights.items() if weight}
    if view.tag == "TableRow" or any(child.size[view.vertical] != MATCH for child in weighted):
        return weights
    # Each starts with the whole length, so a weight says how much of that it gives up.
    total = sum(weighted.values())
    left = {child: total - weight * (len(weighted) - 1) for child, weight in weighted.items()}
    if min(left.values(), default=1) <= 0:
        views.lose(view, "weights that leave a `match_parent` view no room")
        return weights
    return weights | left


def _adds_to_contents(
    view: ViewNode, weights: dict[ViewNode, float], modes: Modes, views: Views
) -> bool:
    """Whether weights share only the room that their views' own sizes leave."""
    sizes = [child.size[view.vertical] for child, weight in weights.items() if weight]
    if modes[view.vertical] != Mode.EXACTLY:
        return False
    if len(sizes) < 2 or set(sizes) == {0} or (set(sizes) == {MATCH} and view.tag != "TableRow"):
        return False
    is_even = len({cross_gravity(view, child) for child in view.children}) == 1
    is_plain = is_even and not view.vertical and not view.number("weightSum")
    if is_plain and modes[0] == Mode.EXACTLY and has_own_size(view):
        return True
    views.lose(view, "weights share all the room, and not only what contents leave")
    return False


def _on_baseline(view: ViewNode) -> set[ViewNode]:
    """Where lining up their tops would not do."""
    if view.vertical or not view.flag("baselineAligned", default=True):
        return set()
    tops = {
        child: (child.text.extent, child.padding[1][0], child.gravity[1])
        for child in view.children
        if child.text and child.text.words
        if child.size[1] != MATCH and not cross_gravity(view, child)
    }
    return set(tops) if len(set(tops.values())) > 1 else set()
