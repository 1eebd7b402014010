"""From the views of each container to nested rows, columns, grids and wrapping flows.

Views that lie over others are set aside. The rest are cut apart along the gaps between them, down
and across in turn, and runs of like lines are joined again as a grid or a flow.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from layout.base.geometry import Axis, Box, Span, length, span_of
from layout.design import View
from layout.design.scene import SCREEN, Scene
from layout.structure.features import Placed
from layout.structure.judge import judge

Kind = Literal["row", "column", "grid", "flow"]

_WIDE_GAP_DP = 40
_MOST_NESTING = 24
_MOST_OVERLAYS_WEIGHED = 400


@dataclass(frozen=True, eq=False)
class Group:
    kind: Kind
    items: tuple[Node, ...]
    """In reading order."""
    box: Box
    repeated: bool = False
    """Whether its items are like each other."""

    @cached_property
    def views(self) -> tuple[int, ...]:
        return tuple(view for item in self.items for view in members(item))


Node = int | Group
"""A view's index, or a group of nodes that share a container."""


def members(node: Node) -> tuple[int, ...]:
    return (node,) if isinstance(node, int) else node.views


def groups_in(node: Node | None) -> Iterator[Group]:
    if isinstance(node, Group):
        yield node
        for item in node.items:
            yield from groups_in(item)


class Contents(NamedTuple):
    flow: Group | None
    overlays: tuple[int, ...]


class Structure:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.slack = max(1, round(scene.density))
        self.contents = {
            container: self._contents(container, children)
            for container, children in scene.children.items()
            if children
        }

    def box(self, node: Node) -> Box:
        if isinstance(node, Group):
            return node.box
        (left, right), (top, bottom) = (spans[node] for spans in self.scene.spans)
        return left, top, right, bottom

    def size(self, node: Node, axis: Axis) -> int:
        return length(span_of(self.box(node), axis))

    def across(self, node: Node) -> Span:
        return span_of(self.box(node), Axis.X)

    def widths(self, group: Group) -> list[int]:
        return [self.size(item, Axis.X) for item in group.items]

    def overlap(self, a: Node, b: Node) -> bool:
        one, other = self.box(a), self.box(b)
        return all(max(one[i], other[i]) < min(one[i + 2], other[i + 2]) for i in (0, 1))

    def gaps(self, nodes: Sequence[Node], axis: Axis) -> list[int]:
        return [self.box(b)[axis] - self.box(a)[axis + 2] for a, b in pairwise(nodes)]

    def lines(self, group: Group) -> list[list[Node]]:
        """Its items as they were drawn, line by line."""
        lines = [[group.items[0]]]
        for before, item in pairwise(group.items):
            wrapped = group.kind != "row" and self.box(item)[0] <= self.box(before)[0]
            if wrapped or group.kind == "column":
                lines.append([])
            lines[-1].append(item)
        return lines

    def line_gaps(self, lines: Sequence[Sequence[Node]]) -> list[int]:
        return [
            min(self.box(item)[1] for item in below) - max(self.box(item)[3] for item in above)
            for above, below in pairwise(lines)
        ]

    def alike(self, a: Node, b: Node) -> bool:
        """Of one sort, and as wide or as high."""
        same_size = any(self._near(self.size(a, axis), self.size(b, axis)) for axis in Axis)
        return same_size and self._sort(a) == self._sort(b)

    def _sort(self, node: Node) -> object:
        if isinstance(node, Group):
            return node.kind, self._sort(node.items[0])
        view = self.scene.design.views[node]
        return view.kind, view.style and view.style.font_size, bool(self.scene.children[node])

    def _near(self, *lengths: int) -> bool:
        return not lengths or max(lengths) - min(lengths) <= self.slack

    def _contents(self, container: int, children: list[int]) -> Contents:
        overlays = self._overlays(container, children)
        in_flow = [view for view in children if view not in overlays]
        flow = self._cut(in_flow, overlays, container, depth=0) if in_flow else None
        if isinstance(flow, int):
            flow = self._group("column", [flow])
        return Contents(flow, tuple(sorted(overlays)))

    def _overlays(self, container: int, children: list[int]) -> set[int]:
        """Those that must lie over the rest. Of two that overlap, the model says which."""
        views, boxes = self.scene.design.views, self.scene.boxes
        found = {
            view
            for view in children
            if _stated(views[view]) == "overlaid"
            or (not _stated(views[view]) and (boxes[view, :2] < boxes[container, :2] - 1).any())
        }
        rest = np.array([view for view in children if view not in found], dtype=int)
        if not 1 < len(rest) <= _MOST_OVERLAYS_WEIGHED:
            return found
        low, high = boxes[rest, :2], boxes[rest, 2:]
        shared = np.minimum(high, high[:, None]) - np.maximum(low, low[:, None])
        smaller = np.minimum(high - low, (high - low)[:, None])
        clash = (shared > np.minimum(2 * self.slack, smaller // 4)).all(axis=2)
        np.fill_diagonal(clash, False)
        free = np.array([_stated(views[view]) is None for view in rest])
        clash &= free | free[:, None]
        while clash.any():
            # Taking out one view that covers many is better than taking out the many.
            odds = judge(self.scene).placed[rest, Placed.OVERLAID] + 0.6 * clash.sum(axis=1)
            worst = int(np.where(free & clash.any(axis=1), odds, -1).argmax())
            clash[worst] = clash[:, worst] = False
            found.add(int(rest[worst]))
        return found

    def _cut(self, views: list[int], overlays: set[int], container: int, depth: int) -> Node:
        if len(views) == 1:
            return views[0]
        stated = {_stated(self.scene.design.views[view]) for view in views}
        bands, strips = self._split(views, Axis.Y), self._split(views, Axis.X)
        if depth > _MOST_NESTING or len(bands) == len(strips) == 1:
            if stated in ({"row"}, {"column"}):  # Auto layout with a negative spacing.
                axis = Axis.X if stated == {"row"} else Axis.Y
                return self._line(sorted(views, key=lambda v: self.box(v)[axis]), axis)
            return self._untangled(views, overlays, container, depth)

        def parts(split: list[list[int]]) -> list[Node]:
            return [self._cut(part, overlays, container, depth + 1) for part in split]

        joined = self._with_cards(bands)
        if len(strips) > 1 and (len(joined) == 1 or self._reads_across(bands, strips)):
            return self._line(parts(strips), Axis.X)
        lines = self._joined(parts(joined), container)
        return lines[0] if len(lines) == 1 else self._line(lines, Axis.Y)

    def _untangled(self, views: list[int], overlays: set[int], container: int, depth: int) -> Node:
        """Views that no straight line parts, such as a pinwheel: the likeliest overlays go."""
        odds = judge(self.scene).placed[:, Placed.OVERLAID]
        ranked = sorted(views, key=lambda view: odds[view])
        kept = ranked[: 1 if depth > _MOST_NESTING else len(views) - 1 - len(views) // 8]
        overlays.update(ranked[len(kept) :])
        return self._cut(kept, overlays, container, depth + 1)

    def _split(self, views: list[int], axis: Axis) -> list[list[int]]:
        """At each gap that runs right through. A px or two of overlap is only untidy drawing."""
        spans = self.scene.spans[axis]
        parts: list[list[int]] = []
        reach = 0
        for view in sorted(views, key=spans.__getitem__):
            start, end = spans[view]
            forgiven = min(2 * self.slack, (end - start) // 4)
            if not parts or start >= reach - forgiven:
                parts.append([])
                reach = end
            parts[-1].append(view)
            reach = max(reach, end)
        return parts

    def _reads_across(self, bands: list[list[int]], strips: list[list[int]]) -> bool:
        """Whether views that can be cut both ways are columns side by side, and not lines."""
        if len(strips) == sum(map(len, strips)) and len(bands) < len(strips):
            in_row = judge(self.scene).placed[[strip[0] for strip in strips], Placed.ROW]
            return bool(in_row.mean() > 0.5)
        ragged = sum(len(self._split(band, Axis.X)) not in (1, len(band)) for band in bands)
        return ragged > 0 and all(len(self._split(band, Axis.X)) > 1 for band in bands[:-1])

    def _with_cards(self, bands: list[list[int]]) -> list[list[int]]:
        """Join a line of pictures, a line of their titles and so on: each column is one card."""
        joined: list[list[int]] = []
        heads: list[int] = []
        for band in bands:
            cells = self._split(band, Axis.X)
            uniform = len(cells) == len(band) > 1 and len(set(map(self._sort, band))) == 1
            continues = (
                uniform
                and len(heads) == len(band)
                and self._sort(heads[0]) != self._sort(band[0])
                and len(self._split(joined[-1] + band, Axis.X)) == len(band)
            )
            if continues:
                joined[-1] = joined[-1] + band
            else:
                joined.append(band)
                heads = band if uniform else []
        return joined

    def _joined(self, lines: list[Node], container: int) -> list[Node]:
        result: list[Node] = []
        start = 0
        while start < len(lines):
            grid, flow = self._grid_lines(lines, start), self._flow_lines(lines, start, container)
            run = lines[start : start + max(1, grid, flow)]
            if len(run) > 1:
                cells = [cell for line in run for cell in self._cells(line)]
                result.append(self._group("grid" if grid >= flow else "flow", cells))
            else:
                result += run
            start += len(run)
        return result

    @staticmethod
    def _cells(line: Node) -> Sequence[Node]:
        return line.items if isinstance(line, Group) and line.kind == "row" else [line]

    def _even_lines(self, lines: list[Node], start: int) -> Iterator[Sequence[Node]]:
        """The cells of each line from `start` on, while they stay alike and evenly spaced."""
        first = self._cells(lines[start])
        across = self.gaps(first, Axis.X)
        for end in range(start, len(lines)) if across else ():
            cells, box = self._cells(lines[end]), self.box(lines[end])
            down = self.gaps(lines[start : start + 2], Axis.Y) * (end > start)
            down += self.gaps(lines[end - 1 : end + 1], Axis.Y) if end > start else []
            if not (
                all(self.alike(cell, first[0]) for cell in cells)
                and self._near(*across, *self.gaps(cells, Axis.X))
                and self._near(*down)
                and self._near(box[0], self.box(first[0])[0])
                and self._near(*(self.box(cell)[1] for cell in cells))
            ):
                return
            yield cells

    def _grid_lines(self, lines: list[Node], start: int) -> int:
        first, count = self._cells(lines[start]), 0
        for cells in self._even_lines(lines, start):
            widths = [self.size(cell, Axis.X) for cell in (*cells, first[0])]
            if len(cells) > len(first) or not self._near(*widths):
                break
            count += 1
            if len(cells) < len(first):
                break
        return count

    def _flow_lines(self, lines: list[Node], start: int, container: int) -> int:
        """Lines that each end because the next item would not fit."""
        left, right = self.scene.spans[Axis.X][container]
        limit, count = right - (self.box(lines[start])[0] - left), 0
        gap = max(self.gaps(self._cells(lines[start]), Axis.X), default=0)
        for cells in self._even_lines(lines, start):
            end = self.box(lines[start + count - 1])[2]
            if count and end + gap + self.size(cells[0], Axis.X) <= limit:
                break
            count += 1
        return count

    def _line(self, nodes: Sequence[Node], axis: Axis) -> Group:
        """A row or a column. Clusters in a row, and lists in a column, get a group of their own."""
        kind: Kind = "column" if axis else "row"
        runs = self._lists(nodes) if axis else self._clusters(nodes)
        if 1 < len(runs) < len(nodes):
            nodes = [run[0] if len(run) == 1 else self._group(kind, run) for run in runs]
        return self._group(kind, nodes)

    def _clusters(self, nodes: Sequence[Node]) -> list[list[Node]]:
        gaps = self.gaps(nodes, Axis.X)
        wide = max(_WIDE_GAP_DP * self.scene.density, max(gaps) / 2.5)
        if min(gaps) * 2.5 > max(gaps):
            wide = 0
        runs = [[nodes[0]]]
        for node, gap in zip(nodes[1:], gaps, strict=True):
            if gap >= wide:
                runs.append([])
            runs[-1].append(node)
        return runs

    def _lists(self, nodes: Sequence[Node]) -> list[list[Node]]:
        runs: list[list[Node]] = []
        for node in nodes:
            run = runs[-1] if runs else []
            even = run and self._near(*self.gaps([*run[-2:], node], Axis.Y))
            if even and self.alike(run[-1], node):
                run.append(node)
            else:
                runs.append([node])
        return [part for run in runs for part in ([run] if len(run) > 2 else [[n] for n in run])]

    def _group(self, kind: Kind, items: Sequence[Node]) -> Group:
        lefts, tops, rights, bottoms = zip(*map(self.box, items), strict=True)
        repeated = len(items) > 1 and all(self.alike(items[0], item) for item in items)
        box = min(lefts), min(tops), max(rights), max(bottoms)
        return Group(kind, tuple(items), box, repeated)


@lru_cache(maxsize=4)
def structure(scene: Scene) -> Structure:
    """Of the scene as elements can nest: what lies in a label or a field moves beside it."""
    views = scene.design.views
    hosts = [
        next((outer for outer in scene.ancestors(view) if _can_hold(views[outer])), SCREEN)
        for view in range(len(scene))
    ]
    return Structure(scene if hosts == scene.parent else Scene(scene.design, hosts))


def _can_hold(view: View) -> bool:
    has_area = view.box[0] < view.box[2] and view.box[1] < view.box[3]
    labelled = view.text and view.kind in (None, "text", "button")
    return has_area and not labelled and view.kind not in ("text", "input", "toggle")


def _stated(view: View) -> str | None:
    return view.intent.placed if view.intent else None
