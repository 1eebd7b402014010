"""The Android resources of one screen: its strings, colours, dimens and drawables."""

from __future__ import annotations

import hashlib
import re
import zlib
from collections.abc import Container
from pathlib import Path
from xml.sax.saxutils import escape

from layout.base.errors import blaming
from layout.base.names import slug
from layout.write.components import Names
from layout.write.pictures import for_the_web
from layout.write.vector_drawable import vector_drawable
from layout.write.xml import Element

_STAMP = b"<!-- Written by pbd, checksum %08x. -->\n"
_BITMAPS = {"png": "png", "jpeg": "jpg", "webp": "webp", "gif": "gif"}
_MAX_WORDS = 4
_NO_FORMAT = ' formatted="false"'


def stamped(xml: bytes) -> bytes:
    return xml + _STAMP % zlib.crc32(xml)


def is_untouched(file: Path) -> bool:
    """Whether a file that nobody named is still as pbd wrote it, and so may be replaced."""
    with blaming(file):
        data = file.read_bytes().replace(b"\r\n", b"\n")
    return data == stamped(data[: -len(_STAMP % 0)])


def argb(css: str) -> str:
    """Android puts the alpha first."""
    return f"#{css[7:]}{css[1:7]}".upper()


class Resources:
    """Values start with the screen's name, so that several screens can share a `res` folder."""

    def __init__(self, res: Path, screen: str) -> None:
        self._res = res
        self._screen = Names().new(screen, "screen")
        self._names = Names()
        self._values: dict[tuple[str, str, str], str] = {}
        """Each name, by its type, its value and what else tells it apart."""
        self._drawables: dict[str, tuple[Path, bytes]] = {}
        self._pictures: dict[str, str | None] = {}
        self.texts: dict[str, str] = {}
        """By the name of each string."""

    def string(self, text: str, words: str = "") -> str:
        """Its name. `words` name one whose own text is long, or has no Latin letters."""
        own = slug(text)
        is_telling = own[:1].isalpha() and (own.count("_") < _MAX_WORDS or not words)
        name = self._value("string", _spelt(text), own if is_telling else words or "text")
        self.texts[name] = text
        return name

    def colour(self, css: str, words: str) -> str:
        return self._value("color", argb(css), words)

    def dimen(self, length: str, words: str) -> str:
        return self._value("dimen", length, words, words)

    def _value(self, type: str, value: str, words: str, purpose: str = "") -> str:
        if (key := (type, value, purpose)) not in self._values:
            name = self._names.new(f"{type} {slug(words, _MAX_WORDS) or type}")
            self._values[key] = f"{self._screen}_{name.partition('_')[2]}"
        return self._values[key]

    def picture(self, data_url: str, words: str, size: tuple[float, float]) -> str | None:
        """None if Android can't draw it. `size` is in dp."""
        if data_url not in self._pictures:
            _, kind, data = for_the_web(data_url)
            name = None
            if kind in _BITMAPS:
                name = self._file("drawable-nodpi", words, _BITMAPS[kind], data)
            elif kind == "svg" and (vector := vector_drawable(data, size)):
                name = self.drawable(vector, words)
            self._pictures[data_url] = name
        return self._pictures[data_url]

    def drawable(self, root: Element, words: str) -> str:
        return self._file("drawable", words, "xml", stamped(root.document()))

    def _file(self, folder: str, words: str, suffix: str, data: bytes) -> str:
        """Its name ends in a hash of it, so that it can replace nothing but itself."""
        known = (name for name, (_, other) in self._drawables.items() if other == data)
        stem = Names().new(slug(words, _MAX_WORDS - 1), "picture")
        name = next(known, f"{stem}_{hashlib.sha256(data).hexdigest()[:8]}")
        self._drawables[name] = self._res / folder / f"{name}.{suffix}", data
        return name

    def files(self, used: Container[str]) -> dict[Path, bytes]:
        """Of those that the output names."""
        found = {path: data for name, (path, data) in self._drawables.items() if name in used}
        entries = sorted(
            (type, name, value) for (type, value, _), name in self._values.items() if name in used
        )
        lines = [
            f'    <{type} name="{name}"{_NO_FORMAT * ("%" in value)}>{value}</{type}>'
            for type, name, value in entries
        ]
        if lines:
            lines = [
                '<?xml version="1.0" encoding="utf-8"?>',
                "<resources>",
                *lines,
                "</resources>",
            ]
            found[self.values_file] = stamped("\n".join([*lines, ""]).encode())
        return found

    @property
    def values_file(self) -> Path:
        return self._res / "values" / f"{self._screen}.xml"


def _spelt(text: str) -> str:
    """Text that aapt2 reads as itself, and never as a reference, markup or spacing to tidy."""

    def written(character: str) -> str:
        if character in "\\'\"\n\t":
            return "\\" + {"\n": "n", "\t": "t"}.get(character, character)
        if character.isprintable() or ord(character) > 0xFFFF:
            return character
        is_surrogate = 0xD800 <= ord(character) < 0xE000
        return "" if is_surrogate else f"\\u{ord(character):04x}"

    spelt = re.sub("^([@?])", r"\\\1", escape("".join(map(written, text))))
    return f'"{spelt}"' if re.search("^ | $|  ", text) else spelt
