"""The things that a person demonstrates on. A macro's surface is one module, and an entry here."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from importlib import import_module
from types import ModuleType
from typing import Any, cast

from layout import InputError
from pbd.surfaces.base import Surface

SURFACES = {name: f"pbd.surfaces.{name}" for name in ("browser", "desktop", "form")}
"""Modules with `opened(address)`, and perhaps `stand_in(address)`. Imported on first use."""


def __getattr__(name: str) -> ModuleType:
    """So that `pbd.surfaces.browser` is there after `import pbd`, at no cost until it is used."""
    if name not in SURFACES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(SURFACES[name])


def opened(address: Mapping[str, Any]) -> AbstractContextManager[Surface]:
    """The surface at an address that `Surface.address` gave."""
    return cast(AbstractContextManager[Surface], _module(address).opened(address))


def stand_in(address: Mapping[str, Any]) -> Surface | None:
    """A copy of it on which actions have no effect in the world, if there can be one."""
    return cast(Surface | None, getattr(_module(address), "stand_in", lambda _: None)(address))


def has_window(address: Mapping[str, Any]) -> bool:
    """Whether the person can act on it while a macro runs."""
    is_visible = getattr(_module(address), "is_visible", lambda: address["surface"] != "form")
    return bool(is_visible())


def hint(address: Mapping[str, Any]) -> str:
    """What a person should know while a macro runs on it, such as how to stop it."""
    return str(getattr(_module(address), "hint", lambda: "")())


def _module(address: Mapping[str, Any]) -> ModuleType:
    if address.get("surface") not in SURFACES:
        raise InputError("this macro was recorded on a surface that only its own program can open.")
    return import_module(SURFACES[address["surface"]])
