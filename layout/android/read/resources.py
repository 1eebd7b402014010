"""An app's values, styles and layouts, as one device sees them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from layout.android.config import Config, Qualifiers, qualifiers_of
from layout.android.document import Document, Element, parse_xml
from layout.android.read import library
from layout.base.errors import InputError, blaming
from layout.base.files import read_bytes

_REFERENCE = re.compile(r"([@?])\*?(?:([\w.]+):)?(?:(\w+)/)?([\w.]+)")
_MOST_ANCESTORS = 4


class Circular(InputError):
    """Styles or values that are defined by each other."""


class Style(NamedTuple):
    parent: str | None
    items: dict[str, str]


class Folder:
    """One folder such as `values-land`, read when a device first selects it."""

    def __init__(self, path: Path, errors: list[InputError]) -> None:
        self.path, self.qualifiers, self._errors = path, qualifiers_of(path.name), errors

    @cached_property
    def entries(self) -> dict[tuple[str, str], str | Style | Path]:
        """By type and name."""
        kind = self.path.name.partition("-")[0]
        files = [file for file in sorted(self.path.glob("*.xml")) if not file.name.startswith(".")]
        if kind != "values":
            return {(kind, file.stem): file for file in files}
        found: dict[tuple[str, str], str | Style | Path] = {}
        for file in files:
            try:
                found.update(_values(file))
            except InputError as error:
                self._errors.append(error)
        return found


def _values(file: Path) -> Iterator[tuple[tuple[str, str], str | Style]]:
    with blaming(file):
        data = read_bytes(file)
    for entry in parse_xml(file, data).iterchildren("*"):
        key = entry.get("type", "") if entry.tag == "item" else entry.tag, entry.get("name", "")
        if entry.tag == "style":
            items = {
                item.get("name", "").rpartition(":")[2]: (item.text or "").strip()
                for item in entry.iterchildren("item")
            }
            yield key, Style(entry.get("parent"), items)
        else:
            yield key, "".join(map(str, entry.itertext())).strip()


class Project:
    """A `res` folder, and those of the other modules of its Gradle build."""

    def __init__(self, res: Path) -> None:
        self.res = res
        self.errors: list[InputError] = []
        """Values files that could not be read."""
        self.folders = [
            Folder(path, self.errors)
            for root in (res, *_other_modules(res))
            for kind in ("values", "layout", "drawable")
            for path in sorted(root.glob(f"{kind}*/"))
            if path.name.partition("-")[0] == kind and not qualifiers_of(path.name).other
        ]
        self.asked = sorted({folder.qualifiers for folder in self.folders}, reverse=True)
        self._documents: dict[Path, Document] = {}
        self._selections: dict[tuple[Qualifiers, ...], Resources] = {}

    def document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = Document.read(path)
        return self._documents[path]

    def includes_of(self, name: str) -> list[Element]:
        """The `<include>` elements that name this layout, in any file that can be read."""
        return [
            each for each in self._includes if each.attributes.get("layout") == f"@layout/{name}"
        ]

    @cached_property
    def _includes(self) -> list[Element]:
        found: list[Element] = []
        for folder in (each for each in self.folders if each.path.name.startswith("layout")):
            for file in folder.entries.values():
                with suppress(InputError):
                    elements = self.document(Path(str(file))).root.walk()
                    found += [element for element in elements if element.tag == "include"]
        return found

    def check_values(self) -> None:
        """With a values file unread, whatever is made from a layout would rest on guesses."""
        if self.errors:
            raise self.errors[0]

    def substitute(self, document: Document) -> None:
        """From now on, layouts that include this file see the edited one."""
        self._documents[document.path] = document

    def forget(self, path: Path) -> None:
        """The file has been written, and must be read again."""
        self._documents.pop(path, None)

    def resources(self, config: Config) -> Resources:
        met = tuple(asked for asked in self.asked if asked.match(config))
        if met not in self._selections:
            best_first = [f for asked in met for f in self.folders if f.qualifiers == asked]
            self._selections[met] = Resources(best_first, self._application.get("theme"))
        return self._selections[met]

    @property
    def supports_rtl(self) -> bool | None:
        """None if no manifest says."""
        return {"true": True, "false": False}.get(self._application.get("supportsRtl", ""))

    @cached_property
    def _application(self) -> dict[str, str]:
        """The manifest's attributes for the whole app."""
        manifest = self.res.parent / "AndroidManifest.xml"
        try:
            found = parse_xml(manifest, read_bytes(manifest)).find("application")
        except (OSError, InputError):
            return {}
        return {} if found is None else {str(k).split("}")[-1]: str(v) for k, v in found.items()}


def _other_modules(res: Path) -> list[Path]:
    for root in res.resolve().parents[: _MOST_ANCESTORS + 2]:
        if any(root.glob("settings.gradle*")):
            found = (
                path
                for depth in range(1, _MOST_ANCESTORS)
                for path in sorted(root.glob("*/" * depth + "src/main/res"))
            )
            return [path for path in found if path != res.resolve()]
    return []


def _refuse_cycle(references: Sequence[str]) -> None:
    """Unless it runs through the theme, where `?size` and `?android:size` are one to us."""
    if not any(each.startswith("?") for each in references):
        cycle = " -> ".join(references[references.index(references[-1]) :])
        raise Circular(f"its resources form a cycle, {cycle}. Define one of them in full.")


class Resources:
    def __init__(self, folders: Sequence[Folder], theme: str | None) -> None:
        self._entries: dict[tuple[str, str], str | Style | Path] = {}
        for folder in reversed(folders):
            self._entries.update(folder.entries)
        self._theme: dict[str, str] = {}
        self._theme = library.THEME | self.style(theme or self._likely_theme())[0]

    def file(self, reference: str) -> Path | None:
        """The layout or drawable that a reference names."""
        found = self._follow(reference)
        return found if isinstance(found, Path) else None

    def value(self, text: str) -> str | None:
        """What a reference stands for, or None if it is not defined. Other text is itself."""
        found = self._follow(text)
        return found if isinstance(found, str) else None

    def style(self, reference: str) -> tuple[dict[str, str], str | None]:
        """A style's items with those it inherits, and the name of any style that is missing."""
        items: dict[str, str] = {}
        passed: dict[str, None] = {}
        while True:
            if reference in passed:
                _refuse_cycle([*passed, reference])
                return items, reference
            passed[reference] = None
            if reference.startswith("?"):
                attribute = re.split("[?:/]", reference)[-1]
                if attribute not in self._theme:
                    return items, reference
                reference = self._theme[attribute]
                continue
            name = re.split("[@:/]", reference)[-1]
            if name in ("", "null"):
                return items, None
            own = None if "android:" in reference else self._entries.get(("style", name))
            if not isinstance(own, Style):
                known = library.style(name)
                return (known or {}) | items, None if known is not None else f"@style/{name}"
            items = own.items | items
            reference = name.rpartition(".")[0] if own.parent is None else own.parent

    def _follow(self, text: str) -> str | Style | Path | None:
        found: str | Style | Path | None = text
        passed: dict[str, None] = {}
        while isinstance(found, str) and (named := _REFERENCE.fullmatch(found.strip())):
            if found in passed:
                _refuse_cycle([*passed, found])
                return None
            passed[found] = None
            sign, package, kind, name = named.groups()
            if sign == "?":
                found = self._theme.get(name)
            else:
                found = None if package == "android" else self._entries.get((kind, name))
        return found

    def _likely_theme(self) -> str:
        """With no manifest: of the styles that descend from a theme, the one that sets most."""
        sizes = Counter[str]()
        for (kind, name), entry in self._entries.items():
            if kind == "style" and isinstance(entry, Style):
                try:
                    items, base = self.style(name)
                except Circular:  # It is reported where it is used.
                    continue
                if base and base.startswith("@style/Theme."):
                    # Variants add little to the app's theme, so prefer it to them.
                    sizes[name] = 2 * len(items) - 3 * len(name)
        return max(sizes, key=sizes.__getitem__, default="")
