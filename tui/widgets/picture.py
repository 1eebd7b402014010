"""A device's screen, drawn in terminal cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from rich.cells import cell_len
from textual.color import Color
from textual.strip import Strip
from textual.theme import Theme

from layout import Axis, Box, Layout, Size
from layout.base.geometry import box_of
from layout.tree.nodes import Arrange
from layout.write.views import shown_kind
from tui.widgets.grid import Area, Grid

_ICONS = {"image": "▣", "toggle": "◉"}


class Palette:
    def __init__(self, theme: Theme) -> None:
        colours = theme.to_color_system().generate()
        self.paper, self.ink = Color.parse(colours["surface"]), Color.parse(colours["foreground"])
        self.primary, self.selected, self.suggested, self.problem, self.asked = (
            Color.parse(colours[name])
            for name in ("primary", "accent", "success", "error", "warning")
        )

    def fill(self, kind: str | None, under: Color, shade: int) -> Color:
        if kind == "button":
            return under.blend(self.primary, 0.75)
        if kind in ("image", "toggle"):
            return under.blend(self.primary, 0.35)
        if kind == "text":
            return under.blend(self.ink, 0.06)
        return under.blend(
            self.ink, (0.12 if kind in ("card", "input", None) else 0.03) + 0.05 * shade
        )


class Picture:
    """`scale` px make one column, and twice that one row, since cells are about 1:2."""

    def __init__(self, layout: Layout, size: Size, scale: float, palette: Palette) -> None:
        self.layout, self.scale, self.palette = layout, scale, palette
        page = layout.page(*size)
        self.columns = max(1, round(page[0] / scale))
        self.rows = max(1, round(page[1] / scale / 2))
        self.boxes, self.hidden = layout.boxes(*size), layout.hidden(*size)
        menus = (f for f in layout.solved(size).frames.values() if f.props.arrange is Arrange.MENU)
        self._menus = [box_of(*map(menu.span, Axis)) for menu in menus]

    @cached_property
    def _widths(self) -> dict[int, int]:
        """Equal cards may differ by a px, which must not come out as a whole cell."""
        widths = {right - left for left, _, right, _ in self.boxes.values()}
        return {width: width - 1 for width in widths if width - 1 in widths}

    def cells(self, box: Box) -> Area:
        """The cells of a box: at least one, and equally many for boxes of one size."""
        width = self._widths.get(box[2] - box[0], box[2] - box[0])
        left, right = _covered(box[0] / self.scale, (box[0] + width) / self.scale, self.columns, 0)
        top, bottom = _covered(box[1] / self.scale / 2, box[3] / self.scale / 2, self.rows)
        return left, top, right, bottom

    @cached_property
    def _shades(self) -> list[int]:
        """Siblings that touch take turns, since there is no room for a line between them."""
        shades, boxes = [0] * len(self.boxes), list(self.boxes.values())
        for family in self.layout.scene.children.values():
            for before, view in pairwise(family):
                a, b = self.cells(boxes[before]), self.cells(boxes[view])
                if all(a[axis] <= b[axis + 2] and b[axis] <= a[axis + 2] for axis in (0, 1)):
                    shades[view] = 1 - shades[before]
        return shades

    def views_at(self, column: int, row: int) -> list[str]:
        """The smallest first."""
        hit: list[tuple[int, int, str]] = []
        for view, box in self.boxes.items():
            left, top, right, bottom = self.cells(box)
            if left <= column < right and top <= row < bottom and view not in self.hidden:
                hit.append(((box[2] - box[0]) * (box[3] - box[1]), -len(hit), view))
        return [view for *_, view in sorted(hit)]

    def draw(
        self,
        rows: range,
        *,
        selected: str | None = None,
        at: Box | None = None,
        marks: Iterable[tuple[str, str, Color]] = (),
        outlines: Iterable[tuple[Box, Color]] = (),
    ) -> list[Strip]:
        """The `selected` view is highlighted, and drawn `at` another box if one is given.

        A mark is a view, a character for its corner, and a colour.
        """
        grid = Grid(self.columns, rows, self.palette.paper)
        scene, views = self.layout.scene, self.layout.design.views
        boxes = self.boxes | ({selected: at} if selected and at else {})
        # Containers go first. The selected view goes last, so that nothing can hide it.
        order = sorted(
            scene.order, key=lambda i: 0 if scene.children[i] else 1 + (views[i].id == selected)
        )
        labelled = []
        for index in (each for each in order if views[each].id not in self.hidden):
            view, is_leaf = views[index], not scene.children[index]
            kind, box = shown_kind(view), boxes[view.id]
            left, top, right, bottom = cells = self.cells(box)
            halves = _covered(box[1] / self.scale, box[3] / self.scale, 2 * self.rows)
            label = view.text or _ICONS.get(kind or "") or ("" if kind else view.id)
            top, bottom = (2 * top, 2 * bottom) if is_leaf and label else halves
            across, down = grid.visible((left, top, right, bottom))
            if across and down:
                colour = self.palette.fill(
                    kind, grid.colour_at(across[0], down[0]), self._shades[index]
                )
                if view.id == selected:
                    colour = colour.blend(self.palette.selected, 0.85 if is_leaf else 0.4)
                grid.fill(across, down, colour)
                if is_leaf and label:
                    labelled.append((view.id != selected, kind == "text", cells, label, index))
        leaves = [cells for _, _, cells, _, _ in labelled]
        for _, is_text, cells, label, index in sorted(labelled):
            if not is_text:
                grid.write(range(*cells[::2]), (cells[1] + cells[3] - 1) // 2, label, centred=True)
                continue
            around = scene.parent[index]
            limits = self.cells(boxes[views[around].id])[::2] if around >= 0 else (0, self.columns)
            grid.write_wrapped(_room_for(label, cells, limits, leaves), label)
        for button in self._menus:
            left, top, right, bottom = self.cells(button)
            grid.put((left + right - 1) // 2, (top + bottom - 1) // 2, "≡")
        for view_id, character, colour in (mark for mark in marks if mark[0] not in self.hidden):
            _, top, right, _ = self.cells(boxes[view_id])
            grid.put(max(0, min(right, self.columns) - 1), max(0, top), character, colour)
        for box, colour in outlines:
            grid.outline(self.cells(box), colour)
        return grid.strips()


def _room_for(label: str, cells: Area, limits: Sequence[int], leaves: Iterable[Area]) -> Area:
    """A cell holds less than a real letter's share, so a line may run on where nothing is."""
    left, top, right, bottom = cells
    level = [other for other in leaves if other[1] < bottom and top < other[3]]
    start = max([limits[0], *(other[2] + 1 for other in level if other[0] < left)])
    end = min([limits[1], *(other[0] - 1 for other in level if other[0] > left)])
    if bottom - top > 1:
        return left, top, max(left + 1, min(right, end)), bottom
    end = max(left + 1, min(end, left + cell_len(label)))
    fitting = end - cell_len(label)
    return fitting if start <= fitting < left else left, top, end, bottom


def _covered(start: float, end: float, count: int, about: float = 0.5) -> tuple[int, int]:
    """Rounding `about` the start keeps columns aligned, and about the middle keeps rows so."""
    size = max(1, round(end - start))
    first = math.floor(start + about * (end - start - size) + 0.5)
    if start >= 0 and end <= count + 0.5:  # What is on the page must not be rounded off it.
        first = max(0, min(first, count - size))
    return first, first + size
