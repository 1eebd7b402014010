"""Spreadsheets as offices keep them: what is a record, and what a cell says."""

from datetime import date, datetime, timedelta

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from pbd.tables import batch, columns
from pbd.tables.formats.showing import shown
from pbd.tables.read import read_table
from pbd.tables.spelling import respelled
from tests.forms import Desk

HEAD = "name,town,amount\n"
BODY = "Ada,Bath,12.50\nBo,York,7.25\nCy,Hull,100.00\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "a.csv")


def firsts(found):
    return [cells[0] for number, cells in found.rows.items() if number not in found.doubts]


def saved(tmp_path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(tmp_path / "a.xlsx")
    return read_table(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("body", "left_out"),
    [
        (BODY + "Total,,119.75\n", [5]),
        (BODY + "Jumlah,,119.75\n", [5]),
        (BODY + ",,119.75\n", [5]),
        (BODY + "合計,3 towns,119.75\n", [5]),
        ("Total,,119.75\n" + BODY, [2]),
        (BODY.replace("Cy", "West,,19.75\nCy") + "East total,,100.00\n,,119.75\n", [4, 6, 7]),
        (",,EUR\n" + BODY, [2]),
        ("(text),(text),(€)\n" + BODY, [2]),
        (BODY + "* without VAT\n", [5]),
        (BODY + "Source: the ledger\n", [5]),
        (BODY + "\nLegend\nA,paid\nB,open\n", [6, 7, 8]),
        (BODY + ",,0\n,#N/A,0.00\n", [5, 6]),
    ],
)
def test_rows_that_are_no_records_are_left_out_and_named(tmp_path, body, left_out):
    found = read(tmp_path, HEAD + body)
    assert (firsts(found), list(found.left_out), found.doubts) == (
        ["Ada", "Bo", "Cy"],
        left_out,
        {},
    )
    assert all(str(number) in " ".join(found.notes()) for number in (left_out[0], left_out[-1]))


@pytest.mark.parametrize(
    "text",
    [
        HEAD + BODY + "Sum,Ely,8.00\n",
        HEAD + BODY + "Total,Paris,900.00\n",
        HEAD + BODY + "Di,,3.00\n",
        HEAD + BODY + "\nDi,Ely,3.00\n",
        HEAD + "Di,Ely,tbc\n" + BODY,
        "name,n\nAda,10\nBo,20\nCy,30\n",
        "name,phone\nAda,555-0101\nBo,555-0102\nCy,\n",
    ],
)
def test_records_that_only_look_odd_stay(tmp_path, text):
    found = read(tmp_path, text)
    assert (len(found.rows), found.doubts) == (len(text.split()) - 1, {})


@pytest.mark.parametrize("last", ["Jumlah,all,119.75", "Total,,500.00", "Midlands"])
def test_a_row_in_doubt_is_done_only_after_a_yes(tmp_path, last):
    desk = Desk()
    desk.show(("customer", "Ada"), "save", name="Ada")
    feed = columns.feed(desk.macro, read(tmp_path, f"{HEAD}{BODY}{last}\n"))
    for verdict, status in (("report", "uncertain"), ("skip", "left out"), ("redo", "left out")):
        *_, outcome = batch.run_rows(desk.macro, desk.form, feed, uncertain=verdict)
        assert outcome.status == status
    assert [each["customer"] for each in desk.saved] == ["Ada", "Bo", "Cy"]


def test_hidden_rows_formulas_merges_and_a_note_beside_the_table(tmp_path):
    def change(sheet):
        sheet.row_dimensions[4].hidden = True
        sheet.merge_cells("B1:C1")
        sheet.merge_cells("B5:B6")

    rows = [
        ["Name", "Address", None, "Due"],
        [None, "Town", "Zip", None, None, "Ask Jo first"],
        ["Ada", "Bath", "B1", 1],
        ["Bo", "York", "Y1", 2],
        ["Cy", "Hull", "H1", 4],
        ["Di", None, "H2", 8],
        [None, None, None, "=A7*2"],
        ["All", None, None, "=SUBTOTAL(9,D3:D7)"],
    ]
    found = saved(tmp_path, rows, change)
    assert (found.columns, list(found.left_out)) == (["Name", "Town", "Zip", "Due"], [4, 7, 8])
    assert [cells[:2] for cells in found.rows.values()] == [
        ["Ada", "Bath"], ["Cy", "Hull"], ["Di", "Hull"],
    ]  # fmt: skip


def test_groups_above_the_header_tell_like_columns_apart(tmp_path):
    found = read(tmp_path, ",Billing,,Shipping,\nName,Town,Zip,Town,Zip\nAda,Bath,1,York,2\n")
    assert found.columns == ["Name", "Billing Town", "Billing Zip", "Shipping Town", "Shipping Zip"]


# The texts are those that LibreOffice 7.4 shows.
@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (21340001, "00000-0000", "02134-0001"),
        (100 / 3, "0.00", "33.33"),
        (2.675, "0.00", "2.68"),
        (0.125, "0.0%", "12.5%"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
        (42, '"INV-"0000', "INV-0042"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-5, "0.00_);[Red](0.00)", "(5.00)"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (1234567, '0.0,"k"', "1234.6k"),
        (2.5, "# ?/?", "2 1/2"),
        (4111111111111, "General", "4111111111111"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
        (datetime(2026, 3, 1), "mmm-yy", "Mar-26"),
    ],
)
def test_a_value_reads_as_its_format_shows_it(value, number_format, text):
    assert shown(value, number_format).text == text


@pytest.mark.parametrize(
    ("column", "cells", "demonstrated", "entered"),
    [
        ("born", ["25/03/65", "13/01/09"], [], ["1965-03-25", "2009-01-13"]),
        ("due", ["25/03/31"], [], ["2031-03-25"]),
        ("host", ["192.168.100.101", "172.160.100.200"], [], None),
        ("host", ["192.168.100.101"], ["192.168.100.102"], None),
        ("phone", ["171 234 567"], [], None),
        ("sum", ["1.234.567", "2.000.000"], ["1234567"], ["1234567", "2000000"]),
        ("sum", ["$1,234.50", "($5.00)"], ["12.50"], ["1234.50", "-5.00"]),
        ("sum", ["$1,234.50"], ["$12.50"], None),
    ],
)
def test_respelling_keeps_the_meaning(column, cells, demonstrated, entered):
    assert respelled(column, cells, demonstrated) == (entered or cells)


def test_a_unit_from_a_number_format_goes_if_the_demonstrations_had_none(tmp_path):
    def change(sheet):
        sheet["B2"].number_format = '0.0" kg"'

    desk = Desk()
    desk.show(("amount", 3), "save", weight="3")
    found = saved(tmp_path, [["name", "weight"], ["Ada", 12.5]], change)
    assert columns.feed(desk.macro, found).rows == {2: {"weight": "12.5"}}


def test_an_error_stops_only_the_row_that_needs_the_cell(tmp_path):
    desk = Desk()
    desk.show(("customer", "Ada"), "save", name="Ada")
    found = read(tmp_path, "name,rate\nBo,#DIV/0!\n#N/A,4\nCy,5\n")
    outcomes = list(batch.run_rows(desk.macro, desk.form, columns.feed(desk.macro, found)))
    assert [each.status for each in outcomes] == ["done", "failed", "done"]
    assert "“name” holds the error #N/A" in outcomes[1].reason


@pytest.mark.parametrize(("encoding", "mark"), [("cp1252", ";"), ("utf-16", "\t")])
def test_text_as_excel_saves_it(tmp_path, encoding, mark):
    found = read(tmp_path, f"name{mark}fee\r\nZoë O’Neil{mark}5 €\r\n", encoding)  # noqa: RUF001
    assert found.rows == {2: ["Zoë O’Neil", "5 €"]}  # noqa: RUF001


def test_the_open_sheet_is_meant(tmp_path):
    def change(sheet):
        later = sheet.parent.active = sheet.parent.create_sheet("February")
        for row in (["name", "n"], ["Bo", 2]):
            later.append(row)

    assert saved(tmp_path, [["name", "n"], ["Ada", 1]], change).rows == {2: ["Bo", "2"]}


def test_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Orders")
    for number, row in enumerate([("zip", "due"), (123, date(2026, 3, 25)), (9, date.today())]):
        for column, number_format in enumerate(("00000", "dd/mm/yy")):
            sheet.write(number, column, row[column], xlwt.easyxf(num_format_str=number_format))
    sheet.row(2).hidden = True
    book.save(tmp_path / "a.xls")
    assert read_table(tmp_path / "a.xls").rows == {2: ["00123", "2026-03-25"]}


def test_ods(tmp_path):
    def row(*cells, **attributes):
        sheet.addElement(line := table.TableRow(**attributes))
        for words, more in cells:
            line.addElement(cell := table.TableCell(**more))
            cell.addElement(text.P(text=words))

    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="Orders"))
    row(("zip", {}), ("due", {}))
    row(
        ("00123", {"valuetype": "float", "value": 123}),
        ("03/25/26", {"valuetype": "date", "datevalue": "2026-03-25"}),
    )
    row(("9", {}), ("soon", {}), visibility="filter")
    row(("", {"numbercolumnsrepeated": 16_000}), numberrowsrepeated=1_000_000)
    book.save(str(tmp_path / "a.ods"))
    assert read_table(tmp_path / "a.ods").rows == {2: ["00123", "2026-03-25"]}
