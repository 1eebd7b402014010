"""The fonts in which text is measured. The system's are never used, so results repeat anywhere."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from layout.base.errors import InputError, blaming

SANS, SERIF, MONO = "Arial", "Times New Roman", "Courier New"
"""What stands in for a font that is not at hand. Every system has these, or their equals."""

_SHIPPED = Path(__file__).with_name("faces")
_SUFFIXES = (".ttf", ".otf")
_SAME_WIDTHS = {
    **dict.fromkeys(("arial", "helvetica", "liberation sans"), "arimo"),
    **dict.fromkeys(("times new roman", "times", "liberation serif"), "tinos"),
    **dict.fromkeys(("courier new", "courier", "liberation mono"), "cousine"),
}
_LIGATURES = dict.fromkeys(("liga", "clig", "calt"), False)


@dataclass(frozen=True, eq=False)
class Face:
    font: Any
    weight: float
    italic: bool

    def advances(self, text: str, *, ligatures: bool = True) -> Sequence[float]:
        """Each character's width in ems. Those that share a glyph leave it to the first."""
        return _shaped(self, text, ligatures)


class Fonts:
    def __init__(self, folders: Sequence[Path]) -> None:
        """A family in a later folder replaces the same one in an earlier."""
        self._folders = folders
        self._families: dict[str, list[Face]] = {}
        for folder in folders:
            self._families |= _families_in(folder)

    def __reduce__(self) -> tuple[Callable[..., Fonts], tuple[Path, ...]]:
        """Another process loads the files itself."""
        return fonts, tuple(folder for folder in self._folders if folder != _SHIPPED)

    def has(self, family: str) -> bool:
        return self._key(family) in self._families

    def measured_as(self, families: Sequence[str]) -> str:
        """The first of them that is at hand, or else its stand-in."""
        return next(filter(self.has, families), stand_in_for(families))

    def face(self, family: str, weight: int, italic: bool) -> Face:
        """The one that a browser would take, by the font matching rules of CSS."""

        def distance(face: Face) -> tuple[bool, int, float]:
            if 400 <= weight <= 500:
                rank = 0 if weight <= face.weight <= 500 else 1 if face.weight < weight else 2
            else:
                rank = int(face.weight > weight if weight < 400 else face.weight < weight)
            return face.italic != italic, rank, abs(face.weight - weight)

        return min(self._families[self._key(family)], key=distance)

    def _key(self, family: str) -> str:
        name = family.lower()
        return name if name in self._families else _SAME_WIDTHS.get(name, name)


def stand_in_for(families: Sequence[str]) -> str:
    words = " ".join(families).lower()
    return MONO if "mono" in words else SERIF if "serif" in words and "sans" not in words else SANS


@cache
def fonts(folder: Path | None = None) -> Fonts:
    """The shipped ones, and those in a person's folder."""
    return Fonts([_SHIPPED, folder] if folder else [_SHIPPED])


def _families_in(folder: Path) -> dict[str, list[Face]]:
    found = defaultdict(list)
    for path in sorted(p for p in folder.rglob("*") if p.suffix.lower() in _SUFFIXES):
        with blaming(path):
            face = hb.Face(path.read_bytes())
            names = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)
            family = next(filter(None, map(face.get_name, names)), None)
            if not (family and face.glyph_count):
                raise InputError(
                    "it is not a TrueType or OpenType font. Move it out of the folder."
                )
        axis = next((each for each in face.axis_infos if each.tag == "wght"), None)
        for weight in range(100, 1000, 100) if axis else [None]:
            font = hb.Font(face)
            if weight:
                font.set_variations({"wght": weight})
            style = map(font.get_style_value, (hb.StyleTag.WEIGHT, hb.StyleTag.ITALIC))
            found[family.lower()].append(Face(font, next(style), bool(next(style))))
    if not found:
        raise InputError(f"{folder}: it has no .ttf or .otf files. Give a folder of fonts.")
    return found


@lru_cache(maxsize=4096)
def _shaped(face: Face, text: str, ligatures: bool) -> tuple[float, ...]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, None if ligatures else _LIGATURES)
    advances, em = [0.0] * len(text), face.font.face.upem
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        place = glyph.cluster
        if glyph.codepoint:
            advances[place] += position.x_advance / em
        elif not advances[place]:
            advances[place] = _usual_advance(text[place])
    return tuple(advances)


def _usual_advance(character: str) -> float:
    """For a character that the font lacks, and that a browser takes from another."""
    if unicodedata.category(character) in ("Mn", "Cf", "Cc"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if unicodedata.category(character) == "So" else 1
    return 0.6
