"""Synthetic screens for phones, web pages and desktop programs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.classes import SCREEN_CLASSES
from layout.training.vision.fonts import phrase, pick
from layout.training.vision.samples import Sample
from layout.training.vision.widgets import Painter, blend, vivid

_NAMES = list(SCREEN_CLASSES)


def mockup(chance: Generator, photos: Sequence[Array], *, phone: bool) -> Sample:
    width = pick(
        chance, [360, 375, 390, 412] if phone else [640, 800, 1024, 1200, 1280, 1280, 1440]
    )
    page = _Page(chance, (width, 700 if phone else 800), photos)
    page.compose(phone)
    labels = np.array([_NAMES.index(label) for label, _ in page.found], dtype=int)
    edges = boxes.as_boxes([box for _, box in page.found]).clip(0, page.picture.size * 2)
    return Sample(np.asarray(page.picture), edges, labels)


class _Page(Painter):
    """Each block is painted at `x, y` within a width, and returns where it ends."""

    def compose(self, phone: bool) -> None:
        (width, height), left, y = self.picture.size, 0, 0
        self.gap = self.number(8, 26)
        if self.odds(0.8):
            y = self.toolbar(width)
        if not phone and self.odds(0.35):
            left = self.sidebar(y, height)
        elif self.odds(0.25):
            y = self.hero(y, width)
        margin = self.number(12, 28) if phone or left else self.number(12, width // 5)
        if not phone and self.odds(0.15):
            margin = (width - left - self.number(300, 420)) // 2
        y, end = y + self.number(12, 50), height - self.number(0, 300) * self.odds(0.3)
        while y < end - 40:
            y = self.columns(left + margin, y, width - left - 2 * margin) + self.gap

    def bar_colour(self) -> tuple[int, ...]:
        return pick(self.chance, [self.accent, (33, 37, 43), (255, 255, 255), self.ink(0, 0, 0.06)])

    def toolbar(self, width: int) -> int:
        height = self.number(36, 72)
        self.plate((0, 0, width, height), self.bar_colour())
        self.draw.line((0, height, width, height), self.ink(0, height + 1, 0.15))
        self.note("Toolbar", (0, 0, width, height))
        x, middle, right = (
            self.number(12, 20 + width // 16),
            height / 2,
            width - self.number(24, 50),
        )
        if self.odds(0.5):
            x = self.icon(x + 10, middle, 22)[2] + 16
        x = (
            self.text(x, middle, self.fitted(2, 20, 170), self.number(16, 22), "lm", 1, True)[2]
            + 40
        )
        for _ in range(self.number(0, 3)):
            self.icon(right, middle)
            right -= self.number(34, 48)
        if width > 700 and self.height < height - 8 and self.odds(0.6):
            right -= 200
            pick(self.chance, [self.field, self.button])(right, (height - self.height) // 2, 190)
        x += self.number(0, (right - x) // 2)
        for _ in range(self.number(0, 6)):
            if x < right - 130:
                x = self.text(x, middle, self.fitted(1, 14, 110), 0, "lm", 0.75)[2] + self.gap + 10
        return height

    def sidebar(self, top: int, bottom: int) -> int:
        width, icons, pitch = self.number(170, 270), self.odds(0.7), self.number(28, 50)
        self.plate((0, top, width, bottom), self.bar_colour())
        self.draw.line((width, top, width, bottom), self.ink(width + 2, top + 2, 0.12))
        self.note("Drawer", (0, top, width, bottom))
        for y in range(top + 34, self.number(top + 200, bottom - 20), pitch):
            if self.odds(0.1):
                self.plate((0, y - pitch // 2, width, y + pitch // 2), self.ink(4, y, 0.12))
            if icons:
                self.icon(28, y)
            self.text(20 + 30 * icons, y, self.fitted(2, self.size, width - 70), 0, "lm", 0.75)
        return width

    def hero(self, y: int, width: int) -> int:
        box = 0, y, width, y + self.number(280, 440)
        if self.odds(0.5):
            self.image(box, "BackgroundImage")
        else:
            self.plate(box, blend(vivid(self.chance), (0, 0, 0), 0.3))
        size = self.number(26, 30 + width // 36)
        y = self.text(width / 2, y + 50, self.fitted(5, size, width - 60, 2), size, "mt", 1, True)[
            3
        ]
        y = self.paragraph(width // 6, y + 20, width * 2 // 3, centred=True, maximum=2)
        self.button(width // 2 - 80, y + 22, 160, True)
        return box[3]

    def columns(self, x: int, y: int, width: int) -> int:
        count = self.number(1, min(width // 230, 4))
        each = (width - (count - 1) * (self.gap + 8)) // count
        boxed, alike = self.odds(0.5), self.odds(0.5)
        blocks, ends = self.plan(), []
        for number in range(count):
            left = x + number * (each + self.gap + 8)
            ends.append((self.card if boxed else self.flow)(left, y, each, blocks))
            blocks = blocks if alike else self.plan()
        return max(ends)

    def plan(self) -> list[Callable[[int, int, int], int]]:
        plans: list[list[Callable[[int, int, int], int]]] = [
            [self.heading, self.paragraph],
            [self.heading, self.paragraph, self.buttons],
            [self.photo, self.heading, self.paragraph, self.buttons],
            [self.photo, self.paragraph],
            [self.heading, self.form, self.choices, self.buttons],
            [self.form, self.buttons],
            [self.form, self.form],
            [self.heading, self.rows],
            [self.tabs, self.table],
            [self.heading, self.table],
            [self.choices, self.buttons],
            [self.figure],
        ]
        return pick(self.chance, plans)

    def flow(self, x: int, y: int, width: int, blocks: list[Callable[[int, int, int], int]]) -> int:
        for block in blocks:
            if y < self.picture.height:
                y = block(x, y, width) + self.gap
        return y - self.gap

    def card(self, x: int, y: int, width: int, blocks: list[Callable[[int, int, int], int]]) -> int:
        # Its height is known only once it is filled, so it is painted too long and then cut.
        before, pad = self.picture.copy(), self.number(12, 24)
        dark = sum(self.paper) < 380
        fill = self.ink(x, y, 0.08) if dark else (255, 255, 255)
        line = self.ink(x, y, 0.16) if fill == self.paper or self.odds(0.5) else None
        self.plate((x, y, x + width, self.picture.height), fill)
        box = x, y, x + width, self.flow(x + pad, y + pad, width - 2 * pad, blocks) + pad
        inside = self.picture.crop((x + 6, y + 6, box[2] - 6, box[3] - 6))
        self.picture.paste(before)
        if self.odds(0.4):
            self.shadow(box)
            line = line if self.odds(0.4) else None
        self.plate(box, fill, line, min(self.radius, 14))
        self.picture.paste(inside, (x + 6, y + 6))
        return self.note("Card", box)[3]

    def heading(self, x: int, y: int, width: int) -> int:
        size = self.size + self.number(1, 18)
        return self.text(x, y, self.fitted(4, size, width - 10), size, bold=self.odds(0.7))[3]

    def paragraph(self, x: int, y: int, width: int, centred: bool = False, maximum: int = 5) -> int:
        letters = int(width / self.size / 0.6)
        count = self.number(1, maximum)
        lines = [
            phrase(self.chance, letters // 4, letters // 4).lower()[:letters] for _ in range(count)
        ]
        lines[-1] = lines[-1][: self.number(6, letters)]
        text, strength = "\n".join(lines).capitalize(), self.chance.uniform(0.5, 0.9)
        if centred or self.odds(0.15):
            return self.text(x + width / 2, y, text, 0, "mt", strength)[3]
        return self.text(x, y, text, 0, "lt", strength)[3]

    def photo(self, x: int, y: int, width: int) -> int:
        if self.odds(0.25):
            side = self.number(40, 130)
            return self.image((x, y, x + side, y + side), radius=side)[3]
        height = min(round(width * self.chance.uniform(0.45, 0.9)), 320)
        return self.image((x, y, x + width, y + height), radius=min(self.radius, 12))[3]

    def buttons(self, x: int, y: int, width: int) -> int:
        if width < 450 and self.odds(0.3):
            return self.button(x, y, width, True)[3]
        right = x + width
        for _ in range(self.number(1, 4)):
            if right - x > 130:
                x = self.button(x, y, min(right - x, 220))[2] + self.number(5, 16)
        return y + self.height

    def form(self, x: int, y: int, width: int) -> int:
        place = pick(self.chance, ["above", "above", "none", "left" if width > 300 else "above"])
        indent = min(width // 3, 170) * (place == "left")
        for _ in range(self.number(1, 4)):
            if place == "above":
                y = self.text(x, y, self.fitted(3, self.size, width), bold=self.odds(0.3))[3] + 6
            elif place == "left":
                self.text(x, y + self.height / 2, self.fitted(2, self.size, indent - 16), 0, "lm")
            y = self.field(x + indent, y, min(width - indent, 700))[3] + self.gap
        return y - self.gap

    def choices(self, x: int, y: int, width: int) -> int:
        style = pick(self.chance, ["box", "box", "round", "switch"])
        for _ in range(self.number(1, 3)):
            if style == "switch":
                self.text(x, y + 10, self.fitted(3, self.size, width - 70), 0, "lm")
                y = self.switch(x + min(width, 420), y)[3] + 12
            else:
                y = self.choice(x, y, width, style == "round")[3] + self.number(6, 14)
        return y - 6

    def rows(self, x: int, y: int, width: int) -> int:
        top, faces, ruled = y, self.odds(0.5), self.odds(0.6)
        for _ in range(self.number(3, 5)):
            if faces:
                self.image((x, y + 6, x + 40, y + 46), radius=20)
                self.text(
                    x + 54, y + 31, self.fitted(6, self.size, width - 70), self.size - 1, "lt", 0.55
                )
            else:
                self.icon(x + 18, y + 20)
            self.text(
                x + 54, y + 10 + 4 * (not faces), self.fitted(3, self.size, width - 70), bold=faces
            )
            y += 56 if faces else 42
            if ruled:
                self.draw.line((x, y - 1, x + width, y - 1), self.ink(x, y, 0.12))
        return self.note("List", (x, top, x + width, y))[3]

    def tabs(self, x: int, y: int, width: int) -> int:
        count, height = self.number(2, min(width // 90, 5)), self.size + 24
        each = min(width // count, 140)
        for left in range(x, x + each * count, each):
            self.text(
                left + each / 2, y + height / 2, self.fitted(1, self.size, each - 14), 0, "mm"
            )
        self.draw.line((x, y + height, x + width, y + height), self.ink(x, y, 0.15))
        self.plate((x, y + height - 2, x + each, y + height + 1), self.accent)
        return self.note("Multi_Tab", (x, y, x + width, y + height + 1))[3]

    def table(self, x: int, y: int, width: int) -> int:
        count, pitch, striped = (
            self.number(2, min(width // 110, 6)),
            self.number(26, 46),
            self.odds(0.3),
        )
        for row in range(self.number(3, 6)):
            if striped and row % 2:
                self.plate((x, y, x + width, y + pitch), self.ink(x, y + 2, 0.05))
            for left in range(x, x + width - count, width // count):
                cell = self.fitted(2, self.size, width // count - 28)
                self.text(left + 8, y + pitch / 2, cell, 0, "lm", bold=row == 0)
            y += pitch
            self.draw.line((x, y, x + width, y), self.ink(x, y + 1, 0.14))
        return y

    def figure(self, x: int, y: int, width: int) -> int:
        self.icon(x + width - 22, y + 24, self.number(22, 40))
        y = self.text(x, y, self.fitted(2, self.size, width - 60), strength=0.6)[3] + 8
        return self.text(x, y, f"{self.number(1, 99_999):,}", self.number(20, 36), bold=True)[3]
