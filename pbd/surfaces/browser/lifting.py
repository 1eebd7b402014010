"""From what pages and the browser tell, to the actions of a demonstration."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from time import monotonic
from typing import Any

from playwright.sync_api import CDPSession, Error, Frame, Page

from pbd.controls.masking import takes_secret
from pbd.surfaces import web
from pbd.surfaces.base import (
    MISSED,
    PRESS,
    SET,
    TOUCH,
    UPLOAD,
    Action,
    Control,
    Listener,
    State,
    Value,
)
from pbd.surfaces.browser import dialogs
from pbd.surfaces.browser.messages import Answer, File, Gesture, Message
from pbd.surfaces.browser.script import Script
from pbd.surfaces.browser.subscriptions import Subscriptions
from pbd.surfaces.browser.tabs import Tabs

_UNKNOWN_FOLDER = "<unknown folder>"
_HISTORY = "through the history"
_SAME_NAVIGATION_S = 0.5
_VALUE_TYPES: dict[str, type | tuple[type, ...]] = {
    "boolean": bool, "number": (int, float), "choices": tuple, "action": (), "output": (),
}  # fmt: skip


@dataclass(eq=False)
class _Heard:
    state: State
    action: Action
    idle: bool = False
    url: str = ""
    """Of a navigation that may yet turn out to be the page's own."""
    time: float = field(default_factory=monotonic)

    @property
    def control(self) -> Control:
        return self.state.by_key[self.action.key]

    @property
    def may_have_selected(self) -> bool:
        verb, kind = self.action.verb, self.control.type
        return verb in (TOUCH, web.DOUBLE_CLICK) or (verb == PRESS and kind == "text")


class EventLifter:
    """Hears of events inside Playwright's callbacks, and passes them on only when flushed."""

    def __init__(self, tabs: Tabs, script: Script, listener: Listener) -> None:
        self._tabs, self._script, self._listener = tabs, script, listener
        self._queue: list[_Heard] = []
        self._last: Action | None = None
        self._sessions: dict[Page, CDPSession] = {}
        self._asked: set[str] = set()
        """Where pages have asked to go, until the browser starts to go there."""
        self._left_behind = ""
        self.times: list[float] = []
        """When each action that has been told was taken."""
        self.is_muted = False
        """Whether the navigations that are heard of are our own."""

    def flush(self, *, everything: bool = False) -> None:
        """Hold back the last action while it may be unfinished: half a password must not count."""
        while self._queue:
            first = self._queue[0]
            is_open = (
                first.idle
                or first.action.verb in (TOUCH, web.CLICK_AT)
                or takes_secret(first.control)
            )
            if len(self._queue) == 1 and is_open and not everything:
                return
            self.tell(self._queue.pop(0).state, first.action, first.time)

    def tell(self, state: State, action: Action, time: float) -> None:
        self._last = action
        self.times.append(time)
        self._listener(state, action)

    def _add(self, heard: _Heard) -> None:
        last = self._queue[-1] if self._queue else None
        if last and last.idle:
            self._queue.pop()
        elif last and heard.action.verb == SET and last.action[:2] == heard.action[:2]:
            heard.state = self._queue.pop().state
        elif heard.action.verb == MISSED and heard.action == (last.action if last else self._last):
            return
        self._queue.append(heard)

    def receive(self, frame: Frame, message: Message) -> None:
        if frame.page not in self._tabs.pages:
            return
        mirror = self._tabs.hear(frame, message)
        if gesture := message.action:
            key = mirror.key(gesture.key) if gesture.key else self._tabs.page_key(frame)
            self._gesture(frame, key, gesture)
        if message.dialog:
            self._answer(message.dialog, mirror.scope)
        if message.retract is not None and self._queue[-1:]:
            verb, key, _ = self._queue[-1].action
            meant = mirror.key(message.retract) if message.retract else self._tabs.page_key(frame)
            if verb in (PRESS, TOUCH, web.CLICK, web.CLICK_AT) and key == meant:
                self._queue.pop()
        while message.copies and self._queue and self._queue[-1].may_have_selected:
            self._queue.pop()
        if message.traverses:
            self._page_asked(_HISTORY)

    def _gesture(self, frame: Frame, key: str, gesture: Gesture) -> None:
        state = self._tabs.state()
        control = state.by_key.get(key)
        if control is None or not _suits(gesture, control):
            return
        if gesture.verb == web.DOUBLE_CLICK:
            for _ in range(gesture.replaces):
                if self._queue[-1:] and self._queue[-1].action in (
                    Action(PRESS, key),
                    Action(web.CLICK, key),
                    Action(TOUCH, key),
                ):
                    state = self._queue.pop().state
        elif gesture.replaces:
            if not self._queue or self._queue[-1].action.verb != web.HIT:
                return  # The Enter has been told already, and does the same.
            self._queue.pop()
        has_files = control.type == "file" or gesture.verb == UPLOAD
        value = None if has_files else gesture.value
        self._add(heard := _Heard(state, Action(gesture.verb, key, value), gesture.idle))
        if has_files:
            # Asking takes time, in which more may be heard. So the action has its place first.
            names = (
                f"{_UNKNOWN_FOLDER}/{PurePath(file.name).name}" for file in gesture.files or ()
            )
            heard.action = Action(gesture.verb, key, os.pathsep.join(names))
            with suppress(Error, LookupError):
                heard.action = Action(gesture.verb, key, self._paths(frame, gesture.files or []))

    def _paths(self, frame: Frame, files: list[File]) -> Value:
        """A page knows only a file's name. The browser gives the path, which can't be forged."""
        session, paths = self._sessions[frame.page], []
        while frame.parent_frame:
            with suppress(Error):  # Only a frame with a process of its own has a session.
                session = frame.page.context.new_cdp_session(frame)
                break
            frame = frame.parent_frame
        for file in files:
            expression = f"window.{self._script.name}.files[{file.number}]"
            found = session.send("Runtime.evaluate", {"expression": expression})["result"]
            paths.append(session.send("DOM.getFileInfo", {"objectId": found["objectId"]})["path"])
        if not all(paths):
            raise LookupError
        return os.pathsep.join(paths)

    def _answer(self, answer: Answer, scope: str) -> None:
        question = dialogs.Question(answer.kind, answer.message, answer.offered, scope)
        if answer.kind == "prompt" and answer.text is not None:
            self._add(_Heard(question.state(), Action(SET, dialogs.ANSWER, answer.text)))
            question = replace(question, text=answer.text)
        button = dialogs.OK if answer.accepted or answer.kind == "alert" else dialogs.CANCEL
        self._add(_Heard(question.state(), Action(PRESS, button)))

    def on_page(
        self, verb: str, value: Value = None, page: Page | None = None, url: str = ""
    ) -> None:
        state = self._tabs.state()
        key = self._tabs.page_key((page or self._tabs.first).main_frame)
        if key in state.by_key:
            self._add(_Heard(state, Action(verb, key, value), url=url))

    def watch(self, page: Page, subscriptions: Subscriptions) -> None:
        """Only Chromium's own protocol tells the person's navigations from the page's."""
        last = self._queue[-1].action if self._queue else self._last
        by_click = last is not None and last.verb in (web.CTRL_CLICK, web.MIDDLE_CLICK)
        is_blank = not (page is self._tabs.first or page.opener() or by_click or self.is_muted)

        def arrived(frame: Frame) -> None:
            nonlocal is_blank
            if is_blank and frame is page.main_frame and frame.url.startswith(("http", "file")):
                is_blank = False
                self.on_page(web.OPEN_TAB, frame.url)

        def started(event: dict[str, Any]) -> None:
            if event["frameId"] == main and not is_blank and not self.is_muted:
                self._navigation(page, event["url"], event["navigationType"])

        subscriptions.on(page, "framenavigated", arrived)
        arrived(page.main_frame)
        with suppress(Error):
            session = self._sessions[page] = page.context.new_cdp_session(page)
            subscriptions.callback(_detach, session)
            main = session.send("Target.getTargetInfo")["targetInfo"]["targetId"]
            session.on("Page.frameRequestedNavigation", lambda e: self._page_asked(e["url"]))
            session.on("Page.frameStartedNavigating", started)
            session.send("Page.enable")

    def _page_asked(self, url: str) -> None:
        """This comes from the page's process, and so may come before the start or after it."""
        for heard in self._queue[:-4:-1]:
            if heard.url == url and monotonic() - heard.time < _SAME_NAVIGATION_S:
                self._queue.remove(heard)
                return
        self._asked.add(url)

    def _navigation(self, page: Page, url: str, kind: str) -> None:
        traverses = kind.startswith(("history", "restore"))
        if (_HISTORY if traverses else url) in self._asked:
            self._asked.remove(_HISTORY if traverses else url)
        elif traverses:
            forward = url == self._left_behind
            self._left_behind = "" if forward else page.url
            self.on_page(web.FORWARD if forward else web.BACK, None, page, _HISTORY)
        elif kind.startswith("reload") and url == page.url:
            self.on_page(web.RELOAD, None, page, url)
        elif url.startswith(("http", "file")) and not kind.startswith("reload"):
            # An error page reloads itself, under another URL than its own.
            self.on_page(web.GO_TO, url, page, url)


def _suits(gesture: Gesture, control: Control) -> bool:
    if gesture.verb != SET:
        takes = str if gesture.verb in (web.HIT, web.CLICK_AT, MISSED) else type(None)
        return isinstance(gesture.value, takes) and control.type != "file"
    return isinstance(gesture.value, _VALUE_TYPES.get(control.type, (str, type(None))))


def _detach(session: CDPSession) -> None:
    with suppress(Error):
        session.detach()
