"""Renaming and deleting saved macros. A macro is its trace, its journal and its keyring entries."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from layout.errors import InputError, blaming
from layout.files import write_files
from pbd import home, secrets, trace
from pbd.macros.macro import JOURNAL_SUFFIX, Macro, saved

DELETED = "deleted"
"""The folder of the home in which deleted macros are kept, as `NAME.1.trace` and so on."""


def rename(name: str, new_name: str) -> None:
    path, goal = _path_of(name), _free_path(new_name)
    kept = {secret: _in_keyring(name, secret) for secret in Macro(name).history.secrets}
    for secret, value in kept.items():
        if value is not None:
            secrets.store(new_name, secret, value)
    _move(path, goal)
    for secret in (secret for secret, value in kept.items() if value is not None):
        secrets.forget(name, secret)


def delete(name: str) -> Path:
    """Returns where it is kept. It need not be readable."""
    number = max(_deleted(name), default=0) + 1
    goal = home.folder(DELETED) / f"{name}.{number}{trace.SUFFIX}"
    _move(_path_of(name), goal)
    return goal


def restore(name: str) -> None:
    """Bring back the macro of this name that was deleted last."""
    if not (found := _deleted(name)):
        raise InputError(f"{name}: no macro of that name is in {home.folder(DELETED)}.")
    _move(found[max(found)], _free_path(name))


def _path_of(name: str) -> Path:
    if name not in saved():
        raise home.unknown(name, list(saved()), "macro")
    return saved()[name]


def _free_path(name: str) -> Path:
    if (path := home.path_for("macros", name, trace.SUFFIX)).exists():
        raise InputError(f"{name}: a macro already has that name. Rename or delete that one first.")
    return path


def _deleted(name: str) -> dict[int, Path]:
    stems = (
        (stem.rpartition("."), path) for stem, path in home.saved(DELETED, trace.SUFFIX).items()
    )
    return {int(n): path for (own, _, n), path in stems if own == name and n.isdecimal()}


def _in_keyring(name: str, secret: str) -> str | None:
    with suppress(InputError):
        return secrets.in_keyring(name, secret)
    return None


def _move(path: Path, goal: Path) -> None:
    """The journal is copied first, so that after a crash the trace has one, wherever it is."""
    journal, new_journal = (each.with_suffix(JOURNAL_SUFFIX) for each in (path, goal))
    with trace.locked(path), trace.locked(goal), blaming(path):
        if goal.exists():
            raise InputError(f"{goal} has just been made. Choose another name.")
        new_journal.unlink(missing_ok=True)
        if journal.exists():
            write_files({new_journal: journal.read_bytes()}, private=True)
        path.rename(goal)
        journal.unlink(missing_ok=True)
