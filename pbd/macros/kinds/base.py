"""What a kind of value program must do: run, describe itself, and be learned from examples."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

import versionspace as vs
from pbd.controls.values import as_text, typed
from pbd.macros.context import Context
from pbd.macros.variables import Variable
from pbd.surfaces.base import Control, Value

if TYPE_CHECKING:
    from pbd.macros.spaces import Values

Space = vs.VersionSpace[Context, Value]
Example = tuple[Context, Value]

CONSTANT, GIVEN = 0.5, 0.4
"""The priors of some constant and of a copy of an input, which the others are measured against."""


class ValueProgram(ABC):
    """A kind is a frozen dataclass of plain data, so that a pinned program can be stored."""

    op: ClassVar[str]
    """Its name in a trace."""
    counts_on: ClassVar[bool] = False
    """Whether it needs last time's value, which runs must then remember."""
    looks_at_screen: ClassVar[bool] = False
    """Whether it reads the screen other than through its variables."""

    @abstractmethod
    def __call__(self, context: Context) -> Any:
        """The value, or MISSING."""

    @abstractmethod
    def __str__(self) -> str:
        """What completes “Set the field to …”."""

    @classmethod
    @abstractmethod
    def learn(cls, values: Values) -> Space:
        """Its programs that give every example, weighted by their priors."""

    @classmethod
    def of(cls, hypothesis: object) -> ValueProgram | None:
        """A hypothesis of the algebra as a program of this kind, if it is one."""
        return hypothesis if isinstance(hypothesis, cls) else None

    def reads(self) -> Iterable[Variable]:
        """The variables that it reads itself, and not through its inner programs."""
        return ()

    def inner(self) -> Iterable[ValueProgram]:
        return ()

    def walk(self) -> Iterator[ValueProgram]:
        yield self
        for program in self.inner():
            yield from program.walk()


KINDS: list[type[ValueProgram]] = []


def as_program(hypothesis: object) -> ValueProgram | None:
    return next(filter(None, (kind.of(hypothesis) for kind in KINDS)), None)


def fitted(context: Context, raw: object) -> Any:
    """`raw` as a value of the step's control, or MISSING if it is none."""
    if raw is None or raw is vs.MISSING:
        return vs.MISSING
    try:
        return typed(context.control, raw) if context.control else raw
    except ValueError:
        return vs.MISSING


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


def weighted(weights: Mapping[Any, float]) -> Space:
    """The programs, with weights that are not scaled to add up to 1."""
    if not weights:
        return vs.EMPTY
    return vs.scaled(vs.one_of(weights), math.log(sum(weights.values())))


def either(*parts: Space) -> Space:
    """A union in which each part keeps its own weight."""
    return vs.scaled(vs.union(*parts), math.log(len(parts) or 1))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _loaded(data: Any) -> ValueProgram:
    op = data.get("op") if isinstance(data, dict) else None
    kind = next((kind for kind in KINDS if kind.op == op), None)
    if kind is None:
        raise ValueError(f"no kind of value is called {op!r}")
    program: ValueProgram = _adapter(kind).validate_python(data)
    return program


def _dumped(program: ValueProgram) -> dict[str, Any]:
    return {**_adapter(type(program)).dump_python(program, mode="json"), "op": program.op}


Stored = Annotated[ValueProgram, PlainValidator(_loaded), PlainSerializer(_dumped)]
"""The type of a record's field that holds a program of any kind."""
