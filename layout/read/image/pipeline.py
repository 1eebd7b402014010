"""An image, and the components found in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from layout.base.errors import InputError
from layout.base.geometry import Box, Size
from layout.base.notes import Notes
from layout.design import DENSITIES, Design
from layout.read.image import boxes, density, handwriting, ink, paper, screens, sketches, wireframe
from layout.read.image.boxes import Array
from layout.read.image.detection import THRESHOLD, Detection, boxes_of, in_reading_order, projected
from layout.read.image.rebuild import rebuild


@dataclass(frozen=True, eq=False)
class Source:
    """A screenshot, or a photograph of a sketch."""

    pixels: Array
    sketch: bool = False
    stated_density: float | None = None

    def __post_init__(self) -> None:
        stated = self.stated_density
        if stated is not None and not DENSITIES[0] <= stated <= DENSITIES[1]:
            raise InputError(
                f"the density is {stated:g}. Give px per dp, from {DENSITIES[0]:g} to "
                f"{DENSITIES[1]:g}, or leave it out to have it guessed."
            )

    @property
    def size(self) -> Size:
        return self.pixels.shape[1], self.pixels.shape[0]

    @cached_property
    def density(self) -> float:
        """Px per dp. A sketch has none, and counts as 640 dp across."""
        if self.sketch:
            return max(self.size) / 640
        return self.stated_density or density.guess(self.pixels)

    @cached_property
    def page(self) -> paper.Page:
        page = paper.flatten(self.pixels)
        if np.count_nonzero(page.ink) < 60:
            raise InputError("nothing is drawn on it. Use a darker pen, or photograph it closer.")
        return page

    def detect(self, threshold: float | None = None, passes: int | None = None) -> list[Detection]:
        """The components, in the upright image's px. `passes` applies to sketches."""
        threshold = THRESHOLD if threshold is None else threshold
        if not self.sketch:
            return in_reading_order(screens.detect(self.pixels, self.density, threshold))
        found = sketches.detect(self.page, threshold, passes or sketches.PASSES)
        return in_reading_order(projected(found, np.linalg.inv(self.page.from_photo), self.size))

    def fitted(self, box: Box, reach: float) -> Box:
        """A roughly drawn box, with each side on an edge in the image if one is within reach."""
        return box if self.sketch else ink.tightened(self.pixels, box, round(reach))

    def design(self, found: Sequence[Detection], erased: Sequence[Box] = ()) -> Design:
        """The components with their text and their looks. Nothing is made of `erased` areas."""
        if not found:
            other = (
                "leave out --sketch for a screenshot"
                if self.sketch
                else "add --sketch for a drawing"
            )
            raise InputError(f"no component was found in it. Check that it is upright, or {other}.")
        notes = Notes()
        if self.sketch:
            back = np.linalg.inv(self.page.from_photo)
            flat, gone = (boxes.untransformed(each, back) for each in (boxes_of(found), erased))
            on_page = [each.at(box) for each, box in zip(found, flat, strict=True)]
            return wireframe.tidy(handwriting.read(self.page, on_page, gone), notes)
        if self.stated_density is None and self.density != 1:
            notes.add(
                "It seems to have {} px per dp. If not, give --density.", f"{self.density:.3g}"
            )
        return rebuild(self.pixels, found, erased, self.density, notes)
