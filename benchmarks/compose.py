"""Compose output, compiled by `kotlinc` and run on the tests' model of Compose.

`python -m benchmarks.compose` does this for the Figma and Sketch files and the screen dumps.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import layout
from benchmarks import kotlin
from benchmarks.golden import share
from benchmarks.kotlin import Job, Tags, kotlinc
from benchmarks.screens import data_folder, table
from layout import Layout, Size
from layout.read import frame_names
from layout.synthesis.flow.lowering import lowered
from layout.tree.nodes import Node, parents

_FRAMES_OF_A_FILE = 2


class Run(NamedTuple):
    layout: Layout
    size: Size
    boxes: dict[str, list[float]]
    """In dp."""
    texts: list[str]

    def errors(self) -> dict[str, float]:
        """For each view, the dp by which its worst edge is off the solver's."""
        density = self.layout.design.density
        return {
            view: max(abs(a / density - b) for a, b in zip(box, self.boxes[view], strict=True))
            for view, box in self.layout.boxes(*self.size).items()
            if view not in self.layout.hidden(*self.size)
        }


def run(layouts: Sequence[Layout], folder: Path, compiler: Path) -> list[Run]:
    """Each layout at its design's size, and then on each of its devices."""
    jobs, cases = [], []
    for number, each in enumerate(layouts):
        file = folder / f"src/main/kotlin/page{number}.kt"
        layout.save(each, file, "compose")
        density, paths = each.design.density, _paths(each)
        for size in dict.fromkeys([each.design.size, *(device.size for device in each.devices)]):
            given = {paths[view]: sides for view, sides in _text_sizes(each, size)}
            entry = kotlin.preview("", file, f"Page{number}Screen")
            jobs.append(Job(entry, (size[0] / density, size[1] / density), given))
            cases.append((each, size, paths))
    results = kotlin.run(folder, jobs, lambda *_: (1, 1), compiler)
    return [
        Run(each, size, {v: r.boxes[p][0] for v, p in paths.items() if p in r.boxes}, r.said)
        for (each, size, paths), r in zip(cases, results, strict=True)
    ]


def _paths(made: Layout) -> dict[str, Tags]:
    tree, views = lowered(made).tree, made.design.views
    paths: dict[Node, Tags] = {tree: ()}
    for node, parent in parents(tree).items():
        paths[node] = paths[parent] + (() if node.view is None else (views[node.view].id,))
    return {views[node.view].id: path for node, path in paths.items() if node.view is not None}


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
    rows = []
    for name, drawn in (("At the design's size", True), ("On the default devices", False)):
        own = (each for each in runs if (each.size == each.layout.design.size) == drawn)
        rows.append([name, share([error <= 2 for each in own for error in each.errors().values()])])
    table(f"{len(layouts)} screens, which all compile", ["Where", "Views within 2 dp"], rows)


if __name__ == "__main__":
    main()
