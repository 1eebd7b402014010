"""The steps that a port is made of: edges, margins and the ties of single views."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from layout.android.nodes import Node
from layout.android.port.facts import Facts, margins
from layout.android.port.sketch import (
    NONE,
    PARENT,
    SIDES,
    WRAP_CONTENT,
    Helper,
    Line,
    Place,
    Sketch,
    Tie,
    in_dp,
)
from layout.android.read.library import Kind
from layout.android.solve.linear import weight_of
from layout.base.geometry import END, START

Edges = tuple[Line, Line]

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


class Axial(ABC):
    """What the translations of all the containers share."""

    def __init__(
        self, sketch: Sketch, facts: Facts, ids: Mapping[Node, str], flat: set[Node], axis: int
    ) -> None:
        self.sketch, self.facts, self.ids, self.flat, self.axis = sketch, facts, ids, flat, axis
        self.edges: dict[Node, Edges] = {}
        self.margins: dict[Node, tuple[str, str]] = {}
        """Where a view's margins are not its own."""
        self.groups = {
            inner: ids[node]
            for node in flat
            if "visibility" in node.attributes
            for inner in node.walk()
        }
        self.settled: dict[Node, str | None] = {}
        """The sizes of views whose weights have nothing to share out."""
        self.freezing = False
        """Whether to give every container whose size is a constant that size."""
        self.hugging = False
        """Whether the ConstraintLayout itself wraps its content on this axis."""

    @abstractmethod
    def place(self, node: Node, slot: Slot) -> None:
        """Give a view its constraints, or a container that goes its edges and its contents."""

    @abstractmethod
    def fill(self, node: Node) -> None:
        """Place the children of a container whose edges are known."""

    @abstractmethod
    def frozen_size(self, node: Node, bias: float) -> str | None:
        """The size of a container that can't take it from its children, if it is a constant."""

    def runs_along(self, node: Node) -> bool:
        return node.kind == Kind.LINEAR and node.vertical == bool(self.axis)

    def name(self, node: Node, side: int, inner: bool = False) -> str:
        return f"{self.ids[node]}_{'inner_' * inner}{SIDES[self.axis][side]}"

    def step(self, node: Node, name: str, side: int, line: Line, by: str) -> Line:
        return self.sketch.point(name, self.axis, side, Tie(line, by), self.groups.get(node))

    def space(self, node: Node, name: str, place: Place) -> str:
        """A Space that is part of a chain on the node's behalf."""
        name = self.sketch.add(name, Helper("point", self.axis))
        self.sketch.places[name, self.axis] = place
        self._join_group(node, name)
        return name

    def _join_group(self, node: Node, name: str) -> None:
        if node in self.groups:
            self.sketch.groups[name] = self.groups[node]

    def inset(self, node: Node, room: Edges, by: tuple[str, str], inner: bool = False) -> Edges:
        start, end = (
            self.step(node, self.name(node, s, inner), s, room[s], by[s]) for s in (START, END)
        )
        return start, end

    def beyond(self, node: Node, side: int) -> Line:
        """Past its margin on one side. The margin goes when the view does."""
        gone = None if node in self.flat else NONE
        own = self.margins.get(node) or margins(node, self.axis)
        tie = Tie(self.edges[node][side], own[side], gone)
        name = f"{('before', 'after')[side]}_{self.ids[node]}"
        return self.sketch.point(name, self.axis, 1 - side, tie, self.groups.get(node))

    def new_place(self, node: Node, size: str | None) -> Place:
        """That of a view, or of the Space that stands for a container."""
        name = self._own_name(node)
        if node in self.flat:
            self.sketch.add(name, Helper("box", self.axis), exact=True)
        self._join_group(node, name)
        self.edges[node] = Line(name, START), Line(name, END)
        place = self.sketch.places[name, self.axis] = Place(size=size)
        return place

    def mark(self, node: Node, edges: Edges) -> None:
        """Keep a container's id on a Space over the area that it had."""
        name = self._own_name(node)
        if (name, self.axis) not in self.sketch.places:
            self.new_place(node, NONE).ties = [Tie(edges[START]), Tie(edges[END])]
        self.sketch.kept.add(name)

    def _own_name(self, node: Node) -> str:
        """The id of a container that is hidden at times goes to a Group."""
        name = self.ids[node]
        return f"{name}_area" if self.groups.get(node) == name else name

    def given_size(self, node: Node) -> str | None:
        """As written, if it does not depend on the container's contents."""
        name = ("Width", "Height")[self.axis]
        if node in self.settled:
            return self.settled[node]
        if node.size[self.axis] >= 0:
            return node.attributes[f"layout_{name.lower()}"]
        if node in self.flat and self.facts.is_at_minimum(node, self.axis):
            return node.attributes[f"min{name}"]
        return None

    def settle_weights(self, line: Node) -> None:
        """In a container that wraps, weights share out only the room that 0dp views would take."""
        shared = [child for child in line.children if weight_of(child)]
        alone = len(shared) == 1 and not line.number("weightSum")
        for child in shared if any(child.size[self.axis] == 0 for child in shared) else ():
            size = None if alone else self.facts.constant_size(child, self.axis)
            self.settled[child] = None if size is None else f"{size}dp"

    def tie(self, node: Node, slot: Slot, size: str | None) -> None:
        """Constrain a single view. `size` is None if it wraps its content."""
        place = self.new_place(node, NONE if slot.fills else size or WRAP_CONTENT)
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
        if None not in map(in_dp, own):
            shift = int((before - after) / 2)
            return Slot(room, gravity, fills, (f"{before + shift}dp", f"{after - shift}dp"))
        return Slot(self.inset(child, room, own), gravity)

    def reach(self, nodes: Sequence[Node]) -> None:
        """Make a ConstraintLayout that wraps its content hold these views and their margins."""
        for node in nodes:
            place = self.sketch.places.get((self._own_name(node), self.axis))
            tie = place.ties[END] if place else None
            if not (tie and tie.line == WHOLE[END]):
                self.sketch.keep(self.beyond(node, END))
