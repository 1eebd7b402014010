"""A run beside a hand-written Playwright script, and what recording adds to each event.

The two sides take turns, so that other load on the machine falls on both.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from playwright.sync_api import Page

from benchmarks.screens import table
from layout.chromium import headless_page
from pbd import Macro
from pbd.surfaces.browser import BrowserSurface

ROUNDS, EVENTS = 15, 40
FIELDS = ("Name", "Street", "Town", "Postcode", "Phone", "Note")

FORM = (
    "".join(f"<p><label>{name} <input id={name}></label></p>" for name in FIELDS)
    + """<label>Post <select><option>None<option>Fast<option>Slow</select></label>
    <label><input type=checkbox> Gift</label>
    <button onclick="document.title = Name.value">Save</button>"""
)
ROW = """<tr><td>Item {0}</td><td><span>{0}</span></td><td><a href="#{0}">Details</a></td>
<td><button onclick="this.closest('tr').querySelector('span').textContent++">Add</button></td>
<td><input type=checkbox></td></tr>"""
TABLE = f"<table>{''.join(map(ROW.format, range(500)))}</table>"
"""Of 5,000 elements."""


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def by_hand(page: Page, row: dict[str, str]) -> None:
    for name in FIELDS:
        page.fill(f"#{name}", row[name])
    page.select_option("select", row["Post"])
    page.check("label input[type=checkbox]")
    page.click("text=Save")


def row(number: int) -> dict[str, str]:
    return {name: f"{name} {number}" for name in FIELDS} | {"Post": ("Fast", "Slow")[number % 2]}


def running(page: Page, url: str, macro: Macro) -> tuple[float, float]:
    """The median times of the script and of the macro. The script has a page without pbd in it."""
    surface, plain = BrowserSurface(page), _plain_page(page)
    for number in range(2):
        page.goto(url)
        with macro.record(surface, row(number)):
            by_hand(page, row(number))
    times = []
    for number in range(2, 2 + ROUNDS):
        given = row(number)
        plain.goto(url)
        script = seconds(lambda: by_hand(plain, given))  # noqa: B023
        page.goto(url)
        times.append((script, seconds(lambda: macro.run(surface, given))))  # noqa: B023
        if not page.title() == plain.title() == given["Name"]:
            raise RuntimeError("a run went wrong")
    return median(each[0] for each in times), median(each[1] for each in times)


def recording(page: Page, url: str, path: Path, kind: str) -> list[float]:
    """What is added to each event, by the clock and in CPU time; and to start and end."""

    def cost(where: Page, then: Callable[[], object]) -> tuple[float, float]:
        """The CPU time is Python's and that of the page's scripts."""
        session = where.context.new_cdp_session(where)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        box = where.locator("td button").first.bounding_box()
        where.focus("#Name")
        start, busy = perf_counter(), process_time()
        for _ in range(EVENTS):
            if kind == "click" and box:
                where.mouse.click(box["x"] + 5, box["y"] + 5)
            else:
                where.keyboard.type("a")
        then()
        elapsed, busy = perf_counter() - start, process_time() - busy
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        return elapsed, busy + metrics["ScriptDuration"]

    surface, plain, added = BrowserSurface(page), _plain_page(page), []
    for number in range(3):
        plain.goto(url)
        plain_elapsed, plain_busy = cost(plain, lambda: None)
        page.goto(url)
        start = perf_counter()
        with Macro(kind, path=path.with_stem(f"{kind}{number}")).record(surface) as demonstration:
            # Reading the state passes the events on, so that writing them to disk is counted.
            elapsed, busy = cost(page, surface.state)
        once = perf_counter() - start - elapsed
        added.append(((elapsed - plain_elapsed) / EVENTS, (busy - plain_busy) / EVENTS, once))
        if len(demonstration.events) != (1 if kind == "key" else EVENTS):
            raise RuntimeError("events were lost")
    return [median(column) for column in zip(*added, strict=True)]


def _plain_page(page: Page) -> Page:
    if not (browser := page.context.browser):
        raise RuntimeError("the browser has gone")
    return browser.new_page()


def main() -> None:
    with headless_page(online=True) as page, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        urls = {}
        for title, html in (("small", FORM), ("large", FORM + TABLE)):
            (folder / f"{title}.html").write_text(f"<!doctype html>{html}", "utf-8")
            urls[title] = (folder / f"{title}.html").as_uri()
        runs = []
        for title, url in urls.items():
            script, run = running(page, url, Macro(title, path=folder / f"{title}.trace"))
            runs.append([title.title(), _ms(script), _ms(run), f"{run / script:.2f}"])
        table("A run of nine steps", ["Page", "Hand-written script", "pbd", "Ratio"], runs)
        large, path = urls["large"], folder / "macro.trace"
        costs = ([k.title(), *map(_ms, recording(page, large, path, k))] for k in ("key", "click"))
        header = ["Event", "By the clock", "CPU time", "To start and end"]
        table("What recording adds on the large page", header, costs)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.{int(seconds < 0.1)}f} ms"


if __name__ == "__main__":
    main()
