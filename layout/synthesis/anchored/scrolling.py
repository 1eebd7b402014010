"""When a page stops shrinking with the device, and scrolls instead."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from dataclasses import replace

from layout.base.geometry import Axis, Size, length
from layout.check.robustness import Property, checks
from layout.design import Design
from layout.design.scene import Scene
from layout.tree.anchored import Anchored

SLACK_DP = 16
"""Content that is this little too tall is not worth a scrolling page."""


def paged(design: Design) -> Design:
    """The design on a page that is tall enough for the views below its fold."""
    width, height = design.size
    boxes = [view.box for view in design.views if view.box[0] < width and view.box[2] > 0]
    if not any(height <= top < bottom for _, top, _, bottom in boxes):
        return design
    return replace(design, size=(width, max(box[3] for box in boxes)))


def with_min_height(
    anchored: Anchored, design: Design, scene: Scene, devices: Sequence[Size]
) -> Anchored:
    """Let the page scroll if one of the devices is too short for its content."""
    width, height = scene.design.size
    if height > design.size[1]:
        return replace(anchored, min_height=height)
    anchored = replace(anchored, min_height=0)
    shortest = min((device[1] for device in devices), default=height)
    slack = round(SLACK_DP * scene.density)
    if shortest + slack >= height:
        return anchored
    solver = anchored.solver
    widths = list(map(length, solver.solve_axis(Axis.X, width, [0] * len(scene))))
    vital = [c for c in checks(scene, Axis.Y) if c.property in (Property.INSIDE, Property.ORDER)]

    def fits(page_height: int) -> bool:
        spans = solver.solve_axis(Axis.Y, page_height, widths)
        return all(check.holds(spans[check.view], spans[check.other]) for check in vital)

    if fits(shortest + slack):
        return anchored
    heights = range(shortest + slack, height)
    return replace(anchored, min_height=heights.start + bisect.bisect_left(heights, True, key=fits))
