"""An image with its detections over it, where boxes are selected, drawn and resized."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from PIL import Image, ImageDraw
from textual import events
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from layout import Box
from layout.read.image import boxes
from layout.read.image.annotate import COLOURS
from layout.read.image.detection import Detection
from layout.read.image.pipeline import Source
from pbd.detections.lesson import Edit
from tui.widgets.grid import Area, Grid
from tui.widgets.picture import Palette

_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
_SIGNS = {"Add": "+", "Delete": "x", "Relabel": "?", "Resize": "~"}
_FINEST_DP = 4


class _Drag(NamedTuple):
    x: int
    y: int
    start: Box
    edges: tuple[int, ...]
    """Those of the selected box that follow the mouse. With none, a new box is being drawn."""


class Overlay(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "select(1)", "Next box", show=False),
        Binding("shift+tab", "select(-1)", "Previous box", show=False),
        Binding("enter", "commit", "Keep"),
        Binding("escape", "cancel", "Cancel"),
        Binding("plus,equals_sign", "zoom(0.8)", "Zoom in", show=False),
        Binding("minus", "zoom(1.25)", "Zoom out", show=False),
        Binding("pagedown", "pan(0, 16)", "Scroll down", show=False),
        Binding("pageup", "pan(0, -16)", "Scroll up", show=False),
        Binding("end", "pan(32, 0)", "Scroll right", show=False),
        Binding("home", "pan(-32, 0)", "Scroll left", show=False),
        *(
            Binding(f"{keys}{arrow}", f"step({edges}, {way})", show=False)
            for arrow, (axis, way) in _ARROWS.items()
            for keys, edges in [("", (axis, axis + 2)), ("shift+", (axis + 2,)), ("alt+", (axis,))]
        ),
    ]

    class Changed(Message):
        """The selection or the draft is different."""

    class Committed(Message):
        def __init__(self, found: Detection | None, box: Box) -> None:
            """Without `found`, the box is a new one."""
            super().__init__()
            self.found, self.box = found, box

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.found: Sequence[Detection] = ()
        self.suggested: Sequence[Edit] = ()
        self.selected: Detection | None = None
        self.draft: Box | None = None
        self._image = Image.fromarray(source.pixels)
        self._zoom, self._corner = 1.0, (0, 0)
        self._drag: _Drag | None = None
        self._strips: list[Strip] = []

    @property
    def scale(self) -> float:
        """The px of one column. A row has twice as many."""
        fitting = self.source.size[0] / max(self.size.width, 1)
        if self.source.sketch:
            fitting = max(fitting, self.source.size[1] / max(2 * self.size.height, 1))
        return max(fitting, _FINEST_DP * self.source.density) * self._zoom

    def cells(self, box: Sequence[float]) -> Area:
        """In the whole image, of which only a part may be in sight."""
        left, top = int(box[0] / self.scale), int(box[1] / self.scale / 2)
        right, bottom = math.ceil(box[2] / self.scale), math.ceil(box[3] / self.scale / 2)
        return left, top, max(right, left + 1), max(bottom, top + 1)

    def show(
        self, found: Sequence[Detection], suggested: Sequence[Edit], selected: Detection | None
    ) -> None:
        self.found, self.suggested, self.draft = found, suggested, None
        self.selected = selected if selected in self._selectable() else None
        self._redraw()

    def begin_box(self) -> None:
        """A draft in the middle of what is in sight, for the keys to move."""
        width, height = self.source.size
        x = min(
            (self._corner[0] + self.size.width / 2) * self.scale,
            width / 2 + self._corner[0] * self.scale,
        )
        y = min(
            (self._corner[1] + self.size.height / 2) * self.scale * 2,
            height / 2 + self._corner[1] * self.scale * 2,
        )
        reach = 12 * self.source.density
        self.selected, self.draft = (
            None,
            self._kept_inside([x - reach, y - reach, x + reach, y + reach]),
        )
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.draft) if action in ("commit", "cancel") else True

    def action_select(self, way: int) -> None:
        if choices := self._selectable():
            place = choices.index(self.selected) + way if self.selected else min(way, 0)
            self.selected, self.draft = choices[place % len(choices)], None
            self._redraw(follow=True)

    def action_step(self, edges: tuple[int, ...], way: int) -> None:
        if box := self.draft or (
            self.selected in self.found and self.selected and self.selected.px
        ):
            step = way * max(round(self.scale), 1)
            self.draft = self._kept_inside(
                [edge + step * (side in edges) for side, edge in enumerate(box)]
            )
            self._redraw(follow=True)
        else:
            self.action_select(1)

    def action_commit(self) -> None:
        if self.draft:
            self.post_message(self.Committed(self.selected, self.draft))

    def action_cancel(self) -> None:
        self.draft = self._drag = None
        self.release_mouse()
        self._redraw()

    def action_zoom(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 0.1), 8)
        self._redraw(follow=True)

    def action_pan(self, columns: int, rows: int) -> None:
        self._corner = self._corner[0] + columns, self._corner[1] + rows
        self._redraw()

    def on_resize(self) -> None:
        self._redraw(follow=True)

    def on_mouse_scroll_down(self) -> None:
        self.action_pan(0, 3)

    def on_mouse_scroll_up(self) -> None:
        self.action_pan(0, -3)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != 1:
            return
        column, row = event.x + self._corner[0], event.y + self._corner[1]
        cell = self._kept_inside(
            [each * self.scale for each in (column, 2 * row, column + 1, 2 * row + 2)]
        )
        self._drag = _Drag(event.x, event.y, cell, ())
        if self.selected in self.found and self.selected in self._under(column, row):
            left, top, right, bottom = self.cells(self.selected.box)
            held = column == left, row == top, column == right - 1, row == bottom - 1
            # Of a box in a single row or column, only the far edge can be taken.
            edges = tuple(
                side for side in range(4) if held[side] and not (side < 2 and held[side + 2])
            )
            if edges:
                self._drag = _Drag(event.x, event.y, self.selected.px, edges)
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not (drag := self._drag) or ((event.x, event.y) == drag[:2] and not self.draft):
            return
        shifts = [(event.x - drag.x) * self.scale, (event.y - drag.y) * self.scale * 2] * 2
        edges = drag.edges or (2 * (shifts[0] > 0), 1 + 2 * (shifts[1] > 0))
        self.selected = self.selected if drag.edges else None
        self.draft = self._kept_inside(
            [edge + shifts[side] * (side in edges) for side, edge in enumerate(drag.start)]
        )
        self._redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        drag, self._drag = self._drag, None
        self.release_mouse()
        if drag and self.draft and (event.x, event.y) != drag[:2]:
            # Cells are coarse, so what the mouse moved goes on to the nearest edge in the image.
            fitted = self.source.fitted(self.draft, 3 * self.scale)
            moved = [
                side for side in range(4) if self.draft[side] != drag.start[side] or not drag.edges
            ]
            self.draft = self._kept_inside(
                [(fitted if side in moved else self.draft)[side] for side in range(4)]
            )
            self.action_commit()
        elif drag:  # Clicking again reaches the boxes underneath.
            under = self._under(drag.x + self._corner[0], drag.y + self._corner[1])
            place = under.index(self.selected) + 1 if self.selected in under else 0
            self.selected, self.draft = under[place % len(under)] if under else None, None
        self._redraw()

    def render_line(self, y: int) -> Strip:
        line = self._strips[y] if y < len(self._strips) else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)

    def _selectable(self) -> list[Detection]:
        return [*self.found, *(edit.subject for edit in self.suggested if not edit.before)]

    def _under(self, column: int, row: int) -> list[Detection]:
        """The smallest first."""
        cell = column, row, column + 1, row + 1
        hit = [
            each for each in self._selectable() if boxes.shared(cell, self.cells(each.box)).any()
        ]
        return sorted(hit, key=lambda each: boxes.areas(each.box)[0])

    def _kept_inside(self, edges: Sequence[float]) -> Box:
        width, height = self.source.size
        left, top = (
            min(max(round(edges[0]), 0), width - 1),
            min(max(round(edges[1]), 0), height - 1),
        )
        return (
            left,
            top,
            min(max(round(edges[2]), left + 1), width),
            min(max(round(edges[3]), top + 1), height),
        )

    def _redraw(self, *, follow: bool = False) -> None:
        if self.size.area:
            focus = self.draft or (self.selected and self.selected.box)
            whole, corner = self.cells((0, 0, *self.source.size))[2:], list(self._corner)
            for axis, room in enumerate(self.size):
                if follow and focus:
                    start, end = self.cells(focus)[axis::2]
                    corner[axis] = min(max(corner[axis], end + 1 - room), start - 1)
                corner[axis] = max(min(corner[axis], whole[axis] - room), 0)
            self._corner = corner[0], corner[1]
            self._strips = self._draw(
                min(whole[0], self.size.width), min(whole[1], self.size.height)
            )
        self.refresh()
        self.refresh_bindings()
        self.post_message(self.Changed())

    def _draw(self, columns: int, rows: int) -> list[Strip]:
        (left, top), palette = self._corner, Palette(self.app.current_theme)
        window = [each * self.scale for each in (left, 2 * top, left + columns, 2 * (top + rows))]
        picture = self._image.crop(boxes.hull(window)).resize(
            (columns, 2 * rows), Image.Resampling.BOX
        )
        draw = ImageDraw.Draw(picture, "RGBA")
        for each in self.found:
            x0, y0, x1, y1 = (
                round((edge - window[i % 2]) / self.scale) for i, edge in enumerate(each.box)
            )
            colour = COLOURS[each.kind]
            # A small box is tinted, since an outline would hide all of it.
            paint = (colour + "55", None) if min(x1 - x0, y1 - y0) < 6 else (None, colour + "cc")
            draw.rectangle((x0, y0, max(x1 - 1, x0), max(y1 - 1, y0)), *paint)

        grid = Grid(columns, range(rows), palette.paper)
        # Fewer colours make fewer styles for the terminal.
        data = picture.point(lambda level: level | 3).tobytes()
        for y in range(2 * rows):
            for x in range(columns):
                at = 3 * (y * columns + x)
                grid.fill(range(x, x + 1), range(y, y + 1), Color(*data[at : at + 3]))

        def mark(box: Sequence[float], colour: Color, caption: str) -> None:
            x0, y0, x1, y1 = (edge - self._corner[i % 2] for i, edge in enumerate(self.cells(box)))
            grid.outline((x0, y0, x1, y1), colour)
            row, start = y0 - (y0 > 0 and len(caption) > 1), max(min(x0, columns - len(caption)), 0)
            grid.fill(*grid.visible((start, 2 * row, start + len(caption), 2 * row + 2)), colour)
            for column, character in enumerate(caption, start):
                grid.put(column, row, character)

        for edit in self.suggested:
            mark((edit.after or edit.subject).box, palette.suggested, _SIGNS[edit.verb])
        if box := self.draft or (self.selected and self.selected.box):
            mark(box, palette.selected, self.selected.label if self.selected else "New")
        return grid.strips()
