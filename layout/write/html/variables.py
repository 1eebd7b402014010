"""Tokens as custom properties."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from layout.tree.nodes import Node
from layout.write.html.elements import Element
from layout.write.html.paint import Declarations
from layout.write.html.values import split
from layout.write.tokens import ColourUse, Tokens

_COLOUR = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?\b")
_PX = re.compile(r"[\d.]+px")
_FLUID = re.compile(r"clamp\(([\d.]+)px, [^()]*, ([\d.]+)px\)")
_MARKED = re.compile(r"\0(\d+)\0")
_SPACING = ("gap", "margin-block", "margin-inline", "padding-block", "padding-inline")
_COLOUR_USES: dict[str, ColourUse] = {"color": "color", "box-shadow": "border_color"}
KINDS = ("color", "family", "font", "radius", "shadow", "space")


class Font(NamedTuple):
    style: str
    weight: str
    size: str
    line_height: str
    family: str

    def __str__(self) -> str:
        words = [self.style] * (self.style != "normal") + [self.weight]
        return " ".join([*words, f"{self.size} / {self.line_height}", self.family])


class Variables:
    """Replaces values with variables. Of two that want one name, the commoner gets it."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._marks: dict[tuple[str, str | Font], int] = {}
        self._uses: Counter[int] = Counter()
        self._weight = 1
        self.values: dict[str, str] = {}
        """By name, with its dashes."""
        self.fonts: dict[str, Font] = {}

    def replace_in(self, elements: Iterable[Element]) -> None:
        styles = [(element, each) for element in elements for each in element.variants]
        for element, declared in styles:
            self._weight = 1 + sum(len(words) for words in element.words if isinstance(words, str))
            self._mark_all(declared, element.node)
        names = self._names()

        def named(value: str) -> str:
            return _MARKED.sub(lambda mark: f"var({names[int(mark[1])]})", value)

        for _, declared in styles:
            declared |= {name: named(value) for name, value in declared.items() if "\0" in value}
        for (_, value), mark in sorted(self._marks.items(), key=lambda each: _rank(names[each[1]])):
            self.values[names[mark]] = named(str(value))
            if isinstance(value, Font):
                self.fonts[names[mark]] = value._replace(family=named(value.family))

    def _mark(self, kind: str, name: str, value: str | Font) -> str:
        mark = self._marks.setdefault(
            (f"--{kind}-{name}".replace("_", "-"), value), len(self._marks)
        )
        self._uses[mark] += self._weight
        return f"\0{mark}\0"

    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        wanted, taken = {name for name, _ in self._marks}, set()
        for (name, value), mark in sorted(self._marks.items(), key=lambda m: -self._uses[m[1]]):
            stem, count = name, 1
            if name in taken and isinstance(value, Font):
                stem = name = f"{name}-{_qualifier(value)}"
            while name in taken or (count > 1 and name in wanted):
                count += 1
                name = f"{stem}-{count}"
            taken.add(names.setdefault(mark, name))
        return names

    def _mark_all(self, declared: Declarations, node: Node | None) -> None:
        if "font-family" in declared:
            family = declared["font-family"]
            name = re.sub(r"[^a-z0-9]+", "-", family.partition(",")[0].lower()).strip("-")
            declared["font-family"] = self._mark("family", name or "text", family)
        if node and declared.keys() >= {"font-size", "line-height", "font-family"}:
            font = Font(
                declared.pop("font-style", "normal"),
                declared.pop("font-weight", "400"),
                *map(declared.pop, ("font-size", "line-height", "font-family")),
            )
            declared["font"] = self._mark("font", self._tokens.type_name(node), font)
        for name, value in declared.items():
            if "#" in value or "px" in value:
                declared[name] = self._marked(name.rpartition(" ")[2], value, node)

    def _marked(self, name: str, value: str, node: Node | None) -> str:
        tokens = self._tokens
        if name == "box-shadow" and node and "inset" not in value and (own := tokens.shadow(node)):
            return self._mark("shadow", own, value)
        if name == "border-radius":
            return _PX.sub(lambda m: self._radius(m[0], node), value)
        if name in _SPACING:
            value = " ".join(self._space(each, node) for each in split(value))
        use = _COLOUR_USES.get(name, "background")
        value = _COLOUR.sub(
            lambda m: self._mark("color", tokens.colour(m[0], use, node), m[0]), value
        )
        return _FLUID.sub(self._fluid, value)

    def _radius(self, length: str, node: Node | None) -> str:
        name = self._tokens.radius(float(length[:-2]), node)
        return self._mark("radius", name, length)

    def _space(self, length: str, node: Node | None) -> str:
        name = _PX.fullmatch(length) and self._tokens.space(float(length[:-2]), node)
        return self._mark("space", name, length) if name else length

    def _fluid(self, clamp: re.Match[str]) -> str:
        name = f"{round(float(clamp[1]))}-to-{round(float(clamp[2]))}"
        return self._mark("space", name, clamp[0])


def _qualifier(font: Font) -> str:
    """What tells it from the text style that it is a form of."""
    if "clamp" in font.size:
        return "fluid"
    lengths = (each for each in (font.size, font.line_height) if each.endswith("rem"))
    return "-".join(str(round(16 * float(each[:-3]))) for each in lengths) or "2"


def _rank(name: str) -> tuple[int, list[str]]:
    words = name.removeprefix("--").split("-")
    return KINDS.index(words[0]), [word.zfill(8) if word.isdigit() else word for word in words]
