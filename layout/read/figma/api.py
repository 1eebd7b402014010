"""Requests to Figma's REST API, and to the hosts of its pictures."""

from __future__ import annotations

import gzip
import re
import time
import zlib
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from layout.base.errors import InputError
from layout.base.files import MAX_BYTES, parse_json

ADDRESS = "https://api.figma.com"
PATIENCE_S = 120
"""The longest that pbd waits for an answer, or for a rate limit to pass."""

_TRIES = 4
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NEXT_STEPS = {
    400: "If the file is large, give the link of one frame.",
    401: "Make a new token in Figma, under Settings, Security.",
    403: "Check that the token has not expired, has the scope file_content:read, "
    "and belongs to someone who can open the file.",
    404: "Check the link, and that the token's owner can open it.",
}


class RefusalError(InputError):
    """The server answered with an error."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Api:
    def __init__(self, token: str, address: str, say: Callable[[str], None]) -> None:
        self._token, self._say = token.strip(), say
        self._address = address.rstrip("/").removesuffix("/v1")
        if not re.fullmatch(r"[!-~]+", self._token):
            raise InputError("the Figma token holds a space or an odd character. Copy it again.")
        if not _is_private(self._address):
            raise InputError(
                f"{address} would get the token unencrypted. Give PBD_FIGMA_API an https address."
            )
        # A proxy could read what is not encrypted.
        self._is_local = self._address.startswith("http:")
        self._opener = build_opener(*[ProxyHandler({})] * self._is_local)

    def get(self, path: str, **query: object) -> dict[str, Any]:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        request = Request(f"{self._address}/v1/{path}" + f"?{given}" * bool(given))
        request.add_header("Accept-Encoding", "gzip")
        request.add_unredirected_header("X-Figma-Token", self._token)
        answer = _object(self._patiently(request))
        if answer is None:
            raise InputError(f"{self._address} did not answer in JSON. Try again later.")
        if answer.get("err") or answer.get("error"):
            status = answer.get("status")
            raise self._refusal(status if isinstance(status, int) else 400, answer)
        return answer

    def download(self, url: object) -> bytes | None:
        """A picture, without the token. None if it can't be had."""
        if not isinstance(url, str) or not url.isascii():
            return None
        is_allowed = url.startswith("https://") or (self._is_local and _is_private(url))
        try:
            return self._patiently(Request(url)) if is_allowed else None
        except ValueError:
            return None

    def _patiently(self, request: Request) -> bytes:
        tries = 0
        while True:
            tries += 1
            try:
                return self._read(request)
            except HTTPError as error:
                with error:
                    wait = self._wait(error, tries)
                self._say(f"Figma answered {error.code}. Trying again in {wait:g} s…")
                time.sleep(wait)
            except (OSError, HTTPException, EOFError, zlib.error) as error:
                cause = getattr(error, "reason", None) or error
                raise InputError(
                    f"{request.host} could not be reached ({cause}). Check your connection."
                ) from None

    def _read(self, request: Request) -> bytes:
        with self._opener.open(request, timeout=PATIENCE_S) as response:
            data = _body(response)
            if len(data) <= MAX_BYTES and response.length:
                raise EOFError("the answer was cut off")
        if len(data) > MAX_BYTES:
            raise InputError(
                f"it is larger than {MAX_BYTES >> 20} MB. Give the link of a single frame."
            )
        return data

    def _wait(self, error: HTTPError, tries: int) -> float:
        """Seconds until the next try, if there is to be one."""
        asked = error.headers.get("Retry-After", "").strip()
        wait = float(asked) if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", asked) else 2 ** (tries - 1)
        is_limited = error.code == HTTPStatus.TOO_MANY_REQUESTS
        is_passing = is_limited or error.code in (502, 503, 504) or (error.code, tries) == (500, 1)
        if is_passing and tries < _TRIES and wait <= PATIENCE_S:
            return wait
        if is_limited:
            raise RefusalError(
                f"Figma's rate limit is reached. Try again in {_in_words(wait)}. "
                "Viewer seats and free plans get few requests.",
                error.code,
            )
        try:
            answer = _object(_body(error))
        except (OSError, HTTPException, EOFError, zlib.error):
            answer = None
        raise self._refusal(error.code, answer or {"err": error.reason})

    def _refusal(self, status: int, answer: dict[str, Any]) -> RefusalError:
        cause = str(answer.get("err") or answer.get("message")).replace(self._token, "…")[:300]
        step = _NEXT_STEPS.get(status, "Try again later, or give the link of a smaller frame.")
        return RefusalError(f"Figma answered {status} ({cause}). {step}", status)


def _body(response: Any) -> bytes:
    is_packed = response.headers.get("Content-Encoding") == "gzip"
    return bytes((gzip.GzipFile(fileobj=response) if is_packed else response).read(MAX_BYTES + 1))


def _object(data: bytes) -> dict[str, Any] | None:
    try:
        parsed = parse_json(data)
    except InputError:
        return None
    return parsed if isinstance(parsed, dict) else None


def _is_private(url: str) -> bool:
    """Whether what is sent there is encrypted, or stays on this machine."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)


def _in_words(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{round(seconds / length)} {unit}"
    return "a minute or two"
