import csv
from datetime import datetime, time

import openpyxl
import pytest

from layout import InputError
from pbd.macros.records import Forgot, Ignored, Ruled
from pbd.tables import batch, columns, results
from pbd.tables.read import read_table
from pbd.tables.spelling import respelled
from tests.forms import Desk

CLEAN = "name,zip,due,sum\nAda,00123,2026-03-25,12.50\nZoë,90210,2026-04-01,1234.50\n"
ROWS = [
    {"name": "Ada", "zip": "00123", "due": "2026-03-25", "sum": "12.50"},
    {"name": "Zoë", "zip": "90210", "due": "2026-04-01", "sum": "1234.50"},
]


def table(tmp_path, text):
    (tmp_path / "rows.csv").write_bytes(text.encode())
    return read_table(tmp_path / "rows.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("ë", "e\u0308") + "Total,,,1247.00\n",
        "Orders, March\n\n" + CLEAN.replace("\nZ", "\n,,,\n\nZ") + "\n\n",
        "".join(f",{line}\n" for line in CLEAN.replace("\nAda", "\n--,--\nAda").splitlines()),
        CLEAN.replace("12.50", "1.250E+01"),
        "sep=;\n" + CLEAN.replace(",", " ; "),
        "Orders;;;\nname;zip;due;sum\nAda;00123;25.03.2026;12,50\nZoë;90210;01.04.2026;1.234,50\n",
        'name,zip,due,sum\nAda,00123,3/25/2026,12.50\nZoë,90210,4/1/26,"1,234.50"\n',
        'name,zip,due,sum,\nAda,00123,25 Mar 2026,12.50,\nZoë,90210,"April 1, 2026",1234.50,\n',
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    assert list(columns.plain_rows(table(tmp_path, text)).values()) == ROWS


def test_xlsx_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    rows = [
        ["Orders"],
        [],
        list(ROWS[0]),
        ["Ada", 123, datetime(2026, 3, 25), 12.5],
        ["Zoë", 90210, datetime(2026, 4, 1), 1234.5],
    ]
    for row in rows:
        book.active.append(row)
    for row in (4, 5):
        book.active[f"B{row}"].number_format, book.active[f"D{row}"].number_format = "00000", "0.00"
    book.save(tmp_path / "rows.xlsx")
    assert columns.plain_rows(read_table(tmp_path / "rows.xlsx")) == dict(
        zip((4, 5), ROWS, strict=True)
    )
    book.active["D5"] = "=D4*2"
    book.save(tmp_path / "rows.xlsx")
    desk = Desk()
    desk.show(("customer", "Ada"), ("amount", 12.5), "save", name="Ada", sum="12.50")
    feed = columns.feed(desk.macro, read_table(tmp_path / "rows.xlsx"))
    assert "“sum” has a formula with no result" in feed.fault(5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("due,n\n01/02/2026,1\n03/04/2026,2\n", "01/02/2026 is ambiguous.*--date-order"),
        ("due,n\n25/02/2026,1\n03/24/2026,2\n", "mixes day-first and month-first"),
        ("sum;n\n1,234;a\n", "thousand times"),
        ("a,A\n1,2\n", "two columns"),
        ("a,b,c\n1,2,3\n1,2,3,4\n", "row 3 has more cells"),
        ('a,b\n"1,2\n', "not valid CSV"),
    ],
)
def test_what_cannot_be_told_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"rows.csv: .*{cause}"):
        columns.plain_rows(table(tmp_path, text))


def test_columns_are_found_by_their_values_and_respelled_like_the_demonstration(tmp_path):
    desk = Desk()
    desk.show(
        ("customer", "Ada"),
        ("number", "25.03.2026 12,50"),
        "save",
        who="Ada",
        day="25.03.2026",
        price="12,50",
    )
    feed = columns.feed(desk.macro, table(tmp_path, CLEAN))
    assert feed.columns == {"who": "name", "day": "due", "price": "sum"}
    assert (feed.rows[3], feed.demonstrated) == (
        {"who": "Zoë", "day": "01.04.2026", "price": "1234,50"},
        {2},
    )
    with pytest.raises(InputError, match="holds the input “who”"):
        columns.feed(desk.macro, table(tmp_path, "a,b\n1,2\n"))


def test_a_demonstration_without_inputs_adopts_the_row_that_it_was_typed_from(tmp_path):
    desk, rows = Desk(), table(tmp_path, CLEAN)
    desk.show(("customer", "Ada"), ("number", "00123"), "save")
    for bound in columns.adopt_rows(desk.macro, rows):
        desk.macro.repair(bound)
    outcomes = batch.run_rows(desk.macro, desk.form, columns.feed(desk.macro, rows))
    assert [outcome.status for outcome in outcomes] == ["demonstrated", "done"]
    assert (desk.saved[-1]["customer"], desk.saved[-1]["number"]) == ("Zoë", "90210")


def test_rows_are_known_by_their_inputs_and_failures_are_tried_again(tmp_path):
    desk = Desk()
    desk.show(("customer", "Ada"), ("amount", 5), "save", "?receipt", name="Ada", sum=5)

    def run(text, **options):
        feed = columns.feed(desk.macro, table(tmp_path, "name,sum\n" + text))
        return [each.status for each in batch.run_rows(desk.macro, desk.form, feed, **options)]

    assert run("Bo,1\nBo,1\nCy,lots\n") == ["done", "done", "failed"]
    assert run("Cy,2\nBo,1\nAda,5\nBo,1\nBo,1\n") == [
        "done",
        "done before",
        "demonstrated",
        "done before",
        "done",
    ]
    assert run("Ada,5\nCy,2\n", again=True) == ["done", "done"]


def test_rows_stay_done_when_a_repair_changes_the_inputs(tmp_path):
    desk = Desk()
    desk.show(("customer", "Ada"), ("amount", 5), "save", name="Ada")
    rows = table(tmp_path, "name,Amount\nBo,1\nCy,2\n")
    desk.macro.repair(Ignored("Amount"))
    list(batch.run_rows(desk.macro, desk.form, columns.feed(desk.macro, rows)))
    desk.macro.repair(Ruled(desk.macro.program.steps[1].ref, "ask"))
    feed = columns.feed(desk.macro, table(tmp_path, "name,Amount\nBo,1\nCy,2\nDi,3\n"))
    assert list(feed.columns) == ["name", "Amount"]
    outcomes = batch.run_rows(desk.macro, desk.form, feed)
    assert [each.status for each in outcomes] == ["done before", "done before", "done"]


def test_read_values_stay_text(tmp_path):
    values = ["=1+1", "+49 30", "@a", "-2+3", "-2.5", "007", 'a "b",\nc']
    results.write(tmp_path / "out.csv", [{"=v": value} for value in values])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == ["'=v", "'=1+1", "'+49 30", "'@a", "'-2+3", "-2.5", "007", 'a "b",\nc']
    results.write(tmp_path / "out.xlsx", [{"=v": value} for value in values])
    (column,) = openpyxl.load_workbook(tmp_path / "out.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in column] == [(v, "s") for v in ["=v", *values]]


def test_results_replace_only_a_file_that_they_extend(tmp_path):
    a, b = {"n": "a"}, {"n": "b"}
    paths = [results.write_beside(tmp_path / "r.csv", rows) for rows in ([a], [a], [a, b], [b])]
    assert [path.name for path in paths] == ["r.csv", "r.csv", "r.csv", "r-2.csv"]


def test_times_and_percentages_of_a_workbook_read_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["at", "tax", "share", "sum"])
    book.active.append([time(9, 5), 0.07, 0.125, 1234.5])
    for cell, shown in zip(book.active[2], ("h:mm", "0%", "0%", "#,##0.00"), strict=True):
        cell.number_format = shown
    book.save(tmp_path / "rows.xlsx")
    assert read_table(tmp_path / "rows.xlsx").rows == {2: ["09:05", "7%", "13%", "1234.50"]}


def statuses(desk, rows, **options):
    feed = columns.feed(desk.macro, rows, **options)
    return [each.status for each in batch.run_rows(desk.macro, desk.form, feed)]


def test_a_row_of_another_kind_does_not_make_the_others_new(tmp_path):
    desk, text = Desk(), "name,due\nAda,25.03.2026\nBo,26.03.2026\n"
    desk.show(("customer", "Ada"), ("number", "2026-03-25"), "save", name="Ada", due="2026-03-25")
    assert statuses(desk, table(tmp_path, text)) == ["demonstrated", "done"]
    longer = table(tmp_path, text + "Cy,in May\n")
    assert statuses(desk, longer) == ["demonstrated", "done before", "done"]
    assert [saved["number"] for saved in desk.saved] == ["2026-03-25", "2026-03-26", "in May"]


def test_rows_stay_done_when_an_unused_column_is_read_otherwise(tmp_path):
    desk, rows = Desk(), table(tmp_path, "name,due\nAda,01/02/2026\nBo,03/04/2026\n")
    desk.show(("customer", "Ada"), "save", name="Ada", due="2026-02-01")
    assert statuses(desk, rows) == ["demonstrated", "done"]
    assert statuses(desk, rows, order="dmy") == ["demonstrated", "done before"]


def test_a_note_added_to_a_done_row_does_not_enter_it_again(tmp_path):
    desk = Desk()
    desk.show(("customer", "Ada"), "save", name="Ada", note="")
    assert statuses(desk, table(tmp_path, "name,note\nBo,\nCy,\n")) == ["done", "done"]
    edited = table(tmp_path, "name,note\nBo,called back\nCy,\nCy,again\n")
    assert statuses(desk, edited) == ["uncertain", "done before", "done"]
    assert [each["customer"] for each in desk.saved] == ["Ada", "Bo", "Cy", "Cy"]


def test_the_row_of_a_forgotten_demonstration_is_not_entered_again(tmp_path):
    desk = Desk()
    for name in ("Ada", "Bo"):
        desk.show(("customer", name), "save", name=name)
    desk.macro.repair(Forgot(2))
    assert statuses(desk, table(tmp_path, "name\nAda\nBo\nCy\n")) == ["demonstrated"] * 2 + ["done"]


def test_a_sheet_can_be_chosen_and_a_cover_is_not_taken_for_the_table(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "rows.xlsx"
    book.active.append(["Exported today"])
    orders = book.create_sheet("Orders")
    for row in (["name", "sum"], ["Ada", 1]):
        orders.append(row)
    book.save(path)
    with pytest.raises(InputError, match=r"only a cover for “Orders”.*--sheet"):
        read_table(path)
    assert read_table(path, "orders").rows == {2: ["Ada", "1"]}


@pytest.mark.parametrize(
    ("shown", "cell", "cause"),
    [("2026-03-25", "46106", "number 46106 for a date"), ("4111111111", "4.11E+09", "lost digits")],
)
def test_what_a_spreadsheet_has_mangled_is_not_entered(shown, cell, cause):
    with pytest.raises(InputError, match=cause):
        respelled("a", [shown, cell], [shown])
