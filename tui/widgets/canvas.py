"""The devices side by side, where views are selected, moved and resized."""

from __future__ import annotations

import math
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from layout import Axis, Box, Layout
from layout.base.devices import Device
from layout.base.geometry import END, START
from layout.design.scene import SCREEN
from pbd.surfaces.canvas import BOTH, Draft, Edges
from tui.widgets.grid import Area
from tui.widgets.picture import Palette
from tui.widgets.shelf import Panel, Shelf

_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}


class _Drag(NamedTuple):
    x: int
    y: int
    start: Box
    edges: tuple[Edges, Edges]
    under: list[str]
    """The views to cycle through, if the press turns out to be a click."""


class Canvas(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "select(1)", "Next view", show=False),
        Binding("shift+tab", "select(-1)", "Previous view", show=False),
        Binding("right_square_bracket", "device(1)", "Device", tooltip="Go to the next device"),
        Binding("left_square_bracket", "device(-1)", "Previous device", show=False),
        Binding("enter", "commit", "Fix", show=False),
        Binding("escape", "cancel", "Cancel", show=False),
        Binding("plus,equals_sign", "zoom(1.25)", "Zoom in", show=False),
        Binding("minus", "zoom(0.8)", "Zoom out", show=False),
        Binding("pagedown", "pan(0.25)", "Scroll down", show=False),
        Binding("pageup", "pan(-0.25)", "Scroll up", show=False),
        *(
            Binding(f"{keys}{arrow}", f"step({axis}, {way}, {edges}, {leap})", show=False)
            for arrow, (axis, way) in _ARROWS.items()
            for keys, edges, leap in [
                ("", BOTH, False),
                ("ctrl+", BOTH, True),
                ("shift+", (END,), False),
                ("ctrl+shift+", (END,), True),
                ("alt+", (START,), False),
            ]
        ),
    ]

    class Changed(Message):
        """The selection, the device or the draft is different."""

    class Committed(Message):
        def __init__(self, draft: Draft) -> None:
            super().__init__()
            self.draft = draft

    def __init__(self) -> None:
        super().__init__()
        self.shown: Layout | None = None
        self.suggested: Layout | None = None
        self.asked: str | None = None
        self.selected: str | None = None
        self.device = 0
        self.draft: Draft | None = None
        self._shelf = Shelf()
        self._strips: list[Strip] = []
        self._drag: _Drag | None = None
        self._picked_by_cycling = False

    @property
    def devices(self) -> list[Device]:
        if self.shown is None:
            return []
        size = self.shown.design.size
        return [Device("design", size), *(d for d in self.shown.devices if d.size != size)]

    def show(self, layout: Layout, suggested: Layout | None, asked: str | None) -> None:
        first_time = self.shown is None
        self.shown, self.suggested, self.asked = layout, suggested, asked
        if self.draft and not self._drag and self.draft.layout is not layout:
            self.draft = None
        if first_time:  # Mistakes are plainest on the device that is least like the design.
            ratios = [abs(math.log(each.size[0] / layout.design.size[0])) for each in self.devices]
            self.device = ratios.index(max(ratios))
        self._redraw()

    def select(self, view: str | None, device: int | None = None) -> None:
        """Select a view, and bring it into sight."""
        self.selected, self.draft = view, None
        self.device = self.device if device is None else device
        self._redraw(follow=True)

    def cells_of(self, view: str) -> Area:
        """The cells of this widget that a view covers on the current device."""
        panel = self._panel()
        left, top, right, bottom = panel.picture.cells(panel.picture.boxes[view])
        above = 1 - self._shelf.top(panel.picture)
        return panel.left + left, above + top, panel.left + right, above + bottom

    def position_of(self, view: str) -> tuple[int, int]:
        """The middle one of those cells."""
        left, top, right, bottom = self.cells_of(view)
        return (left + right - 1) // 2, (top + bottom - 1) // 2

    def edit(self) -> Draft | None:
        """The draft of the selected view, begun if there is none."""
        if self.draft is None and self.shown and self.selected:
            self.draft = Draft(self.shown, self.selected, self.devices[self.device].size)
        return self.draft

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.draft) if action in ("commit", "cancel") else self.shown is not None

    def action_select(self, way: int) -> None:
        if self.shown and self.shown.design.views:
            ids = [self.shown.design.views[v].id for v in self.shown.scene.descendants(SCREEN)]
            hidden = self.shown.hidden(*self.devices[self.device].size)
            ids = [view for view in ids if view not in hidden or view == self.selected] or ids
            place = ids.index(self.selected) + way if self.selected else min(way, 0)
            self.action_commit()
            self.select(ids[place % len(ids)])

    def action_device(self, way: int) -> None:
        self.action_commit()
        self.select(self.selected, (self.device + way) % len(self.devices))

    def action_zoom(self, factor: float) -> None:
        self._shelf.zoom = min(8, max(0.4, self._shelf.zoom * factor))
        self._redraw(follow=True)

    def action_pan(self, by: float) -> None:
        self._shelf.pan = min(1, max(0, self._shelf.pan + by))
        self._redraw()

    def action_step(self, axis: int, way: int, edges: Edges, leap: bool) -> None:
        if self.selected is None:
            self.action_select(1)
        elif draft := self.edit():
            cell = max(self._panel().picture.scale * (1 + axis), 4 * draft.layout.design.density)
            draft.step(Axis(axis), edges, way * cell, leap=leap)
            self._redraw(follow=True)

    def action_commit(self) -> None:
        """The draft stays on show until the new layout replaces it."""
        if self.draft and self.draft.axes:
            self.post_message(self.Committed(self.draft))
        else:
            self.action_cancel()

    def action_cancel(self) -> None:
        self.draft = self._drag = None
        self.release_mouse()
        self._redraw()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._redraw())

    def on_resize(self) -> None:
        self._redraw(follow=True)

    def on_mouse_scroll_down(self) -> None:
        self.action_pan(0.08)

    def on_mouse_scroll_up(self) -> None:
        self.action_pan(-0.08)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        panel = next((p for p in reversed(self._shelf.panels) if event.x >= p.left), None)
        if panel is None or event.button != 1:
            return
        column, row = event.x - panel.left, event.y - 1 + self._shelf.top(panel.picture)
        under = panel.picture.views_at(column, row) if event.y else []
        if panel.device != self.device:
            self.device, self.draft = panel.device, None
        # A selected container can be grabbed anywhere, but not through a control that it holds.
        again = self.selected in under and (self.selected == under[0] or self._picked_by_cycling)
        if not again:
            self.selected, self.draft = next(iter(under), None), None
            self._picked_by_cycling = False
        if draft := self.edit():
            cells = panel.picture.cells(draft.box)
            grips = _grip(column, cells[0], cells[2]), _grip(row, cells[1], cells[3])
            resizing = again and grips != (BOTH, BOTH)
            across, down = (
                (() if grip == BOTH else grip for grip in grips) if resizing else (BOTH, BOTH)
            )
            self._drag = _Drag(event.x, event.y, draft.box, (across, down), under if again else [])
            self.capture_mouse()
        self._redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drag and self.draft:
            cells = event.x - self._drag.x, event.y - self._drag.y
            for axis in Axis:
                if edges := self._drag.edges[axis]:
                    cell = self._panel().picture.scale * (1 + axis)
                    self.draft.drag(self._drag.start, axis, edges, cells[axis] * cell, cell)
            self._redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        drag, self._drag = self._drag, None
        self.release_mouse()
        if drag is None:
            return
        if (event.x, event.y) == (drag.x, drag.y) and self.selected in drag.under:
            # Clicking again reaches the views underneath.
            self.selected = drag.under[(drag.under.index(self.selected) + 1) % len(drag.under)]
            self.draft, self._picked_by_cycling = None, True
        self.action_commit()

    def render_line(self, y: int) -> Strip:
        line = self._strips[y] if y < len(self._strips) else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)

    def _panel(self) -> Panel:
        return next(panel for panel in self._shelf.panels if panel.device == self.device)

    def _redraw(self, *, follow: bool = False) -> None:
        if self.shown and self.size.width and self.size.height > 1:
            self._shelf.arrange(
                self.shown, self.devices, self.device, self.size, Palette(self.app.current_theme)
            )
            if follow and self.selected:
                picture = self._panel().picture
                self._shelf.reveal(
                    picture, self.draft.box if self.draft else picture.boxes[self.selected]
                )
            columns = [self._draw(self.shown, panel) for panel in self._shelf.panels]
            self._strips = [Strip.join(parts) for parts in zip(*columns, strict=True)]
        self.refresh()
        self.refresh_bindings()
        self.post_message(self.Changed())

    def _draw(self, layout: Layout, panel: Panel) -> list[Strip]:
        picture, size, rows = panel.picture, self.devices[panel.device].size, self._shelf.rows
        palette, top = picture.palette, self._shelf.top(picture)
        # Marks are characters as well as colours, so that they show in any terminal.
        marks = [(self.asked, "?", palette.asked)] if self.asked else []
        marks += [
            (p.view, "!", palette.problem)
            for p in layout.problems
            if p.device.size == size and p.visible
        ]
        after = self.suggested.boxes(*size) if self.suggested else {}
        gone = self.suggested.hidden(*size) if self.suggested else set()
        outlined = [box for v, box in after.items() if box != picture.boxes[v] and v not in gone]
        outlined += [picture.boxes[view] for view in sorted(gone - picture.hidden)]
        lines = picture.draw(
            range(top, min(picture.rows, top + rows)),
            selected=self.selected,
            at=self.draft.box if self.draft and panel.device == self.device else None,
            marks=marks,
            outlines=[(box, palette.suggested) for box in outlined],
        )
        blank, margin = (Strip.blank(width, self.rich_style) for width in (picture.columns, 1))
        lines = [self._caption(layout, panel), *lines, *[blank] * (rows - len(lines))]
        return [Strip.join([margin, line, margin]) for line in lines]

    def _caption(self, layout: Layout, panel: Panel) -> Strip:
        device, picture = self.devices[panel.device], panel.picture
        size = "x".join(str(round(side / layout.design.density)) for side in device.size)
        more = " ↓" * (self._shelf.top(picture) + self._shelf.rows < picture.rows)
        text = " ".join(dict.fromkeys([device.name, size])) + more
        text = text if len(text) <= picture.columns else size + more
        style = self.rich_style + Style(bold=True, reverse=panel.device == self.device)
        return Strip([Segment(text.center(picture.columns), style)]).crop(0, picture.columns)


def _grip(cell: int, first: int, end: int) -> Edges:
    """The edge that a press on a selected view takes hold of. Small views can only be moved."""
    if end - first >= 3 and cell in (first, end - 1):
        return (START,) if cell == first else (END,)
    return BOTH
