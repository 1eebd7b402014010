"""Layouts, the stop and pause keys, and where keys may go."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from layout import InputError
from pbd import Macro, RunError
from pbd.surfaces.desktop import DesktopSurface
from tests.desktop.rig import steady, until

A, E, Q, U, SEMICOLON, EQUALS = 38, 26, 24, 30, 47, 21
LEFT_BRACKET, SHIFT, RIGHT_ALT, CAPS_LOCK = 34, 50, 108, 66


class Keyboard:
    """Presses keys by their places, as fingers do. xdotool would pick its own way to a letter."""

    def __init__(self):
        from Xlib.display import Display

        self.display = Display()

    def chord(self, *codes):
        from Xlib import X
        from Xlib.ext.xtest import fake_input

        for code in codes:
            fake_input(self.display, X.KeyPress, code)
        for code in reversed(codes):
            fake_input(self.display, X.KeyRelease, code)
        self.display.sync()

    @property
    def state(self):
        return self.display.screen().root.query_pointer().mask

    @property
    def held(self):
        return any(self.display.query_keymap()) or self.state & 0x1F00


@pytest.fixture
def keyboard(rig):
    yield (made := Keyboard())
    rig.run("setxkbmap", "us", "-option", "")
    if made.state & 2:
        made.chord(CAPS_LOCK)
    made.display.close()


def ask(rig, *options):
    dialog = rig.start("zenity", "--entry", "--title=Question", *options)
    rig.window("Question")
    return dialog


@pytest.mark.parametrize(
    ("layout", "chords", "text"),
    [
        (["de"], [(RIGHT_ALT, Q), (LEFT_BRACKET,), (EQUALS,), (E,)], "@üé"),
        (["us"], [(CAPS_LOCK,), (A,), (SHIFT, U)], "Au"),
        (["us,ru", "-option", "grp:caps_toggle"], [(A,), (CAPS_LOCK,), (SEMICOLON,)], "aж"),
    ],
)
def test_keys_are_recorded_and_typed_as_themselves(
    launch, rig, person, surface, keyboard, layout, chords, text
):
    """In a program that reports nothing, so that only the keys can tell."""
    keyboard.chord(SHIFT)
    rig.run("setxkbmap", *layout)
    logged, macro = launch("ledger"), Macro("post")
    with person.showing(macro, surface) as recording:
        person.click(person.place(150, 22))
        surface.state()
        for chord in chords:
            keyboard.chord(*chord)
        person.click(person.place(345, 275))
        until(logged)
        surface.state()
        recording.review({})
    assert macro.program.steps[1].seen[0].value == text
    before = keyboard.state
    macro.run(surface)
    until(lambda: logged() == [["post", text, ""]] * 2)
    assert keyboard.state == before
    if "grp:caps_toggle" in layout:
        keyboard.chord(CAPS_LOCK)


@pytest.fixture
def typist(launch, person, surface):
    """A macro that types its input into the notes and saves them, and the form's log."""
    saved, macro = launch("orders"), Macro("note")
    with person.showing(macro, surface, {"text": "Hello"}):
        person.click("Notes")
        person.type("Hello")
        person.click("Save")
        until(lambda: saved() and person.sees("Notes") == "")
    return macro, saved


def test_shift_that_is_down_changes_nothing_and_is_not_left_held(typist, rig, surface, keyboard):
    macro, saved = typist
    rig.do("keydown", "Shift_L")
    macro.run(surface, {"text": "quiet"})
    assert saved()[1]["notes"] == "quiet"
    assert not keyboard.held


def test_pause_holds_a_run_and_stop_ends_it_under_shift(typist, rig, person, surface, keyboard):
    macro, saved = typist
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(macro.run, surface, {"text": "ab" * 5000})
        try:
            until(lambda: person.sees("Notes"))
            rig.do("key", "F8")
            until(lambda: "PAUSED" in surface.hint)
            still = until(lambda: steady(lambda: person.sees("Notes")))
            assert not run.done()
            time.sleep(0.7)  # Any sooner, and it would be the same key repeating.
            rig.do("key", "F8")
            until(lambda: person.sees("Notes") != still)
        finally:
            rig.do("keydown", "Shift_L", "key", "F9")
        with pytest.raises(RunError, match="stop key"):
            run.result(60)
    assert len(saved()) == 1
    assert not keyboard.held


def test_the_stop_key_ends_a_macro_that_holds_the_mouse(launch, rig, person, surface, keyboard):
    logged, macro = launch("ledger"), Macro("drag")
    with person.showing(macro, surface):
        person.drag(person.place(100, 150), person.place(300, 200))
        until(logged)
    runs, is_over = [], threading.Event()

    def repeat():
        while not is_over.is_set():
            macro.run(surface)
            runs.append("whole")

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(repeat)
        try:
            until(lambda: keyboard.state & 0x100)
            keyboard.chord(keyboard.display.keysym_to_keycode(0xFFC6))  # F9
            with pytest.raises(RunError, match="stop key"):
                running.result(60)
        finally:
            is_over.set()
    assert not keyboard.held
    # The program never got the key, and nothing was dropped halfway.
    assert {json.dumps(entry) for entry in logged() if entry[0] != "double"} == {
        '["drag", 200, 50]'
    }


def test_typing_stops_when_another_window_takes_the_focus(typist, rig, person, surface):
    macro, _ = typist
    form = person.front().id
    dialog = ask(rig)
    other = person.front().id
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(macro.run, surface, {"text": "ab" * 5000})
        until(lambda: person.front().id == form and person.sees("Notes"))
        rig.do("windowactivate", other)
        with pytest.raises(RunError, match="lost the focus"):
            run.result(60)
    rig.window("Question")
    person.key("Return")
    assert dialog.stdout.read() == "\n"


def test_nothing_is_recorded_during_a_pause(launch, person, surface):
    saved, macro = launch("orders"), Macro("order")
    with person.showing(macro, surface):
        person.type("Ada")
        person.key("F8")
        person.click("Save")
        until(saved)
        time.sleep(0.8)
        person.key("F8")
        person.click("Gift")
        person.key("F9")
        person.click("Save")
        until(lambda: len(saved()) == 2)
        assert surface.stopped
    assert [(s.name, s.seen[0].value) for s in macro.program.steps] == [
        ("Name", "Ada"),
        ("Gift", True),
    ]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"XDG_SESSION_TYPE": "wayland"}, "this desktop is Wayland"),
        ({"XDG_SESSION_TYPE": "tty", "WAYLAND_DISPLAY": "wayland-0"}, "this desktop is Wayland"),
        ({"DISPLAY": ""}, "DISPLAY is not set"),
        ({"PBD_STOP_KEY": "Panic"}, "no key called 'Panic'"),
    ],
)
def test_a_desktop_that_cannot_be_used_is_named(rig, monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=cause):
        DesktopSurface()


def test_a_lock_screen_is_neither_recorded_nor_typed_into(typist, person, keyboard):
    from Xlib import X

    macro, saved = typist
    person.click("Name")
    with DesktopSurface(patience=0.3) as surface:
        with person.showing(Macro("other"), surface) as recording:
            root = keyboard.display.screen().root
            cover = root.create_window(0, 0, 1280, 900, 0, 0, override_redirect=True)
            cover.map()
            assert cover.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, 0) == 0
            person.key(*"hunter2", "Return")
        assert not recording.events
        with pytest.raises(RunError, match="the screen is locked"):
            macro.run(surface, {"text": "Hello"})
    assert len(saved()) == 1
