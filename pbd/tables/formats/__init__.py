"""The file formats of spreadsheets. Each module gives a sheet of cells, and looks for no table."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from pbd.base import InputError, read_bytes
from pbd.tables.cells import Sheet
from pbd.tables.formats import text, workbook

_WORKBOOKS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods"}
"""By suffix, the module whose `opened(data)` gives a `Workbook`. Their libraries load slowly."""


def read_sheet(path: Path, name: str | None) -> Sheet:
    data, suffix = read_bytes(path), path.suffix.lower()
    if suffix in (".numbers", ".xlsb"):
        raise InputError("this format is not read. Save it as .xlsx or as CSV.")
    if suffix in _WORKBOOKS:
        module = import_module(f"{__name__}.{_WORKBOOKS[suffix]}")
        return workbook.chosen_sheet(lambda: module.opened(data), name)
    if name:
        raise InputError("only a workbook has sheets. Leave --sheet out.")
    return text.read(data)
