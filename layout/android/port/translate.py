"""Nested containers as the constraints of one ConstraintLayout, one axis at a time.

A container is replaced by its two edges. Where its size is given, the edges come first and its
children are tied to them. Where it wraps its children, they come first, and give the edges.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from layout.android.nodes import MATCH, Node
from layout.android.port.axial import WHOLE, Axial, Edges, Slot, Unportable
from layout.android.port.facts import margins, padding
from layout.android.port.sketch import NONE, SIDES, WRAP_CONTENT, Line, Place, Tie, added, in_dp
from layout.android.read.library import Kind
from layout.android.solve import relative
from layout.android.solve.linear import cross_gravity, weight_of
from layout.geometry import END, START


class Member(NamedTuple):
    """Of a chain."""

    name: str
    margins: tuple[str, str]
    gone_margin: str | None = None


def _weighing(weight: float) -> dict[str, str]:
    return {"constraint{way}_weight": f"{weight:g}"}


class Translator(Axial):
    def host(self, node: Node, hugging: bool) -> None:
        """Translate the container that becomes the ConstraintLayout, and keeps its padding."""
        if hugging and self.freezing and (size := self._frozen(node, START)):
            self.sketch.sizes[self.axis], hugging = size, False
        self.hugging = hugging
        self._arrange(node, WHOLE, hugging)
        if hugging:
            self.reach(node.children[-1:] if self.runs_along(node) else node.children)

    def pile(self, nodes: Sequence[Node]) -> None:
        """Put views in the corner, for want of a translation. Refitting takes them from there."""
        for node in nodes:
            if node not in self.flat or node.id or "visibility" in node.attributes:
                size = self.given_size(node) if node.size[self.axis] > 0 else WRAP_CONTENT
                self.new_place(node, size).ties[START] = Tie(WHOLE[START])

    def place(self, node: Node, slot: Slot) -> None:
        size = self.given_size(node)
        if node not in self.flat:
            self.tie(node, slot, size)
        elif slot.fills:
            self.edges[node] = self.inset(node, slot.room, slot.margins or margins(node, self.axis))
            self._fill(node)
        elif size := size or self._frozen(node, slot.bias):
            self.tie(node, slot, size)
            self._fill(node)
        elif self.runs_along(node) and slot.bias == 0.5:
            self._chain(self._members(node, slot.margins), slot.room, slot.bias)
        else:
            self._wrap(node, slot)

    def _frozen(self, node: Node, bias: float) -> str | None:
        """The size of a container that can't take it from its children, if it is a constant."""
        if self.runs_along(node):
            shared = [child for child in node.children if weight_of(child)]
            needed = len(shared) > 1 or bool(shared and node.number("weightSum"))
            needed = needed and any(child.size[self.axis] == 0 for child in shared)
        elif node.kind == Kind.RELATIVE:
            needed = bias != START and not self.facts.dominant(node, self.axis)
            needed |= any(r.centred or r.ties[END] for r in relative.plan_of(node).every(self.axis))
        else:
            needed = not self.facts.dominant(node, self.axis) and not self._struts(node, bias)
        needed |= self.freezing and not self.runs_along(node)
        size = self.facts.constant_size(node, self.axis) if needed else None
        return None if size is None else f"{size}dp"

    def _fill(self, node: Node) -> None:
        inner = self.inset(node, self.edges[node], padding(node, self.axis), inner=True)
        self._arrange(node, inner, hugging=False)

    def _arrange(self, node: Node, room: Edges, hugging: bool) -> None:
        if self.runs_along(node):
            self._line(node, room, hugging)
        else:
            giver = self.facts.dominant(node, self.axis) if hugging else None
            self._overlay(node, node.children, room, giver)

    # Containers whose children lie over or beside each other on this axis.

    def _gravity(self, parent: Node, child: Node) -> float:
        if parent.kind == Kind.LINEAR:
            return cross_gravity(parent, child)
        return child.layout_gravity[self.axis] or 0

    def _overlay(
        self, node: Node, children: Sequence[Node], room: Edges, giver: Node | None = None
    ) -> None:
        """`giver` gives a wrapping container its size, and so must not fill it."""
        if node.kind == Kind.RELATIVE:
            for rules in relative.plan_of(node).every(self.axis):
                if rules.node in children:
                    self._by_rules(node, rules, room)
            return
        for child in children:
            fills = child is not giver and self.facts.fills(child, self.axis)
            self.place(child, self.pulled(child, room, self._gravity(node, child), fills))
        if self.axis and node.kind == Kind.LINEAR and node.flag("baselineAligned", default=True):
            lined = (c for c in node.children if c.text and c.size[1] != MATCH)
            row = [child for child in lined if not self._gravity(node, child)]
            if leader := self.facts.baseline_leader(row):
                for child in row:
                    if child is not leader and child in children:
                        self._on_baseline(child, leader)

    def _on_baseline(self, child: Node, leader: Node) -> None:
        if child in self.flat or leader in self.flat:
            raise Unportable
        self.new_place(child, None).baseline = self.ids[leader]

    def _by_rules(self, parent: Node, rules: relative.Rules, room: Edges) -> None:
        child, ends = rules.node, list(room)
        if self.axis and (leader := relative.plan_of(parent).named(child, "alignBaseline")):
            self._on_baseline(child, leader)
            return
        for side, tie in enumerate(rules.ties):
            if tie and tie.target:
                if tie.target not in self.edges:
                    raise Unportable
                beside = tie.beside and self.beyond(tie.target, 1 - side)
                ends[side] = beside or self.edges[tie.target][side]
        fills = all(rules.ties) or self.facts.fills(child, self.axis)
        if any(rules.ties) or not rules.centred:
            self.place(
                child,
                Slot((ends[0], ends[1]), int(not rules.ties[0] and bool(rules.ties[1])), fills),
            )
            return
        # It is centred in the whole container, whatever the padding and its own margins.
        pads, own = parent.padding[self.axis], child.margin[self.axis]
        if pads[0] != pads[1] and not fills:
            room = self.inset(child, room, padding(parent, self.axis)[::-1])
        even = None if own[0] == own[1] else (NONE, NONE)
        if fills or self.facts.is_squeezed(child, self.axis):
            before = int((sum(pads) + sum(own)) / 2) - pads[0]
            even = (f"{before}dp", f"{sum(own) - before}dp") if even or pads[0] != pads[1] else None
        self.place(child, Slot(room, 0.5, fills, even))

    def _struts(self, node: Node, bias: float) -> list[Node]:
        """The children of a wrapping container that can be placed before its size is known."""
        if node.kind != Kind.RELATIVE:
            return [
                child
                for child in node.children
                if child.size[self.axis] != MATCH
                and self._gravity(node, child) == bias
                and (bias != 0.5 or len(set(child.margin[self.axis])) == 1)
            ]
        struts: list[Node] = []
        for rules in relative.plan_of(node).every(self.axis) if bias == START else ():
            if all(
                tie.target in struts if tie.target else side == START
                for side, tie in enumerate(rules.ties)
                if tie
            ):
                struts += [rules.node] * (any(rules.ties) or not rules.centred)
        return struts

    def _understudy(
        self, node: Node, giver: Node | None, struts: list[Node], room: Edges, side: int
    ) -> list[Line]:
        """A line that holds a container open for its other children, once the largest is hidden."""
        if not giver or all(child in struts or child.gone for child in node.children):
            return []
        if not (left := self.facts.constant_size(node, self.axis, giver)):
            return []
        by = f"{left - sum(node.padding[self.axis])}dp"
        return [self.step(node, f"{self.ids[node]}_least", 1 - side, room[1 - side], by)]

    def _settle(self, node: Node) -> None:
        """In a container that wraps, weights share out only the room that 0dp views would take."""
        shared = [child for child in node.children if weight_of(child)]
        alone = len(shared) == 1 and not node.number("weightSum")
        for child in shared if any(child.size[self.axis] == 0 for child in shared) else ():
            size = None if alone else self.facts.constant_size(child, self.axis)
            self.settled[child] = None if size is None else f"{size}dp"

    def _wrap(self, node: Node, slot: Slot) -> None:
        outer = self.inset(node, slot.room, slot.margins or margins(node, self.axis))
        pads = padding(node, self.axis)
        room = self.inset(node, outer, pads, inner=True)
        inner, others = list(room), []
        if self.runs_along(node):
            self._settle(node)
            far = 1 - int(slot.bias)
            inner[far] = self._sequence(node.children, room, int(slot.bias))
        else:
            struts = self._struts(node, slot.bias)
            if (giver := self.facts.dominant(node, self.axis)) and giver not in struts:
                shifted = self.pulled(giver, room, self._gravity(node, giver), fills=False)
                if shifted.margins and node.kind != Kind.RELATIVE:
                    self.margins[giver] = shifted.margins
                self.place(giver, Slot(room, slot.bias, False, self.margins.get(giver)))
            self._overlay(node, struts, room)
            struts += [giver] if giver and giver not in struts else []
            if not struts:
                raise Unportable
            for side in (START, END):
                if side != slot.bias:
                    lines = [self.beyond(strut, side) for strut in struts]
                    lines += (
                        self._understudy(node, giver, struts, room, side)
                        if slot.bias != 0.5
                        else []
                    )
                    inner[side] = self.sketch.barrier(
                        self.name(node, side, True), self.axis, side, lines
                    )
            others = [child for child in node.children if child not in struts]
        start, end = (
            outer[side]
            if side == slot.bias
            else self.step(node, self.name(node, side), 1 - side, inner[side], pads[side])
            for side in (START, END)
        )
        if node.least[self.axis] and slot.bias == START:
            least = node.attributes[f"min{('Width', 'Height')[self.axis]}"]
            floor = self.step(node, f"{self.ids[node]}_least", START, start, least)
            if (last := self.sketch.helpers.get(end.target)) and last.kind == "barrier":
                lines = [Line(member, END) for member in last.members]
            else:
                lines = [end]
            end = self.sketch.barrier(self.name(node, END), self.axis, END, [*lines, floor])
            inner[END] = self.step(node, self.name(node, END, True), END, end, pads[END])
        self.edges[node] = start, end
        self._overlay(node, others, (inner[START], inner[END]))

    # LinearLayout, along its own axis.

    def _line(self, node: Node, room: Edges, hugging: bool) -> None:
        children, bias = node.children, node.gravity[self.axis] or 0
        if hugging:
            self._settle(node)
        weighted = [] if hugging else [child for child in children if weight_of(child)]
        weighted += [
            c
            for c in children[-1:]
            if not weighted and not hugging and self.facts.fills(c, self.axis)
        ]
        unclaimed = node.number("weightSum") - sum(weight_of(c) for c in weighted if not c.gone)
        squeezed = any(self.facts.is_squeezed(c, self.axis) for c in children if c not in weighted)
        simple = all(child not in self.flat or self.given_size(child) for child in children)
        if weighted == children[-1:] and unclaimed <= 0 and (squeezed or not simple):
            last = self._sequence(children[:-1], room, START)
            self.place(children[-1], Slot((last, room[END]), START, fills=True))
        elif len(weighted) == 1 and unclaimed <= 0 and not self._can_chain(children, weighted):
            at = children.index(weighted[0])
            ends = (
                self._sequence(children[:at], room, START),
                self._sequence(children[at + 1 :], room, END),
            )
            self.place(weighted[0], Slot(ends, START, fills=True))
        elif weighted:
            self._weighted(node, weighted, unclaimed, room)
        elif bias == 0.5 or (
            simple and not squeezed and any(c.margin[self.axis][END] for c in children[:-1])
        ):
            self._chain([m for child in children for m in self._members(child)], room, bias)
        else:
            self._sequence(children, room, int(bias))

    def _can_chain(self, children: Sequence[Node], weighted: Sequence[Node]) -> bool:
        return all(
            child in weighted
            or child not in self.flat
            or self.given_size(child)
            or self.facts.constant_size(child, self.axis)
            for child in children
        )

    def _sequence(self, children: Sequence[Node], room: Edges, side: int) -> Line:
        """Each child after the last, from one side of the room. Returns how far they reach."""
        reached = room[side]
        for child in children[::-1] if side else children:
            left = (room[START], reached) if side else (reached, room[END])
            self.place(child, Slot(left, side))
            reached = self.beyond(child, 1 - side)
        return reached

    def _weighted(self, node: Node, weighted: list[Node], unclaimed: float, room: Edges) -> None:
        members, plain = [], all(child.size[self.axis] == 0 for child in weighted)
        lone = len(weighted) == 1 and unclaimed <= 0
        parts = (not plain and not lone and self.facts.sharing(node, weighted, self.axis)) or [
            *((0, weight_of(child)) for child in weighted),
            (0, unclaimed),
        ]
        for child in node.children:
            if child not in weighted:
                members += self._members(child)
                continue
            (base, weight), own = parts[weighted.index(child)], margins(child, self.axis)
            place = self.new_place(child, NONE)
            if base < 1:
                place.extras |= {} if lone else _weighing(weight)
                members.append(Member(self.edges[child][START].target, own))
            else:
                members += (pair := self._stand_ins(child, base, weight, own))
                place.ties = [Tie(Line(pair[0].name, START)), Tie(Line(pair[-1].name, END))]
                self.sketch.held_open.add(child.name)
            if child in self.flat:
                self._fill(child)
        bias = node.gravity[self.axis] or 0
        for side, share in enumerate((bias, 1 - bias)):
            spare = self._stand_ins(node, parts[-1][0] * share, parts[-1][1] * share, (NONE, NONE))
            members = members + spare if side else spare + members
        # Packed, so that the others close up if the only weighted view is hidden.
        self._chain(members, room, bias if lone else None)

    def _stand_ins(
        self, node: Node, base: float, weight: float, own: tuple[str, str]
    ) -> list[Member]:
        """A chain can't add a share to a size, so each of the two gets a Space."""
        name = self.ids[node]
        names = [self.space(node, f"{name}_base", Place(size=f"{base:.0f}dp"))] if base >= 1 else []
        if weight > 0:
            names.append(
                self.space(node, f"{name}_share", Place(size=NONE, extras=_weighing(weight)))
            )
        return [
            Member(
                each,
                (own[START] if each == names[0] else NONE, own[END] if each == names[-1] else NONE),
            )
            for each in names
        ]

    def _members(self, node: Node, instead: tuple[str, str] | None = None) -> list[Member]:
        """A view as part of a chain. A wrapping container is its children between two points."""
        own, size = instead or margins(node, self.axis), self.given_size(node)
        giver = (
            None
            if node not in self.flat or self.runs_along(node)
            else self.facts.dominant(node, self.axis)
        )
        if node in self.flat and not size and not giver and not self.runs_along(node):
            if (constant := self.facts.constant_size(node, self.axis)) is None:
                raise Unportable
            size = f"{constant}dp"
        if node not in self.flat or (size := size or (None if giver else self._frozen(node, 0.5))):
            place = self.new_place(node, size or WRAP_CONTENT)
            if not size and self.facts.is_squeezed(node, self.axis):
                place.extras["constrained{size}"] = "true"
            if node in self.flat:
                self._fill(node)
            return [Member(self.edges[node][START].target, own)]
        pads = padding(node, self.axis)
        ends = (
            margins(node.children[0], self.axis)[START],
            margins(node.children[-1], self.axis)[END],
        )
        if not giver and all(in_dp(each) == 0 for each in (*own, *pads, *ends)):
            self._settle(node)
            inside = [member for child in node.children for member in self._members(child)]
            self.edges[node] = Line(inside[0].name, START), Line(inside[-1].name, END)
            return inside
        first, last = (self.space(node, self.name(node, side), Place()) for side in (START, END))
        if not giver:
            self._settle(node)
        self.edges[node] = Line(first, START), Line(last, END)
        inside = [
            m for child in ([giver] if giver else node.children) for m in self._members(child)
        ]
        held_open = None
        if giver:
            room = self.inset(node, self.edges[node], pads, inner=True)
            self._overlay(node, [child for child in node.children if child is not giver], room)
            # Without that child, the next largest holds the container open.
            if giver not in self.flat and (
                left := self.facts.constant_size(node, self.axis, giver)
            ):
                held_open = added(pads[END], f"{left - sum(node.padding[self.axis])}dp")
        return [
            Member(first, (own[START], pads[START])),
            *inside,
            Member(last, (pads[END], own[END]), held_open),
        ]

    def _without_overhang(
        self, members: Sequence[Member], room: Edges
    ) -> tuple[list[Member], Edges]:
        """A negative margin at an end of a chain becomes more room."""
        inside, ends = list(members), list(room)
        for side in (START, END):
            member = inside[-side]
            if (margin := member.margins[side]).startswith("-"):
                name = f"{member.name}_{SIDES[self.axis][side]}"
                ends[side] = self.sketch.point(name, self.axis, side, Tie(room[side], margin), None)
                kept = member.margins[1 - side]
                inside[-side] = member._replace(margins=(kept, NONE) if side else (NONE, kept))
        return inside, (ends[START], ends[END])

    def _chain(self, members: Sequence[Member], room: Edges, bias: float | None) -> None:
        """Packed at `bias`, or spread if that is None."""
        members, room = self._without_overhang(members, room)
        starts = [room[START], *(Line(member.name, END) for member in members)]
        ends = [*(Line(member.name, START) for member in members[1:]), room[END]]
        written = [margin for member in members for margin in member.margins]
        # Of negative margins, a chain honours only those between packed members.
        if any(m.startswith("-") for m in written) and bias is None:
            raise Unportable
        for member, start, end in zip(members, starts, ends, strict=False):
            place = self.sketch.places[member.name, self.axis]
            place.ties = [
                Tie(start, member.margins[START], member.gone_margin),
                Tie(end, member.margins[END]),
            ]
            place.chained = True
        head = self.sketch.places[members[0].name, self.axis]
        if bias is not None:
            head.bias = bias
            if len(members) > 1:
                head.extras["constraint{way}_chainStyle"] = "packed"
