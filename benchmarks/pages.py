"""Pages drawn at 1280 px, against what their authors made them do at other widths.

The written HTML is measured in Chromium. The data folder's `responsive/README.md` has the method.
"""

from __future__ import annotations

from collections import defaultdict
from statistics import mean
from typing import TYPE_CHECKING

from benchmarks.screens import data_folder, table
from layout import Box, Design, Layout, View, chromium
from layout.design.scene import Scene
from layout.synthesis.flow.page import drafted
from layout.synthesis.maxsat import Chooser
from layout.synthesis.prior.structure import Model, Rules
from layout.training import harvest
from layout.training.harvest import Truth
from layout.tree.text import Typography
from layout.write.html import page as html_of

if TYPE_CHECKING:
    from playwright.sync_api import Page

SHOWN = """() => JSON.stringify(Object.fromEntries(
    [...document.querySelectorAll("body [id]")].flatMap((view) => {
        const box = view.getBoundingClientRect();
        const edges = [box.left, box.top, box.right, box.bottom];
        return view.checkVisibility() ? [[view.id, edges]] : [];
    })))"""


def relation(box: Box, other: Box) -> str:
    """Where `box` lies, seen from `other`."""
    shared = min(box[3], other[3]) - max(box[1], other[1])
    if shared > 0.3 * min(box[3] - box[1], other[3] - other[1]):
        return "after" if box[0] + box[2] >= other[0] + other[2] else "before"
    return "below" if box[1] >= other[1] else "above"


def neighbour(view: View, design: Design) -> View | None:
    """The nearest sibling to its left, or else the nearest one above it."""
    box, siblings = view.box, [v for v in design.views if v is not view and v.parent == view.parent]
    left = [v for v in siblings if v.box[2] <= box[0] + 2 and relation(box, v.box) == "after"]
    over = [
        v for v in siblings if v.box[3] <= box[1] + 2 and v.box[0] < box[2] and v.box[2] > box[0]
    ]
    if left:
        return max(left, key=lambda v: (v.box[2], -abs(v.box[1] - box[1])))
    return max(over, key=lambda v: v.box[3], default=None)


def share_right(design: Design, truth: Truth, shown: dict[str, Box]) -> float:
    return mean(verdicts(design, truth, shown).values())


def verdicts(design: Design, truth: Truth, shown: dict[str, Box]) -> dict[str, bool]:
    wanted = dict(zip(design.index, truth.boxes, strict=True))

    def is_right(view: View) -> bool:
        want, box = wanted[view.id], shown.get(view.id)
        if isinstance(want, str) or box is None:
            return want == "hidden" and box is None
        left, right = box[0] - want[0], box[2] - want[2]
        offs = abs(left), abs(right), abs(left + right) / 2
        if (min(offs) if view.kind == "text" else max(offs)) > max(24, 0.05 * truth.size[0]):
            return False
        other = neighbour(view, design)
        if not other or other.id not in shown or isinstance(theirs := wanted[other.id], str):
            return True
        return relation(box, shown[other.id]) == relation(want, theirs)

    return {view.id: is_right(view) for view in design.views if wanted[view.id] != "scrolled"}


def scores(page: Page, prior: type[Rules]) -> list[float]:
    shares = defaultdict(list)
    for record in harvest.load(data_folder() / "responsive" / "valid.jsonl.gz"):
        design = Design.from_dict(record.design)
        scene, typography = Scene(design), Typography(design)
        tree = drafted(scene, typography, Chooser(), prior=prior).tree
        page.set_content(html_of(Layout(design, scene, (), tree, typography), "benchmark"))
        for truth in record.truth:
            page.set_viewport_size({"width": truth.size[0], "height": truth.size[1]})
            shares[truth.size].append(share_right(design, truth, chromium.ask(page, SHOWN)))
    return [100 * mean(each) for each in shares.values()]


def main() -> None:
    with chromium.headless_page() as page:
        found = {"Self-attention": scores(page, Model), "Hand-written rules": scores(page, Rules)}
    rows = [[name, *(f"{s:.1f}" for s in (*each, mean(each)))] for name, each in found.items()]
    table("Views where the author put them, in per cent", ["", "375", "768", "1920", "Mean"], rows)


if __name__ == "__main__":
    main()
