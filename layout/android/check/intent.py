"""What a layout's author evidently meant, judging by the phones that editors show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from layout.android.check.diagnosis import Symptom
from layout.android.check.picture import Views, judged, moves_children, views_on
from layout.android.config import Config
from layout.android.nodes import MATCH, Shown
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.base.geometry import Box
from layout.report.findings import Rule
from layout.tree.fitting import USUAL_RATIOS

PHONES = tuple(Config(*size) for size in [(360, 640), (411, 731), (393, 851)])

_NOTICEABLE = 4
"""In dp."""
_NO_MERE_GAP = 48
_LARGE_PICTURE = 200
_MAX_BETWEEN = 50


class Intent(NamedTuple):
    symptom: Symptom
    holds: Callable[[Views], bool]
    phone: Config
    """One on which it holds."""


def intents(screen: Screen) -> dict[Symptom, Intent]:
    found: dict[Symptom, Intent] = {}
    for phone in filter(screen.used_on, PHONES):
        views = views_on(screen, phone)
        drawn = [
            views[node.name]
            for node, axes in judged(screen.tree(phone).root).items()
            if len(axes) == 2
        ]
        meant = [pair for view in views.values() for pair in _centring(view)]
        meant += [pair for view in drawn for pair in _ratio(view)]
        if phone == PHONES[1]:
            meant += _order(drawn)
        for symptom, holds in meant:
            found.setdefault(symptom, Intent(symptom, holds, phone))
    return found


def _gaps(view: Shown, axis: int) -> tuple[int, int]:
    assert view.parent
    return view.box[axis] - view.parent.box[axis], view.parent.box[axis + 2] - view.box[axis + 2]


def _centring(view: Shown) -> Iterator[tuple[Symptom, Callable[[Views], bool]]]:
    """A margin on one side that happens to leave just as much on the other."""
    node, parent = view.node, view.parent
    if not parent or node.is_helper or parent.node.kind == Kind.FOREIGN:
        return
    for axis in (0, 1):
        gaps, margin, padding = _gaps(view, axis), node.margin[axis], parent.node.padding[axis]
        own = any(gaps[side] == margin[side] + padding[side] for side in (0, 1))
        wide = node.size[axis] >= _LARGE_PICTURE and not axis
        if (
            own
            and abs(gaps[0] - gaps[1]) <= (_NOTICEABLE if node.text else 1)
            and (wide or max(margin) >= _NO_MERE_GAP)
        ):

            def even(views: Views, axis: int = axis) -> bool:
                before, after = _gaps(views[node.name], axis)
                return abs(before - after) <= _NOTICEABLE

            rule = Rule.CENTRING if max(margin) >= _NO_MERE_GAP else Rule.MARGIN
            yield Symptom(rule, node.name, axis, parent.node.name), even


def _ratio(view: Shown) -> Iterator[tuple[Symptom, Callable[[Views], bool]]]:
    node, width = view.node, view.box[2] - view.box[0]
    if node.kind != Kind.IMAGE or node.size[0] not in (0, MATCH) or width < _LARGE_PICTURE:
        return
    # A root is a cell of some grid, and a class of the app's own may keep the ratio itself.
    if not view.parent or node.size[1] <= 0 or not node.exact:
        return
    for a, b in USUAL_RATIOS:
        if abs(width * b / a - node.size[1]) <= 1:

            def kept(views: Views, ratio: float = a / b) -> bool:
                box = views[node.name].box
                return abs((box[2] - box[0]) / ratio - (box[3] - box[1])) <= 0.05 * node.size[1]

            yield Symptom(Rule.RATIO, node.name, 1, f"{a}:{b}"), kept


def _order(drawn: list[Shown]) -> Iterator[tuple[Symptom, Callable[[Views], bool]]]:
    """Each view stays before the next one in its row or column."""
    families = defaultdict(list)
    for view in drawn:
        parent = view.parent and view.parent.node
        if parent and parent.kind != Kind.LINEAR and not moves_children(parent):
            families[parent].append(view)
    for family, axis in product(families.values(), (0, 1)):
        in_order = sorted(family, key=lambda view: view.box[axis])
        for at, first in enumerate(in_order, start=1):
            near = in_order[at : at + _MAX_BETWEEN]
            if second := next((each for each in near if _leads(first.box, each.box, axis)), None):
                a, b = first.node.name, second.node.name

                def kept(views: Views, a: str = a, b: str = b, axis: int = axis) -> bool:
                    return not _leads(views[b].box, views[a].box, axis)

                yield Symptom(Rule.ORDER, a, axis, b), kept


def _leads(a: Box, b: Box, axis: int) -> bool:
    """Whether `a` comes before `b` in one row or column."""
    facing = a[1 - axis] < b[3 - axis] and b[1 - axis] < a[3 - axis]
    return facing and a[axis] < a[axis + 2] <= b[axis] < b[axis + 2]
