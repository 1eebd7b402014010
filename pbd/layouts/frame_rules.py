"""The differences between a designer's frames, as rules for the site's other pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, cast

import versionspace as vs
from layout import Layout, Preference
from layout.changes import AnySetting, Rearrange
from pbd.layouts.gestures import Widths
from pbd.layouts.likeness import RELEVANCE, Likeness
from pbd.layouts.rules import Rule


def frame_rules(base: Layout) -> Iterator[Rule]:
    """One for each setting that all the parts of some sort have, and no part of that sort lacks."""
    if not base.shown:
        return
    likeness = Likeness(base)
    drawn = {part: own for part, own in likeness.traits.items() if part not in base.borrowed}
    alike: dict[tuple[AnySetting, Widths], set[str]] = defaultdict(set)
    for wish in cast(tuple[Preference, ...], base.shown):
        if wish.view in drawn and not _is_as_drawn(wish, drawn[wish.view].get("items a line")):
            alike[cast(AnySetting, wish.change), Widths(*wish.widths)].add(wish.view)
    for (setting, widths), parts in alike.items():
        sorts: dict[Hashable, list[str]] = defaultdict(list)
        for part in sorted(parts):
            sorts[tuple(drawn[part].get(name) for name in ("role", "component", "style"))].append(
                part
            )
        for members in sorts.values():
            which = vs.concept(RELEVANCE)
            for part in members:
                which = which.including(drawn[part])
            for part in drawn.keys() - parts:
                which = which.excluding(drawn[part])
            if not which.collapsed:
                terms = cast(Any, which.best(1)[0].program).terms
                yield Rule(terms, widths.behaviour(setting, base.design.density))


def _is_as_drawn(wish: Preference, per_line: Hashable) -> bool:
    change = wish.change
    if not isinstance(change, Rearrange):
        return False
    return change.how == "row" or (
        change.how in ("stack", "columns") and change.columns == per_line
    )
