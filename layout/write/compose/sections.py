"""Large containers as composables of their own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from layout.write.compose.functions import Function, Parameter
from layout.write.compose.kotlin import Call, bare

SECTION = 10
"""A container of at least this many composables is large."""

Given = dict[str, Parameter]
"""What the screen's code can name, and so has to hand to a function that is taken out of it."""


def sections(call: Call, given: Given, name: Callable[[Call], str]) -> Iterator[Function]:
    """Each that is taken out of the call, from the inside out. One that gets no `name` stays."""
    for at, child in enumerate(call.children):
        yield from sections(child, given, name)
        if child.view is None or size(child) < SECTION or not (own := name(child)):
            continue
        body = replace(child, placing=[], receiver="modifier", prefix="")
        taken = used(given, "\n".join(body.lines()))
        function = Function(own, [e._replace(default="", remark="") for e in taken], body=[body])
        called = function.call({each.name: each.name for each in taken})
        call.children[at] = replace(
            called, placing=child.placing, receiver=child.receiver, prefix=child.prefix
        )
        yield function


def size(call: Call) -> int:
    return sum(1 for _ in call.walk())


def used(given: Given, code: str) -> list[Parameter]:
    names = set(re.findall(r"(?<![\w.])(\w+)\b(?! =)", bare(code)))
    return [each for name, each in given.items() if name in names]
