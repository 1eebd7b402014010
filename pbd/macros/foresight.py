"""Seeing a loop in the first demonstration, while it is still going on."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from datetime import date

from pbd.controls.masking import placeholder
from pbd.controls.values import Inputs
from pbd.macros.demonstrations import Demonstration, Event
from pbd.macros.history import History
from pbd.macros.program import Program
from pbd.macros.statements import ForEach, Repeat, steps_in
from pbd.surfaces.base import State


def foreseen(
    events: Sequence[Event], now: State, inputs: Inputs, secrets: Collection[str]
) -> Program | None:
    """The program so far, if it ends in a loop whose second pass is complete."""
    kinds = [(event.action.verb, event.control.kin) for event in events]
    if not kinds or kinds.count(kinds[-1]) < 2:
        return None
    hidden = inputs | {name: placeholder(name) for name in secrets}
    so_far = Demonstration(1, date.today().isoformat(), hidden, list(events), now)
    program = Program(History([so_far], secrets=dict.fromkeys(secrets)), is_open_ended=True)
    last = program.tree[-1:]
    is_whole = any(isinstance(each, ForEach | Repeat) for each in last)
    is_whole &= all(len(step.seen) > 1 for step in steps_in(last))
    return program if is_whole else None
