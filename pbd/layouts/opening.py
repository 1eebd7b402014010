"""From a file and the person's settings to its layout, or to their work on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import layout
from layout import Design, Layout
from layout.base.devices import device
from layout.base.errors import blaming
from layout.tree.fonts import fonts
from pbd import trace
from pbd.detections import images
from pbd.layouts import recognising, rules, store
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

    def _load(self, path: Path, frame: str | None = None) -> Design:
        if self.sketch or images.is_image(path):
            return images.design(path, self.density, sketch=self.sketch)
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
    if not session.steps and (earlier := store.forerunner(source, name, design)):
        session.carry_over(earlier)
    return session


def layout_of(source: Path, settings: Settings) -> Made:
    """With the fixes of it or of an earlier version, and then the rules in the settings."""
    devices = settings.devices or None
    if source.suffix == trace.SUFFIX:
        made = Made(LayoutSession.replay(source, devices).settled, ())
    else:
        design, *examples = designs = settings.designs(source)
        earlier = None if settings.no_fixes else store.fixes_for(designs)
        if earlier:
            note = f"Your fixes of it were used ({earlier.stem}). --no-fixes leaves them out."
            session = LayoutSession.replay(earlier, devices, designs=designs)
            made = Made(session.settled, (*session.notes, note))
        elif changed := _forerunner(source, settings, designs):
            session = LayoutSession(design, devices, examples=examples)
            session.carry_over(changed)
            made = Made(session.settled, (*session.notes, "--no-fixes leaves the fixes out."))
        else:
            with blaming(source):
                made = Made(
                    fresh := recognising.synthesized(design, devices, examples),
                    design.notes + fresh.notes,
                )
    if not settings.rules:
        return made
    return made._replace(layout=rules.apply(settings.rules, made.layout))


def _forerunner(source: Path, settings: Settings, designs: Sequence[Design]) -> Path | None:
    """None for a design that has a session of its own, even one whose fixes were all undone."""
    name = screen_name(source, settings.frame)
    if settings.no_fixes or not store.saved() or store.trace_for(name, designs).exists():
        return None
    return store.forerunner(source, name, designs[0])
