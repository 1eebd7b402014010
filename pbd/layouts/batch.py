"""From design files to layout files, on all cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from layout import InputError, Layout
from layout.base.names import slug, unique
from layout.base.outputs import Confirm, write_outputs
from layout.base.traffic import PAGES
from layout.read import frame_names, suffixes
from layout.write import FORMATS, format_of
from layout.write.html import is_ours
from pbd.detections import images
from pbd.layouts import migrating, team_file
from pbd.layouts.opening import Settings, layout_of, located, screen_name
from pbd.layouts.rules import Rule

_WORTH_A_PROCESS = 6
"""Starting a process costs about as much as this many screens."""
_MOST_NAMED = 6


class Job(NamedTuple):
    source: Path
    output: Path
    to: str
    frame: str | None = None


class Outcome(NamedTuple):
    job: Job
    written: Sequence[Path] = ()
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()
    error: str = ""

    def to_dict(self) -> dict[str, object]:
        return {
            "file": str(self.job.source),
            "frame": self.job.frame,
            "written": list(map(str, self.written)),
            "notes": self.notes,
            "problems": self.problems,
        }


def plan(
    inputs: Sequence[Path], output: Path, to: str | None, *, all_frames: bool = False
) -> list[Job]:
    """Which file each design goes to. `output` is a folder if it is one, or has no suffix."""
    sources = [
        source
        for path in inputs
        for source in migrating.layouts_for(path, to) or _designs_in(located(path), output)
    ]
    screens = [(s, frame) for s in sources for frame in (_frames(s) if all_frames else [None])]
    if output.is_dir() or not output.suffix:
        to = to or "android"
        alone = len(sources) == 1
        named = migrating.file_stems(sources, to)
        stems = [named.get(source) or _stem(source, frame, alone) for source, frame in screens]
        # Android allows only lower-case letters, digits and underscores in a resource's name.
        stems = [_resource_name(stem) if to == "android" else stem for stem in stems]
        names = [stem + FORMATS[to].suffixes[0] for stem in unique(stems)]
        jobs = [Job(s, output / name, to, f) for (s, f), name in zip(screens, names, strict=True)]
    elif len(screens) == 1:
        jobs = [Job(sources[0], output, to or format_of(output))]
    else:
        raise InputError(f"{output}: {len(screens)} designs can't go to one file. Give a folder.")
    read = {source.resolve() for source in sources}
    for job in jobs:
        if job.output.resolve() in read:
            raise InputError(
                f"{job.output}: it is an input, and would be replaced. Choose another -o."
            )
    return jobs


def _stem(source: Path, frame: str | None, alone: bool) -> str:
    if not frame:
        return screen_name(source, None)
    return frame if alone else f"{source.stem}_{frame}"


def _frames(source: Path) -> Sequence[str | None]:
    try:
        return frame_names(source) or [None]
    except InputError:  # It is reported in its turn, and the rest are still done.
        return [None]


def _designs_in(path: Path, output: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Earlier output may lie inside the folder, and hidden files are other programs' business.
    written = (
        output.resolve()
        if output.resolve() not in (path.resolve(), *path.resolve().parents)
        else None
    )
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in suffixes()
        and file.is_file()
        and not file.name.endswith(team_file.SUFFIX)
        and not (file.suffix.lower() in PAGES and is_ours(file))
        and written not in file.resolve().parents
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(f"{path}: the folder has no designs. They end in {', '.join(suffixes())}.")
    # Beside other designs, images are their pictures and not screens.
    return [file for file in found if not images.is_image(file)] or found


def _resource_name(stem: str) -> str:
    name = slug(stem)
    return name if name[:1].isalpha() else f"screen_{name}".rstrip("_")


def run(
    jobs: Sequence[Job], settings: Settings, *, force: bool = False, confirm: Confirm | None = None
) -> Iterator[Outcome]:
    """Outcomes in the jobs' order, with layouts for Compose first. A bad file stops no other.

    A file that pbd did not write, or that was edited since, is replaced only with `force` or a yes.
    """
    if migrated := [job for job in jobs if migrating.is_migrated(job.source, job.to)]:
        yield from _migrate(migrated, force, confirm)
        jobs = [job for job in jobs if job not in migrated]
    work = partial(_convert, settings, force, None)
    processes = min(os.cpu_count() or 1, len(jobs) // _WORTH_A_PROCESS)
    if processes < 2:
        yield from (_convert(settings, force, confirm, job) for job in jobs)
        return
    ignore_interrupts = signal.SIGINT, signal.SIG_IGN
    with multiprocessing.get_context("spawn").Pool(
        processes, signal.signal, ignore_interrupts
    ) as pool:
        yield from pool.imap(work, jobs)


def _migrate(jobs: Sequence[Job], force: bool, confirm: Confirm | None) -> Iterator[Outcome]:
    outputs = {job.source: job.output for job in jobs}
    results = migrating.migrate(outputs, force=force, confirm=confirm)
    for job, result in zip(jobs, results, strict=False):
        if isinstance(result, InputError):
            yield Outcome(job, error=str(result))
        else:
            yield Outcome(job, [*result.files], [f"Not converted: {n}" for n in result.losses])


def _convert(settings: Settings, force: bool, confirm: Confirm | None, job: Job) -> Outcome:
    try:
        made, noted = layout_of(job.source, replace(settings, frame=job.frame or settings.frame))
        files = FORMATS[job.to].files(made, job.output)
        if not (force or settings.no_fixes):
            _check_losses(files, confirm)
        write_outputs(files, force=force, confirm=confirm)
        written = [path for path, data in files.items() if data is not None]
    except InputError as error:
        return Outcome(job, error=str(error))
    notes = [*noted, *made.clashes, *(_coverage(rule, made) for rule in settings.rules)]
    if made.budget_exhausted:
        notes.append("Z3's budget ran out, so this layout may not be the best one.")
    return Outcome(job, written, notes, made.problem_lines(only_visible=True))


def _coverage(rule: Rule, made: Layout) -> str:
    views = rule.views(made)
    named = ", ".join(views[:_MOST_NAMED]) or "no view here"
    if len(views) > _MOST_NAMED:
        named += f" and {len(views) - _MOST_NAMED} more"
    return f"“{rule}” covers {named}."


def _check_losses(files: Mapping[Path, bytes | None], confirm: Confirm | None) -> None:
    """A breakpoint's file may be all that is left of fixes that have gone missing."""
    for path in (path for path, data in files.items() if data is None and path.exists()):
        why = f"{path}: this layout no longer has it, perhaps because its fixes are missing."
        if not (confirm and confirm(f"{why} Delete it?")):
            raise InputError(f"{why} Give --force to delete it.")
