"""The workbooks of Excel before 2007."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from pbd.tables.cells import Cell, Merge, Sheet, SheetRow, tidied
from pbd.tables.formats.showing import shown
from pbd.tables.formats.workbook import Workbook


def opened(data: bytes) -> Workbook:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())

    def read(name: str) -> Sheet:
        sheet = book.sheet_by_name(name)
        merges = [Merge(top + 1, a, end, b - 1) for top, end, a, b in sheet.merged_cells]
        return Sheet(name, tidied(_lines(book, sheet)), merges)

    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    active = next((sheet.name for sheet in visible if sheet.sheet_visible), "")
    return Workbook([sheet.name for sheet in visible], active, read)


def _lines(book: Any, sheet: Any) -> Iterator[SheetRow]:
    for place in range(sheet.nrows):
        is_hidden = place in sheet.rowinfo_map and bool(sheet.rowinfo_map[place].hidden)
        yield SheetRow(place + 1, [_cell(book, cell) for cell in sheet.row(place)], is_hidden)


def _cell(book: Any, cell: Any) -> Cell:
    return shown(value_of(book, cell), _number_format(book, cell))


def _number_format(book: Any, cell: Any) -> str:
    return book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""


def value_of(book: Any, cell: Any) -> Any:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE:
            epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
            is_duration = is_timedelta_format(_number_format(book, cell))
            return from_excel(cell.value, epoch, timedelta=is_duration)
    return cell.value
