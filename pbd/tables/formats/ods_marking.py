"""Adding cells to an OpenDocument spreadsheet, and leaving all else as it is."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from lxml import etree
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from pbd.tables.formats.ods import CELLS, OFFICE, TABLE, TEXT, count
from pbd.tables.formats.workbook import archive

_PREVIEW = "Thumbnails/"
"""A picture of the sheet, which would show the cells that are emptied."""


def marked(
    data: bytes, sheet: str, marks: Mapping[int, Sequence[str]], like: int, emptied: Collection[int]
) -> bytes:
    """`marks` go after the last column, styled as column `like`. The first is the header's."""
    parts, parser = archive(data), etree.XMLParser(resolve_entities=False)
    content: Any = etree.parse(parts.open("content.xml"), parser)
    tables = content.iterfind(f".//{OFFICE}spreadsheet/{TABLE}table")
    table = next(each for each in tables if each.get(f"{TABLE}name", "") == sheet)
    width = max(map(_width, table.iter(f"{TABLE}table-row")))
    for number, row in _rows(table, max(marks)):
        if number in marks or (emptied and _width(row)):
            cells = _single_cells(row, width)
            for place in emptied if number > min(marks) else ():
                _write(cells[place], cells[place], "")
            for words in marks.get(number, ()):
                _write(etree.SubElement(row, f"{TABLE}table-cell"), cells[like], words)
    manifest: Any = etree.parse(parts.open("META-INF/manifest.xml"), parser)
    for entry in [e for e in manifest.getroot() if any(_PREVIEW in v for v in e.attrib.values())]:
        manifest.getroot().remove(entry)
    changed = {"content.xml": content, "META-INF/manifest.xml": manifest}
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for part in (each for each in parts.infolist() if not each.filename.startswith(_PREVIEW)):
            tree = changed.get(part.filename)
            text = tree and etree.tostring(tree, xml_declaration=True, encoding="UTF-8")
            copy.writestr(part, text or parts.read(part))
    return stream.getvalue()


def _width(row: Any) -> int:
    width = column = 0
    for cell in row.iterchildren(*CELLS):
        column += count(cell, "columns-repeated")
        if len(cell) or cell.tag != CELLS[0] or cell.get(f"{OFFICE}value-type"):
            width = column
    return width


def _split_off(element: Any, attribute: str) -> None:
    """Make it stand for one row or cell, and a copy after it for the rest."""
    if (times := count(element, attribute)) > 1:
        element.addnext(rest := deepcopy(element))
        rest.set(f"{TABLE}number-{attribute}", str(times - 1))
        del element.attrib[f"{TABLE}number-{attribute}"]


def _rows(table: Any, last_single: int) -> Iterator[tuple[int, Any]]:
    number = 1
    for row in list(table.iter(f"{TABLE}table-row")):
        end = number + count(row, "rows-repeated")
        while number < min(end - 1, last_single + 1):
            _split_off(row, "rows-repeated")
            yield number, row
            number, row = number + 1, row.getnext()
        yield number, row
        number = end


def _single_cells(row: Any, width: int) -> list[Any]:
    """Exactly so many are left in the row."""
    for place in range(width):
        if place == len(row):
            etree.SubElement(row, f"{TABLE}table-cell")
        _split_off(row[place], "columns-repeated")
    del row[width:]
    return list(row)


def _write(cell: Any, like: Any, text: str) -> None:
    style = like.get(f"{TABLE}style-name")
    cell.clear()
    if style:
        cell.set(f"{TABLE}style-name", style)
    if text:
        cell.set(f"{OFFICE}value-type", "string")
        etree.SubElement(cell, f"{TEXT}p").text = ILLEGAL_CHARACTERS_RE.sub(" ", text)
