"""The guided tours of `pbd demo`. A tour is one module, and one entry in TOURS."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from textual.screen import Screen


class Tour(NamedTuple):
    title: str
    module: str
    """It has `screen()`, which runs the whole tour, and `afterwards()`, which says what to try."""

    def screen(self) -> Screen[None]:
        return cast("Screen[None]", import_module(self.module).screen())

    def afterwards(self) -> str:
        return str(import_module(self.module).afterwards())


TOURS = {
    "layout": Tour("Take a desktop page to a phone, in three gestures", "tui.tours.layout"),
    "macro": Tour("Teach a macro on a practice page, repair it and run it", "tui.tours.macro"),
}
