"""Many samples from one example, varied as real instances of it would be."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from layout.geometry import Axis
from layout.modules.nodes import Look, Node, Placed
from layout.modules.patterns import Patterns
from layout.modules.reflow import refilled, scaled, widened
from layout.modules.variation import Variation
from layout.style import NONE

_UNSTATED = Variation()
_ACCENTS = ("#0d6efd", "#198754", "#dc3545", "#ffc107", "#17a2b8", "#6c757d", "#343a40", "#cfe2ff")
_VIEWS_VARIED = 40
"""About this many views of a sample are looked at. The rest stay shared with the example."""


class Augmenter:
    def __init__(self, seed: str, fillings: Sequence[Node], patterns: Patterns) -> None:
        """`fillings` are put into slots. A text that matches a pattern goes on matching it."""
        self.random = random.Random(seed)
        self.fillings, self.patterns = fillings, patterns

    def samples(
        self, example: Node, settings: Mapping[str, Variation], count: int, boldest: float = 1
    ) -> list[Node]:
        """The example itself, and variations from slight to bold."""
        steps = (boldest * step / count for step in range(1, count))
        return [example, *(_Sample(self, example, settings, each).made() for each in steps)]

    def shell(self, sample: Node) -> Node:
        """The sample's box, around anything at all."""
        inset = self.random.choice((0, 0, 0, 12, 20)) + max(sample.look.border)
        children, top = [], inset
        for _ in range(self.random.choice((1, 1, 2, 3))):
            part = self.filling(sample.width - 2 * inset)
            if self.random.random() < 0.25:
                leaves = [node for node in part.walk() if not node.children]
                part = widened(self.random.choice(leaves), part.width)
            children.append(Placed(inset, top, part))
            top = children[-1].end(Axis.Y)
        return sample.resized(sample.width, top + inset, children)

    def counterfeit(self, sample: Node, shell: bool) -> Node | None:
        """Something made of a module's parts that is not that module."""
        ways: list[Callable[[Node], Node | None]] = [self._wrapped, self._listed]
        if sample.children and not shell:
            ways += [self._gutted] * 2
        if sample.children and sample.look.framed:
            ways += [self._unframed]
        return self.random.choice(ways)(sample)

    def filling(self, width: float) -> Node:
        return widened(self.random.choice(self.fillings), width)

    def _wrapped(self, sample: Node) -> Node:
        """It, with a neighbour."""
        pair = [sample, self.filling(sample.width)]
        self.random.shuffle(pair)
        return self._group(pair)

    def _listed(self, sample: Node) -> Node:
        return self._group([sample] * self.random.randint(2, 4))

    def _gutted(self, sample: Node) -> Node | None:
        """Its box, around other things."""
        if sample.look.framed and any(_is_slot(child.node, sample) for child in sample.children):
            return None
        other = self.random.choice(self.fillings)
        alike = {c.node.look.role for c in other.children} == {
            c.node.look.role for c in sample.children
        }
        if alike or not other.children:
            return None
        return replace(widened(other, sample.width), look=sample.look)

    def _unframed(self, sample: Node) -> Node:
        return replace(sample, look=Look("group"))

    def _group(self, nodes: Sequence[Node]) -> Node:
        inset, gap = self.random.choice((0, 0, 8, 16)), self.random.choice((0, 8, 16, 24))
        axis, offset, children = self.random.choice(list(Axis)), float(inset), []
        for node in nodes:
            children.append(Placed(inset, offset, node) if axis else Placed(offset, inset, node))
            offset = children[-1].end(axis) + gap
        width, height = (max(child.end(each) for child in children) + inset for each in Axis)
        return Node("", Look("group"), width, height, children=tuple(children))


class _Sample:
    """The making of one variation. `boldness`, from 0 to 1, scales the guessed changes."""

    def __init__(
        self, source: Augmenter, example: Node, settings: Mapping[str, Variation], boldness: float
    ) -> None:
        self.source, self.random = source, source.random
        self.example, self.settings, self.boldness = example, settings, boldness

    def made(self) -> Node:
        node = self._varied(self.example, _VIEWS_VARIED)
        if self._stated(node).size is None:
            if self._chance(0.3):
                node = scaled(node, self._factor(1.3)) if node.count < _VIEWS_VARIED else node
            node = widened(node, node.width * self._factor(3 if node.width > 160 else 1.5))
        return node

    def _stated(self, node: Node) -> Variation:
        return self.settings.get(node.id, _UNSTATED)

    def _chance(self, at_most: float) -> bool:
        return self.random.random() < at_most * self.boldness

    def _factor(self, most: float) -> float:
        return float(most ** (self.boldness * self.random.uniform(-1, 1)))

    def _varied(self, node: Node, budget: float) -> Node:
        if budget < 1 and not any(
            each.id in self.settings for each in node.walk() if self.settings
        ):
            return node
        if node.children:
            node = refilled(node, self._parts(node, budget - 1))
        elif node.text:
            node = self._reworded(node)
        if node is not self.example and _is_button(node) and self._chance(0.3):
            node = self._recaptioned(node)
        if (node.look.fill or node.look.stroke) and self._chance(0.4):
            node = replace(node, look=self._recoloured(node.look))
        if size := self._stated(node).size:
            return scaled(node, self.random.uniform(*size))
        if node.look.role in ("image", "input") and self._chance(0.5):
            return node.resized(node.width, node.height * self._factor(1.5))
        if node.look.role == "shape" and self._chance(1):
            bar = node.width > 4 * node.height
            across, down = (self._factor(4), self._factor(4)) if bar else (1, self._factor(1.5))
            return node.resized(node.width * across, node.height * down)
        return node

    def _parts(self, node: Node, budget: float) -> list[list[Node]]:
        counts = self._counts(node)
        parts = []
        for (_, _, child), count in zip(node.children, counts, strict=True):
            slot = self._stated(child).slot
            if slot is None:
                slot = node is self.example and _is_slot(child, node)
            if count and slot and self.random.random() < 0.7:
                parts.append([self._filled(child)] * count)
            else:
                parts.append([self._varied(child, budget / sum(counts)) for _ in range(count)])
        return parts

    def _counts(self, node: Node) -> list[int]:
        """How many copies of each child there are to be."""
        children = [child.node for child in node.children]
        counts = [1] * len(children)
        for like in _lists(node):
            many = len(like)
            stated = next(filter(None, (self._stated(children[p]).repeat for p in like)), None)
            if stated:
                wanted = self.random.randint(*stated)
            elif many > 1 and len(node.bands[node.direction]) == len(children):
                wanted = max(2, round(many * self._factor(2.5)))
            else:
                continue
            for place in self.random.sample(like, max(0, many - wanted)):
                counts[place] = 0
            for place in self.random.choices(like, k=max(0, wanted - many)):
                counts[place] += 1
        for place, child in enumerate(children):
            optional = self._stated(child).optional
            if optional is None and not self._stated(child).repeat:
                minor = child.width * child.height < 0.3 * node.width * node.height
                least = 2 if node is self.example else 1
                if minor and sum(counts) > least and self._chance(0.25):
                    counts[place] = 0
            elif optional and self.random.random() < 0.5:
                counts[place] = 0
        return counts if any(counts) else [1, *counts[1:]]

    def _filled(self, slot: Node) -> Node:
        inset = min((min(c.x, c.y) for c in slot.children), default=slot.look.padding[0])
        inset = min(max(0, inset), slot.width / 4)
        if self.random.random() < 0.3:
            return self.source.filling(slot.width)
        inner = self.source.filling(slot.width - 2 * inset)
        children = [Placed(x + inset, y + inset, child) for x, y, child in inner.children]
        held = tuple(children or [Placed(inset, inset, inner)])
        look = slot.look._replace(role="group", font_size=0, padding=NONE)
        return Node(slot.id, look, slot.width, inner.height + 2 * inset, children=held)

    def _reworded(self, node: Node) -> Node:
        stated, old = self._stated(node).text, node.text
        length = self.random.randint(*stated) if stated else round(len(old) * self._factor(3))
        if not stated and len(old) <= 2:
            return node
        text = (f"{old} " * (length // len(old) + 1))[: max(1, length)]
        if self.source.patterns.found_in(old) != self.source.patterns.found_in(text):
            return node
        look, ratio = node.look, len(text) / len(old)
        room = max(1, node.width - look.padding[0] - look.padding[2])
        high = max(1, node.height - look.padding[1] - look.padding[3])
        line = min(high, 1.5 * look.font_size or 24)
        lines, letter = max(1, round(high / line)), 0.36 * line
        width, height = node.width, node.height
        if lines == 1 and room < 1.5 * letter * len(old):  # It hugs its words.
            width += room * (ratio - 1)
        elif look.role == "text":
            needed = [-(-len(each) * letter // room) for each in (old, text)]
            height += line * max(needed[1] - needed[0], 1 - lines)
        return Node(node.id, look, width, height, text)

    def _recaptioned(self, button: Node) -> Node:
        """A word in place of an icon, or an icon in place of a word."""
        if button.text:
            look = button.look._replace(role="shape", font_size=0, ink=None, padding=NONE)
            return Node(button.id, look, button.height, button.height)
        inset = min(12, button.height / 3), button.height / 5
        look = button.look._replace(role="button", font_size=16, centred=True, padding=inset * 2)
        return Node(button.id, look, 2 * button.height, button.height, "Open")

    def _recoloured(self, look: Look) -> Look:
        accent = self.random.choice(_ACCENTS)
        look = look._replace(shadow=look.shadow * self._factor(2))
        if look.fill is None:
            return look._replace(fill=accent) if self.random.random() < 0.5 else look
        return look._replace(fill=accent, stroke=look.stroke and accent)


def _is_button(node: Node) -> bool:
    small = 24 <= node.height <= 56 and node.count <= 2
    return small and node.look.stroke is not None and node.look.role != "input"


def _lists(node: Node) -> Iterator[list[int]]:
    """Its children's places. Entries of one list come together, and the others each alone."""
    by_shape: dict[int, list[int]] = {}
    for place, child in enumerate(node.children):
        by_shape.setdefault(child.node.shape, []).append(place)
    for like in by_shape.values():
        nodes = [node.children[place].node for place in like]
        # Two of one build may just be a title and a price.
        even = len({(round(each.height), each.look.font_size) for each in nodes}) == 1
        if len(like) > 2 or (even and len(node.children) == 2):
            yield like
        else:
            yield from ([place] for place in like)


def _is_slot(child: Node, module: Node) -> bool:
    """Whether it is the body of a panel."""
    large = child.height >= 0.5 * module.height and child.width >= 0.8 * module.width
    large &= child.look.role != "image"
    return large and module.height >= 100 and (module.look.framed or child.count > 12)


def is_shell(examples: Sequence[Node]) -> bool:
    """Whether the examples show a module that is only a frame, since they hold unlike things."""
    if not all(each.look.framed and each.children for each in examples):
        return False
    builds = [{node.shape for node in each.walk() if node.children} for each in examples]
    unlike = any(len(a & b) <= 0.35 * len(a | b) for a, b in combinations(builds, 2))
    return unlike and max(each.height for each in examples) >= 1.25 * min(
        e.height for e in examples
    )
