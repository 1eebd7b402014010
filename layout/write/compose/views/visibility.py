"""The parameters that show and hide views."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from layout.android.nodes import ViewNode
from layout.android.read.attributes import TOGGLES
from layout.android.read.inflate import referenced
from layout.android.read.usage import Usage
from layout.write.compose.views.source import ViewAttributes, is_bound


class Switches:
    def __init__(
        self, root: ViewNode, usage: Usage, source: Callable[[ViewNode], ViewAttributes]
    ) -> None:
        self._usage, self._source = usage, source
        self._names: dict[ViewNode, str] = {}
        self._groups: Mapping[ViewNode, list[ViewNode]] = {
            child: [group for group in groups if child.id in referenced(group)]
            for node in root.walk()
            if (groups := [each for each in node.children if each.tag == "Group"])
            for child in node.children
        }

    def may_go(self, node: ViewNode) -> bool:
        return bool(self._deciding(node, keeping_room=False))

    def condition(self, node: ViewNode, *, keeping_room: bool = False) -> str:
        """When it is not gone, or with `keeping_room`, not invisible. Empty if it never is."""
        return " && ".join(map(self._name, self._deciding(node, keeping_room=keeping_room)))

    def _deciding(self, node: ViewNode, *, keeping_room: bool) -> list[ViewNode]:
        """Its Groups have a say too."""
        switched = filter(self._is_switched, (*self._groups.get(node, ()), node))
        return [each for each in switched if self._keeps_room(each) == keeping_room]

    def _stated(self, node: ViewNode) -> str | None:
        source = self._source(node)
        written = source.written.get("visibility", "")
        return None if is_bound(written) else source.values.resources.value(written)

    def _bindings(self, node: ViewNode) -> list[str]:
        written = self._source(node).written
        return [name for name, value in written.items() if TOGGLES.search(name) and is_bound(value)]

    def _is_hidden(self, node: ViewNode) -> bool:
        return self._stated(node) in ("gone", "invisible") or node.tag == "ViewStub"

    def _is_switched(self, node: ViewNode) -> bool:
        is_marked = self._bindings(node) or self._source(node).sample("visibility")
        is_set = node.tag == "Group" or self._usage.is_set_visible(node)
        return bool(is_marked) or is_set or self._is_hidden(node)

    def _keeps_room(self, node: ViewNode) -> bool:
        is_bound_so = any("invisible" in name.lower() for name in self._bindings(node))
        return self._stated(node) == "invisible" or is_bound_so

    def _name(self, node: ViewNode) -> str:
        if node not in self._names:
            source, bindings = self._source(node), self._bindings(node)
            was, sample = source.take(*bindings), source.sample("visibility")
            self._names[node] = source.function.parameter(
                f"is {source.words} visible",
                "Boolean",
                default=str(not self._is_hidden(node)).lower(),
                sample=sample and str(sample == "visible").lower(),
                remark=f'was {bindings[0]}="{was}"' if bindings else "",
                view=node.name,
            )
        return self._names[node]
