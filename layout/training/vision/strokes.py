"""Pen strokes as clouds of points, so that they can be bent and scaled at one pen width."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from layout.read.image.boxes import Array
from layout.training.vision.fonts import font

UNIT = 20
"""The height of a capital letter. Points are about 1 apart."""


@dataclass
class Figure:
    points: Array = field(default_factory=lambda: np.zeros((0, 2)))
    parts: list[tuple[str, Array]] = field(default_factory=list)
    """The labelled components, each with its own points."""

    def __add__(self, other: Figure) -> Figure:
        return Figure(np.concatenate([self.points, other.points]), self.parts + other.parts)

    @property
    def size(self) -> Array:
        return np.asarray(np.ptp(self.points, axis=0))

    def at(self, left: float, top: float) -> Figure:
        shift = np.array([left, top]) - self.points.min(0)
        return Figure(self.points + shift, [(label, own + shift) for label, own in self.parts])

    def centred(self, x: float, y: float) -> Figure:
        return self.at(x - self.size[0] / 2, y - self.size[1] / 2)

    def named(self, label: str) -> Figure:
        outline = cv2.convexHull(self.points.astype(np.float32))[:, 0]
        return Figure(self.points, [(label, outline)])


def skeleton(ink: Array) -> Array:
    """The points along the middle of the strokes (Zhang and Suen, 1984)."""
    on = np.pad(ink, 1).astype(np.uint8)
    rows, columns = ink.shape
    ring = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    around = [on[y : y + rows, x : x + columns] for y, x in ring]
    north, east, south, west = around[::2]
    for turn in range(8):
        count = sum(around)
        rises = sum(a < b for a, b in pairwise([*around, around[0]]))
        held = north & west & (east | south) if turn % 2 else east & south & (north | west)
        on[1:-1, 1:-1][(count >= 2) & (count <= 6) & (rises == 1) & (held == 0)] = 0
    return np.argwhere(on[1:-1, 1:-1])[:, ::-1].astype(float)


@cache
def _letter(hand: str, letter: str) -> Array:
    """With its left edge and its baseline at 0."""
    face = font(hand, 56)
    picture = Image.new("L", (110, 110))
    ImageDraw.Draw(picture).text((20, 75), letter, 255, face, anchor="ls")
    points = skeleton(np.asarray(picture) > 70)
    if not len(points):
        return np.zeros((1, 2))
    capital = -face.getbbox("H", anchor="ls")[1]
    return np.asarray((points - (points[:, 0].min(), 75)) * UNIT / capital)


def writing(chance: Generator, text: str, hand: str, size: float = 1) -> Figure:
    letters, x, y = [], 0.0, 0.0
    gap = chance.uniform(0, 5)
    for letter in text:
        if letter == " ":
            x += chance.uniform(7, 17)
            continue
        points = _letter(hand, letter) @ (np.eye(2) + chance.normal(0, 0.08, (2, 2)))
        y = 0.7 * y + chance.normal(0, 0.7)
        letters.append(points + np.array([x, y]))
        x += points[:, 0].max() + gap + chance.normal(0, 0.7)
    slant = np.array(
        [[chance.uniform(0.8, 1.3), chance.normal(0, 0.015)], [chance.normal(-0.08, 0.13), 1]]
    )
    return Figure(np.concatenate(letters) @ slant * size).at(0, 0)


def line(chance: Generator, *corners: tuple[float, float], shake: float = 1.2) -> Figure:
    """Straight as a hand draws it: each side bows, and misses its ends a little."""
    sides = []
    for ends in pairwise(corners):
        start, end = np.array(ends) + chance.normal(0, shake, (2, 2))
        length = np.hypot(*(end - start))
        along = np.linspace(0, 1, int(length * 1.3) + 2)[:, None]
        bows = np.sin(along * np.pi * [1, 2, 5]) @ (
            chance.normal(0, 1, (3, 2)) * [[1], [0.5], [0.2]]
        )
        sides.append(start + along * (end - start) + bows * min(length / 70, 2.2))
    return Figure(np.concatenate(sides))


def frame(
    chance: Generator, width: float, height: float, rounded: bool = False, radius: float = np.inf
) -> Figure:
    if not rounded:
        corners = (0, 0), (width, 0), (width, height), (0, height), (0, 0)
        return line(chance, *corners, shake=min(width, height, 40) / chance.uniform(18, 45))
    r = min(min(width, height) * chance.uniform(0.2, 0.5), radius)
    arcs = oval(chance, 2 * r, 2 * r).points
    drawn = Figure(arcs + (arcs > r) * np.array([width - 2 * r, height - 2 * r]))
    for y in (0, height):
        drawn += line(chance, (r, y), (width - r, y), shake=0.5)
    for x in (0, width):
        drawn += line(chance, (x, r), (x, height - r), shake=0.5)
    return drawn


def oval(chance: Generator, width: float, height: float) -> Figure:
    turns = np.linspace(0, chance.uniform(6.1, 6.8), int(2.2 * (width + height)) + 4)
    angles = turns + chance.uniform(0, 6.3)
    radii = 1 + chance.normal(0, 0.035) * np.sin(2 * turns) + chance.normal(0, 0.01) * turns
    ring = np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None]
    return Figure((ring + 1) * (width / 2, height / 2))


def wave(chance: Generator, width: float, height: float, period: float) -> Figure:
    xs = np.linspace(0, width, int(width * (1.3 + 4 * height / period)))
    phase = np.cumsum(chance.uniform(0, 2, len(xs))) * width / len(xs) / period * 2 * np.pi
    return Figure(np.stack([xs, np.sin(phase) * height / 2], 1))


def beside(figures: list[Figure], gap: float, middle: bool = True) -> Figure:
    row, x = Figure(), 0.0
    for figure in figures:
        row += figure.at(x, -figure.size[1] / 2 if middle else 0)
        x += figure.size[0] + gap
    return row.at(0, 0)


def stacked(figures: list[Figure], gap: float, middle: bool = False) -> Figure:
    column, y = Figure(), 0.0
    for figure in figures:
        column += figure.at(-figure.size[0] / 2 if middle else 0, y)
        y += figure.size[1] + gap
    return column.at(0, 0)
