"""Views, and containers that go, as the members of one chain."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from layout.android.nodes import Node
from layout.android.port import overlays
from layout.android.port.axial import Axial, Edges, Unportable
from layout.android.port.facts import margins, padding
from layout.android.port.sketch import NONE, SIDES, WRAP_CONTENT, Line, Place, Tie, added, in_dp
from layout.base.geometry import END, START


class Member(NamedTuple):
    name: str
    margins: tuple[str, str]
    gone_margin: str | None = None


def members_of(port: Axial, node: Node, instead: tuple[str, str] | None = None) -> list[Member]:
    """`instead` are margins in place of its own."""
    own, size = instead or margins(node, port.axis), port.given_size(node)
    if node in port.flat and not size:
        if port.runs_along(node):
            size = port.frozen_size(node, 0.5)
            if not size:
                return _contents_of_line(port, node, own)
        elif giver := port.facts.dominant(node, port.axis):
            return _contents_around(port, node, giver, own)
        elif (constant := port.facts.constant_size(node, port.axis)) is not None:
            size = f"{constant}dp"
        else:
            raise Unportable
    place = port.new_place(node, size or WRAP_CONTENT)
    if not size and port.facts.is_squeezed(node, port.axis):
        place.extras["constrained{size}"] = "true"
    if node in port.flat:
        port.fill(node)
    return [Member(port.edges[node][START].target, own)]


def _contents_of_line(port: Axial, line: Node, own: tuple[str, str]) -> list[Member]:
    """A LinearLayout that wraps its children lends them to the chain."""
    pads = padding(line, port.axis)
    ends = margins(line.children[0], port.axis)[START], margins(line.children[-1], port.axis)[END]
    is_tight = all(in_dp(each) == 0 for each in (*own, *pads, *ends))
    points = None if is_tight else _end_points(port, line, own)
    port.settle_weights(line)
    inside = [member for child in line.children for member in members_of(port, child)]
    if points:
        return [points[START], *inside, points[END]]
    port.edges[line] = Line(inside[0].name, START), Line(inside[-1].name, END)
    return inside


def _contents_around(port: Axial, node: Node, giver: Node, own: tuple[str, str]) -> list[Member]:
    """The child that gives a container its size joins the chain, and the others lie over it."""
    first, last = _end_points(port, node, own)
    inside, pads = members_of(port, giver), padding(node, port.axis)
    room = port.inset(node, port.edges[node], pads, inner=True)
    overlays.arrange(port, node, [child for child in node.children if child is not giver], room)
    # Without that child, the next largest holds the container open.
    if giver not in port.flat and (left := port.facts.constant_size(node, port.axis, giver)):
        held_open = added(pads[END], f"{left - sum(node.padding[port.axis])}dp")
        last = last._replace(gone_margin=held_open)
    return [first, *inside, last]


def _end_points(port: Axial, node: Node, own: tuple[str, str]) -> tuple[Member, Member]:
    """Spaces for a container's two edges, which carry its margins and its padding."""
    first, last = (port.space(node, port.name(node, side), Place()) for side in (START, END))
    port.edges[node] = Line(first, START), Line(last, END)
    pads = padding(node, port.axis)
    return Member(first, (own[START], pads[START])), Member(last, (pads[END], own[END]))


def link(port: Axial, members: Sequence[Member], room: Edges, bias: float | None) -> None:
    """Packed at `bias`, or spread if that is None."""
    members, room = _without_overhang(port, members, room)
    starts = [room[START], *(Line(member.name, END) for member in members)]
    ends = [*(Line(member.name, START) for member in members[1:]), room[END]]
    written = [margin for member in members for margin in member.margins]
    # Of negative margins, a chain honours only those between packed members.
    if any(margin.startswith("-") for margin in written) and bias is None:
        raise Unportable
    for member, start, end in zip(members, starts, ends, strict=False):
        place = port.sketch.places[member.name, port.axis]
        before, after = member.margins
        place.ties, place.chained = [Tie(start, before, member.gone_margin), Tie(end, after)], True
    head = port.sketch.places[members[0].name, port.axis]
    if bias is not None:
        head.bias = bias
        if len(members) > 1:
            head.extras["constraint{way}_chainStyle"] = "packed"


def _without_overhang(
    port: Axial, members: Sequence[Member], room: Edges
) -> tuple[list[Member], Edges]:
    """A negative margin at an end of a chain becomes more room."""
    inside, ends = list(members), list(room)
    for side in (START, END):
        member = inside[-side]
        if (margin := member.margins[side]).startswith("-"):
            name = f"{member.name}_{SIDES[port.axis][side]}"
            ends[side] = port.sketch.point(name, port.axis, side, Tie(room[side], margin), None)
            kept = member.margins[1 - side]
            inside[-side] = member._replace(margins=(kept, NONE) if side else (NONE, kept))
    return inside, (ends[START], ends[END])
