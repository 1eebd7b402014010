"""A tree as text, for people to read."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from layout.base.geometry import Axis, Size, dp
from layout.design import Design
from layout.tree.anchored import Anchored
from layout.tree.lengths import Length
from layout.tree.nodes import Arrange, Fill, Fixed, Flex, Hug, Node, Props, Ratio, Share

_JUSTIFIED = {"center": "centred", "end": "at the end", "between": "spread from end to end"}


class Words:
    """Properties in plain words. Lengths are in dp."""

    def __init__(self, design: Design) -> None:
        self.design = design

    def name(self, node: Node) -> str:
        return f"({node.role or 'group'})" if node.view is None else self.design.views[node.view].id

    def band(self, start: Size) -> str:
        sides = zip(start, ("wide", "high"), strict=True)
        return " and ".join(f"from {self._dp(px)} dp {way}" for px, way in sides if px)

    def _dp(self, px: float) -> str:
        return dp(px, self.design.density)

    def length(self, length: Length) -> str:
        if length.is_fixed:
            return self._dp(length.px)
        if math.isfinite(length.min) and math.isfinite(length.max):
            return f"{self._dp(length.min)} to {self._dp(length.max)}"
        shares = zip((length.vw, length.vh), ("width", "height"), strict=True)
        terms = [f"{share:.0%} of the page's {side}" for share, side in shares if abs(share) > 1e-3]
        return " + ".join([*terms, self._dp(length.px)]).replace("+ -", "- ")

    def placing(self, props: Props, axis: Axis) -> list[str]:
        said = [self._size(props, axis)]
        for edge, margin in zip(axis.edges, props.margin[axis::2], strict=True):
            if margin is None:
                said.append(f"spare room at its {edge}")
            elif margin:
                said.append(f"{edge} margin {self.length(margin)}")
        if align := props.align[axis]:
            named = {0.5: "centred", 1: f"at the {axis.edges[1]}"}
            said.append(named.get(align, f"at {align:.0%} of the spare room"))
        if props.offset[axis]:
            said.append(f"moved by {self.length(props.offset[axis])}")
        return said

    def _size(self, props: Props, axis: Axis) -> str:
        match props.size(axis):
            case Fixed(length):
                return f"{axis.dimension} {self.length(length)}"
            case Hug(minimum):
                return f"hugs its {axis.dimension}" + f" from {self._dp(minimum)}" * bool(minimum)
            case Flex(_, grow):
                return f"{'grows' if grow else 'shrinks'} from its own {axis.dimension}"
            case Fill(_, minimum, maximum):
                limit = f" up to {self._dp(maximum)}" if math.isfinite(maximum) else ""
                return (
                    f"fills the {axis.dimension}"
                    + f" from {self._dp(minimum)}" * bool(minimum)
                    + limit
                )
            case Ratio(value):
                return "keeps {}:{}".format(
                    *Fraction(value).limit_denominator(32).as_integer_ratio()
                )
            case Share(value):
                return f"{value:.0%} of the {axis.dimension}"

    def arrangement(self, props: Props) -> list[str]:
        if isinstance(props.arrange, Anchored):
            return ["anchors"]
        said = [f"grid of {props.columns}" if props.arrange is Arrange.GRID else str(props.arrange)]
        if gaps := dict.fromkeys(self.length(gap) for gap in props.gap if gap):
            said.append(f"gap {' by '.join(gaps)}")
        if any(props.padding):
            sides = list(map(self.length, props.padding))
            said.append(f"padding {'/'.join(sides[:1] if len(set(sides)) == 1 else sides)}")
        said += filter(None, [_JUSTIFIED.get(props.justify)])
        ways = zip(props.scroll, ("sideways", "down"), strict=True)
        return said + [f"scrolls {way}" for scrolls, way in ways if scrolls]

    def all(self, node: Node, props: Props) -> str:
        if not props.visible:
            return "hidden"
        said = (
            self.arrangement(props) if node.children or isinstance(props.arrange, Anchored) else []
        )
        said += [words for axis in Axis for words in self.placing(props, axis)]
        if props.order:
            said.append("first" if props.order < 0 else "last")
        if props.type_size:
            said.append(f"type {self.length(props.type_size)}")
        return ", ".join(each for each in said if each != "hugs its height")


def printed(tree: Node, design: Design) -> str:
    """A line for each node, and one more for each band in which it changes. `+` is an overlay."""
    words = Words(design)

    def lines(node: Node, indent: str, sign: str) -> Iterator[str]:
        (_, first), *others = node.props
        yield f"{indent}{sign}{words.name(node)}: {words.all(node, first)}"
        for start, props in others:
            yield f"{indent}  | {words.band(start)}: {words.all(node, props)}"
        for child in node.children:
            yield from lines(child, indent + "  ", "")
        for overlay in node.overlays:
            yield from lines(overlay, indent + "  ", "+ ")

    return "\n".join(lines(tree, "", ""))
