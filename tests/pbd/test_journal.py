"""Each row is done once: across formats, files, rounds and releases."""

import hashlib
from itertools import islice

import msgpack
import openpyxl
import pytest

from pbd.tables import batch, columns
from pbd.tables.read import read_table
from tests.forms import Desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = Desk()
    desk.show(("customer", "Ada"), ("number", "40"), "save", name="Ada", fee="40")
    return desk


def run(desk, path, rows=None, maximum=None, **options):
    if rows is not None:
        path.write_text("name,fee\n" + rows.replace(" ", "\n"))
    feed = columns.feed(desk.macro, read_table(path))
    outcomes = batch.run_rows(desk.macro, desk.form, feed, **options)
    statuses = [each.status for each in islice(outcomes, maximum)]
    outcomes.close()
    return statuses


def sent(desk):
    return " ".join(each["customer"] for each in desk.saved[1:])


def test_another_spelling_of_a_number_is_the_same_row(desk, tmp_path):
    run(desk, tmp_path / "a.csv", "Ada,40 Bo,1200 Cy,7.5 Di,2.345")
    again = run(desk, tmp_path / "a.csv", 'Ada,40.00 Bo,"1,200.00" Cy,$7.50 Di,2.35')
    assert (again, sent(desk)) == (["demonstrated", *["done before"] * 2, "uncertain"], "Bo Cy Di")


def test_another_number_format_is_the_same_row(desk, tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "fee"], ["Bo", 100 / 3], ["Cy", 0.07]):
        book.active.append(row)
    for number_format in ("General", "0.0", "0%", '0.00" kg"'):
        for cell in book.active["B"]:
            cell.number_format = number_format
        book.save(tmp_path / "a.xlsx")
        run(desk, tmp_path / "a.xlsx")
    assert sent(desk) == "Bo Cy"


def test_an_interrupted_again_carries_on(desk, tmp_path):
    path = tmp_path / "a.csv"
    run(desk, path, "Ada,40 Bo,1 Cy,2")
    run(desk, path, maximum=2, again=True)
    assert run(desk, path, again=True) == ["done before", "done before", "done"]
    assert sent(desk) == "Bo Cy Ada Bo Cy"
    assert run(desk, path, again=True) == ["done"] * 3


@pytest.mark.parametrize("name", ["february.csv", "january.csv"])
def test_rows_that_equal_last_months_are_asked_about(desk, tmp_path, name):
    run(desk, tmp_path / "january.csv", "Ada,40 Bo,1 Cy,2 Di,3")
    assert run(desk, tmp_path / name, "Ada,40 Bo,1 Ed,4") == ["uncertain", "uncertain", "done"]
    assert run(desk, tmp_path / name, uncertain={2: "redo", 3: "skip"})[0] == "done"
    assert (run(desk, tmp_path / name), sent(desk)) == (["done before"] * 3, "Bo Cy Di Ed Ada")


def test_the_twin_of_a_demonstrated_row_is_done_once(desk, tmp_path):
    for _ in range(2):
        run(desk, tmp_path / "a.csv", "Ada,40 Ada,40")
    assert sent(desk) == "Ada"


def test_an_old_journal_keeps_its_meaning_and_gets_a_salt(desk, tmp_path):
    def bare(text):
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    header = {"format": "pbd-trace", "version": 1, "kind": "journal"}
    done = [
        {"step": "done", "row": name, "inputs": {"name": bare(name), "fee": bare(fee)}}
        for name, fee in (("Bo", "1.50"), ("Cy", "2"))
    ]
    desk.macro.journal_path.write_bytes(b"".join(map(msgpack.packb, [header, *done])))
    statuses = run(desk, tmp_path / "a.csv", "Ada,40 Bo,1.5 Cy,2.00 Di,3")
    assert statuses == ["demonstrated", "done before", "done before", "done"]
    stored = desk.macro.journal_path.read_bytes()
    assert not [name for name in ("Bo", "Di") if bare(name).encode() in stored]
    assert run(desk, tmp_path / "b.csv", "Bo,1.5") == ["uncertain"]
