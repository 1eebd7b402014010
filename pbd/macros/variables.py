"""What a program can refer to, and the inputs indexed so that wide forms stay quick."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from pbd.controls.meanings import amounts
from pbd.controls.values import Inputs, as_text, loosely, ordinal_in
from pbd.surfaces.base import Value

_WORD = re.compile(r"\w+")
_NUMBERED_ITEMS, _REMEMBERED = 12, 64


class Variable(NamedTuple):
    source: Literal["input", "day", "item", "loop", "row", "read", "screen", "today", "target"]
    name: str = ""

    def __str__(self) -> str:
        return {
            "input": "the input “{}”",
            "day": "the day of the input “{}”",
            "item": "the item of “{}”" if self.name else "the item",
            "loop": "“{}”",
            "row": "the row's “{}”",
            "read": "the “{}” that was read",
            "screen": "“{}” on screen",
            "today": "today's date",
            "target": "its own label",
        }[self.source].format(self.name)

    @property
    def input(self) -> str | None:
        """The name of the input that it is, or is a part of."""
        is_given = self.source in ("input", "day", "item") and self.name
        return re.sub(r" #\d+$", "", self.name) if is_given else None


ITEM, OWN_LABEL = Variable("item"), Variable("target")


class Given(dict[Variable, Value]):
    """What the person supplied or singled out, as against what is merely on screen."""

    def spelled_like(self, value: Value) -> Iterator[Variable]:
        """At least those that a text, number or date field would take for this value."""
        return (variable for key in _keys(value) for variable in self._by_key.get(key, ()))

    def mentioned_in(self, text: str) -> list[Variable]:
        """At least those whose text is among this one's words."""
        words = {"", *_WORD.findall(loosely(text))}
        found = [pair for word in words for pair in self._by_first_word.get(word, ())]
        return [variable for _, variable in sorted(found)]

    @cached_property
    def ordinals(self) -> list[Variable]:
        return [variable for variable, value in self.items() if ordinal_in(as_text(value))]

    @cached_property
    def _by_key(self) -> Mapping[object, list[Variable]]:
        found = defaultdict(list)
        for variable, value in self.items():
            for key in _keys(value):
                found[key].append(variable)
        return found

    @cached_property
    def _by_first_word(self) -> Mapping[str, list[tuple[int, Variable]]]:
        found = defaultdict(list)
        for place, (variable, value) in enumerate(self.items()):
            if isinstance(value, str):
                first = _WORD.search(loosely(value))
                found[first[0] if first else ""].append((place, variable))
        return found


def _keys(value: Value) -> tuple[object, ...]:
    text = as_text(value).strip()
    return text, *amounts(re.sub(r"^([-+]?)\.", r"\g<1>0.", text).removesuffix("."))


_known: dict[tuple[int, bool], tuple[Inputs, Given]] = {}


def given_by(inputs: Inputs, *, with_items: bool) -> Given:
    """All the contexts of one pass share their inputs, and so they share this."""
    key = id(inputs), with_items
    if (known := _known.get(key)) is None:
        found = Given()
        for name, value in inputs.items():
            found[Variable("input", name)] = value
            if with_items and isinstance(value, tuple):
                numbered = enumerate(value[:_NUMBERED_ITEMS], start=1)
                found.update({Variable("input", f"{name} #{n}"): item for n, item in numbered})
        if len(_known) > _REMEMBERED:
            _known.clear()
        known = _known[key] = inputs, found  # While it is held, no other object gets its id.
    return known[1]
