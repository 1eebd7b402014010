"""The anchors, chains and barriers of a ConstraintLayout, which are the same at every size."""

from __future__ import annotations

from typing import NamedTuple

from layout.android.nodes import MATCH, ViewNode, id_in
from layout.android.read.inflate import referenced
from layout.android.read.library import Kind
from layout.android.solve.order import ordered
from layout.base.geometry import END, START
from layout.design.scene import SCREEN
from layout.tree.anchors import Anchor, ChainStyle, FurthestAnchor, Pin, Placement

PARENT = SCREEN
EDGES = (("Left", "Right"), ("Top", "Bottom"))
DIRECTIONS = ("Horizontal", "Vertical")
DIMENSIONS = ("Width", "Height")

_ROUNDS_FOR_A_CYCLE = 12
_STYLES: dict[str, ChainStyle] = {"packed": "packed", "spread_inside": "spread_inside"}

Ends = tuple[Anchor | None, Anchor | None]


class Row(NamedTuple):
    """A chain, from left to right or top to bottom."""

    members: tuple[int, ...]
    start: Anchor
    end: Anchor
    style: ChainStyle
    bias: float
    margins: tuple[int, ...]
    """Before each member that is not gone, and then after the last."""


class AxisPlan:
    """Views are known by their place among the container's children."""

    def __init__(self, parent: ViewNode, axis: int) -> None:
        self.axis, self.rtl, self.children = axis, parent.rtl and not axis, parent.children
        self.index = {child.id: at for at, child in enumerate(self.children) if child.id}
        self.index |= {"parent": PARENT, parent.id or "parent": PARENT}
        self.ends = [self._ends(child) for child in self.children]
        self.biases = [self._bias(child) for child in self.children]
        self.hubs = self._targets("layout_constraintCircle")
        self.levels: dict[int, tuple[int, str]] = {
            at: (target, line)
            for line in (("Bottom", "Top", "Baseline") if axis else ())
            for at, target in self._targets(f"layout_constraintBaseline_to{line}Of").items()
        }
        """For each view that is held by its baseline: the target, and which line of that."""
        self.adrift: list[list[int]] = []
        """Views that are anchored only to each other."""
        self.rows = {member: row for row in self._rows() for member in row.members}
        self.lines: dict[int, Placement] = {}
        """Guidelines and barriers. A barrier's further steps are numbered after the children."""
        self.count = len(self.children)
        for at, child in enumerate(self.children):
            if child.kind == Kind.GUIDELINE:
                self.lines[at] = self._guideline(child)
            elif child.kind == Kind.BARRIER:
                self._add_barrier(at, child)
        needs = {at: self._needs(at) for at in range(self.count)}
        self.order, self.cycles = ordered(needs)
        if self.cycles:  # Android solves these as equations. Going round and round comes close.
            self.order *= _ROUNDS_FOR_A_CYCLE
        self.reads_extent = any(
            anchor and anchor.target == PARENT and anchor.at != START
            for anchor in (
                *(anchor for ends in self.ends for anchor in ends),
                *(line.anchor for line in self.lines.values() if isinstance(line, Pin)),
            )
        )

    def _target(self, child: ViewNode, name: str) -> int | None:
        value = child.attributes.get(name)
        return None if value is None else self.index.get(id_in(value))

    def _targets(self, name: str) -> dict[int, int]:
        found = ((at, self._target(child, name)) for at, child in enumerate(self.children))
        no_use = None if name.endswith(("TopOf", "BottomOf")) else PARENT
        return {at: to for at, to in found if to is not None and to not in (no_use, at)}

    def _edges(self, child: ViewNode) -> tuple[str, str]:
        """Start and end anchors, if the view has any, make Android ignore left and right ones."""
        if self.axis or not any(
            name.startswith(("layout_constraintStart_", "layout_constraintEnd_"))
            for name in child.attributes
        ):
            return EDGES[self.axis]
        return ("End", "Start") if self.rtl else ("Start", "End")

    def _ends(self, child: ViewNode) -> Ends:
        edges, found = self._edges(child), []
        for side, own in enumerate(edges):
            margin, anchor = 0 if child.gone else child.margin[self.axis][side], None
            for at in (END, START):  # Given both, Android takes the one to the left or top edge.
                target = self._target(child, f"layout_constraint{own}_to{edges[at]}Of")
                if target is not None and (target == PARENT or self.children[target] is not child):
                    anchor = Anchor(target, at, margin)
            if child.size[self.axis] == MATCH:
                anchor = Anchor(PARENT, side, margin)
            elif anchor and anchor.target != PARENT and self.children[anchor.target].gone:
                names = (f"layout_goneMargin{edge}" for edge in (own, EDGES[self.axis][side]))
                instead = next((child.lengths[n] for n in names if n in child.lengths), margin)
                anchor = anchor._replace(margin=0 if child.gone else instead)
            found.append(anchor)
        return found[START], found[END]

    def _bias(self, child: ViewNode) -> float:
        bias = child.number(f"layout_constraint{DIRECTIONS[self.axis]}_bias", 0.5)
        return 1 - bias if self._edges(child)[0] == "End" else bias

    def _neighbour(self, at: int, side: int) -> int | None:
        """The view on this side that is anchored back to this one."""
        anchor = self.ends[at][side]
        if not anchor or anchor.target == PARENT or anchor.at == side:
            return None
        back = self.ends[anchor.target][1 - side]
        return anchor.target if back and back[:2] == (at, side) else None

    def _rows(self) -> list[Row]:
        rows = []
        for first in range(len(self.children)):
            if self._neighbour(first, START) is not None:
                continue
            members = [first]
            while (following := self._neighbour(members[-1], END)) is not None:
                members.append(following)
            start, end = self.ends[first][START], self.ends[members[-1]][END]
            if len(members) == 1:
                continue
            if start and end:
                rows.append(self._row(members, start, end))
                continue
            # With a loose end it is no chain: each view just follows its neighbour.
            for at in members:
                before, after = self.ends[at]
                self.ends[at] = (None, after) if end else (before if at != first else start, None)
            self.adrift += [members] * (not start and not end)
        return rows

    def _row(self, members: list[int], start: Anchor, end: Anchor) -> Row:
        head = members[-1] if self.rtl else members[0]
        written = self.children[head].attributes
        style = _STYLES.get(written.get(f"layout_constraint{DIRECTIONS[self.axis]}_chainStyle", ""))
        margins = [0]
        for at in members:
            before, after = self.ends[at]
            if before and after and not self.children[at].gone:
                margins[-1] += before.margin
                margins.append(after.margin)
        return Row(tuple(members), start, end, style or "spread", self.biases[head], tuple(margins))

    def _guideline(self, child: ViewNode) -> Pin:
        if child.vertical == bool(self.axis):
            return Pin(START, Anchor(PARENT, START), 0)
        mirrored = self.rtl and child.flag("guidelineUseRtl", default=True)
        if "layout_constraintGuide_percent" in child.attributes:
            share = child.number("layout_constraintGuide_percent")
            return Pin(START, Anchor(PARENT, 1 - share if mirrored else share), 0)
        from_end = "layout_constraintGuide_begin" not in child.lengths
        margin = child.lengths.get(f"layout_constraintGuide_{'end' if from_end else 'begin'}", 0)
        side = int(from_end != mirrored)
        return Pin(side, Anchor(PARENT, side, margin), 0)

    def _add_barrier(self, at: int, child: ViewNode) -> None:
        sides = {"left": START, "right": END, "start": int(self.rtl), "end": int(not self.rtl)}
        side = ({"top": START, "bottom": END} if self.axis else sides).get(
            child.attributes.get("barrierDirection", "left")
        )
        with_gone = child.flag("barrierAllowsGoneWidgets", default=True)
        members = [self.index.get(name, PARENT) for name in referenced(child)]
        members = [m for m in members if m != PARENT and (with_gone or not self.children[m].gone)]
        if side is None or not members:
            self.lines[at] = Pin(START, Anchor(PARENT, START), 0)
            return
        furthest = Anchor(members[0], side)
        for member in members[1:-1]:
            self.lines[self.count] = FurthestAnchor(side, furthest, Anchor(member, side))
            furthest, self.count = Anchor(self.count, side), self.count + 1
        margin = child.lengths.get("barrierMargin", 0)
        self.lines[at] = FurthestAnchor(side, furthest, Anchor(members[-1], side), margin)

    def _needs(self, at: int) -> list[int]:
        if at in self.lines:
            return list(self.lines[at].targets)
        if at in self.hubs:
            return [self.hubs[at]]
        if at in self.levels:
            return [self.levels[at][0]]
        row = self.rows.get(at)
        return [a.target for a in ((row.start, row.end) if row else self.ends[at]) if a]


def plan_of(node: ViewNode) -> tuple[AxisPlan, AxisPlan]:
    if node.plan is None:
        node.plan = AxisPlan(node, 0), AxisPlan(node, 1)
    across, down = node.plan
    return across, down
