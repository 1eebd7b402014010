"""An imported recording, in the terms of the browser surface."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pbd.controls.masking import sounds_secret
from pbd.surfaces import web
from pbd.surfaces.base import (
    PRESS,
    SET,
    Action,
    Control,
    ControlType,
    Listener,
    State,
    Surface,
    Value,
)

Selectors = Sequence[Sequence[str]]
"""Alternatives, each a chain in Chrome Recorder's notation."""

_ATTRIBUTE = re.compile(r"""\w*\[([\w-]+)=["']?([^"'\]]+)["']?\]|\w*#([\w-]+)""")
_SECRET_WORDS = re.compile(r"(?<![a-z])(pass|pw|psw)(?![a-z])|password|passwd", re.IGNORECASE)


class Omission(NamedTuple):
    where: str
    what: str
    why: str
    is_loss: bool = True
    """Whether a run will do less than the recording did."""

    def __str__(self) -> str:
        return f"{self.where} ({self.what}) was left out: {self.why}."


@dataclass(eq=False)
class Flow:
    title: str
    url: str = ""
    """Where it starts."""
    inputs: dict[str, str] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    controls: dict[str, Control] = field(default_factory=dict)
    omissions: list[Omission] = field(default_factory=list)
    origin: str = ""
    """Of the page that it has got to."""
    window: str = ""
    focus: str = ""
    """The key of the control that a pressed key would go to, if that is known."""
    _keys: dict[object, str] = field(default_factory=dict)

    def go(self, url: str) -> None:
        self.url, self.origin = self.url or url, web.origin_of(url)
        self.on_page(web.GO_TO, url)

    def on_page(self, verb: str, value: Value = None) -> None:
        window = web.NEW_TAB if self.window else ""
        control = web.page_control(f"page {window}", window)
        self.controls[control.key], self.focus = control, ""
        self.actions.append(Action(verb, control.key, value))

    def on(self, selectors: Selectors, verb: str, value: Value = None) -> None:
        """A click says nothing of a control's type, so a later value makes it a field."""
        control = self._control(selectors)
        known = self.controls.get(control.key, control)
        known = replace(
            known, label=known.label or control.label, traits={**known.traits, **control.traits}
        )
        if verb in (SET, web.HIT) and known.type == "action":
            known = replace(known, type=_field_type(known, value))
        self.controls[control.key] = known
        # Where Tab led is beside the point once the next control is named.
        while self.actions and self.actions[-1].verb == web.HIT:
            if self.actions[-1].value not in ("Tab", "Shift+Tab"):
                break
            self.actions.pop()
        self.actions.append(Action(verb, control.key, value))
        self.focus = control.key

    @property
    def is_in_field(self) -> bool:
        return bool(self.focus) and self.controls[self.focus].type != "action"

    def hit(self, key: str) -> None:
        if self.is_in_field and "Tab" not in key:
            self.actions.append(Action(web.HIT, self.focus, key))
        else:
            self.on_page(web.HIT, key)

    def _control(self, selectors: Selectors) -> Control:
        ends = [chain[-1] for chain in selectors]
        names = (re.sub(r"\[role=.*\]$", "", end[5:]) for end in ends if end.startswith("aria/"))
        traits: dict[str, str] = {}
        for match in filter(None, map(_ATTRIBUTE.fullmatch, ends)):
            traits.setdefault(match[1] or "id", match[2] or match[3])
        label = " ".join(next(names, "").split())
        if not label and not traits:
            traits["selector"] = next((e[5:] for e in ends if e.startswith("text/")), ends[0])
        chains = [web.INSIDE.join(chain) for chain in selectors]
        traits |= {web.MATCHES + chain: "" for chain in chains}
        place = self.origin, self.window, *chains
        # A field's selectors change as it is filled in, but those by id or attribute do not.
        focused = self.controls[self.focus].traits if self.focus else {}
        if any(web.MATCHES + chain in focused for chain in filter(_ATTRIBUTE.fullmatch, chains)):
            self._keys.setdefault(place, self.focus)
        key = self._keys.setdefault(place, str(len(self.controls)))
        return Control(key, "action", label, traits=traits, scope=self.origin, window=self.window)


def _field_type(control: Control, value: Value) -> ControlType:
    if isinstance(value, bool):
        return "boolean"
    names = [control.label, *control.traits.values()]
    is_secret = any(sounds_secret(name) or _SECRET_WORDS.search(name) for name in names)
    return "secret" if is_secret else "text"


class Playback(Surface):
    """Shows a flow to the learner. Its screen holds all the controls that the flow names."""

    def __init__(self, flow: Flow, url: str) -> None:
        self._url = url
        self._controls = {
            key: replace(control, scope=control.scope or web.origin_of(url))
            if not control.kin
            else control
            for key, control in flow.controls.items()
        }
        self._listener: Listener | None = None

    @property
    def address(self) -> dict[str, Any]:
        return {"surface": "browser", "url": self._url}

    def state(self) -> State:
        return State(self._controls.values())

    def perform(self, action: Action) -> None:
        control = self._controls[action.key]
        if action.verb == PRESS and control.type == "boolean":
            action = Action(SET, action.key, not control.value)
        if self._listener:
            self._listener(self.state(), action)
        if action.verb == SET and control.type != "secret":
            self._controls[action.key] = replace(control, value=action.value)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._listener = listener
        yield
