"""Solving again, for one range of devices, only what fixes and preferences touch."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from layout.base.devices import named
from layout.base.geometry import END, START, Axis, span_of
from layout.changes import COMMON, WAYS, Distribute, Situation, Use, families
from layout.design.scene import SCREEN
from layout.model import Layout
from layout.synthesis.anchored.block import AxisSolver, Track, ViewDemands, blocks
from layout.synthesis.anchored.initial import probes, widths
from layout.synthesis.anchored.scrolling import with_min_height
from layout.synthesis.demands import Cell, Clash, Fix, Preference, holds
from layout.synthesis.maxsat import Chooser, Unsatisfiable
from layout.tree.anchored import Anchored, dependency_order
from layout.tree.anchors import CirclePin, Constraint, Link, shifted
from layout.tree.fitting import Fitter

# Far above any sum of robustness and priors, and in this order.
_RULE, _OTHER_RESPONSE, _OTHER_CONSTRAINT = 60, 15, 10


class Revision:
    """The revision of one cell of the grid of breakpoints."""

    def __init__(
        self,
        base: Layout,
        before: Anchored,
        cell: Cell,
        fixes: Iterable[Fix],
        preferences: Iterable[Preference],
        chooser: Chooser,
    ) -> None:
        self.base, self.scene, self.chooser = base, base.scene, chooser
        self.before = before
        self.holds_design = holds(cell, base.design.size)
        self.devices = [device.size for device in base.devices if holds(cell, device.size)]
        self.fixes: dict[tuple[int, Axis], list[Fix]] = defaultdict(list)
        self.wishes: dict[tuple[int, Axis], list[Preference]] = defaultdict(list)
        for fix in fixes:
            for axis in fix.axes if holds(cell, fix.size) else ():
                self.fixes[base.design.index[fix.view], axis].append(fix)
        for wish in preferences:
            if wish.covers(cell[0].start):
                view, rows = base.design.index[wish.view], self.scene.row_of[wish.axis]
                whole_row = isinstance(wish.change, Distribute) and view in rows
                for member in rows[view] if whole_row else [view]:
                    if not whole_row or all(
                        w.change != wish.change for w in self.wishes[member, wish.axis]
                    ):
                        self.wishes[member, wish.axis].append(wish)
        self.sizes = sorted({fix.size for each in self.fixes.values() for fix in each})
        self.tables = [list(table) for table in self.before.constraints]
        self.reasons = dict(self.before.reasons)

    def run(self) -> Anchored:
        named_views = {view for view, _ in [*self.fixes, *self.wishes]}
        for view in named_views:
            self._leave_orbit(view)
        for axis in Axis:
            if touched := {view for view, on in [*self.fixes, *self.wishes] if on == axis}:
                self._revise_axis(axis, touched)
        after = replace(
            self.before, constraints=tuple(map(tuple, self.tables)), reasons=self.reasons
        )
        if after.constraints[Axis.Y] == self.before.constraints[Axis.Y]:
            return after
        # The fixes were shown on the page as it was, so its height changes only if they allow it.
        resized = with_min_height(
            after, self.base.design, self.scene, [d.size for d in self.base.devices]
        )
        return (
            resized if all(resized.page(size) == after.page(size) for size in self.sizes) else after
        )

    def _leave_orbit(self, view: int) -> None:
        """Give a circling view one constraint per axis, so that either can change alone."""
        for axis in Axis:
            if isinstance(orbit := self.tables[axis][view], CirclePin):
                fitter = Fitter(self.scene, view, axis)
                self.tables[axis][view] = fitter.responding(WAYS["centre"], orbit.target)

    def _revise_axis(self, axis: Axis, touched: set[int]) -> None:
        scene, table = self.scene, self.tables[axis]
        tried = probes(scene, axis, self.devices, [self.before.page(size) for size in self.sizes])
        known = widths(self.tables[Axis.X] if axis else None, len(scene), tried.pages)
        solver = AxisSolver(scene, axis, tried, known, self.chooser)
        order = dependency_order(table)
        touched = self._with_entangled(table, order, touched)
        responses = self.before.responses(scene.design.size, axis)

        def place_followers() -> None:
            for view in order:
                ready = all(target in solver.tracks for target in table[view].targets)
                if ready and view not in touched and view not in solver.tracks:
                    solver.tracks[view] = solver.track(view, table[view])

        for level in scene.levels:
            for block in blocks(scene, (view for view in level if view in touched)):
                place_followers()
                briefs = {view: self._brief(solver, view, responses[view]) for view in block}
                try:
                    chosen = solver.settle(briefs)
                except Unsatisfiable as failure:
                    raise Clash([fix for fix in failure.core if isinstance(fix, Fix)]) from None
                for view, constraint in chosen.items():
                    self._record(solver, view, constraint)

    @staticmethod
    def _with_entangled(table: list[Constraint], order: list[int], touched: set[int]) -> set[int]:
        """Add the rest of their chains, and whatever lies between two of them."""
        links = [link for view in touched if isinstance(link := table[view], Link)]
        touched = touched.union(*(link.chain.members for link in links))
        downstream, upstream = set(touched), set(touched)
        for view in order:
            if not downstream.isdisjoint(table[view].targets):
                downstream.add(view)
        for view in reversed(order):
            if view in upstream:
                upstream.update(table[view].targets)
        between = {v for v in downstream & upstream if not isinstance(table[v], Link | CirclePin)}
        return touched | between

    def _wished(self, solver: AxisSolver, view: int) -> list[tuple[Preference, Constraint, Track]]:
        fitter, usual = Fitter(self.scene, view, solver.axis), self.tables[solver.axis][view]
        wished = []
        for wish in self.wishes.get((view, solver.axis), ()):
            constraint = wish.change.constraint(fitter, usual)
            if constraint is not None and (not self.holds_design or fitter.fits(constraint)):
                placed = all(target in solver.tracks for target in constraint.targets)
                wished.append((wish, constraint, solver.track(view, constraint) if placed else ()))
        return wished

    def _brief(self, solver: AxisSolver, view: int, response: tuple[float, float]) -> ViewDemands:
        axis = solver.axis
        fitter, usual = Fitter(self.scene, view, axis), self.tables[axis][view]
        wished, fixes = self._wished(solver, view), self.fixes.get((view, axis), [])
        demands = {fix: (1 + self.sizes.index(fix.size), span_of(fix.box, axis)) for fix in fixes}
        settled = all(target in solver.tracks for target in usual.targets)
        track = solver.track(view, usual) if settled else ()
        if track:
            response = solver.response(view, track[0])
        content = track and all(track[place] == span for place, span in demands.values())
        candidates = [usual, *(constraint for _, constraint, _ in wished)]
        if isinstance(usual, Link) or not (content and all(t == track for _, _, t in wished)):
            candidates += [fitter.responding(response, SCREEN), *fitter.all()]
            for place, span in demands.values():
                candidates += self._reaching(solver, fitter, place, span, settled)

        def cost(constraint: Constraint, own: Track) -> float:
            total = sum(
                _RULE * (1 + wish.vote)
                for wish, template, wanted in wished
                if constraint != template and not _alike(own, wanted)
            )
            if constraint != usual:
                same = math.dist(solver.response(view, own[0]), response) < 0.002
                total += _OTHER_CONSTRAINT + (0 if same else _OTHER_RESPONSE)
            return total

        safe = fitter.responding(response, SCREEN)
        return ViewDemands(list(dict.fromkeys(candidates)), safe, of_placement=cost, fixes=demands)

    def _reaching(
        self, solver: AxisSolver, fitter: Fitter, place: int, span: tuple[int, int], settled: bool
    ) -> list[Constraint]:
        """Constraints that may put the view on `span` at one probe."""
        usual = self.tables[solver.axis][fitter.view]
        around = {
            target: solver.tracks[target][place]
            for target in (SCREEN, fitter.container, *usual.targets)
            if target in solver.tracks
        }
        situation = Situation(fitter, usual, around, solver.widths[fitter.view][place])
        fitted = (each for family in families(Use.FLUID) for each in family.fit(situation, span))
        changes = [*COMMON, *fitted]
        fluid = [
            c for change in changes if (c := change.constraint(fitter, usual)) and fitter.fits(c)
        ]
        found = [c for c in fluid if around.keys() >= set(c.targets) and situation.place(c) == span]
        if not self.holds_design:
            plain = [fitter.responding(way, fitter.container) for way in WAYS.values()]
            for constraint in [usual, *plain] if settled else plain:
                now = situation.place(constraint)
                if moved := shifted(constraint, span[START] - now[START], span[END] - now[END]):
                    found.append(moved)
        return found

    def _record(self, solver: AxisSolver, view: int, constraint: Constraint) -> None:
        key, density = (view, solver.axis), self.scene.density
        if constraint != self.tables[solver.axis][view]:
            granted = [
                wish.reason
                for wish, template, wanted in self._wished(solver, view)
                if template == constraint or _alike(solver.tracks[view], wanted)
            ]
            shown = [f"{f.label} on {named(f.size, density).name}" for f in self.fixes.get(key, ())]
            if shown or granted:
                self.reasons[key] = " and ".join(shown or granted[:1])
        self.tables[solver.axis][view] = constraint


def _alike(first: Track, second: Track) -> bool:
    pairs = zip(first, second, strict=False)
    return bool(second) and all(abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 for a, b in pairs)
