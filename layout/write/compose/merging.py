"""One tree of calls for all bands. Only what differs between them is conditional."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from layout.base.geometry import Size
from layout.model import Layout
from layout.tree.nodes import Fill, Hug, Node, responsive
from layout.write.compose.kotlin import INDENT, LINE, Call, statement
from layout.write.compose.lengths import PAGE, Lengths
from layout.write.compose.placing import HOLE, Placer
from layout.write.compose.widgets import Widgets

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

ByBand = Mapping[Size, Call]


class Merger:
    def __init__(self, layout: Layout, lengths: Lengths, widgets: Widgets) -> None:
        self._layout, self._lengths, self._widgets = layout, lengths, widgets
        self._placers = {band: Placer(layout, band, lengths) for band in layout.bands}

    def page(self) -> Call:
        call = self._call(self._layout.tree)
        call.placing = self._modifiers({band: each.page() for band, each in self._placers.items()})
        return call

    def page_height(self) -> str:
        heights = {}
        for band in self._placers:
            own = self._layout.tree.at(band).height
            heights[band] = round(own.least) if isinstance(own, Hug | Fill) else 0
        dp = self._lengths.dp
        return self._chosen(
            {b: f"maxOf(maxHeight, {dp(h)})" if h else "maxHeight" for b, h in heights.items()}
        )

    def _call(self, node: Node) -> Call:
        """Without the modifiers that place it."""
        if node.is_leaf and node.view is not None:
            leaves = {band: self._widgets.leaf(node.view, node.at(band)) for band in self._placers}
            return replace(self._merged(leaves, self._call), view=node.view)
        calls = {band: placer.inside(node) for band, placer in self._placers.items()}
        shapes = {band: _shape(call) for band, call in calls.items()}
        if len(set(shapes.values())) == 1:
            call = self._merged(calls, self._call)
        else:
            call = self._switched(node, calls, shapes)
        if node.view is not None:
            call.own[:0] = self._widgets.own(self._layout.design.views[node.view])
        return replace(call, view=node.view)

    def _switched(self, node: Node, calls: ByBand, shapes: Mapping[Size, Hashable]) -> Call:
        """The container changes with the width, so its parts are declared before it."""
        names = {part: f"slot{n}" for n, part in enumerate((*node.children, *node.overlays), 1)}
        slots = [
            Call(
                f"val {name} = @Composable",
                children=[replace(self._call(part), receiver="placed")],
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
            branches.append(statement(f"{self._condition(start)} ->", body))
        arguments = {"propagateMinConstraints": "true"}
        return Call("Box", arguments, children=[*slots, Call("when", children=branches)])

    def _merged(self, calls: ByBand, filling: Callable[[Node], Call]) -> Call:
        """Of calls that have one shape."""
        first = next(iter(calls.values()))
        placing = self._modifiers({band: call.placing for band, call in calls.items()})
        if first.name == HOLE and first.node:
            return replace(filling(first.node), placing=placing)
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
        return Call(first.name, arguments, placing, own, children)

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
        if len(others) == 1 and len(first) + len(others[0][1]) < LINE / 2:
            return f"if ({self._condition(others[0][0])}) {others[0][1]} else {first}"
        cases = [f"{self._condition(start)} -> {value}" for start, value in reversed(others)]
        return "\n".join(["when {", *(INDENT + case for case in (*cases, f"else -> {first}")), "}"])

    def _condition(self, start: Size) -> str:
        sides = zip(PAGE[::2], start, strict=True)
        return (
            " && ".join(f"{name} >= {self._lengths.dp(px)}" for name, px in sides if px) or "else"
        )


def _common_start(lists: Sequence[list[str]]) -> list[str]:
    alike = takewhile(lambda steps: len(set(steps)) == 1, zip(*lists, strict=False))
    return [steps[0] for steps in alike]


def _shape(call: Call) -> Hashable:
    return call.name, call.node, tuple(map(_shape, call.children))
