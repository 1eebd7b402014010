"""Lifting input as it comes, and reading the desktop whenever the person pauses."""

from __future__ import annotations

import threading
import time
from collections import deque

from pbd.surfaces.base import Action, Listener, State
from pbd.surfaces.desktop.draft import Draft
from pbd.surfaces.desktop.keys import Keys
from pbd.surfaces.desktop.platform import Input, Key
from pbd.surfaces.desktop.pointer import Pointer
from pbd.surfaces.desktop.scene import Observer, Scene

_FIRST_LOOK, _IDLE_LOOK = 0.05, 0.4


class Recorder:
    """It has a thread of its own. The listener is called only on the thread that asks."""

    def __init__(self, eyes: Observer, listener: Listener, lock: threading.RLock) -> None:
        self._eyes, self._platform, self._listener, self._lock = eyes, eyes.platform, listener, lock
        self._inbox: deque[Input | None] = deque()
        self._steps: deque[tuple[State, Action]] = deque()
        self._draft = Draft(eyes, lambda *step: self._steps.append(step))
        self._keys, self._pointer = Keys(self._draft), Pointer(self._draft)
        self._woken, self._is_closed = threading.Event(), False
        self._failure: Exception | None = None
        self._interval, self._due = _FIRST_LOOK, 0.0
        self._thread = threading.Thread(target=self._run, name="pbd recorder", daemon=True)

    def start(self) -> None:
        self.scene()
        self._thread.start()

    def hear(self, event: Input | None) -> None:
        """None ends the step in progress."""
        self._inbox.append(event)
        self._woken.set()

    def scene(self) -> Scene:
        with self._lock:
            if self._failure:
                raise self._failure
            self._platform.flush()
            self._lift()
            if time.monotonic() >= self._due:
                self._read()
            self._deliver()
            return self._draft.scene

    def settle(self) -> None:
        """Report all that the person has done."""
        with self._lock:
            self._platform.flush()
            self._lift()
            self._read()
            self._draft.close()
            self._deliver()

    def note_own(self, step: tuple[State, Action] | None) -> None:
        """Report a step of pbd's own, in place of the input that it was done with."""
        self._platform.flush()
        self._inbox.clear()
        self._read()
        if step:
            self._listener(*step)

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()
        self._thread.join()
        if self._failure:
            raise self._failure
        self.settle()

    def _run(self) -> None:
        try:
            while not self._is_closed:
                self._woken.wait(max(0, self._due - time.monotonic()))
                self._woken.clear()
                with self._lock:
                    self._lift()
                    if time.monotonic() >= self._due:
                        self._read()
        except Exception as error:  # A step may be missing, so the demonstration must not count.
            self._failure = error

    def _lift(self) -> None:
        while self._inbox:
            event = self._inbox.popleft()
            if event is None:
                self._read()
                self._draft.close()
            elif isinstance(event, Key):
                self._keys.lift(event)
            else:
                self._pointer.lift(event)
            self._interval = _FIRST_LOOK
            self._due = time.monotonic() + _FIRST_LOOK

    def _read(self) -> None:
        """A reading counts only if no input came while it was taken."""
        began, platform = time.monotonic(), self._platform
        for view in self._draft.scene.views.values():
            platform.collect_echoes(view.window)
        windows = Scene(platform.windows())
        near = [each.id for each in (windows.focused, windows.at(platform.pointer())) if each]
        platform.flush()
        if self._inbox:
            return
        platform.echoes.clear()
        scene = self._eyes.look(*near)
        platform.flush()
        if not self._inbox:
            self._draft.see(scene)
        now = time.monotonic()
        self._interval = min(2 * self._interval, max(_IDLE_LOOK, 3 * (now - began)))
        self._due = now + self._interval

    def _deliver(self) -> None:
        while self._steps:
            self._listener(*self._steps.popleft())
