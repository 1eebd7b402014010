"""Copies from a control that an input picks out, such as a cell of its row."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import versionspace as vs
from pbd.controls.values import as_text
from pbd.macros.clues import Selector, relations
from pbd.macros.context import Context
from pbd.macros.kinds.base import (
    Space,
    ValueProgram,
    fitted,
    weighted,
)
from pbd.macros.targets import Target
from pbd.macros.variables import Variable
from pbd.surfaces.base import Control, Value
from versionspace import MISSING

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

_PRIOR = 0.1
_MAX_SOURCES = 4


@dataclass(frozen=True)
class LookUp(ValueProgram):
    selector: Selector

    op = "look up"
    looks_at_screen = True

    def __call__(self, context: Context) -> Any:
        values = {control.value for control in self.selector(context)}
        return fitted(context, values.pop()) if len(values) == 1 else MISSING

    def __str__(self) -> str:
        return str(self.selector)

    def reads(self) -> Iterable[Variable]:
        return [clue.variable for clue in self.selector.clues if clue.variable]

    @classmethod
    def learn(cls, values: Values) -> Space:
        if values.is_evident or not values.control.is_textual:
            return vs.EMPTY
        sources = [_sources(*example) for example in values.examples]
        if not all(sources):
            return vs.EMPTY
        weights = {}
        for first in sources[0]:
            chosen = [first]
            for options in sources[1:]:
                chosen.append(max(options, key=lambda each: len(Target([*chosen, each]).clues)))
            target = Target(chosen)
            # Finding the best selector is costly, and of no use unless some clue has an input.
            is_tied = any(clue.depends_on_input for clue in target.clues)
            is_one_type = len({control.type for control, _ in chosen}) == 1
            if is_tied and is_one_type and target.best.depends_on_input:
                weights[cls(target.best)] = _PRIOR
        return weighted(weights).learn_all(values.examples)


def _sources(context: Context, value: Value) -> list[tuple[Control, Context]]:
    """Other controls that show the value, and that an input might pick out."""
    text, own = as_text(value).strip(), context.control and context.control.key
    equal = [c for c in context.state if text and c.key != own and as_text(c.value).strip() == text]
    may_count = bool(context.given.ordinals)
    return [(c, context) for c in equal if may_count or any(relations(c, context))][:_MAX_SOURCES]
