"""Debian's own programs."""

from pbd import Macro
from pbd.surfaces.base import READ, Action
from tests.desktop.rig import steady, until


def test_an_editor_is_typed_into_and_never_overwritten(rig, person, surface, tmp_path):
    def edit(name, text):
        (tmp_path / name).write_text(text)
        program = rig.start("mousepad", "--disable-server", name)
        until(lambda: name in rig.do("getactivewindow", "getwindowname"))
        until(lambda: person.sees("text area") == text)
        return program

    first, macro = edit("a.txt", "one\n"), Macro("sign")
    with person.showing(macro, surface, {"name": "Ada"}):
        person.click("text area")
        person.type("Yours, Adx")
        person.key("BackSpace", "a")
        person.click("File")
        person.click("Save")
        until(lambda: (tmp_path / "a.txt").read_text() == "one\nYours, Ada")
    first.terminate()
    edit("b.txt", "a longer\nletter\n")
    macro.run(surface, {"name": "Zoë"}, ask=lambda proposal: proposal.choices[0].action)
    until(lambda: (tmp_path / "b.txt").read_text() == "a longer\nletter\nYours, Zoë")


def test_a_calculator_is_pressed_typed_into_and_read(rig, person, surface):
    rig.start("galculator")
    rig.window("galculator")
    macro = Macro("times")
    with person.showing(macro, surface, {"n": "12"}) as recording:
        person.click("AC")
        person.type("12")
        for key in "*7=":
            person.click(key)
        display = until(lambda: next((c for c in surface.state() if c.value == "84"), None))
        surface.perform(Action(READ, display.key))
        recording.review({})
    assert list(macro.run(surface, {"n": "100"}).values()) == ["700"]


def test_closing_a_window_is_a_step_but_moving_it_is_none(rig, person, surface):
    def notice():
        dialog = rig.start("zenity", "--question", "--title=Notice", "--text=Go on?")
        rig.window("Notice")
        person.find("Yes")
        return dialog

    dialog, macro = notice(), Macro("dismiss")
    with person.showing(macro, surface):
        before = person.front()
        person.do("mousemove", *person.place(60, -10), "mousedown", 1)
        until(lambda: rig.do("mousemove_relative", 6, 2) or person.front().box != before.box)
        person.do("mouseup", 1)
        _, top, right, _ = until(lambda: steady(lambda: person.front().frame))
        person.click((right - 10, top + 10))
        dialog.wait(60)
    assert [step.verb for step in macro.program.steps] == ["close"]
    dialog = notice()
    macro.run(surface)
    assert dialog.wait(60) == 1


def test_a_tick_is_found_by_its_row(rig, person, surface):
    def checklist(*names):
        rows = (word for name in names for word in ("FALSE", name))
        options = ["--list", "--checklist", "--title=Team", "--column=On", "--column=Name"]
        dialog = rig.start("zenity", *options, *rows)
        rig.window("Team")
        return dialog

    dialog, macro = checklist("Ann", "Bob", "Cy"), Macro("tick")
    with person.showing(macro, surface, {"who": "Bob"}):
        person.click((person.find("On")[0], person.find("Bob")[1]))
        person.click("OK")
        assert dialog.stdout.read() == "Bob\n"
    dialog = checklist("Dee", "Bob", "Ann", "Cy")
    macro.run(surface, {"who": "Cy"})
    assert dialog.stdout.read() == "Cy\n"
