"""Components: a file's own instances, a team's modules, controls, and subtrees that repeat.

Instances of one component are built alike, node for node, except in the length of their lists.
They may differ in looks and in spacing.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from layout.base.names import slug
from layout.design import deep_nesting
from layout.tree.nodes import Node
from layout.write.components import Names
from layout.write.meaning import CONTROLS, PRESSED, Meanings, Role
from layout.write.nouns import column_title, given_name, noun, shared_name, within

_MIN_RUN = 3
_FEW_PARTS = 6
"""In a component with no more texts and pictures than this, each is a parameter."""
_VAGUE = ("row", "stack", "grid", "box", "panel", "cell", "container", "list", "layers", "text")


class Parameter(NamedTuple):
    name: str
    kind: Literal["text", "picture", "items"]
    nodes: tuple[Node, ...]
    """By instance: the text or picture, or the node whose children are the items."""


@dataclass(eq=False)
class Component:
    name: str
    """In snake case, and unique."""
    family: str | None
    """What the file or the team calls it. Instances that are built differently share this."""
    instances: list[Node]
    kind: str = ""
    """Its name, without what tells it from others that are nearly the same."""
    parts: list[tuple[str, tuple[Node, ...]]] = field(default_factory=list)
    """Each of its own nodes below the root: its name, and that node in every instance.

    Another component's instance is a part, but what that holds is not.
    """
    parameters: list[Parameter] = field(default_factory=list)
    """These include what it hands on to the components in it."""


class SiblingRun(NamedTuple):
    """Siblings that can be written once, and given data."""

    component: Component
    items: tuple[Node, ...]


class Components:
    """Of one screen, or of several that share them."""

    def __init__(self, screens: Sequence[Meanings]) -> None:
        self.screen = {node: meanings for meanings in screens for node in meanings.survey.nodes}
        self._builds: dict[Node, int] = {}
        self._lists: set[Node] = set()
        self.of: dict[Node, Component] = {}
        """By instance."""
        self.all: list[Component] = []
        """Each comes after those that it uses."""
        numbers: dict[Hashable, int] = {}
        for node in reversed(self.screen):
            self._builds[node] = numbers.setdefault(self._build(node), len(numbers))
        alike = defaultdict(list)
        for node in self.screen:
            alike[self._builds[node]].append(node)
        self._counts = {build: len(nodes) for build, nodes in alike.items()}
        for build in sorted(alike):
            if self._is_component(alike[build]):
                self.all.append(Component("", self._family(alike[build][0]), alike[build]))
                self.of |= dict.fromkeys(alike[build], self.all[-1])
        self._name_all()
        with deep_nesting():
            for component in self.all:
                self._describe(component)

    def runs(self, parent: Node) -> list[SiblingRun]:
        """Among its children. Dividing lines between the items do not end one."""
        survey = self.screen[parent].survey
        items = [child for child in parent.children if not survey.is_rule(child)]
        found = [(component, tuple(run)) for component, run in groupby(items, self.of.get)]
        minimum = 2 if parent in self._lists else _MIN_RUN
        return [
            SiblingRun(component, run)
            for component, run in found
            if component and len(run) >= minimum
        ]

    def _family(self, node: Node) -> str | None:
        meanings = self.screen[node]
        view = meanings.survey.view(node)
        if view is None or node is meanings.survey.frame:
            return None
        if view.module or (node.is_leaf and meanings[node].role not in CONTROLS):
            return view.module
        return view.instance.name if view.instance else None

    def _build(self, node: Node) -> Hashable:
        """Equal for nodes that one piece of code can draw. Its parts have their numbers by now."""
        meanings = self.screen[node]
        survey, meaning = meanings.survey, meanings[node]
        children = [self._builds[child] for child in node.children]
        is_long = len(children) >= _MIN_RUN or meaning.role is Role.LIST
        if is_long and len(set(children)) == 1 and self._can_be_item(node.children[0]):
            self._lists.add(node)
            children = [-1, children[0]]
        is_bare = meaning.role in CONTROLS and not self._family(node)
        looks: Hashable = is_bare and meaning.role is Role.LINK and survey.style(node).paints
        if not any(self._is_named(each) for each in (node, *survey.around(node))):
            style = survey.style(node)
            is_bold = (style.font_weight or 0) > 500
            looks = (style.font_size, is_bold) if survey.text(node) else style.paints
        # Whether a picture has a name says nothing of how it is built.
        role = Role.PICTURE if meaning.role is Role.DECORATION else meaning.role
        content = bool(survey.text(node)), node.is_leaf and survey.kind(node) == "image"
        # A line of a list is no instance of every other text of its size.
        is_line = node.is_leaf and node is not survey.tree and self._can_be_item(node)
        overlays = tuple(self._builds[overlay] for overlay in node.overlays)
        return self._family(node), role, content, is_line, looks, tuple(children), overlays

    def _is_named(self, node: Node) -> bool:
        return bool(self._family(node)) or self.screen[node][node].role in CONTROLS

    def _contents(self, node: Node) -> list[Node]:
        survey = self.screen[node].survey
        return [n for n in survey.leaves[node] if survey.text(n) or survey.kind(n) == "image"]

    def _can_be_item(self, node: Node) -> bool:
        meanings = self.screen[node]
        count, survey = len(self._contents(node)), meanings.survey
        is_listed = meanings[survey.parents[node]].role is Role.LIST or "item" in survey.names(node)
        return self._is_named(node) or (node.role != "cell" and count > (0 if is_listed else 1))

    def _is_component(self, nodes: Sequence[Node]) -> bool:
        first, survey = nodes[0], self.screen[nodes[0]].survey
        if self._family(first):
            return True
        if len(nodes) < 2 or first is survey.tree or first is survey.frame:
            return False
        parents = [self.screen[node].survey.parents.get(node) for node in nodes]
        if self._is_named(first) or any(parent in self._lists for parent in parents):
            return True
        if (
            first in self._lists
            or not self._can_be_item(first)
            or not survey.wordy(first)
            or None in parents
        ):
            return False
        # What occurs only as one part of a larger repeat belongs to that.
        around = Counter(self._builds[parent] for parent in parents if parent)
        if len(around) == 1 and self._counts[next(iter(around))] == len(nodes):
            return False
        are_siblings = len(set(parents)) < len(parents)
        return len(self._contents(first)) > 2 or (are_siblings and len(nodes) > 2)

    def _name_all(self) -> None:
        """The commonest gets the plainest name, and the others say what sets them apart."""
        names, plain = Names(), dict[str, Component]()
        for component in sorted(self.all, key=lambda c: (not c.family, -len(c.instances))):
            name = component.kind = self._wanted_name(component)
            if (other := plain.setdefault(name, component)) is not component:
                name = self._told_apart(name, component, other)
            component.name = names.new(name, "part")

    def _wanted_name(self, component: Component) -> str:
        first = component.instances[0]
        meanings = self.screen[first]
        if component.family:
            return slug(component.family, max_words=6) or noun(meanings, first)
        if meanings[first].role in CONTROLS:
            has_words = meanings[first].words or meanings[first].role not in PRESSED
            return meanings[first].role if has_words else f"icon_{meanings[first].role}"
        name = shared_name([(self.screen[node], node) for node in component.instances])
        if meanings[first].role in (Role.ROW, Role.HEADER_ROW):
            return f"table_{noun(meanings, first)}"
        if name not in _VAGUE or name == given_name(meanings, first):
            return name
        controls = (meanings[each].role for each in first.walk() if meanings[each].role in CONTROLS)
        if control := next(controls, None):
            return f"{control}_{'row' if name == 'row' else 'group'}"
        return f"{self._place(first)}_item".lstrip("_")

    def _place(self, node: Node) -> str:
        meanings = self.screen[node]
        around = takewhile(
            lambda each: each is not meanings.survey.frame, meanings.survey.around(node)
        )
        names = (given_name(meanings, each) for each in around)
        return next((name for name in names if name), "")

    def _told_apart(self, name: str, component: Component, other: Component) -> str:
        ours, theirs = (
            [noun(self.screen[root], node) for node in root.walk() if node.view is not None]
            for root in (component.instances[0], other.instances[0])
        )
        if extra := [each for each in ours if each not in (*theirs, *_VAGUE, *name.split("_"))]:
            return f"{name}_with_{extra[0]}"
        place = self._place(component.instances[0])
        return f"{place}_{name}" if place and place not in name else name

    def _describe(self, component: Component) -> None:
        own = list(self._aligned(tuple(component.instances)))
        component.parts = [(self._part_name(nodes), nodes) for nodes in own[1:]]
        found = [each for at, nodes in enumerate(own) for each in self._asked(nodes, not at)]
        screens = {id(self.screen[node]) for node in component.instances}
        is_small = len(found) <= _FEW_PARTS and len(component.instances) > len(screens)
        names = Names()
        for name, kind, nodes in found:
            view = self.screen[nodes[0]].survey.view(nodes[0])
            is_offered = view and view.parameter and nodes in own
            if is_small or is_offered or len(set(map(self._content, nodes))) > 1:
                name = names.new(within(component.name, name), "part")
                component.parameters.append(Parameter(name, kind, nodes))

    def _aligned(
        self, nodes: tuple[Node, ...], *, is_root: bool = True
    ) -> Iterator[tuple[Node, ...]]:
        yield nodes
        if is_root or nodes[0] not in self.of:
            if nodes[0] in self._lists:
                yield tuple(child for node in nodes for child in node.children)
            children = [() if node in self._lists else node.children for node in nodes]
            parts = [(*each, *node.overlays) for each, node in zip(children, nodes, strict=True)]
            for alike in zip(*parts, strict=True):
                yield from self._aligned(alike, is_root=False)

    def _part_name(self, nodes: Sequence[Node]) -> str:
        meanings = self.screen[nodes[0]]
        kind = noun(meanings, nodes[0])
        if kind in ("label", "input"):
            return kind
        titles = {column_title(self.screen[node], node) for node in nodes}
        if len(titles) == 1 and (title := titles.pop()):
            return title
        if meanings[nodes[0]].role in CONTROLS and not self._family(nodes[0]):
            return kind
        return shared_name([(self.screen[node], node) for node in nodes])

    def _asked(self, nodes: tuple[Node, ...], is_root: bool) -> Iterator[Parameter]:
        """What a part could be given."""
        first, survey = nodes[0], self.screen[nodes[0]].survey
        if (
            not is_root
            and (parent := survey.parents[first]) in self._lists
            and first in parent.children
        ):
            return
        if not is_root and (inner := self.of.get(first)):
            places = {node: place for place, node in enumerate(inner.instances)}
            for name, kind, theirs in inner.parameters:
                if len(inner.parameters) == 1 and kind != "items":
                    part = self._part_name(nodes)
                    name = f"{part}_{name}" if name == "label" else part
                yield Parameter(name, kind, tuple(theirs[places[node]] for node in nodes))
        elif first in self._lists:
            name = "items" if is_root else f"{self._part_name(nodes)}_items"
            yield Parameter(name.removeprefix("list_"), "items", nodes)
        elif first.is_leaf and self._contents(first):
            is_text = bool(survey.text(first))
            is_control = is_root and self.screen[first][first].role in CONTROLS
            name = ("label" if is_text else "icon") if is_control else self._part_name(nodes)
            name = noun(self.screen[first], first) if is_root and not is_control else name
            name = "placeholder" if name == "input" else name
            yield Parameter(name, "text" if is_text else "picture", nodes)

    def _content(self, node: Node) -> Hashable:
        survey = self.screen[node].survey
        return tuple((survey.text(n), survey.style(n).picture) for n in survey.leaves[node])
