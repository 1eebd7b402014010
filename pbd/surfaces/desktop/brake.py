"""The stop key and the pause key."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable

from pbd.surfaces.base import SurfaceError
from pbd.surfaces.desktop.platform import Input, Key

_REPEAT = 0.7
"""A key that is held down repeats within this many seconds, and must not toggle again."""


class Stopped(SurfaceError):
    def __init__(self) -> None:
        super().__init__("the stop key was pressed.")


class StopKeys:
    """Hears keys on the platform's thread, so it works whatever the others are doing."""

    def __init__(self) -> None:
        self.stop_key = os.environ.get("PBD_STOP_KEY", "").strip() or "F9"
        self.pause_key = os.environ.get("PBD_PAUSE_KEY", "").strip() or "F8"
        self._stopped, self._going = threading.Event(), threading.Event()
        self._last_pause = -_REPEAT
        self.release()

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    @property
    def paused(self) -> bool:
        return not self._going.is_set()

    @property
    def message(self) -> str:
        if self.paused:
            return f"PAUSED: {self.pause_key} goes on."
        return f"In any window, {self.stop_key} stops and {self.pause_key} pauses."

    def release(self) -> None:
        self._stopped.clear()
        self._going.set()

    def hear(self, event: Input) -> bool:
        """Whether it was one of the two keys. Modifiers make no difference."""
        if not isinstance(event, Key) or event.name not in (self.stop_key, self.pause_key):
            return False
        if event.name == self.stop_key:
            self._stopped.set()
            self._going.set()
        else:
            if event.time - self._last_pause > _REPEAT and not self.stopped:
                (self._going.set if self.paused else self._going.clear)()
            self._last_pause = event.time
        return True

    def check(self, on_pause: Callable[[], object] = lambda: None) -> bool:
        """Raises Stopped, or waits out a pause. Returns whether there was one."""
        if was_paused := self.paused:
            on_pause()
            self._going.wait()
        if self.stopped:
            raise Stopped
        return was_paused

    def sleep(self, seconds: float) -> None:
        self._stopped.wait(seconds)
