"""From a design that flows to its tree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from layout.base.devices import breakpoint_between
from layout.base.geometry import Axis, Span, dp, snap, span_of
from layout.design import Design, deep_nesting
from layout.design.scene import Scene
from layout.synthesis import costs
from layout.synthesis.flow import overlaps, patterns
from layout.synthesis.flow.across import Across, Habit
from layout.synthesis.flow.blocks import Block, Survey, skeleton
from layout.synthesis.flow.building import Builder, cases
from layout.synthesis.flow.choosing import Decision, blended, choose, likes, picks_of
from layout.synthesis.flow.editing import Editor, Goal
from layout.synthesis.flow.framing import Framer
from layout.synthesis.flow.grouping import Doubt, Grouper
from layout.synthesis.flow.options import GROWTHS, Option, observed, options
from layout.synthesis.flow.sizing import NARROWEST_DP, Sizer
from layout.synthesis.maxsat import Chooser
from layout.synthesis.prior.structure import Model, Rules
from layout.tree.lengths import Length
from layout.tree.nodes import Node, Props, Table, with_tables
from layout.tree.solver import solve
from layout.tree.text import Typography

_BANDS_DP = (NARROWEST_DP, 360, 600, 768, 1024)
_OWN_BAND_DP = (NARROWEST_DP, 360, 600, 768, 1024, 1200, 1280, 1440, 1600)
"""Where the design's own arrangement may start: the first at which it fits."""
_MOST_RETRIES = 2
_MOST_RETRIED_VIEWS = 600


@deep_nesting()
def arranged(
    scene: Scene,
    typography: Typography,
    chooser: Chooser,
    examples: Sequence[Design] = (),
    prior: type[Rules] = Model,
) -> Node:
    """The likeliest grouping is taken, unless a close rival lets more rows do as the prior says."""
    best = Draft(scene, typography, prior)
    best.choose(chooser, examples)
    for cost, views in best.close_calls()[: _MOST_RETRIES * (len(scene) <= _MOST_RETRIED_VIEWS)]:
        rival = Draft(scene, typography, prior, {*best.turned, views}, best.cost + cost)
        rival.choose(chooser, examples)
        best = min(best, rival, key=lambda draft: draft.cost + draft.regret())
    return best.tree()


class Draft:
    """One grouping of a design, and what its rows do in each band."""

    def __init__(
        self,
        scene: Scene,
        typography: Typography,
        prior: type[Rules],
        turned: Collection[frozenset[int]] = (),
        cost: float = 0,
    ) -> None:
        self.design, self.turned, self.cost = scene.design, turned, cost
        self.survey = Survey(self.design, typography)
        self.prior, self.sizer = prior(self.survey), Sizer(self.survey)
        self.grouper = Grouper(scene, self.survey, self.prior.cuts, turned)
        self.root = self.grouper.page()
        patterns.recognise(self.root, self.survey)
        self.framer = Framer(self.sizer)
        self.framer.frame(self.root)
        self.prior.see(self.root, self.sizer)
        self.habits = self._habits()
        self.bands: dict[int, tuple[Across, list[Decision]]] = {}
        """By the width from which each holds. The design's own has no decisions."""

    def _habits(self) -> dict[Block, Habit]:
        """Containers of one width behave alike, unless the designer has said how."""
        alike: dict[Span, list[Block]] = defaultdict(list)
        for block in (each for each in self.root.walk() if each.gutter is not None):
            alike[block.box[::2]].append(block)
        found = {}
        for blocks in alike.values():
            largest = sorted(blocks, key=lambda block: -block.height)[:8]
            weights = [(1 + block.height) ** 0.5 for block in largest]
            chances = np.average(list(map(self.prior.habit, largest)), axis=0, weights=weights)
            total = -np.log(chances[:-2]) + costs.GROWING_CONTENT * (np.array(GROWTHS) > 0)
            growth, is_roomy = (
                GROWTHS[int(total.argmin())],
                (bool(chances[-2] > 0.5), bool(chances[-1] > 0.5)),
            )
            for block in blocks:
                is_fluid = self.framer.is_fluid(block)
                found[block] = Habit(growth if is_fluid is None else is_fluid, is_roomy)
        return found

    def _across(self, width: float, *, is_home: bool = True) -> Across:
        return Across(self.sizer, snap(width), self.habits, is_home=is_home)

    def _home(self) -> Across:
        """The band of the design's own arrangement. It reaches below the design's width."""
        width, density = self.design.size[0], self.design.density
        usual = [start * density for start in _OWN_BAND_DP if start * density <= 0.97 * width]
        least = max((s * density for s in _BANDS_DP if s * density in usual), default=0)
        for start in (each for each in usual if each >= least):
            across = self._across(start)
            if not any(line.cramped for _, line, _ in cases(self.root, across, {})):
                return across
        return self._across(max([*usual, 0.93 * width // (8 * density) * 8 * density, 1]))

    def choose(self, chooser: Chooser, examples: Sequence[Design]) -> None:
        density, home = self.design.density, self._home()
        starts = {snap(s * density) for s in _BANDS_DP if snap(s * density) < home.page[0]}
        widths = sorted({self.design.size[0], *(example.size[0] for example in examples)})
        narrower = [each for each in examples if each.size[0] < self.design.size[0]]
        for low, high in pairwise(width for width in widths if width <= self.design.size[0]):
            if not any(low < start <= high for start in (*starts, home.page[0])):
                starts |= {min(low, home.page[0]), breakpoint_between(low, high, density)}
        if starts and max(starts) > home.page[0]:
            home = self._across(max(starts))
        starts.discard(home.page[0])
        groups = likes(self.root, self.sizer) if starts else []
        offers = [options(blocks[0], self.sizer) for blocks in groups]
        opinions = [self.prior.options(g[0], o) for g, o in zip(groups, offers, strict=True)]
        for start, end in pairwise([*sorted(starts), home.page[0]]):
            decisions = [
                Decision(blocks, offered, blended(*opinion, start / density))
                for blocks, offered, opinion in zip(groups, offers, opinions, strict=True)
            ]
            for example in (
                e for e in narrower if start * (start > min(starts)) <= e.size[0] < end
            ):
                boxes = [view.box for view in example.views]
                for each in decisions:
                    shown = observed(each.blocks[0], boxes, each.offered)
                    each.offered = [shown if shown in each.offered and shown else Option.KEEP]
            self.bands[start] = self._across(start, is_home=False), decisions
        if self.bands:
            choose(self.root, list(self.bands.values()), chooser)
        self.bands[home.page[0]] = home, []

    def _decisions(self) -> list[Decision]:
        return [decision for _, decisions in self.bands.values() for decision in decisions]

    def regret(self) -> float:
        """What it costs that rows can't do as the prior says."""
        return sum(decision.regret for decision in self._decisions() if decision.cramped)

    def close_calls(self) -> list[Doubt]:
        """The doubtful cuts in which rows fit so badly that the other way might do better."""
        regrets: dict[frozenset[int], float] = defaultdict(float)
        for decision in (each for each in self._decisions() if each.cramped):
            regrets[frozenset(decision.blocks[0].views())] += decision.regret
        return sorted(
            (
                doubt
                for doubt in self.grouper.doubts
                if doubt.cost
                < min(costs.DOUBT, sum(r for v, r in regrets.items() if v <= doubt.views))
            ),
            key=lambda doubt: doubt.cost,
        )

    def tree(self) -> Node:
        nodes = skeleton(self.root, overlaps.layers(self.root))
        tree, tables = nodes[self.root], {}
        for start, (across, decisions) in self.bands.items():
            built = Builder(across, picks_of(decisions)).build(self.root)
            self._explain(built, decisions, start)
            tables[start] = {nodes[block]: props for block, props in built.items()}
        self._make_exact(tree, tables[max(tables)])
        self._scale_type(tree, tables, nodes)
        first = min(tables)
        return with_tables(tree, {(start * (start > first), 0): t for start, t in tables.items()})

    def _make_exact(self, tree: Node, table: Table) -> None:
        """Mend what rounding, or a drawing that no flow can give, has left out of place."""
        design = self.design
        goals = {
            (index, axis): Goal({design.size: span_of(view.box, axis)}, "")
            for index, view in enumerate(design.views)
            for axis in Axis
        }
        Editor(tree, table, self.survey.texts, len(design.views)).meet(goals, pushes=False)

    def _scale_type(
        self, tree: Node, tables: Mapping[int, Table], nodes: Mapping[Block, Node]
    ) -> None:
        """Words in a drawing shrink with it."""
        parts = {part for b in self.root.walk() if b.scales for part in b.overlays}
        texts = {nodes[part]: text for part in parts if (text := self.survey.text(part))}
        own = self.design.size[0]
        for start, end in pairwise([*sorted(tables), own + 1]) if texts else ():
            table, ends = tables[start], (start, end - 1)
            count = len(self.design.views)
            solved = [solve(tree, (w, 0), self.survey.texts, count, table).frames for w in ends]
            for node, text in texts.items():
                if node in solved[0]:
                    sizes = (
                        text.font_size * s[node].size[0] / max(1, text.drawn_width) for s in solved
                    )
                    size = Length.through(*zip(ends, sizes, strict=True))
                    is_drawn = size.near(Length(text.font_size), 0.2)
                    table[node] = replace(table[node], type_size=None if is_drawn else size)

    def _explain(
        self, built: dict[Block, Props], decisions: Sequence[Decision], start: int
    ) -> None:
        width = f"{dp(start, self.design.density)} dp"
        for decision in decisions:
            favourite = min(decision.offered, key=decision.cost)
            chance = (
                f"{self.prior.name} gives that {min(0.99, decision.chances[decision.pick]):.0%}"
            )
            if len(decision.offered) == 1:
                why = "your example shows it"
            elif cramped := decision.cramped.get(favourite):
                views = [self.design.views[view].id for view in cramped.views()]
                name = next(iter(views), "an item")
                why = f"otherwise {name} would have too little room at {width}"
            elif decision.pick is favourite:
                why = chance
            else:
                why = f"{chance}, and it then changes less between widths"
            others = len(decision.blocks) - 1
            why += f", as for {others} like it" * bool(others)
            for block in decision.blocks:
                built[block] = replace(
                    built[block], why_arranged=f"{decision.pick.words}, since {why}"
                )
        for block, (growth, _) in self.habits.items():
            is_stated = self.framer.is_fluid(block) is not None
            how = "grows with the page" if growth == 1 else "is centred, with a greatest width"
            source = "the file says" if is_stated else f"{self.prior.name} expects"
            built[block] = built[block].on(Axis.X, why=f"{source} that the content {how}")
