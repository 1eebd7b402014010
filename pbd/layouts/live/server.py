"""Serving the live page to this machine alone, behind a random token."""

from __future__ import annotations

import asyncio
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from layout import InputError
from layout.base.errors import first_fault
from layout.base.names import slug
from layout.write.html import page
from pbd.layouts.live import protocol
from pbd.layouts.session import LayoutSession

Result = TypeVar("Result")

_HOST = "127.0.0.1"
_FILES = {"": "text/html", "live.js": "text/javascript", "live.css": "text/css"}
_OURS = "default-src 'self'; frame-ancestors 'none'"
_A_DESIGN = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"


class LivePage:
    def __init__(self, session: LayoutSession, name: str, port: int, folder: Path) -> None:
        self._session, self._name, self._folder = session, name, folder
        self._host, self._token = f"{_HOST}:{port}", secrets.token_urlsafe(24)
        self.address = f"http://{self._host}/{self._token}/"

    def open(self) -> bool:
        """In the person's browser. False where there is no screen for one, as over SSH."""
        has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if "SSH_CONNECTION" in os.environ or (sys.platform == "linux" and not has_display):
            return False
        # Other users can read a browser's command line, so the token goes in a private file.
        redirect = self._folder / "open.html"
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
        application.router.add_get("/{token}/state", self._state)
        application.router.add_get("/{token}/page", self._page)
        application.router.add_post("/{token}/act", self._act)
        application.router.add_get("/{token}/{file:[a-z.]*}", self._file)
        return application

    def _check(self, request: web.Request) -> None:
        token = request.match_info.get("token", "").encode(errors="replace")
        origin = request.headers.get("Origin")
        is_ours = origin == f"http://{self._host}" or (origin is None and request.method == "GET")
        is_invited = secrets.compare_digest(token, self._token.encode())
        if not (request.host == self._host and is_ours and is_invited):
            raise web.HTTPForbidden(text="Open the address that `pbd layout fix` printed.")

    async def _with_session(self, job: Callable[[LayoutSession], Result]) -> Result:
        def locked() -> Result:
            with self._session.lock:
                return job(self._session)

        return await asyncio.to_thread(locked)

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["file"]) not in _FILES:
            raise web.HTTPNotFound
        text = (files("pbd.layouts.live") / (name or "live.html")).read_text("utf-8")
        return web.Response(text=text, content_type=_FILES[name])

    async def _state(self, request: web.Request) -> web.Response:
        if request.query.get("seen") == str(protocol.version(self._session)):
            return web.Response(status=204)
        return web.json_response(await self._with_session(protocol.state))

    async def _page(self, request: web.Request) -> web.Response:
        def html(session: LayoutSession) -> str:
            ranked = {str(rank): each for rank, each in enumerate(session.suggestions)}
            chosen = ranked.get(request.query.get("preview", ""))
            return page(session.preview(chosen) if chosen else session.settled, self._name)

        headers = {"Content-Security-Policy": _A_DESIGN}
        if "download" in request.query:
            name = slug(self._name) or "page"
            headers["Content-Disposition"] = f'attachment; filename="{name}.html"'
        body = (await self._with_session(html)).encode(errors="replace")
        return web.Response(body=body, content_type="text/html", charset="utf-8", headers=headers)

    async def _act(self, request: web.Request) -> web.Response:
        try:
            asked = protocol.Request.model_validate_json(await request.read())
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. Correct it, and try again.") from None
        await self._with_session(lambda session: protocol.carry_out(asked, session))
        return web.json_response(await self._with_session(protocol.state))


@contextmanager
def serving(session: LayoutSession, name: str) -> Iterator[LivePage]:
    """The server has a thread of its own, so that a terminal can run beside it."""
    with socket.create_server((_HOST, 0)) as listener, TemporaryDirectory() as folder:
        live = LivePage(session, name, listener.getsockname()[1], Path(folder))
        loop, runner = asyncio.new_event_loop(), web.AppRunner(live.application(), access_log=None)
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
            asyncio.run_coroutine_threadsafe(web.SockSite(runner, listener).start(), loop).result()
            yield live
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
