"""Starting the person's browser with pbd's own profile, or attaching to one that is running."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from playwright.sync_api import (
    BrowserContext,
    Error,
    Page,
    Playwright,
    StorageState,
    sync_playwright,
)

from pbd import home
from pbd.base import InputError, chromium, write_files
from pbd.surfaces.browser import cookies
from pbd.surfaces.browser.surface import BrowserSurface
from pbd.surfaces.web import start_url

_LOCK_PATIENCE_S = 15
"""A browser whose pbd was killed takes a moment to let go of the profile."""
_BROWSERS_LOCKS = ("SingletonLock", "lockfile")
"""By which a browser holds a profile, on Unix and on Windows."""


def address_of(place: str) -> dict[str, Any]:
    return {"surface": "browser", "url": start_url(place)}


@contextmanager
def opened(address: Mapping[str, Any]) -> Iterator[BrowserSurface]:
    url = start_url(address["url"])
    with sync_playwright() as playwright:
        endpoint = os.environ.get("PBD_BROWSER_CDP")
        with _attached(playwright, endpoint) if endpoint else _started(playwright) as page:
            # Without a listener, Playwright dismisses dialogs before the person can answer them.
            page.context.on("dialog", lambda _: None)
            surface = BrowserSurface(page, url=url)
            # A new window has the focus in its address bar, even while a field shows a cursor.
            page.once("domcontentloaded", lambda _: page.bring_to_front())
            yield surface


@contextmanager
def twin(url: str, signed_in: StorageState) -> Iterator[BrowserSurface]:
    """A worker's, with cookies of its own. Playwright serves only the thread that started it."""
    with sync_playwright() as playwright:
        try:
            if endpoint := os.environ.get("PBD_BROWSER_CDP"):
                browser = playwright.chromium.connect_over_cdp(endpoint)
            else:
                browser = playwright.chromium.launch(
                    executable_path=chromium.find(),
                    headless=not is_visible(),
                    args=chromium.QUIET,
                    chromium_sandbox=chromium.can_sandbox(),
                    handle_sigint=False,
                )
            context = browser.new_context(storage_state=signed_in)
        except Error as error:
            cause = error.message.splitlines()[0]
            raise InputError(f"a worker's browser did not start ({cause}). Use fewer.") from None
        try:
            yield BrowserSurface(context.new_page(), url=url)
        finally:
            with suppress(Error):
                context.close()


def need_window() -> None:
    chromium.find()
    if not is_visible():
        raise InputError(
            "a demonstration needs a browser with a window. Run it on a desktop, with "
            "PBD_HEADLESS unset, or set PBD_BROWSER_CDP to a browser that has one."
        )


def is_visible() -> bool:
    """Whether the browser will have a window."""
    has_display = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    wanted = os.environ.get("PBD_HEADLESS", "0") in ("", "0")
    return bool(os.environ.get("PBD_BROWSER_CDP")) or (has_display and wanted)


@contextmanager
def _attached(playwright: Playwright, endpoint: str) -> Iterator[Page]:
    try:
        page = playwright.chromium.connect_over_cdp(endpoint).contexts[0].new_page()
    except Error:
        raise InputError(
            f"no browser answers at {endpoint}. Start one with --remote-debugging-port and "
            "--user-data-dir, or unset PBD_BROWSER_CDP."
        ) from None
    try:
        yield page
    finally:
        with suppress(Error):
            page.close()


@contextmanager
def _started(playwright: Playwright) -> Iterator[Page]:
    profile = home.folder("browser")
    if not (preferences := profile / "Default" / "Preferences").exists():
        # A driven browser has no keyring, so it would save passwords as good as in clear.
        write_files({preferences: b'{"credentials_enable_service": false}'}, private=True)
    try:
        claim = FileLock(profile / "pbd.lock", timeout=_LOCK_PATIENCE_S).acquire()
    except Timeout:
        raise _busy(profile) from None
    with claim:
        context = _launch(playwright, profile)
        try:
            with suppress(Error):
                context.add_cookies(cookies.load(profile))
            yield context.pages[0] if context.pages else context.new_page()
        finally:
            with suppress(Error):
                cookies.save(profile, context.cookies())
                context.close()


def _busy(profile: Path) -> InputError:
    return InputError(
        f"{profile}: another pbd is using this browser profile. Close that one first."
    )


def _launch(playwright: Playwright, profile: Path) -> BrowserContext:
    program, deadline = chromium.find(), time.monotonic() + _LOCK_PATIENCE_S
    while True:
        try:
            return playwright.chromium.launch_persistent_context(
                profile,
                executable_path=program,
                headless=not is_visible(),
                no_viewport=is_visible(),
                args=[*chromium.QUIET, "--hide-crash-restore-bubble"],
                chromium_sandbox=chromium.can_sandbox(),
                handle_sigint=False,
            )
        except Error as error:
            is_held = any(os.path.lexists(profile / name) for name in _BROWSERS_LOCKS)
            if not is_held and "Singleton" not in error.message:
                raise InputError(
                    f"{program} did not start ({error.message.splitlines()[0]}). "
                    "Set PBD_BROWSER to the path of a working Chrome, Edge or Chromium."
                ) from None
            if time.monotonic() > deadline:
                raise _busy(profile) from None
            time.sleep(0.5)
