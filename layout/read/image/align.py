"""Turning near-alignments into alignments."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from layout.base.geometry import Axis, Box, snap, with_span
from layout.read.image.boxes import Array


def clusters(values: Array, tolerance: float) -> list[Array]:
    """The positions of values that belong together. No cluster is wider than the tolerance."""
    order = np.argsort(values, kind="stable")
    waiting, found = [order] if len(order) else [], []
    while waiting:
        members = waiting.pop()
        if values[members[-1]] - values[members[0]] <= tolerance:
            found.append(members)
        else:
            waiting += np.split(members, [np.diff(values[members]).argmax() + 1])[::-1]
    return found


def aligned(
    boxes: Sequence[Box], exact: Sequence[bool], container: Box, tolerance: float
) -> list[Box]:
    """Move each box that isn't `exact` onto the line that most of its siblings nearly share.

    A line is a start, a centre or an end, and the container's centre is one too.
    """
    result = list(boxes)
    for axis in Axis:
        spans = np.array([box[axis::2] for box in (*boxes, container)], dtype=float)
        shifts = _shifts(spans, np.array([*exact, True]), tolerance)
        for number, box in enumerate(result):
            if not exact[number]:
                # Half a px is taken up by the size, so that centres coincide exactly.
                start = int(np.floor(box[axis] + shifts[number]))
                end = snap(box[axis + 2] + shifts[number])
                result[number] = with_span(box, axis, (start, end))
    return result


def _shifts(spans: Array, fixed: Array, tolerance: float) -> Array:
    """The lines with the most support choose first, and a span moves only once."""
    lines = [
        (liking * (1 + 2 * fixed[members]).sum(), values, members)
        for values, liking in ((spans[:, 0], 1.0), (spans.mean(1), 1.1), (spans[:, 1], 0.9))
        for members in clusters(values, 1.5 * tolerance)
    ]
    shifts, fixed = np.zeros(len(spans)), fixed.copy()
    for _, values, members in sorted(lines, key=lambda line: -line[0]):
        now = values[members] + shifts[members]
        line = np.sort(now[fixed[members]] if fixed[members].any() else now)
        gaps = line[len(line) // 2] - now
        near = np.abs(gaps) <= tolerance
        if near.sum() > 1:
            shifts[members] += gaps * (near & ~fixed[members])
            fixed[members[near]] = True
    return shifts
