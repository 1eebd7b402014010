"""The contents of a `.sketch` file."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from layout.base.errors import InputError, first_fault
from layout.base.files import MAX_BYTES, parse_json
from layout.read import pictures
from layout.read.layers import check_extent
from layout.read.sketch.parts import Node, Style

MAX_UNPACKED = 256 << 20
"""Of all the JSON in an archive."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)
_HOVERED = ("hover", "hovered")
_RESTING = ("default", "normal", "rest", "idle", "enabled")
_SAVE_AGAIN = "Save it again from Sketch."


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._pictures: dict[str, str | None] = {}
        with self._opened() as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            if sum(n for name, n in sizes.items() if name.endswith(".json")) > MAX_UNPACKED:
                raise InputError(
                    f"it unpacks to more than {MAX_UNPACKED >> 20} MB of JSON. "
                    "Copy the artboards that you need to a new document."
                )
            document = _object(archive, "document.json")
            names = [f"{page.get('_ref')}.json" for page in _objects(document.get("pages"))]
            self.pages = [_object(archive, name) for name in dict.fromkeys(names)]
        for page in self.pages:
            page["layers"] = _objects(page.get("layers"))
        foreign = [each.get("symbolMaster") for each in _objects(document.get("foreignSymbols"))]
        masters = [*_objects(foreign), *(layer for page in self.pages for layer in page["layers"])]
        self._masters = {
            str(each.get("symbolID")): each
            for each in masters
            if each.get("_class") == "symbolMaster"
        }
        self._symbols: dict[str, Node] = {}
        self._styles = {str(each.get("do_objectID")): each for each in _shared_styles(document)}
        self._names = {
            str(each.get("do_objectID")): each["name"]
            for each in (*self._styles.values(), *_swatches(document))
            if isinstance(each.get("name"), str)
        }
        self.screens: dict[str, str] = {}
        """By its id, the name of each artboard's output."""

    def name(self, shared_id: str) -> str | None:
        """Of a shared style or a colour variable."""
        return self._names.get(shared_id)

    def hover_symbol(self, name: str) -> Node | None:
        """`Button/Hover` for `Button` or `Button/Default`."""
        return self.symbol(self._hovers.get(_without(_RESTING, name), ""))

    @cached_property
    def _hovers(self) -> dict[tuple[str, ...], str]:
        named = ((str(each.get("name")), key) for key, each in self._masters.items())
        return {
            _without(_HOVERED, name): key
            for name, key in named
            if _without(_HOVERED, name) != _without((), name)
        }

    def symbol(self, symbol_id: str) -> Node | None:
        if symbol_id in self._masters and symbol_id not in self._symbols:
            self._symbols[symbol_id] = validated(self._masters[symbol_id])
        return self._symbols.get(symbol_id)

    def shared_style(self, style_id: object) -> Style | None:
        shared = self._styles.get(style_id) if isinstance(style_id, str) else None
        stub = {"_class": "style", "frame": {"width": 0, "height": 0}}
        return validated(stub | {"style": shared.get("value", {})}).style if shared else None

    def picture(self, name: str) -> str | None:
        if name not in self._pictures:
            with self._opened() as archive:
                # Older documents leave the suffix out.
                entries = (e for e in archive.infolist() if e.filename in (name, f"{name}.png"))
                entry = next((e for e in entries if e.file_size <= MAX_BYTES), None)
                self._pictures[name] = pictures.embedded(archive.read(entry)) if entry else None
        return self._pictures[name]

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                yield archive
        except _DAMAGE as error:
            raise InputError(
                f"it is damaged, or older than Sketch 43 ({error}). {_SAVE_AGAIN}"
            ) from None


def validated(raw: dict[str, Any]) -> Node:
    check_extent(raw, "layers")
    try:
        return Node.model_validate(raw)
    except ValidationError as error:
        raise InputError(
            f"the layer {raw.get('name')!r} is damaged ({first_fault(error)}). {_SAVE_AGAIN}"
        ) from None


def _object(archive: zipfile.ZipFile, name: str) -> dict[str, Any]:
    try:
        parsed = parse_json(archive.read(name))
    except KeyError:
        raise InputError(f"it has no {name}, so it is no whole document. {_SAVE_AGAIN}") from None
    except InputError:
        parsed = None
    if not isinstance(parsed, dict):
        raise InputError(f"its {name} is damaged. {_SAVE_AGAIN}")
    return parsed


def _objects(listed: Any) -> list[dict[str, Any]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _without(words: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[^\W_]+", name.lower()) if word not in words)


def _swatches(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for holder in _objects([document.get("sharedSwatches")]):
        yield from _objects(holder.get("objects"))
    foreign = _objects(document.get("foreignSwatches"))
    yield from _objects([each.get("localSwatch") for each in foreign])


def _shared_styles(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for holder in _objects([document.get("layerStyles"), document.get("layerTextStyles")]):
        yield from _objects(holder.get("objects"))
    for name in ("foreignLayerStyles", "foreignTextStyles"):
        yield from _objects([each.get("localSharedStyle") for each in _objects(document.get(name))])
