"""Which control a step acts on: a concept over clues, with every other control as a negative."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import versionspace as vs
from pbd.controls.values import wording
from pbd.macros.clues import TEXT, Clue, Kind, Selector, clues, row_of
from pbd.macros.context import Context
from pbd.macros.variables import Variable
from pbd.surfaces.base import Control

_RELEVANCE: dict[Kind, float] = {
    "label": 0.9,
    "kin": 0.4,
    "scope": 0.6,
    "window": 0.97,
    "trait": 0.25,
    "cell": 0.25,
    "position": 0.1,
    "from the end": 0.05,
    # What ties a control to an input is almost surely meant. So where the input names
    # something that is not there, no other clue can stand in for it.
    "label is": 0.55,
    "label is like": 0.97,
    "label has": 0.8,
    "trait is like": 0.9,
    "row holds": 0.97,
    "row mentions": 0.6,
    "position is": 0.45,
    "position is the turn": 0.3,
    "this row": 0.97,
}
_EXPLAINED_AWAY = 0.02
_EXPLICABLE: tuple[Kind, ...] = ("label", "trait", "cell", "position", "from the end")
_WEAK: tuple[Kind, ...] = ("scope", "window", "position", "from the end")


class Pick(NamedTuple):
    controls: tuple[Control, ...]
    probability: float


class Target:
    """Learned from the controls that were acted on, and the `others` that were not."""

    def __init__(
        self,
        chosen: Sequence[tuple[Control, Context]],
        others: Iterable[tuple[Control, Context]] | None = None,
        *,
        by_content: bool = False,
        only: str | None = None,
    ) -> None:
        """With `only`, it is the control of that key and no other."""
        self._only = only
        self.type, self.chosen, self._others = chosen[0][0].type, chosen, others
        self.by_content = by_content
        self.clues = [
            clue
            for clue in clues(*chosen[0], by_content=by_content)
            if all(clue.holds(*each) for each in chosen[1:])
        ]
        self.telling = [clue for clue in self.clues if clue.kind not in _WEAK]
        self.scopes = {control.scope for control, _ in chosen}

    @cached_property
    def sameness(self) -> Callable[[Control], Hashable]:
        """Controls that are equal under this do the same, as the demonstrations have shown."""
        controls = [control for control, _ in self.chosen]
        in_rows = self.by_content and self.type == "output" and all(c.row for c in controls)
        if in_rows and len({(c.kin, c.label) for c in controls}) > 1:
            return row_of  # Any text of the row was good enough to click on.
        if any(clue.kind == "label is" for clue in self.clues) and any(
            other is not control and _looks_of(other) == _looks_of(control)
            for control, context in self.chosen
            for other in context.state.by_type[self.type]
        ):
            return _looks_of  # The input named several that look the same, and one would do.
        return _key_of

    @cached_property
    def concept(self) -> vs.Concept:
        if self._others is None:
            patterns = (each for example in self.chosen for each in self._rival_patterns(*example))
        else:
            patterns = (self._pattern(*each) for each in self._others)
        concept = vs.concept(self._relevance()).including(dict.fromkeys(self.clues, True))
        for pattern in dict.fromkeys(patterns):
            concept = concept.excluding(dict(zip(self.clues, pattern, strict=True)))
        return concept

    def _rival_patterns(self, control: Control, context: Context) -> Iterable[tuple[bool, ...]]:
        sameness, own = self.sameness, self.sameness(control)
        rivals = [other for other in context.state.by_type[self.type] if sameness(other) != own]
        columns = (clue.holds_for_each(rivals, context) for clue in self.clues)
        return dict.fromkeys(zip(*columns, strict=True))

    @property
    def collapsed(self) -> bool:
        return self.concept.collapsed

    @cached_property
    def best(self) -> Selector:
        """The likeliest selector; or, of a collapsed space, the most specific."""
        program = next((each.program for each in self.concept.best(1)), None)
        terms = self.clues
        if isinstance(program, vs.Conjunction):
            terms = [clue for clue, _ in program.terms]
        traits = (str(clue.value) for clue in self.clues if clue.kind == "trait")
        return Selector(self.type, tuple(terms), next(traits, ""))

    def vote(self, context: Context) -> list[Pick]:
        """The sets of controls that the hypotheses pick, the most probable first."""
        groups: dict[tuple[bool, ...], list[Control]] = {}
        controls = context.state.by_type.get(self.type, [])
        columns = (clue.holds_for_each(controls, context) for clue in self.clues)
        for control, pattern in zip(controls, zip(*columns, strict=True), strict=True):
            groups.setdefault(pattern, []).append(control)
        items = [dict(zip(self.clues, pattern, strict=True)) for pattern in groups]
        members = list(groups.values())
        return [
            Pick(tuple(control for place in chosen for control in members[place]), probability)
            for chosen, probability, _ in self.concept.selections(items)
        ]

    def find(self, context: Context) -> list[Pick]:
        """The single controls that have a real claim, with probabilities among themselves.

        A hypothesis that picks nothing, or several, is refuted by this screen. But if too few
        survive, the control that was meant is gone and the rest are coincidence.
        """
        if self._only:
            control = context.state.by_key.get(self._only)
            return [Pick((control,), 1)] if control else []
        shares: dict[Hashable, Pick] = {}
        for controls, probability in self.vote(context):
            same = {self.sameness(control) for control in controls[:50]}
            if len(same) == 1 and self._resembles(controls[0], context):
                first, before = shares.get(key := same.pop(), Pick(controls[:1], 0))
                shares[key] = Pick(first, before + probability)
        single = sorted(shares.values(), key=lambda pick: -pick.probability)
        total = sum(pick.probability for pick in single)
        if not single or single[0].probability < 0.2:
            return []
        return [Pick(pick.controls, pick.probability / total) for pick in single]

    def nearest(self, context: Context) -> list[Control]:
        """The controls of its type, the most like it first."""
        controls = context.state.by_type.get(self.type, [])
        return sorted(controls, key=lambda control: -sum(self._pattern(control, context)))

    def _resembles(self, control: Control, context: Context) -> bool:
        """Being the only one of its type is not enough."""
        return not self.telling or any(clue.holds(control, context) for clue in self.telling)

    def _pattern(self, control: Control, context: Context) -> tuple[bool, ...]:
        return tuple([clue.holds(control, context) for clue in self.clues])

    def _relevance(self) -> dict[Clue, float]:
        kinds = [clue.kind for clue in self.clues]
        by_label = any(kind.startswith("label ") for kind in kinds) or "trait is like" in kinds
        by_row = bool({"row holds", "row mentions", "this row"} & set(kinds))
        by_place = bool({"position is", "position is the turn"} & set(kinds))
        relevance = {}
        for clue in self.clues:
            # One demonstration's label, row or place is no coincidence once an input explains it.
            if clue.kind == "label" and clue.name != TEXT:
                explained = by_label
            else:
                explained = clue.kind in _EXPLICABLE and (by_label or by_row or by_place)
            share = min(1, 3 / kinds.count(clue.kind)) if clue.kind in ("trait", "cell") else 1
            relevance[clue] = _EXPLAINED_AWAY if explained else _RELEVANCE[clue.kind] * share
        return relevance


class Revised(Target):
    """A target that was shown again. Where the new one is not found, the earlier still counts."""

    def __init__(self, control: Control, context: Context, earlier: Target) -> None:
        super().__init__([(control, context)], by_content=earlier.by_content)
        self.earlier = earlier
        self.scopes |= earlier.scopes
        # Showing “Robert” for the input “Bob” says nothing of where “Alice” is.
        unused = _variables(earlier.best.clues) - _variables(self.clues)
        self._only_for = {variable: context.get(variable) for variable in unused}

    def find(self, context: Context) -> list[Pick]:
        applies = all(context.get(v) == value for v, value in self._only_for.items())
        return (applies and super().find(context)) or self.earlier.find(context)

    @cached_property
    def best(self) -> Selector:
        return self.earlier.best if self._only_for else super().best


def _variables(clues: Iterable[Clue]) -> set[Variable]:
    return {clue.variable for clue in clues if clue.variable}


def _key_of(control: Control) -> Hashable:
    return control.key


def _looks_of(control: Control) -> Hashable:
    return wording(control), control.kin, *control.traits.items(), *control.row.items()
