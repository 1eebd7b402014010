"""An app's values, styles and layouts, as one device sees them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from layout.android.config import qualifiers_of
from layout.android.document import parse_xml
from layout.android.read import library
from layout.base.errors import InputError, blaming
from layout.base.files import read_bytes

_REFERENCE = re.compile(r"([@?])\*?(?:([\w.]+):)?(?:(\w+)/)?([\w.]+)")
_BITMAPS = (".png", ".jpg", ".jpeg", ".webp")


class Circular(InputError):
    """Styles or values that are defined by each other."""


class Style(NamedTuple):
    parent: str | None
    items: dict[str, str]


class Folder:
    """One folder such as `values-land`, read when a device first selects it."""

    def __init__(self, path: Path, errors: list[InputError]) -> None:
        self.path, self.qualifiers, self._errors = path, qualifiers_of(path.name), errors
        self.kind = path.name.partition("-")[0]

    @property
    def files(self) -> list[Path]:
        return [file for file in sorted(self.path.glob("*.xml")) if not file.name.startswith(".")]

    @cached_property
    def entries(self) -> dict[tuple[str, str], str | Style | Path]:
        """By type and name."""
        if self.kind != "values":
            return {(self.kind, file.stem): file for file in self.files}
        found: dict[tuple[str, str], str | Style | Path] = {}
        for file in self.files:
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
            words = "".join(map(str, entry.itertext())) if len(entry) else entry.text or ""
            yield key, words.strip()


def _refuse_cycle(references: Sequence[str]) -> None:
    """Unless it runs through the theme, where `?size` and `?android:size` are one to us."""
    if not any(each.startswith("?") for each in references):
        cycle = " -> ".join(references[references.index(references[-1]) :])
        raise Circular(f"its resources form a cycle, {cycle}. Define one of them in full.")


class Resources:
    def __init__(self, folders: Sequence[Folder], theme: str | None) -> None:
        self._entries: dict[tuple[str, str], str | Style | Path] = {}
        self._folders = folders
        for folder in reversed(folders):
            self._entries.update(folder.entries)
        self._theme: dict[str, str] = {}
        own, base = self.style(theme or self._likely_theme())
        self.has_theme = bool(base)
        self._theme = library.theme(base or "") | own

    def file(self, reference: str) -> Path | None:
        """The layout or drawable that a reference names."""
        found = self._follow(reference)
        return found if isinstance(found, Path) else None

    def value(self, text: str) -> str | None:
        """What a reference stands for, or None if it is not defined. Other text is itself."""
        found = self._follow(text)
        return found if isinstance(found, str) else None

    def themed(self, reference: str) -> str | None:
        """What the theme gives for `?name`, which may be a reference to a resource."""
        for _ in range(len(self._theme) + 1):
            if not reference.startswith("?"):
                return reference or None
            reference = self._theme.get(re.split("[?:/]", reference)[-1], "")
        return None

    def is_bitmap(self, reference: str) -> bool:
        """A nine-patch is none."""
        kind, _, name = reference.lstrip("@").partition("/")
        return (kind, name) in self._bitmaps

    @cached_property
    def _bitmaps(self) -> set[tuple[str, str]]:
        roots = {folder.path.parent for folder in self._folders}
        files = (f for root in roots for f in root.glob("drawable*/*") if f.suffix in _BITMAPS)
        return {("drawable", file.stem) for file in files}

    def lineage(self, reference: str) -> list[str]:
        """The names of a style and of those that it inherits from, theme attributes among them."""
        names: list[str] = []
        while (name := re.split("[?@:/]", reference)[-1]) not in ("", "null", *names):
            names.append(name)
            if reference.startswith("?"):
                reference = self._theme.get(name, "")
            elif isinstance(own := self._entries.get(("style", name)), Style):
                reference = name.rpartition(".")[0] if own.parent is None else own.parent
        return names

    def own_style(self, reference: str) -> dict[str, str]:
        """The items of a style that the app sets, and not a library."""
        styles = (self._entries.get(("style", name)) for name in self.lineage(reference)[::-1])
        return {k: v for each in styles if isinstance(each, Style) for k, v in each.items.items()}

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
