"""From a design that flows to its tree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from layout.base.devices import breakpoint_between
from layout.base.geometry import Axis, Box, Span, dp, snap, span_of
from layout.changes import Rearrange
from layout.design import Design, deep_nesting
from layout.design.scene import Scene
from layout.synthesis import costs
from layout.synthesis.demands import Preference
from layout.synthesis.flow import overlaps, patterns
from layout.synthesis.flow.across import Across, Case, ContainerPrior
from layout.synthesis.flow.blocks import Block, BlockFacts, skeleton
from layout.synthesis.flow.building import Builder, cases
from layout.synthesis.flow.choosing import Chances, Decision, blended, choose, likes, picks_of
from layout.synthesis.flow.editing import Editor, Goal
from layout.synthesis.flow.framing import Framer
from layout.synthesis.flow.grouping import CloseCut, Grouper
from layout.synthesis.flow.options import GROWTHS, Option, as_wish, meeting, observed, options
from layout.synthesis.flow.settling import winner
from layout.synthesis.flow.sizing import NARROWEST_DP, Sizer
from layout.synthesis.maxsat import Chooser
from layout.synthesis.prior.structure import Model, Rules
from layout.tree.lengths import Length
from layout.tree.nodes import Arrange, Node, Props, Table, with_tables
from layout.tree.parts import Parts
from layout.tree.solver import Frame, solve
from layout.tree.text import Typography

_BANDS_DP = (NARROWEST_DP, 360, 600, 768, 1024)
_OWN_BAND_DP = (NARROWEST_DP, 360, 600, 768, 1024, 1200, 1280, 1440, 1600)
"""Where the design's own arrangement may start: the first at which it fits."""
_TABLES_KEPT, _TREES_KEPT = 16, 8
_MAX_RETRIES = 2
_MAX_RETRIED_VIEWS = 600


Bands = dict[int, tuple[Across, list[Decision]]]
"""By the width from which each holds. The design's own has no decisions."""


@deep_nesting()
def drafted(
    scene: Scene,
    typography: Typography,
    chooser: Chooser,
    examples: Sequence[Design] = (),
    prior: type[Rules] = Model,
) -> Draft:
    """The likeliest grouping is taken, unless a close rival lets more rows do as the prior says."""
    best = Draft(scene, typography, prior, examples)
    best.choose(chooser)
    for cost, views in best.close_calls()[: _MAX_RETRIES * (len(scene) <= _MAX_RETRIED_VIEWS)]:
        rival = Draft(scene, typography, prior, examples, {*best.turned, views}, best.cost + cost)
        rival.choose(chooser)
        best = min(best, rival, key=lambda draft: draft.cost + draft.regret())
    return best


class Draft:
    """One grouping of a design, and what its rows do in each band."""

    def __init__(
        self,
        scene: Scene,
        typography: Typography,
        prior: type[Rules],
        examples: Sequence[Design] = (),
        turned: Collection[frozenset[int]] = (),
        cost: float = 0,
    ) -> None:
        self.design, self.turned, self.cost = scene.design, turned, cost
        self.survey = BlockFacts(self.design, typography)
        self.prior, self.sizer = prior(self.survey), Sizer(self.survey)
        self.grouper = Grouper(scene, self.survey, self.prior.cuts, turned)
        self.root = self.grouper.page()
        patterns.recognise(self.root, self.survey)
        self.framer = Framer(self.sizer)
        self.framer.frame(self.root)
        self.prior.see(self.root, self.sizer)
        self.habits = self._habits()
        self.examples = examples
        self.bands: Bands = {}
        self._across = cache(self._new_across)
        self._trees: dict[tuple[Preference, ...], Node] = {}
        self._opinions: dict[Block, tuple[Chances, Chances]] = {}
        self._tables: dict[tuple[int, frozenset[tuple[Block, Option]]], dict[Block, Props]] = {}

    def _habits(self) -> dict[Block, ContainerPrior]:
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
                found[block] = ContainerPrior(growth if is_fluid is None else is_fluid, is_roomy)
        return found

    def _new_across(self, width: float, *, is_home: bool = True) -> Across:
        return Across(self.sizer, snap(width), self.habits, is_home=is_home)

    def _home(self) -> Across:
        """The band of the design's own arrangement. It reaches below the design's width."""
        width, density = self.design.size[0], self.design.density
        usual = [start * density for start in _OWN_BAND_DP if start * density <= 0.97 * width]
        minimum = max((s * density for s in _BANDS_DP if s * density in usual), default=0)
        for start in (each for each in usual if each >= minimum):
            across = self._across(start)
            if not any(line.cramped for _, line, _ in cases(self.root, across, {})):
                return across
        return self._across(max([*usual, 0.93 * width // (8 * density) * 8 * density, 1]))

    @cached_property
    def _starts(self) -> list[int]:
        """The widths from which the bands hold. The last is the design's own."""
        density, home = self.design.density, self._home().page[0]
        starts = {snap(s * density) for s in _BANDS_DP if snap(s * density) < home}
        widths = sorted({self.design.size[0], *(example.size[0] for example in self.examples)})
        for low, high in pairwise(width for width in widths if width <= self.design.size[0]):
            if not any(low < start <= high for start in (*starts, home)):
                starts |= {min(low, home), breakpoint_between(low, high, density)}
        return sorted(starts if max(starts, default=0) > home else {*starts, home})

    @cached_property
    def _likes(self) -> list[list[Block]]:
        return likes(self.root, self.sizer) if len(self._starts) > 1 else []

    def choose(self, chooser: Chooser) -> None:
        self.bands = self._chosen(chooser, {})

    def _chosen(self, chooser: Chooser, wishes: Mapping[Block, Sequence[Preference]]) -> Bands:
        first, home = self._starts[0], self._starts[-1]
        cuts = {cut for own in wishes.values() for wish in own for cut in wish.widths if cut}
        starts = sorted({*self._starts, *(cut for cut in cuts if first < cut < home)})
        groups = []
        for alike in self._likes:  # Like blocks part company where the wishes tell them apart.
            told: dict[object, list[Block]] = defaultdict(list)
            for block in alike:
                told[tuple(replace(wish, view="") for wish in wishes.get(block, ()))].append(block)
            groups += [(alike[0], blocks) for blocks in told.values()]
        bands: Bands = {}
        for start, end in pairwise(starts):
            widths = range(start if start > first else 0, end)
            decisions = [self._decision(like, blocks, start, widths) for like, blocks in groups]
            for decision in decisions:
                self._heed(decision, wishes.get(decision.blocks[0], ()), widths)
            bands[start] = self._across(start, is_home=False), decisions
        if bands:
            choose(self.root, list(bands.values()), chooser)
        return bands | {home: (self._across(home), [])}

    def _decision(self, like: Block, blocks: list[Block], start: int, widths: range) -> Decision:
        offered = options(like, self.sizer)
        decision = Decision(blocks, offered, self._chances(like, start))
        for example in (each for each in self.examples if each.size[0] in widths):
            shown = observed(blocks[0], [view.box for view in example.views], offered)
            decision.offered = [shown if shown in offered and shown else Option.KEEP]
            decision.reason = "your example"
        return decision

    def _chances(self, block: Block, width: int) -> Chances:
        if block not in self._opinions:
            self._opinions[block] = self.prior.options(block, options(block, self.sizer))
        return blended(*self._opinions[block], width / self.design.density)

    def _heed(self, decision: Decision, wishes: Sequence[Preference], widths: range) -> None:
        """What was shown in this band is hard. Any other wish is soft, and weighs as its vote."""
        wishes = [wish for wish in wishes if wish.covers(widths.start)]
        won = winner(wishes, widths)
        votes: dict[Option, float] = defaultdict(float)
        for wish in [won] if won and won.vote >= 1 else wishes:
            assert isinstance(wish.change, Rearrange)
            if wanted := meeting(wish.change, decision.blocks[0], self.sizer):
                decision.reason = wish.reason
                if wish.shown_at is not None and wish.shown_at in widths:
                    decision.offered = wanted
                    return
                total = sum(decision.chances[option] + 1e-9 for option in wanted)
                for option in wanted:
                    votes[option] += wish.vote * (decision.chances[option] + 1e-9) / total
        decision.votes = votes

    # Choosing again, for a person who has shown what they want.

    @cached_property
    def _blocks(self) -> dict[str, Block]:
        """By the name of the part that each has become."""
        names = Parts.of(self.tree, self.design).names.values()
        return dict(zip(names, self.root.walk(), strict=True))

    def offers(self, part: str, wish: Rearrange, width: int) -> bool:
        """True if Z3 can grant the wish at this width."""
        wanted = meeting(wish, self._blocks[part], self.sizer) if part in self._blocks else []
        is_narrower = width < self._starts[-1] and len(self._starts) > 1
        return Option.KEEP in wanted or (is_narrower and bool(wanted))

    def chance(self, part: str, wish: Rearrange, width: int) -> float:
        """How likely the prior thinks it that the part does as wished at this width."""
        block = self._blocks.get(part)
        wanted = meeting(wish, block, self.sizer) if block else []
        if not (block and wanted) or width >= self.design.size[0]:
            return float(Option.KEEP in wanted)
        if len(options(block, self.sizer)) == 1:
            return 1
        return sum(self._chances(block, width)[option] for option in wanted)

    def shown_by(self, boxes: Sequence[Box | None]) -> Iterator[tuple[str, Rearrange]]:
        """What rows do in a frame that has these boxes, by view."""
        for part, block in self._blocks.items():
            offered = options(block, self.sizer)
            if len(offered) > 1 and (option := observed(block, boxes, offered)) is not None:
                yield part, as_wish(option, block)

    def rearranged(self, wishes: Sequence[Preference], chooser: Chooser) -> Node:
        own = tuple(w for w in wishes if isinstance(w.change, Rearrange) and w.view in self._blocks)
        if own not in self._trees:
            by_block = defaultdict(list)
            for wish in own:
                by_block[self._blocks[wish.view]].append(wish)
            if len(self._trees) >= _TREES_KEPT:
                self._trees.clear()
            self._trees[own] = self._tree(self._chosen(chooser, by_block)) if own else self.tree
        return self._trees[own]

    def line(self, part: str, wish: Rearrange, frame: Frame, table: Table, page: int) -> Table:
        """How a row and its own items would lie across a page of this width. For a quick trial."""
        block, items = self._blocks[part], frame.node.children
        shut = (
            b for b, i in zip(block.items, items, strict=True) if table[i].arrange is Arrange.MENU
        )
        option = meeting(wish, block, self.sizer)[0]
        case = Case(
            block, option, round(frame.size[0], 1), frozenset(shut), option is Option.CENTRE
        )
        line = self._across(page, is_home=page >= self._starts[-1]).line(case)
        gap, columns, justify = (line.gap, line.gap), line.columns, line.justify
        own = replace(frame.props, arrange=line.arrange, columns=columns, gap=gap, justify=justify)
        return {frame.node: own} | {
            item: table[item].on(Axis.X, size=slot.width, margin=slot.margin, align=slot.align)
            for item, slot in zip(items, line.slots, strict=True)
        }

    def _decisions(self) -> list[Decision]:
        return [decision for _, decisions in self.bands.values() for decision in decisions]

    def regret(self) -> float:
        """What it costs that rows can't do as the prior says."""
        return sum(decision.regret for decision in self._decisions() if decision.cramped)

    def close_calls(self) -> list[CloseCut]:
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

    @cached_property
    def tree(self) -> Node:
        return self._tree(self.bands)

    @cached_property
    def _nodes(self) -> dict[Block, Node]:
        return skeleton(self.root, overlaps.layers(self.root))

    def _built(self, across: Across, picks: Mapping[Block, Option]) -> dict[Block, Props]:
        key = across.page[0], frozenset(picks.items())
        if key not in self._tables:
            if len(self._tables) >= _TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            built = Builder(across, picks).build(self.root)
            if across.is_home:
                table = {self._nodes[block]: props for block, props in built.items()}
                self._make_exact(self._nodes[self.root], table)
                built = {block: table[self._nodes[block]] for block in built}
            self._tables[key] = built
        self._tables[key] = self._tables.pop(key)  # The last used is the last to go.
        return dict(self._tables[key])

    @deep_nesting()
    def _tree(self, bands: Bands) -> Node:
        nodes, tables = self._nodes, {}
        for start, (across, decisions) in bands.items():
            built = self._built(across, picks_of(decisions))
            self._explain(built, decisions, start)
            tables[start] = {nodes[block]: props for block, props in built.items()}
        self._scale_type(nodes[self.root], tables, nodes)
        first = min(tables)
        by_band = {(start if start > first else 0, 0): table for start, table in tables.items()}
        return with_tables(nodes[self.root], by_band)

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
            if decision.reason and (not decision.votes or decision.pick in decision.votes):
                why = f"{decision.reason} shows it"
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
