from textual.screen import Screen

from pbd.macros.recording import Unreviewed
from tests.tui.driving import drive, press, settle, shown
from tui.screens.review import review

TEXTS = [
    Unreviewed(1, "[b]A-100", "Ledger window", "account", is_input=True),
    Unreviewed(3, "swordfish", "Ledger window", "Secret", is_input=False),
]


def reviewed(*keys):
    """What the review gives after these keys, and what it showed before the last."""
    found = []

    async def scenario(pilot):
        worker = pilot.app.run_worker(review(pilot.app, TEXTS))
        await settle(pilot)
        await press(pilot, *keys[:-1])
        text = shown(pilot)
        await press(pilot, keys[-1])
        found.extend([await worker.wait(), text])

    drive(Screen(), scenario, size=(80, 24))
    return found


def test_text_is_hidden_and_secret_unless_it_is_an_input():
    secrets, text = reviewed("escape")
    assert secrets is None
    assert "saved '[b]A-100'" in text
    assert "secret ••• (9 characters)" in text
    assert reviewed("enter", "enter")[0] == {3: "Secret"}


def test_each_text_can_be_shown_and_switched():
    secrets, text = reviewed("v", "a", "space", "enter")
    assert secrets == {1: "account"}
    assert "saved 'swordfish'" in text
