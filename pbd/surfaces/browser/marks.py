"""What pbd draws on a page: the suggested step, a loop's items, and covers over secrets."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from playwright.sync_api import Error, Frame

from pbd.controls.masking import takes_secret
from pbd.controls.values import as_text
from pbd.surfaces.base import Acceptance, Control, NotReady
from pbd.surfaces.browser.messages import Message
from pbd.surfaces.browser.script import Script
from pbd.surfaces.browser.tabs import Tabs

_PICTURE_MS, _MAX_MARKED = 5000, 100


class Marks:
    def __init__(self, tabs: Tabs, script: Script) -> None:
        self._tabs, self._script = tabs, script
        self._outlined: Sequence[str] = ()
        self._highlighted: str | None = None
        self._offered: tuple[str | None, str] = None, ""
        self._offered_in: Frame | None = None
        self.acceptance: Acceptance = ""

    def highlight(self, key: str | None) -> None:
        if key == self._highlighted:
            return
        for each, shown in ((self._highlighted, False), (key, True)):
            with suppress(Error, NotReady):
                frame, number = self._tabs.locate(each or "")
                self._script.call(frame, "highlight", number if shown else None)
        self._highlighted = key

    def offer(self, key: str | None, words: str) -> None:
        """In the top frame of the control's tab, and only that frame can accept it."""
        if (key, words) == self._offered:
            return
        with suppress(Error):
            if self._offered_in:
                self._script.call(self._offered_in, "offer", "")
        self._offered, self._offered_in, self.acceptance = (key, words), None, ""
        with suppress(Error, NotReady):
            self._offered_in = self._tabs.locate(key or "")[0].page.main_frame
            self._script.call(self._offered_in, "offer", words)

    def receive(self, frame: Frame, message: Message) -> None:
        if message.accepts and frame is self._offered_in:
            self.acceptance = message.accepts

    def outline(self, keys: Sequence[str]) -> None:
        if keys != self._outlined:
            self._mark(self._outlined, None)
            self._mark(keys, "outline")
            self._outlined = keys

    def clear(self) -> None:
        self.highlight(None)
        self.offer(None, "")
        self.outline(())

    def picture(self, secrets: Sequence[str]) -> bytes | None:
        def shows_one(control: Control) -> bool:
            texts = f"{control.label}\n{as_text(control.value)}"
            return takes_secret(control) or any(secret in texts for secret in secrets)

        keys = [control.key for control in self._tabs.state() if shows_one(control)]
        try:
            is_safe = self._mark(keys, "hide")
            return self._tabs.pages[-1].screenshot(timeout=_PICTURE_MS) if is_safe else None
        finally:
            self._mark(keys, None)

    def _mark(self, keys: Sequence[str], how: str | None) -> bool:
        """False if some could not be."""
        marked = 0
        for key in keys[:_MAX_MARKED]:
            with suppress(Error, NotReady):
                frame, number = self._tabs.locate(key)
                marked += self._script.call(frame, "mark", number, how) is True
        return marked == len(keys)
