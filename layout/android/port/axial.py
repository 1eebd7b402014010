"""The steps that a port is made of: edges, margins and the ties of single views."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from layout.android.nodes import Node
from layout.android.port.facts import Facts, margins, padding
from layout.android.port.sketch import NONE, PARENT, Helper, Line, Place, Sketch, Tie, in_dp
from layout.android.read.library import Kind
from layout.geometry import END, START

Edges = tuple[Line, Line]

SIDES = (("start", "end"), ("top", "bottom"))
WHOLE: Edges = Line(PARENT, START), Line(PARENT, END)


class Unportable(Exception):
    """No constraints that we know of do what this container does."""


class Slot(NamedTuple):
    """The room that a view is given, before its margins, and where in it the view goes."""

    room: Edges
    bias: float
    fills: bool = False
    margins: tuple[str, str] | None = None
    """In place of the view's own."""


class Axial:
    """What the translations of all the containers share."""

    def __init__(
        self, sketch: Sketch, facts: Facts, ids: Mapping[Node, str], flat: set[Node], axis: int
    ) -> None:
        self.sketch, self.facts, self.ids, self.flat, self.axis = sketch, facts, ids, flat, axis
        self.edges: dict[Node, Edges] = {}
        self.hugging = False
        """Whether the ConstraintLayout itself wraps its content on this axis."""

    def runs_along(self, node: Node) -> bool:
        return node.kind == Kind.LINEAR and node.vertical == bool(self.axis)

    def name(self, node: Node, side: int, inner: bool = False) -> str:
        return f"{self.ids[node]}_{'inner_' * inner}{SIDES[self.axis][side]}"

    def step(self, name: str, side: int, line: Line, by: str) -> Line:
        return self.sketch.point(name, self.axis, side, Tie(line, by))

    def inset(self, node: Node, room: Edges, by: tuple[str, str], inner: bool = False) -> Edges:
        start, end = (self.step(self.name(node, s, inner), s, room[s], by[s]) for s in (START, END))
        return start, end

    def beyond(self, node: Node, side: int) -> Line:
        """Past its margin on one side. The margin goes when the view does."""
        gone = None if node in self.flat else NONE
        tie = Tie(self.edges[node][side], margins(node, self.axis)[side], gone)
        name = f"{('before', 'after')[side]}_{self.ids[node]}"
        return self.sketch.point(name, self.axis, 1 - side, tie)

    def new_place(self, node: Node, size: str | None) -> Place:
        """That of a view, or of the Space that stands for a container."""
        name = self.ids[node]
        if node in self.flat:
            self.sketch.add(name, Helper("box", self.axis), exact=True)
        self.edges[node] = Line(name, START), Line(name, END)
        place = self.sketch.places[name, self.axis] = Place(size=size)
        return place

    def given_size(self, node: Node) -> str | None:
        """As written, if it does not depend on the container's contents."""
        name = ("Width", "Height")[self.axis]
        if node.size[self.axis] >= 0:
            return node.attributes[f"layout_{name.lower()}"]
        if node in self.flat and self.facts.is_at_minimum(node, self.axis):
            return node.attributes[f"min{name}"]
        return None

    def tie(self, node: Node, slot: Slot, size: str | None) -> None:
        """Constrain a single view. `size` is None if it wraps its content."""
        place = self.new_place(node, NONE if slot.fills else size or "wrap_content")
        squeezed = not slot.fills and self.facts.is_squeezed(node, self.axis)
        own = slot.margins or margins(node, self.axis)
        for side in (START, END):
            # A parent that wraps its content counts only the margins that are tied to it.
            counted = self.hugging and slot.room[side] == WHOLE[side] and in_dp(own[side]) != 0
            if slot.fills or squeezed or counted or slot.bias != 1 - side:
                place.ties[side] = Tie(slot.room[side], own[side])
        if not slot.fills:
            place.bias = slot.bias
        if squeezed and size:
            place.size, place.extras["constraint{size}_max"] = NONE, size
        elif squeezed:
            place.extras["constrained{size}"] = "true"
        elif size and in_dp(size) == 0 and not slot.fills:
            raise Unportable

    def pulled(self, child: Node, room: Edges, gravity: float, fills: bool) -> Slot:
        """Gravity centres a view and then shifts it by its margins, which counts them twice."""
        own, (before, after) = margins(child, self.axis), child.margin[self.axis]
        if gravity != 0.5 or before == after:
            return Slot(room, gravity, fills)
        if fills or self.facts.is_squeezed(child, self.axis):
            if None in map(in_dp, own):
                raise Unportable
            shift = int((before - after) / 2)
            return Slot(room, gravity, fills, (f"{before + shift}dp", f"{after - shift}dp"))
        return Slot(self.inset(child, room, own), gravity)

    def reach(self, nodes: Sequence[Node]) -> None:
        """Make a ConstraintLayout that wraps its content hold these views and their margins."""
        for node in nodes:
            place = self.sketch.places.get((self.ids[node], self.axis))
            tie = place.ties[END] if place else None
            if not (tie and tie.line == WHOLE[END]):
                self.sketch.keep(self.beyond(node, END))
