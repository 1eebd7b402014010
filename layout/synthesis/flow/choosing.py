"""Z3 picks each row's option in each band of widths.

The prior and the costs are soft. That the contents fit is hard, and is stated lazily: when a line
is cramped, the picks that gave it its width are forbidden together, and Z3 chooses again.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from layout.synthesis import costs, maxsat
from layout.synthesis.flow.across import Across
from layout.synthesis.flow.blocks import Block, BlockFacts
from layout.synthesis.flow.building import cases
from layout.synthesis.flow.options import COLUMNS, Option, options, per_line
from layout.synthesis.flow.sizing import Sizer

Picks = dict[Block, Option]
Chances = Mapping[Option, float]

_PHONE_DP, _TABLET_DP, _LAPTOP_DP = 480, 768, 1024


@dataclass(eq=False)
class Decision:
    """One variable: what like blocks do in one band."""

    blocks: list[Block]
    offered: list[Option]
    chances: Chances
    pick: Option = Option.KEEP
    votes: Chances = field(default_factory=dict)
    """What the person's gestures say of it. The prior shares out the rest."""
    reason: str = ""
    """Where those votes come from."""
    cramped: dict[Option, Block] = field(default_factory=dict)
    """For the options that did not fit, an item that had too little room."""

    def cost(self, option: Option) -> float:
        block, count = self.blocks[0], COLUMNS.get(option, 1)
        cost = -math.log(max(costs.MIN_CHANCE, self.chances.get(option, 0)))
        if block.role == "nav" and option not in (Option.KEEP, Option.MENU):
            cost += costs.SPRAWLING_MENU
        if len(block.items) % count and not len(block.items) % block.per_line:
            cost += costs.RAGGED_GRID
        if not self.votes:
            return cost
        undecided = max(costs.MIN_CHANCE**2, 1 - sum(self.votes.values()))
        return -math.log(self.votes.get(option, 0) + undecided * math.exp(-cost))

    @property
    def regret(self) -> float:
        return self.cost(self.pick) - min(map(self.cost, self.offered))


def likes(root: Block, sizer: Sizer) -> list[list[Block]]:
    """The blocks that have a choice. Like blocks in like places are together, and share it."""
    groups: dict[Hashable, list[Block]] = defaultdict(list)
    waiting: list[tuple[Block, int]] = [(root, 0)]
    places: dict[Hashable, int] = {}
    while waiting:
        block, place = waiting.pop()
        if len(offered := options(block, sizer)) > 1:
            key = place, _build(block, sizer.survey), tuple(offered)
            groups[key].append(block)
            place = places.setdefault(key, len(places) + 1)
        waiting += [(part, place) for part in (*block.items, *block.overlays)[::-1]]
    return list(groups.values())


def _build(block: Block, survey: BlockFacts) -> Hashable:
    def rough(item: Block) -> Hashable:
        view = survey.view(item)
        size = round(math.log2(1 + item.width / survey.dp))
        return (view and (view.component or view.module)) or (survey.kind(item), size)

    parts = tuple(map(rough, block.items))
    return (
        block.arrange,
        block.per_line,
        block.role,
        rough(block),
        frozenset(parts),
        min(4, len(parts)),
    )


def blended(phone: Chances, tablet: Chances, width: float) -> Chances:
    """The prior knows a phone and a tablet. `width`, in dp, is the narrow end of a band."""
    if width < _PHONE_DP:
        return phone
    if width < _TABLET_DP:
        return {option: 0.45 * phone[option] + 0.55 * tablet[option] for option in tablet}
    if width < _LAPTOP_DP:
        return tablet
    return {option: 0.2 * tablet[option] + 0.8 * (option is Option.KEEP) for option in tablet}


def picks_of(decisions: Sequence[Decision]) -> Picks:
    return {block: decision.pick for decision in decisions for block in decision.blocks}


def choose(
    root: Block, bands: Sequence[tuple[Across, Sequence[Decision]]], chooser: maxsat.Chooser
) -> None:
    """Set each decision's pick. The bands rise in width, and have the same blocks in each place."""
    every = [decision for _, decisions in bands for decision in decisions]
    number = {decision: var for var, decision in enumerate(every)}
    choice = maxsat.Choice()
    for var, decision in enumerate(every):
        is_widest = var >= len(every) - len(bands[-1][1])
        choice.options[var] = [
            maxsat.Option(
                decision.cost(o) + costs.CHANGE * (is_widest and o is not Option.KEEP), (o,)
            )
            for o in decision.offered
        ]
    for (_, narrow), (_, wide) in pairwise(bands):
        for first, second in zip(narrow, wide, strict=True):
            choice.penalties[number[first], number[second]] = _steps(first, root.width)

    for _, decisions in bands:
        owner = {block: number[decision] for decision in decisions for block in decision.blocks}
        stacked: maxsat.Penalties = {
            (o, Option.MENU): costs.STACKED_HEADER for o in Option if o is not Option.KEEP
        }
        for row, var in owner.items():
            for nav in (item for item in row.items if item.role == "nav" and item in owner):
                choice.penalties[var, owner[nav]] = stacked

    def cramped(chosen: Mapping[int, int]) -> Iterator[maxsat.Nogood]:
        for var, decision in enumerate(every):
            decision.pick = decision.offered[chosen[var]]
        for across, decisions in bands:
            owner = {block: decision for decision in decisions for block in decision.blocks}
            hopeless: set[Block] = set()
            for case, line, causes in cases(root, across, picks_of(decisions)):
                own = owner.get(case.block)
                # What lies in a cramped line will be judged again, in the room that it then has.
                if (
                    line.cramped
                    and own
                    and Option.STACK in own.offered
                    and hopeless.isdisjoint(causes)
                ):
                    own.cramped.setdefault(own.pick, line.cramped)
                    hopeless.add(case.block)
                    involved = {number[owner[block]] for block in causes if block in owner}
                    yield tuple((var, chosen[var]) for var in sorted(involved))

    choice.forbids = cramped
    chosen = chooser.choose(choice)
    for var, decision in enumerate(every):
        decision.pick = decision.offered[chosen[var]]
    if chooser.exhausted:
        for across, decisions in bands:
            _settle_greedily(root, across, decisions)


def _steps(decision: Decision, page: int) -> maxsat.Penalties:
    """For its option in one band, and then in the next wider one."""
    block = decision.blocks[0]
    # A row in a card may well have more room on a phone, where the cards stack.
    widening = costs.WIDENING * (block.width > page / 2 or block.folds)
    return {
        (narrow, wide): costs.CHANGE + widening * (per_line(block, narrow) > per_line(block, wide))
        for narrow, wide in product(Option, repeat=2)
        if narrow is not wide and narrow in decision.offered
    }


def _settle_greedily(root: Block, across: Across, decisions: Sequence[Decision]) -> None:
    """With the budget spent, whatever is still cramped stacks."""
    owner = {block: decision for decision in decisions for block in decision.blocks}
    while True:
        found = cases(root, across, picks_of(decisions))
        cramped = [owner[c.block] for c, line, _ in found if line.cramped and c.block in owner]
        if not (able := [each for each in cramped if Option.STACK in each.offered]):
            return
        for decision in able:
            decision.pick = Option.STACK
