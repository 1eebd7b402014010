import pytest

from tests.tui.driving import click, drag, drive, press, shown
from tui.tours import TOURS


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_the_layout_tour_ends_by_its_menus(size):
    screen = TOURS["layout"].screen()
    desktop = screen._session.settled.boxes(1280, 852)

    async def scenario(pilot):
        for number, choices in enumerate([("Place", "First among"), ("Arrange", "2 columns")], 1):
            assert f"Tour {number} of 3" in shown(pilot)
            await press(pilot, "c", "enter")
            for words in choices:
                await click(pilot, f"• {words}")
        assert "Tour 3 of 3" in shown(pilot)
        await press(pilot, "h")
        await click(pilot, "accept")
        assert "That is the tour" in shown(pilot)
        assert screen.state.layout.boxes(1280, 852) == desktop

    drive(screen, scenario, size)


def test_the_layout_tour_can_be_dragged_through():
    screen = TOURS["layout"].screen()

    async def scenario(pilot):
        canvas = screen.canvas
        (x, y), top = canvas.position_of("hero_picture"), canvas.cells_of("headline")[1]
        await drag(pilot, (x, y), 0, top - canvas.cells_of("hero_picture")[1])
        assert "Tour 2 of 3" in shown(pilot)
        left, top, right, bottom = canvas.cells_of("card")
        await drag(pilot, (right - 1, (top + bottom) // 2), (left - right) // 2)
        assert "Tour 3 of 3" in shown(pilot)

    drive(screen, scenario)
