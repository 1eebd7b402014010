"""Conditionals: dividing examples that no single program fits into cases that one does."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from versionspace.conditional import CONDITIONAL_SHARE
from versionspace.ranking import best_tuples
from versionspace.space import EMPTY, Hypothesis, VersionSpace, Vote
from versionspace.text.checks import Condition, separating
from versionspace.text.graph import Space
from versionspace.text.language import If, Row
from versionspace.text.plain import Example, Unseeded, inputs_of
from versionspace.union import Union

MAX_CASES = 6

_TYPICAL_CONDITION = math.log(0.01)
_BEAM = 4
_MOST_DEFAULTS = 3
_MOST_PROPOSALS = 100

_Group = tuple[Example, ...]
_Division = tuple[_Group, ...]


class _Mixture(Union[Row, str | None]):
    """A union that stops seeking proof of the order once the vote is spread too thin to matter."""

    def _proposals(self, input: Row) -> Iterator[tuple[str | None, float]]:
        for seen, (output, bound) in enumerate(super()._proposals(input)):
            yield output, bound if seen < _MOST_PROPOSALS else 0


def _sum(parts: Sequence[Space]) -> Space:
    """The union of disjoint spaces whose weights already say how they share the prior."""
    alive = tuple((part, 0.0) for part in parts if not part.collapsed)
    return _Mixture(alive) if len(alive) > 1 else alive[0][0] if alive else EMPTY


@dataclass(frozen=True, repr=False, eq=False)
class Choice(VersionSpace[Row, str | None]):
    """Like the algebra's `Branch`, but with many conditions that share the same two sides."""

    conditions: tuple[Condition, ...]
    """Likeliest first."""
    then: Space
    otherwise: Space

    @property
    def count(self) -> int | float:
        counts = self.then.count, self.otherwise.count
        return math.inf if math.inf in counts else len(self.conditions) * math.prod(counts)

    @property
    def collapsed(self) -> bool:
        return not self.conditions or self.then.collapsed or self.otherwise.collapsed

    @cached_property
    def log_weight(self) -> float:
        own = math.log(CONDITIONAL_SHARE * self._total)
        return own + self.then.log_weight + self.otherwise.log_weight

    @cached_property
    def _total(self) -> float:
        return sum(prior for _, _, prior in self.conditions)

    def _learn(self, input: Row, output: str | None) -> Space:
        held, failed = self._divided(input)
        parts = [Choice(held, self.then.learn(input, output), self.otherwise)] if held else []
        parts += [Choice(failed, self.then, self.otherwise.learn(input, output))] if failed else []
        return _sum(parts)

    def hypotheses(self) -> Iterator[Hypothesis]:
        conditions = ((each[:2], each[2] / self._total) for each in self.conditions)
        streams: list[Iterator[tuple[Any, float]]]
        streams = [conditions, self.then.hypotheses(), self.otherwise.hypotheses()]
        for ((input, check), then, otherwise), share in best_tuples(streams):
            yield Hypothesis(If(input, check, then, otherwise), share)

    def votes(self, input: Row) -> Iterator[Vote[str | None]]:
        return self._sides(input).votes(input)

    def probability(self, input: Row, output: str | None) -> float:
        return self._sides(input).probability(input, output)

    def _divided(self, row: Row) -> tuple[tuple[Condition, ...], tuple[Condition, ...]]:
        sides: tuple[list[Condition], list[Condition]] = [], []
        for input, check, prior in self.conditions:
            sides[not check(input(row))].append((input, check, prior))
        return tuple(sides[0]), tuple(sides[1])

    def _sides(self, row: Row) -> Space:
        """Both sides, each weighing as much as the conditions that send the row there."""
        sides = zip((self.then, self.otherwise), self._divided(row), strict=True)
        return _Mixture(
            tuple(
                (side, math.log(sum(prior for _, _, prior in own)) - side.log_weight)
                for side, own in sides
                if own
            )
        )


class Divider:
    """Searches for cases. It remembers each group's programs, which later searches meet again."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._spaces: dict[_Group, Space] = {(): Unseeded(names)}

    def copy(self) -> Divider:
        """One that knows as much. Further examples then leave no trace in this one."""
        copied = Divider(self._names)
        copied._spaces = self._spaces.copy()
        return copied

    def programs(self, group: _Group) -> Space:
        """The programs without conditions that fit all of the group."""
        known = len(group)
        while group[:known] not in self._spaces:
            known -= 1
        space = self._spaces[group[:known]]
        for size in range(known + 1, len(group) + 1):
            space = self._spaces[group[:size]] = space.learn(*group[size - 1])
        return space

    def conditionals(self, examples: Sequence[Example]) -> Space:
        """The conditional programs for the likeliest divisions of the examples."""
        if len(dict(examples)) < len(set(examples)):
            return EMPTY  # The same row has two outputs.
        beam: list[_Division] = [()]
        for example in dict.fromkeys(examples):
            grown = [each for division in beam for each in self._placements(division, example)]
            beam = sorted(grown, key=self._promise, reverse=True)[:_BEAM]
        return _sum(
            [each for division in beam if len(division) > 1 for each in self._lists(division)]
        )

    def _placements(self, division: _Division, example: Example) -> Iterator[_Division]:
        explained = False
        for place, group in enumerate(division):
            if not (joined := self.programs((*group, example))).collapsed:
                yield (*division[:place], (*group, example), *division[place + 1 :])
                explained |= (
                    joined.log_weight - self.programs(group).log_weight > _TYPICAL_CONDITION
                )
        # A new case costs a condition, so it cannot beat one that already expected the example.
        if len(division) < MAX_CASES and not explained:
            yield (*division, (example,))

    def _promise(self, division: _Division) -> float:
        return sum(self.programs(group).log_weight + _TYPICAL_CONDITION for group in division)

    def _lists(self, division: _Division) -> Iterator[Space]:
        """Decision lists, one for each of the likeliest groups to be the last `otherwise`."""
        defaults = sorted(division, key=len)[::-1]
        lists = (self._list([g for g in division if g is not last], last) for last in defaults)
        return islice((each for each in lists if not each.collapsed), _MOST_DEFAULTS)

    def _list(self, groups: list[_Group], default: _Group) -> Space:
        if not groups:
            return self.programs(default)
        for group in groups:
            rest = [other for other in groups if other is not group]
            yes, no = [row for row, _ in group], [row for g in (*rest, default) for row, _ in g]
            if conditions := separating(inputs_of(yes[0], self._names), yes, no):
                return Choice(tuple(conditions), self.programs(group), self._list(rest, default))
        return EMPTY
