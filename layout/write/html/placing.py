"""One variant's rows and columns as CSS declarations."""

from __future__ import annotations

import re

from layout.base.geometry import Axis
from layout.design.scene import SCREEN
from layout.model import Variant
from layout.structure.flex import Flex, Item, Overlay, Setting, Sizing
from layout.structure.groups import Group, Node
from layout.structure.lengths import ZERO, Length
from layout.structure.plan import Plans
from layout.write.html import paint
from layout.write.html.paint import Declarations, number

_SIDES = (("left", "right"), ("top", "bottom"))
_FLEX_WORDS = {"start": "flex-start", "end": "flex-end"}
_CLOCKWISE = (1, 2, 3, 0)


def placements(plans: Plans, variant: Variant) -> dict[Node, Declarations]:
    return _Placer(plans, variant).page()


class _Placer:
    def __init__(self, plans: Plans, variant: Variant) -> None:
        self.plans, self.variant, self.design = plans, variant, plans.layout.design
        self.found: dict[Node, Declarations] = {}
        self.follows_page = False

    def page(self) -> dict[Node, Declarations]:
        page = self.plans.of(self.variant)
        main = self.found[SCREEN] = {}
        self._add_inside(page)
        height = "100dvh"
        inside = page.inside
        if inside and len(inside.items) == 1 and inside.items[0].size[1] == page.size[1]:
            inside = inside.items[0].inside
        if self.variant.min_height and (self.follows_page or not (inside and inside.snug)):
            height = f"max(100dvh, {self._px(self.variant.min_height)})"
        if self.follows_page:
            main["--page"], height = height, "var(--page)"
        main["height" if page.sizing[1] == Sizing.FIXED else "min-height"] = height
        edges = [edge for view in self.design.views for edge in view.box[::2]]
        if (
            not self.design.flows
            or min(edges, default=0) < 0
            or max(edges, default=0) > self.design.size[0]
        ):
            main["overflow-x"] = "clip"
        return self.found

    def _px(self, px: float) -> str:
        return paint.px(px, self.design.density)

    def _length(self, length: Length, whole: Length = ZERO) -> str:
        """`whole` is what a percentage would mean here, if anything."""
        if length.fixed:
            return self._px(length.px)
        total = self._sum(length, whole)
        return total if _one_term(total) else f"calc({total})"

    def _sum(self, length: Length, whole: Length) -> str:
        share = length.share_of(whole)
        if share is not None:
            terms, rest = [(100 * share, "%")], (length - whole * share).px
        else:
            terms, rest = [(100 * length.width, "cqw"), (length.height, "var(--page)")], length.px
            for (name, first, second), weight in length.bends:
                terms.append(
                    (weight, f"{name}({self._sum(first, whole)}, {self._sum(second, whole)})")
                )
        parts = []
        for weight, unit in sorted(
            [*terms, (rest / self.design.density, "px")], key=lambda t: t[0] < 0
        ):
            digits = number(abs(weight), 2 if unit == "px" else 5 if "(" in unit else 3)
            if digits != "0":
                self.follows_page |= unit.startswith("var")
                term = (
                    digits + unit if "(" not in unit else f"{digits} * {unit}".removeprefix("1 * ")
                )
                parts += ["+-"[weight < 0], term]
        if parts[:1] == ["-"]:
            parts[:2] = ["+", ("-" if parts[1][0].isdigit() else "-1 * ") + parts[1]]
        return " ".join(parts[1:]) or "0px"

    def _add_inside(self, item: Item) -> None:
        declared, flex = self.found[item.node], item.inside
        if flex is None:
            declared |= self._lettering(item)
            return
        if flex.items:
            declared |= self._container(flex)
        if flex.overlays:
            declared.setdefault("position", "relative")
        if isinstance(item.node, int) and item.node != SCREEN:
            view = self.design.views[item.node]
            if view.kind == "list" and any(flex.spills):
                declared["overflow"] = "auto"
            elif view.style and view.style.clips:
                declared["overflow"] = "hidden"
        written = self._written_order(item.node)
        in_order = [each.node for each in flex.items] == list(written)
        for place, each in enumerate(flex.items):
            self.found[each.node] = self._item(each, flex)
            self.found[each.node] |= {} if in_order else {"order": str(place)}
            self._add_inside(each)
        for overlay in flex.overlays:
            self.found[overlay.item.node] = self._overlay(overlay, item)
            self._add_inside(overlay.item)

    def _written_order(self, node: Node) -> tuple[Node, ...]:
        group = node if isinstance(node, Group) else self.plans.structure.contents[node].flow
        return group.items if group else ()

    def _container(self, flex: Flex) -> Declarations:
        declared = {"display": "grid" if flex.kind == "grid" else "flex"}
        if flex.kind == "grid":
            width = "1fr" if flex.column_width is None else self._px(flex.column_width)
            declared["grid-template-columns"] = f"repeat({flex.columns}, {width})"
        elif flex.kind == "flow":
            declared["flex-wrap"] = "wrap"
        elif flex.kind == "column":
            declared["flex-direction"] = "column"
        if flex.kind in ("grid", "flow") and not flex.fills[1]:
            declared["align-content"] = "start"
        if flex.justify != "start":
            declared["justify-content"] = _FLEX_WORDS.get(flex.justify, flex.justify)
        if flex.align != "stretch":
            declared["align-items"] = _FLEX_WORDS.get(flex.align, flex.align)
        gaps = {"row": flex.gap[:1], "column": flex.gap[1:]}.get(flex.kind, flex.gap[::-1])
        if any(gaps):
            declared["gap"] = " ".join(dict.fromkeys(map(self._px, gaps)))
        padding = paint.shorthand([self._length(flex.padding[side]) for side in _CLOCKWISE])
        return declared | ({"padding": padding} if padding != "0" else {})

    def _item(self, item: Item, flex: Flex) -> Declarations:
        declared: Declarations = {}
        whole = ZERO if flex.kind == "grid" else flex.room[0]
        for axis in Axis:
            if item.sizing[axis] == Sizing.SHARE and (grow := self._share(item, flex, axis)):
                declared["flex"] = grow
            else:
                declared |= self._size(item, axis, ZERO if axis else whole)
        if flex.kind == "grid" and not item.inside and item.setting is None:
            declared["width"] = "100%"  # Pictures and fields don't stretch by themselves.
        if item.align:
            declared["align-self"] = _FLEX_WORDS.get(item.align, item.align)
        sides = [
            "auto" if margin is None else self._length(margin, ZERO if side % 2 else whole)
            for side, margin in enumerate(item.margin)
        ]
        margin = paint.shorthand([sides[side] for side in _CLOCKWISE])
        return declared | ({"margin": margin} if margin != "0" else {})

    def _share(self, item: Item, flex: Flex, axis: Axis) -> str | None:
        """None where `flex` would miss: it shares out only what the items' padding leaves."""
        sharing = [each for each in flex.items if each.sizing[axis] == Sizing.SHARE]
        if len(sharing) == 1:
            pushes = item.inside and not item.inside.spills[axis]
            return "1" if axis == Axis.X else "1 0 auto" if pushes else "1 1 0"
        paddings = [self._padding(each, axis) * (1 / each.weight) for each in sharing]
        if not all(each.near(paddings[0], 0.5) for each in paddings):
            return None
        return number(item.weight, 3) + " 1 0" * axis

    def _padding(self, item: Item, axis: Axis) -> Length:
        if item.inside:
            return item.inside.padding[axis] + item.inside.padding[axis + 2]
        view = self.design.views[item.node] if isinstance(item.node, int) else None
        edges = view.style.padding if view and view.style and view.text else (0, 0, 0, 0)
        return Length(edges[axis] + edges[axis + 2])

    def _size(self, item: Item, axis: Axis, whole: Length) -> Declarations:
        match item.sizing[axis]:
            case Sizing.FIXED | Sizing.SHARE:
                return {axis.dimension: self._length(item.size[axis], whole)}
            case Sizing.LEAST:
                return {f"min-{axis.dimension}": self._length(item.size[axis], whole)}
            case Sizing.RATIO:
                return {"aspect-ratio": paint.ratio(item.ratio)}
        return {}

    def _overlay(self, overlay: Overlay, container: Item) -> Declarations:
        declared = {"position": "absolute"}
        for axis in Axis:
            whole = container.size[axis]
            declared[_SIDES[axis][overlay.sides[axis]]] = self._length(overlay.offsets[axis], whole)
            declared |= self._size(overlay.item, axis, whole)
        if overlay.item.inside and "width" not in declared:
            declared["width"] = "max-content"
        return declared

    def _lettering(self, item: Item) -> Declarations:
        if not item.setting or not isinstance(item.node, int):
            return {}
        text = self.design.views[item.node].text or ""
        keeps_spaces = bool(re.search(r"^ | {3}|\t", text, re.MULTILINE))
        if item.setting in (Setting.LABEL, Setting.CUT):
            declared = {"white-space": "pre" if keeps_spaces else "nowrap"}
        else:
            declared = {"white-space": "pre-wrap"} if keeps_spaces else {}
        if item.smaller:
            declared["font-size"] = self._px(item.smaller.font_size)
            declared["line-height"] = self._px(item.smaller.line_height)
        if item.setting == Setting.CUT:
            declared |= {"overflow": "hidden", "text-overflow": "ellipsis"}
        return declared


def _one_term(total: str) -> bool:
    """Whether no operator stands outside all brackets."""
    depth = 0
    for character in total:
        depth += (character == "(") - (character == ")")
        if character == " " and not depth:
            return False
    return True
