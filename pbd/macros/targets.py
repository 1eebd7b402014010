"""Which control a step acts on: a concept over clues, with every other control as a negative."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

import versionspace as vs
from pbd.macros.context import OWN_LABEL, Context, Variable
from pbd.macros.values import as_text, has_word, loosely, ordinal_in
from pbd.surfaces.base import Control, ControlType

Kind = Literal[
    "label", "kin", "scope", "window", "trait", "cell", "position", "from the end",
    "label is", "label is like", "label has", "trait is like", "row holds", "row mentions",
    "position is", "position is the turn", "this row",
]  # fmt: skip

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
_PLACES: tuple[Kind, ...] = ("position", "from the end", "position is", "position is the turn")
"""A place is counted among a control's kin, which is the name of such a clue."""
_WEAK: tuple[Kind, ...] = ("scope", "window", "position", "from the end")
TEXT = "its text"
"""The name of a clue about labels that looks at what an output says instead."""
_WORDS: dict[Kind, str] = {
    "window": "in {value}",
    "label": "labelled “{value}”",
    "trait": "whose {name} is “{value}”",
    "cell": "in the row whose {name} is “{value}”",
    "position": "at position {value}",
    "from the end": "at position {value} from the end",
    "label is": "labelled with {variable}",
    "label is like": "labelled with {variable}",
    "label has": "whose label has {variable}",
    "trait is like": "whose {name} is {variable}",
    "row holds": "in the row that holds {variable}",
    "row mentions": "in the row that mentions {variable}",
    "position is": "whose position is {variable}",
    "position is the turn": "that is next in line",
    "this row": "in that row",
}
_NOUNS = {
    "boolean": "checkbox",
    "action": "button",
    "output": "text",
    "choices": "list",
    "choice": "list",
}


@dataclass(frozen=True)
class Clue:
    kind: Kind
    name: str = ""
    value: str | int = ""
    variable: Variable | None = None

    def holds(self, control: Control, context: Context) -> bool:
        if self.kind in _PLACES and control.kin != self.name:
            return False
        match self.kind:
            case "label":
                return self._label(control) == self.value
            case "kin" | "scope" | "window":
                return bool(getattr(control, self.kind) == self.value)
            case "trait":
                return control.traits.get(self.name) == self.value
            case "cell":
                return control.row.get(self.name) == self.value
            case "position":
                return context.state.place(control)[0] == self.value
            case "from the end":
                position, count = context.state.place(control)
                return count - position + 1 == self.value
            case "position is the turn":
                return bool(
                    context.turn and context.state.place(control)[0] == context.turn.index + 1
                )
            case "this row":
                anchor = context.turn and context.turn.anchor
                return bool(
                    anchor and (control.row_key or control.key) == (anchor.row_key or anchor.key)
                )
        if self.variable == OWN_LABEL and context.control and context.control.key == control.key:
            return False
        text = as_text(context.get(self.variable)) if self.variable else ""
        return bool(text.strip()) and self._relates(control, context, text)

    def holds_for_each(self, controls: Sequence[Control], context: Context) -> list[bool]:
        """The same, but quick for the common kinds, as a page may have thousands of controls."""
        kind, name, value = self.kind, self.name, self.value
        if kind in ("label", "kin", "scope", "window") and name != TEXT:
            return [each == value for each in map(attrgetter(kind), controls)]
        if kind == "trait":
            return [control.traits.get(name) == value for control in controls]
        if kind in _PLACES:
            return [control.kin == name and self.holds(control, context) for control in controls]
        return [self.holds(control, context) for control in controls]

    def _label(self, control: Control) -> str:
        return as_text(control.value) if self.name == TEXT else control.label

    def _relates(self, control: Control, context: Context, text: str) -> bool:
        match self.kind:
            case "label is":
                return self._label(control) == text
            case "label is like":
                return loosely(self._label(control)) == loosely(text)
            case "label has":
                return has_word(self._label(control), text)
            case "trait is like":
                return loosely(control.traits.get(self.name, "")) == loosely(text)
            case "row holds":
                return loosely(text) in map(loosely, control.row.values())
            case "row mentions":
                return any(has_word(cell, text) for cell in control.row.values())
        ordinal = ordinal_in(text)
        return ordinal is not None and context.state.place(control)[0] == ordinal

    def __str__(self) -> str:
        if self.kind == "from the end" and self.value == 1:
            return "that comes last"
        if self.kind in ("window", "trait") and not self.value:
            return self.name and f"that {self.name}"
        if self.name == TEXT and self.kind.startswith("label "):
            return f"that {'mentions' if self.kind == 'label has' else 'says'} {self.variable}"
        return _WORDS.get(self.kind, "").format(**vars(self))


def wording(control: Control) -> str:
    """What a person who points at it sees: for an output, its text rather than its name."""
    return (control.type == "output" and as_text(control.value)) or control.title


def relations(control: Control, context: Context) -> Iterator[Clue]:
    """The clues that tie a control's text to an input or to a loop."""
    kinds: list[Kind] = ["label is", "label is like", "label has"]
    said = as_text(control.value) if control.type == "output" else ""
    named = [(kind, name) for kind in kinds for name in (("", TEXT) if said else ("",))]
    named += [("row holds", ""), ("row mentions", "")] if control.row else []
    texts = loosely(
        "\n".join([control.label, said, *control.traits.values(), *control.row.values()]) + "."
    )
    given = context.given
    if context.control and context.control.key != control.key:
        # Where a value is looked up, the label of the field that it is for may say which.
        given = given | {OWN_LABEL: context.control.label}
    for variable, value in given.items():
        # That a password happens to be a word on the page says nothing of any control.
        if isinstance(value, str) and loosely(value) in texts and "\ue000" not in value:
            clues = [Clue(kind, name, variable=variable) for kind, name in named]
            clues += [Clue("trait is like", name, variable=variable) for name in control.traits]
            yield from (clue for clue in clues if clue.holds(control, context))
    if (here := Clue("this row")).holds(control, context):
        yield here


def clues(control: Control, context: Context, *, by_content: bool) -> Iterator[Clue]:
    """Everything that is true of a control. What is wanted for its value is not known by it."""
    for clue in relations(control, context):
        if clue.variable != OWN_LABEL if by_content else clue.name != TEXT:
            yield clue
    if by_content and control.type == "output" and as_text(control.value):
        yield Clue("label", TEXT, as_text(control.value))
    if control.label and (by_content or control.type != "action" or control.value is None):
        yield Clue("label", value=control.label)
    yield from (Clue(kind, value=v) for kind in ("kin", "scope") if (v := getattr(control, kind)))
    yield Clue("window", value=control.window)
    yield from (Clue("trait", name, value) for name, value in control.traits.items())
    yield from (Clue("cell", name, value) for name, value in control.row.items() if value)
    position, count = context.state.place(control)
    yield Clue("position", control.kin, position)
    yield Clue("from the end", control.kin, count - position + 1)
    counted = [
        Clue("position is", control.kin, variable=variable) for variable in context.given
    ] * (count > 1)
    yield from (
        c
        for c in [*counted, Clue("position is the turn", control.kin)]
        if c.holds(control, context)
    )


@dataclass(frozen=True)
class Selector:
    """One hypothesis about a target."""

    type: ControlType
    clues: tuple[Clue, ...]
    nickname: str = field(default="", compare=False)
    """What to call a control that has no label."""

    def __call__(self, context: Context) -> list[Control]:
        candidates = context.state.by_type.get(self.type, [])
        return [c for c in candidates if all(clue.holds(c, context) for clue in self.clues)]

    @property
    def depends_on_input(self) -> bool:
        return any(clue.variable or clue.kind == "this row" for clue in self.clues)

    def __str__(self) -> str:
        kinds = {clue.kind for clue in self.clues}
        # A stricter clue about the same thing says all that the looser one does.
        implied = {"label has", "trait is like"} if "label is like" in kinds else set()
        implied |= {"row holds", "row mentions"} if "this row" in kinds else set()
        implied |= {"row mentions"} if "row holds" in kinds else set()
        label = next((f"“{clue.value}”" for clue in self.clues if clue.kind == "label"), None)
        noun = f"the {_NOUNS.get(self.type, 'field')}"
        if self.nickname and not label and not self.depends_on_input:
            noun, implied = f"{noun} “{self.nickname}”", {"trait"}
        rest = (c for c in self.clues if c.kind not in {"label", *implied})
        return " ".join([label or noun, *filter(None, dict.fromkeys(map(str, rest)))])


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
    ) -> None:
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
            return _row_of  # Any text of the row was good enough to click on.
        if any(clue.kind == "label is" for clue in self.clues) and any(
            other is not control and _looks_of(other) == _looks_of(control)
            for control, context in self.chosen
            for other in context.state.by_type[self.type]
        ):
            return _looks_of  # The input named several that look the same, and one would do.
        return _key_of

    @cached_property
    def concept(self) -> vs.Concept:
        others = self._others
        if others is None:
            others = (
                (other, context)
                for control, context in self.chosen
                for other in context.state.by_type[self.type]
                if self.sameness(other) != self.sameness(control)
            )
        concept = vs.concept(self._relevance()).including(dict.fromkeys(self.clues, True))
        for pattern in dict.fromkeys(self._pattern(*each) for each in others):
            concept = concept.excluding(dict(zip(self.clues, pattern, strict=True)))
        return concept

    @property
    def collapsed(self) -> bool:
        return self.concept.collapsed

    @cached_property
    def best(self) -> Selector:
        """The likeliest selector; or, of a collapsed space, the most specific."""
        program = next((each.program for each in self.concept.best(1)), None)
        terms = (
            [clue for clue, _ in program.terms]
            if isinstance(program, vs.Conjunction)
            else self.clues
        )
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
            explained = (
                by_label
                if clue.kind == "label" and clue.name != TEXT
                else clue.kind in ("label", "trait", "cell", "position", "from the end")
                and (by_label or by_row or by_place)
            )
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


def _row_of(control: Control) -> Hashable:
    return control.row_key or control.key


def _looks_of(control: Control) -> Hashable:
    return wording(control), control.kin, *control.traits.items(), *control.row.items()
