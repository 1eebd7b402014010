"""Writing the files that a person asked for, without losing any work of theirs.

pbd notes a checksum of each output in its data folder. It replaces or deletes a file unasked
only if the file still has that checksum. For any other, it needs `force` or a yes:

    write_outputs({page: html, old_breakpoint: None}, force=force, confirm=confirm)

None deletes a stale file. `confirm` gets a question and returns the answer; leave it out where
nobody can be asked. On a refusal, InputError is raised and no file has changed. Before slow work,
call `check_outputs` with the same arguments, and then write with `force` if it returned True.
"""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ValidationError

from layout.base.errors import InputError, blaming
from layout.base.files import write_files

Confirm = Callable[[str], bool]


class _Note(BaseModel):
    version: Literal[1] = 1
    checksums: list[str]
    """Of the new contents and those before, as a crash may leave either."""
    job: str = ""


def data_folder() -> Path:
    named = os.environ.get("PBD_HOME")
    return Path(named or platformdirs.user_data_dir("pbd", appauthor=False)).expanduser()


def objection(path: Path, job: str = "") -> str | None:
    """Why the file may not be replaced unasked, or None if it may.

    An output that can't be made again, such as a run's receipts, names its `job`. Only that job
    may replace it.
    """
    if not path.is_file() or not path.stat().st_size:
        return None
    if (note := _note_on(path)) is None:
        return "pbd did not write it"
    if _checksum_of(path) not in note.checksums:
        return "it was edited after pbd wrote it"
    return None if note.job == job else "it holds the results of another run"


def check_outputs(
    paths: Iterable[Path], *, force: bool = False, confirm: Confirm | None = None, job: str = ""
) -> bool:
    """Raise InputError unless all can be written. True if that takes the consent that was given."""
    objections = {}
    for path in paths:
        with blaming(path):
            _check_writable(path)
            if why := objection(path, job):
                objections[path] = why
    for path, why in objections.items():
        if not (force or (confirm and confirm(f"{path}: {why}. Replace it?"))):
            raise InputError(f"{path}: {why}. Choose another name, or give --force to replace it.")
    return bool(objections)


def write_outputs(
    files: Mapping[Path, bytes | None],
    *,
    force: bool = False,
    confirm: Confirm | None = None,
    job: str = "",
    private: bool = False,
) -> None:
    """Write the files, and delete those whose contents are None."""
    written = {path: data for path, data in files.items() if data is not None}
    stale = [path for path in files if path not in written and path.exists()]
    changing = [path for path, data in written.items() if not _holds(path, data)]
    check_outputs([*changing, *stale], force=force, confirm=confirm, job=job)
    notes = {_note_path(path): _new_note(path, data, job) for path, data in written.items()}
    with blaming(data_folder()):
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    write_files(notes, private=True)
    write_files({path: written[path] for path in changing}, private=private)
    for path in stale:
        with blaming(path):
            path.unlink()
            _note_path(path).unlink(missing_ok=True)


def _check_writable(path: Path) -> None:
    target = path.resolve()
    if target.exists():
        if not target.is_file():
            raise InputError("it is a folder or a device. Give the name of a file.")
        target.open("r+b").close()  # Fails if it is read-only, or open in Excel on Windows.
    tempfile.TemporaryFile(dir=next(each for each in target.parents if each.exists())).close()


def _holds(path: Path, data: bytes) -> bool:
    with blaming(path):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _new_note(path: Path, data: bytes, job: str) -> bytes:
    checksums = [hashlib.sha256(data).hexdigest()]
    with blaming(path):
        if path.is_file() and not objection(path, job):
            checksums.append(_checksum_of(path))
    return _Note(checksums=checksums, job=job).model_dump_json().encode()


def _note_on(path: Path) -> _Note | None:
    try:
        return _Note.model_validate_json(_note_path(path).read_bytes())
    except (OSError, ValidationError):
        return None


def _note_path(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return data_folder() / "outputs" / f"{name}.json"


def _checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
