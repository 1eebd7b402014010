"""Transform: another space's programs, with their input or output translated."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from versionspace.ranking import pooled
from versionspace.space import EMPTY, MISSING, Hypothesis, In, Out, Program, VersionSpace, Vote
from versionspace.union import union

_MAX_MISSES = 40


def transform(
    space: VersionSpace[Any, Any],
    *,
    input: Callable[[In], Any] | None = None,
    output: Callable[[In, Any], Out] | None = None,
    inverse: Callable[[In, Out], Iterable[Any]] | None = None,
    one_to_one: bool = False,
    words: str = "{}",
) -> VersionSpace[In, Out]:
    """Run `space` on `input(x)`, and turn its result `y` into `output(x, y)`.

    `inverse(x, z)` lists every `y` that `output` turns into `z`; learning needs it.
    Say `one_to_one` if there is never more than one, and voting need not look for others to pool.
    In `words`, `{}` stands for the inner program's description.
    """
    if (output is None) != (inverse is None):
        raise ValueError("transform needs `output` and `inverse` together, to learn through them")
    if space.collapsed:
        return EMPTY
    lens = _Lens(
        input or (lambda x: x), output or (lambda _, y: y), inverse or (lambda _, z: [z]), words
    )
    return Transform(space, lens, one_to_one or output is None)


@dataclass(frozen=True)
class _Lens:
    input: Callable[[Any], Any]
    output: Callable[[Any, Any], Any]
    inverse: Callable[[Any, Any], Iterable[Any]]
    words: str


@dataclass(frozen=True)
class Transformed:
    inner: Program
    lens: _Lens

    def __call__(self, input: Any) -> Any:
        result = self.inner(self.lens.input(input))
        return MISSING if result is MISSING else self.lens.output(input, result)

    def __str__(self) -> str:
        return self.lens.words.replace("{}", str(self.inner))


@dataclass(frozen=True, repr=False, eq=False)
class Transform(VersionSpace[In, Out]):
    inner: VersionSpace[Any, Any]
    lens: _Lens
    one_to_one: bool
    log_scale: float = 0
    """Undoes the sharing of the prior in unions over several inverses."""

    @property
    def count(self) -> int | float:
        return self.inner.count

    @property
    def log_weight(self) -> float:
        return self.inner.log_weight + self.log_scale

    def _learn(self, input: In, output: Out) -> VersionSpace[In, Out]:
        seen = self.lens.input(input)
        # A program gives one result, so the parts learned from different inverses are disjoint.
        parts = [self.inner.learn(seen, result) for result in self._inverses(input, output)]
        parts = [part for part in parts if not part.collapsed]
        if not parts:
            return EMPTY
        inner = parts[0] if len(parts) == 1 else union(*parts)
        return replace(self, inner=inner, log_scale=self.log_scale + math.log(len(parts)))

    def hypotheses(self) -> Iterator[Hypothesis]:
        for program, share in self.inner.hypotheses():
            yield Hypothesis(Transformed(program, self.lens), share)

    def votes(self, input: In) -> Iterator[Vote[Out]]:
        translated = self._translated(input)
        if self.one_to_one:
            return translated
        proposals = ((vote.output, 1.0) for vote in translated)
        return pooled(proposals, lambda output: self.probability(input, output))

    def _translated(self, input: In) -> Iterator[Vote[Out]]:
        """Results that translate to nothing abstain. After many of them, it gives up."""
        misses = 0
        for vote in self.inner.votes(self.lens.input(input)):
            if (output := self.lens.output(input, vote.output)) is not MISSING:
                yield Vote(output, vote.probability)
            elif (misses := misses + 1) == _MAX_MISSES:
                return

    def probability(self, input: In, output: Out) -> float:
        seen = self.lens.input(input)
        return sum(self.inner.probability(seen, y) for y in self._inverses(input, output))

    def _inverses(self, input: In, output: Out) -> Iterable[Any]:
        return dict.fromkeys(self.lens.inverse(input, output))
