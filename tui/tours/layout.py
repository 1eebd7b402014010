"""The tour that takes a desktop page to a phone."""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import layout
from layout import Layout
from layout.base.devices import PRESETS
from layout.base.words import command
from pbd import LayoutSession
from tui.screens.layout_fix import LayoutScreen
from tui.widgets.layout_state import State

_DESIGN = Path(str(files("traces") / "trailhead.json"))
_PHONE = PRESETS["compact-phone"]


class Stop(NamedTuple):
    kind: str
    """The first view of this kind is selected on arrival."""
    task: str
    is_done: Callable[[Layout], bool]


def _views(page: Layout, kind: str) -> list[str]:
    """By kind, or else by the name that the design gives them."""
    return [view.id for view in page.design.views if kind in (view.kind, view.name)]


def _has_picture_first(page: Layout) -> bool:
    boxes = page.boxes(*_PHONE)
    return boxes[_views(page, "image")[0]][1] < boxes["headline"][1]


def _has_columns(page: Layout) -> bool:
    first, second, *_ = (page.boxes(*_PHONE)[card] for card in _views(page, "card"))
    return second[0] > first[0]


STOPS = (
    Stop(
        "image",
        "on a phone, the picture should come first. Drag it to the top of the headline, "
        "or press c and choose Place, First.",
        _has_picture_first,
    ),
    Stop(
        "card",
        "two cards could share a line. Drag this card's right edge to the middle, "
        "or press c and choose Arrange, 2 columns.",
        _has_columns,
    ),
    Stop(
        "summary",
        "the summaries are now too long. Press h to hide this one, and pbd offers the same "
        "for the others.",
        lambda page: page.hidden(*_PHONE).issuperset(_views(page, "summary")),
    ),
)


class TourScreen(LayoutScreen):
    def __init__(self) -> None:
        super().__init__(LayoutSession(layout.load(_DESIGN)), _DESIGN.stem)
        self._stop: Stop | None = None

    def show(self, state: State) -> None:
        super().show(state)
        stop = next((each for each in STOPS if not each.is_done(state.layout)), None)
        if stop and stop != self._stop:
            phone = [device.size for device in self.canvas.devices].index(_PHONE)
            self.canvas.select(_views(state.layout, stop.kind)[0], phone)
        self._stop = stop

    def hint(self) -> str:
        if self._stop:
            return f"Tour {STOPS.index(self._stop) + 1} of {len(STOPS)}: {self._stop.task}"
        return (
            "That is the tour: the phone has changed, and the desktop has not. "
            "Press e to write the code, or q to end."
        )


def screen() -> TourScreen:
    return TourScreen()


def afterwards() -> str:
    return (
        "Next, fix the same page in your browser, or one of your own:\n"
        f"  {command('pbd', 'layout', 'fix', _DESIGN)}"
    )
