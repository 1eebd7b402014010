"""From design files to layout files, on all cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import layout
from layout import InputError, Layout
from layout.devices import device
from layout.errors import blaming
from layout.names import slug, unique
from layout.read import PAGES, frame_names, suffixes
from layout.write import FORMATS, format_of
from layout.write.html import is_ours
from pbd import trace
from pbd.detections import images
from pbd.layouts import recognising, rules, store
from pbd.layouts.rules import Rule
from pbd.layouts.session import LayoutSession

_WORTH_A_PROCESS = 6
"""Starting a process costs about as much as this many screens."""


@dataclass(frozen=True)
class Settings:
    devices: tuple[str, ...] = ()
    density: float | None = None
    examples: tuple[Path, ...] = ()
    rules: tuple[Rule, ...] = ()
    frame: str | None = None
    online: bool = False
    modules: Path | None = None
    sketch: bool = False

    def __post_init__(self) -> None:
        for spec in self.devices:
            device(spec)
        if self.modules:
            recognising.check(self.modules)

    def designs(self, source: Path) -> list[layout.Design]:
        design = self._load(source, self.frame)
        if self.modules:
            with blaming(source):
                design = recognising.labelled(design, self.modules)
        return [design, *map(self._load, self.examples)]

    def _load(self, path: Path, frame: str | None = None) -> layout.Design:
        if self.sketch or images.is_image(path):
            return images.design(path, self.density, sketch=self.sketch)
        return layout.load(path, density=self.density, frame=frame, online=self.online)


class Job(NamedTuple):
    source: Path
    output: Path
    to: str
    frame: str | None = None


class Outcome(NamedTuple):
    source: Path
    written: Sequence[Path] = ()
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()
    error: str = ""


def open_session(source: Path, settings: Settings) -> LayoutSession:
    """The saved session of a design or a trace, begun if there is none."""
    if source.suffix == trace.SUFFIX:
        return LayoutSession.resume(source)
    design, *examples = settings.designs(source)
    path = store.trace_for(source.stem, [design, *examples])
    return LayoutSession(design, settings.devices or None, examples=examples, trace_path=path)


def layout_of(source: Path, settings: Settings) -> Layout:
    if source.suffix == trace.SUFFIX:
        made = LayoutSession.replay(source).settled
    else:
        design, *examples = settings.designs(source)
        with blaming(source):
            made = layout.synthesize(design, settings.devices or None, examples=examples)
            made = made if examples else recognising.consistent(made)
    return rules.apply(settings.rules, made) if settings.rules else made


def plan(
    inputs: Sequence[Path], output: Path, to: str | None, *, all_frames: bool = False
) -> list[Job]:
    """Which file each design goes to. `output` is a folder if it is one, or has no suffix."""
    sources = [source for path in inputs for source in _designs_in(path, output)]
    screens = [(s, frame) for s in sources for frame in (_frames(s) if all_frames else [None])]
    if output.is_dir() or not output.suffix:
        to = to or "android"
        alone = len(sources) == 1
        stems = [s.stem if not f else f if alone else f"{s.stem}_{f}" for s, f in screens]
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


def run(jobs: Sequence[Job], settings: Settings) -> Iterator[Outcome]:
    """Outcomes in the jobs' order. A bad file is reported, and the rest are still done."""
    work = partial(_convert, settings)
    processes = min(os.cpu_count() or 1, len(jobs) // _WORTH_A_PROCESS)
    if processes < 2:
        yield from map(work, jobs)
        return
    ignore_interrupts = signal.SIGINT, signal.SIG_IGN
    with multiprocessing.get_context("spawn").Pool(
        processes, signal.signal, ignore_interrupts
    ) as pool:
        yield from pool.imap(work, jobs)


def _convert(settings: Settings, job: Job) -> Outcome:
    try:
        made = layout_of(job.source, replace(settings, frame=job.frame or settings.frame))
        written = layout.save(made, job.output, job.to)
    except InputError as error:
        return Outcome(job.source, error=str(error))
    notes = [*made.design.notes, *made.clashes]
    notes += [
        f"{rule}: covers {', '.join(rule.views(made)) or 'no view here'}."
        for rule in settings.rules
    ]
    if made.budget_exhausted:
        notes.append("Z3's budget ran out, so this layout may not be the best one.")
    return Outcome(job.source, written, notes, made.problem_lines())
