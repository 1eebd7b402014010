"""How each view answers its container's growth: as the designer stated, or else as is likely.

The model judges each view alone. Here its opinions are weighed over whole rows, so that neighbours
share out the growth and never run into each other.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from layout.base.geometry import Axis, Span, length
from layout.design.scene import SCREEN
from layout.structure.features import Widens, widening
from layout.structure.groups import Group, Node, Structure, members
from layout.structure.judge import judge
from layout.synthesis.prior.responses import Response

Responses = list[list[Response]]
"""By axis and view, for each px that the view's container grows."""

ICON_DP = 96
"""A picture up to this width keeps its size, and so does a logo of half this height."""
SCREEN_DP = 1100
"""A taller design is a page that scrolls."""

_RULED_OUT = 25.0
_ODD = 3.0
_DOUBT = 0.01
"""The model has seen web pages alone, so it is never trusted more than this allows."""
_MOST_PATTERNS = 4
_BAR_DP, _BAR_MARGIN_DP = 120, 40

_Choice = tuple[float, dict[int, Response]]


def responses(structure: Structure) -> Responses:
    scene = structure.scene
    across, down = [(0.0, 0.0)] * len(scene), [(0.0, 0.0)] * len(scene)
    chooser = _Across(structure)
    for container, (flow, overlays) in structure.contents.items():
        room = scene.spans[Axis.X][container]
        nodes: list[Node] = [flow] if flow else []
        for node in nodes + list(overlays):
            for view, response in chooser.best(node, room, (0, 1))[1].items():
                across[view] = chooser.stated(view) or response
        for view in scene.children[container]:
            down[view] = _down(structure, view, is_overlay=view in overlays)
        if flow:
            _keep_in_order(flow, down, structure, 0)
    return [across, down]


def is_rigid(structure: Structure, node: Node) -> bool:
    """Whether it would look wrong any wider."""
    if isinstance(node, Group):
        return all(is_rigid(structure, item) for item in node.items)
    view = structure.scene.design.views[node]
    if view.intent and view.intent.width:
        return True
    if view.intent and view.intent.across and length_of(view.intent.across):
        return False
    if view.kind == "button":
        return 2 * structure.size(node, Axis.X) < structure.size(
            structure.scene.parent[node], Axis.X
        )
    width, height = (structure.size(node, axis) / structure.scene.density for axis in Axis)
    small = width <= ICON_DP or (width <= 2.5 * ICON_DP and height <= ICON_DP / 2)
    return small and view.kind in ("image", "toggle") and node not in structure.contents


def length_of(response: Response) -> float:
    return response[1] - response[0]


class _Across:
    def __init__(self, structure: Structure) -> None:
        self.structure, self.scene = structure, structure.scene
        self._known: dict[tuple[Node, Span, Response], _Choice] = {}

    def stated(self, view: int) -> Response | None:
        intent = self.scene.design.views[view].intent
        return intent.across if intent else None

    def best(self, node: Node, room: Span, within: Response) -> _Choice:
        """`within` is how the two ends of `room` move."""
        if (node, room, within) not in self._known:
            if not length_of(within):
                options: Iterator[_Choice] = iter([self._all(members(node), within)])
            elif isinstance(node, int):
                options = self._alone(node, room, within)
            elif node.kind == "column":
                options = iter([_joined([self.best(item, room, within) for item in node.items])])
            else:
                options = self._in_row(node, room, within)
            self._known[node, room, within] = min(options, key=lambda choice: choice[0])
        return self._known[node, room, within]

    def _cost(self, view: int, response: Response) -> float:
        if stated := self.stated(view):
            return _RULED_OUT * min(1, 10 * math.dist(stated, response))
        if length_of(response) and is_rigid(self.structure, view):
            return _RULED_OUT
        if self.scene.spans[Axis.X][view] == self.scene.spans[Axis.X][SCREEN]:
            return _ODD * (response != (0, 1))
        return -math.log(_DOUBT + judge(self.scene).widens[view, widening(response)])

    def _all(self, views: Sequence[int], response: Response) -> _Choice:
        return sum(self._cost(v, response) for v in views), dict.fromkeys(views, response)

    def _alone(self, view: int, room: Span, within: Response) -> Iterator[_Choice]:
        span, (low, high) = self.scene.spans[Axis.X][view], within
        off_centre = abs(sum(span) - sum(room)) > 4 * self.scene.density + 0.02 * length(room)
        middle = (low + high) / 2
        for response in ((low, low), within, (high, high), (middle, middle)):
            cost, chosen = self._all([view], response)
            yield cost + _ODD * (off_centre and response == (middle, middle)), chosen
        if within == (0, 1) and length(room) and room[0] <= span[0] < span[1] <= room[1]:
            start, end = (_simple((edge - room[0]) / length(room)) for edge in span)
            if widening((start, end)) == Widens.SHARE:
                yield self._all([view], (start, end if off_centre else 1 - start))

    def _in_row(self, group: Group, room: Span, within: Response) -> Iterator[_Choice]:
        line = self.structure.lines(group)[0]
        spans = list(map(self.structure.across, line))
        low, growth = within[0], length_of(within)
        # Items at the two ends of their room, with a wide gap between, belong to those ends.
        balanced = abs(spans[0][0] + spans[-1][1] - sum(room)) <= 4 * self.scene.density
        parted = balanced and max(self.structure.gaps(line, Axis.X), default=0) > length(room) / 4
        for shares, oddness in self._patterns(group, line, spans, room):
            choices = []
            for place, item in enumerate(group.items):
                start, end = shares[place % len(line)]
                own = self.structure.across(item)
                choices.append(
                    self._filling(item, own, (low + start * growth, min(1, low + end * growth)))
                )
            cost, chosen = _joined(choices)
            stays_behind = parted and max(end for _, end in chosen.values()) < within[1]
            yield cost + oddness + 2 * _ODD * len(chosen) * stays_behind, chosen

    def _filling(self, item: Node, span: Span, within: Response) -> _Choice:
        return self._all([item], within) if isinstance(item, int) else self.best(item, span, within)

    def _patterns(
        self, group: Group, line: Sequence[Node], spans: list[Span], room: Span
    ) -> Iterator[tuple[list[Response], float]]:
        """Ways to share out a row's growth, each with how odd it would be for these boxes."""
        count, gaps = len(line), self.structure.gaps(line, Axis.X)
        lead, trail = spans[0][0] - room[0], room[1] - spans[-1][1]
        slack = 4 * self.scene.density
        balanced = abs(lead - trail) <= slack + 0.02 * length(room)
        yield [(0, 0)] * count, 0
        if group.kind == "flow":
            return
        yield [(0.5, 0.5)] * count, _ODD * count * (not balanced)
        yield self._columns(spans, gaps, room), 0
        if group.kind == "grid":
            return
        yield [(1, 1)] * count, _ODD * (trail > lead + slack)
        widest_gaps = sorted(range(count - 1), key=lambda p: -gaps[p])[:_MOST_PATTERNS]
        for place in widest_gaps:
            yield [(float(p > place),) * 2 for p in range(count)], 0
        for place in sorted(range(count), key=lambda p: -length(spans[p]))[:_MOST_PATTERNS]:
            yield [*[(0, 0)] * place, (0, 1), *[(1, 1)] * (count - place - 1)], 0
        if count > 2 and (count == 3 or max(gaps) - min(gaps) <= slack):
            yield [(place / (count - 1),) * 2 for place in range(count)], 0
        if balanced and max(gaps) - min(gaps) <= slack and lead > slack:
            evenly = abs(lead - gaps[0]) <= slack
            places = [(p + 1) / (count + 1) if evenly else (p + 0.5) / count for p in range(count)]
            yield [(place, place) for place in places], 0
        weights: list[float] = [
            0 if is_rigid(self.structure, item) else length(span)
            for item, span in zip(line, spans, strict=True)
        ]
        if 0 in weights and (total := math.fsum(weights)):
            edges = [each / total for each in accumulate(weights, initial=0)]
            yield list(pairwise(edges)), 0

    def _columns(self, spans: list[Span], gaps: list[int], room: Span) -> list[Response]:
        """Each item keeps its part of the room, with half a gutter at either side."""
        gutter = min(gaps, default=0)
        inset = max(0, min(spans[0][0] - room[0], room[1] - spans[-1][1], 2 * gutter + 32))
        whole = max(1, length(room) - 2 * inset + gutter)
        widths = list(map(length, spans))
        if max(widths) - min(widths) <= self.structure.slack:
            columns = whole / max(1, widths[0] + gutter)
            cells = round(columns)
            if abs(columns - cells) < 0.15 and cells >= len(spans):
                centred = abs(spans[0][0] + spans[-1][1] - sum(room)) < 4
                first = (cells - len(spans)) / 2 * centred
                return [((first + p) / cells, (first + p + 1) / cells) for p in range(len(spans))]
        cuts = [(spans[0][0] - room[0] - inset) / whole]
        cuts += [(span[1] + gutter - room[0] - inset) / whole for span in spans]
        edges = list(accumulate((min(1, max(0, _simple(cut))) for cut in cuts), max))
        in_twelfths = all(abs(12 * edge - round(12 * edge)) < 1e-6 for edge in edges)
        if not in_twelfths and edges[0] < 0.1 and edges[-1] > 0.9 and any(widths):
            together = math.fsum(widths)
            edges = [total / together for total in accumulate(widths, initial=0)]
        return list(pairwise(edges))


def _joined(choices: list[_Choice]) -> _Choice:
    chosen = {view: response for _, each in choices for view, response in each.items()}
    return sum(cost for cost, _ in choices), chosen


def _simple(share: float) -> float:
    """Pages are mostly laid out in twelfths."""
    return near if abs((near := round(share * 12) / 12) - share) < 0.01 else round(share, 4)


def _down(structure: Structure, view: int, *, is_overlay: bool) -> Response:
    scene = structure.scene
    intent = scene.design.views[view].intent
    if intent and intent.down:
        return intent.down
    above, below = (gap / scene.density for gap in scene.gaps(view, Axis.Y))
    page = scene.spans[Axis.Y][SCREEN]
    in_page = scene.spans[Axis.Y][scene.parent[view]] == page
    holds_views = view in structure.contents
    if above == below == 0 and (is_overlay or (in_page and holds_views)):
        return 0, 1
    is_screen = in_page and length(page) <= SCREEN_DP * scene.density
    is_bar = structure.size(view, Axis.Y) <= _BAR_DP * scene.density and below <= _BAR_MARGIN_DP
    return (1, 1) if below < above and (is_overlay or (is_screen and is_bar)) else (0, 0)


def _keep_in_order(node: Node, down: list[Response], structure: Structure, least: float) -> float:
    """Make what is under a view move at least as far as it does. Gives the end's response."""
    if isinstance(node, int):
        start = max(least, down[node][0])
        down[node] = start, min(1, start + length_of(down[node]))
        return down[node][1]
    if node.kind == "column":
        for item in node.items:
            least = _keep_in_order(item, down, structure, least)
        return least
    views = structure.scene.design.views
    stated = any((intent := views[view].intent) and intent.down for view in node.views)
    # Unless something says that they should part, a row's views stay level.
    if not stated and len({down[view] for view in node.views}) > 1:
        for view in node.views:
            down[view] = down[view] if length_of(down[view]) else (0, 0)
    return max(_keep_in_order(item, down, structure, least) for item in node.items)
