"""Chrome DevTools Recorder flows, as `src/Schema.ts` in puppeteer/replay defines them."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, Field

from pbd.exchange.flow import Flow, Omission
from pbd.surfaces import web
from pbd.surfaces.base import PRESS, SET

_MODIFIERS = {"Control": "ControlOrMeta", "Meta": "ControlOrMeta", "Alt": "Alt", "Shift": "Shift"}
_BUTTONS = {"primary": PRESS, "secondary": web.RIGHT_CLICK, "auxiliary": web.MIDDLE_CLICK}
_EDITING = ("Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End")
_NEEDLESS = {
    "setViewport": "a run uses the browser's own window",
    "scroll": "a run scrolls to each control",
    "close": "tabs are closed before each run",
}
_UNSUPPORTED = {
    "waitForElement": "a run waits for each step's own control, and checks nothing else",
    "waitForExpression": "a macro runs no scripts",
    "emulateNetworkConditions": "a run uses the network as it is",
    "customStep": "only the program that defines it knows what it does",
}

Chain = Annotated[list[str], Field(min_length=1)]


class _Event(BaseModel):
    url: str = ""


class _Step(BaseModel):
    type: str
    target: str = "main"
    selectors: list[str | Chain] = []
    url: str = ""
    value: str | None = None
    key: str = ""
    button: str = "primary"
    asserted: list[_Event] = Field([], alias="assertedEvents")


class _Recording(BaseModel):
    title: str | None = ""
    steps: list[_Step]


def read(data: Any) -> Flow:
    recording = _Recording.model_validate(data)
    flow, held = Flow(recording.title or ""), dict[str, None]()
    origins = {"": ""}
    for number, step in enumerate(recording.steps, start=1):
        # Another target is a tab, or a frame of another origin. The recording does not say which.
        flow.window = "" if step.target == "main" else web.TAB_OR_FRAME
        flow.origin = web.origin_of(step.target) or origins[""]
        if why := _NEEDLESS.get(step.type):
            flow.omissions.append(Omission(f"step {number}", step.type, why, is_loss=False))
        elif why := _UNSUPPORTED.get(step.type) or _add(flow, step, held):
            flow.omissions.append(Omission(f"step {number}", step.type, why))
        arrivals = (web.origin_of(event.url) for event in reversed(step.asserted))
        origins[flow.window] = next(filter(None, arrivals), flow.origin)
    return flow


def _add(flow: Flow, step: _Step, held: dict[str, None]) -> str | None:
    """Returns why it can't be added."""
    selectors = [[each] if isinstance(each, str) else each for each in step.selectors]
    match step.type:
        case "navigate" if web.is_address(step.url):
            flow.go(step.url)
        case "navigate":
            return "it does not go to a web address"
        case "keyDown" | "keyUp" if not step.key:
            return "it names no key"
        case "keyDown" if step.key in _MODIFIERS:
            held[_MODIFIERS[step.key]] = None
        case "keyDown":
            return _key(flow, step.key, held)
        case "keyUp":
            held.pop(_MODIFIERS.get(step.key, ""), None)
        case "click" | "doubleClick" | "hover" | "change" if not selectors:
            return "it has no selectors"
        case "click" if step.button not in _BUTTONS:
            return f"a run can't press the mouse's {step.button} button"
        case "click":
            flow.on(selectors, _BUTTONS[step.button])
        case "doubleClick":
            flow.on(selectors, web.DOUBLE_CLICK)
        case "hover":
            flow.on(selectors, web.HOVER)
        case "change" if step.value is None:
            return "it has no value"
        case "change" if "\\fakepath\\" in (step.value or ""):
            return "the recording does not say where the file is"
        case "change":
            flow.on(selectors, SET, step.value)
        case _:
            return "it is not a step of Chrome's Recorder"
    return None


def _key(flow: Flow, key: str, held: dict[str, None]) -> str | None:
    """Keys that only edit are covered by the `change` step that follows them."""
    is_shortcut = "ControlOrMeta" in held
    if key in ("CapsLock", "Dead") or (is_shortcut and key.lower() in tuple("acvxzy")):
        return None
    if flow.is_in_field and (key in _EDITING or (len(key) == 1 and not is_shortcut)):
        return None
    if len(key) == 1 and key != " " and not is_shortcut:
        return "it types into no known field, and might be part of a password"
    flow.hit("+".join([*held, "Space" if key == " " else key]))
    return None
