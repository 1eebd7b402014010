"""Composable functions, their parameters and previews, and the file around them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from layout.base.geometry import Size
from layout.base.names import slug
from layout.write.components import Names, camel
from layout.write.compose.imports import imports, opt_ins
from layout.write.compose.kotlin import (
    INDENT,
    KEYWORDS,
    LINE,
    Call,
    bare,
    block,
    comment,
    indented,
    listed,
    named,
    statement,
)

ACTION = "() -> Unit"

# A variable of one of these names would hide something that the code goes on to use.
_TAKEN = {
    *KEYWORDS,
    *("android", "baseline", "bottom", "constraints", "contentDescription", "context", "dp", "em"),
    *("end", "field", "height", "horizontalBias", "innerPadding", "it", "item", "items"),
    *("maxHeight", "maxWidth", "modifier", "parent", "placed", "role", "size", "sp", "start"),
    *("top", "columns", "content", "index", "row", "pageWidth", "pageHeight", "screenHeight"),
    *("verticalBias", "visibility", "width"),
}


class Parameter(NamedTuple):
    name: str
    type: str
    default: str = ""
    sample: str = ""
    """What a preview gives for it."""
    remark: str = ""
    view: str = ""
    """The name of the view that it is for."""

    @property
    def declared(self) -> str:
        return f"{self.name}: {self.type}" + f" = {self.default}" * bool(self.default)


MODIFIER = Parameter("modifier", "Modifier", "Modifier")


def handler(value: str = "") -> str:
    """The type of a callback."""
    return f"({value}) -> Unit"


@dataclass
class Function:
    name: str
    parameters: list[Parameter] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    """The name of each value that is read first, by its expression."""
    body: list[Call] = field(default_factory=list)
    _names: Names = field(default_factory=Names)

    def new_name(self, words: str) -> str:
        is_taken = camel(slug(words)) in _TAKEN
        # The first and the last say what it is, as in `is ... visible`.
        first, *rest = slug(words).split("_")
        words = " ".join([first, *rest[-5:]])
        return camel(self._names.new(f"{words} value" if is_taken else words, "view"))

    def parameter(self, words: str, type: str, **more: str) -> str:
        self.parameters.append(Parameter(self.new_name(words), type, **more))
        return self.parameters[-1].name

    def callback(self, words: str, value: str = "", **more: str) -> str:
        """It has to be given, unless it has a `default`."""
        # Only a lambda's one parameter may go without a name.
        ignored = ", ".join("_" for _ in value.split(",")) if "," in value else ""
        sample = "" if "default" in more else block([], ignored)
        return self.parameter(f"on {words}", handler(value), sample=sample, **more)

    def value(self, words: str, expression: str) -> str:
        """For what only a composable can read, since it may be needed where there is none."""
        if expression not in self.values:
            self.values[expression] = self.new_name(words)
        return self.values[expression]

    def call(self, given: Mapping[str, str]) -> Call:
        names = [each.name for each in self._in_order()]
        types = [each.type for each in self.parameters if not each.default]
        # Names are needed where two arguments could be mixed up.
        leading = len(types) + 1 if len({*types}) == len(types) and len(types) < 4 else 0
        return Call(self.name, {name: given.get(name, "") for name in names}, leading=leading)

    def code(self, visibility: str = "") -> str:
        body = "\n".join(line for call in self.body for line in call.lines(INDENT))
        used = set(re.findall(r"\w+", bare(body)))
        values = [f"val {name} = {read}" for read, name in self.values.items() if name in used]
        head = declaration(f"{visibility} fun {self.name}".strip(), self._in_order())
        return "\n".join(
            [*opt_ins(body), "@Composable", f"{head} {{", *map(indented, values), body, "}"]
        )

    def preview(self, sizes: Sequence[Size] = (), theme: str = "MaterialTheme") -> str:
        shown = self.call({each.name: each.sample for each in self.parameters})
        shown.leading = 0
        options = [[f"widthDp = {width}", f"heightDp = {height}"] for width, height in sizes]
        head = [
            f"@Preview({', '.join([*size, 'showBackground = true'])})" for size in options or [[]]
        ]
        head += ["@Composable", f"private fun {self.name}Preview() {{"]
        return "\n".join([*head, *statement(theme, shown).lines(INDENT), "}"])

    def _in_order(self) -> list[Parameter]:
        """As Compose's guidelines have it: the required ones, the modifier, and the rest."""
        required = [each for each in self.parameters if not each.default]
        return [*required, MODIFIER, *(each for each in self.parameters if each.default)]


def declaration(opening: str, parameters: Sequence[Parameter], prefix: str = "") -> str:
    if not any(each.remark for each in parameters):
        return listed(opening, [prefix + each.declared for each in parameters], LINE - 2)
    lines = (
        f"{INDENT}{prefix}{each.declared}," + f" {comment(each.remark)}" * bool(each.remark)
        for each in parameters
    )
    return "\n".join([f"{opening}(", *lines, ")"])


def instance(type: str, fields: Mapping[str, str]) -> str:
    return listed(type, named(fields), LINE - 20)


def needed(code: str, declarations: Mapping[str, str]) -> list[str]:
    """Those of the declarations that the code names, and those that they name in turn."""
    found: set[str] = set()
    waiting = [code]
    while waiting:
        fresh = set(re.findall(r"\w+", bare(waiting.pop()))) & declarations.keys() - found
        found |= fresh
        waiting += (declarations[name] for name in fresh)
    return [name for name in declarations if name in found]


def source_file(package: str, parts: Iterable[str], own_imports: Mapping[str, str]) -> bytes:
    """`own_imports` are the app's classes, by the name that the code has for each."""
    code = "\n\n".join(parts)
    used = set(re.findall(r"(?<![\w.])\w+", bare(code)))
    names = imports(code) | {path for name, path in own_imports.items() if name in used}
    head = [f"package {package}" * bool(package), "\n".join(f"import {n}" for n in sorted(names))]
    return "\n\n".join(filter(None, [*head, code])).encode() + b"\n"
