"""Painting on terminal cells. A cell is two pixels, one above the other, or one character."""

from __future__ import annotations

import textwrap
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

Area = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two exclusive."""


class Grid:
    """Only `rows` are kept, so a long page costs no more than the part that is shown."""

    def __init__(self, columns: int, rows: range, paper: Color) -> None:
        self.columns, self.rows = columns, rows
        self._pixels = {y: [paper] * columns for y in range(2 * rows.start, 2 * rows.stop)}
        self._characters: dict[tuple[int, int], tuple[str, Color | None]] = {}

    def visible(self, pixels: Area) -> tuple[range, range]:
        left, top, right, bottom = pixels
        down = range(max(top, 2 * self.rows.start), min(bottom, 2 * self.rows.stop))
        return range(max(left, 0), min(right, self.columns)), down

    def colour_at(self, x: int, y: int) -> Color:
        return self._pixels[y][x]

    def fill(self, across: range, down: range, colour: Color) -> None:
        for y in down:
            self._pixels[y][across.start : across.stop] = [colour] * len(across)

    def put(self, column: int, row: int, character: str, colour: Color | None = None) -> None:
        self._characters[column, row] = character, colour

    def write(self, columns: range, row: int, text: str, *, centred: bool) -> None:
        """As much of the text as fits before the end of `columns` or other text."""
        text = "".join(c for c in " ".join(text[:200].split()) if c.isprintable() and cell_len(c))
        column = columns.start + max(0, len(columns) - cell_len(text)) // 2 * centred
        for character in text:
            cells = range(column, column + cell_len(character))
            if cells.stop > columns.stop or any((x, row) in self._characters for x in cells):
                break
            for x in cells:  # A wide character is followed by an empty cell.
                self.put(x, row, character if x == column else "")
            column = cells.stop

    def write_wrapped(self, cells: Area, text: str) -> None:
        """In the middle rows of the cells. What does not fit ends in an ellipsis."""
        columns, rows = range(cells[0], min(cells[2], self.columns)), cells[3] - cells[1]
        if not (columns and (words := " ".join(text[: 2 * (len(columns) + 1) * rows].split()))):
            return
        lines = textwrap.wrap(words, len(columns)) if rows > 1 else [words]
        if len(lines) > rows or len(lines[-1]) > len(columns) > 1:
            lines[rows - 1 :] = [" ".join(lines[rows - 1 :])[: len(columns) - 1] + "…"]
        for row, line in enumerate(lines, start=cells[1] + (rows - len(lines)) // 2):
            self.write(columns, row, line, centred=False)

    def outline(self, cells: Area, colour: Color) -> None:
        left, top, right, bottom = cells[0], cells[1], cells[2] - 1, cells[3] - 1
        rows = range(max(top, self.rows.start), min(bottom + 1, self.rows.stop))
        for row in rows:
            line = "[╌]" if top == bottom else {top: "┌╌┐", bottom: "└╌┘"}.get(row, "╎ ╎")
            for column in range(max(left, 0), min(right + 1, self.columns)):
                character = "□" if left == right else line[(column > left) + (column == right)]
                if character != " ":
                    self.put(column, row, character, colour)

    def strips(self) -> list[Strip]:
        return [
            Strip([self._segment(x, row) for x in range(self.columns)], self.columns).simplify()
            for row in self.rows
        ]

    def _segment(self, column: int, row: int) -> Segment:
        upper, lower = self._pixels[2 * row][column], self._pixels[2 * row + 1][column]
        if (column, row) not in self._characters:
            return Segment(" " if upper == lower else "▀", _style(lower, upper))
        character, colour = self._characters[column, row]
        before, after = (self._characters.get((column + way, row), (" ",))[0] for way in (-1, 1))
        # Half of a wide character may have been painted over, or lie off the grid.
        first_half_alone = cell_len(character) == 2 and (after or column + 1 == self.columns)
        if first_half_alone or (not character and (not column or cell_len(before) != 2)):
            character = " "
        return Segment(character, _style(lower, colour or lower.get_contrast_text(1)))


@cache
def _style(background: Color, ink: Color) -> Style:
    return Style(color=ink.rich_color, bgcolor=background.rich_color)
