"""Repeats as lists of data, which an app fills at run time, and which may be of any length."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from layout.base.geometry import Axis
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Hug, Node, Props, Table, parents, responsive
from layout.write.meaning import CONTROLS, ENTRIES, Meanings
from layout.write.relaxing import changed, moves_little, rebuilt
from layout.write.repeats import Components, SiblingRun

ITEMS = "items"
"""The role of a node whose children are a list's items, with or without a rule between each two."""

_PINNED_DP = 240
"""With no more than this above and below a list, only the list scrolls."""
_MIN_WIDTH_SHARE = 0.6


def with_lists(
    layout: Layout, meanings: Meanings, components: Components, *, of_modules: bool = True
) -> Layout:
    survey, lists = meanings.survey, dict[Node, Node]()
    for parent in layout.tree.walk():
        is_nested = any(each in components.of for each in (parent, *survey.around(parent)))
        runs = (
            [] if is_nested else [run for run in components.runs(parent) if _is_data(run, meanings)]
        )
        views = (survey.view(node) for run in runs for item in run.items for node in item.walk())
        if not of_modules and any(view and view.module for view in views):
            continue
        if runs and (listed := _listed(parent, max(runs, key=lambda run: len(run.items)), layout)):
            tried = replace(layout, tree=_replaced(layout.tree, lists | {parent: listed}))
            if moves_little(layout, tried):
                lists[parent] = listed
    return _pinned(replace(layout, tree=_replaced(layout.tree, lists))) if lists else layout


def _is_data(run: SiblingRun, meanings: Meanings) -> bool:
    """A row of links, or a form's fields, are part of the screen however alike they are."""
    first = run.items[0]
    has_fields = any(meanings[node].role in ENTRIES for node in first.walk())
    is_small = meanings[first].role in CONTROLS and len(meanings.survey.leaves[first]) < 3
    return bool(run.component.parameters) and not (has_fields or is_small)


def _replaced(node: Node, new: dict[Node, Node]) -> Node:
    node = new.get(node, node)
    children, overlays = (
        tuple(_replaced(e, new) for e in each) for each in (node.children, node.overlays)
    )
    return replace(node, children=children, overlays=overlays)


def _listed(parent: Node, run: SiblingRun, layout: Layout) -> Node | None:
    """The parent, with the run as a node of its own in which every item is placed alike."""
    start, end = (parent.children.index(run.items[at]) for at in (0, -1))
    members, items = parent.children[start : end + 1], run.items
    has_rules = len(members) > len(items)
    if has_rules and members[::2] != items:
        return None
    tables = {band: _tables(parent, members, has_rules, band) for band in layout.bands}
    if not all(tables.values()):
        return None

    def anew(node: Node, like: Node) -> Node:
        return replace(
            node, props=responsive({band: table[like] for band, table in tables.items() if table})
        )

    children = tuple(anew(each, members[at % 2 * has_rules]) for at, each in enumerate(members))
    if len(members) == len(parent.children) and not parent.overlays:
        own = responsive(
            {
                band: _whole(parent.at(band), table[parent])
                for band, table in tables.items()
                if table
            }
        )
        return replace(parent, role=ITEMS, children=children, props=own)
    if any(props.main is None or props.justify == "between" for _, props in parent.props):
        return None
    group = anew(Node(role=ITEMS, children=children), parent)
    return replace(parent, children=(*parent.children[:start], group, *parent.children[end + 1 :]))


def _tables(
    parent: Node, members: Sequence[Node], has_rules: bool, band: tuple[int, int]
) -> Table | None:
    """For the first item, the first rule, and under the parent's key, a group that holds them."""
    around, own = parent.at(band), [member.at(band) for member in members]
    if around.arrange is Arrange.MENU or any(not props.visible or props.order for props in own):
        return None
    group = Props(arrange=around.arrange, columns=around.columns, gap=around.gap)
    if (axis := around.main) is None:
        return None if has_rules else {parent: group, members[0]: own[0]}
    margins = [side for props in own for side in props.margin[axis::2]]
    sides = [side for side in margins[1:-1] if side is not None]
    if len(sides) < len(margins) - 2:
        return None
    before, after = (sides[at] + around.gap[axis] + sides[at + 1] for at in (0, 2 * has_rules))
    table = {members[0]: own[0].on(axis, margin=(ZERO, ZERO))}
    if has_rules:
        table[members[1]] = own[1].on(axis, margin=(before, after))
    gap = ZERO if has_rules else before
    fills = isinstance(own[0].size(axis), Fill)
    group = group.on(
        axis, size=Fill(len(own)) if fills else Hug(), margin=(margins[0], margins[-1])
    )
    return table | {parent: replace(group, gap=(gap, gap))}


def _whole(parent: Props, group: Props) -> Props:
    """The parent, if it holds nothing else. The outer margins become its padding."""
    padding = (a + (b or ZERO) for a, b in zip(parent.padding, group.margin, strict=True))
    left, top, right, bottom = padding
    return replace(parent, gap=group.gap, padding=(left, top, right, bottom))


def _pinned(layout: Layout) -> Layout:
    """Where one list is nearly all of a screen, it scrolls, and the rest stays in view."""
    found = [node for node in layout.tree.walk() if node.role == ITEMS]
    above, path = parents(layout.tree), found[:1]
    while path[-1] in above and path[-1] in above[path[-1]].children:
        path.append(above[path[-1]])
    is_upright = all(p.arrange is Arrange.COLUMN for node in path for _, p in node.props)
    if len(found) > 1 or path[-1] is not layout.tree or not is_upright:
        return layout
    frames, (width, _) = layout.solved(layout.design.size).frames, layout.design.size
    beside = [child for node in path[1:] for child in node.children if child not in path]
    rest = sum(frames[each].size[1] for each in beside if each in frames)
    if (
        rest > _PINNED_DP * layout.design.density
        or frames[path[0]].size[0] < _MIN_WIDTH_SHARE * width
    ):
        return layout
    changes = {node: changed(node, _without_springs) for node in beside}
    for node in path:
        scroll = False, node is path[0]
        changes[node] = changed(
            node,
            lambda props, scroll=scroll: replace(
                _without_springs(props), height=Fill(), scroll=scroll
            ),  # type: ignore[misc]
        )
    pinned = replace(layout, tree=rebuilt(layout.tree, changes))
    views = len(layout.design.views)
    ends = [
        [spans[:views] for spans in each.spans(layout.design.size)] for each in (layout, pinned)
    ]
    grown = {node.view for node in path}
    is_same = all(
        view in grown or abs(a[0] - b[0]) <= 2 * layout.design.density
        for view, (a, b) in enumerate(zip(ends[0][Axis.Y], ends[1][Axis.Y], strict=True))
    )
    return pinned if is_same else layout


def _without_springs(props: Props) -> Props:
    top, bottom = (side or Length() for side in props.margin[1::2])
    return props.on(Axis.Y, margin=(top, bottom))
