"""Inputs that no step uses, and whether it is safe to run without them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pbd.controls.masking import sounds_secret
from pbd.controls.meanings import letters
from pbd.controls.values import as_text, loosely, number_in, quoted
from pbd.macros.context import Context
from pbd.macros.kinds import Always, When
from pbd.macros.presence import Provided
from pbd.macros.sealing import alike, same
from pbd.macros.statements import Step
from pbd.macros.variables import Variable
from pbd.surfaces.base import MISSED, READ, SET, Control

if TYPE_CHECKING:
    from pbd.macros.program import Program

_NOTHING = ("", "no", "n", "false", "0", "-", "none")
_NO_CATEGORY = re.compile(r"\b(id|ref|reference|no|nr|number|row|notes?|comments?|remarks?)\b|#")
_REMARK = re.compile(r"^(notes?|comments?|remarks?)$", re.IGNORECASE)
_OPTION_ROLES = ("option", "menuitem", "radio", "tab")
_MANY_SIBLINGS, _FEW_WORDS = 3, 4


class Extra(NamedTuple):
    """A cell of a column that is no input at all."""

    text: str
    shown: Sequence[object]
    """What the rows that were demonstrated have there."""


class Doubt(NamedTuple):
    name: str
    words: str


class Unused:
    def __init__(self, program: Program) -> None:
        self._program, self._history = program, program.history
        answers = (name for step in program.steps for name in (step.name, step.switch))
        self._answers = {*answers} - {*self._history.input_names}
        self._settled = {*program.needs, *program.echoed, *self._history.secrets}

    @property
    def names(self) -> list[str]:
        return [name for name in self._history.input_names if name not in self._settled]

    def doubts(self, inputs: Mapping[str, object], extra: Mapping[str, Extra] = {}) -> list[Doubt]:
        cells = {
            name: Extra(
                as_text(value), [d.inputs[name] for d in self._history.finished if name in d.inputs]
            )
            for name, value in inputs.items()
            if name not in self._answers
        }
        passed = self._settled | self._history.ignored
        names = (
            name for name in (*cells, *extra) if name not in passed and not sounds_secret(name)
        )
        found = ((name, self._why(name, *{**cells, **extra}[name], inputs)) for name in names)
        return [Doubt(name, words) for name, words in found if words]

    def _why(
        self, name: str, text: str, shown: Sequence[object], inputs: Mapping[str, object]
    ) -> str | None:
        distinct = set(alike(list(shown)))
        is_carried = all(name in each.carried for each in self._history.finished)
        if is_carried and text and (len(distinct) > 1 or len(text) > 2):
            return f"“{name}” reached the site in the demonstrations, but by no recorded step"
        # Two values, of which one came again, are two cases of a category that may have a third.
        is_category = len(distinct) == 2 < len(shown) and not any(map(_is_nothing, shown))
        if (len(distinct) > 1 and not is_category) or any(same(e, loosely(text)) for e in distinct):
            return None
        start = f"“{name}” is {quoted(text)}, which no demonstration had"
        steps = [step for step in self._constants if step.name not in inputs]
        if step := next(
            (s for s in steps if _may_decide(name, text, s, is_input=bool(shown))), None
        ):
            return f"{start}, and it may decide step {step.number} ({step.sentence()})"
        if is_category or loosely(text) in _NOTHING:
            return None
        if field := next((c for c in self._spare_fields if _sounds_alike(name, c)), None):
            was_default = all(_is_nothing(each) or same(each, field.value) for each in shown)
            return f"{start}, and no step fills “{field.title}”" if was_default else None
        places = self._spare_fields
        if _REMARK.search(name):  # People jot in such a column, and a form has a large box for it.
            places = [control for control in places if control.kin.endswith("textarea")]
        if shown and all(map(_is_nothing, shown)) and (places or self._is_next(name)):
            return f"{start}, and no step enters it"
        return None

    def new_case(self, step: Step, context: Context) -> str | None:
        """Why a constant may not hold: an input has a third value, and other steps tell two apart.

        One answer settles it, as the step has then met three.
        """
        if step.verb != SET or step not in self._constants or step.name in context.inputs:
            return None
        for variable in self._deciding:
            shown = [each.get(variable) for each, _ in step.value.values.examples]
            distinct, text = set(alike(list(shown))), as_text(context.get(variable))
            is_category = len(distinct) == 2 < len(shown) and not any(map(_is_nothing, shown))
            if is_category and text and not any(same(each, loosely(text)) for each in distinct):
                return f"“{variable.name}” is {quoted(text)}, a case that it has not been shown"
        return None

    @cached_property
    def _deciding(self) -> list[Variable]:
        """The inputs whose value picks a case of some step."""
        steps = self._program.steps
        rules = (self._program.guard(step).rule for step in steps)
        parts = (part for step in steps for part in step.value.parts)
        tests = (each.test for each in (*rules, *parts) if isinstance(each, Provided | When))
        picking = {t.variable for t in tests if t.relation == "is" and t.variable.source == "input"}
        return sorted(each for each in picking if each.name not in self._history.ignored)

    def _is_next(self, name: str) -> bool:
        """As `item3` is, where `item2` is used."""
        bare = re.sub(r"\d+", "", name)
        return bare != name and any(re.sub(r"\d+", "", n) == bare for n in self._program.needs)

    @cached_property
    def _constants(self) -> list[Step]:
        """The steps that make the same choice each time."""
        return [step for step in self._program.steps if _is_constant(step)]

    @cached_property
    def _spare_fields(self) -> list[Control]:
        return list({(c.kin, c.label): c for c in self._untouched()}.values())

    def _untouched(self) -> Iterator[Control]:
        """The fields that no step fills, and the sections that none opens, on the job's screens."""
        acted = [seen for step in self._program.steps for seen in step.seen]
        used = {(seen.control.kin, seen.control.label) for seen in acted}
        for step in self._program.effects.commits:
            for control in step.seen[-1].context.state:
                is_field = control.type not in ("action", "output", "secret")
                is_section = control.kin.endswith("summary")
                if (is_field or is_section) and (control.kin, control.label) not in used:
                    yield control


def _is_nothing(value: object) -> bool:
    return any(same(as_text(value), each) or loosely(as_text(value)) == each for each in _NOTHING)


def _is_constant(step: Step) -> bool:
    if step.verb == SET:
        is_free = (
            not step.value.is_open
            and not step.value.ruling
            and not step.target.best.depends_on_input
        )
        return is_free and isinstance(step.value.hypotheses[0][0], Always)
    control, state = step.seen[-1].control, step.seen[-1].context.state
    is_option = (
        control.traits.get("role") in _OPTION_ROLES or state.place(control)[1] > _MANY_SIBLINGS
    )
    is_choice = is_option and "link" not in control.traits and not step.sends
    return is_choice and step.verb not in (READ, MISSED) and not step.target.best.depends_on_input


def _may_decide(name: str, text: str, step: Step, *, is_input: bool) -> bool:
    if _sounds_alike(name, step.control):
        return True
    is_closed = step.verb != SET or step.control.type in ("boolean", "choice", "choices")
    is_short = len(text.split()) <= _FEW_WORDS and "@" not in text
    may_be_category = is_short and (is_closed or number_in(text) is None)
    return (
        is_input and may_be_category and not _NO_CATEGORY.search(name.casefold().replace("_", " "))
    )


def _sounds_alike(name: str, control: Control) -> bool:
    names = [control.label, *(control.traits.get(each, "") for each in ("name", "group"))]
    own = letters(name)
    others = (letters(each) for each in names)
    return any(
        own == o or (min(len(own), len(o)) > 3 and (own in o or o in own)) for o in others if o
    )
