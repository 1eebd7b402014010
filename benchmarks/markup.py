"""The HTML that whole pages become: audited by axe-core, stressed, and checked by pbd itself."""

from __future__ import annotations

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import layout
from benchmarks.screens import table
from benchmarks.web import drawn_designs
from layout import Design, chromium
from layout.check.pages import causes
from layout.check.pages.sweep import Fault, Sweep

if TYPE_CHECKING:
    from playwright.sync_api import Page

AXE = Path(__file__).parents[1] / ".ci/node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run({ rules: { "color-contrast": { enabled: false } } });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
STRESSES = {
    "Doubled text": """() => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            const node = walker.currentNode;
            if (node.data.trim()) node.data += ` ${node.data}`;
        }
    }""",
    "Right to left": "() => { document.documentElement.dir = 'rtl'; }",
    "200% root font": "() => { document.documentElement.style.fontSize = '200%'; }",
}
WIDTHS = (375, 768, 1280)

_MIN_TEXTS, _MIN_SIZE = 8, (320, 480)
_SOLID = ("img", "button", "input", "select", "textarea")


def is_whole(design: Design) -> bool:
    """Whether a frame is a page, and not a single component or a test of one feature."""
    sides = zip(design.size, _MIN_SIZE, strict=True)
    is_large = all(side / design.density >= minimum for side, minimum in sides)
    return is_large and sum(bool(view.text) for view in design.views) >= _MIN_TEXTS


def whole_pages(words: Sequence[str] = ()) -> Iterator[tuple[str, Design]]:
    """With words, only those that have one of them in their names."""
    for _, name, design in drawn_designs(("Figma", "Sketch", "Loose layers")):
        if is_whole(design) and (not words or any(word in name for word in words)):
            yield name, design


def violations(page: Page, path: Path) -> list[str]:
    chromium.show(page, path)
    page.evaluate(AXE.read_text())
    found: list[str] = []
    for width in (WIDTHS[0], WIDTHS[-1]):
        page.set_viewport_size({"width": width, "height": 800})
        found += page.evaluate(AUDIT)
    return list(dict.fromkeys(found))


def broken(page: Page, path: Path) -> dict[str, list[str]]:
    """By stress: new sideways scroll, and words that newly leave the screen or hit something.

    That may be other words, a control, or a picture on which no words lay before.
    """
    calm = Sweep(page, path)
    before, things = {width: calm.at(width).faults for width in WIDTHS}, calm.things
    hit = {n for faults in before.values() for f in faults if _hits(calm, f) for n in f.things}
    grounds = {number for number in hit if things[number].tag == "img"}

    def is_new(fault: Fault, width: int) -> bool:
        is_cut = fault.kind == "cut" and bool(things[fault.thing].words)
        is_hit = _hits(calm, fault) and grounds.isdisjoint(fault.things)
        return fault not in before[width] and (fault.kind == "widens" or is_cut or is_hit)

    found = {}
    for name, stress in STRESSES.items():
        sweep = Sweep(page, path)
        page.evaluate(stress)
        found[name] = [
            f"{_said(sweep, fault)} at {width}"
            for width in WIDTHS
            for fault in sweep.noticeable(width)
            if is_new(fault, width)
        ]
    return found


def _said(sweep: Sweep, fault: Fault) -> str:
    things = (sweep.things[number] for number in fault.things)
    return f"{fault.kind} of {' and '.join(thing.id or thing.tag for thing in things)}"


def _hits(sweep: Sweep, fault: Fault) -> bool:
    things = [sweep.things[number] for number in fault.things]
    is_solid = all(thing.words or thing.tag in _SOLID for thing in things)
    return fault.kind == "overlap" and is_solid and any(thing.words for thing in things)


def findings(page: Page, path: Path) -> list[str]:
    sweep = Sweep(page, path)
    return [_said(sweep, group[0]) for group in causes.alike(sweep, causes.unintended(sweep))]


def faults(page: Page, path: Path) -> dict[str, list[str]]:
    return {
        "axe-core": violations(page, path),
        **broken(page, path),
        "pbd layout check": findings(page, path),
    }


def main(*words: str) -> None:
    pages, sound, counts = 0, Counter[str](), Counter[str]()
    with chromium.headless_page() as page, tempfile.TemporaryDirectory() as folder:
        for name, design in whole_pages(words):
            path, *_ = layout.save(layout.synthesize(design), Path(folder, "page.html"))
            found, pages = faults(page, path), pages + 1
            found["All three stresses"] = [each for stress in STRESSES for each in found[stress]]
            for test, wrong in found.items():
                sound[test] += not wrong
                counts[test] += len(wrong)
                if wrong and test != "All three stresses":
                    print(f"{name}: {test}: {wrong[0]} ({len(wrong)} in all)")
    rows = [[test, f"{sound[test]} of {pages}", counts[test]] for test in sound]
    table("Whole pages as HTML", ["", "Pages with no fault", "Faults"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
