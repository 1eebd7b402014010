"""What a component can be given, and how a source file spells each kind of value."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from layout.tree.nodes import Node
from layout.write.html.elements import Class
from layout.write.react import jsx
from layout.write.react.jsx import Child, Tag
from layout.write.react.mapping import Mapped

COMPONENTS = "components"
"""Their folder."""
HEADER = "Written by pbd."


@dataclass(eq=False)
class Definition:
    """A React component."""

    name: str
    module: str
    """Its file, without the suffix."""
    mapped: Mapped | None = None
    content: list[str] = field(default_factory=list)
    """The props that hold its words and pictures."""


@dataclass(frozen=True)
class PictureImport:
    path: str


@dataclass(frozen=True)
class ClassNames:
    names: tuple[Class | str, ...]
    """Of a CSS module, or global."""


@dataclass(frozen=True)
class StringLiteral:
    """A string that only a union of literals admits."""

    word: str


@dataclass(frozen=True)
class Inline:
    """An element among words. With no tag, the words alone."""

    tag: str
    props: Arguments
    words: tuple[Inline | str, ...]


@dataclass(frozen=True)
class Items:
    of: Definition
    each: tuple[Arguments, ...]


Value = str | bool | int | PictureImport | ClassNames | StringLiteral | Inline | Items | None
Arguments = tuple[tuple[str, Value], ...]


class Use(NamedTuple):
    of: Definition
    arguments: dict[str, Value]
    origins: dict[str, Node]
    """For each prop that holds content, the node that shows it."""


class TsxFile:
    """One TSX file."""

    def __init__(
        self, module: str, sheets: Mapping[str, str], local: Callable[[Class], str]
    ) -> None:
        """`sheets` has each owner's CSS module, and `local` a class's name in it."""
        self.module, self._sheets, self._local = module, sheets, local
        self.used: set[str] = set()
        """The modules of ours that it imports."""
        self.sheets: set[str] = set()
        self.blocks: list[str] = []
        self._named: dict[str, set[str]] = defaultdict(set)
        self._defaults: dict[str, str] = {}
        self._names: set[str] = set()
        self._props: set[str] = set()

    def new_name(
        self, wanted: Sequence[str], taken: Collection[str] = (), *, is_local: bool = False
    ) -> str:
        """For a constant or an import, or for a prop. No prop hides one of the others."""
        others = {*taken, *self._names, *(() if is_local else self._props)}
        name = jsx.free(list(map(jsx.variable, wanted)), others)
        (self._props if is_local else self._names).add(name)
        return name

    def from_react(self, name: str) -> str:
        self._named["react"].add(name if name == "Fragment" else f"type {name}")
        return name

    def component(self, of: Definition) -> str:
        if of.mapped and of.mapped.export == "default":
            self._defaults[of.mapped.source] = of.name
        elif of.mapped:
            theirs = of.mapped.export or of.name
            self._named[of.mapped.source].add(
                theirs if theirs == of.name else f"{theirs} as {of.name}"
            )
        elif of.module != self.module:
            self.used.add(of.module)
            self._named[self._path(of.module)].add(of.name)
        return of.name

    def props_type(self, of: Definition) -> str:
        if of.mapped:
            return f"{self.from_react('ComponentProps')}<typeof {self.component(of)}>"
        if of.module != self.module:
            self.used.add(of.module)
            self._named[self._path(of.module)].add(f"type {of.name}Props")
        return f"{of.name}Props"

    def code(self, value: Value, hint: str) -> str:
        """An expression. `hint` names any import or constant that it needs."""
        match value:
            case None:
                return "undefined"
            case bool() | int():
                return str(value).lower()
            case str() | StringLiteral():
                return jsx.string(value if isinstance(value, str) else value.word)
            case PictureImport(path):
                if self._path(path) not in self._defaults:
                    self._defaults[self._path(path)] = self.new_name([f"{hint} url"])
                return self._defaults[self._path(path)]
            case ClassNames(names):
                return self.classes(names)
            case Inline():
                return "\n".join(jsx.lines(self.inline(value)))
            case Items(of, _):
                listed, name = self._listed(value), self.new_name([hint])
                self.blocks.append(f"const {name}: {self.props_type(of)}[] = {listed};")
                return name

    def classes(self, names: Sequence[Class | str], *more: str) -> str:
        """`more` are expressions for further classes."""
        plain = " ".join(name for name in names if isinstance(name, str))
        parts = [jsx.string(plain)] * bool(plain)
        parts += [self._class(name) for name in names if isinstance(name, Class)] + list(more)
        if len(parts) < 2:
            return parts[0] if parts else '""'
        self.used.add("cx")
        self._named[self._path("cx")].add("cx")
        return jsx.bracketed("cx(", parts, ")", indent=20)

    def inline(self, value: Inline) -> Tag:
        props = [jsx.prop(name, self.code(each, name)) for name, each in value.props]
        return Tag(value.tag, props, self.words(value.words))

    def words(self, words: Sequence[Inline | str]) -> list[Child]:
        return [each if isinstance(each, str) else self.inline(each) for each in words]

    def text(self, *first: str) -> str:
        """`first` are imports that bind no name."""
        imports = [(path, _import(path, sorted(names))) for path, names in self._named.items()]
        imports.sort(key=lambda each: (each[0].startswith("."), each[0] != "react", each[0]))
        lines = [f"import {jsx.string(path)};" for path in first] + [line for _, line in imports]
        defaults = sorted(
            self._defaults.items(), key=lambda each: (each[0].endswith(".css"), each[1])
        )
        lines += [f"import {name} from {jsx.string(path)};" for path, name in defaults]
        return "\n\n".join(["\n".join([f"// {HEADER}", *lines]), *self.blocks]) + "\n"

    def _listed(self, items: Items) -> str:
        def field_(name: str, value: Value) -> str:
            code = self._listed(value) if isinstance(value, Items) else self.code(value, name)
            return f"{jsx.key(name)}: {code}"

        objects = (
            jsx.bracketed("{", [field_(*f) for f in each], "}", indent=5) for each in items.each
        )
        return jsx.bracketed("[", list(objects), "]", indent=jsx.LINE)

    def _class(self, name: Class) -> str:
        sheet = self._sheets[name.owner]
        self.sheets.add(sheet)
        alias = (
            "styles" if sheet == self.module else jsx.camel(f"{posixpath.basename(sheet)} styles")
        )
        self._defaults[self._path(f"{sheet}.module.css")] = alias
        return f"{alias}.{self._local(name)}"

    def _path(self, module: str) -> str:
        path = posixpath.relpath(f"/{module}", f"/{posixpath.dirname(self.module)}")
        return path if path.startswith("../") else f"./{path}"


def _import(path: str, names: list[str]) -> str:
    end = f"}} from {jsx.string(path)};"
    if all(name.startswith("type ") for name in names):
        return jsx.bracketed("import type {", [name.removeprefix("type ") for name in names], end)
    return jsx.bracketed("import {", names, end)
