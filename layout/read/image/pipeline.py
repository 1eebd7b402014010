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
from layout.read.frames import Frame, chosen
from layout.read.image import (
    boxes,
    density,
    framing,
    handwriting,
    ink,
    ocr,
    outlines,
    paper,
    repetition,
    screens,
    sketches,
    wireframe,
)
from layout.read.image.boxes import Array
from layout.read.image.detection import THRESHOLD, Detection, boxes_of, in_reading_order, projected
from layout.read.image.paper import Page
from layout.read.image.rebuild import rebuild

_CUT_AWAY = "{} was cut away. To keep it, draw a box on it with `pbd detect --correct`."
_MARGINS = "What is drawn outside {} was taken for notes, and left out."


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
        if self.stated_density:
            return self.stated_density
        if self._device:  # It was scaled to fit the picture, so no usual density applies.
            return density.of_scaled(self._device.pixels)
        return density.guess(self.pixels)

    @cached_property
    def _device(self) -> framing.Window | None:
        if (device := framing.inside_device(self.pixels)) is None:
            return None
        seen = screens.detect(self.pixels, self.stated_density or density.guess(self.pixels))
        return None if framing.is_illustration(device, seen) else device

    @cached_property
    def window(self) -> framing.Window:
        """The part of a screenshot that is neither a device's frame nor a browser's."""
        screen = self._device or framing.whole(self.pixels)
        return framing.below_browser(screen, self.density) or screen

    @cached_property
    def _sheet(self) -> tuple[Page, list[Box]]:
        page = paper.flatten(self.pixels)
        if np.count_nonzero(page.ink) < 60:
            raise InputError("nothing is drawn on it. Use a darker pen, or photograph it closer.")
        found = outlines.find(page.ink)
        if len(found) < 2 or max(self.size) < 1.3 * paper.WORKING_SIDE:
            return page, found
        # Each of several screens is small, and its writing needs more px.
        fine = paper.flatten(self.pixels, side=int(1.75 * paper.WORKING_SIDE))
        moved = boxes.transformed(found, fine.from_photo @ np.linalg.inv(page.from_photo))
        return fine, [boxes.hull(box) for box in moved.clip(0, fine.ink.shape[::-1] * 2)]

    @cached_property
    def pages(self) -> list[Page]:
        """A sketch's screens. Without outlines, the whole drawing is one."""
        page, found = self._sheet
        return [outlines.cut_out(page, outline) for outline in found] or [page]

    def detect(self, threshold: float | None = None, passes: int | None = None) -> list[Detection]:
        """The components, in the upright image's px. `passes` applies to sketches."""
        threshold = THRESHOLD if threshold is None else threshold
        found: list[Detection] = []
        if self.sketch:
            for page in self.pages:
                seen = sketches.detect(page, threshold, passes or sketches.PASSES)
                found += projected(seen, np.linalg.inv(page.from_photo), self.size)
        else:
            box, pixels, _ = self.window
            seen = screens.detect(pixels, self.density, min(threshold, repetition.HINT))
            seen = repetition.voted(pixels, seen, self.density)
            found = projected(seen, boxes.placement(1, 1, *box[:2]), self.size)
        return in_reading_order(each for each in found if each.score >= threshold)

    def fitted(self, box: Box, reach: float) -> Box:
        """A roughly drawn box, with each side on an edge in the image if one is within reach."""
        return box if self.sketch else ink.tightened(self.pixels, box, round(reach))

    def words(self, found: Sequence[Detection]) -> list[str]:
        """What is read in each box."""
        if not self.sketch:
            blocks = (ink.lift(self.pixels, each.px, self.density) for each in found)
            lines = ([line.coverage for line in block.lines] if block else [] for block in blocks)
            return [" ".join(said.text for said in ocr.printed(own)).strip() for own in lines]
        said: dict[Detection, str] = {}
        for number in range(len(self.pages)):
            if own := self._on_screen(number, found):
                drawn = self._drawn(number, own, ())
                said |= {own[each.source]: each.text for each in drawn if each.source is not None}
        return [said.get(each, "") for each in found]

    def frames(self) -> list[Frame]:
        """One for each screen. Reading one takes the detector's own findings."""
        if not self.sketch or len(self.pages) == 1:
            return [Frame(lambda _: self.design(self._detected))]

        def frame(number: int, page: Page) -> Frame:
            name, size = f"screen {number}", (page.ink.shape[1], page.ink.shape[0])
            return Frame(lambda _: self.design(self._detected, frame=name), name, size)

        return [frame(number, page) for number, page in enumerate(self.pages, start=1)]

    @cached_property
    def _detected(self) -> list[Detection]:
        return self.detect()

    def design(
        self, found: Sequence[Detection], erased: Sequence[Box] = (), frame: str | None = None
    ) -> Design:
        """The components with their text and their looks. Nothing is made of `erased` areas.

        `frame` picks one of the screens on a sheet.
        """
        frames = self.frames()
        number = frames.index(chosen(frames, frame))
        found = self._on_screen(number, found) if self.sketch else found
        drawn = self._drawn(number, found, erased) if self.sketch and found else []
        if not (drawn if self.sketch else found):
            other = (
                "leave out --sketch for a screenshot"
                if self.sketch
                else "add --sketch for a drawing"
            )
            raise InputError(f"no component was found in it. Check that it is upright, or {other}.")
        notes = Notes()
        if not self.sketch:
            return self._rebuilt(found, erased, notes)
        if self._is_outlined(found):
            notes.add(_MARGINS, "its outline")
        return wireframe.tidy(drawn, notes)

    def _rebuilt(self, found: Sequence[Detection], erased: Sequence[Box], notes: Notes) -> Design:
        if self.stated_density is None and self.density != 1:
            notes.add(
                "It seems to have {} px per dp. If not, give --density.", f"{self.density:.3g}"
            )
        box, pixels, around = self.window
        if not around or (boxes.within(boxes_of(found), box) < 0.5).any():
            return rebuild(self.pixels, found, erased, self.density, notes)
        notes.add(_CUT_AWAY, around)
        inward = boxes.placement(1, 1, -box[0], -box[1])
        inside = projected(found, inward, (pixels.shape[1], pixels.shape[0]))
        gone = [boxes.hull(each) for each in boxes.transformed(erased, inward)]
        return rebuild(pixels, inside, gone, self.density, notes)

    def _on_screen(self, number: int, found: Sequence[Detection]) -> list[Detection]:
        """Each box belongs to the outline that it is in, or else to the nearest."""
        sheet, drawn = self._sheet
        if len(drawn) < 2:
            return list(found)
        flat, edges = boxes.transformed(boxes_of(found), sheet.from_photo), np.array(drawn)
        centres = (flat[:, None, :2] + flat[:, None, 2:]) / 2
        distances = np.abs(centres - centres.clip(edges[:, :2], edges[:, 2:])).sum(2)
        return [each for each, own in zip(found, distances.argmin(1), strict=True) if own == number]

    def _is_outlined(self, found: Sequence[Detection]) -> bool:
        """False too if a person has drawn a box in the margin."""
        sheet, drawn = self._sheet
        flat = boxes.transformed(boxes_of(found), sheet.from_photo)
        return bool(drawn and (boxes.within(flat, drawn).sum(1) > 0.3).all())

    def _drawn(
        self, number: int, found: Sequence[Detection], erased: Sequence[Box]
    ) -> list[handwriting.Drawn]:
        sheet, outlined = self._sheet
        if self._is_outlined(found):
            page = outlines.without_sides(self.pages[number])
        else:
            page, back = sheet, np.linalg.inv(sheet.from_photo)
            others = outlined[:number] + outlined[number + 1 :]
            erased = [*erased, *map(boxes.hull, boxes.transformed(others, back))]
        back = np.linalg.inv(page.from_photo)
        flat, gone = (boxes.untransformed(each, back) for each in (boxes_of(found), erased))
        on_page = [each.at(box) for each, box in zip(found, flat, strict=True)]
        return handwriting.read(page, on_page, gone)
