"""The files that a page asks for while it is drawn, and those that it does not get."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen

from layout.base.notes import Notes

if TYPE_CHECKING:
    from playwright.sync_api import Page, Request, Response

PAGES = (".html", ".htm")

_BLOCKED = "Files from {} were not loaded, so the page may look different. --online allows them."
_UNREACHED = "Files from {} could not be loaded, so the page may look different."
_MISSING = "The page refers to files that are missing: {}."


class Traffic:
    def __init__(self, page: Page) -> None:
        self.page, self.notes = page, Notes()
        self.lost_styles: list[str] = []
        self._responses: dict[str, Response] = {}

    def __enter__(self) -> Self:
        self.page.on("response", self._received)
        self.page.on("requestfailed", self._failed)
        return self

    def __exit__(self, *_: object) -> None:
        self.page.remove_listener("response", self._received)
        self.page.remove_listener("requestfailed", self._failed)

    def body(self, url: str) -> bytes:
        """Only what the browser itself has loaded. Empty if it has not."""
        from playwright.sync_api import Error

        try:
            if url.startswith("data:"):
                with urlopen(url) as stream:
                    return bytes(stream.read())
            return self._responses[url].body() if url in self._responses else b""
        except (Error, ValueError):
            return b""

    def _received(self, response: Response) -> None:
        self._responses[response.url] = response

    def _failed(self, request: Request) -> None:
        host = urlsplit(request.url).hostname
        if request.resource_type == "stylesheet":
            self.lost_styles.append(f"{host}/…/" * bool(host) + file_name(request.url))
        if host:
            blocked = "BLOCKED_BY_CLIENT" in (request.failure or "")
            self.notes.add(_BLOCKED if blocked else _UNREACHED, host)
        elif request.resource_type != "image":
            self.notes.add(_MISSING, file_name(request.url))


def file_name(url: str) -> str:
    return Path(unquote(urlsplit(url).path)).name[:60]
