"""Output formats. A format is one module, and one entry in FORMATS."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from layout.base.errors import InputError, blaming
from layout.base.files import write_files
from layout.model import Layout
from layout.write import android, compose, html, react, sheet
from layout.write.together import Options, Output


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    files: Callable[[Layout, Path], dict[Path, bytes | None]]
    """What to write for an output path. None stands for a file of ours that is now obsolete."""
    together: Callable[[Mapping[Path, Layout], Options], Output] | None = None
    """For a format whose screens share files: what to write for all that go to one folder."""


FORMATS = {
    "android": Format((".xml",), android.files),
    "compose": Format((".kt",), compose.files),
    "html": Format((".html", ".htm"), html.files, html.together),
    "png": Format((".png",), sheet.files),
    "react": Format((".tsx",), react.files, react.together),
}


def format_of(path: Path) -> str:
    for name, known in FORMATS.items():
        if path.suffix.lower() in known.suffixes:
            return name
    suffixes = ", ".join(known.suffixes[0] for known in FORMATS.values())
    raise InputError(f"{path}: its format is not known from its name. End it in one of {suffixes}.")


def save(layout: Layout, path: str | PathLike[str], to: str | None = None) -> list[Path]:
    """Write the layout in the format `to`, or in the one that the suffix names.

    Returns the files written: Android output has one for each breakpoint.
    """
    if to is not None and to not in FORMATS:
        raise InputError(f"{to!r} is not an output format. Choose from {', '.join(FORMATS)}.")
    planned = FORMATS[to or format_of(Path(path))].files(layout, Path(path))
    written = {file: data for file, data in planned.items() if data is not None}
    android.check_free(written, Path(path))
    write_files(written)
    for obsolete in planned.keys() - written.keys():
        with blaming(obsolete):
            obsolete.unlink(missing_ok=True)
    return list(written)
