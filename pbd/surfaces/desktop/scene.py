"""The part of the desktop that matters to a macro, at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from pbd.surfaces.base import Control, State
from pbd.surfaces.desktop.controls import View
from pbd.surfaces.desktop.landmarks import Landmark, Landmarks, Shot
from pbd.surfaces.desktop.platform import Platform, Point, Window, inside, overlap


@dataclass
class Scene:
    windows: list[Window] = field(default_factory=list)
    """All of them, the topmost first."""
    views: dict[int, View] = field(default_factory=dict)
    shots: dict[int, Shot] = field(default_factory=dict)
    """Of the windows that need one and are not covered."""

    @property
    def focused(self) -> Window | None:
        return next((each for each in self.windows if each.focused), None)

    @property
    def has_popup(self) -> bool:
        return any(each.kind == "popup" for each in self.windows)

    @property
    def is_locked(self) -> bool:
        """Whether the shell covers all of the focused window, and so has the keyboard."""
        window = self.focused
        shell = (each for each in self.covering(window) if each.kind == "shell") if window else ()
        return any(window and overlap(each.box, window.box) == window.box for each in shell)

    def at(self, point: Point) -> Window | None:
        return next((w for w in self.windows if w.visible and inside(point, w.frame)), None)

    def covering(self, window: Window) -> Iterator[Window]:
        for other in self.windows:
            if other.id == window.id:
                return
            if other.visible and other.kind != "popup" and overlap(other.frame, window.box):
                yield other


class Observer:
    """Only the programs that a macro acts in are reported, so no other text reaches its trace."""

    def __init__(self, platform: Platform, ignored: set[int]) -> None:
        self.platform, self.ignored = platform, ignored
        self.programs: set[str] = set()
        self.landmarks = Landmarks()

    def expect(self, controls: Iterable[Control]) -> None:
        met = list(controls)
        self.programs = {control.scope for control in met}
        self.landmarks.expect(met)

    def is_fair(self, window: Window) -> bool:
        return window.kind == "normal" and window.id not in self.ignored

    def look(self, *also: int, only: bool = False) -> Scene:
        """Read the windows of the macro's programs and `also` these; or `only` these."""
        scene = Scene(self.platform.windows())
        for window in filter(self.is_fair, scene.windows):
            if window.id in also or (window.program in self.programs and not only):
                view = scene.views[window.id] = View(window, self.platform.nodes(window))
                needed = view.needs_pictures or self.landmarks.of(window)
                is_clear = window.visible and (window.focused or not any(scene.covering(window)))
                if needed and is_clear:
                    scene.shots[window.id] = self.shoot(scene, window)
        return scene

    def shoot(self, scene: Scene, window: Window) -> Shot:
        menus = (each.box for each in scene.windows if each.kind == "popup" and window.focused)
        left, top, right, bottom = zip(window.box, *menus, strict=True)
        box = min(left), min(top), max(right), max(bottom)
        pixels = np.array(self.platform.screenshot(box))
        for other in scene.covering(window):  # Such as one that always stays on top.
            if hidden := overlap(other.frame, box):
                x, y = box[:2]
                pixels[hidden[1] - y : hidden[3] - y, hidden[0] - x : hidden[2] - x] = 0
        return Shot(pixels, box, window.box)

    def state(self, scene: Scene) -> State:
        views = sorted(scene.views.values(), key=lambda v: (v.window.program, v.window.id))
        controls: list[Control] = []
        for view in views:
            if view.window.program in self.programs and not view.window.blocked:
                controls += view.controls.values()
                controls += (each.listed_in(view.window) for each in self._seen(scene, view.window))
        return State(controls)

    def _seen(self, scene: Scene, window: Window) -> Iterator[Landmark]:
        """A covered window is taken to have its landmarks, until it is raised to act on one."""
        shot = scene.shots.get(window.id)
        alone = sum(each.program == window.program for each in scene.windows) == 1
        for landmark in self.landmarks.of(window):
            if landmark.shift(window, shot) if shot else alone or landmark.was_in(window):
                yield landmark
