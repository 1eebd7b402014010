"""Porting many layouts, each to a file of the same name."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from layout import InputError
from layout.android.files import layouts_of
from layout.android.port import Port, port
from layout.android.screen import LayoutLoader
from layout.base.files import write_files
from layout.base.words import counted


class Job(NamedTuple):
    source: Path
    output: Path


class Outcome(NamedTuple):
    job: Job
    port: Port
    warnings: Sequence[str]
    saw_code: bool

    def lines(self) -> list[str]:
        made, (before, after) = self.port, self.port.depths
        if made.removed:
            how = f"{counted(made.removed, 'container')} removed, depth {before} to {after}"
        else:
            how = "unchanged" if made.stayed else "nothing to port"
        stayed = (f"Line {made.lines[n]}: {n} stays: {why}." for n, why in made.stayed.items())
        heading = f"{self.job.source} -> {self.job.output}: {how}"
        return [heading, *stayed, *self.warnings]


def plan(paths: Sequence[Path], output: Path) -> list[Job]:
    """Under a folder, files keep the paths that they have below their PATH."""
    written = output.resolve()
    inside = any(written.is_relative_to(p.resolve()) and written != p.resolve() for p in paths)
    sources = [s for s in layouts_of(paths) if not (inside and written in s.resolve().parents)]
    if output.suffix.lower() == ".xml" and not output.is_dir():
        if len(sources) != 1:
            raise InputError(
                f"{output}: {len(sources)} layouts can't go to one file. Give a folder."
            )
        return [Job(sources[0], output)]
    folders = [path.absolute() if path.is_dir() else path.absolute().parent for path in paths]
    base = os.path.commonpath(folders)
    return [Job(source, output / source.absolute().relative_to(base)) for source in sources]


def run(jobs: Sequence[Job]) -> Iterator[Outcome | InputError]:
    """A layout with nothing to port is copied, so that the output is complete."""
    library = LayoutLoader()
    for job in jobs:
        try:
            screen = library.open(job.source)
            made = port(screen)
            screen.project.check_values()
            if made.removed or job.output.resolve() != job.source.resolve():
                write_files({job.output: made.document.data})
            if job.output.resolve() == job.source.resolve():
                screen.project.forget(job.source)
            yield Outcome(job, made, screen.warnings(screen.home), screen.project.is_whole)
        except InputError as error:
            yield error
