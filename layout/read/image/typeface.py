"""The size, weight, family, spacing and alignment of a block of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from layout import trained
from layout.base.geometry import Box, snap
from layout.design.style import Style
from layout.read.image.boxes import Array
from layout.read.image.ink import Ink, InkLine
from layout.read.image.patches import FAMILIES, strip
from layout.read.image.plates import hex_of
from layout.tree.text import advance

LINE = 1.2
_MIDDLE = 0.35
"""How far the baseline is below the middle of a line, in ems."""
_BEARING = 0.05
_SPARE = 0.05
_LIKELY = np.array([1 if generic == "sans-serif" else 0.15 for generic in FAMILIES.values()])
_MAX_FAMILIES = 3
_SWITCH = 12
"""The evidence that sets a text in another family than the screen's main one."""
_WIDTHS = {
    "Inter": 1.08,
    "Open Sans": 1.07,
    "Verdana": 1.15,
    "Times New Roman": 0.92,
    "Courier New": 1.34,
}
"""Of running text, as a multiple of Helvetica's. The other families are close to 1."""


class Type(NamedTuple):
    baselines: Array
    style: Style


class Look(NamedTuple):
    """What the model makes of one line."""

    size: float
    baseline: float
    weight: float
    slant: float
    families: Array
    """The chance of each."""
    trust: float
    """A longer line has more letters to judge by."""


def looks(lines: Sequence[InkLine]) -> list[Look]:
    found = []
    for at in range(0, len(lines), 64):
        batch = lines[at : at + 64]
        heights = np.array([len(line.coverage) for line in batch], dtype=np.float32)
        given = {"strips": np.stack([strip(line.coverage) for line in batch]), "heights": heights}
        for line, answer in zip(batch, trained.run("type.onnx", given, large=True)[0], strict=True):
            height, width = line.coverage.shape
            size, baseline, weight, slant = answer[:4].tolist()
            chances = np.exp(answer[4:] - answer[4:].max()) * _LIKELY
            size, baseline = np.exp(size) * height, line.box[1] + baseline * height
            trust = min(width / height, 8)
            found.append(
                Look(size, baseline, 400 + 300 * weight, slant, chances / chances.sum(), trust)
            )
    return found


def measure(
    blocks: Sequence[Ink], density: float, known: Mapping[Box, Look] | None = None
) -> list[Type]:
    """A screen's texts are read together, since they mostly share a family and a few sizes."""
    lines = [line for block in blocks for line in block.lines]
    if not lines:
        return []
    seen = [known[line.box] for line in lines] if known else looks(lines)
    sizes, baselines, heavy, slants, chances, trust = map(np.array, zip(*seen, strict=True))
    ends = np.cumsum([len(block.lines) for block in blocks])
    spans = [slice(end - len(block.lines), end) for block, end in zip(blocks, ends, strict=True)]
    families = _families(np.array([trust[own] @ np.log(chances[own] + 1e-3) for own in spans]))

    types = []
    for block, own, family in zip(blocks, spans, families, strict=True):
        weights = trust[own] / trust[own].sum()
        size = float(weights @ sizes[own])
        alike = trust * np.exp(-(((sizes - size) / (0.035 * size)) ** 2) / 2) + 1e-9
        size = max(snap(float(alike @ sizes / alike.sum()) / density), 4) * density
        pitch = float(np.median(np.diff(baselines[own]))) if len(weights) > 1 else LINE * size
        style = {
            "color": hex_of(block.colour),
            "font_family": f"{family}, {FAMILIES[family]}",
            "font_size": size,
            "font_weight": _weight(float(weights @ heavy[own])),
            "italic": bool(weights @ slants[own] > 0),
            "line_height": max(snap(pitch), 1),
            "decoration": "underline" if block.underlined else None,
            "text_align": _alignment(block, size),
        }
        types.append(Type(baselines[own], Style.model_validate(style)))
    return types


def _families(evidence: Array) -> list[str]:
    """One family for each generic sort that is clearly there, from `[text, family]` log chances."""
    names, generics = np.array(list(FAMILIES)), np.array(list(FAMILIES.values()))
    chosen = [int(evidence.sum(0).argmax())]
    while len(chosen) < _MAX_FAMILIES:
        better = (evidence - evidence[:, chosen].max(1, keepdims=True) - _SWITCH).clip(0).sum(0)
        better[np.isin(generics, generics[chosen])] = 0
        if better.max() < _SWITCH:
            break
        chosen.append(int(better.argmax()))
    gains = evidence[:, chosen] - _SWITCH * (np.arange(len(chosen)) > 0)
    return [str(names[chosen[each]]) for each in gains.argmax(1)]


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


def placed(block: Ink, baselines: Array, style: Style) -> Box:
    """The box of its lines, which are higher than its ink."""
    size, pitch = style.font_size or 0, style.line_height or 0
    top = snap(baselines[0] - _MIDDLE * size - pitch / 2)
    left, right = snap(block.box[0] - _BEARING * size), snap(block.box[2] + _BEARING * size)
    if len(baselines) > 1:  # In a font that runs a little wider, it must still break as it did.
        spare = _SPARE * (right - left)
        before = {"center": 0.5, "end": 1}.get(style.text_align or "", 0)
        left, right = snap(left - spare * before), snap(right + spare * (1 - before))
    return left, top, right, top + snap(pitch * len(baselines))
