"""What keys mean under the present layout. The core protocol can't tell, so this asks XKB."""

from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_ubyte, c_uint, c_ulong, c_void_p
from functools import cache
from typing import Any

from Xlib import X

from pbd.base import InputError

_CORE_KEYBOARD, _CLIENT_INFO = 0x100, 0b111
_COMPOSING, _COMPOSED, _CANCELLED = 1, 2, 3
_GROUP_SHIFT = 13

_SIGNATURES: dict[str, dict[str, tuple[Any, ...]]] = {
    "libX11.so.6": {
        "XOpenDisplay": (c_void_p, c_char_p),
        "XCloseDisplay": (c_int, c_void_p),
        "XSync": (c_int, c_void_p, c_int),
        "XkbGetMap": (c_void_p, c_void_p, c_uint, c_uint),
        "XkbFreeKeyboard": (None, c_void_p, c_uint, c_int),
        "XkbTranslateKeyCode": (
            c_int, c_void_p, c_ubyte, c_uint, POINTER(c_uint), POINTER(c_ulong),
        ),
        "XkbLockModifiers": (c_int, c_void_p, c_uint, c_uint, c_uint),
    },
    "libxkbcommon.so.0": {
        "xkb_keysym_to_utf32": (c_uint, c_uint),
        "xkb_utf32_to_keysym": (c_uint, c_uint),
        "xkb_keysym_to_upper": (c_uint, c_uint),
        "xkb_keysym_get_name": (c_int, c_uint, c_char_p, c_size_t),
        "xkb_keysym_from_name": (c_uint, c_char_p, c_int),
        "xkb_context_new": (c_void_p, c_int),
        "xkb_compose_table_new_from_locale": (c_void_p, c_void_p, c_char_p, c_int),
        "xkb_compose_state_new": (c_void_p, c_void_p, c_int),
        "xkb_compose_state_feed": (c_int, c_void_p, c_uint),
        "xkb_compose_state_get_status": (c_int, c_void_p),
        "xkb_compose_state_get_utf8": (c_int, c_void_p, c_char_p, c_size_t),
        "xkb_compose_state_unref": (None, c_void_p),
    },
}  # fmt: skip


@cache
def _functions() -> dict[str, Any]:
    functions = {}
    for file, signatures in _SIGNATURES.items():
        try:
            library = ctypes.CDLL(file)
        except OSError:
            raise InputError(
                f"{file} is missing. On Debian: sudo apt install libx11-6 libxkbcommon0"
            ) from None
        for name, (result, *arguments) in signatures.items():
            function = functions[name] = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    return functions


def _call(name: str, *arguments: object) -> Any:
    return _functions()[name](*arguments)


def text_of(keysym: int) -> str:
    character = chr(_call("xkb_keysym_to_utf32", keysym))
    return character if character >= " " and character != "\x7f" else ""


def name_of(keysym: int) -> str:
    buffer = ctypes.create_string_buffer(64)
    _call("xkb_keysym_get_name", keysym, buffer, len(buffer))
    return buffer.value.decode()


def keysym_for(key: str) -> int:
    """Of a character or of a key's name; 0 if there is none."""
    if len(key) == 1:
        return int(_call("xkb_utf32_to_keysym", ord(key)))
    return int(_call("xkb_keysym_from_name", key.encode(), 0))


class Keymap:
    def __init__(self) -> None:
        self._display = _call("XOpenDisplay", None)
        if not self._display:
            raise InputError("the X server refused the connection. Check DISPLAY and XAUTHORITY.")
        self._map = None
        self.reload()

    def reload(self) -> None:
        _call("XkbFreeKeyboard", self._map, 0, True)
        _call("XSync", self._display, True)
        self._map = _call("XkbGetMap", self._display, _CLIENT_INFO, _CORE_KEYBOARD)

    def keysym(self, code: int, state: int) -> int:
        """`state` has the modifiers and the layout group, as in a key event."""
        used, keysym = c_uint(), c_ulong()
        _call("XkbTranslateKeyCode", self._map, code, state, byref(used), byref(keysym))
        if state & X.LockMask & ~used.value:
            return int(_call("xkb_keysym_to_upper", keysym.value))
        return keysym.value

    def shortcut_keysym(self, code: int, state: int) -> int:
        """Programs match shortcuts without Shift, and by the Latin letter in any layout."""
        groups = (state >> _GROUP_SHIFT & 3, 0, 1, 2, 3)
        keysyms = [self.keysym(code, g << _GROUP_SHIFT | state & X.Mod2Mask) for g in groups]
        return next((each for each in keysyms if text_of(each).isascii()), keysyms[0])

    def set_caps_lock(self, on: bool) -> None:
        _call("XkbLockModifiers", self._display, _CORE_KEYBOARD, X.LockMask, X.LockMask * on)
        _call("XSync", self._display, True)

    def close(self) -> None:
        _call("XkbFreeKeyboard", self._map, 0, True)
        _call("XCloseDisplay", self._display)


@cache
def _compose_table() -> int | None:
    names = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next((name for name in names if "_" in name), "en_US.UTF-8")
    context = _call("xkb_context_new", 0)
    table: int | None = _call("xkb_compose_table_new_from_locale", context, locale.encode(), 0)
    return table


class Composer:
    """Follows dead keys and the Compose key."""

    def __init__(self) -> None:
        table = _compose_table()
        self._state = table and _call("xkb_compose_state_new", table, 0)

    def feed(self, keysym: int) -> str | None:
        """The text that the key completes. None if it is used up by a sequence."""
        if not self._state:
            return text_of(keysym)
        _call("xkb_compose_state_feed", self._state, keysym)
        status = _call("xkb_compose_state_get_status", self._state)
        if status == _COMPOSED:
            buffer = ctypes.create_string_buffer(256)
            _call("xkb_compose_state_get_utf8", self._state, buffer, len(buffer))
            return buffer.value.decode()
        return None if status in (_COMPOSING, _CANCELLED) else text_of(keysym)

    def close(self) -> None:
        _call("xkb_compose_state_unref", self._state or None)
