"""The smallest edit of a layout that puts views where a person wants them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from layout.android.check import structure
from layout.android.config import Config, Qualifiers, qualifiers_of
from layout.android.document import Document
from layout.android.edit.spelling import cost, pruned
from layout.android.edit.ways import Sight, ways
from layout.android.screen import Screen, in_layout_folder
from layout.devices import breakpoint_between
from layout.geometry import Axis, Box, Size, Span, span_of, with_span

_TOLERANCE = 1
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
    res = path.parent / ".." if not path.parent.name else path.parent.parent
    return (
        (res if in_layout_folder(path) else path.parent) / f"layout-w{width}dp" / path.name
        if width
        else path
    )


def _can_part(screen: Screen, width: int) -> bool:
    """Not if the new folder would outrank one that the app already has for this layout."""
    if _path_from(screen.path, width).exists():
        return False
    if not in_layout_folder(screen.path):
        return True
    namesakes = screen.project.res.glob(f"layout-*/{screen.path.name}")
    return all(qualifiers_of(each.parent.name) > Qualifiers(width=width) for each in namesakes)


def _error(screen: Screen, wish: Wish) -> int:
    return _errors(screen, [wish])[0]


def _errors(screen: Screen, wishes: Sequence[Wish]) -> list[int]:
    boxes = {size: screen.boxes(Config(*size)) for size in {wish.size for wish in wishes}}
    found = (span_of(boxes[wish.size][wish.view], wish.axis) for wish in wishes)
    return [
        max(abs(a - b) for a, b in zip(span, wish.span, strict=True))
        for span, wish in zip(found, wishes, strict=True)
    ]


def _met(screen: Screen, wishes: Sequence[Wish]) -> Screen:
    """Widths before heights, and containers before their contents."""
    order = [node.name for node in screen.tree(screen.home).root.walk()]
    subjects = sorted(
        {wish[:2] for wish in wishes}, key=lambda each: (each[1], order.index(each[0]))
    )
    for _ in range(_ROUNDS):
        for subject in subjects:
            own = sorted(
                (w for w in wishes if w[:2] == subject), key=lambda w: (not w.firm, w.size)
            )
            screen = _best(screen, own)
    return screen


def _best(screen: Screen, wishes: Sequence[Wish]) -> Screen:
    """Firm wishes, then the others, then the fewest attributes, then the least moving of others."""

    def badness(candidate: Screen) -> tuple[int, int]:
        misses = [
            (wish.firm, error)
            for wish, error in zip(wishes, _errors(candidate, wishes), strict=True)
        ]
        firm = sum(error for is_firm, error in misses if is_firm and error > _TOLERANCE)
        return firm, sum(error // (4 * _TOLERANCE) for is_firm, error in misses if not is_firm)

    def disturbance(candidate: Screen) -> int:
        device = Config(*wishes[0].size)
        before, after = screen.boxes(device), candidate.boxes(device)
        return sum(after.get(name) != box for name, box in before.items())

    best, rank = screen, (*badness(screen), 0, 0)
    faults = len(list(structure.faults(screen.tree(screen.home).root)))
    for price, candidate in _candidates(screen, wishes):
        if rank[:2] == (0, 0) and price > rank[2]:
            break
        score = *badness(candidate), price
        # An edit that leaves a firm wish unmet is no use, however near it comes.
        if score[0] or score > rank[:3]:
            continue
        sound = len(list(structure.faults(candidate.tree(screen.home).root))) <= faults
        if sound and (ranked := (*score, disturbance(candidate))) < rank:
            best, rank = candidate, ranked
    return best


def _candidates(screen: Screen, wishes: Sequence[Wish]) -> Iterator[tuple[int, Screen]]:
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
        yield cost(changes), screen.edited(screen.document.edited({node.site: changes}))


def _sight(screen: Screen, wish: Wish) -> Sight:
    views = {view.node.name: view for view in screen.show(Config(*wish.size), with_gone=True)}
    wanted: Box = with_span(views[wish.view].box, wish.axis, wish.span)
    return Sight(views, wish.size, wanted)
