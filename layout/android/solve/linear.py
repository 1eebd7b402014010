"""LinearLayout, with the behaviour that it has from Android 9 on."""

from __future__ import annotations

import math

from layout.android.nodes import MATCH, WRAP, Measure, Measured, Mode, Spec, ViewNode, exactly
from layout.android.solve.frame import aligned


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    return _Line(node, specs, measure).measured()


def weight_of(child: ViewNode) -> float:
    return max(0, child.number("layout_weight"))


def cross_gravity(parent: ViewNode, child: ViewNode) -> float:
    """A child's own gravity replaces its parent's, even if it names only the other axis."""
    across = int(not parent.vertical)
    own = child.layout_gravity != (None, None)
    gravity = (child.layout_gravity if own else parent.gravity)[across]
    if gravity is None:
        return int(parent.rtl and parent.vertical and not own)
    return gravity


class _Line:
    def __init__(self, node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> None:
        self.node, self.specs, self.measure = node, specs, measure
        self.along = int(node.vertical)
        self.across = 1 - self.along
        self.children = [child for child in node.children if not child.gone]
        self.on_baselines = not node.vertical and node.flag("baselineAligned", default=True)

    def measured(self) -> Measured:
        views, length = self._shared_out()
        breadth = self._breadth(views)
        if self.specs[self.across].mode != Mode.EXACTLY:
            views = [
                self._child(view.node, exactly(view.size[self.along]), exactly(breadth))
                if view.node.size[self.across] == MATCH
                else view
                for view in views
            ]
        size = (breadth, length) if self.along else (length, breadth)
        return Measured(self.node, size, None, self._placed(views, length, breadth))

    def _child(self, child: ViewNode, along: Spec, room: Spec | None = None) -> Measured:
        used = sum(self.node.padding[self.across]) + sum(child.margin[self.across])
        across = (room or self.specs[self.across]).child(used, child.size[self.across])
        return self.measure(child, *((across, along) if self.along else (along, across)))

    def _shared_out(self) -> tuple[list[Measured], int]:
        """Measure in order, then give the room that is left, or missing, to those with weights."""
        axis, spec = self.along, self.specs[self.along]
        padding, exact = sum(self.node.padding[axis]), spec.mode == Mode.EXACTLY
        views: dict[ViewNode, Measured] = {}
        total, weights, lent = 0, 0.0, 0
        for child in self.children:
            weights += (weight := weight_of(child))
            step = sum(child.margin[axis])
            only_shares = weight and child.size[axis] == 0
            if not (only_shares and exact):
                used = padding + step + (0 if weights else total)
                offer = spec.child(used, WRAP if only_shares else child.size[axis])
                views[child] = self._child(child, offer)
                step += views[child].size[axis]
                lent += views[child].size[axis] if only_shares else 0
            total += step if exact and not axis else max(0, step)
        length = spec.resolve(max(total + padding, self.node.min[axis]))
        spare = length - total - padding + lent
        weights = self.node.number("weightSum") or weights
        for child in self.children:
            if weight := weight_of(child):
                share = math.trunc(weight * spare / weights) if weights else 0
                spare, weights = spare - share, weights - weight
                base = 0 if child.size[axis] == 0 else views[child].size[axis]
                views[child] = self._child(child, exactly(base + share))
        return [views[child] for child in self.children], length

    def _breadth(self, views: list[Measured]) -> int:
        axis, spec = self.across, self.specs[self.across]
        if spec.mode == Mode.EXACTLY:
            return spec.size
        # Views that match the parent have a say in its breadth only if all of them do.
        all_match = all(view.node.size[axis] == MATCH for view in views)
        needs = [
            sum(view.node.margin[axis])
            + (view.size[axis] if all_match or view.node.size[axis] != MATCH else 0)
            for view in views
        ]
        if lined := self._lined_up(views) if all_match or self.on_baselines else []:
            above = max(view.baseline or 0 for view in lined)
            below = max(v.size[1] + sum(v.node.margin[1]) - (v.baseline or 0) for v in lined)
            needs.append(above + below)
        wanted = max([0, *needs]) + sum(self.node.padding[axis])
        return spec.resolve(max(wanted, self.node.min[axis]))

    def _lined_up(self, views: list[Measured], gravity: float | None = None) -> list[Measured]:
        return [
            view
            for view in views
            if self.on_baselines
            and view.baseline is not None
            and view.node.size[1] != MATCH
            and gravity in (None, cross_gravity(self.node, view.node))
        ]

    def _placed(
        self, views: list[Measured], length: int, breadth: int
    ) -> tuple[tuple[int, int, Measured], ...]:
        node, axis = self.node, self.along
        backwards = node.rtl and not axis
        gravity = node.gravity[axis]
        total = sum(view.size[axis] + sum(view.node.margin[axis]) for view in views)
        at = aligned(
            total, (0, 0), backwards if gravity is None else gravity, length, node.padding[axis]
        )
        placed = []
        for view in views[::-1] if backwards else views:
            margin, pull = view.node.margin, cross_gravity(node, view.node)
            side = aligned(
                view.size[1 - axis], margin[1 - axis], pull, breadth, node.padding[1 - axis]
            )
            if pull != 0.5 and view.baseline is not None and self._lined_up([view]):
                lined = self._lined_up(views, pull)
                if pull:
                    below = view.size[1] - view.baseline
                    side -= max(v.size[1] - (v.baseline or 0) for v in lined) - below
                else:
                    side += max(v.baseline or 0 for v in lined) - view.baseline
            at += margin[axis][0]
            placed.append((side, at, view) if axis else (at, side, view))
            at += view.size[axis] + margin[axis][1]
        return tuple(placed[::-1] if backwards else placed)
