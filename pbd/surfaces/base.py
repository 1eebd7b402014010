"""What the macro learner knows of any surface: typed controls, their state, and actions on them."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from layout import InputError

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


UNANSWERED, UNSENT, ABANDONED = 0, 1, 2
"""In place of an HTTP status: no answer came; it never left; the page itself gave it up."""


@dataclass(frozen=True)
class Reply:
    """A request that an action led to, and what became of it."""

    action: int
    """The place of the last action before it."""
    route: str
    """The same for like requests. It does not give their address away."""
    sends: bool
    """Whether its method is one that changes things."""
    status: int
    landing: str = ""
    """The route that it was redirected to at once, if it was."""
    last_status: int | None = None
    """At the end of its redirects."""
    is_page: bool = False
    is_own: bool = True
    """Whether it went to the page's own site."""
    signs_in: int | None = None
    """After how many redirects it came to an address that sounds like a sign-in page."""
    retry_after: float | None = None
    fields: frozenset[str] = field(default=frozenset(), repr=False)
    """The values that it sent. Never stored."""


class SurfaceError(Exception):
    """The surface could not do what was asked."""


class Untouched(SurfaceError):
    """It gave up before anything had been done."""


class NotReady(Untouched):
    """The control is gone, covered or disabled. A moment later it may not be."""


Listener = Callable[[State, Action], None]
"""Is told of each action, with the state just before it."""


class Surface(ABC):
    """Anything that a person demonstrates on."""

    @property
    @abstractmethod
    def address(self) -> dict[str, Any]:
        """Enough to open the surface again, with its kind under `surface`."""

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def perform(self, action: Action) -> None:
        """Do it, and return once the surface has settled. A listener hears of it too."""

    @abstractmethod
    def listening(self, listener: Listener) -> AbstractContextManager[object]:
        """Report actions. All of them have been reported by the time that the context ends."""

    @property
    def stopped(self) -> bool:
        """Whether the person has pressed the surface's stop key."""
        return False

    @property
    def hint(self) -> str:
        """What the person should know while they demonstrate, such as how to stop."""
        return ""

    @property
    def said(self) -> str:
        """Its answer to the last press, if that is in none of its controls."""
        return ""

    @property
    def replies(self) -> Sequence[Reply] | None:
        """Of the latest demonstration or run. None on a surface that can't see its requests."""
        return None

    def scroll_on(self, keys: Sequence[str]) -> bool:
        """Scroll past these items of a list, so that it may show more. False at its end."""
        return False

    def picture(self, secrets: Sequence[str]) -> bytes | None:
        """A PNG of how it looks, without these texts or any field for one, if that can be had."""
        return None

    def twins(self) -> Callable[[], AbstractContextManager[Surface]]:
        """What opens another like it, signed in as this is, on any thread."""
        raise InputError("only one row at a time can be done here. Leave --workers out.")

    def outline(self, keys: Sequence[str]) -> None:  # noqa: B027
        """Point out the items that a loop has still to do."""

    def expect(self, controls: Iterable[Control]) -> None:  # noqa: B027
        """Be told what a macro has met, on a surface that is too large to report as a whole."""

    def wait(self) -> bool:
        """Wait a little for the state to change. False if there is no point any longer."""
        return False

    def settle(self, *, leaving: bool) -> bool:
        """Let late responses to typing come, before a step that may depend on them.

        With `leaving`, also leave the field. True if the state has to be read again.
        """
        return False

    def running(self, interrupt: Callable[[], None]) -> AbstractContextManager[object]:
        """Encloses a run. While a question blocks the surface, `interrupt` does the next step."""
        return nullcontext()

    def step_aside(self) -> None:  # noqa: B027
        """The person is about to be asked something, and the answer must not land here."""

    def reset(self) -> None:  # noqa: B027
        """Go back to where a demonstration or a run begins."""

    def highlight(self, key: str | None) -> None:  # noqa: B027
        """Point out the control of the suggested step, on a surface that draws itself."""

    def repeatable(self, action: Action) -> bool:
        """Whether doing it a second time would be harmless."""
        return action.verb == SET
