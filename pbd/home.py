"""Where the person's traces and rules are kept."""

from __future__ import annotations

import difflib
import re
from pathlib import Path

from layout.base.errors import InputError, blaming
from layout.base.outputs import data_folder


def root() -> Path:
    return data_folder()


def folder(kind: str) -> Path:
    """A folder of the home, created so that only its owner can enter it."""
    with blaming(root()):
        root().mkdir(mode=0o700, parents=True, exist_ok=True)
        (path := root() / kind).mkdir(mode=0o700, exist_ok=True)
    return path


def path_for(kind: str, name: str, suffix: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,79}", name):
        raise InputError(
            f"{name!r} cannot be used as a name. Use up to 80 letters, digits, spaces, dots and "
            "dashes, starting with a letter or digit."
        )
    return folder(kind) / f"{name}{suffix}"


def saved(kind: str, suffix: str) -> dict[str, Path]:
    """By name, the most recently changed first. Looking creates nothing."""
    paths = sorted((root() / kind).glob(f"*{suffix}"), key=lambda path: -path.stat().st_mtime)
    return {path.stem: path for path in paths}


def unknown(name: str, known: list[str], what: str) -> InputError:
    near = difflib.get_close_matches(name, known, n=1)
    hint = f"Did you mean {near[0]!r}?" if near else "`pbd list` shows what is saved."
    return InputError(f"{name}: there is no such file, and no saved {what} of that name. {hint}")
