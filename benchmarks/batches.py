"""How a macro scales: with the fields of its form, the rows of its sheet, and workers."""

from __future__ import annotations

import resource
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context

from benchmarks.macros import scratch_macro
from benchmarks.screens import table
from layout.chromium import headless_page
from pbd import Macro
from pbd.forms.spec import ControlSpec, Spec
from pbd.surfaces.base import PRESS, SET, Action, Surface
from pbd.surfaces.browser import BrowserSurface
from pbd.surfaces.form import FormSurface
from pbd.tables import batch, columns
from pbd.tables.read import read_table

SERVER_S, SERVED_ROWS = 0.5, 200


def taught(macro: Macro, fields: int) -> FormSurface:
    nodes = [ControlSpec(type="text", label=f"Field {n}", id=f"f{n}") for n in range(fields)]
    form = FormSurface(Spec(controls=(*nodes, ControlSpec(type="action", label="Save"))))
    for number in range(3):
        form.reset()
        with macro.record(form, row := {f"c{n}": f"v{number}x{n * 7}" for n in range(fields)}):
            for place, text in enumerate(row.values()):
                form.perform(Action(SET, f"f{place}", text))
            form.perform(Action(PRESS, "save"))
    return form


def run_sheet(macro: Macro, surface: Surface, rows: int, workers: int = 1) -> None:
    sheet = macro.path.with_name(f"{workers}.csv")
    sheet.write_text("c0\n" + "".join(f"w{workers}r{n}\n" for n in range(rows)))
    feed = columns.feed(macro, read_table(sheet))
    if any(each.status != "done" for each in batch.run_rows(macro, surface, feed, workers=workers)):
        raise RuntimeError("a row was not done")


def _fields() -> Iterator[list[object]]:
    for fields in (10, 300):
        with scratch_macro() as macro:
            taught(macro, fields)
            start = time.process_time()
            for _ in range(rounds := 600 // fields):
                Macro(macro.name, path=macro.path).summary()
            yield [fields, f"{1000 * (time.process_time() - start) / rounds:.0f} ms"]


def _rows() -> Iterator[list[object]]:
    for rows in (1000, 10_000):  # Each in a process of its own, which has its own peak.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            yield [f"{rows:,}", *process.submit(_cost_of_rows, rows).result()]


def _cost_of_rows(rows: int) -> tuple[str, str]:
    with scratch_macro() as macro:
        form, start = taught(macro, 1), time.process_time()
        run_sheet(macro, form, rows)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{time.process_time() - start:.1f} s", f"{peak >> 10} MB"


class _Slow(BaseHTTPRequestHandler):
    def do_GET(
        self, page: bytes = b"<form method=post><input name=a><button>Save</button>"
    ) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(SERVER_S)
        self.do_GET(b"<p>Saved</p>")

    def log_message(self, format: str, *args: object) -> None:
        pass


def _workers() -> Iterator[list[object]]:
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Slow)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, headless_page(online=True) as page, scratch_macro() as macro:
        surface = BrowserSurface(page, url=f"http://127.0.0.1:{server.server_port}/")
        surface.reset()
        with macro.record(surface, {"c0": "Ada"}):
            page.fill("input", "Ada")
            page.click("button")
        for workers in (1, 4):
            start = time.perf_counter()
            run_sheet(macro, surface, SERVED_ROWS, workers)
            yield [workers, f"{time.perf_counter() - start:.0f} s"]


def main() -> None:
    table("Learning from three demonstrations", ["Fields", "CPU time"], _fields())
    table("Rows on a form of one field", ["Rows", "CPU time", "Peak memory"], _rows())
    table(
        f"{SERVED_ROWS} rows on a server that takes {SERVER_S} s", ["Workers", "Time"], _workers()
    )


if __name__ == "__main__":
    main()
