"""The things that a person demonstrates on. A macro's surface is one module, and an entry here.

The module has `address_of(place)` and `opened(address)`. It may also have `stand_in(address)`,
`is_visible()`, `need_window()` and `hint()`, which the functions below explain.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

if TYPE_CHECKING:  # `pbd record --help` reads the entries, and must not wait for any import.
    from pbd.surfaces.base import Surface

Address = Mapping[str, Any]


class SurfaceKind(NamedTuple):
    module: str
    where: str
    """What completes “Demonstrate …”, on the home screen and for its option of `pbd record`."""
    place: str = ""
    """What that option takes, if anything."""


SURFACES = {
    "browser": SurfaceKind("pbd.surfaces.browser", "in a browser", "URL"),
    "desktop": SurfaceKind("pbd.surfaces.desktop", "in desktop programs"),
    "form": SurfaceKind("pbd.surfaces.form", "on a form, from a .toml file", "FILE"),
}


def __getattr__(name: str) -> ModuleType:
    """So that `pbd.surfaces.browser` is there after `import pbd`, at no cost until it is used."""
    if name not in SURFACES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(SURFACES[name].module)


def address_of(name: str, place: str = "") -> Address:
    """The address of a place as a person gives it."""
    return cast(Address, _module({"surface": name}).address_of(place))


def opened(address: Address) -> AbstractContextManager[Surface]:
    """The surface at an address that `Surface.address` gave."""
    return cast("AbstractContextManager[Surface]", _module(address).opened(address))


def stand_in(address: Address) -> Surface | None:
    """A copy of it on which actions have no effect in the world, if there can be one."""
    return cast("Surface | None", getattr(_module(address), "stand_in", lambda _: None)(address))


def has_window(address: Address) -> bool:
    """Whether the person can act on it while a macro runs."""
    return bool(getattr(_module(address), "is_visible", lambda: True)())


def need_window(address: Address) -> None:
    """Raises InputError if nobody could demonstrate on it here."""
    getattr(_module(address), "need_window", lambda: None)()


def hint(address: Address) -> str:
    """What a person should know while a macro runs on it, such as how to stop it."""
    return str(getattr(_module(address), "hint", lambda: "")())


def _module(address: Address) -> ModuleType:
    from pbd.base import InputError

    if address.get("surface") not in SURFACES:
        raise InputError("this macro was recorded on a surface that only its own program can open.")
    return import_module(SURFACES[address["surface"]].module)
