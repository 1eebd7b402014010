"""The version space of text programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from versionspace.space import EMPTY, MISSING, Hypothesis, VersionSpace, Vote
from versionspace.text.cases import Divider
from versionspace.text.graph import Space
from versionspace.text.language import Row
from versionspace.text.plain import Example, Unseeded


def learn(
    examples: Iterable[Example], *, names: Sequence[str] = (), conditionals: bool = True
) -> Space:
    """The programs that turn each example's inputs into its output. None is a missing value.

    `names` are what descriptions call the inputs. Without `conditionals`, the space collapses
    where the examples would have to be divided into cases.
    """
    if isinstance(names, str):
        raise TypeError(f"names needs one name for each input: write [{names!r}]")
    divider = Divider(tuple(names)) if conditionals else None
    return TextSpace(Unseeded(tuple(names)), divider).learn_all(examples)


@dataclass(frozen=True, repr=False, eq=False)
class TextSpace(VersionSpace[Row, str | None]):
    """The simplest programs that fit. Cases are added only once all of those are ruled out."""

    programs: Space
    divider: Divider | None
    examples: tuple[Example, ...] = ()

    @property
    def count(self) -> int | float:
        return self.programs.count

    @property
    def collapsed(self) -> bool:
        return self.programs.collapsed

    @property
    def log_weight(self) -> float:
        # Priors rank programs and need not sum to 1, so many equal inputs could exceed it.
        return min(self.programs.log_weight, 0)

    def _learn(self, input: Row, output: str | None) -> Space:
        return self.learn_all([(input, output)])

    def learn_all(self, examples: Iterable[Example]) -> Space:
        new = [(_checked(row), output) for row, output in examples if output is not MISSING]
        if not all(isinstance(output, str | None) for _, output in new):
            return EMPTY  # In a union, it is meant for another part.
        seen = (*self.examples, *new)
        divider = self.divider.copy() if self.divider else None
        if divider is None:
            programs = self.programs.learn_all(new)
        elif (programs := divider.programs(seen)).collapsed:
            programs = divider.conditionals(seen)
        return EMPTY if programs.collapsed else TextSpace(programs, divider, seen)

    def hypotheses(self) -> Iterator[Hypothesis]:
        return self.programs.hypotheses()

    def votes(self, input: Row) -> Iterator[Vote[str | None]]:
        return self.programs.votes(_checked(input))

    def probability(self, input: Row, output: str | None) -> float:
        return self.programs.probability(_checked(input), output)


def _checked(row: Row) -> Row:
    if isinstance(row, str):
        raise TypeError("a row is a sequence of inputs, not one string: put it in a list")
    for place, cell in enumerate(row):
        if not isinstance(cell, str | None):
            raise TypeError(
                f"input {place + 1} must be a string or None, not {type(cell).__name__}"
            )
    return tuple(row)
