"""How high each view is, and where it goes down the page, once its width is settled."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from layout.base.geometry import Axis, Box, Span, box_of, length, snap, span_of
from layout.design.scene import SCREEN
from layout.reflow.across import Across
from layout.reflow.needs import MARGIN_DP
from layout.reflow.overlays import carried, host_of
from layout.reflow.responses import length_of
from layout.structure.groups import Group, Node, members
from layout.structure.lettering import Lettering
from layout.synthesis.prior.responses import Response

_SPARE_DP = 96
"""Under a container's contents, more room than this is unused, and they may grow into it."""
_PANEL_DP = 320
_MOST_ZOOM = 1.5


class Down:
    def __init__(
        self,
        across: Across,
        responses: Sequence[Response],
        texts: Mapping[int, Lettering],
        evicted: Collection[int] = (),
    ) -> None:
        """`evicted` are overlays that get room of their own, over or under the flow."""
        self.across, self.texts, self.evicted = across, texts, evicted
        self.structure, self.scene = across.structure, across.scene
        self.responses = list(responses)
        self.margin = round(MARGIN_DP * self.scene.density)
        self.spans: dict[int, Span] = {}
        self.rewrapped = False
        """Whether any text takes more lines than it was drawn with."""
        self.type_scales: dict[int, float] = {}
        self._zoomed: dict[tuple[int, int], list[int]] = {}
        self._heights: dict[Node, int] = {}
        lines = (line for broken in across.broken.values() for line in broken.lines)
        self._stacked = {line[0] for line in lines if len(line) == 1}

    def lay_out(self) -> None:
        self._settle(SCREEN, 0, max(self._height(SCREEN), self._least_page()))
        for group in self.across.broken:
            start = min(self.responses[view][0] for view in group.views)
            for view in group.views:
                self.responses[view] = start, start
        for view in self.evicted:
            self.responses[view] = (0, 0) if self._goes_first(view) else (1, 1)

    def boxes(self) -> dict[int, Box]:
        return {view: box_of(self.across.slots[view][:2], y) for view, y in self.spans.items()}

    def _least_page(self) -> int:
        """A screen with anything at its foot keeps its height, and so the foot its place."""
        has_foot = any(start for start, _ in self.responses)
        return length(self._drawn(SCREEN)) * (has_foot or not self.across.automatic)

    def _drawn(self, node: Node) -> Span:
        return span_of(self.structure.box(node), Axis.Y)

    def _growth(self, node: Node) -> int:
        return self._height(node) - length(self._drawn(node))

    def _height(self, node: Node) -> int:
        if node not in self._heights:
            if isinstance(node, int):
                self._heights[node] = self._height_of_view(node) + sum(self._made_room(node))
            else:
                lines, gaps = self._lines(node)
                self._heights[node] = sum(gaps) + sum(self._line_height(node, x) for x in lines)
        return self._heights[node]

    def _made_room(self, container: int) -> tuple[int, int]:
        """For its evicted overlays: at the top, and at the bottom."""
        room = [0, 0]
        for view in self.structure.contents.get(container, (None, ()))[1]:
            if view in self.evicted:
                room[not self._goes_first(view)] += self._height(view) + self.margin
        return room[0], room[1]

    def _goes_first(self, overlay: int) -> bool:
        above, below = self.scene.gaps(overlay, Axis.Y)
        return 2 * above < below

    def _height_of_view(self, index: int) -> int:
        height, drawn = length(self._drawn(index)), self.structure.size(index, Axis.X)
        width = self.across.slots[index].width
        flow = self.structure.contents[index].flow if index in self.structure.contents else None
        if flow:
            growth = self._growth(flow)
            above, below = flow.box[1] - self._drawn(index)[0], self._drawn(index)[1] - flow.box[3]
            unused = max(0, below - max(above, self.margin))
            if unused <= _SPARE_DP * self.scene.density:
                return max(0, height + growth)
            # It was as high as its neighbours, which now lie under it.
            is_tall = height > _PANEL_DP * self.scene.density
            lies_alone = is_tall and index in self._stacked and self.across.automatic
            return height + (growth - unused if lies_alone else max(0, growth - unused))
        if index == SCREEN or not self.across.automatic:
            return height
        if lettering := self.texts.get(index):
            if (scale := lettering.scale_to_fit(width)) < 1:
                self.type_scales[index], lettering = scale, lettering.scaled(scale)
            self.rewrapped |= width < drawn and (scale < 1 or lettering.height(width) > height)
            return lettering.height(width)
        view = self.scene.design.views[index]
        is_round = view.style and drawn == height <= 2 * min(view.style.radius)
        if (view.kind == "image" or is_round) and drawn and height > self.margin:
            # Like pictures may be a px apart in width, and must still be level.
            twins = self._zoomed.setdefault((drawn // 4, height), [])
            near = next((other for other in twins if abs(other - width) <= 2), None)
            twins += [width] * (near is None)
            return snap(height * min((near or width) / drawn, _MOST_ZOOM))
        return height

    def _lines(self, group: Group) -> tuple[Sequence[Sequence[Node]], list[int]]:
        """Its lines, and the gaps between them."""
        if broken := self.across.broken.get(group):
            return broken
        lines = self.structure.lines(group)
        gaps = self.structure.line_gaps(lines)
        # Where the rest keeps to the foot, the gap above it is spare room.
        growth = sum(gaps) + sum(self._line_height(group, line) for line in lines)
        growth -= length(self._drawn(group))
        for place, gap in enumerate(gaps):
            above = max(self.responses[view][1] for item in lines[place] for view in members(item))
            below = min(self.responses[v][0] for item in lines[place + 1] for v in members(item))
            if below > above and growth > 0 and gap > self.margin:
                gaps[place] = max(self.margin, gap - growth)
                growth -= gap - gaps[place]
        return lines, gaps

    def _insets(self, group: Group, line: Sequence[Node]) -> list[tuple[int, int]]:
        """The room over and under each item, as it was drawn in its line."""
        if group in self.across.broken:
            return [(0, 0)] * len(line)
        spans = list(map(self._drawn, line))
        top, bottom = min(start for start, _ in spans), max(end for _, end in spans)
        return [(start - top, bottom - end) for start, end in spans]

    def _line_height(self, group: Group, line: Sequence[Node]) -> int:
        insets = self._insets(group, line)
        return max(
            self._height(item) + (0 if abs(over - under) <= 1 or not under else over)
            for item, (over, under) in zip(line, insets, strict=True)
        )

    def _settle(self, node: Node, top: int, height: int) -> None:
        if isinstance(node, Group):
            self._settle_group(node, top)
            return
        self.spans[node] = top, top + height
        flow, overlays = self.structure.contents.get(node, (None, ()))
        first, last = self._made_room(node)
        inner = top + first, top + height - last
        if flow:
            drawn = self._drawn(node)
            above, below = flow.box[1] - drawn[0], drawn[1] - flow.box[3]
            spare = length(inner) - above - below - self._height(flow)
            moves = min(self.responses[view][0] for view in flow.views)
            lead = max(min(above, self.margin), above + snap(moves * spare))
            self._settle(flow, inner[0] + lead, 0)
        free = [inner[1], top]
        for view in sorted(overlays, key=self._drawn):
            if view in self.evicted:
                self._settle(view, free[self._goes_first(view)], self._height(view))
                free[self._goes_first(view)] += self._height(view) + self.margin
            else:
                self._settle_overlay(view, inner)

    def _settle_group(self, group: Group, top: int) -> None:
        lines, gaps = self._lines(group)
        for line, gap in zip(lines, [*gaps, 0], strict=True):
            room, insets = self._line_height(group, line), self._insets(group, line)
            level = len({length(self._drawn(item)) for item in line}) == 1
            for item, (over, under) in zip(line, insets, strict=True):
                height, spare = self._height(item), room - self._height(item)
                was_spare = over + under
                if level and not was_spare and item in self.structure.contents:
                    self._settle(item, top, room)
                elif abs(over - under) <= 1 and (was_spare or self._centres(group, line)):
                    self._settle(item, top + over + (spare - was_spare + 1) // 2, height)
                else:
                    self._settle(item, top + (spare if over and not under else over), height)
            top += room + gap

    def _centres(self, group: Group, line: Sequence[Node]) -> bool:
        """The highest item of a line goes by how the others lie."""
        insets = self._insets(group, line)
        if group in self.across.broken:  # It was one line, or it lines up at the top.
            return group.kind == "row" and len({sum(self._drawn(i)) // 3 for i in line}) == 1
        return any(over and abs(over - under) <= 1 for over, under in insets)

    def _settle_overlay(self, view: int, now: Span) -> None:
        host = host_of(self.structure, view)
        drawn, height = self._drawn(view), self._height(view)
        around = self._drawn(self.scene.parent[view])
        spans_container = drawn[0] <= around[0] and around[1] <= drawn[1]
        if host is not None and not spans_container and not self.responses[view][0]:
            around, now = self._drawn(host), self.spans[host]
        over, under = drawn[0] - around[0], around[1] - drawn[1]
        if view not in self.texts and (
            max(over, under) <= 0 or length_of(self.responses[view]) == 1
        ):
            least = height if view in self.structure.contents else 0
            self._settle(view, now[0] + over, max(least, length(now) - over - under))
        else:
            self._settle(view, carried(drawn, height, around, now), height)
