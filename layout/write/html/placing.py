"""The tree's properties in one band, as CSS declarations."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import (
    MENU_BUTTON_DP,
    Arrange,
    Fill,
    Fixed,
    Flex,
    Hug,
    Node,
    Props,
    Ratio,
    Share,
)
from layout.tree.text import TextMetrics
from layout.write.html import paint
from layout.write.html.paint import Declarations, number
from layout.write.html.room import Room
from layout.write.html.values import DIRECTION, LABEL_WIDTH, REM, rem
from layout.write.meaning import CONTROLS, ENTRIES, Meanings, Role

_SIDES = (("left", "right"), ("top", "bottom"))
_CLOCKWISE = (1, 2, 3, 0)
_ALIGNMENTS: dict[float, str] = {0: "start", 0.5: "center", 1: "end"}
_JUSTIFIED = {"center": "center", "end": "flex-end", "between": "space-between"}
_READABLE_DP = 64
"""A column of text that gives way to its neighbours keeps this much."""
_ROUGH, _EXACT = 0.5, 0.02
_ALLOWANCE_PX = 4
_TALLEST_DP = 1000


class Placer:
    def __init__(self, layout: Layout, meanings: Meanings, band: Size) -> None:
        self.layout, self.design, self.band = layout, layout.design, band
        self.meanings, self.room = meanings, Room(layout, meanings, band)
        self.props = self.room.props
        self.found: dict[Node, Declarations] = {}
        self.buttons: dict[Node, Declarations] = {}
        """For each node that is a menu in this band, the place of its button."""
        self.labels: set[Node] = set()
        """The texts that are as wide as their words."""
        self._follows_height = False
        self._add_page(layout.tree)

    def _add_page(self, page: Node) -> None:
        self._add(page, {})
        main, own = self.found[page], self.props[page].height
        minimum = own.min if isinstance(own, Hug | Fill) else 0
        height = f"max(100dvh, {self._px(minimum)})" if minimum else "100dvh"
        if self._follows_height:
            main["--page"], height = height, "var(--page)"
        main["height" if isinstance(own, Fill) else "min-height"] = height
        main["overflow-x"] = "clip"

    def _px(self, px: float) -> str:
        return paint.px(px, self.design.density)

    def _length(self, length: Length, percent: float = 0, *, in_rem: bool = False) -> str:
        unit, digits = ("rem", 4) if in_rem else ("px", 2)
        scale = self.design.density * (REM if in_rem else 1)
        if length.is_fixed and not percent:
            return rem(length.px / self.design.density) if in_rem else self._px(length.px)
        is_clamped = math.isfinite(length.min)
        self._follows_height |= length.follows_height
        terms = [
            (100 * percent, "%", 4),
            # Unlike `vw`, `cqw` leaves out a scroll bar.
            (100 * length.vw, "vw" if is_clamped else "cqw", 3),
            (length.vh, " * var(--page)", 5),
            (length.px / scale, unit, digits),
        ]
        written = [number(n, places) + of for n, of, places in terms if number(n, places) != "0"]
        written.sort(key=lambda term: term.startswith("-"))
        total = re.sub(r"(?<![\d.])1 \* ", "", " + ".join(written).replace("+ -", "- ")) or "0px"
        if is_clamped and not percent:
            minimum, maximum = (
                number(px / scale, digits) + unit for px in (length.min, length.max)
            )
            return f"clamp({minimum}, {total}, {maximum})"
        return f"calc({total})" if " " in total else total

    def _less(self, margins: Sequence[Length | None]) -> str:
        """The whole room, without these."""
        taken = [margin for margin in margins if margin]
        if all(margin.is_fixed for margin in taken):
            return self._length(sum(taken, ZERO) * -1, 1)
        if len(taken) == 2 and taken[0] == taken[1]:
            return f"calc(100% - 2 * {self._length(taken[0])})"
        return f"calc(100% - {' - '.join(map(self._length, taken))})"

    def _add(self, node: Node, place: Declarations) -> None:
        props = self.props[node]
        if props.order:
            place["order"] = str(props.order)
        if props.arrange is Arrange.MENU and props.visible:
            side = self._px(MENU_BUTTON_DP * self.design.density)
            place.pop("min-height", None)
            self.buttons[node] = place | {"flex": "none", "width": side, "height": side}
            place = {}
        declared = self.found[node] = place
        if any(props.offset):
            if place.get("position") == "absolute":
                across, down = map(self._length, props.offset)
                declared["transform"] = f"translate({_forwards(across)}, {down})"
            else:
                moves = zip(("left", "top"), props.offset, strict=True)
                declared["position"] = "relative"
                declared |= {side: self._length(by) for side, by in moves if by}
        if node.overlays:
            declared.setdefault("position", "relative")
        declared |= self._contents(node, props) if node.children else self._type(node, props)
        if any(props.scroll):
            declared["overflow"] = "auto" if props.scroll[1] else "auto hidden"
        if props.arrange is Arrange.MENU or not props.visible:
            declared["display"] = "none"
        for overlay in node.overlays:
            self._add(overlay, self._overlay(overlay))

    # Containers and their items.

    def _contents(self, node: Node, props: Props) -> Declarations:
        declared = {"display": "grid" if props.arrange is Arrange.GRID else "flex"}
        if props.arrange is Arrange.GRID:
            declared["grid-template-columns"] = f"repeat({props.columns}, minmax(0, 1fr))"
        elif props.arrange is Arrange.WRAP or self._may_wrap(node):
            declared["flex-wrap"] = "wrap"
        elif props.main == Axis.Y:
            declared["flex-direction"] = "column"
        if props.main is None and props.height != Hug():
            declared["align-content"] = "start"
        if props.justify != "start":
            declared["justify-content"] = _JUSTIFIED[props.justify]
        places = self._items(node, props)
        for name in ("align", "justify"):
            usual = Counter(place.get(f"{name}-self") for place in places).most_common(1)[0][0]
            for place in places if usual else ():
                if place.setdefault(f"{name}-self", "stretch") == usual:
                    del place[f"{name}-self"]
            declared |= {f"{name}-items": usual} if usual else {}
        gaps = props.gap[::-1] if props.main is None else [props.gap[props.main]]
        if any(gaps) and (len(places) > 1 or props.columns > 1):
            declared["gap"] = " ".join(dict.fromkeys(map(self._length, gaps)))
        if any(props.padding):
            sides = [self._length(props.padding[side]) for side in _CLOCKWISE]
            declared["padding"] = paint.shorthand(sides)
        for child, place in zip(node.children, places, strict=True):
            self._add(child, place)
        return declared

    def _may_wrap(self, row: Node) -> bool:
        """A row of labels goes on to a second line if they grow."""
        props, room = self.props[row], self.room
        if props.arrange is not Arrange.ROW or any(props.scroll) or room.is_bounded(row):
            return False
        if self.meanings[row].role in (*CONTROLS, Role.ROW, Role.HEADER_ROW):
            return False
        items = row.items(self.band)
        if any(isinstance(self.props[item].width, Fill) for item in items):
            return False
        return sum(map(room.holds_text, items)) > 1 and room.is_roomy(row)

    def _items(self, node: Node, props: Props) -> list[Declarations]:
        places = {child: self._item(child, props) for child in node.children}
        if props.arrange is Arrange.ROW:
            self._share_row(node, places)
        elif props.arrange is Arrange.WRAP:
            for child in (each for each in places if not self.room.is_inside(each)):
                own = self.props[child]
                if isinstance(own.width, Fixed) or own.lines != "wrap":
                    places[child]["flex"] = "none"
        elif props.main == Axis.Y:
            self._share_column(node, places)
        return list(places.values())

    def _share_row(self, row: Node, places: dict[Node, Declarations]) -> None:
        room = self.room
        fills = {c: width for c in places if isinstance(width := self.props[c].width, Fill)}
        shown = [child for child in fills if self.props[child].visible]
        slack = _EXACT if any(map(room.is_tight, shown)) else _ROUGH
        weights = _whole(tuple(fills[c].weight for c in shown), round(room.widest(row), -1), slack)
        shares = dict(zip(shown, weights, strict=True))
        # Flexbox shares out only what padding leaves, so unequal padding hides in a basis.
        floors = {round(self._padding(child) / share, 5) for child, share in shares.items()}
        is_rigid = len(floors) > 1 or not room.surely_fits(row)
        has_labels = any(room.holds_text(child) for child in places if child not in fills)
        wraps = self._may_wrap(row)
        for child, place in places.items():
            if child in fills:
                share = shares.get(child, 1)
                basis = f" 1 {self._px(max(floors) * share)}" if len(floors) > 1 else ""
                place["flex"] = f"{share}{basis}"
                keeps = has_labels and room.holds_text(child) and room.is_roomy(row)
                minimum = max(_READABLE_DP * self.design.density, room.floor(child)) if keeps else 0
                place.setdefault(
                    "min-width", self._px(minimum * (minimum <= room.narrowest(child)))
                )
            elif is_rigid or (has_labels and not wraps and not room.holds_text(child)):
                place["flex"] = "none"

    def _share_column(self, column: Node, places: dict[Node, Declarations]) -> None:
        fills = {c: height for c in places if isinstance(height := self.props[c].height, Fill)}
        weights = _whole(tuple(fill.weight for fill in fills.values()), _TALLEST_DP, _ROUGH)
        for child, weight in zip(fills, weights, strict=True):
            places[child]["flex"] = (
                f"{weight} {'1 0px' if self.props[child].scroll[1] else '0 auto'}"
            )
        for child in places.keys() - fills if self.room.is_bounded(column) else ():
            places[child]["flex"] = "none"

    def _item(self, node: Node, around: Props) -> Declarations:
        props = self.props[node]
        margins = ["auto" if side is None else self._length(side) for side in props.margin]
        declared = self._size(node, Axis.X) | self._size(node, Axis.Y)
        width, bias = props.width, props.align[0]
        if around.arrange is Arrange.WRAP:
            if isinstance(width, Fill):
                declared["width"] = declared.pop("max-width", "100%")
                declared["max-width"] = "100%"
        elif around.arrange is not Arrange.ROW:
            is_limited = not isinstance(width, Fill) or math.isfinite(width.max)
            if isinstance(width, Fill) and ((is_limited and bias) or self._is_replaced(node)):
                declared["width"] = self._less(props.margin[::2])
                if is_limited and bias == 0.5 and margins[0] == margins[2]:
                    margins[0] = margins[2] = "0"
            if is_limited and (bias or not isinstance(width, Fill | Fixed)):
                name = "justify-self" if around.arrange is Arrange.GRID else "align-self"
                declared[name] = _ALIGNMENTS.get(bias, "start")
            if is_limited and bias not in _ALIGNMENTS:
                own = _stated(node.at(self.band))
                spare = self._length(own * -bias, bias, in_rem=self.room.holds_text(node))
                margins[0] = f"max(0px, {spare.removeprefix('calc')})"
            if (
                isinstance(width, Fixed)
                and self.room.holds_text(node)
                and self.room.is_inside(node)
            ):
                declared["max-width"] = "100%"
        if around.main != Axis.Y and not isinstance(props.height, Fill):
            declared["align-self"] = _ALIGNMENTS.get(props.align[1], "start")
        margin = paint.shorthand([margins[side] for side in _CLOCKWISE])
        return declared | ({"margin": margin} if margin != "0" else {})

    def _is_replaced(self, node: Node) -> bool:
        """Whether it does not stretch by itself."""
        meanings, parent = self.meanings, self.meanings.survey.parents[node]
        is_widget = meanings.survey.kind(node) == "image" or meanings[node].role in CONTROLS
        is_entry = meanings[parent].role in ENTRIES
        return (
            (is_widget and node.is_leaf) or is_entry or isinstance(self.props[node].height, Ratio)
        )

    def _size(self, node: Node, axis: Axis) -> Declarations:
        """A width that holds text grows with the reader's font."""
        name, in_rem = axis.dimension, axis == Axis.X and self.room.holds_text(node)
        match self.props[node].size(axis):
            case Fixed(length):
                return {name: self._length(length, in_rem=in_rem and length.is_fixed)}
            case Share(value):
                return {name: self._length(ZERO, value)}
            case Ratio(value):
                floor = {"min-height": "0"} if node.children or in_rem else {}
                return {"aspect-ratio": paint.ratio(value)} | floor
            case Hug(minimum) | Flex(_, _, minimum):
                return self._hugging(node, axis, minimum)
            case Fill(_, minimum, maximum):
                is_cell = self.meanings.survey.parents[node].role == "table row"
                narrowest = self._length(Length(minimum), in_rem=axis == Axis.X and is_cell)
                found = {f"min-{name}": narrowest} if minimum else {}
                if math.isfinite(maximum):
                    found[f"max-{name}"] = self._length(Length(maximum), in_rem=in_rem)
                return found

    def _hugging(self, node: Node, axis: Axis, minimum: float) -> Declarations:
        text = None if node.view is None or node.children else self.layout.texts.get(node.view)
        if text and axis == Axis.X:
            self.labels.add(node)
            if minimum and not self.props[node].type_size and minimum - text.unbroken() <= 1.05:
                return {"width": LABEL_WIDTH} if self._pushes(node) else {}
        return {f"min-{axis.dimension}": self._px(minimum)} if minimum else {}

    def _pushes(self, node: Node) -> bool:
        """Whether its width places something else, so that fractions of a px would add up."""
        for parent in self.meanings.survey.around(node):
            props = self.props[parent]
            if props.arrange in (Arrange.ROW, Arrange.WRAP) and len(parent.children) > 1:
                return True
            if not isinstance(props.width, Hug):
                break
        return False

    def _padding(self, node: Node) -> float:
        if node.children:
            sides = self.props[node].padding[::2]
            return sum(side.px if side.is_fixed else side.max for side in sides)
        text = None if node.view is None else self.layout.texts.get(node.view)
        return text.padding[0] if text else 0

    # Overlays and texts.

    def _overlay(self, node: Node) -> Declarations:
        props, declared, shifts = self.props[node], {"position": "absolute"}, ["0", "0"]
        for axis, (near, far) in zip(Axis, _SIDES, strict=True):
            size, bias = props.size(axis), props.align[axis]
            before, after = (side or ZERO for side in props.margin[axis::2])
            declared |= self._size(node, axis)
            if isinstance(size, Fill):
                declared[axis.dimension] = self._less((before, after))
            elif isinstance(size, Hug) and axis == Axis.X:
                self.labels.discard(node)
                declared["width"] = "max-content"
                if props.lines == "wrap" or self.room.can_wrap(node):
                    declared["max-width"] = self._less((before, after))
            if isinstance(size, Share):
                declared[near] = self._length(before, bias * (1 - size.value))
            elif bias == 0 or (isinstance(size, Fill) and math.isinf(size.max)):
                declared[near] = self._length(before)
            elif bias == 1:
                declared[far] = self._length(after)
            else:
                declared[near] = self._length(before * (1 - bias) - after * bias, bias)
                shifts[axis] = self._length(ZERO, -bias)
        moved = {"translate": f"{_forwards(shifts[0])} {shifts[1]}"}
        return declared | (moved if shifts != ["0", "0"] else {})

    def _line_breaks(self, node: Node, props: Props, text: TextMetrics) -> Declarations:
        """A label may wrap too, wherever that changes nothing until its words grow."""
        keeps_spaces = bool(re.search(r"^ |  |\t", text.view.text or "", re.MULTILINE))
        wrapping, room = {"white-space": "pre-wrap"} if keeps_spaces else {}, self.room
        lines = "single" if props.lines == "wrap" and room.could_break(node) else props.lines
        if lines == "wrap" or (lines == "single" and room.can_wrap(node, spare=1)):
            return wrapping
        if lines == "single":
            is_one_word = all(len(words) == 1 for words in text.paragraphs)
            if room.can_wrap(node) and not is_one_word:
                return wrapping
            if (over := room.overhang(node)) is not None:
                self.labels.discard(node)
                allowance = _ALLOWANCE_PX * (1 + round(over / self.design.density / _ALLOWANCE_PX))
                return wrapping | {
                    "width": "max-content",
                    "max-width": f"calc(100% + {allowance}px)",
                }
            if is_one_word:
                return wrapping | {"overflow-wrap": "normal"}
        return {"white-space": "pre" if keeps_spaces else "nowrap"}

    def _type(self, node: Node, props: Props) -> Declarations:
        if node.view is None or not (text := self.layout.texts.get(node.view)):
            return {}
        declared = self._line_breaks(node, props, text)
        if props.lines == "cut":
            declared |= {"overflow": "hidden", "text-overflow": "ellipsis"}
        if props.type_size:
            declared["font-size"] = self._length(props.type_size, in_rem=True)
            declared["line-height"] = number(text.line_height / text.font_size, 4)
        parent = self.meanings.survey.parents[node]
        is_caption = self.meanings[parent].role is Role.BUTTON and len(parent.children) == 1
        is_centred = props.centres_text or (
            is_caption and isinstance(props.width, Hug) and props.align[0] == 0.5
        )
        return declared | ({"text-align": "center"} if is_centred else {})


def _stated(props: Props) -> Length:
    """The width by which the room beside it is shared out."""
    if isinstance(props.width, Fill):
        return Length(props.width.max)
    return props.width.length if isinstance(props.width, Fixed) else ZERO


def _forwards(shift: str) -> str:
    """In the direction of reading."""
    return shift if shift == "0" else f"calc({shift.removeprefix('calc')} * {DIRECTION})"


@lru_cache(maxsize=1024)
def _whole(weights: tuple[float, ...], room: float, slack: float) -> list[int]:
    """The smallest whole numbers that share out the room as the weights do, to `slack` px."""
    shares = [weight / sum(weights) for weight in weights]
    room = room if 0 < room < math.inf else _TALLEST_DP
    for total in range(len(weights), 4 * round(room) + len(weights)):
        found = [max(1, round(share * total)) for share in shares]
        pairs = zip(found, shares, strict=True)
        if all(abs(whole / sum(found) - share) * room <= slack for whole, share in pairs):
            break
    return found
