"""Change a layout to meet fixes and preferences, with breakpoints where they need them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from layout.base.devices import breakpoint_between, named
from layout.base.geometry import Axis, Size, dp
from layout.changes import Stack
from layout.model import Layout, Variant
from layout.reflow.shown import restacked
from layout.synthesis.anchored.revision import UNBOUNDED, Cell, Clash, Revision, holds
from layout.synthesis.demands import Fix, Preference
from layout.synthesis.maxsat import DEFAULT_BUDGET, Chooser


def revise(
    base: Layout,
    fixes: Sequence[Fix] = (),
    preferences: Sequence[Preference] = (),
    *,
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    """Views that nothing names keep their constraints. Fixes that clash get a breakpoint."""
    if stacks := [each for each in preferences if isinstance(each.change, Stack)]:
        base = restacked(base, stacks, [fix.size for fix in reversed(fixes)])
        preferences = [each for each in preferences if not isinstance(each.change, Stack)]
    chooser = Chooser(budget)
    cuts = [{variant.from_size[axis] for variant in base.variants} for axis in Axis]
    cuts[Axis.X] |= {width for each in preferences for width in each.widths if width}
    solved: dict[tuple[range, ...], Variant] = {}
    clashes = list(base.clashes)
    while True:
        ranges = [[range(*ends) for ends in pairwise([*sorted(c), UNBOUNDED])] for c in cuts]
        try:
            for cell in product(*ranges):
                if cell not in solved:
                    solved[cell] = Revision(base, cell, fixes, preferences, chooser).run()
        except Clash as clash:
            axis, cut, words = _breakpoint_for(clash.fixes, base, cell)
            cuts[axis].add(cut)
            clashes.append(words)
        else:
            variants = _without_idle_cuts([solved[cell] for cell in product(*ranges)])
            exhausted = base.budget_exhausted or chooser.exhausted
            return replace(
                base, variants=variants, budget_exhausted=exhausted, clashes=tuple(clashes)
            )


def _breakpoint_for(fixes: list[Fix], base: Layout, cell: Cell) -> tuple[Axis, int, str]:
    density = base.design.density
    parties = {f.size: f"{f.label} of {f.view} on {named(f.size, density).name}" for f in fixes}
    if len(parties) < 2 or holds(cell, base.design.size):
        parties = {base.design.size: "the design"} | parties
    axis, cut = _parting(list(parties), density)
    words = (
        f"No one constraint meets {' and '.join(parties.values())}, so the layout changes "
        f"at a {axis.dimension} of {dp(cut, density)} dp."
    )
    return axis, cut, words


def _parting(sizes: Sequence[Size], density: float) -> tuple[Axis, int]:
    """A breakpoint that sets the largest of these sizes apart, by width if they differ in it."""
    axis = Axis.X if len({size[0] for size in sizes}) > 1 else Axis.Y
    *_, low, high = sorted({size[axis] for size in sizes})
    return axis, breakpoint_between(low, high, density)


def _without_idle_cuts(variants: list[Variant]) -> tuple[Variant, ...]:
    for axis in Axis:
        slices = defaultdict(list)
        for variant in variants:
            slices[variant.from_size[axis]].append((variant.constraints, variant.min_height))
        idle = {high for low, high in pairwise(sorted(slices)) if slices[low] == slices[high]}
        variants = [variant for variant in variants if variant.from_size[axis] not in idle]
    return tuple(variants)
