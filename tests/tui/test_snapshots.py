"""What each screen shows, as text. `pytest --update-snapshots` writes them afresh."""

import re
from pathlib import Path

import pytest

from pbd import Macro
from pbd.detections.session import Corrections
from pbd.surfaces.form import FormSurface
from pbd.wizards import wizard_for
from tests.forms import Desk
from tests.ledger import teach
from tests.pictures import settings_list
from tests.tui.driving import drive, press
from tui.home import HomeScreen
from tui.screens.detections import DetectionsScreen
from tui.screens.macro_repair import RepairScreen
from tui.screens.teach import TeachScreen
from tui.screens.wizard import WizardScreen
from tui.tours import TOURS

SNAPSHOTS = Path(__file__).parent / "snapshots"


def teaching():
    teach(("Ada", "1"), ("Grace", "2"))
    return TeachScreen(Macro("ledger"), FormSurface("form.toml").address, [{"name": "Alan"}])


def wizard():
    teach(("Ada", "a"), ("Grace", "zz"))
    return WizardScreen(wizard_for("ledger", {}))


def repair():
    desk = Desk()
    for who, typed in [("Ada", "Ada"), ("Grace", "Garce"), ("Edsger", "Edsger")]:
        desk.show(("customer", typed), "save", who=who)
    return RepairScreen(desk.macro)


def detections():
    return DetectionsScreen(Corrections(*settings_list()), Path("settings.png"))


# For each screen, the keys that lead from one snapshot to the next.
SCREENS = {
    "home": (HomeScreen, [["enter"]]),
    "layout": (TOURS["layout"].screen, [["h"], ["c", "enter"], ["escape", "e"]]),
    "teaching": (teaching, []),
    "repair": (repair, []),
    "wizard": (wizard, []),
    "detections": (detections, []),
}


def text_of(pilot):
    lines = (strip.text for strip in pilot.app.screen._compositor.render_strips())
    # Half blocks are the pixels of a picture, and chances change with every retraining.
    return re.sub(r"\d\d%", "nn%", "\n".join(line.replace("▀", " ").rstrip() for line in lines))


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name, ledger, request):
    screen, moves = SCREENS[name]
    seen = []

    async def scenario(pilot):
        for keys in [[], *moves]:
            await press(pilot, *keys or ["f12"])
            seen.append(f"=== {' '.join(keys) or 'start'}\n{text_of(pilot)}\n")

    drive(screen(), scenario, (100, 30))
    path = SNAPSHOTS / f"{name}.txt"
    if request.config.getoption("--update-snapshots"):
        path.write_text("".join(seen), "utf-8")
    assert "".join(seen) == path.read_text("utf-8")
