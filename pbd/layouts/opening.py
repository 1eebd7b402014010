"""From a file and the person's settings to its layout, or to their work on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import layout
from layout import Design, InputError, Layout
from layout.base.devices import device
from layout.base.errors import blaming
from layout.tree.fonts import fonts
from pbd import trace
from pbd.detections import images
from pbd.layouts import recognising, rules, store, team_file
from pbd.layouts.rules import Rule
from pbd.layouts.session import LayoutSession


@dataclass(frozen=True)
class Settings:
    devices: tuple[str, ...] = ()
    density: float | None = None
    examples: tuple[Path, ...] = ()
    rules: tuple[Rule, ...] = ()
    frame: str | None = None
    online: bool = False
    modules: Path | None = None
    fonts: Path | None = None
    sketch: bool = False
    no_fixes: bool = False
    fixes: Path | None = None
    """The team's file, if it is not the one beside the design."""

    def __post_init__(self) -> None:
        for spec in self.devices:
            device(spec)
        if self.modules:
            recognising.check(self.modules)
        if self.fonts:
            fonts(self.fonts)

    def designs(self, source: Path) -> list[Design]:
        design = replace(self._load(source, self.frame), fonts=self.fonts)
        if self.modules:
            with blaming(source):
                design = recognising.labelled(design, self.modules)
        return [design, *map(self._load, self.examples)]

    def team_file(self, source: Path) -> Path:
        return self.fixes or team_file.beside(source)

    def _load(self, path: Path, frame: str | None = None) -> Design:
        if self.sketch or images.is_image(path):
            return images.design(path, self.density, sketch=self.sketch, frame=frame)
        return layout.load(path, density=self.density, frame=frame, online=self.online)


class Made(NamedTuple):
    layout: Layout
    notes: tuple[str, ...]


def located(source: Path) -> Path:
    """The file, or else the trace of the saved session that has this name."""
    return source if source.exists() else store.saved().get(str(source), source)


def screen_name(source: Path, frame: str | None) -> str:
    if source.suffix == trace.SUFFIX:
        return store.screen_name(source)
    return f"{source.stem} {frame}" if frame else source.stem


def open_session(source: Path, settings: Settings) -> LayoutSession:
    """The saved session of a design or a trace, begun if there is none."""
    if source.suffix == trace.SUFFIX:
        return LayoutSession.resume(source)
    design, *examples = designs = settings.designs(source)
    name, devices = screen_name(source, settings.frame), settings.devices or None
    path = store.trace_for(name, designs)
    with blaming(source):
        session = LayoutSession(design, devices, examples=examples, trace_path=path, source=source)
    try:
        shared = settings.team_file(source)
        is_new = not (session.steps or team_file.TeamFile(shared, design).has_screen)
        if is_new and (earlier := store.forerunner(source, name, design)):
            session.carry_over(earlier)
        session.follow(shared)
    except InputError:
        session.close()
        raise
    return session


def layout_of(source: Path, settings: Settings) -> Made:
    """With the fixes of it or of an earlier version, and then the rules in the settings."""
    if source.suffix == trace.SUFFIX:
        made = Made(LayoutSession.replay(source, settings.devices or None).settled, ())
    else:
        made = _fixed(source, settings, settings.designs(source))
    if not settings.rules:
        return made
    return made._replace(layout=rules.apply(settings.rules, made.layout))


def _fixed(source: Path, settings: Settings, designs: Sequence[Design]) -> Made:
    """The team's fixes outrank one's own, so that all machines write the same."""
    (design, *examples), devices, shared = designs, settings.devices or None, None
    if settings.fixes and not settings.fixes.exists():
        raise InputError(f"{settings.fixes}: no such file. `pbd layout share` writes one.")
    if not settings.no_fixes and (path := settings.team_file(source)).exists():
        shared = team_file.TeamFile(path, design)
    is_own = not (settings.no_fixes or (shared and shared.has_screen))
    notes = []
    if is_own and (earlier := store.fixes_for(designs)):
        session = LayoutSession.replay(earlier, devices, designs=designs)
        notes.append(f"Your fixes of it were used ({earlier.stem}). --no-fixes leaves them out.")
    else:
        with blaming(source):
            session = LayoutSession(design, devices, examples=examples)
        if is_own and (changed := _forerunner(source, settings, designs)):
            session.carry_over(changed)
            notes.append("--no-fixes leaves the fixes out.")
    if shared and (shared.has_screen or shared.rules):
        session.follow(shared.path)
        notes.append(f"{shared.path} was used. --no-fixes leaves it out.")
    return Made(session.settled, (*session.notes, *notes))


def _forerunner(source: Path, settings: Settings, designs: Sequence[Design]) -> Path | None:
    """None for a design that has a session of its own, even one whose fixes were all undone."""
    name = screen_name(source, settings.frame)
    if not store.saved() or store.trace_for(name, designs).exists():
        return None
    return store.forerunner(source, name, designs[0])
