from pbd import LayoutSession
from tests.layout.pages import landing
from tests.tui.driving import drive, press, settle, shown
from tui.screens.layout_fix import LayoutScreen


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
        await press(pilot, "H", "end", "enter")
        assert "picture0" not in session.settled.hidden(*phone)
        screen.canvas.select("card0", sizes.index(phone))
        await press(pilot, "c", "enter", "enter", "down", "down", "down", "enter")
        boxes = session.settled.boxes(*phone)
        assert boxes["card1"][0] > boxes["card0"][2]

    drive(screen, scenario)
