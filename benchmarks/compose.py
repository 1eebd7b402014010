"""Compose output, compiled by `kotlinc` and run on the tests' model of Compose.

`python -m benchmarks.compose` does this for the Figma and Sketch files and the screen dumps.
"""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree

import layout
import traces
from benchmarks import kotlin
from benchmarks.golden import share
from benchmarks.kotlin import Job, Tags, kotlinc
from benchmarks.screens import data_folder, table
from layout import Layout, Size
from layout.android.read.attributes import unescaped
from layout.design import deep_nesting
from layout.read import frame_names
from layout.tree.nodes import parents
from layout.write.compose.screen import Screen
from layout.write.resources import Resources

_FRAMES_OF_A_FILE = 2


class Run(NamedTuple):
    layout: Layout
    size: Size
    boxes: dict[str, list[float] | None]
    """In dp, of the views that have a composable of their own. None for one that was not placed."""
    texts: list[str]
    failure: str

    def errors(self) -> dict[str, float]:
        """For each view, the dp by which its worst edge is off the solver's."""
        density, solved = self.layout.design.density, self.layout.boxes(*self.size)
        return {
            view: max(abs(a / density - b) for a, b in zip(solved[view], box, strict=True))
            if box
            else math.inf
            for view, box in self.boxes.items()
        }


def run(layouts: Sequence[Layout], folder: Path, compiler: Path) -> list[Run]:
    """Each layout's preview at its design's size, and then on each of its devices."""
    jobs, cases = [], []
    for number, each in enumerate(layouts):
        file = folder / f"src/main/kotlin/page{number}/Page{number}.kt"
        layout.save(each, file, "compose")
        density, paths = each.design.density, _paths(each)
        for size in dict.fromkeys([each.design.size, *(device.size for device in each.devices)]):
            shown = {view: path for view, path in paths.items() if view not in each.hidden(*size)}
            given = {shown[view]: sides for view, sides in _text_sizes(each, size) if view in shown}
            entry = kotlin.preview(f"page{number}", file, f"Page{number}Screen")
            jobs.append(Job(entry, (size[0] / density, size[1] / density), given))
            cases.append((each, size, shown))
    strings = {
        str(entry.get("name")): unescaped(entry.text or "")
        for file in folder.glob("src/main/res/values/*.xml")
        for entry in etree.parse(file).iter("string")
    }
    results = kotlin.run(
        folder, jobs, lambda _, kind, name: strings[name] if kind == "string" else (1, 1), compiler
    )
    runs = []
    for (each, size, paths), result in zip(cases, results, strict=True):
        waiting = {path: iter(boxes) for path, boxes in result.boxes.items()}
        boxes = {view: next(waiting.get(path, iter(())), None) for view, path in paths.items()}
        runs.append(Run(each, size, boxes, result.said, result.failure))
    return runs


def _paths(made: Layout) -> dict[str, Tags]:
    """In reading order. The parts of a component have the tags of its first instance's."""
    with deep_nesting():
        screen = Screen(made, "Page", Resources(Path(), "page"))
    tree, views, tags = screen.layout.tree, made.design.views, screen.tags
    above, paths = parents(tree), {tree: Tags()}
    for node in list(tree.walk())[1:]:
        paths[node] = paths[above[node]] + ((tags[node.view],) if node.view in tags else ())
    return {views[node.view].id: path for node, path in paths.items() if node.view in tags}


def _text_sizes(made: Layout, size: Size) -> Iterator[tuple[str, tuple[float, float]]]:
    """The model has only Roboto, so a text is as large as the solver has it."""
    density, boxes = made.design.density, made.boxes(*size)
    for view in made.design.views:
        left, top, right, bottom = boxes[view.id]
        width = right - left if made.design.flows else min(right - left, view.box[2] - view.box[0])
        yield view.id, (width / density, (bottom - top) / density)


def designs() -> Iterator[layout.Design]:
    folder = data_folder() / "designs"
    for pattern in ("uiautomator/*/*.xml", "figma/**/*.json", "sketch/*.sketch"):
        for file in sorted(folder.glob(pattern)):
            frames: Sequence[str | None] = frame_names(file)[:_FRAMES_OF_A_FILE] or [None]
            yield from (layout.load(file, frame=frame) for frame in frames)


def main() -> None:
    if not (compiler := kotlinc()):
        raise SystemExit("Put kotlinc on the PATH, or name it in KOTLINC.")
    layouts = list(map(layout.synthesize, designs()))
    with tempfile.TemporaryDirectory() as folder:
        runs = run(layouts, Path(folder), compiler)
        misplaced = kotlin.misplaced_calls(Path(folder), compiler)
        trailhead = layout.synthesize(
            layout.load(Path(traces.__file__).with_name("trailhead.json"))
        )
        lines = layout.save(trailhead, Path(folder, "Trailhead.kt"))[0].read_text().count("\n")
    rows = [
        [
            "Screens that compile and run on every device",
            share([not any(r.failure for r in runs if r.layout is each) for each in layouts]),
        ]
    ]
    rows.append(["Errors from Compose's compiler plugin", str(len(misplaced))])
    for name, drawn in (("at the design's size", True), ("on the default devices", False)):
        own = (each for each in runs if (each.size == each.layout.design.size) == drawn)
        errors = [error for each in own for error in each.errors().values()]
        rows.append([f"Views within 2 dp of the solver, {name}", share([e <= 2 for e in errors])])
    rows.append(["Lines for `trailhead.json`, with imports, theme and preview", str(lines)])
    table("Compose from designs", ["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
