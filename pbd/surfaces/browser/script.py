"""Putting the page script into a browser context, and calling it."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from playwright.sync_api import BrowserContext, ElementHandle, Error, Frame

from pbd.surfaces.browser.messages import Message

_PARTS = (
    "activity", "tree", "names", "looks", "rows", "changes", "gestures", "pointer", "drags",
    "sliders", "keys", "edits", "editors", "choosers", "selectors", "validity", "acting", "offers",
    "main",
)  # fmt: skip
"""They are joined in this order, and share one scope that the page can't see into."""

Receiver = Callable[[Frame, Message], None]


@cache
def _body() -> str:
    folder = files("pbd.surfaces.browser") / "page"
    return "\n".join((folder / f"{part}.js").read_text("utf-8") for part in _PARTS)


class Script:
    """Playwright can't take a script out of a context again, so its surfaces share one."""

    _installed: ClassVar[WeakKeyDictionary[BrowserContext, Script]] = WeakKeyDictionary()

    def __init__(self, context: BrowserContext) -> None:
        self.name = f"__pbd_{secrets.token_hex(6)}"
        self.receivers: list[Receiver] = []
        self._source = (
            f'(() => {{ "use strict"; const NAME = "{self.name}", BINDING = NAME + "_tell";\n'
            f"if (window[NAME]) return;\n{_body()}\n}})();"
        )
        context.expose_binding(f"{self.name}_tell", self._receive)
        context.add_init_script(self._source)

    @classmethod
    def of(cls, context: BrowserContext) -> Script:
        if context not in cls._installed:
            cls._installed[context] = cls(context)
        return cls._installed[context]

    def _receive(self, source: dict[str, Any], *values: object) -> bool:
        if self.receivers and values and (message := Message.parse(values[0])):
            for receiver in self.receivers:
                receiver(source["frame"], message)
        return bool(self.receivers)

    def call(self, frame: Frame, function: str, *arguments: object) -> Any:
        # As one expression, since Playwright is slow to pass arguments.
        listed = ", ".join(map(json.dumps, arguments))
        expression = f"window.{self.name} ? window.{self.name}.{function}({listed}) : 'absent'"
        if (answer := frame.evaluate(expression)) == "absent":  # It was open before we came.
            frame.evaluate(self._source)
            answer = frame.evaluate(expression)
        return answer

    def aimed(self, frame: Frame) -> ElementHandle:
        """The element that the last call made ready."""
        if element := frame.evaluate_handle(f"window.{self.name}.aimed()").as_element():
            return element
        raise Error("Element is not attached to the DOM")
