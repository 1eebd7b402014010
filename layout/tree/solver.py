"""From a tree to boxes, at any size. The rules are those of CSS flexbox and grid.

Widths are settled from the outside in, and heights from the inside out. Then each node gets its
final height, and hands on what is spare.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from layout.base.geometry import Axis, Size, snap
from layout.design import deep_nesting
from layout.tree.anchored import Anchored, Spans
from layout.tree.nodes import Arrange, Fill, Fixed, Flex, Hug, Node, Props, Ratio, Share, Table
from layout.tree.text import TextMetrics

_LEADS = {"start": 0, "center": 0.5, "end": 1, "between": 0}
_HAIR = 0.01


@dataclass(slots=True, eq=False)
class Frame:
    """A node where it lies. Lists are by axis, or by side."""

    node: Node
    props: Props
    margin: list[float]
    padding: list[float]
    start: list[float] = field(default_factory=lambda: [0, 0])
    size: list[float] = field(default_factory=lambda: [0, 0])
    lines: list[list[Frame]] = field(default_factory=list)
    """Its children. A row or a column is one line."""
    room: list[float] = field(default_factory=lambda: [0, 0, 0, 0])
    """The box in which it was aligned."""

    def outer(self, axis: int) -> float:
        return self.size[axis] + self.margin[axis] + self.margin[axis + 2]

    def inner(self, axis: int) -> float:
        return max(0, self.size[axis] - self.padding[axis] - self.padding[axis + 2])

    def span(self, axis: int) -> tuple[int, int]:
        start = self.start[axis] + _HAIR
        return snap(start), snap(start + self.size[axis])


@dataclass
class Solution:
    spans: Spans
    hidden: frozenset[int] = frozenset()
    """The views that are hidden, or wait behind a menu button. Their boxes are empty."""
    frames: Mapping[Node, Frame] = field(default_factory=dict)


@deep_nesting()
def solve(
    tree: Node, size: Size, texts: Mapping[int, TextMetrics], views: int, table: Table | None = None
) -> Solution:
    """`views` is how many the design has. `table` stands in for the tree's own properties."""
    props = table[tree] if table else tree.at(size)
    if isinstance(props.arrange, Anchored):
        return Solution(props.arrange.spans(size))
    minimum = props.height.min if isinstance(props.height, Hug | Fill) else 0
    flow = _Flow(size, (size[0], max(size[1], snap(minimum))), texts, table)
    page = flow.frame(tree)
    flow.measure(page, size[0])
    is_screen = isinstance(props.height, Fill)
    flow.place(page, 0, 0, flow.page[1] if is_screen else max(flow.page[1], page.size[1]))
    spans: Spans = [[(0, 0)] * views + [page.span(axis)] for axis in Axis]
    hidden = set()
    for node, frame in flow.frames.items():
        if frame.props.arrange is Arrange.MENU or not frame.props.visible:
            for view in (each.view for each in node.walk() if each.view is not None):
                hidden.add(view)
                for axis in Axis:
                    spans[axis][view] = (frame.span(axis)[0],) * 2
        elif node.view is not None:
            spans[0][node.view], spans[1][node.view] = frame.span(0), frame.span(1)
    shown = {node: frame for node, frame in flow.frames.items() if frame.props.visible}
    return Solution(spans, frozenset(hidden), shown)


def solve_across(
    path: Sequence[Node], size: Size, texts: Mapping[int, TextMetrics], table: Table
) -> list[Frame]:
    """The left edge, width and lines of each node from the page down, for a small part of the work.

    It stops at a node that does not show.
    """
    flow = _Flow(size, size, texts, table)
    frames = [flow.frame(path[0])]
    frames[0].size[0] = size[0]
    for node in path[1:]:
        around, frame = frames[-1], flow.frame(node)
        if around.props.arrange is Arrange.MENU or not frame.props.visible:
            break
        flow.place_across(frame, around)
        frames.append(frame)
    return frames


def shared_out(room: float, fills: Sequence[Fill], floors: Sequence[float]) -> list[float]:
    """Sizes in proportion to the weights. One that reaches a limit stops there."""
    sizes: dict[int, float] = {}
    while free := [place for place in range(len(fills)) if place not in sizes]:
        unit = max(0, room - sum(sizes.values())) / sum(fills[place].weight for place in free)
        excess = {}
        for place in free:
            fill, wanted = fills[place], unit * fills[place].weight
            excess[place] = max(fill.min, floors[place], min(fill.max, wanted)) - wanted
        total = sum(excess.values())
        for place in free:
            if abs(total) < _HAIR or excess[place] * total > 0:
                sizes[place] = unit * fills[place].weight + excess[place]
    return [sizes[place] for place in range(len(fills))]


def _flexed(line: Sequence[Frame], sizes: Sequence[float], spare: float, axis: Axis) -> list[float]:
    """The sizes, once those that flex have shared what is spare or lacking."""
    owns = [frame.props.size(axis) for frame in line]
    weights = [(o.grow if spare > 0 else o.shrink) if isinstance(o, Flex) else 0 for o in owns]
    unit = spare / sum(weights) if any(weights) else 0
    return [
        max(own.min, min(own.max, size + weight * unit)) if isinstance(own, Flex) else size
        for own, size, weight in zip(owns, sizes, weights, strict=True)
    ]


class _Flow:
    def __init__(
        self, device: Size, page: Size, texts: Mapping[int, TextMetrics], table: Table | None
    ) -> None:
        self.device, self.page, self.texts, self.table = device, page, texts, table
        self.frames: dict[Node, Frame] = {}
        self._natural: dict[Node, float] = {}

    def frame(self, node: Node) -> Frame:
        if (frame := self.frames.get(node)) is None:
            props, page = self.table[node] if self.table else node.at(self.device), self.page
            margin = [0 if side is None else side.at(page) for side in props.margin]
            padding = [max(0, side.at(page)) for side in props.padding]
            if props.arrange is Arrange.MENU:
                padding = [0] * 4
            elif text := self._text(node):
                padding = list(text.style.padding)
            frame = self.frames[node] = Frame(node, props, margin, padding)
        return frame

    def _text(self, node: Node) -> TextMetrics | None:
        return None if node.view is None or node.children else self.texts.get(node.view)

    def _children(self, frame: Frame) -> list[Frame]:
        if frame.props.arrange is Arrange.MENU or not frame.node.children:
            return []
        shown = (each for each in map(self.frame, frame.node.children) if each.props.visible)
        return sorted(shown, key=lambda each: each.props.order)

    def _gap(self, frame: Frame, axis: int) -> float:
        return frame.props.gap[axis].at(self.page)

    def _type_size(self, frame: Frame) -> float | None:
        return frame.props.type_size.at(self.page) if frame.props.type_size else None

    # Widths.

    def _natural_width(self, frame: Frame) -> float:
        """With all the room that it could want."""
        if frame.node not in self._natural:
            props, children = frame.props, self._children(frame)
            widths = [self._width(c, None) + c.margin[0] + c.margin[2] for c in children]
            width = frame.padding[0] + frame.padding[2]
            if text := self._text(frame.node):
                width = text.unbroken(self._type_size(frame))
                if abs(width - text.drawn_width) < 1:  # Its drawn box was rounded.
                    width = text.drawn_width
            elif props.arrange in (Arrange.ROW, Arrange.WRAP) and widths:
                width += sum(widths) + self._gap(frame, 0) * (len(widths) - 1)
            elif widths:
                columns = props.columns if props.arrange is Arrange.GRID else 1
                width += max(widths) * columns + self._gap(frame, 0) * (columns - 1)
            self._natural[frame.node] = width
        return self._natural[frame.node]

    def _width(self, frame: Frame, room: float | None, whole: float = 0) -> float:
        """`room` is what its margins leave, or None if there is no limit."""
        match frame.props.width:
            case Fixed(length):
                width = length.at(self.page)
            case Share(value):
                width = value * whole
            case Fill(_, minimum, maximum):
                width = max(
                    minimum, min(maximum, self._natural_width(frame) if room is None else room)
                )
            case Hug(minimum, maximum) | Flex(_, _, minimum, maximum):
                width = min(maximum, self._natural_width(frame))
                if room is not None and frame.props.lines == "wrap":
                    width = min(width, room)
                width = max(minimum, width)
            case _:
                width = 0
        return max(width, frame.padding[0] + frame.padding[2])

    def _width_in(self, frame: Frame, room: float) -> float:
        return self._width(frame, room - frame.margin[0] - frame.margin[2], room)

    def _row_widths(self, row: Sequence[Frame], room: float) -> list[float]:
        fills = {f: f.props.width for f in row if isinstance(f.props.width, Fill)}
        widths = {f: self._width(f, None) for f in row if f not in fills}
        room -= sum(widths.values()) + sum(f.margin[0] + f.margin[2] for f in row)
        floors = [f.padding[0] + f.padding[2] for f in fills]
        widths.update(zip(fills, shared_out(room, list(fills.values()), floors), strict=True))
        sizes = [widths[frame] for frame in row]
        return sizes if fills and room > 0 else _flexed(row, sizes, room, Axis.X)

    def _share_width(self, frame: Frame) -> list[Frame]:
        """Its children, which then have their widths and their lines."""
        children, arrange, room = self._children(frame), frame.props.arrange, frame.inner(0)
        if not children:
            return []
        if arrange is Arrange.TIED:
            raise ValueError("Tied views are solved by `layout.android.solve`.")
        gap = self._gap(frame, 0)
        if arrange is Arrange.ROW:
            widths = self._row_widths(children, room - gap * (len(children) - 1))
        else:
            track = self._track(frame) if arrange is Arrange.GRID else room
            widths = [self._width_in(child, track) for child in children]
        for child, width in zip(children, widths, strict=True):
            child.size[0] = width
        if arrange is Arrange.GRID:
            count = frame.props.columns
            frame.lines = [children[at : at + count] for at in range(0, len(children), count)]
        elif arrange is Arrange.WRAP:
            frame.lines = list(_wrapped(children, room, gap))
        else:
            frame.lines = [children]
        return children

    def place_across(self, frame: Frame, around: Frame) -> None:
        """Its width and left edge, once `around` has its own."""
        arrange, left, room = around.props.arrange, around.start[0], around.size[0]
        is_overlay = frame.node in around.node.overlays
        if not is_overlay:
            left, room = left + around.padding[0], around.inner(0)
        if is_overlay or arrange is Arrange.COLUMN:
            frame.size[0] = self._width_in(frame, room)
        else:
            self._share_width(around)
        line = next((line for line in around.lines if frame in line), None)
        if line and arrange is Arrange.GRID:
            room = self._track(around)
            left += line.index(frame) * (room + self._gap(around, 0))
        frame.room[::2] = left, left + room
        if line and arrange is not Arrange.GRID:
            start = left + list(self._starts(around, line, Axis.X))[line.index(frame)]
        else:
            start = _aligned(frame, Axis.X)
        frame.start[0] = start + frame.props.offset[0].at(self.page)

    # Heights.

    def measure(self, frame: Frame, width: float) -> None:
        """Give it this width, and the height that it has unless it is stretched."""
        frame.size[0] = width
        props = frame.props
        if text := self._text(frame.node):
            size = self._type_size(frame)
            wraps = props.lines == "wrap" and width + _HAIR < self._natural_width(frame)
            height = text.height(text.lines(width, size) if wraps else len(text.paragraphs), size)
        else:
            height = frame.padding[1] + frame.padding[3] + self._measure_children(frame)
        match props.height:
            case Fixed(length):
                height = length.at(self.page)
            case Ratio(value):
                height = width / value
            case Hug(minimum, maximum) | Flex(_, _, minimum, maximum):
                height = max(minimum, min(maximum, height))
            case Fill(_, minimum, maximum):
                height = max(minimum, min(maximum, 0 if props.scroll[1] else height))
        frame.size[1] = max(height, frame.padding[1] + frame.padding[3])

    def _measure_children(self, frame: Frame) -> float:
        if not (children := self._share_width(frame)):
            return 0
        for child in children:
            self.measure(child, child.size[0])
        if frame.props.arrange is Arrange.COLUMN:
            heights = [child.outer(1) for child in children]
        else:
            heights = [max(0, *(child.outer(1) for child in line)) for line in frame.lines]
        return max(0, sum(heights) + self._gap(frame, 1) * (len(heights) - 1))

    def _track(self, grid: Frame) -> float:
        count = grid.props.columns
        return max(0, grid.inner(0) - self._gap(grid, 0) * (count - 1)) / count

    # Places.

    def place(self, frame: Frame, x: float, y: float, height: float) -> None:
        props = frame.props
        x, y = x + props.offset[0].at(self.page), y + props.offset[1].at(self.page)
        frame.start, frame.size[1] = [x, y], height
        left, top = x + frame.padding[0], y + frame.padding[1]
        if props.arrange is Arrange.COLUMN and frame.lines:
            self._place_column(frame, frame.lines[0], left, top)
        for line in () if props.arrange is Arrange.COLUMN else frame.lines:
            is_alone = props.arrange in (Arrange.ROW, Arrange.STACK)
            breadth = frame.inner(1) if is_alone else max(0, *(child.outer(1) for child in line))
            self._place_line(frame, line, left, top, breadth)
            top += breadth + self._gap(frame, 1)
        for overlay in () if props.arrange is Arrange.MENU else frame.node.overlays:
            if (child := self.frame(overlay)).props.visible:
                inset = frame.padding if props.arrange is Arrange.STACK else [0] * 4
                child.room = [x + inset[0], y + inset[1]]
                child.room += [x + frame.size[0] - inset[2], y + height - inset[3]]
                self.measure(child, self._width_in(child, frame.size[0] - inset[0] - inset[2]))
                self._place_in_room(child)

    def _place_column(self, frame: Frame, children: list[Frame], left: float, top: float) -> None:
        room = frame.inner(1)
        spare = self._spare(frame, children, Axis.Y)
        fills = {c: c.props.height for c in children if isinstance(c.props.height, Fill)}
        if fills and spare > 0:
            rest = [Fill(fill.weight, 0, fill.max - c.size[1]) for c, fill in fills.items()]
            for child, extra in zip(fills, shared_out(spare, rest, [0] * len(rest)), strict=True):
                child.size[1] += extra
        else:
            heights = _flexed(children, [child.size[1] for child in children], spare, Axis.Y)
            for child, height in zip(children, heights, strict=True):
                child.size[1] = height
        for child, start in zip(children, self._starts(frame, children, Axis.Y), strict=True):
            child.room = [left, top, left + frame.inner(0), top + room]
            self.place(child, _aligned(child, Axis.X), top + start, child.size[1])

    def _place_line(
        self, frame: Frame, line: list[Frame], left: float, top: float, breadth: float
    ) -> None:
        if frame.props.arrange is Arrange.GRID:
            track, gap = self._track(frame), self._gap(frame, 0)
            for column, child in enumerate(line):
                start = left + column * (track + gap)
                child.room = [start, top, start + track, top + breadth]
                self._place_in_room(child)
            return
        is_stack = frame.props.arrange is Arrange.STACK
        for child, start in zip(line, self._starts(frame, line, Axis.X), strict=True):
            child.room = [left, top, left + frame.inner(0), top + breadth]
            self._place_in_room(child, None if is_stack else left + start)

    def _place_in_room(self, frame: Frame, x: float | None = None) -> None:
        whole, floor = frame.room[3] - frame.room[1], frame.padding[1] + frame.padding[3]
        match frame.props.height:
            case Fill(_, minimum, maximum):
                frame.size[1] = max(floor, minimum, min(maximum, whole - sum(frame.margin[1::2])))
            case Share(value):
                frame.size[1] = max(floor, value * whole)
        x = _aligned(frame, Axis.X) if x is None else x
        self.place(frame, x, _aligned(frame, Axis.Y), frame.size[1])

    def _spare(self, frame: Frame, line: Sequence[Frame], axis: Axis) -> float:
        taken = sum(child.outer(axis) for child in line) + self._gap(frame, axis) * (len(line) - 1)
        return frame.inner(axis) - taken

    def _starts(self, frame: Frame, line: Sequence[Frame], axis: Axis) -> Iterator[float]:
        spare, gap = self._spare(frame, line, axis), self._gap(frame, axis)
        springs = sum(side is None for child in line for side in child.props.margin[axis::2])
        spring = max(0, spare) / springs if springs else 0
        spare -= spring * springs
        if frame.props.justify == "between" and len(line) > 1:
            gap += max(0, spare) / (len(line) - 1)
        at = spare * _LEADS[frame.props.justify]
        for child in line:
            before, after = child.props.margin[axis::2]
            at += child.margin[axis] + spring * (before is None)
            yield at
            at += child.size[axis] + child.margin[axis + 2] + spring * (after is None) + gap


def _aligned(frame: Frame, axis: Axis) -> float:
    spare = frame.room[axis + 2] - frame.room[axis] - frame.outer(axis)
    return frame.room[axis] + frame.margin[axis] + frame.props.align[axis] * spare


def _wrapped(children: Sequence[Frame], room: float, gap: float) -> Iterator[list[Frame]]:
    line: list[Frame] = []
    used = 0.0
    for child in children:
        if line and used + child.outer(0) > room + _HAIR:
            yield line
            line, used = [], 0
        line.append(child)
        used += child.outer(0) + gap
    yield line
