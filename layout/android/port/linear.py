"""The children of a LinearLayout along its own axis: one after another, or as a chain."""

from __future__ import annotations

from collections.abc import Sequence

from layout.android.nodes import Node
from layout.android.port.axial import Axial, Edges, Slot
from layout.android.port.chains import Member, link, members_of
from layout.android.port.facts import margins
from layout.android.port.sketch import NONE, Line, Place, Tie
from layout.android.solve.linear import weight_of
from layout.base.geometry import END, START


def arrange(port: Axial, line: Node, room: Edges, hugging: bool) -> None:
    children, bias = line.children, line.gravity[port.axis] or 0
    weighted = []
    if hugging:
        port.settle_weights(line)
    else:
        weighted = [child for child in children if weight_of(child)]
        if not weighted and port.facts.fills(children[-1], port.axis):
            weighted = children[-1:]
    unclaimed = line.number("weightSum") - sum(weight_of(c) for c in weighted if not c.gone)
    one_takes_all = len(weighted) == 1 and unclaimed <= 0
    squeezed = any(port.facts.is_squeezed(c, port.axis) for c in children if c not in weighted)
    simple = all(child not in port.flat or port.given_size(child) for child in children)
    trailing_margins = any(child.margin[port.axis][END] for child in children[:-1])

    if one_takes_all and (
        (weighted[0] is children[-1] and (squeezed or not simple))
        or not all(_can_join_chain(port, child) for child in children if child not in weighted)
    ):
        at = children.index(weighted[0])
        start = sequence(port, children[:at], room, START)
        end = sequence(port, children[at + 1 :], room, END)
        port.place(weighted[0], Slot((start, end), START, fills=True))
    elif weighted:
        _share_out(port, line, weighted, unclaimed, room)
    elif bias == 0.5 or (simple and not squeezed and trailing_margins):
        link(port, [member for child in children for member in members_of(port, child)], room, bias)
    else:
        sequence(port, children, room, int(bias))


def sequence(port: Axial, children: Sequence[Node], room: Edges, side: int) -> Line:
    """Each child after the last, from one side of the room. Returns how far they reach."""
    reached = room[side]
    for child in children[::-1] if side else children:
        left = (room[START], reached) if side else (reached, room[END])
        port.place(child, Slot(left, side))
        reached = port.beyond(child, 1 - side)
    return reached


def _can_join_chain(port: Axial, child: Node) -> bool:
    if child not in port.flat:
        return True
    return bool(port.given_size(child) or port.facts.constant_size(child, port.axis))


def _share_out(
    port: Axial, line: Node, weighted: list[Node], unclaimed: float, room: Edges
) -> None:
    lone = len(weighted) == 1 and unclaimed <= 0
    parts = [*((0.0, weight_of(child)) for child in weighted), (0.0, unclaimed)]
    if not lone and any(child.size[port.axis] for child in weighted):
        parts = port.facts.sharing(line, weighted, port.axis) or parts
    members = []
    for child in line.children:
        if child not in weighted:
            members += members_of(port, child)
            continue
        (base, weight), own = parts[weighted.index(child)], margins(child, port.axis)
        place = port.new_place(child, NONE)
        if base < 1:
            place.extras |= {} if lone else _weighing(weight)
            members.append(Member(port.edges[child][START].target, own))
        else:
            members += (pair := _stand_ins(port, child, base, weight, own))
            place.ties = [Tie(Line(pair[0].name, START)), Tie(Line(pair[-1].name, END))]
            port.sketch.held_open.add(child.name)
        if child in port.flat:
            port.fill(child)
    bias, (base, weight) = line.gravity[port.axis] or 0, parts[-1]
    before, after = (
        _stand_ins(port, line, base * share, weight * share, (NONE, NONE))
        for share in (bias, 1 - bias)
    )
    # Packed, so that the others close up if the only weighted view is hidden.
    link(port, [*before, *members, *after], room, bias if lone else None)


def _stand_ins(
    port: Axial, node: Node, base: float, weight: float, own: tuple[str, str]
) -> list[Member]:
    """A chain can't add a share to a size, so each of the two gets a Space."""
    stem, names = port.ids[node], []
    if base >= 1:
        names.append(port.space(node, f"{stem}_base", Place(size=f"{base:.0f}dp")))
    if weight > 0:
        names.append(port.space(node, f"{stem}_share", Place(size=NONE, extras=_weighing(weight))))
    members = []
    for name in names:
        before = own[START] if name == names[0] else NONE
        after = own[END] if name == names[-1] else NONE
        members.append(Member(name, (before, after)))
    return members


def _weighing(weight: float) -> dict[str, str]:
    return {"constraint{way}_weight": f"{weight:g}"}
