"""Lists on screen that go on: on the next page, behind “load more”, or further down."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence

from pbd.macros.demonstrations import Seen
from pbd.surfaces.base import READ, SET, Control, State

_ONWARD = re.compile(
    r"\W*((go to )?next( page)?|older( \w+)?|(load|show|see|view) more( \w+)?|more results"
    r"|weiter|nächste( seite)?|mehr (laden|anzeigen)|suivante?|siguiente|volgende|avanti)\W*"
    r"|[>›»→]|(chevron |arrow |angle )right",  # noqa: RUF001
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:(?:go to )?page )?(\d{1,6})", re.IGNORECASE)


def family_of(control: Control, state: State) -> list[Control]:
    """The same control of each item of its list."""
    return [each for each in state.by_type.get(control.type, []) if each.kin == control.kin]


def signature(control: Control) -> Hashable:
    """What an item is known by, when its list has been drawn afresh."""
    text = control.value if control.type == "output" else None
    own = control.label, text, control.traits.get("link"), control.traits.get("value")
    return own, *control.row.items()


def signatures(controls: Iterable[Control]) -> frozenset[Hashable]:
    return frozenset(map(signature, controls))


def page_number(control: Control) -> int | None:
    return int(match[1]) if (match := _NUMBERED.fullmatch(control.label)) else None


def sounds_onward(control: Control) -> bool:
    names = control.label, control.traits.get("title", "")
    return control.traits.get("rel") == "next" or any(map(_ONWARD.fullmatch, names))


def turns_the_page(seen: Seen, item: Control) -> bool:
    """Whether this action only brought on more of the list that the item is in."""
    if seen.verb in (SET, READ) or seen.value is not None or seen.after is None:
        return False
    before = family_of(item, seen.context.state)
    is_inside = seen.control.row_key and seen.control.row_key in {c.row_key for c in before}
    if is_inside or not before or seen.control in before:
        return False
    old, new = signatures(before), signatures(family_of(item, seen.after))
    if sounds_onward(seen.control) or page_number(seen.control):
        return bool(new - old)
    if not item.row and item.type not in ("action", "output", "boolean"):
        return False  # A press that reveals one more field turns no page.
    is_quiet = seen.replies is not None and not any(reply.sends for reply in seen.replies)
    return is_quiet and len(old) > 1 and bool(new - old) and (old <= new or old.isdisjoint(new))


def onward(
    state: State, items: Sequence[Control], page: int, shown: Sequence[Control]
) -> Control | None:
    """The control that leads on from this page. `shown` are those that did in demonstrations."""
    rows = {item.row_key for item in items if item.row_key}
    free = [
        control
        for control in state
        if control.type in ({each.type for each in shown} or {"action"})
        and control.look != "disabled"
        and control.row_key not in rows
        and control not in items
    ]
    named = {(each.kin, each.label) for each in shown if not page_number(each)}
    if named:
        return next((c for c in reversed(free) if (c.kin, c.label) in named), None)
    kins = {each.kin for each in shown}
    numbered = (c for c in free if page_number(c) == page + 1)
    is_in_pager = (c for c in numbered if c.kin in kins or _has_number(state, page, c))
    return next(is_in_pager, None) or next(filter(sounds_onward, reversed(free)), None)


def _has_number(state: State, page: int, control: Control) -> bool:
    """Whether the present page's number stands just before it."""
    place = state.controls.index(control)
    before = state.controls[max(0, place - 2) : place]
    return any(page_number(each) == page or each.value == str(page) for each in before)
