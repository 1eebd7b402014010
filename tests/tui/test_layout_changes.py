from textual.theme import BUILTIN_THEMES

from pbd import LayoutSession
from tests.layout.pages import landing
from tests.tui.driving import drive, press, settle, shown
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
