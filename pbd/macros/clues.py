"""What may be true of a control, and selectors that pick controls by it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from pbd.controls.masking import holds_secret
from pbd.controls.meanings import days
from pbd.controls.values import as_text, has_word, is_called, loosely, ordinal_in
from pbd.macros.calendars import is_day, text_of
from pbd.macros.context import Context
from pbd.macros.sealing import same
from pbd.macros.variables import OWN_LABEL, Variable
from pbd.surfaces.base import Control, ControlType

Kind = Literal[
    "label", "kin", "scope", "window", "trait", "cell", "position", "from the end",
    "label is", "label is like", "label has", "trait is like", "row holds", "row mentions",
    "position is", "position is the turn", "this row",
]  # fmt: skip

_PLACES: tuple[Kind, ...] = ("position", "from the end", "position is", "position is the turn")
"""A place is counted among a control's kin, which is the name of such a clue."""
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

    @property
    def depends_on_input(self) -> bool:
        return bool(self.variable) or self.kind == "this row"

    def holds(self, control: Control, context: Context) -> bool:
        if self.kind in _PLACES and control.kin != self.name:
            return False
        match self.kind:
            case "label":
                return same(self._label(control), self.value)
            case "kin" | "scope" | "window":
                return bool(getattr(control, self.kind) == self.value)
            case "trait":
                return same(control.traits.get(self.name), self.value)
            case "cell":
                return same(control.row.get(self.name), self.value)
            case "position":
                return context.state.place(control)[0] == self.value
            case "from the end":
                position, count = context.state.place(control)
                return count - position + 1 == self.value
            case "position is the turn":
                turn = context.turn
                return turn is not None and context.state.place(control)[0] == turn.index + 1
            case "this row":
                anchor = context.turn.anchor if context.turn else None
                return anchor is not None and row_of(control) == row_of(anchor)
        if self.variable == OWN_LABEL and context.control and context.control.key == control.key:
            return False
        if self.variable and self.variable.source == "day":
            wanted = days(as_text(context.inputs.get(self.variable.name)))
            return len(wanted) == 1 and is_day(control, context.state, min(wanted))
        text = as_text(context.get(self.variable)) if self.variable else ""
        return bool(text.strip()) and self._relates(control, context, text)

    def holds_for_each(self, controls: Sequence[Control], context: Context) -> list[bool]:
        """The same, but quick for the common kinds, as a page may have thousands of controls."""
        kind, name, value = self.kind, self.name, self.value
        if kind in ("label", "kin", "scope", "window") and name != TEXT:
            return _equal(map(attrgetter(kind), controls), value)
        if kind == "trait":
            return _equal((control.traits.get(name) for control in controls), value)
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
                return is_called(self._label(control), text)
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


def _equal(texts: Iterable[str | None], value: str | int) -> list[bool]:
    return [
        text == value or (text is not None and "\ue000" in text and same(text, value))
        for text in texts
    ]


def row_of(control: Control) -> str:
    """A control that is in no list is a row of its own."""
    return control.row_key or control.key


def relations(control: Control, context: Context) -> Iterator[Clue]:
    """The clues that tie a control's text to an input or to a loop."""
    kinds: list[Kind] = ["label is", "label is like", "label has"]
    said = as_text(control.value) if control.type == "output" else ""
    named = [(kind, name) for kind in kinds for name in (("", TEXT) if said else ("",))]
    named += [("row holds", ""), ("row mentions", "")] if control.row else []
    texts = loosely(
        "\n".join([control.label, said, *control.traits.values(), *control.row.values()]) + "."
    )
    given = {variable: context.given[variable] for variable in context.given.mentioned_in(texts)}
    if context.control and context.control.key != control.key:
        # Where a value is looked up, the label of the field that it is for may say which.
        given = given | {OWN_LABEL: context.control.label}
    for variable, value in given.items():
        # That a password happens to be a word on the page says nothing of any control.
        if isinstance(value, str) and loosely(value) in texts and not holds_secret(value):
            clues = [Clue(kind, name, variable=variable) for kind, name in named]
            clues += [Clue("trait is like", name, variable=variable) for name in control.traits]
            yield from (clue for clue in clues if clue.holds(control, context))
    if control.type in ("action", "output") and (
        text_of(control).isdecimal() or days(control.label)
    ):
        where = TEXT if said else ""
        by_day = (
            Clue("label is like", where, variable=Variable("day", name)) for name in context.inputs
        )
        yield from (clue for clue in by_day if clue.holds(control, context))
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
    variables = context.given.ordinals if count > 1 else ()
    counted = [Clue("position is", control.kin, variable=variable) for variable in variables]
    counted.append(Clue("position is the turn", control.kin))
    yield from (clue for clue in counted if clue.holds(control, context))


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
        return any(clue.depends_on_input for clue in self.clues)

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
