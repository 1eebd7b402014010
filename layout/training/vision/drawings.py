"""Synthetic sketches, which mix drawn components with ones cut from real sketches."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.random import Generator

from layout.read.image.boxes import Array
from layout.training.vision.fonts import HANDS, phrase, pick
from layout.training.vision.strokes import (
    UNIT,
    Figure,
    beside,
    frame,
    line,
    oval,
    stacked,
    wave,
    writing,
)


class Sketcher:
    """One person drawing one page. Every class is about equally likely."""

    def __init__(self, chance: Generator, cuttings: Mapping[str, Sequence[Array]]) -> None:
        self.chance, self.cuttings = chance, cuttings
        self.between = chance.uniform
        self.hand = pick(chance, HANDS)
        self.borrows = pick(chance, [0, 0.3, 0.8])
        self.rounded = self.odds(0.35)
        self.box_last = self.odds(0.15)
        self.wavy = self.odds(0.25)
        self.gap = self.between(9, 34)

    def odds(self, share: float) -> bool:
        return bool(self.chance.random() < share)

    def several(self, make: Callable[[], Figure], minimum: int, maximum: int) -> list[Figure]:
        return [make() for _ in range(self.chance.integers(minimum, maximum + 1))]

    def cutting(self, label: str, height: float) -> Figure | None:
        if not self.cuttings.get(label) or not self.odds(self.borrows):
            return None
        points = pick(self.chance, self.cuttings[label])
        scale = height / max(np.ptp(points[:, 1]), 4)
        if scale > 1:
            points = np.repeat(points, 2, 0) + self.chance.uniform(-0.3, 0.3, (2 * len(points), 2))
        figure = Figure(points * scale * (self.between(0.85, 1.15), 1)).at(0, 0)
        return figure if figure.size[0] < 420 else None

    def words(self, maximum: int = 2, size: float = 1) -> Figure:
        real = self.cutting("Label", UNIT * size * self.between(1, 1.45))
        return real or writing(self.chance, phrase(self.chance, maximum), self.hand, size)

    def underlined(self, words: Figure, width: float, drop: float) -> Figure:
        y = words.size[1] + drop
        return words + line(self.chance, (self.between(-6, 3), y), (width, y))

    def sentence(self) -> Figure:
        """Written word by word, since some hands leave wide gaps."""
        words = phrase(self.chance, 6, 4).split()
        written = [writing(self.chance, word, self.hand, 1) for word in words]
        return beside(written, self.between(8, 26))

    def label(self) -> Figure:
        if self.odds(0.15):
            return self.sentence().named("Label")
        return self.words(pick(self.chance, [1, 2, 2, 3])).named("Label")

    def heading(self, ruled: float = 0, minimum: float = 1.25) -> Figure:
        words = self.words(4, self.between(minimum, 1.7))
        if ruled:
            words = self.underlined(words, max(ruled, words.size[0]), self.between(2, 14))
        return words.named("Heading")

    def link(self) -> Figure:
        words = self.words(3, self.between(0.8, 1.05))
        drawn = self.underlined(words, words.size[0] + self.between(-5, 6), self.between(-2, 6))
        return (self.cutting("Link", self.between(26, 36)) or drawn).named("Link")

    def button(self) -> Figure:
        words = self.words(2, self.between(0.75, 1.05))
        if self.odds(0.07):
            words = writing(self.chance, pick(self.chance, "+-X><"), self.hand, 0.7)
        width, height = words.size + np.array([self.between(10, 60), self.between(10, 26)])
        width += self.between(40, 200) * self.odds(0.2)
        drawn = frame(self.chance, width, height, self.rounded or self.odds(0.1))
        if self.odds(0.22):
            width, height = words.size * (1.25, 1.4) + (self.between(14, 60), self.between(8, 22))
            drawn = oval(self.chance, width, height)
        drawn += words.centred(width / 2 + self.between(-4, 4), height / 2)
        return (self.cutting("Button", height) or drawn).named("Button")

    def text_box(self) -> Figure:
        width = self.between(70, 340)
        height = self.between(55, 120) if self.odds(0.13) else self.between(22, 46)
        drawn = frame(self.chance, max(width, height * 1.6), height, self.rounded and height < 50)
        hint = self.words(3, 0.75)
        if self.odds(0.6) and hint.size[0] < 0.75 * width and hint.size[1] < height - 6:
            drawn += hint.at(self.between(5, 14), min((height - hint.size[1]) / 2, 12))
        return (self.cutting("TextBox", height) or drawn).named("TextBox")

    def combo_box(self) -> Figure:
        words, height = self.words(2, 0.85), self.between(28, 48)
        width = words.size[0] + height + self.between(14, 110)
        drawn = frame(self.chance, width, height, self.rounded and self.odds(0.5))
        if self.odds(0.65):
            drawn += words.at(self.between(5, 14), (height - words.size[1]) / 2)
        end = height * self.between(0.65, 1.1)
        if self.odds(0.8):
            drawn += line(self.chance, (width - end, 0), (width - end, height))
        side = end * self.between(0.35, 0.6)
        corners = [(0.0, 0.0), (side / 2, side * self.between(0.6, 1.1)), (side, 0.0)]
        arrow = line(self.chance, *corners, *corners[: self.odds(0.6)], shake=0.6)
        if self.odds(0.25):
            arrow += Figure(self.chance.dirichlet([1, 1, 1], 150) @ np.array(corners))
        drawn += arrow.centred(width - end / 2, height / 2)
        return (self.cutting("ComboBox", height) or drawn).named("ComboBox")

    def choice(self, label: str) -> Figure:
        side = self.between(15, 36) if label == "CheckBox" else self.between(11, 27)
        shape = frame if label == "CheckBox" else oval
        mark = shape(self.chance, side * self.between(0.85, 1.2), side)
        if self.odds(0.35):
            if label == "RadioButton":
                mark += Figure(self.chance.normal(side / 2, side / 11, (70, 2)))
            elif self.odds(0.7):
                over = self.between(0.8, 1.4) * side
                mark += line(
                    self.chance, (2, side * 0.4), (side * 0.4, side * 0.85), (over, side - over)
                )
            else:
                mark += line(self.chance, (0, 0), (side, side)) + line(
                    self.chance, (0, side), (side, 0)
                )
        parts = [mark, self.words(pick(self.chance, [1, 1, 2, 2, 5]))]
        drawn = beside(parts[:: -1 if self.box_last else 1], self.between(6, min(self.gap + 8, 30)))
        real = None if self.box_last else self.cutting(label, drawn.size[1])
        return (real or drawn).named(label)

    def paragraph(self, widest: float = 400, max_lines: int = 6) -> Figure:
        width, count = self.between(100, widest), int(self.chance.integers(2, max_lines + 1))
        if max_lines > 2 and self.odds(0.2):
            texts = [phrase(self.chance, 5, 4).lower() for _ in range(max(count - 1, 2))]
            lines = [writing(self.chance, text, self.hand, 0.8) for text in texts]
            return stacked(lines, self.between(2, 12), self.odds(0.3)).named("Paragraph")
        widths = width * self.chance.uniform(0.9, 1, count)
        widths[-1] *= self.between(0.4, 1) if self.odds(0.5) else 1
        height, period = self.between(3, 9), self.between(9, 30)
        drawn, pitch = Figure(), self.between(8, 22) + height * self.wavy
        for number, each in enumerate(widths):
            rule = line(self.chance, (0, 0), (each, 0))
            rule = wave(self.chance, each, height, period) if self.wavy else rule
            drawn += rule.at(self.between(0, 5), number * pitch)
        real = self.cutting("Paragraph", self.between(50, 90)) if max_lines > 2 else None
        return (real or drawn).named("Paragraph")

    def image(self) -> Figure:
        height = self.between(45, 190)
        w, h = height * self.between(0.75, 2), height
        style = pick(
            self.chance, ["cross"] * 6 + ["hills", "hills", "face", "face", "play", "disc"]
        )
        if style in ("face", "disc"):
            w = h = min(h, 120)
        round_ = style == "disc" or (style == "face" and self.odds(0.7))
        drawn = oval(self.chance, w, h) if round_ else frame(self.chance, w, h)
        if style == "cross" or (style == "disc" and self.odds(0.5)):
            inset = 0.15 * w * round_
            drawn += line(self.chance, (inset, inset), (w - inset, h - inset), shake=2.5)
            drawn += line(self.chance, (w - inset, inset), (inset, h - inset), shake=2.5)
        elif style == "hills":
            peaks = [
                (w * x, h * self.between(y, y + 0.2))
                for x, y in ((0.3, 0.3), (0.5, 0.65), (0.7, 0.4))
            ]
            drawn += line(self.chance, (0, h * 0.9), *peaks, (w, h * 0.9))
            drawn += oval(self.chance, h / 6, h / 6).centred(w * 0.8, h * 0.2)
        elif style == "face":
            drawn += oval(self.chance, w / 3, w / 3).centred(w / 2, h * 0.36)
            body = oval(self.chance, w * 0.6, h * 0.7).points
            drawn += Figure(body[body[:, 1] < h * 0.33]).at(w * 0.2, h * 0.56)
        elif style == "play":
            arrow = line(self.chance, (0, 0), (h / 5, h / 8), (0, h / 4), (0, 0))
            drawn += arrow.centred(w / 2, h / 2)
        return (self.cutting("Image", min(height, 90)) or drawn).named("Image")

    def group(self, makers: list[Figure], across: float) -> Figure:
        if self.odds(across):
            return beside(makers[:3], self.gap + self.between(16, 45))
        return stacked(makers, self.gap * self.between(0.6, 1.1))

    def fields(self) -> Figure:
        inline = self.odds(0.55)

        def field() -> Figure:
            pair = [self.label(), self.combo_box() if self.odds(0.38) else self.text_box()]
            return (
                beside(pair, self.between(12, 60)) if inline else stacked(pair, self.between(4, 14))
            )

        return self.group(self.several(field, 1, 3), 0 if inline else 0.4)

    def choices(self) -> Figure:
        label = pick(self.chance, ["CheckBox", "RadioButton"])
        options = self.group(self.several(lambda: self.choice(label), 1, 4), 0.4)
        return self.group([self.label(), options], 0.3) if self.odds(0.5) else options

    def cards(self) -> Figure:
        upright, framed = self.odds(0.4), self.odds(0.25)

        def card() -> Figure:
            text = [make() for make in (self.label, self.paragraph, self.link) if self.odds(0.65)]
            parts = [self.image(), stacked(text or [self.label()], self.between(7, 16))]
            whole = (
                stacked(parts, 12, self.odds(0.5))
                if upright
                else beside(parts, self.gap + 6, False)
            )
            return whole + frame(self.chance, *(whole.size + 28)).at(-14, -14) if framed else whole

        return self.group(self.several(card, 1, 2), float(upright))

    def section(self) -> Figure:
        rows: list[Callable[[], Figure]] = [
            *[self.fields] * 3,
            *[self.choices] * 3,
            *[self.cards] * 2,
            self.paragraph,
            self.image,
            lambda: self.group(self.several(self.button, 1, 3), 0.9),
            lambda: self.group(self.several(self.link, 1, 4), 0.7),
            lambda: self.group(self.several(self.label, 1, 4), 0.6),
            lambda: beside([self.text_box(), self.button()], self.gap + 5),
            lambda: stacked([self.heading(), self.paragraph()], self.gap),
        ]
        return pick(self.chance, rows)()

    def page(self) -> Figure:
        rows, height = [], self.between(90, 620)
        while height > 0:
            row = self.section()
            if row.size[0] < 380 and self.odds(0.4):
                row = beside([row, self.section()], self.gap + self.between(25, 80), False)
            rows.append(row)
            height -= row.size[1] + self.gap
            if self.odds(0.05):
                rows.append(line(self.chance, (0, 0), (row.size[0] + 80, 0)))
        if self.odds(0.5):
            rows.append(self.group(self.several(self.button, 1, 2), 1))
        centred = self.odds(0.2)
        page = stacked(rows, self.gap + 4, centred)
        if self.odds(0.75):
            ruled = page.size[0] * self.between(0.8, 1.05) * self.odds(0.35)
            page = stacked(
                [self.heading(ruled, minimum=1), page], self.gap + 8, centred or self.odds(0.3)
            )
        if self.odds(0.2):  # The outline of a phone or a window.
            margin = self.between(14, 40)
            page += frame(self.chance, *(page.size + 2 * margin)).at(-margin, -margin)
        return page.at(0, 0)
