"""The platform for X11.

It uses python-xlib itself, as pynput does. pynput's own listeners would give keys and clicks in two
unordered streams, and the wrong letter under Caps Lock, AltGr or a second layout.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Literal

from PIL import Image
from Xlib import X
from Xlib.error import DisplayError

from pbd.base import Box, InputError
from pbd.surfaces.base import Value
from pbd.surfaces.desktop.platform import (
    Accessible,
    Input,
    Platform,
    Point,
    Window,
    overlap,
    size_of,
)
from pbd.surfaces.desktop.x11.atspi import Atspi
from pbd.surfaces.desktop.x11.bus import Bus
from pbd.surfaces.desktop.x11.hands import Hands
from pbd.surfaces.desktop.x11.tap import Tap
from pbd.surfaces.desktop.x11.windows import Windows, connect


class X11(Platform):
    def __init__(self) -> None:
        super().__init__()
        try:
            self._display = connect()
        except (DisplayError, OSError):
            raise InputError(
                "the display that DISPLAY names does not answer. Run this on the desktop itself."
            ) from None
        self._windows = Windows(self._display)
        try:
            self._check()
            self._hands = Hands(self._display)
        except InputError:
            self._display.close()
            raise
        self._bus = Bus.of_session(self.echoes)
        self._atspi = Atspi(self._bus) if self._bus else None
        self._tap: Tap | None = None

    def _check(self) -> None:
        if self._display.has_extension("XWAYLAND"):
            raise InputError(
                "this display is Xwayland, which hides most windows and input from other "
                "programs. Log in to an X11 (Xorg) session."
            )
        for extension in ("RECORD", "XTEST"):
            if not self._display.has_extension(extension):
                raise InputError(f"the X server lacks {extension}. Enable that extension.")
        if not self._windows.are_managed:
            raise InputError("the display has no window manager. Start one, such as openbox.")

    def accessibility_fault(self) -> str:
        if self._atspi is None:
            return "there is no accessibility bus. Install at-spi2-core and dbus, and log in again."
        if os.environ.get("NO_AT_BRIDGE") == "1" or os.environ.get("GTK_A11Y") == "none":
            return (
                "NO_AT_BRIDGE or GTK_A11Y turns it off. Unset that, and start the programs again."
            )
        return ""

    def watch(self, hear: Callable[[Input], None], reserved: Iterable[str]) -> None:
        self._hands.reserve(reserved)
        self._tap = Tap(self._display, hear)
        if self._bus:
            self._bus.hear_echoes()

    def flush(self) -> None:
        if self._tap:
            self._tap.flush()

    def windows(self) -> list[Window]:
        return self._windows.all()

    def command(self, window: Window, verb: Literal["activate", "close"]) -> None:
        (self._windows.activate if verb == "activate" else self._windows.close)(window)

    def screenshot(self, box: Box) -> Image.Image:
        root, picture = self._display.screen().root, Image.new("L", size_of(box))
        screen = root.get_geometry()
        if shown := overlap(box, (0, 0, screen.width, screen.height)):
            size = size_of(shown)
            pixels = root.get_image(*shown[:2], *size, X.ZPixmap, 0xFFFFFFFF).data
            layout = "BGRX" if len(pixels) == 4 * size[0] * size[1] else "BGR;16"
            part = Image.frombytes("RGB", size, pixels, "raw", layout, len(pixels) // size[1])
            picture.paste(part, (shown[0] - box[0], shown[1] - box[1]))
        return picture

    def nodes(self, window: Window) -> list[Accessible]:
        return self._atspi.nodes(window, self._windows.shadow(window)) if self._atspi else []

    def collect_echoes(self, window: Window) -> bool:
        return bool(self._atspi and self._atspi.collect_echoes(window))

    def focus(self, node: Accessible) -> None:
        if self._atspi:
            self._atspi.focus(node)

    def assign(self, node: Accessible, value: Value) -> None:
        if self._atspi:
            self._atspi.assign(node, value)

    def clipboards(self) -> list[str]:
        return [self._windows.selection(name) for name in ("CLIPBOARD", "PRIMARY")]

    def pointer(self) -> Point:
        place = self._display.screen().root.query_pointer()
        return place.root_x, place.root_y

    def move(self, point: Point) -> None:
        self._hands.move(point)

    def hold(self, name: str, down: bool) -> None:
        self._hands.hold(name, down)

    def turn_wheel(self, direction: str) -> None:
        self._hands.turn_wheel(direction)

    def strike(self, window: Window, key: str) -> bool:
        return self._hands.strike(window.id, key)

    def let_go(self) -> None:
        self._hands.let_go()

    def close(self) -> None:
        for resource in (self._tap, self._hands, self._bus, self._display):
            if resource:
                resource.close()
