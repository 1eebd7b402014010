"""Programming by demonstration."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbd.layouts.session import LayoutSession
    from pbd.macros.macro import Macro, RunError

__all__ = ["LayoutSession", "Macro", "RunError"]

_HOMES = {"LayoutSession": "layouts.session", "Macro": "macros.macro", "RunError": "macros.macro"}


def __getattr__(name: str) -> Any:
    """Each learner is imported on first use, so that a command pays only for its own."""
    if name == "surfaces":
        return import_module("pbd.surfaces")
    if name not in _HOMES:
        raise AttributeError(f"module 'pbd' has no attribute {name!r}")
    return getattr(import_module(f"pbd.{_HOMES[name]}"), name)
