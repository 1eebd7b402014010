"""What is out of place on a page, at every width from a phone's to a large monitor's."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from layout import chromium
from layout.base.errors import InputError
from layout.base.geometry import Box

if TYPE_CHECKING:
    from playwright.sync_api import Page

WIDTHS = range(320, 1921)
HEIGHT = 800
MAX_ELEMENTS = 30_000

_NOTICEABLE = 2
"""In px. Rounding and borders account for anything less."""
_USUAL = (*range(320, 800, 40), *range(800, 1921, 160))


class PageElement(NamedTuple):
    """An element, or the words that lie directly in one."""

    parent: int
    tag: str
    id: str
    classes: list[str]
    words: str
    ordinal: int
    """Among the `of_its_tag` elements with its tag."""
    of_its_tag: int


Kind = Literal["widens", "cut", "protrusion", "overlap", "covers"]
"""The gravest first."""


class Fault(NamedTuple):
    kind: Kind
    thing: int
    other: int
    """What it leaves or runs into, or -1 for the screen."""

    @property
    def things(self) -> list[int]:
        return [self.thing] if self.other < 0 else [self.thing, self.other]


class PageAtWidth(NamedTuple):
    """The page at one width."""

    faults: dict[Fault, float]
    """With how many px each amounts to."""
    shown: str
    """For each thing, 1 if it is on the screen."""
    boxes: dict[int, Box]
    """Of the things that the faults name."""


class Sweep:
    """Looks at the usual widths and at both sides of each media query, and then closer."""

    def __init__(self, page: Page, path: Path) -> None:
        self.page, self._sights = page, dict[int, PageAtWidth]()
        page.set_viewport_size({"width": 1280, "height": HEIGHT})
        chromium.show(page, path)
        script = Path(__file__).with_name("measure.js").read_text()
        listed = chromium.ask(page, script, {"maxElements": MAX_ELEMENTS})
        if len(listed) > MAX_ELEMENTS:
            raise InputError(f"it has more than {MAX_ELEMENTS:,} elements. Split the page up.")
        self.things = [PageElement(**each) for each in listed]
        cuts = {round(cut) + step for cut in _media_widths(page) for step in (-1, 0, 1)}
        self.sampled = sorted({*_USUAL, *(cut for cut in cuts if cut in WIDTHS)})

    def at(self, width: int) -> PageAtWidth:
        if width not in self._sights:
            self.page.set_viewport_size({"width": width, "height": HEIGHT})
            seen = chromium.ask(self.page, "() => pbdFaults()")
            faults = {Fault(*each[:3]): each[3] for each in seen["found"]}
            boxes = {int(thing): tuple(box) for thing, box in seen["boxes"].items()}
            self._sights[width] = PageAtWidth(faults, seen["shown"], boxes)
        return self._sights[width]

    def noticeable(self, width: int) -> list[Fault]:
        faults = self.at(width).faults.items()
        return [fault for fault, px in faults if px > _NOTICEABLE or fault.kind == "widens"]

    def widths(self, fault: Fault) -> list[range]:
        """Where it shows. Between two widths that agree, nothing is taken to change."""
        amounts = [self.at(width).faults.get(fault, 0) for width in self.sampled]
        usual = min(min(amounts), _NOTICEABLE) * (fault.kind != "widens")

        def shows(width: int) -> bool:
            return self.at(width).faults.get(fault, 0) > usual

        known = sorted(self._sights)
        edges = [known[0]] * shows(known[0])
        for low, high in pairwise(known):
            if shows(low) != shows(high):
                steps = range(low, high)
                edges.append(low + bisect_left(steps, True, key=lambda w: shows(w) != shows(low)))
        edges += [WIDTHS.stop] * (len(edges) % 2)
        return [range(*ends) for ends in zip(edges[::2], edges[1::2], strict=True)]

    def ancestors(self, thing: int) -> Iterator[int]:
        while thing >= 0 and (thing := self.things[thing].parent) >= 0:
            yield thing


def _media_widths(page: Page) -> Iterator[float]:
    """A page's own scripts may not read the style sheets in other files, but the debugger may."""
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    medias = session.send("CSS.getMediaQueries")["medias"]
    session.detach()
    for media in medias:
        if "width" in media["text"]:
            yield from _lengths(media["text"])


def _lengths(query: str) -> Iterator[float]:
    for number, unit in re.findall(r"(\d+(?:\.\d+)?)(px|r?em)", query):
        yield float(number) * (1 if unit == "px" else 16)
