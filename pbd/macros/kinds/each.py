"""A multiple choice descends to a join of one yes-or-no space for each option."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import versionspace as vs
from pbd.controls.values import YES_OR_NO
from pbd.macros.context import Context
from pbd.macros.kinds.base import (
    CONSTANT,
    Space,
    Stored,
    ValueProgram,
    as_program,
    fitted,
    weighted,
)
from pbd.macros.kinds.plain import Always
from versionspace import MISSING

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

_MAX_OPTIONS, _MAX_PROGRAMS = 40, 8


@dataclass(frozen=True)
class Each(ValueProgram):
    options: tuple[tuple[str, Stored], ...]

    op = "each"

    def __call__(self, context: Context) -> Any:
        verdicts = {option: program(_as_boolean(context)) for option, program in self.options}
        if any(verdict is MISSING for verdict in verdicts.values()):
            return MISSING
        return fitted(context, [option for option, verdict in verdicts.items() if verdict])

    def __str__(self) -> str:
        return "; ".join(f"“{option}”: {p}" for option, p in self.options if p != Always(False))

    def inner(self) -> Iterable[ValueProgram]:
        return [program for _, program in self.options]

    @classmethod
    def learn(cls, values: Values) -> Space:
        if values.control.type != "choices" or values.plain():
            return vs.EMPTY
        options = values.control.options[:_MAX_OPTIONS]
        joined = vs.join(*(_verdicts(values, option) for option in options))
        weights = {}
        for hypothesis, probability in joined.best(_MAX_PROGRAMS):
            programs = list(filter(None, map(as_program, getattr(hypothesis, "parts", ()))))
            if len(programs) == len(options):
                weights[cls(tuple(zip(options, programs, strict=True)))] = probability
        # The join's priors are for unrelated options, most of which are plainly constant.
        refund = len(options) * math.log(1 / CONSTANT) - 1
        return vs.scaled(weighted(weights), joined.log_weight + refund)


def _verdicts(values: Values, option: str) -> Space:
    examples = [
        (_as_boolean(context), isinstance(value, tuple) and option in value)
        for context, value in values.examples
    ]
    return replace(values, control=YES_OR_NO, examples=examples).explained


def _as_boolean(context: Context) -> Context:
    return replace(context, control=YES_OR_NO, previous=None)
