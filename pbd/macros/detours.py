"""What a person does only to get at a control, and a run does in a way of its own.

They turn pages or months until it shows, or type a few letters until it is suggested. How often
differs each time, so none of it is a step.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pbd.controls.values import as_text, is_called, loosely, wording
from pbd.macros import calendars, paging
from pbd.macros.clues import relations
from pbd.macros.demonstrations import Seen
from pbd.macros.history import texts_of
from pbd.surfaces.base import PRESS, READ, SET, TOUCH, Control, State

_ARROWS = ("ArrowDown", "ArrowUp")


def without_detours(sequence: Sequence[Seen]) -> list[Seen]:
    """The pages that were turned become the `detours` of the action that they led to."""
    kept: list[Seen] = []
    for seen in sequence:
        detours: list[Seen] = []
        if seen.verb == "drag" and kept and kept[-1].control.key == seen.control.key:
            kept = kept[:-1] if kept[-1].verb in ("click", PRESS, TOUCH) else kept  # Picking it up.
        while kept and _leads_to(kept[-1], seen) and not _is_another_pass(seen, kept):
            detours.insert(0, kept.pop())
        if seen.verb != SET and (name := _suggestion_taken(seen, kept)):
            while kept[-1].value in _ARROWS:
                kept.pop()
            kept[-1] = replace(kept[-1], value=name)
        kept.append(replace(seen, detours=tuple(detours)) if detours else seen)
    return kept


def suggested(state: State, text: str) -> Control | None:
    """The one suggestion that is exactly this text."""
    options = (c for c in state.by_type.get("action", []) if c.traits.get("role") == "option")
    exact = [control for control in options if is_called(control.label, text)]
    return exact[-1] if exact and len({control.kin for control in exact}) == len(exact) else None


def months_turned(turn: Seen, day: Control) -> int:
    before = calendars.month_shown(day, turn.context.state)
    after = turn.after and calendars.month_shown(day, turn.after)
    return after - before if before and after else 0


def _is_another_pass(seen: Seen, earlier: Sequence[Seen]) -> bool:
    """A loop turns pages too, and keeps them as its own."""
    if calendars.month_shown(seen.control, seen.context.state):
        return False
    return any((each.verb, each.control.kin) == (seen.verb, seen.control.kin) for each in earlier)


def _leads_to(turn: Seen, goal: Seen) -> bool:
    if turn.verb in (SET, READ) or turn.control.kin == goal.control.kin == "":
        return False
    is_pager = paging.sounds_onward(turn.control) or paging.page_number(turn.control)
    if not (
        is_pager
        or calendars.text_of(goal.control).isdecimal()
        or goal.control.label[-4:].isdecimal()
    ):
        return False
    sources = {
        clue.variable.source for clue in relations(goal.control, goal.context) if clue.variable
    }
    if "day" in sources:
        return bool(months_turned(turn, goal.control))
    return bool(is_pager) and "input" in sources and paging.turns_the_page(turn, goal.control)


def _suggestion_taken(seen: Seen, earlier: Sequence[Seen]) -> str | None:
    """The input whose suggestion this action takes, after a part of it was typed."""
    typing = next((each for each in reversed(earlier) if each.value not in _ARROWS), None)
    if not typing or typing.verb != SET or typing.control.type != "text":
        return None
    if not (typed := loosely(as_text(typing.value))):
        return None
    texts = list(texts_of(seen.context.inputs).values())
    whole = [text for text in texts if loosely(text) == typed]
    for text in whole or (text for text in texts if typed in loosely(text)):
        if seen.value == "Enter":
            is_taken = suggested(seen.context.state, text) is not None
        else:
            is_taken = not whole and seen.value is None and is_called(wording(seen.control), text)
        if is_taken and (not whole or earlier[-1] is not typing):
            return text
    return None
