"""Nested containers as the constraints of one ConstraintLayout, one axis at a time.

A container is replaced by its two edges. Where its size is given, the edges come first and its
children are tied to them. Where it wraps its children, they come first, and give the edges.
"""

from __future__ import annotations

from collections.abc import Sequence

from layout.android.nodes import Node
from layout.android.port import chains, linear, overlays
from layout.android.port.axial import WHOLE, Axial, Edges, Slot, Unportable
from layout.android.port.facts import margins, padding
from layout.android.port.sketch import WRAP_CONTENT, Line, Tie
from layout.android.read.library import Kind
from layout.android.solve import relative
from layout.android.solve.linear import weight_of
from layout.base.geometry import END, START


class Translator(Axial):
    def host(self, node: Node, hugging: bool) -> None:
        """Translate the container that becomes the ConstraintLayout, and keeps its padding."""
        if hugging and self.freezing and (size := self.frozen_size(node, START)):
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
            self.fill(node)
        elif size := size or self.frozen_size(node, slot.bias):
            self.tie(node, slot, size)
            self.fill(node)
        elif self.runs_along(node) and slot.bias == 0.5:
            chains.link(self, chains.members_of(self, node, slot.margins), slot.room, slot.bias)
        else:
            self._wrap(node, slot)

    def frozen_size(self, node: Node, bias: float) -> str | None:
        if self.runs_along(node):
            shared = [child for child in node.children if weight_of(child)]
            needed = len(shared) > 1 or bool(shared and node.number("weightSum"))
            needed = needed and any(child.size[self.axis] == 0 for child in shared)
        elif self.freezing:
            needed = True
        elif node.kind == Kind.RELATIVE:
            needed = bias != START and not self.facts.dominant(node, self.axis)
            needed |= any(r.centred or r.ties[END] for r in relative.plan_of(node).every(self.axis))
        else:
            giver = self.facts.dominant(node, self.axis)
            needed = not giver and not overlays.struts(node, self.axis, bias)
        size = self.facts.constant_size(node, self.axis) if needed else None
        return None if size is None else f"{size}dp"

    def fill(self, node: Node) -> None:
        inner = self.inset(node, self.edges[node], padding(node, self.axis), inner=True)
        self._arrange(node, inner, hugging=False)

    def _arrange(self, node: Node, room: Edges, hugging: bool) -> None:
        if self.runs_along(node):
            linear.arrange(self, node, room, hugging)
        else:
            giver = self.facts.dominant(node, self.axis) if hugging else None
            overlays.arrange(self, node, node.children, room, giver)

    def _wrap(self, node: Node, slot: Slot) -> None:
        """A container whose children come first, and give it its edges."""
        outer = self.inset(node, slot.room, slot.margins or margins(node, self.axis))
        pads = padding(node, self.axis)
        room = self.inset(node, outer, pads, inner=True)
        inner, edges, placed = list(room), list(outer), node.children
        free_sides = [side for side in (START, END) if side != slot.bias]
        if self.runs_along(node):
            self.settle_weights(node)
            inner[free_sides[0]] = linear.sequence(self, node.children, room, int(slot.bias))
        else:
            placed = self._place_struts(node, room, slot.bias)
            for side in free_sides:
                lines = [self.beyond(strut, side) for strut in placed]
                if slot.bias != 0.5:
                    lines += self._understudy(node, placed, room, side)
                name = self.name(node, side, inner=True)
                inner[side] = self.sketch.barrier(name, self.axis, side, lines)
        for side in free_sides:
            edges[side] = self.step(node, self.name(node, side), 1 - side, inner[side], pads[side])
        if node.least[self.axis] and slot.bias == START:
            edges[END] = self._at_least_minimum(node, edges[START], edges[END])
            name = self.name(node, END, inner=True)
            inner[END] = self.step(node, name, END, edges[END], pads[END])
        self.edges[node] = edges[START], edges[END]
        others = [child for child in node.children if child not in placed]
        overlays.arrange(self, node, others, (inner[START], inner[END]))

    def _place_struts(self, node: Node, room: Edges, bias: float) -> list[Node]:
        """The children that hold a wrapping container open, among them its largest."""
        struts = overlays.struts(node, self.axis, bias)
        giver = self.facts.dominant(node, self.axis)
        extra = [giver] if giver and giver not in struts else []
        for child in extra:
            pull = overlays.gravity(node, child, self.axis)
            shifted = self.pulled(child, room, pull, fills=False)
            if shifted.margins and node.kind != Kind.RELATIVE:
                self.margins[child] = shifted.margins
            self.place(child, Slot(room, bias, margins=self.margins.get(child)))
        overlays.arrange(self, node, struts, room)
        if not struts and not extra:
            raise Unportable
        return struts + extra

    def _understudy(self, node: Node, struts: list[Node], room: Edges, side: int) -> list[Line]:
        """A line that holds a container open for its other children, once the largest is hidden."""
        giver = self.facts.dominant(node, self.axis)
        if not giver or all(child in struts or child.gone for child in node.children):
            return []
        if not (left := self.facts.constant_size(node, self.axis, giver)):
            return []
        by = f"{left - sum(node.padding[self.axis])}dp"
        return [self.step(node, f"{self.ids[node]}_least", 1 - side, room[1 - side], by)]

    def _at_least_minimum(self, node: Node, start: Line, end: Line) -> Line:
        """Its end, or where its minimum size reaches if that is further."""
        least = node.attributes[f"min{('Width', 'Height')[self.axis]}"]
        floor = self.step(node, f"{self.ids[node]}_least", START, start, least)
        lines = [end]
        if (last := self.sketch.helpers.get(end.target)) and last.kind == "barrier":
            lines = [Line(member, END) for member in last.members]
        return self.sketch.barrier(self.name(node, END), self.axis, END, [*lines, floor])
