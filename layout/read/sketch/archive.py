"""The contents of a `.sketch` file."""

from __future__ import annotations

import base64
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
from layout.read.sketch.parts import Reference, SketchLayer, Style

MAX_UNPACKED = 256 << 20
"""Of all the JSON in an archive."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)
_HOVERED = ("hover", "hovered")
_RESTING = ("default", "normal", "rest", "idle", "enabled")
_FIRST_WITH_TINTS = 123
_LFS = b"version https://git-lfs"
_SAVE_AGAIN = "Save it again from Sketch."


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._pictures: dict[str, tuple[str | None, tuple[int, int] | None]] = {}
        with self._opened() as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            if sum(n for name, n in sizes.items() if name.endswith(".json")) > MAX_UNPACKED:
                raise InputError(
                    f"it unpacks to more than {MAX_UNPACKED >> 20} MB of JSON. "
                    "Copy the artboards that you need to a new document."
                )
            document = _object(archive, "document.json")
            names = [f"{page.get('_ref')}.json" for page in objects(document.get("pages"))]
            self.pages = [_object(archive, name) for name in dict.fromkeys(names)]
            version = _object(archive, "meta.json").get("version") if "meta.json" in sizes else None
        self.has_tints = not isinstance(version, int) or version >= _FIRST_WITH_TINTS
        """Before, a group could keep fills that were not drawn."""
        self.is_wide_gamut = document.get("colorSpace") == 2
        for page in self.pages:
            page["layers"] = objects(page.get("layers"))
        foreign = [each.get("symbolMaster") for each in objects(document.get("foreignSymbols"))]
        self._masters: dict[str, dict[str, Any]] = {}
        self._holders: dict[str, dict[str, Any]] = {}
        waiting = [{"layers": foreign}, *self.pages]
        while waiting:
            waiting += (layers := objects((holder := waiting.pop()).get("layers")))
            for each in (each for each in layers if each.get("_class") == "symbolMaster"):
                key = str(each.get("symbolID"))
                self._masters[key], self._holders[key] = each, holder
        self._symbols: dict[str, SketchLayer] = {}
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

    def component(self, symbol_id: str) -> tuple[str, tuple[tuple[str, str], ...]]:
        """A symbol's name, or else its set's name and which variant of that it is."""
        master, holder = self._masters[symbol_id], self._holders.get(symbol_id, {})
        specs = master.get("variantSpecs")
        variant = tuple(
            (str(each.get("name")), str(value.get("name")))
            for each in objects(holder.get("variantProperties"))
            for value in objects(each.get("values"))
            if isinstance(specs, dict)
            if specs.get(str(each.get("do_objectID"))) == value.get("do_objectID")
        )
        return str((holder if variant else master).get("name", "")), variant

    def hover_of(self, symbol_id: str) -> str:
        """The id of `Button/Hover` for that of `Button` or `Button/Default`."""
        return self._hovers.get(_without(_RESTING, self._words(symbol_id)), "")

    def _words(self, symbol_id: str) -> str:
        name, variant = self.component(symbol_id)
        return " ".join([name, *(value for _, value in variant)])

    @cached_property
    def _hovers(self) -> dict[tuple[str, ...], str]:
        named = ((self._words(key), key) for key in self._masters)
        return {
            _without(_HOVERED, name): key
            for name, key in named
            if _without(_HOVERED, name) != _without((), name)
        }

    def symbol(self, symbol_id: str) -> SketchLayer | None:
        if symbol_id in self._masters and symbol_id not in self._symbols:
            self._symbols[symbol_id] = validated(self._masters[symbol_id])
        return self._symbols.get(symbol_id)

    def shared_style(self, style_id: object) -> Style | None:
        shared = self._styles.get(style_id) if isinstance(style_id, str) else None
        stub = {"_class": "style", "frame": {"width": 0, "height": 0}}
        return validated(stub | {"style": shared.get("value", {})}).style if shared else None

    def picture(self, image: Reference) -> tuple[str | None, tuple[int, int] | None]:
        """And its size in its own px."""
        if (name := image.path) not in self._pictures:
            with self._opened() as archive:
                # Older documents leave the suffix out.
                entries = (e for e in archive.infolist() if name in (e.filename, _stem(e.filename)))
                entry = next((e for e in entries if e.file_size <= MAX_BYTES), None)
                data = archive.read(entry) if entry else _decoded(image.data.get("_data", ""))
            self._pictures[name] = pictures.embedded(data), pictures.size_of(data)
        return self._pictures[name]

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                yield archive
        except _DAMAGE as error:
            with self._path.open("rb") as file:
                if file.read(len(_LFS)) == _LFS:
                    raise InputError(
                        "it is only a pointer of Git LFS. Run `git lfs pull`."
                    ) from None
            raise InputError(
                f"it is damaged, or older than Sketch 43 ({error}). {_SAVE_AGAIN}"
            ) from None


def validated(raw: dict[str, Any]) -> SketchLayer:
    check_extent(raw, "layers")
    try:
        return SketchLayer.model_validate(raw)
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


def objects(listed: Any) -> list[dict[str, Any]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""


def _without(words: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[^\W_]+", name.lower()) if word not in words)


def _swatches(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for holder in objects([document.get("sharedSwatches")]):
        yield from objects(holder.get("objects"))
    foreign = objects(document.get("foreignSwatches"))
    yield from objects([each.get("localSwatch") for each in foreign])


def _shared_styles(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for holder in objects([document.get("layerStyles"), document.get("layerTextStyles")]):
        yield from objects(holder.get("objects"))
    for name in ("foreignLayerStyles", "foreignTextStyles"):
        yield from objects([each.get("localSharedStyle") for each in objects(document.get(name))])
