"""The menus that settle a conflict, drop a fix, or place a lost fix again."""

from __future__ import annotations

from functools import partial

from pbd import LayoutSession
from pbd.layouts.narration import describe_fix
from tui.screens.dialogs import Menu
from tui.screens.layout_changes import Act
from tui.widgets.layout_state import State


def repair_menu(state: State) -> Menu[Act]:
    design = state.layout.design
    choices: list[tuple[str, Act]] = []
    if not state.conflicts:
        for number, fix in state.fixes.items():
            label = f"Drop fix {number}: {describe_fix(fix, design)}"
            choices.append((label, partial(LayoutSession.drop, fix=number)))
        return Menu("Repair", "No fixes conflict.", choices)
    conflict = state.conflicts[0]
    for hypothesis in conflict.hypotheses:
        pin = partial(LayoutSession.pin, conflict=conflict, hypothesis=hypothesis)
        choices.append((f"Pin fix {hypothesis.fixes[0]}'s rule. {hypothesis}", pin))
    for number in conflict.fixes:
        keep = partial(LayoutSession.keep_as_exception, fix=number)
        choices.append((f"Drop fix {number}", partial(LayoutSession.drop, fix=number)))
        choices.append((f"Keep fix {number} as an exception", keep))
    listed = (f"Fix {each.number}: {describe_fix(each.fix, design)}" for each in conflict.examples)
    return Menu("Repair", "\n".join([f"{conflict}.", *listed]), choices)


def lost_menu(state: State, selected: str | None) -> Menu[Act]:
    choices: list[tuple[str, Act]] = []
    for lost in state.lost:
        place = partial(LayoutSession.place, lost=lost)
        if selected:
            choices.append((f"Make it on {selected}: {lost.words}", partial(place, view=selected)))
        choices.append((f"Give it up: {lost.words}", partial(place, view=None)))
    note = "" if selected else "To make one again, first select the view that it is for."
    return Menu("Fixes whose views are gone", note, choices)
