"""A row is done only if the server saved it."""

import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from pbd import Macro
from pbd.surfaces.browser import BrowserSurface
from pbd.tables import batch, columns
from pbd.tables.read import read_table

FORM = "<form method=post action=/save><label>Name <input name=name value='{}'></label><button>Save</button></form>"  # noqa: E501
# It says “Saved” whatever the answer's status, unless the answer has words of its own.
SCRIPTED = """<label>Name <input id=n></label><button onclick="fetch('/save', {method: 'POST',
body: 'name=' + n.value}).then(r => r.text()).then(t => said.textContent =
t.match(/<b>(.*)<.b>/)?.[1] ?? 'Saved')">Save</button><p id=said></p>"""
SIGN_IN = "<form><input name=user><input type=password><button>Sign in</button></form>"

STATUSES = {
    None: "done",
    "complaint": "rejected",
    "422": "rejected",
    "429": "done",
    "500": "uncertain",
    "500 after saving": "uncertain",
    "broken answer": "uncertain",
    "foreign words": "uncertain",
    "sign-in": "failed",
}
"""By the fault that a row's first request meets."""


class Office(BaseHTTPRequestHandler):
    def do_GET(self):
        pages = {"/": self.server.form, "/login": SIGN_IN}
        self.answer(200, pages.get(self.path, "<p>The record was stored.</p>"))

    def do_POST(self):
        name = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))[
            "name"
        ]
        fault = self.server.faults.pop(name, None)
        if fault in (None, "500 after saving"):
            self.server.saved.append(name)
        match fault:
            case None:
                self.answer(303, "", Location="/thanks")
            case "complaint" | "422":
                page = f"<p class=error><b>That name already exists</b></p>{FORM.format(name)}"
                self.answer(422 if fault == "422" else 200, page)
            case "429":
                self.answer(429, "Slow down", **{"Retry-After": "0"})
            case "broken answer":  # The browser shows its own error page.
                self.wfile.write(b"HTTP/1.0 200 OK\r\nLocation: a\r\nLocation: b\r\n\r\n")
            case "foreign words":
                self.answer(200, "<p><b>Ei tallennettu</b></p>")
            case "sign-in":
                self.answer(302, "", Location="/login")
            case _:
                self.answer(500, "Oops")

    def answer(self, status, page, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def office():
    with ThreadingHTTPServer(("127.0.0.1", 0), Office) as server:
        server.saved, server.faults, server.handle_error = [], {}, lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("form", "seed"), [(FORM.format(""), 0), (SCRIPTED, 1)], ids=["form", "fetch"]
)
def test_the_rows_called_done_are_those_that_were_saved(page, office, tmp_path, form, seed):
    office.form, macro = form, Macro("job")
    surface = BrowserSurface(page, url=f"http://127.0.0.1:{office.server_port}/", patience=0.3)
    for name in ("Ada", "Bo"):
        surface.reset()
        with macro.record(surface, {"name": name}):
            page.fill("input", name)
            page.click("button")
            page.wait_for_selector("p:not(:empty)")
    office.saved.clear()
    dice, kinds = random.Random(seed), list(STATUSES)
    faults = {f"P{n}": kind for n, kind in enumerate(dice.sample(kinds, len(kinds)))}
    office.faults = dict(faults)
    sheet = tmp_path / "rows.csv"

    def run(names):
        sheet.write_text("\n".join(["name", *names]))
        outcomes = batch.run_rows(macro, surface, columns.feed(macro, read_table(sheet)))
        return {names[outcome.row - 2]: outcome for outcome in outcomes}

    first = run(list(faults))
    assert faults[[*first][-1]] == "sign-in"  # There it paused.
    last = run(list(faults))
    assert {name: each.status for name, each in (last | first).items()} == {
        name: STATUSES[kind] for name, kind in faults.items()
    }
    done = [name for name, each in last.items() if each.status.startswith("done")]
    unknown = [name for name, kind in faults.items() if kind == "500 after saving"]
    assert sorted(office.saved) == sorted(done + unknown)

    rejected = next(name for name, kind in faults.items() if kind == "complaint")
    assert "“That name already exists”" in last[rejected].reason
    edited = run([name.replace(rejected, "Edited") for name in faults])
    assert [name for name, each in edited.items() if each.status == "done"] == ["Edited"]
