"""Kotlin source: literals, names, calls of composables, and the imports that they need."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from layout.base.names import slug
from layout.tree.nodes import Node

INDENT = "    "
LINE = 100
BRANCH = "->"
"""The name of a call that is one branch of a `when`."""
STRING = r'"(?:\\.|[^"\\])*"'
KEYWORDS = {
    *("as", "break", "class", "continue", "do", "else", "false", "for", "fun", "if", "in"),
    *("interface", "is", "null", "object", "package", "return", "super", "this", "throw", "true"),
    *("try", "typealias", "typeof", "val", "var", "when", "while"),
}

_ESCAPES = {"\\": "\\\\", '"': '\\"', "$": "\\$", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_PACKAGES = {
    "foundation": "Image background border clickable horizontalScroll rememberScrollState "
    "verticalScroll",
    "foundation.layout": "Arrangement Box BoxWithConstraints Column ExperimentalLayoutApi FlowRow "
    "IntrinsicSize PaddingValues Row Spacer aspectRatio fillMaxHeight fillMaxSize fillMaxWidth "
    "height heightIn offset padding size sizeIn width widthIn wrapContentHeight wrapContentWidth",
    "foundation.shape": "RoundedCornerShape",
    "foundation.text": "BasicTextField",
    "material3": "Button Checkbox DropdownMenu IconButton MaterialTheme OutlinedTextField "
    "Switch Text",
    "runtime": "Composable mutableStateOf",
    "runtime.saveable": "rememberSaveable",
    "ui": "Alignment BiasAlignment Modifier",
    "ui.draw": "alpha clip clipToBounds drawBehind paint shadow",
    "ui.geometry": "Offset Size",
    "ui.graphics": "Brush Color",
    "ui.graphics.painter": "Painter",
    "ui.layout": "ContentScale layout",
    "ui.platform": "testTag",
    "ui.res": "painterResource",
    "ui.semantics": "Role semantics",
    "ui.text": "LinkAnnotation SpanStyle TextStyle buildAnnotatedString withLink withStyle",
    "ui.text.font": "FontFamily FontStyle FontWeight",
    "ui.text.style": "TextAlign TextDecoration TextOverflow",
    "ui.tooling.preview": "Preview",
    "ui.unit": "Dp TextUnit coerceIn dp em sp",
}
SYMBOLS = {
    name: f"androidx.compose.{package}.{name}"
    for package, names in _PACKAGES.items()
    for name in names.split()
}
# These are used without being named, or under a name that an argument has too.
_IMPLIED = {
    " by rememberSaveable": ("runtime.getValue", "runtime.setValue"),
    "{ contentDescription =": ("ui.semantics.contentDescription",),
    "constraints.offset(": ("ui.unit.offset",),
}


def string(text: str) -> str:
    """A literal that is only ever this text: no template in it, and nothing that can't be seen."""

    def written(character: str) -> str:
        if character in _ESCAPES or character.isprintable():
            return _ESCAPES.get(character, character)
        units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
        return "".join(f"\\u{unit}" for unit in units)

    return f'"{"".join(map(written, text))}"'


def number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:.10g}"


def measure(value: float, unit: str, digits: int = 1) -> str:
    text = number(value, digits)
    return f"({text}).{unit}" if text.startswith("-") else f"{text}.{unit}"


def colour(css: str) -> str:
    named = {"#ffffff": "Color.White", "#000000": "Color.Black"}
    return named.get(css) or f"Color(0x{(css[7:] or 'ff').upper()}{css[1:7].upper()})"


def pascal(words: str, otherwise: str) -> str:
    name = slug(words, most_words=5).title().replace("_", "")
    return name if name[:1].isalpha() else otherwise + name


def bare(code: str) -> str:
    """Without the texts in it."""
    return re.sub(STRING, '""', code)


def imports(code: str) -> list[str]:
    code = bare(code)
    used = re.findall(r"(?<!constraints\.)\b(?:([A-Z]\w*|dp|em|sp)\b|([a-z]\w*)(?:\(| \{))", code)
    found = {SYMBOLS[a or b] for a, b in used if (a or b) in SYMBOLS}
    for sign, names in _IMPLIED.items():
        found |= {f"androidx.compose.{name}" for name in names if sign in code}
    return [f"import {name}" for name in sorted(found)]


@dataclass
class Call:
    name: str
    arguments: dict[str, str] = field(default_factory=dict)
    """By name. `modifier` keeps its place among them, or else comes first."""
    placing: list[str] = field(default_factory=list)
    """The modifiers that its container gives it, each without its dot."""
    own: list[str] = field(default_factory=list)
    children: list[Call] = field(default_factory=list)
    receiver: str = "Modifier"
    view: int | None = None
    node: Node | None = None
    """For a hole, what goes in it."""
    takes: str = ""
    """The parameters of its lambda."""
    needs_modifier: bool = False
    """True for a call of a lambda, whose parameter can have no default."""

    def walk(self) -> Iterator[Call]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lines(self, indent: str = "") -> Iterator[str]:
        chain = [self.receiver, *self.placing, *self.own]
        modified = len(chain) > 1 or self.receiver != "Modifier" or self.needs_modifier
        names = self.arguments if "modifier" in self.arguments else ["modifier", *self.arguments]
        values = {name: self.arguments.get(name, "") for name in names}
        values["modifier"] = ".".join(chain) if modified else ""
        named = [f"{name} = {value}" for name, value in values.items() if value]
        inside = values["modifier"] if len(named) == 1 and modified else ", ".join(named)
        opening = f" {{{f' {self.takes} ->' * bool(self.takes)}" if self.children else ""
        line = f"{indent}{self.name}{f'({inside})' * bool(inside or not opening)}{opening}"
        if self.name == BRANCH:
            line = f"{indent}{values['if']} -> {{"
        if len(line) <= LINE and "\n" not in line:
            yield line
        else:
            yield f"{indent}{self.name}("
            for argument in named:
                if argument.startswith("modifier = ") and len(chain) > 2:
                    steps = (step.replace("\n", f"\n{INDENT}") for step in chain)
                    argument = "modifier = " + f"\n{INDENT}.".join(steps)
                if self.name.islower():  # A lambda's parameter has no name.
                    argument = argument.removeprefix("modifier = ")
                yield from (f"{indent}{INDENT}{part}" for part in f"{argument},".split("\n"))
            yield f"{indent}){opening}"
        for child in self.children:
            yield from child.lines(indent + INDENT)
        if self.children:
            yield f"{indent}}}"
