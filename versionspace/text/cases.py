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
from versionspace.space import EMPTY, Hypothesis, VersionSpace, Vote, combinations
from versionspace.text.checks import Guard, separating
from versionspace.text.graph import Space
from versionspace.text.language import If, Row
from versionspace.text.plain import Example, Unseeded, inputs_of
from versionspace.union import Union

MAX_CASES = 6

_TYPICAL_CONDITION = math.log(0.01)
_BEAM = 4
_MAX_DEFAULTS = 3
_MAX_PROPOSALS = 100

_Group = tuple[Example, ...]
_Division = tuple[_Group, ...]


class _Mixture(Union[Row, str | None]):
    """A union that stops seeking proof of the order once the vote is spread too thin to matter."""

    def _proposals(self, input: Row) -> Iterator[tuple[str | None, float]]:
        for seen, (output, bound) in enumerate(super()._proposals(input)):
            yield output, bound if seen < _MAX_PROPOSALS else 0


def _sum(parts: Sequence[Space]) -> Space:
    """The union of disjoint spaces whose weights already say how they share the prior."""
    alive = tuple((part, 0.0) for part in parts if not part.collapsed)
    if len(alive) > 1:
        return _Mixture(alive)
    return alive[0][0] if alive else EMPTY


def _prior(guards: Sequence[Guard]) -> float:
    return sum(guard.prior for guard in guards)


@dataclass(frozen=True, repr=False, eq=False)
class ConditionChoice(VersionSpace[Row, str | None]):
    """Like the algebra's `Branch`, but with many conditions that share the same two sides."""

    guards: tuple[Guard, ...]
    """Likeliest first."""
    then: Space
    otherwise: Space

    @property
    def count(self) -> int | float:
        return combinations(len(self.guards), self.then.count, self.otherwise.count)

    @property
    def collapsed(self) -> bool:
        return not self.guards or self.then.collapsed or self.otherwise.collapsed

    @cached_property
    def log_weight(self) -> float:
        of_guards = math.log(CONDITIONAL_SHARE * _prior(self.guards))
        return of_guards + self.then.log_weight + self.otherwise.log_weight

    def _learn(self, input: Row, output: str | None) -> Space:
        held, failed = self._divided(input)
        parts = (
            [ConditionChoice(held, self.then.learn(input, output), self.otherwise)] if held else []
        )
        parts += (
            [ConditionChoice(failed, self.then, self.otherwise.learn(input, output))]
            if failed
            else []
        )
        return _sum(parts)

    def hypotheses(self) -> Iterator[Hypothesis]:
        total = _prior(self.guards)
        guards = ((guard, guard.prior / total) for guard in self.guards)
        streams: list[Iterator[tuple[Any, float]]]
        streams = [guards, self.then.hypotheses(), self.otherwise.hypotheses()]
        for (guard, then, otherwise), share in best_tuples(streams):
            yield Hypothesis(If(guard.input, guard.check, then, otherwise), share)

    def votes(self, input: Row) -> Iterator[Vote[str | None]]:
        return self._sides(input).votes(input)

    def probability(self, input: Row, output: str | None) -> float:
        return self._sides(input).probability(input, output)

    def _divided(self, row: Row) -> tuple[tuple[Guard, ...], tuple[Guard, ...]]:
        """The guards that hold for the row, and those that fail."""
        held: list[Guard] = []
        failed: list[Guard] = []
        for guard in self.guards:
            (held if guard.holds(row) else failed).append(guard)
        return tuple(held), tuple(failed)

    def _sides(self, row: Row) -> Space:
        """Both sides, each weighing as much as the guards that send the row there."""
        parts = []
        for side, guards in zip((self.then, self.otherwise), self._divided(row), strict=True):
            if guards:
                parts.append((side, math.log(_prior(guards)) - side.log_weight))
        return _Mixture(tuple(parts))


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
        divided = (division for division in beam if len(division) > 1)
        return _sum([space for division in divided for space in self._lists(division)])

    def _placements(self, division: _Division, example: Example) -> Iterator[_Division]:
        explained = False
        for place, group in enumerate(division):
            if not (joined := self.programs((*group, example))).collapsed:
                yield (*division[:place], (*group, example), *division[place + 1 :])
                log_likelihood = joined.log_weight - self.programs(group).log_weight
                explained |= log_likelihood > _TYPICAL_CONDITION
        # A new case costs a condition, so it cannot beat one that already expected the example.
        if len(division) < MAX_CASES and not explained:
            yield (*division, (example,))

    def _promise(self, division: _Division) -> float:
        return sum(self.programs(group).log_weight + _TYPICAL_CONDITION for group in division)

    def _lists(self, division: _Division) -> Iterator[Space]:
        """Decision lists, one for each of the likeliest groups to be the last `otherwise`."""
        largest_first = sorted(division, key=len)[::-1]
        lists = (self._list(_without(division, last), last) for last in largest_first)
        return islice((each for each in lists if not each.collapsed), _MAX_DEFAULTS)

    def _list(self, groups: list[_Group], default: _Group) -> Space:
        if not groups:
            return self.programs(default)
        for group in groups:
            rest = _without(groups, group)
            yes = [row for row, _ in group]
            no = [row for other in (*rest, default) for row, _ in other]
            if guards := separating(inputs_of(yes[0], self._names), yes, no):
                return ConditionChoice(
                    tuple(guards), self.programs(group), self._list(rest, default)
                )
        return EMPTY


def _without(groups: Sequence[_Group], group: _Group) -> list[_Group]:
    return [other for other in groups if other is not group]
