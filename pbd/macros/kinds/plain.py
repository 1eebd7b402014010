"""Constants and copies."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pbd.controls.values import as_text, quoted
from pbd.macros.conditions import priors
from pbd.macros.context import Context
from pbd.macros.kinds.base import (
    CONSTANT,
    GIVEN,
    Space,
    ValueProgram,
    fitted,
    weighted,
)
from pbd.macros.variables import Variable
from pbd.surfaces.base import Value

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

_SCREEN = 0.1
_NAMES_THE_OPTION = 5
"""How much less likely a constant is, if an input happened to name that very option."""

Weights = dict[ValueProgram, float]


@dataclass(frozen=True)
class Always(ValueProgram):
    value: Value

    op = "always"

    def __call__(self, context: Context) -> Any:
        return self.value

    def __str__(self) -> str:
        return quoted(self.value)

    @classmethod
    def learn(cls, values: Values) -> Space:
        return weighted({p: weight for p, weight in values.plain().items() if isinstance(p, cls)})


@dataclass(frozen=True)
class Copy(ValueProgram):
    variable: Variable

    op = "copy"

    def __call__(self, context: Context) -> Any:
        return fitted(context, context.get(self.variable))

    def __str__(self) -> str:
        return str(self.variable)

    def reads(self) -> Iterable[Variable]:
        return [self.variable]

    @classmethod
    def learn(cls, values: Values) -> Space:
        return weighted({p: weight for p, weight in values.plain().items() if isinstance(p, cls)})


def copies_an_input(program: ValueProgram) -> bool:
    """Or anything else that is not merely on screen."""
    return isinstance(program, Copy) and program.variable.source != "screen"


def by_examples(values: Values) -> dict[int, Weights]:
    """Constants and copies with their weights, by the examples that they give, as bits."""
    found: dict[int, Weights] = {}
    for program, weight in _candidates(values).items():
        hits = (program(context) == value for context, value in values.examples)
        if bits := sum(hit << place for place, hit in enumerate(hits)):
            found.setdefault(bits, {})[program] = weight
    for rivals in found.values():
        if values.control.type == "choice" and any(map(copies_an_input, rivals)):
            rivals |= {p: w / _NAMES_THE_OPTION for p, w in rivals.items() if isinstance(p, Always)}
    return found


def _candidates(values: Values) -> Weights:
    control, examples = values.control, values.examples
    if not examples:
        return {}
    weights: Weights = {
        Always(value): CONSTANT * chance
        for (_, value), chance in zip(examples, values.chances, strict=True)
    }
    if control.options or control.type == "boolean" or control.is_time:
        supplied = {
            variable for context, _ in (examples[0], examples[-1]) for variable in context.given
        }
    else:
        supplied = {v for context, value in examples for v in context.given.spelled_like(value)}
    supplied -= {Variable("input", turn.over) for turn in examples[0][0].turns if turn.over}
    copies = [Copy(variable) for variable in sorted(supplied)]
    weights |= dict.fromkeys(copies, GIVEN)
    if any(all(copy(context) == value for context, value in examples) for copy in copies):
        return weights
    # Only what reads the same is worth running: most of a screen is irrelevant.
    alike = {v for context, value in examples[-2:] for v in _reading(as_text(value), context)}
    for variable, prior in priors(examples[-1][0]).items():
        if variable.source in ("loop", "row"):
            weights[Copy(variable)] = GIVEN
        elif variable.source == "screen" and variable in alike and variable.name != control.name:
            weights[Copy(variable)] = _SCREEN * prior
    if control.type == "date":
        weights[Copy(Variable("today"))] = _SCREEN
    return weights


def _reading(text: str, context: Context) -> list[Variable]:
    text = text.strip()
    return [v for v, value in context.variables.items() if text and as_text(value).strip() == text]
