"""Checking many files, of any kind that has a checker."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from layout import InputError
from layout.android import check as android_check
from layout.android.files import layouts_in
from layout.report import Checked


class Checker(NamedTuple):
    suffixes: tuple[str, ...]
    files_in: Callable[[Path], list[Path]]
    """Those of a folder that it should look at."""
    check: Callable[[Sequence[Path], bool], Iterator[Checked]]
    """One result for each file, with pictures if they are asked for. A bad file raises nothing."""


CHECKERS = [Checker((".xml",), layouts_in, android_check.check_files)]


def files_to_check(paths: Sequence[Path]) -> list[Path]:
    """Files as they are, and what the checkers find in folders."""
    files = []
    for path in paths:
        found = [f for each in CHECKERS for f in each.files_in(path)] if path.is_dir() else []
        files += found or [path]
    return list({file.resolve(): file for file in files}.values())


def check(files: Sequence[Path], *, pictures: bool = False) -> Iterator[Checked]:
    waiting = dict.fromkeys(files)
    for checker in CHECKERS:
        own = [f for f in waiting if f.suffix.lower() in checker.suffixes and not f.is_dir()]
        for file in own:
            del waiting[file]
        if own:
            yield from checker.check(own, pictures)
    suffixes = " or ".join(checker.suffixes[0] for checker in CHECKERS)
    for file in waiting:
        if file.is_dir():
            cause = "the folder holds no layouts. Give a project, its res folder, or a file."
        elif file.exists():
            cause = f"it is no layout, by its name. Give a {suffixes} file, or a folder."
        else:
            cause = "there is no such file or folder. Check the path."
        yield Checked(file, errors=[InputError(f"{file}: {cause}")])
