"""OpenDocument spreadsheets. Beside each value they hold the text that was shown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from lxml import etree

from pbd.base import InputError
from pbd.tables.cells import EMPTY, MAX_COLUMNS, TOO_LARGE, Cell, Merge, Sheet, SheetRow, tidied
from pbd.tables.formats.showing import shown
from pbd.tables.formats.workbook import Workbook, archive

TABLE, OFFICE, TEXT, _STYLE, _CONFIG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style", "config")
)
CELLS = f"{TABLE}table-cell", f"{TABLE}covered-table-cell"


def opened(data: bytes) -> Workbook:
    parts, parser = archive(data), etree.XMLParser(resolve_entities=False)
    content: Any = etree.parse(parts.open("content.xml"), parser)
    hiding = content.iterfind(f".//{_STYLE}table-properties[@{TABLE}display='false']")
    hidden = {each.getparent().get(f"{_STYLE}name") for each in hiding}
    tables = {
        table.get(f"{TABLE}name", ""): table
        for table in content.iterfind(f".//{OFFICE}spreadsheet/{TABLE}table")
        if table.get(f"{TABLE}style-name") not in hidden
    }
    active = ""
    if "settings.xml" in parts.namelist():
        settings: Any = etree.parse(parts.open("settings.xml"), parser)
        active = settings.findtext(f".//{_CONFIG}config-item[@{_CONFIG}name='ActiveTable']", "")

    def read(name: str) -> Sheet:
        merges: list[Merge] = []
        return Sheet(name, tidied(_lines(tables[name], merges)), merges)

    return Workbook(list(tables), active, read)


def count(element: Any, attribute: str) -> int:
    return int(element.get(f"{TABLE}number-{attribute}", 1))


def _lines(table: Any, merges: list[Merge]) -> Iterator[SheetRow]:
    number = 1
    for row in table.iter(f"{TABLE}table-row"):
        cells, column = list[Cell](), 0
        for element in row.iterchildren(*CELLS):
            times = count(element, "columns-repeated")
            if element.tag == f"{TABLE}table-cell" and (cell := _cell(element)).text:
                if column + times > MAX_COLUMNS:
                    raise InputError(TOO_LARGE)
                cells += [EMPTY] * (column - len(cells)) + [cell] * times
                down, across = count(element, "rows-spanned"), count(element, "columns-spanned")
                if down * across > 1:
                    merges.append(Merge(number, column, number + down - 1, column + across - 1))
            column += times
        times = count(row, "rows-repeated")
        is_hidden = row.get(f"{TABLE}visibility", "visible") != "visible"
        yield from (
            SheetRow(number + each, cells, is_hidden) for each in range(times if cells else 0)
        )
        number += times


def _cell(element: Any) -> Cell:
    text = "\n".join(map(_text, element.iterchildren(f"{TEXT}p")))
    formula = element.get(f"{TABLE}formula", "")
    is_whole_date = not text or len(re.findall(r"\d+|[^\W\d]+", text)) > 2
    if is_whole_date and (day := element.get(f"{OFFICE}date-value")):
        has_time = bool(re.search(r"\d:\d\d", text))
        return shown(datetime.fromisoformat(day), "y-m-d h:mm" if has_time else "y-m-d", formula)
    if truth := element.get(f"{OFFICE}boolean-value"):
        return shown(truth == "true", "", formula)
    stored = element.get(f"{OFFICE}value")
    return Cell(text or stored or "", stored, formula)


def _text(element: Any) -> str:
    if element.tag == f"{TEXT}s":
        return " " * min(int(element.get(f"{TEXT}c", 1)), 1000)
    own = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(child) + (child.tail or "") for child in element)
