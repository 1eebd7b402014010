"""The device and settings that a layout is shown with, and the folders that they select."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

API_LEVEL = 35

# From Android's FontScaleConverterFactory: the dp that each scale makes of these sizes in sp.
_SP = (0, 8, 10, 12, 14, 18, 20, 24, 30, 100)
_CURVES = {
    1.3: (0, 10.4, 13, 15.6, 18.8, 21.6, 23.6, 26.4, 30, 100),
    1.5: (0, 12, 15, 18, 22, 24, 26, 28, 30, 100),
    1.8: (0, 14.4, 18, 21.6, 24.4, 27.6, 30.8, 32.8, 34.8, 100),
    2.0: (0, 16, 20, 24, 26, 30, 34, 36, 38, 100),
}


class Config(NamedTuple):
    width: int = 360
    height: int = 640
    """Both in px."""
    density: float = 1
    rtl: bool = False
    font_scale: float = 1
    doubt: float = 1
    """What each size that had to be guessed is multiplied by."""
    shuffle: int = 0
    """If not 0, a seed by which each dimen takes another value, as in another folder it may."""
    language: str = ""
    """As the name of its values folder has it, such as `pt-rBR`."""
    long: frozenset[str] = frozenset()
    """Views to which the app's code has given a long text."""
    full: frozenset[str] = frozenset()
    """Lists that have more rows than the screen can show."""
    hidden: frozenset[str] = frozenset()
    shown: frozenset[str] = frozenset()
    """Views that the app's code has made gone, or visible."""

    @property
    def settings(self) -> tuple[str, ...]:
        """How it differs from an upright device as it is sold, in words."""
        words = ["landscape"] * (self.width > self.height) + ["RTL"] * self.rtl
        if self.font_scale != 1:
            way = "larger" if self.font_scale > 1 else "smaller"
            words.append(f"text {abs(self.font_scale - 1):.0%} {way}")
        words += [f"the strings of values-{self.language}"] * bool(self.language)
        words += [f"a long text in {name}" for name in sorted(self.long)]
        words += [f"many rows in {name}" for name in sorted(self.full)]
        words += [f"{name} hidden" for name in sorted(self.hidden)]
        return (*words, *(f"{name} shown" for name in sorted(self.shown)))

    @property
    def as_written(self) -> Config:
        """In the app's first language, before its code has changed any view."""
        return Config(
            self.width,
            self.height,
            self.density,
            self.rtl,
            self.font_scale,
            self.doubt,
            self.shuffle,
        )

    @property
    def has_more_text(self) -> bool:
        return bool(self.long or self.full or self.language or self.font_scale > 1)

    def scaled(self, sp: float) -> float:
        """In dp. Scales above 1.3 came with Android 14, which enlarges large text less."""
        if not min(_CURVES) < self.font_scale <= max(_CURVES):
            return sp * self.font_scale
        if not 0 < sp < _SP[-1]:
            return sp
        sizes = [_interpolated(sp, _SP, curve) for curve in _CURVES.values()]
        return _interpolated(self.font_scale, list(_CURVES), sizes)

    def __str__(self) -> str:
        size = f"{round(self.width / self.density)}x{round(self.height / self.density)}"
        return ", ".join([size, *self.settings])


def _interpolated(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    at = bisect_left(xs, x)
    return ys[at] - (ys[at] - ys[at - 1]) * (xs[at] - x) / (xs[at] - xs[at - 1])


class Qualifiers(NamedTuple):
    """What a folder's name asks for. They compare as in `ResTable_config::isBetterThan`."""

    direction: str = ""
    smallest_width: int = 0
    extent: int = 0
    """The width and the height together."""
    size_class: int = 0
    aspect: str = ""
    orientation: str = ""
    version: int = 0
    width: int = 0
    height: int = 0
    other: tuple[str, ...] = ()
    """Languages, night mode and the like, which no device of ours has."""

    def match(self, config: Config) -> bool:
        width, height, density = config.width, config.height, config.density
        if self.size_class > 0 or self.aspect or self.smallest_width:
            short, long = (height, width) if width > height else (width, height)
            min_short, min_long = _MIN_SIDES.get(self.size_class, (0, 0))
            if (
                short < max(self.smallest_width, min_short) * density
                or long < min_long * density
                or (self.aspect and (long * 0.6 >= short - density) != (self.aspect == "long"))
            ):
                return False
        return not (
            self.other
            or self.version > API_LEVEL
            or self.direction == ("ldltr" if config.rtl else "ldrtl")
            or (self.width and width < self.width * density)
            or (self.height and height < self.height * density)
            or (self.orientation and (width > height) != (self.orientation == "land"))
        )


_SIZE_CLASSES = {"small": -1, "normal": 1, "large": 2, "xlarge": 3}
_MIN_SIDES = {1: (0, 470), 2: (480, 640), 3: (720, 960)}


@cache
def qualifiers_of(folder: str) -> Qualifiers:
    """Those of a folder such as `layout-sw600dp-land`."""
    found = Qualifiers()
    for word in folder.lower().split("-")[1:]:
        if number := re.fullmatch(r"(sw|w|h)(\d{1,5})dp|v(\d{1,3})", word):
            match number[1]:
                case "sw":
                    found = found._replace(smallest_width=int(number[2]))
                case "w":
                    found = found._replace(width=int(number[2]))
                case "h":
                    found = found._replace(height=int(number[2]))
                case _:
                    found = found._replace(version=int(number[3]))
        elif word in _SIZE_CLASSES:
            found = found._replace(size_class=_SIZE_CLASSES[word])
        elif word in ("long", "notlong"):
            found = found._replace(aspect=word)
        elif word in ("land", "port"):
            found = found._replace(orientation=word)
        elif word in ("ldrtl", "ldltr"):
            found = found._replace(direction=word)
        elif word not in ("notnight", "anydpi"):
            found = found._replace(other=(*found.other, word))
    return found._replace(extent=found.width + found.height)
