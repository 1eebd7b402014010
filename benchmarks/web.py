"""From Figma, Sketch and web pages to HTML, measured in Chromium."""

from __future__ import annotations

import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

import layout
from benchmarks.screens import table
from layout import Box, Design, Layout, View, chromium
from layout.design.scene import Scene
from layout.read import frame_names, web
from layout.structure.features import Placed
from layout.structure.judge import judge
from layout.training import harvest
from layout.training.templates import TEMPLATES
from layout.write.html import page as html_of

if TYPE_CHECKING:
    from playwright.sync_api import Page

WIDER, PHONE = 1440, 360

_MEASURE = """() => {
    const all = [...document.querySelectorAll("main *")];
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
    // The room that a view's own text takes, cut off or not.
    const ink = (element) => {
        const range = new Range();
        range.selectNodeContents(element);
        const isText = element.textContent.trim() && !element.querySelector("[id]");
        return isText ? edges(range.getBoundingClientRect()) : null;
    };
    const views = all.filter((element) => element.id);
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
    page.set_viewport_size({"width": round(width), "height": round(min(height, 1100))})
    return Drawn(**chromium.ask(page, _MEASURE))


def near(drawn: dict[str, Box], truth: dict[str, Box], px: float, density: float = 1) -> list[str]:
    """The views with all four edges within `px` of the truth."""
    return [
        view
        for view, box in truth.items()
        if all(abs(a - b / density) <= px for a, b in zip(drawn[view], box, strict=True))
    ]


def faults(design: Design, home: Drawn, phone: Drawn) -> list[str]:
    """Overflow, clipping and new overlaps on the phone."""
    found = ["the page scrolls sideways"] * (phone.scrollWidth > PHONE)
    parents = {view.id: view.parent for view in design.views}

    def around(view: str) -> Iterator[str]:
        while outer := parents[view]:
            yield (view := outer)

    for view in design.views:
        box, ink = phone.boxes[view.id], phone.ink[view.id]
        clips = [o for o in around(view.id) if (s := design.view(o).style) and s.clips]
        for left, _, right, _ in [(0, 0, PHONE, 0), *(phone.boxes[outer] for outer in clips)]:
            if box[0] < left - 1 or box[2] > right + 1:
                found.append(f"{view.id} is cut off")
        if ink and (ink[0] < box[0] - 2 or ink[2] > box[2] + 2):
            found.append(f"the text of {view.id} overflows")

    def overlap(drawn: Drawn, a: str, b: str) -> float:
        first, second = (_with_ink(drawn, view) for view in (a, b))
        return min(min(first[i + 2], second[i + 2]) - max(first[i], second[i]) for i in (0, 1))

    holders = set(parents.values())
    shown = [v.id for v in design.views if v.id not in holders or (v.style and v.style.paints)]
    for a, b in combinations(shown, 2):
        if overlap(phone, a, b) > 1 and overlap(home, a, b) <= 0 and a not in around(b):
            found.append(f"{a} runs into {b}")
    return found


def _with_ink(drawn: Drawn, view: str) -> Box:
    """Glyphs stand a little out of a tight line, but a line too many counts."""
    box, ink = drawn.boxes[view], drawn.ink[view]
    return (*box[:3], ink[3]) if ink and ink[3] > box[3] + 8 else box


def converted(page: Page, design: Design) -> tuple[Counter[str], list[str]]:
    made, density = layout.synthesize(design), design.density
    page.set_content(html_of(made, "benchmark"))
    width, height = (side / density for side in design.size)
    home = draw(page, width, height)
    phone = draw(page, PHONE, 640)
    solved = made.boxes(round(PHONE * density), round(640 * density))
    wrong = faults(design, home, phone) if width >= 1280 else []
    counts = {
        "screens": 1,
        "views": len(design.views),
        "exact": len(near(home.boxes, design.boxes(), 2, density)),
        "agreed": len(near(phone.boxes, solved, 2, density)),
        "elements": home.elements,
        "absolute": home.absolute,
        "wide": width >= 1280,
        "sound": width >= 1280 and not wrong,
    }
    return Counter(counts), wrong


def drawn_designs() -> Iterator[tuple[str, Design]]:
    folder = Path(os.environ.get("PBD_DATA", "../shared/data")) / "designs"
    for source, pattern in (("Figma", "figma/**/*.json"), ("Sketch", "sketch/*.sketch")):
        for path in sorted(folder.glob(pattern)):
            frames: Sequence[str | None] = frame_names(path) or [None]
            yield from ((source, layout.load(path, frame=frame)) for frame in frames)


def boxes_alone(design: Design) -> Design:
    views = tuple(View(view.id, view.box, parent=view.parent) for view in design.views)
    return Design(design.size, views, flows=True)


def widened(page: Page, seen: web.Capture) -> Counter[str]:
    """How many of the real page's views each method puts within 4 px, at 1440 px."""
    design, scale = boxes_alone(seen.design), WIDER / seen.design.size[0]
    page.set_content(html_of(layout.synthesize(design), "benchmark"))
    drawn = design.boxes()
    guesses: dict[str, Any] = {
        "pbd": draw(page, WIDER, web.HEIGHT).boxes,
        "Proportional scaling, across": {
            v: (b[0] * scale, b[1], b[2] * scale, b[3]) for v, b in drawn.items()
        },
        "Proportional scaling, both ways": {v: [e * scale for e in b] for v, b in drawn.items()},
        "Fixed positions": drawn,
    }
    truth = seen.boxes[WIDER]
    counts = Counter(views=len(truth))
    for name, boxes in guesses.items():
        counts[name] = len(near(boxes, truth, 4))
        level = {v: (boxes[v][0], t[1], boxes[v][2], t[3]) for v, t in truth.items()}
        counts[f"{name}, x"] = len(near(level, truth, 4))
    return counts


def by_rules(scene: Scene, view: int) -> Placed:
    """The baseline: overlaid if it lies on a larger sibling, and in a row if one is beside it."""
    own, siblings = scene.boxes[view], [v for v in scene.children[scene.parent[view]] if v != view]
    boxes, outer = scene.boxes[siblings], scene.boxes[scene.parent[view]]
    shared = np.minimum(boxes[:, 2:], own[2:]) - np.maximum(boxes[:, :2], own[:2])
    larger = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) > (own[2:] - own[:2]).prod()
    if ((shared > 2).all(axis=1) & larger).any() or (own[:2] < outer[:2] - 2).any():
        return Placed.OVERLAID
    return Placed.ROW if ((shared[:, 1] > 2) & (shared[:, 0] <= 2)).any() else Placed.COLUMN


def structure_figures(captures: Sequence[web.Capture]) -> None:
    truth, model, rules = [], [], []
    for seen in captures:
        scene = Scene(boxes_alone(seen.design))
        for view, label in enumerate(harvest.labels(seen)):
            if label is not None:
                truth.append(label)
                model.append(int(judge(scene).placed[view].argmax()))
                rules.append(by_rules(scene, view))
    real, rows = np.array(truth), []
    for name, guessed in (("Self-attention", np.array(model)), ("Rules", np.array(rules))):
        hits = [((guessed == c) & (real == c)).sum() for c in Placed]
        f1 = [2 * hits[c] / max(1, (guessed == c).sum() + (real == c).sum()) for c in Placed]
        rows.append([name, f"{(guessed == real).mean():.1%}", *(f"{each:.3f}" for each in f1)])
    classes = [f"F1 {c.name.lower()} ({(real == c).sum()})" for c in Placed]
    table("Structure, on unseen templates", ["", "Accuracy", *classes], rows)


def large_frame(cards: int = 83) -> dict[str, Any]:
    """A Figma response of 500 nodes: a page of cards, with no auto layout."""

    def node(kind: str, name: str, x: int, y: int, w: int, h: int, **more: Any) -> dict[str, Any]:
        box = {"x": x, "y": y, "width": w, "height": h}
        fill = {"type": "SOLID", "color": {"r": 0.9, "g": 0.9, "b": 0.9}}
        return {"type": kind, "name": name, "absoluteBoundingBox": box, "fills": [fill], **more}

    def text(words: str, *box: int) -> dict[str, Any]:
        return node("TEXT", words, *box, characters=words, style={"fontSize": 14})

    children = [text("Catalogue", 40, 24, 200, 24)]
    for number in range(cards):
        x, y = 40 + 306 * (number % 4), 80 + 300 * (number // 4)
        inner = [
            node("RECTANGLE", "photo", x, y, 282, 140),
            text(f"Product {number}", x + 16, y + 152, 250, 20),
            text("Light, grippy and quick to dry, for long days out.", x + 16, y + 180, 250, 40),
            text("49.00", x + 16, y + 236, 60, 20),
            node("ELLIPSE", "add", x + 234, y + 230, 32, 32),
        ]
        children.append(node("FRAME", "card", x, y, 282, 276, children=inner))
    return {"document": node("FRAME", "page", 0, 0, 1280, y + 320, children=children)}


def speed_figures() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "frame.json"), Path(folder, "frame.html")
        source.write_text(json.dumps(large_frame()))
        rows = []
        for name, flows in (("Rows and columns, with reflow", True), ("Z3, with none", False)):
            start = time.process_time()
            design = replace(layout.load(source), flows=flows)
            made: Layout = layout.synthesize(design)
            layout.save(made, output)
            rows.append([name, len(design.views), f"{time.process_time() - start:.1f}"])
    table("From a Figma file to HTML", ["", "Views", "CPU s"], rows)


def conversion_figures(page: Page, designs: Sequence[tuple[str, Design]]) -> None:
    totals: dict[str, Counter[str]] = {}
    for source, design in designs:
        counts, wrong = converted(page, design)
        for name in (source, "All"):
            totals.setdefault(name, Counter()).update(counts)
        if wrong:
            print(f"At {PHONE} px, {design.views[0].id} ({source}): {wrong[0]}")
    rows = [
        [
            name,
            c["screens"],
            c["views"],
            f"{c['exact'] / c['views']:.1%}",
            f"{c['absolute'] / c['elements']:.1%}",
            f"{c['sound']} of {c['wide']}",
            f"{c['agreed'] / c['views']:.1%}",
        ]
        for name, c in sorted(totals.items(), key=lambda each: each[0] == "All")
    ]
    header = ["", "Screens", "Views", "Within 2 px", "Absolute", "Sound at 360", "As solved at 360"]
    table("Conversion", header, rows)


def widening_figures(page: Page, captures: Sequence[web.Capture]) -> None:
    total = Counter[str]()
    for seen in captures:
        total.update(widened(page, seen))
    names = [name for name in total if name != "views" and not name.endswith(", x")]
    rows = [[n, *(f"{total[key] / total['views']:.1%}" for key in (n, f"{n}, x"))] for n in names]
    table(f"Within 4 px at {WIDER} px", ["", "All edges", "Left and right"], rows)


def main() -> None:
    speed_figures()
    with chromium.headless_page() as page:
        paths = [path for template in TEMPLATES if template.held_out for path in template.pages()]
        captures = [web.capture(page, path, also=[WIDER]) for path in paths]
        page.goto("about:blank")
        structure_figures(captures)
        pages = [("Web pages", seen.design) for seen in captures]
        conversion_figures(page, [*drawn_designs(), *pages])
        widening_figures(page, captures)


if __name__ == "__main__":
    main()
