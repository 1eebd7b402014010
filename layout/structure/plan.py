"""From a variant's constraints to its rows and columns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product

from layout.base.geometry import END, START, Axis, Size, length
from layout.design import deep_nesting
from layout.design.scene import SCREEN
from layout.model import Layout, Variant
from layout.structure import lines
from layout.structure.flex import Flex, Item, Overlay, Setting, Sizing
from layout.structure.groups import Group, Node, members, structure
from layout.structure.lengths import ZERO, Extent, Length, extents
from layout.structure.lettering import CAUTION, Lettering, Typography, face_of
from layout.structure.lines import Area, Range, gaps_around
from layout.tree import legibility
from layout.tree.anchors import Pin

_USUAL_DP = ((320, 568), (1440, 1280))
"""Whatever its devices, a layout is expected to meet the sizes between these."""
_PADDING_DP = 64
"""Beyond its contents, more room than this is spare, and no padding."""


class Plans:
    """The rows and columns of one layout. All its variants have the same tree of nodes."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.structure = structure(layout.scene)
        self.typography = Typography(layout.design)

    @deep_nesting()
    def of(self, variant: Variant) -> Item:
        """The page, with all that is on it."""
        return _Planner(self, variant).page()

    def lettering(self, view: int, variant: Variant) -> Lettering | None:
        """How a text of a stated size is set in that variant."""
        drawn, scale = self.typography.texts.get(view), variant.type_scales.get(view)
        return drawn.scaled(scale) if drawn and scale else drawn

    @cached_property
    def guessed(self) -> dict[int, legibility.Fit]:
        """For each text of no stated size: type, in dp, that fits its box in any common font."""
        layout, density, fits = self.layout, self.layout.design.density, {}
        sizes = [layout.design.size, *(device.size for device in layout.devices)]
        frames = list(map(layout.spans, sizes))
        for index, view in enumerate(layout.design.views):
            sets_text = view.text and view.kind in (None, "text", "button", "toggle")
            if sets_text and index not in self.typography.texts:
                pad = view.style.padding if view.style else (0, 0, 0, 0)
                rooms = [
                    [(length(frame[a][index]) - pad[a] - pad[a + 2]) / density for frame in frames]
                    for a in Axis
                ]
                drawn, least = [room[0] for room in rooms], map(min, rooms)
                if fit := legibility.fit(view.text or "", *least) or legibility.fit(
                    view.text or "", *drawn
                ):
                    fits[index] = fit
        return fits


def _pages(layout: Layout, variant: Variant) -> list[Size]:
    """The corners of the variant's range, and the known sizes in it, the smallest first."""
    density = layout.design.density
    known = [layout.design.size, *(device.size for device in layout.devices)]
    ends = []
    for axis in Axis:
        sizes = [*(size[axis] for size in known), *(round(s[axis] * density) for s in _USUAL_DP)]
        start = variant.from_size[axis]
        cuts = [v.from_size[axis] - 1 for v in layout.variants if v.from_size[axis] > start]
        high = min(cuts, default=max(*sizes, 2 * start))
        ends.append((start or min(high, *sizes), high))
    inside = [size for size in known if layout.variant(*size) is variant]
    return sorted({variant.page((w, h)) for w, h in [*product(*ends), *inside]})


class _Planner:
    def __init__(self, plans: Plans, variant: Variant) -> None:
        layout = plans.layout
        self.plans, self.variant, self.structure = plans, variant, plans.structure
        self.views, self.density = layout.design.views, layout.design.density
        self.on = Range(_pages(layout, variant), self.density)
        drawn = (variant.scene or layout.scene).design.size
        self.typical = drawn if layout.variant(*drawn) is variant else self.on.pages[0]
        self.extents = extents(variant, self.structure.scene.parent, self.on.pages)
        self.settings = {v: each for v in range(len(self.views)) if (each := self._setting(v))}

    def page(self) -> Item:
        item = self._item(SCREEN, self._area(SCREEN))
        self._fill(item, self._area(SCREEN), definite=True, drift=(0, 0))
        spills = item.inside and item.inside.spills[Axis.Y]
        item.sizing = [Sizing.FILL, Sizing.FIXED if spills else Sizing.LEAST]
        return item

    def _extent(self, node: Node, axis: Axis) -> Extent:
        if isinstance(node, int):
            return self.extents[axis][node]
        return self.on.hull([self.extents[axis][view] for view in node.views])

    def _area(self, node: Node) -> Area:
        return self._extent(node, Axis.X), self._extent(node, Axis.Y)

    def _item(self, node: Node, area: Area) -> Item:
        size = area[0][1] - area[0][0], area[1][1] - area[1][0]
        return Item(node, size, setting=self.settings.get(node) if isinstance(node, int) else None)

    def _setting(self, view: int) -> Setting | None:
        source = self.views[view]
        if not source.text or source.kind not in (None, "text", "button", "toggle"):
            return None
        width, height = self._item_size(view)
        least = self.on.least(width), self.on.least(height)
        if (lettering := self.plans.lettering(view, self.variant)) is None:
            fit = self.plans.guessed.get(view)
            if fit is None or source.kind == "toggle":
                return Setting.CUT
            if width.fixed and not fit.wraps:
                return Setting.LABEL
            room = least[0] / self.density / fit.font_size
            fits = all(legibility.ems(line) <= room for line in fit.lines)
            fits &= (
                len(fit.lines) * fit.font_size * legibility.LINE_HEIGHT <= least[1] / self.density
            )
            return Setting.WRAP if fits else Setting.BOXED if fit.wraps else Setting.CUT
        room_for, drawn = lettering.room(least[1]), source.box[2] - source.box[0]
        hugs = source.intent and source.intent.width == "hug" and least[0] >= drawn - 1
        unbroken = len(lettering.paragraphs) <= room_for
        if width.fixed and unbroken and hugs:
            return Setting.LABEL
        roomy = lettering.lines(least[0], CAUTION) <= room_for
        if roomy and not (width.fixed and source.kind == "button"):
            return Setting.WRAP
        face, typography = face_of(source), self.plans.typography
        narrowed = lettering.unbroken * typography.narrowest(face) / typography.scale(face)
        if width.fixed and unbroken and max(narrowed, lettering.unbroken) <= least[0] + 1:
            return Setting.LABEL
        if room_for == 1:
            return Setting.CUT
        return Setting.WRAP if lettering.lines(least[0]) <= room_for else Setting.BOXED

    def _item_size(self, view: int) -> tuple[Length, Length]:
        (left, right), (top, bottom) = self.extents[0][view], self.extents[1][view]
        return right - left, bottom - top

    def _hugs(self, item: Item) -> bool:
        """Whether a longer label inside it should widen it."""
        if not item.size[0].fixed or item.sizing[0] != Sizing.FIXED or item.node == SCREEN:
            return False
        intent = self.views[item.node].intent if isinstance(item.node, int) else None
        if intent and intent.width:
            return intent.width == "hug"
        scene = self.structure.scene
        inner = (each for view in members(item.node) for each in (view, *scene.descendants(view)))
        return {self.settings.get(view) for view in inner} - {None} == {Setting.LABEL}

    def _fill(self, item: Item, area: Area, definite: bool, drift: Sequence[float]) -> None:
        """Plan what is inside an item, and then say how much of its size that leaves to state.

        `definite` is whether its width will be known without its contents, if it fills a line.
        `drift` is how far the browser's halves of a px have moved it from the solver's place.
        """
        node, hugs = item.node, self._hugs(item)
        definite = definite if item.sizing[0] == Sizing.FILL else not hugs
        if isinstance(node, Group):
            left, _, right, _ = self._padding(node, area)
            item.inside = self._flex(node, area, [left, ZERO, right, ZERO], definite, drift)
        elif contents := self.structure.contents.get(node):
            if contents.flow:
                padding = self._padding(contents.flow, area)
                item.inside = self._flex(contents.flow, area, padding, definite, drift)
            else:
                item.inside = Flex("column", item.size)
            item.inside.overlays = [self._overlay(view, area) for view in contents.overlays]
        if item.inside:
            self._size_by_contents(item, item.inside, hugs)
        else:
            self._size_of_leaf(item)

    def _size_by_contents(self, item: Item, inside: Flex, hugs: bool) -> None:
        if hugs and inside.kind in ("row", "column") and not inside.spills[0]:
            item.sizing[0] = Sizing.HUG if inside.fills[0] else Sizing.LEAST
        if item.sizing[1] == Sizing.SHARE:
            return
        if inside.spills[1]:
            item.sizing[1] = Sizing.FIXED
        elif inside.fills[1]:
            item.sizing[1] = Sizing.HUG
        elif item.sizing[1] == Sizing.FIXED:
            item.sizing[1] = Sizing.LEAST

    def _size_of_leaf(self, item: Item) -> None:
        view = members(item.node)[0]
        if view == SCREEN:
            return
        if view in self.variant.type_scales:
            item.smaller = self.plans.lettering(view, self.variant)
        if item.setting == Setting.LABEL and item.sizing[0] == Sizing.FIXED:
            item.sizing[0] = Sizing.LEAST
        constraint = self.variant.constraints[Axis.Y][view]
        ratio = constraint.ratio if isinstance(constraint, Pin) else None
        if ratio and not item.size[1].fixed and not item.setting:
            item.sizing[1], item.ratio = Sizing.RATIO, ratio
        elif item.sizing[1] == Sizing.FIXED and item.setting in (Setting.LABEL, Setting.WRAP):
            lettering = self.plans.lettering(view, self.variant)
            one_line = lettering and len(lettering.paragraphs) == 1 and not self.views[view].marks
            natural = lettering and Length(lettering.padding[1] + lettering.line_height)
            hugs = one_line and natural and item.size[1].near(natural)
            item.sizing[1] = Sizing.HUG if hugs else Sizing.LEAST

    def _padding(self, flow: Group, area: Area) -> list[Length]:
        padding = [ZERO] * 4
        for axis in Axis:
            size = area[axis][1] - area[axis][0]
            gaps = [gaps_around([self.extents[axis][view]], area[axis]) for view in flow.views]
            limits = [max(0, min(self.on.least(each[s]) for each in gaps)) for s in (START, END)]
            # A side is padded by the least steady distance, if nothing ever comes nearer.
            steady = [min((g[s].px for g in gaps if g[s].fixed), default=None) for s in (0, 1)]
            start, end = (
                each if each is not None and 0 <= each <= limit + 0.01 else None
                for each, limit in zip(steady, limits, strict=True)
            )
            most = _PADDING_DP * self.density
            if size.fixed and end is not None and end > most:
                centred = start is not None and abs(start - end) <= 1
                if centred and axis == Axis.X:
                    start = end = 0
                elif not centred:
                    end = min(end, start or 0, most)
            if end is None and start is not None:
                mirrored = start if start <= min(most, limits[END]) else 0
                end = int(limits[END]) if axis and limits[END] <= most else mirrored
            if (start or 0) + (end or 0) <= self.on.least(size):
                padding[axis], padding[axis + 2] = Length(start or 0), Length(end or 0)
        return padding

    def _overlay(self, view: int, container: Area) -> Overlay:
        area = self._area(view)
        item = self._item(view, area)
        self._fill(item, area, definite=True, drift=(0, 0))
        sides, offsets = [], []
        for axis in Axis:
            before, after = gaps_around([area[axis]], container[axis])
            nearer_end = after.fixed and (not before.fixed or abs(after.px) < abs(before.px))
            sides.append(END if nearer_end else START)
            offsets.append(after if nearer_end else before)
        return Overlay(item, (sides[0], sides[1]), (offsets[0], offsets[1]))

    def _flex(
        self,
        group: Group,
        area: Area,
        padding: list[Length],
        definite: bool,
        drift: Sequence[float],
    ) -> Flex:
        x, y = ((area[a][0] + padding[a], area[a][1] - padding[a + 2]) for a in Axis)
        flex = Flex("row", (x[1] - x[0], y[1] - y[0]), padding=padding)
        areas = {node: self._area(node) for node in group.items}
        axis, nodes, overlaps = self._line(group, areas)
        rows = self._rows(group.items, areas) if overlaps else []
        if 1 < len(rows) < len(areas):
            flex.items = [self._item(node, area) for node, area in areas.items()]
            if definite and not any(item.size[1].follows_height for item in flex.items):
                cells = [[areas[node] for node in row] for row in rows]
                if any(settle(flex, cells, (x, y), self.on) for settle in (lines.grid, lines.flow)):
                    for item in flex.items:
                        self._fill(item, areas[item.node], definite=True, drift=drift)
                    return flex
        flex.kind = "column" if axis else "row"
        self._settle_line(flex, [(node, areas[node]) for node in nodes], (x, y), definite, drift)
        return flex

    def _settle_line(
        self,
        flex: Flex,
        placed: list[tuple[Node, Area]],
        room: Area,
        definite: bool,
        drift: Sequence[float],
    ) -> None:
        axis = Axis.Y if flex.kind == "column" else Axis.X
        cross, areas, flex.items = axis.other, [], []
        for node, area in placed:
            if isinstance(node, Group):  # It has no edges to show, so it takes the line's breadth.
                area = (room[0], area[1]) if axis else (area[0], room[1])
            areas.append(area)
            flex.items.append(self._item(node, area))
        may_fill = [self._may_fill(item, cross, definite) for item in flex.items]
        shift = lines.along(flex, [area[axis] for area in areas], room[axis], axis, self.on)
        shifts = lines.across(
            flex, [a[cross] for a in areas], room[cross], cross, self.on, may_fill
        )
        # Halves of a px must not add up, so every other one is made good by a margin.
        if abs(drift[axis] + shift) > 0.6:
            last = shift > 0
            flex.items[-last].margin[axis + 2 * last], shift = Length(abs(2 * shift)), 0
        for item, area, sideways in zip(flex.items, areas, shifts, strict=True):
            if abs(drift[cross] + sideways) > 0.6:
                item.margin[cross + 2 * (sideways > 0)], sideways = Length(abs(2 * sideways)), 0
            moved = (shift, sideways) if cross else (sideways, shift)
            self._fill(item, area, definite, [a + b for a, b in zip(drift, moved, strict=True)])
        flex.fills[cross] = any(self._props_up(item, flex, cross) for item in flex.items)
        if cross == Axis.Y and flex.room[cross].fixed and not flex.fills[cross]:
            # Nothing else holds the line open, so one of the items that fill it does.
            filling = (item for item in flex.items if item.sizing[cross] == Sizing.FILL)
            if tall := next((i for i in filling if isinstance(i.node, int)), None):
                tall.sizing[cross], flex.fills[cross] = Sizing.LEAST, True

    def _may_fill(self, item: Item, axis: Axis, definite: bool) -> bool:
        if isinstance(item.node, Group):
            return True
        view, size = self.views[item.node], item.size[axis]
        if axis == Axis.Y:
            holds_views = item.node in self.structure.contents
            return (size.follows_height and not item.setting) or (size.fixed and holds_views)
        stated = view.intent and view.intent.width
        rigid = stated or item.setting == Setting.LABEL or view.kind == "image"
        return not size.fixed or (definite and not rigid)

    @staticmethod
    def _props_up(item: Item, flex: Flex, axis: Axis) -> bool:
        """Whether it alone gives the line its breadth."""
        if item.sizing[axis] == Sizing.FILL and not (item.inside and item.inside.fills[axis]):
            return False
        margins = (item.margin[side] or ZERO for side in (axis, axis + 2))
        whole = sum(margins, item.size[axis])
        return whole.near(flex.room[axis]) and not whole.follows_height

    def _rows(self, nodes: Sequence[Node], areas: dict[Node, Area]) -> list[list[Node]]:
        """Broken as lines of text are: where the next one lies wholly below."""
        rows: list[list[Node]] = []
        reach = 0.0
        for node in nodes:
            top, bottom = (edge.at(self.typical) for edge in areas[node][1])
            left = areas[node][0][0].at(self.typical)
            back = rows and left < areas[rows[-1][-1]][0][1].at(self.typical) - 2
            if not rows or (back and top >= reach - 0.5):
                rows.append([])
                reach = bottom
            rows[-1].append(node)
            reach = max(reach, bottom)
        return rows

    def _line(self, group: Group, areas: dict[Node, Area]) -> tuple[Axis, list[Node], int]:
        """The direction and order in which the fewest items overlap, and how many do."""

        def at(node: Node, axis: Axis, side: int) -> float:
            return areas[node][axis][side].at(self.typical)

        def overlap(choice: tuple[Axis, list[Node]]) -> int:
            axis, nodes = choice
            gaps = (at(b, axis, START) - at(a, axis, END) for a, b in pairwise(nodes))
            return sum(gap < -2.5 * self.density for gap in gaps)

        own = Axis.Y if group.kind == "column" else Axis.X
        choices = [(axis, list(group.items)) for axis in (own, own.other)]
        if not overlap(choices[0]):
            return *choices[0], 0
        for axis in (own, own.other):
            choices.append((axis, sorted(group.items, key=lambda node: at(node, axis, START))))
        best = min(choices, key=overlap)
        return *best, overlap(best)
