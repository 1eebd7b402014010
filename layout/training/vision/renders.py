"""Synthetic lines of text and corners of boxes, with their true attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from layout.read.image.boxes import Array
from layout.read.image.patches import CORNER, FAMILIES, INKED, OUTSIDE, distance, painted, strip
from layout.training.vision.fonts import FACES, font, phrase, pick
from layout.training.vision.widgets import vivid

Example = tuple[Array, ...]

_POOL = 20_000
_COMMON = [face for face in FACES if face.weight in (400, 700) and not face.italic]
_SIZES = [*range(9, 20), *range(11, 18), *range(12, 17), *range(20, 50, 3)]


def batches(
    render: Callable[[Generator], Example], size: int, chance: Generator
) -> Iterator[Example]:
    """Rendering costs more than training, so each example is used about three times."""
    pool: list[Example] = []
    while True:
        pool += [render(chance) for _ in range(size // 3 + 1)]
        del pool[:-_POOL]
        chosen = [pool[number] for number in chance.integers(len(pool), size=size)]
        yield tuple(np.stack(parts) for parts in zip(*chosen, strict=True))


def line(chance: Generator) -> Example:
    face, size = pick(chance, pick(chance, [FACES, _COMMON])), pick(chance, _SIZES)
    text = phrase(chance, 4)[:20]
    # Drawn small, letters are fitted to the px grid, as on Windows and Linux; drawn large, not.
    drawn = size if chance.random() < 0.4 else 48
    spacing = chance.uniform(0, 0.15) * drawn * (chance.random() < 0.15)
    picture: Array = np.zeros((2 * drawn, 2 * drawn * (len(text) + 1)), np.uint8)
    x, baseline = drawn / 3, int(1.3 * drawn)
    for letter in text:
        glyph, advance = _glyph(face.file, drawn, letter)
        place = picture[:, round(x) - drawn // 3 :][:, : glyph.shape[1]]
        np.maximum(place, glyph, out=place)
        x += advance + spacing
    scale = size / drawn * (chance.uniform(0.93, 1.07) if drawn != size else 1)
    stretch = chance.uniform(0.88, 1.1) if chance.random() < 0.25 else 1
    picture = picture[:, : round(x) + drawn // 3]
    if scale != 1 or stretch != 1:
        picture = cv2.resize(
            picture, None, fx=scale * stretch, fy=scale, interpolation=cv2.INTER_AREA
        )
    if chance.random() < 0.4:  # Subpixel smoothing blurs sideways, and rescaling both ways.
        down = pick(chance, [0.01, 0.01, 0.5])
        picture = cv2.GaussianBlur(picture, (3, 3), chance.uniform(0.3, 0.7), sigmaY=down)
    ink = (_compressed(picture, chance) / 255) ** chance.uniform(0.7, 1.35)
    ink = (ink / max(np.percentile(ink[ink > ink.max() / 3], 95), 0.1)).clip(0, 1)
    rows, columns = (np.flatnonzero(ink.max(axis) > INKED) for axis in (1, 0))
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    truth = [
        np.log(drawn * scale / len(ink)),
        (baseline * scale - rows[0]) / len(ink),
        (face.weight - 400) / 300,
        face.italic,
        list(FAMILIES).index(face.family),
    ]
    return strip(ink), np.array(len(ink), np.float32), np.array(truth, np.float32)


@cache
def _glyph(file: str, size: int, letter: str) -> tuple[Array, float]:
    picture, face = Image.new("L", (2 * size, 2 * size)), font(file, size)
    ImageDraw.Draw(picture).text((size // 3, int(1.3 * size)), letter, 255, face, "ls")
    return np.asarray(picture), face.getlength(letter)


def _compressed(pixels: Array, chance: Generator) -> Array:
    if chance.random() < 0.7:
        return pixels
    _, data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(55, 96))])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))


def _colour(chance: Generator) -> Array:
    grey = pick(chance, [255, 255, chance.uniform(228, 252), chance.uniform(10, 255)])
    colour = (
        vivid(chance) if chance.random() < 0.3 else grey + chance.normal(0, 2, 3) * (grey < 255)
    )
    return np.array(colour, np.float32).clip(0, 255)


def corner(chance: Generator) -> Example:
    """The top left corner of a box, a few px from where a detector would have put it."""

    def odds(share: float) -> bool:
        return bool(chance.random() < share)

    offset, on_grid = chance.normal(0, 2, 2).clip(-6, 6), odds(0.6)
    width = chance.uniform(22, 60) if odds(0.2) else 200.0
    height = chance.uniform(18, 56) if odds(0.75) else 200.0
    if on_grid:
        offset, width, height = offset.round(), round(width), round(height)
    radius = pick(
        chance, [0, chance.uniform(1, 7), chance.uniform(1, 7), chance.uniform(6, 30), 30]
    )
    radius = min(radius, width / 2, height / 2)
    border = pick(chance, [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4]) * (
        1 if on_grid else chance.uniform(0.6, 1.2)
    )
    behind = _colour(chance)
    fill = behind if odds(0.35 if border else 0.12) else _colour(chance)
    line_colour = _colour(chance) if odds(0.4) else fill * chance.uniform(0.65, 0.93)
    if min(np.abs(line_colour - each).max() for each in (fill, behind)) < 9:
        border = 0

    ys, xs = np.mgrid[:CORNER, :CORNER].astype(np.float32) + 0.5 - OUTSIDE
    xs, ys = xs - offset[0], ys - offset[1]
    ground = np.broadcast_to(behind, (CORNER, CORNER, 3))
    if odds(0.12):  # A photograph or a gradient.
        blotches = chance.normal(0, 25, (*chance.integers(2, 9, 2), 3))
        ground = ground + cv2.resize(blotches, (CORNER, CORNER))
    blur = chance.uniform(2, 20) if odds(0.3) and behind.mean() > 90 else 0
    if blur:
        drop = chance.uniform(-0.3, 0.4) * blur
        gap = distance(xs, ys + drop, width, height, radius)
        ground = (
            ground
            * (1 - chance.uniform(0.1, 0.45) / (1 + np.exp((3.4 * gap / blur).clip(-30, 30))))[
                ..., None
            ]
        )
    if odds(0.35):  # A neighbour.
        side = pick(chance, [xs, ys])
        ground = np.where((side < -chance.integers(3, 14))[..., None], _colour(chance), ground)
    shading = ys[..., None] * chance.normal(0, 0.6) * (odds(0.12) and fill is not behind)
    gap = distance(xs, ys, width, height, radius)
    pixels = painted(gap, border, ground, line_colour, fill + shading)
    pixels = _lettered(pixels, xs, ys, height, chance)

    seen = border > 0 or blur > 0 or np.abs(fill - behind).max() > 3
    truth = [*offset, radius, border, blur, seen, blur > 0]
    return _compressed(pixels.clip(0, 255).astype(np.uint8), chance), np.array(truth, np.float32)


def _lettered(pixels: Array, xs: Array, ys: Array, height: float, chance: Generator) -> Array:
    """With a caption inside the box, and perhaps a label over it."""
    size = int(chance.integers(11, 18))
    starts = [
        (chance.uniform(6, 30), min(height, 50) / 2 - size),
        (0, -1.3 * size - chance.uniform(5, 12)),
    ]
    for x, y in starts[: pick(chance, [0, 1, 1, 1, 2])]:
        letters = [_glyph(FACES[0].file, size, letter) for letter in phrase(chance, 2, 2)[:4]]
        row = np.hstack([glyph[:, size // 3 :][:, : round(advance)] for glyph, advance in letters])
        shift = np.array([[1, 0, x - xs[0, 0]], [0, 1, y - ys[0, 0]]], dtype=float)
        ink = cv2.warpAffine(row, shift, (CORNER, CORNER))[..., None] / 255
        pixels = pixels * (1 - ink) + _colour(chance) * ink
    return pixels
