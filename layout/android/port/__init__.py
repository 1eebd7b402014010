"""Nested Linear, Relative and FrameLayouts as fewer ConstraintLayouts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from layout.android.document import Document
from layout.android.nodes import MATCH, WRAP, ViewNode
from layout.android.port.emit import Emitter, Places
from layout.android.port.obstacles import why_seen, why_untouchable
from layout.android.port.reliance import Reliance
from layout.android.port.translate import Strategy, Translator, Unportable
from layout.android.port.verify import Original
from layout.android.read.library import Kind
from layout.android.read.usage import Usage
from layout.android.screen import Screen

MAX_VIEWS = 300
MAX_NEW_ATTRIBUTES = 16
"""For each container that goes."""

_LEGACY = ("LinearLayout", "RelativeLayout", "FrameLayout")
_STRATEGIES = [Strategy(chains, helpers) for helpers, chains in product((False, True), repeat=2)]


class Port(NamedTuple):
    document: Document
    """The original itself, if nothing could be ported."""
    depths: tuple[int, int]
    """How deeply the file's containers nest, before and after."""
    removed: int
    """How many containers went."""
    stayed: dict[str, str]
    """Why, by the name of each container that keeps the file as deep as it is."""
    lines: dict[str, int]
    """Where each of the old containers is in the original, by its name."""


def port(screen: Screen) -> Port:
    """Make the file shallower, as far as it stays the same and no harder to read."""
    return _Porter(screen).port()


class _Draft(NamedTuple):
    flat: frozenset[ViewNode]
    """The containers that go."""
    hosts: dict[ViewNode, tuple[Places, Places]]
    """Those that become ConstraintLayouts."""


class _Porter:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.usage = screen, Usage(screen.document, screen.project)
        self.original, self.reliance = Original(screen, self.usage), Reliance(screen, self.usage)
        self.nodes, self.root = self.original.nodes, self.original.nodes[0]
        if len(self.nodes) > MAX_VIEWS:
            raise self.root.element.error(f"it has more than {MAX_VIEWS} views. Split it up first.")
        self.parents = {child: node for node in self.nodes for child in node.children}
        self.legacy = [
            node
            for node in self.nodes
            if node.element.document is screen.document
            and node.element.tag.removeprefix("android.widget.") in _LEGACY
            and node.children
        ]
        self.stayed: dict[str, str] = {}

    def port(self) -> Port:
        """Shorten a deepest branch until one can't be. Keep the last step that saved a level."""
        best = draft = _Draft(frozenset(), {})
        while shorter := self._shortened(draft):
            draft = shorter
            if len(self._deepest(draft)) < len(self._deepest(best)):
                if difference := self._difference(draft, (0, 1), self.root):
                    self.stayed[min(draft.flat - best.flat, key=self.nodes.index).name] = difference
                    break
                best = draft
        before, after = (len(self._deepest(each)) - 1 for each in (_Draft(frozenset(), {}), best))
        lines = {node.name: node.element.line for node in self.legacy}
        return Port(self._written(best), (before, after), len(best.flat), self.stayed, lines)

    def _deepest(self, draft: _Draft) -> list[ViewNode]:
        """The file's longest branch, from the root to a view."""

        def branch(node: ViewNode) -> list[ViewNode]:
            own = node.children if node.element.document is self.screen.document else []
            below = max(map(branch, own), key=len, default=[])
            return below if node in draft.flat else [node, *below]

        return branch(self.root)

    def _shortened(self, draft: _Draft) -> _Draft | None:
        reasons = {}
        for node in reversed(self._deepest(draft)):
            if node in self.legacy and self.parents.get(node) in self.legacy:
                tried = self._obstacle(node) or self._without(node, draft)
                if not isinstance(tried, str):
                    return tried
                reasons[node.name] = tried
        self.stayed = dict(reversed(reasons.items()))
        return None

    def _obstacle(self, node: ViewNode) -> str | None:
        parent = self.parents[node]
        own = self.reliance.on(node) or why_untouchable(node) or why_seen(node, self.screen.project)
        outer = own or self.reliance.on(parent) or why_untouchable(parent)
        return own or (outer and f"so must {parent.name}, around it: {outer}")

    def _without(self, node: ViewNode, draft: _Draft) -> _Draft | str:
        flat, host = draft.flat | {node}, self.parents[node]
        while host in flat:
            host = self.parents[host]
        others = {each: places for each, places in draft.hosts.items() if each not in (node, host)}
        across, down = (list(self._translations(host, flat, axis)) for axis in (0, 1))
        if not across or not down:
            return "no plain constraints do what it does"
        ids = [each.id for each in across[0] if each.id]
        if len(set(ids)) < len(ids):
            return "two views would be siblings with the same id"
        chosen = [across[0], down[0]]
        for axis, options in enumerate((across, down)):
            reasons = []
            for chosen[axis] in options:
                tried = _Draft(flat, others | {host: (chosen[0], chosen[1])})
                if not (reason := self._difference(tried, (axis,), host)):
                    break
                reasons.append(reason)
            else:
                return reasons[0]
        return self._clutter(tried) or tried

    def _translations(
        self, host: ViewNode, flat: frozenset[ViewNode], axis: int
    ) -> Iterator[Places]:
        found: list[Places] = []
        for strategy in _STRATEGIES:
            with suppress(Unportable):
                places = Translator(host, flat, axis, strategy, self._hugs(host, axis)).places()
                found += [places] * (places not in found)
        return iter(found)

    def _hugs(self, node: ViewNode, axis: int) -> bool:
        """Whether its size may come from its contents."""
        if not (parent := self.parents.get(node)):
            sizes = {node.size[axis], *(window.size[axis] for window in self.original.windows)}
            return WRAP in sizes
        if parent.kind == Kind.SCROLL and parent.vertical == bool(axis):
            return True
        return node.size[axis] == WRAP or (node.size[axis] == MATCH and self._hugs(parent, axis))

    def _written(self, draft: _Draft) -> Document:
        return Emitter(self.screen, self.usage.sources, *draft).document()

    def _difference(self, draft: _Draft, axes: tuple[int, ...], within: ViewNode) -> str | None:
        ported = self.screen.edited(self._written(draft))
        return self.original.difference(ported, draft.flat, axes, set(within.walk()))

    def _clutter(self, draft: _Draft) -> str | None:
        before, after = (
            [*each.top.walk()] for each in (self.screen.document, self._written(draft))
        )
        if len(after) > len(before):
            return "more helpers would come than containers would go"
        more = sum(len(e.attributes) for e in after) - sum(len(e.attributes) for e in before)
        if more > MAX_NEW_ATTRIBUTES * len(draft.flat):
            return f"the file would take {more} more attributes"
        return None
