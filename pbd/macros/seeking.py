"""Getting at a target that is not showing yet: further down, on a later page, in another month."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from pbd.controls.meanings import days
from pbd.controls.values import as_text
from pbd.macros import calendars, paging
from pbd.macros.context import Context
from pbd.macros.detours import months_turned
from pbd.macros.statements import SCROLL, Step
from pbd.surfaces.base import PRESS, Control

MAX_MOVES = 2000


class Move(NamedTuple):
    verb: str
    control: Control


class Search:
    """For one step's target, in one run."""

    def __init__(self, step: Step) -> None:
        self._step, self._like = step, step.seen[-1].control
        self._detours = [turn for seen in step.seen for turn in seen.detours]
        self._tried: set[Hashable] = set()
        self._page = 1

    def month_move(self, context: Context) -> Move | str | None:
        """None once the calendar shows the month, if the step is in one. Or else why it can't."""
        names = (
            c.variable.name
            for c in self._step.target.clues
            if c.variable and c.variable.source == "day"
        )
        wanted = days(as_text(context.inputs.get(next(names, ""))))
        shown = calendars.month_shown(self._like, context.state) if len(wanted) == 1 else None
        if shown is None or not (months := calendars.month_number(min(wanted)) - shown):
            return None
        turns = [(turn.control, months_turned(turn, self._like)) for turn in self._detours]
        button = calendars.pager(self._like, context.state, months, turns)
        if button is None or shown in self._tried:
            return "the calendar is on another month, and no button leads to the right one"
        return Move(PRESS, button)

    def list_move(self, context: Context, *, may_leave: bool) -> Move | None:
        """`may_leave` is false while the page holds something that was filled in."""
        family = paging.family_of(self._like, context.state)
        is_listed = all(seen.context.state.place(seen.control)[1] > 1 for seen in self._step.seen)
        if len(family) < 2 or len(self._tried) > MAX_MOVES:
            return None
        if not (self._step.target.best.depends_on_input and (is_listed or self._like.row)):
            return None
        screen = paging.signatures(family)
        if (SCROLL, screen) not in self._tried:
            return Move(SCROLL, family[-1])
        shown = [turn.control for turn in self._detours]
        control = paging.onward(context.state, family, self._page, shown)
        # A button that says “Next” may as well send a form. A link only leads somewhere.
        is_safe = control and (shown or "link" in control.traits or paging.page_number(control))
        return (
            Move(PRESS, control)
            if control and is_safe and may_leave and (PRESS, screen) not in self._tried
            else None
        )

    def made(self, move: Move, context: Context) -> None:
        self._tried.add((move.verb, paging.signatures(paging.family_of(self._like, context.state))))
        self._tried.add(calendars.month_shown(self._like, context.state))
        self._page += move.verb == PRESS
