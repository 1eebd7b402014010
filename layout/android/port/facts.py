"""How the original behaves on the devices that a port is verified on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from layout.android.config import Config
from layout.android.nodes import MATCH, UNBOUNDED, WRAP, Mode, Node, Shown, Spec, exactly
from layout.android.port.sketch import NONE
from layout.android.read.attributes import side_source
from layout.android.screen import Screen
from layout.android.solve import measurer

_AMPLE = Spec(Mode.AT_MOST, 20_000)


def written(node: Node, prefix: str, axis: int) -> tuple[str, str]:
    """Its margins or padding on one axis, as the file has them."""
    before, after = (side_source(node.lengths, prefix, axis, side, rtl=False) for side in (0, 1))
    return (node.attributes[before] if before else NONE, node.attributes[after] if after else NONE)


def margins(node: Node, axis: int) -> tuple[str, str]:
    return written(node, "layout_margin", axis)


def padding(node: Node, axis: int) -> tuple[str, str]:
    return written(node, "padding", axis)


class Facts:
    def __init__(self, screen: Screen, devices: Sequence[Config]) -> None:
        self._screen, self._home = screen, devices[0]
        self._pictures = [{v.node.name: v for v in screen.show(device)} for device in devices]
        gone = frozenset(node.name for node in screen.tree(self._home).root.walk() if node.gone)
        opened = (device._replace(shown=gone) for device in devices[:1] if gone)
        self._opened = [{v.node.name: v for v in screen.show(device)} for device in opened]
        self.is_squeezed, self.fills = cache(self._is_squeezed), cache(self._fills)

    def _seen(self, node: Node) -> Iterator[Shown]:
        pictures = self._pictures if node.name in self._pictures[0] else self._opened
        return (picture[node.name] for picture in pictures if node.name in picture)

    def natural(self, view: Shown, axis: int) -> int:
        """The size that it would take with room to spare."""
        if view.node.size[axis] > 0:
            return view.node.size[axis]
        across = exactly(view.box[2] - view.box[0]) if axis else UNBOUNDED
        return measurer()(view.node, across, UNBOUNDED).size[axis]

    def _fills(self, node: Node, axis: int) -> bool:
        """Whether it takes all that it is offered, as some views do even with wrap_content."""
        if node.size[axis] != WRAP:
            return node.size[axis] == MATCH
        return measurer()(node, _AMPLE, _AMPLE).size[axis] > _AMPLE.size / 2

    def _is_squeezed(self, node: Node, axis: int) -> bool:
        """Whether it may get less than it wants. Text can always be longer than we know."""
        if not axis and node.size[0] == WRAP and any(each.text for each in node.walk()):
            return True
        return any(_size(view, axis) < self.natural(view, axis) for view in self._seen(node))

    def dominant(self, parent: Node, axis: int) -> Node | None:
        """A child that is as large as a wrapping parent on every device, and so gives its size."""

        def gives_size(view: Shown) -> bool:
            assert view.parent
            inner = _size(view.parent, axis) - sum(view.parent.node.padding[axis])
            return self.natural(view, axis) + sum(view.node.margin[axis]) >= inner

        able = (c for c in parent.children if not c.gone and all(map(gives_size, self._seen(c))))
        return min(able, key=lambda child: child.size[axis] == MATCH, default=None)

    def is_at_minimum(self, node: Node, axis: int) -> bool:
        least = node.least[axis]
        return least > 0 and all(_size(view, axis) <= least for view in self._seen(node))

    def constant_size(self, node: Node, axis: int, hidden: Node | None = None) -> int | None:
        """Its size, if nothing but literal lengths go into that."""
        for each in node.walk():
            lengths = (each.attributes[name] for name in each.lengths)
            if each.text or each.assumptions or any(text[:1] in "@?" for text in lengths):
                return None
        if hidden:
            state = self._home._replace(hidden=frozenset([hidden.name]))
            box = self._screen.boxes(state).get(node.name)
            return box[axis + 2] - box[axis] if box else None
        return max((_size(view, axis) for view in self._seen(node)), default=None)

    def sharing(
        self, line: Node, weighted: list[Node], axis: int
    ) -> list[tuple[float, float]] | None:
        """Each weighted view's size as a constant and a share, and then that of the unclaimed room.

        A weight adds to the size that a view has anyway, and that may itself be match_parent.
        """
        views = list(self._seen(line))
        if not views or any(
            c.gone or (c.size[axis] and self.constant_size(c, axis) is None) for c in weighted
        ):
            return None
        low, high = (pick(_size(view, axis) for view in views) for pick in (min, max))

        def sizes(length: int) -> list[int]:
            specs = [exactly(_size(views[0], a)) if a != axis else exactly(length) for a in (0, 1)]
            placed = {
                view.node: view.size[axis]
                for _, _, view in measurer()(views[0].node, *specs).children
            }
            used = sum(size + sum(node.margin[axis]) for node, size in placed.items())
            by_name = {node.name: size for node, size in placed.items()}
            return [*(by_name[c.name] for c in weighted), length - sum(line.padding[axis]) - used]

        if low == high:
            return [(0, size) for size in sizes(low)]
        near, far = sizes(high), sizes(high + _AMPLE.size)
        shares = [round((b - a) / _AMPLE.size, 3) for a, b in zip(near, far, strict=True)]
        if max(shares) <= 0:
            return None
        start = min(size / share for size, share in zip(near, shares, strict=True) if share > 0)
        return [(size - share * start, share) for size, share in zip(near, shares, strict=True)]

    def baseline_leader(self, row: Sequence[Node]) -> Node | None:
        """The view whose baseline the others of a row are pushed down to, if any is pushed."""
        lines = {node: [view.baseline for view in self._seen(node)] for node in row}
        lined = {node: each for node, each in lines.items() if each and None not in each}
        if len({tuple(each) for each in lined.values()}) < 2:
            return None
        return max(lined, key=lambda node: lined[node][0] or 0)


def _size(view: Shown, axis: int) -> int:
    return view.box[axis + 2] - view.box[axis]
