"""A folder's files, in the order that a person sees them."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path


def natural(name: str) -> list[tuple[str, int]]:
    """Sorts `photo 9` before `photo 10`."""
    return [
        (text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())
    ]


def files_like(path: Path) -> list[str]:
    """The names in a file's folder that have its suffix, in the order that a person sees."""
    with os.scandir(path.expanduser().parent) as entries:
        names = [entry.name for entry in entries if not entry.name.startswith(".")]
    return sorted((n for n in names if Path(n).suffix.lower() == path.suffix.lower()), key=natural)


def neighbours(path: str) -> tuple[str, ...] | None:
    """A file's name and the one before it, which is all that "the next file" needs to know."""
    with suppress(OSError, ValueError):
        name = Path(path).name
        return (*[n for n in files_like(Path(path)) if natural(n) < natural(name)][-1:], name)
    return None
