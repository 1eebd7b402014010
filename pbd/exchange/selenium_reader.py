"""Selenium IDE projects, as `ProjectShape` in SeleniumHQ/selenium-ide defines them."""

from __future__ import annotations

import json
import re
from typing import Any
from urllib.parse import urljoin

from pydantic import BaseModel, Field

from pbd.base import InputError
from pbd.exchange.flow import Flow, Omission
from pbd.surfaces import web
from pbd.surfaces.base import PRESS, READ, SET, Action, Control

MAX_COMMANDS = 10_000

_POINTING = {
    "click": PRESS, "clickAt": PRESS, "doubleClick": web.DOUBLE_CLICK,
    "doubleClickAt": web.DOUBLE_CLICK, "mouseOver": web.HOVER,
}  # fmt: skip
_BLOCKS = ("if", "while", "times", "forEach", "do")
_KEYS = {
    "ENTER": "Enter", "RETURN": "Enter", "TAB": "Tab", "ESC": "Escape", "ESCAPE": "Escape",
    "UP": "ArrowUp", "DOWN": "ArrowDown", "LEFT": "ArrowLeft", "RIGHT": "ArrowRight",
    "BACKSPACE": "Backspace", "BKSP": "Backspace", "DELETE": "Delete", "DEL": "Delete",
    "HOME": "Home", "END": "End", "PAGE_UP": "PageUp", "PAGE_DOWN": "PageDown", "SPACE": "Space",
}  # fmt: skip
_NEEDLESS = {
    "setWindowSize|setSpeed": "a run uses the browser's own window and speed",
    "pause|waitFor.*": "a run waits for the page by itself",
    "selectFrame": "a run looks in every frame",
    "mouseOut|echo|debugger|close": "it makes no difference to a run",
    "//.*": "it is disabled",
}
_UNSUPPORTED = {
    "(assert|verify).*": "a macro checks nothing",
    "execute.*|runScript": "a macro runs no scripts",
    "mouse.*|dragAndDrop.*": "a macro does not drag",
}
_VARIABLE = re.compile(r"\$\{(?!KEY_)(\w+)\}")


class _Command(BaseModel):
    command: str = ""
    target: str | None = ""
    targets: list[list[str]] | None = []
    value: str | None = ""
    skip: bool | None = False
    window: str | None = Field("", alias="windowHandleName")


class _Test(BaseModel):
    id: str = ""
    name: str
    commands: list[_Command]


class _Project(BaseModel):
    url: str = ""
    tests: list[_Test]


class _Unsupported(Exception):
    pass


def read(data: Any) -> list[Flow]:
    """A flow for each test."""
    project = _Project.model_validate(data)
    return [_Reading(project, test).flow for test in project.tests]


class _Reading:
    def __init__(self, project: _Project, test: _Test) -> None:
        self.flow, self._project = Flow(test.name), project
        self._new_windows: set[str] = set()
        self._count = 0
        self._follow(test, ())

    def _follow(self, test: _Test, callers: tuple[str, ...]) -> None:
        depth = 0
        for number, command in enumerate(test.commands, start=1):
            name = f"//{command.command}" if command.skip else command.command
            where = f"command {number} of “{test.name}”"
            self._count += 1
            if self._count > MAX_COMMANDS:
                raise InputError(f"a test may have {MAX_COMMANDS:,} commands. Split it up.")
            depth += name in _BLOCKS
            if why := _reason(_NEEDLESS, name):
                self.flow.omissions.append(Omission(where, name, why, is_loss=False))
            elif name:
                try:
                    if depth:
                        raise _Unsupported("it is part of a branch or loop that a script decides")
                    self._add(command, (*callers, test.name))
                except _Unsupported as error:
                    self.flow.omissions.append(Omission(where, name, str(error)))
            depth = max(0, depth - (name in ("end", "repeatIf")))

    def _add(self, command: _Command, callers: tuple[str, ...]) -> None:
        flow, name = self.flow, command.command
        self._new_windows.add(f"handle=${{{command.window}}}")
        match name:
            case "open":
                flow.go(self._url(self._filled(command.target)))
            case "store":
                flow.inputs[command.value or ""] = self._filled(command.target)
            case "run":
                tests = [t for t in self._project.tests if command.target in (t.name, t.id)]
                if not tests or tests[0].name in callers or len(callers) > 20:
                    raise _Unsupported("it runs itself, or a test that is not there")
                self._follow(tests[0], callers)
            case "storeWindowHandle":
                pass
            case "selectWindow":
                flow.window = web.NEW_TAB if command.target in self._new_windows else ""
            case _ if name in _POINTING:
                flow.on(self._selectors(command), _POINTING[name])
            case "type" | "editContent":
                flow.on(self._selectors(command), SET, self._filled(command.value))
            case "check" | "uncheck":
                flow.on(self._selectors(command), SET, name == "check")
            case "select" | "addSelection":
                self._select(command)
            case "sendKeys":
                self._send_keys(command)
            case "storeText" | "storeValue":
                flow.on(self._selectors(command), READ)
            case "webdriverChooseOkOnVisibleConfirmation" | "acceptConfirmation" | "acceptAlert":
                self._answer("OK")
            case "webdriverChooseCancelOnVisibleConfirmation" | "dismissConfirmation":
                self._answer("Cancel")
            case _:
                raise _Unsupported(_reason(_UNSUPPORTED, name) or "a macro has no such step")

    def _url(self, target: str) -> str:
        try:
            url = urljoin(self._project.url, target)
        except ValueError:
            url = ""
        if not web.is_address(url):
            raise _Unsupported("it does not go to a web address")
        return url

    def _filled(self, text: str | None) -> str:
        def value(match: re.Match[str]) -> str:
            if match[1] not in self.flow.inputs:
                raise _Unsupported(f"nothing in the recording gives {match[0]} a value")
            return self.flow.inputs[match[1]]

        if len(filled := _VARIABLE.sub(value, text or "")) > 100_000:
            raise InputError("a value may have 100,000 characters. Shorten it.")
        return filled

    def _selectors(self, command: _Command) -> list[list[str]]:
        # One such as `//input[2]` finds something on any page, even if the target is gone.
        others = (each for each in command.targets or () if each and "xpath:position" not in each)
        locators = [command.target, *(each[0] for each in others)]
        found = dict.fromkeys(_selector(self._filled(locator)) for locator in locators)
        if not any(found):
            raise _Unsupported("it has no locator that a run can follow")
        return [[selector] for selector in found if selector]

    def _set_again(self, selectors: list[list[str]], value: str) -> Action | None:
        """Sets a field. Returns the action before, if that set the same field."""
        actions = self.flow.actions
        self.flow.on(selectors, SET, value)
        return actions[-2] if actions[-2:-1] and actions[-2][:2] == actions[-1][:2] else None

    def _select(self, command: _Command) -> None:
        option = self._filled(command.value)
        if option.startswith(("index=", "id=", "label=regexp", "label=glob:")):
            raise _Unsupported("a run chooses an option by its label or value")
        before = self._set_again(
            self._selectors(command), re.sub("^(label|value)=(mostly-equals:|exact:)?", "", option)
        )
        if before and command.command == "addSelection":
            self.flow.actions.pop()
            raise _Unsupported("only one option of a list can be imported")

    def _send_keys(self, command: _Command) -> None:
        selectors, actions = self._selectors(command), self.flow.actions
        parts = re.split(r"\$\{KEY_(\w+)\}", self._filled(command.value))
        if unknown := next((key for key in parts[1::2] if key not in _KEYS), None):
            raise _Unsupported(f"a run can't press {unknown}")
        for place, part in enumerate(parts):
            if place % 2:
                self.flow.on(selectors, web.HIT, _KEYS[part])
            elif part and (before := self._set_again(selectors, part)):
                # Unlike `type`, it adds to what the field holds.
                actions[-2:] = [before._replace(value=f"{before.value}{part}")]

    def _answer(self, button: str) -> None:
        control = Control(
            f"dialog {button}", "action", button, kin=web.DIALOG, window=web.IN_DIALOG
        )
        self.flow.controls[control.key] = control
        self.flow.actions.append(Action(PRESS, control.key))


def _reason(reasons: dict[str, str], command: str) -> str | None:
    return next((why for names, why in reasons.items() if re.fullmatch(names, command)), None)


def _selector(locator: str) -> str:
    kind, _, query = locator.partition("=")
    quoted = json.dumps(query, ensure_ascii=False)
    if locator.startswith(("//", "(//")):
        return f"xpath/{locator}"
    return {
        "id": f"#{query}" if re.fullmatch(r"[A-Za-z_][\w-]*", query) else f"[id={quoted}]",
        "name": f"[name={quoted}]",
        "css": query,
        "xpath": f"xpath/{query}",
        "link": f"aria/{query}",
        "linkText": f"aria/{query}",
        "partialLinkText": f"text/{query}",
    }.get(kind, "")
