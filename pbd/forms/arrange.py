"""Choosing a form's widgets, order and columns at least cost, with Z3 (after SUPPLE).

Habits enter as soft constraints weighted by their votes, through the same chooser as layout rules.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from graphlib import TopologicalSorter
from itertools import pairwise, permutations, product
from typing import Any, NamedTuple

from layout.synthesis.maxsat import Choice, Chooser, Option
from pbd.forms.habits import Habit
from pbd.forms.spec import ControlSpec, Spec

_COLUMN_WIDTH, _MAX_COLUMNS = 38, 3
_MAX_CONTENDERS = 24
"""Only so many controls compete for the first screen, which keeps Z3's problem small."""
_BUDGET = 3_000_000
_NEVER = 0.75
"""The vote from which a control counts as never touched, and goes after the others."""
_HABIT, _HIDDEN, _APART, _BACKWARDS, _FURTHER_RIGHT, _AUTHOR = 6.0, 3.0, 2.0, 20.0, 0.07, 2.0
"""The costs of breaking a habit, hiding a control, parting a group, putting a later control in an
earlier column, each column from the left, and departing from the file's order."""

Votes = dict[tuple[str, tuple[str, ...]], float]
"""By a habit's kind and its controls."""


class Widget(NamedTuple):
    name: str
    rows: int
    cost: float
    """The effort of using it."""


class _Leaf(NamedTuple):
    node: ControlSpec
    group: str


class Placed(NamedTuple):
    node: ControlSpec
    widget: str
    group: str


class Arrangement(NamedTuple):
    columns: list[list[Placed]]
    more: list[Placed]
    """What did not earn a place on the first screen."""
    actions: list[ControlSpec]


def widgets(node: ControlSpec) -> list[Widget]:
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
    votes: Votes = {(habit.kind, habit.controls): habit.vote for habit in habits if habit.vote}
    chooser = Chooser(_BUDGET)
    actions = [node for node in spec.controls if node.type == "action"]
    fields = [node for node in spec.controls if node.type != "action"]
    leaves = list(_ordered(fields, "", votes, chooser))
    columns = range(max(1, min(_MAX_COLUMNS, size[0] // _COLUMN_WIDTH)))
    by_use = sorted(range(len(leaves)), key=lambda place: -_hiding(leaves[place].node, votes))
    contenders = sorted(by_use[:_MAX_CONTENDERS])

    choice = Choice(capacities=dict.fromkeys(columns, max(4, size[1] - 3)))
    ways = {place: _ways(leaves[place].node, columns) for place in contenders}
    for place in contenders:
        choice.options[place] = [_option(leaves, place, *way, votes) for way in ways[place]]
    for first, second in pairwise(contenders):
        choice.penalties[first, second] = _parting(leaves[first], leaves[second], columns, votes)
    picks = chooser.choose(choice)

    placed: dict[int | None, list[Placed]] = defaultdict(list)
    for place, (node, group) in enumerate(leaves):
        widget, column = ways[place][picks[place]] if place in picks else (widgets(node)[-1], None)
        placed[column].append(Placed(node, widget.name, group))
    return Arrangement([placed[c] for c in columns if c in placed], placed[None], actions)


def _ways(node: ControlSpec, columns: range) -> list[tuple[Widget, int | None]]:
    """Each widget in each column, and the easiest of them under “more”."""
    return [*product(widgets(node), columns), (min(widgets(node), key=lambda w: w.cost), None)]


def _hiding(node: ControlSpec, votes: Votes) -> float:
    used, unused = (votes.get((kind, (node.id,)), 0) for kind in ("used", "unused"))
    return _HIDDEN * (1 if node.type == "output" else 1 - 1.3 * unused) + _HABIT * used


def _option(
    leaves: Sequence[_Leaf], place: int, widget: Widget, column: int | None, votes: Votes
) -> Option:
    node, group = leaves[place]
    rows = widget.rows
    if group != (leaves[place - 1].group if place else ""):
        rows += bool(place) + bool(group)  # A blank row, and one for the group's heading.
    if column is None:  # Of equally useful controls, the later ones are hidden first.
        cost = _hiding(node, votes) + 0.5 - place / len(leaves) / 2
    else:
        cost = _FURTHER_RIGHT * column
    return Option(widget.cost + cost, (column,), size=rows)


def _parting(first: _Leaf, second: _Leaf, columns: range, votes: Votes) -> dict[Any, float]:
    """The costs of putting two neighbours in different columns."""
    closeness = _HABIT * votes.get(("together", (first.node.id, second.node.id)), 0) / 3
    if first.group and first.group == second.group:
        closeness += _APART
    costs = {(x, y): _BACKWARDS if x > y else closeness for x, y in permutations(columns, 2)}
    return {pair: cost for pair, cost in costs.items() if cost}


def _ordered(
    siblings: Sequence[ControlSpec], group: str, votes: Votes, chooser: Chooser
) -> Iterator[_Leaf]:
    sorter = TopologicalSorter(dict.fromkeys(range(len(siblings)), ()))
    for first, second in _acyclic(_orderings(siblings, votes), len(siblings), chooser):
        sorter.add(second, first)
    sorter.prepare()

    @cache
    def rank(place: int) -> tuple[bool, int]:
        inputs = (node for node in siblings[place].walk() if node.type != "group")
        return all(votes.get(("unused", (node.id,)), 0) > _NEVER for node in inputs), place

    ready: list[int] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=rank)
        sorter.done(place := ready.pop(0))
        if (node := siblings[place]).type == "group":
            yield from _ordered(node.controls, node.label, votes, chooser)
        else:
            yield _Leaf(node, group)


def _orderings(siblings: Sequence[ControlSpec], votes: Votes) -> dict[tuple[int, int], float]:
    """How much it is worth that one sibling comes before another, by their places."""
    owner = {inner.id: place for place, node in enumerate(siblings) for inner in node.walk()}
    habitual: dict[tuple[int, int], float] = {}
    for (kind, ids), vote in votes.items():
        if kind == "before" and owner.keys() >= set(ids) and owner[ids[0]] != owner[ids[1]]:
            first, second = owner[ids[0]], owner[ids[1]]
            # The author's order is a habit too, and wins against a single visit.
            habitual[first, second] = _HABIT * vote**2 + _AUTHOR * (first < second)
    involved = sorted({place for edge in habitual for place in edge})
    return dict.fromkeys(pairwise(involved), _AUTHOR) | habitual


def _acyclic(
    edges: dict[tuple[int, int], float], count: int, chooser: Chooser
) -> list[tuple[int, int]]:
    """The weightiest edges between `count` places that form no cycle."""
    numbered = dict(enumerate(edges, start=count))
    choice = Choice()
    for number, edge in numbered.items():
        choice.options[number] = [Option(0, after=(edge[0],)), Option(edges[edge])]
    for place in sorted({place for edge in edges for place in edge}):
        arriving = tuple(number for number, edge in numbered.items() if edge[1] == place)
        choice.options[place] = [Option(0, after=arriving)]
    picks = chooser.choose(choice)
    return [edge for number, edge in numbered.items() if picks[number] == 0]
