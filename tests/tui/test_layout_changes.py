import re

from textual.theme import BUILTIN_THEMES

from layout import Design
from pbd import LayoutSession
from tests.layout.pages import Canvas, landing
from tests.pbd.test_carrying import saved, without_the_seal
from tests.tui.driving import click, drive, press, settle, shown
from tui.screens.layout_fix import LayoutScreen
from tui.widgets.picture import Palette, Picture


def test_a_view_is_hidden_shown_and_rearranged_by_keys():
    session = LayoutSession(landing())
    screen = LayoutScreen(session, "shop")

    async def scenario(pilot):
        sizes = [device.size for device in screen.canvas.devices]
        phone = min(sizes)
        screen.canvas.select("picture0", sizes.index(phone))
        await settle(pilot)
        await press(pilot, "h")
        assert "Should 7 other images stay hidden on phones?" in shown(pilot)
        assert "picture0" not in screen.canvas.shown.hidden(*max(sizes))
        await press(pilot, "H", "end", "enter")
        assert "picture0" not in session.settled.hidden(*phone)
        screen.canvas.select("card0", sizes.index(phone))
        await press(pilot, "c", "enter", "enter", "down", "down", "down", "enter")
        boxes = session.settled.boxes(*phone)
        assert boxes["card1"][0] > boxes["card0"][2]

    drive(screen, scenario)


def test_a_hidden_view_is_neither_drawn_nor_hit():
    session = LayoutSession(landing())

    def drawn():
        picture = Picture(session.settled, (375, 812), 4, Palette(BUILTIN_THEMES["nord"]))
        words = "".join(strip.text for strip in picture.draw(range(picture.rows)))
        return words, picture.views_at(0, 0)

    assert "Offers" in drawn()[0]
    session.hide("offers", size=(375, 812))
    assert "ffers" not in drawn()[0]
    assert "offers" not in drawn()[1]


def test_words_wrap_in_their_box_and_keep_off_a_picture():
    page = Canvas(800)
    page.text("words", 0, 0, "one two three four five six seven eight nine ten", 40, 380)
    page.box("photo", 400, 0, 400, 200, kind="image")
    layout = LayoutSession(page.design()).layout
    picture = Picture(layout, layout.design.size, 20, Palette(BUILTIN_THEMES["nord"]))
    lines = [strip.text for strip in picture.draw(range(picture.rows))]
    assert re.findall(r"[a-z]+", " ".join(line[:20] for line in lines))[-1] == "ten"
    assert not re.search(r"[a-z]", "".join(line[20:] for line in lines))


def test_cards_that_differ_by_a_px_are_drawn_alike():
    views = [{"id": n, "box": [10 + 120 * n, 0, 114 + 121 * n, 90], "kind": "card"} for n in (0, 1)]
    layout = LayoutSession(Design.from_dict({"size": [360, 640], "views": views})).layout
    picture = Picture(layout, (360, 640), 11, Palette(BUILTIN_THEMES["nord"]))
    top = next(iter(picture.draw(range(1))))
    first, second = [(s.cell_length, s.style) for s in top if s.style != next(iter(top)).style]
    assert first == second


def test_a_lost_fix_and_a_suggestion_are_answered_by_clicks(tmp_path):
    with LayoutSession.open(source := saved(tmp_path / "shop.json", landing())) as session:
        session.hide("seal", size=(360, 640))

    async def scenario(pilot):
        screen.canvas.select("picture0")
        await settle(pilot)
        await click(pilot, "place again")
        await click(pilot, "Make it on picture0")
        await click(pilot, "accept")
        assert {"picture0", "picture7"} <= session.settled.hidden(360, 640)

    with LayoutSession.open(saved(source, landing(), without_the_seal)) as session:
        drive(screen := LayoutScreen(session, "shop"), scenario)
