import pytest

from layout import InputError, chromium
from tests.conftest import unavailable
from tests.tui.driving import drive, press, shown
from tui.tours import TOURS


async def until(pilot, words):
    for _ in range(1000):
        if words in shown(pilot) and not getattr(pilot.app.screen, "busy", False):
            return
        await pilot.pause(0.05)
    pytest.fail(f"“{words}” never showed: {shown(pilot)}")


def test_the_tour_teaches_repairs_runs_and_ends_in_a_wizard(monkeypatch):
    try:
        chromium.find()
    except InputError:
        unavailable("Chromium is not installed")
    monkeypatch.setenv("PBD_HEADLESS", "1")

    async def scenario(pilot):
        await until(pilot, "Set “Name” to “Alan Turing”")
        await press(pilot, "ctrl+n", "ctrl+g")
        await until(pilot, "That was the last step")
        await pilot.press("ctrl+s")
        await until(pilot, "Demonstration 2 has “Grace Hoper”")
        await press(pilot, "y", "q")
        await until(pilot, "The run has ended")
        assert "row 6: rejected (the site said “This address is already taken.”)" in shown(pilot)
        assert "row 7: done (Enrolled Donald Knuth" in shown(pilot)
        await press(pilot, "enter")
        await until(pilot, "Fill these in")
        await press(pilot, *"Kay", "ctrl+s", "enter")
        await until(pilot, "Enrolled Kay as")

    drive(TOURS["macro"].screen(), scenario)
