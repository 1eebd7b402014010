"""A trained library on disk: one archive of plain arrays, replaced in a single step."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from layout.base.errors import InputError, blaming
from layout.base.files import read_bytes, write_files
from layout.modules.features import Extractor
from layout.modules.library import MODEL, Library
from layout.modules.patterns import Patterns
from layout.modules.profile import Profile
from layout.modules.recogniser import Recogniser
from layout.modules.trees import LEARNERS, Trees

VERSION = 1

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # From zipfile.
    *(ValueError, LookupError, TypeError),
)


def save(recogniser: Recogniser, folder: str | PathLike[str]) -> None:
    header = {
        "version": VERSION,
        "digest": recogniser.digest,
        "learner": recogniser.learner,
        "styled": recogniser.styled,
        "patterns": recogniser.patterns.expressions,
        "features": Extractor(recogniser.patterns).names,
        "modules": list(recogniser.profiles),
    }
    arrays: dict[str, Any] = {"header": json.dumps(header), "rejected": recogniser.rejected}
    arrays |= recogniser.trees._asdict()
    for place, profile in enumerate(recogniser.profiles.values()):
        arrays |= {f"{name}_{place}": array for name, array in profile._asdict().items()}
    stream = io.BytesIO()
    np.savez_compressed(stream, **arrays)
    write_files({Path(folder, MODEL): stream.getvalue()})


def load(folder: str | PathLike[str]) -> Recogniser:
    """The library as it was last trained."""
    Library.open(folder).check_filled()
    path, again = Path(folder, MODEL), f"Run `pbd modules train {folder}`."
    if not path.exists():
        raise InputError(f"{folder}: the library has not been trained. {again}")
    with blaming(path):
        data = read_bytes(path)
        try:
            recogniser = _restored(_arrays(data))
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(f"it is damaged. {again}") from None
        if recogniser is None:
            raise InputError(f"another version of pbd trained it. {again}")
    return recogniser


def reminders(recogniser: Recogniser, folder: str | PathLike[str]) -> list[str]:
    if recogniser.digest == Library.open(folder).digest:
        return []
    return [f"{folder} has changed since it was trained. Run `pbd modules train {folder}`."]


def _arrays(data: bytes) -> dict[str, Any]:
    # numpy would believe an array's stated size before it came to the checksum.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if archive.testzip() is not None:
            raise zipfile.BadZipFile
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return dict(arrays)


def _restored(arrays: dict[str, Any]) -> Recogniser | None:
    header = json.loads(str(arrays["header"]))
    if header["version"] != VERSION or header["learner"] not in LEARNERS:
        return None
    patterns = Patterns(header["patterns"])
    if header["features"] != Extractor(patterns).names:
        return None
    trees = Trees(*(arrays[name] for name in Trees._fields))
    profiles = {
        module: Profile(*(arrays[f"{name}_{place}"] for name in Profile._fields))
        for place, module in enumerate(header["modules"])
    }
    learner, styled, digest = header["learner"], header["styled"], header["digest"]
    return Recogniser(learner, styled, patterns, trees, profiles, arrays["rejected"], digest)
