"""Labelled screenshots of local web pages, with the computed style of their controls."""

from __future__ import annotations

import io
import json
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from layout.base.files import write_files
from layout.chromium import headless_page
from layout.read.image import coco
from layout.read.image.classes import SCREEN_CLASSES
from layout.training.templates import TEMPLATES

if TYPE_CHECKING:
    from playwright.sync_api import Page

_LABELS = Path(__file__).with_name("labels.js")
_SIZES = [(1280, 1300), (1440, 1100), (1100, 1400), (1366, 1200), (390, 1500)]
_FAMILIES = ["Roboto", "Inter", "Open Sans", "Lato", "Liberation Sans", "Liberation Serif"]
_STILL = (
    "* { animation: none !important; transition: none !important } .preloader { display: none }"
)

_HELD_OUT = ("tabler-ui", "sb-admin", "modern-business", "freelancer", "resume")
"""The templates that are kept for measuring. They have many and varied controls."""


def template_pages(*, held_out: bool) -> list[Path]:
    chosen = (each for each in TEMPLATES if each.package.endswith(_HELD_OUT) == held_out)
    pages = [each.pages() for each in chosen]
    # In training, the small templates come twice, as the large ones are all dashboards.
    return [page for own in pages for page in own * (1 if held_out or len(own) > 5 else 2)]


def harvest(
    pages: Sequence[Path], folder: Path, *, vary: bool, say: Callable[[str], None] = print
) -> None:
    """Write `labels.json` and `images/`. `vary` picks each width and font at random."""
    from playwright.sync_api import Error

    chance = random.Random(0)
    entries = []
    with headless_page() as page:
        for number, path in enumerate(pages):
            size = chance.choice(_SIZES) if vary else _SIZES[0]
            family = chance.choice(_FAMILIES) if vary else None
            try:
                picture, found = _shoot(page, path, size, family)
            except Error as error:
                say(f"{path}: skipped ({error.message.splitlines()[0]})")
                continue
            name = f"images/{number:04}.png"
            write_files({folder / name: picture})
            entries.append(coco.Entry(name, Image.open(io.BytesIO(picture)).size, found, path.stem))
            say(f"{path}: {len(found)} boxes")
    write_files({folder / "labels.json": json.dumps(coco.dump(entries, SCREEN_CLASSES)).encode()})


def _shoot(
    page: Page, path: Path, size: tuple[int, int], family: str | None
) -> tuple[bytes, list[dict[str, Any]]]:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(path.resolve().as_uri(), timeout=60_000)
    font = f"body, h1, h2, h3, h4, input, .btn {{ font-family: '{family}' !important }}"
    page.add_style_tag(content=_STILL + (font if family else ""))
    page.evaluate("document.fonts.ready")
    page.evaluate("window.jQuery?.(':animated').finish(), null")
    found = page.evaluate(_LABELS.read_text(encoding="utf-8"))
    for each in found:
        limits = zip(each["box"], size * 2, strict=True)
        each["box"] = [round(min(max(edge, 0), limit), 1) for edge, limit in limits]
    return page.screenshot(), found
