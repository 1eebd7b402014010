"""Asking the page script to make a control ready, and sending input to what it aims at."""

from __future__ import annotations

from collections.abc import Callable

from playwright.sync_api import ElementHandle, Error, Frame, TimeoutError
from pydantic import ValidationError

from pbd.surfaces.base import NotReady, SurfaceError
from pbd.surfaces.browser.messages import Readiness
from pbd.surfaces.browser.script import Script


def ready(script: Script, frame: Frame, function: str, *arguments: object) -> Readiness:
    try:
        readiness = Readiness.model_validate(script.call(frame, function, *arguments))
    except ValidationError:
        raise SurfaceError("the page gave an answer that makes no sense") from None
    except Error as error:
        if "context was destroyed" not in error.message:
            raise
        if function == "set":  # Choosing from a list may itself lead to another page.
            return Readiness()
        raise NotReady("its page has gone") from None
    if readiness.refusal:
        raise NotReady(readiness.refusal[:200])
    if readiness.fault:
        raise SurfaceError(readiness.fault[:200])
    return readiness


def with_aimed(script: Script, frame: Frame, action: Callable[[ElementHandle], None]) -> None:
    try:
        action(script.aimed(frame))
    except Error as error:
        has_begun = "action done" in error.message
        if not has_begun and "not attached" in error.message:
            raise NotReady("it is gone") from None
        if not has_begun and isinstance(error, TimeoutError) and "retrying" in error.message:
            raise NotReady("it never held still, or was covered") from None
        # A button may close its own tab or frame.
        if not (frame.is_detached() or frame.page.is_closed()) or not frame.page.context.pages:
            raise
