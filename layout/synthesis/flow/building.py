"""From blocks and their chosen options to the properties of one band."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.base.geometry import Axis
from layout.synthesis.flow.across import Across, Case, Line, Slot
from layout.synthesis.flow.blocks import TIGHT_DP, Block
from layout.synthesis.flow.options import Option
from layout.synthesis.flow.sizing import SMALL_DP
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Arrange, Fill, Fixed, Hug, Props, Ratio, Share, Sizing
from layout.tree.text import TextMetrics

_SCREEN_DP = 1100
_BANNER_DP = 480
_MIN_TYPE_DP = 16


def cases(
    root: Block, across: Across, picks: Mapping[Block, Option]
) -> Iterator[tuple[Case, Line, tuple[Block, ...]]]:
    """Each block with its line, and the blocks whose options gave it its width."""
    waiting: list[tuple[Block, float, bool, tuple[Block, ...]]] = [
        (root, across.page[0], False, ())
    ]
    while waiting:
        block, width, centred, causes = waiting.pop()
        waiting += [
            (o, overlaid(o, block, width, across).px, False, causes) for o in block.overlays
        ]
        if not block.items:
            continue
        option = picks.get(block, Option.KEEP)
        folds = [item for item in block.items if item.folds]
        folded = frozenset(item for item in folds if picks.get(item) is Option.MENU)
        centred = option is Option.CENTRE or (centred and block.is_free and not block.is_line)
        case = Case(block, option, round(width, 1), folded, centred)
        line = across.line(case)
        causes += (*[block] * (block in picks), *folds)
        yield case, line, causes
        waiting += [
            (i, s.px, centred, causes) for i, s in zip(block.items, line.slots, strict=True)
        ]


def overlaid(overlay: Block, host: Block, width: float, across: Across) -> Slot:
    """An overlay's place across its host, which has this width."""
    sizer, survey = across.sizer, across.survey
    before, after = overlay.box[0] - host.box[0], host.box[2] - overlay.box[2]
    stretches = survey.stretches(overlay)
    is_picture = survey.is_picture(overlay) and max(abs(before), abs(after)) > across.tight
    if not host.scales:
        if stretches or (
            overlay.width >= 0.8 * host.width and stretches is None and not is_picture
        ):
            margin = sizer.across(before), sizer.across(after)
            return Slot(Fill(), width - sum(side.at(across.page) for side in margin), margin)
        is_small = sizer.is_snug(overlay) or overlay.width <= SMALL_DP * across.dp
        if is_small or (survey.words(overlay) and overlay.width <= width):
            own: Sizing = Hug() if sizer.is_snug(overlay) else Fixed(Length(overlay.width))
            if overlay.width > width:
                return Slot(
                    Fill(max=overlay.width), width, align=_pinned(before, after, None, 0)[0]
                )
            stated = survey.intent(overlay).across
            align, pins = _pinned(before, after, stated, across.tight)
            if min(before, after) >= 0 and overlay.width + sum(pins) > width:
                align, pins = _pinned(before, after, None, 0)
            return Slot(own, overlay.width, (Length(pins[0]), Length(pins[1])), align)
    share = overlay.width / max(1, host.width)
    if survey.words(overlay) and not host.scales:
        return Slot(Fill(max=overlay.width), width, align=_pinned(before, after, None, 0)[0])
    align, pins = _in_proportion(before, after)
    return Slot(Share(round(share, 6)), share * width, (Length(pins[0]), ZERO), align)


def _pinned(
    before: float, after: float, stated: tuple[float, float] | None, near: float
) -> tuple[float, tuple[float, float]]:
    """An alignment and margins: at the edge that it is near, or else in proportion."""
    if stated and stated[0] in (0, 0.5, 1):
        align = stated[0]
    elif abs(before - after) <= 2:
        align = 0.5
    elif min(before, after) <= near:
        align = float(after < before)
    else:
        return _in_proportion(before, after)
    if align == 0.5:
        return align, (max(0, before - after), max(0, after - before))
    return align, ((0, after) if align else (before, 0))


def _in_proportion(before: float, after: float) -> tuple[float, tuple[float, float]]:
    return (round(before / (before + after), 6), (0, 0)) if before + after else (0, (before, 0))


class Builder:
    def __init__(self, across: Across, picks: Mapping[Block, Option]) -> None:
        self.across, self.picks, self.is_home = across, picks, across.is_home
        self.sizer, self.survey, self.dp = across.sizer, across.survey, across.dp
        self.table: dict[Block, Props] = {}
        self._lines: dict[Block, tuple[Case, Line]] = {}
        self._pushing: set[Block] = set()
        """Those whose widths move others, so that fractions of a px would add up."""
        self._covered: dict[Block, list[int]] = defaultdict(lambda: [0, 0])
        """How much of a block's top and bottom padding has a neighbour lying on it."""

    def build(self, root: Block) -> dict[Block, Props]:
        self._lines = {c.block: (c, line) for c, line, _ in cases(root, self.across, self.picks)}
        has_bars = any(block.role == "content" for block in root.walk())
        props = Props(height=Fill() if has_bars else Hug())
        self._add(root, props, self.across.page[0], is_screen=True, has_bars=has_bars)
        return self.table

    def _add(
        self,
        block: Block,
        props: Props,
        width: float,
        *,
        is_screen: bool = False,
        has_bars: bool = False,
        is_propped: bool = False,
    ) -> None:
        """`props` has the block's place. `is_propped` is whether another holds its row open."""
        for overlay in block.overlays:
            self._add_overlay(overlay, block, width)
        if not block.items:
            self.table[block] = props if block.role == "page" else self._leaf(block, props, width)
            return
        case, line = self._lines[block]
        top, bottom, minimum = self._padding(block, is_screen, is_propped)
        left, right = self.across.padding(block)
        height = props.height
        scrolls = block.role == "content" or (has_bars and block.view is not None)
        if isinstance(height, Hug | Fill) and not (scrolls or has_bars):
            height = replace(height, min=minimum)
        if self.survey.kind(block) == "list" and not is_screen and self._spills(block):
            height, scrolls = Fixed(Length(block.height)), True
        gap, placed = self._down(block, case, line, is_screen)
        above, below = (
            self._at_least(*each) for each in zip((top, bottom), self._covered[block], strict=True)
        )
        padding = left, above, right, below
        if line.arrange is Arrange.MENU:
            height, padding = Fixed(Length(self.across.button)), (Length(16 * self.dp),) * 4
        is_ragged = isinstance(props.width, Hug) and not block.is_line and self._is_ragged(block)
        self.table[block] = replace(
            props,
            width=Hug(block.width) if is_ragged else props.width,
            height=height,
            arrange=line.arrange,
            columns=line.columns,
            gap=(line.gap, gap),
            padding=padding,
            justify=line.justify,
            scroll=(line.scrolls, scrolls),
        )
        props_up = [
            i for i in block.items if i.height >= self._breadth(block) and not self._slack(i)
        ]
        if block.arrange in (Arrange.ROW, Arrange.WRAP) or isinstance(props.width, Hug):
            self._pushing.update(block.items)
        for item, slot, own in zip(block.items, line.slots, placed, strict=True):
            fills_screen = is_screen and isinstance(own.height, Fill) and not block.is_line
            self._add(
                item,
                replace(own, centres_text=case.centred and self.survey.kind(item) == "text"),
                slot.px,
                is_screen=fills_screen and item.role != "content",
                has_bars=has_bars and fills_screen,
                is_propped=isinstance(own.height, Fill) and block.is_line and bool(props_up),
            )

    def _at_least(self, padding: int, covered: int) -> Length:
        fluid = self.sizer.down(padding)
        return (
            Length(padding)
            if covered and fluid.at(self.across.page) < covered + 16 * self.dp
            else fluid
        )

    def _is_ragged(self, column: Block) -> bool:
        left, right = column.room
        return all(item.width < right - left for item in column.items)

    @staticmethod
    def _extent(block: Block) -> tuple[int, int]:
        return min(i.box[1] for i in block.items), max(i.box[3] for i in block.items)

    def _breadth(self, block: Block) -> int:
        top, bottom = self._extent(block)
        return bottom - top

    def _spills(self, block: Block) -> bool:
        return self._extent(block)[1] > block.box[3]

    def _slack(self, block: Block) -> bool:
        """Whether it is taller than its contents need, so that the rest is no padding."""
        if not block.items:
            return not (self.survey.text(block) or self.survey.is_picture(block))
        top, bottom = self._extent(block)
        return block.box[3] - bottom > max(1.25 * (top - block.box[1]), 24 * self.dp) + 24 * self.dp

    def _padding(self, block: Block, is_screen: bool, is_propped: bool) -> tuple[int, int, float]:
        """Above and below its items, and its least height."""
        first, last = self._extent(block)
        top, bottom = max(0, first - block.box[1]), max(0, block.box[3] - last)
        if top + bottom > block.height:  # Its items lie outside it.
            return 0, 0, 0
        if not self._slack(block):
            return top, bottom, 0
        minimum: float = block.height
        if is_propped or (is_screen and block.height <= _SCREEN_DP * self.dp):
            minimum = 0
        elif not self.is_home:
            is_banner = self.survey.is_picture(block) or bool(block.overlays)
            is_small = block.height <= _BANNER_DP * self.dp / 2
            minimum = min(minimum, _BANNER_DP * self.dp) if is_banner or is_small else 0
        return (
            top,
            min(top, round(TIGHT_DP * self.dp)) if top else min(bottom, round(16 * self.dp)),
            minimum,
        )

    # Down the page.

    def _down(
        self, block: Block, case: Case, line: Line, is_screen: bool
    ) -> tuple[Length, list[Props]]:
        """The gap between lines, and each item's place."""
        placed = [
            Props(slot.width, Hug(), (slot.margin[0], ZERO, slot.margin[1], ZERO), (slot.align, 0))
            for slot in line.slots
        ]
        if not block.is_line:
            return self._as_column(block, placed, is_screen)
        is_kept = line.arrange is block.arrange and line.columns in (1, block.columns)
        if is_kept and (line.arrange is not Arrange.GRID or case.option is Option.KEEP):
            return self._as_lines(block, placed)
        gaps = [gap for gap in block.gaps(Axis.X) if gap >= 0]
        is_light = self._breadth(block) <= TIGHT_DP * self.dp
        maximum = (12 if is_light else 32) * self.dp
        are_panels = all(map(self.survey.is_painted, block.items))
        gap = min(maximum, max(min(gaps, default=maximum), 0 if are_panels else maximum / 2))
        if block.role != "main" and any(item.role == "sidebar" for item in block.items):
            gap = min(gap, min(gaps, default=0))
        if line.arrange is Arrange.WRAP:
            placed = [own.on(Axis.Y, align=0.5 * is_light) for own in placed]
        elif line.arrange is Arrange.GRID:
            placed = [
                own.on(Axis.Y, size=Fill()) if self._is_panel(item) else own
                for item, own in zip(block.items, placed, strict=True)
            ]
        return Length(gap), placed

    def _is_panel(self, item: Block) -> bool:
        """Whether it should be as tall as its row."""
        if item.items:
            return self.survey.is_painted(item) or item.role in ("sidebar", "main")
        return False

    def _as_column(
        self, block: Block, placed: list[Props], is_screen: bool
    ) -> tuple[Length, list[Props]]:
        items, gaps = block.items, block.gaps(Axis.Y)
        gap = max(0, min(gaps, default=0))
        top = max(block.box[1], self._extent(block)[0])
        above = [items[0].box[1] - top, *(each - gap for each in gaps)]
        tops: list[Length | None] = [self.sizer.down(each) for each in above]
        bottoms = [ZERO] * len(items)
        reach = items[0].box[3]
        for place, (upper, lower) in enumerate(pairwise(items), start=1):
            is_tangled = gaps[place - 1] < -2 or reach > upper.box[3]
            if gaps[place - 1] < -2 and self._lies_on_padding(upper, lower):
                tops[place] = Length(above[place])
            elif is_tangled and not self.is_home and any(map(self.survey.words, (upper, lower))):
                apart = max(lower.box[1] - reach, 16 * self.dp * (lower.box[1] < reach))
                tops[place] = self.sizer.down(max(0, apart - gap))
            reach = max(reach, lower.box[3])
        end = min(reach, block.box[3]) if self.is_home or reach == items[-1].box[3] else 0
        if end and self.survey.kind(block) != "list" and block.role != "content":
            bottoms[-1] = self.sizer.down(end - items[-1].box[3])
        tall = self._takes_height(block) if is_screen else None
        if is_screen and tall is None and (spring := self._spring(block)):
            is_long = block.height > _SCREEN_DP * self.dp
            tops[spring], bottoms[spring - 1] = None, self.sizer.down(above[spring] * is_long)
        return self.sizer.down(gap), [
            own.on(Axis.Y, margin=(top, bottom), size=Fill() if item is tall else None)
            for item, own, top, bottom in zip(items, placed, tops, bottoms, strict=True)
        ]

    def _lies_on_padding(self, upper: Block, lower: Block) -> bool:
        """Whether one lies only on the other's padding, which must then stay deep enough for it."""
        depth = upper.box[3] - lower.box[1]
        for side, (host, guest) in enumerate(((lower, upper), (upper, lower))):
            if host.items and not host.is_free and depth <= guest.height + 2 * TIGHT_DP * self.dp:
                top, bottom = self._extent(host)
                padding = host.box[3] - bottom if side else top - host.box[1]
                if depth <= padding and not (side and self._slack(host)):
                    self._covered[host][side] = depth
                    return True
        return False

    def _takes_height(self, screen: Block) -> Block | None:
        """The item that grows with a taller device."""
        stated = (i for i in screen.items if i.role == "content" or i.box == screen.box)
        stretched = (i for i in screen.items if self.survey.stretches(i, Axis.Y))
        return None if self._slack(screen) else next(stated, None) or next(stretched, None)

    def _spring(self, screen: Block) -> int | None:
        """The first item that keeps to the bottom of a taller device."""
        if self._slack(screen):
            return None
        pinned = [self.survey.intent(item).down == (1, 1) for item in screen.items]
        if True in pinned:
            return pinned.index(True)
        gaps = screen.gaps(Axis.Y)
        is_screen = self.survey.is_phone and screen.height <= _SCREEN_DP * self.dp
        is_clear = is_screen and max(gaps, default=0) > 2 * TIGHT_DP * self.dp
        return gaps.index(max(gaps)) + 1 if is_clear else None

    def _as_lines(self, block: Block, placed: list[Props]) -> tuple[Length, list[Props]]:
        lines = list(_lines(block))
        extents = [(min(i.box[1] for i in line), max(i.box[3] for i in line)) for line in lines]
        gaps = [below[0] - above[1] for above, below in pairwise(extents)]
        gap = max(0, min(gaps, default=min(block.gaps(Axis.X))))
        # What sticks out of the block, or lies further down than the gap says, has a margin.
        tops = [max(extents[0][0], block.box[1]), *(above[1] + gap for above in extents[:-1])]
        bottoms = [*(each[1] for each in extents[:-1]), min(extents[-1][1], block.box[3])]
        rooms = [(t, b) for line, t, b in zip(lines, tops, bottoms, strict=True) for _ in line]
        own = zip(block.items, placed, rooms, strict=True)
        is_centred = _is_centred(block.items, rooms)
        placed = [self._in_line(item, props, room, is_centred) for item, props, room in own]
        return (Length(gap) if block.arrange is not Arrange.ROW else ZERO), placed

    def _in_line(self, item: Block, props: Props, room: tuple[int, int], is_centred: bool) -> Props:
        above, below = item.box[1] - room[0], room[1] - item.box[3]
        if not (above or below) and self._is_panel(item):
            return props.on(Axis.Y, size=Fill())
        if min(above, below) < 0:
            return props.on(Axis.Y, margin=(Length(above), Length(min(0, below))))
        if abs(above - below) <= 2 and (is_centred or above > 2):
            margin = Length(max(0, above - below)), Length(max(0, below - above))
            return props.on(Axis.Y, margin=margin, align=0.5)
        if below <= 2 < above and (
            below or any(each.box[1] == room[0] for each in item.peers or [])
        ):
            return props.on(Axis.Y, margin=(ZERO, Length(below)), align=1)
        return props.on(Axis.Y, margin=(self.sizer.down(above), ZERO))

    # Overlays and leaves.

    def _add_overlay(self, overlay: Block, host: Block, width: float) -> None:
        slot = overlaid(overlay, host, width, self.across)
        props = Props().on(Axis.X, size=slot.width, margin=slot.margin, align=slot.align)
        above, below = overlay.box[1] - host.box[1], host.box[3] - overlay.box[3]
        is_backdrop = overlay.height >= 0.8 * host.height and not self.survey.words(overlay)
        if host.scales:
            align, pins = _in_proportion(above, below)
            share: Sizing = Share(round(overlay.height / max(1, host.height), 6))
            is_speck = 4 * overlay.height < host.height and not self.survey.text(overlay)
            if is_speck and overlay.width and overlay.height:  # A backdrop may change its shape.
                share = Ratio(overlay.width / overlay.height)
            props = props.on(Axis.Y, size=share, align=align, margin=(Length(pins[0]), ZERO))
        elif self.survey.stretches(overlay, Axis.Y) or (
            is_backdrop and isinstance(slot.width, Fill)
        ):
            props = props.on(
                Axis.Y, size=Fill(), margin=(self.sizer.down(above), self.sizer.down(below))
            )
        else:
            near = 1.5 * TIGHT_DP * self.dp
            align, pins = _pinned(above, below, self.survey.intent(overlay).down, near)
            margin = self.sizer.down(pins[0]), self.sizer.down(pins[1])
            props = props.on(Axis.Y, align=align, margin=margin)
        self._add(overlay, props, slot.px)

    def _leaf(self, block: Block, props: Props, width: float) -> Props:
        text = self.survey.text(block)
        if isinstance(props.height, Share | Ratio):
            is_single = text and text.drawn_lines <= len(text.paragraphs)
            return replace(props, lines="single" if is_single else "wrap")
        if text and self.survey.kind(block) not in ("input", "toggle"):
            return self._text(block, text, props, width)
        if isinstance(props.height, Fill):
            return props
        view = self.survey.view(block)
        is_round = (
            view and view.style and 2 * min(view.style.radius) >= max(block.width, block.height)
        )
        keeps_ratio = (self.survey.is_picture(block) or is_round) and block.width and block.height
        is_strip = block.width >= 40 * block.height
        if keeps_ratio and not is_strip and not isinstance(props.width, Fixed):
            return replace(props, height=Ratio(block.width / block.height))
        return replace(props, height=Fixed(Length(block.height)))

    def _text(self, block: Block, text: TextMetrics, props: Props, width: float) -> Props:
        size = self.sizer.type_size(block)
        at_least = size.at(self.across.page) if size else text.font_size
        if text.longest_word(at_least) > width + 1 and not self.is_home and size:
            fitting = at_least * max(1, width - text.padding[0]) / text.longest_word(at_least)
            size = Length(max(_MIN_TYPE_DP * self.dp, int(fitting)))
        natural, breaks = text.unbroken(), len(text.paragraphs)
        is_one_line = text.drawn_lines <= breaks or self.survey.kind(block) == "button"
        fits = block.width <= width + 0.5
        lines, own = props.lines, props.width
        if is_one_line and natural >= block.width + 1:
            # It ran past its box in the design, or was cut short there.
            is_label = text.is_label or natural < 1.1 * block.width
            lines = (
                "single"
                if is_label and fits
                else "wrap"
                if is_label and not self.is_home
                else "cut"
            )
        elif (
            is_one_line
            and text.is_short
            and fits
            and (isinstance(own, Hug) or natural > block.width)
        ):
            lines = "single"
        if isinstance(own, Hug) and fits and (self.is_home or not size):
            is_exact = abs(natural - block.width) < (0.25 if block in self._pushing else 1)
            own = Hug(
                0
                if is_exact or natural > block.width or (size and natural > block.width - 1)
                else block.width
            )
        if isinstance(own, Hug) and not fits and abs(natural - block.width) >= 1:
            own = Fill(max=block.width)
        wraps = lines == "wrap" and natural >= block.width + 1
        drawn = text.height(text.lines(block.width) if wraps else breaks)
        height: Sizing = Hug()
        if drawn > block.height + 0.01 and self.is_home:
            height = Fixed(Length(block.height))
        elif drawn < block.height - 0.01 and (self.is_home or not wraps):
            height = Hug(block.height)
        return replace(props, width=own, height=height, lines=lines, type_size=size)


def _lines(block: Block) -> Iterator[list[Block]]:
    if block.arrange is not Arrange.WRAP:
        count = block.per_line
        yield from (block.items[at : at + count] for at in range(0, len(block.items), count))
        return
    line: list[Block] = []
    for item in block.items:
        if line and item.box[0] < line[-1].box[2] - 2 and item.box[1] > line[-1].box[1]:
            yield line
            line = []
        line.append(item)
    yield line


def _is_centred(items: Sequence[Block], rooms: Sequence[tuple[int, int]]) -> bool:
    sides = [
        (i.box[1] - top, bottom - i.box[3]) for i, (top, bottom) in zip(items, rooms, strict=True)
    ]
    short = [abs(above - below) <= 2 for above, below in sides if above + below > 2]
    return 2 * sum(short) > len(short)
