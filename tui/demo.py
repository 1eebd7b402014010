"""The guided example."""

from __future__ import annotations

from importlib.resources import as_file, files

import layout
from pbd import LayoutSession
from tui.screens.layout_fix import LayoutScreen
from tui.screens.layout_state import State


def screen() -> LayoutScreen:
    with as_file(files("traces") / "orders.json") as path:
        return LayoutScreen(LayoutSession(layout.load(path)), "orders", _guide)


def _guide(state: State) -> str:
    if not state.fixes:
        return (
            "Tour 1/2: on the tablet, each status stays at the left. Drag one (say Shipped) to "
            "the right side of its card."
        )
    return "Tour 2/2: press e to export the layout, or s to keep the rule for other screens."
