"""All of the server's input as one ordered stream, through the RECORD extension."""

from __future__ import annotations

import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from Xlib import X
from Xlib.display import Display
from Xlib.error import ConnectionClosedError
from Xlib.ext import record

from pbd.surfaces.base import SurfaceError
from pbd.surfaces.desktop.platform import Button, Input, Key, Point, Wheel
from pbd.surfaces.desktop.x11 import keymap
from pbd.surfaces.desktop.x11.windows import Windows, connect

BUTTONS: dict[int, Literal["left", "middle", "right"]] = {1: "left", 2: "middle", 3: "right"}
WHEEL: dict[int, Literal["up", "down", "left", "right"]] = {
    4: "up", 5: "down", 6: "left", 7: "right",
}  # fmt: skip

_MASKS = {"Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Super": X.Mod4Mask, "Shift": X.ShiftMask}
_CHANGE_KEYBOARD_MAPPING, _NO_OPERATION = 100, 127
_EVENT = struct.Struct("=BBH4x4x4x4xhh4xH2x")
_FOCUS = struct.Struct("=xBxxIB")
_SILENT = ("Shift", "Control", "Alt", "Super", "Meta", "Hyper", "Caps", "Num", "Mode_", "NoSymbol")
_NOTHING = {
    "core_requests": (0, 0), "core_replies": (0, 0), "delivered_events": (0, 0),
    "ext_requests": (0, 0, 0, 0), "ext_replies": (0, 0, 0, 0), "device_events": (0, 0),
    "errors": (0, 0), "client_started": False, "client_died": False,
}  # fmt: skip


class Tap:
    """Changes of focus and of the keymap are in the stream too.

    So a key is given to the right window and letter even if it is read late.
    """

    def __init__(self, control: Display, hear: Callable[[Input], None]) -> None:
        self._control, self._hear = control, hear
        self._stream, self._queries = connect(), connect()
        self._windows = Windows(self._queries)
        self._keymap, self._composer = keymap.Keymap(), keymap.Composer()
        self._focus = self._windows.focused()
        self._remapped: dict[int, tuple[int, ...]] = {}
        self._reached = threading.Event()
        wanted: list[Any] = [
            _NOTHING | {"device_events": (X.KeyPress, X.ButtonRelease)},
            _NOTHING | {"delivered_events": (X.FocusIn, X.FocusOut)},
            _NOTHING | {"core_requests": (_CHANGE_KEYBOARD_MAPPING, _CHANGE_KEYBOARD_MAPPING)},
            _NOTHING | {"core_requests": (_NO_OPERATION, _NO_OPERATION)},
        ]
        self._context = control.record_create_context(0, [record.AllClients], wanted)
        control.sync()
        self._thread = threading.Thread(target=self._run, name="pbd input", daemon=True)
        self._thread.start()
        self._await_mark()

    def flush(self) -> None:
        self._reached.clear()
        self._control.no_operation()
        self._await_mark()

    def _await_mark(self) -> None:
        for _ in range(1000):
            self._control.sync()  # The server holds the stream back until it has other output.
            if self._reached.wait(0.02):
                return
        raise SurfaceError("the X server has stopped reporting input.")

    def close(self) -> None:
        self._control.record_disable_context(self._context)
        self._control.sync()
        self._thread.join()
        self._control.record_free_context(self._context)
        for resource in (self._stream, self._queries, self._keymap, self._composer):
            resource.close()

    def _run(self) -> None:
        with suppress(ConnectionClosedError):
            self._stream.record_enable_context(self._context, self._receive)

    def _receive(self, reply: Any) -> None:
        data = bytes(reply.data)
        if reply.category == record.StartOfData:
            self._reached.set()
        elif reply.category == record.FromServer:
            for start in range(0, len(data), _EVENT.size):
                self._event(data[start : start + _EVENT.size])
        elif reply.category == record.FromClient and not reply.client_swapped:
            while data:
                length = 4 * struct.unpack_from("=H", data, 2)[0] or len(data)
                self._request(data[:length], reply.id_base)
                data = data[length:]

    def _request(self, data: bytes, client: int) -> None:
        if data[0] == _NO_OPERATION:
            if client == self._control.display.info.resource_id_base:
                self._reached.set()
        elif data[1] == 1:  # On-screen keyboards and password managers borrow a key for a moment.
            self._remapped[data[4]] = struct.unpack_from(f"={data[5]}I", data, 8)

    def _event(self, data: bytes) -> None:
        kind, detail, _, x, y, state = _EVENT.unpack(data)
        if kind in (X.FocusIn, X.FocusOut):
            self._focus_changed(kind == X.FocusIn, *_FOCUS.unpack_from(data))
        elif kind == X.KeyPress:
            self._key(detail, state)
        elif kind in (X.ButtonPress, X.ButtonRelease):
            self._button(detail, kind == X.ButtonPress, (x, y), state)

    def _focus_changed(self, gained: bool, detail: int, window: int, mode: int) -> None:
        if mode in (X.NotifyGrab, X.NotifyUngrab) or detail >= X.NotifyPointer:
            return
        client = self._windows.client_of(window)
        if gained and client:
            self._focus = client
        elif not gained and detail != X.NotifyInferior and client in (self._focus, 0):
            self._focus = 0

    def _button(self, number: int, down: bool, point: Point, state: int) -> None:
        facts = point, _modifiers(state), self._focus or self._windows.focused(), time.monotonic()
        if number in BUTTONS:
            self._hear(Button(BUTTONS[number], down, *facts))
        elif number in WHEEL and down:
            self._hear(Wheel(WHEEL[number], *facts))

    def _key(self, code: int, state: int) -> None:
        self._keymap.reload()
        modifiers = _modifiers(state)
        is_shortcut = bool(set(modifiers) - {"Shift"})
        keysym = (self._keymap.shortcut_keysym if is_shortcut else self._keymap.keysym)(code, state)
        if levels := [each for each in self._remapped.get(code, ()) if each]:
            keysym = levels[-1] if "Shift" in modifiers else levels[0]
        name = keymap.name_of(keysym).replace("ISO_Left_Tab", "Tab").replace("KP_Enter", "Return")
        if name.startswith((*_SILENT, "ISO_")):
            return
        text = "" if is_shortcut else self._composer.feed(keysym)
        if text is not None:
            window = self._focus or self._windows.focused()
            self._hear(Key(name, text, modifiers, window, time.monotonic()))


def _modifiers(state: int) -> tuple[str, ...]:
    return tuple(name for name, mask in _MASKS.items() if state & mask)
