"""A design's first layout, from the priors and robustness alone."""

from __future__ import annotations

from collections.abc import Sequence

from layout.base.geometry import Axis, Size, length
from layout.design.scene import SCREEN, Scene
from layout.synthesis.anchored.block import AxisSolver, Probes, Track, ViewDemands, blocks
from layout.synthesis.anchored.orbits import orbits
from layout.synthesis.maxsat import Chooser
from layout.synthesis.prior.attention import Belief, Beliefs
from layout.tree.anchored import FAR, Solver
from layout.tree.anchors import Between, CirclePin, Constraint, anchors_of
from layout.tree.fitting import Fitter, usual_ratio

_ORBIT_BONUS = 4.0
"""Three views evenly on one circle are no coincidence."""
_ARBITRARY = 0.7
"""A bias or guideline read off the design is harder to maintain than an edge or a centre."""
_OUTSIDER = 0.04


def probes(scene: Scene, axis: Axis, devices: Sequence[Size], exact: Sequence[Size] = ()) -> Probes:
    width, height = scene.design.size
    far = (width, height + FAR) if axis else (width + FAR, height)
    # A device that is too short scrolls, so robustness need not squeeze the page into it.
    pages = sorted({(w, max(h, height)) for w, h in devices})
    first = 1 + len(exact)
    return Probes(
        (far, *exact, *pages), tuple(range(first, first + len(pages))), tuple(range(1, first))
    )


def widths(
    across: Sequence[Constraint] | None, count: int, pages: Sequence[Size]
) -> list[tuple[int, ...]]:
    """Each view's width on each page, which is what a ratio's height follows."""
    if across is None:
        return [(0,) * len(pages)] * count
    solver, unused = Solver([across]), [0] * count
    by_page = [map(length, solver.solve_axis(Axis.X, page[0], unused)) for page in pages]
    return list(zip(*by_page, strict=True))


def choose_constraints(
    scene: Scene, beliefs: Beliefs, devices: Sequence[Size], chooser: Chooser
) -> tuple[tuple[Constraint, ...], ...]:
    circular = orbits(scene)
    tables: list[tuple[Constraint, ...]] = []
    for axis in Axis:
        tried = probes(scene, axis, devices)
        known = widths(tables[0] if axis else None, len(scene), tried.pages)
        solver = AxisSolver(scene, axis, tried, known, chooser)
        chosen: dict[int, Constraint] = {}
        # Orbits have no alternative once the first axis has them, so they wait for their hubs.
        forced = {v for v in circular if axis and isinstance(tables[0][v], CirclePin)}
        for level in _stages(scene, forced):
            for block in blocks(scene, level):
                briefs = {}
                for view in block:
                    if view in forced:
                        briefs[view] = ViewDemands([], circular[view][axis])
                    else:
                        orbit = circular[view][axis] if view in circular and not axis else None
                        briefs[view] = _brief(solver, view, beliefs[axis][view], orbit)
                chosen |= solver.settle(briefs)
        tables.append(tuple(chosen[view] for view in range(len(scene))))
    return tuple(tables)


def _stages(scene: Scene, last: set[int]) -> list[list[int]]:
    """The scene's order, cut so that the views in `last` come after the rest of their level."""
    stages: list[list[int]] = [[]]
    for level in scene.levels:
        stages[-1] += [view for view in level if view not in last]
        if late := [view for view in level if view in last]:
            stages += [late, []]
    return stages


def _brief(solver: AxisSolver, view: int, belief: Belief, orbit: CirclePin | None) -> ViewDemands:
    fitter = Fitter(solver.scene, view, solver.axis)
    top = belief.likely[0][1]
    likely = [r for r, share in belief.likely[:4] if share >= _OUTSIDER * top]
    direct = [fitter.responding(response, SCREEN) for response in likely]
    candidates = [*direct, *fitter.all()]
    if solver.axis and usual_ratio(solver.scene, view) and len(set(solver.widths[view])) > 1:
        candidates += filter(None, [fitter.with_ratio(each) for each in candidates])
    if orbit:
        candidates.append(orbit)

    def cost(constraint: Constraint, _: Track) -> float:
        return _ARBITRARY * _has_arbitrary_fraction(constraint) - _ORBIT_BONUS * (
            constraint is orbit
        )

    return ViewDemands(candidates, direct[0], belief.cost, cost)


def _has_arbitrary_fraction(constraint: Constraint) -> bool:
    if isinstance(constraint, Between) and constraint.bias != 0.5:
        return True
    return any(anchor.at not in (0, 0.5, 1) for _, anchor in anchors_of(constraint))
