import json
import threading

import pytest

import layout
from layout.base.geometry import dp
from pbd import LayoutSession
from pbd.layouts import rules
from tests.conftest import ROOT
from tests.designs import TABLET, contacts, design
from tests.layout.figma import node, saved
from tests.layout.test_html import BOXES
from tests.tui.driving import click, drag, drive, press, settle, shown
from tui.home import HomeScreen
from tui.screens.layout_fix import LayoutScreen


def lefts(session, names):
    return {session.settled.boxes(*session.settled.devices[-1].size)[name][0] for name in names}


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_the_main_job_on_a_real_dump(data, browser, tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    drawn = layout.load(data / "designs/uiautomator/shirates/NetworkAndInternetScreen.xml")
    session = LayoutSession(drawn)
    screen = LayoutScreen(session, "network")
    summaries = [view.id for view in drawn.views if view.name == "summary"]

    async def scenario(pilot):
        assert "design 393x759" in shown(pilot)
        assert "tablet 800x1280" in shown(pilot)
        await drag(pilot, screen.canvas.position_of("summary_2"), 4)
        assert len(lefts(session, summaries)) == 2
        assert "Changes 3 views" in shown(pilot)
        assert "╌" in shown(pilot)
        await press(pilot, "y", "e", "enter")

    drive(screen, scenario, size)
    (left,) = lefts(session, summaries)
    assert left > 198 + 100
    in_browser = browser((tmp_path / "out/network.html").read_text("utf-8"), (800, 1280), BOXES)
    assert [in_browser[view][0] for view in summaries] == pytest.approx([left / 2.75] * 4, abs=1)
    margin = f'layout_marginStart="{dp(left - 198, 2.75)}dp"'
    assert (tmp_path / "out/layout-w600dp/network.xml").read_text("utf-8").count(margin) == 4


def test_by_keyboard_alone():
    session = LayoutSession(contacts())
    screen = LayoutScreen(session, "contacts")

    async def scenario(pilot):
        await press(pilot, "tab", "tab", "tab", "tab", *["ctrl+right"] * 4)
        assert "keep to the end of the container" in shown(pilot)
        await press(pilot, "enter", "o")
        assert "(2 of" in shown(pilot)
        await press(pilot, "u", "U", "y")
        assert lefts(session, ["badge0", "badge3"]) == {552}
        await press(pilot, "s", "enter")
        assert rules.load("contacts") == session.rules
        await press(pilot, "shift+right", "escape")
        assert len(session.fixes) == 1

    drive(screen, scenario, (80, 24))


def test_resizing_by_the_edge_and_exact_values():
    session = LayoutSession(design(("label", (16, 24, 176, 64), "text", "Hello")))
    screen = LayoutScreen(session, "a")

    async def scenario(pilot):
        x, y = screen.canvas.position_of("label")
        await pilot.click(screen.canvas, offset=(x, y))
        await drag(pilot, (x + 5, y), 10)
        left, _, right, _ = session.settled.boxes(*TABLET)["label"]
        assert (left, right > 300) == (16, True)
        await press(pilot, "v", "x", "enter")
        assert "Type a number" in shown(pilot)
        await press(pilot, "backspace", "2", "3", "enter")
        assert session.settled.boxes(*TABLET)["label"][0] == 23

    drive(screen, scenario)


def test_a_conflict_is_repaired_from_the_menu():
    session = LayoutSession(contacts())
    session.fix("badge0", size=TABLET, box=(552, 92, 576, 116))
    session.fix("badge1", size=TABLET, box=(332, 164, 356, 188))

    async def scenario(pilot):
        assert "No one rule explains fix 1 (badge0) and fix 2 (badge1)" in shown(pilot)
        await press(pilot, "r")
        assert all(
            words in shown(pilot) for words in ("Pin fix 2", "Drop fix 1", "as an exception")
        )
        await press(pilot, "enter")
        assert lefts(session, ["badge0", "badge2", "badge3"]) == {552}

    drive(LayoutScreen(session, "a"), scenario, (80, 24))


def test_a_question_is_answered_from_pictures():
    session = LayoutSession(design(("[b]odd", (40, 300, 200, 348), "button", "OK")))

    async def scenario(pilot):
        assert "Least certain: [b]odd" in shown(pilot)
        await press(pilot, "a", "tab", "tab")
        question = session.question()
        assert str(question) in shown(pilot)
        assert shown(pilot).count("as now") == 1
        assert shown(pilot).count("┌") >= len(question.answers) or "╌" in shown(pilot)
        await press(pilot, "2")
        assert session.settled.boxes(*question.size)["[b]odd"] == question.answers[1].box

    drive(LayoutScreen(session, "a"), scenario)


def test_it_stays_alive_while_solving(monkeypatch):
    session, release = LayoutSession(contacts()), threading.Event()
    screen = LayoutScreen(session, "a")
    monkeypatch.setattr(LayoutSession, "undo", lambda _: release.wait(20))

    async def scenario(pilot):
        await pilot.press("u", "tab")
        assert "solving" in shown(pilot)
        assert screen.canvas.selected == "bar"
        release.set()
        await settle(pilot)
        assert "solving" not in shown(pilot)

    drive(screen, scenario)


def test_export_asks_before_it_replaces_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.xml").write_text("mine")

    async def scenario(pilot):
        await press(pilot, "e", "enter", "enter")
        assert (tmp_path / "out/a.xml").read_text() == "mine"
        await press(pilot, "e", "enter", "down", "enter")
        assert "ConstraintLayout" in (tmp_path / "out/a.xml").read_text()

    drive(LayoutScreen(LayoutSession(contacts()), "a"), scenario)


def test_the_tutorial_works_as_its_words_say():
    screen = LayoutScreen(LayoutSession(layout.load(ROOT / "traces/orders.json")), "orders")

    async def scenario(pilot):
        await drag(pilot, screen.canvas.position_of("status_1"), 34)
        assert screen.state.suggestion.views == ("status_2", "status_3", "status_4")
        await press(pilot, "y", "question_mark")
        assert "Select a view" in shown(pilot)
        await press(pilot, "escape")
        assert "Export" in [command.title for command in pilot.app.get_system_commands(screen)]

    drive(screen, scenario)


def test_a_design_is_picked_and_opened_by_clicks_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "people.json").write_text(json.dumps(contacts().to_dict()))

    async def scenario(pilot):
        await click(pilot, "Fix a layout")
        await click(pilot, "Browse")
        await pilot.pause(0.3)
        await click(pilot, "people.json")
        await click(pilot, "OK")
        await press(pilot, "y")
        assert "There is no suggestion" in shown(pilot)
        assert "people" in shown(pilot)

    drive(HomeScreen(), scenario)


def test_home_reports_a_file_that_it_cannot_open():
    async def scenario(pilot):
        await press(pilot, "enter", "x", "enter")
        assert "x: No such file" in shown(pilot)

    drive(HomeScreen(), scenario)


def test_home_completes_a_path_and_asks_which_frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frames = [node("FRAME", name, 0, 0, 360, 640) for name in ("Sign in", "Basket")]
    source = saved(tmp_path, *frames)

    async def scenario(pilot):
        await press(pilot, "enter", *source.name[:3], "right", "enter")
        assert "Which frame?" in shown(pilot)
        await press(pilot, "down", "enter")
        assert f"{source.stem} basket" in shown(pilot)

    drive(HomeScreen(), scenario, size=(80, 24))
