"""Reads ConstraintLayout attributes back into constraints, for golden vectors and our own XML."""

from layout.base.geometry import Axis
from layout.tree.anchored import Solver
from layout.tree.anchors import Anchor, Baseline, Between, Chain, CirclePin, Link, Pin, Stretch

EDGES = (("Left", "Right"), ("Top", "Bottom"))


class Unsupported(Exception):
    pass


def solve(views, size):
    """The boxes of a parent's direct children, given as in the golden vectors."""
    tables = [[_constraint(views, view, axis) for view in range(len(views))] for axis in Axis]
    across, down = Solver(tables).solve(size)
    return [[x[0], y[0], x[1], y[1]] for x, y in zip(across[:-1], down[:-1], strict=True)]


def _get(view, name, default=None):
    return view["attrs"].get(f"layout_{name}", default)


def _size(view, axis):
    size = _get(view, axis.dimension)
    return view["intrinsic"][axis] if size == "wrap_content" else size


def _anchor(views, view, axis, side):
    own = EDGES[axis][side]
    for at, theirs in enumerate(EDGES[axis]):
        if (target := _get(views[view], f"constraint{own}_to{theirs}Of")) is not None:
            return Anchor(
                -1 if target == "parent" else target, at, _get(views[view], f"margin{own}", 0)
            )
    return None


def _next_in_chain(views, view, axis, side):
    anchor = _anchor(views, view, axis, side)
    back = anchor and anchor.target >= 0 and _anchor(views, anchor.target, axis, 1 - side)
    return anchor.target if back and back.target == view else None


def _link(views, view, axis, direction):
    members = [view]
    while (before := _next_in_chain(views, members[0], axis, 0)) is not None:
        members.insert(0, before)
    while (after := _next_in_chain(views, members[-1], axis, 1)) is not None:
        members.append(after)
    if len(members) == 1:
        return None
    head, sizes = views[members[0]], [_size(views[m], axis) for m in members]
    style = _get(head, f"constraint{direction}_chainStyle", "spread")
    if not any(sizes):
        style, sizes = (
            "weighted",
            [_get(views[m], f"constraint{direction}_weight", 1) for m in members],
        )
    starts, ends = ([_anchor(views, m, axis, side) for m in members] for side in (0, 1))
    bias = _get(head, f"constraint{direction}_bias", 0.5)
    if not all(sizes) or bias != 0.5 or (starts[0].target, ends[-1].target) != (-1, -1):
        raise Unsupported
    befores, afters = [a.margin for a in starts] + [0], [0] + [a.margin for a in ends]
    margins = tuple(map(sum, zip(befores, afters, strict=True)))
    return Link(Chain(-1, tuple(members), style, tuple(sizes), margins), members.index(view))


def _constraint(views, index, axis):
    view, direction = views[index], ("Horizontal", "Vertical")[axis]
    if view["kind"] == "Guideline":
        along = view["attrs"]["orientation"] in (("vertical", 1), ("horizontal", 0))[axis]
        return Pin(0, Anchor(-1, _get(view, "constraintGuide_percent") if along else 0), 0)
    size = _size(view, axis)
    start, end = (_anchor(views, index, axis, side) for side in (0, 1))
    if (hub := _get(view, "constraintCircle")) is not None:
        radius, angle = (_get(view, f"constraintCircle{name}") for name in ("Radius", "Angle"))
        return CirclePin(hub, radius, angle, size, axis)
    if axis and (other := _get(view, "constraintBaseline_toBaselineOf")) is not None:
        return Baseline(other, views[other]["baseline"] - view["baseline"], size)
    if link := _link(views, index, axis, direction):
        return link
    ratio = _get(view, "constraintDimensionRatio")
    if ratio and size == 0 and axis and not (start and end):
        a, b = map(float, ratio.removeprefix("H,").split(":"))
        return Pin(int(not start), start or end, 0, a / b)
    bias = _get(view, f"constraint{direction}_bias", 0.5)
    if start and end and size == 0 and not (ratio and (axis or _size(view, Axis.Y))):
        return Stretch(start, end, _get(view, f"constraint{axis.dimension.title()}_max"), bias)
    if size == 0 and view["kind"] != "Space":
        raise Unsupported
    return (
        Between(start, end, size, bias)
        if start and end
        else Pin(int(not start), start or end, size)
    )
