"""Screens whose true boxes are known at several sizes. The format is in docs/training.md."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from layout.base.errors import InputError, blaming
from layout.base.geometry import Axis, Box, Size
from layout.design import Design, View
from layout.design.widgets import kind_of


@dataclass(frozen=True)
class TrueFrame:
    size: Size
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Screen:
    design: Design
    frames: tuple[TrueFrame, ...]
    """The truth at other sizes, with boxes in the order of the design's views."""
    record: dict[str, Any]
    """The line as it was read, which may also hold the author's constraints."""

    def growth(self, axis: Axis) -> NDArray[np.float64]:
        """How much larger than the design each frame is."""
        return np.array([f.size[axis] - self.design.size[axis] for f in self.frames], dtype=float)

    def movement(self, axis: Axis) -> NDArray[np.float64]:
        """How far each edge is from its place in the design, as `[view, edge, frame]`."""
        drawn = np.array([view.box for view in self.design.views], dtype=float)
        moved = np.array([frame.boxes for frame in self.frames], dtype=float) - drawn
        return np.transpose(moved[:, :, [axis, axis + 2]], (1, 2, 0))

    def responses(self) -> NDArray[np.float64]:
        """Least-squares responses as `[view, axis, edge]`; NaN on an axis that never grows."""
        with np.errstate(invalid="ignore"):
            slopes = [self.movement(a) @ self.growth(a) / np.sum(self.growth(a) ** 2) for a in Axis]
        return np.stack(slopes, axis=1)


def read_screens(path: Path) -> Iterator[Screen]:
    """Read JSON lines, gzipped or not. Screens with nothing to learn from are passed over."""
    opener = gzip.open if path.suffix == ".gz" else open
    with blaming(path), opener(path, "rb") as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                screen = _screen(json.loads(line))
            except (ValueError, LookupError, TypeError) as error:
                cause = f"the key {error} is missing" if isinstance(error, KeyError) else error
                raise InputError(
                    f"line {number} is not a screen ({cause}). See docs/training.md for the format."
                ) from None
            if screen.frames and screen.design.views:
                yield screen


def _screen(record: dict[str, Any]) -> Screen:
    drawn, *others = (_frame(frame) for frame in record["frames"] if not frame.get("unstable"))
    if any(len(frame.boxes) != len(drawn.boxes) for frame in others):
        raise ValueError("its frames differ in their number of boxes")
    blank = [None] * len(drawn.boxes)
    kinds, texts, baselines = (record.get(key, blank) for key in ("kinds", "texts", "baselines"))
    views = tuple(
        View(f"v{index}", box, kind and kind_of(kind), text, baseline=baseline)
        for index, (box, kind, text, baseline) in enumerate(
            zip(drawn.boxes, kinds, texts, baselines, strict=True)
        )
    )
    return Screen(Design(drawn.size, views, record.get("density", 1)), tuple(others), record)


def _frame(frame: dict[str, Any]) -> TrueFrame:
    """The frame with its root moved to the origin."""
    x, y, right, bottom = frame.get("root") or (0, 0, *frame["size"])
    boxes = tuple((a - x, b - y, c - x, d - y) for a, b, c, d in frame["boxes"])
    return TrueFrame((right - x, bottom - y), boxes)
