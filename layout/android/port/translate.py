"""Nested containers as the constraints of one ConstraintLayout, on one axis.

A container that goes is replaced by two lines, to which its children are tied. Lengths are handed
on as they were written, and are never measured or added up. The rules cover the usual cases, and
`verify` finds out whether they cover this one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from layout.android.nodes import MATCH, WRAP, ViewNode
from layout.android.read.attributes import side_source
from layout.android.read.library import Kind
from layout.android.solve import relative
from layout.android.solve.linear import cross_gravity, weight_of
from layout.base.geometry import END, START

NONE = "0dp"

_OF_ANY_HEIGHT = (Kind.LIST, Kind.CUSTOM, Kind.SCROLL, Kind.FOREIGN, Kind.IMAGE)


class Unportable(Exception):
    """No plain constraints do what this container does."""


class Helper(NamedTuple):
    """A barrier past its members. With none, a guideline."""

    host: ViewNode
    axis: int
    side: int
    margin: str
    members: tuple[ViewNode, ...] = ()


class Offset(NamedTuple):
    """Some way past an edge of a view, of a helper, or of the parent, which is None."""

    target: ViewNode | Helper | None
    side: int
    gap: str = NONE
    goes: bool = False
    """Whether the gap is the target's margin, which goes when the target is hidden."""


Room = tuple[Offset, Offset]


@dataclass
class AxisConstraints:
    """One view's constraints on one axis. The gap of each tie is the view's margin."""

    ties: list[Offset | None] = field(default_factory=lambda: [None, None])
    fills: bool = False
    shrinks: bool = False
    bias: float = 0.5
    weight: str | None = None
    packed: bool = False


class Strategy(NamedTuple):
    chains: bool = False
    """Whether to chain the views of a LinearLayout even where they could just follow each other."""
    helpers: bool = False
    """Whether a helper keeps a container's padding, in place of the margins of its children."""


def written(node: ViewNode, prefix: str, axis: int) -> tuple[str, str]:
    """Its margins or padding on one axis, as the file has them."""
    sources = (side_source(node.lengths, prefix, axis, side, rtl=False) for side in (START, END))
    lengths = (node.attributes[name] if name else NONE for name in sources)
    before, after = (NONE if re.fullmatch(r"0+(\.0*)?[a-z]*", each) else each for each in lengths)
    return before, after


class Translator:
    def __init__(
        self,
        host: ViewNode,
        flat: Container[ViewNode],
        axis: int,
        strategy: Strategy,
        hugging: bool,
    ) -> None:
        """`hugging` is whether the ConstraintLayout may wrap its content."""
        self._flat, self._axis, self._strategy, self._hugging = flat, axis, strategy, hugging
        self._host = host
        self._places: dict[ViewNode, AxisConstraints] = {}
        self._edges: dict[ViewNode, Callable[[int], Offset]] = {}
        """For each view or container, the line of either side. Few containers need theirs."""

    def places(self) -> dict[ViewNode, AxisConstraints]:
        self._arrange(self._host, (Offset(None, START), Offset(None, END)), None)
        return self._places

    def _arrange(self, node: ViewNode, room: Room, pull: float | None) -> None:
        """A container that wraps its children hands them its own `pull`."""
        if node.kind == Kind.LINEAR and node.vertical == bool(self._axis):
            self._in_line(node, room, (node.gravity[self._axis] or 0) if pull is None else pull)
        elif node.kind == Kind.RELATIVE:
            for rules in relative.plan_of(node).every(self._axis):
                self._by_rules(rules, room, pull or 0)
        else:
            for child in node.children:
                own = child.layout_gravity[self._axis] or 0
                own = cross_gravity(node, child) if node.kind == Kind.LINEAR else own
                fills = pull is None and child.size[self._axis] == MATCH
                self._place(child, room, own if pull is None else pull, fills)

    def _in_line(self, line: ViewNode, room: Room, pull: float) -> None:
        children = line.children
        sharing = [c for c in children if weight_of(c)]
        sharing = sharing or [c for c in children[-1:] if c.size[self._axis] == MATCH]
        if self._strategy.chains or len(sharing) > 1 or (pull == 0.5 and not sharing):
            self._chain(list(self._members(line)), sharing, room, pull)
        elif sharing:
            at = children.index(sharing[0])
            start = self._sequence(children[:at], room, START)
            end = self._sequence(children[:at:-1], room, END)
            self._place(sharing[0], (start, end), START, fills=True)
        else:
            self._sequence(children[::-1] if pull else children, room, int(pull), closed=True)

    def _sequence(
        self, nodes: Sequence[ViewNode], room: Room, side: int, closed: bool = False
    ) -> Offset:
        """One after another from one side of the room. Returns how far they reach."""
        reached = room[side]
        for node in nodes:
            left, last = (room[START], reached) if side else (reached, room[END]), node is nodes[-1]
            self._place(node, left, side, fills=False, last=last and closed)
            reached = reached if last and closed else self._beyond(node, 1 - side)
        return reached

    def _members(self, line: ViewNode) -> Iterator[ViewNode]:
        for child in line.children:
            if child not in self._flat:
                yield child
            elif len(child.children) == 1 or child.vertical == bool(self._axis):
                yield from self._members(child)
            else:
                raise Unportable

    def _chain(
        self, members: list[ViewNode], sharing: list[ViewNode], room: Room, pull: float
    ) -> None:
        starts = [room[START], *(Offset(each, END) for each in members)]
        ends = [*(Offset(each, START) for each in members[1:]), room[END]]
        for node, start, end in zip(members, starts, ends, strict=False):
            place = self._new_place(node, fills=node in sharing)
            place.ties = [self._tie(node, START, start), self._tie(node, END, end)]
            place.weight = node.attributes.get("layout_weight") if len(sharing) > 1 else None
        head = self._places[members[0]]
        if len(sharing) < 2:  # Packed, so that the others close up if the one that fills is hidden.
            head.packed, head.bias = len(members) > 1, pull
        for node in [] if sharing else list(filter(self._may_outgrow, members))[-1:]:
            self._places[node].shrinks = True

    def _by_rules(self, rules: relative.Rules, room: Room, pull: float) -> None:
        node, ends = rules.node, list(room)
        for side, tie in enumerate(rules.ties):
            if tie and tie.target:
                edge = self._beyond if tie.beside else self._edge
                ends[side] = edge(tie.target, 1 - side if tie.beside else side)
        if any(rules.ties):
            pull = START if rules.ties[START] else END
        elif rules.centred:
            pull = 0.5
        fills = all(rules.ties) or node.size[self._axis] == MATCH
        self._place(node, (ends[START], ends[END]), pull, fills)

    def _place(
        self, node: ViewNode, room: Room, pull: float, fills: bool, last: bool = True
    ) -> None:
        """`last` is whether nothing lies between the node and the far side of its room."""
        if node in self._flat:
            self._dissolve(node, room, None if fills else pull, last)
            return
        place = self._new_place(node, fills)
        place.shrinks = not fills and self._may_outgrow(node)
        for side in (START, END):
            # A parent that wraps its content counts only the margins that are tied to it.
            spaced = {room[side].gap, self._margins(node)[side]} != {NONE}
            held = self._hugging and last and spaced
            if fills or place.shrinks or held or pull != 1 - side:
                place.ties[side] = self._tie(node, side, room[side])
        place.bias = 0.5 if fills else pull

    def _dissolve(self, node: ViewNode, room: Room, pull: float | None, last: bool) -> None:
        if node.size[self._axis] > 0 and pull is not None:
            raise Unportable
        margins, padding = self._margins(node), written(node, "padding", self._axis)
        outer, inner = list(room), list(room)
        for side in (START, END):
            if last or pull != 1 - side or not self._axis:
                outer[side] = self._past(room[side], side, margins[side])
                inner[side] = self._past(outer[side], side, padding[side])
        self._arrange(node, (inner[START], inner[END]), pull)

        def edge(side: int) -> Offset:
            if pull is None or pull == side:
                return outer[side]
            runs = node.kind == Kind.LINEAR and node.vertical == bool(self._axis)
            furthest = self._furthest([node.children[-side]] if runs else node.children, side)
            return self._past(furthest, 1 - side, padding[side])

        self._edges[node] = edge

    def _new_place(self, node: ViewNode, fills: bool) -> AxisConstraints:
        # How much room such a view claims of a parent that wraps is up to the library's version.
        if fills and self._hugging and node.kind != Kind.PLAIN:
            raise Unportable
        self._edges[node] = lambda side: Offset(node, side)
        return self._places.setdefault(node, AxisConstraints(fills=fills))

    def _may_outgrow(self, node: ViewNode) -> bool:
        """Whether it may want more room than there is, which the old containers refuse it."""
        if node.size[self._axis] != WRAP:
            return False
        unknown = [each for each in node.walk() if each.assumptions or each.text]
        return any(not self._axis or each.kind in _OF_ANY_HEIGHT for each in unknown)

    def _margins(self, node: ViewNode) -> tuple[str, str]:
        return written(node, "layout_margin", self._axis)

    def _edge(self, node: ViewNode, side: int) -> Offset:
        if node not in self._edges:
            raise Unportable
        return self._edges[node](side)

    def _beyond(self, node: ViewNode, side: int) -> Offset:
        """Past its margin."""
        margin = self._margins(node)[side]
        if node in self._flat:
            return self._past(self._edge(node, side), 1 - side, margin)
        return self._edge(node, side)._replace(gap=margin, goes=margin != NONE)

    def _furthest(self, nodes: Sequence[ViewNode], side: int) -> Offset:
        lines = list(dict.fromkeys(self._beyond(node, side) for node in nodes))
        if len(lines) == 1:
            return lines[0]
        members = tuple(line.target for line in lines if isinstance(line.target, ViewNode))
        if len(members) < len(lines) or len({line.gap for line in lines}) > 1:
            raise Unportable
        return Offset(Helper(self._host, self._axis, side, NONE, members), side, lines[0].gap)

    def _past(self, line: Offset, side: int, gap: str) -> Offset:
        """Further into a room that the line bounds on this side."""
        if gap == NONE:
            return line
        return (line if line.gap == NONE else self._marked(line, side))._replace(gap=gap)

    def _marked(self, line: Offset, side: int) -> Offset:
        """The same line, with a helper in place of its gap."""
        target = line.target
        if target is None and not (self._hugging and side == END):
            return Offset(Helper(self._host, self._axis, side, line.gap), side)
        # A barrier's margin counts downward or to the right, also in RTL.
        if target is None or line.goes or (self._axis, side, line.side) != (1, START, END):
            raise Unportable
        if isinstance(target, ViewNode):
            return Offset(Helper(self._host, 1, END, line.gap, (target,)), END)
        if target.margin != NONE:
            raise Unportable
        return Offset(target._replace(margin=line.gap), END)

    def _tie(self, node: ViewNode, side: int, line: Offset) -> Offset:
        if self._strategy.helpers and line.gap != NONE and not line.goes and side == START:
            line = self._marked(line, side)
        return self._past(line, side, self._margins(node)[side])
