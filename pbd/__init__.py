"""Programming by demonstration."""

from pbd.layouts.session import LayoutSession
from pbd.macros.macro import Macro, RunError

__all__ = ["LayoutSession", "Macro", "RunError"]
