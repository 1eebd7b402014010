"""Programs that report their controls."""

import pytest

from pbd import Macro, RunError
from pbd.macros.demonstrations import meant
from pbd.macros.running import RunCallbacks
from tests.desktop.rig import steady, until

BLANK = {"name": "", "city": "", "password": "", "count": 1, "post": "Letter"}
BLANK |= {"gift": False, "pay": "Card", "notes": ""}


def steps(macro, number=-1):
    return [(s.verb, s.control.label, s.value) for s in meant(macro.history.finished[number])]


def test_tabs_clicks_and_typos_are_the_same_steps_wherever_the_window_is(launch, person, surface):
    saved, macro = launch("orders"), Macro("order")
    with person.showing(macro, surface, {"who": "Ada", "where": "London"}):
        person.type("Ada\tLondon")
        person.click("Save")
        until(saved)
    with person.showing(macro, surface, {"who": "Alan", "where": "Leeds"}):
        person.click("City:")
        person.click(person.place(3, 40))
        person.click("City")
        person.type("Leds")
        person.key("Left", "Left", "e")
        person.click("Name")
        person.type("Alen")
        person.key("BackSpace", "BackSpace", "a", "n")
        person.click("Save")
    until(lambda: len(saved()) == 2)
    assert list(macro.program.sentences()) == [
        "1. Set “Name” to the input “who”.",
        "2. Set “City” to the input “where”.",
        "3. Press “Save”.",
    ]
    person.move_window(40, 60, size=(600, 640))
    macro.run(surface, {"who": "Жж Grace 漢字 🙂", "where": "New York"})
    assert saved()[2:] == [BLANK | {"name": "Жж Grace 漢字 🙂", "city": "New York"}]


def test_each_kind_of_field_is_one_step_with_its_value(launch, person, surface):
    saved, macro = launch("orders"), Macro("order")
    inputs = {"n": "12", "by": "Parcel", "wrap": "yes", "pay": "Invoice", "note": "Ring twice"}
    with person.showing(macro, surface, inputs):
        person.click("Count", times=3)
        person.type("12")
        person.click("Post")
        until(person.sees_popup)
        person.key("Down", "Return")
        until(lambda: person.sees("Post") == "Parcel")
        for name in ("Gift", "Invoice", "Notes"):
            person.click(name)
        person.type("Ring twice")
        person.key("ctrl+s")
        until(saved)
    assert steps(macro) == [
        ("set", "Count", 12),
        ("set", "Post", "Parcel"),
        ("set", "Gift", True),
        ("set", "Pay by", "Invoice"),
        ("type", "Notes", "Ring twice"),
        ("key", "Orders window", "Ctrl+S"),
    ]
    note = "Zoë\nЖж αβγδεζηθικλμνξοπρστυφχψω @"  # More letters than there are spare keys.
    inputs |= {"n": "7", "by": "Courier", "note": note}
    macro.run(surface, inputs, ask=lambda proposal: proposal.choices[0].action)
    wanted = {"count": 7, "post": "Courier", "gift": True, "pay": "Invoice", "notes": note}
    assert saved()[1:] == [BLANK | wanted]


def test_text_is_right_when_return_clears_it_before_it_can_be_read(launch, person, surface):
    saved, macro = launch("orders"), Macro("order")
    person.find("Name")
    with person.showing(macro, surface) as recording:
        person.do("key", "--delay", 0, *"Ada", "Tab", *"London", "Return")
        until(saved)
        surface.state()
        assert not recording.unreviewed
    assert steps(macro) == [
        ("set", "Name", "Ada"),
        ("set", "City", "London"),
        ("key", "City", "Return"),
    ]


def test_menus_and_rows_that_are_out_of_view(launch, person, surface):
    logged, macro = launch("orders", "--products"), Macro("export")
    for code, notches in (("P2", 0), ("P8", 4)):
        with person.showing(macro, surface, {"code": code}):
            if notches:
                person.click("P2", button=5, times=notches)
                until(lambda: steady(lambda: person.find("P8")))
            person.click(code, times=2)
            person.click("Order")
            person.do("mousemove", *person.find("Export"))
            until(lambda: steady(lambda: person.find("As PDF")))
            person.click("As PDF")
            until(lambda code=code: logged()[-2:] == [code, "As PDF"])
    assert [step[:2] for step in steps(macro)] == [
        ("double-click", "P8"),
        ("press", "Order"),
        ("press", "Export"),
        ("press", "As PDF"),
    ]
    macro.run(surface, {"code": "P19"})
    assert logged()[4:] == ["P19", "As PDF"]


def test_a_value_that_the_field_cuts_short_stops_the_run(launch, person, surface, monkeypatch):
    monkeypatch.setattr("pbd.surfaces.desktop.acting._RESPONSE", 1)
    saved, macro = launch("orders"), Macro("order")
    with person.showing(macro, surface, {"city": "Rome"}):
        person.click("City")
        person.key(*"Rome", "Return")
        until(saved)
    for city, cause in (("x" * 31, "may not allow that value"), ("a\nb", "line break")):
        with pytest.raises(RunError, match=cause) as stop:
            macro.run(surface, {"city": city})
        assert not stop.value.acted
    assert len(saved()) == 1


def test_a_password_in_zenity_is_in_no_file(rig, person, surface, home, monkeypatch):
    def sign_in():
        form = ["--forms", "--title=Sign in", "--add-entry=User", "--add-password=Key"]
        dialog = rig.start("zenity", *form)
        rig.window("Sign in")
        return dialog

    dialog, macro = sign_in(), Macro("sign-in")
    with person.showing(macro, surface, {"user": "ada", "word": "tr0ub4dor"}):
        person.click("User")
        person.type("ada\ttr0ub4dXr")
        person.key("Left", "BackSpace", "o")
        person.click("OK")
        assert dialog.stdout.read() == "ada|tr0ub4dor\n"
    assert list(macro.history.secrets) == ["word"]
    dialog, said = sign_in(), []
    monkeypatch.setenv("PBD_SECRET_WORD", "c0rrect-hørse")
    Macro("sign-in").run(surface, {"user": "alan"}, callbacks=RunCallbacks(did=said.append))
    assert dialog.stdout.read() == "alan|c0rrect-hørse\n"
    written = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    for text in (written.decode(errors="replace"), *said, *macro.summary()):
        assert "tr0ub" not in text
        assert "c0rrect" not in text


def test_a_pasted_password_is_known_for_one(launch, person, surface):
    saved, macro = launch("orders"), Macro("order")
    person.click("Name")
    person.type("hunter2")
    person.key("ctrl+a", "ctrl+x")
    until(lambda: person.sees("Name") == "")
    with person.showing(macro, surface, {"word": "hunter2"}):
        person.click("Password")
        person.key("ctrl+v")
        until(lambda: any(n.value == "●" * 7 for n in person.view().nodes.values()))
        person.key("Return")
        until(saved)
    assert b"hunter2" not in macro.path.read_bytes()
    macro.run(surface, {"word": "other"})
    assert saved()[1]["password"] == "other"
