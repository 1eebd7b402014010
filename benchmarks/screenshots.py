"""From a screenshot of a page to HTML, against the page itself. The templates are unseen ones."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

import layout
from benchmarks.pages import SHOWN, verdicts
from benchmarks.screens import table
from layout import Box, Design, chromium
from layout.read import image
from layout.read.image import boxes
from layout.training import harvest, templates
from layout.training.harvest import Record
from layout.training.vision.harvest import template_pages
from layout.write.html import page as html_of

if TYPE_CHECKING:
    from playwright.sync_api import Page

_EVERY = 4
_TALLEST = 2400
_STYLES = """(tallest) => {
    const [sizes, colours] = [new Set(), new Set()];
    for (const element of document.querySelectorAll("body, body *:not(svg *, option)")) {
        const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
        const shows = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        if (!shows || !box.width || !box.height || box.right <= 0 || box.top > tallest) continue;
        const worded = [...element.childNodes].some((node) => node.data?.trim());
        if (worded || element.placeholder || (element.matches("input") && element.value)) {
            sizes.add(style.fontSize);
            colours.add(style.color);
        }
        colours.add(style.backgroundColor);
        for (const side of ["Top", "Right", "Bottom", "Left"])
            if (parseFloat(style[`border${side}Width`])) colours.add(style[`border${side}Color`]);
    }
    colours.delete("rgba(0, 0, 0, 0)");
    return JSON.stringify([sizes.size, colours.size]);
}"""


class Original(NamedTuple):
    record: Record
    screenshot: bytes
    counts: list[int]
    """Of its type sizes and its colours."""


def originals(page: Page) -> Iterator[Original]:
    """Each page is drawn once, and kept beside the templates."""
    folder = templates.folder() / "captured-held-out"
    folder.mkdir(exist_ok=True)
    for number, path in enumerate(template_pages(held_out=True)[::_EVERY]):
        facts, picture = folder / f"{number}.json", folder / f"{number}.png"
        if not facts.exists():
            facts.write_text(json.dumps(_capture(page, path, picture)))
        if kept := json.loads(facts.read_text()):
            yield Original(Record.model_validate(kept[0]), picture.read_bytes(), kept[1])


def _capture(page: Page, path: Path, picture: Path) -> object:
    record = harvest.captured(page, harvest.Visit(path.parent.parent.name, path))
    if not record or record.design["size"][1] > _TALLEST:
        return None
    _resize(page, harvest.DESIGN)
    page.wait_for_timeout(500)
    page.screenshot(path=picture, full_page=True)
    return record.model_dump(), chromium.ask(page, _STYLES, _TALLEST)


def _resize(page: Page, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})


def counterparts(true: Design, found: Design) -> dict[str, str]:
    """For each true view, the id of the one that was found in its place."""
    own, theirs = ([view.box for view in each.views] for each in (true, found))
    overlap = boxes.iou(own, theirs)
    # A page's box for a text may be far wider than its words.
    worded = np.outer([bool(v.text) for v in true.views], [bool(v.text) for v in found.views])
    overlap += 0.4 * (worded & (boxes.within(theirs, own).T > 0.7))
    rows = zip(true.views, overlap, strict=True)
    return {view.id: found.views[row.argmax()].id for view, row in rows if row.max() >= 0.5}


def _shown(page: Page, design: Design, record: Record) -> list[dict[str, Box]]:
    page.goto("about:blank")
    page.set_content(html_of(layout.synthesize(design), "benchmark"))
    shown = []
    for truth in record.truth:
        _resize(page, truth.size)
        shown.append(chromium.ask(page, SHOWN))
    _resize(page, harvest.DESIGN)
    return shown


def main() -> None:
    shares, counts = [], []
    with chromium.headless_page() as page:
        for record, screenshot, own_counts in list(originals(page)):
            true, found = Design.from_dict(record.design), image.read(screenshot, 1)
            pairs, row = counterparts(true, found), []
            from_boxes, from_picture = _shown(page, true, record), _shown(page, found, record)
            counts.append([own_counts, chromium.ask(page, _STYLES, _TALLEST)])
            for truth, exact, seen in zip(record.truth, from_boxes, from_picture, strict=True):
                renamed = {own: seen[other] for own, other in pairs.items() if other in seen}
                first, second = (verdicts(true, truth, each) for each in (exact, renamed))
                both = first.keys() & pairs.keys()
                row.append(
                    [
                        mean(first.values()),
                        mean(right and view in pairs for view, right in second.items()),
                        mean([first[view] for view in both] or [0]),
                        mean([second[view] for view in both] or [0]),
                    ]
                )
            shares.append(row)
    names = [
        "From the true boxes",
        "From the screenshot",
        "From the true boxes, views that were found",
        "From the screenshot, views that were found",
    ]
    by_width = 100 * np.mean(shares, axis=0).T
    table(
        "Views where the author put them, from a screenshot",
        [f"Per cent, on {len(shares)} pages", "375", "768", "1920", "Mean"],
        ([n, *(f"{s:.1f}" for s in (*e, e.mean()))] for n, e in zip(names, by_width, strict=True)),
    )
    pages, outputs = np.array(counts).transpose(1, 2, 0)
    table(
        "Type sizes and colours of a page",
        ["Mean count", "The page", "The output", "Ratio", "Highest ratio"],
        (
            [
                name,
                f"{a.mean():.1f}",
                f"{b.mean():.1f}",
                f"{b.sum() / a.sum():.2f}",
                f"{max(b / a):.2f}",
            ]
            for name, a, b in zip(("Type sizes", "Colours"), pages, outputs, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
