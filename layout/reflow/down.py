"""How high each view is, and where it goes down the page, once its width is settled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from layout.geometry import Axis, Span, length, snap, span_of
from layout.prior.responses import Response
from layout.reflow.across import Across
from layout.reflow.needs import MARGIN_DP
from layout.reflow.responses import length_of
from layout.scene import SCREEN
from layout.structure.groups import Group, Node, members
from layout.structure.lettering import Lettering

_SPARE_DP = 96
"""Under a container's contents, more room than this is unused, and they may grow into it."""
_MOST_ZOOM = 1.5


class Down:
    def __init__(
        self, across: Across, responses: Sequence[Response], texts: Mapping[int, Lettering]
    ) -> None:
        self.across, self.texts = across, texts
        self.structure, self.scene = across.structure, across.scene
        self.responses = list(responses)
        self.margin = round(MARGIN_DP * self.scene.density)
        self.spans: dict[int, Span] = {}
        self.rewrapped = False
        """Whether any text takes more lines than it was drawn with."""
        self._heights: dict[Node, int] = {}
        self._stacked = {view for group in across.broken for view in group.views}

    def lay_out(self) -> int:
        """Returns the page's height."""
        height = max(self._height(SCREEN), self._least_page())
        self._settle(SCREEN, 0, height)
        for group in self.across.broken:
            start = min(self.responses[view][0] for view in group.views)
            for view in group.views:
                self.responses[view] = start, start
        return height

    def _least_page(self) -> int:
        """A screen with anything at its foot keeps its height, and so the foot its place."""
        has_foot = any(start for start, _ in self.responses)
        return length(self._drawn(SCREEN)) * (has_foot or not self.across.needs)

    def _drawn(self, node: Node) -> Span:
        return span_of(self.structure.box(node), Axis.Y)

    def _growth(self, node: Node) -> int:
        return self._height(node) - length(self._drawn(node))

    def _height(self, node: Node) -> int:
        if node not in self._heights:
            if isinstance(node, int):
                self._heights[node] = self._height_of_view(node)
            else:
                lines, gaps = self._lines(node)
                self._heights[node] = sum(gaps) + sum(self._line_height(node, x) for x in lines)
        return self._heights[node]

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
            lies_alone = index in self._stacked and self.across.needs
            return height + (growth - unused if lies_alone else max(0, growth - unused))
        if width == drawn or index == SCREEN or not self.across.needs:
            return height
        if lettering := self.texts.get(index):
            self.rewrapped |= lettering.height(width) > height
            return lettering.height(width)
        view = self.scene.design.views[index]
        is_round = view.style and drawn == height <= 2 * min(view.style.radius)
        if (view.kind == "image" or is_round) and drawn and height > self.margin:
            return snap(height * min(width / drawn, _MOST_ZOOM))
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
        if flow:
            drawn = self._drawn(node)
            above, below = flow.box[1] - drawn[0], drawn[1] - flow.box[3]
            spare = height - above - below - self._height(flow)
            moves = min(self.responses[view][0] for view in flow.views)
            self._settle(flow, top + max(min(above, self.margin), above + snap(moves * spare)), 0)
        for view in overlays:
            self._settle_overlay(view, node)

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
        return any(over and abs(over - under) <= 1 for over, under in self._insets(group, line))

    def _settle_overlay(self, view: int, container: int) -> None:
        host = self.across.host_of(view)
        drawn, height = self._drawn(view), self._height(view)
        around, now = self._drawn(container), self.spans[container]
        spans_container = drawn[0] <= around[0] and around[1] <= drawn[1]
        if host is not None and not spans_container and not self.responses[view][0]:
            around, now = self._drawn(host), self.spans[host]
        over, under = drawn[0] - around[0], around[1] - drawn[1]
        covers = max(over, under) <= 0 or length_of(self.responses[view]) == 1
        if covers:
            height = max(height * (view in self.structure.contents), length(now) - over - under)
        if covers or over <= under - 2:
            top = now[0] + over
        elif over >= under + 2:
            top = now[1] - under - height
        else:
            top = now[0] + over + (length(now) - height - over - under) // 2
        self._settle(view, top, height)
