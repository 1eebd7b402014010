"""Reading the pages, and waiting until they have done what an action started."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from playwright.sync_api import Error, Frame

from pbd.surfaces import web
from pbd.surfaces.base import Control
from pbd.surfaces.browser.messages import Message
from pbd.surfaces.browser.script import Script
from pbd.surfaces.browser.tabs import Tabs
from pbd.surfaces.browser.traffic import Traffic

_TIMERS_S, _LOADING_S, _LONGEST_S = 3, 5, 60
_SHORTEST_PAUSE_MS, _LONGEST_PAUSE_MS = 4, 40


class Watcher:
    def __init__(self, tabs: Tabs, script: Script, after_look: Callable[[], None]) -> None:
        self._tabs, self._script, self._after_look = tabs, script, after_look
        self.traffic = Traffic()
        self.imported: list[Control] = []
        """Controls that are known only by their selectors."""
        self.is_recording = False
        self._acted_at, self._waits = monotonic(), 0
        self._is_settled = self._is_loading = self._has_timers = False
        self._is_typing = self._is_in_field = self._is_unread = False

    def restart(self) -> None:
        self._acted_at, self._waits, self._is_typing = monotonic(), 0, False

    def distrust(self) -> None:
        """Styles may have changed since an earlier run, with no mutation."""
        self._is_settled, self._is_unread = False, True

    def acted(self, *, typed: bool) -> None:
        self._is_typing = self._is_in_field = typed
        self._acted_at, self._waits, self._is_settled = monotonic(), 0, False

    def scrolled(self) -> None:
        self._is_settled = self._is_typing = False

    def catch_up(self) -> None:
        self.look() if self._is_settled else self.await_rest()

    def settle(self, *, leaving: bool) -> bool:
        leaving &= self._is_in_field
        if not (leaving or (self._is_typing and self._has_timers)):
            return False
        self._is_typing = self._is_settled = False
        if leaving:
            self._is_in_field = False
            self.look(leave=True)
        return True

    def wait(self, patience: float) -> bool:
        self._waits += 1
        if self._waits == 1:
            self._acted_at = monotonic()
        waited = monotonic() - self._acted_at
        is_busy = self.traffic.is_busy and waited < _LONGEST_S
        if not self._tabs.pages or (waited > patience and not is_busy):
            self._waits = 0
            return False
        with suppress(Error):
            self._script.call(self._tabs.pages[-1].main_frame, "nextChange", 100)
        self.pause()
        if self._waits % 8 == 1:
            self.look(thorough=True, leave=self._waits > 1)
        return True

    def look(self, **options: bool) -> None:
        self._is_loading = self._has_timers = False
        if self._is_unread:
            self._is_unread, options["thorough"] = False, True
        targets = [web.selectors_of(control) for control in self.imported]
        for frame in list(self._tabs.frames()):
            if message := self._ask(frame, {**options, "targets": targets}):
                mirror = self._tabs.hear(frame, message)
                mirror.identify(self.imported, message.found)
                self._is_loading |= message.loading
                self._has_timers |= message.timers and not mirror.is_restless
            else:
                self._is_loading = True
        self._after_look()

    def _ask(self, frame: Frame, options: dict[str, Any]) -> Message | None:
        """None if the frame is between two documents, or its page has broken the script."""
        mirror = self._tabs.mirror(frame)
        known = {"document": mirror.document, "version": mirror.version} if mirror else {}
        options = {**options, **known, "recording": self.is_recording}
        if mirror and mirror.version < 0:
            options["fresh"] = True
        with suppress(Error):
            if message := Message.parse(self._script.call(frame, "look", options)):
                return message
        if not self.is_recording:
            self._tabs.blank(frame)
        return None

    def await_rest(self, *, timers: bool = True) -> None:
        start = monotonic()
        was_busy = is_timing = False
        while self._tabs.pages:
            events, was_busy = self.traffic.events, self.traffic.is_busy
            if not was_busy:
                self.look(patient=True)
            waited = monotonic() - start
            is_timing = self._has_timers and timers and not self._is_typing
            is_busy = was_busy or self.traffic.events != events
            if not (
                (is_busy and waited < _LONGEST_S)
                or (self._is_loading and waited < _LOADING_S)
                or (is_timing and waited < _TIMERS_S)
            ):
                break
            self.pause(waited)
        if was_busy:
            self.look()
        if is_timing:
            for mirror in filter(None, map(self._tabs.mirror, self._tabs.frames())):
                mirror.is_restless = True
        self._is_settled = True

    def pause(self, waited: float = 0) -> None:
        """Unlike a sleep, it lets Playwright deliver events. Each costs CPU, so they grow."""
        milliseconds = min(max(_SHORTEST_PAUSE_MS, 100 * waited), _LONGEST_PAUSE_MS)
        with suppress(Error, IndexError):
            self._tabs.pages[-1].wait_for_timeout(milliseconds)
