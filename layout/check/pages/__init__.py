"""Finding overflow, collisions and protrusion in a web page, at every width."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

import lxml.etree

from layout import chromium
from layout.base.errors import InputError, blaming
from layout.base.files import read_bytes
from layout.base.traffic import PAGES, Traffic
from layout.check.pages import causes
from layout.check.pages.sweep import HEIGHT, WIDTHS, Fault, PageElement, Sweep
from layout.report.findings import Checked, Finding, Picture, Rule, Shape, unread

if TYPE_CHECKING:
    from playwright.sync_api import Page

_RULES = {"widens": Rule.OFF_SCREEN, "cut": Rule.OFF_SCREEN, "protrusion": Rule.PROTRUSION}
_MESSAGES = {
    "widens": "{} runs {px} px past the screen's edge, so the page scrolls sideways",
    "cut": "{} is cut off by {px} px at the screen's edge",
    "protrusion": "{} reaches {px} px out of {}",
    "overlap": "{} and {} overlap by {px} px",
}
_FIXES = {
    Rule.OFF_SCREEN: "Give it max-width: 100%, or let its row wrap.",
    Rule.PROTRUSION: "Give the container a min-width or min-height, or let this shrink or wrap.",
    Rule.MISSING_RESOURCE: "Restore the file, or give --online if it is on the network.",
    Rule.OVERLAP: "Put both in one flex or grid container, or stack them at these widths.",
}
_NOT_SOURCE = ("node_modules", "build", "target", "htmlcov", "site-packages")
_MAX_FINDINGS = 50


def pages_in(folder: Path) -> list[Path]:
    def is_source(file: Path) -> bool:
        folders = file.relative_to(folder).parts
        return not any(part.startswith(".") or part in _NOT_SOURCE for part in folders)

    return sorted(f for f in folder.rglob("*") if f.suffix.lower() in PAGES and is_source(f))


def check_files(
    files: Sequence[Path], pictures: bool, *, online: bool = False
) -> Iterator[Checked]:
    jobs = (partial(_checked, path=file, pictures=pictures) for file in files)
    try:
        yield from chromium.with_pages(jobs, online=online)
    except InputError as error:  # There is no browser.
        yield from (unread(file, InputError(f"{file}: {error}")) for file in files)


def _checked(page: Page, path: Path, pictures: bool) -> Checked:
    try:
        with blaming(path), chromium.explained(), Traffic(page) as traffic:
            source = read_bytes(path)
            sweep = Sweep(page, path)
            report = partial(_finding, sweep, path, _Lines(source), pictures)
            groups = causes.alike(sweep, causes.unintended(sweep))
            findings = [report(faults) for faults in groups[:_MAX_FINDINGS]]
    except InputError as error:
        return unread(path, error)
    notes = [f"{path}: {note}" for note in traffic.notes]
    if len(groups) > _MAX_FINDINGS:
        notes.append(f"{path}: only {_MAX_FINDINGS} of {len(groups)} findings are reported.")
    if lost := ", ".join(dict.fromkeys(traffic.lost_styles)):
        message, rule = f"the page was checked without {lost}", Rule.MISSING_RESOURCE
        findings.append(
            Finding(rule, path, 1, "", message, _FIXES[rule], (1280, HEIGHT), unit="px")
        )
    return Checked(path, findings, assumptions=notes)


def _finding(
    sweep: Sweep, path: Path, lines: _Lines, pictures: bool, faults: list[Fault]
) -> Finding:
    # Of like faults, the one that shows at most widths speaks for the rest.
    fault = max(faults, key=lambda each: sum(each in sweep.at(w).faults for w in sweep.sampled))
    widths = sweep.widths(fault)
    failing = [width for width in sweep.sampled if fault in sweep.at(width).faults]
    worst = max(failing, key=lambda width: round(sweep.at(width).faults[fault]))
    names = [_name(sweep.things[thing]) for thing in fault.things]
    message = _MESSAGES[fault.kind].format(*names, px=round(sweep.at(worst).faults[fault]))
    message += f" (and {len(faults) - 1} more like it)" * (len(faults) > 1)
    # A page is mostly made wide and then narrowed, so a fault starts at its widest.
    edges = [run[-1] for run in widths[::-1] if run.stop in WIDTHS]
    edges += [run[0] for run in widths if run[0] > WIDTHS[0]]
    rule = _RULES.get(fault.kind, Rule.OVERLAP)
    return Finding(
        rule,
        path,
        lines.of(sweep.things[fault.thing]),
        names[0],
        message,
        _FIXES[rule],
        (worst, HEIGHT),
        widths=tuple(widths),
        starts_at=next(iter(edges), None),
        unit="px",
        pictures=[_picture(sweep, worst, fault.things, names)] if pictures else (),
    )


def _picture(sweep: Sweep, width: int, things: list[int], names: list[str]) -> Picture:
    boxes = [sweep.at(width).boxes[thing] for thing in things]
    top = max(0, boxes[0][1] - HEIGHT // 4)
    sweep.page.set_viewport_size({"width": width, "height": HEIGHT})
    height = min(HEIGHT, sweep.page.evaluate("document.documentElement.scrollHeight") - top)
    png = sweep.page.screenshot(
        full_page=True, clip={"x": 0, "y": top, "width": width, "height": max(1, height)}
    )
    shapes = [
        Shape(name, (box[0], box[1] - top, box[2], box[3] - top), "culprit")
        for name, box in zip(names, boxes, strict=True)
    ]
    return Picture(f"{width} px wide", (width, max(1, height)), shapes, png)


def _name(thing: PageElement) -> str:
    own = f"#{thing.id}" if thing.id else ".".join([thing.tag, *thing.classes])
    words = thing.words if len(thing.words) <= 30 else thing.words[:29] + "…"
    return f"the text “{words}” of {own}" if words else own


class _Lines:
    """Where elements are in the source. One that a script made is given line 1."""

    def __init__(self, source: bytes) -> None:
        root = lxml.etree.fromstring(source, lxml.etree.HTMLParser())
        self._by_tag: dict[str, list[int]] = defaultdict(list)
        self._by_id: dict[str, int] = {}
        for element in root.iter("*") if root is not None else ():
            line = cast(int | None, element.sourceline) or 1
            self._by_tag[str(element.tag)].append(line)
            self._by_id.setdefault(element.get("id", ""), line)

    def of(self, thing: PageElement) -> int:
        lines = self._by_tag[thing.tag]
        if len(lines) == thing.of_its_tag and thing.ordinal >= 0:
            return lines[thing.ordinal]
        return self._by_id.get(thing.id, 1) if thing.id else 1
