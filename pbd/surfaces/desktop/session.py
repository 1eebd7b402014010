"""Choosing the platform, or saying why this desktop can't be used."""

from __future__ import annotations

import os
import sys

from pbd.base import InputError, need
from pbd.surfaces.desktop.platform import Platform


def open_platform() -> Platform:
    if sys.platform in ("win32", "darwin"):
        need("desktop", "pynput", "xa11y")
        from pbd.surfaces.desktop.portable import Portable

        return Portable()
    session = os.environ.get("XDG_SESSION_TYPE", "").lower()
    if session == "wayland" or (os.environ.get("WAYLAND_DISPLAY") and session != "x11"):
        raise InputError(
            "this desktop is Wayland, which lets no program watch or type into the others. "
            "Log in to an X11 (Xorg) session, or use --browser for a web page."
        )
    if not os.environ.get("DISPLAY"):
        raise InputError("there is no desktop here: DISPLAY is not set. Run this on the desktop.")
    need("desktop", "Xlib", "jeepney")
    from pbd.surfaces.desktop.x11 import X11

    return X11()
