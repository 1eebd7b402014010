"""The size, weight, family, spacing and alignment of a block of text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layout import trained
from layout.base.geometry import Box, snap
from layout.design.style import Style
from layout.read.image.boxes import Array
from layout.read.image.ink import Ink
from layout.read.image.patches import FAMILIES, strip
from layout.read.image.plates import hex_of
from layout.tree.text import advance

_LINE = 1.2
_MIDDLE = 0.35
"""How far the baseline is below the middle of a line, in ems."""
_BEARING = 0.05
_SPARE = 0.05
_WIDTHS = {
    "Inter": 1.08,
    "Open Sans": 1.07,
    "Verdana": 1.15,
    "Times New Roman": 0.92,
    "Courier New": 1.34,
}
"""Of running text, as a multiple of Helvetica's. The other families are close to 1."""


class Type(NamedTuple):
    box: Box
    """Of its lines, which are higher than its ink."""
    baseline: int
    style: Style


def measure(blocks: Sequence[Ink], density: float) -> list[Type]:
    """A screen's texts are read together, since they mostly share a family and a few sizes."""
    lines = [line for block in blocks for line in block.lines]
    if not lines:
        return []
    heights = np.array([len(line.coverage) for line in lines], dtype=np.float32)
    strips = np.stack([strip(line.coverage) for line in lines])
    batches = (
        {"strips": strips[at : at + 64], "heights": heights[at : at + 64]}
        for at in range(0, len(lines), 64)
    )
    answers = np.concatenate([trained.run("type.onnx", batch, large=True)[0] for batch in batches])
    sizes = np.exp(answers[:, 0]) * heights
    baselines = np.array([line.box[1] for line in lines]) + answers[:, 1] * heights
    # A longer line has more letters to judge by.
    trust = np.minimum([line.coverage.shape[1] for line in lines] / heights, 8)
    chances = np.exp(answers[:, 4:] - answers[:, 4:].max(1, keepdims=True))
    chances *= [1 if generic == "sans-serif" else 0.15 for generic in FAMILIES.values()]
    chances /= chances.sum(1, keepdims=True)
    shared = trust @ chances / trust.sum()

    types, start = [], 0
    for block in blocks:
        own = slice(start, start := start + len(block.lines))
        weights = trust[own] / trust[own].sum()
        size = float(weights @ sizes[own])
        alike = trust * np.exp(-(((sizes - size) / (0.035 * size)) ** 2) / 2) + 1e-9
        size = max(snap(float(alike @ sizes / alike.sum()) / density), 4) * density
        family = list(FAMILIES)[int(((weights @ chances[own]) * (shared + 0.003) ** 1.5).argmax())]
        pitch = float(np.median(np.diff(baselines[own]))) if len(weights) > 1 else _LINE * size
        style = {
            "color": hex_of(block.colour),
            "font_family": f"{family}, {FAMILIES[family]}",
            "font_size": size,
            "font_weight": _weight(400 + 300 * float(weights @ answers[own, 2])),
            "italic": bool(weights @ answers[own, 3] > 0),
            "line_height": max(snap(pitch), 1),
            "decoration": "underline" if block.underlined else None,
            "text_align": _alignment(block, size),
        }
        types.append(_placed(block, baselines[own], Style.model_validate(style)))
    return types


def fitted(style: Style, block: Ink, said: Sequence[str], density: float) -> Style:
    """Smaller, if the family that stands in for a narrower one would break the lines elsewhere."""
    size, family = style.font_size or 0, (style.font_family or "").partition(",")[0]
    ems = max(advance(line, 1, style) for line in said) * _WIDTHS.get(family, 1)
    room = (block.box[2] - block.box[0]) * (1 + _SPARE)
    if len(said) < 2 or ems * size <= room:
        return style
    return style.but(font_size=max(room / ems, 0.75 * size) / density // 0.5 * 0.5 * density)


def _weight(measured: float) -> int:
    """Regular and bold are far commoner than the weights beside them."""
    limits = {300: 335, 400: 470, 500: 560, 600: 635, 700: 810}
    return next((weight for weight, limit in limits.items() if measured < limit), 900)


def _alignment(block: Ink, size: float) -> str | None:
    if len(block.lines) < 2:
        return None
    left, _, right, _ = np.array([line.box for line in block.lines]).T
    spreads = {
        "start": np.ptp(left) - size / 5,
        "center": np.ptp(left + right) / 2,
        "end": np.ptp(right),
    }
    return min(spreads, key=spreads.__getitem__)


def _placed(block: Ink, baselines: Array, style: Style) -> Type:
    size, pitch = style.font_size or 0, style.line_height or 0
    top = snap(baselines[0] - _MIDDLE * size - pitch / 2)
    left, right = snap(block.box[0] - _BEARING * size), snap(block.box[2] + _BEARING * size)
    if len(baselines) > 1:  # In a font that runs a little wider, it must still break as it did.
        spare = _SPARE * (right - left)
        before = {"center": 0.5, "end": 1}.get(style.text_align or "", 0)
        left, right = snap(left - spare * before), snap(right + spare * (1 - before))
    box = left, top, right, top + snap(pitch * len(baselines))
    return Type(box, snap(baselines[0]) - top, style)
