"""An alert, a confirmation or a prompt, as a screen of its own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pbd.surfaces import web
from pbd.surfaces.base import PRESS, SET, Action, Control, State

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
