"""How narrow each view can become before it looks cramped."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping

from layout.base.geometry import Axis
from layout.reflow.responses import ICON_DP, is_rigid
from layout.structure.groups import Group, Node, Structure, groups_in
from layout.structure.lettering import CAUTION, Lettering

MARGIN_DP = 16
"""Margins and gaps give way down to this."""

_MEASURE_EMS = 11
"""A longer text may wrap, down to lines of this length."""
_LEAF_DP = 120
_PANEL_DP = 280
"""Anything wider can rearrange its own contents."""
_STRIP_DP = 480
"""A strip of links or icons would rather move to a line of its own than wrap."""


class Needs:
    def __init__(self, structure: Structure, texts: Mapping[int, Lettering]) -> None:
        self.structure, self.scene, self.texts = structure, structure.scene, texts
        self.margin = round(MARGIN_DP * self.scene.density)
        self._known: dict[Node, int] = {}
        self._twins: dict[object, list[Group]] = defaultdict(list)
        for flow, _ in structure.contents.values():
            for group in groups_in(flow):
                self._twins[self._shape(group)].append(group)
        self._rows: dict[object, list[int]] = {}

    def of(self, node: Node) -> int:
        if node not in self._known:
            wanted = self._of_view(node) if isinstance(node, int) else self._of_group(node)
            self._known[node] = min(self.structure.size(node, Axis.X), math.ceil(wanted))
        return self._known[node]

    def in_row(self, group: Group) -> list[int]:
        """For each item. Rows with the same columns, as in a table, need the most that any does."""
        shape = self._shape(group)
        if shape not in self._rows:
            rows = ([self.of(item) for item in twin.items] for twin in self._twins[shape])
            self._rows[shape] = list(map(max, zip(*rows, strict=True)))
            if group.repeated:
                most = max(self._rows[shape])
                self._rows[shape] = [min(most, width) for width in self.structure.widths(group)]
        return self._rows[shape]

    def _shape(self, group: Group) -> object:
        depth = sum(1 for _ in self.scene.ancestors(group.views[0]))
        return group.kind, depth, len(group.views), tuple(self.structure.widths(group))

    def _of_view(self, index: int) -> float:
        view, density = self.scene.design.views[index], self.scene.density
        width, intent = self.structure.size(index, Axis.X), view.intent
        if intent and intent.width == "fixed":
            return width
        least = intent.least if intent else 0
        if lettering := self.texts.get(index):
            line = lettering.unbroken * CAUTION + 1
            measure = lettering.padding[0] + min(
                _MEASURE_EMS * lettering.font_size, _PANEL_DP * density
            )
            return max(least, min(line, max(measure, lettering.longest_word)))
        flow = self.structure.contents[index].flow if index in self.structure.contents else None
        if flow is None:
            picture = min(width / 2, _PANEL_DP * density) * (view.kind == "image")
            return max(least, picture, _LEAF_DP * density)
        left, right = flow.box[0] - view.box[0], view.box[2] - flow.box[2]
        padding = min(max(0, left), self.margin) + min(max(0, right), self.margin)
        # A card much narrower than it was drawn is no longer the same card.
        is_card = view.style and view.style.paints and view.box[3] - view.box[1] > ICON_DP * density
        shape = min(0.7 * width, 0.8 * _PANEL_DP * density) if is_card else 0
        return max(least, shape, padding + self.of(flow))

    def _of_group(self, group: Group) -> float:
        widest = max(map(self.of, group.items))
        if group.kind == "column":
            return widest
        line = self.structure.lines(group)[0]
        gaps = sum(min(gap, self.margin) for gap in self.structure.gaps(line, Axis.X))
        together = gaps + sum(map(self.of, line))
        most = _STRIP_DP if is_rigid(self.structure, group) else _PANEL_DP
        return max(widest, min(together, most * self.scene.density))
