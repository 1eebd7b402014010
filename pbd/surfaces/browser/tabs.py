"""The tabs and frames that a surface follows, and the state that they add up to."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from urllib.parse import urlsplit

from playwright.sync_api import Frame, Page

from pbd.surfaces import web
from pbd.surfaces.base import Control, NotReady, State
from pbd.surfaces.browser.messages import Message
from pbd.surfaces.browser.mirror import Mirror


class Tabs:
    def __init__(self, first: Page) -> None:
        self.first = first
        self._pages = [first]
        self._mirrors: dict[Frame, Mirror] = {}
        self._keys: dict[Frame, str] = {}
        self._numbers = count(1)
        self._parts: list[dict[str, Control]] = []
        self._state = State(())

    @property
    def pages(self) -> list[Page]:
        return [page for page in self._pages if not page.is_closed()]

    def follow(self, page: Page) -> None:
        self._pages.append(page)

    def forget_others(self) -> None:
        """The tabs that an earlier run left open look just like those that the next will open."""
        self._pages = [self.first]
        self._mirrors = {f: self._mirrors[f] for f in self.frames() if f in self._mirrors}
        self._keys = {f: self._keys[f] for f in self.frames() if f in self._keys}

    def frames(self) -> Iterator[Frame]:
        """A frame without a URL has not begun to load, and a call to it would never return."""
        for page in self.pages:
            yield from (f for f in page.frames if f.url or not f.parent_frame)

    def mirror(self, frame: Frame) -> Mirror | None:
        return self._mirrors.get(frame)

    def hear(self, frame: Frame, message: Message) -> Mirror:
        mirror = self._mirrors.get(frame)
        if mirror is None or mirror.document != message.document:
            name = frame.name or urlsplit(frame.url).path or "unnamed"
            traits = {"frame": name[:200]} if frame.parent_frame else {}
            mirror = Mirror(message.document, scope_of(frame), traits, _places(frame))
            self._mirrors[frame] = mirror
        for change in message.changes:
            mirror.apply(change)
        return mirror

    def blank(self, frame: Frame) -> None:
        """Nothing may be done to what a frame showed before it stopped answering."""
        self._mirrors.pop(frame, None)

    def page_key(self, frame: Frame) -> str:
        if frame not in self._keys:
            self._keys[frame] = f"page {next(self._numbers)}"
        return self._keys[frame]

    def window_of(self, page: Page) -> str:
        if page is self.first:
            return ""
        return web.NEW_TAB if page in self.pages[-1:] else web.EARLIER_TAB

    def state(self) -> State:
        parts = []
        for frame in self.frames():
            window, mirror = self.window_of(frame.page), self._mirrors.get(frame)
            whole = web.page_control(
                self.page_key(frame), window, is_frame=bool(frame.parent_frame)
            )
            parts += [mirror.controls(window) if mirror else {}, {whole.key: whole}]
        if parts != self._parts:
            by_key: dict[str, Control] = {}
            for part in parts:
                by_key.update(part)
            self._parts, self._state = parts, State(by_key.values())
            self._state.by_key = by_key
        return self._state

    def locate(self, key: str) -> tuple[Frame, int]:
        """A control's frame, and the page script's number for it. The page itself is 0."""
        for frame in self.frames():
            mirror = self._mirrors.get(frame)
            if self._keys.get(frame) == key:
                return frame, 0
            if mirror and (number := mirror.number(key)):
                if mirror.scope != scope_of(frame):
                    break
                return frame, number
        raise NotReady("its page has gone")


def _places(frame: Frame) -> str:
    if not (parent := frame.parent_frame) or frame not in parent.child_frames:
        return ""
    return f"{_places(parent)} {parent.child_frames.index(frame)}"


def scope_of(frame: Frame) -> str:
    """The browser's word for a frame's origin, never the page's."""
    if origin := web.origin_of(frame.url):
        return origin
    if frame.parent_frame:
        return scope_of(frame.parent_frame)
    opener = frame.page.opener()
    return scope_of(opener.main_frame) if opener else "about:blank"
