"""Whatever a file holds, its reader gives a result or says what is wrong with which file."""

import ast
import copy
import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from layout import InputError
from layout.base.errors import blaming
from pbd import Macro
from pbd.exchange import chrome_writer, playwright_writer
from pbd.exchange.importing import read_flows, teach
from pbd.surfaces.browser import cookies
from pbd.tables import columns, journal
from pbd.tables.read import read_table

STORED = Path(__file__).parent / "stored"
JOURNAL = STORED / "journal-v1.journal"
ROUNDS = 100

JUNK = [
    None, True, 0, -1, 1e308, "", " ", "\0", "\ud800", "\ue000", "${", "${a}", "${KEY_}", "http://[",
    "aria/", "=", "run", "end", [], [[]], [""], [[""]], {}, {"type": "change"}, "x" * 3000,
]  # fmt: skip
FLOW = {
    "title": "a",
    "steps": [
        {"type": "navigate", "url": "https://a.invalid/", "assertedEvents": [{"url": "https://b"}]},
        {
            "type": "click",
            "target": "main",
            "selectors": [["aria/Name"], "#n"],
            "button": "primary",
        },
        {"type": "change", "selectors": [["#n"]], "value": "Ada"},
        {"type": "keyDown", "key": "Enter"},
    ],
}
SIDE = {
    "url": "https://a.invalid",
    "tests": [
        {
            "id": "1",
            "name": "a",
            "commands": [
                {"command": "open", "target": "/", "value": ""},
                {"command": "store", "target": "Ada", "value": "a"},
                {
                    "command": "type",
                    "target": "id=n",
                    "targets": [["css=#n", "css"]],
                    "value": "${a}",
                },
                {"command": "sendKeys", "target": "name=q", "value": "x${KEY_ENTER}"},
                {"command": "select", "target": "id=s", "value": "label=One"},
            ],
        }
    ],
}


def refuses(path, data, read):
    """Any other exception fails the test."""
    path.write_bytes(data)
    try:
        read(path)
    except InputError as error:
        message = str(error)
    else:
        return False
    assert message.startswith(f"{path}: ")
    return True


def scrambled(data, dice, alphabet=bytes(range(256))):
    changed = bytearray(data)
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(changed))
        changed[start : start + dice.randint(0, 1)] = dice.choices(alphabet, k=dice.randint(0, 2))
    return bytes(changed)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize("recording", [FLOW, SIDE], ids=["chrome", "selenium"])
def test_recordings(recording, tmp_path):
    def learn(path):
        (trace := tmp_path / "a.trace").unlink(missing_ok=True)
        for flow in read_flows(path):
            with blaming(path):
                teach(Macro("a", path=trace), flow)
        Macro("a", path=trace).summary()

    dice, refused = random.Random(0), 0
    for _ in range(ROUNDS):
        holder, key = dice.choice(list(places(changed := copy.deepcopy(recording))))
        holder[key] = dice.choice(JUNK)
        refused += refuses(tmp_path / "a.json", json.dumps(changed).encode(), learn)
    assert 0 < refused < ROUNDS
    assert refuses(tmp_path / "a.json", b'{"steps": [%s]}' % (b"9" * 5000), learn)


def read_rows(path):
    return columns.plain_rows(read_table(path))


def test_csv(tmp_path):
    data = b'sep=;\nOrders\nname;due;sum\n"A;da";25.03.2026;1.234,5\nBo;1.4.26;7\nTotal;;8\n'
    dice, alphabet = random.Random(0), b'\0\xff\r\n\t",;|.-/ 019'
    tries = [scrambled(data, dice, alphabet) for _ in range(5 * ROUNDS)]
    assert 0 < sum(refuses(tmp_path / "a.csv", each, read_rows) for each in tries) < len(tries)


def workbook(change):
    """A small one, with `change` applied to the XML of its sheet."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["name", "sum"], ["Ada", 12.5], ["Bo", True]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return changed.getvalue()


def test_xlsx(tmp_path):
    dice, path = random.Random(0), tmp_path / "a.xlsx"
    tries = [workbook(lambda xml: scrambled(xml, dice, b"019AZ-e")) for _ in range(ROUNDS // 4)]
    tries += [scrambled(workbook(bytes), dice) for _ in range(ROUNDS // 10)]
    assert 0 < sum(refuses(path, each, read_rows) for each in tries) < len(tries)


def test_a_version_1_journal_opens_whole_and_a_damaged_one_is_named(tmp_path):
    macro = Macro("invoice")
    shutil.copy(STORED / "macro-v1.trace", macro.path)
    (tmp_path / "a.csv").write_text("name\nAl One\nBo Two\nCy Three\nDi Four\nEd Five\n")
    macro = Macro("invoice")
    feed, data = columns.feed(macro, read_table(tmp_path / "a.csv")), JOURNAL.read_bytes()
    macro.journal_path.write_bytes(data)
    log = journal.consulted(macro, feed)
    assert [entry.step for entry in log.entries.values()] == [
        "done",
        "start",
        "failed",
        "again",
        "new",
    ]
    assert (log.entries[2].reads, log.pending) == ({"Receipt": "R1"}, [4, 5, 6])
    dice = random.Random(0)
    tries = [scrambled(data, dice) for _ in range(3 * ROUNDS)]
    path = macro.journal_path
    assert (
        sum(refuses(path, each, lambda _: journal.consulted(macro, feed)) for each in tries) > 100
    )


def test_version_1_cookies_open_whole(tmp_path):
    shutil.copy(STORED / "cookies-v1.json", tmp_path / cookies.FILE)
    (cookie,) = cookies.load(tmp_path)
    assert (cookie["name"], cookie["domain"]) == ("session", "example.invalid")
    cookies.save(tmp_path, [cookie, cookie | {"name": "lasting", "expires": 2e9}])
    assert cookies.load(tmp_path) == [cookie]


def test_text_in_an_export_stays_text(tmp_path):
    text = 'a"\'\\\n\r\x0c\u2028{escape()}\nescape() # """\\'
    steps = [
        {"type": "navigate", "url": f"https://a.invalid/{text}"},
        {"type": "change", "selectors": [f"aria/{text}"], "value": text},
        {"type": "change", "selectors": [f"#n{text}"], "value": f"ADA{text}"},
        {"type": "click", "selectors": [f"text/{text}"]},
    ]
    (tmp_path / "a.json").write_text(json.dumps({"steps": steps}))
    teach(macro := Macro("a"), read_flows(tmp_path / "a.json")[0], {text: "Ada"})
    nodes = list(ast.walk(ast.parse(playwright_writer.write(macro).text)))
    assert text in [node.value for node in nodes if isinstance(node, ast.Constant)]
    assert "escape" not in [node.id for node in nodes if isinstance(node, ast.Name)]
    assert text in [
        step.get("value") for step in json.loads(chrome_writer.write(macro).text)["steps"]
    ]
