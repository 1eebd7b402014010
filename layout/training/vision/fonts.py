"""Fonts and words for synthetic pictures."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from numpy.random import Generator
from PIL import ImageFont

from layout.base.errors import InputError

Item = TypeVar("Item")


class Face(NamedTuple):
    family: str
    weight: int
    italic: bool
    file: str


def _faces(family: str, pattern: str, italic: str, styles: dict[int, str]) -> list[Face]:
    upright = [Face(family, weight, False, pattern % name) for weight, name in styles.items()]
    return [*upright, Face(family, 400, True, pattern % italic)]


_PAIR = {400: "Regular", 700: "Bold"}
_DEJAVU = {400: "", 700: "-Bold"}
FACES = [
    *_faces(
        "Roboto", "Roboto-%s.ttf", "Italic", _PAIR | {300: "Light", 500: "Medium", 900: "Black"}
    ),
    *_faces(
        "Inter", "Inter-%s.otf", "Italic", _PAIR | {300: "Light", 500: "Medium", 600: "SemiBold"}
    ),
    *_faces("Open Sans", "OpenSans-%s.ttf", "Italic", _PAIR | {300: "Light", 600: "Semibold"}),
    *_faces("Lato", "Lato-%s.ttf", "Italic", _PAIR | {300: "Light", 900: "Black"}),
    *_faces("Arial", "LiberationSans-%s.ttf", "Italic", _PAIR),
    *_faces("Verdana", "DejaVuSans%s.ttf", "-Oblique", _DEJAVU),
    *_faces("Times New Roman", "LiberationSerif-%s.ttf", "Italic", _PAIR),
    *_faces("Georgia", "DejaVuSerif%s.ttf", "-Italic", _DEJAVU),
    *_faces("Courier New", "LiberationMono-%s.ttf", "Italic", _PAIR),
    *_faces("Comic Neue", "ComicNeue-%s.otf", "Italic", _PAIR),
]
HANDS = [
    "Humor-Sans.ttf",
    "ComicNeue-Light.otf",
    "Delphine.ttf",
    "SteveHand.ttf",
    "Kristi.ttf",
    "dkg.ttf",
    "Rufscript010.ttf",
    "Breip.ttf",
    "TomsonTalks.ttf",
    "BecauseWeBuild-Regular.otf",
    "BecauseWeLearn-Regular.otf",
    "BecauseWeOrganize-Regular.otf",
    "BecauseWeMentor-Regular.otf",
    "BecauseWeConnect-Regular.otf",
    "BecauseWeCreate-Regular.otf",
]
ICONS = {
    "fontawesome-webfont.ttf": range(0xF000, 0xF2E0),
    "materialdesignicons-webfont.ttf": range(0xF001, 0xF660),
}
PACKAGES = (
    "fonts-roboto-unhinted fonts-inter fonts-open-sans fonts-lato fonts-liberation fonts-dejavu "
    "fonts-comic-neue fonts-humor-sans fonts-sjfonts fonts-kristi fonts-dkg-handwriting "
    "fonts-rufscript fonts-breip fonts-tomsontalks fonts-bwht fonts-font-awesome "
    "fonts-materialdesignicons-webfont"
)

WORDS = """
a about account add address all amount and apply archive are back basket before billing blog book
by calendar can cancel card category change check choose city close comment company confirm contact
continue copy country create customer dashboard date delete delivery description details do done
download edit email enter event every export feedback file filter find first follow for forgot free
from gallery get go group help here history home how image in inbox invite is item join just keep
language last learn list login manage me menu message month more my name new next no note number of
offer ok on open option or order our overview page password pay people phone photo plan policy
previous price privacy product profile project quantity question quick read register remember reply
report reset review save search select send service settings share shipping shop show sign size skip
start status submit subscribe summary support team terms the this time title to today total try type
up update upload us user value video view we week welcome will with write year yes you your zip
""".split()  # noqa: SIM905


def pick(chance: Generator, items: Sequence[Item]) -> Item:
    return items[int(chance.integers(len(items)))]


def phrase(chance: Generator, max_words: int, min_words: int = 1) -> str:
    words = [pick(chance, WORDS) for _ in range(chance.integers(min_words, max_words + 1))]
    if chance.random() < 0.12:
        number = chance.integers(10 ** chance.integers(1, 5))
        form = pick(chance, ["{}", "${}.99", "{}%", "#{}", "({})", "{}/12", "{}@mail.org"])
        words[chance.integers(len(words))] = form.format(number)
    case = pick(chance, [str.capitalize] * 5 + [str.title] * 3 + [str.upper] * 2 + [str.lower])
    return case(" ".join(words)) + pick(chance, [""] * 20 + [":", ":", "?", ".", "!", "..."])


@cache
def _installed() -> dict[str, Path]:
    folder = Path(os.environ.get("PBD_FONTS", "/usr/share/fonts"))
    return {path.name: path for path in folder.rglob("*.[ot]tf")}


@lru_cache(maxsize=2000)
def font(file: str, size: float) -> ImageFont.FreeTypeFont:
    if file not in _installed():
        raise InputError(
            f"the font {file} is not in /usr/share/fonts or PBD_FONTS. "
            f"On Debian, install: {PACKAGES}"
        )
    return ImageFont.truetype(_installed()[file], size, layout_engine=ImageFont.Layout.BASIC)


def check_fonts() -> None:
    for file in (*(face.file for face in FACES), *HANDS, *ICONS):
        font(file, 12)
