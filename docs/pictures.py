"""Makes the manual's pictures and the README's animations, by driving the real tours.

python -m docs.pictures
"""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image
from textual.pilot import Pilot

from layout import chromium
from layout.write.html import page as html_of
from tests.tui.driving import drag, drive, press, settle
from tests.tui.test_macro_tour import until
from tui.tours import TOURS

if TYPE_CHECKING:
    from playwright.sync_api import Page

DOCS = Path(__file__).parent
HEIGHT = 620
PHONE = 360, 1150
FONT = "<style>body { margin: 0 } * { font-family: 'DejaVu Sans Mono' !important }</style>"


class Shot(NamedTuple):
    terminal: str
    """As SVG."""
    page: str | None
    seconds: float


def layout_tour() -> list[Shot]:
    screen: Any = TOURS["layout"].screen()
    shots: list[Shot] = []

    def shoot(pilot: Pilot[Any], seconds: float = 2.5) -> None:
        page = html_of(screen.state.layout, "trailhead")
        shots.append(Shot(pilot.app.export_screenshot(), page, seconds))

    async def scenario(pilot: Pilot[Any]) -> None:
        async def pull(start: tuple[int, int], columns: int, rows: int) -> None:
            shoot(pilot)
            await drag(pilot, start, columns, rows, lambda: shoot(pilot, 0.25))

        canvas = screen.canvas
        await press(pilot, "d")
        rows = canvas.cells_of("headline")[1] - canvas.cells_of("hero_picture")[1]
        await pull(canvas.position_of("hero_picture"), 0, rows)
        left, top, right, bottom = canvas.cells_of("card")
        await pull((right - 1, (top + bottom) // 2), (left - right) // 2, 0)
        for key in "hy":
            shoot(pilot)
            await press(pilot, key)
        shoot(pilot, 4)

    drive(screen, scenario, (130, 38))
    return shots


def macro_tour() -> dict[str, Shot]:
    shots = {}
    script = [
        ("teaching", "Set “Name” to “Alan Turing”", ["ctrl+n"]),
        ("next", "Step 2", ["ctrl+g"]),
        ("taught", "That was the last step", ["ctrl+s"]),
        ("repair", "Demonstration 2 has", ["y"]),
        ("mended", "nothing looks like a slip", ["q"]),
        ("run", "The run has ended", ["enter"]),
        ("empty", "Fill these in", [*"Kay"]),
        ("wizard", "Kay", []),
    ]

    async def scenario(pilot: Pilot[Any]) -> None:
        for name, words, keys in script:
            await until(pilot, words)
            pilot.app.clear_notifications()
            await settle(pilot)
            shots[name] = Shot(pilot.app.export_screenshot(), None, 2.5)
            await pilot.press(*keys)

    drive(TOURS["macro"].screen(), scenario, (100, 22))
    return shots


def drawn(page: Page, shot: Shot) -> Image.Image:
    def picture(html: str, size: tuple[int, int], take: Callable[[], bytes]) -> Image.Image:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.set_content(html)
        image = Image.open(io.BytesIO(take())).convert("RGB")
        height = HEIGHT if shot.page else 480
        return image.resize(
            (image.width * height // image.height, height), Image.Resampling.LANCZOS
        )

    svg = re.sub(r"@font-face \{.*?\}", "", shot.terminal, flags=re.S)
    parts = [picture(FONT + svg, (1600, 1200), page.locator("svg").screenshot)]
    if shot.page:
        parts.append(picture(shot.page, PHONE, page.screenshot))
    sheet = Image.new("RGB", (sum(part.width for part in parts), parts[0].height))
    sheet.paste(parts[-1], (sheet.width - parts[-1].width, 0))
    sheet.paste(parts[0])
    return sheet


def animate(page: Page, name: str, shots: list[Shot]) -> None:
    first, *rest = (drawn(page, shot).quantize(128) for shot in shots)
    durations = [round(1000 * shot.seconds) for shot in shots]
    first.save(DOCS / name, save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(PBD_HOME=home, PBD_HEADLESS="1")
        layouts, macros = layout_tour(), macro_tour()
    with chromium.headless_page() as page:
        animate(page, "layout-tour.gif", layouts)
        animate(page, "macro-tour.gif", list(macros.values()))
        for name in ("teaching", "repair", "wizard"):
            drawn(page, macros[name]).quantize(128).save(DOCS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
