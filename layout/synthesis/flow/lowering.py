"""An anchored screen as rows and columns that move in the same way, for CSS and Compose."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from weakref import WeakKeyDictionary

from layout.base.geometry import Axis, Size, length
from layout.design import deep_nesting
from layout.design.scene import Scene
from layout.model import Layout
from layout.synthesis.flow import overlaps
from layout.synthesis.flow.blocks import Block, BlockFacts, skeleton
from layout.synthesis.flow.extents import Extent, Extents
from layout.synthesis.flow.grouping import Grouper
from layout.synthesis.flow.inverse import Placement, Range, across, along
from layout.synthesis.prior.structure import Rules
from layout.tree.anchored import Anchored
from layout.tree.anchors import Pin
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import (
    Arrange,
    Fill,
    Fixed,
    Hug,
    Node,
    Props,
    Ratio,
    Table,
    table_at,
    with_tables,
)
from layout.tree.text import Typography, guessed_size, sets_text

_USUAL_DP = ((320, 568), (1440, 1280))
"""Whatever its devices, a layout is expected to meet the sizes between these."""
_PADDING_DP = 64
"""Beyond its contents, more room than this is spare, and no padding."""
_MAX_BENDS = 4

_grouped: WeakKeyDictionary[Scene, tuple[Block, dict[Block, Node]]] = WeakKeyDictionary()


@deep_nesting()
def lowered(layout: Layout) -> Layout:
    """The same layout with no anchors. The groups depend on the design alone."""
    if not any(layout.anchored(band) for band in layout.bands):
        return layout
    typography = layout.typography or _guessed_type(layout)
    survey = BlockFacts(layout.scene.design, typography)
    if layout.scene not in _grouped:
        root = Grouper(layout.scene, survey, Rules(survey).cuts, finds_bars=False).page()
        _grouped[layout.scene] = root, skeleton(root, overlaps.layers(root))
    root, nodes = _grouped[layout.scene]
    tables: dict[Size, Table] = {}
    for start, pages in _ranges(layout):
        if anchored := layout.anchored(start):
            lowering = _Lowering(survey, anchored, layout.scene, [anchored.page(p) for p in pages])
            tables[start] = {nodes[block]: props for block, props in lowering.page(root).items()}
        else:
            own = table_at(layout.tree, start).values()
            tables[start] = dict(zip(nodes[root].walk(), own, strict=True))
    return replace(layout, tree=with_tables(nodes[root], tables), typography=typography)


def _guessed_type(layout: Layout) -> Typography:
    """A text of no stated size gets type that fits its box on every device."""
    design, sizes = layout.design, {}
    frames = [layout.spans(size) for size in (design.size, *(d.size for d in layout.devices))]
    for index, view in enumerate(design.views):
        if sets_text(view):
            width, height = (min(length(spans[axis][index]) for spans in frames) for axis in Axis)
            sizes[index] = guessed_size(view, design, (width, height))
    return Typography(design, sizes)


def _ranges(layout: Layout) -> Iterator[tuple[Size, list[Size]]]:
    """Bands in which all moves evenly, each with its corners and then its most typical size."""
    known = [layout.design.size, *(device.size for device in layout.devices)]
    known += [
        (round(w * layout.design.density), round(h * layout.design.density)) for w, h in _USUAL_DP
    ]
    minimum, maximum = (
        [pick(size[axis] for size in known) for axis in Axis] for pick in (min, max)
    )
    cuts = [{band[axis] for band in layout.bands} for axis in Axis]
    for band in layout.bands:
        if anchored := layout.anchored(band):
            page = anchored.page((max(band[0], known[0][0]), max(band[1], known[0][1])))
            for axis, bends in enumerate(Extents(anchored, layout.scene.parent, page).bends):
                floor = max(minimum[axis], anchored.min_height * axis)
                cuts[axis].update(
                    sorted(b for b in bends if floor < b < 2 * maximum[axis])[:_MAX_BENDS]
                )
    ends = [
        [
            (low, low or min(minimum[axis], high - 1), high - 1)
            for low, high in pairwise([*sorted(own), max(maximum[axis], 2 * max(own)) + 1])
        ]
        for axis, own in enumerate(cuts)
    ]
    for (x, left, right), (y, top, bottom) in product(*ends):
        inside = (s for s in known if left <= s[0] <= right and top <= s[1] <= bottom)
        typical = next(inside, ((left + right) // 2, (top + bottom) // 2))
        yield (x, y), [*product((left, right), (top, bottom)), typical]


class _Lowering:
    def __init__(
        self, survey: BlockFacts, anchored: Anchored, scene: Scene, pages: Sequence[Size]
    ) -> None:
        self.survey, self.anchored, self.on = survey, anchored, Range(pages)
        self.extents = Extents(anchored, scene.parent, pages[-1]).of
        self.table: dict[Block, Props] = {}

    def page(self, root: Block) -> dict[Block, Props]:
        self._add(root, Props(), [extents[-1] for extents in self.extents], 0)
        is_scrolled = any(props.scroll[1] for props in self.table.values())
        height = (Fill if is_scrolled else Hug)(min=self.anchored.min_height)
        self.table[root] = replace(self.table[root], width=Fill(), height=height)
        return self.table

    def _area(self, block: Block) -> list[Extent]:
        """A group's edges are those of the parts that are outermost in the design."""
        area = []
        for axis in Axis:
            start, end = self._edge(block, axis, 0), self._edge(block, axis, 1)
            if block.view is None and self.on.min(end - start) < 0:  # Those parts cross.
                end = start + Length(block.box[axis + 2] - block.box[axis])
            area.append((start, end))
        return area

    def _edge(self, block: Block, axis: Axis, side: int) -> Length:
        while block.view is None:
            parts = block.items or block.overlays
            block = (max if side else min)(parts, key=lambda part: part.box[axis + 2 * side])
        return self.extents[axis][block.view][side]

    def _add(self, block: Block, props: Props, area: Sequence[Extent], drift: float) -> None:
        """`drift` is how far halves of a px, left by centring, may have moved it."""
        for overlay in block.overlays:
            own, placed = self._area(overlay), Props()
            for axis in Axis:
                placed = self._placed(placed, axis, across(own[axis], area[axis], drift))
            self._add(overlay, placed, own, drift + 0.5 * (0.5 in placed.align))
        if block.items:
            self.table[block] = self._line(block, props, area, drift)
        else:
            self.table[block] = self._leaf(block, props, area)

    @staticmethod
    def _placed(props: Props, axis: Axis, placement: Placement) -> Props:
        return props.on(axis, size=placement.size, margin=placement.margin, align=placement.align)

    def _line(self, block: Block, props: Props, area: Sequence[Extent], drift: float) -> Props:
        main = Axis.X if block.is_line else Axis.Y
        areas = [self._area(item) for item in block.items]
        padding = [self._padding([own[axis] for own in areas], area[axis]) for axis in Axis]
        room = [
            (start + pad[0], end - pad[1]) for (start, end), pad in zip(area, padding, strict=True)
        ]
        for item, own in zip(block.items, areas, strict=True):
            if item.is_free and main == Axis.Y:  # It has no edges to show, so it takes the breadth.
                own[Axis.X] = room[Axis.X]
        line = along([own[main] for own in areas], room[main], self.on, shares=main == Axis.X)
        for item, own, placement in zip(block.items, areas, line.items, strict=True):
            may_fill = bool(item.items) and main == Axis.Y
            beside = across(own[main.other], room[main.other], drift, may_fill=may_fill)
            placed = self._placed(self._placed(Props(), main, placement), main.other, beside)
            is_halved = 0.5 in placed.align or line.justify == "center" or None in placed.margin
            self._add(item, placed, own, drift + 0.5 * is_halved)
        (left, right), (top, bottom) = padding
        props = replace(
            props,
            arrange=Arrange.ROW if block.is_line else Arrange.COLUMN,
            gap=(ZERO, line.gap) if main else (line.gap, ZERO),
            padding=(left, top, right, bottom),
            justify=line.justify,
        )
        return self._by_contents(
            block, props, area, [self._spills(areas, room, axis) for axis in Axis]
        )

    def _spills(
        self, areas: Sequence[Sequence[Extent]], room: Sequence[Extent], axis: Axis
    ) -> bool:
        return any(self.on.min(room[axis][1] - own[axis][1]) < -0.51 for own in areas)

    def _by_contents(
        self, block: Block, props: Props, area: Sequence[Extent], spills: Sequence[bool]
    ) -> Props:
        """Where it can, it grows with longer text."""
        inner = [self.table[item] for item in block.items]
        is_list = self.survey.kind(block) == "list"
        width, height = props.width, props.height
        if isinstance(width, Fixed) and width.length.is_fixed and not spills[0]:
            is_rigid = all(isinstance(own.width, Hug | Fixed) for own in inner)
            if is_rigid and any(isinstance(own.width, Hug) for own in inner):
                props = props.on(Axis.X, size=Hug(width.length.px))
        if isinstance(height, Fill) and spills[1] and not is_list:
            return props.on(Axis.Y, size=Fixed(area[1][1] - area[1][0]))
        if isinstance(height, Fixed) and height.length.is_fixed and not spills[1]:
            props = props.on(Axis.Y, size=Hug(height.length.px))
        return replace(props, scroll=(is_list and spills[0], is_list and spills[1]))

    def _padding(self, items: Sequence[Extent], outer: Extent) -> tuple[Length, Length]:
        """On each side, the least steady distance, if nothing ever comes nearer."""
        sides = []
        for gaps in (
            [start - outer[0] for start, _ in items],
            [outer[1] - end for _, end in items],
        ):
            steady = min((gap.px for gap in gaps if gap.is_fixed), default=0)
            is_kept = min(map(self.on.min, gaps)) >= steady - 0.01
            sides.append(steady if is_kept and 0 < steady <= _PADDING_DP * self.survey.dp else 0)
        fits = sum(sides) <= self.on.min(outer[1] - outer[0])
        return (Length(sides[0]), Length(sides[1])) if fits else (ZERO, ZERO)

    def _leaf(self, block: Block, props: Props, area: Sequence[Extent]) -> Props:
        if block.view is None:
            return props
        width, height = (end - start for start, end in area)
        constraint, text = self.anchored.constraints[Axis.Y][block.view], self.survey.text(block)
        if not text:
            ratio = constraint.ratio if isinstance(constraint, Pin) else None
            return props.on(Axis.Y, size=Ratio(ratio)) if ratio and not height.is_fixed else props
        narrowest, lowest = self.on.min(width), self.on.min(height)
        breaks = len(text.paragraphs)
        hugs = self.survey.intent(block).width == "hug" and width.is_fixed
        is_label = (hugs or text.unbroken() <= narrowest) and text.height(breaks) <= lowest + 0.01
        fits = text.height(text.lines(narrowest - 1)) <= lowest + 0.01
        if text.view.kind in ("input", "toggle") or not (is_label or fits):
            has_room = text.height(2) <= lowest and text.view.kind != "toggle"
            if not has_room and width.is_fixed and text.unbroken() < 1.15 * narrowest:
                return replace(
                    props, height=Fixed(height), lines="single"
                )  # Its font was narrower.
            return replace(props, height=Fixed(height), lines="wrap" if has_room else "cut")
        if is_label and width.is_fixed and isinstance(props.width, Fixed):
            props = replace(props, width=Hug(width.px), lines="single")
        if height.is_fixed and isinstance(props.height, Fixed):
            is_natural = abs(text.height(breaks) - height.px) < 0.01
            props = props.on(Axis.Y, size=Hug(0 if is_natural else height.px))
        return props
