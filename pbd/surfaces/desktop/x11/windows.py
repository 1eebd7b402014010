"""Top-level windows, as EWMH window managers describe them."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError
from Xlib.protocol.event import ClientMessage

from pbd.base import Box
from pbd.surfaces.desktop.platform import Window, size_of

_POPUPS = ("MENU", "POPUP_MENU", "DROPDOWN_MENU", "COMBO")
_PASSING = ("TOOLTIP", "NOTIFICATION", "DND")
_FROM_A_PAGER = 2
"""Window managers do not take such a request for focus stealing."""


class Windows:
    def __init__(self, display: Display) -> None:
        self._display, self._root = display, display.screen().root

    def _window(self, number: int) -> Any:
        return self._display.create_resource_object("window", number)

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType, 256)
        return found.value if found else ()

    def _has(self, atoms: Any, prefix: str, *names: str) -> bool:
        return any(self._display.get_atom(prefix + name) in atoms for name in names)

    @property
    def are_managed(self) -> bool:
        return bool(self._property(self._root, "_NET_SUPPORTING_WM_CHECK"))

    def client_of(self, number: int) -> int:
        """The program's top-level window that this one is part of, or 0."""
        with suppress(XError):
            window = self._window(number)
            while window and window != self._root:
                if self._property(window, "WM_STATE"):
                    return int(window.id)
                window = window.query_tree().parent
        return 0

    def focused(self) -> int:
        focus = self._display.get_input_focus().focus
        return 0 if isinstance(focus, int) else self.client_of(focus.id)

    def all(self) -> list[Window]:
        stack = list(self._property(self._root, "_NET_CLIENT_LIST_STACKING"))[::-1]
        focused, windows, blocked = self.focused(), self._unmanaged(), set()
        for number in stack:
            with suppress(XError):  # Any of them may close at any moment.
                window = self._window(number)
                windows.append(self._described(window, number == focused))
                if self._has(self._property(window, "_NET_WM_STATE"), "_NET_WM_STATE_", "MODAL"):
                    blocked.update(self._property(window, "WM_TRANSIENT_FOR"))
        while self._display.pending_events():
            self._display.next_event()
        return [replace(each, blocked=each.id in blocked) for each in windows]

    def _described(self, window: Any, focused: bool) -> Window:
        # The recorder learns of the focus from events, and only those that someone wants are sent.
        window.change_attributes(event_mask=X.FocusChangeMask)
        box = self._box(window)
        left, right, top, bottom = self._property(window, "_NET_FRAME_EXTENTS") or (0, 0, 0, 0)
        title = self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME")
        types = self._property(window, "_NET_WM_WINDOW_TYPE")
        return Window(
            window.id,
            (window.get_wm_class() or ("", ""))[1] or "Unnamed program",
            bytes(title).decode(errors="replace"),
            box,
            (box[0] - left, box[1] - top, box[2] + right, box[3] + bottom),
            next(iter(self._property(window, "_NET_WM_PID")), 0),
            "shell" if self._has(types, "_NET_WM_WINDOW_TYPE_", "DOCK", "DESKTOP") else "normal",
            focused,
            window.get_attributes().map_state == X.IsViewable,
        )

    def _unmanaged(self) -> list[Window]:
        """Menus and lock screens, which lie above all windows that are managed."""
        found: list[Window] = []
        screen = size_of(self._box(self._root))
        for window in reversed(self._root.query_tree().children):
            with suppress(XError):
                facts = window.get_attributes()
                if facts.map_state != X.IsViewable or facts.win_class == X.InputOnly:
                    continue
                if not facts.override_redirect:
                    break
                box, types = self._box(window), self._property(window, "_NET_WM_WINDOW_TYPE")
                if min(size_of(box)) <= 1 or self._has(types, "_NET_WM_WINDOW_TYPE_", *_PASSING):
                    continue
                if self._has(types, "_NET_WM_WINDOW_TYPE_", *_POPUPS):
                    found.append(Window(window.id, "", "", box, box, kind="popup"))
                elif size_of(box) == screen:
                    found.append(Window(window.id, "", "", box, box, kind="shell"))
        return found

    def _box(self, window: Any) -> Box:
        size, place = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return place.x, place.y, place.x + size.width, place.y + size.height

    def shadow(self, window: Window) -> tuple[int, int]:
        """The left and top margins of a window that draws its own shadow."""
        with suppress(XError, ValueError):
            left, _, top, _ = self._property(self._window(window.id), "_GTK_FRAME_EXTENTS")
            return left, top
        return 0, 0

    def selection(self, name: str) -> str:
        """The start of a clipboard's text, or nothing if its owner is slow to give it."""
        atom, inbox = self._display.get_atom, self._root.create_window(0, 0, 1, 1, 0, 0)
        inbox.convert_selection(atom(name), atom("UTF8_STRING"), atom(name), X.CurrentTime)
        deadline, text = time.monotonic() + 1, b""
        while self._display.get_selection_owner(atom(name)) and time.monotonic() < deadline:
            if text := self._property(inbox, name):
                break
            time.sleep(0.02)
        inbox.destroy()
        return text.decode(errors="replace") if isinstance(text, bytes) else ""

    def activate(self, window: Window) -> None:
        self._tell_manager(window, "_NET_ACTIVE_WINDOW", _FROM_A_PAGER, X.CurrentTime)

    def close(self, window: Window) -> None:
        self._tell_manager(window, "_NET_CLOSE_WINDOW", X.CurrentTime, _FROM_A_PAGER)

    def _tell_manager(self, window: Window, message: str, first: int, second: int) -> None:
        event = ClientMessage(
            window=window.id,
            client_type=self._display.get_atom(message),
            data=(32, [first, second, 0, 0, 0]),
        )
        self._root.send_event(event, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()


def connect() -> Display:
    display = Display()
    # Requests without a reply fail only for windows that have closed, and keys that are taken.
    display.set_error_handler(lambda *_: None)
    return display
