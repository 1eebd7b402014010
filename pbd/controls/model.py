"""Controls, the state that they add up to, and actions on them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Value = bool | int | float | str | tuple[str, ...] | None
"""A date is ISO text, a file its path, and a multiple choice a tuple in the options' order."""

ControlType = Literal[
    "boolean", "number", "text", "secret", "date", "file", "choice", "choices", "action", "output"
]

Look = Literal["", "alarm", "notice", "disabled"]

SET, PRESS, READ = "set", "press", "read"
TOUCH = "touch"
"""A click that may have been idle. It is a step only if no demonstration got by without it."""
UPLOAD = "upload"
"""Gives a file to a button that asks for one."""
MISSED = "missed"
"""The person did something that could not be recorded. The action's value says what."""


@dataclass(frozen=True)
class Control:
    """A leaf of a surface's functional specification, with its present value."""

    key: str
    """Unique on the surface, and kept for as long as the control exists. Never learned from."""
    type: ControlType
    label: str = ""
    value: Value = None
    """A secret's is never reported."""
    kin: str = ""
    """Its place in the structure without row numbers. The same control of each row shares it."""
    traits: Mapping[str, str] = field(default_factory=dict)
    """Whatever else might identify it. Demonstrations rule out the traits that are unstable."""
    row_key: str = ""
    row: Mapping[str, str] = field(default_factory=dict)
    """If it is part of one item of a list: the item's texts, by column."""
    scope: str = ""
    """The site or program that it belongs to. A secret never leaves its scope."""
    options: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None
    whole: bool = False
    landmark: str = ""
    """The surface's own note of how to find a control that nothing lists. Never learned from."""
    picture: str = ""
    """A PNG of such a control, in base 64."""
    unvetted: bool = False
    """Whether the text put into it, or its picture, might hold a secret for all that is known."""
    is_time: bool = False
    """Whether its text is a time of day, as `16:05`."""
    window: str = ""
    """Which window or tab it is in, if not the main one. A step does not stray to another."""
    codes: tuple[str, ...] = ()
    """Another name for each of its options, such as `DE` for Germany."""
    look: Look = ""
    """Whether it stands out as a complaint or a message, or is greyed out."""

    @property
    def name(self) -> str:
        """What its value goes by. An id with digits in it was probably generated."""
        if self.label:
            return self.label
        written_id = re.fullmatch(r"\D+", self.traits.get("id", ""))
        return written_id[0] if written_id else self.kin

    @property
    def is_textual(self) -> bool:
        """Whether its value can be written as one text."""
        return self.type in ("text", "number", "date", "file", "choice", "secret")

    @property
    def title(self) -> str:
        """What to call it in a sentence."""
        return self.label or next(iter(self.traits.values()), "") or self.type


class State:
    """The controls that a surface shows at one moment, in reading order."""

    def __init__(self, controls: Iterable[Control]) -> None:
        self.controls = tuple(controls)
        self._places: dict[tuple[str, str], dict[str, int]] = {}

    def __iter__(self) -> Iterator[Control]:
        return iter(self.controls)

    @cached_property
    def by_key(self) -> dict[str, Control]:
        return {control.key: control for control in self.controls}

    @cached_property
    def by_type(self) -> dict[str, list[Control]]:
        found: dict[str, list[Control]] = defaultdict(list)
        for control in self.controls:
            found[control.type].append(control)
        return found

    def place(self, control: Control) -> tuple[int, int]:
        """Its position among its kin, from 1, and how many of them there are."""
        if (family := (control.type, control.kin)) not in self._places:
            places: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
            for each in self.by_type[control.type]:
                positions = places[each.type, each.kin]
                positions[each.key] = len(positions) + 1
            self._places |= places
        return self._places[family][control.key], len(self._places[family])

    @cached_property
    def named(self) -> dict[str, Control]:
        """The controls that show a value, under names that tend to last."""
        found, seen = {}, Counter[str]()
        for control in self.controls:
            if control.value is not None:
                name = control.name
                if name in found:
                    seen[name] += 1
                    name = f"{name} {seen[name] + 1}"
                found[name] = control
        return found


class Action(NamedTuple):
    verb: str
    """SET, PRESS, READ, or a surface's own. Only SETs may be reordered or overwritten."""
    key: str
    value: Value = None
