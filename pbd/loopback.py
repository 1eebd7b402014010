"""Serving a page to this machine alone, behind a random token."""

from __future__ import annotations

import asyncio
import os
import secrets
import socket
import sys
import threading
import webbrowser
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from layout import InputError
from layout.base.errors import first_fault
from layout.base.names import slug

Asked = TypeVar("Asked", bound=BaseModel)
Served = TypeVar("Served", bound="Page")

_HOST = "127.0.0.1"
_FILES = {"": "text/html", "live.js": "text/javascript", "live.css": "text/css"}
_OURS = "default-src 'self'; frame-ancestors 'none'"
_A_DESIGN = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"


class Page(ABC):
    package: str
    """It holds live.html, live.js and live.css."""
    command: str
    """The one that prints the address."""
    port: int
    folder: Path
    """A private one. `serving` sets it, and the port."""

    def __init__(self) -> None:
        self._token = secrets.token_urlsafe(24)

    @abstractmethod
    def routes(self) -> list[web.RouteDef]:
        """Each path begins with `/{token}/`."""

    @property
    def _host(self) -> str:
        return f"{_HOST}:{self.port}"

    @property
    def address(self) -> str:
        return f"http://{self._host}/{self._token}/"

    def open(self) -> bool:
        """In the person's browser. False where there is no screen for one, as over SSH."""
        has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if "SSH_CONNECTION" in os.environ or (sys.platform == "linux" and not has_display):
            return False
        # Other users can read a browser's command line, so the token goes in a private file.
        redirect = self.folder / "open.html"
        redirect.write_text(f'<meta http-equiv="refresh" content="0; url={self.address}">')
        return webbrowser.open(redirect.as_uri())

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._check(request)
            try:
                response = await handler(request)
            except InputError as error:
                response = web.json_response({"error": str(error)}, status=400)
            response.headers.setdefault("Content-Security-Policy", _OURS)
            response.headers.update({"Cache-Control": "no-store", "Referrer-Policy": "same-origin"})
            return response

        application = web.Application(middlewares=[guard])
        application.add_routes([*self.routes(), web.get("/{token}/{file:[a-z.]*}", self._file)])
        return application

    def _check(self, request: web.Request) -> None:
        token = request.match_info.get("token", "").encode(errors="replace")
        origin = request.headers.get("Origin")
        is_ours = origin == f"http://{self._host}" or (origin is None and request.method == "GET")
        is_invited = secrets.compare_digest(token, self._token.encode())
        if not (request.host == self._host and is_ours and is_invited):
            raise web.HTTPForbidden(text=f"Open the address that `{self.command}` printed.")

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["file"]) not in _FILES:
            raise web.HTTPNotFound
        text = (files(self.package) / (name or "live.html")).read_text("utf-8")
        return web.Response(text=text, content_type=_FILES[name])


async def parsed(request: web.Request, model: type[Asked]) -> Asked:
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        raise InputError(f"{first_fault(error)}. Correct it, and try again.") from None


def design_response(html: str, download_as: str | None = None) -> web.Response:
    """A written page, in which nothing may run or load."""
    headers = {"Content-Security-Policy": _A_DESIGN}
    if download_as is not None:
        name = slug(download_as) or "page"
        headers["Content-Disposition"] = f'attachment; filename="{name}.html"'
    body = html.encode(errors="replace")
    return web.Response(body=body, content_type="text/html", charset="utf-8", headers=headers)


@contextmanager
def serving(page: Served) -> Iterator[Served]:
    """The server has a thread of its own, so that a terminal can run beside it."""
    with socket.create_server((_HOST, 0)) as listener, TemporaryDirectory() as folder:
        page.port, page.folder = listener.getsockname()[1], Path(folder)
        loop, runner = asyncio.new_event_loop(), web.AppRunner(page.application(), access_log=None)
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
            asyncio.run_coroutine_threadsafe(web.SockSite(runner, listener).start(), loop).result()
            yield page
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
