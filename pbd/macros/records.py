"""The records of a macro's trace."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from pbd.controls.masking import everywhere, takes_secret
from pbd.macros.conditions import Test
from pbd.macros.context import Context, Turn
from pbd.macros.demonstrations import Ref
from pbd.macros.kinds import Stored
from pbd.surfaces.base import Action, Control, Reply, State, Value

MAX_CONTROLS = 20_000


@dataclass(frozen=True)
class Began:
    today: str
    address: dict[str, Any]
    step: Literal["begin"] = "begin"


@dataclass(frozen=True)
class Change:
    """A state, as its difference from the one before."""

    controls: tuple[Control, ...] = ()
    keys: tuple[str, ...] | None = None
    """All the keys in their order, if that has changed."""

    @classmethod
    def between(cls, old: State, new: State) -> Change:
        known, keys = old.by_key, tuple(new.by_key)
        is_in_order = keys == tuple(known)
        before = old.controls if is_in_order else map(known.get, keys)
        others = compress(new.controls, map(operator.is_not, before, new.controls))
        return cls(tuple(c for c in others if known.get(c.key) != c), None if is_in_order else keys)

    def applied_to(self, old: State) -> State:
        controls = old.by_key | {control.key: control for control in self.controls}
        state = State(
            controls.values() if self.keys is None else map(controls.__getitem__, self.keys)
        )
        if self.keys is None:
            state.by_key = controls
        return state

    def with_texts(self, change: Callable[[str], str]) -> Change:
        change = cache(change)
        return replace(self, controls=tuple(with_texts(c, change) for c in self.controls))


def with_texts(control: Control, change: Callable[[str], str]) -> Control:
    c = control
    if c.value and takes_secret(c):  # Whoever filled it in, and however far.
        control = c = replace(c, value=None)
    values = c.value if isinstance(c.value, tuple) else [c.value] * isinstance(c.value, str)
    named = [*c.traits, *c.traits.values(), *c.row, *c.row.values()]
    texts: list[Any] = [c.label, *values, *named, *c.options, *c.codes]
    if list(map(change, texts)) == texts:
        return control
    fields = ("label", "value", "traits", "row", "options", "codes")
    return replace(c, **{name: everywhere(change, getattr(c, name)) for name in fields})


@dataclass(frozen=True)
class Acted:
    change: Change
    action: Action
    folder: tuple[str, ...] | None = None
    step: Literal["act"] = "act"


@dataclass(frozen=True)
class Ended:
    change: Change
    inputs: dict[str, str | tuple[str, ...]]
    """Without the secret ones."""
    secrets: tuple[str, ...] = ()
    discarded: bool = False
    """Whether it was thrown away or empty. Unlike forgetting one, that can't be undone."""
    replies: tuple[Reply, ...] | None = None
    carried: tuple[str, ...] = ()
    salt: str = ""
    """Of its seals. Empty while it still holds all that was seen."""
    step: Literal["end"] = "end"


@dataclass(frozen=True)
class Corrected:
    """A demonstrated value is replaced, or from now on counts as missing."""

    about: Ref
    value: Value = None
    remove: bool = False
    step: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Forgot:
    demonstration: int
    step: Literal["forget"] = "forget"


@dataclass(frozen=True)
class Bound:
    """A demonstration turns out to have been typed from these inputs."""

    demonstration: int
    inputs: dict[str, str]
    step: Literal["bind"] = "bind"


@dataclass(frozen=True)
class Ruled:
    """A decision about the step that an event belongs to."""

    about: Ref
    ruling: Literal["pin", "ask", "always", "default", "never", "if", "unless"]
    program: Stored | None = None
    test: Test | None = None
    step: Literal["rule"] = "rule"


@dataclass(frozen=True)
class Looped:
    """The steps from one event to another are done for each item of an input."""

    first: Ref
    last: Ref
    name: str
    step: Literal["loop"] = "loop"


@dataclass(frozen=True)
class Named:
    """What a step is called, and so the value that it reads."""

    about: Ref
    name: str
    step: Literal["name"] = "name"


@dataclass(frozen=True)
class Answered:
    """In a run, the person decided a case that the demonstrations had left open."""

    about: Ref
    inputs: dict[str, str | tuple[str, ...]]
    done: bool
    value: Value = None
    step: Literal["answer"] = "answer"


@dataclass(frozen=True)
class Grouped:
    """The rows of a sheet that share a cell of this column are one record."""

    key: str
    step: Literal["group"] = "group"


@dataclass(frozen=True)
class Ignored:
    """An input or a column has nothing to do with the job."""

    name: str
    step: Literal["ignore"] = "ignore"


@dataclass(frozen=True)
class Reshown:
    """In a run, the person showed a step's target again."""

    about: Ref
    change: Change
    """The whole screen."""
    key: str
    inputs: dict[str, str | tuple[str, ...]]
    reads: dict[str, Value]
    turn: Turn | None = None
    step: Literal["reshow"] = "reshow"

    @property
    def context(self) -> Context:
        state = self.change.applied_to(State(()))
        return Context(self.inputs, state, reads=self.reads, turn=self.turn)


@dataclass(frozen=True)
class Ran:
    """Values that later runs count on from."""

    values: tuple[tuple[Ref, Value], ...]
    step: Literal["run"] = "run"


@dataclass(frozen=True)
class Used:
    """The order in which a wizard's questions were answered."""

    touched: tuple[str, ...]
    step: Literal["use"] = "use"


@dataclass(frozen=True)
class Rewound:
    step: Literal["undo", "redo"]


Repair = (
    Corrected | Forgot | Bound | Ruled | Looped | Named | Answered | Grouped | Ignored | Reshown
)
Record = Began | Acted | Ended | Repair | Ran | Used | Rewound
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="step")])


def dumped(record: Record) -> dict[str, Any]:
    terse = isinstance(record, Acted | Ended | Reshown)
    return {**RECORD.dump_python(record, mode="json", exclude_defaults=terse), "step": record.step}
