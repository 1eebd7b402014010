"""Training data for the structure model: real pages in Chromium, at four widths.

A record holds a page as a designer would hand it over, and what its own CSS does on other screens.
"""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from layout import chromium
from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import write_files
from layout.base.geometry import Box, Size
from layout.check.pages import pages_in
from layout.design import Design
from layout.training.templates import RESPONSIVE

if TYPE_CHECKING:
    from playwright.sync_api import Page

DESIGN = (1280, 800)
PHONE, TABLET, WIDE = (375, 812), (768, 1024), (1920, 1080)

_MAX_PAGES = 8
"""Of one template, whose pages share much of their markup."""
_VIEWS = range(10, 451)
_SETTLE_MS = 400
_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="600"/>'
_REMOTE_PICTURE = re.compile(r"^https?:.*(\.(png|jpe?g|webp|svg)|\d+x\d+)", re.IGNORECASE)
_AT_REST = """
*, *::before, *::after { transition: none !important; animation: none !important }
[data-aos], .wow { opacity: 1 !important; transform: none !important }
.preload, .preloader, #loader { display: none !important }
"""


class Truth(BaseModel):
    """By view, at one size. A view is `scrolled` if a sideways scroller holds it out of sight."""

    size: Size
    boxes: list[Box | Literal["hidden", "scrolled"]]
    font_sizes: list[float | None]


class Record(BaseModel):
    name: str
    """The template, a slash, and the page."""
    design: dict[str, Any]
    truth: list[Truth]
    groups: list[tuple[int, int]]
    """The first and last view of each container that is not painted."""

    @property
    def template(self) -> str:
        return self.name.partition("/")[0]


class Site(NamedTuple):
    name: str
    pages: list[Path]


class Visit(NamedTuple):
    site: str
    path: Path


def template_sites() -> list[Site]:
    return [Site(each.name, each.pages()) for each in RESPONSIVE]


def site_in(folder: Path) -> Site:
    if not (pages := pages_in(folder)):
        raise InputError(f"{folder}: it is no folder of web pages. Give one that has .html files.")
    return Site(folder.resolve().name, pages)


def visits(sites: Sequence[Site]) -> list[Visit]:
    planned = []
    for name, pages in sites:
        count = min(len(pages), _MAX_PAGES)
        planned += [Visit(name, pages[number * len(pages) // count]) for number in range(count)]
    return planned


def harvest(planned: Sequence[Visit]) -> Iterator[Record | InputError | None]:
    """None stands for a page that is too small, too large, or not responsive."""
    with chromium.headless_page(DESIGN) as page:
        page.add_init_script("window.setInterval = () => 0")  # Carousels stand still.
        page.route(
            _REMOTE_PICTURE,
            lambda route: route.fulfill(body=_PICTURE, content_type="image/svg+xml"),
        )
        for visit in planned:
            try:
                with blaming(visit.path), chromium.explained():
                    yield captured(page, visit)
            except InputError as error:
                yield error


def captured(page: Page, visit: Visit) -> Record | None:
    def resize(size: Size) -> None:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.wait_for_timeout(_SETTLE_MS)

    resize(DESIGN)
    chromium.show(page, visit.path)
    page.add_style_tag(content=_AT_REST)
    page.evaluate(Path(__file__).with_name("capture.js").read_text())
    page.evaluate("capture.oneFont()")
    resize(DESIGN)
    drawn = page.evaluate("capture.pick()")
    views, truth = drawn["views"], []
    if len(views) not in _VIEWS:
        return None
    for size in (PHONE, TABLET, WIDE):
        resize(size)
        seen = page.evaluate("capture.measure()")
        if seen["overflow"] > 16 or seen["boxes"].count("hidden") > 0.6 * len(views):
            return None
        truth.append(Truth(size=size, boxes=seen["boxes"], font_sizes=seen["font_sizes"]))
    height = max(DESIGN[1], *(view["box"][3] for view in views))
    design = {"size": [DESIGN[0], height], "flows": True, "views": views}
    Design.from_dict(design)
    name = f"{visit.site}/{visit.path.stem}"
    return Record(name=name, design=design, truth=truth, groups=drawn["groups"])


def save(records: Sequence[Record], path: Path) -> None:
    lines = "".join(record.model_dump_json() + "\n" for record in records)
    write_files({path: gzip.compress(lines.encode(), mtime=0)})


def load(path: Path) -> list[Record]:
    with blaming(path):
        try:
            with gzip.open(path, "rt") as lines:
                return [Record.model_validate(json.loads(line)) for line in lines]
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. Harvest it again.") from None
        except (gzip.BadGzipFile, EOFError, ValueError):
            raise InputError("it is not a harvest. Make one with `pbd layout harvest`.") from None
