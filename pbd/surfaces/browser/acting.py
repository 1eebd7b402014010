"""Doing an action in a frame. The page script makes ready, and Playwright sends real input."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Frame
from pydantic import ValidationError

from pbd.controls.values import as_text
from pbd.surfaces import web
from pbd.surfaces.base import PRESS, SET, TOUCH, NotReady, SurfaceError, Untouched, Value
from pbd.surfaces.browser import widgets
from pbd.surfaces.browser.aiming import ready, with_aimed
from pbd.surfaces.browser.messages import Readiness
from pbd.surfaces.browser.script import Script

_ACTING_MS, _LOADING_MS, _CHOOSER_MS = 30_000, 60_000, 10_000
_NESTED_MENUS = 4

CLICKS: dict[str, dict[str, Any]] = {
    PRESS: {},
    TOUCH: {},
    web.CLICK: {},
    web.DOUBLE_CLICK: {"click_count": 2},
    web.RIGHT_CLICK: {"button": "right"},
    web.MIDDLE_CLICK: {"button": "middle"},
    web.CTRL_CLICK: {"modifiers": ["ControlOrMeta"]},
    web.SHIFT_CLICK: {"modifiers": ["Shift"]},
}


def act(script: Script, frame: Frame, number: int, verb: str, value: Value) -> None:
    if verb == SET:
        _set(script, frame, number, value)
    elif verb in CLICKS or verb == web.HOVER:
        _point(script, frame, number, verb)
    elif verb == web.CLICK_AT:
        if not (spot := web.Spot.parse(as_text(value))):
            raise Untouched("a place in a canvas is written as 40, 25 of 600x300")
        position = ready(script, frame, "aimSpot", number, *spot).position
        with_aimed(script, frame, lambda e: e.click(position=position, timeout=_ACTING_MS))
    elif verb == web.HIT:
        ready(script, frame, "focus", number)
        if number:
            with_aimed(script, frame, lambda e: e.press(as_text(value), timeout=_ACTING_MS))
        else:
            frame.page.keyboard.press(as_text(value))
    else:
        navigate(frame, verb, as_text(value))


def navigate(frame: Frame, verb: str, url: str = "") -> None:
    page = frame.page
    moves = {web.BACK: page.go_back, web.FORWARD: page.go_forward, web.RELOAD: page.reload}
    if verb in moves:
        # A page that comes back from the browser's cache never loads.
        moves[verb](wait_until="commit", timeout=_LOADING_MS)
        return
    if verb not in (web.GO_TO, web.OPEN_TAB):
        raise SurfaceError(f"a browser can't {verb} anything")
    # The address may have been copied from a page, which must not get at local files or scripts.
    is_local = url.startswith("file:") and not page.url.startswith("http")
    if not (is_local or url.lower().startswith(("http://", "https://", "about:blank"))):
        raise SurfaceError(f"“{url}” is not a web address")
    try:
        tab = page.context.new_page() if verb == web.OPEN_TAB else page
        tab.goto(url, wait_until="domcontentloaded", timeout=_LOADING_MS)
    except Error as error:
        if "Download is starting" not in error.message:
            raise


def _point(script: Script, frame: Frame, number: int, verb: str) -> None:
    for _ in range(_NESTED_MENUS):
        readiness = ready(script, frame, "aim", number)
        if not readiness.hover:
            break
        with_aimed(script, frame, lambda element: element.hover(timeout=_ACTING_MS))
    else:
        raise NotReady("it is hidden")
    options: dict[str, Any] = {"position": readiness.position, "timeout": _ACTING_MS}
    if verb == web.HOVER:
        with_aimed(script, frame, lambda element: element.hover(**options))
    else:
        with_aimed(script, frame, lambda element: element.click(**options, **CLICKS[verb]))
    if readiness.risky and (rejection := _rejection(script, frame)):
        raise Untouched(rejection[:300])


def _rejection(script: Script, frame: Frame) -> str:
    with suppress(Error, ValidationError):  # If the form was sent after all, the page may be gone.
        return Readiness.model_validate(script.call(frame, "verdict")).rejection
    return ""


def _set(script: Script, frame: Frame, number: int, value: Value) -> None:
    text = as_text(value)
    readiness = ready(script, frame, "set", number, value)
    match readiness.means:
        case "keys":
            widgets.type_keys(script, frame, text)
        case "insert":
            frame.page.keyboard.insert_text(text)
        case "format":
            widgets.write_formatted(script, frame, text)
        case "slide" if readiness.track:
            widgets.slide(script, frame, readiness.track, float(text or 0))
        case "click":
            _point(script, frame, number, PRESS)
        case "fill":
            with_aimed(script, frame, lambda element: element.fill(text, timeout=_ACTING_MS))
        case "files":
            raise SurfaceError("it takes a file, which this step was not shown to give")


def upload(script: Script, frame: Frame, number: int, value: Value) -> None:
    """Apart from other values, so that no page can turn a text into a file by asking for one."""
    paths = _paths(as_text(value))
    ready(script, frame, "set", number, "")
    with_aimed(script, frame, lambda element: element.set_input_files(paths, timeout=_ACTING_MS))


def upload_through(script: Script, frame: Frame, number: int, value: Value) -> None:
    """For a button that makes its file field only when it is pressed."""
    paths = _paths(as_text(value))
    with frame.page.expect_file_chooser(timeout=_CHOOSER_MS) as chooser:
        _point(script, frame, number, PRESS)
    chooser.value.set_files(paths, timeout=_ACTING_MS)


def _paths(text: str) -> list[Path]:
    names = [text] if Path(text).expanduser().is_file() else filter(None, text.split(os.pathsep))
    paths = [Path(name).expanduser() for name in names]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise Untouched(f"there is no file {missing}")
    return paths


def scroll_on(script: Script, frame: Frame, numbers: list[int]) -> bool:
    return ready(script, frame, "scrollOn", numbers).moved
