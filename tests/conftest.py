import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="Rewrite tests/tui/snapshots.")


def unavailable(reason):
    """Skip on a developer's machine; CI must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PBD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("PBD_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        unavailable("PBD_DATA does not name the data folder")
    return folder


@pytest.fixture(scope="session")
def dumps(data):
    return sorted(data.glob("designs/uiautomator/*/*.xml"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        unavailable("Chromium is not installed")
    # In a thread of its own, so that Playwright's event loop stays away from Textual's tests.
    with ThreadPoolExecutor(1) as thread:
        playwright = thread.submit(lambda: sync_playwright().start()).result()
        quiet = ["--disable-background-networking", "--disable-component-update"]
        launch = partial(playwright.chromium.launch, executable_path=program, args=quiet)
        page = thread.submit(lambda: launch().new_page()).result()

        def evaluate(html, size, script=None):
            """What the script gives, or else a screenshot."""

            def work():
                page.set_viewport_size({"width": size[0], "height": size[1]})
                page.set_content(html)
                page.evaluate("scrollTo(0, 0)")  # New content keeps the last page's scroll.
                return page.evaluate(script) if script else page.screenshot()

            return thread.submit(work).result()

        yield evaluate
        thread.submit(playwright.stop).result()


@pytest.fixture
def pbd():
    """Runs the command line in this process."""
    from tui.commands import main

    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
