"""What became of the requests of one demonstration or run."""

from __future__ import annotations

import json
import re
import time
import zlib
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import BrowserContext, Error, Request, Response

from pbd.surfaces.base import ABANDONED, UNANSWERED, UNSENT, Reply
from pbd.surfaces.browser.subscriptions import Subscriptions

_KINDS = ("document", "xhr", "fetch")
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_NEVER_LEFT = re.compile("CONNECTION_REFUSED|NAME_NOT_RESOLVED|BLOCKED_BY_CLIENT|ERR_CERT_")
_SIGN_IN = re.compile(r"\b(log[-_]?(in|on)|sign[-_]?(in|on)|sso|authorize|saml2?)\b", re.IGNORECASE)
_FORM_PART = re.compile(r'; name="[^"]*"\r\n\r\n(.*?)\r\n--', re.DOTALL)
_LARGEST_BODY = 1 << 18


@dataclass
class _Hop:
    request: Request
    status: int = UNANSWERED
    retry_after: float | None = None


@dataclass
class _Chain:
    """A request and its redirects."""

    time: float
    is_own: bool
    hops: list[_Hop] = field(default_factory=list)
    reply: Reply | None = None
    """As last worked out, until more is heard."""


class ReplyLog:
    def __init__(self) -> None:
        self._chains: list[_Chain] = []
        self._by_request: dict[Request, _Chain] = {}

    def watch(self, context: BrowserContext, subscriptions: Subscriptions) -> None:
        subscriptions.on(context, "request", self._started)
        subscriptions.on(context, "response", self._answered)
        subscriptions.on(context, "requestfailed", self._failed)

    def replies(self, times: Sequence[float]) -> list[Reply]:
        """`times` are those of the actions."""
        for chain in self._chains:
            action = bisect(times, chain.time) - 1
            if chain.reply is None or chain.reply.action != action:
                chain.reply = _reply(chain, action)
        return [chain.reply for chain in self._chains if chain.reply]

    def _started(self, request: Request) -> None:
        if request.resource_type not in _KINDS or not request.url.startswith("http"):
            return
        if not (chain := self._by_request.get(request.redirected_from or request)):
            self._chains.append(chain := _Chain(time.monotonic(), _is_own(request)))
        chain.hops.append(_Hop(request))
        self._by_request[request], chain.reply = chain, None

    def _hop(self, request: Request) -> _Hop:
        if not (chain := self._by_request.get(request)):
            return _Hop(request)
        chain.reply = None
        return next(hop for hop in chain.hops if hop.request is request)

    def _answered(self, response: Response) -> None:
        hop = self._hop(response.request)
        hop.status, hop.retry_after = response.status, _seconds(response.headers.get("retry-after"))

    def _failed(self, request: Request) -> None:
        hop, cause = self._hop(request), request.failure or ""
        if hop.status == UNANSWERED and "ERR_ABORTED" in cause:
            hop.status = ABANDONED
        elif hop.status == UNANSWERED and _NEVER_LEFT.search(cause):
            hop.status = UNSENT


def _reply(chain: _Chain, action: int) -> Reply:
    hops = chain.hops
    sends = hops[0].request.method not in _SAFE_METHODS
    while sends and hops[1:] and hops[1].request.method not in _SAFE_METHODS:
        hops = hops[1:]  # A 307 sends it on.
    first, last = hops[0], hops[-1]
    addresses = (" ".join(urlsplit(hop.request.url)[1:3]) for hop in hops)
    is_page = first.request.resource_type == "document"
    return Reply(
        action,
        _route(first.request),
        sends,
        first.status,
        landing=_route(hops[1].request) if hops[1:] else "",
        last_status=last.status if hops[1:] else None,
        is_page=is_page and _is_top(first.request),
        is_own=chain.is_own,
        signs_in=next((n for n, url in enumerate(addresses) if n and _SIGN_IN.search(url)), None),
        retry_after=last.retry_after,
        fields=frozenset(_fields(first.request) if sends else ()),
    )


def _route(request: Request) -> str:
    address = urlsplit(request.url)
    path = re.sub(r"[^/]*[\d%@][^/]*", "*", address.path)
    return format(zlib.crc32(f"{request.method} {address.hostname}{path}".encode()), "08x")


def _is_top(request: Request) -> bool:
    with suppress(Error):
        return request.frame.parent_frame is None
    return True  # It is a new tab's first.


def _is_own(request: Request) -> bool:
    def site(url: str) -> list[str]:
        return (urlsplit(url).hostname or "").split(".")[-2:]

    with suppress(Error):
        is_leaving = request.resource_type == "document" and _is_top(request)
        return is_leaving or site(request.url) == site(request.frame.url)
    return True


def _seconds(retry_after: str | None) -> float | None:
    with suppress(ValueError):
        if retry_after:
            is_count = retry_after.strip().isdecimal()
            date = None if is_count else parsedate_to_datetime(retry_after)
            return max(0, date.timestamp() - time.time()) if date else float(retry_after)
    return None


def _fields(request: Request) -> Iterator[str]:
    body = (request.post_data_buffer or b"")[:_LARGEST_BODY].decode(errors="replace")
    try:
        yield from list(_leaves(json.loads(body)))
    except (ValueError, RecursionError):
        yield from _FORM_PART.findall(body) or (value for _, value in parse_qsl(body))


def _leaves(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _leaves(each)
    else:
        yield str(data)
