"""One choice of containers to flatten: translated, mended where it differs, and verified."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import product

from layout.android.config import Config
from layout.android.nodes import WRAP, Node, Shown
from layout.android.port.axial import Unportable
from layout.android.port.edges import EdgeFinder, Example
from layout.android.port.emit import Emitter
from layout.android.port.facts import Facts, margins
from layout.android.port.refit import Refit
from layout.android.port.sketch import NONE, PARENT, SIDES, WRAP_CONTENT, Helper, Sketch
from layout.android.port.translate import Translator
from layout.android.port.verify import TOLERANCE, Original, Ported, are_unseen, box_in, is_empty
from layout.android.read.library import Kind
from layout.base.geometry import END, START, Axis, Span, length

RELATIVE, ABSOLUTE = ("Start", "End"), ("Left", "Right")

_PATIENCE = 4000
"""Over the square of the number of views, how many more refits than two are tried."""
_REFITS_OF_ONE_VIEW = 3
_NEIGHBOURS = 8


class Attempt:
    def __init__(
        self,
        original: Original,
        facts: Facts,
        ids: Mapping[Node, str],
        taken: set[str],
        hosts: set[Node],
        flat: set[Node],
    ) -> None:
        """`hosts` become ConstraintLayouts, and `flat` containers go. `taken` ids are in use."""
        self.original, self.facts, self.ids, self.flat = original, facts, ids, flat
        self.hosts, self._taken = [node for node in original.nodes if node in hosts], taken
        self.sketches: dict[Node, Sketch] = {}
        self._refits = Counter[tuple[Node, int]]()
        self._tried: set[str] = set()

    def run(self) -> Ported | str:
        """The verified port, or why there is none."""
        reasons = []
        for freezing in (False, True):
            self._translate(freezing)
            if not isinstance(result := self._verified(), str):
                return result
            reasons.append(result)
        return reasons[0]

    def written(self, across: tuple[str, str] = RELATIVE) -> Ported:
        original, screen = self.original, self.original.screen
        top = screen.document.top
        text = Emitter(self.sketches, self.flat, self.ids, original.root, across).text(top, {})
        ported = screen.edited(screen.document.spliced({(top.start, top.end): text}))
        groups = {n.name: self.ids[n] for n in self.flat if "visibility" in n.attributes}
        helpers = {name for sketch in self.sketches.values() for name in sketch.helpers}
        old = [node for node in original.nodes if node not in self.flat]
        new = ported.tree(original.home).root.walk()
        kept = [node for node in new if node.id not in helpers and node.id not in groups.values()]
        if len(old) != len(kept):
            raise Unportable
        names = {a.name: b.name for a, b in zip(old, kept, strict=True)}
        marks = {n.name: self._name(n) for n in self.flat if n.id and self._name(n) in helpers}
        return Ported(ported, names | marks, groups, frozenset(marks))

    def _name(self, node: Node) -> str:
        """In the sketch. The id of a container that is hidden at times goes to a Group."""
        grouped = node in self.flat and "visibility" in node.attributes
        return self.ids[node] + "_area" * grouped

    def _members(self, host: Node) -> list[Node]:
        """What becomes a child of the host, with the containers that go."""
        return [
            each
            for child in host.children
            for each in (child, *(self._members(child) if child in self.flat else ()))
        ]

    def _hugs(self, host: Node, axis: int) -> bool:
        parent = self.original.parents.get(host)
        scrolled = parent and parent.kind == Kind.SCROLL and parent.vertical == bool(axis)
        return host.size[axis] == WRAP or bool(scrolled)

    def _translate(self, freezing: bool) -> None:
        taken = set(self._taken)
        self._refits.clear()
        for host in self.hosts:
            sketch = Sketch(taken)
            for axis in (0, 1):
                before = deepcopy(sketch, {id(taken): taken})
                translator = Translator(sketch, self.facts, self.ids, self.flat, axis)
                translator.freezing = freezing
                try:
                    translator.host(host, self._hugs(host, axis))
                except Unportable:
                    sketch = before
                    translator = Translator(sketch, self.facts, self.ids, self.flat, axis)
                    translator.pile(self._members(host))
                for node, edges in list(translator.edges.items()):
                    if node in self.flat and (node.id or "visibility" in node.attributes):
                        translator.mark(node, edges)
            sketch.tidy()
            self.sketches[host] = sketch

    def _verified(self) -> Ported | str:
        """Each state on which the port is found to differ becomes one that refitting must meet."""
        original, first = self.original, ""
        gapped_states: list[Config] = []
        for left in reversed(range(3 + min(40, _PATIENCE // len(original.nodes) ** 2))):
            try:
                port = self.written()
            except Unportable:
                return "two of its views have the same id"
            if port.screen.document.text in self._tried:
                break
            self._tried.add(port.screen.document.text)
            toggles, required = original.toggles(port), original.required(port)
            if not (difference := original.difference(port, required)):
                gapped = [n for n, state in toggles.items() if not self._keeps_gaps(port, n, state)]
                if not gapped:
                    return self._objection(port) or port
                gapped_states += (toggles[node] for node in gapped)
                difference = f"hiding {gapped[0].name} would leave other gaps"
            first = first or difference
            if not left or not self._refit_one(port, required + gapped_states, toggles):
                break
        return first

    def _objection(self, port: Ported) -> str | None:
        """What is wrong with a port whose geometry is right."""
        nodes, screens = self.original.nodes, (self.original.screen, port.screen)
        framework = {node.id for node in nodes if "android:" in node.attributes.get("id", "")}
        if any(framework & sketch.listed() for sketch in self.sketches.values()):
            return "a Barrier or Group can't name one of Android's own ids"
        before, after = (set(re.findall(r"@dimen/[\w.]+", each.document.text)) for each in screens)
        return f"{min(before - after)} would be lost" if before - after else None

    def _keeps_gaps(self, port: Ported, node: Node, state: Config) -> bool:
        held_open = any(node.name in sketch.held_open for sketch in self.sketches.values())
        return held_open or self.original.keeps_gaps(port, node, state)

    def _refit_one(
        self, port: Ported, required: list[Config], toggles: Mapping[Node, Config]
    ) -> bool:
        """Widths first, since heights follow from them, and inner hosts before outer ones."""
        firm = dict.fromkeys(required, True)

        def states_for(node: Node) -> dict[Config, bool]:
            """It should also follow when a view near it is hidden, if it can."""
            order = self.original.nodes.index
            near = sorted(toggles, key=lambda other: abs(order(other) - order(node)))[:_NEIGHBOURS]
            return {toggles[other]: False for other in near} | firm

        for axis, host in product((0, 1), reversed(self.hosts)):
            members = [node for node in self._members(host) if node.name in port.names]
            wrong = [n for n in members if self._is_wrong(port, host, n, axis, required)]
            resized = self._hugs(host, axis) and self._is_wrong(port, host, host, axis, required)
            if resized and self._fill(host, axis):
                return True
            sketch, names = self.sketches[host], set(map(self._name, wrong))
            upstream = {n: len(sketch.needs(self._name(n), axis) & names) for n in wrong}
            wrong.sort(key=lambda node: (node in self.flat, upstream[node]))
            for node in wrong[:_NEIGHBOURS]:
                if self._refits[node, axis] < _REFITS_OF_ONE_VIEW:
                    examples = self._examples(port, host, node, axis, names, states_for(node))
                    if self._refit(host, node, axis, examples, far_edge=not resized):
                        return True
            if resized:
                examples = self._examples(port, host, host, axis, names, states_for(host))
                if self._resize(host, axis, examples):
                    return True
            if wrong and not axis:
                return False  # No height can mend a width.
        return False

    def _is_wrong(
        self, port: Ported, host: Node, node: Node, axis: int, states: Sequence[Config]
    ) -> bool:
        for state in states:
            before, after = self.original.views(state), port.views(state)
            was, now = box_in(before, node.name), box_in(after, port.names[node.name])
            compared = node.name in port.compared_on(state)
            if not (compared and was and now) or are_unseen(was, now, state):
                continue
            wanted = _within(before[host.name], before[node.name], axis)
            got = _within(after[port.names[host.name]], after[port.names[node.name]], axis)
            if any(abs(a - b) > TOLERANCE for a, b in zip(wanted, got, strict=True)):
                return True
        return False

    def _examples(
        self,
        port: Ported,
        host: Node,
        node: Node,
        axis: int,
        wrong: set[str],
        states: Mapping[Config, bool],
    ) -> list[Example]:
        """Its anchors are what is in the right place, and does not depend on it or a wrong view."""
        sketch, avoided = self.sketches[host], wrong | {self._name(node)}
        shown_as = {self._name(n): port.names.get(n.name) for n in self._members(host)}
        anchors = {
            name: shown_as.get(name) or name
            for name in sketch.names(axis)
            if avoided.isdisjoint({name, *sketch.needs(name, axis)})
        }
        examples = []
        for state, required in states.items():
            before, after = self.original.views(state), port.views(state)
            view = before.get(node.name)
            if view is None or (node is not host and is_empty(view.box) and not required):
                continue
            old_host, new_host = before[host.name], after[port.names[host.name]]
            padding, extent = old_host.node.padding[axis], length(_within(old_host, old_host, axis))
            spans = {name: _within(new_host, after[own], axis) for name, own in anchors.items()}
            spans[PARENT] = padding[START], extent - padding[END]
            gone = frozenset(name for name, own in anchors.items() if after[own].node.gone)
            wanted = spans[PARENT] if node is host else _within(old_host, view, axis)
            natural, margin = self.facts.natural(view, axis), view.node.margin[axis]
            binding = required and node.name in port.compared_on(state)
            examples.append(Example(wanted, natural, margin, spans, gone, binding))
        return examples

    def _refit(
        self, host: Node, node: Node, axis: int, examples: list[Example], *, far_edge: bool
    ) -> bool:
        written = node.attributes.get(f"layout_{Axis(axis).dimension}")
        refit = Refit(
            examples,
            None if node in self.flat else written if node.size[axis] > 0 else WRAP_CONTENT,
            margins(node, axis),
            hugging=self._hugs(host, axis),
            has_far_edge=far_edge,
        )
        place = refit.best()
        if not place:
            return False
        self._refits[node, axis] += 1
        self.sketches[host].held_open.discard(node.name)
        self.sketches[host].replace(self._name(node), axis, place)
        return True

    def _fill(self, host: Node, axis: int) -> bool:
        """A bare View takes all the room there is, as a RelativeLayout with far-edge views does."""
        sketch = self.sketches[host]
        filled = any(h.kind == "filler" and h.axis == axis for h in sketch.helpers.values())
        if filled or host.size[axis] != WRAP or not self.facts.fills(host, axis):
            return False
        sketch.kept.add(sketch.add(f"{self.ids[host]}_filler", Helper("filler", axis)))
        return True

    def _resize(self, host: Node, axis: int, examples: list[Example]) -> bool:
        """Make a host that wraps its content end where it did: by a Space, or else by a size."""
        sketch, tries = self.sketches[host], self._refits[host, axis]
        self._refits[host, axis] += 1
        ends = [each._replace(wanted=(each.wanted[END],) * 2, margins=(0, 0)) for each in examples]
        finder = EdgeFinder(ends, START, NONE, hugging=True, has_far_edge=False)
        if not tries and (edge := finder.best()):
            name = sketch.add(f"{self.ids[host]}_{SIDES[axis][END]}", Helper("point", axis))
            sketch.reach_only(name, axis, edge.tie)
            return True
        sizes = {each.wanted[END] + host.padding[axis][END] for each in examples if each.required}
        if axis in sketch.sizes or sizes != {self.facts.constant_size(host, axis)}:
            return False
        sketch.sizes[axis] = f"{sizes.pop()}dp"
        return True


def _within(host: Shown, view: Shown, axis: int) -> Span:
    return view.box[axis] - host.box[axis], view.box[axis + 2] - host.box[axis]
