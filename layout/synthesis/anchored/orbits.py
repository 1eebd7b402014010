"""Finding circular placement in a design."""

from __future__ import annotations

import math
from itertools import pairwise

from layout.base.geometry import Axis, length, snap
from layout.design.scene import SCREEN, Scene
from layout.tree.anchors import CirclePin
from layout.tree.fitting import Fitter


def orbits(scene: Scene) -> dict[int, tuple[CirclePin, CirclePin]]:
    """Views that stand evenly on a circle or arc around another, as a dial's or a fan menu's do."""
    found: dict[int, tuple[CirclePin, CirclePin]] = {}
    centres = ((scene.boxes[:, :2] + scene.boxes[:, 2:]) / 2).tolist()
    for container, siblings in scene.children.items():
        if not 3 <= len(siblings) <= 64:
            continue
        alike: dict[tuple[int, ...], list[int]] = {}
        for view in siblings:
            size = tuple(length(scene.spans[axis][view]) for axis in Axis)
            alike.setdefault(size, []).append(view)
        for group in (group for group in alike.values() if len(group) >= 3):
            for hub in siblings + [container] * (container != SCREEN):
                ring = [view for view in group if view != hub]
                if hub not in found and (placed := _ring(scene, centres, hub, ring)):
                    found |= placed
                    break
    hubs = {orbit.target for orbit, _ in found.values()}
    return {view: pair for view, pair in found.items() if view not in hubs}


def _ring(
    scene: Scene, centres: list[list[float]], hub: int, ring: list[int]
) -> dict[int, tuple[CirclePin, CirclePin]] | None:
    radii = [math.dist(centres[view], centres[hub]) for view in ring]
    if (
        len(ring) < 3
        or min(radii) < 8 * scene.density
        or max(radii) - min(radii) > 2 * scene.density
    ):
        return None
    x, y = centres[hub]
    angles = [math.degrees(math.atan2(centres[v][0] - x, y - centres[v][1])) % 360 for v in ring]
    turn = sorted(angles)
    steps = sorted(b - a for a, b in pairwise([*turn, turn[0] + 360]))[:-1]
    # Quarter turns are just a grid.
    if steps[-1] - steps[0] > 3 or abs(steps[0] - 90) < 3:
        return None
    placed = {}
    for view, own_radius, own_angle in zip(ring, radii, angles, strict=True):
        fitters = [Fitter(scene, view, axis) for axis in Axis]
        tries = (
            tuple(CirclePin(hub, snap(radius), angle, f.size, f.axis) for f in fitters)
            for radius in (sum(radii) / len(radii), own_radius)
            for angle in (5 * round(own_angle / 5), round(own_angle), round(own_angle, 2))
        )
        pair = next((pair for pair in tries if all(map(Fitter.fits, fitters, pair))), None)
        if pair is None:
            return None
        placed[view] = pair[0], pair[1]
    return placed
