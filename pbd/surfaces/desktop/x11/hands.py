"""Input through the XTEST extension, which programs can't tell from a person's."""

from __future__ import annotations

import time
from collections.abc import Iterable

from Xlib import X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from pbd.base import InputError
from pbd.surfaces.base import SurfaceError
from pbd.surfaces.desktop.platform import Point
from pbd.surfaces.desktop.x11.keymap import Keymap, keysym_for, text_of
from pbd.surfaces.desktop.x11.tap import BUTTONS, WHEEL
from pbd.surfaces.desktop.x11.windows import Windows

_BUTTON_NUMBERS: dict[str, int] = {name: number for number, name in BUTTONS.items()}
_WHEEL_NUMBERS: dict[str, int] = {name: number for number, name in WHEEL.items()}
_MODIFIER_ROWS = {
    "Shift": X.ShiftMapIndex, "Ctrl": X.ControlMapIndex,
    "Alt": X.Mod1MapIndex, "Super": X.Mod4MapIndex,
}  # fmt: skip
_GROUP_AND_NUM_LOCK = 0x6000 | X.Mod2Mask
_READING_TIME = 0.25
"""A program looks a key up when it gets to it, so a borrowed key must keep its meaning a while."""


class Hands:
    def __init__(self, display: Display) -> None:
        self._display, self._root = display, display.screen().root
        self._windows, self._keymap = Windows(display), Keymap()
        info = display.display.info
        self._codes = range(info.min_keycode, info.max_keycode + 1)
        self._borrowed: dict[int, int] = {}
        self._last_borrowed = 0.0
        self._caps_was_on = False

    def reserve(self, names: Iterable[str]) -> None:
        for name in names:
            code = self._display.keysym_to_keycode(keysym_for(name))
            if not code:
                raise InputError(f"the keyboard has no key called {name!r}. Name another, as F7.")
            # One by one, as a grab for any modifiers fails if the window manager has one of them.
            for modifiers in range(256):
                self._root.grab_key(code, modifiers, False, X.GrabModeAsync, X.GrabModeAsync)
        self._display.sync()

    def move(self, point: Point) -> None:
        fake_input(self._display, X.MotionNotify, x=point[0], y=point[1])
        self._display.sync()

    def hold(self, name: str, down: bool) -> None:
        if name in _BUTTON_NUMBERS:
            self._button(_BUTTON_NUMBERS[name], down)
        else:
            self._key(self._modifier(name), down)
        self._display.sync()

    def turn_wheel(self, direction: str) -> None:
        for down in (True, False):
            self._button(_WHEEL_NUMBERS[direction], down)
        self._display.sync()

    def strike(self, window: int, key: str) -> bool:
        if not (keysym := keysym_for(key)):
            raise SurfaceError("there is no such key.")
        codes = self._codes_for(keysym)
        self._display.grab_server()  # The focus can't move between the check and the key.
        try:
            if self._windows.focused() != window:
                return False
            for code in codes:
                self._key(code, True)
            for code in reversed(codes):
                self._key(code, False)
            return True
        finally:
            self._display.ungrab_server()
            self._display.sync()

    def let_go(self) -> None:
        down = self._display.query_keymap()
        for code in self._codes:
            if down[code // 8] >> code % 8 & 1:
                self._key(code, False)
        mask = self._root.query_pointer().mask
        for number in BUTTONS:
            if mask & X.Button1Mask << number - 1:
                self._button(number, False)
        self._display.sync()
        if self._caps_was_on:
            self._keymap.set_caps_lock(True)
            self._caps_was_on = False

    def close(self) -> None:
        self._give_back()
        self._keymap.close()

    def _key(self, code: int, down: bool) -> None:
        fake_input(self._display, X.KeyPress if down else X.KeyRelease, code)

    def _button(self, number: int, down: bool) -> None:
        # A left-handed mouse swaps the buttons after they are pressed.
        physical = self._display.get_pointer_mapping().index(number) + 1
        fake_input(self._display, X.ButtonPress if down else X.ButtonRelease, physical)

    def _modifier(self, name: str) -> int:
        return int(self._display.get_modifier_mapping()[_MODIFIER_ROWS[name]][0])

    def _codes_for(self, keysym: int) -> list[int]:
        """The keys to press together. What the layout lacks is put on a spare key."""
        mask = self._root.query_pointer().mask
        if mask & X.LockMask:
            self._caps_was_on = True
            self._keymap.set_caps_lock(False)
        state = mask & _GROUP_AND_NUM_LOCK
        self._keymap.reload()
        if keysym not in self._borrowed:
            for shift in (0, X.ShiftMask):
                for code in self._codes:
                    if self._keymap.keysym(code, state | shift) == keysym:
                        return [self._modifier("Shift"), code] if shift else [code]
            self._borrow(keysym)
        self._last_borrowed = time.monotonic()
        return [self._borrowed[keysym]]

    def _borrow(self, keysym: int) -> None:
        if not (spare := self._spare()):
            self._give_back()
            spare = self._spare()
        if not spare:
            raise SurfaceError("the keyboard layout has no spare key to type this with.")
        self._borrowed[keysym] = spare[-1]
        self._display.change_keyboard_mapping(spare[-1], [(keysym, keysym)])
        self._display.sync()

    def _spare(self) -> list[int]:
        """Keys with no meaning, and those that a run was killed before giving back."""
        rows = self._display.get_keyboard_mapping(self._codes[0], len(self._codes))
        return [
            code
            for code, row in zip(self._codes, rows, strict=True)
            if code not in self._borrowed.values()
            and code > self._codes[0]
            and (not any(row) or (row[0] == row[1] and not text_of(row[0]).isascii()))
        ]

    def _give_back(self) -> None:
        time.sleep(max(0, self._last_borrowed + _READING_TIME - time.monotonic()))
        for code in self._borrowed.values():
            self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
        self._borrowed.clear()
        self._display.sync()
