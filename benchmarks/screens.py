"""The recorded screens, and how layouts are scored on them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from layout import Layout
from layout.training.screens import Screen, read_screens


def data_folder() -> Path:
    if "PBD_DATA" not in os.environ:
        sys.exit("Set PBD_DATA to the data folder. See docs/benchmarks.md.")
    return Path(os.environ["PBD_DATA"])


@cache
def screens(name: str) -> list[Screen]:
    return list(read_screens(data_folder() / "layout" / f"{name}.jsonl.gz"))


def right(layout: Layout, screen: Screen, tolerance: float = 0) -> NDArray[np.bool_]:
    """Which views have all four edges in place, as `[frame, view]`."""
    made = np.array([list(layout.boxes(*frame.size).values()) for frame in screen.frames])
    truth = np.array([frame.boxes for frame in screen.frames])
    return np.asarray(np.abs(made - truth).max(axis=2) <= tolerance)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row as soon as it is measured.

    It also replaces the table under `<!-- title -->` in the page that PBD_FIGURES names.
    """
    lines = [f"| {' | '.join(header)} |", f"|{' --- |' * len(header)}"]
    print("", title, "", *lines, sep="\n")
    for row in rows:
        lines.append(f"| {' | '.join(map(str, row))} |")
        print(lines[-1], flush=True)
    if name := os.environ.get("PBD_FIGURES"):
        page, mark = Path(name), f"<!-- {title} -->\n"
        old = re.compile(re.escape(mark) + r"(\|.*\n)*")
        text = old.sub(lambda _: mark + "\n".join(lines) + "\n", page.read_text("utf-8"))
        page.write_text(text, "utf-8")
