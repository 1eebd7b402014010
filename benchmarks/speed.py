"""Time and memory, from one call to a whole command."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import layout
from benchmarks import single_formula
from benchmarks.screens import screens, table
from layout import Design, View
from pbd import LayoutSession


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(times: list[float]) -> list[object]:
    return [len(times), *(f"{1000 * each:.0f} ms" for each in np.percentile(times, [50, 95, 100]))]


def rico(fewest: int, maximum: int) -> list[Design]:
    return [s.design for s in screens("rico-train") if fewest <= len(s.design.views) <= maximum]


def stacked(count: int) -> Design:
    """Real screens one below another, as a long page of exactly `count` views."""
    views: list[View] = []
    whole = [d for d in rico(20, 60) if all(v.box[1] >= 0 and v.box[3] <= 640 for v in d.views)]
    for page, design in enumerate(whole):
        for view in design.views:
            left, top, right, bottom = view.box
            views.append(
                View(f"p{page}_{view.id}", (left, top + 640 * page, right, bottom + 640 * page))
            )
        if len(views) >= count:
            return Design((360, 640 * (page + 1)), tuple(views[:count]))
    raise ValueError(f"the data has fewer than {count} views")


def fix_and_suggest(design: Design) -> float:
    """Move a small view to the other side of the tablet, and await all that follows."""
    session = LayoutSession(design)
    view = min(design.views, key=lambda view: abs(view.box[2] - view.box[0] - 48))
    now, growth = session.layout.boxes(800, 1280)[view.id], 800 - design.size[0]
    shift = growth if now[0] == view.box[0] else 0
    box = view.box[0] + shift, now[1], view.box[2] + shift, now[3]

    def work() -> object:
        session.fix(view.id, size=(800, 1280), box=box)
        return session.suggestions, session.layout.boxes(800, 1280)

    return seconds(work)


def _calls() -> Iterator[list[object]]:
    layout.synthesize(rico(10, 30)[0])
    valid = [s.design for name in ("dsplus-valid", "constraintlayout-valid") for s in screens(name)]
    groups = {
        "Synthesis, both valid files (up to 30 views)": valid,
        "Synthesis, dsplus-valid alone": [s.design for s in screens("dsplus-valid")],
        "Synthesis, rico-train, 25-30 views": rico(25, 30),
        "Synthesis, rico-train, 150-250 views": rico(150, 250),
    }
    for label, designs in groups.items():
        yield [label, *spread([seconds(partial(layout.synthesize, d)) for d in designs])]
    yield [
        "Fix to layout and suggestion, 45-55 views",
        *spread(list(map(fix_and_suggest, rico(45, 55)))),
    ]


def _baseline() -> Iterator[list[object]]:
    chosen = [s for s in screens("dsplus-valid") if 12 <= len(s.design.views) <= 16]
    cases = [(s.design, [frame.size for frame in s.frames]) for s in chosen[::5]]
    methods: dict[str, Callable[[Design, list[layout.Size]], tuple[bool, float]]] = {
        "Single formula": partial(single_formula.synthesize, guided=False),
        "Single formula, guided": partial(single_formula.synthesize, guided=True),
        "pbd": lambda *case: (True, seconds(partial(layout.synthesize, *case))),
    }
    for label, method in methods.items():
        runs = [method(*case) for case in cases]
        times = [took for _, took in runs]
        solved = f"{sum(found for found, _ in runs)} of {len(runs)}"
        yield [
            label,
            solved,
            f"{1000 * np.median(times):.0f} ms",
            f"{1000 * np.mean(times):.0f} ms",
        ]


def _process(*arguments: str) -> list[str]:
    """The median wall time of five runs of Python, and the peak memory."""
    times, peak = [], 0
    # A fresh, small parent, since a child's peak memory starts from its parent's.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    for _ in range(5):
        command = [sys.executable, "-c", measure, sys.executable, *arguments]
        took, kilobytes = subprocess.check_output(command, env=environment).split()
        times.append(float(took))
        peak = max(peak, int(kilobytes))
    return [f"{np.median(times):.2f} s", f"{peak / 1024:.0f} MB"]


def _commands(folder: Path) -> Iterator[list[str]]:
    yield ["Python doing nothing", *_process("-c", "pass")]
    yield ["`pbd --help`", *_process("-m", "tui", "--help")]
    for design in (rico(30, 30)[0], stacked(1000)):
        (folder / "in.json").write_text(json.dumps(design.to_dict()))
        command = "layout", "synth", str(folder / "in.json"), "-o", str(folder / "out.xml")
        yield [f"`pbd layout synth`, {len(design.views):,} views", *_process("-m", "tui", *command)]


def _growth() -> Iterator[list[object]]:
    for count in (20, 100, 200, 1000, 2000):
        design = stacked(count)
        took = min(seconds(partial(layout.synthesize, design)) for _ in range(3))
        yield [
            count,
            f"{1000 * took:.0f} ms",
            "yes" if layout.synthesize(design).budget_exhausted else "no",
        ]


def main() -> None:
    table("Warm calls, default devices", ["Call", "Screens", "Median", "95%", "Worst"], _calls())
    table("Growth", ["Views", "Synthesis", "Out of budget"], _growth())
    with tempfile.TemporaryDirectory() as folder:
        table("Whole commands", ["Command", "Time", "Peak memory"], _commands(Path(folder)))
    table("dsplus-valid, 12-16 views", ["Encoding", "Solved", "Median", "Mean"], _baseline())


if __name__ == "__main__":
    main()
