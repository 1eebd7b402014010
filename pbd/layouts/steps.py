"""What a person can do in a layout session, and the evidence that those steps add up to."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from layout import Axis, Box, Size
from layout.base.geometry import Span, span_of
from layout.changes.settings import Setting
from layout.synthesis.flow.interpreting import Assignment
from pbd.layouts.rules import Behaviour, Rule

SOLVER = 2


@dataclass(frozen=True)
class Fixed:
    view: str
    size: Size
    box: Box
    before: Box
    axes: tuple[Axis, ...]
    """The axes on which the box must hold."""
    around: dict[str, Box]
    """Where its container, its anchors and the views level with it were shown."""
    solver: int = 1
    """The version of the solver that gave those boxes. Version 1 placed pages elsewhere."""
    means: tuple[Assignment, ...] | None = None
    """On a page, the settings that explain it. None where anchors are to explain it."""
    step: Literal["fix"] = "fix"


@dataclass(frozen=True)
class Changed:
    """Properties were set, with no demand for any box."""

    view: str
    """The part that was selected."""
    size: Size
    means: tuple[Assignment, ...]
    step: Literal["change"] = "change"


@dataclass(frozen=True)
class Moved:
    """A breakpoint, in the design's px."""

    old: int
    new: int
    step: Literal["breakpoint"] = "breakpoint"


@dataclass(frozen=True)
class Corrected:
    """What was read wrongly from the file."""

    view: str
    text: str | None = None
    kind: str | None = None
    step: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Grouped:
    view: str
    """The container that is added. With no members, it is taken away."""
    members: tuple[str, ...] = ()
    step: Literal["group"] = "group"


@dataclass(frozen=True)
class Suggestion:
    """A way to carry some fixes over to other views."""

    axis: Axis
    fixes: tuple[int, ...]
    moves: tuple[tuple[str, Behaviour], ...]
    views: tuple[str, ...]
    """The other views that it would change."""
    rule: Rule | None
    """None where the suggestion is the prior's."""
    confidence: float
    parts: tuple[str, ...] = ()
    """If it is about a setting, the other parts that would get it."""

    @property
    def aspect(self) -> str:
        """If it is about a setting, what that decides."""
        changes = (b.change for b in (self.rule.behaviour.branches if self.rule else ()))
        return next((each.decides for each in changes if isinstance(each, Setting)), "")

    def __str__(self) -> str:
        if self.rule:
            return str(self.rule)
        kinds = dict.fromkeys(str(how) for view, how in self.moves if view in self.views)
        return f"As on similar screens, these views {' or '.join(kinds)}"


@dataclass(frozen=True)
class Accepted:
    suggestion: Suggestion
    exceptions: tuple[int, ...] = ()
    """Where it was pinned to settle a conflict, the fixes that disagree with it."""
    step: Literal["accept"] = "accept"


@dataclass(frozen=True)
class Rejected:
    axis: Axis
    fixes: tuple[int, ...]
    views: tuple[str, ...]
    parts: tuple[str, ...] = ()
    aspect: str = ""
    """These two are the suggestion's."""
    step: Literal["reject"] = "reject"


@dataclass(frozen=True)
class Repaired:
    fix: int
    step: Literal["drop", "except"]


@dataclass(frozen=True)
class Rewound:
    step: Literal["undo", "redo", "restart"]


@dataclass(frozen=True)
class Lost:
    """A fix of an earlier version of the design, whose view is gone."""

    words: str
    fix: Fixed | Changed
    step: Literal["lost"] = "lost"


@dataclass(frozen=True)
class Placed:
    lost: str
    """The lost fix's words."""
    fix: Fixed | Changed | None = None
    """What takes its place, unless it was given up."""
    step: Literal["place"] = "place"


Decision = Accepted | Rejected | Repaired
Step = Fixed | Changed | Moved | Corrected | Grouped | Decision | Lost | Placed | Rewound
STEP: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="step")])


def in_effect(steps: Iterable[Step]) -> tuple[list[Step], list[Step]]:
    """The steps that stand once undo and redo are played out, and those that could be redone."""
    done: list[Step] = []
    undone: list[Step] = []
    for step in steps:
        if step.step == "undo":
            undone += [done.pop()] if done else []
        elif step.step == "redo":
            done += [undone.pop()] if undone else []
        else:
            done.append(step)
            undone.clear()
    return done, undone


class Numbered(NamedTuple):
    number: int
    """Of a fix, by which other steps name it. 0 for any other step."""
    step: Step


def numbered(steps: Iterable[Step]) -> Iterator[Numbered]:
    """Those in effect. Placing a lost fix counts as giving it up, and then making the new one."""
    numbers = count(1)
    for taken in in_effect(steps)[0]:
        if isinstance(taken, Placed) and taken.fix:
            yield from (Numbered(0, Placed(taken.lost)), Numbered(next(numbers), taken.fix))
        else:
            yield Numbered(next(numbers) if isinstance(taken, Fixed | Changed) else 0, taken)


def standing(steps: Iterable[Step]) -> list[Numbered]:
    """Those since the last restart, without the lost fixes that have been dealt with."""
    found: list[Numbered] = []
    for each in numbered(steps):
        if isinstance(step := each.step, Placed):
            found = [
                n for n in found if not (isinstance(n.step, Lost) and n.step.words == step.lost)
            ]
        elif step.step == "restart":
            found = []
        else:
            found.append(each)
    return found


def fixes_made(steps: Iterable[Step]) -> int:
    return max((number for number, _ in numbered(steps)), default=0)


@dataclass(frozen=True, eq=False)
class Example:
    """One axis of a fix."""

    number: int
    fix: Fixed
    axis: Axis
    is_exception: bool = False

    @property
    def span(self) -> Span:
        return span_of(self.fix.box, self.axis)

    @property
    def teaches(self) -> bool:
        """An axis that the person left as it was holds, but says nothing about other views."""
        return self.span != span_of(self.fix.before, self.axis)


@dataclass(frozen=True, eq=False)
class Gesture:
    """A step that sets properties."""

    number: int
    fix: Fixed | Changed
    is_exception: bool = False


class Conflict(NamedTuple):
    """A collapsed lesson."""

    examples: tuple[Example | Gesture, ...]
    """A smallest set of fixes that contradict each other."""
    hypotheses: tuple[Suggestion, ...]
    """What each of them would mean without the others. One can be pinned."""
    lesson: tuple[int, ...]

    @property
    def fixes(self) -> tuple[int, ...]:
        return tuple(example.number for example in self.examples)

    def __str__(self) -> str:
        named = " and ".join(f"fix {each.number} ({each.fix.view})" for each in self.examples)
        return f"No one rule explains {named}"


@dataclass
class Evidence:
    examples: list[Example] = field(default_factory=list)
    gestures: list[Gesture] = field(default_factory=list)
    edits: list[Corrected | Grouped] = field(default_factory=list)
    breakpoints: dict[int, int] = field(default_factory=dict)
    accepted: list[Suggestion] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)

    @classmethod
    def of(cls, steps: Iterable[Step]) -> Evidence:
        evidence = cls()
        for number, step in standing(steps):
            evidence._add(number, step)
        held = {(example.number, example.axis) for example in evidence.examples}
        held |= {(gesture.number, Axis.X) for gesture in evidence.gestures}
        evidence.accepted = [
            each for each in evidence.accepted if any((n, each.axis) in held for n in each.fixes)
        ]
        return evidence

    @property
    def fixes(self) -> dict[int, Fixed | Changed]:
        """Those that stand, by number."""
        every: list[Example | Gesture] = [*self.examples, *self.gestures]
        return {each.number: each.fix for each in sorted(every, key=lambda each: each.number)}

    @property
    def is_empty(self) -> bool:
        return not (self.examples or self.gestures or self.edits or self.breakpoints or self.lost)

    def keep_only(self, views: Container[str]) -> None:
        """Set aside the fixes of a container that has since been taken away."""
        self.examples = [example for example in self.examples if example.fix.view in views]
        for place, example in enumerate(self.examples):
            if not all(view in views for view in example.fix.around):
                around = {view: box for view, box in example.fix.around.items() if view in views}
                self.examples[place] = replace(example, fix=replace(example.fix, around=around))

    def _add(self, number: int, step: Step) -> None:
        match step:
            case Fixed():
                for axis in step.axes:
                    self._add_example(Example(number, step, axis))
                if step.means:
                    self.gestures.append(Gesture(number, step))
            case Changed():
                self.gestures.append(Gesture(number, step))
            case Moved(old, new):
                first = next((a for a, b in self.breakpoints.items() if b == old), old)
                self.breakpoints[first] = new
            case Corrected() | Grouped():
                self.edits.append(step)
            case Accepted(suggestion, exceptions):
                self.accepted.append(suggestion)
                self._except(exceptions, [suggestion.axis])
            case Rejected():
                self.rejected.append(step)
            case Repaired(fix, "drop"):
                self.examples = [example for example in self.examples if example.number != fix]
                self.gestures = [gesture for gesture in self.gestures if gesture.number != fix]
            case Repaired(fix, "except"):
                self._except([fix], list(Axis))
            case Lost():
                self.lost.append(step)

    def _add_example(self, new: Example) -> None:
        for old in self.examples:
            if (old.fix.view, old.fix.size, old.axis) == (new.fix.view, new.fix.size, new.axis):
                if old.span == new.span:
                    return
                self.examples.remove(old)
                break
        self.examples.append(new)

    def _except(self, numbers: Iterable[int], axes: list[Axis]) -> None:
        self.gestures = [
            replace(each, is_exception=True) if each.number in numbers else each
            for each in self.gestures
        ]
        self.examples = [
            replace(each, is_exception=True)
            if each.number in numbers and each.axis in axes
            else each
            for each in self.examples
        ]
