"""A `res` folder, and the app around it."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path

from lxml import etree

from layout.android.config import Config, Qualifiers
from layout.android.document import NAMESPACES, Document, Element, parse_xml
from layout.android.read.code import AppCode, sources_in
from layout.android.read.fonts import Font, is_measured
from layout.android.read.resources import Folder, Resources
from layout.base.errors import InputError
from layout.base.files import read_bytes

_MAX_ANCESTORS = 6
# Codes from qa to qt are for private use, such as notes to translators.
_LANGUAGE = re.compile(r"values-((?!car$|q[a-t])[a-z]{2,3}(-r(?!X)[A-Z]{2})?|b\+[\w+]+)")
_PLACEHOLDER = re.compile(r"[a-z]\d{3}")
"""Translation services keep a made-up language, whose strings are numbered."""
_ANDROID = f"{{{NAMESPACES['android']}}}"


def root_of(res: Path) -> Path | None:
    """The folder of its Gradle build."""
    above = res.resolve().parents[:_MAX_ANCESTORS]
    return next((each for each in above if any(each.glob("settings.gradle*"))), None)


class App:
    """What the modules of one Gradle build share, read once. A lone `res` is an app by itself."""

    def __init__(self, res: Path) -> None:
        self.root, self._beside = root_of(res), res.resolve().parent
        patterns = ("*/" * depth + "src/main/res" for depth in range(4))
        self.modules = [p for each in patterns if self.root for p in sorted(self.root.glob(each))]
        self.errors: list[InputError] = []
        """Values files that could not be read."""
        self._folders: dict[Path, list[Folder]] = {}

    def folders(self, res: Path) -> list[Folder]:
        if res not in self._folders:
            self._folders[res] = [Folder(path, self.errors) for path in sorted(res.glob("*/"))]
        return self._folders[res]

    @cached_property
    def sources(self) -> list[AppCode]:
        """Those of every module and flavour."""
        if self.root:
            return sources_in([self.root])
        if self._beside.parent.name == "src":
            return sources_in([self._beside.parent])
        return sources_in(self._beside / name for name in ("java", "kotlin", "src"))


class Project:
    def __init__(self, res: Path, app: App | None = None) -> None:
        self.res, self.app = res, app or App(res)
        self.errors = self.app.errors
        self._roots = [res, *(each for each in self.app.modules if each != res.resolve())]
        self._all = [folder for root in self._roots for folder in self.app.folders(root)]
        self.folders = [
            folder
            for folder in self._all
            if folder.kind in ("values", "layout", "drawable") and not folder.qualifiers.other
        ]
        self.asked = sorted({folder.qualifiers for folder in self.folders}, reverse=True)
        self._documents: dict[Path, Document] = {}
        self._selections: dict[tuple[Qualifiers, ...], Resources] = {}
        self._translations: dict[str, dict[str, str]] = {}

    def document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = Document.read(path)
        return self._documents[path]

    def substitute(self, document: Document) -> None:
        """From now on, layouts that include this file see the edited one."""
        self._documents[document.path] = document

    def with_document(self, document: Document) -> Project:
        """A copy in which layouts that include this file see the edited one."""
        other = copy(self)
        other._documents = self._documents | {document.path: document}
        return other

    def forget(self, path: Path) -> None:
        """The file has been written, and must be read again."""
        self._documents.pop(path, None)

    def check_values(self) -> None:
        """With a values file unread, whatever is made from a layout would rest on guesses."""
        if self.errors:
            raise self.errors[0]

    def resources(self, config: Config) -> Resources:
        met = tuple(asked for asked in self.asked if asked.match(config))
        if met not in self._selections:
            best_first = [f for asked in met for f in self.folders if f.qualifiers == asked]
            self._selections[met] = Resources(best_first, self._application("theme"))
        return self._selections[met]

    def mentions(self, reference: str) -> list[Path]:
        """The XML files that name a layout or an id, such as `layout/row`."""
        return self._mentions.get(reference, [])

    @cached_property
    def _mentions(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for folder in self._all:
            named = folder.kind in ("layout", "xml", "menu", "transition")
            for file in folder.files if named or folder.path.name == "values" else ():
                with suppress(OSError, InputError):
                    for each in {*re.findall(rb"@\+?((?:layout|id)/\w+)", read_bytes(file))}:
                        found[each.decode()].append(file)
        return found

    def naming(self, layout: str) -> list[Element]:
        """The elements that name a layout, in any file that can be read."""
        found = []
        for file in self.mentions(f"layout/{layout}"):
            with suppress(InputError):
                elements = self.document(file).root.walk()
                found += [e for e in elements if f"@layout/{layout}" in e.attributes.values()]
        return found

    def includes_of(self, layout: str) -> list[Element]:
        return [each for each in self.naming(layout) if each.tag == "include"]

    def translations(self, string: str) -> dict[str, str]:
        """By language, the widest first. Scripts that Roboto lacks are left out."""
        if string not in self._translations:
            found = {
                language: words
                for language, folder in self._languages
                if isinstance(words := folder.entries.get(("string", string)), str)
                and is_measured(words)
                and not _PLACEHOLDER.search(words)
            }
            widest = sorted(found.items(), key=lambda each: -Font(1).width(each[1]))
            self._translations[string] = dict(widest)
        return self._translations[string]

    @cached_property
    def _languages(self) -> list[tuple[str, Folder]]:
        named = ((_LANGUAGE.fullmatch(folder.path.name), folder) for folder in self._all[::-1])
        return [(name[1], folder) for name, folder in named if name]

    @property
    def is_whole(self) -> bool:
        """Whether it is part of an app, and not just some layouts."""
        return bool(self.app.root or self._manifests or self.app.sources)

    @property
    def supports_rtl(self) -> bool | None:
        """None if no manifest says."""
        return {"true": True, "false": False}.get(self._application("supportsRtl") or "")

    @property
    def mirrors(self) -> bool:
        """An app does if it says so. Of some layouts or a library alone, that can't be told."""
        is_app = any(each.find(".//category") is not None for each in self._manifests)
        return not is_app if self.supports_rtl is None else self.supports_rtl

    @cached_property
    def orientations(self) -> dict[str, str]:
        """By class, `portrait` or `landscape` for an activity that never turns, and else empty."""
        found = {}
        for activity in (
            each for manifest in self._manifests for each in manifest.iter("activity")
        ):
            asked = activity.get(f"{_ANDROID}screenOrientation", "").lower()
            held = re.search("portrait|landscape", asked.replace("nosensor", "portrait"))
            found[activity.get(f"{_ANDROID}name", "").rpartition(".")[2]] = held[0] if held else ""
        return found

    def _application(self, name: str) -> str | None:
        return next(filter(None, (each.get(_ANDROID + name) for each in self._manifests)), None)

    @cached_property
    def _manifests(self) -> list[etree._Element]:
        """The `<application>` of each module, its own first."""
        found = []
        for file in (root.parent / "AndroidManifest.xml" for root in self._roots):
            with suppress(OSError, InputError):
                found += parse_xml(file, read_bytes(file)).findall("application")
        return found
