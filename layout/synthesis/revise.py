"""Change a layout to meet fixes and preferences, with breakpoints where they need them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from layout.base.devices import breakpoint_between, named
from layout.base.geometry import Axis, Size, dp
from layout.changes import Stack
from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.anchored.revision import Revision
from layout.synthesis.demands import UNBOUNDED, Cell, Clash, Fix, Preference, holds
from layout.synthesis.flow import revision as flow
from layout.synthesis.flow.lowering import lowered
from layout.synthesis.maxsat import DEFAULT_BUDGET, Chooser
from layout.tree.nodes import Props, Table, table_at, with_tables


@deep_nesting()
def revise(
    base: Layout,
    fixes: Sequence[Fix] = (),
    preferences: Sequence[Preference] = (),
    *,
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    """Views that nothing names stay as they are. Fixes that clash get a breakpoint."""
    stacks = [each for each in preferences if isinstance(each.change, Stack)]
    # Only rows can wrap, so anchors give way to them wherever one is to.
    flowing = lowered(base) if stacks else base
    chooser, clashes = Chooser(budget), list(base.clashes)
    cuts = [{band[axis] for band in base.bands} for axis in Axis]
    cuts[Axis.X] |= {width for each in preferences for width in each.widths if width}

    def revised(cell: Cell) -> Table:
        corner = cell[0].start, cell[1].start
        anchored = base.anchored(corner)
        if not anchored or any(stack.covers(corner[0]) for stack in stacks):
            inside = [size for size in (*(f.size for f in fixes), corner) if holds(cell, size)]
            table = table_at(flowing.tree, inside[0])
            return flow.Revision(flowing, table, cell, fixes, preferences).run()
        wishes = [each for each in preferences if not isinstance(each.change, Stack)]
        anchored = Revision(base, anchored, cell, fixes, wishes, chooser).run()
        return {flowing.tree: Props(arrange=anchored)}

    tables: dict[tuple[range, ...], Table] = {}
    while True:
        ranges = [[range(*ends) for ends in pairwise([*sorted(c), UNBOUNDED])] for c in cuts]
        try:
            for cell in product(*ranges):
                if cell not in tables:
                    tables[cell] = revised(cell)
        except Clash as clash:
            axis, cut, words = _breakpoint_for(clash.fixes, base, cell)
            cuts[axis].add(cut)
            clashes.append(words)
        else:
            by_band = {(cell[0].start, cell[1].start): tables[cell] for cell in product(*ranges)}
            tree, report = with_tables(flowing.tree, by_band), base.report + chooser.report
            return replace(flowing, tree=tree, report=report, clashes=tuple(clashes))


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
