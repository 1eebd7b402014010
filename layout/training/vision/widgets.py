"""Painting single components of synthetic screens, and noting their labels."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from layout.base.geometry import Box, Size
from layout.read.image.boxes import Array
from layout.training.vision.fonts import FACES, ICONS, font, phrase, pick

Colour = tuple[int, ...]


def blend(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


def vivid(chance: Generator) -> Colour:
    hsv = chance.random(), chance.uniform(0.3, 1), chance.uniform(0.35, 1)
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(*hsv))


class Painter:
    """One screen in one theme. Each method paints from a top left corner, and returns its box."""

    def __init__(self, chance: Generator, size: Size, photos: Sequence[Array]) -> None:
        self.chance, self.photos = chance, photos
        self.accent = vivid(chance)
        shade = self.number(16, 55) if self.odds(0.2) else pick(chance, [255, 255, 248, 242, 234])
        self.paper = blend((shade,) * 3, self.accent, pick(chance, [0, 0, 0, 0.05]))
        self.picture = Image.new("RGB", size, self.paper)
        self.draw = ImageDraw.Draw(self.picture)
        self.found: list[tuple[str, Box]] = []
        family = pick(chance, FACES[:30] * 3 + FACES).family
        self.faces = [face for face in FACES if face.family == family and not face.italic]
        self.size = self.number(12, 17)
        self.radius = pick(chance, [0, 0, 2, 3, 4, 4, 6, 8, 12, 30])
        self.height = self.size + self.number(10, 30)
        self.field_style = pick(chance, ["outlined"] * 5 + ["filled", "ruled"])

    def odds(self, share: float) -> bool:
        return bool(self.chance.random() < share)

    def number(self, minimum: int, maximum: int) -> int:
        return int(self.chance.integers(minimum, max(maximum, minimum) + 1))

    def ground(self, x: float, y: float) -> Colour:
        point = (
            min(max(int(x), 0), self.picture.width - 1),
            min(max(int(y), 0), self.picture.height - 1),
        )
        colour = self.picture.getpixel(point)
        assert isinstance(colour, tuple)
        return colour

    def ink(self, x: float, y: float, strength: float = 0.9) -> Colour:
        ground = self.ground(x, y)
        light = 0.3 * ground[0] + 0.6 * ground[1] + 0.1 * ground[2] > 150
        return blend(ground, (0, 0, 0) if light else (255, 255, 255), strength)

    def note(self, label: str, box: Sequence[float]) -> Box:
        left, top, right, bottom = map(round, box)
        if label:
            self.found.append((label, (left, top, right, bottom)))
        return left, top, right, bottom

    def plate(
        self, box: Box, fill: Colour | None, line: Colour | None = None, radius: int = 0
    ) -> None:
        inner = box[0], box[1], max(box[2] - 1, box[0]), max(box[3] - 1, box[1])
        self.draw.rounded_rectangle(inner, radius, fill, line, 1 + self.odds(0.12))

    def shadow(self, box: Box) -> None:
        mask = Image.new("L", (box[2] - box[0] + 32, box[3] - box[1] + 32))
        mask.paste(self.number(25, 80), (16, 16, mask.width - 16, mask.height - 16))
        blurred = mask.filter(ImageFilter.BoxBlur(self.number(1, 6)))
        self.picture.paste((0, 0, 0), (box[0] - 16, box[1] - 14), blurred)

    def fitted(self, words: int, size: int, width: float, minimum: int = 1) -> str:
        text = phrase(self.chance, words, minimum)
        maximum = max(int(width / (size * (0.72 if text.isupper() else 0.58))), 2)
        return text[:maximum].strip()

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 0,
        anchor: str = "lt",
        strength: float = 0.9,
        bold: bool = False,
    ) -> Box:
        face = font(self.faces[int(bold)].file, size or self.size)
        colour = self.ink(x, y, strength)
        if self.ground(x, y) == self.paper and self.odds(0.1):
            colour = blend(self.accent, colour, 0.25)
        # One mask serves both to measure and to paint.
        lines = text.split("\n")
        pitch = round(face.size * self.chance.uniform(1.2, 1.6))
        mask = Image.new("L", (int(max(map(len, lines)) * face.size) + 8, pitch * (len(lines) + 1)))
        for number, each in enumerate(lines):
            start = mask.width / 2 if anchor[0] == "m" else 2
            place = "ma" if anchor[0] == "m" else "la"
            ImageDraw.Draw(mask).text((start, number * pitch), each, 255, face, place)
        mask = mask.crop(mask.getbbox())
        left = round(x - mask.width * "lmr".index(anchor[0]) / 2)
        top = round(y - mask.height * "tmb".index(anchor[1]) / 2)
        self.picture.paste(colour, (left, top), mask)
        return self.note("Text", (left - 1, top - 2, left + mask.width + 2, top + mask.height + 2))

    def icon(self, x: float, y: float, size: int = 0) -> Box:
        """Centred on the point."""
        file = pick(self.chance, list(ICONS))
        glyph, face = chr(pick(self.chance, ICONS[file])), font(file, size or self.size + 4)
        mask = Image.new("L", (int(face.size * 2),) * 2)
        ImageDraw.Draw(mask).text((4, 4), glyph, 255, face)
        if not mask.getbbox():
            return self.note("", (x, y, x, y))
        mask = mask.crop(mask.getbbox())
        left, top = round(x - mask.width / 2), round(y - mask.height / 2)
        self.picture.paste(self.ink(x, y, self.chance.uniform(0.45, 1)), (left, top), mask)
        return self.note("Icon", (left - 1, top - 1, left + mask.width + 1, top + mask.height + 1))

    def image(self, box: Box, label: str = "Image", radius: int = 0) -> Box:
        size = max(box[2] - box[0], 4), max(box[3] - box[1], 4)
        if self.photos and self.odds(0.9):
            photo = Image.fromarray(pick(self.chance, self.photos)).resize(
                size, Image.Resampling.BILINEAR
            )
        else:
            corners = np.array([[vivid(self.chance) for _ in "xy"] for _ in "xy"], dtype=np.uint8)
            photo = Image.fromarray(corners).resize(size, Image.Resampling.BILINEAR)
        if label == "BackgroundImage":
            photo = Image.blend(photo, Image.new("RGB", size), self.chance.uniform(0.45, 0.7))
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 255)
        self.picture.paste(photo, box[:2], mask)
        return self.note(label, box)

    def button(self, x: int, y: int, width: int, fills: bool = False) -> Box:
        form = pick(self.chance, ["TextButton"] * 7 + ["TextImageButton"] * 2 + ["ImageButton"])
        text = self.fitted(2, self.size, width - 50)
        lead = (self.size + 8) * (form == "TextImageButton")
        if form == "ImageButton":
            width = self.height
        elif not fills:
            caption = font(self.faces[1].file, self.size).getlength(text)
            width = round(caption) + lead + self.number(14, 50)
        box = x, y, x + width, y + self.height
        colour = self.accent if self.odds(0.6) else vivid(self.chance)
        if self.odds(0.1):
            self.shadow(box)
        if self.odds(0.62):
            self.plate(box, colour, None, self.radius)
        elif self.odds(0.5):
            self.plate(box, self.ground(x + 9, y), colour, self.radius)
        else:
            grey = self.ink(x, y, self.chance.uniform(0.04, 0.16))
            self.plate(box, grey, pick(self.chance, [None, self.ink(x, y, 0.35)]), self.radius)
        middle = y + self.height / 2
        if form == "ImageButton":
            self.icon(x + width / 2, middle, self.size + 2)
        else:
            words = self.text(x + (width + lead) / 2, middle, text, 0, "mm", 1, self.odds(0.4))
            if lead:
                self.icon(words[0] - lead / 2 - 1, middle, self.size + 1)
        return self.note(form, box)

    def field(self, x: int, y: int, width: int) -> Box:
        tall = self.field_style != "ruled" and self.odds(0.1)
        box = x, y, x + width, y + self.height * (self.number(2, 4) if tall else 1)
        line = self.ink(x, y, self.chance.uniform(0.12, 0.5))
        if self.field_style == "ruled":
            self.draw.line((x, box[3] - 1, box[2], box[3] - 1), line)
        elif self.field_style == "filled":
            self.plate(box, self.ink(x, y, self.chance.uniform(0.05, 0.13)), None, self.radius)
        else:
            fill = (255, 255, 255) if sum(self.ground(x, y)) > 500 else self.ground(x, y)
            self.plate(box, fill, line, min(self.radius, self.height // 2))
        left, middle = x + self.number(6, 15), y + self.height / 2
        if self.odds(0.15):
            left = self.icon(left + 9, middle)[2] + 8
        if self.odds(0.7) or self.field_style == "ruled":
            hint = self.fitted(4, self.size, width - 70)
            self.text(left, middle, hint, 0, "lm", self.chance.uniform(0.35, 0.85))
        if self.odds(0.2):
            tip = box[2] - 16
            self.draw.polygon(
                [(tip - 4, middle - 2), (tip + 4, middle - 2), (tip, middle + 3)],
                self.ink(tip, middle),
            )
            self.note("Icon", (tip - 6, middle - 4, tip + 6, middle + 5))
        return self.note("EditText", box)

    def choice(self, x: int, y: int, width: int, round_: bool) -> Box:
        side = self.size + self.number(0, 3)
        mark, on = (x, y, x + side, y + side), self.odds(0.4)
        line = self.accent if on else self.ink(x, y, self.chance.uniform(0.3, 0.7))
        self.plate(mark, self.accent if on and not round_ else None, line, side if round_ else 2)
        if on and round_:
            self.plate((x + 3, y + 3, x + side - 3, y + side - 3), self.accent, None, side)
        elif on:
            tick = [(0.2, 0.5), (0.4, 0.72), (0.78, 0.25)]
            self.draw.line([(x + side * a, y + side * b) for a, b in tick], "white", 2)
        caption = self.fitted(4, self.size, width - 30)
        words = self.text(x + side + self.number(5, 12), y + side / 2, caption, 0, "lm")
        return self.note("CheckedTextView", (x - 1, y - 2, words[2], y + side + 2))

    def switch(self, right: int, y: int) -> Box:
        height, on = self.number(16, 28), self.odds(0.5)
        left, slim = right - round(height * self.chance.uniform(1.6, 2)), self.odds(0.4)
        colour = self.accent if on else self.ink(left, y, 0.25)
        if slim:
            faint = blend(colour, self.ground(left, y), 0.5 * on)
            self.plate((left, y + 3, right, y + height - 3), faint, None, height)
        else:
            self.plate((left, y, right, y + height), colour, None, height)
        start, inset = right - height if on else left, 0 if slim else 2
        knob = start + inset, y + inset, start + height - inset, y + height - inset
        self.plate(knob, colour if slim and on else (250, 250, 250), colour, height)
        return self.note("Switch", (left - 1, y - 1, right + 1, y + height + 1))
