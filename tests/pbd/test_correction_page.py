import json
import urllib.error
import urllib.request

import pytest

from pbd.detections import store
from pbd.detections.live.server import serving
from pbd.detections.session import Corrections
from tests.pbd.test_live_page import SCRIPT, in_a_browser
from tests.pictures import settings_list


@pytest.fixture
def live():
    session = Corrections(*settings_list())
    with serving(session, "settings") as page:
        yield session, page.address


def test_boxes_and_words_are_corrected_on_the_image(live):
    from playwright.sync_api import expect

    session, address = live

    def scenario(page):
        def at(x, y):
            box = page.locator("#sheet").bounding_box()
            return box["x"] + x * box["width"] / 360, box["y"] + y * box["width"] / 360

        def drag(start, end):
            page.mouse.move(*at(*start))
            page.mouse.down()
            page.mouse.move(*at(*end), steps=2)
            page.mouse.up()

        expect(page.locator("#boxes div")).to_have_count(11, timeout=30_000)
        page.mouse.click(*at(28, 82))
        page.get_by_label("Class").select_option("Icon")
        expect(page.get_by_role("status")).to_contain_text("Relabel 4 more boxes")
        page.keyboard.press("y")
        expect(page.get_by_role("img", name="Icon")).to_have_count(5)

        drag((298, 68), (346, 96))
        page.get_by_label("Class").select_option("Switch")
        expect(page.get_by_role("status")).to_contain_text("Add 4 more boxes")
        page.keyboard.press("n")

        page.mouse.click(*at(80, 202))
        expect(page.get_by_label("Words")).to_have_value("Sound")
        page.get_by_label("Words").fill(SCRIPT)
        page.keyboard.press("Enter")
        expect(page.frame_locator("iframe").get_by_text(SCRIPT)).to_be_visible(timeout=30_000)
        assert page.evaluate("window.ran") is None
        drag((103, 202), (200, 202))
        page.get_by_role("button", name="Done").click()
        expect(page.get_by_text("You can close this tab")).to_be_visible()

    in_a_browser(address, scenario)
    saved = store.corrected(session.source).found
    assert [each.px for each in saved if each.label == "Switch"] == [(300, 70, 344, 94)]
    assert [(each.text, each.px[2]) for each in saved if each.text] == [(SCRIPT, 200)]
    assert session.finished.is_set()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"do": "add", "box": [0, 0, 999, 9], "label": "Icon", "snaps": True}, "not inside"),
        ({"do": "add", "box": [0, 0, 9, 9], "label": "Blob"}, "not a class"),
        ({"do": "delete", "on": {"box": [1, 1, 2, 2], "label": "Icon"}}, "no longer there"),
        ({"do": "design"}, "Correct it"),
    ],
)
def test_a_bad_request_gets_its_cause_and_changes_nothing(live, asked, cause):
    session, address = live
    origin = {"Origin": address.rsplit("/", 2)[0]}
    request = urllib.request.Request(f"{address}act", json.dumps(asked).encode(), origin)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    assert cause in json.load(refusal.value)["error"]
    assert not session.changed
