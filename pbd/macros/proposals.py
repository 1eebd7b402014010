"""A step as it would be done now: the choices, and what is in doubt."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pbd.macros.agenda import AgendaEntry
from pbd.macros.records import Ruled
from pbd.macros.spaces import SETTLED
from pbd.macros.statements import Step
from pbd.surfaces.base import Action, Control

About = Literal["", "whether", "target", "value", "form", "by hand"]


class Choice(NamedTuple):
    action: Action
    control: Control
    probability: float
    words: str


@dataclass(frozen=True)
class Proposal:
    """The next step."""

    step: Step
    choices: tuple[Choice, ...]
    """The most probable first. Empty if its target or its value is unknown."""
    control: Control | None
    doubt: str | None
    """Why the vote does not settle it, if it doesn't."""
    about: About
    """What is in doubt."""
    entry: AgendaEntry
    looks_at_screen: bool = False
    is_next: bool = True
    """Whether no step was passed over on the way to it."""
    near: Mapping[str, str] = field(default_factory=dict)
    """For a run that asks about the target: the controls most like it, in words, by key."""
    task: str = ""
    """For such a run too: the step in words, as the person would do it."""
    rules: Mapping[str, Ruled] = field(default_factory=dict, compare=False)
    """For a run that asks about a case: the rules that would settle it for good, by their words."""

    @property
    def may_resolve(self) -> bool:
        """Whether the doubt could go if the surface changed."""
        has_options = self.control is not None and self.control.type in ("choice", "choices")
        by_screen = not self.step.value.is_open and (self.looks_at_screen or has_options)
        is_late = self.about == "value" and by_screen and not self.choices
        return is_late or self.about in ("target", "form")

    @property
    def confidence(self) -> float:
        return self.choices[0].probability if self.choices else 0

    @property
    def is_confident(self) -> bool:
        return not self.doubt and self.confidence >= SETTLED
