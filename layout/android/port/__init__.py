"""Nested Linear, Relative and FrameLayouts as one flat ConstraintLayout."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from layout.android.document import Document
from layout.android.nodes import Node
from layout.android.port.attempt import ABSOLUTE, Attempt
from layout.android.port.facts import Facts
from layout.android.port.obstacles import why_seen, why_untouchable
from layout.android.port.verify import Original, Ported
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.base.names import slug

MOST_VIEWS = 300

_LEGACY = ("LinearLayout", "RelativeLayout", "FrameLayout")


class Port(NamedTuple):
    document: Document
    """The original itself, if nothing could be ported."""
    depths: tuple[int, int]
    """How deeply the file's containers nest, before and after."""
    converted: int
    """How many containers went or became ConstraintLayouts."""
    stayed: dict[str, str]
    """Why, by the name of each old container that is not flattened."""
    notes: list[str]
    lines: dict[str, int]
    """Where each of the old containers is in the original, by its name."""

    @property
    def is_flat(self) -> bool:
        """Whether every nest of the old containers is now one ConstraintLayout."""
        return self.converted > 0 and not self.stayed


def port(screen: Screen, named_in_code: Container[str] = (), *, any_hidden: bool = False) -> Port:
    """Flatten all that can be shown to stay the same.

    `named_in_code` are the ids that the app's code uses: it may cast or hide those views. With
    `any_hidden`, it may hide any view that has an id.
    """
    return _Porter(screen, named_in_code, any_hidden).port()


class _Choice(NamedTuple):
    attempt: Attempt
    port: Ported
    notes: list[str]


class _Porter:
    def __init__(self, screen: Screen, named_in_code: Container[str], any_hidden: bool) -> None:
        nodes = list(screen.tree(screen.home).root.walk())
        if len(nodes) > MOST_VIEWS:
            raise nodes[0].element.error(f"it has more than {MOST_VIEWS} views. Split it up first.")
        every_id = {node.id for node in nodes if node.id}
        self.original = Original(screen, every_id if any_hidden else named_in_code)
        self.screen, self.in_code, self.parents = screen, named_in_code, self.original.parents
        self.facts = Facts(screen, self.original.devices)
        self.taken = every_id | set(re.findall(r"id/(\w+)", screen.document.text))
        self.ids = {node: node.id or self._new_id(node) for node in self.original.nodes}
        self.legacy = [
            node
            for node in self.original.nodes
            if node.element.document is screen.document
            and node.element.tag.removeprefix("android.widget.") in _LEGACY
            and node.children
        ]
        self.reasons: dict[Node, str] = {}
        self._attempts: dict[object, _Choice | str] = {}

    def _new_id(self, node: Node) -> str:
        name = slug(node.name) or "view"
        while name in self.taken:
            name += "_"
        self.taken.add(name)
        return name

    def port(self) -> Port:
        able = [n for n in self.legacy if not self._stays(n, why_untouchable(n, self.in_code))]
        flat = {n for n in able if self.parents.get(n) in able and not self._stays(n, why_seen(n))}
        hosts = {n for n in able if n not in flat and self._is_worth_converting(n, flat)}
        best = self._attempt(hosts, flat) if hosts else ""
        chosen = self._one_by_one(able, flat) if isinstance(best, str) else best
        hosts, flat = (set(chosen.attempt.hosts), chosen.attempt.flat) if chosen else (set(), set())
        stayed = {
            node.name: self.reasons.get(node, "the container around it is not converted")
            for node in self.legacy
            if node not in flat and (node not in hosts or self._is_nested(node))
        }
        before, lines = _depth(self.screen.document), {n.name: n.element.line for n in self.legacy}
        if not chosen:
            return Port(self.screen.document, (before, before), 0, stayed, [], lines)
        document, converted = chosen.port.screen.document, len(hosts) + len(flat)
        notes = chosen.notes + self._hiding_notes(chosen.port)
        return Port(document, (before, _depth(document)), converted, stayed, notes, lines)

    def _one_by_one(self, able: list[Node], may_go: set[Node]) -> _Choice | None:
        """From the outside in, taking each step that keeps the layout the same."""
        hosts: set[Node] = set()
        flat: set[Node] = set()
        best = None
        alike = defaultdict(list)
        for node in able:
            alike[self._likeness(node), node in may_go].append(node)
        for group in alike.values():
            node, own = group[0], set(group)
            inner = set[Node]().union(*(self._inner(each, may_go) for each in group))
            steps = []
            if node in may_go and all(self.parents[each] in hosts | flat for each in group):
                steps += [(hosts, flat | own | inner), (hosts, flat | own)]
            if inner or not self._is_nested(node):
                steps += [(hosts | own, flat | inner)]
            if not self._is_nested(node):
                steps += [(hosts | own, flat)]
            distinct = [step for at, step in enumerate(steps) if step not in steps[:at]]
            for step in distinct if own.isdisjoint(flat) else ():
                if not isinstance(tried := self._attempt(*step), str):
                    (hosts, flat), best = step, tried
                    break
                for each in group:
                    self._stays(each, tried)
        return best

    def _likeness(self, node: Node) -> object:
        """Equal for the rows of a list and for their like parts, which share one fate."""
        shape = tuple((each.tag, each.size, each.gravity, each.visibility) for each in node.walk())
        parent = self.parents.get(node)
        return shape, parent and self._likeness(parent)

    def _inner(self, node: Node, may_go: set[Node]) -> set[Node]:
        children = [child for child in node.children if child in may_go]
        return set(children).union(*(self._inner(child, may_go) for child in children))

    def _stays(self, node: Node, reason: str | None) -> bool:
        if reason:
            self.reasons.setdefault(node, reason)
        return bool(reason)

    def _is_nested(self, node: Node) -> bool:
        parent = self.parents.get(node)
        return bool(parent and (parent in self.legacy or parent.kind == Kind.CONSTRAINT))

    def _is_worth_converting(self, node: Node, flat: set[Node]) -> bool:
        return not self._is_nested(node) or any(child in flat for child in node.children)

    def _attempt(self, hosts: set[Node], flat: set[Node]) -> _Choice | str:
        if (key := (frozenset(hosts), frozenset(flat))) not in self._attempts:
            self._attempts[key] = self._verified(hosts, flat)
        return self._attempts[key]

    def _verified(self, hosts: set[Node], flat: set[Node]) -> _Choice | str:
        attempt = Attempt(self.original, self.facts, self.ids, self.taken, hosts, flat)
        if isinstance(result := attempt.run(), str):
            return result
        original, supports_rtl = self.original, self.screen.project.supports_rtl
        rtl = original.home._replace(rtl=True)
        if supports_rtl is False or not (difference := original.difference(result, [rtl])):
            return _Choice(attempt, result, [])
        absolute = attempt.written(ABSOLUTE)
        if not original.difference(absolute, [rtl, *original.required(absolute)]):
            return _Choice(attempt, absolute, [])
        note = "It mixes left and right with what mirrors, and is not quite the same in RTL."
        return difference if supports_rtl else _Choice(attempt, result, [note])

    def _hiding_notes(self, port: Ported) -> list[str]:
        differing = [
            node.name
            for node, state in self.original.toggles(port).items()
            if node.id and self.original.difference(port, [state])
        ]
        note = f"If code hides {' or '.join(differing)}, other views will not all move as they did."
        return [note] * bool(differing)


def _depth(document: Document) -> int:
    level, depth = [document.top], 0
    while level := [c for e in level for c in e.children if c.tag not in ("requestFocus", "tag")]:
        depth += 1
    return depth
