"""From a file and the person's settings to its layout, or to their work on it."""

from __future__ import annotations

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
    path = store.trace_for(screen_name(source, settings.frame), designs)
    with blaming(source):
        return LayoutSession(design, settings.devices or None, examples=examples, trace_path=path)


def layout_of(source: Path, settings: Settings) -> Made:
    """With the fixes that were shown on this very design, and then the settings' rules."""
    devices = settings.devices or None
    if source.suffix == trace.SUFFIX:
        made = Made(LayoutSession.replay(source, devices).settled, ())
    else:
        design, *examples = designs = settings.designs(source)
        earlier = None if settings.no_fixes else store.fixes_for(designs)
        if earlier:
            note = f"Your fixes of it were used ({earlier.stem}). --no-fixes leaves them out."
            session = LayoutSession.replay(earlier, devices, designs=designs)
            made = Made(session.settled, (*design.notes, note))
        else:
            with blaming(source):
                made = Made(recognising.synthesized(design, devices, examples), design.notes)
    if not settings.rules:
        return made
    return made._replace(layout=rules.apply(settings.rules, made.layout))
