"""An alert, a confirmation or a prompt, as a screen of its own."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Dialog, Error, Page

from pbd.surfaces import web
from pbd.surfaces.base import PRESS, SET, Action, Control, State
from pbd.surfaces.browser.tabs import scope_of

OK, CANCEL, ANSWER = "dialog OK", "dialog Cancel", "dialog Answer"


@dataclass
class Question:
    kind: str
    message: str
    text: str
    scope: str
    accepted: bool | None = None
    """None until it is answered."""

    def state(self) -> State:
        message = " ".join(self.message.split())
        common: dict[str, Any] = {"kin": web.DIALOG, "scope": self.scope, "window": web.IN_DIALOG}
        controls = [
            Control("dialog Message", "output", "Message", message, look="notice", **common)
        ]
        if self.kind == "prompt":
            controls.append(Control(ANSWER, "text", message or "Answer", self.text, **common))
        buttons = {OK: "OK"} | ({} if self.kind == "alert" else {CANCEL: "Cancel"})
        traits = {"question": message, "kind": self.kind}
        controls += [Control(k, "action", v, traits=traits, **common) for k, v in buttons.items()]
        return State(controls)

    def perform(self, action: Action) -> None:
        if action.verb == SET:
            self.text = str(action.value or "")
        elif action.verb == PRESS:
            self.accepted = action.key == OK


class Dialogs:
    """The click that opened one has not returned yet, so a run goes on from inside the callback."""

    def __init__(self) -> None:
        self.interrupt: Callable[[], None] | None = None
        """Does the next step of the run that is under way."""
        self.question: Question | None = None
        self._failure: BaseException | None = None

    def answer(self, dialog: Dialog, page: Page) -> None:
        if not self.interrupt:
            return
        scope = scope_of(page.main_frame)
        question = self.question = Question(
            dialog.type, dialog.message, dialog.default_value, scope
        )
        try:
            while dialog.type != "beforeunload" and question.accepted is None and not self._failure:
                self.interrupt()
        except BaseException as error:
            self._failure = error
        finally:
            self.question = None
        with suppress(Error):  # The page's owner may have a handler too.
            if question.accepted or dialog.type == "beforeunload":
                dialog.accept(question.text)
            else:
                dialog.dismiss()

    def raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure


def leave(dialog: Dialog) -> None:
    with suppress(Error):
        dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss()
