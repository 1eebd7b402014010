"""One Z3 problem: the constraints of a few views on one axis.

A candidate constraint is run on a handful of probe screens, once for each way in which its anchors
might move. The result, a track, is all that priors, fixes and robustness look at. So the problem
that Z3 sees has no arithmetic in it, only choices between tracks.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import Any, NamedTuple

from layout.base.geometry import Axis, Size, Span, length
from layout.check.robustness import Check, Property, checks, keeps_ratio
from layout.design.scene import SCREEN, Scene
from layout.synthesis.maxsat import Choice, Chooser, Option
from layout.synthesis.prior.anchors import Features
from layout.tree.anchored import FAR
from layout.tree.anchors import Between, Constraint, Link, Pin, Response, Stretch
from layout.tree.fitting import usual_ratio

Track = tuple[Span, ...]
"""A view's span on each probe."""

PENALTIES = {
    Property.INSIDE: 1.5,
    Property.ORDER: 1.0,
    Property.RATIO: 1.0,
    Property.MARGINS: 0.25,
    Property.CENTRING: 0.25,
    Property.PIXELS: 0.06,
}
"""In the priors' unit: a cost of 1 outweighs odds of e to 1."""

ANCHOR_WEIGHT = 0.1
"""Low, so that the anchor model picks among equal responses and rarely changes one."""

_WINDOW = 3.0
_MAX_TRACKS = 3
_SPARE_OPTIONS = 2


class Probes(NamedTuple):
    pages: tuple[Size, ...]
    """The first has grown far along the axis, and gives the responses."""
    devices: tuple[int, ...]
    """The places of those on which robustness is weighed."""
    exact: tuple[int, ...] = ()
    """The places of those on which a px matters."""


@dataclass
class ViewDemands:
    """What is wanted of one view."""

    candidates: Sequence[Constraint]
    safe: Constraint
    """A last resort, anchored to nothing that is being decided."""
    of_response: Callable[[Response], float] = lambda _: 0
    of_placement: Callable[[Constraint, Track], float] = lambda *_: 0
    fixes: Mapping[Any, tuple[int, Span]] = field(default_factory=dict)
    """By name: a probe's place, and the span that the view must have there."""


class _Placement(NamedTuple):
    cost: float
    constraint: Constraint
    needs: tuple[tuple[int, Hashable], ...]


@dataclass
class _Behaviour:
    """The placements that share a track, give or take rounding."""

    track: Track
    cost: float
    """Of the track alone."""
    outlook: float
    """Its lowest cost so far, counting what its anchors must give up for it."""
    placements: list[_Placement] = field(default_factory=list)


class AxisSolver:
    """Holds the tracks that are settled, and settles more, block by block."""

    def __init__(
        self,
        scene: Scene,
        axis: Axis,
        probes: Probes,
        widths: Sequence[Sequence[int]],
        chooser: Chooser,
    ) -> None:
        self.scene, self.axis, self.probes = scene, axis, probes
        self.widths, self.chooser = widths, chooser
        self.tracks: dict[int, Track] = {SCREEN: tuple((0, page[axis]) for page in probes.pages)}
        self.checks: dict[int, list[Check]] = defaultdict(list)
        for check in checks(scene, axis) if probes.devices else ():
            self.checks[check.view].append(check)
            self.checks[check.other].append(check)

    def track(self, view: int, constraint: Constraint) -> Track:
        first, second = constraint.targets
        return tuple(
            map(constraint.place, self.tracks[first], self.tracks[second], self.widths[view])
        )

    def response(self, view: int, far: Span) -> Response:
        start, end = self.scene.spans[self.axis][view]
        return (far[0] - start) / FAR, (far[1] - end) / FAR

    def settle(self, briefs: Mapping[int, ViewDemands]) -> dict[int, Constraint]:
        """Choose constraints for these views, which come in the scene's order."""
        chosen = _Block(self, briefs).solve()
        waiting = list(chosen)
        while waiting:
            view = waiting.pop(0)
            if all(target in self.tracks for target in chosen[view].targets):
                self.tracks[view] = self.track(view, chosen[view])
            else:
                waiting.append(view)
        return chosen

    def penalty(self, check: Check, own: Track, other: Track) -> float:
        holds = check.holds
        kept = all(holds(own[place], other[place]) for place in self.probes.devices)
        return 0 if kept else PENALTIES[check.property]


class _Block:
    def __init__(self, solver: AxisSolver, briefs: Mapping[int, ViewDemands]) -> None:
        self.solver, self.briefs, self.scene = solver, briefs, solver.scene
        self.behaviours: dict[int, dict[Hashable, _Behaviour]] = {view: {} for view in briefs}
        self.features = {view: Features(self.scene, view, solver.axis) for view in briefs}
        self.sources: dict[int, list[tuple[Hashable, Track, float]]] = {}
        self.best = dict.fromkeys(briefs, float("inf"))

    def solve(self) -> dict[int, Constraint]:
        for _, family in groupby(self.briefs, key=self.scene.parent.__getitem__):
            siblings = list(family)
            # Siblings may anchor to each other, so all first get tracks without each other.
            for among_siblings in (False, True):
                for view in siblings:
                    candidates = self.briefs[view].candidates
                    self._extend(
                        view,
                        (
                            c
                            for c in candidates
                            if among_siblings == any(t in siblings for t in c.targets)
                        ),
                    )
                    self._prune(view)
        choice = Choice()
        constraints = {view: self._add_options(choice, view) for view in self.briefs}
        self._add_penalties(choice)
        picks = self.solver.chooser.choose(choice)
        return {view: constraints[view][pick] for view, pick in picks.items()}

    def _sources(self, target: int) -> list[tuple[Hashable, Track, float]]:
        """How an anchor might move, and how much worse than its best each way is."""
        if target not in self.sources:
            track = self.solver.tracks.get(target)
            self.sources[target] = [] if track is None else [(None, track, 0)]
        return self.sources[target]

    def _extend(self, view: int, candidates: Iterable[Constraint]) -> None:
        solver, brief, widths = self.solver, self.briefs[view], self.solver.widths[view]
        surprise: dict[Span, float] = {}
        for constraint in candidates:
            first, second = constraint.targets
            pairs = (
                [(source, source) for source in self._sources(first)]
                if first == second
                else product(self._sources(first), self._sources(second))
            )
            for (key_a, track_a, regret_a), (key_b, track_b, regret_b) in pairs:
                far = constraint.place(track_a[0], track_b[0], widths[0])
                if far not in surprise:
                    surprise[far] = brief.of_response(solver.response(view, far))
                regret = max(regret_a, regret_b)
                if brief.fixes or surprise[far] + regret < self.best[view] + _WINDOW:
                    track = tuple(map(constraint.place, track_a, track_b, widths))
                    needs = {first: key_a, second: key_b}.items()
                    self._offer(view, constraint, track, surprise[far], regret, needs)

    def _offer(
        self,
        view: int,
        constraint: Constraint,
        track: Track,
        surprise: float,
        regret: float = 0,
        needs: Iterable[tuple[int, Hashable]] = (),
    ) -> _Behaviour:
        key = self._key(view, track)
        behaviour = self.behaviours[view].get(key)
        if behaviour is None:
            cost = surprise + self._fixed_penalties(view, track)
            behaviour = self.behaviours[view][key] = _Behaviour(track, cost, float("inf"))
        wish = self.briefs[view].of_placement(constraint, track)
        behaviour.outlook = min(behaviour.outlook, behaviour.cost + wish + regret)
        self.best[view] = min(self.best[view], behaviour.outlook)
        style = self.features[view].cost(constraint) + self._awkwardness(view, constraint, track)
        cost = behaviour.cost + wish + ANCHOR_WEIGHT * style
        behaviour.placements.append(
            _Placement(cost, constraint, tuple(need for need in needs if need[1] is not None))
        )
        return behaviour

    def _key(self, view: int, track: Track) -> Hashable:
        solver = self.solver
        start, end = solver.response(view, track[0])
        # A ratio or a maximum size bends a track away from what its response predicts.
        drawn = self.scene.spans[solver.axis][view]
        growth = solver.probes.pages[-1][solver.axis] - self.scene.design.size[solver.axis]
        step = 8 * self.scene.density
        return (
            round(start * 1200),
            round(end * 1200),
            round((track[-1][0] - drawn[0] - start * growth) / step),
            round((track[-1][1] - drawn[1] - end * growth) / step),
            *(track[place] for place in solver.probes.exact),
        )

    def _awkwardness(self, view: int, constraint: Constraint, track: Track) -> float:
        """What the anchor model can't see, since it depends on how things move."""
        if isinstance(constraint, Pin):
            # A run that keeps to the far end hangs from its last view, any other from its first.
            facing = constraint.anchor.at == 1 - constraint.side
            keeps_to_end = self.solver.response(view, track[0])[constraint.side] > 0.75
            return 3 * (facing and keeps_to_end != constraint.side)
        # Where there is no room to gain, a plain pin says the same as these.
        if isinstance(constraint, Stretch | Link):
            elastic = isinstance(constraint, Stretch) or constraint.chain.style == "weighted"
            return 8 * (
                elastic and length(track[0]) == length(self.scene.spans[self.solver.axis][view])
            )
        if isinstance(constraint, Between) and constraint.start.target == constraint.end.target:
            target = self._sources(constraint.start.target)[0][1][0]
            rigid = length(target) == length(
                self.scene.spans[self.solver.axis][constraint.start.target]
            )
            off_centre = (
                constraint.bias != 0.5 or constraint.start.margin + constraint.end.margin > 1
            )
            return 8 * (rigid and off_centre)
        return 0

    def _fixed_penalties(self, view: int, track: Track) -> float:
        """Robustness against the screen and the views that are already settled."""
        solver, total = self.solver, 0.0
        for check in solver.checks[view]:
            if check.view == view and check.other in solver.tracks:
                total += solver.penalty(check, track, solver.tracks[check.other])
            elif check.view in solver.tracks:
                total += solver.penalty(check, solver.tracks[check.view], track)
        ratio = usual_ratio(self.scene, view) if solver.axis == Axis.Y else None
        if ratio and not all(
            keeps_ratio(ratio, solver.widths[view][place], length(track[place]))
            for place in solver.probes.devices
        ):
            total += PENALTIES[Property.RATIO]
        return total

    def _prune(self, view: int) -> None:
        fixes = self.briefs[view].fixes.values()
        ranked = sorted(self.behaviours[view].items(), key=lambda each: each[1].outlook)
        kept = [(k, b) for k, b in ranked if all(b.track[place] == span for place, span in fixes)]
        best = kept[0][1].outlook if kept else 0
        kept = [(k, b) for k, b in kept[:_MAX_TRACKS] if b.outlook <= best + _WINDOW]
        self.sources[view] = [(k, b.track, b.outlook - best) for k, b in kept]
        # With a way to meet each fix alone, an unsat core names just the fixes that clash.
        for place, span in fixes:
            kept += [(k, b) for k, b in ranked if b.track[place] == span][:1]
        self.behaviours[view] = dict(kept)

    def _add_options(self, choice: Choice, view: int) -> list[Constraint]:
        brief, solver = self.briefs[view], self.solver
        track = solver.track(view, brief.safe)
        self._offer(view, brief.safe, track, brief.of_response(solver.response(view, track[0])))
        options, constraints, tracks = [], [], []
        for key, behaviour in self.behaviours[view].items():
            for cost, constraint, needs in self._worth_keeping(view, behaviour):
                tags: tuple[Hashable, ...] = (key,)
                after = tuple(target for target, _ in needs)
                if isinstance(constraint, Link):  # A chain holds for all its members or for none.
                    tags += (constraint.chain,)
                    needs += tuple(
                        (member, constraint.chain) for member in constraint.chain.members
                    )
                if all(other in self.briefs for other, _ in needs):
                    options.append(Option(cost, tags, needs, after))
                    constraints.append(constraint)
                    tracks.append(behaviour.track)
        choice.options[view] = options
        for name, (place, span) in brief.fixes.items():
            meeting = frozenset(i for i, track in enumerate(tracks) if track[place] == span)
            choice.demands[name] = view, meeting
        return constraints

    def _worth_keeping(self, view: int, behaviour: _Behaviour) -> Iterable[_Placement]:
        """The best few, then only those that lean on no sibling, up to one that needs nothing."""
        spare = _SPARE_OPTIONS
        seen = set()
        for placement in sorted(behaviour.placements, key=lambda each: each.cost):
            if isinstance(placement.constraint, Link):
                yield placement
            elif not placement.needs:
                yield placement
                return
            elif placement.needs not in seen and all(
                key in self.behaviours[other] for other, key in placement.needs
            ):
                seen.add(placement.needs)
                if spare > 0 or all(
                    other == self.scene.parent[view] for other, _ in placement.needs
                ):
                    spare -= 1
                    yield placement

    def _add_penalties(self, choice: Choice) -> None:
        tables: dict[tuple[int, int], dict[tuple[Hashable, Hashable], float]] = {}
        for view in self.briefs:
            for check in self.solver.checks[view]:
                if check.view == view and check.other in self.briefs:
                    table = tables.setdefault((view, check.other), {})
                    for (a, own), (b, other) in product(
                        self.behaviours[view].items(), self.behaviours[check.other].items()
                    ):
                        if cost := self.solver.penalty(check, own.track, other.track):
                            table[a, b] = table.get((a, b), 0) + cost
        choice.penalties.update((pair, table) for pair, table in tables.items() if table)


BLOCK = 24


def blocks(scene: Scene, views: Iterable[int]) -> Iterable[list[int]]:
    """Cut views, in the scene's order, into problems of bounded size. Families stay together."""
    block: list[int] = []
    for _, family in groupby(views, key=scene.parent.__getitem__):
        siblings = list(family)
        if block and len(block) + len(siblings) > BLOCK:
            yield block
            block = []
        for view in siblings:
            if len(block) >= BLOCK:
                yield block
                block = []
            block.append(view)
    if block:
        yield block
