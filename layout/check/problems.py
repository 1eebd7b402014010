"""What a layout has had to give up on one device."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from layout.base.devices import Device
from layout.base.geometry import Axis, length
from layout.check.robustness import Property, checks, keeps_ratio
from layout.design.scene import SCREEN, Scene
from layout.tree.anchored import Anchored, Spans
from layout.tree.fitting import usual_ratio
from layout.tree.solver import Solution

_MATTERS_OF_TASTE = (Property.MARGINS, Property.CENTRING)
_SLACK_DP = 3
_TEXTS_AT_ONCE = 512


class Problem(NamedTuple):
    """A robustness property that the layout gives up on one device."""

    broken: Property
    view: str
    device: Device
    failure: str

    @property
    def visible(self) -> bool:
        """Whether it would show in a picture."""
        return self.broken != Property.PIXELS

    def __str__(self) -> str:
        return f"{self.view} {self.failure} on {self.device.name}"


def name(scene: Scene, view: int) -> str:
    return "the screen" if view == SCREEN else scene.design.views[view].id


def of_anchors(scene: Scene, anchored: Anchored, spans: Spans, device: Device) -> Iterator[Problem]:
    for axis in Axis:
        for kind, view, other, holds, failure in checks(scene, axis):
            # A margin that a fix or a rule gave up is no fault.
            chosen = {(view, axis), (other, axis)} & anchored.reasons.keys()
            if not (kind in _MATTERS_OF_TASTE and chosen) and not holds(
                spans[axis][view], spans[axis][other]
            ):
                yield Problem(kind, name(scene, view), device, failure.format(name(scene, other)))
    for view in range(len(scene)):
        ratio = usual_ratio(scene, view)
        if ratio and not keeps_ratio(ratio, *(length(spans[axis][view]) for axis in Axis)):
            words = f"loses its {ratio[0]}:{ratio[1]} shape"
            yield Problem(Property.RATIO, name(scene, view), device, words)


def of_flow(scene: Scene, solution: Solution, device: Device) -> Iterator[Problem]:
    """Words and controls that leave the screen, or run into others, where the design's do not."""
    views, slack = scene.design.views, _SLACK_DP * scene.density
    scrolled = [set[int | None](), set[int | None]()]
    for node, frame in solution.frames.items():
        for axis in (axis for axis in Axis if frame.props.scroll[axis]):
            scrolled[axis].update(each.view for each in node.walk())
    worded = [
        index
        for index, view in enumerate(views)
        if (view.text or view.kind in ("input", "toggle")) and index not in solution.hidden
    ]
    across, down = solution.spans
    for view in (each for each in worded if each not in scrolled[Axis.X]):
        was_inside = views[view].box[0] >= 0 and views[view].box[2] <= scene.design.size[0]
        if was_inside and (across[view][0] < -slack or across[view][1] > device.size[0] + slack):
            yield Problem(Property.INSIDE, views[view].id, device, "runs off the screen")
    now = np.array([(across[v][0], down[v][0], across[v][1], down[v][1]) for v in worded])
    drawn = scene.boxes[worded]
    for first in range(0, len(worded), _TEXTS_AT_ONCE):
        part = slice(first, first + _TEXTS_AT_ONCE)
        crossed, meant = (
            (np.minimum(b[part, None, 2:], b[:, 2:]) - np.maximum(b[part, None, :2], b[:, :2])).min(
                axis=2
            )
            for b in (now, drawn)
        )
        for row, column in np.argwhere((crossed > slack) & (meant <= 0)).tolist():
            view, other = worded[first + row], worded[column]
            if other < view and all((view in each) == (other in each) for each in scrolled):
                yield Problem(
                    Property.ORDER, views[view].id, device, f"runs into {views[other].id}"
                )
