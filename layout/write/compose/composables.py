"""Components and large sections as composables of their own.

Instances whose code differs only in its values share a function. A value on which they differ is a
parameter, and so is every text and picture of a small component or a module.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from layout.base.names import slug
from layout.write.components import Names, grouped
from layout.write.compose.functions import Function, Parameter
from layout.write.compose.helpers import HELPERS
from layout.write.compose.imports import SYMBOLS
from layout.write.compose.kotlin import KOTLIN_TYPES, STRING, Call, bare, pascal
from layout.write.compose.lengths import PAGE
from layout.write.compose.sections import Given, sections
from layout.write.meaning import Meanings
from layout.write.nouns import given_name, noun
from layout.write.repeats import Component, Components

_NUMBER = r"(?:\(-[\d.]+\)|\b\d+(?:\.\d+)?)"
_VALUES = {
    "tag": rf"testTag\({STRING}\)",
    "String": rf"stringResource\([\w.]+\)|{STRING}",
    "Painter": r"painterResource\([\w.]+\)",
    "Color": r"MaterialTheme\.colorScheme\.\w+|Color\(0x\w+\)|Color\.\w+|\b[A-Z]\w+Color\b(?!\()",
    "TextStyle": r"MaterialTheme\.typography\.\w+",
    "Dp": rf"{_NUMBER}\.dp\b",
    "TextUnit": rf"{_NUMBER}\.sp\b",
    "Float": r"\b\d+(?:\.\d+)?f\b",
}
_CONTENT = ("String", "Painter")
_CONTENT_WORDS = ("text", "append", "painter", "picture_behind", "paint_behind", "value")
_FEW_PARTS = 6


class Extractor:
    def __init__(self, meanings: Meanings, screen: Function) -> None:
        self._meanings, self._names = meanings, Names()
        self._screen = screen
        self.functions: dict[str, Function] = {}
        self.words: dict[str, str] = {}
        """What each component's function stands for."""
        self.modules: set[str] = set()
        """The functions that are a team's modules."""
        self.tagged_as: dict[int, int] = {}
        """For a view in a shared function, the view whose test tag it has."""

    @property
    def _given(self) -> Given:
        lengths = (Parameter(name, "Dp") for name in PAGE)
        return {each.name: each for each in (*lengths, *self._screen.parameters)}

    def components(self, page: Call, components: Components) -> None:
        """Turn each instance in the page into a call, the inner ones first."""
        given = self._given
        names = "|".join(sorted(given, key=len, reverse=True))
        kinds = _VALUES | {"given": rf"(?<![\w.])(?:{names})\b(?! =|\()"}
        value = re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in kinds.items()))
        calls = {call.node: call for call in page.walk() if call.node}
        for component in components.all:
            instances = [calls[node] for node in component.instances if node in calls]
            for group in grouped(instances, lambda call: _build(call, value, given)):
                view = self._meanings.survey.view(group[0].node) if group[0].node else None
                is_module = bool(view and view.module)
                is_one_line = len(list(replace(group[0], placing=[]).lines())) == 1
                if is_module or (len(group) > 1 and not is_one_line):
                    self._share(component, group, _Binder(self, component, value, given), is_module)

    def _share(
        self, component: Component, instances: Sequence[Call], binder: _Binder, is_module: bool
    ) -> None:
        # The tag of the whole is the caller's to give, as its place is.
        outer = [_outer(call) for call in instances]
        inner = [
            replace(call, placing=[], own=call.own[len(own) :], receiver="modifier", prefix="")
            for call, own in zip(instances, outer, strict=True)
        ]
        code = "\n".join(inner[0].lines())
        binder.takes_content = is_module or code.count("Resource(") <= _FEW_PARTS
        function = binder.function
        function.name, function.body = self._new_name(component.name), [binder.general(inner)]
        self.functions[function.name], self.words[function.name] = function, component.name
        self.modules |= {function.name} if is_module else set()
        for place, (call, own) in enumerate(zip(instances, outer, strict=True)):
            called = function.call({name: values[place] for name, values in binder.values.items()})
            call.name, call.arguments, call.leading = called.name, called.arguments, called.leading
            call.own, call.children = own, []

    def sections(self, page: Call) -> None:
        self.functions |= {each.name: each for each in sections(page, self._given, self._section)}

    def _section(self, call: Call) -> str:
        if not call.node or call.node is self._meanings.survey.frame:
            return ""
        words = given_name(self._meanings, call.node) or noun(self._meanings, call.node)
        return self._new_name(f"{words.removesuffix('section')} section")

    def _new_name(self, words: str) -> str:
        name = pascal(self._names.new(words, "part"), "Part", max_words=None)
        hides = name in (*SYMBOLS, *HELPERS, *KOTLIN_TYPES) or re.search(
            r"(Screen|Theme|Preview|Data|Color)$", name
        )
        if not hides:
            return name
        is_prefixed = name.startswith(stem := self._screen.name.removesuffix("Screen"))
        return self._new_name(
            f"{words} view" if is_prefixed or name not in SYMBOLS else f"{stem} {words}"
        )


def _outer(call: Call) -> list[str]:
    """Its tag, which comes first."""
    return [each for each in call.own[:1] if each.startswith("testTag(")]


def _build(call: Call, value: re.Pattern[str], given: Given) -> Hashable:
    """Its code without its values."""

    def kind(found: re.Match[str]) -> str:
        is_own = found.lastgroup == "given"
        return (
            f"<{given[found[0]].type}{found[0] * (found[0] in PAGE)}>"
            if is_own
            else f"<{found.lastgroup}>"
        )

    def shape(each: Call) -> Iterator[str]:
        yield f"{each.name} {each.prefix} {len(each.children)} {len(each.placing)}"
        arguments = (f"{name} = {code}" for name, code in each.arguments.items() if code)
        yield from (value.sub(kind, code) for code in (*arguments, *each.placing, *each.own))
        for child in each.children:
            yield from shape(child)

    return tuple(shape(replace(call, placing=[], prefix="")))


class _Binder:
    """Finds the parameters of one function."""

    def __init__(
        self, extractor: Extractor, component: Component, value: re.Pattern[str], given: Given
    ) -> None:
        self._extractor, self._value, self._given = extractor, value, given
        self._parts = {
            node: "_".join(w for w in name.split("_") if w not in component.name.split("_")) or name
            for name, nodes in component.parts
            for node in nodes
        }
        self.function = Function("")
        self.values: dict[str, tuple[str, ...]] = {}
        """For each parameter, by instance."""
        self.takes_content = False

    def general(self, calls: Sequence[Call], part: str = "") -> Call:
        """The call that stands for these, one from each instance."""
        first = calls[0]
        part = self._parts.get(first.node, part) if first.node else part
        has_tag = any(each.startswith("testTag(") for each in first.own)
        if has_tag and first.view is not None:
            self._extractor.tagged_as |= {c.view: first.view for c in calls if c.view is not None}
        for name in re.findall(rf"\b(?:{'|'.join(PAGE)})\b", first.prefix):
            self._declared(name, "Dp", (name,) * len(calls))

        def each_of(lists: Sequence[list[str]]) -> list[str]:
            return [self._bound(alike, part, "") for alike in zip(*lists, strict=True)]

        arguments = {
            name: code and self._bound([call.arguments[name] for call in calls], part, name)
            for name, code in first.arguments.items()
        }
        placing, own = each_of([c.placing for c in calls]), each_of([c.own for c in calls])
        children = [
            self.general(each, part) for each in zip(*(c.children for c in calls), strict=True)
        ]
        return replace(first, arguments=arguments, placing=placing, own=own, children=children)

    def _bound(self, codes: Sequence[str], part: str, argument: str) -> str:
        """The first piece of code, with parameters in place of its values."""
        columns = zip(*(self._value.finditer(code) for code in codes), strict=True)

        def parameter(found: re.Match[str]) -> str:
            values, kind = tuple(each[0] for each in next(columns)), found.lastgroup or ""
            is_content = kind in _CONTENT and self.takes_content
            if kind == "tag" or (len(set(values)) == 1 and kind != "given" and not is_content):
                return found[0]
            before = re.findall(r"(\w+)(?: = |\()", bare(codes[0][: found.start()]))
            use = (
                slug((before or [argument])[-1])
                .removeprefix("content_")
                .replace("described", "description")
            )
            if kind == "given":
                return self._declared(
                    _state_name(self._given[found[0]], part), self._given[found[0]].type, values
                )
            is_main = kind in _CONTENT and (use in _CONTENT_WORDS or use in ("label", part))
            return self._declared((part or use) if is_main else f"{part} {use}", kind, values)

        return self._value.sub(parameter, codes[0])

    def _declared(self, words: str, type: str, values: tuple[str, ...]) -> str:
        is_length = type in ("Dp", "TextUnit", "Float") and values[0] not in PAGE
        known = (name for name, others in self.values.items() if others == values)
        if (
            not is_length
            and (len(set(values)) > 1 or type not in _CONTENT)
            and (name := next(known, ""))
        ):
            return name
        if values[0] in PAGE:
            self.function.parameters.append(Parameter(name := values[0], type))
        else:
            name = self.function.parameter(words, type)
        self.values[name] = values
        return name


def _state_name(given: Parameter, part: str) -> str:
    if given.name in PAGE:
        return given.name
    if given.type.endswith("Unit"):
        return f"on {part} {'click' if given.type.startswith('()') else 'change'}"
    return f"is {part} checked" if given.type == "Boolean" else f"{part} value"
