import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from layout import InputError, chromium


def test_the_setting_outranks_the_path(monkeypatch):
    monkeypatch.setenv("PBD_BROWSER", sys.executable)
    assert str(chromium.find()) == sys.executable


def test_a_wrong_setting_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PBD_BROWSER", str(tmp_path / "gone"))
    with pytest.raises(InputError, match=r"PBD_BROWSER is .*gone"):
        chromium.find()


def test_a_missing_browser_says_what_to_do(monkeypatch):
    monkeypatch.delenv("PBD_BROWSER", raising=False)
    monkeypatch.setattr("shutil.which", lambda _: None)
    with pytest.raises(InputError, match="Install one, or set PBD_BROWSER"):
        chromium.find()


@pytest.mark.usefixtures("browser")
@pytest.mark.parametrize("online", [False, True])
def test_a_page_reaches_a_server_only_when_online(tmp_path, online):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    def width(file):
        with chromium.headless_page(online=online) as page:
            page.goto(file.as_uri())
            return page.evaluate("document.querySelector('p').offsetWidth")

    with HTTPServer(("127.0.0.1", 0), Handler) as server, ThreadPoolExecutor(1) as thread:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "local.css").write_text("p { width: 123px }")
        (tmp_path / "page.html").write_text(
            '<link rel="stylesheet" href="local.css"><p>Hello</p>'
            f'<img src="http://127.0.0.1:{server.server_port}/remote.png">'
        )
        assert thread.submit(width, tmp_path / "page.html").result() == 123
        server.shutdown()
    assert asked == ["/remote.png"] * online
