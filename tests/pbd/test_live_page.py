import http.client
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from pbd import LayoutSession
from pbd.layouts.live.server import serving
from tests.conftest import unavailable
from tests.layout.pages import landing

SCRIPT = "<img src=x onerror='top.ran = 1'></script>"


@pytest.fixture
def live():
    session = LayoutSession(landing())
    session.correct("offers", text=SCRIPT)
    with serving(session, "shop") as page:
        yield session, page.address


def in_a_browser(address, scenario):
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        unavailable("Chromium is not installed")

    def run():
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program)
            page = browser.new_page(viewport={"width": 1600, "height": 1300})
            page.goto(address)
            scenario(page)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()


def test_views_are_corrected_grouped_and_given_a_ratio(live):
    from playwright.sync_api import expect

    session, address = live

    def scenario(page):
        tablet = page.frame_locator("iframe").nth(1)

        def click(view):
            box = tablet.locator(f"#{view}").bounding_box()
            page.mouse.click(box["x"] + 8, box["y"] + 8)
            expect(page.locator("#selected")).to_have_text(view)

        expect(tablet.locator("#title")).to_be_visible()
        click("picture0")
        page.get_by_label("Length").select_option("ratio")
        page.get_by_label("In dp", exact=True).fill("2:1")
        page.keyboard.press("Enter")
        expect(tablet.locator("#picture0")).to_have_css("aspect-ratio", "2 / 1")
        click("title")
        page.get_by_text("Correct").click()
        page.get_by_label("Words").fill("Boots")
        page.keyboard.press("Enter")
        expect(tablet.locator("#title")).to_have_text("Boots")
        page.get_by_text("Correct").click()
        page.keyboard.down("Shift")
        click("lead")
        page.keyboard.up("Shift")
        page.keyboard.press("g")
        expect(tablet.locator("#group_1 #lead")).to_be_visible()
        assert session.design.view("title").parent == "group_1"

    in_a_browser(address, scenario)


def test_gestures_by_mouse_and_keyboard_reach_the_session_and_come_back(live):
    from playwright.sync_api import expect

    session, address = live

    def scenario(page):
        phone, tablet = (page.frame_locator("iframe").nth(n) for n in range(2))
        expect(tablet.locator("#offers")).to_have_text(SCRIPT)
        picture = tablet.locator("#picture0").bounding_box()
        page.mouse.click(picture["x"] + 20, picture["y"] + 20)
        page.keyboard.press("p")
        expect(page.locator("#selected")).to_have_text("card0")
        screen = page.locator(".glass").nth(1).bounding_box()
        page.mouse.move(picture["x"] + picture["width"], picture["y"] + 40)
        page.mouse.down()
        page.mouse.move(2 * screen["x"] + screen["width"] - picture["x"] - 4, picture["y"] + 42)
        page.mouse.up()
        expect(tablet.locator("#card1")).to_have_css("width", "656px")

        page.locator(".glass").first.focus()
        page.keyboard.press(".")
        page.keyboard.press("h")
        expect(page.locator("#question")).to_have_text(
            "Should 7 other images stay hidden on phones?"
        )
        expect(phone.locator("#picture0")).to_be_hidden()
        page.get_by_label("Preview").check()
        expect(phone.locator("#picture5")).to_be_hidden()
        assert "picture5" not in session.settled.hidden(375, 812)
        page.get_by_role("button", name="Accept").click()
        expect(page.locator("#question")).not_to_contain_text("images")
        assert "picture5" in session.settled.hidden(375, 812)

        with session.lock:  # As the terminal does.
            session.undo()
        expect(phone.locator("#picture5")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        assert 'id="card7"' in download.value.path().read_text()
        assert page.evaluate("window.ran") is None

    in_a_browser(address, scenario)


def test_only_its_own_page_is_answered(live):
    session, address = live
    url = urlsplit(address)
    ours = {"Origin": f"http://{url.netloc}"}

    def status(method, path, headers, body=None):
        connection = http.client.HTTPConnection(url.hostname, url.port)
        connection.request(method, path, body and json.dumps(body), headers)
        with connection.getresponse() as response:
            connection.close()
            return response.status

    undo = {"do": "undo", "version": 1}
    assert url.hostname == "127.0.0.1"
    assert status("GET", f"{url.path}state", {}) == 200
    assert status("GET", "/guess/state", {}) == status("GET", "/", {}) == 403
    assert status("GET", f"{url.path}state", {"Host": f"example.test:{url.port}"}) == 403
    assert status("POST", f"{url.path}act", {"Origin": "http://example.test"}, undo) == 403
    assert status("POST", f"{url.path}act", {}, undo) == 403
    assert status("POST", f"{url.path}act", ours, undo | {"version": 0}) == 400
    assert status("POST", f"{url.path}act", ours, undo | {"do": "drag", "part": "none"}) == 400
    assert len(session.steps) == 1
    assert status("POST", f"{url.path}act", ours, undo) == 200
    assert session.design.view("offers").text == "Offers"
