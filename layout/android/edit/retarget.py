"""The smallest edit of a layout that puts views where a person wants them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from layout.android.check import structure
from layout.android.config import Config, qualifiers_of
from layout.android.document import Document
from layout.android.edit.spelling import cost, pruned
from layout.android.edit.ways import DeviceLayout, ways
from layout.android.screen import Screen, in_layout_folder, res_of
from layout.base.devices import breakpoint_between
from layout.base.geometry import Axis, Size, Span, span_of, with_span

_TOLERANCE, _NEAR_ENOUGH = 1, 4
"""In dp, for firm wishes and for the others."""
_ROUNDS = 2
"""A view can be moved again by an edit of one that comes after it."""


class Wish(NamedTuple):
    view: str
    axis: Axis
    size: Size
    span: Span
    firm: bool
    """Whether it must hold. The others say what the view should do on other devices."""


class Edited(NamedTuple):
    screens: dict[int, Screen]
    """By the width from which each is used. The first is the file itself."""
    unmet: list[Wish]
    """The firm wishes that no edit gives."""

    def on(self, size: Size) -> Screen:
        return self.screens[max(width for width in self.screens if width <= size[0])]


def retarget(screen: Screen, wishes: Sequence[Wish]) -> Edited:
    """Where one file can't meet them all, wider devices get a copy in a qualified folder."""
    cuts: list[int] = []
    while True:
        screens, unmet = {}, []
        for low, high in pairwise([0, *sorted(cuts), 1 << 30]):
            own = [wish for wish in wishes if low <= wish.size[0] < high]
            start = screen.edited(Document(_path_from(screen.path, low), screen.document.data))
            screens[low] = _met(start, own)
            unmet += [wish for wish in own if wish.firm and _error(screens[low], wish) > _TOLERANCE]
        cut = next(filter(None, (_cut_for(wish, wishes, cuts) for wish in unmet)), None)
        if cut is None or not _can_part(screen, cut):
            return Edited(screens, unmet)
        cuts.append(cut)


def _cut_for(unmet: Wish, wishes: Sequence[Wish], cuts: Sequence[int]) -> int | None:
    """A breakpoint between it and the nearest other firm wish for that view."""
    own = unmet.size[0]
    others = {w.size[0] for w in wishes if w.firm and w[:2] == unmet[:2]} - {own}
    for other in sorted(others, key=lambda width: abs(width - own)):
        low, high = sorted((own, other))
        if not any(low < cut <= high for cut in cuts):
            return breakpoint_between(low, high, 1)
    return None


def _path_from(path: Path, width: int) -> Path:
    return res_of(path) / f"layout-w{width}dp" / path.name if width else path


def _can_part(screen: Screen, width: int) -> bool:
    """Not if the new folder would outrank one that the app already has for this layout."""
    if _path_from(screen.path, width).exists():
        return False
    if not in_layout_folder(screen.path):
        return True
    namesakes = screen.project.res.glob(f"layout-*/{screen.path.name}")
    new = qualifiers_of(_path_from(screen.path, width).parent.name)
    return all(qualifiers_of(each.parent.name) > new for each in namesakes)


def _error(screen: Screen, wish: Wish) -> int:
    span = span_of(screen.boxes(Config(*wish.size))[wish.view], wish.axis)
    return max(abs(a - b) for a, b in zip(span, wish.span, strict=True))


def _met(screen: Screen, wishes: Sequence[Wish]) -> Screen:
    """Widths before heights, and containers before their contents."""
    order = [node.name for node in screen.tree(screen.home).root.walk()]
    subjects = sorted({wish[:2] for wish in wishes}, key=lambda s: (s[1], order.index(s[0])))
    searched: dict[tuple[str, Axis], Screen] = {}
    for subject in subjects * _ROUNDS:
        if searched.get(subject) is not screen:
            own = sorted(
                (w for w in wishes if w[:2] == subject), key=lambda w: (not w.firm, w.size)
            )
            searched[subject] = screen = _best(screen, own)
    return screen


def _best(screen: Screen, wishes: Sequence[Wish]) -> Screen:
    """Of those that meet the firm wishes: the nearest to the others, and then the smallest."""

    def distance(candidate: Screen) -> float:
        if any(wish.firm and _error(candidate, wish) > _TOLERANCE for wish in wishes):
            return math.inf
        return sum(_error(candidate, wish) // _NEAR_ENOUGH for wish in wishes if not wish.firm)

    def disturbance(candidate: Screen) -> int:
        device = Config(*wishes[0].size)
        before, after = screen.boxes(device), candidate.boxes(device)
        return sum(after.get(name) != box for name, box in before.items())

    def faults(candidate: Screen) -> int:
        return len(list(structure.faults(candidate.tree(screen.home).root)))

    best, rank = screen, (distance(screen), 0, 0)
    for price, document in _candidates(screen, wishes) if rank[0] else ():
        if not rank[0] and price > rank[1]:
            break
        candidate = screen.edited(document)
        score = distance(candidate), price
        if (
            score <= rank[:2]
            and faults(candidate) <= faults(screen)
            and (ranked := (*score, disturbance(candidate))) < rank
        ):
            best, rank = candidate, ranked
    return best


def _candidates(screen: Screen, wishes: Sequence[Wish]) -> Iterator[tuple[int, Document]]:
    name, axis = wishes[0][:2]
    sights = [_sight(screen, wish) for wish in wishes]
    node, edits = sights[0].views[name].node, {}
    if node.site.document is not screen.document:
        return
    for at, wish in enumerate(wishes):
        for way in ways(name, axis, [sights[at], *sights]) if wish.firm or not at else ():
            if changes := pruned(node, way):
                edits[frozenset(changes.items())] = changes
    for changes in sorted(edits.values(), key=cost):
        yield cost(changes), screen.document.edited({node.site: changes})


def _sight(screen: Screen, wish: Wish) -> DeviceLayout:
    views = {view.node.name: view for view in screen.show(Config(*wish.size), with_gone=True)}
    return DeviceLayout(views, wish.size, with_span(views[wish.view].box, wish.axis, wish.span))
