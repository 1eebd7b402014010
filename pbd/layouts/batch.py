"""From design files to layout files, on all cores."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from layout import InputError, Layout
from layout.base.names import slug, unique
from layout.base.outputs import Confirm, write_outputs
from layout.base.traffic import PAGES
from layout.design import deep_nesting
from layout.read import frame_names, suffixes
from layout.write import FORMATS, format_of
from layout.write.html import is_ours
from layout.write.react import page_name
from layout.write.together import SHARED, Options
from pbd.detections import images
from pbd.layouts import migrating, team_file
from pbd.layouts.opening import Settings, layout_of, located, screen_name
from pbd.layouts.rules import Rule

Result = TypeVar("Result")

_WORTH_A_PROCESS = 6
"""Starting a process costs about as much as this many screens."""
_MAX_NAMED = 6
_NO_OPTIONS = Options()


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
    inputs: Sequence[Path],
    output: Path,
    to: str | None,
    *,
    all_frames: bool = False,
    sketch: bool = False,
) -> list[Job]:
    """Which file each design goes to. `output` is a folder if it is one, or has no suffix."""
    sources = [
        source
        for path in inputs
        for source in migrating.layouts_for(path, to) or _designs_in(located(path), output)
    ]
    screens = [
        (s, frame) for s in sources for frame in (_frames(s, sketch) if all_frames else [None])
    ]
    if output.is_dir() or not output.suffix:
        to = to or "android"
        alone = len(sources) == 1
        named = migrating.file_stems(sources, to)
        stems = [named.get(source) or _stem(source, frame, alone) for source, frame in screens]
        # Android allows only lower-case letters, digits and underscores in a resource's name.
        stems = [_resource_name(stem) if to == "android" else stem for stem in stems]
        stems = [page_name(stem) if to == "react" else stem for stem in stems]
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


def _frames(source: Path, sketch: bool) -> Sequence[str | None]:
    try:
        return frame_names(source, sketch=sketch) or [None]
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
    jobs: Sequence[Job],
    settings: Settings,
    options: Options = _NO_OPTIONS,
    *,
    force: bool = False,
    confirm: Confirm | None = None,
) -> Iterator[Outcome]:
    """Outcomes in the jobs' order, with layouts for Compose first. A bad file stops no other.

    A file that pbd did not write, or that was edited since, is replaced only with `force` or a yes.
    """
    if migrated := [job for job in jobs if migrating.is_migrated(job.source, job.to)]:
        yield from _migrate(migrated, force, confirm)
        jobs = [job for job in jobs if job not in migrated]
    if jobs and FORMATS[jobs[0].to].together:
        yield from _convert_together(jobs, settings, options, force, confirm)
    elif _processes(jobs) > 1:
        yield from _mapped(partial(_convert, settings, force, None), jobs)
    else:
        yield from (_convert(settings, force, confirm, job) for job in jobs)


def _processes(jobs: Sequence[Job]) -> int:
    return min(os.cpu_count() or 1, len(jobs) // _WORTH_A_PROCESS)


def _mapped(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    context, ignore_interrupts = (
        multiprocessing.get_context("spawn"),
        (signal.SIGINT, signal.SIG_IGN),
    )
    with context.Pool(_processes(jobs), signal.signal, ignore_interrupts) as pool:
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
    made, outcome = _laid_out(settings, job)
    if made is None:
        return outcome
    try:
        files = FORMATS[job.to].files(made, job.output)
        if not (force or settings.no_fixes):
            _check_losses(files, confirm)
        write_outputs(files, force=force, confirm=confirm)
    except InputError as error:
        return Outcome(job, error=str(error))
    return outcome._replace(written=[path for path, data in files.items() if data is not None])


def _convert_together(
    jobs: Sequence[Job], settings: Settings, options: Options, force: bool, confirm: Confirm | None
) -> Iterator[Outcome]:
    """Screens that share files are written at once. Those files are listed with the last."""
    if _processes(jobs) > 1:
        with deep_nesting():
            done = list(map(pickle.loads, _mapped(partial(_pickled, settings), jobs)))
    else:
        done = [_laid_out(settings, job) for job in jobs]
    layouts = {outcome.job.output: made for made, outcome in done if made}
    together, shared, notes = FORMATS[jobs[0].to].together, list[Path](), list[str]()
    try:
        if layouts and together:
            files, others, said = together(layouts, options)
            if others and not (force or (confirm and confirm(f"{others[0]}: {SHARED} Go on?"))):
                raise InputError(
                    f"{others[0]}: {SHARED} Write all of the folder's pages at once, "
                    "choose another -o, or give --force."
                )
            write_outputs(files, force=force, confirm=confirm)
            shared += [
                path for path, data in files.items() if data is not None and path not in layouts
            ]
            notes += said
    except InputError as error:
        yield from (outcome for made, outcome in done if made is None)
        yield Outcome(jobs[0], error=str(error))
        return
    for made, outcome in done:
        if made is None:
            yield outcome
        elif outcome.job.output == list(layouts)[-1]:
            written = [outcome.job.output, *shared]
            yield outcome._replace(written=written, notes=[*outcome.notes, *notes])
        else:
            yield outcome._replace(written=[outcome.job.output])


@deep_nesting()
def _pickled(settings: Settings, job: Job) -> bytes:
    """Here, since a pool could not pickle a deep tree."""
    made, outcome = _laid_out(settings, job)
    return pickle.dumps((made and replace(made, draft=None), outcome))


def _laid_out(settings: Settings, job: Job) -> tuple[Layout | None, Outcome]:
    try:
        made, noted = layout_of(job.source, replace(settings, frame=job.frame or settings.frame))
    except InputError as error:
        return None, Outcome(job, error=str(error))
    notes = [*noted, *made.clashes, *(_coverage(rule, made) for rule in settings.rules)]
    if made.budget_exhausted:
        notes.append("Z3's budget ran out, so this layout may not be the best one.")
    return made, Outcome(job, (), notes, made.problem_lines(only_visible=True))


def _coverage(rule: Rule, made: Layout) -> str:
    views = rule.views(made)
    named = ", ".join(views[:_MAX_NAMED]) or "no view here"
    if len(views) > _MAX_NAMED:
        named += f" and {len(views) - _MAX_NAMED} more"
    return f"“{rule}” covers {named}."


def _check_losses(files: Mapping[Path, bytes | None], confirm: Confirm | None) -> None:
    """A breakpoint's file may be all that is left of fixes that have gone missing."""
    for path in (path for path, data in files.items() if data is None and path.exists()):
        why = f"{path}: this layout no longer has it, perhaps because its fixes are missing."
        if not (confirm and confirm(f"{why} Delete it?")):
            raise InputError(f"{why} Give --force to delete it.")
