"""The tree's properties in one band, as CSS declarations."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import MENU_BUTTON_DP, Arrange, Fill, Fixed, Hug, Node, Props, Ratio, Share
from layout.write.html import paint
from layout.write.html.paint import Declarations, number

_SIDES = (("left", "right"), ("top", "bottom"))
_CLOCKWISE = (1, 2, 3, 0)
_ALIGNMENTS: dict[float, str] = {0: "start", 0.5: "center", 1: "end"}
_JUSTIFIED = {"center": "center", "end": "flex-end", "between": "space-between"}
_REPLACED = ("image", "input", "button", "toggle")
"""These do not stretch by themselves."""


class Placer:
    def __init__(self, layout: Layout, band: Size) -> None:
        self.layout, self.design, self.band = layout, layout.design, band
        self.found: dict[Node, Declarations] = {}
        self.buttons: dict[Node, Declarations] = {}
        """For each node that is a menu in this band, the place of its button."""
        self._follows_height = False
        self._add_page(layout.tree)

    def _add_page(self, page: Node) -> None:
        self._add(page, {})
        main, own = self.found[page], page.at(self.band).height
        least = own.least if isinstance(own, Hug | Fill) else 0
        height = f"max(100dvh, {self._px(least)})" if least else "100dvh"
        if self._follows_height:
            main["--page"], height = height, "var(--page)"
        main["height" if isinstance(own, Fill) else "min-height"] = height
        main["overflow-x"] = "clip"

    def _px(self, px: float) -> str:
        return paint.px(px, self.design.density)

    def _length(self, length: Length, percent: float = 0) -> str:
        if length.is_fixed and not percent:
            return self._px(length.px)
        is_clamped = math.isfinite(length.least)
        self._follows_height |= length.follows_height
        terms = [
            (100 * percent, "%", 4),
            # Unlike `vw`, `cqw` leaves out a scroll bar.
            (100 * length.vw, "vw" if is_clamped else "cqw", 3),
            (length.vh, " * var(--page)", 5),
            (length.px / self.design.density, "px", 2),
        ]
        written = [
            number(n, digits) + unit for n, unit, digits in terms if number(n, digits) != "0"
        ]
        written.sort(key=lambda term: term.startswith("-"))
        total = re.sub(r"(?<![\d.])1 \* ", "", " + ".join(written).replace("+ -", "- ")) or "0px"
        if is_clamped and not percent:
            least, most = (
                f"{number(px / self.design.density)}px" for px in (length.least, length.most)
            )
            return f"clamp({least}, {total}, {most})"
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
        props = node.at(self.band)
        if props.order:
            place["order"] = str(props.order)
        if props.arrange is Arrange.MENU and props.visible:
            side = self._px(MENU_BUTTON_DP * self.design.density)
            self.buttons[node], place = place | {"width": side, "height": side}, {}
        declared = self.found[node] = place
        if any(props.offset):
            if place.get("position") == "absolute":
                declared["transform"] = f"translate({', '.join(map(self._length, props.offset))})"
            else:
                moves = zip(("left", "top"), props.offset, strict=True)
                declared |= {"position": "relative"} | {
                    s: self._length(by) for s, by in moves if by
                }
        if node.overlays:
            declared.setdefault("position", "relative")
        declared |= self._contents(node, props) if node.children else self._lettering(node, props)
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
        elif props.arrange is Arrange.WRAP:
            declared["flex-wrap"] = "wrap"
        elif props.main == Axis.Y:
            declared["flex-direction"] = "column"
        if props.main is None and props.height != Hug():
            declared["align-content"] = "start"
        if props.justify != "start":
            declared["justify-content"] = _JUSTIFIED[props.justify]
        places = [self._item(child, node, props) for child in node.children]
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
            declared["padding"] = paint.shorthand(
                [self._length(props.padding[s]) for s in _CLOCKWISE]
            )
        for child, place in zip(node.children, places, strict=True):
            self._add(child, place)
        return declared

    def _item(self, node: Node, parent: Node, around: Props) -> Declarations:
        props = node.at(self.band)
        margins = ["auto" if side is None else self._length(side) for side in props.margin]
        declared = self._size(props, Axis.X) | self._size(props, Axis.Y)
        width, bias = props.width, props.align[0]
        if around.arrange is Arrange.ROW:
            declared |= {"flex": self._share(node, parent)} if isinstance(width, Fill) else {}
        elif around.arrange is Arrange.WRAP:
            if isinstance(width, Fill):
                declared["width"] = declared.pop("max-width", "100%")
            if not isinstance(width, Fixed) and props.lines == "wrap":
                declared["max-width"] = "100%"
        else:
            is_limited = not isinstance(width, Fill) or math.isfinite(width.most)
            if isinstance(width, Fill) and (
                (is_limited and bias) or self._is_replaced(node, props)
            ):
                declared["width"] = self._less(props.margin[::2])
                if is_limited and bias == 0.5 and margins[0] == margins[2]:
                    margins[0] = margins[2] = "0"
            if is_limited and (bias or not isinstance(width, Fill | Fixed)):
                name = "justify-self" if around.arrange is Arrange.GRID else "align-self"
                declared[name] = _ALIGNMENTS.get(bias, "start")
            if is_limited and bias not in _ALIGNMENTS:
                own = (
                    Length(width.most)
                    if isinstance(width, Fill)
                    else getattr(width, "length", ZERO)
                )
                margins[0] = f"max(0px, {self._length(own * -bias, bias).removeprefix('calc')})"
        if around.main == Axis.Y and isinstance(props.height, Fill):
            declared["flex"] = number(props.height.weight) + (
                " 1 0px" if props.scroll[1] else " 0 auto"
            )
        elif around.main != Axis.Y and not isinstance(props.height, Fill):
            declared["align-self"] = _ALIGNMENTS.get(props.align[1], "start")
        margin = paint.shorthand([margins[side] for side in _CLOCKWISE])
        return declared | ({"margin": margin} if margin != "0" else {})

    def _is_replaced(self, node: Node, props: Props) -> bool:
        is_widget = node.view is not None and self.design.views[node.view].kind in _REPLACED
        return is_widget or isinstance(props.height, Ratio)

    def _size(self, props: Props, axis: Axis) -> Declarations:
        name = axis.dimension
        match props.size(axis):
            case Fixed(length):
                return {name: self._length(length)}
            case Share(value):
                return {name: self._length(ZERO, value)}
            case Ratio(value):
                return {"aspect-ratio": paint.ratio(value)}
            case Hug(least):
                return {f"min-{name}": self._px(least)} if least else {}
            case Fill(_, least, most):
                limits = {f"min-{name}": least, f"max-{name}": most}
                return {key: self._px(px) for key, px in limits.items() if 0 < px < math.inf}

    def _share(self, node: Node, row: Node) -> str:
        """Flexbox shares out only what padding leaves, so unequal padding hides in a basis."""
        weights, floors = {}, set()
        for child in (node, *row.items(self.band)):
            if isinstance(width := child.at(self.band).width, Fill):
                weights[child] = width.weight
                floors.add(round(self._padding(child) / width.weight, 5))
        if len(weights) == 1:
            return "1"
        weight = number(weights[node], 4)
        return weight if len(floors) == 1 else f"{weight} 1 {self._px(max(floors) * weights[node])}"

    def _padding(self, node: Node) -> float:
        if node.children:
            sides = node.at(self.band).padding[::2]
            return sum(side.px if side.is_fixed else side.most for side in sides)
        text = None if node.view is None else self.layout.texts.get(node.view)
        return text.padding[0] if text else 0

    # Overlays and texts.

    def _overlay(self, node: Node) -> Declarations:
        props, declared, shifts = node.at(self.band), {"position": "absolute"}, ["0", "0"]
        for axis, (near, far) in zip(Axis, _SIDES, strict=True):
            size, bias = props.size(axis), props.align[axis]
            before, after = (side or ZERO for side in props.margin[axis::2])
            declared |= self._size(props, axis)
            if isinstance(size, Fill):
                declared[axis.dimension] = self._less((before, after))
            elif isinstance(size, Hug) and axis == Axis.X:
                declared["width"] = "max-content"
                declared |= (
                    {"max-width": self._less((before, after))} if props.lines == "wrap" else {}
                )
            if isinstance(size, Share):
                declared[near] = self._length(before, bias * (1 - size.value))
            elif bias == 0 or (isinstance(size, Fill) and math.isinf(size.most)):
                declared[near] = self._length(before)
            elif bias == 1:
                declared[far] = self._length(after)
            else:
                declared[near] = self._length(before * (1 - bias) - after * bias, bias)
                shifts[axis] = self._length(ZERO, -bias)
        return declared | ({"translate": " ".join(shifts)} if shifts != ["0", "0"] else {})

    def _lettering(self, node: Node, props: Props) -> Declarations:
        if node.view is None or not (text := self.layout.texts.get(node.view)):
            return {}
        keeps_spaces = bool(re.search(r"^ |  |\t", text.view.text or "", re.MULTILINE))
        if props.lines == "wrap":
            declared = {"white-space": "pre-wrap"} if keeps_spaces else {}
        else:
            declared = {"white-space": "pre" if keeps_spaces else "nowrap"}
        if props.lines == "cut":
            declared |= {"overflow": "hidden", "text-overflow": "ellipsis"}
        if props.type_size:
            declared["font-size"] = self._length(props.type_size)
            declared["line-height"] = number(text.line_height / text.font_size, 5)
        return declared | ({"text-align": "center"} if props.centres_text else {})
