"""Listeners that are taken off again, so that a borrowed page is left as it was found."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any


class Subscriptions(ExitStack):
    def on(self, emitter: Any, event: str, handler: Callable[[Any], object]) -> None:
        emitter.on(event, handler)
        self.callback(emitter.remove_listener, event, handler)
