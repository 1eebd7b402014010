"""Generated negatives: things made of a module's parts that are not that module."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from layout.base.geometry import Axis
from layout.modules.anatomy import is_panel
from layout.modules.features import CONTROL_ROLES
from layout.modules.nodes import Look, Placed, Subtree
from layout.modules.reflow import in_line, refilled, widened


class NegativeSampler:
    def __init__(
        self, random: Random, samples: Sequence[Subtree], others: Sequence[Subtree], *, shell: bool
    ) -> None:
        """`others` are parts of the designs. With `shell`, other contents make no difference."""
        self.random, self.samples, self.others, self.shell = random, samples, others, shell
        self._genuine = {_roles(sample) for sample in samples}

    def made(self, tries: int) -> list[Subtree]:
        return list(filter(None, map(self._of, self.random.choices(self.samples, k=tries))))

    def _of(self, sample: Subtree) -> Subtree | None:
        """None where the way that was drawn might give the module itself."""
        ways: dict[Callable[[Subtree], Subtree | None], int] = {self._wrapped: 1, self._listed: 1}
        if sample.children and not self.shell:
            ways[self._gutted] = 2
        if _roles(sample) & set(CONTROL_ROLES) and not self.shell:
            ways[self._recast] = 2
        if sample.children and sample.look.framed:
            ways[self._unframed] = 1
        [way] = self.random.choices(list(ways), list(ways.values()))
        return way(sample)

    def _wrapped(self, sample: Subtree) -> Subtree:
        """It, with a neighbour."""
        pair = [sample, widened(self.random.choice(self.others), sample.width)]
        self.random.shuffle(pair)
        return self._group(pair)

    def _listed(self, sample: Subtree) -> Subtree:
        return self._group([sample] * self.random.randint(2, 4))

    def _gutted(self, sample: Subtree) -> Subtree | None:
        """Its box, around things that no sample holds. The others include its own instances."""
        other = self.random.choice(self.others)
        if is_panel(sample) or not other.children or _roles(other) in self._genuine:
            return None
        return replace(widened(other, sample.width), look=sample.look)

    def _recast(self, sample: Subtree) -> Subtree | None:
        """With words or a button in place of its main field or picture."""
        parts = [child.node for child in sample.children]
        main = max(parts, key=lambda part: part.area)
        if main.look.role not in CONTROL_ROLES:
            return None
        role = self.random.choice(("text", "button"))
        look = main.look._replace(role=role, picture=None, font_size=16)
        width = self.random.uniform(min(main.height, main.width), main.width)
        words = Subtree("", look, width, main.height, "Open")
        return refilled(sample, [[words if part is main else part] for part in parts])

    def _unframed(self, sample: Subtree) -> Subtree:
        return replace(sample, look=Look("group"))

    def _group(self, nodes: Sequence[Subtree]) -> Subtree:
        inset, gap = self.random.choice((0, 0, 8, 16)), self.random.choice((0, 8, 16, 24))
        line = in_line(nodes, self.random.choice(list(Axis)), gap)
        children = tuple(Placed(x + inset, y + inset, node) for x, y, node in line)
        width, height = (max(child.end(axis) for child in children) + inset for axis in Axis)
        return Subtree("", Look("group"), width, height, children=children)


def _roles(node: Subtree) -> frozenset[str]:
    return frozenset(child.node.look.role for child in node.children)
