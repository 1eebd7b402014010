"""One tree of calls for all bands. Only what differs between them is conditional."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Protocol

from layout.base.geometry import Size
from layout.tree.nodes import Arrange, Fill, Hug, Node, Props, responsive
from layout.write.compose.kotlin import INDENT, LINE, Call, statement
from layout.write.compose.lengths import PAGE, WAYS, Lengths, arrangement
from layout.write.compose.placing import FRAME, HOLE, Placer

_DEFAULTS = {
    "horizontalArrangement": "Arrangement.Start",
    "verticalArrangement": "Arrangement.Top",
    "horizontalAlignment": "Alignment.Start",
    "verticalAlignment": "Alignment.Top",
    "softWrap": "true",
    "overflow": "TextOverflow.Clip",
    "maxLines": "Int.MAX_VALUE",
    "textAlign": "TextAlign.Start",
}
"""What an argument is when a band leaves it out."""

GRID = "grid"
"""The name of a call that is still to be written out, once its items are data."""

ByBand = Mapping[Size, Call]


class Composables(Protocol):
    """What the tree's views are, which the tree does not say."""

    def is_whole(self, node: Node) -> bool:
        """Whether one composable stands for it and all that it holds."""

    def whole(self, node: Node, props: Props) -> Call: ...

    def around(self, node: Node, call: Call) -> Call:
        """A view that holds others. `call` has them, in their rows and columns."""

    def part_name(self, node: Node) -> str:
        """For a variable that holds it."""


class Merger:
    def __init__(
        self,
        tree: Node,
        placers: Mapping[Size, Placer],
        lengths: Lengths,
        widgets: Composables,
        lists: Collection[Node] = (),
    ) -> None:
        """The items of `lists` stay siblings, however they are arranged."""
        self._tree, self._placers, self._lists = tree, placers, lists
        self._lengths, self._widgets = lengths, widgets

    def page(self) -> Call:
        placing = self._modifiers({band: each.page() for band, each in self._placers.items()})
        call = self._call(self._tree)
        call.placing[:0] = placing
        return call

    def page_height(self) -> str:
        heights = {}
        for band in self._placers:
            own = self._tree.at(band).height
            heights[band] = round(own.min) if isinstance(own, Hug | Fill) else 0
        dp = self._lengths.dp
        return self._chosen(
            {b: f"maxOf(maxHeight, {dp(h)})" if h else "maxHeight" for b, h in heights.items()}
        )

    def _call(self, node: Node) -> Call:
        """Without the modifiers that place it."""
        if self._widgets.is_whole(node):
            leaves = {band: self._widgets.whole(node, node.at(band)) for band in self._placers}
            return replace(self._merged(leaves, self._call), view=node.view, node=node)
        calls = {band: placer.inside(node) for band, placer in self._placers.items()}
        shapes = {band: _shape(call) for band, call in calls.items()}
        if node in self._lists and (len(set(shapes.values())) > 1 or _is_grid(node)):
            call = self._grid(node)
        elif len(set(shapes.values())) == 1:
            call = self._merged(calls, self._call)
        else:
            call = self._switched(node, calls, shapes)
        if node.view is not None:
            return replace(self._widgets.around(node, call), view=node.view, node=node)
        if call.arguments == FRAME and len(call.children) == 1:
            inner = call.children[0]
            return replace(inner, own=[*call.own, *inner.placing, *inner.own], placing=[])
        return replace(call, node=node)

    def _grid(self, node: Node) -> Call:
        """A list of data, in as many columns as each band has."""
        props, of = {band: node.at(band) for band in self._placers}, self._lengths.of
        counts = {Arrange.COLUMN: 1, Arrange.ROW: len(node.children)}
        columns = {band: str(counts.get(p.arrange, p.columns)) for band, p in props.items()}  # type: ignore[arg-type]
        across, down = (
            self._chosen(
                {
                    band: arrangement(axis, 0, of(p.gap[axis]))
                    or _DEFAULTS[f"{WAYS[axis]}Arrangement"]
                    for band, p in props.items()
                }
            )
            for axis in (0, 1)
        )
        own = self._modifiers({band: self._lengths.around(p.padding) for band, p in props.items()})
        arguments = {
            "columns": self._chosen(columns),
            "horizontalArrangement": across,
            "verticalArrangement": down,
        }
        return Call(GRID, arguments, own=own, children=list(map(self._call, node.children)))

    def _switched(self, node: Node, calls: ByBand, shapes: Mapping[Size, Hashable]) -> Call:
        """The container changes with the width, so its parts are declared before it."""
        lines = {band: c.children[0] if c.name == "MenuButton" else c for band, c in calls.items()}
        if _are_interchangeable(list(lines.values())):
            whole = self._merged(
                {b: Call("", children=c.children) for b, c in lines.items()}, self._call
            )
            slots, names = [statement("val content = @Composable", *whole.children)], {}
            for line in lines.values():
                line.children = [statement("content()")]
        else:
            parts = (*node.children, *node.overlays)
            names = {part: self._widgets.part_name(part) for part in parts}
            slots = [
                statement(
                    f"val {name} = @Composable",
                    replace(self._call(part), receiver="placed"),
                    takes="placed: Modifier",
                )
                for part, name in names.items()
            ]
        branches = []
        starts = responsive(shapes)
        for start, shape in reversed(starts):
            later = [other for other, _ in starts if other > start]
            own = {
                b: c
                for b, c in calls.items()
                if shapes[b] == shape and start <= b < min(later, default=(1 << 62, 0))
            }
            body = self._merged(own, lambda part: Call(names[part], needs_modifier=True))
            branches.append(replace(body, prefix=f"{self._condition(start)} -> "))
        return Call("Box", dict(FRAME), children=[*slots, Call("when", children=branches)])

    def _merged(self, calls: ByBand, filling: Callable[[Node], Call]) -> Call:
        """Of calls that have one shape."""
        first = next(iter(calls.values()))
        placing = self._modifiers({band: call.placing for band, call in calls.items()})
        if first.name == HOLE and first.node:
            filled = filling(first.node)
            return replace(filled, placing=placing + filled.placing)
        names = dict.fromkeys(name for call in calls.values() for name in call.arguments)
        arguments = {}
        for name in names:
            values = {band: call.arguments.get(name, "") for band, call in calls.items()}
            stated = {band: value or _DEFAULTS.get(name, "") for band, value in values.items()}
            arguments[name] = self._chosen(stated) if any(values.values()) else ""
        own = self._modifiers({band: call.own for band, call in calls.items()})
        children = [
            self._merged({band: call.children[at] for band, call in calls.items()}, filling)
            for at in range(len(first.children))
        ]
        return replace(first, arguments=arguments, placing=placing, own=own, children=children)

    def _modifiers(self, chains: Mapping[Size, list[str]]) -> list[str]:
        lists = list(chains.values())
        head = _common_start(lists)
        if all(each == head for each in lists):
            return head
        tail = _common_start([each[len(head) :][::-1] for each in lists])[::-1]
        middles = {band: c[len(head) : len(c) - len(tail)] for band, c in chains.items()}
        calls = {band: own[0][:-1].partition("(") for band, own in middles.items() if len(own) == 1}
        is_one_value = all(
            value and "=" not in value and "," not in value and "Intrinsic" not in value
            for *_, value in calls.values()
        )
        if (
            len(calls) == len(chains)
            and is_one_value
            and len({name for name, *_ in calls.values()}) == 1
        ):
            name = next(iter(calls.values()))[0]
            return [
                *head,
                f"{name}({self._chosen({band: c[2] for band, c in calls.items()})})",
                *tail,
            ]
        written = {band: ".".join(["Modifier", *own]) for band, own in middles.items()}
        return [*head, f"then({self._chosen(written)})", *tail]

    def _chosen(self, values: Mapping[Size, str]) -> str:
        (_, first), *others = responsive(values)
        if not others:
            return first
        if len(others) == 1 and len(first) + len(others[0][1]) < LINE / 2 and "\n" not in first:
            return f"if ({self._condition(others[0][0])}) {others[0][1]} else {first}"
        cases = [f"{self._condition(start)} -> {value}" for start, value in reversed(others)]
        return "\n".join(["when {", *(INDENT + case for case in (*cases, f"else -> {first}")), "}"])

    def _condition(self, start: Size) -> str:
        sides = zip(PAGE[::2], start, strict=True)
        return (
            " && ".join(f"{name} >= {self._lengths.dp(px)}" for name, px in sides if px) or "else"
        )


def can_be_grid(node: Node) -> bool:
    """Whether its children are one line at every size, or fill columns of one width."""
    arranged = {props.arrange for _, props in node.props}
    if len(arranged) == 1 and not _is_grid(node):
        return len({props.scroll for _, props in node.props}) == 1
    is_plain = all(not any(p.scroll) and p.arrange is not Arrange.WRAP for _, p in node.props)
    cells = (props for child in node.children for _, props in child.props)
    return is_plain and all(
        p.width == Fill() and not any(p.margin) and None not in p.margin for p in cells
    )


def _is_grid(node: Node) -> bool:
    return any(props.arrange is Arrange.GRID for _, props in node.props)


def _are_interchangeable(lines: Sequence[Call]) -> bool:
    """Whether each holds just the same parts, none of which needs the scope of a Row or Column."""
    parts = {tuple(child.node for child in line.children) for line in lines}
    children = [child for line in lines for child in line.children]
    is_scoped = any(re.match("weight|align|matchP", each) for c in children for each in c.placing)
    return len(parts) == 1 and not is_scoped and all(child.name == HOLE for child in children)


def _common_start(lists: Sequence[list[str]]) -> list[str]:
    alike = takewhile(lambda steps: len(set(steps)) == 1, zip(*lists, strict=False))
    return [steps[0] for steps in alike]


def _shape(call: Call) -> Hashable:
    return call.name, call.node, tuple(map(_shape, call.children))
