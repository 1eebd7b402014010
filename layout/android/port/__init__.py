"""Nested Linear, Relative and FrameLayouts as one flat ConstraintLayout."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from layout.android.document import Document
from layout.android.nodes import WRAP, Node
from layout.android.port.axial import Unportable
from layout.android.port.emit import Emitter
from layout.android.port.facts import Facts
from layout.android.port.sketch import Sketch
from layout.android.port.translate import Translator
from layout.android.port.verify import Comparison, Ported, devices_for, hiding
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.names import slug

MOST_VIEWS = 300

_LEGACY = ("LinearLayout", "RelativeLayout", "FrameLayout")
_GEOMETRY = re.compile(
    r"id|layout_(?!behavior|anchor)\w+|padding\w*|orientation|gravity|weightSum|min(Width|Height)"
    r"|baselineAligned|visibility"
)
_NOT_IN_CONSTRAINT_LAYOUT = ("showDividers", "measureWithLargestChild", "ignoreGravity")
_RELATIVE, _ABSOLUTE = ("Start", "End"), ("Left", "Right")


class Port(NamedTuple):
    document: Document
    """The original itself, if nothing could be ported."""
    depths: tuple[int, int]
    """How deeply containers nest in the file, before and after."""
    converted: int
    """How many containers went or became ConstraintLayouts."""
    stayed: dict[str, str]
    """Why, by the name of each container that is still there."""
    notes: list[str]

    @property
    def is_flat(self) -> bool:
        return self.converted > 0 and not self.stayed


def port(screen: Screen, named_in_code: Container[str] = (), *, any_hidden: bool = False) -> Port:
    """Flatten all that can be shown to stay the same.

    `named_in_code` are the ids that the app's code uses: it may cast or hide those views. With
    `any_hidden`, it may hide any view that has an id.
    """
    return _Porter(screen, named_in_code, any_hidden).port()


class _Porter:
    def __init__(self, screen: Screen, named_in_code: Container[str], any_hidden: bool) -> None:
        self.screen, self.devices = screen, devices_for(screen)
        self.home, self.root = self.devices[0], screen.tree(self.devices[0]).root
        self.nodes = list(self.root.walk())
        if len(self.nodes) > MOST_VIEWS:
            raise self.root.element.error(
                f"it has more than {MOST_VIEWS} views. Split it up first."
            )
        self.parents = {child: node for node in self.nodes for child in node.children}
        self.facts, self.comparison = Facts(screen, self.devices), Comparison(screen)
        self.in_code, self.any_hidden = named_in_code, any_hidden
        self.ids = self._ids()
        self.legacy = [
            node
            for node in self.nodes
            if node.element.document is screen.document
            and node.element.tag in _LEGACY
            and node.children
        ]
        self.stayed: dict[str, str] = {}

    def _ids(self) -> dict[Node, str]:
        taken = set(re.findall(r"id/(\w+)", self.screen.document.text))
        self.taken = taken | {node.id for node in self.nodes if node.id}
        ids = {}
        for node in self.nodes:
            name = node.id or slug(node.name) or "view"
            while not node.id and name in self.taken:
                name += "_"
            self.taken.add(name)
            ids[node] = name
        return ids

    def port(self) -> Port:
        able = [node for node in self.legacy if not self._stays(node, self._why_untouchable(node))]
        flat = {n for n in able if self.parents.get(n) in able and not self._stays(n, _why_seen(n))}
        hosts = {n for n in able if n not in flat and self._is_worth_converting(n, flat)}
        best: Ported | str = self._attempt(hosts, flat) if hosts else ""
        if isinstance(best, str):
            hosts, flat, best = self._one_by_one(able, flat)
        stayed = {
            node.name: self.stayed.get(node.name, "it is in a container of another kind")
            for node in self.legacy
            if node not in flat and (node not in hosts or self._is_nested(node))
        }
        document = self.screen.document
        notes: list[str] = []
        if not isinstance(best, str):
            best, notes = self._mirrored_alike(hosts, flat, best)
            document = best.screen.document
            notes += self._hiding_notes(best)
        depths = (
            _depth(self.root),
            _depth(Screen(document, self.screen.project).tree(self.home).root),
        )
        return Port(document, depths, len(hosts) + len(flat), stayed, notes)

    def _one_by_one(
        self, able: list[Node], may_go: set[Node]
    ) -> tuple[set[Node], set[Node], Ported | str]:
        """From the outside in, taking each step that keeps the layout the same."""
        hosts: set[Node] = set()
        flat: set[Node] = set()
        best: Ported | str = ""
        for node in able:
            inner = self._inner(node, may_go)
            steps = []
            if node in may_go and self.parents[node] in hosts | flat:
                steps += [(hosts, flat | {node} | inner), (hosts, flat | {node})]
            if inner or not self._is_nested(node):
                steps += [(hosts | {node}, flat | inner)]
            if not self._is_nested(node):
                steps += [(hosts | {node}, flat)]
            for step in steps if node not in flat else ():
                if not isinstance(tried := self._attempt(*step), str):
                    (hosts, flat), best = step, tried
                    break
                self._stays(node, tried)
        return hosts, flat, best

    def _inner(self, node: Node, may_go: set[Node]) -> set[Node]:
        children = [child for child in node.children if child in may_go]
        return set(children).union(*(self._inner(child, may_go) for child in children))

    def _stays(self, node: Node, reason: str | None) -> bool:
        if reason:
            self.stayed.setdefault(node.name, reason)
        return bool(reason)

    def _is_nested(self, node: Node) -> bool:
        parent = self.parents.get(node)
        return bool(parent and (parent in self.legacy or parent.kind == Kind.CONSTRAINT))

    def _is_worth_converting(self, node: Node, flat: set[Node]) -> bool:
        return not self._is_nested(node) or any(child in flat for child in node.children)

    def _why_untouchable(self, node: Node) -> str | None:
        if node.id and node.id in self.in_code:
            return "the app's code uses its id"
        if unknown := [name for name in _NOT_IN_CONSTRAINT_LAYOUT if name in node.attributes]:
            return f"ConstraintLayout has no {unknown[0]}"
        for child in node.children:
            if child.site.document is not self.screen.document or child.element.tag == "include":
                return "it includes a <merge> or a layout that is missing"
            if child.tag == "ViewStub":
                return "what its ViewStub inflates is not known"
            if any(
                ":layout_" in k and v.startswith("@{") for k, v in child.site.attributes.items()
            ):
                return f"a binding sets the layout of {child.name}"
        if len(set(ids := [self.ids[child] for child in node.children])) < len(ids):
            return "two of its views have the same id"
        return None

    def _attempt(
        self, hosts: set[Node], flat: set[Node], across: tuple[str, str] = _RELATIVE
    ) -> Ported | str:
        """The verified port, or why there is none."""
        first = self._verified(hosts, flat, across, freezing=False)
        if not isinstance(first, str):
            return first
        second = self._verified(hosts, flat, across, freezing=True)
        return first if isinstance(second, str) else second

    def _verified(
        self, hosts: set[Node], flat: set[Node], across: tuple[str, str], *, freezing: bool
    ) -> Ported | str:
        taken = set(self.taken)
        try:
            sketches = {n: self._sketch(n, flat, taken, freezing) for n in self.nodes if n in hosts}
        except Unportable:
            return "no constraints give the same geometry"
        document, top = self.screen.document, self.screen.document.top
        text = Emitter(sketches, flat, self.ids, self.root, across).text(top, {})
        ported = Screen(document.spliced({(top.start, top.end): text}), self.screen.project)
        helpers = {name for sketch in sketches.values() for name in sketch.helpers}
        helpers |= {self.ids[node] for node in flat if "visibility" in node.attributes}
        old = [node for node in self.nodes if node not in flat]
        new = [node for node in ported.tree(self.home).root.walk() if node.id not in helpers]
        if len(old) != len(new):
            return "two of its views have the same id"
        names = {a.name: b.name for a, b in zip(old, new, strict=True)}
        result = Ported(
            ported, names, {n.name: self.ids[n] for n in flat if self.ids[n] in helpers}
        )
        held_open = {name for sketch in sketches.values() for name in sketch.held_open}
        return (
            self.comparison.difference(result, self.devices)
            or self._hiding_difference(result, held_open)
            or result
        )

    def _hiding_difference(self, result: Ported, held_open: set[str]) -> str | None:
        """A view that the app hides must leave the same picture, and any other the same gaps."""
        for node, parent in self.parents.items():
            has_group = "visibility" in node.attributes and node.name in result.containers
            if node.is_helper or not (node.name in result.names or has_group):
                continue
            device = hiding(node, self.home)
            goes = node.toggled and node.visibility != "invisible"
            if goes or (node.id and (self.any_hidden or node.id in self.in_code)):
                if difference := self.comparison.difference(result, [device]):
                    return difference
            elif (
                parent.kind == Kind.LINEAR
                and node.name not in held_open
                and not self.comparison.keeps_gaps(result, parent, device)
            ):
                return f"hiding {node.name} would leave other gaps"
        return None

    def _sketch(self, host: Node, flat: set[Node], taken: set[str], freezing: bool) -> Sketch:
        sketch, parent = Sketch(taken), self.parents.get(host)
        for axis in (0, 1):
            scrolled = parent and parent.kind == Kind.SCROLL and parent.vertical == bool(axis)
            translator = Translator(sketch, self.facts, self.ids, flat, axis)
            translator.freezing = freezing
            translator.host(host, hugging=host.size[axis] == WRAP or bool(scrolled))
            for node, edges in list(translator.edges.items()):
                if node in flat and (node.id or "visibility" in node.attributes):
                    translator.mark(node, edges)
        sketch.tidy()
        framework_ids = {n.id for n in self.nodes if "android:" in n.attributes.get("id", "")}
        listed = [sketch.groups, *(each.members for each in sketch.helpers.values())]
        if any(map(framework_ids.intersection, listed)):
            raise Unportable  # A Barrier or Group can name only the app's own ids.
        return sketch

    def _mirrored_alike(
        self, hosts: set[Node], flat: set[Node], best: Ported
    ) -> tuple[Ported, list[str]]:
        rtl = [self.home._replace(rtl=True)]
        if not self.comparison.difference(best, rtl):
            return best, []
        absolute = self._attempt(hosts, flat, _ABSOLUTE)
        if not isinstance(absolute, str) and not self.comparison.difference(absolute, rtl):
            return absolute, []
        return best, ["In RTL it is now a mirror image, which the original was not quite."]

    def _hiding_notes(self, best: Ported) -> list[str]:
        differing = [
            node.name
            for node in self.nodes[1:]
            if node.id
            and node.name in best.names
            and self.comparison.difference(best, [hiding(node, self.home)])
        ]
        note = f"If code hides {' or '.join(differing)}, other views will not move as they did."
        return [note] * bool(differing)


def _why_seen(node: Node) -> str | None:
    """What makes a container more than geometry."""
    for key, value in node.element.attributes.items():
        if value.startswith(("@{", "@={")) and key != "android:visibility":
            return f"a binding sets its {key.partition(':')[2]}"
    if "visibility" in node.attributes and any(each.toggled for each in [*node.walk()][1:]):
        return "it is hidden apart from a view in it, which a Group can't do"
    if extra := [name for name in node.attributes if not _GEOMETRY.fullmatch(name)]:
        return f"it has {extra[0]}"
    return (
        "its style is not known" if any("no sizes" in each for each in node.assumptions) else None
    )


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.children)) if node.children else 0
