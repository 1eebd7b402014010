"""Programs that do not report their controls."""

import numpy as np
import pytest

from pbd import Macro, RunError
from pbd.macros.running import Show
from pbd.surfaces.desktop import DesktopSurface, pictures
from tests.desktop.rig import until

ACCOUNT, CODE, VOID, POST = (150, 22), (150, 62), (245, 275), (345, 275)


def post(person, logged, account, code, nudge=0):
    count = len(logged())
    for (x, y), text in ((ACCOUNT, account), (CODE, code), (POST, "")):
        person.click(person.place(x + nudge, y))
        if text:
            person.type(text)
    until(lambda: len(logged()) > count)


def test_controls_are_found_by_their_pictures_after_a_resize(launch, person, surface):
    logged, macro = launch("ledger"), Macro("post")
    for account, nudge in (("A-100", 0), ("B-200", 25)):
        with person.showing(macro, surface, {"account": account}) as recording:
            post(person, logged, account, "cash", nudge)
            surface.state()
            assert [each.text for each in recording.unreviewed] == [account, "cash"]
            assert b"cash" not in macro.path.read_bytes() or nudge
            recording.review({})
    assert [step.verb for step in macro.program.steps] == ["press", "type"] * 2 + ["press"]
    person.move_window(50, 80, size=(520, 420))  # Post is now where nothing was.
    Macro("post").run(surface, {"account": "Жж-é@300"})
    assert logged()[2:] == [["post", "Жж-é@300", "cash"]]


def test_text_that_is_not_reviewed_is_a_secret_and_in_no_picture(launch, person, surface):
    logged, macro = launch("ledger"), Macro("post")
    blank = until(lambda: (shot := person.screenshot()).max() == 255 and [shot])[0]
    with person.showing(macro, surface):
        person.key("Tab")
        person.type("swordfish" * 3)
        until(lambda: np.sum(person.screenshot() != blank) > 800)
        person.click(person.place(*ACCOUNT))  # On the text, which this field shows.
        person.click(person.place(*POST))
        until(logged)
    assert b"swordfish" not in macro.path.read_bytes()
    assert list(macro.history.secrets) == ["Secret"]
    field, button = (step.seen[0].control for step in Macro("post").program.steps[2:])
    assert button.picture
    assert not field.picture
    with pytest.raises(RunError, match="needs the input “Secret”"):
        macro.run(surface)


def test_double_clicks_drags_scrolling_and_shortcuts(launch, person, surface):
    logged, macro = launch("ledger"), Macro("draw")
    with person.showing(macro, surface):
        person.click(person.place(200, 170), times=2)
        person.drag(person.place(100, 150), person.place(220, 190))
        person.click(person.place(300, 170), button=5, times=3)
        person.click(person.place(150, 200), button=3)
        person.key("ctrl+shift+k")
        until(lambda: logged()[-1:] == [["shortcut"]])
    shown = logged()
    kinds = ["double", "drag", "down", "down", "down", "right", "shortcut"]
    assert [entry[0] for entry in shown] == kinds
    assert [(s.verb, s.seen[0].value) for s in macro.program.steps] == [
        ("double-click", None),
        ("drag", "120 right, 40 down"),
        ("scroll", "3 down"),
        ("right-click", None),
        ("key", "Ctrl+Shift+K"),
    ]
    person.move_window(600, 400)
    macro.run(surface)
    until(lambda: logged() == shown + shown)


def test_nothing_is_clicked_on_another_screen_of_the_same_window(launch, person):
    logged, macro = launch("ledger"), Macro("void")
    with DesktopSurface(patience=0.3) as surface:
        with person.showing(macro, surface):
            person.click(person.place(*VOID))
            until(logged)
        person.key("F2")
        until(lambda: person.screenshot()[120, 20] != 255)
        person.do("mousemove", 5, 5)
        with pytest.raises(RunError, match=r"looked for “the spot at 24., 27. in Ledger”"):
            macro.run(surface)
    assert logged() == [["void"]]


def test_correlation_agrees_with_brute_force():
    random = np.random.default_rng(5)
    screen = random.integers(0, 256, (30, 41), dtype=np.uint8)
    picture = screen[7:16, 20:33]
    expected = [
        [
            np.corrcoef(screen[y : y + 9, x : x + 13].ravel(), picture.ravel())[0, 1]
            for x in range(29)
        ]
        for y in range(22)
    ]
    assert np.allclose(pictures._correlations(screen.astype(float), picture), expected)
    assert [match.corner for match in pictures.matches(screen, picture)] == [(20, 7)]
    screen[20:29, 0:13] = picture
    assert len(pictures.matches(screen, picture)) == 2


def test_a_step_that_is_shown_again_is_found_by_its_new_picture(launch, person):
    logged, macro = launch("ledger"), Macro("void")

    def show():
        person.click(person.place(200, 150))
        until(lambda: len(logged()) == 2)

    with DesktopSurface(patience=0.3) as surface:
        with person.showing(macro, surface):
            person.click(person.place(*VOID))
            until(logged)
        person.key("F2")
        until(lambda: person.screenshot()[120, 20] != 255)
        macro.run(surface, ask=lambda _: Show(show))
    with DesktopSurface() as surface:
        Macro("void").run(surface)
    assert logged() == [["void"], ["erased"], ["erased"]]
