"""Labelled screenshots of local web pages, with the computed style of their controls."""

from __future__ import annotations

import base64
import io
import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image

from layout.base.files import write_files
from layout.base.geometry import Size
from layout.chromium import headless_page
from layout.read.image import coco
from layout.read.image.classes import SCREEN_CLASSES
from layout.training.templates import RESPONSIVE, TEMPLATES
from layout.training.vision import kits

if TYPE_CHECKING:
    from playwright.sync_api import CDPSession, Page

_LABELS = Path(__file__).with_name("labels.js")
_MEASURED = (1280, 1300)
_DESKTOPS = [(1280, 900), (1440, 900), (1100, 1000), (1366, 768), (1280, 1100), (820, 1100)]
_PHONES = [(360, 640), (390, 700), (412, 732)]
_FAMILIES = ["Roboto", "Inter", "Open Sans", "Lato", "Liberation Sans", "Liberation Serif"]
_STILL = (
    "* { animation: none !important; transition: none !important } .preloader { display: none }"
    "html { scroll-behavior: auto !important }"
)
_SHOTS_PER_PAGE = 3
_PAGES_PER_TEMPLATE = 7

_HELD_OUT = ("tabler-ui", "sb-admin", "modern-business", "freelancer", "resume")
"""The templates that are kept for measuring. They have many and varied controls."""


class Display(NamedTuple):
    size: Size
    density: float = 1
    dark: bool = False
    """Chromium darkens any page, as it does on Android."""


class Shot(NamedTuple):
    picture: Image.Image
    """At 1 px per dp."""
    found: list[dict[str, Any]]
    group: str


def template_pages(*, held_out: bool) -> list[Path]:
    if held_out:
        return [p for each in TEMPLATES if each.package.endswith(_HELD_OUT) for p in each.pages()]
    chosen: list[Path] = []
    for template in dict.fromkeys((*RESPONSIVE, *TEMPLATES)):
        if not template.package.endswith(_HELD_OUT):
            # The largest pages have the most components; the rest are errors and blank ones.
            pages = sorted(template.pages(), key=lambda page: -page.stat().st_size)
            pages = pages[: max(len(pages) * 2 // 3, _PAGES_PER_TEMPLATE)]
            chosen += random.Random(0).sample(pages, min(len(pages), _PAGES_PER_TEMPLATE))
    return chosen


def harvest(
    pages: Sequence[Path],
    folder: Path,
    *,
    vary: bool,
    composed: int = 0,
    say: Callable[[str], None] = print,
) -> None:
    """Write `labels.json` and `images/`, for the pages and for screens `composed` from kits.

    `vary` takes several pictures of each page, on random displays and in random fonts.
    """
    entries: list[coco.Entry] = []

    def keep(shots: Iterable[Shot]) -> None:
        for picture, found, group in shots:
            name, stream = f"images/{len(entries):04}.png", io.BytesIO()
            picture.save(stream, "png", compress_level=1)
            write_files({folder / name: stream.getvalue()})
            entries.append(coco.Entry(name, picture.size, found, group))
            say(f"{group}: {len(found)} boxes")

    from playwright.sync_api import Error

    chance = random.Random(0)
    with headless_page() as page:
        camera = _Camera(page, page.context.new_cdp_session(page))
        keep(_composed(camera, composed, chance))
        for path in pages:
            try:
                keep(_varied(camera, path, chance) if vary else [_plain(camera, path)])
            except Error as error:
                say(f"{path}: skipped ({error.message.splitlines()[0]})")
    write_files({folder / "labels.json": json.dumps(coco.dump(entries, SCREEN_CLASSES)).encode()})


class _Camera(NamedTuple):
    page: Page
    devtools: CDPSession

    def show(self, display: Display) -> None:
        width, height = display.size
        metrics = {"width": width, "height": height, "deviceScaleFactor": display.density}
        self.devtools.send("Emulation.setDeviceMetricsOverride", metrics | {"mobile": False})
        self.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": display.dark})

    def open(self, path: Path) -> None:
        self.page.goto(path.resolve().as_uri(), timeout=60_000)
        self.page.add_style_tag(content=_STILL)

    def shoot(self, size: Size, group: str) -> Shot:
        self.page.evaluate("document.fonts.ready")
        self.page.evaluate("window.jQuery?.(':animated').finish(), null")
        found = self.page.evaluate(_LABELS.read_text(encoding="utf-8"))
        for each in found:
            limits = zip(each["box"], size * 2, strict=True)
            each["box"] = [round(min(max(edge, 0), limit), 1) for edge, limit in limits]
        data = self.devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        picture = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
        return Shot(picture.resize(size, Image.Resampling.BOX), found, group)


def _plain(camera: _Camera, path: Path) -> Shot:
    camera.show(Display(_MEASURED))
    camera.open(path)
    return camera.shoot(_MEASURED, path.stem)


def _display(chance: random.Random, phones: float, dark: float) -> Display:
    phone = chance.random() < phones
    density = chance.choice([1, 2, 2] if phone else [1] * 6 + [1.25, 1.5])
    return Display(chance.choice(_PHONES if phone else _DESKTOPS), density, chance.random() < dark)


def _varied(camera: _Camera, path: Path, chance: random.Random) -> Iterator[Shot]:
    for number in range(_SHOTS_PER_PAGE):
        display = _display(chance, phones=0.2 if number else 0, dark=0.22)
        camera.show(display)
        if not number:
            camera.open(path)
        texts = "body, p, h1, h2, h3, h4, h5, h6, input, .btn"
        family = chance.choice(_FAMILIES)
        camera.page.add_style_tag(content=f"{texts} {{ font-family: '{family}' !important }}")
        camera.page.evaluate("top => scrollTo(0, top)", number * chance.randrange(500, 900))
        yield camera.shoot(display.size, path.stem)


def _composed(camera: _Camera, count: int, chance: random.Random) -> Iterator[Shot]:
    for kit in kits.KITS if count else ():
        camera.open(kits.page(kit))
        for _ in range(count // len(kits.KITS)):
            display = _display(chance, phones=kit.phones, dark=0)
            camera.show(display)
            kits.compose(camera.page, kit, chance.randrange(1 << 30), chance.choice(_FAMILIES))
            yield camera.shoot(display.size, kit.name)
