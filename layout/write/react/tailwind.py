"""Declarations as Tailwind 4's utilities, and tokens as its theme."""

from __future__ import annotations

import re
from collections.abc import Iterator

from layout.write.html import base, stylesheet
from layout.write.html.elements import Element
from layout.write.html.looks import GROUP_HOVER, HOVER
from layout.write.html.paint import Declarations, number
from layout.write.html.site import Site
from layout.write.html.stylesheet import Query
from layout.write.html.values import REM, corners, split

_SCREENS = {640: "sm", 768: "md", 1024: "lg", 1280: "xl", 1536: "2xl"}
_STATES = {HOVER: "hover:", GROUP_HOVER: "group-hover:", "::placeholder": "placeholder:"}
_ALIGNED = {word: word for word in ("auto", "start", "center", "end", "stretch", "normal")}
_ALIGNED |= {"flex-end": "end", "space-between": "between"}
_KEYWORDS: dict[str, tuple[str, dict[str, str]]] = {
    "display": ("", {"none": "hidden"} | {w: w for w in ("block", "flex", "grid", "list-item")}),
    "position": ("", {w: w for w in ("static", "relative", "absolute", "fixed", "sticky")}),
    "flex-direction": ("flex-", {"row": "row", "column": "col"}),
    "flex-wrap": ("flex-", {"wrap": "wrap", "nowrap": "nowrap"}),
    "align-items": ("items-", _ALIGNED),
    "align-self": ("self-", _ALIGNED),
    "align-content": ("content-", _ALIGNED),
    "justify-content": ("justify-", _ALIGNED),
    "justify-items": ("justify-items-", _ALIGNED),
    "justify-self": ("justify-self-", _ALIGNED),
    "text-align": ("text-", {w: w for w in ("start", "center", "end", "justify")}),
    "text-decoration": (
        "",
        {"none": "no-underline"} | {w: w for w in ("underline", "line-through")},
    ),
    "white-space": ("whitespace-", {w: w for w in ("normal", "nowrap", "pre", "pre-wrap")}),
    "overflow": ("overflow-", {w: w for w in ("auto", "hidden", "visible")}),
    "overflow-x": ("overflow-x-", {"clip": "clip"}),
    "overflow-wrap": ("wrap-", {"normal": "normal", "inherit": "anywhere"}),
    "object-fit": ("object-", {w: w for w in ("cover", "contain", "fill")}),
    "text-overflow": ("text-", {"ellipsis": "ellipsis"}),
    "isolation": ("", {"isolate": "isolate"}),
    "field-sizing": ("field-sizing-", {"content": "content"}),
    "appearance": ("appearance-", {"none": "none"}),
    "font-style": ("", {"italic": "italic"}),
    "contain": ("contain-", {"size": "size"}),
    "flex": ("", {"none": "flex-none", "initial": "flex-initial", "1 0 auto": "shrink-0 grow"}),
}
_LENGTHS = {
    "width": "w",
    "height": "h",
    "min-width": "min-w",
    "min-height": "min-h",
    "max-width": "max-w",
    "max-height": "max-h",
    "inset": "inset",
    "padding": "p",
    "inset-inline-start": "start",
    "inset-inline-end": "end",
    "inset-block-start": "top",
    "inset-block-end": "bottom",
}
_PAIRS = {
    "margin-inline": ("mx", "ms", "me"),
    "margin-block": ("my", "mt", "mb"),
    "padding-inline": ("px", "ps", "pe"),
    "padding-block": ("py", "pt", "pb"),
    "gap": ("gap", "gap-y", "gap-x"),
}
_SIZES = {"100%": "full", "auto": "auto", "none": "none", "100dvh": "dvh", "max-content": "max"}
_SIZES |= {"1lh": "lh", "0": "0", "1px": "px", "50%": "1/2"}
_COLOURS = {"color": "text", "background": "bg", "accent-color": "accent"}
_ANY = {
    "aspect-ratio": "aspect",
    "letter-spacing": "tracking",
    "line-height": "leading",
    "box-shadow": "shadow",
    "opacity": "opacity",
    "flex": "flex",
}
_NUMBERED = {"z-index": "z", "order": "order", "flex": "flex"}
_WEIGHTS = {"300": "light", "400": "normal", "500": "medium", "600": "semibold", "700": "bold"}
_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_SCALED = re.compile(r"--space-(\d+)")


class Tailwind:
    def __init__(self, site: Site) -> None:
        self._site, self._variables = site, site.variables
        self._queries = stylesheet.queries(site.bands)
        self._placing = {rule.selector: rule.styles for rule in site.rules if rule.selector.places}
        self._family = (
            site.variables.fonts[_name(site.body["font"])].family if "font" in site.body else ""
        )

    def own(self, element: Element) -> tuple[str, ...]:
        names = {name for each in element.variants for name in each} - self._placed(element)
        marks = ["group"] * ("data-hover" in element.attributes)
        # Preflight would keep a picture inside its container.
        is_free = element.tag == "img" and not any("max-width" in each for each in element.variants)
        may_pass = any(each.get("width") != "100%" for each in element.variants)
        return *marks, *self._utilities(element, names), *["max-w-none"] * (is_free and may_pass)

    def place(self, element: Element) -> tuple[str, ...]:
        return tuple(self._utilities(element, self._placed(element)))

    def sheet(self) -> Iterator[str]:
        site = self._site
        yield '@import "tailwindcss";'
        yield from site.font_faces()
        yield stylesheet.rule("@theme static", dict(self._theme()))
        body = site.body_rule(self._body())
        layered = "\n\n".join([*base.resets(site.needs), *body]).replace("\n", "\n  ")
        yield re.sub(r"(?m) +$", "", f"@layer base {{\n  {layered}\n}}")
        yield from [base.OPEN_MENU] * ("data-menu" in site.needs)

    def _body(self) -> Declarations:
        declared = dict(self._site.body)
        if "font" in declared:
            declared["font"] = _renamed(str(self._variables.fonts[_name(declared["font"])]))
        return declared

    def _theme(self) -> Iterator[tuple[str, str]]:
        for name, value in self._variables.values.items():
            if font := self._variables.fonts.get(name):
                text = _text_name(name)
                yield from ((text, font.size), (f"{text}--line-height", font.line_height))
                yield f"{text}--font-weight", font.weight
            elif not self._is_on_scale(name):
                yield _renamed(name), value

    def _is_on_scale(self, name: str) -> bool:
        scaled = _SCALED.fullmatch(name)
        return bool(scaled) and self._variables.values[name] == f"{name.rpartition('-')[2]}px"

    def _placed(self, element: Element) -> set[str]:
        return {name for each in element.classes if each.places for name in self._placing[each]}

    def _utilities(self, element: Element, names: set[str]) -> Iterator[str]:
        styles = {name: tuple(each.get(name) for each in element.variants) for name in names}
        for query in self._queries:
            screen = self._screen(query)
            for key, value in _joined(stylesheet.changes(styles, {}, query)).items():
                state, _, name = key.rpartition(" ")
                for utility in self._said(name, value, is_first=not screen):
                    yield screen + _STATES.get(state, "") + utility

    def _screen(self, query: Query) -> str:
        if not query.condition:
            return ""
        if query.before != query.band - 1 or any(height for _, height in self._site.bands):
            return f"[@media{query.condition.replace(' ', '_')}]:"
        width = self._site.bands[query.band][0]
        return f"{_SCREENS.get(int(width)) or f'min-[{number(width / REM, 4)}rem]'}:"

    def _said(self, name: str, value: str, *, is_first: bool) -> list[str]:
        """`is_first` if no utility for a narrower screen has to be undone."""
        prefix, words = _KEYWORDS.get(name, ("", {}))
        token = _name(value) if _VARIABLE.fullmatch(value) else ""
        if value in words and (is_first or " " not in words[value]):
            return [prefix + word for word in words[value].split()]
        if name in _LENGTHS:
            return [self._length(_LENGTHS[name], value)]
        if name in _PAIRS:
            both, *ends = _PAIRS[name]
            values = split(value)
            if len(values) == 1:
                return [self._length(both, value)]
            pairs = zip(ends, values, strict=True)
            return [self._length(*pair) for pair in pairs if pair[1] != "0" or not is_first]
        if name in _COLOURS and token.startswith("--color-"):
            return [f"{_COLOURS[name]}-{token.removeprefix('--color-')}"]
        if name == "font" and (font := self._variables.fonts.get(token)):
            family = [f"font-{_name(font.family).removeprefix('--family-')}"]
            own = family * (font.family != self._family) + ["italic"] * (font.style == "italic")
            return [_text_name(token).removeprefix("--"), *own]
        if name == "border-radius":
            return [self._corner(*each) for each in corners(value).items()]
        return [self._other(name, value)]

    def _other(self, name: str, value: str) -> str:
        if name in _NUMBERED and re.fullmatch(r"-?\d+", value):
            return f"{'-' * value.startswith('-')}{_NUMBERED[name]}-{value.lstrip('-')}"
        if columns := re.fullmatch(r"repeat\((\d+), minmax\(0, 1fr\)\)", value):
            return f"grid-cols-{columns[1]}"
        if name == "font-weight" and value in _WEIGHTS:
            return f"font-{_WEIGHTS[value]}"
        if name == "aspect-ratio" and value in ("1", "auto"):
            return "aspect-square" if value == "1" else "aspect-auto"
        if name == "box-shadow" and value == "none":
            return "shadow-none"
        if name == "background" and value == "none":
            return "bg-transparent bg-none"
        if name in _ANY and not _VARIABLE.fullmatch(value):
            return f"{_ANY[name]}-[{self._arbitrary(value.replace(' / ', '/'))}]"
        return f"[{name}:{self._arbitrary(value)}]"

    def _corner(self, name: str, value: str) -> str:
        sides = "".join(word[0] for word in name.split("-")[1:-1])
        prefix = f"rounded-{sides}" if sides else "rounded"
        if _VARIABLE.fullmatch(value):
            return f"{prefix}-{_name(value).removeprefix('--radius-')}"
        return f"{prefix}-none" if value == "0" else f"{prefix}-[{self._arbitrary(value)}]"

    def _length(self, prefix: str, value: str) -> str:
        if _VARIABLE.fullmatch(value) and not self._is_on_scale(_name(value)):
            return f"{prefix}-({_name(value)})"
        value = self._resolved(value)
        if value in _SIZES and not (value == "50%" and prefix[0] in "mpg"):
            return f"{prefix}-{_SIZES[value]}"
        if length := re.fullmatch(r"(-?)([\d.]+)(px|rem)", value):
            steps = float(length[2]) * (REM if length[3] == "rem" else 1) / 4
            if (2 * steps).is_integer():
                return f"{length[1]}{prefix}-{number(steps)}"
        return f"{prefix}-[{self._arbitrary(value)}]"

    def _resolved(self, value: str) -> str:
        def plain(variable: re.Match[str]) -> str:
            is_scaled = self._is_on_scale(variable[1])
            return self._variables.values[variable[1]] if is_scaled else variable[0]

        return _VARIABLE.sub(plain, value)

    def _arbitrary(self, value: str) -> str:
        value = _renamed(self._resolved(value)).replace('"', "'").replace("url(pic", "url(./pic")
        # Tailwind reads the source text, where a backslash would be doubled.
        value = re.sub(r"\\([0-9a-f]{3,6}) ", lambda escape: chr(int(escape[1], 16)), value)
        return value.replace("_", "\\_").replace(", ", ",").replace(" ", "_")


def _joined(declared: Declarations) -> Declarations:
    """With one padding for all sides, if they agree."""
    block = declared.get("padding-block", " ")
    if " " in block or declared.get("padding-inline") != block:
        return declared
    return {"padding" if name.startswith("padding-") else name: v for name, v in declared.items()}


def _name(variable: str) -> str:
    return variable.removeprefix("var(").removesuffix(")")


def _renamed(value: str) -> str:
    return value.replace("--family-", "--font-")


def _text_name(font: str) -> str:
    """With a prefix, since `text-muted` could be a colour as well."""
    return f"--text-type-{font.removeprefix('--font-')}"
