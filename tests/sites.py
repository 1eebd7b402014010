"""Loopback sites to teach on, and a real browser to do it in."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

SAY = "<script>const say = (what) => fetch('/say', {method: 'POST', body: JSON.stringify(what)})</script>"  # noqa: E501


class Site:
    """Serves `pages`, and keeps in `heard` what forms post and what scripts `say`."""

    def __init__(self):
        self.pages, self.heard, self.on_post = {}, [], lambda: None
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = urlsplit(self.path).path
                if path.startswith("/slow"):
                    time.sleep(0.4)
                page = site.pages.get(path, "<p>Thank you</p>")
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                if path.endswith(".csv"):
                    self.send_header("Content-Disposition", "attachment")
                if path == "/login":
                    self.send_header("Set-Cookie", "visitor=known")
                self.end_headers()
                page = page(self) if callable(page) else page
                self.wfile.write((f"<!doctype html>{SAY}" * ("<" in page) + page).encode())

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                site.heard.append(
                    json.loads(body) if self.path == "/say" else dict(parse_qsl(body))
                )
                site.on_post()
                self.do_GET()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # Browsers hang up.
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
