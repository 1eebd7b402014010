"""Finding an app's layouts."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from layout.android.read.code import files_under
from layout.android.screen import in_layout_folder
from layout.base.errors import InputError

_LAYOUT_ATTRIBUTE = b":layout_width"


def layouts_in(folder: Path) -> list[Path]:
    """Those in `layout` folders at any depth. With no such folder, the loose ones."""
    files = list(files_under(folder, (".xml",)))
    return list(filter(in_layout_folder, files)) or list(filter(_looks_like_a_layout, files))


def is_layout(file: Path) -> bool:
    """Whether an XML file is an app's layout, and not a dump of a screen."""
    return file.suffix.lower() == ".xml" and (in_layout_folder(file) or _looks_like_a_layout(file))


def _looks_like_a_layout(file: Path) -> bool:
    if file.parent.name.startswith("values"):
        return False
    try:
        with file.open("rb") as opened:
            return _LAYOUT_ATTRIBUTE in opened.read(1 << 16)
    except OSError:
        return False


def layouts_of(paths: Sequence[Path]) -> list[Path]:
    """Files as they are, and the layouts in folders."""
    files = []
    for path in paths:
        if not (found := layouts_in(path) if path.is_dir() else [path]):
            raise InputError(
                f"{path}: the folder holds no layouts. Give a project, its res folder, or a file."
            )
        files += found
    return files
