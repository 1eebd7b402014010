"""A layout without the measurements that an app has no use for.

Android sets text in its own font and at the user's size, so a text's drawn width is dropped. The
instances of a component get the same spacing, wherever that moves nothing far.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from layout.base.geometry import Axis
from layout.model import Layout
from layout.tree.nodes import (
    Arrange,
    Fill,
    Fixed,
    Flex,
    Hug,
    Lines,
    Node,
    Props,
    Responsive,
    responsive,
    value_at,
)
from layout.write.meaning import Meanings, Role
from layout.write.repeats import Component, Components

_SLACK_DP = 2
_MEASURED = 1.15
"""A box no more than this much wider than its text was measured, and not chosen."""

Changes = Mapping[Node, Responsive[Props]]


def changed(
    node: Node, change: Callable[[Props], Props], changes: Changes | None = None
) -> Responsive[Props]:
    return responsive(
        {band: change(props) for band, props in (changes or {}).get(node, node.props)}
    )


def rebuilt(node: Node, changes: Changes) -> Node:
    children, overlays = (
        tuple(rebuilt(e, changes) for e in each) for each in (node.children, node.overlays)
    )
    return replace(node, children=children, overlays=overlays, props=changes.get(node, node.props))


def moves_little(before: Layout, after: Layout) -> bool:
    """On any device, since a difference may be one that a person has asked for on one alone."""
    sizes = dict.fromkeys([before.design.size, *(device.size for device in before.devices)])
    return all(
        np.abs(np.subtract(before.spans(size), after.spans(size))).max()
        <= _SLACK_DP * before.design.density
        for size in sizes
    )


def relaxed(layout: Layout, meanings: Meanings) -> Layout:
    components = Components([meanings])
    changes: dict[Node, Responsive[Props]] = {}
    measured = {n for n in layout.tree.walk() if n.is_leaf and _is_measured(layout, n)}
    for node in measured:
        changes[node] = changed(
            node, lambda props: replace(props, width=Hug(), lines=_lines(props))
        )
    for node, parent in meanings.survey.parents.items():
        if _has_idle_width(node, parent, meanings):
            changes[node] = changed(node, lambda props: replace(props, width=Hug()), changes)
        is_alone = meanings[node].role is Role.BUTTON and _is_tallest(node, parent, meanings)
        if (
            is_alone
            and any(p.main is Axis.X for _, p in parent.props)
            and all(isinstance(p.height, Hug) for _, p in parent.props if p.main is Axis.X)
        ):
            changes[node] = changed(node, _with_own_height, changes)
    loose = replace(layout, tree=rebuilt(layout.tree, changes))
    for component in components.all:
        tried = changes | _alike(component, changes)
        if any(tried[node] != changes.get(node, node.props) for node in tried):
            is_sound = moves_little(loose, replace(layout, tree=rebuilt(layout.tree, tried)))
            changes = tried if is_sound else changes
    giving = {text for row in layout.tree.walk() if (text := _giving_way(layout, row, measured))}
    for _, nodes in (part for component in components.all for part in component.parts):
        giving |= measured.intersection(nodes) if giving.intersection(nodes) else set()
    for node in giving:
        changes[node] = changed(node, lambda props: replace(props, width=Flex()), changes)
    return replace(layout, tree=rebuilt(layout.tree, changes))


def _with_own_height(props: Props) -> Props:
    return props.on(Axis.Y, size=Hug(), align=0.5) if props.height == Fill() else props


def _is_tallest(node: Node, parent: Node, meanings: Meanings) -> bool:
    heights = [meanings.survey.size(child)[1] for child in parent.children if child is not node]
    return max(heights, default=0) < meanings.survey.size(node)[1]


def _has_idle_width(node: Node, parent: Node, meanings: Meanings) -> bool:
    """Whether its least width can't be seen, and holds nothing else in place."""
    view, survey = meanings.survey.view(node), meanings.survey
    if view and (view.kind not in (None, "text") or not view.text or survey.style(node).paints):
        return False
    if survey.style(node).text_align not in (None, "start") or node not in parent.children:
        return False
    inside = [props for each in (node, *node.children) for _, props in each.props]
    is_still = not node.overlays and all(
        not isinstance(p.width, Fill)
        and not p.align[0]
        and None not in p.margin[::2]
        and p.justify == "start"
        for p in inside
    )
    is_last = all(
        p.arrange is Arrange.COLUMN or (node is parent.children[-1] and p.justify == "start")
        for _, p in parent.props
    )
    is_held = all(isinstance(p.width, Fill | Fixed) for _, p in parent.props)
    grandparent = survey.parents.get(parent)
    is_outermost = is_held or bool(grandparent and _has_idle_width(parent, grandparent, meanings))
    return (
        is_still
        and is_last
        and is_outermost
        and all(isinstance(p.width, Hug) for _, p in node.props)
    )


def _lines(props: Props) -> Lines:
    return "wrap" if props.lines == "single" else props.lines


def _is_measured(layout: Layout, node: Node) -> bool:
    if node.view is None or not (text := layout.texts.get(node.view)):
        return False
    if text.view.kind == "button" or text.style.paints:
        return False
    own = _MEASURED * text.unbroken() + _SLACK_DP * layout.design.density
    widths = [props.width for _, props in node.props]
    limits = (
        w.min if isinstance(w, Hug) else w.max if isinstance(w, Fill) else math.inf for w in widths
    )
    return max(limits) <= own


def _giving_way(layout: Layout, row: Node, measured: set[Node]) -> Node | None:
    """A Row measures in order, so a long text would leave nothing for what comes after it."""
    if any(props.arrange is not Arrange.ROW or props.scroll[0] for _, props in row.props):
        return None
    others = (child for child in row.children if child not in measured)
    if any(isinstance(props.width, Fill) for child in others for _, props in child.props):
        return None
    if any(None in props.margin[::2] for child in row.children for _, props in child.props):
        return None
    texts = [child for child in row.children if child in measured and child.view is not None]
    if not any(isinstance(props.width, Fill) for text in texts for _, props in text.props):
        return None
    return max(texts, key=lambda text: layout.texts[text.view or 0].unbroken())


def _alike(component: Component, changes: Changes) -> dict[Node, Responsive[Props]]:
    """Every instance as the first, but for how its container places it."""
    found: dict[Node, Responsive[Props]] = {}
    for _, nodes in component.parts:
        if len(nodes) == len(component.instances):
            found |= dict.fromkeys(nodes, changes.get(nodes[0], nodes[0].props))
    first, *others = (changes.get(node, node.props) for node in component.instances)
    for node, own in zip(component.instances[1:], others, strict=True):
        inside = ("arrange", "columns", "gap", "padding", "justify", "lines")
        found[node] = responsive(
            {
                band: replace(
                    value_at(own, band), **{n: getattr(value_at(first, band), n) for n in inside}
                )
                for band, _ in (*first, *own)
            }
        )
    return found
