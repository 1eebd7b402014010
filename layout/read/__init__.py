"""Design files. A format is one module or package, and an entry in READERS or in `frames`."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from layout.android.design import design_of
from layout.android.files import is_layout
from layout.android.screen import Screen
from layout.design import Design, deep_nesting
from layout.errors import InputError, blaming
from layout.files import read_bytes
from layout.names import slug, unique
from layout.read import design_json, figma, image, uiautomator, web
from layout.read import sketch as sketch_app
from layout.read.layers import Frame

READERS: dict[str, Callable[[bytes, float | None], Design]] = {
    ".json": design_json.read,
    ".xml": uiautomator.read,
    ".uix": uiautomator.read,
    **dict.fromkeys(image.SUFFIXES, image.read),
}
"""For files that hold one screen and need nothing beside them."""

PAGES = (".html", ".htm")
FRAMED = (".json", ".sketch")
"""The suffixes of files that may hold several screens."""

_MOST_LISTED = 60


def suffixes() -> list[str]:
    return list(dict.fromkeys([*READERS, *FRAMED, *PAGES]))


def load(
    path: str | PathLike[str],
    *,
    density: float | None = None,
    frame: str | None = None,
    online: bool = False,
    sketch: bool = False,
) -> Design:
    """Read a design. `density`, in px per dp, overrides what the file states or suggests.

    `frame` picks one of several by its name or number; for a web page, it is the width to draw at.
    `online` lets a web page load files from the network. `sketch` says that the file is a
    photograph of a drawing.
    """
    if is_layout(Path(path)):
        return design_of(Screen.open(path))
    with blaming(path):
        if sketch:
            return image.read(read_bytes(Path(path)), density, sketch=True)
        if Path(path).suffix.lower() in PAGES:
            read_bytes(Path(path))
            design = web.read(Path(path), width=web.width_of(frame), online=online)
            return design if density is None else replace(design, density=density)
        chosen = _chosen(_frames(Path(path)), frame)
        with deep_nesting():
            return chosen.read(density)


def frame_names(path: Path) -> list[str]:
    """A name for each frame that is fit for a file, and that `load` takes. None for one screen."""
    if path.suffix.lower() not in FRAMED:
        return []
    with blaming(path):
        frames = _frames(path)
    return _names(frames) if len(frames) > 1 else []


def _frames(path: Path) -> list[Frame]:
    suffix = path.suffix.lower()
    if suffix == ".sketch":
        return sketch_app.frames(path)
    data = read_bytes(path)
    if suffix == ".json" and figma.is_response(parsed := design_json.parse_json(data)):
        return figma.frames(parsed, path)
    if suffix == ".fig":
        raise InputError("Figma's own files are closed. Save the JSON of GET /v1/files/KEY.")
    if suffix not in READERS:
        raise InputError(
            f"its format is not known from its name. End it in {', '.join(suffixes())}."
        )
    return [Frame(path.stem, (0, 0), partial(READERS[suffix], data))]


def _names(frames: Sequence[Frame]) -> list[str]:
    names = (slug(frame.name, most_words=6) for frame in frames)
    return unique(
        name if name.strip("0123456789_") else f"frame_{name}".strip("_") for name in names
    )


def _chosen(frames: Sequence[Frame], wanted: str | None) -> Frame:
    if not frames:
        raise InputError("it has no frame or artboard. Put the screen in one, and save it again.")
    if wanted is None and len(frames) == 1:
        return frames[0]
    names, sought = _names(frames), (wanted or "").strip()
    named = [frame for frame in frames if frame.name.strip().casefold() == sought.casefold()]
    if sought in names:
        return frames[names.index(sought)]
    if sought and len(named) == 1:
        return named[0]
    if sought.isdecimal() and len(sought) < 9 and 0 < int(sought) <= len(frames):
        return frames[int(sought) - 1]
    listed = [
        f"\n  {number:3}  {frame.name}  ({frame.size[0]}x{frame.size[1]})"
        for number, frame in enumerate(frames[:_MOST_LISTED], start=1)
    ]
    listed += [f"\n  and {len(frames) - _MOST_LISTED} more"] * (len(frames) > _MOST_LISTED)
    if wanted is None:
        cause = f"it has {len(frames)} frames."
    elif named:
        cause = f"it has {len(named)} frames named {wanted!r}."
    else:
        near = difflib.get_close_matches(wanted, [frame.name for frame in frames], n=1)
        cause = f"it has no frame {wanted!r}." + "".join(f" Did you mean {n!r}?" for n in near)
    raise InputError(
        f"{cause} Give --frame with a name or number, or --all-frames.{''.join(listed)}"
    )
