"""Choosing a form's widgets, order and columns at least cost, with Z3 (after SUPPLE).

Habits enter as soft constraints weighted by their votes, through the same chooser as layout rules.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise, product
from typing import NamedTuple

from layout.synthesis.maxsat import Choice, Chooser, Option
from pbd.forms.habits import Habit
from pbd.forms.spec import Node, Spec

_COLUMN_WIDTH, _MOST_COLUMNS = 38, 3
_MOST_CONTENDERS = 24
"""Only so many controls compete for the first screen, which keeps Z3's problem small."""
_BUDGET = 3_000_000
_NEVER = 0.75
"""The vote from which a control counts as never touched, and goes after the others."""
_HABIT, _HIDDEN, _APART = 6.0, 3.0, 2.0


class Widget(NamedTuple):
    name: str
    rows: int
    cost: float
    """The effort of using it."""


class Placed(NamedTuple):
    node: Node
    widget: str
    group: str


class Arrangement(NamedTuple):
    columns: list[list[Placed]]
    more: list[Placed]
    """What did not earn a place on the first screen."""
    actions: list[Node]


def widgets(node: Node) -> list[Widget]:
    """The ways to show a control. Each takes a row for its label."""
    count = len(node.options)
    match node.type:
        case "boolean":
            return [Widget("checkbox", 1, 0)]
        case "choice":
            return [Widget("radio", 1 + count, 0.1 * count), Widget("dropdown", 2, 0.7)]
        case "choices":
            return [
                Widget("checklist", 1 + min(count, 12), 0),
                Widget("short checklist", 1 + min(count, 3), 1),
            ]
        case "list":
            return [Widget("table", 3 + max(3, min(8, len(node.default or ()))), 0)]
        case "action":
            return [Widget("button", 1, 0)]
    return [Widget("text" if node.type == "output" else "input", 2, 0)]


def arrange(spec: Spec, size: tuple[int, int], habits: Iterable[Habit] = ()) -> Arrangement:
    """`size` is the room for the form, in terminal cells."""
    votes: dict[tuple[str, tuple[str, ...]], float]
    votes = {(habit.kind, habit.controls): habit.vote for habit in habits if habit.vote}
    chooser = Chooser(_BUDGET)
    actions = [node for node in spec.controls if node.type == "action"]
    fields = [node for node in spec.controls if node.type != "action"]
    leaves = list(_ordered(fields, "", votes, chooser))

    def hiding(node: Node) -> float:
        used, unused = (votes.get((kind, (node.id,)), 0) for kind in ("used", "unused"))
        return _HIDDEN * (1 if node.type == "output" else 1 - 1.3 * unused) + _HABIT * used

    columns = max(1, min(_MOST_COLUMNS, size[0] // _COLUMN_WIDTH))
    rows = max(4, size[1] - 3)
    contenders = sorted(
        sorted(range(len(leaves)), key=lambda i: -hiding(leaves[i][0]))[:_MOST_CONTENDERS]
    )
    choice = Choice(capacities=dict.fromkeys(range(columns), rows))
    meanings: dict[int, list[tuple[Widget, int | None]]] = {}
    for leaf in contenders:
        node, group = leaves[leaf]
        # A new group takes a blank row, and one for its heading.
        is_new = group != (leaves[leaf - 1][1] if leaf else "")
        heading = is_new * (bool(leaf) + bool(group))
        ways = widgets(node)
        meanings[leaf] = [*product(ways, range(columns)), (min(ways, key=lambda w: w.cost), None)]
        choice.options[leaf] = [
            Option(
                # Of equally useful controls, the later ones are hidden first.
                widget.cost
                + (
                    hiding(node) + 0.5 - leaf / len(leaves) / 2 if column is None else 0.07 * column
                ),
                (column,),
                size=widget.rows + heading,
            )
            for widget, column in meanings[leaf]
        ]
    for first, second in pairwise(contenders):
        (a, group), (b, other) = leaves[first], leaves[second]
        closeness = _HABIT * votes.get(("together", (a.id, b.id)), 0) / 3 + _APART * bool(
            group and group == other
        )
        costs = {
            (x, y): 20 if x > y else closeness
            for x, y in product(range(columns), repeat=2)
            if x != y
        }
        choice.penalties[first, second] = {pair: cost for pair, cost in costs.items() if cost}
    picks = chooser.choose(choice)

    arrangement = Arrangement([[] for _ in range(columns)], [], actions)
    for leaf, (node, group) in enumerate(leaves):
        widget, column = meanings[leaf][picks[leaf]] if leaf in picks else (widgets(node)[-1], None)
        (arrangement.more if column is None else arrangement.columns[column]).append(
            Placed(node, widget.name, group)
        )
    return arrangement._replace(columns=[column for column in arrangement.columns if column])


def _ordered(
    siblings: Sequence[Node],
    group: str,
    votes: dict[tuple[str, tuple[str, ...]], float],
    chooser: Chooser,
) -> Iterator[tuple[Node, str]]:
    """Leaves with their groups' labels. Z3 keeps the weightiest orderings that form no cycle."""
    owner = {inner.id: place for place, node in enumerate(siblings) for inner in node.walk()}
    habitual: dict[tuple[int, int], float] = {}
    for (kind, ids), vote in votes.items():
        if (
            kind == "before"
            and ids[0] in owner
            and ids[1] in owner
            and owner[ids[0]] != owner[ids[1]]
        ):
            habitual[owner[ids[0]], owner[ids[1]]] = _HABIT * vote**2
    # The author's order is a habit too, and wins against a single visit.
    involved = sorted({place for edge in habitual for place in edge})
    edges = dict.fromkeys(pairwise(involved), 2.0) | {
        e: w + 2 * (e[0] < e[1]) for e, w in habitual.items()
    }
    numbered = dict(enumerate(edges, start=len(siblings)))
    choice = Choice()
    for number, edge in numbered.items():
        choice.options[number] = [Option(0, after=(edge[0],)), Option(edges[edge])]
    for place in involved:
        choice.options[place] = [
            Option(0, after=tuple(n for n, edge in numbered.items() if edge[1] == place))
        ]
    picks = chooser.choose(choice)
    sorter = TopologicalSorter(dict.fromkeys(range(len(siblings)), ()))
    for number, (first, second) in numbered.items():
        if picks[number] == 0:
            sorter.add(second, first)
    sorter.prepare()
    ready: list[int] = []

    def rank(place: int) -> tuple[bool, int]:
        inputs = (n for n in siblings[place].walk() if n.type != "group")
        return all(votes.get(("unused", (n.id,)), 0) > _NEVER for n in inputs), place

    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=rank)
        sorter.done(place := ready.pop(0))
        node = siblings[place]
        yield from (
            _ordered(node.controls, node.label, votes, chooser)
            if node.type == "group"
            else [(node, group)]
        )
