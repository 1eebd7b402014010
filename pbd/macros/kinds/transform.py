"""Text transformations of the inputs, and of what the screen shows."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import versionspace as vs
from pbd.controls.masking import holds_secret
from pbd.controls.values import as_text, loosely, spellings
from pbd.macros.context import Context
from pbd.macros.kinds.base import (
    CONSTANT,
    GIVEN,
    Example,
    Space,
    ValueProgram,
    chance,
    fitted,
)
from pbd.macros.variables import Variable
from versionspace.text.graph import Space as TextSpace
from versionspace.text.language import Case, Concat, Part
from versionspace.transform import Transformed

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

_MAX_LIKELY, _MIN_LIKELY = math.log(GIVEN / 4), -25
_COINCIDENCE = 7.0
"""The log-odds by which inputs must shorten a text before they count as its source."""
_LONG = 300
_MAX_SUPPLIED, _MAX_SHOWN, _MAX_PLAIN = 40, 8, 20


@dataclass(frozen=True)
class Row:
    """Gives the texts that a text program is run on."""

    variables: tuple[Variable, ...]

    def __call__(self, context: Context) -> tuple[str | None, ...]:
        values = map(context.get, self.variables)
        return tuple(None if value is None else as_text(value) for value in values)


@dataclass(frozen=True)
class Transform(ValueProgram):
    variables: tuple[Variable, ...]
    program: Any = field(hash=False)
    """As `versionspace.text.to_data` gives it."""

    op = "transform"

    def __post_init__(self) -> None:
        self.compiled  # noqa: B018 - so that a damaged one is refused as it is read

    @cached_property
    def compiled(self) -> Any:
        return vs.text.from_data(self.program)

    def __call__(self, context: Context) -> Any:
        return fitted(context, self.compiled(Row(self.variables)(context)))

    def __str__(self) -> str:
        return str(self.compiled)

    def reads(self) -> Iterable[Variable]:
        return [variable for variable in self.variables if str(variable) in str(self)]

    @classmethod
    def learn(cls, values: Values) -> Space:
        # Text is costly to learn. One example always has a constant, so that says nothing.
        if values.is_evident or (values.plain() and len(values.examples) > 1):
            return vs.EMPTY
        return transforms(values, values.everything)

    @classmethod
    def of(cls, hypothesis: object) -> ValueProgram | None:
        if isinstance(hypothesis, Transformed) and isinstance(row := hypothesis.lens.input, Row):
            return cls(row.variables, vs.text.to_data(cast(Any, hypothesis.inner)))
        return None


def transforms(values: Values, wanted: int) -> Space:
    """Those that give the examples whose bits are `wanted`."""
    control = values.control
    examples = [each for place, each in enumerate(values.examples) if wanted >> place & 1]
    sources = _sources(examples) if control.is_textual else ()
    if not (variables := tuple(each for each in sources if _is_affordable(each, examples))):
        return vs.EMPTY
    row = Row(variables)
    pairs = [(row(context), as_text(value)) for context, value in examples]
    learned = vs.text.learn(pairs, names=list(map(str, variables)), conditionals=False)
    if learned.collapsed:
        return vs.EMPTY
    # On the common scale, spelling out the first example costs what a constant does.
    saving = learned.log_weight - vs.text.learn([((), pairs[0][1])]).log_weight
    weight = math.log(CONSTANT * chance(control, examples[0][1])) + saving - _COINCIDENCE
    weight = min(max(weight, _MIN_LIKELY), _MAX_LIKELY)
    if len(examples) == 1 < len(values.examples) or values.is_a_copy_but_once:
        # Some program gives any one typo, so an exception pays in full for its program.
        weight = min(weight, learned.log_weight + _MAX_LIKELY)
    learned = _plainest(learned)
    space: Space = vs.transform(
        learned,
        input=row,
        output=fitted,
        inverse=lambda _, value: spellings(control, value),
        one_to_one=not control.is_time,
    )
    return vs.scaled(space, weight - learned.log_weight)


def _is_affordable(variable: Variable, examples: Sequence[Example]) -> bool:
    """Two long texts share countless pieces by chance, so one must hold the other whole."""
    pairs = ((as_text(context.get(variable)), as_text(value)) for context, value in examples)
    loose = ((loosely(source), loosely(text)) for source, text in pairs)
    return all(min(len(a), len(b)) <= _LONG or a in b or b in a for a, b in loose)


def _plainest(learned: TextSpace) -> TextSpace:
    """If the likeliest program copies whole inputs, those that cut them up have no say.

    “The first word of it” fits each first name that was shown, and nobody means that.
    """
    best = learned.best(_MAX_PLAIN)
    for allowed in ((), (Case,)):
        plain = {program: share for program, share in best if _uses_only(program, allowed)}
        if best[0].program in plain and any(isinstance(p, Part) for p in _pieces(best[0].program)):
            return vs.one_of(plain)
    return learned


def _pieces(program: object) -> tuple[Part | str, ...]:
    return program.pieces if isinstance(program, Concat) else ()


def _uses_only(program: object, steps: tuple[type, ...]) -> bool:
    parts = (piece for piece in _pieces(program) if isinstance(piece, Part))
    return all(isinstance(step, steps) for part in parts for step in part.steps)


def _sources(examples: Sequence[Example]) -> tuple[Variable, ...]:
    """All that was supplied, and the few things on screen that share a word with each output."""
    words = [set(re.findall(r"\w{2,}", as_text(value).casefold())) for _, value in examples]

    def shares_words(variable: Variable) -> bool:
        texts = (as_text(context.variables.get(variable)).casefold() for context, _ in examples)
        return all(any(w in text for w in each) for text, each in zip(texts, words, strict=True))

    first = examples[0][0]
    own = first.control and first.control.name
    types_secret = any(holds_secret(value) for _, value in examples)
    supplied, shown = [], []
    for variable, value in first.variables.items():
        if variable.source == "loop" or (holds_secret(value) and not types_secret):
            continue  # The letters of a secret's placeholder are its name's, and not the secret's.
        if variable.source != "screen":
            supplied.append(variable)
        elif isinstance(value, str) and variable.name != own and value not in first.given.values():
            shown += [variable] if shares_words(variable) else []
    return (*supplied[:_MAX_SUPPLIED], *shown[:_MAX_SHOWN])
