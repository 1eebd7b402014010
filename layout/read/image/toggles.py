"""Check boxes, radio buttons and switches: whether a mark really is one, and its state."""

from __future__ import annotations

from typing import Literal, NamedTuple

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import ink
from layout.read.image.boxes import Array
from layout.read.image.plates import commonest, hex_of

_SIDE = 24


class Toggle(NamedTuple):
    sort: Literal["checkbox", "radio", "switch"]
    on: bool
    colour: str
    """Of its paint: what tells it from the background."""


def choice(pixels: Array, box: Box) -> Toggle | None:
    """For the tight box of a mark. None for an icon: it is no empty or ticked square or ring."""
    crop = ink.around(pixels, box, 0)[0]
    contrast = np.abs(crop - np.median(ink.rim(ink.around(pixels, box, 2)[0]), axis=0)).max(2)
    firm = np.percentile(contrast, 95)
    if firm < 12 or max(contrast.shape) > 1.25 * min(contrast.shape):
        return None
    colour = hex_of(commonest(crop[contrast >= 0.8 * firm]))
    marked = cv2.resize((contrast / firm).astype(np.float32), (_SIDE, _SIDE)) > 0.35
    ys, xs = np.abs(np.mgrid[:_SIDE, :_SIDE] + 0.5 - _SIDE / 2) / (_SIDE / 2)
    radii, depths = np.hypot(xs, ys), np.maximum(xs, ys)
    is_round = not marked[radii > 1.15].any()
    edge = (radii if is_round else depths) > 0.72
    # The outline is closed if each half of each side is met from outside.
    outline = marked & edge
    halves = (
        outline[: _SIDE // 2],
        outline[_SIDE // 2 :],
        outline.T[: _SIDE // 2],
        outline.T[_SIDE // 2 :],
    )
    if min(half.any(0)[4:-4].mean() for half in halves) < 0.85:
        return None
    middle = (radii if is_round else depths) < 0.62
    if marked[middle].mean() < 0.04:
        return Toggle("radio" if is_round else "checkbox", False, colour)
    if is_round:
        rings = [marked[np.abs(radii - each) < 0.05].mean() for each in np.arange(0.1, 0.9, 0.1)]
        concentric = np.mean([min(each, 1 - each) for each in rings]) < 0.12 and min(rings) < 0.4
        return Toggle("radio", True, colour) if concentric else None
    inner = depths < 0.7
    tick = inner & (marked != (marked[inner].mean() > 0.5))
    return Toggle("checkbox", True, colour) if _is_tick(tick) else None


def _is_tick(stroke: Array) -> bool:
    """It is lowest left of its middle, and highest at its right end."""
    ys, xs = np.nonzero(stroke)
    if len(np.unique(xs)) < 7:
        return False
    columns = np.unique(xs)
    levels = np.array([ys[xs == x].mean() for x in columns])
    lowest = levels.argmax() / len(columns)
    return bool(
        0.1 < lowest < 0.55 and levels[-2] < levels.max() - 4 and len(xs) < 7 * len(columns)
    )


def switch(pixels: Array, box: Box) -> Toggle | None:
    """It is on if its thumb, a disc, is at the right end. None if neither end has one."""
    crop = ink.around(pixels, box, 0)[0]
    width = round(_SIDE * crop.shape[1] / len(crop))
    if not 1.25 * _SIDE < width < 3 * _SIDE:
        return None
    small = cv2.resize(crop, (width, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    left, right = _disc(small), _disc(small[:, ::-1])
    if max(left, right) < 4:
        return None
    ground = np.median(ink.rim(ink.around(pixels, box, 2)[0]), axis=0)
    ends = [
        commonest(crop[len(crop) // 3 : -len(crop) // 3, part])
        for part in np.array_split(np.arange(crop.shape[1]), 2)
    ]
    colour = max(ends, key=lambda end: 2 * np.ptp(end) + np.abs(end - ground).max())
    return Toggle("switch", right > left, hex_of(colour))


def _disc(switch: Array) -> float:
    """How clearly a disc at the left end shows its edge, on the side where the track goes on."""
    angles = np.radians(np.linspace(-75, 75, 11))
    best = 0.0
    for radius in np.arange(0.2, 0.55, 0.03) * _SIDE:
        for centre in (0.45 * _SIDE, 0.5 * _SIDE, 0.57 * _SIDE):
            inner, outer = (
                switch[
                    (_SIDE / 2 + reach * np.sin(angles)).astype(int).clip(0, _SIDE - 1),
                    (centre + reach * np.cos(angles)).astype(int),
                ]
                for reach in (radius - 1.5, radius + 1.5)
            )
            best = max(best, float(np.percentile(np.abs(inner - outer).max(1), 15)))
    return best
