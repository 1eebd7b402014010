"""Programming by demonstration."""

from pbd.layouts.session import LayoutSession

__all__ = ["LayoutSession"]
