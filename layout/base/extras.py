"""Optional dependencies."""

from __future__ import annotations

import sys
from importlib.util import find_spec

from layout.base.errors import InputError
from layout.base.words import command


def install_command(extra: str) -> str:
    """Pip reads the extra from the installed pbd, whether that came from a wheel or a clone."""
    wanted = f'"pbd-assistant[{extra}]"' if extra else "pbd-assistant"
    return f"{command(sys.executable)} -m pip install {wanted}"


def need(extra: str, *modules: str) -> None:
    """Stop with the command that installs an extra, unless its modules are there."""
    if not all(map(find_spec, modules)):
        raise InputError(f"this needs the `{extra}` extra. Run: {install_command(extra)}")
