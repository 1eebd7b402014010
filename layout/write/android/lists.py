"""Which of a screen's lists are RecyclerViews, and what their item layouts leave to an adapter."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from layout.base.names import slug
from layout.tree.nodes import Arrange, Hug, Node, Props
from layout.write.components import Names
from layout.write.listing import ITEMS
from layout.write.meaning import Meanings
from layout.write.repeats import Components
from layout.write.resources import Resources
from layout.write.xml import Element, legal

_FILLED = ("android:text", "android:src", "android:contentDescription", "android:checked")


def _placing(node: Node) -> Hashable:
    """One layout can draw the items that agree on this."""
    own = tuple(
        (band, replace(props, width=Hug()) if isinstance(props.width, Hug) else props)
        for band, props in node.props
    )
    return own, *map(_placing, (*node.children, *node.overlays))


def _can_be_recycled(props: Props) -> bool:
    """A RecyclerView does not wrap, and scrolls only along itself."""
    across = props.arrange is Arrange.ROW
    return props.arrange is not Arrange.WRAP and not props.scroll[across]


class Lists:
    def __init__(self, meanings: Meanings, screen: str, resources: Resources) -> None:
        self._survey, self._resources = meanings.survey, resources
        components, names = Components([meanings]), Names()
        self._components = {
            node: components.of[node.children[0]]
            for node in self._survey.nodes
            if node.role == ITEMS and node.children[0] in components.of
            if all(_can_be_recycled(props) for _, props in node.props)
            if len({_placing(item) for item in node.children if not self._survey.is_rule(item)})
            == 1
        }
        self._files = {
            node: names.new(f"item_{component.name}".removesuffix("_item"))
            + f"_in_{slug(screen) or 'screen'}"
            for node, component in self._components.items()
        }

    def __contains__(self, node: Node) -> bool:
        return node in self._components

    def __bool__(self) -> bool:
        return bool(self._components)

    def file(self, node: Node) -> str:
        return self._files[node]

    def words(self, node: Node) -> str:
        return self._components[node].name

    def count(self, node: Node) -> int:
        return sum(not self._survey.is_rule(child) for child in node.children)

    def has_rules(self, node: Node) -> bool:
        return self.count(node) < len(node.children)

    def as_item(self, node: Node, root: Element) -> Element:
        """What differs among the items is only previewed."""
        leaves = [
            self._survey.leaves[child] for child in node.children if not self._survey.is_rule(child)
        ]
        varying = {
            alike[0].view
            for alike in zip(*leaves, strict=False)
            if len({(self._survey.text(each), self._survey.style(each).picture) for each in alike})
            > 1
        }
        for element in (each for each in root.walk() if each.view in varying):
            for name in _FILLED:
                if value := element.attributes.pop(name, None):
                    text = self._resources.texts.get(value.removeprefix("@string/"))
                    sample = value if text is None else legal(" ".join(text.split())).lstrip("@?")
                    element.attributes[name.replace("android:", "tools:")] = sample
        return root
