"""Synthetic sheets of app screens: outlines, bars and lists, and what else is on the paper."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from layout.read.image.boxes import Array
from layout.training.vision.drawings import Sketcher
from layout.training.vision.fonts import ICONS, font, pick
from layout.training.vision.strokes import Figure, beside, frame, line, oval, skeleton, stacked

_ICON_FONT = "materialdesignicons-webfont.ttf"
_PAD = 16


@cache
def _outline(code: int) -> Array:
    """The rim of an icon, which is how a pen would draw it. It is about 40 across."""
    filled, rim = Image.new("L", (64, 64)), Image.new("L", (64, 64))
    for picture, width in (filled, 0), (rim, 2):
        face = font(_ICON_FONT, 48)
        ImageDraw.Draw(picture).text((32, 32), chr(code), 255, face, "mm", stroke_width=width)
    thin = np.asarray(filled).mean() < 45
    return skeleton(np.asarray(filled if thin else rim) > np.asarray(filled) * (not thin) + 0.5)


class AppSketcher(Sketcher):
    """One person drawing screens, each to the width of its outline."""

    def icon(self) -> Figure:
        side = self.between(20, 36)
        points = _outline(pick(self.chance, ICONS[_ICON_FONT][::4]))
        if self.odds(0.2) or len(points) < 30:
            bars = [line(self.chance, (0, 0), (side, 0), shake=0.7) for _ in range(3)]
            return stacked(bars, side / 4).named("Image")
        warp = np.eye(2) + self.chance.normal(0, 0.07, (2, 2))
        return Figure(points @ warp * side / 40).at(0, 0).named("Image")

    def thumbnail(self, side: float, round_: bool) -> Figure:
        drawn = oval(self.chance, side, side) if round_ else frame(self.chance, side, side)
        near, far = side * 0.15 * round_, side * (1 - 0.15 * round_)
        drawn += line(self.chance, (near, near), (far, far))
        return (drawn + line(self.chance, (far, near), (near, far))).named("Image")

    def rule(self, width: float) -> Figure:
        return line(self.chance, (0, 0), (width, 0))

    def top_bar(self, width: float) -> Figure:
        title = self.words(2, self.between(1.05, 1.45)).named("Heading")
        bar = title.centred(width / 2, 26)
        if title.size[0] < width - 130:
            for x in (30, width - 30):
                bar += self.icon().centred(x, 26) if self.odds(0.5) else Figure()
        return bar + self.rule(width).at(0, 54) if self.odds(0.7) else bar

    def tab_bar(self, width: float) -> Figure:
        count, height = int(self.chance.integers(2, 5)), self.between(42, 60)
        cell, divided, worded = width / count, self.odds(0.65), self.odds(0.6)
        bar = self.rule(width) + self.rule(width).at(0, height)
        for number in range(count):
            content = self.words(1, 0.75) if worded else self.icon()
            if worded:
                content = Figure(content.points * min((cell - 18) / content.size[0], 1))
            content = content.centred((number + 0.5) * cell, height / 2)
            if divided and number:
                bar += line(self.chance, (number * cell, 0), (number * cell, height))
            if worded and divided:
                corners = np.array([(4, 3), (cell - 6, 3), (cell - 6, height - 3), (4, height - 3)])
                content.parts = [("Button", corners + np.array([number * cell, 0]))]
            bar += content.named("Label") if worded and not divided else content
        return bar

    def rows(self, width: float) -> Figure:
        side, round_ = self.between(36, 62), self.odds(0.5)
        lead = pick(self.chance, [self.icon, None, *[lambda: self.thumbnail(side, round_)] * 2])
        ruled, boxed, leads_on, scribbled = map(self.odds, (0.5, 0.2, 0.3, 0.35))

        def row() -> Figure:
            text = self.paragraph(width * 0.55, 2) if scribbled else self.words(2).named("Label")
            drawn = beside([lead(), text], 14) if lead else text
            height = drawn.size[1] + 20
            drawn = drawn.at(_PAD, 10)
            if leads_on and drawn.size[0] < width - 70:
                chevron = line(self.chance, (0, 0), (9, 8), (0, 16), shake=0.6)
                drawn += chevron.centred(width - 24, height / 2)
            if boxed and lead:
                return drawn + frame(self.chance, max(width, drawn.size[0] + 26), height)
            return drawn + self.rule(width).at(0, height) if ruled else drawn

        return stacked(self.several(row, 2, 5), 10 if ruled else 16, middle=False)

    def screen(self) -> Figure:
        width, height = self.between(270, 380), self.between(430, 620)
        parts = [self.top_bar(width)] if self.odds(0.8) else []
        makers: list[Callable[[], Figure]] = [
            *[lambda: self.rows(width - 2 * _PAD)] * 3,
            *[self.button, self.text_box, self.image] * 2,
            *[self.fields, self.choices, self.link, self.label, self.paragraph],
            lambda: beside([self.button(), self.button()], 24),
            lambda: self.tab_bar(width - 2 * _PAD),
        ]
        for _ in range(12):
            part = pick(self.chance, makers)()
            room = height - sum(each.size[1] + self.gap for each in parts)
            if part.size[0] <= width and part.size[1] < room:
                parts.append(part)
        drawn = stacked(parts or [self.heading()], self.gap * 0.7 + 6, middle=self.odds(0.7))
        width, height = max(width, drawn.size[0]), drawn.size[1] + self.between(24, 70)
        drawn = drawn.at((width - drawn.size[0]) / 2, 12)
        if self.odds(0.5):
            drawn += (bar := self.tab_bar(width)).at(0, height)
            height += bar.size[1]
        return (drawn + self.device(width, height) if self.odds(0.8) else drawn).at(0, 0)

    def device(self, width: float, height: float) -> Figure:
        """Around a screen at the origin."""
        if self.odds(0.4):
            return frame(self.chance, width, height, self.between(0, 1) < 0.5, radius=24)
        side, end = self.between(4, 16), self.between(26, 50)
        body = frame(self.chance, width + 2 * side, height + 2 * end, True, radius=34)
        drawn = body.at(-side, -end) + self.rule(self.between(30, 70)).centred(width / 2, -end / 2)
        if self.odds(0.7):
            drawn += oval(self.chance, end * 0.6, end * 0.6).centred(width / 2, height + end / 2)
        return drawn + frame(self.chance, width, height) if side > 8 else drawn

    def arrow(self, length: float) -> Figure:
        along = np.linspace(0, 1, int(length * 1.6))
        bow, drop = self.chance.normal(0, length / 7, 2)
        shaft = np.stack([along * length, np.sin(along * np.pi) * bow + along * drop], 1)
        x, y = shaft[-1]
        return Figure(shaft) + line(self.chance, (x - 12, y - 9), (x, y), (x - 12, y + 9))

    def pen(self) -> Figure:
        """The edges of a pen are all that thresholding leaves of it."""
        length, width = self.between(300, 520), self.between(14, 30)
        drawn = frame(self.chance, width, length, True)
        drawn += line(self.chance, (0, length), (width / 2, length + 40), (width, length))
        shading = self.chance.random((int(self.between(0, 6000)), 2)) * (width, length)
        return Figure((drawn + Figure(shading)).points @ [[1, 0], [self.between(-0.3, 0.3), 1]])

    def page(self) -> Figure:
        drawn = self.screen()
        if self.odds(0.25):
            between = [self.arrow(self.between(40, 90))] if self.odds(0.7) else []
            drawn = beside([drawn, *between, self.screen()], 8 if between else 50)
        if self.odds(0.25):  # A note in the margin.
            note = stacked([self.words(2, 0.8) for _ in range(self.chance.integers(1, 4))], 8)
            pointer = Figure(self.arrow(self.between(50, 110)).points * (-1, 1))
            at = drawn.size * (1, self.between(0, 0.8)) - (self.between(0, 20), 0)
            drawn += beside([pointer, note], 8).at(*at)
        if self.odds(0.1):
            drawn = beside([drawn, self.pen()][:: pick(self.chance, [1, -1])], 30)
        return drawn.at(0, 0)
