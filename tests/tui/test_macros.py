import asyncio
import json
import subprocess
import sys
from contextlib import nullcontext
from importlib.resources import files

import pytest
from PIL import Image

import layout
from layout import InputError
from pbd import LayoutSession, Macro, surfaces
from pbd.layouts import rules
from pbd.surfaces.base import PRESS, SET, Action
from pbd.surfaces.form import FormSurface
from pbd.wizards import wizard_for
from tests.designs import TABLET, contacts
from tests.forms import Desk
from tests.ledger import LEDGER, SAVE, teach
from tests.tui.driving import click, drive, press, settle, shown
from tui.home import HomeScreen
from tui.screens.macro_repair import RepairScreen
from tui.screens.teach import TeachScreen
from tui.screens.wizard import WizardScreen
from tui.widgets.form import FormView

PICTURES = surfaces.address_of("form", str(files("traces") / "pictures.toml"))


async def enter(pilot, key, text):
    """Type into a field, or press a button."""
    pilot.app.screen.query_one(FormView).fields[key].input.focus()
    await settle(pilot)
    await pilot.press(*text)
    await press(pilot, "enter")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_no_row_is_done_twice_or_skipped_across_a_kill_9(ledger, tmp_path, pbd, monkeypatch):
    teach(("P0", "INV-0098"), ("P1", "INV-0099"))
    (tmp_path / "rows.csv").write_text("Who\n" + "".join(f"P{n}\n" for n in range(7)))
    assert (
        "Row 5:\n  Set “Name” to “P3”"
        in pbd("run", "ledger", "--data", "rows.csv", "--dry-run").stdout
    )
    monkeypatch.setenv("CRASH_AT", "P4")
    assert (
        subprocess.run(
            [sys.executable, "-m", "tui", "run", "ledger", "--data", "rows.csv"],
            capture_output=True,
        ).returncode
        == -9
    )
    monkeypatch.delenv("CRASH_AT")
    resumed = pbd("run", "ledger", "--data", "rows.csv")
    assert (resumed.exit_code, "[5/7] row 6: uncertain" in resumed.stderr) == (1, True)
    assert [(row["name"], row["number"]) for row in ledger()] == [
        (f"P{n}", f"INV-{98 + n:04}") for n in range(7)
    ]
    assert '"4","\'=P2"' in (tmp_path / "ledger-results.csv").read_text("utf-8-sig")
    assert pbd("run", "ledger", "--data", "rows.csv", "--uncertain", "skip").exit_code == 0
    assert len(ledger()) == 7


def test_run_and_show(ledger, pbd):
    teach(("Ada", "a"), ("Grace", "zz"))
    assert pbd("show", "ledger").stdout.splitlines() == [
        "ledger, learned from 2 demonstrations. Inputs: name.",
        "1. Set “Name” to the input “name”.",
        "2. Set “Number” to a value that is asked for.",
        "3. Press “Save”.",
        "4. Read “Receipt”.",
    ]
    unsettled = pbd("run", "ledger", "--set", "name=Alan")
    assert (unsettled.exit_code, "give “Number”" in unsettled.stderr, len(ledger())) == (1, True, 2)
    assert "Did you mean “Number”" in pbd("run", "ledger", "--set", "number=1").stderr
    assert (
        pbd("run", "ledger", "--set", "name=Alan", "--set", "Number=7").stdout == "Receipt: =Alan\n"
    )


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_teaching_with_suggestions_a_loop_and_an_inserted_step(ledger, size):
    inputs = iter([{"who": "Ada", "items": ["Tea", "Jam"]}, {"who": "Bo", "items": ["Oil"]}])
    screen = TeachScreen(Macro("ledger"), FormSurface("form.toml").address, inputs)

    async def scenario(pilot):
        assert "Recording" in shown(pilot)
        await enter(pilot, "name", "Ada")
        for row, item in enumerate(["Tea", "Jam"], start=1):
            await enter(pilot, "lines#add", "")
            await enter(pilot, f"lines#{row}.product", item)
        await enter(pilot, "save", "")
        await press(pilot, "ctrl+s")
        assert "Name ← “Bo” 9" in shown(pilot)
        await press(pilot, "ctrl+n")
        await enter(pilot, "number", "7")
        await press(pilot, "ctrl+g")
        assert "That was the last step" in shown(pilot)
        await press(pilot, "ctrl+s")
        assert "A new step" in shown(pilot)
        await press(pilot, "down", "enter")
        assert "For the next demonstration" in shown(pilot)

    drive(screen, scenario, size)
    Macro("ledger").run(FormSurface("form.toml"), {"who": "Cy", "items": "a; b; c"})
    assert [(row["name"], row["number"], len(row["lines"])) for row in ledger()] == [
        ("Ada", "", 2),
        ("Bo", "7", 1),
        ("Cy", "7", 3),
    ]


def test_repair_shows_the_slip_and_mends_it():
    desk = Desk()
    for who, typed in [("Ada", "Ada"), ("Grace", "Garce"), ("Edsger", "Edsger")]:
        desk.show(("customer", typed), "save", who=who)

    async def scenario(pilot):
        assert all(
            words in shown(pilot) for words in ("!1. Set Customer", "? Garce", "lead to “Grace”")
        )
        for keys, sentence in [
            ("y", "the input “who”"),
            (("p", "enter"), "the input “who”"),
            ("x", "the input “who”"),
            ("X", "the input “who”"),
            ("a", "a value that is asked for"),
        ]:
            await press(pilot, *keys)
            assert "nothing looks like a slip" in shown(pilot)
            assert sentence in desk.sentences()[0]
            await press(pilot, "u")
        await press(pilot, "c", *"Grace", "enter")
        assert desk.run(who="Alan")["customer"] == "Alan"

    drive(RepairScreen(desk.macro), scenario, (80, 24))


def test_the_example_wizard_converts_real_pictures(tmp_path, monkeypatch, pbd):
    monkeypatch.chdir(tmp_path)
    form, macro = FormSurface(str(files("traces") / "pictures.toml")), Macro("pictures")
    for folder in ("rome", "oslo", "lima"):
        (tmp_path / folder).mkdir()
        Image.new("RGB", (900, 600), "teal").save(tmp_path / folder / "IMG_1.png")
    for folder, side in [("rome", 300), ("oslo", 450)]:
        form.reset()
        with macro.record(form):
            for action in [
                (SET, "folder", folder),
                (SET, "longest_side", side),
                (SET, "name", folder.upper()),
                (PRESS, "convert"),
            ]:
                form.perform(Action(*action))
    wizard = wizard_for("pictures")
    folder, side = wizard.questions
    assert (folder.label, side.label) == ("Folder", "Longest side")

    async def scenario(pilot):
        await enter(pilot, folder.id, "lima")
        await enter(pilot, side.id, "5")
        assert "needs a whole number from 16" in shown(pilot)
        await enter(pilot, side.id, "150")
        await press(pilot, "ctrl+s")
        assert "Set “Name” to “LIMA”" in shown(pilot)
        assert not (tmp_path / "resized/LIMA-001.jpg").exists()
        await press(pilot, "enter")
        assert "Done" in shown(pilot)

    drive(screen := WizardScreen(wizard), scenario, (80, 24))
    assert "resized" in " ".join(screen.result)
    assert Image.open(tmp_path / "resized/LIMA-001.jpg").size == (150, 100)
    assert wizard_for("pictures").visits == [(folder.id, side.id)]
    pbd("wizard", "pictures", "--save-launcher", "convert")
    launched = subprocess.run(
        [*[sys.executable] * (sys.platform == "win32"), tmp_path / "convert"],
        capture_output=True,
        text=True,
        cwd="/",
        env=None if sys.platform == "win32" else {},
    )
    assert "needs a terminal" in launched.stderr


def test_a_wizard_can_be_shown_a_step_again(ledger, tmp_path, monkeypatch):
    teach(("Ada", "a"), ("Grace", "a"))
    (tmp_path / "form.toml").write_text(LEDGER.replace('"Name"', '"Person"'))
    (tmp_path / "save.py").write_text(SAVE.replace('"name"', '"person"'))
    form, wizard = FormSurface("form.toml"), wizard_for("ledger", {"name": "Alan"})
    monkeypatch.setattr(surfaces, "opened", lambda _: nullcontext(form))
    wizard.has_window = True

    async def sees(pilot, text):
        async with asyncio.timeout(60):
            while text not in shown(pilot):
                await pilot.pause(0.01)

    async def scenario(pilot):
        for text in ("It will stop to ask at step 1", "Let me show this step again"):
            await sees(pilot, text)
            await pilot.press("enter")
        await sees(pilot, "Do this step yourself ─")
        assert "Set “Name” to “Alan”." in shown(pilot)
        form.perform(Action(SET, "person", "Alan"))
        await pilot.press("enter")
        await sees(pilot, "Receipt: =Alan")

    drive(WizardScreen(wizard), scenario, (80, 24))
    assert Macro("ledger").run(FormSurface("form.toml"), {"name": "Bo"}) == {"Receipt": "=Bo"}


def test_a_margin_that_differs_by_screen_gets_a_wizard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for margin in (32, 48):
        session = LayoutSession(contacts())
        session.fix("name0", size=TABLET, box=(margin, 92, margin + 60, 116))
        rules.save(session.rules, "margins", merge=True)
    with pytest.raises(InputError, match="pbd wizard"):
        rules.apply(rules.load("margins"), layout.synthesize(contacts()))
    (tmp_path / "in.json").write_text(json.dumps(contacts().to_dict()))
    wizard = wizard_for("margins", {"Design": "in.json"})
    assert [(node.label, node.default) for node in wizard.questions][1:] == [
        ("Start margin (dp)", 48)
    ]

    async def scenario(pilot):
        await enter(pilot, wizard.questions[1].id, "21")
        await press(pilot, "ctrl+s", "enter")

    drive(WizardScreen(wizard), scenario)
    html = (tmp_path / "out/screen.html").read_text()
    assert [f"{margin}px" in html for margin in (21, 48)] == [True, False]


def test_home_lists_macros_and_leads_to_their_wizard(ledger):
    teach(("Ada", "a"))

    async def scenario(pilot):
        assert "ledger macro" in shown(pilot)
        await press(pilot, "end", "enter")
        await pilot.pause(0.2)
        await press(pilot, "enter")
        assert "Continue" in shown(pilot)

    drive(HomeScreen(), scenario)


def test_a_row_with_a_new_case_is_pointed_out_and_taken():
    rows = [{"name": f"P{n}", "kind": kind} for n, kind in enumerate("aaaabb")]
    screen = TeachScreen(Macro("p"), PICTURES, rows)

    async def scenario(pilot):
        await press(pilot, "ctrl+n")
        assert "Suggestions begin with the second demonstration" in shown(pilot)
        await enter(pilot, "name", "P0")
        await press(pilot, "ctrl+s")
        assert "“b” for “kind”" in shown(pilot)
        await press(pilot, "f3", "ctrl+n")
        assert "name = P4" in shown(pilot)
        await press(pilot, "ctrl+s")
        assert "name = P1" in shown(pilot)

    drive(screen, scenario)


def test_a_file_field_has_a_picker(tmp_path, monkeypatch):
    (folder := tmp_path / "files").mkdir()
    (folder / "scan.txt").touch()
    monkeypatch.chdir(folder)
    screen = TeachScreen(
        Macro("p"), surfaces.address_of("form", str(files("traces") / "pictures.toml"))
    )

    async def scenario(pilot):
        await click(pilot, "Browse")
        await pilot.pause(0.3)
        await click(pilot, "scan.txt")
        assert str(folder / "scan.txt") in [control.value for control in screen.glance.state]

    drive(screen, scenario)
