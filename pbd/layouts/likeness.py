"""What makes parts of a page alike: role, component and style first, and sizes last."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache, partial

from layout import Layout, Size, View
from layout.base.geometry import Span, length
from layout.changes import AnySetting
from layout.changes.settings import Subject
from layout.synthesis.flow.lowering import lowered
from layout.synthesis.flow.settling import subject
from layout.tree.nodes import Node, table_at
from layout.tree.parts import Parts, members, noun
from layout.tree.solver import solve_across
from pbd.layouts.traits import Traits

RELEVANCE = {
    "role": 0.95,
    "component": 0.95,
    "module": 0.95,
    "items": 0.55,
    "items a line": 0.6,
    "style": 0.65,
    "within": 0.4,
    "landmark": 0.7,
    "name": 0.4,
    "place": 0.08,
    "drawn width": 0.45,
    "drawn at": 0.05,
    "text": 0.03,
}
"""How likely each trait is to be part of what the person means."""

_PERSONAL = ("name", "place", "drawn at", "text")
_LANDMARKS = ("nav", "sidebar", "header", "footer", "main", "table")


class Likeness:
    def __init__(self, layout: Layout) -> None:
        self.layout = lowered(layout)
        self.design, self.parts = layout.design, Parts.of(self.layout.tree, layout.design)
        self._frames = self.layout.solved(self.design.size).frames
        self._table = cache(partial(table_at, self.layout.tree))
        self.sides = cache(self._sides)
        self.traits = {name: self._traits(node) for name, node in self.parts.nodes.items()}

    def subject(self, part: str, size: Size) -> Subject:
        return subject(self.layout, self.parts, self.parts.nodes[part], self._table(size), size)

    def _sides(self, part: str, setting: AnySetting, size: Size) -> tuple[Span, Span] | None:
        """Before and after it gets the setting, if it shows."""
        own = self.subject(part, size)
        table, before = own.table | setting.edits(own), self.layout.solved(size).frames
        after = solve_across(self.parts.path(own.node), size, self.layout.texts, table)[-1]
        shows = own.node in before and after.node is own.node
        return (before[own.node].span(0), after.span(0)) if shows else None

    def views(self, part: str) -> list[str]:
        return [self.design.views[view].id for view in members(self.parts.nodes[part])]

    def is_section(self, part: str) -> bool:
        """True for the unseen container that holds a section's content."""
        return self.parts.nodes[part].role == "container"

    def are_instances(self, first: str, second: str) -> bool:
        """True if they are of one component or module."""
        a, b = self.traits[first], self.traits[second]
        return any(a.get(name) and a.get(name) == b.get(name) for name in ("component", "module"))

    def are_repeats(self, first: str, second: str) -> bool:
        """True if they are instances, or differ in nothing but words and place."""
        a, b = self.traits[first], self.traits[second]
        if self.are_instances(first, second):
            return True
        if self.is_section(first) and self.is_section(second):
            return a.get("drawn at") == b.get("drawn at")
        return all(a.get(name) == b.get(name) for name in RELEVANCE if name not in _PERSONAL)

    def _view(self, node: Node) -> View | None:
        return None if node.view is None else self.design.views[node.view]

    def _role(self, node: Node) -> str:
        view = self._view(node)
        return node.role or (view.kind or "box" if view else noun(node))

    def _traits(self, node: Node) -> Traits:
        path, view, props = self.parts.path(node), self._view(node), node.at(self.design.size)
        found: dict[str, Hashable | None] = {"role": self._role(node)}
        found["landmark"] = next((n.role for n in path[-2::-1] if n.role in _LANDMARKS), "page")
        # A section's container is much like another, whatever it holds and wherever it lies.
        is_container = node.role == "container"
        if len(path) > 1 and not is_container:
            found["within"] = self._role(path[-2])
            siblings = path[-2].children
            if len(siblings) > 1 and node in (siblings[0], siblings[-1]):
                found["place"] = "first" if node is siblings[0] else "last"
        if view:
            found |= {"component": view.component, "module": view.module, "name": view.name}
            found |= {"style": _style(view, self.design.density), "text": view.text}
        if node.children:
            found["items a line"] = len(node.children) if props.main == 0 else props.columns
        if node.children and not is_container:
            found["items"] = " and ".join(sorted(set(map(self._role, node.children))))
        # Words are as wide as they happen to be.
        if (frame := self._frames.get(node)) and not (view and view.text):
            found["drawn width"] = 4 * round(length(frame.span(0)) / self.design.density / 4)
            found["drawn at"] = 4 * round(frame.start[0] / self.design.density / 4)
        return {name: value for name, value in found.items() if value is not None}


def _style(view: View, density: float) -> str | None:
    if not (style := view.style):
        return None
    if view.text and style.font_size:
        return f"{style.font_size / density:.3g} dp type of weight {style.font_weight or 400}"
    return f"a fill of {style.background}" if style.background else "no fill"
