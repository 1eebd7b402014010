"""A run beside a hand-written Playwright script, and what recording adds to each event.

The two sides take turns, so that other load on the machine falls on both.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from layout.chromium import headless_page
from pbd import Macro
from pbd.surfaces.browser import BrowserSurface

ROUNDS, EVENTS = 9, 50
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


def recording(page: Page, url: str, macro: Macro, kind: str) -> tuple[float, float]:
    """What is added to each event, and what starting and ending add once."""

    def events(where: Page) -> None:
        if kind == "key":
            where.focus("#Name")
            where.keyboard.type("a" * EVENTS)
        else:
            box = where.locator("td button").first.bounding_box()
            for _ in range(EVENTS if box else 0):
                where.mouse.click(box["x"] + 5, box["y"] + 5)  # type: ignore[index]

    surface, plain, added = BrowserSurface(page), _plain_page(page), []
    for _ in range(3):
        plain.goto(url)
        baseline = seconds(lambda: events(plain))
        page.goto(url)
        start = perf_counter()
        with macro.record(surface) as demonstration:
            # Reading the state passes the events on, so that writing them to disk is counted.
            during = seconds(lambda: events(page)) + seconds(surface.state)
        added.append(((during - baseline) / EVENTS, perf_counter() - start - during))
        if len(demonstration.events) != (1 if kind == "key" else EVENTS):
            raise RuntimeError("events were lost")
        macro = Macro(macro.name, path=macro.path.with_stem(f"{macro.path.stem}-again"))
    return median(each[0] for each in added), median(each[1] for each in added)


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
        for title, url in urls.items():
            script, run = running(page, url, Macro(title, path=folder / f"{title}.trace"))
            print(
                f"9 steps on the {title} page: script {1000 * script:.0f} ms, "
                f"macro {1000 * run:.0f} ms, {run / script:.2f} times as long"
            )
        for kind in ("key", "click"):
            macro = Macro(kind, path=folder / f"{kind}.trace")
            each, once = recording(page, urls["large"], macro, kind)
            print(
                f"Recording on the large page adds {1000 * each:.1f} ms a {kind}, "
                f"and {1000 * once:.0f} ms to start and end"
            )


if __name__ == "__main__":
    main()
