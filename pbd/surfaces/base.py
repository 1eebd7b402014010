"""What the macro learner knows of any surface. A surface's author imports only this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal

from pbd.base import InputError
from pbd.controls.model import (
    MISSED,
    PRESS,
    READ,
    SET,
    TOUCH,
    UPLOAD,
    Action,
    Control,
    ControlType,
    Look,
    State,
    Value,
)

__all__ = [
    "ABANDONED", "MISSED", "PRESS", "READ", "SET", "TOUCH", "UNANSWERED", "UNSENT", "UPLOAD",
    "Acceptance", "Action", "Control", "ControlType", "Listener", "Look", "NotReady", "Reply",
    "State", "Surface", "SurfaceError", "Untouched", "Value",
]  # fmt: skip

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


Acceptance = Literal["", "step", "all"]
"""What the person wants done of an offer: nothing, its step, or also the confident ones after."""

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

    def offer(self, key: str | None, words: str) -> None:  # noqa: B027
        """Let the person accept the suggested step where they are, if that is not the terminal."""

    def acceptance(self) -> Acceptance:
        """What has come of that offer since this was last asked."""
        return ""

    def repeatable(self, action: Action) -> bool:
        """Whether doing it a second time would be harmless."""
        return action.verb == SET
