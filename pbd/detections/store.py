"""Corrected detections on disk. They belong to an image's pixels, whatever its file is called."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from layout import Box, InputError
from layout.base.errors import blaming, first_fault
from layout.base.files import parse_json, read_bytes, write_files
from layout.base.versions import check_format
from layout.read.image.classes import classes
from layout.read.image.detection import Detection
from layout.read.image.pipeline import Source
from pbd import home

FORMAT, VERSION = "pbd-detections", 1

_MEND = "Delete it to go back to what the detector finds."


class _View(BaseModel):
    box: Box
    label: str
    score: float
    text: str | None = None


class _Saved(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    views: list[_View]
    erased: list[Box] = []


class Corrected(NamedTuple):
    found: list[Detection]
    erased: list[Box]


def path_of(source: Source) -> Path:
    digest = hashlib.sha256(str(source.size).encode())
    digest.update(source.pixels.data)
    sort = "sketch" if source.sketch else "screen"
    return home.root() / "detections" / f"{sort}-{digest.hexdigest()[:16]}.json"


def save(source: Source, found: Sequence[Detection], erased: list[Box]) -> None:
    views = [
        _View(box=each.px, label=each.label, score=each.score, text=each.text) for each in found
    ]
    saved = _Saved(views=views, erased=erased)
    home.folder("detections")
    write_files({path_of(source): saved.model_dump_json(exclude_none=True).encode()}, private=True)


def corrected(source: Source) -> Corrected | None:
    """None if the image has not been corrected."""
    if not (path := path_of(source)).exists():
        return None
    with blaming(path):
        data = parse_json(read_bytes(path))
        check_format(data, FORMAT, VERSION, f"it holds no corrections. {_MEND}")
        try:
            saved = _Saved.model_validate(data)
        except ValidationError as error:
            raise InputError(f"it is damaged ({first_fault(error)}). {_MEND}") from None
        width, height = source.size
        for view in saved.views:
            left, top, right, bottom = view.box
            inside = 0 <= left < right <= width and 0 <= top < bottom <= height
            if not inside or view.label not in classes(source.sketch):
                raise InputError(f"{view.label} at {list(view.box)} is not usable. {_MEND}")
    found = [Detection(view.box, view.label, view.score, view.text) for view in saved.views]
    return Corrected(found, saved.erased)


def forget(source: Source) -> None:
    with blaming(path := path_of(source)):
        path.unlink(missing_ok=True)
