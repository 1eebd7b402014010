"""Training data for the structure model, from real pages in Chromium.

A record holds a page's boxes and their nesting. Its labels come from computed style and geometry.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from layout import chromium
from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import write_files
from layout.base.geometry import Box, Size
from layout.check.pages import pages_in
from layout.design import Design, View
from layout.read import web
from layout.structure.features import Placed
from layout.training.templates import TEMPLATES

VERSION = 1
DESKTOP, PHONE = (1280, 1440), (360, 430)
"""The width at which a page is read, and a wider one that shows how it responds."""

_MOST_PAGES = 24
"""Of one template, whose pages share much of their markup."""
_PHONE_EVERY = 3


class Record(BaseModel):
    version: int = VERSION
    template: str
    page: str
    held_out: bool
    size: Size
    parents: list[int]
    boxes: list[Box]
    wider: list[Box]
    placed: list[Placed | None]
    """None for a view with no sibling."""

    def design(self) -> Design:
        """Boxes and nesting alone."""
        views = tuple(
            View(str(place), box, parent=None if parent < 0 else str(parent))
            for place, (box, parent) in enumerate(zip(self.boxes, self.parents, strict=True))
        )
        return Design(self.size, views, flows=True)


class Site(NamedTuple):
    name: str
    pages: list[Path]
    held_out: bool = False


class Visit(NamedTuple):
    site: Site
    path: Path
    widths: tuple[int, int]


def template_sites() -> list[Site]:
    return [Site(each.package, each.pages(), each.held_out) for each in TEMPLATES]


def site_in(folder: Path) -> Site:
    if not (pages := pages_in(folder)):
        raise InputError(f"{folder}: it is no folder of web pages. Give one that has .html files.")
    return Site(folder.resolve().name, pages)


def visits(sites: Sequence[Site]) -> list[Visit]:
    planned = []
    for site in sites:
        count = min(len(site.pages), _MOST_PAGES)
        pages = [site.pages[number * len(site.pages) // count] for number in range(count)]
        planned += [Visit(site, path, DESKTOP) for path in pages]
        if not site.held_out:
            planned += [Visit(site, path, PHONE) for path in pages[::_PHONE_EVERY]]
    return planned


def harvest(planned: Sequence[Visit]) -> Iterator[Record | InputError]:
    with chromium.headless_page() as page:
        for site, path, (width, wider) in planned:
            try:
                with blaming(path):
                    seen = web.capture(page, path, width, [wider], embed=False)
            except InputError as error:
                yield error
                continue
            design = seen.design
            yield Record(
                template=site.name,
                page=path.name,
                held_out=site.held_out,
                size=design.size,
                parents=[design.index[v.parent] if v.parent else -1 for v in design.views],
                boxes=[view.box for view in design.views],
                wider=list(seen.boxes[wider].values()),
                placed=labels(seen),
            )


def labels(seen: web.Capture) -> list[Placed | None]:
    families: dict[str | None, list[View]] = {}
    for view in seen.design.views:
        families.setdefault(view.parent, []).append(view)
    found: dict[str, Placed] = {}
    for siblings in families.values():
        if len(siblings) < 2:
            continue
        in_flow = [view for view in siblings if not _out_of_flow(seen.elements[view.id])]
        lined_up = [a for a in in_flow if any(_side_by_side(a.box, b.box) for b in in_flow)]
        found |= dict.fromkeys((view.id for view in siblings), Placed.OVERLAID)
        for view in in_flow:
            # The last cell of a grid may be alone on its line.
            wrapped = _can_wrap(seen, view) and any(_as_wide(view.box, v.box) for v in lined_up)
            found[view.id] = Placed.ROW if view in lined_up or wrapped else Placed.COLUMN
    return [found.get(view.id) for view in seen.design.views]


def _out_of_flow(element: web.Element) -> bool:
    boxes = [each for each in (*element.wrappers, element) if each.tag]
    return any(each.style["position"] in ("absolute", "fixed") for each in boxes)


def _can_wrap(seen: web.Capture, view: View) -> bool:
    element, around = seen.elements[view.id], seen.elements[view.parent or view.id].style
    own = (element.wrappers or (element,))[0].style
    by_parent = around["flex-wrap"] != "nowrap" or "grid" in around["display"]
    return by_parent or own["float"] != "none" or own["display"].startswith("inline")


def _side_by_side(a: Box, b: Box) -> bool:
    level = min(a[3], b[3]) - max(a[1], b[1]) > 2
    return a != b and level and min(a[2], b[2]) - max(a[0], b[0]) <= 2


def _as_wide(a: Box, b: Box) -> bool:
    return abs((a[2] - a[0]) - (b[2] - b[0])) <= 1


def save(records: Sequence[Record], path: Path) -> None:
    lines = "".join(record.model_dump_json() + "\n" for record in records)
    write_files({path: gzip.compress(lines.encode(), mtime=0)})


def load(path: Path) -> list[Record]:
    with blaming(path):
        try:
            with gzip.open(path, "rt") as lines:
                stored: list[Any] = list(map(json.loads, lines))
            records = list(map(Record.model_validate, stored))
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. Harvest it again.") from None
        except (gzip.BadGzipFile, EOFError, ValueError):
            raise InputError("it is not a harvest. Make one with `pbd layout harvest`.") from None
        if any(record.version != VERSION for record in records):
            raise InputError(f"this pbd reads harvests of version {VERSION}. Harvest it again.")
        return records
