"""Finding an app's layouts and source files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from layout.android.screen import in_layout_folder
from layout.base.errors import InputError, blaming
from layout.base.names import slug

_GENERATED = ("build", "node_modules")
_LAYOUT_ATTRIBUTE = b":layout_width"
_USES_AN_ID = re.compile(r"\bR2?\.id\.(\w+)|[bB]inding[?!]*\.(\w+)")


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _GENERATED)
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not name.startswith("."):
                yield Path(parent, name)


def layouts_in(folder: Path) -> list[Path]:
    """Those in `layout` folders at any depth. With no such folder, the loose ones."""
    files = list(_files_under(folder, (".xml",)))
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


class Code:
    """The ids that the Java and Kotlin beside a `res` folder use, directly or through a binding."""

    def __init__(self, res: Path) -> None:
        self._names: set[str] = set()
        for language in ("java", "kotlin"):
            for file in _files_under(res.resolve().parent / language, (".java", ".kt")):
                with blaming(file):
                    source = file.read_text("utf-8", errors="replace")
                self._names |= {slug(a or b) for a, b in _USES_AN_ID.findall(source)}
                # Inside `with(binding) { ... }`, and with synthetics, a view is a bare name.
                if re.search(r"[bB]inding\b|kotlinx\.android\.synthetic", source):
                    self._names |= set(map(slug, set(re.findall(r"(\w+)[?!]*\.\w", source))))

    def __contains__(self, view_id: object) -> bool:
        return slug(str(view_id)) in self._names
