"""Finding the person's own Chrome, Edge or Chromium, and drawing pages in it."""

from __future__ import annotations

import json
import logging
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from layout.base.errors import InputError
from layout.base.extras import need
from layout.base.geometry import Size

if TYPE_CHECKING:
    from playwright.sync_api import Page

Result = TypeVar("Result")

PATIENCE_S = 60

QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync")
"""Flags that keep the browser from calling its maker."""

# Routing sees neither sockets nor the connections that a page asks to have opened in advance.
_UNPLUGGED = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
_NOT_LOCAL = re.compile(r"^(?!file:///|data:|blob:|about:)")

_LOADED = """() => {
    delete Array.prototype.toJSON; // Some libraries add one that spoils every answer.
    const images = [...document.querySelectorAll("img")];
    for (const image of images) image.loading = "eager";
    const pictures = images.every((image) => image.complete);
    return pictures && document.fonts.status === "loaded" && "true";
}"""

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chrome",
    "msedge",
)
_MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)


def find() -> Path:
    """The program that PBD_BROWSER names, or else one on PATH or in a usual place."""
    if setting := os.environ.get("PBD_BROWSER"):
        if program := shutil.which(Path(setting).expanduser()):
            return Path(program)
        raise InputError(
            f"PBD_BROWSER is {setting!r}, which is not a program. "
            "Set it to the path of Chrome, Edge or Chromium, or unset it."
        )
    for candidate in (*_COMMANDS, *map(str, _usual_places())):
        if program := shutil.which(candidate):
            return Path(program)
    raise InputError(
        "no Chrome, Edge or Chromium was found. Install one, or set PBD_BROWSER to its path."
    )


def _usual_places() -> Iterator[Path]:
    yield from (Path("/opt/google/chrome/chrome"), Path("/opt/microsoft/msedge/msedge"))
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    for root in filter(None, map(os.environ.get, _WINDOWS_FOLDERS)):
        yield from (Path(root, program) for program in _WINDOWS_PROGRAMS)


def can_sandbox() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)


@contextmanager
def headless_page(size: Size = (1280, 800), *, online: bool = False) -> Iterator[Page]:
    """A page in a fresh headless browser. Unless `online`, it can load only local files.

    Playwright's synchronous API can't run in a thread that has an asyncio loop.
    """
    need("browser", "playwright")
    from playwright.sync_api import Error, sync_playwright

    program = find()
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=program,
                args=QUIET if online else QUIET + _UNPLUGGED,
                chromium_sandbox=can_sandbox(),
            )
        except Error as error:
            raise InputError(
                f"{program} did not start ({error.message.splitlines()[0]}). "
                "Set PBD_BROWSER to the path of a working Chrome, Edge or Chromium."
            ) from None
        try:
            context = browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                accept_downloads=False,
                reduced_motion="reduce",
                service_workers="block",
            )
            if not online:
                context.route(_NOT_LOCAL, lambda route: route.abort("blockedbyclient"))
            yield context.new_page()
        finally:
            browser.close()


def with_pages(
    jobs: Iterable[Callable[[Page], Result]], *, online: bool = False
) -> Iterator[Result]:
    """Do each job on a new headless page, in a thread of their own, so that any caller can."""

    def run(job: Callable[[Page], Result]) -> Result:
        with first.context.new_page() as own:  # One that hangs must not hold up the rest.
            return job(own)

    browser = ExitStack()
    with ThreadPoolExecutor(1) as thread:
        try:
            first = thread.submit(browser.enter_context, headless_page(online=online)).result()
            for job in jobs:
                yield thread.submit(run, job).result()
        except KeyboardInterrupt:
            # Ctrl-C ends Playwright's driver too, and asyncio would log the calls that it cut off.
            logging.getLogger("asyncio").setLevel(logging.CRITICAL)
            raise
        finally:
            thread.submit(browser.close).exception()  # A browser that has died needs no closing.


def with_page(job: Callable[[Page], Result], *, online: bool = False) -> Result:
    [result] = with_pages([job], online=online)
    return result


def show(page: Page, path: Path) -> None:
    """Open a file, and wait until its fonts and pictures have come or failed."""
    with explained():
        page.goto(path.resolve().as_uri(), timeout=1000 * PATIENCE_S)
    ask(page, _LOADED)
    if not page.url.startswith("file:"):
        raise InputError("the page leads on to another. Save that one, and give its file.")


def ask(page: Page, function: str, argument: Any = None) -> Any:
    """Call a function that returns JSON text. Unlike `evaluate`, give up on a page that hangs."""
    with explained():
        answer = page.wait_for_function(function, arg=argument, timeout=1000 * PATIENCE_S)
        return json.loads(answer.json_value())


@contextmanager
def explained() -> Iterator[None]:
    """Report what goes wrong in the browser as a fault of the page."""
    from playwright.sync_api import Error, TimeoutError

    try:
        yield
    except TimeoutError:
        raise InputError(
            f"the page was still busy after {PATIENCE_S} s. Check its scripts."
        ) from None
    except Error as error:
        cause = error.message.splitlines()[0].partition(": ")[2]
        raise InputError(
            f"the browser could not draw it ({cause}). Check that it opens in a browser."
        ) from None
