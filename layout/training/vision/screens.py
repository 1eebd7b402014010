"""Training batches for the screenshot detector."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.classes import SCREEN_CLASSES
from layout.read.image.grid import PADDING
from layout.training.vision.fonts import pick
from layout.training.vision.mockups import mockup
from layout.training.vision.samples import Sample, batched, clipped, rarity, warped

_NAMES = list(SCREEN_CLASSES)
_PHONE, _DESKTOP = (384, 640), (896, 512)
_WHOLE_SCREEN = [_NAMES.index(name) for name in ("BackgroundImage", "Drawer", "Modal")]
_POOL = 150
_WIDE, _RENDERED = 0.6, 0.3
"""The share of batches that are a desktop's, and of a phone's pictures that are not real."""


class Screens:
    def __init__(self, real: Sequence[Sample], pages: Sequence[Sample], batch: int) -> None:
        self.batch = batch
        self.phones = [sample for sample in real if _is_phone(sample)]
        self.narrow = [page for page in pages if _is_phone(page)]
        self.wide = [sample for sample in (*real, *pages) if not _is_phone(sample)]
        weights = rarity(self.phones, 0.3)
        self.weights = np.cumsum(weights / weights.sum())
        self.wide_weights = rarity(self.wide, 0.5) / rarity(self.wide, 0.5).sum()
        self.plain = [s for s in self.phones if not np.isin(s.labels, _WHOLE_SCREEN).any()]
        self.photos = [photo for sample in (*real, *pages) for photo in _photos(sample)]

    def __call__(self, chance: Generator) -> Iterator[tuple[Array, Array]]:
        # Painting a screen costs more than training on it, so each is used several times.
        narrow: list[Sample] = []
        wide: list[Sample] = []
        while True:
            if chance.random() < (_WIDE if self.wide else 0.2):
                if not wide or chance.random() < (0.08 if self.wide else 1):
                    wide = [*wide[-_POOL:], mockup(chance, self.photos, phone=False)]
                chosen = [
                    self.wide[chance.choice(len(self.wide), p=self.wide_weights)]
                    if self.wide and chance.random() < 0.94
                    else pick(chance, wide)
                    for _ in range(self.batch // 3 + 1)
                ]
                yield batched([_recoloured(_desktop(each, chance), chance) for each in chosen])
            else:
                if not narrow or chance.random() < self.batch / 48:
                    narrow = [*narrow[-_POOL:], mockup(chance, self.photos, phone=True)]
                yield batched([self._phone(chance, narrow) for _ in range(self.batch)])

    def _phone(self, chance: Generator, mockups: list[Sample]) -> Sample:
        if not self.phones or chance.random() < (_RENDERED if self.narrow else 0.07):
            sample = pick(chance, self.narrow if self.narrow and chance.random() < 0.9 else mockups)
        else:
            sample = self.phones[int(np.searchsorted(self.weights[:-1], chance.random()))]
        result = _recoloured(_portrait(sample, chance), chance)
        if (
            self.plain
            and chance.random() < 0.12
            and not np.isin(sample.labels, _WHOLE_SCREEN).any()
        ):
            other = _recoloured(_portrait(pick(chance, self.plain), chance), chance)
            result = _spliced(result, other, chance)
        return result


def _is_phone(sample: Sample) -> bool:
    return bool(sample.pixels.shape[1] < 500)


def _photos(sample: Sample) -> Iterator[Array]:
    """Its larger pictures that have nothing on top of them."""
    alone = (boxes.within(sample.boxes, sample.boxes) > 0.5).sum(0) == 1
    chosen = alone & (sample.labels == _NAMES.index("Image"))
    for left, top, right, bottom in sample.boxes[chosen].clip(0).astype(int):
        photo = sample.pixels[top + 2 : bottom - 2, left + 2 : right - 2]
        if (
            min(photo.shape[:2]) > 70
            and np.ptp(photo[[0, 0, -1, -1], [0, -1, 0, -1]], 0).max() > 25
        ):
            yield np.ascontiguousarray(photo)


def _portrait(sample: Sample, chance: Generator) -> Sample:
    height, width = sample.pixels.shape[:2]
    gentle = chance.random() < 0.75
    zoom = chance.uniform(0.94, 1.03) if gentle else np.exp(chance.uniform(-0.25, 0.2))
    across, down = zoom * np.exp(chance.normal(0, 0.02 if gentle else 0.07, 2))
    spare = np.array(_PHONE) - (width * across, height * down)
    left, top = spare * chance.random(2) * (chance.random(2) < 0.6)
    matrix = boxes.placement(across, down, left, top)
    return warped(sample, matrix, _PHONE, PADDING)


def _desktop(sample: Sample, chance: Generator) -> Sample:
    height, width = sample.pixels.shape[:2]
    across, down = chance.uniform(0.62, 1.0) * np.exp(chance.normal(0, 0.04, 2))
    spare = np.array(_DESKTOP) - (width * across, height * down)
    left, top = np.minimum(spare, 0) * chance.random(2) * (chance.random(2) < 0.6)
    return warped(sample, boxes.placement(across, down, left, top), _DESKTOP, PADDING)


def _spliced(upper: Sample, lower: Sample, chance: Generator) -> Sample:
    """The top of one screen over the bottom of another, cut where the least is cut through."""
    width, height = _PHONE
    cuts = chance.integers(80, height - 80, 12)
    both = np.concatenate([upper.boxes, lower.boxes])
    cut = int(cuts[((both[:, 1:2] < cuts) & (both[:, 3:] > cuts)).sum(0).argmin()])
    upper, lower = clipped(upper, (0, 0, width, cut)), clipped(lower, (0, cut, width, height))
    return Sample(
        np.concatenate([upper.pixels[:cut], lower.pixels[cut:]]),
        np.concatenate([upper.boxes, lower.boxes]),
        np.concatenate([upper.labels, lower.labels]),
    )


def _recoloured(sample: Sample, chance: Generator) -> Sample:
    mixing = np.eye(3)[chance.permutation(3)] if chance.random() < 0.6 else np.eye(3)
    greyness = chance.choice([0, 0, chance.uniform(-0.3, 0.7), chance.uniform(-0.3, 0.7), 1])
    gain = chance.uniform(0.75, 1.1) if chance.random() < 0.5 else 1
    mixing = (mixing * (1 - greyness) + greyness / 3) * gain
    offset = np.full(3, chance.uniform(0, 255 * max(1 - gain, 0)))
    dimmed = np.isin(sample.labels, _WHOLE_SCREEN[1:]).any()
    if chance.random() < (0 if dimmed else 0.06):
        mixing, offset = -mixing, 255 - offset
    pixels = cv2.transform(sample.pixels, np.column_stack([mixing, offset]).astype(np.float32))
    if chance.random() < 0.15:
        _, data = cv2.imencode(
            ".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(35, 90))]
        )
        pixels = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return sample._replace(pixels=pixels)
