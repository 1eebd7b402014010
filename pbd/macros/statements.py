"""A program as a frozen tree. The runner, the sentences, the wizard and the exporters walk it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pbd.controls.masking import hidden, readable
from pbd.macros import presence
from pbd.macros.demonstrations import Ref, Seen
from pbd.macros.evidence import Evidence
from pbd.macros.expectations import Expectation
from pbd.macros.presence import Condition
from pbd.macros.targets import Target
from pbd.macros.valuation import Valuation
from pbd.macros.variables import Variable
from pbd.surfaces.base import MISSED, READ, SET, UPLOAD, Control

SCROLL, NEXT_PAGE = "scroll past", "next page"
"""The verb and the name of the steps that get to the rest of a list."""

_INDENT = "   "


@dataclass(frozen=True)
class Step:
    """A leaf. It is known by its first event, so it equals itself after more is learned."""

    ref: Ref
    number: str = field(compare=False)
    name: str = field(compare=False)
    """Unique in the macro. An input of this name answers the step."""
    target: Target = field(compare=False, repr=False)
    value: Valuation = field(compare=False, repr=False)

    @property
    def evidence(self) -> Evidence:
        return self.value.evidence

    @property
    def seen(self) -> tuple[Seen, ...]:
        return self.evidence.seen

    @property
    def verb(self) -> str:
        return self.evidence.verb

    @property
    def control(self) -> Control:
        return self.evidence.control

    @property
    def takes_value(self) -> bool:
        return self.evidence.takes_value

    @property
    def sends(self) -> bool:
        return self.evidence.sends

    @property
    def switch(self) -> str:
        """The name of the input that says whether to do it."""
        return f"do {self.name}"

    def sentence(self, value: str | None = None) -> str:
        """What it does. `value` stands in for the description of its value."""
        verb, target = self.verb, self.target.best
        if verb == MISSED:
            return f"Do by hand what could not be recorded: {self.seen[-1].value}"
        if not self.takes_value:
            return f"{verb.capitalize()} {target}"
        if verb == SET:
            return f"Set {target} to {value or self.value}"
        where = "" if verb.endswith(" to") else f" {'with' if verb == UPLOAD else 'on'} {target}"
        return f"{verb.capitalize()} {value or self.value}{where}"

    def __str__(self) -> str:
        return readable(self.sentence())


class Do(Step):
    """Act on the target, with the value."""


class Emit(Step):
    """Report what the target shows, in the column that has the step's name."""


@dataclass(frozen=True)
class Expect:
    """The press before it ends as it did in the demonstrations."""

    after: Step
    test: Expectation

    def __str__(self) -> str:
        like = f"an answer like “{self.test.main.example}”" if self.test.main else "no complaint"
        return f"After step {self.after.number}, it expects {like}"


@dataclass(frozen=True)
class If:
    """The test is made at the first step of `then`, which is its fork."""

    test: Condition
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True)
class ForEach:
    number: str
    source: str | Target
    """The name of a list input, or the controls on screen that each begin a pass."""
    body: Block

    def __str__(self) -> str:
        if isinstance(self.source, str):
            return f"For each item of {Variable('input', self.source)}"
        return f"For every match of {self.source.best}"


@dataclass(frozen=True)
class ListEnd:
    """No new item shows, and nothing leads on to more."""

    pagers: tuple[Control, ...]
    """The controls that led on in the demonstrations."""
    shrinks: bool
    """True if an item leaves the list once it is handled."""
    others: frozenset[tuple[str, str]]
    """The kin and label of all that was pressed. Such a “Next” is no pager."""


@dataclass(frozen=True)
class Repeat:
    """A loop over the screen, again for each further screenful of its list."""

    body: ForEach
    until: ListEnd

    @property
    def number(self) -> str:
        return self.body.number

    @property
    def items(self) -> Target:
        assert isinstance(self.body.source, Target)
        return self.body.source

    @property
    def only_reads(self) -> bool:
        steps = steps_in(self.body.body)
        changes = any(step.sends or step.verb == SET for step in steps)
        return not changes and any(step.verb == READ for step in steps)

    def __str__(self) -> str:
        return str(self.body) + ", on every page" * bool(self.until.pagers)


Statement = Step | Expect | If | ForEach | Repeat
Block = tuple[Statement, ...]


def each_pass(loop: ForEach | Repeat) -> ForEach:
    return loop.body if isinstance(loop, Repeat) else loop


class ProgramLine(NamedTuple):
    """A step or a loop, with what the tree around it says of it."""

    statement: Step | ForEach | Repeat
    guard: Condition = presence.ALWAYS
    expect: Expect | None = None

    def __str__(self) -> str:
        return self.guard.qualifying(str(self.statement))


def lines(block: Block) -> Iterator[ProgramLine]:
    """In their order, with the branches of each `If` opened, and loops left whole."""
    for statement, following in zip(block, (*block[1:], None), strict=False):
        if isinstance(statement, If):
            first, *rest = lines(statement.then)
            fork = steps_in(statement.then)[0]
            yield first._replace(guard=statement.test)
            for along, branch in ((True, rest), (False, lines(statement.otherwise))):
                follows = presence.only(presence.Follows(fork.ref, fork.number, along))
                yield from (line._replace(guard=follows) for line in branch)
        elif not isinstance(statement, Expect):
            yield ProgramLine(
                statement, expect=following if isinstance(following, Expect) else None
            )


def all_lines(block: Block) -> Iterator[ProgramLine]:
    """With those of each loop after the loop's own."""
    for line in lines(block):
        yield line
        if not isinstance(line.statement, Step):
            yield from all_lines(each_pass(line.statement).body)


def steps_in(block: Block) -> list[Step]:
    return [line.statement for line in all_lines(block) if isinstance(line.statement, Step)]


def sentences(block: Block, say: Callable[[Step, Condition], str] | None = None) -> Iterator[str]:
    """`say` puts a step and its condition in words of its own."""

    def indented(inner: Block) -> Iterator[str]:
        return (_INDENT + sentence for sentence in sentences(inner, say))

    def numbered(step: Step, test: Condition) -> str:
        return f"{step.number}. {say(step, test) if say else ProgramLine(step, test)}."

    for statement in block:
        match statement:
            case Step():
                yield numbered(statement, presence.ALWAYS)
            case If(test, then, ()) if len(steps := steps_in(then)) == 1:
                yield numbered(steps[0], test)
            case If(test, then, otherwise):
                yield hidden(f"{test.heading(steps_in(then)[0].target)}:")
                yield from indented(then)
                yield from ["Otherwise:", *indented(otherwise)] if otherwise else ()
            case ForEach() | Repeat():
                yield f"{statement.number}. {statement}:"
                yield from indented(each_pass(statement).body)
