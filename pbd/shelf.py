"""All that is saved by name: listing, renaming and deleting it.

A macro is its trace, its journal and its keyring entries.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from layout.base.errors import InputError, blaming
from layout.base.files import write_files
from pbd import home, secrets, trace
from pbd.macros.macro import JOURNAL_SUFFIX, Macro


class Sort(NamedTuple):
    words: str
    folder: str
    suffix: str

    @property
    def bin(self) -> str:
        """Deleted ones are kept here, as `NAME.1.trace` and so on."""
        return f"deleted/{self.folder}"


MACRO = Sort("macro", "macros", trace.SUFFIX)
SESSION = Sort("layout session", "layouts", trace.SUFFIX)
RULES = Sort("layout rules", "rules", ".json")
SORTS = MACRO, SESSION, RULES
"""Where several have one name, the first is meant."""


class Saved(NamedTuple):
    name: str
    sort: Sort
    path: Path


def everything() -> list[Saved]:
    return [
        Saved(name, sort, path)
        for sort in SORTS
        for name, path in home.saved(sort.folder, sort.suffix).items()
    ]


def find(name: str) -> Saved:
    known = everything()
    if found := next((each for each in known if each.name == name), None):
        return found
    raise home.unknown(name, [each.name for each in known], "macro, session or rules")


def rename(name: str, new_name: str) -> None:
    _, sort, path = find(name)
    if sort == SESSION:
        raise InputError(f"{name}: a session's name is what ties it to its design, so it stays.")
    goal = _free_path(sort, new_name)
    names = Macro(name).history.secrets if sort == MACRO else ()
    kept = {secret: value for secret in names if (value := _in_keyring(name, secret)) is not None}
    for secret, value in kept.items():
        secrets.store(new_name, secret, value)
    _move(path, goal)
    for secret in kept:
        secrets.forget(name, secret)


def delete(name: str) -> Saved:
    """Gives it as it is now kept. It need not be readable."""
    _, sort, path = find(name)
    number = max(_deleted(name), default=0) + 1
    home.folder("deleted")
    goal = home.folder(sort.bin) / f"{name}.{number}{sort.suffix}"
    _move(path, goal)
    return Saved(name, sort, goal)


def restore(name: str) -> None:
    """Bring back what was deleted last under this name."""
    if not (found := _deleted(name)):
        raise InputError(f"{name}: nothing of that name is in {home.root() / 'deleted'}.")
    _, sort, path = found[max(found)]
    _move(path, _free_path(sort, name))


def _free_path(sort: Sort, name: str) -> Path:
    if (path := home.path_for(sort.folder, name, sort.suffix)).exists():
        raise InputError(f"{name}: that name is taken. Rename or delete the {sort.words} first.")
    return path


def _deleted(name: str) -> dict[int, Saved]:
    found = {}
    for sort in SORTS:
        for stem, path in home.saved(sort.bin, sort.suffix).items():
            own, _, number = stem.rpartition(".")
            if own == name and number.isdecimal():
                found[int(number)] = Saved(name, sort, path)
    return found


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
