"""All that a trace says of one step, before anything is learned from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from pbd.macros.context import Context
from pbd.macros.demonstrations import Ref, Seen
from pbd.macros.expectations import Expectation
from pbd.macros.history import History
from pbd.macros.records import Answered, Repair, Reshown, Ruled
from pbd.macros.targets import Revised, Target
from pbd.surfaces.base import (
    MISSED,
    PRESS,
    READ,
    SET,
    TOUCH,
    UPLOAD,
    Control,
    ControlType,
    State,
    Value,
)

Kind = TypeVar("Kind")

Absence = tuple[int, Context]
"""A demonstration that left a step out, and how things stood where it would have come."""


@dataclass(frozen=True, eq=False)
class Evidence:
    seen: tuple[Seen, ...]
    absences: tuple[Absence, ...] = ()
    repairs: tuple[Repair, ...] = ()
    """Those about this step, the latest last."""
    run_values: tuple[tuple[int, Value], ...] = ()
    """What runs set it to, each with the number of the demonstration that it followed."""

    @classmethod
    def of(cls, seen: Sequence[Seen], absences: Sequence[Absence], history: History) -> Evidence:
        refs = {each.ref for each in seen}
        repairs = (each for each in history.repairs if getattr(each, "about", None) in refs)
        latest = {after: value for after, ref, value in history.run_values if ref in refs}
        return cls(tuple(seen), tuple(absences), tuple(repairs), tuple(latest.items()))

    @property
    def ref(self) -> Ref:
        return self.seen[0].ref

    @cached_property
    def refs(self) -> set[Ref]:
        return {seen.ref for seen in self.seen}

    @property
    def verb(self) -> str:
        return self.seen[0].verb

    @cached_property
    def takes_value(self) -> bool:
        has_value = any(seen.value is not None for seen in self.seen)
        return self.verb == SET or (has_value and self.verb != MISSED)

    @cached_property
    def sends(self) -> bool:
        """True if it sent a request that changes things, each time that it was shown."""
        known = [seen.replies for seen in self.seen if seen.replies is not None]
        return bool(known) and all(
            any(r.sends and 200 <= r.status < 400 for r in each) for each in known
        )

    @cached_property
    def control(self) -> Control:
        """A typical target, typed for the step's value."""
        control = self.seen[-1].control
        kind: ControlType = "file" if self.verb == UPLOAD else "text"
        return control if self.verb == SET else Control(control.key, kind, control.label)

    @cached_property
    def target(self) -> Target:
        by_content = self.verb != READ
        target = Target([(seen.control, seen.context) for seen in self.seen], by_content=by_content)
        for shown in self.repairs_of(Reshown):
            if shown.key in (context := shown.context).state.by_key:
                target = Revised(context.state.by_key[shown.key], context, target)
        return target

    @cached_property
    def expectation(self) -> Expectation:
        return Expectation(self.seen)

    def repairs_of(self, kind: type[Kind]) -> list[Kind]:
        return [repair for repair in self.repairs if isinstance(repair, kind)]

    def ruling(self, *kinds: str) -> Ruled | None:
        return next((r for r in reversed(self.repairs_of(Ruled)) if r.ruling in kinds), None)

    @property
    def presence_ruling(self) -> Ruled | None:
        """The person's latest decision about whether it is done."""
        return self.ruling("always", "default", "never", "if", "unless")

    @cached_property
    def answers(self) -> list[tuple[Context, Answered]]:
        """Only their inputs are kept, so they say nothing of the screen."""
        own = self.repairs_of(Answered)
        return [(Context(each.inputs, State(()), control=self.control), each) for each in own]

    @property
    def is_incidental(self) -> bool:
        """True for a click into a field or on the background that others did without."""
        enters_field = self.verb == PRESS and self.target.type in ("text", "secret")
        did_nothing = self.verb not in (SET, READ, MISSED) and all(map(_did_nothing, self.seen))
        may_be_idle = self.verb == TOUCH or enters_field or (bool(self.absences) and did_nothing)
        return may_be_idle and any(self.target.find(context) for _, context in self.absences)


def _did_nothing(seen: Seen) -> bool:
    is_unchanged = seen.after is not None and seen.after.controls == seen.context.state.controls
    return seen.replies == () and is_unchanged
