import json
import subprocess
import sys

import pytest
from PIL import Image

from layout import Axis
from pbd import LayoutSession
from pbd.layouts import rules, store
from tests.designs import SHOWCASE, TABLET, contacts, design
from tests.layout.drawn import BOXES


def write(path, drawn):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(drawn.to_dict()))
    return path


def views(*listed):
    return json.dumps({"size": [360, 640], "views": listed})


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
NODE = '<node bounds="[0,0][9,9]"'
BAD_INPUT = {
    "empty.json": ("", "is empty"),
    "cut.json": ('{"size": [360, 640], "views": [{"id": "a', "cut off"),
    "list.json": ("[1]", "not a design"),
    "deep.json": ("[" * 100_000, "nests too deeply"),
    "twice.json": (views(*[{"id": "a", "box": [0, 0, 9, 9]}] * 2), "two views have the id 'a'"),
    "nan.json": (views({"id": "a", "box": [0, 0, float("nan"), 9]}), "views[0].box[2]"),
    "inverted.json": (views({"id": "a", "box": [9, 0, 0, 9]}), "inverted"),
    "orphan.json": (views({"id": "a", "box": [0, 0, 9, 9], "parent": "a"}), "before its contents"),
    "many.json": (views(*({"id": str(n), "box": [0, 0, 9, 9]} for n in range(10_001))), "10,000"),
    "nested.json": (
        views(*({"id": n, "box": [n, n, 999 - n, 999 - n]} for n in range(201))),
        "200 deep",
    ),
    "cut.xml": (f"<hierarchy>{NODE}", "not well-formed"),
    "other.xml": ("<LinearLayout/>", "<hierarchy>"),
    "bomb.xml": (f'<!DOCTYPE h [<!ENTITY e0 "ha">{BOMB}]><hierarchy a="&e9;"/>', "XML"),
    "entity.xml": ('<!DOCTYPE h [<!ENTITY e "x">]><hierarchy>&e;</hierarchy>', "DOCTYPE"),
    "many.xml": (f"<hierarchy>{f'{NODE}/>' * 10_001}</hierarchy>", "10,000"),
    "bounds.xml": ('<hierarchy><node bounds="0 0 9 9"/></hierarchy>', "line 1"),
    "notes.txt": ("hello", "format is not known"),
    "absent.json": (None, "No such file"),
}


@pytest.mark.parametrize("name", BAD_INPUT)
def test_bad_input_exits_2_and_leaves_the_output_alone(pbd, tmp_path, name):
    text, cause = BAD_INPUT[name]
    if text is not None:
        (tmp_path / name).write_text(text)
    (tmp_path / "out.html").write_text("mine")
    run = pbd("layout", "synth", tmp_path / name, "-o", tmp_path / "out.html")
    assert run.exit_code == 2
    assert str(tmp_path / name) in run.stderr
    assert cause in run.stderr
    assert (tmp_path / "out.html").read_text() == "mine"


def test_the_deepest_nesting_allowed_works(pbd, tmp_path):
    deep = design(*((f"v{n}", (n, n, 999 - n, 999 - n)) for n in range(200)), size=(999, 999))
    for suffix in ("xml", "html", "png"):
        run = pbd(
            "layout", "synth", write(tmp_path / "a.json", deep), "-o", tmp_path / f"a.{suffix}"
        )
        assert run.exit_code == 0


def test_a_folder_is_done_in_parallel_past_a_bad_file(pbd, tmp_path):
    for number in range(12):
        write(tmp_path / "in" / f"Screen {number}.json", contacts(rows=number))
    (tmp_path / "in" / "bad.json").write_text("{")
    run = pbd("layout", "synth", tmp_path / "in", "-o", tmp_path / "out")
    assert run.exit_code == 2
    assert "[13/13]" in run.stderr
    assert "bad.json: it is not valid JSON" in run.stderr
    assert {f.name for f in tmp_path.glob("out/*.xml")} == {f"screen_{n}.xml" for n in range(12)}


def test_an_input_is_never_replaced(pbd, tmp_path):
    (dump := tmp_path / "dump.xml").write_text(text := f"<hierarchy>{NODE}/></hierarchy>")
    for output in (dump, tmp_path):
        assert pbd("layout", "synth", dump, "-o", output).exit_code == 2
    assert dump.read_text() == text


def test_preview_draws_each_device(pbd, tmp_path):
    source = write(tmp_path / "a.json", SHOWCASE)
    pbd(
        "layout",
        "preview",
        source,
        "-o",
        tmp_path / "a.png",
        "--device",
        "phone",
        "--device",
        "500x500",
    )
    sheet = Image.open(tmp_path / "a.png")
    assert sheet.size == (360 + 412 + 500 + 4 * 32, 915 + 96)
    assert sheet.getpixel((32 + 360 + 32 + 400, 100)) == (0xCF, 0xCB, 0xE0)  # The phone's hero.
    assert (
        "not a device"
        in pbd("layout", "preview", source, "-o", "b.png", "--device", "watch").stderr
    )


def test_saved_work_is_listed_shown_exported_and_applied(pbd, tmp_path, browser):
    path = store.trace_for("contacts", [contacts()])
    with LayoutSession(contacts(), trace_path=path) as session:
        session.fix("badge0", size=TABLET, box=(552, 92, 576, 116))
        session.accept()
        rules.save(session.rules, "badges")
    assert [line.split()[0] for line in pbd("list").stdout.splitlines()] == [path.stem, "badges"]
    shown = pbd("show", path.stem).stdout
    assert "Fix 1: badge0 on tablet from [112, 92, 136, 116] to [552, 92, 576, 116] dp." in shown
    assert "for badge1, badge2, badge3" in shown
    assert "keep to the end" in pbd("show", "badges").stdout
    assert "Did you mean 'badges'" in pbd("show", "badge").stderr
    assert "which you accepted" in pbd("layout", "explain", path, "badge2").stdout

    other = write(tmp_path / "team.json", contacts(rows=2, prefix="team_"))
    run = pbd("layout", "apply", "badges", other, "-o", tmp_path / "team.html")
    assert "covers team_badge0, team_badge1" in run.stderr
    drawn = browser((tmp_path / "team.html").read_text(), TABLET, BOXES)
    assert drawn["team_badge1"] == [552, 164, 576, 188]


def test_rules_and_sessions_are_deleted_and_brought_back(pbd):
    path = store.trace_for("contacts", [contacts()])
    LayoutSession(contacts(), trace_path=path).close()
    assert not pbd("list").stdout
    with LayoutSession(contacts(), trace_path=path) as session:
        session.fix("badge0", size=TABLET, box=(552, 92, 576, 116))
        rules.save(session.rules, "badges")
    assert pbd("rename", "badges", "icons").exit_code == 0
    listed = pbd("list").stdout
    for name in path.stem, "icons":
        pbd("delete", name)
    assert not pbd("list").stdout
    for name in path.stem, "icons":
        pbd("delete", "--undo", name)
    assert pbd("list").stdout == listed != ""


def test_the_tui_needs_a_terminal(pbd):
    assert "needs a terminal" in pbd("demo").stderr


def test_help_loads_nothing_heavy():
    script = "import sys, tui.commands; print({'numpy', 'textual', 'z3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_design_keeps_its_fixes_under_any_name_unless_they_are_left_out(pbd, tmp_path):
    def written(source, *options):
        run = pbd("layout", "synth", source, "-o", tmp_path / "a.xml", "--json", *options)
        assert json.loads(run.stdout)["written"][0] == str(tmp_path / "a.xml")
        return (tmp_path / "a.xml").read_text(), json.loads(run.stdout)["notes"]

    source = write(tmp_path / "renamed.json", contacts())
    unfixed = written(source)
    assert not store.saved()
    with LayoutSession(contacts(), trace_path=store.trace_for("old", [contacts()])) as session:
        session.fix("badge0", size=TABLET, box=(552, 92, 576, 116))
    fixed, notes = written(source)
    assert fixed != unfixed[0]
    assert "Your fixes of it were used" in notes[0]
    assert written(session.trace_path.stem)[0] == fixed
    assert written(source, "--no-fixes") == unfixed


def test_a_rule_for_cards_carries_over_to_cards_of_another_height(pbd, tmp_path):
    def cards(height):
        return design(
            *((f"c{n}", (16, 16 + n * 200, 216, 16 + n * 200 + height), "card") for n in range(3))
        )

    session = LayoutSession(cards(180))
    session.fix("c0", size=TABLET, box=(584, 16, 784, 196), axes=[Axis.X])
    session.accept(next(each for each in session.suggestions if each.rule))
    rules.save(session.rules, "cards")
    run = pbd("layout", "apply", "cards", write(tmp_path / "b.json", cards(140)), "-o", tmp_path)
    assert "covers c0, c1, c2" in run.stderr


def test_a_breakpoint_is_not_deleted_unasked_when_its_fixes_are_gone(pbd, tmp_path):
    source, path = write(tmp_path / "a.json", contacts()), store.trace_for("a", [contacts()])
    with LayoutSession(contacts(), trace_path=path) as session:
        session.hide("badge0", size=TABLET)
    command = "layout", "synth", source, "-o", tmp_path / "a.xml"
    pbd(*command)
    wide, before = tmp_path / "layout-w600dp/a.xml", (tmp_path / "a.xml").read_text()
    path.unlink()
    refused = pbd(*command)
    assert (refused.exit_code, wide.exists()) == (2, True)
    assert "fixes are missing" in refused.stderr
    assert (tmp_path / "a.xml").read_text() == before
    assert (pbd(*command, "--force").exit_code, wide.exists()) == (0, False)
