"""Which inputs and which texts of a screen have anything to do with the job."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice

from pbd.controls.masking import holds_secret
from pbd.controls.values import as_text, has_word, loosely
from pbd.macros import calendars, paging, presence
from pbd.macros.demonstrations import Demonstration, meant
from pbd.macros.expectations import messages
from pbd.macros.history import texts_of
from pbd.macros.program import Program
from pbd.macros.statements import Step
from pbd.macros.variables import Variable
from pbd.surfaces.base import READ, SET, Control, State

_POSSIBLE = 0.01
"""A hypothesis with less of the vote is no reason to keep a text."""
_NEAR_MISS = 0.7
_DATA_TRAITS = ("link", "title", "value", "picture")


class Relevance:
    def __init__(self, program: Program) -> None:
        self._program = program

    def needs(self, *names: str) -> bool:
        """Whether an input, by any of these names, may explain a step."""
        return any(self._is_typed(name) or name in self._read for name in names)

    def _is_typed(self, name: str) -> bool:
        """Even with a slip, so that repair can tell what was meant."""
        for each, typed in self._typed:
            cells = texts_of({name: each.inputs[name]}) if name in each.inputs else {}
            for cell in map(loosely, cells.values()):
                if cell in typed or any(_resembles(cell, text) for text in typed):
                    return True
        return False

    @cached_property
    def _typed(self) -> list[tuple[Demonstration, set[str]]]:
        return [
            (each, {loosely(as_text(event.action.value)) for event in each.events} - {""})
            for each in self._program.history.ended
        ]

    @cached_property
    def _read(self) -> set[str | None]:
        program = self._program
        variables = (
            variable for step in program.steps for variable in _possible_variables(step, program)
        )
        return {*program.needs, *program.echoed, *(variable.input for variable in variables)}

    def unrelated_texts(self, demonstration: Demonstration) -> set[str]:
        actions = meant(demonstration)
        states = [event.state for event in demonstration.events] + [
            demonstration.final or State(())
        ]
        related = [event.control for event in demonstration.events]
        typed = {as_text(event.action.value).strip() for event in demonstration.events} - {""}
        words = {word for text in typed for word in re.findall(r"\w{2,}", text.casefold())}
        deciding = (
            s
            for s in self._program.steps
            if s.evidence.absences or (s.takes_value and not s.value.values.plain())
        )
        looked_at = {
            v.name
            for s in deciding
            for v in _possible_variables(s, self._program)
            if v.source == "screen"
        }
        for state in states if looked_at else ():
            related += [state.named[name] for name in looked_at & state.named.keys()]
        presses = [seen for seen in actions if seen.verb not in (SET, READ)]
        commits = {ref for step in self._program.effects.commits for ref in step.evidence.refs}
        for seen in presses:
            has_sent = any(reply.sends for reply in seen.replies or ())
            if not (has_sent or seen.ref in commits or seen.replies is None):
                continue
            related += messages(seen.context.state, seen.after or State(()))
        for seen in (
            seen for seen in actions if calendars.month_shown(seen.control, seen.context.state)
        ):
            related += [c for state in states for c in calendars.parts(seen.control, state)]
        # A value may have been copied from anywhere, whole or in part.
        given = texts_of(demonstration.inputs)
        own = {word for text in given.values() for word in re.findall(r"\w{2,}", text.casefold())}
        related += [c for c in _distinct(states) if _may_be_source(c, typed, words - own)]
        needed = (
            text for name, text in given.items() if self.needs(Variable("input", name).input or "")
        )
        return unrelated_to(related, states, needed)


def unrelated_to(
    related: Sequence[Control], states: Sequence[State], inputs: Iterable[str]
) -> set[str]:
    """The data on these screens, apart from that of these controls, and what names an input."""
    kept = {text for control in related for text in (*_data(control), *_furniture(control))}
    data: set[str] = set()
    for control in _distinct(states):
        data.update(_data(control))
        kept.update(_furniture(control))
    texts = [text for text in inputs if text.strip() and not holds_secret(text)]
    return {each for each in data - kept if not any(has_word(each, text) for text in texts)}


def _distinct(states: Sequence[State]) -> Iterable[Control]:
    return {id(control): control for state in states for control in state}.values()


def _is_labelled_with_data(control: Control) -> bool:
    is_link = control.type == "action" and control.value is not None
    is_pager = paging.sounds_onward(control) or paging.page_number(control)
    return not is_pager and (
        is_link or (bool(control.row) and control.type in ("action", "boolean"))
    )


def _data(control: Control) -> Iterator[str]:
    yield from control.row.values()
    yield from (control.traits[name] for name in _DATA_TRAITS if name in control.traits)
    if _is_labelled_with_data(control):
        yield control.label
    if isinstance(control.value, str) and control.type in ("text", "output", "action"):
        yield control.value


def _furniture(control: Control) -> Iterator[str]:
    """What belongs to the program, and not to its data."""
    yield from (*control.row, *control.options, *control.codes, *control.traits)
    yield from (text for name, text in control.traits.items() if name not in _DATA_TRAITS)
    if not _is_labelled_with_data(control):
        yield control.label
    if paging.sounds_onward(control) or re.fullmatch(r"\d\d?", as_text(control.value)):
        yield as_text(control.value)  # It may be the number of a page.


def _may_be_source(control: Control, typed: set[str], words: set[str]) -> bool:
    text = as_text(control.value).strip() if isinstance(control.value, str) else ""
    return text in typed or not words.isdisjoint(re.findall(r"\w{2,}", text.casefold()))


def _resembles(cell: str, typed: str) -> bool:
    near = SequenceMatcher(None, cell[:200], typed[:200])
    return near.quick_ratio() > _NEAR_MISS and near.ratio() > _NEAR_MISS


def _possible_variables(step: Step, learned: Program) -> Iterator[Variable]:
    yield from (clue.variable for clue in step.target.clues if clue.variable)
    mended = islice(step.value.slip.mended.hypotheses(), 1) if step.value.slip else ()
    for program, probability in (*step.value.hypotheses, *mended):
        if probability > _POSSIBLE:
            yield from (variable for part in program.walk() for variable in part.reads())
    for condition, probability in learned.guard(step).space.best(5):
        if isinstance(condition, presence.Provided) and probability > 5 * _POSSIBLE:
            yield condition.test.variable
