"""Widgets that take only real keys or a real mouse: masks, editors, sliders and boards."""

from __future__ import annotations

import re

from playwright.sync_api import Frame

from pbd.controls.meanings import letters
from pbd.controls.values import RICH_MARKS, as_text, number_in
from pbd.surfaces.base import NotReady, SurfaceError, Untouched
from pbd.surfaces.browser.aiming import ready
from pbd.surfaces.browser.messages import Point
from pbd.surfaces.browser.script import Script

_MAX_KEYS, _HALVINGS = 200, 14
_DRAG_STEPS, _SORTING_STAGES, _DRAG_PAUSE_MS = 6, 8, 60


def _held(script: Script, frame: Frame) -> str:
    return as_text(ready(script, frame, "held").held)


def type_keys(script: Script, frame: Frame, text: str) -> None:
    """Into the field that has the focus. A mask may want its own marks left out."""
    keyboard = frame.page.keyboard
    for keys in dict.fromkeys([text, "".join(filter(str.isalnum, text))]):
        keyboard.press("ControlOrMeta+a")
        for _ in range(_MAX_KEYS):
            before = _held(script, frame)
            keyboard.press("Backspace")
            if _held(script, frame) in ("", before):
                break
        keyboard.type(keys.replace("\n", " ").replace("\r", " "))
        if letters(text) in letters(_held(script, frame)):
            return
    if not _held(script, frame):  # The page swallows all keys, and is no mask.
        keyboard.insert_text(text)


def write_formatted(script: Script, frame: Frame, text: str) -> None:
    keyboard = frame.page.keyboard
    script.aimed(frame).focus()
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Delete")
    # A style that is switched with no text to follow would leave a trace in some editors.
    due: set[str] = set()
    for piece in filter(None, re.split(f"([\n{''.join(RICH_MARKS)}])", text)):
        if piece in RICH_MARKS:
            due ^= {piece}
        elif piece == "\n":
            keyboard.press("Enter")
        else:
            while due:
                keyboard.press(f"ControlOrMeta+{RICH_MARKS[due.pop()]}")
            keyboard.insert_text(piece)


def _on_page(script: Script, frame: Frame, *points: Point | None) -> list[tuple[float, float]]:
    """Points in the element that was made ready. None is its middle."""
    if not (box := script.aimed(frame).bounding_box()):
        raise NotReady("it is hidden")
    middle = Point(x=box["width"] / 2, y=box["height"] / 2)
    return [(box["x"] + (p or middle)["x"], box["y"] + (p or middle)["y"]) for p in points]


def slide(script: Script, frame: Frame, track: tuple[Point, Point], wanted: float) -> None:
    """Search along the track with the mouse, and go the rest of the way with the arrow keys."""

    def excess() -> float:
        return (number_in(_held(script, frame)) or 0) - wanted

    mouse = frame.page.mouse
    knob, low, high = _on_page(script, frame, None, *track)
    mouse.move(*knob)
    mouse.down()
    try:
        for _ in range(_HALVINGS):
            middle = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
            mouse.move(*middle)
            frame.page.wait_for_timeout(20)
            if not (over := excess()):
                break
            low, high = (low, middle) if over > 0 else (middle, high)
    finally:
        mouse.up()
    for _ in range(_MAX_KEYS):
        if not (over := excess()):
            return
        script.aimed(frame).press("ArrowLeft" if over > 0 else "ArrowRight")
        if abs(excess()) >= abs(over):
            break
    raise Untouched(f"the slider does not go to {as_text(wanted)}")


def drag(script: Script, frame: Frame, source: int, goal: int, moved_text: str | None) -> None:
    """With `moved_text`, it goes into the box under the goal, which must then show that text."""
    page = frame.page
    (start,) = _on_page(script, frame, ready(script, frame, "aim", source).position)
    page.mouse.move(*start)
    page.mouse.down()
    try:
        page.mouse.move(start[0] + 8, start[1] + 8, steps=2)
        # The goal may shift as the page makes room, and some pages look only now and then.
        for nudge in (0, -2):
            position = ready(script, frame, "aimDrop", goal, moved_text is not None).position
            ((x, y),) = _on_page(script, frame, position)
            page.mouse.move(x + nudge, y + nudge, steps=_DRAG_STEPS)
            page.wait_for_timeout(_DRAG_PAUSE_MS)
    except SurfaceError:
        page.mouse.move(*start)
        raise
    finally:
        page.mouse.up()
    if moved_text is not None:
        page.wait_for_timeout(_DRAG_PAUSE_MS)
        ready(script, frame, "checkDrop", goal, moved_text)


def reorder(script: Script, frame: Frame, source: int, goal: int) -> None:
    """Drag an item along its own list, until it has the place that the goal had."""
    page = frame.page
    (start,) = _on_page(script, frame, ready(script, frame, "aim", source).position)
    if not (way := ready(script, frame, "aimSort", source, goal).position):
        return  # It is there already.
    page.mouse.move(*start)
    page.mouse.down()
    try:
        # In stages, as a list makes room for one item at a time.
        for stage in range(1, _SORTING_STAGES + 1):
            share = stage / _SORTING_STAGES
            page.mouse.move(start[0] + share * way["x"], start[1] + share * way["y"], steps=2)
            page.wait_for_timeout(_DRAG_PAUSE_MS)
    finally:
        page.mouse.up()
    page.wait_for_timeout(_DRAG_PAUSE_MS)
    ready(script, frame, "checkSort")
