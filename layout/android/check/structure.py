"""Faults that show in the attributes alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from layout.android.check.diagnosis import Symptom
from layout.android.check.picture import Views, ink, views_on
from layout.android.document import mirrored_name
from layout.android.nodes import MATCH, WRAP, Shown, ViewNode, id_in
from layout.android.read.inflate import referenced
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.android.solve import anchors, relative
from layout.report.findings import Rule

ANCHOR = re.compile(r"layout_constraint(\w+)_to\w+Of|layout_constraint(Circle)")
_RELATIVE_ANCHOR = re.compile(
    r"layout_(below|above|to\w+Of|align(Left|Right|Start|End|Top|Bottom|Baseline))"
)
_DIRECTED_RULE = re.compile(r"layout_(constraint\w+_to\w+Of|to\w+Of|align\w+)")
_WAYS = ("horizontal", "vertical")


class Fault(NamedTuple):
    symptom: Symptom
    message: str
    fix: str


def faults(root: ViewNode) -> Iterator[Fault]:
    for parent in root.walk():
        if parent.kind == Kind.CONSTRAINT:
            yield from _unconstrained(parent)
            yield from _constraint_cycles(parent)
        elif parent.kind == Kind.RELATIVE:
            for axis, cycle in relative.plan_of(parent).cycles:
                yield _cycle(cycle, axis, "so RelativeLayout throws an exception")
        else:
            continue
        known = _known_ids(parent)
        for child in parent.children:
            yield from _bad_anchors(parent, child, known)
            yield from _mixed(parent, child)


def anchor_names(parent: ViewNode, child: ViewNode) -> list[str]:
    pattern = ANCHOR if parent.kind == Kind.CONSTRAINT else _RELATIVE_ANCHOR
    return [name for name in child.attributes if pattern.fullmatch(name)]


def axis_of(anchor: str) -> int:
    return int(not re.search("Left|Right|Start|End", anchor))


def _unconstrained(parent: ViewNode) -> Iterator[Fault]:
    flowing = {
        name for c in parent.children if c.tag.endswith(("Flow", "Grid")) for name in referenced(c)
    }
    for child in parent.children:
        names = anchor_names(parent, child)
        if child.is_helper or child.id in flowing or "layout_constraintCircle" in names:
            continue
        for axis, edge in enumerate(("left edge", "top")):
            if child.size[axis] == MATCH or axis in map(axis_of, names):
                continue
            if child.kind == Kind.SPACE and not _holds_others(parent, child, axis):
                continue
            name = f"layout_editor_absolute{'XY'[axis]}"
            drawn = child.site.attributes.get(f"tools:{name}") or child.attributes.get(name, "")
            fix = f"Add a {'top or bottom' if axis else 'start or end'} constraint."
            if re.match("-?0*[1-9]", drawn):
                yield Fault(
                    Symptom(Rule.EDITOR_POSITION, child.name, axis),
                    f"{child.name} is placed only by {name}, so it will jump to the {edge} at "
                    "run time",
                    f"{fix[:-1]}, with a margin of {drawn}.",
                )
            else:
                yield Fault(
                    Symptom(Rule.MISSING_CONSTRAINT, child.name, axis),
                    f"{child.name} has no {_WAYS[axis]} constraint, so it sits at the {edge}"
                    + ", also in RTL" * (not axis),
                    fix,
                )


def is_harmless(symptom: Symptom, screen: Screen) -> bool:
    """Whether the view is where the anchor would put it: filling its parent, or heading it."""
    lacks_anchor = symptom.rule in (Rule.MISSING_CONSTRAINT, Rule.UNKNOWN_ANCHOR)
    views = (
        views_on(screen, screen.home._replace(shown=frozenset([symptom.view])))
        if lacks_anchor
        else {}
    )
    if not (view := views.get(symptom.view)) or not view.parent:
        return False
    axis, node, box, parent = symptom.axis, view.node, view.box, view.parent
    if symptom.rule == Rule.UNKNOWN_ANCHOR:
        if parent.node.kind == Kind.CONSTRAINT:
            return node.size[axis] == MATCH
        # A RelativeLayout does without the rule. That shows only if the view then covers another.
        return not _covers_text(view, views)
    room = parent.box[axis + 2] - parent.box[axis] - sum(parent.node.padding[axis])
    if box[axis + 2] - box[axis] >= room or node.visibility == "invisible":
        return True
    covers = _covers_text(view, views)
    is_strip = node.size[0] == MATCH and not node.text
    leads = is_strip or bool(node.children) or _holds_others(parent.node, node, 1)
    is_first = bool(node.children) and node is parent.node.children[0]
    collides = covers and any(each.text for each in node.walk()) and not is_first
    in_a_row = parent.node.size[1] == WRAP and not covers
    return bool(axis) and (leads or in_a_row) and not node.margin[1][0] and not collides


def _covers_text(view: Shown, views: Views) -> bool:
    assert view.parent
    others = (
        n for child in view.parent.node.children if child is not view.node for n in child.walk()
    )
    texts = (ink(views[each.name]) for each in others if each.text and each.name in views)
    box = ink(view)
    return any(all(max(box[a], t[a]) < min(box[a + 2], t[a + 2]) for a in (0, 1)) for t in texts)


def _holds_others(parent: ViewNode, child: ViewNode, axis: int) -> bool:
    return any(
        axis_of(name) == axis and id_in(sibling.attributes[name]) == child.id
        for sibling in parent.children
        for name in anchor_names(parent, sibling)
    )


def _known_ids(parent: ViewNode) -> set[str | None] | None:
    """What its children may be anchored to. A <merge> or a missing include leaves that open."""
    family = [parent, *parent.children]
    if any(node.element.tag in ("merge", "include") for node in family):
        return None
    return {"parent", *(node.id for node in family)}


def _bad_anchors(
    parent: ViewNode, child: ViewNode, known: set[str | None] | None
) -> Iterator[Fault]:
    for name in anchor_names(parent, child):
        value, axis = child.attributes[name], axis_of(name)
        if id_in(value) == child.id:
            yield Fault(
                Symptom(Rule.CYCLE, child.name, axis, name),
                f"{child.name} is anchored to itself by {name}",
                "Anchor it to the parent or to a sibling.",
            )
        elif "id/" in value and known is not None and id_in(value) not in known:
            yield Fault(
                Symptom(Rule.UNKNOWN_ANCHOR, child.name, axis, name),
                f"{name} of {child.name} names {id_in(value)}, which is not its sibling, so "
                "Android ignores it",
                "Name a view in the same container, or remove the attribute.",
            )


def _mixed(parent: ViewNode, child: ViewNode) -> Iterator[Fault]:
    names = [
        name
        for name, value in child.attributes.items()
        if _DIRECTED_RULE.fullmatch(name)
        and value != "false"
        and ("constraint" in name) == (parent.kind == Kind.CONSTRAINT)
    ]
    absolute = [name for name in names if mirrored_name(name) != name]
    twins = set(map(mirrored_name, absolute))
    alone = [name for name in absolute if mirrored_name(name) not in names]
    others = [name for name in names if re.search("Start|End", name) and name not in twins]
    if alone and others:
        effect = "Android ignores the first" if "constraint" in alone[0] else "they clash in RTL"
        yield Fault(
            Symptom(Rule.MIXED_DIRECTION, child.name),
            f"{child.name} mixes {alone[0]} with {others[0]}, and {effect}",
            f"Use {mirrored_name(alone[0])}.",
        )


def _constraint_cycles(parent: ViewNode) -> Iterator[Fault]:
    """Android solves many cycles as equations. These are the ones that have no one answer."""
    for plan in anchors.plan_of(parent):
        named: set[int] = set()
        for cycle in sorted((*plan.cycles, *plan.adrift), key=len):
            if any(at in plan.lines or at in named for at in cycle):
                continue
            inward = [
                [anchor.target in cycle if anchor else None for anchor in plan.ends[at]]
                for at in cycle
                if at not in plan.levels and at not in plan.hubs
            ]
            one_way = any(all(ends[side] for ends in inward) for side in (0, 1))
            # Two views that only line up with each other settle where their other anchors say.
            ties = (each for at in cycle for each in enumerate(plan.ends[at]))
            facing = (
                anchor.at != side for side, anchor in ties if anchor and anchor.target in cycle
            )
            if (one_way and any(facing)) or not any(False in ends for ends in inward):
                named.update(cycle)
                views = [parent.children[at] for at in cycle]
                yield _cycle(views, plan.axis, "so nothing settles where they go")


def _cycle(views: list[ViewNode], axis: int, effect: str) -> Fault:
    first, *others = sorted(views, key=lambda view: view.site.start)
    return Fault(
        Symptom(Rule.CYCLE, first.name, axis, ",".join(view.name for view in others)),
        f"the {_WAYS[axis]} anchors of {' and '.join(v.name for v in (first, *others))} form a "
        f"cycle, {effect}",
        "Anchor one of them to the parent, or to a view outside the cycle.",
    )
