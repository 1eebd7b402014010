"""Granting the settings that are wished for in one band."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from layout.base.geometry import Size
from layout.changes.settings import Setting, Subject
from layout.model import Layout
from layout.synthesis.demands import Preference
from layout.tree.nodes import Fixed, Hug, Node, Table
from layout.tree.parts import Parts

_MAJORITY = 0.5
_FIRST = ("arrangement", "width", "position")
"""Each of these resets some of what the next one sets."""


def subject(layout: Layout, parts: Parts, node: Node, table: Table, size: Size) -> Subject:
    text = None if node.view is None or node.children else layout.texts.get(node.view)
    parent, density = parts.parents.get(node, node), layout.design.density
    return Subject(node, parent, table, size, density, text.font_size if text else 0)


def winner(rivals: Sequence[Preference], widths: range) -> Preference | None:
    """What was shown in these widths, or else the last that is certain, or else a majority."""
    shown = [wish for wish in rivals if wish.shown_at is not None and wish.shown_at in widths]
    if certain := shown or [wish for wish in rivals if wish.vote >= 1]:
        return certain[-1]
    totals = [sum(other.vote for other in rivals if other.change == w.change) for w in rivals]
    return rivals[totals.index(max(totals))] if max(totals, default=0) > _MAJORITY else None


def settle(
    layout: Layout,
    parts: Parts,
    table: Table,
    wishes: Iterable[Preference],
    widths: range,
    size: Size,
    is_granted: Callable[[Preference], bool],
) -> None:
    """Edit `table`, but for the wishes that Z3 has dealt with. `size` is typical of the band."""
    rivals: dict[tuple[str, str], list[Preference]] = defaultdict(list)
    for wish in wishes:
        if isinstance(wish.change, Setting) and wish.view in parts.nodes:
            rivals[wish.change.decides, wish.view].append(wish)
    for aspect, part in sorted(rivals, key=lambda key: (*_FIRST, key[0]).index(key[0])):
        if not (won := winner(rivals[aspect, part], widths)) or is_granted(won):
            continue
        assert isinstance(won.change, Setting)
        node = parts.nodes[part]
        if edits := won.change.edits(subject(layout, parts, node, table, size)):
            table |= edits
            if aspect == "arrangement":
                how = won.change.words(won.axis)
                table[node] = replace(table[node], why_arranged=f"is to {how}, by {won.reason}")
            else:
                table[node] = replace(table[node], why=(won.reason, won.reason))
            if aspect in ("arrangement", "type size"):
                _let_grow(parts.path(node)[:-1], table)
            if not table[node].visible:
                _hide_emptied(parts.path(node)[-2:0:-1], table)


def _hide_emptied(around: Iterable[Node], table: Table) -> None:
    """A group with nothing left in it would still keep its room."""
    for node in around:
        if node.view is None and not any(
            table[p].visible for p in (*node.children, *node.overlays)
        ):
            table[node] = replace(table[node], visible=False)


def _let_grow(nodes: Iterable[Node], table: Table) -> None:
    for node in nodes:
        height = table[node].height
        if isinstance(height, Fixed) and height.length.is_fixed and not table[node].scroll[1]:
            table[node] = replace(table[node], height=Hug(height.length.px))
