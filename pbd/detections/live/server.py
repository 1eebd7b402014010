"""Serving the image, its boxes, and the page that they give."""

from __future__ import annotations

import asyncio
import html
import io
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

from aiohttp import web
from PIL import Image

import layout
from layout import InputError
from layout.write.html import page
from pbd import loopback
from pbd.detections.live import protocol
from pbd.detections.session import Corrections


class CorrectionPage(loopback.Page):
    package, command = "pbd.detections.live", "pbd detect"

    def __init__(self, session: Corrections, name: str) -> None:
        super().__init__()
        self._session, self._name = session, name
        self._building = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{token}/state", self._state),
            web.get("/{token}/image", self._image),
            web.get("/{token}/page", self._page),
            web.post("/{token}/act", self._act),
        ]

    async def _after(self, asked: protocol.Request | None) -> web.Response:
        def locked() -> dict[str, Any]:
            with self._session.lock:
                chosen = protocol.carry_out(asked, self._session) if asked else None
                selected = chosen and chosen.to_dict()
                return protocol.state(self._session) | {"name": self._name, "selected": selected}

        return web.json_response(await asyncio.to_thread(locked))

    async def _state(self, request: web.Request) -> web.Response:
        if request.query.get("seen") == str(self._session.version):
            return web.Response(status=204)
        return await self._after(None)

    async def _act(self, request: web.Request) -> web.Response:
        return await self._after(await loopback.parsed(request, protocol.Request))

    @cached_property
    def _png(self) -> bytes:
        """Of the px that the boxes refer to. A browser might turn the file itself otherwise."""
        stream = io.BytesIO()
        Image.fromarray(self._session.source.pixels).save(stream, "png", compress_level=1)
        return stream.getvalue()

    async def _image(self, _: web.Request) -> web.Response:
        body = await asyncio.to_thread(lambda: self._png)
        return web.Response(body=body, content_type="image/png")

    async def _page(self, request: web.Request) -> web.Response:
        def written() -> str:
            design = self._session.design(request.query.get("frame") or None)
            width = f'<meta name="design-width" content="{design.size[0] / design.density:.0f}">'
            made = page(layout.synthesize(design), self._name)
            return made if "download" in request.query else made + width

        async with self._building:  # Quick corrections must not pile up work on all cores.
            try:
                made = await asyncio.to_thread(written)
            except InputError as error:
                if "download" in request.query:
                    raise
                made = f"<p>No page yet: {html.escape(str(error))}"
        return loopback.design_response(made, self._name if "download" in request.query else None)


def serving(session: Corrections, name: str) -> AbstractContextManager[CorrectionPage]:
    return loopback.serving(CorrectionPage(session, name))
