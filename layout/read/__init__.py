"""Design files. A format is one module or package, and one entry in FORMATS."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import read_bytes
from layout.base.traffic import PAGES
from layout.design import Design, check_density, deep_nesting
from layout.read import android, design_json, figma, image, uiautomator, web
from layout.read import sketch as sketch_app
from layout.read.frames import Frame, Options, chosen, names
from layout.read.source import Source


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    frames: Callable[[Source], list[Frame]]
    """The screens in a file. Each is read only when it is asked for."""
    recognises: Callable[[Source], bool] | None = None
    """Tells its files from those of another format that has the same suffix."""


def _picture(source: Source) -> list[Frame]:
    return [Frame(lambda options: image.read(source.data, options.density))]


FORMATS = {
    "design": Format((".json",), design_json.frames),
    "figma": Format((".json",), figma.frames, figma.is_response),
    "sketch": Format((".sketch",), sketch_app.frames),
    "web": Format(PAGES, web.frames),
    "android": Format((".xml",), android.frames, android.is_layout),
    "dump": Format((".xml", ".uix"), uiautomator.frames),
    "picture": Format(image.SUFFIXES, _picture),
}

_ADVICE = {".fig": "Figma's own files are closed. Save the JSON of GET /v1/files/KEY."}

_last_opened: dict[Hashable, list[Frame]] = {}
"""The last file of several frames, so that loading each of them does not parse it again."""


def suffixes() -> list[str]:
    return list(dict.fromkeys(suffix for each in FORMATS.values() for suffix in each.suffixes))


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
    with blaming(path):
        if density is not None:
            check_density(density)
        if sketch:
            return image.read(read_bytes(Path(path)), density, sketch=True, frame=frame)
        screen = chosen(_frames(Path(path)), frame)
        try:
            with deep_nesting():
                return screen.read(Options(density, frame, online))
        except ValidationError as error:  # Of a style that a reader has worked out.
            raise InputError(
                f"one of its styles is out of range ({first_fault(error)}). Correct it."
            ) from None


def frame_names(path: Path, *, sketch: bool = False) -> list[str]:
    """A name for each frame that is fit for a file, and that `load` takes. None for one screen."""
    with blaming(path):
        frames = image.source(read_bytes(path), sketch=True).frames() if sketch else _frames(path)
    return names(frames) if len(frames) > 1 else []


def _frames(path: Path) -> list[Frame]:
    status = path.stat()
    version = path.absolute(), status.st_size, status.st_mtime_ns
    if known := _last_opened.get(version):
        return known
    _last_opened.clear()
    source = Source(path)
    frames = _format_of(source).frames(source)
    if len(frames) > 1:
        _last_opened[version] = frames
    return frames


def _format_of(source: Source) -> Format:
    suffix = source.path.suffix.lower()
    candidates = [each for each in FORMATS.values() if suffix in each.suffixes]
    for each in sorted(candidates, key=lambda each: each.recognises is None):
        if each.recognises is None or each.recognises(source):
            return each
    if source.path.is_dir():
        raise InputError("it is a folder. Give one of the designs in it.")
    unknown = f"its format is not known from its name. End it in one of {', '.join(suffixes())}."
    raise InputError(_ADVICE.get(suffix, unknown))
