"""The nesting of the written elements."""

from __future__ import annotations

from collections import defaultdict

from layout.design import View
from layout.design.scene import SCREEN
from layout.model import Layout
from layout.tree.anchored import Anchored
from layout.tree.anchors import CirclePin, Link
from layout.write.views import is_empty, shown_kind


class Tree:
    """Views nest as in the design, as far as each can still see the targets of its constraints.

    An element sees only its parent and its siblings. One that needs more moves outward.
    """

    def __init__(self, layout: Layout, anchored: Anchored) -> None:
        scene, views = layout.scene, layout.design.views
        depth = {SCREEN: -1} | {v: d for d, level in enumerate(scene.levels) for v in level}
        constraints = [each for table in anchored.constraints for each in enumerate(table)]
        hubs = {c.target for view, c in constraints if isinstance(c, CirclePin)}

        def outward(view: int) -> int:
            able = (v for v in scene.ancestors(view) if _can_hold(views[v]) and v not in hubs)
            return next(able, SCREEN)

        self.host = {SCREEN: SCREEN} | {view: outward(view) for view in range(len(scene))}
        links: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for view, constraint in constraints:
            # A chain's members name each other, and so must be siblings.
            members = constraint.chain.members if isinstance(constraint, Link) else ()
            for target in (*constraint.targets, *members):
                links[view].add((view, target))
                links[target].add((view, target))
        waiting = set().union(*links.values())
        while waiting:
            view, target = waiting.pop()
            if self.host[view] not in (target, self.host[target]):
                deeper = max(view, target, key=lambda each: depth[self.host[each]])
                self.host[deeper] = outward(self.host[deeper])
                waiting |= links[deeper]

        # Containers are drawn first, and siblings in the design's order.
        self.children: dict[int, list[int]] = {view: [] for view in self.host}
        self.position: dict[int, int] = {}
        unvisited = sorted(scene.children[SCREEN], reverse=True)
        while unvisited:
            view = unvisited.pop()
            self.position[view] = len(self.position)
            self.children[self.host[view]].append(view)
            unvisited += sorted(scene.children[view], reverse=True)


def _can_hold(view: View) -> bool:
    leaf = shown_kind(view) in ("text", "button", "image", "input", "toggle")
    frames_its_label = view.kind == "button" and view.style and not view.text
    return bool(not leaf or frames_its_label) and not is_empty(view)
