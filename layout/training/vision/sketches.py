"""Training batches for the sketch detector."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.classes import SKETCH_CLASSES
from layout.read.image.paper import flatten
from layout.training.vision.drawings import Sketcher
from layout.training.vision.samples import Sample, batched, clipped, rarity, warped
from layout.training.vision.sheets import AppSketcher
from layout.training.vision.strokes import Figure, skeleton

_NAMES = list(SKETCH_CLASSES)
_SIDE = 384
_REAL = 0.35
_APPS = 0.55
"""The share of the synthetic drawings that are screens of an app."""
_POOL = 300


def inked(photo: Sample) -> Sample:
    page = flatten(photo.pixels, straighten=False)
    moved = Sample(page.ink, boxes.transformed(photo.boxes, page.from_photo), photo.labels)
    return clipped(moved, (0, 0, page.ink.shape[1], page.ink.shape[0]))


def labelled_share(sample: Sample) -> float:
    rest = sample.pixels.copy()
    for left, top, right, bottom in sample.boxes.astype(int):
        rest[top:bottom, left:right] = 0
    return float(1 - rest.sum() / max(sample.pixels.sum(), 1))


def distinct(samples: Sequence[Sample]) -> list[int]:
    """The positions of the pictures whose ink does not lie where an earlier one's does."""
    kept: list[int] = []
    prints = []
    for sample in samples:
        small = cv2.resize(sample.pixels, (64, 64), interpolation=cv2.INTER_AREA).astype(float)
        small = cv2.GaussianBlur(small, (0, 0), 1).ravel()
        prints.append((small - small.mean()) / max(small.std() * 64, 1e-9))
    for number, own in enumerate(prints):
        if all(own @ prints[other] < 0.93 for other in kept):
            kept.append(number)
    return kept


class Sketches:
    def __init__(self, photos: Sequence[tuple[Sample, str]], batch: int) -> None:
        self.batch = batch
        pages = [(inked(photo), group) for photo, group in photos]
        # Where most of a drawing has no label, it would be learned as background.
        pages = [(page, group) for page, group in pages if labelled_share(page) > 0.5]
        pages = [pages[number] for number in distinct([page for page, _ in pages])]
        self.real = [page for page, _ in pages]
        copies = Counter(group for _, group in pages)
        weights = rarity(self.real, 0.6) / np.sqrt([copies[group] for _, group in pages])
        self.weights = weights / (weights.sum() or 1)
        self.cuttings: dict[str, list[Array]] = defaultdict(list)
        for page in self.real:
            self._cut(page)

    def _cut(self, page: Sample) -> None:
        _, strokes, stats, _ = cv2.connectedComponentsWithStats((page.pixels > 90).astype(np.uint8))
        extents = np.column_stack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
        owned = boxes.within(extents, page.boxes) > 0.75
        points = skeleton(strokes > 0)
        stroke_of = strokes[points[:, 1].astype(int), points[:, 0].astype(int)]
        for number, label in enumerate(page.labels):
            own = points[owned[stroke_of, number]]
            sides = page.boxes[number, 2:] - page.boxes[number, :2]
            if len(own) > 40 and (np.ptp(own, axis=0) > 0.55 * sides).all():
                self.cuttings[_NAMES[label]].append(own)

    def __call__(self, chance: Generator) -> Iterator[tuple[Array, Array]]:
        pool: list[Sample] = []
        while True:
            # Drawing a page costs more than training on it, so each is used several times.
            for _ in range(self.batch // 2 + 1):
                sketcher = AppSketcher if chance.random() < _APPS else Sketcher
                pool.append(_rendered(sketcher(chance, self.cuttings).page(), chance))
            del pool[:-_POOL]
            chosen = [
                self.real[chance.choice(len(self.real), p=self.weights)]
                if self.real and chance.random() < _REAL
                else pool[chance.integers(len(pool))]
                for _ in range(self.batch)
            ]
            yield batched([_varied(sample, chance) for sample in chosen])


def _rendered(page: Figure, chance: Generator) -> Sample:
    scale = min(760 / page.size.max(), 1.1)
    waves, phases = chance.normal(0, 0.012, (2, 3)), chance.uniform(0, 6.3, 3)
    sway = chance.normal(0, 1.6, (3, 2))

    def bent(points: Array) -> Array:
        return np.asarray((points + np.sin(points @ waves + phases) @ sway) * scale + 20)

    width, height = (page.size * scale + 40).astype(int)
    xs, ys = (bent(page.points) * 2).clip(0, (2 * width - 1, 2 * height - 1)).astype(int).T
    ink: Array = np.zeros((2 * height, 2 * width), np.uint8)
    ink[ys, xs] = 255
    nib = int(chance.integers(7, 10) if chance.random() < 0.12 else chance.integers(3, 7))
    ink = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (nib, nib)))
    ink = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA)

    edges = []
    for _, outline in page.parts:
        start, end = bent(outline).min(0), bent(outline).max(0)
        # As loose as the real labels are.
        slack = (3.2 * scale + 0.06 * (end - start)[1]) * chance.uniform(0.75, 1.25, 4)
        edges.append([*start, *end] + slack * (-1.2, -1, 1.6, 1.1))
    labels = np.array([_NAMES.index(label) for label, _ in page.parts], dtype=int)
    return Sample(ink, boxes.as_boxes(edges), labels)


def _varied(sample: Sample, chance: Generator) -> Sample:
    height, width = sample.pixels.shape
    zoom = min(_SIDE / np.sqrt(width * height), 1.5 * _SIDE / max(width, height))
    zoom *= chance.uniform(0.78, 1.25)
    stretch = np.exp(chance.normal(0, 0.1))
    matrix = boxes.placement(zoom * stretch, zoom / stretch)
    matrix[0, 1], matrix[1, 0] = chance.normal(0, 0.04) * zoom, chance.normal(0, 0.018) * zoom
    hull = boxes.transformed([0, 0, width, height], matrix)[0]
    spare = _SIDE - (hull[2:] - hull[:2])
    matrix[:2, 2] = spare * chance.random(2) * (chance.random(2) < 0.6) - hull[:2]
    ink, edges, labels = warped(sample, matrix, (_SIDE, _SIDE), 0)

    if chance.random() < 0.06 and len(labels):  # As a second pass sees it.
        gone = chance.random(len(labels)) < chance.random()
        for left, top, right, bottom in edges[gone].astype(int):
            ink[top:bottom, left:right] = 0
        left_over = boxes.within(edges, edges[gone]).sum(1) < 0.5
        edges, labels = edges[left_over], labels[left_over]
    if chance.random() < 0.25:
        ink = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    if chance.random() < 0.5:  # The pen's pressure varies, and in places it skips.
        cells = int(chance.integers(4, 120))
        pressure = chance.integers(chance.integers(0, 150), 400, (cells, cells)).clip(0, 255)
        ink = cv2.multiply(ink, cv2.resize(pressure.astype(np.uint8), ink.shape), scale=1 / 255)
    if chance.random() < 0.1:  # What is left of the lines of ruled paper.
        pitch, slope = chance.uniform(12, 30), chance.normal(0, 0.01)
        for y in np.arange(chance.uniform(0, pitch), _SIDE, pitch):
            first, last = [
                (int(x), int(y + slope * x)) for x in chance.uniform(-200, _SIDE + 200, 2)
            ]
            ink = np.maximum(ink, cv2.line(ink * 0, first, last, int(chance.integers(30, 140))))
    for _ in range(chance.integers(12) * (chance.random() < 0.4)):
        start = chance.integers(_SIDE, size=2)
        end = start + chance.normal(0, 3, 2).astype(int)
        cv2.line(ink, start.tolist(), end.tolist(), int(chance.integers(60, 255)), 1)
    return Sample(ink[..., None], edges, labels)
