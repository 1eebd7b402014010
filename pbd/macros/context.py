"""All that a program may look at when it decides a step."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from pbd.macros.values import Inputs
from pbd.surfaces.base import READ, SET, Action, Control, State, Value

_SCREENS_REMEMBERED, _CHANGES_REMEMBERED = 4, 12


class Variable(NamedTuple):
    source: Literal["input", "item", "loop", "row", "read", "screen", "today", "target"]
    name: str = ""

    def __str__(self) -> str:
        return {
            "input": "the input “{}”",
            "item": "the item",
            "loop": "“{}”",
            "row": "the row's “{}”",
            "read": "the “{}” that was read",
            "screen": "“{}” on screen",
            "today": "today's date",
            "target": "its own label",
        }[self.source].format(self.name)


ITEM, OWN_LABEL = Variable("item"), Variable("target")


@dataclass(frozen=True)
class Turn:
    """One pass of a loop: over an item of a list input, or over a control on screen."""

    index: int
    count: int
    item: str | None = None
    anchor: Control | None = None


@dataclass(frozen=True, eq=False)
class Context:
    inputs: Inputs
    state: State
    today: str = ""
    earlier: tuple[State, ...] = ()
    """The last few screens, whose values a person may still have in mind."""
    changed: tuple[str, ...] = ()
    """The labels of the controls last set, oldest first."""
    reads: Mapping[str, Value] = field(default_factory=dict)
    turn: Turn | None = None
    control: Control | None = None
    """The step's target, once it is known."""
    previous: Value = None
    """The step's value the last time that it was done."""
    folder: tuple[str, ...] | None = None
    """For a recorded choice of a file: its name and the one before it, as the folder then was."""

    @cached_property
    def given(self) -> dict[Variable, Value]:
        """What the person supplied or singled out, as against what is merely on screen."""
        found: dict[Variable, Value] = {}
        for name, value in self.inputs.items():
            found[Variable("input", name)] = value
            if isinstance(value, tuple) and self.turn is None:
                found |= {Variable("input", f"{name} #{n}"): v for n, v in enumerate(value[:12], 1)}
        found |= {Variable("read", name): value for name, value in self.reads.items()}
        if self.turn and self.turn.item is not None:
            found[ITEM] = self.turn.item
        return found

    @cached_property
    def variables(self) -> dict[Variable, Value]:
        found = dict(self.given)
        if turn := self.turn:
            found[Variable("loop", "this is the first")] = turn.index == 0
            found[Variable("loop", "this is the last")] = turn.index == turn.count - 1
            cells = turn.anchor.row if turn.anchor else {}
            found |= {Variable("row", column): text for column, text in cells.items()}
        for state in (*self.earlier, self.state):
            found |= {Variable("screen", name): c.value for name, c in state.named.items()}
        return found

    def get(self, variable: Variable) -> Value:
        if variable.source == "today":
            return self.today
        if variable == OWN_LABEL:
            return self.control.label if self.control else None
        return (self.given if variable.source in ("input", "item") else self.variables).get(
            variable
        )

    def during(self, turn: Turn | None) -> Context:
        return self if turn is self.turn else replace(self, turn=turn)


class Tracker:
    """Follows a demonstration or a run, so that both give a step the same context."""

    def __init__(self, inputs: Inputs, today: str) -> None:
        self.inputs, self.today = inputs, today
        self.reads: dict[str, Value] = {}
        self._earlier: deque[State] = deque(maxlen=_SCREENS_REMEMBERED)
        self._changed: deque[str] = deque(maxlen=_CHANGES_REMEMBERED)

    def context(self, state: State) -> Context:
        earlier, changed = tuple(self._earlier), tuple(self._changed)
        return Context(self.inputs, state, self.today, earlier, changed, self.reads)

    def note(self, state: State, action: Action) -> None:
        control = state.by_key[action.key]
        if action.verb == SET:
            self._changed.append(control.name)
        elif action.verb == READ:
            self.reads = self.reads | {control.title: control.value}
        else:
            self._earlier.append(state)
