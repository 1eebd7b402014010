"""A composable as the item of a list: its data as a class, and its events as the list's."""

from __future__ import annotations

import re
from typing import NamedTuple

from layout.write.compose.functions import Function, Parameter, declaration
from layout.write.compose.kotlin import Call


class Item(NamedTuple):
    function: Function
    has_id: bool = False

    @property
    def type(self) -> str:
        return f"{self.function.name}Data"

    @property
    def fields(self) -> list[Parameter]:
        # A default that only a composable can read can't be a class's.
        return [Parameter("id", "String")] * self.has_id + [
            each._replace(default="", sample=each.sample or each.default)
            if re.search(r"Resource\(|remember|MaterialTheme", each.default)
            else each
            for each in self.function.parameters
            if not is_event(each)
        ]

    def declaration(self) -> str:
        fields = [each._replace(remark="") for each in self.fields]
        return (
            declaration(f"data class {self.type}", fields, "val ")
            if fields
            else f"class {self.type}"
        )

    def call(self, owner: Function, words: str = "item") -> Call:
        """For the one that is called `item`. The owner gets a callback for each of its events."""
        given = {each.name: f"item.{each.name}" for each in self.fields}
        for event in filter(is_event, self.function.parameters):
            value = event.type[1:].partition(")")[0]
            callback = owner.callback(
                f"{words} {event.name[2:]}", ", ".join(filter(None, [self.type, value]))
            )
            given[event.name] = f"{{ {callback}(item{', it' * bool(value)}) }}"
        return self.function.call(given)


def is_event(parameter: Parameter) -> bool:
    return bool(re.match("on[A-Z]", parameter.name)) and parameter.type.endswith("-> Unit")
