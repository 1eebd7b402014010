"""Grafting the layers that only another frame has onto a page, for that frame's widths."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from layout.base.geometry import Axis, Box, length, span_of
from layout.design import Design, View
from layout.design.scene import SCREEN, Scene
from layout.model import Layout
from layout.synthesis.flow.blocks import hull
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import (
    ANY_SIZE,
    MENU_BUTTON_DP,
    Arrange,
    Fill,
    Fixed,
    Hug,
    Node,
    Props,
    responsive,
)

_SLACK_DP = 2


def with_layers_of(
    layout: Layout, other: Layout, twins: Mapping[str, View], widths: tuple[int, int | None]
) -> tuple[Layout, dict[str, View]]:
    """`twins` are the other frame's views, by the design's ids. Also gives the added ones."""
    graft = _Graft(layout, other.design, twins, widths)
    for node in graft.own_parts(other.tree):
        graft.add(node)
    design = replace(layout.design, views=tuple(graft.views))
    assert layout.typography
    grafted = replace(
        layout,
        design=design,
        scene=Scene(design, graft.parents),
        tree=graft.onto(layout.tree),
        typography=layout.typography.extended(design, len(layout.scene)),
        borrowed=layout.borrowed.union(graft.added),
    )
    return grafted, graft.added


class _Graft:
    def __init__(
        self,
        layout: Layout,
        frame: Design,
        twins: Mapping[str, View],
        widths: tuple[int, int | None],
    ) -> None:
        self.layout, self.frame, self.twins, self.widths = layout, frame, twins, widths
        self.shared = {twin.id for twin in twins.values()}
        self.views, self.parents = list(layout.design.views), list(layout.scene.parent)
        self.added: dict[str, View] = {}
        self._items: dict[Node, list[tuple[Node, Box]]] = {}
        self._overlays: dict[Node, list[Node]] = {}
        self._has_parents = any(view.parent for view in self.views)
        self._menus = [
            each.span(Axis.Y)
            for each in layout.solved(frame.size).frames.values()
            if each.props.arrange is Arrange.MENU
        ]
        self._boxes: dict[Node, Box] = {}
        """Where the page's parts lie in the frame."""
        for node in reversed(list(layout.tree.walk())):
            inner = [self._boxes[p] for p in (*node.children, *node.overlays) if p in self._boxes]
            if node.view is not None and (twin := twins.get(self.views[node.view].id)):
                self._boxes[node] = twin.box
            elif inner:
                self._boxes[node] = hull(inner)
        self._boxes[layout.tree] = 0, 0, frame.size[0], max(v.box[3] for v in frame.views)

    def is_own(self, view: View) -> bool:
        is_drawn = view.text or (view.style.paints if view.style else view.kind != "container")
        return (
            bool(is_drawn) and view.id not in self.shared and view.box != (0, 0, *self.frame.size)
        )

    def _held(self, node: Node) -> list[View]:
        return [self.frame.views[each.view] for each in node.walk() if each.view is not None]

    def own_parts(self, node: Node) -> Iterator[Node]:
        """The largest parts of the frame's tree that share nothing with the page."""
        held = self._held(node)
        if not any(map(self.is_own, held)):
            return
        if self.shared.isdisjoint(view.id for view in held):
            yield node
            return
        if node.view is not None and self.is_own(held[0]):
            yield Node(node.view, layer=-1)  # It lies behind views that the page has already.
        for part in (*node.children, *node.overlays):
            yield from self.own_parts(part)

    def add(self, node: Node) -> None:
        box = hull(view.box for view in self._held(node))
        if self._is_menu_button(node, box):
            return
        host, parent = self._host(box)
        main, around = host.at(self.frame.size).main, self._boxes[host]
        taken = (self._boxes[item] for item in host.children if item in self._boxes)
        is_in_flow = (
            main is not None and node.layer >= 0 and all(_apart(box, b, main) for b in taken)
        )
        left, right, top = box[0] - around[0], around[2] - box[2], box[1] - around[1]
        width, height = (Length(length(span_of(box, axis))) for axis in Axis)
        own = node.at(self.frame.size)
        placed = replace(own, margin=(ZERO,) * 4, offset=(ZERO, ZERO), align=(0, 0), order=0)
        is_wide = 2 * width.px > self.frame.size[0] and not (is_in_flow and main == Axis.X)
        if not isinstance(own.width, Hug) or is_wide:
            placed = replace(placed, width=Fill() if is_wide else Fixed(width))
        if node.layer < 0 or not isinstance(own.height, Hug):
            placed = replace(placed, height=Fixed(height))
        if is_in_flow:
            self._items.setdefault(host, []).append((self._copy(node, parent, placed), box))
            return
        is_at_end = right < left and not is_wide
        placed = placed.on(Axis.Y, margin=(Length(top), ZERO)).on(
            Axis.X, margin=(Length(left * (not is_at_end)), Length(right)), align=is_at_end
        )
        self._overlays.setdefault(host, []).append(self._copy(node, parent, placed))

    def _is_menu_button(self, node: Node, box: Box) -> bool:
        """The page makes a button of its own where the frame has drawn one."""
        side = 1.5 * MENU_BUTTON_DP * self.frame.density
        is_icon = not any(view.text for view in self._held(node))
        is_small = all(length(span_of(box, axis)) <= side for axis in Axis)
        menu = next((each for each in self._menus if abs(each[0] - box[1]) < side), None)
        if is_icon and is_small and menu:
            self._menus.remove(menu)
            return True
        return False

    def _host(self, box: Box) -> tuple[Node, int]:
        """The innermost container around a box, and the nearest view that holds that."""
        host, parent, slack = self.layout.tree, SCREEN, _SLACK_DP * self.frame.density

        def holds(node: Node) -> bool:
            outer = self._boxes.get(node)
            if not (outer and node.children) or node.at(self.frame.size).arrange is Arrange.MENU:
                return False
            return all(
                outer[a] - slack <= box[a] and box[a + 2] <= outer[a + 2] + slack for a in Axis
            )

        while inner := next(filter(holds, (*host.children, *host.overlays)), None):
            host, parent = inner, parent if inner.view is None else inner.view
        return host, parent

    def _copy(self, node: Node, parent: int, placed: Props | None = None) -> Node:
        """With the properties that it has in the frame. Only the outermost is `placed`."""
        view = None if node.view is None else self._borrowed(self.frame.views[node.view], parent)
        parent = parent if view is None else view
        by_band = {ANY_SIZE: placed or node.at(self.frame.size)}
        if placed:
            (low, high), hidden = self.widths, replace(placed, visible=False)
            by_band = {ANY_SIZE: hidden, (low, 0): placed} | ({(high, 0): hidden} if high else {})
        children, overlays = (
            tuple(self._copy(each, parent) for each in parts)
            for parts in (node.children, node.overlays)
        )
        return Node(view, node.role, children, overlays, responsive(by_band), node.layer)

    def _borrowed(self, view: View, parent: int) -> int:
        taken = self.layout.design.index.keys() | self.added.keys()
        names = (f"{view.id}_{number}" if number > 1 else view.id for number in count(1))
        name = next(name for name in names if name not in taken)
        is_named = self._has_parents and parent != SCREEN
        self.views.append(
            replace(view, id=name, parent=self.views[parent].id if is_named else None)
        )
        self.parents.append(parent)
        self.added[name] = view
        return len(self.views) - 1

    def onto(self, node: Node) -> Node:
        main = node.at(self.frame.size).main or Axis.X
        children = [(self.onto(each), self._boxes.get(each)) for each in node.children]
        for item, box in self._items.get(node, ()):
            before = (
                at + 1 for at, (_, own) in enumerate(children) if own and own[main] < box[main]
            )
            children.insert(max(before, default=0), (item, box))
        overlays = *map(self.onto, node.overlays), *self._overlays.get(node, ())
        return replace(node, children=tuple(each for each, _ in children), overlays=overlays)


def _apart(first: Box, second: Box, axis: Axis) -> bool:
    return first[axis + 2] <= second[axis] or second[axis + 2] <= first[axis]
