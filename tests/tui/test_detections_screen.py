from pbd.detections.session import Corrections
from tests.pictures import settings_list
from tests.tui.driving import drive, press, settle, shown
from tui.screens.detections import DetectionsScreen


def opened(tmp_path):
    return DetectionsScreen(Corrections(*settings_list()), tmp_path / "settings.png")


def labelled(screen, label):
    return [each.px for each in screen.session.found if each.label == label]


async def drag(pilot, start, end):
    await pilot.mouse_down("Overlay", start)
    await pilot.hover("Overlay", end)
    await pilot.mouse_up("Overlay", end)
    await settle(pilot)


def test_deleting_one_box_with_the_keys_deletes_its_like(tmp_path):
    screen = opened(tmp_path)

    async def scenario(pilot):
        await press(pilot, "tab", "tab", "d")
        assert "Delete 4 more boxes" in shown(pilot)
        await press(pilot, "y")
        assert labelled(screen, "Image") == []
        await press(pilot, "u", "u")
        assert len(labelled(screen, "Image")) == 5

    drive(screen, scenario, size=(110, 30))


def test_a_box_drawn_with_the_mouse_lands_on_the_edges_in_the_image(tmp_path):
    screen = opened(tmp_path)

    async def scenario(pilot):
        left, top, right, bottom = screen.overlay.cells((297, 66, 346, 97))
        await drag(pilot, (left, top), (right - 1, bottom - 1))
        assert "What is it?" in shown(pilot)
        await press(pilot, "enter")
        assert (300, 70, 344, 94) in labelled(screen, "Text")
        assert "Add 4 more boxes" in shown(pilot)

    drive(screen, scenario, size=(110, 30))


def test_an_edge_is_dragged_or_stepped(tmp_path):
    screen = opened(tmp_path)

    async def scenario(pilot):
        _, top, right, _ = screen.overlay.cells((16, 16, 124, 46))
        await pilot.click("Overlay", (right - 5, top + 1))
        await drag(pilot, (right - 1, top + 1), (right + 9, top + 1))
        assert labelled(screen, "Text")[0] == (16, 16, 164, 46)
        await press(pilot, "shift+down", "enter")
        assert labelled(screen, "Text")[0] == (16, 16, 164, 50)

    drive(screen, scenario, size=(110, 30))


def test_export_asks_before_it_replaces_a_file(tmp_path):
    screen, page = opened(tmp_path), tmp_path / "settings.html"
    page.write_text("mine")

    async def scenario(pilot):
        await press(pilot, "e", "enter", "enter")
        assert page.read_text() == "mine"
        await press(pilot, "e", "enter", "down", "enter")
        assert "Bluetooth" in page.read_text()

    drive(screen, scenario, size=(110, 30))
