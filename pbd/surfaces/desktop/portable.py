"""The platform for Windows and macOS: pynput for input, and xa11y for windows and controls.

Both libraries also run on X11, which is the only place where this has been tested.
"""

from __future__ import annotations

import ctypes
import queue
import sys
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import xa11y
from PIL import Image
from pynput import keyboard, mouse

from pbd.base import Box, InputError
from pbd.controls.values import as_text
from pbd.surfaces.base import SurfaceError, Value
from pbd.surfaces.desktop.permissions import need_permissions
from pbd.surfaces.desktop.platform import (
    MAX_NODES,
    MAX_TEXT,
    Accessible,
    Button,
    Input,
    Platform,
    Point,
    Role,
    Wheel,
    Window,
    size_of,
)
from pbd.surfaces.desktop.portable_keys import KEY_NAMES, MODIFIER_KEYS, KeyReader

_ROLES: dict[str, Role] = {
    "text_field": "field", "text_area": "editor", "spin_button": "number", "slider": "slider",
    "check_box": "check", "switch": "check", "radio_button": "radio", "combo_box": "button",
    "button": "button", "link": "button", "tab": "button", "menu_item": "item",
    "list_item": "cell", "tree_item": "cell", "table_cell": "cell",
    "static_text": "text", "heading": "text", "scroll_bar": "scrollbar",
}  # fmt: skip
_WHEEL = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
_PER_MONITOR_DPI = 2


class Portable(Platform):
    def __init__(self) -> None:
        super().__init__()
        if sys.platform == "win32":  # Or the pointer and the screen would have different px.
            ctypes.windll.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI)
        if sys.platform == "darwin":
            need_permissions()
        if fault := self.accessibility_fault():
            raise InputError(fault)
        self._keyboard, self._mouse = keyboard.Controller(), mouse.Controller()
        self._windows: dict[int, xa11y.Element] = {}
        self._elements: dict[str, xa11y.Element] = {}
        self._listeners: list[Any] = []
        self._keys = KeyReader()
        self._held: set[str] = set()
        self._raw: queue.Queue[Callable[[int], Input] | None] = queue.Queue()

    def accessibility_fault(self) -> str:
        try:
            xa11y.App.list()
        except xa11y.XA11yError as error:
            return f"accessibility is not allowed ({error}). Grant it to this terminal."
        return ""

    def watch(self, hear: Callable[[Input], None], reserved: Iterable[str]) -> None:
        """pynput can keep all keys from programs or none, so they get the reserved ones too."""

        def forward() -> None:  # The system drops a hook that is slow, as asking for the focus is.
            while make := self._raw.get():
                hear(make(self._focused()))
                self._raw.task_done()

        threading.Thread(target=forward, name="pbd input", daemon=True).start()
        self._listeners = [
            keyboard.Listener(on_press=self._key_down, on_release=self._keys.released),
            mouse.Listener(on_click=self._clicked, on_scroll=self._scrolled),
        ]
        for listener in self._listeners:
            listener.start()
            listener.wait()

    def _key_down(self, key: Any) -> None:
        if heard := self._keys.pressed(key):
            self._put(heard)

    def _clicked(self, x: float, y: float, button: Any, down: bool) -> None:
        if button.name in ("left", "middle", "right"):
            event = Button(button.name, down, (round(x), round(y)), self._keys.modifiers, 0, 0)
            self._put(event._replace(time=time.monotonic()))

    def _scrolled(self, x: float, y: float, right: int, up: int) -> None:
        direction: Any = ("up" if up > 0 else "down") if up else "right" if right > 0 else "left"
        for _ in range(abs(up or right)):
            self._put(
                Wheel(direction, (round(x), round(y)), self._keys.modifiers, 0, time.monotonic())
            )

    def _put(self, event: Input) -> None:
        self._raw.put(lambda window: event._replace(window=window))

    def flush(self) -> None:
        time.sleep(0.03)  # pynput has no way to say that it has caught up.
        self._raw.join()

    def _focused(self) -> int:
        with suppress(xa11y.XA11yError):
            program = xa11y.App.foreground(timeout=0)
            return next((number for number, each in _windows_of(program) if each.active), 0)
        return 0

    def windows(self) -> list[Window]:
        """Their order is not known, except that the focused one is on top."""
        found, focused = [], self._focused()
        for program in xa11y.App.list():
            with suppress(xa11y.XA11yError):
                for number, element in _windows_of(program):
                    if box := _box(element):
                        self._windows[number] = element
                        window = Window(
                            number,
                            program.name,
                            element.name or "",
                            box,
                            box,
                            program.pid or 0,
                            focused=number == focused,
                            visible=not element.minimized,
                        )
                        found.append(window)
        return sorted(found, key=lambda window: not window.focused)

    def command(self, window: Window, verb: Literal["activate", "close"]) -> None:
        with suppress(xa11y.XA11yError):
            getattr(self._windows[window.id], verb)()

    def screenshot(self, box: Box) -> Image.Image:
        try:
            shot = xa11y.screenshot(region=(*box[:2], *size_of(box)))
        except xa11y.XA11yError:  # Without a picture, a position still serves.
            return Image.new("L", size_of(box))
        picture = Image.frombytes("RGBA", (shot.width, shot.height), shot.pixels)
        return picture.convert("L").resize(size_of(box))

    def nodes(self, window: Window) -> list[Accessible]:
        nodes: list[Accessible] = []
        level = [(str(window.id), "", "", self._windows[window.id])]
        try:
            while level and len(nodes) < MAX_NODES:
                inner = []
                for place, parent, row, element in level:
                    self._elements[place] = element
                    node = _node(place, parent, row, element)
                    in_bar = parent and self._elements[parent].role == "menu_bar"
                    nodes.append(replace(node, role="menu") if in_bar else node)
                    row = place if element.role == "table_row" else node.family
                    opens = node.role in ("group", "cell", "item")
                    for index, child in enumerate(element.children() if opens else ()):
                        if child.visible and _box(child):
                            inner.append((f"{place}/{index}", place, row, child))
                level = inner
        except xa11y.XA11yError:
            return []
        return nodes

    def focus(self, node: Accessible) -> None:
        with suppress(xa11y.XA11yError):
            element = self._elements[node.id]
            element.focus() if node.box else element.scroll_into_view()

    def assign(self, node: Accessible, value: Value) -> None:
        with suppress(xa11y.XA11yError):
            if node.role == "slider" and isinstance(value, int | float):
                self._elements[node.id].set_numeric_value(value)
            else:
                self._elements[node.id].set_value(as_text(value))

    def pointer(self) -> Point:
        x, y = self._mouse.position
        return round(x), round(y)

    def move(self, point: Point) -> None:
        self._mouse.position = point

    def hold(self, name: str, down: bool) -> None:
        (self._held.add if down else self._held.discard)(name)
        if name in MODIFIER_KEYS:
            self._keyboard.touch(keyboard.Key[MODIFIER_KEYS[name]], down)
        else:
            (self._mouse.press if down else self._mouse.release)(mouse.Button[name])

    def turn_wheel(self, direction: str) -> None:
        self._mouse.scroll(*_WHEEL[direction])

    def strike(self, window: Window, key: str) -> bool:
        own = next((own for own, name in KEY_NAMES.items() if name == key), key.lower())
        if len(key) > 1 and own not in keyboard.Key.__members__:
            raise SurfaceError("there is no such key.")
        if has_focus := self._focused() == window.id:
            self._keyboard.tap(key if len(key) == 1 else keyboard.Key[own])
        return has_focus

    def let_go(self) -> None:
        for name in {*self._held, *self._keys.modifiers}:
            self.hold(name, False)

    def close(self) -> None:
        for listener in self._listeners:
            listener.stop()
        self._raw.put(None)


def _windows_of(program: xa11y.App) -> Iterator[tuple[int, xa11y.Element]]:
    seen = Counter[str]()
    elements: Any = program.windows()  # Its stub takes `list` for the method of that name.
    for element in elements:
        seen[name := element.stable_id or element.role] += 1
        yield zlib.crc32(f"{program.pid} {name} {seen[name]}".encode()), element


def _box(element: xa11y.Element) -> Box | None:
    area = element.bounds
    if area is None or min(area.width, area.height) <= 1:
        return None
    return area.x, area.y, area.x + area.width, area.y + area.height


def _node(place: str, parent: str, row: str, element: xa11y.Element) -> Accessible:
    role, name = _ROLES.get(element.role, "group"), element.name or ""
    value: Value = name if role in ("text", "cell") else None
    if role in ("field", "editor", "number") and len(element.value or "") <= MAX_TEXT:
        role = "secret" if _is_password(element) else role
        value = element.value or (None if role == "secret" else "")  # Windows tells no dots.
    elif role in ("check", "radio"):
        value = element.checked == "on"
    elif role == "slider":
        value = element.numeric_value
    family = parent if role == "radio" else row or (place if role == "cell" else "")
    box, is_focused = _box(element), element.focused
    return Accessible(
        place, role, name, box, value, parent, is_focused, element.enabled, family=family
    )


def _is_password(element: xa11y.Element) -> bool:
    """xa11y calls it a text field, and only the system's own words tell."""
    words = (key if fact is True else str(fact) for key, fact in element.raw.items())
    return any("password" in word.lower() or "secure" in word.lower() for word in words)
