from contextlib import contextmanager

import pytest

from layout import InputError, chromium
from pbd import Macro
from pbd.exchange import playwright_writer
from pbd.surfaces.browser import BrowserSurface
from tests.conftest import unavailable
from tests.sites import Site


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    try:
        chromium.find()
    except InputError:
        unavailable("Chromium is not installed")
    monkeypatch.setenv("PBD_DOWNLOADS", str(tmp_path / "downloads"))
    monkeypatch.setenv("PBD_HEADLESS", "1")


@pytest.fixture(scope="module")
def tab():
    """Only for a module, since Playwright's event loop keeps any other out of the thread."""
    from playwright.sync_api import sync_playwright

    try:
        program = chromium.find()
    except InputError:
        unavailable("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=chromium.QUIET)
        yield browser.new_context().new_page()


@pytest.fixture
def page(tab):
    yield tab
    for other in tab.context.pages[1:]:
        other.close()


@pytest.fixture
def site():
    yield (site := Site())
    site.close()


@pytest.fixture
def elsewhere():
    yield (site := Site())
    site.close()


class Job:
    """A macro that starts at the site's front page."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def open(self, html=None):
        if html is not None:
            self.site.pages["/"] = html
        self.page.goto(self.site.url)

    @contextmanager
    def show(self, html=None, **inputs):
        self.open(html)
        with Macro("job").record(BrowserSurface(self.page), inputs):
            yield self.page

    def run(self, html=None, *, ask=None, patience=10, **inputs):
        """What the site heard."""
        self.open(html)
        self.site.heard.clear()
        self.surface = BrowserSurface(self.page, patience=patience)
        self.reads = Macro("job").run(self.surface, inputs, ask=ask)
        return self.site.heard

    def run_exported(self, **inputs):
        """What the site heard from the exported script, in a context of its own."""
        script = {}
        exec(playwright_writer.write(Macro("job")).text, script)
        with self.page.context.browser.new_context() as context:
            page = context.new_page()
            page.goto(script["URL"])
            self.site.heard.clear()
            self.reads = script["run"](page, **inputs)
        return self.site.heard

    @property
    def sentences(self):
        return [line.partition(". ")[2] for line in Macro("job").program.sentences()]


@pytest.fixture
def job(page, site):
    return Job(page, site)
