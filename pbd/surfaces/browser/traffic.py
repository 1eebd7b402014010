"""The requests that an action has started, and that are still worth waiting for."""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Error, Frame, Request, Response

from pbd.surfaces.browser.subscriptions import Subscriptions

_KINDS = ("document", "xhr", "fetch", "script")
_FETCHING_S, _SENDING_S = 10, 60
_BODY_S = 0.3
"""A response whose body the page never reads is never reported as finished."""


class _Flight(NamedTuple):
    path: str
    frame: Frame | None
    deadline: float
    is_answered: bool = False


class Traffic:
    def __init__(self) -> None:
        self._flights: dict[Request, _Flight] = {}
        self._endless: set[str] = set()
        """The paths of long polls and streams."""
        self.events = 0

    def watch(self, context: BrowserContext, subscriptions: Subscriptions) -> None:
        self._flights.clear()
        subscriptions.on(context, "request", self._started)
        subscriptions.on(context, "response", self._answered)
        subscriptions.on(context, "requestfinished", self._ended)
        subscriptions.on(context, "requestfailed", self._ended)

    @property
    def is_busy(self) -> bool:
        now = monotonic()
        for request, flight in list(self._flights.items()):
            if now > flight.deadline and not flight.is_answered:
                self._endless.add(flight.path)
            if now > flight.deadline or (flight.frame and flight.frame.is_detached()):
                del self._flights[request]
        return bool(self._flights)

    def _started(self, request: Request) -> None:
        path = request.url.partition("?")[0]
        if request.resource_type in _KINDS and path not in self._endless:
            try:
                frame = request.frame
            except Error:  # It is a new tab's first, or a service worker's.
                frame = None
            patience = _FETCHING_S if request.method == "GET" else _SENDING_S
            self._flights[request] = _Flight(path, frame, monotonic() + patience)
            self.events += 1

    def _answered(self, response: Response) -> None:
        if not (flight := self._flights.get(request := response.request)):
            return
        if request.is_navigation_request():  # The old document's requests end without a word.
            self._flights = {r: f for r, f in self._flights.items() if f.frame is not flight.frame}
        self._flights[request] = flight._replace(deadline=monotonic() + _BODY_S, is_answered=True)

    def _ended(self, request: Request) -> None:
        self.events += self._flights.pop(request, None) is not None
