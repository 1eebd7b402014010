"""The desktop, as the learner sees it."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from pbd.controls.values import as_text
from pbd.surfaces.base import (
    READ,
    SET,
    Action,
    Control,
    Listener,
    NotReady,
    State,
    Surface,
    Untouched,
)
from pbd.surfaces.desktop import terminal, verbs
from pbd.surfaces.desktop.acting import WindowAction
from pbd.surfaces.desktop.brake import StopKeys
from pbd.surfaces.desktop.controls import LINES
from pbd.surfaces.desktop.platform import Input, Platform, Window
from pbd.surfaces.desktop.recorder import Recorder
from pbd.surfaces.desktop.scene import Observer, Scene
from pbd.surfaces.desktop.session import open_platform

_QUIET, _LONGEST_SETTLING = 0.12, 3.0
_NO_DOUBLE_CLICK = 0.55
_LONGEST_SILENCE = 2
_REACTION, _SUBMISSION = 0.4, 1.5
"""How long a step gets to show any effect: any step, and one that follows a filled form."""


class DesktopSurface(Surface):
    """Close it after use, or use it in a `with` block."""

    def __init__(self, platform: Platform | None = None, *, patience: float = 10) -> None:
        """`patience` is how many seconds a run waits for a control that is not there."""
        self._platform, self._patience = platform or open_platform(), patience
        self._lock, self._brake = threading.RLock(), StopKeys()
        self._recorder: Recorder | None = None
        self._scene, self._state = Scene(), State(())
        self._filled: set[str] = set()
        self._waiting_since: float | None = None
        self._last_step: tuple[Action, float] | None = None
        self._has_left_home = self._is_unsettled = False
        try:
            self._platform_fault = self._platform.accessibility_fault()
            windows = self._platform.windows()
            self._eyes = Observer(self._platform, terminal.own_windows(windows))
            own = (each for each in windows if each.id in self._eyes.ignored)
            self._home = next(own, None)
            self._platform.watch(self._hear, (self._brake.stop_key, self._brake.pause_key))
        except BaseException:
            self._platform.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._go_home()
        self._platform.close()

    @property
    def address(self) -> dict[str, Any]:
        return {"surface": "desktop"}

    @property
    def stopped(self) -> bool:
        return self._brake.stopped

    @property
    def hint(self) -> str:
        if fault := self._platform_fault:
            return f"{self._brake.message} Clicks are kept as pictures and positions, as {fault}"
        return self._brake.message

    def expect(self, controls: Iterable[Control]) -> None:
        with self._lock:
            self._eyes.expect(controls)
            self._filled.clear()
            self._waiting_since = None

    def state(self) -> State:
        with self._lock:
            if self._recorder and self.stopped:  # All the steps are needed for a review.
                self._recorder.settle()
                self._go_home()
            self._scene = self._recorder.scene() if self._recorder else self._look()
            self._state = self._eyes.state(self._scene)
            return self._state

    def _look(self) -> Scene:
        for view in self._scene.views.values():
            self._platform.collect_echoes(view.window)
        self._platform.echoes.clear()
        return self._eyes.look()

    def wait(self) -> bool:
        before, began = self._state.controls, time.monotonic()
        self._waiting_since = self._waiting_since or began
        while not self.stopped and time.monotonic() < self._waiting_since + self._patience:
            self._brake.sleep(0.15)
            if self._brake.paused:
                self._waiting_since = time.monotonic()
            elif self.state().controls != before or time.monotonic() > began + _LONGEST_SILENCE:
                return True
        self._waiting_since = None
        return False

    def step_aside(self) -> None:
        self._go_home()

    def settle(self, *, leaving: bool) -> bool:
        with self._lock:
            if not (self._is_unsettled and self._last_step):
                return False
            action, self._is_unsettled = self._last_step[0], False
            views = (view for view in self._scene.views.values() if view.window.focused)
            for view in views if leaving and action.verb == SET else ():
                if view.focus and view.focus.id == action.key and view.focus.role in LINES:
                    self._platform.strike(view.window, "Tab")
            self._settle(_QUIET)
            return True

    def _hear(self, event: Input) -> None:
        is_brake, recorder = self._brake.hear(event), self._recorder
        self._has_left_home |= is_brake and self._brake.stopped
        if recorder and (is_brake or not (self._brake.paused or self._brake.stopped)):
            recorder.hear(None if is_brake else event)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._brake.release()
        with self._lock:
            self._platform.flush()
            self._recorder = recorder = Recorder(self._eyes, listener, self._lock)
            recorder.start()
        try:
            yield
        finally:
            try:
                recorder.close()
            finally:
                self._recorder = None

    def perform(self, action: Action) -> None:
        with self._lock:
            if not (recorder := self._recorder):
                self._perform(action)
                return
            if self._brake.paused:
                raise Untouched(f"Recording is paused. Press {self._brake.pause_key} first.")
            recorder.settle()
            before, step = self.state(), None
            was_home = any(w.focused and w.id in self._eyes.ignored for w in self._scene.windows)
            try:
                self._perform(action)
                step = self._with_landmark(before, action.key), action
            finally:
                if was_home and not self._scene.has_popup:
                    self._go_home()  # Or the next key meant for pbd would go to the program.
                recorder.note_own(step)

    def _with_landmark(self, state: State, key: str) -> State:
        return State(self._eyes.landmarks.in_full(c) if c.key == key else c for c in state)

    def _perform(self, action: Action) -> None:
        if action.key not in self._state.by_key:
            self.state()
        window = self._window_of(action.key)
        if action.verb == READ:
            self._waiting_since = None
            return
        if action.verb != SET:
            self._check_filled()
        if self._last_step and self._last_step[0] == action:  # Or two clicks would be a double one.
            self._brake.sleep(self._last_step[1] + _NO_DOUBLE_CLICK - time.monotonic())
        self._has_left_home = True
        WindowAction(self._eyes, self._brake, window, action).do()
        self._waiting_since = None
        self._is_unsettled = action.verb in (SET, verbs.TYPE)
        self._last_step = action, time.monotonic()
        if action.verb == SET:
            (self._filled.add if as_text(action.value) else self._filled.discard)(action.key)
        elif action.verb != verbs.TYPE:
            usual = _QUIET if action.verb == verbs.KEY else _REACTION
            self._settle(_SUBMISSION if self._filled else usual)
            self._filled.clear()

    def _window_of(self, key: str) -> Window:
        for view in self._scene.views.values() if key in self._state.by_key else ():
            if key in view.controls or key.startswith(f"{view.window.id} "):
                return view.window
        raise NotReady("it is no longer there")

    def _check_filled(self) -> None:
        """A program that is slow to clear its form may do so in the middle of the next row."""
        for view in self._scene.views.values():
            for key in self._filled & view.controls.keys():
                if view.value_of(key) == "":
                    self._filled.clear()
                    title = view.controls[key].title
                    raise Untouched(f"the program has emptied “{title}” since it was filled in.")

    def _settle(self, reaction: float) -> None:
        """Wait for the program to react, and then to be still."""
        began, last, changed = time.monotonic(), self._appearance(), None
        while not self.stopped and (now := time.monotonic()) < began + _LONGEST_SETTLING:
            self._scene = self._look()
            if (current := self._appearance()) != last:
                last, changed = current, time.monotonic()
            elif now > (changed + _QUIET if changed else began + reaction):
                break
            self._brake.sleep(0.04)
        self._state = self._eyes.state(self._scene)

    def _appearance(self) -> object:
        views, shots = self._scene.views, self._scene.shots
        pictures = [shots[i].thumbnail.tobytes() for i in shots if views[i].is_opaque]
        return {i: view.controls for i, view in views.items()}, pictures

    def _go_home(self) -> None:
        if self._home and self._has_left_home:
            self._has_left_home = False
            self._platform.command(self._home, "activate")
