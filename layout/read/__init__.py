"""Design files. A format is one module, and one entry in READERS."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from layout.design import Design
from layout.errors import InputError, blaming
from layout.files import read_bytes
from layout.read import design_json, uiautomator, web

READERS: dict[str, Callable[[bytes, float | None], Design]] = {
    ".json": design_json.read,
    ".xml": uiautomator.read,
    ".uix": uiautomator.read,
}


def load(path: str | PathLike[str], *, density: float | None = None) -> Design:
    """Read a design. `density`, in px per dp, overrides what the file states or suggests."""
    with blaming(path):
        data = read_bytes(Path(path))
        if Path(path).suffix.lower() in (".html", ".htm"):
            return web.read(Path(path))
        reader = READERS.get(Path(path).suffix.lower())
        if reader is None:
            raise InputError(
                "its format is not known from its name. Give a design (.json), or a uiautomator "
                "or Appium dump (.xml, .uix)."
            )
        return reader(data, density)
