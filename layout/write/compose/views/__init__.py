"""An app's own layout files as Compose.

Each is lifted to a layout tree, and placed as a design is. This package says what its views are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from layout.android.files import layouts_in
from layout.android.read.usage import Role, Usage
from layout.android.screen import LayoutLoader, Screen, in_layout_folder, res_of
from layout.base.errors import InputError, blaming
from layout.base.names import slug
from layout.write.compose.functions import needed, source_file
from layout.write.compose.helpers import HELPERS
from layout.write.compose.imports import SYMBOLS
from layout.write.compose.kotlin import KOTLIN_TYPES, pascal
from layout.write.compose.module import Module
from layout.write.compose.views.hosted import MARK, Hosts
from layout.write.compose.views.translation import Translation
from layout.write.compose.views.type import Styles

SHARED_FILE = "LayoutStyles.kt"

_TAKEN = {*SYMBOLS, *HELPERS, *KOTLIN_TYPES, Path(SHARED_FILE).stem}


class Converted(NamedTuple):
    files: dict[Path, bytes]
    losses: list[str]


def own_layouts(folder: Path) -> list[Path]:
    """Without the files that an earlier conversion wrote for its AndroidViews."""
    with blaming(folder):
        return [file for file in layouts_in(folder) if MARK.encode() not in file.read_bytes()]


class Conversion:
    """The layouts of one app, which share their styles and may call each other."""

    def __init__(self, *, tags_all: bool = False) -> None:
        """With `tags_all`, a view that has no id has a test tag too."""
        self.styles, self.tags_all = Styles(), tags_all
        self._names: dict[Path, str] = {}
        self._taken = set(_TAKEN)
        self.hosts = Hosts(self._taken)
        self._library = LayoutLoader()
        self._done: dict[Path, Translation | None] = {}

    def names(self, files: Sequence[Path]) -> dict[Path, str]:
        """Of these layouts' composables, and of those of all layouts beside them."""
        roots = dict.fromkeys(res_of(file) for file in files if in_layout_folder(file))
        beside = [file for res in roots for file in own_layouts(res)]
        beside.sort(key=lambda file: file.parent.name != "layout")
        return {file: self._name(file) for file in (*beside, *files)}

    def _name(self, file: Path) -> str:
        """Of its composable: `LoginScreen` for `fragment_login.xml`."""
        if (key := file.resolve()) not in self._names:
            qualifiers = file.absolute().parent.name.partition("-")[2] * in_layout_folder(file)
            words = slug(f"{file.stem} {qualifiers}").split("_")
            short = [word for word in words if word not in ("activity", "fragment")]
            options = [[*short, "screen"] if short != words else words, words, [*words, "layout"]]
            options += ([*words, str(number)] for number in range(2, len(self._taken)))
            names = (pascal(" ".join(each), "Layout", max_words=None) for each in options)
            self._names[key] = next(name for name in names if name not in self._taken)
            self._taken |= {self._names[key], f"{self._names[key]}Data"}
        return self._names[key]

    def new_name(self, words: str) -> str:
        stem = pascal(words, "Layout", max_words=None)
        names = chain([stem], (f"{stem}{number}" for number in count(2)))
        self._taken.add(name := next(each for each in names if each not in self._taken))
        return name

    def translation(self, file: Path) -> Translation:
        if not (done := self._done.get(key := file.resolve())):
            screen = self._library.open(file)
            screen.tree(screen.home)
            screen.project.check_values()
            self._done[key] = None
            try:
                done = self._done[key] = Translation(screen, self._name(file), self)
            except InputError:
                del self._done[key]
                raise
            done.losses += _variants(screen)
        return done

    def named(self, screen: Screen, reference: str) -> Translation | None:
        file = (
            screen.project.resources(screen.home).file(reference)
            if "layout/" in reference
            else None
        )
        if not file or (file.resolve() in self._done and not self._done[file.resolve()]):
            return None
        return self.translation(file)

    def alone(self, file: Path, output: Path) -> Converted:
        """One file, with all that the layout needs."""
        name = pascal(output.stem, "Screen")
        screen = self._library.open(file)
        is_screen = Usage(screen.document, screen.project).role == Role.SCREEN
        name += "Screen" * (is_screen and "Screen" not in name)
        self._names[file.resolve()] = name = name + "Layout" * (name in _TAKEN)
        self._taken.add(name)
        own, *others = everything = list(_with_needs(self.translation(file)))
        rows = {
            row.item.type: row.item.declaration()
            for each in everything
            for row in each.rows.values()
        }
        parts = [*own.code(), *rows.values(), *(part for e in others for part in e.code("private"))]
        preview = own.function.preview()
        parts += (self._shared[name] for name in needed("\n".join([*parts, preview]), self._shared))
        losses = [loss for each in everything for loss in each.losses]
        return Converted(self._files(file, output, [*parts, preview]), list(dict.fromkeys(losses)))

    def together(
        self, outputs: Mapping[Path, Path], folder: Path
    ) -> Iterator[Converted | InputError]:
        """A file for each layout, in their order, and then what they need.

        All layouts beside them are translated, so that names and shared styles are the same
        whichever of them are asked for.
        """
        results: dict[Path, Translation | InputError] = {}
        for file in self.names(list(outputs)):
            try:
                results[file] = self.translation(file)
            except InputError as error:
                results[file] = error
        done = [each for each in self._done.values() if each]
        rows = {item: row for each in done for item, row in each.rows.items()}

        def parts(made: Translation) -> list[str]:
            data = [rows[made].item.declaration()] if made in rows else []
            return [*made.code(), *data, made.function.preview()]

        asked = [made for file in outputs if isinstance(made := results[file], Translation)]
        for file, output in outputs.items():
            made = results[file]
            yield (
                made
                if isinstance(made, InputError)
                else Converted(self._files(file, output, parts(made)), made.losses)
            )
        rest = Converted({}, [])
        for made in dict.fromkeys(e for each in asked for e in _with_needs(each) if e not in asked):
            rest.files.update(
                self._files(made.screen.path, folder / f"{made.function.name}.kt", parts(made))
            )
            rest.losses.extend(made.losses)
        used = needed("\n".join(part for made in done for part in parts(made)), self._shared)
        if asked and used:
            shared = [re.sub("(?m)^private ", "internal ", self._shared[name]) for name in used]
            rest.files.update(self._files(asked[0].screen.path, folder / SHARED_FILE, shared))
        yield rest

    @property
    def _shared(self) -> dict[str, str]:
        return dict(sorted(self.styles.declarations.items())) | HELPERS

    def _files(self, layout: Path, output: Path, parts: list[str]) -> dict[Path, bytes]:
        module = Module(output, res_of(layout))
        inflated = re.findall(r"inflate\(R\.layout\.(\w+)", "\n".join(parts))
        hosted = {
            module.res / f"layout/{n}.xml": self.hosts.layouts[n]
            for n in inflated
            if n in self.hosts.layouts
        }
        return {
            output: source_file(module.package, parts, module.imports | self.hosts.imports)
        } | hosted


def _with_needs(made: Translation) -> dict[Translation, None]:
    return {made: None} | {each: None for need in made.needs for each in _with_needs(need)}


def _variants(screen: Screen) -> list[str]:
    file = screen.path.absolute()
    others = (
        sorted(file.parents[1].glob(f"layout-*/{file.name}"))
        if file.parent.name == "layout"
        else []
    )
    return [
        f"{file.name}: the choice of {other.parent.name}/{file.name}, whose composable is another"
        for other in others
    ]
