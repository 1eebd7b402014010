"""What else a reading of a drag would do to the page, as the features that rank it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from layout.changes import AnySetting, Fit, Position, Rearrange, Resize
from layout.synthesis.prior.linear import Features
from layout.tree.nodes import Node
from layout.tree.solver import Frame

HARMS = ("overflow", "off centre", "disturbance", "narrowing")

_NEAR_DP = 24
_WIDE_MARGIN_DP = 64


class Change(NamedTuple):
    node: Node
    setting: AnySetting
    overrides: bool
    """True if an earlier gesture had set this part."""
    chance: float | None
    """Of an arrangement, by the prior."""


def family(setting: AnySetting) -> str:
    match setting:
        case Resize():
            return setting.dimension
        case Rearrange() | Fit():
            return setting.how
        case Position():
            return f"items {setting.at}" if setting.of_items else setting.at
    return setting.decides


def features(
    changes: Sequence[Change],
    before: Sequence[Frame],
    after: Sequence[Frame],
    misses: tuple[float, float],
    density: float,
) -> Features:
    """The frames run from the page down to the dragged view. `misses` are of its sides, in px."""
    found: Features = defaultdict(float)
    for name, value in _of_result(before, after, misses, density):
        found[name] += value
    for change in changes:
        for name, value in _of_change(change, before, after, density):
            found[name] += value
    found["two settings"] = len(changes) > 1
    found["no setting"] = not changes
    return {name: float(value) for name, value in found.items() if value}


def _of_result(
    before: Sequence[Frame], after: Sequence[Frame], misses: tuple[float, float], density: float
) -> Iterator[tuple[str, float]]:
    off = [min(1, abs(miss) / density / _NEAR_DP) for miss in misses]
    yield "missed side", sum(off)
    yield "missed both sides", min(off)
    yield "missed with contents", max(off) * _bulk(after[-1].node)
    for name, measure in (("overflow", _overflow), ("off centre", _off_centre)):
        yield name, measure(after) - measure(before)
    moves = [
        (_shift(old, new, after[0]), new.node) for old, new in zip(before, after, strict=False)
    ]
    own = _bulk(after[-1].node)
    yield "disturbance", max(shift * (_bulk(node) - own) for shift, node in moves)
    yield (
        "narrowing",
        max(
            max(0, _growth(new, old)) * (_bulk(new.node) - own)
            for old, new in zip(before, after, strict=False)
        ),
    )


def _of_change(
    change: Change, before: Sequence[Frame], after: Sequence[Frame], density: float
) -> Iterator[tuple[str, float]]:
    node, setting, moved = change.node, change.setting, after[-1]
    place = next((at for at, frame in enumerate(after) if frame.node is node), None)
    whose = "own" if node is moved.node else "a group's" if node.view is None else "a view's"
    if place is None or node.role == "container":
        whose = "a neighbour's" if place is None else "a container's"
    kind = "arrangement" if isinstance(setting, Rearrange) else "length"
    yield family(setting), 1
    yield f"{whose} {family(setting)}", 1
    yield f"{whose} {kind}", 1
    yield f"{kind} that overrides a gesture", change.overrides
    if isinstance(setting, Resize) and "margin" in setting.dimension:
        yield "negative margin", setting.dp < 0
        yield "wide margin", abs(setting.dp) > _WIDE_MARGIN_DP
    if change.chance is not None:
        yield "unlikely arrangement", -math.log(max(0.01, change.chance))
    if place is None:
        return
    old, new = before[place], after[place]
    yield f"{kind}, views affected", _bulk(node) - _bulk(moved.node)
    yield f"{kind}, levels up", math.log(len(after) - place)
    yield f"{kind}, share of its width", min(1, before[-1].size[0] / max(1, old.size[0]))
    yield f"{kind}, share of its new width", min(1, moved.size[0] / max(1, new.size[0]))
    if kind == "length":
        yield f"{whose} length, widening", max(0, _growth(old, new))
        yield f"{whose} length, narrowing", max(0, _growth(new, old))
        yield "ends up centred", _is_centred(new, after[0]) - _is_centred(old, before[0])
        yield f"{whose} length, in a line", place > 0 and after[place - 1].props.main != 1
    elif new.lines and old.lines:
        counts = [
            len(max(each.lines, key=len)) if each.props.main != 1 else 1 for each in (old, new)
        ]
        yield "arranged as before", counts[0] == counts[1]
        yield "more to a line", counts[1] > counts[0]
        yield "items arranged", math.log(len(node.children))


def _bulk(node: Node) -> float:
    return math.log(max(1, sum(each.view is not None for each in node.walk())))


def _growth(old: Frame, new: Frame) -> float:
    return math.log(max(8, new.size[0]) / max(8, old.size[0]))


def _shift(old: Frame, new: Frame, page: Frame) -> float:
    left = new.start[0] - old.start[0]
    return min(1, 4 * max(abs(left), abs(left + new.size[0] - old.size[0])) / page.size[0])


def _is_centred(frame: Frame, page: Frame) -> bool:
    return abs(2 * frame.start[0] + frame.size[0] - page.size[0]) < 0.02 * page.size[0]


def _off_centre(frames: Sequence[Frame]) -> float:
    containers = (frame for frame in frames if frame.node.role == "container")
    return any(not _is_centred(frame, frames[0]) for frame in containers)


def _overflow(frames: Sequence[Frame]) -> float:
    """True if any part on the way, or any line of items, reaches out of what holds it."""
    return any(
        inner.start[0] < outer.start[0] - 2
        or inner.start[0] + inner.size[0] > outer.start[0] + outer.size[0] + 2
        or (
            outer.props.main == 0
            and any(sum(f.outer(0) for f in line) > outer.size[0] + 2 for line in outer.lines)
        )
        for outer, inner in pairwise(frames)
    )
