"""All that a program may look at when it decides a step."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Set
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from pbd.controls.meanings import days
from pbd.controls.values import Inputs, as_text
from pbd.macros.variables import ITEM, OWN_LABEL, Given, Variable, given_by
from pbd.surfaces.base import READ, SET, Action, Control, State, Value

_SCREENS_REMEMBERED, _CHANGES_REMEMBERED = 4, 12


@dataclass(frozen=True)
class Turn:
    """One pass of a loop: over an item of a list input, or over a control on screen."""

    index: int
    count: int
    item: str | None = None
    anchor: Control | None = None
    over: str = ""
    place: int = 0
    """The item's place in the list that the loop is `over`, and so in any list beside that."""
    outer: Turn | None = None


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
    taken: Set[tuple[int, int]] = frozenset()
    """In a run, the steps that were done when their turn last came."""

    @property
    def turns(self) -> Iterator[Turn]:
        """From the innermost loop outward."""
        turn = self.turn
        while turn:
            yield turn
            turn = turn.outer

    @cached_property
    def given(self) -> Given:
        found = given_by(self.inputs, with_items=self.turn is None)
        if not (self.reads or self.turn):
            return found
        found = Given(found)
        found.update({Variable("read", name): value for name, value in self.reads.items()})
        for turn in reversed([turn for turn in self.turns if turn.item is not None]):
            for name, items in self.inputs.items() if turn.over else ():
                is_beside = isinstance(items, tuple) and len(items) <= len(self.inputs[turn.over])
                if is_beside and (name != turn.over or turn is not self.turn):
                    item = items[turn.place] if turn.place < len(items) else ""
                    found.setdefault(Variable("item", name), item)
            if turn is self.turn or not turn.over:
                found[ITEM] = turn.item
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
        if variable.source == "day":
            found = {str(day.day) for day in days(as_text(self.inputs.get(variable.name)))}
            return found.pop() if len(found) == 1 else None
        if variable == OWN_LABEL:
            return self.control.label if self.control else None
        return (self.given if variable.source in ("input", "item") else self.variables).get(
            variable
        )

    def at(self, control: Control | None, previous: Value) -> Context:
        """For one step. The variables are the same, so they are not worked out again."""
        context = copy(self)
        vars(context).update(control=control, previous=previous)
        return context

    def during(self, turn: Turn | None) -> Context:
        return self if turn is self.turn else replace(self, turn=turn)


class Tracker:
    """Follows a demonstration or a run, so that both give a step the same context."""

    def __init__(self, inputs: Inputs, today: str) -> None:
        self.inputs, self.today = inputs, today
        self.reads: dict[str, Value] = {}
        self.taken: set[tuple[int, int]] = set()
        self._earlier: deque[State] = deque(maxlen=_SCREENS_REMEMBERED)
        self._changed: deque[str] = deque(maxlen=_CHANGES_REMEMBERED)

    def context(self, state: State) -> Context:
        earlier, changed = tuple(self._earlier), tuple(self._changed)
        return Context(
            self.inputs, state, self.today, earlier, changed, self.reads, taken=self.taken
        )

    def note(self, state: State, action: Action) -> None:
        control = state.by_key[action.key]
        if action.verb == SET:
            self._changed.append(control.name)
        elif action.verb == READ:
            self.reads = self.reads | {control.title: control.value}
        else:
            self._earlier.append(state)
