"""What ConstraintLayout and RelativeLayout have in common: sides that are tied to other sides."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve import anchors, relative
from layout.write.compose.lengths import NOTHING
from layout.write.compose.views.places import Modes, Writer
from layout.write.compose.views.source import ViewAttributes

EDGES = (("start", "end"), ("top", "bottom"))


class Tie(NamedTuple):
    target: ViewNode | None
    """None for the container."""
    side: int
    """The target's."""
    margin: str = NOTHING
    gone_margin: str = ""


class Chain(NamedTuple):
    members: tuple[ViewNode, ...]
    style: str
    bias: float


@dataclass
class Tied:
    source: ViewAttributes
    ties: list[list[Tie | None]]
    """By axis and side."""
    biases: list[float]
    size: list[int]
    """MATCH if it stretches between its ties."""
    padding: list[str]
    """Margins that count wherever it is."""
    chains: tuple[Chain | None, Chain | None] = (None, None)
    level: tuple[ViewNode | None, str] | None = None
    """The view that its baseline is on, and which line of that."""
    hub: ViewNode | None = None
    shrinks: tuple[bool, bool] = (False, False)
    """Whether it wraps its contents only as far as its ties allow."""

    shifts: list[float] = field(default_factory=lambda: [0, 0])

    @property
    def node(self) -> ViewNode:
        return self.source.node


def of_constraints(node: ViewNode, writer: Writer) -> list[Tied]:
    plans, found = anchors.plan_of(node), []

    def target(at: int) -> ViewNode | None:
        return None if at == anchors.PARENT else node.children[at]

    for at, child in enumerate(node.children):
        if child.is_helper:
            continue
        source, ties, chains = writer.source(child), [], []
        for axis, plan in enumerate(plans):
            sides: list[Tie | None] = [None, None]
            for side, anchor in enumerate(plan.ends[at]):
                words = EDGES[axis][side].title(), anchors.EDGES[axis][side]
                names = (f"layout_goneMargin{word}" for word in words)
                gone = next((source.length(name) for name in names if name in child.lengths), "")
                margin = source.margins[axis + 2 * side]
                sides[side] = anchor and Tie(target(anchor.target), int(anchor.at), margin, gone)
            ties.append(sides)
            row = plan.rows.get(at)
            members = tuple(node.children[each] for each in row.members) if row else ()
            chains.append(row and Chain(members, row.style, row.bias))
        level, hub = plans[1].levels.get(at), plans[0].hubs.get(at)
        across, down = (child.flag(f"layout_constrained{name}") for name in anchors.DIMENSIONS)
        found.append(
            Tied(
                source,
                ties,
                [plan.biases[at] for plan in plans],
                [size or (MATCH if all(ties[a]) else WRAP) for a, size in enumerate(child.size)],
                [NOTHING] * 4,
                (chains[0], chains[1]),
                level and (target(level[0]), level[1].lower()),
                None if hub is None else target(hub),
                (across, down),
            )
        )
    return found


def of_rules(node: ViewNode, modes: Modes, writer: Writer) -> list[Tied]:
    """A RelativeLayout keeps both of two neighbours' margins between them, as padding does."""
    plan = relative.plan_of(node)
    by_axis = [{rules.node: rules for rules in plan.every(axis)} for axis in (0, 1)]
    found = []
    for child in node.children:
        source = writer.source(child)
        tied = Tied(source, [], [0.5, 0.5], list(child.size), list(source.margins))
        shrinks = [False, False]
        for axis in (0, 1):
            rules, sides = by_axis[axis][child], list[Tie | None]()
            for side, tie in enumerate(rules.ties):
                if not (tie and tie.target):
                    sides.append(tie and Tie(None, side))
                elif tie.beside:
                    sides.append(Tie(tie.target, 1 - side))
                else:
                    sides.append(
                        Tie(tie.target, side, writer.source(tie.target).margins[axis + 2 * side])
                    )
            whole = [sides[side] or Tie(None, side) for side in (0, 1)]
            is_free = modes[axis] != Mode.EXACTLY
            if rules.centred and not any(sides) and child.size[axis] != MATCH:
                sides = [*whole]
                tied.padding[axis::2] = tied.padding[axis::2] if is_free else (NOTHING, NOTHING)
                # It is centred in the whole container, whatever the padding and its margins.
                edges = node.padding[axis], child.margin[axis] if is_free else (0, 0)
                tied.shifts[axis] = sum(after - before for before, after in edges) / 2
            elif all(sides) or (child.size[axis] == MATCH and not (axis and is_free)):
                sides, tied.size[axis] = [*whole], MATCH
            elif child.size[axis] < 0 and not is_free and _may_outgrow(child, axis):
                tied.biases[axis] = int(not sides[0] and bool(sides[1]))
                sides, shrinks[axis] = [*whole], True
            else:
                tied.size[axis] = child.size[axis] if child.size[axis] >= 0 else WRAP
                sides[0] = sides[0] or (None if sides[1] else whole[0])
            tied.ties.append(sides)
        if level := plan.named(child, "alignBaseline"):
            tied.level, tied.ties[1] = (level, "baseline"), [None, None]
        tied.shrinks = shrinks[0], shrinks[1]
        found.append(tied)
    return found


def takes_all_room(node: ViewNode, axis: int) -> bool:
    """Even a RelativeLayout that should wrap does, if a child reaches its far edge."""
    every = relative.plan_of(node).rules[axis]
    return any(r.at_far_edge or (r.node.size[axis] == MATCH and not r.ties[1]) for r in every)


def _may_outgrow(node: ViewNode, axis: int) -> bool:
    kinds = {each.kind for each in node.walk()}
    return bool(kinds & ({Kind.LIST, Kind.SCROLL} if axis else {Kind.TEXT, Kind.LIST}))
