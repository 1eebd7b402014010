"""The recorded screens, and how layouts are scored on them."""

from __future__ import annotations

import os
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
    """Print Markdown, a row as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
