"""Kotlin source: literals, names and calls of composables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from layout.base.names import slug
from layout.tree.nodes import Node

INDENT = "    "
LINE = 120
STRING = r'"(?:\\.|[^"\\])*"'
KEYWORDS = {
    *("as", "break", "class", "continue", "do", "else", "false", "for", "fun", "if", "in"),
    *("interface", "is", "null", "object", "package", "return", "super", "this", "throw", "true"),
    *("try", "typealias", "typeof", "val", "var", "when", "while"),
}

KOTLIN_TYPES = (
    *("Any", "Array", "Boolean", "Error", "Float", "Int", "List", "Map", "Number", "Pair", "R"),
    *("Result", "Set", "String", "Unit"),
)

_ESCAPES = {"\\": "\\\\", '"': '\\"', "$": "\\$", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_OBVIOUS = ("text", "painter", "contentDescription", "onClick", "modifier")
_WELL_KNOWN = ("Text", "Image", "Icon", "Box", "Row", "Column", "Button", "TextButton")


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


def pascal(words: str, otherwise: str, max_words: int | None = 5) -> str:
    name = slug(words, max_words).title().replace("_", "")
    return name if name[:1].isalpha() else otherwise + name


def bare(code: str) -> str:
    """Without its texts and comments."""
    return re.sub(f"({STRING})|//.*", lambda found: '""' * bool(found[1]), code)


def comment(words: str) -> str:
    return "// " + "".join(c if c.isprintable() else " " for c in " ".join(words.split()))


def indented(code: str) -> str:
    return "\n".join(INDENT + line if line else "" for line in code.split("\n"))


def listed(opening: str, items: Sequence[str], room: int = LINE // 2) -> str:
    """`opening(a, b)`, with an item to a line if it is longer than `room`."""
    line = f"{opening}({', '.join(items)})"
    if len(line) <= room and "\n" not in line:
        return line
    return "\n".join([f"{opening}(", *(indented(f"{item},") for item in items), ")"])


def named(arguments: Mapping[str, str]) -> list[str]:
    return [f"{name} = {value}" for name, value in arguments.items() if value]


def block(lines: Sequence[str], takes: str = "") -> str:
    """A lambda."""
    opening, body = f"{{ {takes} ->" if takes else "{", "\n".join(lines)
    if not body:
        return f"{opening} }}" if takes else "{}"
    if "\n" not in body and "//" not in body and len(body) < 0.6 * LINE:
        return f"{opening} {body} }}"
    return f"{opening}\n{indented(body)}\n}}"


def slot(*calls: Call, takes: str = "") -> str:
    """A lambda of composables, for an argument."""
    return block([line for call in calls for line in call.lines(room=LINE - 20)], takes)


@dataclass(eq=False)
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
    is_statement: bool = False
    """True if its name is the whole of its code, or all that comes before its children."""
    remarks: list[str] = field(default_factory=list)
    leading: int = 0
    """How many of its first arguments are plain enough, in one line, without their names."""
    prefix: str = ""
    """What comes before it in its line, such as the condition of a branch."""

    def walk(self) -> Iterator[Call]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lines(self, indent: str = "", room: int = LINE) -> Iterator[str]:
        yield from (indent + comment(remark) for remark in self.remarks)
        inside = [line for child in self.children for line in child.lines(indent + INDENT, room)]
        opening = f" {{{f' {self.takes} ->' * bool(self.takes)}" if inside else ""
        taken = len(indent + self.prefix + opening)
        head = self.prefix + (self.name if self.is_statement else self._head(room - taken))
        *first, last = (indent + line for line in f"{head}{opening}".split("\n"))
        yield from first
        is_small = len(inside) == 1 and not self.children[0].children and "//" not in inside[0]
        if is_small and len(whole := f"{last} {inside[0].strip()} }}") <= room:
            yield whole
        else:
            yield from (last, *inside, *[f"{indent}}}"] * bool(inside))

    def _head(self, room: int) -> str:
        chain = [self.receiver, *self.placing, *self.own]
        if len(chain) == 1 and self.receiver == "Modifier" and not self.needs_modifier:
            chain = []
        values = (
            self.arguments if "modifier" in self.arguments else {"modifier": ""} | self.arguments
        )
        values = values | {"modifier": ".".join(chain)}
        # In one line, what obviously comes first needs no name.
        leading = list(takewhile(lambda name: name in _OBVIOUS and values[name], values))
        leading = leading if self.name in _WELL_KNOWN or not self.arguments else []
        leading = [name for name in list(values)[: self.leading] if values[name]] or leading
        rest = named({name: value for name, value in values.items() if name not in leading})
        inside = ", ".join([*(values[name] for name in leading), *rest])
        line = self.name + f"({inside})" * bool(inside or not self.children)
        if len(line) <= room and "\n" not in line:
            return line
        if len(values["modifier"]) + len("    modifier = ,") > room or "\n" in values["modifier"]:
            steps = [indented(f".{step}") for step in chain[1:]]
            values["modifier"] = (
                "\n".join([chain[0], *steps]) if len(steps) > 1 else ".".join(chain)
            )
        # A lambda's parameter has no name.
        return listed(
            self.name, [values["modifier"]] if self.name[0].islower() else named(values), 0
        )


def statement(code: str, *children: Call, takes: str = "") -> Call:
    return Call(code, children=list(children), takes=takes, is_statement=True)
