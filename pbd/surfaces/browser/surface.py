"""A Playwright page, with its frames and the tabs that it opens, as a surface."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from playwright.sync_api import Dialog, Download, Error, Frame, Page

from pbd.controls.masking import takes_secret
from pbd.controls.values import as_text, wording
from pbd.surfaces import web
from pbd.surfaces.base import (
    READ,
    SET,
    UPLOAD,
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
from pbd.surfaces.browser.dialogs import Question
from pbd.surfaces.browser.lifting import Lifter
from pbd.surfaces.browser.messages import Message
from pbd.surfaces.browser.replies import ReplyLog
from pbd.surfaces.browser.script import Script
from pbd.surfaces.browser.subscriptions import Subscriptions
from pbd.surfaces.browser.tabs import Tabs, scope_of
from pbd.surfaces.browser.traffic import Traffic

PATIENCE_S = 10.0
_TIMERS_S, _LOADING_S, _LONGEST_S, _DOWNLOAD_S = 3, 5, 60, 60
_PICTURE_MS, _MOST_MARKED = 5000, 100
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
        self._tabs, self._traffic = Tabs(page), Traffic()
        self._log = ReplyLog()
        self._times: list[float] = []
        """When each action of this demonstration or run was taken."""
        self._is_reset = False
        self._dragged: Control | None = None
        self._imported: list[Control] = []
        self._subscriptions: Subscriptions | None = None
        self._lifter: Lifter | None = None
        self._interrupt: Callable[[], None] | None = None
        self._question: Question | None = None
        self._failure: BaseException | None = None
        self._arrived: deque[Download] = deque()
        self._outlined: Sequence[str] = ()
        self._highlighted: str | None = None
        self._acted_at, self._waits = monotonic(), 0
        self._is_settled = self._is_loading = self._has_timers = False
        self._is_typing = self._is_in_field = self._is_unread = False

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
            subscriptions.on(self.page, "dialog", _accept)  # "Leave this page?"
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
            self._await_rest()
        self._is_reset = True

    def expect(self, controls: Iterable[Control]) -> None:
        imported = (c for c in controls if not c.kin and web.selectors_of(c))
        self._imported = list({(c.type, *c.traits): c for c in imported}.values())

    def state(self) -> State:
        if self._question:
            return self._question.state()
        if self._is_settled:
            self._look()
        else:
            self._await_rest()
        self._pass_on()
        return self._tabs.state()

    def perform(self, action: Action) -> None:
        if not self._lifter:
            self._times.append(monotonic())
        if self._question:
            self._question.perform(action)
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
                self._look()
                lifter.is_muted = False
            self._raise_failure()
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
        elif verb in (web.DROP_ON, web.DROP_UNDER):
            if not (dragged := self._dragged):
                raise SurfaceError("nothing is being dragged")
            ends = self._tabs.locate(dragged.key)[1], number
            text = wording(dragged) if verb == web.DROP_UNDER else None
            widgets.drag(self._script, frame, *ends, moved_text=text)
        elif verb != READ:
            acting.act(self._script, frame, number, verb, value)
        self._is_typing = self._is_in_field = verb == SET and control.type in _TYPED
        self._acted_at, self._waits, self._is_settled = monotonic(), 0, False

    def settle(self, *, leaving: bool) -> bool:
        leaving &= self._is_in_field
        if self._question or not (leaving or (self._is_typing and self._has_timers)):
            return False
        self._is_typing = self._is_settled = False
        if leaving:
            self._is_in_field = False
            self._look(leave=True)
        return True

    def scroll_on(self, keys: Sequence[str]) -> bool:
        with suppress(Error, NotReady):
            places = [self._tabs.locate(key) for key in keys]
            if acting.scroll_on(self._script, places[0][0], [number for _, number in places]):
                self._is_settled = self._is_typing = False
                return True
        return False

    def wait(self) -> bool:
        self._waits += 1
        if self._waits == 1:
            self._acted_at = monotonic()
        waited = monotonic() - self._acted_at
        is_busy = self._traffic.is_busy and waited < _LONGEST_S
        if self._question or self.stopped or (waited > self.patience and not is_busy):
            self._waits = 0
            return False
        with suppress(Error):
            self._script.call(self._tabs.pages[-1].main_frame, "nextChange", 100)
        self._pause()
        if self._waits % 8 == 1:
            self._look(thorough=True, leave=self._waits > 1)
        return True

    def highlight(self, key: str | None) -> None:
        if key == self._highlighted:
            return
        for each, shown in ((self._highlighted, False), (key, True)):
            with suppress(Error, NotReady):
                frame, number = self._tabs.locate(each or "")
                self._script.call(frame, "highlight", number if shown else None)
        self._highlighted = key

    def outline(self, keys: Sequence[str]) -> None:
        if keys != self._outlined:
            self._mark(self._outlined, None)
            self._mark(keys, "outline")
            self._outlined = keys

    def picture(self, secrets: Sequence[str]) -> bytes | None:
        def shows_one(control: Control) -> bool:
            texts = f"{control.label}\n{as_text(control.value)}"
            return takes_secret(control) or any(secret in texts for secret in secrets)

        with suppress(Error, SurfaceError, IndexError):
            self._look(thorough=True)
            keys = [control.key for control in self._tabs.state() if shows_one(control)]
            try:
                if self._mark(keys, "hide"):
                    return self._tabs.pages[-1].screenshot(timeout=_PICTURE_MS)
            finally:
                self._mark(keys, None)
        return None

    def _mark(self, keys: Sequence[str], how: str | None) -> bool:
        """False if some could not be."""
        marked = 0
        for key in keys[:_MOST_MARKED]:
            with suppress(Error, NotReady):
                frame, number = self._tabs.locate(key)
                marked += self._script.call(frame, "mark", number, how) is True
        return marked == len(keys)

    def twins(self) -> Callable[[], AbstractContextManager[Surface]]:
        from pbd.surfaces.browser.launch import twin  # It makes surfaces, so it imports this.

        with _explained():
            return partial(twin, self._url or self.page.url, self.page.context.storage_state())

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        with self._attending(), Subscriptions() as own:
            lifter = self._lifter = Lifter(self._tabs, self._script, listener)
            if not self._interrupt:
                self._times = lifter.times
            self._script.receivers.append(lifter.receive)
            try:
                for page in self._tabs.pages:
                    lifter.watch(page, own)
                own.on(self.page.context, "page", lambda page: lifter.watch(page, own))
                self._look(fresh=True, thorough=True)
                yield
                self._look(final=True)
                self._await_rest(timers=False)
                lifter.flush(everything=True)
                self._save_downloads()
            finally:
                self._script.receivers.remove(lifter.receive)
                self._lifter = None
                self.highlight(None)
                self.outline(())

    @contextmanager
    def running(self, interrupt: Callable[[], None]) -> Iterator[None]:
        self._interrupt = interrupt
        try:
            with self._attending():
                self._is_settled, self._is_unread = False, True
                yield
                self._save_downloads()
        finally:
            self._interrupt = None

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
            if self._interrupt:
                subscriptions.on(page, "dialog", self._on_dialog)

        def follow(page: Page) -> None:
            self._tabs.follow(page)
            watch(page)

        self._tabs.forget_others()
        self._arrived.clear()
        self._acted_at, self._waits, self._is_typing = monotonic(), 0, False
        self._traffic.watch(self.page.context, subscriptions)
        if not self._is_reset:  # Otherwise, how the first page was answered still matters.
            self._log = ReplyLog()
        self._times, self._is_reset, self._dragged = [], False, None
        self._log.watch(self.page.context, subscriptions)
        subscriptions.on(self.page.context, "page", follow)
        watch(self.page)

    def _look(self, **options: bool) -> None:
        self._is_loading = self._has_timers = False
        if self._is_unread:  # Styles may have changed since an earlier run, with no mutation.
            self._is_unread, options["thorough"] = False, True
        targets = [web.selectors_of(control) for control in self._imported]
        for frame in list(self._tabs.frames()):
            if message := self._ask(frame, {**options, "targets": targets}):
                mirror = self._tabs.hear(frame, message)
                mirror.identify(self._imported, message.found)
                self._is_loading |= message.loading
                self._has_timers |= message.timers and not mirror.is_restless
            else:
                self._is_loading = True
        self._raise_failure()

    def _ask(self, frame: Frame, options: dict[str, Any]) -> Message | None:
        """None if the frame is between two documents, or its page has broken the script."""
        mirror = self._tabs.mirror(frame)
        known = {"document": mirror.document, "version": mirror.version} if mirror else {}
        options = {**options, **known, "recording": self._lifter is not None}
        if mirror and mirror.version < 0:
            options["fresh"] = True
        with suppress(Error):
            if message := Message.parse(self._script.call(frame, "look", options)):
                return message
        if not self._lifter:
            self._tabs.blank(frame)
        return None

    def _await_rest(self, *, timers: bool = True) -> None:
        """Look until the page has done what the last action started."""
        start = monotonic()
        was_busy = is_timing = False
        while not self.stopped:
            events, was_busy = self._traffic.events, self._traffic.is_busy
            if not was_busy:
                self._look(patient=True)
            waited = monotonic() - start
            is_timing = self._has_timers and timers and not self._is_typing
            is_busy = was_busy or self._traffic.events != events
            if not (
                (is_busy and waited < _LONGEST_S)
                or (self._is_loading and waited < _LOADING_S)
                or (is_timing and waited < _TIMERS_S)
            ):
                break
            self._pause()
        if was_busy:
            self._look()
        if is_timing:
            for mirror in filter(None, map(self._tabs.mirror, self._tabs.frames())):
                mirror.is_restless = True
        self._is_settled = True

    def _pause(self) -> None:
        """Unlike a sleep, it lets Playwright deliver events."""
        with suppress(Error, IndexError):
            self._tabs.pages[-1].wait_for_timeout(4)

    def _pass_on(self) -> None:
        if self._lifter:
            self._lifter.flush()
            self._save_downloads()

    def _on_download(self, download: Download) -> None:
        self._arrived.append(download)
        if self._lifter:
            self._lifter.on_page(web.DOWNLOAD)

    def _await_download(self) -> None:
        deadline = monotonic() + max(self.patience, _DOWNLOAD_S * self._traffic.is_busy)
        while not self._arrived and not self._lifter:
            if monotonic() > deadline or self.stopped:
                raise SurfaceError("no download began")
            self._pause()
        self._save_downloads(most=1)

    def _save_downloads(self, most: int | None = None) -> None:
        for _ in range(min(len(self._arrived), most or len(self._arrived))):
            folder = self.download_folder or downloads.default_folder()
            with _explained():
                self.downloads.append(downloads.save(self._arrived.popleft(), folder))

    def _on_dialog(self, dialog: Dialog) -> None:
        """The click that opened it has not returned yet, so the run goes on from in here."""
        if self._lifter or not self._interrupt:
            return
        scope = scope_of((dialog.page or self.page).main_frame)
        question = Question(dialog.type, dialog.message, dialog.default_value, scope)
        self._question = question
        try:
            while dialog.type != "beforeunload" and question.accepted is None and not self._failure:
                self._interrupt()
        except BaseException as error:
            self._failure = error
        finally:
            self._question = None
        with suppress(Error):  # The page's owner may have a handler too.
            if question.accepted or dialog.type == "beforeunload":
                dialog.accept(question.text)
            else:
                dialog.dismiss()

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure


def _accept(dialog: Dialog) -> None:
    with suppress(Error):
        dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss()


@contextmanager
def _explained(template: str = "{}") -> Iterator[None]:
    """Playwright's messages go on to quote what was typed, so only their start is kept."""
    try:
        yield
    except Error as error:
        cause = error.message.splitlines()[0]
        raise SurfaceError(template.format(cause.partition(": ")[2] or cause)) from None
