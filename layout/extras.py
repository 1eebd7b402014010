"""Optional dependencies."""

from __future__ import annotations

from importlib.util import find_spec

from layout.errors import InputError


def need(extra: str, *modules: str) -> None:
    """Stop with the command that installs an extra, unless its modules are there."""
    if not all(map(find_spec, modules)):
        raise InputError(
            f"this needs the `{extra}` extra. In pbd's source folder, run: pip install '.[{extra}]'"
        )
