"""Change a layout to meet fixes and preferences, with breakpoints where they need them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product

from layout.base.devices import breakpoint_between, named
from layout.base.geometry import Axis, Size, dp
from layout.changes import Rearrange, Stack
from layout.changes.settings import Setting
from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.anchored.revision import Revision
from layout.synthesis.demands import UNBOUNDED, Cell, Clash, Fix, Preference, holds
from layout.synthesis.flow import revision as flow
from layout.synthesis.flow.lowering import lowered
from layout.synthesis.flow.page import Draft
from layout.synthesis.flow.settling import settle
from layout.synthesis.maxsat import DEFAULT_BUDGET, Chooser
from layout.tree.nodes import Props, Table, table_at, with_tables
from layout.tree.parts import Parts


@deep_nesting()
def revise(
    base: Layout,
    fixes: Sequence[Fix] = (),
    preferences: Sequence[Preference] = (),
    *,
    breakpoints: Mapping[int, int] | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    """Views that nothing names stay as they are. Fixes that clash get a breakpoint.

    `breakpoints` moves some of those widths to others.
    """
    chooser, clashes = Chooser(budget), list(base.clashes)
    # Anchors give way to rows and columns wherever a row is to wrap, or a property is set.
    reflowing = [each for each in preferences if isinstance(each.change, Stack | Setting)]
    parts = Parts.of(lowered(base).tree, base.design) if reflowing else None
    draft = base.draft if isinstance(base.draft, Draft) else None
    if draft and reflowing:
        base = replace(base, tree=draft.rearranged(reflowing, chooser))
    if breakpoints:
        base, preferences = _moved(base, preferences, breakpoints)
    flowing = lowered(base) if reflowing else base
    parts = parts and parts.on(flowing.tree)
    settings = [each for each in preferences if isinstance(each.change, Setting)]
    others = [each for each in preferences if not isinstance(each.change, Setting)]
    stacks = [each for each in others if isinstance(each.change, Stack)]
    cuts = [{band[axis] for band in base.bands} for axis in Axis]
    cuts[Axis.X] |= {width for each in preferences for width in each.widths if width}
    unmoved = {new: old for old, new in (breakpoints or {}).items()}

    def is_granted(width: int, wish: Preference) -> bool:
        change, width = wish.change, unmoved.get(width, width)
        return bool(
            draft and isinstance(change, Rearrange) and draft.offers(wish.view, change, width)
        )

    def settled(widths: range, table: Table, size: Size) -> None:
        own = [wish for wish in settings if wish.covers(widths.start)]
        if parts and own:
            settle(flowing, parts, table, own, widths, size, partial(is_granted, widths.start))

    def revised(cell: Cell) -> Table:
        corner = cell[0].start, cell[1].start
        anchored = base.anchored(corner)
        if not anchored or any(wish.covers(corner[0]) for wish in (*stacks, *settings)):
            inside = [size for size in (*(f.size for f in fixes), corner) if holds(cell, size)]
            table = table_at(flowing.tree, inside[0])
            return flow.Revision(
                flowing, table, cell, fixes, others, partial(settled, cell[0])
            ).run()
        wishes = [each for each in others if not isinstance(each.change, Stack)]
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
            return replace(flowing, tree=tree, report=report, clashes=tuple(clashes), draft=None)


def _moved(
    base: Layout, preferences: Sequence[Preference], to: Mapping[int, int]
) -> tuple[Layout, list[Preference]]:
    tables = {(to.get(w, w), h): table_at(base.tree, (w, h)) for w, h in base.bands}
    moved = [
        replace(each, widths=(to.get(low, low), high and to.get(high, high)))
        for each in preferences
        for low, high in [each.widths]
    ]
    return replace(base, tree=with_tables(base.tree, tables)), moved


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
