"""What a form must hold just before it is sent: what was typed, and the row's own values.

A mask may drop digits, a list may take another entry, and a calendar may be on another month.
None of that needs to be understood, since the demonstrations show where each value ends up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from pbd.controls.masking import holds_secret, takes_secret
from pbd.controls.meanings import mean_the_same
from pbd.controls.values import RICH_MARKS, as_text, quoted
from pbd.macros.context import Context
from pbd.macros.demonstrations import Seen
from pbd.macros.expectations import Place, place_of
from pbd.macros.statements import Step
from pbd.macros.variables import Variable
from pbd.surfaces.base import SET, Control, State, Value

_SHORTEST_ALONE = 3
"""A shorter text that was seen only once may be on the screen by chance."""


class Echoes:
    def __init__(self, press: Step, steps: Sequence[Step]) -> None:
        sets = [(step, seen) for step in steps if step.verb == SET for seen in step.seen]
        every = [seen for step in steps for seen in step.seen]
        self._fickle: set[Step] = set()
        """The steps whose fields the page changes afterwards, also when all is well."""
        found: list[dict[Variable, set[Place]]] = []
        for seen in press.seen:
            earlier = sorted((pair for pair in sets if _is_before(pair[1], seen)), key=_by_time)
            latest = {each.control.key: (step, each.value) for step, each in earlier}
            state = seen.context.state
            self._fickle |= {step for step, _, _ in _changed(latest, state)}
            start = min((each for each in every if _has(each, seen)), key=lambda each: each.ref)
            found.append(_echoes(seen.context, start.context.state, set(latest)))
        self.places: dict[Variable, set[Place]] = {}
        """Where an input came to be shown, though no step put it there."""
        for variable in {variable for each in found for variable in each}:
            places = set.intersection(*(each[variable] for each in found if variable in each))
            texts = {as_text(seen.context.get(variable)) for seen in press.seen}
            if len(texts) == 1 and len(texts.pop()) < _SHORTEST_ALONE:
                places = {place for place in places if place[0] not in ("output", "action")}
            if places:
                self.places[variable] = places

    @property
    def is_steady(self) -> bool:
        """Whether each field kept what was put into it."""
        return not self._fickle

    def fault(self, context: Context, filled: Mapping[str, tuple[Step, Value]]) -> str | None:
        """`filled` has the step that last set each control, and to what."""
        for step, control, value in _changed(filled, context.state):
            if step not in self._fickle:
                return f"“{control.title}” holds {quoted(control.value)}, and not {quoted(value)}"
        chosen = [value for step, value in filled.values() if step.control.options]
        for variable, places in self.places.items():
            wanted = context.get(variable)
            for place in places if as_text(wanted).strip() else ():
                there = [control for control in context.state if _place(control) == place]
                shows = (_holds(_text(c), each) for c in there for each in (wanted, *chosen))
                if there and not any(shows):
                    where = f"“{place[2]}”" if place[2] else "the page"
                    return f"{where} shows “{_text(there[0])}”, but {variable} is {quoted(wanted)}"
        return None


def _by_time(pair: tuple[Step, Seen]) -> tuple[int, int]:
    return pair[1].ref


def _is_before(seen: Seen, press: Seen) -> bool:
    return seen.ref.demonstration == press.ref.demonstration and seen.ref <= press.ref


def _has(seen: Seen, press: Seen) -> bool:
    """Whether it was done on the press's own page."""
    return _is_before(seen, press) and press.control.key in seen.context.state.by_key


def _changed(
    filled: Mapping[str, tuple[Step, Value]], state: State
) -> list[tuple[Step, Control, Value]]:
    return [
        (step, control, value)
        for key, (step, value) in filled.items()
        if (control := state.by_key.get(key))
        and control.kin  # An imported step knows too little of its field.
        and control.type != "file"
        and not takes_secret(control)
        and not _holds(control.value, value)
    ]


def _holds(held: Value, wanted: Value) -> bool:
    first, second = as_text(held), as_text(wanted)
    marks = [[each for each in text if each in RICH_MARKS] for text in (first, second)]
    return mean_the_same(first, second) and Counter(marks[0]) == Counter(marks[1])


def _text(control: Control) -> str:
    return control.label if control.type == "action" else as_text(control.value)


def _place(control: Control) -> Place:
    return (control.type, control.kin, "") if control.type == "action" else place_of(control)


def _echoes(context: Context, start: State, typed: set[str]) -> dict[Variable, set[Place]]:
    known = {(_place(control), _text(control)) for control in start}
    counts = Counter(map(_place, context.state))
    new = [
        control
        for control in context.state
        if control.key not in typed
        and control.type != "boolean"
        and counts[_place(control)] == 1
        and (_place(control), _text(control)) not in known
        and _text(control).strip()
    ]
    return {
        variable: {_place(control) for control in new if _holds(_text(control), value)}
        for variable, value in context.given.items()
        if variable.source != "read" and as_text(value).strip() and not holds_secret(value)
    }
