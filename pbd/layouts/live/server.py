"""Serving the live page."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from aiohttp import web

from layout.write.html import page
from pbd import loopback
from pbd.layouts.live import protocol
from pbd.layouts.session import LayoutSession

Result = TypeVar("Result")


class LivePage(loopback.Page):
    package, command = "pbd.layouts.live", "pbd layout fix"

    def __init__(self, session: LayoutSession, name: str) -> None:
        super().__init__()
        self._session, self._name = session, name

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{token}/state", self._state),
            web.get("/{token}/page", self._page),
            web.post("/{token}/act", self._act),
        ]

    async def _with_session(self, job: Callable[[LayoutSession], Result]) -> Result:
        def locked() -> Result:
            with self._session.lock:
                return job(self._session)

        return await asyncio.to_thread(locked)

    async def _state(self, request: web.Request) -> web.Response:
        if request.query.get("seen") == str(protocol.version(self._session)):
            return web.Response(status=204)
        return web.json_response(await self._with_session(protocol.state))

    async def _page(self, request: web.Request) -> web.Response:
        def html(session: LayoutSession) -> str:
            ranked = {str(rank): each for rank, each in enumerate(session.suggestions)}
            chosen = ranked.get(request.query.get("preview", ""))
            return page(session.preview(chosen) if chosen else session.settled, self._name)

        name = self._name if "download" in request.query else None
        return loopback.design_response(await self._with_session(html), name)

    async def _act(self, request: web.Request) -> web.Response:
        asked = await loopback.parsed(request, protocol.Request)
        await self._with_session(lambda session: protocol.carry_out(asked, session))
        return web.json_response(await self._with_session(protocol.state))


def serving(session: LayoutSession, name: str) -> AbstractContextManager[LivePage]:
    return loopback.serving(LivePage(session, name))
