"""A design as it was drawn, in which views are picked with the mouse."""

from __future__ import annotations

from collections.abc import Mapping

from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from layout import Box, Layout, Size
from layout.design.scene import Scene
from layout.tree.nodes import Node
from tui.widgets.picture import Palette, Picture

_FINEST_DP = 8
"""Per column."""


class _AsDrawn(Layout):
    """All that a picture asks of a layout, with no need to synthesize one."""

    def page(self, width: int, height: int) -> Size:
        return width, max([height, *(view.box[3] for view in self.design.views)])

    def boxes(self, width: int, height: int) -> dict[str, Box]:
        return self.design.boxes()

    def hidden(self, width: int, height: int) -> set[str]:
        return set()


class DesignMap(Widget):
    class Picked(Message):
        def __init__(self, view: str) -> None:
            super().__init__()
            self.view = view

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._drawn = _AsDrawn(scene.design, scene, (), Node())
        self._selected: str | None = None
        self._marks: Mapping[str, str] = {}
        self._strips: list[Strip] = []
        self._top = 0

    def select(self, view: str | None) -> None:
        """Select a view, and bring it into sight."""
        self._selected = view
        if view and self.size.width:
            _, top, _, bottom = self.picture().cells(self._drawn.design.view(view).box)
            self._top = min(max(self._top, bottom - self.size.height), top)
        self._redraw()

    def mark(self, marks: Mapping[str, str]) -> None:
        """Put a character in the corner of each of these views."""
        self._marks = marks
        self._redraw()

    def picture(self) -> Picture:
        design = self._drawn.design
        scale = max(design.size[0] / max(1, self.size.width), _FINEST_DP * design.density)
        return Picture(self._drawn, design.size, scale, Palette(self.app.current_theme))

    def on_resize(self) -> None:
        self.select(self._selected)

    def on_mouse_scroll_down(self) -> None:
        self._top += 3
        self._redraw()

    def on_mouse_scroll_up(self) -> None:
        self._top -= 3
        self._redraw()

    def on_click(self, event: events.Click) -> None:
        """Clicking again reaches the container."""
        if under := self.picture().views_at(event.x, event.y + self._top):
            place = under.index(self._selected) + 1 if self._selected in under[:-1] else 0
            self.post_message(self.Picked(under[place]))

    def render_line(self, y: int) -> Strip:
        line = self._strips[y] if y < len(self._strips) else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)

    def _redraw(self) -> None:
        if self.size.width:
            picture = self.picture()
            self._top = max(0, min(self._top, picture.rows - self.size.height))
            rows = range(self._top, min(picture.rows, self._top + self.size.height))
            marks = [(v, mark, picture.palette.suggested) for v, mark in self._marks.items()]
            self._strips = picture.draw(rows, selected=self._selected, marks=marks)
        self.refresh()
