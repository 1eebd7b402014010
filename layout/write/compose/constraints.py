"""Tied views as a ConstraintLayout."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from layout.base.geometry import END, START, Axis
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Fill, Flex, Props, Ratio, Share
from layout.tree.ties import Barrier, Chain, Guideline, Tie
from layout.write.compose.kotlin import INDENT, block, listed, named, number
from layout.write.compose.lengths import NOTHING, WAYS, Lengths

_REFS_IN_A_LINE = 4
_STYLES = {"spread_inside": "ChainStyle.SpreadInside", "packed": "ChainStyle.Packed"}


class Child(NamedTuple):
    props: Props
    words: str
    """What its reference is named after."""
    condition: str
    """When it is not gone. Empty if it never is."""


class Constraints:
    """Those of one container."""

    def __init__(
        self, children: Sequence[Child], lengths: Lengths, new_name: Callable[[str], str]
    ) -> None:
        self._children, self._lengths, self._new_name = children, lengths, new_name
        self._refs = [new_name(f"{child.words} ref") for child in children]
        self._lines: dict[str, str] = {}
        self.declarations: list[str] = []
        """What has to come before the children."""
        for at in range(0, len(children), _REFS_IN_A_LINE):
            names = ", ".join(group := self._refs[at : at + _REFS_IN_A_LINE])
            self.declarations.append(
                f"val ({names}) = createRefs()" if group[1:] else f"val {names} = createRef()"
            )
        for axis in Axis:
            for chain in dict.fromkeys(child.props.ties.chains[axis] for child in children):
                if chain:
                    self._declare_chain(chain, axis)
        self.modifiers = [
            f"constrainAs({ref}) {block(self._rules(child))}"
            for ref, child in zip(self._refs, children, strict=True)
        ]
        """One for each child."""

    def _rules(self, child: Child) -> list[str]:
        rules = [rule for axis in Axis for rule in self._links(child.props, axis)]
        if rules == [f"center{way.title()}lyTo(parent)" for way in WAYS]:
            rules = ["centerTo(parent)"]
        rules += named({axis.dimension: self._dimension(child.props, axis) for axis in Axis})
        if child.condition:
            rules.append(
                f"visibility = if ({child.condition}) Visibility.Visible else Visibility.Gone"
            )
        return rules

    def _dimension(self, props: Props, axis: Axis) -> str:
        """Empty if the child's own modifiers give its size."""
        match size := props.size(axis):
            case Ratio(value):
                return f'Dimension.ratio("{number(value, 4)}:1")'
            case Share(value):
                return f"Dimension.percent({number(value, 4)}f)"
            case Flex() if size.grow:
                kind = "fillToConstraints.atLeastWrapContent"
            case Flex() | Fill():
                kind = "fillToConstraints" if isinstance(size, Fill) else "preferredWrapContent"
                kind += f".atLeast({self._lengths.dp(size.min)})" if size.min else ""
            case _:
                return ""
        limit = f".atMost({self._lengths.dp(size.max)})" if size.max < math.inf else ""
        return f"Dimension.{kind}{limit}"

    def _links(self, props: Props, axis: Axis) -> Iterator[str]:
        ties, bias = props.ties, props.align[axis]
        start, end = ends = ties.ends[axis]
        if orbit := ties.orbit:
            place = f"{number(orbit.angle)}f, {self._lengths.of(orbit.radius)}"
            yield from [f"circular({self._refs[orbit.target]}, {place})"] * (not axis)
        elif axis and (level := ties.level):
            yield f"baseline.linkTo({self._refs[level.target]}.{level.line})"
        elif ties.chains[axis]:
            return
        elif start and _is_centring(start, end):
            biased = f", bias = {number(bias, 4)}f" * (bias != 0.5)
            yield f"center{WAYS[axis].title()}lyTo({self._ref(start)}{biased})"
        else:
            yield from (self._link(axis, side, tie) for side, tie in enumerate(ends) if tie)
            if start and end and bias != 0.5:
                yield f"{WAYS[axis]}Bias = {number(bias, 4)}f"

    def _link(self, axis: Axis, side: int, tie: Tie) -> str:
        margin, gone = self._margins(tie)
        margins = [margin] * (margin != NOTHING) + [f"goneMargin = {gone}"] * (gone != NOTHING)
        return f"{axis.edges[side]}.linkTo({', '.join([self._anchor(axis, tie), *margins])})"

    def _margins(self, tie: Tie) -> tuple[str, str]:
        """Compose leaves no margin to a gone view unless it is told to, and Android all of it."""
        may_go = isinstance(tie.target, int) and self._children[tie.target].condition
        gone: Length = tie.margin if tie.gone_margin is None else tie.gone_margin
        return self._lengths.of(tie.margin), self._lengths.of(gone if may_go else ZERO)

    def _ref(self, tie: Tie) -> str:
        return self._refs[tie.target] if isinstance(tie.target, int) else "parent"

    def _anchor(self, axis: Axis, tie: Tie) -> str:
        if not isinstance(line := tie.target, Guideline | Barrier):
            return f"{self._ref(tie)}.{axis.edges[tie.side]}"
        if line.name not in self._lines:
            self._lines[line.name] = name = self._new_name(line.name)
            self.declarations.append(f"val {name} = {self._line(line, axis)}")
        return self._lines[line.name]

    def _line(self, line: Guideline | Barrier, axis: Axis) -> str:
        if isinstance(line, Barrier):
            members = [self._refs[at] for at in line.members]
            members += [f"margin = {self._lengths.of(line.margin)}"] * bool(line.margin)
            return listed(f"create{axis.edges[line.side].title()}Barrier", members)
        if line.at in (START, END):
            side, amount = axis.edges[int(line.at)], self._lengths.of(line.inset)
        else:
            side, amount = axis.edges[START], f"{number(line.at, 4)}f"
        return f"createGuidelineFrom{side.title()}({amount})"

    def _declare_chain(self, chain: Chain, axis: Axis) -> None:
        members = [self._member(chain, at, axis) for at in chain.members]
        if style := _STYLES.get(chain.style):
            is_biased = chain.style == "packed" and chain.bias != 0.5
            members.append(f"chainStyle = {style}" + f"({number(chain.bias, 4)}f)" * is_biased)
        created = listed(f"create{WAYS[axis].title()}Chain", members)
        ends = [self._children[chain.members[-s]].props.ties.ends[axis][s] for s in (START, END)]
        links = [
            self._link(axis, side, tie)
            for side, tie in enumerate(ends)
            if tie and tie != Tie(None, side)
        ]
        if links:
            name, inside = self._new_name("chain"), "\n".join(INDENT + link for link in links)
            created = f"val {name} = {created}\nconstrain({name}) {{\n{inside}\n}}"
        self.declarations.append(created)

    def _member(self, chain: Chain, at: int, axis: Axis) -> str:
        props, stated = self._children[at].props, {}
        for side, tie in enumerate(props.ties.ends[axis]):
            if tie and at != chain.members[-side]:
                margin, gone = self._margins(tie)
                stated[f"{axis.edges[side]}Margin"] = margin
                stated[f"{axis.edges[side]}GoneMargin"] = gone
        sizes = (self._children[each].props.size(axis) for each in chain.members)
        is_weighted = any(isinstance(each, Fill) and each.weight != 1 for each in sizes)
        if is_weighted and isinstance(size := props.size(axis), Fill):
            stated["weight"] = f"{number(size.weight, 3)}f"
        given = named({name: value for name, value in stated.items() if value != NOTHING})
        parameters = f".with{WAYS[axis].title()}ChainParams({', '.join(given)})"
        return self._refs[at] + parameters * bool(given)


def _is_centring(start: Tie, end: Tie | None) -> bool:
    is_view = not isinstance(start.target, Guideline | Barrier)
    return is_view and (start, end) == (Tie(start.target, START), Tie(start.target, END))
