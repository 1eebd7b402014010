"""LinearLayout and FrameLayout as Row, Column and Box.

Android offers a view an exact size, a greatest size or any size, and `match_parent` fills only the
first. So each container is written knowing the mode of its own offer on each axis.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve.linear import cross_gravity, weight_of
from layout.write.compose.kotlin import Call, measure, number
from layout.write.compose.lengths import (
    FILL,
    INTRINSIC,
    NOTHING,
    WAYS,
    alignment,
    arrangement,
    corner,
    joined,
    padding,
)
from layout.write.compose.views.source import ViewAttributes

Modes = tuple[Mode, Mode]
DIMENSIONS = ("width", "height")

_UNSEEN_DP = 1


class Writer(Protocol):
    """What a container needs of whoever writes its children."""

    def source(self, node: ViewNode) -> ViewAttributes: ...

    def parent(self, node: ViewNode) -> ViewNode | None: ...

    def view(self, node: ViewNode, modes: Modes, placing: list[str]) -> Call:
        """Whether or not it is shown."""

    def shown(self, node: ViewNode, modes: Modes, placing: list[str]) -> Call:
        """Under its condition, if it has one."""

    def condition(self, node: ViewNode) -> str:
        """When it is not gone. Empty if it never is."""


@dataclass
class ChildPlace:
    """How a view lies in a row, a column or a box."""

    source: ViewAttributes
    size: list[int]
    margins: list[str]
    """Start, top, end and bottom."""
    pulls: list[float]
    """By axis, the share of the spare room that comes before it."""
    weight: float = 0
    shifts: Sequence[float] = (0, 0)

    @classmethod
    def of(cls, source: ViewAttributes, pulls: Sequence[float | None]) -> ChildPlace:
        node, own = source.node, [pull or 0 for pull in pulls]
        # Android centres the view and then adds the margins' difference. Padding adds half of it.
        shifts = [
            (node.margin[a][0] - node.margin[a][1]) / 2 * (own[a] == 0.5 and node.size[a] != MATCH)
            for a in (0, 1)
        ]
        size = list(node.size)
        if not node.exact and node.children:  # Such a class works out a side that is given as 0.
            size = [side or WRAP for side in size]
        return cls(source, size, source.margins, own, 0, shifts)

    @property
    def node(self) -> ViewNode:
        return self.source.node

    def outside(self) -> list[str]:
        moved = zip("xy", self.shifts, strict=True)
        shifts = [f"{way} = {measure(by, 'dp')}" for way, by in moved if abs(by) > _UNSEEN_DP]
        margins = padding(self.margins, is_negative=min(map(min, self.node.margin)) < 0)
        return [*[f"offset({', '.join(shifts)})"] * bool(shifts), *margins]

    def sized(self, axis: int, offered: Mode) -> tuple[list[str], Mode]:
        """Its modifiers, and the mode of its own offer."""
        if self.size[axis] >= 0:
            name = DIMENSIONS[axis]
            return [f"{name}({self.source.length(f'layout_{name}')})"], Mode.EXACTLY
        is_sized = f"layout_{DIMENSIONS[axis]}" in self.node.lengths  # A table's cell may not be.
        is_greedy = self.node.kind == Kind.PLAIN and offered != Mode.ANY and is_sized
        if is_greedy or (self.size[axis] == MATCH and offered == Mode.EXACTLY):
            return [FILL[axis]], Mode.EXACTLY
        return [], min(offered, Mode.AT_MOST)

    def placing(self, offered: Sequence[Mode]) -> tuple[list[str], Modes]:
        (across, first), (down, second) = (self.sized(axis, offered[axis]) for axis in (0, 1))
        return [*self.outside(), *joined([*across, *down])], (first, second)


def is_slot(node: ViewNode) -> bool:
    """Whether the app's code puts something into it."""
    is_empty = node.kind in (Kind.FRAME, Kind.LINEAR) and not node.children and bool(node.id)
    return is_empty or node.tag in ("fragment", "FragmentContainerView", "ComposeView")


def has_intrinsics(node: ViewNode) -> bool:
    """Lazy lists throw when they are asked for an intrinsic size, and a slot may hold one."""
    return not any(e.kind == Kind.LIST or e.tag == "ViewStub" or is_slot(e) for e in node.walk())


def linear(node: ViewNode, modes: Modes, writer: Writer) -> Call:
    axis, places = int(node.vertical), []
    writer.source(node).take("gravity")
    table = writer.parent(node) if node.tag == "TableRow" else None
    stretched = (
        writer.source(table).take("stretchColumns").replace(" ", "").split(",") if table else []
    )
    for child in node.children:
        pulls = [0.0, 0.0]
        pulls[1 - axis] = cross_gravity(node, child)
        places.append(place := ChildPlace.of(writer.source(child), pulls))
        place.weight = weight_of(child)
        if node.tag == "TableRow":
            place.size[0] = WRAP if place.size[0] == MATCH else place.size[0]
            place.weight = place.weight or float(bool({"*", str(len(places) - 1)} & {*stretched}))
    weighted = [place for place in places if place.weight]
    if len(weighted) > 1 and any(place.size[axis] not in (0, MATCH) for place in weighted):
        is_plain = len({place.pulls[1] for place in places}) == 1 and not node.number("weightSum")
        if is_plain and not axis and modes[0] == Mode.EXACTLY and has_intrinsics(node):
            return _sharing_row(places, modes, writer)
        writer.source(node).lose("weights share all the room, and not only what contents leave")
    call = line(node, places, axis, node.gravity[axis] or 0, modes, writer)
    writer.source(node).take("weightSum")
    rest = node.number("weightSum") - sum(place.weight for place in weighted)
    if weighted and rest > 0.001 and modes[axis] == Mode.EXACTLY:
        lead = node.gravity[axis] or 0
        before, after = (
            [Call("Spacer", placing=[f"weight({number(rest * share, 3)}f)"])] * bool(share)
            for share in (lead, 1 - lead)
        )
        call.children = [*before, *call.children, *after]
    return call


def _sharing_row(places: Sequence[ChildPlace], modes: Modes, writer: Writer) -> Call:
    pull = places[0].pulls[1]
    call = Call("SharingRow", {"verticalAlignment": alignment(1, pull) if pull else ""})
    for place in places:
        placing, inner = place.placing((Mode.AT_MOST, modes[1]))
        placing[:0] = [f"layoutId({number(place.weight, 3)}f)"] * bool(place.weight)
        call.children.append(writer.shown(place.node, (Mode.EXACTLY, inner[1]), placing))
    return call


def line(
    node: ViewNode,
    places: Sequence[ChildPlace],
    axis: int,
    lead: float,
    modes: Modes,
    writer: Writer,
) -> Call:
    across, offered = 1 - axis, list(modes)
    call = Call(("Row", "Column")[axis])
    matching = [place for place in places if place.size[across] == MATCH]
    if matching and len(places) > 1 and modes[across] != Mode.EXACTLY:
        is_greedy = len(matching) == len(places) and any(
            p.node.kind == Kind.PLAIN and not p.node.gone for p in places
        )
        if is_greedy and modes[across] == Mode.AT_MOST:
            offered[across] = Mode.EXACTLY
        elif has_intrinsics(node):
            call.placing, offered[across] = [INTRINSIC[across]], Mode.EXACTLY
        elif axis:
            offered[across] = Mode.EXACTLY
    fills = [p for p in places if p.size[across] == MATCH and offered[across] == Mode.EXACTLY]
    pulls = [place.pulls[across] for place in places if place not in fills]
    usual = max((0, 0.5, 1), key=pulls.count)
    weighted = [place for place in places if place.weight and modes[axis] != Mode.ANY]
    if not (weighted and modes[axis] == Mode.EXACTLY):
        call.arguments[f"{WAYS[axis]}Arrangement"] = arrangement(axis, lead)
    call.arguments[f"{WAYS[across]}Alignment"] = alignment(across, usual) if usual else ""
    on_baseline = [] if axis else _on_baseline(node, places)
    for place in places:
        scoped, own, beside = [], list(offered), [NOTHING, NOTHING]
        if place.weight:
            place.size[axis], own[axis] = WRAP, min(modes[axis], Mode.AT_MOST)
        if place in weighted:
            stops = ", fill = false" * (modes[axis] != Mode.EXACTLY)
            scoped.append(f"weight({number(place.weight, 3)}f{stops})")
            # A weight shares what the margins leave, so they can't be padding within the share.
            uneven = len({tuple(each.node.margin[axis]) for each in weighted}) > 1
            if uneven and min(place.node.margin[axis]) >= 0 and not writer.condition(place.node):
                beside, place.margins = place.margins[axis::2], list(place.margins)
                place.margins[axis::2] = NOTHING, NOTHING
        if place in on_baseline:
            scoped.append("alignByBaseline()")
        elif place not in fills and place.pulls[across] != usual:
            scoped.append(f"align({alignment(across, place.pulls[across])})")
        placing, inner = place.placing(own)
        if place in weighted and modes[axis] == Mode.EXACTLY:
            inner = (inner[0], Mode.EXACTLY) if axis else (Mode.EXACTLY, inner[1])
        before, after = (
            [Call("Spacer", placing=[f"{DIMENSIONS[axis]}({room})"])] * (room != NOTHING)
            for room in beside
        )
        call.children += [*before, writer.shown(place.node, inner, [*scoped, *placing]), *after]
    return call


def _on_baseline(node: ViewNode, places: Sequence[ChildPlace]) -> list[ChildPlace]:
    """Where lining up their tops would not do."""
    if node.kind != Kind.LINEAR or not node.flag("baselineAligned", default=True):
        return []
    texts = [p for p in places if p.node.text and p.size[1] != MATCH and not p.pulls[1]]
    tops = {
        (text.extent, each.node.padding[1][0], each.node.gravity[1])
        for each in texts
        if (text := each.node.text)
    }
    return texts if len(tops) > 1 else []


def frame(node: ViewNode, modes: Modes, writer: Writer) -> Call:
    places = [ChildPlace.of(writer.source(child), child.layout_gravity) for child in node.children]
    return stack(node, places, modes, writer)


def stack(node: ViewNode, places: Sequence[ChildPlace], modes: Modes, writer: Writer) -> Call:
    call, offered = Call("Box"), list(modes)
    backdrops = [
        place
        for place in places
        if place.size == [MATCH, MATCH] and place.node.kind in (Kind.PLAIN, Kind.IMAGE)
    ]
    if len(backdrops) == len(places) or min(modes) == Mode.EXACTLY:
        backdrops = []
    rest = [place for place in places if place not in backdrops]
    # Android stretches views to a frame that wraps them only if several ask for that.
    is_stretched = sum(MATCH in place.size for place in places) > (node.kind == Kind.FRAME)
    for axis in (0, 1):
        asked = len(rest) > 1 and any(place.size[axis] == MATCH for place in rest)
        if asked and is_stretched and modes[axis] != Mode.EXACTLY and has_intrinsics(node):
            call.placing.append(INTRINSIC[axis])
            offered[axis] = Mode.EXACTLY
    for place in places:
        if place in backdrops:
            placing, inner = ["matchParentSize()", *place.outside()], (Mode.EXACTLY, Mode.EXACTLY)
        else:
            placing, inner = place.placing(offered)
            fills = [place.size[a] == MATCH and offered[a] == Mode.EXACTLY for a in (0, 1)]
            pulls = [pull * (not full) for pull, full in zip(place.pulls, fills, strict=True)]
            placing[:0] = [f"align({corner(pulls)})"] * any(pulls)
        call.children.append(writer.shown(place.node, inner, placing))
    return call
