"""Modules as composables with parameters.

Instances whose code differs only in its literals share a function. Texts and pictures are always
parameters, and so is any other literal on which they differ.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from layout.base.names import slug
from layout.design import Design, View
from layout.write.components import Names, camel, grouped, part_name
from layout.write.compose import kotlin
from layout.write.compose.imports import SYMBOLS
from layout.write.compose.kotlin import INDENT, KEYWORDS, LINE, STRING, Call
from layout.write.compose.lengths import PAGE
from layout.write.views import shown_kind

_NUMBER = r"(?:\(-[\d.]+\)|\b\d+(?:\.\d+)?)"
_LITERALS = {
    "tag": rf"testTag\({STRING}\)",
    "String": STRING,
    "Painter": r"painterResource\([\w.]+\)",
    "Color": r"Color\(0x\w+\)|Color\.(?:White|Black)\b",
    "Dp": rf"{_NUMBER}\.dp\b",
    "TextUnit": rf"{_NUMBER}\.sp\b",
    "Float": r"\b\d+(?:\.\d+)?f\b",
    "page": rf"\b(?:{'|'.join(PAGE)})\b",
    "setter": r"\{ \w+ = it \}",
    "variable": r"\b[a-z]\w*(?:Text|Checked)\b(?! =)",
}
_LITERAL = re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in _LITERALS.items()))
_LEAST_WIDTH = re.compile(r"(?:(?<=minWidth = )|(?<=widthIn\(min = ))[\d.]+(?=\.dp)")
_ONLY_IF_THEY_DIFFER = ("Color", "Dp", "TextUnit", "Float")
_CONTENT_WORDS = ("text", "append", "painter", "picturebehind", "paintbehind", "value", "checked")
_TAKEN = {*KEYWORDS, "dp", "em", "sp", "placed", "field", "it", "modifier", "size"}


class Composable(NamedTuple):
    signature: str
    body: str


class _Parameter(NamedTuple):
    name: str
    type: str
    values: tuple[str, ...]
    """By instance."""


def extract(design: Design, page: Call, state: Collection[int]) -> list[Composable]:
    """Turn each module in the page into a call. `state` are the views that have a variable."""
    extractor = _Extractor(design, state)
    while ready := extractor.innermost(page):
        for group in grouped(ready, extractor.build):
            extractor.share(group)
    return extractor.written


class _Extractor:
    def __init__(self, design: Design, state: Collection[int]) -> None:
        self.views, self.state, self.names = design.views, state, Names()
        self.written: list[Composable] = []
        self.functions: set[str] = set()

    def innermost(self, call: Call) -> list[Call]:
        inside = [found for child in call.children for found in self.innermost(child)]
        waits = call.view is not None and call.name not in self.functions
        return inside or ([call] if waits and self._view(call).module else [])

    def build(self, call: Call) -> Hashable:
        code = "\n".join(_shape(replace(call, placing=[])))
        return self._view(call).module, code

    def share(self, instances: Sequence[Call]) -> None:
        root = self._view(instances[0])
        name = kotlin.pascal(self.names.new(root.module or ""), "Module")
        hides = name in SYMBOLS or re.search(r"(Screen|Section|Preview)\d*$", name)
        name += "Module" * bool(hides)
        # The tag of the whole is the caller's to give, as its place is.
        tags = [[each for each in call.own if _is_tag(each)] for call in instances]
        bare = [
            replace(call, placing=[], own=[each for each in call.own if not _is_tag(each)])
            for call in instances
        ]
        binder = _Binder(self.views, root, self.functions)
        body = replace(binder.general(bare), receiver="modifier")
        declared = [f"{each.name}: {each.type}" for each in binder.parameters]
        self.written.append(Composable(_signature(name, declared), "\n".join(body.lines(INDENT))))
        self.functions.add(name)
        for place, (call, tag) in enumerate(zip(instances, tags, strict=True)):
            # Whoever asks if a call needs the screen's variables goes by its view.
            call.view = next((c.view for c in call.walk() if c.view in self.state), call.view)
            call.arguments = {each.name: each.values[place] for each in binder.parameters}
            call.arguments["modifier"] = ""
            call.name, call.own, call.children = name, tag, []

    def _view(self, call: Call) -> View:
        assert call.view is not None
        return self.views[call.view]


class _Binder:
    """Finds the parameters of one function."""

    def __init__(self, views: Sequence[View], root: View, functions: Collection[str]) -> None:
        self.views, self.root, self.functions = views, root, functions
        self.parameters: list[_Parameter] = []
        self.names = Names()

    def general(self, calls: Sequence[Call], part: str = "box") -> Call:
        """The call that stands for these, one from each instance."""
        first = calls[0]
        if views := [self.views[call.view] for call in calls if call.view is not None]:
            part = part_name(views, self.root)
        passes_on = first.name in self.functions

        def each_of(lists: Sequence[list[str]]) -> list[str]:
            return [self._bound(alike, part, "") for alike in zip(*lists, strict=True)]

        arguments = {
            name: self._bound([c.arguments[name] for c in calls], "" if passes_on else part, name)
            for name, value in first.arguments.items()
            if value
        }
        arguments = dict.fromkeys(first.arguments, "") | arguments
        placings = [call.placing for call in calls]
        if views and shown_kind(views[0]) == "text" and first.arguments.get("softWrap"):
            placings = _with_least_width(placings)
        placing, own = each_of(placings), each_of([call.own for call in calls])
        inner = zip(*(call.children for call in calls), strict=True)
        children = [self.general(each, part) for each in inner]
        return replace(first, arguments=arguments, placing=placing, own=own, children=children)

    def _bound(self, codes: Sequence[str], part: str, argument: str) -> str:
        """The first piece of code, with parameters in place of its literals."""
        columns = zip(*(_LITERAL.finditer(code) for code in codes), strict=True)

        def parameter(literal: re.Match[str]) -> str:
            values, kind = tuple(each[0] for each in next(columns)), literal.lastgroup or ""
            if kind == "tag" or (kind in _ONLY_IF_THEY_DIFFER and len(set(values)) == 1):
                return literal[0]
            before = re.findall(r"(\w+)(?: = |\()", kotlin.bare(codes[0][: literal.start()]))
            use = (before or [argument])[-1].removeprefix("content")
            is_content = part and kind in ("String", "Painter") and use.lower() in _CONTENT_WORDS
            return self._declared(part if is_content else f"{part}_{slug(use)}", part, kind, values)

        return _LITERAL.sub(parameter, codes[0])

    def _declared(self, words: str, part: str, kind: str, values: tuple[str, ...]) -> str:
        held = "Boolean" if "Checked" in values[0].split(" = ")[0][-8:] else "String"
        special: Mapping[str, tuple[str, str]] = {
            "page": (values[0], "Dp"),
            "variable": (f"{part}_value" if part else words, held),
            "setter": (f"on_{part}_change" if part else words, f"({held}) -> Unit"),
        }
        words, type = special.get(kind, (words, kind))
        known = (each for each in self.parameters if kind in special and each.values == values)
        if earlier := next(known, None):
            return earlier.name
        name = camel(self.names.new(words, "part"))
        name = camel(self.names.new(f"{name}_value")) if name in _TAKEN else name
        self.parameters.append(_Parameter(name, type, values))
        return name


def _shape(call: Call) -> Iterator[str]:
    """Its code without its literals."""

    def kind(literal: re.Match[str]) -> str:
        return f"<{literal.lastgroup}>"

    yield f"{call.name} {len(call.children)} {len(call.placing)}"
    arguments = (f"{name} = {value}" for name, value in call.arguments.items() if value)
    yield from (_LITERAL.sub(kind, code) for code in (*arguments, *call.placing, *call.own))
    for child in call.children:
        yield from _shape(child)


def _with_least_width(placings: Sequence[list[str]]) -> list[list[str]]:
    """A label widens by itself, so the shortest one's width will do for all."""
    widths = _LEAST_WIDTH.findall(" ".join(each for placing in placings for each in placing))
    least = min(widths, key=float, default="")
    return [[_LEAST_WIDTH.sub(least, each) for each in placing] for placing in placings]


def _is_tag(modifier: str) -> bool:
    return modifier.startswith("testTag(")


def _signature(name: str, declared: Sequence[str]) -> str:
    parameters = [*declared, "modifier: Modifier = Modifier"]
    line = f"private fun {name}({', '.join(parameters)})"
    if len(line) + 2 <= LINE:
        return line
    return "\n".join([f"private fun {name}(", *(f"{INDENT}{each}," for each in parameters), ")"])
