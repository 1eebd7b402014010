"""Records of several rows, rows side by side, and the marked copy of a sheet."""

import threading

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text
from openpyxl.styles import Font

from layout import InputError
from pbd.tables import batch, columns, marking
from pbd.tables.attempts import Pace
from pbd.tables.read import read_table
from pbd.tables.workers import side_by_side
from tests.forms import Desk


def feed_of(desk, tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    return columns.feed(desk.macro, read_table(tmp_path / "a.csv"))


def test_rows_that_share_a_key_are_one_record(tmp_path):
    desk = Desk()
    lines = [step for item in ("Tea", "Jam") for step in ("lines#add", ("lines#-1.product", item))]
    desk.show(("customer", "Ada"), *lines, "save", who="Ada", item=["Tea", "Jam"])
    feed = feed_of(
        desk, tmp_path, "who,item\nAda,Tea\nAda,Jam\nBo,Oil\n,Rice; long\nCy,Ham\nBo,Egg\n"
    )
    statuses = [each.status for each in batch.run_rows(desk.macro, desk.form, feed)]
    assert statuses == ["demonstrated", "done", "done"]
    products = [[line["product"] for line in each["lines"]] for each in desk.saved[1:]]
    assert products == [["Oil", "Rice; long", "Egg"], ["Ham"]]


def test_workers_do_rows_at_once_and_each_once(tmp_path):
    desk, meeting = Desk(), threading.Barrier(3, timeout=20)
    desk.show(("customer", "P0"), "save", who="P0")

    def save(values):
        if values["customer"] != "P1":  # The first row goes alone.
            meeting.wait()
        return desk._save(values)

    desk.form._handlers["save"] = save
    feed = feed_of(desk, tmp_path, "who\n" + "".join(f"P{n}\n" for n in range(8)))
    for _ in range(2):
        list(batch.run_rows(desk.macro, desk.form, feed, workers=3))
    assert sorted(each["customer"] for each in desk.saved) == [f"P{n}" for n in range(8)]


def test_rows_for_one_record_keep_their_order():
    begun, form = [], Desk().form

    def run(_, number):
        begun.append(number)
        return batch.Outcome(number, "done")

    ended = side_by_side(range(20), lambda n: {n % 2}, run, form.twins(), 4, threading.Event())
    assert len(list(ended)) == 20
    assert [n for n in begun if n % 2] == list(range(1, 20, 2))


def test_a_counter_takes_no_workers(tmp_path):
    desk = Desk()
    for who, number in (("Ada", "INV-0098"), ("Bo", "INV-0099")):
        desk.show(("customer", who), ("number", number), "save", who=who)
    with pytest.raises(InputError, match="counts on from the row before"):
        next(batch.run_rows(desk.macro, desk.form, feed_of(desk, tmp_path, "who\nCy\n"), workers=2))


def test_a_rate_holds_the_next_row_back(monkeypatch):
    pace, waits, now = Pace(rows_a_minute=30), [], [100.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr(
        pace.stopped, "wait", lambda s: waits.append(s) or now.insert(0, now[0] + s)
    )
    assert (pace.wait(), pace.wait(), sum(waits)) == (True, True, 2)


def test_a_copy_of_the_sheet_has_each_rows_result_and_its_formatting(tmp_path):
    desk, book = Desk(), openpyxl.Workbook()
    desk.show(("customer", "Ada"), ("amount", 5), "save", "?receipt", who="Ada", fee=5)
    for row in (["Fees"], ["who", "fee", "PIN"], ["Ada", 5, 1234], ["Bo", 7], ["Cy", "lots"]):
        book.active.append(row)
    book.active["A2"].font = Font(bold=True)
    book.save(tmp_path / "a.xlsx")
    feed = columns.feed(desk.macro, read_table(tmp_path / "a.xlsx"))
    outcomes = list(batch.run_rows(desk.macro, desk.form, feed))
    sheet = openpyxl.load_workbook(marking.write_copy(desk.macro, feed, outcomes, "job")).active
    assert [(row[2], row[3], row[5] or "") for row in sheet.iter_rows(2, values_only=True)] == [
        ("PIN", "pbd status", "Receipt"),
        (None, "demonstrated", "=R1 for Ada"),
        (None, "done", "=R2 for Bo"),
        (None, "failed", ""),
    ]
    assert (sheet["A2"].font.b, sheet["F4"].data_type, sheet["E5"].value[:6]) == (
        True,
        "s",
        "step 2",
    )


def marked_copy(path):
    desk = Desk()
    desk.show(("customer", "Ada"), "save", who="Ada")
    feed = columns.feed(desk.macro, read_table(path))
    return marking.write_copy(desk.macro, feed, batch.run_rows(desk.macro, desk.form, feed), "job")


def test_the_copy_of_an_xls_looks_like_it(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("Fees")
    loud = xlwt.easyxf("font: bold on; pattern: pattern solid, fore_colour yellow", "0.00")
    for number, row in enumerate([["who", "fee"], ["Ada", 5], ["=Bo", 7]]):
        for place, value in enumerate(row):
            sheet.write(number, place, value, loud)
    sheet.col(0).width = 30 * 256
    book.save(tmp_path / "a.xls")
    copy = openpyxl.load_workbook(marked_copy(tmp_path / "a.xls"))["Fees"]
    name, fee, status, _ = copy[3]
    assert (name.data_type, fee.value, fee.number_format, status.value) == ("s", 7, "0.00", "done")
    assert (fee.font.b, fee.fill.fgColor.rgb[2:].upper()) == (True, "FFFF00")
    assert copy.column_dimensions["A"].width == 30


def test_the_copy_of_an_ods_is_one_with_its_styles_and_without_its_secrets(tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Fees")
    for texts, times in ((["who", "PIN"], 1), (["Ada", "1234"], 1), (["Bo", "9876"], 2), ([], 999)):
        sheet.addElement(row := table.TableRow(numberrowsrepeated=times))
        for words in texts:
            row.addElement(cell := table.TableCell(valuetype="string", stylename="loud"))
            cell.addElement(text.P(text=words))
        row.addElement(table.TableCell(numbercolumnsrepeated=1000))
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "a.ods")
    copy = opendocument.load(marked_copy(tmp_path / "a.ods"))
    rows = [row.childNodes for row in copy.getElementsByType(table.TableRow)][:4]
    assert [list(map(str, row[:3])) for row in rows] == [
        ["who", "PIN", "pbd status"], ["Ada", "", "demonstrated"], ["Bo", "", "done"],
        ["Bo", "", "done"],
    ]  # fmt: skip
    assert {cell.getAttribute("stylename") for row in rows for cell in row} == {"loud"}
