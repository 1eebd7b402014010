"""A Playwright page, with its frames and the tabs that it opens, as a surface."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from playwright.sync_api import Dialog, Download, Error, Page

from pbd.controls.values import wording
from pbd.surfaces import web
from pbd.surfaces.base import (
    READ,
    SET,
    UPLOAD,
    Acceptance,
    Action,
    Control,
    Listener,
    NotReady,
    Reply,
    State,
    Surface,
    SurfaceError,
)
from pbd.surfaces.browser import acting, downloads, widgets
from pbd.surfaces.browser.dialogs import Dialogs, leave
from pbd.surfaces.browser.lifting import EventLifter
from pbd.surfaces.browser.marks import Marks
from pbd.surfaces.browser.replies import ReplyLog
from pbd.surfaces.browser.script import Script
from pbd.surfaces.browser.subscriptions import Subscriptions
from pbd.surfaces.browser.tabs import Tabs
from pbd.surfaces.browser.watching import Watcher

PATIENCE_S = 10.0
_DOWNLOAD_S = 60
_TYPED = ("text", "secret")


class BrowserSurface(Surface):
    def __init__(
        self,
        page: Page,
        *,
        url: str | None = None,
        patience: float = PATIENCE_S,
        download_folder: Path | None = None,
    ) -> None:
        """`url` is where `reset` goes: by default, where the page is when it is first used.

        `patience` is how many seconds a quiet page is given to show a step's target.
        """
        self.page, self.patience, self.download_folder = page, patience, download_folder
        self.downloads: list[Path] = []
        """The files that have been saved."""
        self._url = url
        self._script = Script.of(page.context)
        self._tabs, self._dialogs = Tabs(page), Dialogs()
        self._watcher = Watcher(self._tabs, self._script, self._dialogs.raise_failure)
        self._marks = Marks(self._tabs, self._script)
        self._log = ReplyLog()
        self._times: list[float] = []
        """When each action of this demonstration or run was taken."""
        self._is_reset = False
        self._dragged: Control | None = None
        self._subscriptions: Subscriptions | None = None
        self._lifter: EventLifter | None = None
        self._arrived: deque[Download] = deque()

    @property
    def address(self) -> dict[str, Any]:
        self._url = self._url or self.page.url
        return {"surface": "browser", "url": self._url}

    @property
    def stopped(self) -> bool:
        """Closing the browser ends a demonstration, and stops a run."""
        return not self._tabs.pages

    @property
    def replies(self) -> Sequence[Reply]:
        return self._log.replies(self._times)

    def reset(self) -> None:
        url = self._url or self.page.url
        with _explained(), Subscriptions() as subscriptions:
            subscriptions.on(self.page, "dialog", leave)  # "Leave this page?"
            for page in self._tabs.pages:
                if page is not self.page:
                    page.close()
            if "#" in url:  # Going to another part of the same page would not load it afresh.
                self.page.goto("about:blank")
            self._is_reset = False
            self._attend(subscriptions)
            with _explained("the first page did not open ({}). Check its address and the network."):
                try:
                    self.page.goto(url, wait_until="domcontentloaded")
                except Error as error:  # A bare status, such as 429, is left to the run to judge.
                    if "ERR_HTTP_RESPONSE_CODE_FAILURE" not in error.message:
                        raise
            self._watcher.await_rest()
        self._is_reset = True

    def expect(self, controls: Iterable[Control]) -> None:
        imported = (c for c in controls if not c.kin and web.selectors_of(c))
        self._watcher.imported = list({(c.type, *c.traits): c for c in imported}.values())

    def state(self) -> State:
        if self._dialogs.question:
            return self._dialogs.question.state()
        self._watcher.catch_up()
        self._pass_on()
        return self._tabs.state()

    def perform(self, action: Action) -> None:
        if not self._lifter:
            self._times.append(monotonic())
        if self._dialogs.question:
            self._dialogs.question.perform(action)
            return
        before = self.state() if self._lifter else self._tabs.state()
        if action.key not in before.by_key:
            raise NotReady("it is gone")
        if lifter := self._lifter:
            lifter.flush(everything=True)
            lifter.is_muted = True
        start = monotonic()
        try:
            with _explained():
                self._act(action, before.by_key[action.key])
        finally:
            if lifter:
                self._watcher.look()
                lifter.is_muted = False
            self._dialogs.raise_failure()
        if lifter and action.verb != web.DOWNLOAD:
            lifter.tell(before, action, start)

    def _act(self, action: Action, control: Control) -> None:
        verb, key, value = action
        frame, number = self._tabs.locate(key)
        if verb == web.DOWNLOAD:
            self._await_download()
        elif verb == SET and control.type == "file":
            acting.upload(self._script, frame, number, value)
        elif verb == UPLOAD:
            acting.upload_through(self._script, frame, number, value)
        elif verb == web.DRAG:  # It is done in one go, once the other end is known.
            self._dragged = control
        elif verb in web.DROPS:
            if not (dragged := self._dragged):
                raise SurfaceError("nothing is being dragged")
            ends = self._tabs.locate(dragged.key)[1], number
            text = wording(dragged) if verb == web.DROP_UNDER else None
            if verb == web.DROP_AT:
                widgets.reorder(self._script, frame, *ends)
            else:
                widgets.drag(self._script, frame, *ends, moved_text=text)
        elif verb != READ:
            acting.act(self._script, frame, number, verb, value)
        self._watcher.acted(typed=verb == SET and control.type in _TYPED)

    def settle(self, *, leaving: bool) -> bool:
        return not self._dialogs.question and self._watcher.settle(leaving=leaving)

    def scroll_on(self, keys: Sequence[str]) -> bool:
        with suppress(Error, NotReady):
            places = [self._tabs.locate(key) for key in keys]
            if acting.scroll_on(self._script, places[0][0], [number for _, number in places]):
                self._watcher.scrolled()
                return True
        return False

    def wait(self) -> bool:
        return not self._dialogs.question and self._watcher.wait(self.patience)

    def highlight(self, key: str | None) -> None:
        self._marks.highlight(key)

    def outline(self, keys: Sequence[str]) -> None:
        self._marks.outline(keys)

    def offer(self, key: str | None, words: str) -> None:
        self._marks.offer(key, words)

    def acceptance(self) -> Acceptance:
        given, self._marks.acceptance = self._marks.acceptance, ""
        return given

    def picture(self, secrets: Sequence[str]) -> bytes | None:
        with suppress(Error, SurfaceError, IndexError):
            self._watcher.look(thorough=True)
            return self._marks.picture(secrets)
        return None

    def twins(self) -> Callable[[], AbstractContextManager[Surface]]:
        from pbd.surfaces.browser.launch import twin  # It makes surfaces, so it imports this.

        with _explained():
            return partial(twin, self._url or self.page.url, self.page.context.storage_state())

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        with self._attending(), Subscriptions() as own:
            lifter = self._lifter = EventLifter(self._tabs, self._script, listener)
            if not self._dialogs.interrupt:
                self._times = lifter.times
            self._script.receivers += [lifter.receive, self._marks.receive]
            self._watcher.is_recording = True
            try:
                for page in self._tabs.pages:
                    lifter.watch(page, own)
                own.on(self.page.context, "page", lambda page: lifter.watch(page, own))
                self._watcher.look(fresh=True, thorough=True)
                yield
                self._watcher.look(final=True)
                self._watcher.await_rest(timers=False)
                lifter.flush(everything=True)
                self._save_downloads()
            finally:
                self._script.receivers.remove(lifter.receive)
                self._script.receivers.remove(self._marks.receive)
                self._lifter, self._watcher.is_recording = None, False
                self._marks.clear()

    @contextmanager
    def running(self, interrupt: Callable[[], None]) -> Iterator[None]:
        self._dialogs.interrupt = interrupt
        try:
            with self._attending():
                self._watcher.distrust()
                yield
                self._save_downloads()
        finally:
            self._dialogs.interrupt = None

    @contextmanager
    def _attending(self) -> Iterator[None]:
        if self._subscriptions:  # A step is being shown again, in the middle of a run.
            yield
            return
        with Subscriptions() as subscriptions:
            self._attend(subscriptions)
            self._subscriptions = subscriptions
            try:
                yield
            finally:
                self._subscriptions = None

    def _attend(self, subscriptions: Subscriptions) -> None:
        def watch(page: Page) -> None:
            subscriptions.on(page, "download", self._on_download)
            if self._dialogs.interrupt:
                subscriptions.on(page, "dialog", partial(self._on_dialog, page))

        def follow(page: Page) -> None:
            self._tabs.follow(page)
            watch(page)

        self._tabs.forget_others()
        self._arrived.clear()
        self._watcher.restart()
        self._watcher.traffic.watch(self.page.context, subscriptions)
        if not self._is_reset:  # Otherwise, how the first page was answered still matters.
            self._log = ReplyLog()
        self._times, self._is_reset, self._dragged = [], False, None
        self._log.watch(self.page.context, subscriptions)
        subscriptions.on(self.page.context, "page", follow)
        watch(self.page)

    def _pass_on(self) -> None:
        if self._lifter:
            self._lifter.flush()
            self._save_downloads()

    def _on_dialog(self, page: Page, dialog: Dialog) -> None:
        if not self._lifter:  # Otherwise a step is being shown again, and the person answers.
            self._dialogs.answer(dialog, page)

    def _on_download(self, download: Download) -> None:
        self._arrived.append(download)
        if self._lifter:
            self._lifter.on_page(web.DOWNLOAD)

    def _await_download(self) -> None:
        deadline = monotonic() + max(self.patience, _DOWNLOAD_S * self._watcher.traffic.is_busy)
        while not self._arrived and not self._lifter:
            if monotonic() > deadline or self.stopped:
                raise SurfaceError("no download began")
            self._watcher.pause()
        self._save_downloads(maximum=1)

    def _save_downloads(self, maximum: int | None = None) -> None:
        for _ in range(min(len(self._arrived), maximum or len(self._arrived))):
            folder = self.download_folder or downloads.default_folder()
            with _explained():
                self.downloads.append(downloads.save(self._arrived.popleft(), folder))


@contextmanager
def _explained(template: str = "{}") -> Iterator[None]:
    """Playwright's messages go on to quote what was typed, so only their start is kept."""
    try:
        yield
    except Error as error:
        cause = error.message.splitlines()[0]
        raise SurfaceError(template.format(cause.partition(": ")[2] or cause)) from None
