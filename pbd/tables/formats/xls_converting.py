"""An .xls workbook as an .xlsx one that looks the same. Formulas become their results."""

from __future__ import annotations

import io
from copy import copy
from typing import Any

import openpyxl
import xlrd
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from pbd.tables.formats.xls import value_of

# Each by its number in the file.
_LINES: tuple[Any, ...] = (
    None, "thin", "medium", "dashed", "dotted", "thick", "double", "hair", "mediumDashed",
    "dashDot", "mediumDashDot", "dashDotDot", "mediumDashDotDot", "slantDashDot",
)  # fmt: skip
_ACROSS = (
    "general",
    "left",
    "center",
    "right",
    "fill",
    "justify",
    "centerContinuous",
    "distributed",
)
_DOWN = ("top", "center", "bottom", "justify", "distributed")
_TWIPS, _WIDTH_UNITS = 20, 256


def converted(data: bytes) -> openpyxl.Workbook:
    old = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    new = openpyxl.Workbook()
    new.remove(new.worksheets[0])
    styles: dict[int, Any] = {}
    for source in old.sheets():
        sheet = new.create_sheet(source.name)
        sheet.sheet_state = "hidden" if source.visibility else "visible"
        if source.sheet_visible:
            new.active = sheet
        for row in range(source.nrows):
            for column, held in enumerate(source.row(row)):
                cell = sheet.cell(row + 1, column + 1)
                _fill(cell, value_of(old, held))
                if held.xf_index in styles:  # Setting a style anew is slow.
                    cell._style = copy(styles[held.xf_index])
                else:
                    _style(cell, old, old.xf_list[held.xf_index])
                    styles[held.xf_index] = cell._style
        _shape(sheet, source)
    return new


def _fill(cell: Any, value: Any) -> None:
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub(" ", value), "s"


def _style(cell: Any, book: Any, xf: Any) -> None:
    def colour(index: int) -> str | None:
        return bytes(rgb).hex() if (rgb := book.colour_map.get(index)) else None

    def side(name: str) -> Side:
        line, index = (getattr(xf.border, f"{name}_{e}") for e in ("line_style", "colour_index"))
        return Side(_LINES[line % len(_LINES)], colour(index))

    font, align = book.font_list[xf.font_index], xf.alignment
    cell.font = Font(
        name=font.name,
        size=font.height / _TWIPS,
        bold=font.weight >= 700,
        italic=bool(font.italic),
        strike=bool(font.struck_out),
        underline="single" if font.underline_type else None,
        color=colour(font.colour_index),
    )
    if xf.background.fill_pattern and (fill := colour(xf.background.pattern_colour_index)):
        cell.fill = PatternFill("solid", fgColor=fill)
    cell.border = Border(side("left"), side("right"), side("top"), side("bottom"))
    down = _DOWN[align.vert_align % len(_DOWN)]
    cell.alignment = Alignment(_ACROSS[align.hor_align], down, wrap_text=bool(align.text_wrapped))
    cell.number_format = book.format_map[xf.format_key].format_str or "General"


def _shape(sheet: Any, source: Any) -> None:
    for place, info in source.colinfo_map.items():
        column = sheet.column_dimensions[get_column_letter(place + 1)]
        column.width, column.hidden = info.width / _WIDTH_UNITS, bool(info.hidden)
    for place, info in source.rowinfo_map.items():
        row = sheet.row_dimensions[place + 1]
        row.height = info.height / _TWIPS if info.height_mismatch else None
        row.hidden = bool(info.hidden)
    for top, end, left, right in source.merged_cells:
        sheet.merge_cells(None, top + 1, left + 1, end, right)
