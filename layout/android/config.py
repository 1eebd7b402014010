"""The device and settings that a layout is shown with, and the folders that they select."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

API_LEVEL = 35


class Config(NamedTuple):
    width: int = 360
    height: int = 640
    """Both in px."""
    density: float = 1
    rtl: bool = False
    font_scale: float = 1
    text_growth: float = 1
    """How much longer a translation makes each text."""
    doubt: float = 1
    """What each size that had to be guessed is multiplied by."""
    shuffle: int = 0
    """If not 0, a seed by which each text, picture and dimen takes a size of its own."""
    endless: bool = False
    """Whether a root that wraps its height may take any, as a row of a list may."""
    root: tuple[int, int] | None = None
    """The size that an `<include>` gives the root, in place of its own."""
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
        words += [f"text {self.text_growth - 1:.0%} longer"] * (self.text_growth != 1)
        words += ["other contents"] * (self.doubt != 1 or self.shuffle != 0)
        words += ["in a list"] * self.endless + ["as another layout includes it"] * bool(self.root)
        words += [f"{name} hidden" for name in sorted(self.hidden)]
        return (*words, *(f"{name} shown" for name in sorted(self.shown)))

    def __str__(self) -> str:
        size = f"{round(self.width / self.density)}x{round(self.height / self.density)}"
        return ", ".join([size, *self.settings])


class Qualifiers(NamedTuple):
    """What a folder's name asks for. The fields are in Android's order of precedence."""

    direction: str = ""
    smallest_width: int = 0
    width: int = 0
    height: int = 0
    orientation: str = ""
    version: int = 0
    other: tuple[str, ...] = ()
    """Languages, night mode and the like, which no device of ours has."""

    def match(self, config: Config) -> bool:
        width, height, density = config.width, config.height, config.density
        return not (
            self.other
            or self.version > API_LEVEL
            or self.direction == ("ldltr" if config.rtl else "ldrtl")
            or (self.smallest_width and min(width, height) < self.smallest_width * density)
            or (self.width and width < self.width * density)
            or (self.height and height < self.height * density)
            or (self.orientation and (width > height) != (self.orientation == "land"))
        )


_SIZE_CLASSES = {"small": 0, "normal": 320, "large": 480, "xlarge": 720}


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
            found = found._replace(smallest_width=_SIZE_CLASSES[word])
        elif word in ("land", "port"):
            found = found._replace(orientation=word)
        elif word in ("ldrtl", "ldltr"):
            found = found._replace(direction=word)
        elif word != "notnight":
            found = found._replace(other=(*found.other, word))
    return found
