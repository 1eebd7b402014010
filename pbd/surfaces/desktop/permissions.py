"""What macOS must allow. Without it, pynput says that it listens and then hears nothing."""

from __future__ import annotations

import ctypes

from pbd.base import InputError

_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_SETTINGS = {"ListenEvent": "Input Monitoring", "ScreenCapture": "Screen Recording"}


def need_permissions() -> None:
    graphics, lacking = ctypes.CDLL(_CORE_GRAPHICS), []
    for access, setting in _SETTINGS.items():
        is_allowed = graphics[f"CGPreflight{access}Access"]
        is_allowed.restype = ctypes.c_bool
        if not is_allowed():
            graphics[f"CGRequest{access}Access"]()  # This puts the terminal in the setting's list.
            lacking.append(setting)
    if lacking:
        raise InputError(
            f"macOS does not allow this terminal {' or '.join(lacking)}. Turn that on in "
            "System Settings, Privacy & Security, and start the terminal again."
        )
