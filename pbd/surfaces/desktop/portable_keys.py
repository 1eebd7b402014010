"""From the keys that pynput reports on Windows and macOS, to keys as X11 names them."""

from __future__ import annotations

import ctypes
import sys
import time
from typing import Any

from pbd.surfaces.desktop.platform import MODIFIERS, Key

_IS_MAC = sys.platform == "darwin"
# A Mac's shortcuts are on Command, so that key is recorded as Ctrl.
MODIFIER_KEYS = {"Ctrl": "cmd" if _IS_MAC else "ctrl", "Super": "ctrl" if _IS_MAC else "cmd"}
MODIFIER_KEYS |= {"Alt": "alt", "Shift": "shift"}
KEY_NAMES = {"enter": "Return", "esc": "Escape", "backspace": "BackSpace", "space": "space"}
KEY_NAMES |= {"page_up": "Prior", "page_down": "Next"}

_VK_SHIFT, _VK_CONTROL, _VK_ALT, _VK_CAPITAL, _VK_NUMLOCK = 0x10, 0x11, 0x12, 0x14, 0x90
_DOWN, _TOGGLED = 0x80, 0x01
_KEEP_DEAD_KEYS = 0b100


class KeyReader:
    def __init__(self) -> None:
        self._down: set[str] = set()
        self._has_caps_lock = False
        if sys.platform == "win32":
            self._has_caps_lock = bool(ctypes.windll.user32.GetKeyState(_VK_CAPITAL) & _TOGGLED)

    @property
    def modifiers(self) -> tuple[str, ...]:
        if "alt_gr" in self._down:  # Windows sends Ctrl and Alt along with it.
            return ()
        down = {name.partition("_")[0] for name in self._down}
        return tuple(name for name in MODIFIERS if MODIFIER_KEYS[name] in down)

    def pressed(self, key: Any) -> Key | None:
        """None for a modifier. Its window is left for the caller to fill in."""
        own = getattr(key, "name", "")
        if own.partition("_")[0] in (*MODIFIER_KEYS.values(), "caps", "num"):
            self._has_caps_lock ^= own == "caps_lock" and own not in self._down
            self._down.add(own)
            return None
        modifiers = self.modifiers
        is_shortcut = bool(set(modifiers) - {"Shift", *["Alt"] * _IS_MAC})
        text = " " if own == "space" else "" if own else self._character(key, is_shortcut)
        name = KEY_NAMES.get(own, own.title()) or text
        if _IS_MAC and name == "Tab" and "Ctrl" in modifiers:
            modifiers = ("Super",)
        text = "" if is_shortcut else text
        return Key(name, text, modifiers, 0, time.monotonic()) if name else None

    def released(self, key: Any) -> None:
        self._down.discard(getattr(key, "name", ""))

    def _character(self, key: Any, is_shortcut: bool) -> str:
        """On Windows, pynput has none for the keypad or after Ctrl, and ignores Caps Lock."""
        reported = getattr(key, "char", None) or ""
        if sys.platform == "win32" and key.vk:
            state = (ctypes.c_ubyte * 256)()
            state[_VK_NUMLOCK] = _TOGGLED  # Without it, the keypad would have sent arrows.
            if not is_shortcut:
                state[_VK_SHIFT] = _DOWN * any(name.startswith("shift") for name in self._down)
                state[_VK_CONTROL] = state[_VK_ALT] = _DOWN * ("alt_gr" in self._down)
                state[_VK_CAPITAL] = _TOGGLED * self._has_caps_lock
            user, text = ctypes.WinDLL("user32"), ctypes.create_unicode_buffer(8)
            user.GetForegroundWindow.restype = user.GetKeyboardLayout.restype = ctypes.c_void_p
            thread = user.GetWindowThreadProcessId(
                ctypes.c_void_p(user.GetForegroundWindow()), None
            )
            layout = ctypes.c_void_p(user.GetKeyboardLayout(thread))
            count = user.ToUnicodeEx(key.vk, 0, state, text, len(text), _KEEP_DEAD_KEYS, layout)
            return text.value[:count] if count > 0 else reported
        return reported
