"""Many samples from one example, varied as real instances of it would be."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from layout.base.geometry import Axis
from layout.design.style import NONE
from layout.modules.anatomy import is_bar, is_button, is_gauge, is_slot, lists_in
from layout.modules.nodes import Look, Placed, Subtree
from layout.modules.patterns import Patterns
from layout.modules.reflow import refilled, reworded, scaled, upright, widened
from layout.modules.variation import Variation

_UNSTATED = Variation()
_ACCENTS = ("#0d6efd", "#198754", "#dc3545", "#ffc107", "#17a2b8", "#6c757d", "#343a40", "#cfe2ff")
_OUTLINE = "#dee2e6"
_VIEWS_VARIED = 40
"""About this many views of a sample are looked at. The rest stay shared with the example."""


class Augmenter:
    def __init__(self, seed: str, fillings: Sequence[Subtree], patterns: Patterns) -> None:
        """`fillings` are put into slots. A text that matches a pattern goes on matching it."""
        self.random = random.Random(seed)
        self.fillings, self.patterns = fillings, patterns

    def samples(
        self, example: Subtree, settings: Mapping[str, Variation], count: int, boldest: float = 1
    ) -> list[Subtree]:
        """The example itself, and variations from slight to bold."""
        steps = (boldest * step / count for step in range(1, count))
        return [example, *(_Sample(self, example, settings, each).made() for each in steps)]

    def shell(self, sample: Subtree) -> Subtree:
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

    def filling(self, width: float) -> Subtree:
        return widened(self.random.choice(self.fillings), width)


class _Sample:
    """The making of one variation. `boldness`, from 0 to 1, scales the guessed changes."""

    def __init__(
        self,
        source: Augmenter,
        example: Subtree,
        settings: Mapping[str, Variation],
        boldness: float,
    ) -> None:
        self.source, self.random = source, source.random
        self.example, self.settings, self.boldness = example, settings, boldness

    def made(self) -> Subtree:
        node = self._varied(self.example, _VIEWS_VARIED)
        if self._stated(node).size is None:
            node = self._reshaped(node)
        if self._chance(0.3):
            node = replace(node, look=self._reframed(node.look))
        return node

    def _reshaped(self, module: Subtree) -> Subtree:
        if module.count < _VIEWS_VARIED and self._chance(0.3):
            module = scaled(module, self._factor(1.3))
        stretches = module.width > 160 or is_bar(module)
        module = widened(module, module.width * self._factor(3 if stretches else 1.5))
        if is_gauge(module) and self._chance(0.4):
            module = upright(module, clockwise=self.random.random() < 0.5)
        return module

    def _stated(self, node: Subtree) -> Variation:
        return self.settings.get(node.id, _UNSTATED)

    def _has_settings(self, node: Subtree) -> bool:
        return bool(self.settings) and any(each.id in self.settings for each in node.walk())

    def _chance(self, at_most: float) -> bool:
        return self.random.random() < at_most * self.boldness

    def _factor(self, maximum: float) -> float:
        return float(maximum ** (self.boldness * self.random.uniform(-1, 1)))

    def _varied(self, node: Subtree, budget: float) -> Subtree:
        """`budget` is how many of its views may be looked at."""
        if budget < 1 and not self._has_settings(node):
            return node
        if node.children:
            node = refilled(node, self._parts(node, budget - 1))
        elif node.text:
            node = self._reworded(node)
        if node is not self.example and is_button(node) and self._chance(0.3):
            node = self._recaptioned(node)
        if (node.look.fill or node.look.stroke) and self._chance(0.4):
            node = replace(node, look=self._recoloured(node.look))
        if size := self._stated(node).size:
            return scaled(node, self.random.uniform(*size))
        if node.look.role in ("image", "input") and self._chance(0.5):
            return node.resized(node.width, node.height * self._factor(1.5))
        if node.look.role == "shape" and self._chance(1):
            if is_bar(node):
                return node.resized(node.width * self._factor(4), node.height * self._factor(4))
            return node.resized(node.width, node.height * self._factor(1.5))
        return node

    def _parts(self, node: Subtree, budget: float) -> list[list[Subtree]]:
        """What takes the place of each child."""
        counts = self._thinned(node, self._repeats(node))
        parts = []
        for (_, _, child), count in zip(node.children, counts, strict=True):
            slot = self._stated(child).slot
            if slot is None:
                slot = node is self.example and is_slot(child, node)
            if count and slot and self.random.random() < 0.7:
                parts.append([self._filled(child)] * count)
            else:
                parts.append([self._varied(child, budget / sum(counts)) for _ in range(count)])
        return parts

    def _repeats(self, node: Subtree) -> list[int]:
        """How many copies of each child there are to be."""
        children = [child.node for child in node.children]
        counts = [1] * len(children)
        for like in lists_in(node):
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
        return counts

    def _thinned(self, node: Subtree, repeats: Sequence[int]) -> list[int]:
        """The counts once some children are hidden."""
        counts, minimum = list(repeats), 2 if node is self.example else 1
        for place, (_, _, child) in enumerate(node.children):
            stated = self._stated(child)
            if stated.optional is None and not stated.repeat:
                minor = child.area < 0.3 * node.area
                hidden = minor and sum(counts) > minimum and self._chance(0.25)
            else:
                hidden = bool(stated.optional) and self.random.random() < 0.5
            if hidden:
                counts[place] = 0
        return counts if any(counts) else [1, *counts[1:]]

    def _filled(self, slot: Subtree) -> Subtree:
        inset = min((min(c.x, c.y) for c in slot.children), default=slot.look.padding[0])
        inset = min(max(0, inset), slot.width / 4)
        if self.random.random() < 0.3:
            return self.source.filling(slot.width)
        inner = self.source.filling(slot.width - 2 * inset)
        children = [Placed(x + inset, y + inset, child) for x, y, child in inner.children]
        held = tuple(children or [Placed(inset, inset, inner)])
        look = slot.look._replace(role="group", font_size=0, padding=NONE)
        return Subtree(slot.id, look, slot.width, inner.height + 2 * inset, children=held)

    def _reworded(self, node: Subtree) -> Subtree:
        stated, old = self._stated(node).text, node.text
        length = self.random.randint(*stated) if stated else round(len(old) * self._factor(3))
        if not stated and len(old) <= 2:
            return node
        text = (f"{old} " * (length // len(old) + 1))[: max(1, length)]
        if self.source.patterns.found_in(old) != self.source.patterns.found_in(text):
            return node
        return reworded(node, text)

    def _recaptioned(self, button: Subtree) -> Subtree:
        """A word in place of an icon, or an icon in place of a word."""
        if button.text:
            look = button.look._replace(role="shape", font_size=0, ink=None, padding=NONE)
            return Subtree(button.id, look, button.height, button.height)
        inset = min(12, button.height / 3), button.height / 5
        look = button.look._replace(role="button", font_size=16, centred=True, padding=inset * 2)
        return Subtree(button.id, look, 2 * button.height, button.height, "Open")

    def _recoloured(self, look: Look) -> Look:
        accent = self.random.choice(_ACCENTS)
        look = look._replace(shadow=look.shadow * self._factor(2))
        if look.fill is None:
            return look._replace(fill=accent) if self.random.random() < 0.5 else look
        return look._replace(fill=accent, stroke=look.stroke and accent)

    def _reframed(self, look: Look) -> Look:
        """Design systems have raised, outlined and accented editions of one frame."""
        if not (look.fill and any(look.radius)):
            return look
        edition = self.random.choice(("raised", "outlined", "accented"))
        if edition == "raised":
            return look._replace(shadow=self.random.uniform(2, 40))
        if edition == "outlined":
            border = look.border if look.stroke else (1, 1, 1, 1)
            return look._replace(shadow=0, border=border, stroke=look.stroke or _OUTLINE)
        side = self.random.randrange(4)
        left, top, right, bottom = (4 if n == side else look.border[n] for n in range(4))
        return look._replace(border=(left, top, right, bottom), stroke=self.random.choice(_ACCENTS))
