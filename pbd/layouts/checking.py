"""Checking many files, of any kind that has a checker."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from layout import InputError
from layout.android import check as android_check
from layout.android.document import Document
from layout.android.edit.diff import diff
from layout.android.edit.mend import Wanted, mend
from layout.android.files import layouts_in
from layout.android.read.usage import Usage
from layout.android.screen import LayoutLoader, Screen
from layout.base.errors import blaming
from layout.base.files import read_bytes, write_files
from layout.base.traffic import PAGES
from layout.check import pages as pagecheck
from layout.report import Checked
from layout.report.findings import EVERY_RULE, Rule, unread


class Checker(NamedTuple):
    suffixes: tuple[str, ...]
    files_in: Callable[[Path], list[Path]]
    """Those of a folder that it should look at."""
    check: Callable[[Sequence[Path], bool], Iterator[Checked]]
    """One result for each file, with pictures if they are asked for. A bad file raises nothing."""


def _checkers(
    *, online: bool = False, rules: Container[Rule] = EVERY_RULE, named: Container[Path] = ()
) -> list[Checker]:
    return [
        Checker(
            (".xml",), layouts_in, partial(android_check.check_files, rules=rules, named=named)
        ),
        Checker(PAGES, pagecheck.pages_in, partial(pagecheck.check_files, online=online)),
    ]


def files_to_check(paths: Sequence[Path]) -> list[Path]:
    """Files as they are, and what the checkers find in folders."""
    files = []
    for path in paths:
        found = [f for each in _checkers() for f in each.files_in(path)] if path.is_dir() else []
        files += found or [path]
    return list({file.resolve(): file for file in files}.values())


class Repair(NamedTuple):
    before: Document
    after: Document
    mended: int
    """How many findings it takes away."""

    @property
    def diff(self) -> str:
        return diff(self.before.path, self.before.text, self.after.text)


def repairs(
    files: Sequence[Path], wanted: Wanted = lambda _: True, named: Container[Path] = ()
) -> Iterator[Repair | None]:
    """For each file, what mends its Android layout, if anything does. `check` reports bad files."""
    library = LayoutLoader()
    for file in files:
        try:
            screen = library.open(file) if file.suffix.lower() == ".xml" else None
            used = screen and (
                file in named or not Usage(screen.document, screen.project).is_unused
            )
            repair = _repair(screen, wanted) if screen and used else None
        except InputError:
            repair = None
        yield repair


def _repair(screen: Screen, wanted: Wanted) -> Repair | None:
    after, findings = mend(screen, wanted)
    screen.project.check_values()
    if not findings:
        return None
    screen.project.substitute(after.document)
    return Repair(screen.document, after.document, len(findings))


def save(repairs: Sequence[Repair]) -> None:
    """All of them, or none."""
    for before, *_ in repairs:
        with blaming(before.path):
            if read_bytes(before.path) != before.data:
                raise InputError("it changed while it was being checked. Run the command again.")
    write_files({each.after.path: each.after.data for each in repairs})


def check(
    files: Sequence[Path],
    *,
    pictures: bool = False,
    online: bool = False,
    rules: Container[Rule] = EVERY_RULE,
    named: Container[Path] = (),
) -> Iterator[Checked]:
    """A layout that its app does not use is left out, unless it is one of those `named`."""
    waiting = dict.fromkeys(files)
    for checker in _checkers(online=online, rules=rules, named=named):
        own = [f for f in waiting if f.suffix.lower() in checker.suffixes and not f.is_dir()]
        for file in own:
            del waiting[file]
        for result in checker.check(own, pictures) if own else ():
            yield result._replace(findings=[f for f in result.findings if f.rule in rules])
    suffixes = " or ".join(checker.suffixes[0] for checker in _checkers())
    for file in waiting:
        if file.is_dir():
            cause = "the folder holds no layouts. Give a project, its res folder, or a file."
        elif file.exists():
            cause = f"it is no layout, by its name. Give a {suffixes} file, or a folder."
        else:
            cause = "there is no such file or folder. Check the path."
        yield unread(file, InputError(f"{file}: {cause}"))
