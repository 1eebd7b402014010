"""From Figma and Sketch files to HTML, measured in Chromium."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import layout
from benchmarks.screens import data_folder, table
from layout import Box, Design, Layout, chromium
from layout.read import frame_names
from layout.write.html import page as html_of

if TYPE_CHECKING:
    from playwright.sync_api import Page

WIDTHS = (360, 412, 600, 768, 1024, 1280, 1366, 1440, 1920)

_SOURCES = {
    "Figma": ("figma/**/*.json", "pairs/*.json"),
    "Sketch": ("sketch/*.sketch",),
    "Loose layers": ("loose/*.sketch", "loose/*.json"),
}
_HEIGHT = 800

_MEASURE = """() => {
    const all = [...document.querySelectorAll(".page *:not(.contents, .sr-only)")];
    const edges = (box) => [box.left, box.top, box.right, box.bottom];
    const sharesCell = (element) => {
        if (getComputedStyle(element.parentElement).display !== "grid") return false;
        const own = element.getBoundingClientRect();
        return [...element.parentElement.children].some((other) => {
            const box = other.getBoundingClientRect();
            const across = Math.min(own.right, box.right) - Math.max(own.left, box.left);
            const down = Math.min(own.bottom, box.bottom) - Math.max(own.top, box.top);
            const inFlow = getComputedStyle(other).position !== "absolute";
            return other !== element && inFlow && across > 1 && down > 1;
        });
    };
    const isAbsolute = (element) => {
        const style = getComputedStyle(element);
        const moved = style.transform !== "none" || style.translate !== "none";
        const placed = style.position === "absolute" || style.position === "fixed";
        return placed || moved || style.margin.includes("-") || sharesCell(element);
    };
    // The room that a view's own text takes, as far as it shows.
    const ink = (element) => {
        const range = new Range();
        range.selectNodeContents(element);
        const isText = element.textContent.trim() && !element.querySelector("[id]");
        if (!isText) return null;
        const [own, box] = [range, element].map((each) => edges(each.getBoundingClientRect()));
        if (getComputedStyle(element).overflow !== "visible") own[2] = Math.min(own[2], box[2]);
        return own;
    };
    const views = all.filter((element) => element.id && element.checkVisibility());
    const boxes = all.filter((element) => getComputedStyle(element).display !== "inline");
    return JSON.stringify({
        boxes: Object.fromEntries(views.map((v) => [v.id, edges(v.getBoundingClientRect())])),
        ink: Object.fromEntries(views.map((view) => [view.id, ink(view)])),
        elements: boxes.length,
        absolute: boxes.filter(isAbsolute).length,
        scrollWidth: document.documentElement.scrollWidth,
    });
}"""


class Drawn(NamedTuple):
    """A page in Chromium, in CSS px."""

    boxes: dict[str, Box]
    ink: dict[str, Box | None]
    elements: int
    absolute: int
    scrollWidth: int


def draw(page: Page, width: float, height: float) -> Drawn:
    page.set_viewport_size({"width": round(width), "height": round(min(height, 8000))})
    return Drawn(**chromium.ask(page, _MEASURE))


def agreed(drawn: Drawn, made: Layout, width: float, height: float, px: float) -> int:
    """How many views are within `px` of where the solver has them, or are hidden as it says."""
    density = made.design.density
    size = round(width * density), round(min(height, 8000) * density)
    hidden = made.hidden(*size)
    return sum(
        view not in drawn.boxes
        if view in hidden
        else view in drawn.boxes
        and all(abs(a - b / density) <= px for a, b in zip(drawn.boxes[view], box, strict=True))
        for view, box in made.boxes(*size).items()
    )


def faults(made: Layout, home: Drawn, seen: dict[int, Drawn], just_below: Drawn) -> Iterator[str]:
    for view, box in home.boxes.items():
        moved = zip(box, just_below.boxes.get(view, (0, 0, 0, 0)), strict=True)
        if max(abs(a - b) for a, b in moved) > 32:  # One more line of text is no jump.
            yield f"{view} jumps at 1 px less"
    texts = [view for view, ink in home.ink.items() if ink]
    design_width = made.design.size[0] / made.design.density
    for width, drawn in seen.items():
        if drawn.scrollWidth > width:
            yield f"the page scrolls sideways at {width}"
        zones = _zones(made, width)
        for a, b in combinations((view for view in texts if view in drawn.boxes), 2):
            if zones[a] != zones[b]:
                continue
            if _overlap(drawn, a, b) > 2 and _overlap(home, a, b) <= 0:
                yield f"{a} runs into {b} at {width}"
            for upper, lower in ((a, b), (b, a)):
                # On a wider page, a card that wraps may move up beside the one before it.
                is_beside = width > design_width and drawn.boxes[lower][0] >= drawn.boxes[upper][2]
                if (
                    _is_over(home.boxes[upper], home.boxes[lower])
                    and drawn.boxes[lower][3] <= drawn.boxes[upper][1]
                    and not is_beside
                ):
                    yield f"{lower} comes before {upper} at {width}"


def _zones(made: Layout, width: int) -> dict[str, int]:
    """What scrolls by itself passes under the bars, so each view is told by its scroller."""
    zones, density = dict.fromkeys(made.design.index, 0), made.design.density
    for zone, node in enumerate(made.tree.walk(), start=1):
        if any(node.at((round(width * density), _HEIGHT)).scroll):
            zones |= {made.name(each.view): zone for each in node.walk() if each.view is not None}
    return zones


def _is_over(upper: Box, lower: Box) -> bool:
    return upper[3] <= lower[1] and min(upper[2], lower[2]) > max(upper[0], lower[0])


def _overlap(drawn: Drawn, a: str, b: str) -> float:
    """Of two texts' lines. Glyphs stand a little out of a tight line, which does not count."""
    first, second = (
        (
            ink[0],
            max(ink[1], box[1]),
            ink[2],
            ink[3] if ink[3] > box[3] + 8 else min(ink[3], box[3]),
        )
        for view in (a, b)
        for box in [drawn.boxes[view]]
        for ink in [drawn.ink[view] or box]
    )
    return min(min(first[i + 2], second[i + 2]) - max(first[i], second[i]) for i in (0, 1))


def converted(page: Page, design: Design) -> tuple[Counter[str], list[str]]:
    made = layout.synthesize(design)
    page.set_content(html_of(made, "benchmark"))
    page.add_style_tag(content="* { rotate: none !important }")  # Boxes are those before turning.
    width, height = (side / design.density for side in design.size)
    home = draw(page, width, height)
    seen = {each: draw(page, each, _HEIGHT) for each in WIDTHS}
    wrong = list(faults(made, home, seen, draw(page, width - 1, height)))
    counts = {
        "frames": 1,
        "views": len(design.views),
        "exact": agreed(home, made, width, height, 1)
        if made.boxes(*design.size) == design.boxes()
        else 0,
        "agreed": sum(agreed(drawn, made, each, _HEIGHT, 2) for each, drawn in seen.items()),
        "elements": home.elements,
        "absolute": home.absolute,
        "sound": not wrong,
    }
    return Counter(counts), wrong


def drawn_designs(sources: Sequence[str]) -> Iterator[tuple[str, str, Design]]:
    folder = data_folder() / "designs"
    for source in sources:
        for path in sorted(path for pattern in _SOURCES[source] for path in folder.glob(pattern)):
            frames: Sequence[str | None] = frame_names(path) or [None]
            for frame in frames:
                yield source, f"{path.name} {frame or ''}".strip(), layout.load(path, frame=frame)


def main(sources: Sequence[str] = tuple(_SOURCES)) -> None:
    totals: dict[str, Counter[str]] = {}
    with chromium.headless_page() as page:
        for source, name, design in drawn_designs(sources):
            counts, wrong = converted(page, design)
            for each in (source, "All"):
                totals.setdefault(each, Counter()).update(counts)
            if wrong:
                print(f"{name}: {wrong[0]}" + f", and {len(wrong) - 1} more" * (len(wrong) > 1))
    rows = [
        [
            name,
            c["frames"],
            c["views"],
            f"{c['exact'] / c['views']:.1%}",
            f"{c['agreed'] / c['views'] / len(WIDTHS):.1%}",
            f"{c['absolute'] / c['elements']:.1%}",
            c["sound"],
        ]
        for name, c in sorted(totals.items(), key=lambda each: each[0] == "All")
    ]
    table(
        "Design files", ["", "Frames", "Views", "As drawn", "As solved", "Absolute", "Sound"], rows
    )


if __name__ == "__main__":
    main()
