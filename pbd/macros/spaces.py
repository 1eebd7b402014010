"""A step's version space of values, built by descent through its control's type.

Weights are joint probabilities of a program and the examples. A rival that explains nothing,
and abstains, keeps a coincidence from passing for certainty.
"""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, cast

import versionspace as vs
from pbd.macros import programs
from pbd.macros.conditions import Column, Test, columns, divisions, priors
from pbd.macros.context import Context, Variable
from pbd.macros.programs import (
    Advance,
    Always,
    Copy,
    Each,
    LookUp,
    Table,
    Transform,
    ValueProgram,
    When,
)
from pbd.macros.targets import Target, relations
from pbd.macros.values import as_text, ordinal_in, spellings
from pbd.surfaces.base import Control, Value
from versionspace.conditional import CONDITIONAL_SHARE
from versionspace.ranking import log_sum
from versionspace.transform import Transformed

Space = vs.VersionSpace[Context, Value]
Example = tuple[Context, Value]

SLIP = 0.02
"""How often a person enters a wrong value."""

_CONSTANT, _GIVEN, _SCREEN, _LOOK_UP, _DELTA, _ARBITRARY = 0.5, 0.4, 0.1, 0.1, 0.04, 0.05
_COINCIDENCE = 7.0
"""The log-odds by which inputs must shorten a text before they count as its source."""
_ROUND_STEPS = (-1, 2, 5, 10, 14, 100)
_TEXTUAL = ("text", "number", "date", "file", "choice", "secret")


def chance(control: Control, value: Value) -> float:
    """How likely this very value is, if it is arbitrary."""
    match control.type:
        case "boolean":
            return 0.5
        case "choice":
            return 1 / max(2, len(control.options))
        case "choices":
            return 0.5 ** min(len(control.options), 20)
    return max(1e-4, min(0.1, 0.2 ** len(as_text(value))))


def slip_chance(control: Control, value: Value, meant: Value) -> float:
    """How likely a slip is to give this value. Most are near the mark, such as a digit too many."""
    if meant is vs.MISSING or control.options:
        return chance(control, value)
    near = difflib.SequenceMatcher(None, as_text(value)[:200], as_text(meant)[:200]).ratio()
    return max(chance(control, value), 0.05 * near**4)


def _weighted(weights: dict[Any, float]) -> Space:
    return vs.scaled(vs.one_of(weights), math.log(sum(weights.values()))) if weights else vs.EMPTY


def _sum(*parts: Space) -> Space:
    """A union in which each part keeps its own weight."""
    return vs.scaled(vs.union(*parts), math.log(len(parts) or 1))


class Values:
    def __init__(self, control: Control, examples: Sequence[Example]) -> None:
        self.control, self.examples = control, examples
        self._all = (1 << len(examples)) - 1
        self._chances = [chance(control, value) for _, value in examples]
        self._texts: dict[int, Space] = {}

    @cached_property
    def explained(self) -> Space:
        """The programs that give every example."""
        if not self.examples:
            return vs.EMPTY
        simple = self._simple(self._all)
        parts = [simple, self._deltas()]
        plainly = any(
            isinstance(p, Copy) and p.variable.source != "screen" for p in self._fitting(self._all)
        )
        constant = len({value for _, value in self.examples}) == 1
        if not plainly and not (constant and len(self.examples) > 1):
            parts.append(self._look_ups())
            if simple.collapsed or len(self.examples) == 1:
                parts.append(self._text(self._all))
            if simple.collapsed and self.control.type == "choices":
                parts.append(self._option_by_option())
            if simple.collapsed:
                parts += self._conditionals()
        return _sum(*parts)

    @property
    def log_patternless(self) -> float:
        return math.log(_ARBITRARY) + sum(map(math.log, self._chances))

    @cached_property
    def log_arbitrary(self) -> float:
        """The weight of there being no rule, or one with a slip in it."""
        logs = [self.log_patternless]
        if len(self.examples) > 2 and not self.explained.collapsed:
            simple = ((bits, _weighted(weights)) for bits, weights in self._explainers.items())
            for bits, space in (*simple, *self._texts.items()):
                if (missed := self._all ^ bits).bit_count() == 1 and not space.collapsed:
                    context, value = self.examples[missed.bit_length() - 1]
                    meant = next((vote.output for vote in space.votes(context)), vs.MISSING)
                    slip = SLIP * slip_chance(self.control, value, meant)
                    logs.append(space.log_weight + math.log(slip))
        return log_sum(logs)

    @property
    def is_plain(self) -> bool:
        """Whether one constant or copy gives every example."""
        return bool(self._fitting(self._all))

    @cached_property
    def space(self) -> Space:
        return _sum(self.explained, vs.scaled(vs.constant(), self.log_arbitrary))

    @property
    def certainty(self) -> float:
        """The probability that some rule is at work."""
        return math.exp(self.explained.log_weight - self.space.log_weight)

    def vote(self, context: Context, most: int = 3) -> list[vs.Vote[Value]]:
        return [
            vote
            for vote in islice(self.space.votes(context), most)
            if vote.output is not vs.MISSING
        ]

    def hypotheses(self) -> Iterator[tuple[ValueProgram, float]]:
        for program, probability in self.explained.hypotheses():
            if (plain := _plain(program)) is not None:
                yield plain, probability * self.certainty

    @cached_property
    def _explainers(self) -> dict[int, dict[ValueProgram, float]]:
        """Constants and copies with their weights, by the examples that they give, as bits."""
        context = self.examples[-1][0] if self.examples else None
        weights: dict[ValueProgram, float] = {}
        for (_, value), likelihood in zip(self.examples, self._chances, strict=True):
            weights[Always(value)] = _CONSTANT * likelihood
        texts = [as_text(value) for _, value in self.examples]
        for variable, prior in priors(context).items() if context else ():
            if variable.source != "screen":
                weights[Copy(variable)] = _GIVEN
            elif variable.name != self.control.name:
                # Only what reads the same is worth running: most of a screen is irrelevant.
                shown = (as_text(c.variables.get(variable)).strip() for c, _ in self.examples[-2:])
                if any(a and a == b.strip() for a, b in zip(shown, texts[-2:], strict=True)):
                    weights[Copy(variable)] = _SCREEN * prior
        if self.control.type == "date":
            weights[Copy(Variable("today"))] = _SCREEN
        found: dict[int, dict[ValueProgram, float]] = {}
        for program, weight in weights.items():
            if bits := sum(
                1 << i for i, (c, value) in enumerate(self.examples) if program(c) == value
            ):
                found.setdefault(bits, {})[program] = weight
        for rivals in found.values() if self.control.type == "choice" else ():
            # That an input names the very option is a coincidence, unless it was copied.
            if any(isinstance(p, Copy) and p.variable.source != "screen" for p in rivals):
                rivals.update({p: w / 5 for p, w in rivals.items() if isinstance(p, Always)})
        return found

    def _fitting(self, wanted: int) -> dict[ValueProgram, float]:
        covering = (each for bits, each in self._explainers.items() if bits & wanted == wanted)
        return {program: weight for each in covering for program, weight in each.items()}

    def _simple(self, wanted: int) -> Space:
        return _weighted(self._fitting(wanted))

    def _deltas(self) -> Space:
        parts = []
        for since in ("last time", "now"):
            starts = [programs.starting_value(since, context) for context, _ in self.examples]
            usable = [i for i, start in enumerate(starts) if as_text(start)]
            if not usable or (since == "now" and len(usable) < len(starts)):
                continue
            # A value with none before it is as arbitrary as a constant.
            log_free = sum(
                math.log(self._chances[i]) for i in range(len(starts)) if i not in usable
            )
            context, value = self.examples[usable[0]]
            weights = {
                Advance(unit, by, since, which): _DELTA
                * _step_prior(unit, by, since, self._chances[usable[0]])
                for unit, by, which in programs.advances(starts[usable[0]], value, context)
            }
            parts.append(
                vs.scaled(_weighted(weights).learn_all(self.examples[i] for i in usable), log_free)
            )
        return _sum(*parts)

    def _look_ups(self) -> Space:
        """Copies of a control on screen that an input picks out, such as a cell of its row."""
        if self.control.type not in _TEXTUAL:
            return vs.EMPTY
        sources = []
        for context, value in self.examples:
            text = as_text(value).strip()
            own = context.control.key if context.control else None
            equal = [
                c
                for c in context.state
                if c.key != own and text and as_text(c.value).strip() == text
            ]
            counted = any(ordinal_in(as_text(given)) for given in context.given.values())
            sources.append(
                [(c, context) for c in equal if counted or any(relations(c, context))][:4]
            )
        weights = {}
        for first in sources[0] if all(sources) else ():
            chosen = [first]
            for options in sources[1:]:
                chosen.append(max(options, key=lambda each: len(Target([*chosen, each]).clues)))
            if (
                len({control.type for control, _ in chosen}) == 1
                and (best := Target(chosen).best).depends_on_input
            ):
                weights[LookUp(best)] = _LOOK_UP
        return _weighted(weights).learn_all(self.examples)

    def _text(self, wanted: int) -> Space:
        examples = [each for i, each in enumerate(self.examples) if wanted >> i & 1]
        variables = _text_sources(examples) if self.control.type in _TEXTUAL else ()
        if not variables:
            return vs.EMPTY
        rows = [
            (programs.row_of(variables, context), as_text(value)) for context, value in examples
        ]
        learned = vs.text.learn(rows, names=list(map(str, variables)), conditionals=False)
        if learned.collapsed:
            return vs.EMPTY
        # On the common scale, spelling out the first example costs what a constant does.
        literal = vs.text.learn([((), rows[0][1])]).log_weight
        weight = (
            learned.log_weight
            - literal
            - _COINCIDENCE
            + math.log(_CONSTANT * chance(self.control, examples[0][1]))
        )
        weight = min(max(weight, -25), math.log(_GIVEN / 4))
        if len(examples) == 1 < len(self.examples):
            # Some program gives any one typo, so an exception pays in full for its program.
            weight = min(weight, learned.log_weight + math.log(_GIVEN / 4))
        space: Space = vs.transform(
            learned,
            input=_Row(variables),
            output=programs.fitted,
            inverse=lambda _, value: spellings(self.control, value),
            one_to_one=not self.control.is_time,
        )
        return vs.scaled(space, weight - learned.log_weight)

    def _option_by_option(self) -> Space:
        """A multiple choice descends to a join of one yes-or-no space for each option."""
        options, boolean = self.control.options[:40], Control("", "boolean")
        contexts = [programs.as_boolean(context) for context, _ in self.examples]
        chosen = [value if isinstance(value, tuple) else () for _, value in self.examples]
        parts = [
            Values(
                boolean, [(c, option in each) for c, each in zip(contexts, chosen, strict=True)]
            ).explained
            for option in options
        ]
        joined = vs.join(*parts)
        weights = {}
        for program, probability in joined.best(8):
            inner = [_plain(part) for part in getattr(program, "parts", ())]
            if None not in inner:
                weights[Each(tuple(zip(options, filter(None, inner), strict=True)))] = probability
        # The join's priors are for unrelated options, most of which are plainly constant.
        return vs.scaled(
            _weighted(weights), joined.log_weight + len(options) * math.log(1 / _CONSTANT) - 1
        )

    def _conditionals(self) -> Iterator[Space]:
        texts, masks = self._texts, list(self._explainers)

        def simple_sides(bits: int) -> bool:
            rest = self._all ^ bits
            return (
                0 < bits < self._all
                and any(m & bits == bits for m in masks)
                and any(m & rest == rest for m in masks)
            )

        def side(bits: int, with_text: bool) -> Space:
            simple = self._simple(bits)
            if with_text and (simple.collapsed or bits.bit_count() == 1):
                if bits not in texts:
                    texts[bits] = self._text(bits)
                return _sum(simple, texts[bits])
            return simple

        for column in columns([context for context, _ in self.examples]):
            # Text is costly to learn, so only a two-way input may choose between transforms.
            with_text = (
                column.variable.source == "input" and len(column.groups) == 2 and len(texts) < 8
            )
            for test, bits, prior in divisions(
                column, (lambda b: 0 < b < self._all) if with_text else simple_sides
            ):
                both = vs.branch(
                    vs.Condition(str(test), test),
                    side(bits, with_text),
                    side(self._all ^ bits, with_text),
                )
                # Two constants are as natural as one, so the second pays only for its value.
                yield vs.scaled(both, math.log(CONDITIONAL_SHARE * prior / _CONSTANT**2))
            if len(column.groups) > 2 and column.is_categorical:
                yield self._table(column)

    def _table(self, column: Column) -> Space:
        first = {key: (bits & -bits).bit_length() - 1 for key, bits in column.groups.items()}
        table = Table(
            column.variable, tuple((key, self.examples[i][1]) for key, i in first.items())
        )
        weight = math.log(CONDITIONAL_SHARE * column.prior) + sum(
            math.log(self._chances[i]) for i in first.values()
        )
        return vs.scaled(vs.one_of([table]).learn_all(self.examples), weight)


def _step_prior(unit: str, by: float, since: str, arbitrary: float) -> float:
    """Two numbers always differ by something, so only a usual step counts for much."""
    if since == "now":
        return arbitrary / 2
    if by == 1 or (unit == "day" and by == 7):
        return 0.6
    return max(arbitrary / 2, 0.02 * (by in _ROUND_STEPS))


class _Row:
    def __init__(self, variables: tuple[Variable, ...]) -> None:
        self.variables = variables

    def __call__(self, context: Context) -> tuple[str | None, ...]:
        return programs.row_of(self.variables, context)


def _text_sources(examples: Sequence[Example]) -> tuple[Variable, ...]:
    """All that was supplied, and the few things on screen that share a word with each output."""
    words = [set(re.findall(r"\w{2,}", as_text(value).casefold())) for _, value in examples]
    context, supplied, shown = examples[0][0], [], []
    own = context.control and context.control.name
    types_secret = any("\ue000" in as_text(value) for _, value in examples)
    for variable, value in context.variables.items():
        if "\ue000" in as_text(value) and not types_secret:
            continue  # The letters of a secret's placeholder are its name's, and not the secret's.
        if variable.source != "screen":
            supplied += [variable] * (variable.source != "loop")
        elif (
            isinstance(value, str) and variable.name != own and value not in context.given.values()
        ):
            texts = (as_text(c.variables.get(variable)).casefold() for c, _ in examples)
            if all(
                any(word in text for word in each) for text, each in zip(texts, words, strict=True)
            ):
                shown.append(variable)
    return (*supplied[:40], *shown[:8])


def _plain(program: Any) -> ValueProgram | None:
    """A hypothesis of the algebra, as a program that can be stored."""
    if isinstance(program, vs.If) and isinstance(test := program.condition.holds, Test):
        then, otherwise = _plain(program.then), _plain(program.otherwise)
        return When(test, then, otherwise) if then and otherwise else None
    if isinstance(program, Transformed) and isinstance(row := program.lens.input, _Row):
        return Transform(row.variables, vs.text.to_data(cast(Any, program.inner)))
    return program if isinstance(program, Always | Copy | LookUp | Advance | Table | Each) else None


def corrected(examples: Sequence[Example], place: int, value: Value) -> list[Example]:
    """The examples if one had had another value, from which the next then counts on."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=value), own) for context, own in later[:1]]
    return [*examples[:place], (examples[place][0], value), *later]


def without(examples: Sequence[Example], place: int) -> list[Example]:
    """The examples if one had not been seen. The next can then no longer count on from it."""
    later = list(examples[place + 1 :])
    later[:1] = [(replace(context, previous=None), value) for context, value in later[:1]]
    return [*examples[:place], *later]
